/* The tokens of a file's notation, typeset as books have them: their spacing, their labels and indices, and
 * the alternatives of a grammar. */
#include "render/pen.h"

#include <ctype.h>
#include <utf8proc.h>

enum { LONGEST_ALTERNATIVE = 60 }; /* in bytes */

/* LaTeX refuses a second superscript, so that gets an empty base. */
static void open_superscript(Pen *pen) {
    if (pen->out->length == pen->exponent_end || pen->out->length == pen->raised_end) {
        text_add(pen->out, pen->markup->faces[FACE_UPRIGHT].open);
        text_add(pen->out, pen->markup->faces[FACE_UPRIGHT].close);
    }
    text_add(pen->out, pen->markup->superscript.open);
}

/* The `^` of a form, a bracket around its exponent, or the empty text that ends it. */
static void write_power(Pen *pen, const char *text) {
    if (pen->carets || (*text == '^' && pen->exponents >= MAX_EXPONENTS)) {
        pen->carets += *text ? *text == '^' : SIZE_MAX;
        write_tokens(pen, NOTATIONS, text);
    } else if (*text == '^') {
        open_superscript(pen);
        pen->exponents++;
        pen->after_operand = false;
    } else if (!*text) {
        text_add(pen->out, pen->markup->superscript.close);
        pen->exponents--;
        pen->exponent_end = pen->out->length;
    }
}

/* Signs in a row, as in `r**`, share a superscript. */
void write_raised(Pen *pen, const char *text) {
    set_math(pen, true);
    if (strchr("^()", *text)) {
        write_power(pen, text);
        return;
    }
    if (pen->raised_end && pen->raised_end == pen->out->length)
        pen->out->length -= strlen(pen->markup->superscript.close);
    else
        open_superscript(pen);
    pen->markup->symbol(pen->out, *text == '+' ? '+' : U'∗');
    text_add(pen->out, pen->markup->superscript.close);
    pen->raised_end = pen->out->length;
    pen->width += SMALL;
}

static void open_group(Pen *pen, Pair kind) {
    set_math(pen, true);
    if (isalpha((unsigned char)*kind.open))
        separate(pen);
    text_add(pen->out, kind.open);
    pen->space = false;
}

static const char *symbol_for(const char *token) {
    static const Spelling SYMBOLS[] = {{"--->", "⟶"}, {"-->", "⟶"},   {"==>", "⟹"}, {"~>", "↝"}, {"<-", "←"},
                                       {"<->", "↔"},  {"-*->", "⟶*"}, {"->>", "↠"}, {">>", "≫"}, {"<<", "≪"},
                                       {"/\\", "∧"},  {"\\/", "∨"},   {"*", "∗"}};
    for (size_t i = 0; i < COUNT_OF(SYMBOLS); i++)
        if (strcmp(token, SYMBOLS[i].typed) == 0)
            return SYMBOLS[i].set;
    return token;
}

/* The `-` of `PUSH-n`. */
static bool is_hyphen(const Pen *pen, const char *token) {
    return strcmp(token, "-") == 0 && !pen->space && pen->keyword_end == pen->out->length;
}

static bool is_small_digit(const char *text, const char *end) {
    return text < end &&
           utf8proc_category((utf8proc_int32_t)next_code_point(&text, end)) == UTF8PROC_CATEGORY_NO;
}

/* `→₁` has its space after the digits. */
static void write_numbered(Pen *pen, const char *text, const char *digits) {
    open_group(pen, pen->markup->relation);
    open_group(pen, pen->markup->ordinary);
    write_token(pen, NOTATIONS, text, digits);
    text_add(pen->out, pen->markup->ordinary.close);
    write_tokens(pen, NOTATIONS, digits);
    text_add(pen->out, pen->markup->relation.close);
    pen->after_operand = false;
}

