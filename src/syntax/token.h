/* Tokens, and the two generated stages that make and consume them (grammar/). Private to syntax/, and
 * to the notations that extend it. */
#ifndef INDUCT_TOKEN_H
#define INDUCT_TOKEN_H

#include "syntax/parse.h"

struct Token {
    int type;           /* a TOKEN_ of the parser, or a character */
    bool glued;         /* it touches the token before it */
    bool opens, closes; /* its keyword can begin a text, or end one */
    Span span;
    const char *text; /* a name, digits, a string's contents, or what is wrong with a TOKEN_INVALID */
    union {
        size_t length; /* of a string; of a TOKEN_SIGN, its character */
        Node *node;    /* of a TOKEN_NODE; the name of a TOKEN_LEMMA */
    };
    const struct Keyword *keyword; /* of the file's notation, if it is one */
};

typedef enum {
    EXPECT_ANY,
    EXPECT_LINE,      /* at the start of a line: a bar may come */
    EXPECT_STATEMENT, /* so may a label */
    EXPECT_RULE_NAME  /* after a bar */
} Expectation;

typedef struct {
    Diagnostics *diagnostics;
    const Source *source;
    size_t offset;   /* of the next byte */
    Token token;     /* the one being made */
    size_t foreseen; /* the bytes that were looked at ahead of tokens, for words with symbols in them */
    char *copy;      /* of the text, for flex */
    void *flex;
    bool in_file; /* of rules, where `?` marks no variable */
} Scanner;

/* Also goes back, or forwards, to any offset. */
void scanner_start(Scanner *scanner, size_t offset);
Token scanner_next(Scanner *scanner, Expectation expectation);

/* The reserved word that differs from the name only in case, or NULL. */
const char *reserved_word_like(const char *name);

/* These finish scanner->token, whose span is set, and give its type. */
int token_invalid(Scanner *scanner, const char *message);
int token_string(Scanner *scanner);
int token_rule_name(Scanner *scanner, size_t length);
/* A name, a reserved word or a pasted symbol; shortens the span to just that. */
int token_word(Scanner *scanner);
/* The same for a word, or a character, that has been read already. */
int token_name(Scanner *scanner, const char *text);
int token_symbol(Scanner *scanner, uint32_t c);

bool starts_name(uint32_t c);
bool continues_name(uint32_t c);
bool is_prime(uint32_t c);

/* One logical line on its way through the parser. */
typedef struct {
    Diagnostics *diagnostics;
    int goal; /* the token that picks the start symbol; 0 once it is sent */
    const Token *tokens;
    size_t count, next;
    Span end; /* where the line stops */
    Statement result;
} Parser;

/* Unwinds with the syntax error, if there is one. */
Statement parse_tokens(Diagnostics *diagnostics, int goal, const Token *tokens, size_t count, Span end);
/* Says what is wrong at the token last read, and how to mend it. */
_Noreturn void fail_syntax(Parser *parser, const char *const *expected, size_t expected_count);
/* For tokens that cannot be read: unwinds if they start like a `syntax` or `judgment` declaration. */
void check_declaration(Diagnostics *diagnostics, const Token *first, const Token *second);
/* Says how such a declaration is written. */
_Noreturn void fail_declaration(Diagnostics *diagnostics, Span word);

#endif
