/* A formula on its way into LaTeX or Typst. Private to formula.c and signs.c. */
#ifndef INDUCT_PEN_H
#define INDUCT_PEN_H

#include "render/markup.h"

enum { CHUNK = 8, LONG_RUN = 24, MAX_EXPONENTS = 3, PARAGRAPH = 5000 * EM };
enum {
    LETTER = 53,
    CAPITAL = 74,
    NARROW = 39,
    SMALL = 42,
    SPACE = 33,
    COLON = 84,
    BINARY = 122,
    RELATION = 134
};

typedef struct {
    Renderer *renderer;
    const Markup *markup;
    Text *out;
    Breaks breaks;
    size_t width, paragraph; /* so far, and where the paragraph began */
    bool in_math;
    bool enclosed;       /* by the user's markup, so mathematics may not be left */
    size_t bars;         /* that measure, and are open now */
    size_t exponents;    /* open now */
    size_t carets;       /* exponents of a notation that are open now, but too deep to be raised */
    bool after_operand;  /* so a space before another operand counts */
    bool space;          /* has been read since */
    size_t raised_end;   /* the length of `out` after the last raised sign */
    size_t exponent_end; /* and after the last exponent of a notation */
    size_t keyword_end;  /* and after the last keyword or constructor */
} Pen;

typedef struct {
    const char *typed;
    const char *set;
} Spelling;

/* formula.c */
extern const Spelling NOTATIONS[];
void set_math(Pen *pen, bool in_math);
void separate(Pen *pen);
void write_prose(Pen *pen, const char *text);
void write_run(Pen *pen, Face face, const char *text, const char *end);
size_t operator_width(const Pen *pen, uint32_t c);
void write_name(Pen *pen, Face face, const char *text, const char *end);
const char *name_end(const char *text, const char *end);
const char *write_token(Pen *pen, const Spelling *spellings, const char *text, const char *end);
void write_tokens(Pen *pen, const Spelling *spellings, const char *text);
void write_word(Pen *pen, const Word *word);
bool is_symbol(const Word *word, const char *symbol);
void write_words(Pen *pen, const Word *word, const Word *end);

/* signs.c */
void write_raised(Pen *pen, const char *text);
void write_own_token(Pen *pen, const char *text);
void write_keyword(Pen *pen, const char *text);
const Word *write_long_relation(Pen *pen, const Word *word, const Word *end);
const Word *write_alternatives(Pen *pen, const Word *word, const Word *end);

#endif
