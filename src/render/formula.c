/* A phrase as mathematics and prose, and a guess at its width. */
#include "render/pen.h"
#include "value/print.h"

#include <ctype.h>
#include <utf8proc.h>

/* The longer of two that start alike comes first. */
static const Spelling OPERATORS[] = {
    {"not in", "∉"}, {"not", "¬"},    {"and", "∧"},   {"or", "∨"},    {"implies", "⇒"}, {"iff", "⇔"},
    {"in", "∈"},     {"subset", "⊆"}, {"union", "∪"}, {"inter", "∩"}, {"minus", "∖"},   {"forall", "∀"},
    {"exists", "∃"}, {"xor", "⊕"},    {"<=", "≤"},    {">=", "≥"},    {"!=", "≠"},      {"==", "="},
    {"->", "↦"},     {"-", "−"},      {"*", "⋅"},     {"|", "∣"},     {"{}", "∅"},      {NULL, NULL}};
const Spelling NOTATIONS[] = {{"|->", "↦"}, {"|-", "⊢"}, {"|=", "⊨"}, {"<=", "≤"}, {">=", "≥"},
                              {"!=", "≠"},  {"->", "→"}, {"=>", "⇒"}, {"-", "−"},  {NULL, NULL}};

void set_math(Pen *pen, bool in_math) {
    if (pen->in_math != in_math) {
        text_char(pen->out, '$');
        pen->after_operand = pen->space = false;
    }
    pen->in_math = in_math;
}

static bool is_letter(uint32_t c) {
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)c);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ME;
}

/* Keeps two tokens from reading as one name. */
void separate(Pen *pen) {
    const char *end = pen->out->bytes + pen->out->length, *last = end - 1;
    while ((*last & 0xC0) == 0x80)
        last--;
    if (is_letter(next_code_point(&last, end)))
        text_char(pen->out, ' ');
}

static void begin_operand(Pen *pen) {
    set_math(pen, true);
    if (pen->space && pen->after_operand) {
        separate(pen);
        text_add(pen->out, pen->markup->space);
        pen->width += SPACE;
    }
    pen->space = false;
    pen->after_operand = true;
}

static void allow_break(Pen *pen, const char *text) {
    if (pen->breaks == BREAKS_NONE || pen->exponents || (pen->enclosed && !pen->markup->breaks_in_math))
        return;
    if (pen->breaks == BREAKS_PARAGRAPHS && !pen->enclosed && pen->width > pen->paragraph + PARAGRAPH) {
        pen->paragraph = pen->width;
        set_math(pen, false);
        text = pen->markup->paragraph_break;
    } else if (!pen->markup->breaks_in_math) {
        set_math(pen, false);
    }
    text_add(pen->out, text);
}

static size_t character_width(Face face, uint32_t c) {
    if (c >= 0x80)
        return (size_t)CAPITAL * (size_t)utf8proc_charwidth((utf8proc_int32_t)c);
    if (face == FACE_MONO)
        return LETTER;
    /* Of Computer Modern, from `a` to `z`. Italics are a little wider, and sans serif narrower. */
    static const uint8_t SMALL_LETTERS[] = {50, 56, 45, 56, 45, 31, 50, 56, 28, 31, 53, 28, 84,
                                            56, 50, 56, 53, 40, 40, 39, 56, 53, 73, 53, 53, 45};
    if (c >= 'a' && c <= 'z' && face != FACE_ITALIC)
        return SMALL_LETTERS[c - 'a'] - (face == FACE_SANS ? 2 : 0);
    if (strchr(" .,:;!'()[]-fijlrt", (int)c))
        return NARROW - 4;
    return isupper((int)c) || c == 'm' || c == 'w' ? CAPITAL : LETTER;
}

static void write_characters(Pen *pen, Face face, const char *text, const char *end) {
    for (uint32_t previous = 0; text < end;) {
        uint32_t c = next_code_point(&text, end);
        size_t count = pen->markup->character(pen->out, face, previous, c);
        pen->width += count == 1 ? character_width(face, c) : count * LETTER;
        previous = c;
    }
}