/* A token is spaced as it was declared: tightly in `λx:τ` and `!e`, and as an operator in `e : τ`. */
void write_own_token(Pen *pen, const char *text) {
    if (is_hyphen(pen, text)) {
        write_run(pen, FACE_SANS, text, text + 1);
        return;
    }
    text = symbol_for(text);
    const char *end = text + strlen(text), *second = text;
    uint32_t c = next_code_point(&second, end);
    if (c >= 0x2190 && is_small_digit(second, end)) {
        write_numbered(pen, text, second);
        return;
    }
    bool starred = second < end && strchr("*+", end[-1]) && (c >= 0x2190 || end[-2] == '>');
    pen->space &= c != ']';
    bool spaced = pen->space && pen->after_operand, single = second == end;
    bool tight = single && (pen->after_operand ? !pen->space && c == ':' : c == '!' || c == '?' || c == '~');
    bool binary = spaced && single && (c == '&' || c == '|' || c == '\\' || c == '-');
    if (!starred && !tight && !binary) {
        write_tokens(pen, NOTATIONS, text);
        return;
    }
    Pair kind = starred ? pen->markup->relation : tight ? pen->markup->ordinary : pen->markup->binary;
    open_group(pen, kind);
    /* Typst would set the star over an arrow that is a relation. */
    text_add(pen->out, starred ? pen->markup->ordinary.open : "");
    for (const char *at = text; at < end - starred;)
        at = write_token(pen, NOTATIONS, at, end - starred);
    text_add(pen->out, starred ? pen->markup->ordinary.close : "");
    if (starred)
        write_raised(pen, end - 1);
    text_add(pen->out, kind.close);
    pen->width -= tight && c == ':' ? COLON - NARROW : 0;
    pen->after_operand = false;
}

void write_keyword(Pen *pen, const char *text) {
    write_name(pen, FACE_SANS, text, text + strlen(text));
    pen->keyword_end = pen->out->length;
}

static bool is_token(const Word *word, const char *one, const char *other) {
    return word->kind == WORD_TOKEN && (strcmp(word->text, one) == 0 || strcmp(word->text, other) == 0);
}

/* The head of the arrow in `P -a-> Q` or `P =a=> Q`, if the word is its tail; else NULL. */
static const Word *arrow_head(const Pen *pen, const Word *tail, const Word *end) {
    bool single = is_token(tail, "-", "--") || is_token(tail, "—", "−");
    if ((!pen->space && pen->in_math) || pen->exponents || (!single && !is_token(tail, "=", "==")))
        return NULL;
    for (const Word *word = tail + 1; word < end && !is_token(word, " ", " "); word++)
        if (word > tail + 1 && (single ? is_token(word, "->", "-->") || is_token(word, "→", "⟶")
                                       : is_token(word, "=>", "==>") || is_token(word, "⇒", "⟹")))
            return word;
    return NULL;
}

static void write_arrow(Pen *pen, const Word *tail, const Word *head) {
    Pair arrow = *tail->text == '=' ? pen->markup->double_arrow : pen->markup->arrow;
    set_math(pen, true);
    text_add(pen->out, arrow.open);
    pen->exponents++;
    pen->after_operand = pen->space = false;
    write_words(pen, tail + 1, head);
    pen->exponents--;
    text_add(pen->out, arrow.close);
    pen->width += RELATION;
    pen->after_operand = false;
}

static bool is_relation(const Pen *pen, const Word *word) {
    const char *text = word->kind == WORD_TOKEN ? symbol_for(word->text) : "";
    uint32_t c = *text ? next_code_point(&text, text + strlen(text)) : ' ';
    return c == '|' || c == '-' ? *text != '\0' : c == ':' || operator_width(pen, c) == RELATION;
}

/* Whether an arrow that ends before this word has spaces around it, but for an exponent; or stands alone. */
static bool stands_apart(const Pen *pen, const Word *after, const Word *end) {
    if (after == end || after->kind == WORD_PROSE)
        return !pen->after_operand;
    return pen->space && (is_token(after, " ", " ") || after->kind == WORD_RAISED || is_symbol(after, "^"));
}

