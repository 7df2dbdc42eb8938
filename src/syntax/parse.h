/* From source text to syntax trees: a rule file's statements, or the words of commands. */
#ifndef INDUCT_PARSE_H
#define INDUCT_PARSE_H

#include "syntax/sheet.h"
#include "syntax/tree.h"

typedef struct Token Token;
/* A file's own notation; NULL wherever there is none. */
typedef struct Extension Extension;

/* What a text is meant to be, which tells a notation how to read it. */
typedef enum {
    TEXT_QUESTION, /* conditions or an expression, as a person types them */
    TEXT_GOAL,     /* likewise, but an expression is an argument of the main set */
    TEXT_CLAIM,    /* like a question, but a metavariable is never a name */
    TEXT_CONSTANT,
    TEXT_START,  /* what a run of a set starts with */
    TEXT_ANSWER, /* values that are written out */
    TEXT_PREMISES,
    TEXT_CONDITIONS /* of a rule */
} TextKind;

bool is_reserved_word(const char *text);
/* One expression of the base language. Unwinds on a syntax error. */
Node *parse_span(Diagnostics *diagnostics, Span span);

/* A statement with an error is reported and left out. Those of the sheet go there. */
Statements parse_file(Diagnostics *diagnostics, const Source *source, const Extension *extension,
                      Sheet *sheet);

/* What is left of one command. It is consumed from the front; every function that parses unwinds
 * on a syntax error. */
typedef struct {
    Diagnostics *diagnostics;
    const Token *tokens;
    size_t count;
    Span span; /* of the whole command */
    const Extension *extension;
    TextKind kind;
    const char *name; /* of a TEXT_CONSTANT, or the set of a TEXT_START */
    const Node *read; /* the conditions that were parsed last */
} Words;

typedef VECTOR(Words) Commands;

/* Splits at `;` and at the line ends that count. */
Commands split_commands(Diagnostics *diagnostics, const Source *source, const Extension *extension);
/* Whether the text stops inside brackets or after an operator, so that another line must follow. */
bool is_unfinished(Diagnostics *diagnostics, const Source *source, const Extension *extension);

/* The first word, if it is a name with no `(` glued to it and no operator after it; else NULL. */
const char *words_command(const Words *words);
/* Whether the first word belongs to the file's notation, and so is no command, right or misspelt. */
bool words_are_notation(const Words *words, bool command);
/* What is left, as it was typed. */
const char *words_text(const Words *words);
/* Drops the first word if it is this one. */
bool words_take(Words *words, const char *word);
/* A NODE_ALL of the conditions up to the word `until` (or NULL) or the end; NULL if there are none. */
Node *words_conditions(Words *words, const char *until);
/* Likewise one expression. If there is none, the error says that `what` must come here. */
Node *words_expression(Words *words, const char *until, const char *what);
/* Cuts the words at the last `word`, if `then` (or NULL) and more follow it, and gives that rest. Its
 * `tokens` are NULL if there is none. */
Words words_split(Words *words, const char *word, const char *then);
/* The next word as a NODE_NAME, whatever a notation makes of it, or that error. */
Node *words_name(Words *words, const char *what);
/* Drops `NAME =` if the words start so, and gives the name; else NULL. */
const char *words_name_equals(Words *words);
/* The next word as a NODE_STRING, or that error. */
Node *words_string(Words *words, const char *what);
/* Likewise as a NODE_NUMBER. */
Node *words_number(Words *words, const char *what);
/* An error unless nothing is left. */
void words_end(const Words *words);

#endif