void write_prose(Pen *pen, const char *text) {
    set_math(pen, false);
    write_characters(pen, FACE_PROSE, text, text + strlen(text));
}

/* A long run may break after any chunk. Digits need no face. */
void write_run(Pen *pen, Face face, const char *text, const char *end) {
    size_t chunk = pen->breaks != BREAKS_NONE && end - text > LONG_RUN ? CHUNK : SIZE_MAX;
    budget_spend(pen->renderer->store->budget, (uint64_t)(end - text));
    while (text < end) {
        const char *stop = text;
        for (size_t i = 0; i < chunk && stop < end; i++)
            next_code_point(&stop, end);
        begin_operand(pen);
        if (*pen->markup->faces[face].open != '#') /* before that, Typst would show the space */
            separate(pen);
        text_add(pen->out, pen->markup->faces[face].open);
        write_characters(pen, face, text, stop);
        text_add(pen->out, pen->markup->faces[face].close);
        if (stop < end)
            allow_break(pen, pen->markup->word_break);
        text = stop;
    }
}

static bool is_prefix(uint32_t c) {
    return c == U'¬' || c == U'∀' || c == U'∃';
}

/* The room that an operator takes with the space that mathematics gives it; 0 for an operand. */
size_t operator_width(const Pen *pen, uint32_t c) {
    if (c == ',' || c == ';')
        return NARROW + 6;
    if (is_prefix(c))
        return CAPITAL;
    if (c == 0x2205 || c == 0x221E || c == 0x22A4 || c == 0x22A5 || c == '|' || c == '~')
        return 0;
    if (c == '+' || c == '^' || c == 0x2212)
        return pen->after_operand ? BINARY : CAPITAL;
    bool arrow = c >= 0x2190 && c <= 0x21FF;
    if (c == ':')
        return COLON;
    return arrow || utf8proc_category((utf8proc_int32_t)c) == UTF8PROC_CATEGORY_SM ? RELATION : 0;
}

static void write_symbol(Pen *pen, const char *text, const char *end) {
    const char *start = text;
    uint32_t c = next_code_point(&text, end);
    size_t spaced = operator_width(pen, c);
    if (spaced && !is_prefix(c))
        pen->space = false;
    begin_operand(pen);
    if (is_letter(c))
        separate(pen);
    if (pen->markup->symbol(pen->out, c)) {
        pen->width += spaced ? spaced : larger(character_width(FACE_ITALIC, c), NARROW);
    } else {
        text_add(pen->out, spaced ? pen->markup->relation.open : "");
        write_run(pen, is_letter(c) ? FACE_ITALIC : FACE_UPRIGHT, start, text);
        text_add(pen->out, spaced ? pen->markup->relation.close : "");
    }
    pen->after_operand = !spaced && c != '(' && c != '[' && c != '{';
    if (c == ',' || c == ';') {
        text_add(pen->out, pen->breaks == BREAKS_NONE ? " " : "");
        allow_break(pen, pen->markup->comma_break);
    }
}

static void write_spelt(Pen *pen, const char *text) {
    write_symbol(pen, text, text + strlen(text));
}

/* An operator of several characters. */
static void write_compound(Pen *pen, Pair kind, const char *text, size_t length) {
    set_math(pen, true);
    separate(pen);
    pen->space = false;
    text_add(pen->out, kind.open);
    write_run(pen, FACE_UPRIGHT, text, text + length);
    text_add(pen->out, kind.close);
    pen->width += CAPITAL;
    pen->after_operand = false;
}

static bool ends_with(const char *text, const char *end, const char *suffix) {
    size_t length = strlen(suffix);
    return (size_t)(end - text) > length && memcmp(end - length, suffix, length) == 0;
}

/* The length of the digit, plain or lowered, that ends the text, if more comes before it. */
static size_t last_digit(const char *text, const char *end) {
    if (end - text > 1 && isdigit((unsigned char)end[-1]))
        return 1;
    return ends_with(text, end - 1, "\xE2\x82") && (unsigned char)end[-1] <= 0x89 ? 3 : 0;
}