/* What is to be lowered in ` →β `, ` →_v ` or ` ⇓ₙ `, if the word is that arrow; else NULL. */
static const char *relation_index(const Pen *pen, const Word *word, const Word *end) {
    if (word + 1 >= end || !stands_apart(pen, word + 2, end) || !is_relation(pen, word) ||
        (word[1].kind != WORD_TOKEN && word[1].kind != WORD_CONSTRUCTOR))
        return NULL;
    const char *text = word[1].text, *stop = text + strlen(text);
    if (name_end(text, stop) != stop || !text[*text == '_'])
        return NULL;
    Text plain = text_new(pen->renderer->store->region);
    for (text += *text == '_'; text < stop;) {
        utf8proc_int32_t c = (utf8proc_int32_t)next_code_point(&text, stop);
        int boundary = 0;
        if (utf8proc_get_property(c)->decomp_type == UTF8PROC_DECOMP_TYPE_SUB)
            utf8proc_decompose_char(c, &c, 1, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, &boundary);
        text_code_point(&plain, (uint32_t)c);
    }
    return text_string(&plain);
}

/* Past the `*` or `^n` of an arrow, if one starts here. */
static const Word *past_raised(const Word *word, const Word *end) {
    if (word < end && word->kind == WORD_RAISED)
        return word + 1;
    for (bool power = word < end && is_symbol(word, "^"); power && word < end && !is_token(word, " ", " ");)
        word++;
    return word;
}

/* Tokens that are one relation together, with no space inside, and perhaps with an index. What follows those
 * up to `end` is raised. */
static void write_relation(Pen *pen, const Word *word, size_t count, const char *index, const Word *end) {
    const Markup *markup = pen->markup;
    open_group(pen, markup->relation);
    pen->exponents++;
    for (size_t i = 0; i < count; i++) {
        open_group(pen, markup->ordinary);
        pen->after_operand = false;
        write_own_token(pen, word[i].text);
        text_add(pen->out, markup->ordinary.close);
    }
    if (index) {
        text_add(pen->out, markup->subscript.open);
        write_tokens(pen, NOTATIONS, index);
        text_add(pen->out, markup->subscript.close);
    }
    write_words(pen, word + count + (index != NULL), end);
    pen->exponents--;
    text_add(pen->out, markup->relation.close);
    pen->after_operand = false;
}

/* The halves of the arrow in `st =[ c ]=> st`. */
static bool is_arrow_half(const Pen *pen, const Word *word, const Word *end) {
    if (!pen->space || word + 2 >= end || !is_token(word + 2, " ", " "))
        return false;
    return is_token(word, "=", "-")
               ? is_token(word + 1, "[", "[")
               : is_token(word, "]", "]") && (is_token(word + 1, "=>", "->") || is_token(word + 1, "⇒", "→"));
}

/* Writes an arrow or a relation of several words, and gives the word after it; or NULL if none starts here.
 */
const Word *write_long_relation(Pen *pen, const Word *word, const Word *end) {
    const char *index = relation_index(pen, word, end);
    bool power = word + 1 < end && is_symbol(word + 1, "^") && is_relation(pen, word);
    if (index || power || is_arrow_half(pen, word, end)) {
        const Word *after = past_raised(word + 2 - power, end);
        write_relation(pen, word, index || power ? 1 : 2, index, after);
        return after;
    }
    const Word *head = arrow_head(pen, word, end);
    if (head)
        write_arrow(pen, word, head);
    return head ? head + 1 : NULL;
}

/* Past the alternative of a grammar that starts here, or NULL if it is too long for one line. */
static const Word *alternative_end(const Word *word, const Word *end) {
    size_t length = 0;
    for (; word < end && !is_symbol(word, "|"); word++)
        length += word->kind == WORD_VALUE ? CHUNK : strlen(word->text);
    return length <= LONGEST_ALTERNATIVE ? word : NULL;
}

/* After `::=`, lines break between the alternatives, which stand further apart than a `|` inside one. */
const Word *write_alternatives(Pen *pen, const Word *word, const Word *end) {
    Breaks breaks = pen->breaks;
    for (const Word *after; word < end && (after = alternative_end(word + 1, end)); word = after) {
        write_prose(pen, " ");
        text_add(pen->out, pen->markup->unbroken.open);
        write_word(pen, word);
        write_prose(pen, " ");
        pen->breaks = BREAKS_NONE;
        write_words(pen, word + 1, after);
        pen->breaks = breaks;
        set_math(pen, false);
        text_add(pen->out, pen->markup->unbroken.close);
    }
    return word;
}