static void write_subscript(Pen *pen, const char *digits, const char *end) {
    if (digits == end)
        return;
    text_add(pen->out, pen->markup->subscript.open);
    while (digits < end) {
        text_char(pen->out, (char)('0' + (next_code_point(&digits, end) & 0xF)));
        pen->width += SMALL;
    }
    text_add(pen->out, pen->markup->subscript.close);
}

/* `e_1` and `σ_new`. */
static void write_lowered(Pen *pen, const char *text, const char *line, const char *end, size_t primes) {
    write_symbol(pen, text, line);
    text_repeat(pen->out, "'", pen->markup->primes_first ? primes : 0);
    text_add(pen->out, pen->markup->subscript.open);
    write_run(pen, strspn(line + 1, "0123456789") >= (size_t)(end - line - 1) ? FACE_PROSE : FACE_ITALIC,
              line + 1, end);
    text_add(pen->out, pen->markup->subscript.close);
    text_repeat(pen->out, "'", pen->markup->primes_first ? 0 : primes);
}

/* `w1'` is a stem, a subscript and primes. A stem of one letter is in italics, as `N` and `f` are. */
void write_name(Pen *pen, Face face, const char *text, const char *end) {
    size_t primes = 0;
    for (; ends_with(text, end, "'") || ends_with(text, end, "′"); primes++)
        end -= end[-1] == '\'' ? 1 : strlen("′");
    const char *digits = end, *second = text;
    while (end - digits < LONG_RUN && last_digit(text, digits))
        digits -= last_digit(text, digits);
    uint32_t first = next_code_point(&second, end);
    if (face == FACE_ITALIC && is_letter(first) && *second == '_' && second + 1 < end &&
        end - second < CHUNK) {
        write_lowered(pen, text, second, end, primes);
        return;
    }
    if (second == digits && (face != FACE_SANS || (first >= U'α' && first <= U'ω')) && is_letter(first)) {
        write_symbol(pen, text, digits);
    } else {
        digits = face == FACE_ITALIC || (unsigned char)*digits >= 0x80 ? digits : end;
        write_run(pen, face, text, digits);
    }
    text_repeat(pen->out, "'", pen->markup->primes_first ? primes : 0);
    write_subscript(pen, digits, end);
    text_repeat(pen->out, "'", pen->markup->primes_first ? 0 : primes);
    pen->width += primes * SPACE;
}

/* `nv_1` is set as `nv₁` is. */
static void write_variable(Pen *pen, const char *text) {
    const char *line = strrchr(text, '_');
    if (line && line > text && isdigit((unsigned char)line[1]) && !line[1 + strspn(line + 1, "0123456789'")])
        text = format_string(pen->renderer->store->region, "%.*s%s", (int)(line - text), text, line + 1);
    write_name(pen, FACE_ITALIC, text, text + strlen(text));
}

/* `x1`, `x_1` and `x₁` are one metavariable but three strings, so only the last is lowered. */
static void write_bare(Pen *pen, const char *text) {
    const char *end = text + strlen(text);
    if (strpbrk(text, "_0123456789"))
        write_run(pen, FACE_ITALIC, text, end);
    else
        write_name(pen, FACE_ITALIC, text, end);
}

const char *name_end(const char *text, const char *end) {
    for (const char *next = text; text < end; text = next) {
        uint32_t c = next_code_point(&next, end);
        if (!is_letter(c) && c != '_' && c != '\'' && !(c >= '0' && c <= '9') &&
            !(c >= 0x2080 && c <= 0x2089))
            break;
    }
    return text;
}

/* Past the closing quote, or NULL if there is none. */
static const char *string_end(const char *text, const char *end) {
    for (text++; text < end; text += *text == '\\' && text + 1 < end ? 2 : 1)
        if (*text == '"')
            return text + 1;
    return NULL;
}

static bool opens_with(const char *text, const char *end, const char *token) {
    if (*text != *token)
        return false;
    size_t length = strlen(token);
    return strncmp(text, token, length) == 0 &&
           (!isalpha((unsigned char)*token) || name_end(text + length, end) == text + length);
}

/* Gives the length of the operator that it wrote, or 0. */
static size_t write_operator(Pen *pen, const Spelling *spellings, const char *text, const char *end) {
    static const char *const COMPOUNDS[] = {"::=", ":=", "::", "<:", "++", "div", "mod"};
    for (size_t i = 0; i < COUNT_OF(COMPOUNDS); i++) {
        if (opens_with(text, end, COMPOUNDS[i])) {
            write_compound(pen, strchr(COMPOUNDS[i], ':') ? pen->markup->relation : pen->markup->binary, text,
                           strlen(COMPOUNDS[i]));
            return strlen(COMPOUNDS[i]);
        }
    }
    for (; spellings->typed; spellings++) {
        if (opens_with(text, end, spellings->typed)) {
            write_spelt(pen, spellings->set);
            return strlen(spellings->typed);
        }
    }
    return 0;
}

static bool is_constructor(const Pen *pen, const char *text, const char *end) {
    const Store *store = pen->renderer->store;
    return names_get(&store->constructor_names, region_string(store->region, text, (size_t)(end - text)));
}

/* In text as it was typed: past a number or name that is a whole exponent, or NULL. */
static const char *typed_exponent_end(const char *text, const char *end) {
    text += strspn(text, " ");
    const char *after = name_end(text, end);
    return after == text || *after == '(' || *after == '[' || after[strspn(after, " ")] == '^' ? NULL : after;
}

static void open_exponent(Pen *pen) {
    pen->exponents++;
    pen->after_operand = false;
    text_add(pen->out, pen->markup->superscript.open);
}

static void close_exponent(Pen *pen) {
    text_add(pen->out, pen->markup->superscript.close);
    pen->exponents--;
}

/* Writes one token, and gives its end. */
const char *write_token(Pen *pen, const Spelling *spellings, const char *text, const char *end) {
    if (*text == '-' && pen->space && pen->after_operand && text[1] != ' ' && text[1] != '>') {
        begin_operand(pen); /* the sign in `then -1` subtracts nothing */
        text_add(pen->out, pen->markup->sign);
        pen->width += CAPITAL;
        return text + 1;
    }
    size_t length = write_operator(pen, spellings, text, end);
    if (length)
        return text + length;
    const char *next = text, *quoted = *text == '"' ? string_end(text, end) : NULL;
    uint32_t c = next_code_point(&next, end);
    if (c == ' ') {
        pen->space = true;
    } else if (quoted) {
        write_run(pen, FACE_MONO, text, next = quoted);
    } else if (c >= '0' && c <= '9') {
        write_run(pen, FACE_PROSE, text, next = text + strspn(text, "0123456789"));
    } else if (is_letter(c)) {
        next = name_end(text, end);
        write_name(pen, is_constructor(pen, text, next) ? FACE_SANS : FACE_UPRIGHT, text, next);
    } else if (c == '^' && pen->after_operand && pen->in_math && !pen->exponents &&
               typed_exponent_end(next, end)) {
        const char *start = next + strspn(next, " ");
        next = typed_exponent_end(next, end);
        open_exponent(pen);
        while (start < next)
            start = write_token(pen, spellings, start, next);
        close_exponent(pen);
    } else {
        write_symbol(pen, text, next);
    }
    return next;
}

void write_tokens(Pen *pen, const Spelling *spellings, const char *text) {
    for (const char *end = text + strlen(text); text < end;)
        text = write_token(pen, spellings, text, end);
}

/* A line does not end inside the likes of `(3, 1)`. */
static bool stays_whole(Value value) {
    bool brief = kind_of(value) != KIND_SET && size_of(value) <= 4;
    for (size_t i = 0; brief && i < size_of(value); i++) {
        Value item = items_of(value)[i];
        brief = !is_object(item) || size_of(item) <= (kind_of(item) == KIND_STRING ? CHUNK : 0);
    }
    return brief;
}

static void write_punctuation(Pen *pen, const char *text, Value whole) {
    Breaks breaks = pen->breaks;
    if (stays_whole(whole))
        pen->breaks = BREAKS_NONE;
    write_tokens(pen, OPERATORS, text);
    pen->breaks = breaks;
}

static void write_logic_variable(Pen *pen, const char *text) {
    set_math(pen, true);
    separate(pen);
    text_add(pen->out, pen->markup->ordinary.open);
    text_char(pen->out, '?');
    text_add(pen->out, pen->markup->ordinary.close);
    pen->width += LETTER;
    pen->after_operand = false;
    write_name(pen, FACE_ITALIC, text + 1, text + strlen(text));
}

static void write_piece(void *context, PieceKind kind, const char *text, Value value) {
    Pen *pen = context;
    if (kind == PIECE_CONSTRUCTOR && *text == '?')
        write_logic_variable(pen, text);
    else if (kind == PIECE_SYMBOL && strchr(text, '+'))
        write_tokens(pen, OPERATORS, text);
    else if (kind == PIECE_CONSTRUCTOR)
        write_keyword(pen, text);
    else if (kind == PIECE_NAME || kind == PIECE_KEY)
        write_bare(pen, text);
    else if (kind == PIECE_LETTERS)
        write_run(pen, FACE_MONO, text, text + strlen(text));
    else if (kind == PIECE_RAISED)
        write_raised(pen, text);
    else if (kind == PIECE_TOKEN)
        write_own_token(pen, text);
    else if (kind == PIECE_ATOM)
        write_tokens(pen, OPERATORS, value_text(pen->renderer, value));
    else if (kind_of(value) != KIND_SET || size_of(value))
        write_punctuation(pen, text, value);
    else if (*text == '{')
        write_spelt(pen, "∅");
}

/* A command is guessed to be one symbol. */
static void write_markup(Pen *pen, const char *text) {
    set_math(pen, true);
    separate(pen);
    text_add(pen->out, text);
    pen->after_operand = false;
    for (; *text; text++)
        if (!strchr(" {}_^", *text) && !(isalpha((unsigned char)text[0]) && isalpha((unsigned char)text[1])))
            pen->width += LETTER;
}

/* A bar without spaces measures. */
static bool is_bar(const Word *word) {
    return word->kind == WORD_SYMBOL && strcmp(word->text, "|") == 0;
}

static void write_bar(Pen *pen) {
    bool closing = pen->bars && pen->after_operand;
    pen->bars += closing ? (size_t)-1 : 1;
    begin_operand(pen);
    text_add(pen->out, closing ? pen->markup->measure.close : pen->markup->measure.open);
    pen->width += NARROW;
    pen->after_operand = closing;
}

void write_word(Pen *pen, const Word *word) {
    const char *text = word->text;
    if (word->kind != WORD_VALUE && word->kind != WORD_RAISED && !*text)
        return;
    switch (word->kind) {
    case WORD_VALUE: value_walk(pen->renderer->store, word->value, word->seat, write_piece, pen); break;
    case WORD_VARIABLE: write_variable(pen, text); break;
    case WORD_BARE: write_bare(pen, text); break;
    case WORD_CONSTRUCTOR: write_keyword(pen, text); break;
    case WORD_LETTERS: write_run(pen, FACE_MONO, text, text + strlen(text)); break;
    case WORD_NAME:
        if (strcmp(text, "Nat") == 0 || strcmp(text, "Int") == 0)
            write_spelt(pen, *text == 'N' ? "ℕ" : "ℤ");
        else
            write_name(pen, FACE_UPRIGHT, text, text + strlen(text));
        break;
    case WORD_LOWERING:
    case WORD_SYMBOL:
        if (is_bar(word))
            write_bar(pen);
        else
            write_tokens(pen, OPERATORS, text);
        break;
    case WORD_TOKEN: write_own_token(pen, text); break;
    case WORD_RAISED: write_raised(pen, text); break;
    case WORD_NOTATION: write_tokens(pen, NOTATIONS, text); break;
    case WORD_MARKUP: write_markup(pen, text); break;
    case WORD_RULE:
    case WORD_PROSE: write_prose(pen, text); break;
    }
}

bool is_symbol(const Word *word, const char *symbol) {
    if (word->kind != WORD_SYMBOL)
        return false;
    const char *text = word->text + strspn(word->text, " ");
    return *text == *symbol && text[1 + strspn(text + 1, " ")] == '\0';
}

/* Past the exponent that starts at `word`: one operand, a call, or a pair of brackets. NULL for any other. */
static const Word *exponent_end(const Word *word, const Word *end) {
    size_t open = 0;
    if (end - word > 2 && is_bar(word) && word[1].kind < WORD_SYMBOL && is_bar(word + 2))
        return word + 3 < end && is_symbol(word + 3, "^") ? NULL : word + 3;
    if (word == end || (word->kind >= WORD_SYMBOL && !is_symbol(word, "(")))
        return NULL;
    word += word->kind == WORD_NAME && word + 1 < end && is_symbol(word + 1, "(");
    do {
        if (word == end || word->kind > WORD_SYMBOL)
            return NULL;
        for (const char *c = word->kind == WORD_SYMBOL ? word->text : ""; *c; c++)
            open += (size_t)((*c == '(') - (*c == ')'));
        word++;
    } while (open);
    if (word[-1].kind == WORD_SYMBOL && !is_symbol(word - 1, ")"))
        return NULL;
    bool goes_on = word < end && word->kind == WORD_SYMBOL &&
                   (*word->text == '(' || *word->text == '[' || is_symbol(word, "^"));
    return goes_on ? NULL : word;
}

static void write_index(Pen *pen, const Word *word) {
    text_add(pen->out, pen->markup->subscript.open);
    pen->exponents++;
    write_word(pen, word);
    pen->exponents--;
    text_add(pen->out, pen->markup->subscript.close);
}

void write_words(Pen *pen, const Word *word, const Word *end) {
    while (word < end) {
        bool defines = word->kind == WORD_SYMBOL && strcmp(word->text, " ::= ") == 0 && !pen->enclosed;
        const Word *next = defines ? write_alternatives(pen, word, end) : write_long_relation(pen, word, end);
        if (next && next > word) {
            word = next;
            continue;
        }
        if (word + 1 < end && is_symbol(word, "{") && is_symbol(word + 1, "}")) {
            write_spelt(pen, "∅");
            word += 2;
            continue;
        }
        if (word->kind == WORD_LOWERING && word + 1 < end && pen->in_math) {
            write_index(pen, word + 1);
            word += 2;
            continue;
        }
        bool raised = pen->in_math && pen->exponents < MAX_EXPONENTS && is_symbol(word, "^");
        const Word *after = raised ? exponent_end(word + 1, end) : NULL;
        if (!after) {
            write_word(pen, word++);
            continue;
        }
        size_t bracket = is_symbol(word + 1, "(");
        open_exponent(pen);
        write_words(pen, word + 1 + bracket, after - bracket);
        close_exponent(pen);
        word = after;
    }
}

static size_t write_phrase(Renderer *renderer, Phrase phrase, Breaks breaks) {
    Pen pen = {.renderer = renderer, .markup = markup_of(renderer), .out = &renderer->out, .breaks = breaks};
    if (phrase.count == 0)
        return 0;
    for (size_t i = 0; i < phrase.count; i++)
        pen.enclosed |= phrase.items[i].kind == WORD_MARKUP;
    write_words(&pen, phrase.items, phrase.items + phrase.count);
    set_math(&pen, false);
    return pen.width;
}

void formula_write(Renderer *renderer, Phrase phrase, Breaks breaks) {
    write_phrase(renderer, phrase, breaks);
}

size_t formula_width(Renderer *renderer, Phrase phrase) {
    size_t start = renderer->out.length, width = write_phrase(renderer, phrase, BREAKS_NONE);
    renderer->out.length = start;
    return width;
}
