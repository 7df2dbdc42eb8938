#include "classroom/spellings.h"

#include "classroom/submission.h"
#include "syntax/letters.h"
#include "syntax/token.h"

#include <ctype.h>
#include <strings.h>

static const char *const YES[] = {"yes", "y", "true", "ja", "wahr", "oui", "sí", "✓", "⊤", NULL};
static const char *const NO[] = {"no", "n", "false", "nein", "falsch", "non", "✗", "⊥", NULL};

/* Past the one of the words that the text starts with, or NULL. */
static const char *past_one_of(const char *text, const char *const *words) {
    for (; *words; words++)
        if (strncasecmp(text, *words, strlen(*words)) == 0 && !isalnum((unsigned char)text[strlen(*words)]))
            return text + strlen(*words);
    return NULL;
}

static const char *past_string(const char *at) {
    for (at++; *at && *at != '"' && *at != '\n'; at++)
        at += *at == '\\' && at[1];
    return at + (*at == '"');
}

static const char *trimmed(Region *region, const char *start, const char *end, const char *stops) {
    while (start < end && isspace((unsigned char)*start))
        start++;
    while (end > start && (isspace((unsigned char)end[-1]) || strchr(stops, end[-1])))
        end--;
    return region_string(region, start, (size_t)(end - start));
}

const char *bare_answer(Region *region, const Source *answer) {
    static const char *const LABELS[] = {"answer", "solution", "antwort", "lösung", NULL};
    Text text = text_new(region);
    for (const char *at = answer->text + strspn(answer->text, " \t\r\n"), *next; *at; at = next) {
        bool comment = starts_with(at, "//");
        next = comment ? at + strcspn(at, "\r\n") : *at == '"' ? past_string(at) : at + 1;
        text_bytes(&text, *at == '\r' ? "\n" : at,
                   comment || starts_with(at, "\r\n") ? 0 : (size_t)(next - at));
    }
    const char *start = text_string(&text), *end = start + text.length;
    start += strspn(start, " \t\n");
    const char *label = past_one_of(start, LABELS);
    start = label && (*label == ':' || *label == '\n') ? label + 1 : start;
    const char *whole = trimmed(region, start, end, "");
    size_t length = strlen(whole);
    if (length > 2 && strchr("`$", *whole) && whole[length - 1] == *whole)
        return trimmed(region, whole + 1, whole + length - 1, "");
    return length > 1 && whole[length - 2] != '.' ? trimmed(region, whole, whole + length, ".") : whole;
}

static bool has_one_of(const char *text, const char *const *words) {
    bool found = false;
    for (const char *at = text; *at && !found; at++)
        found = (at == text || !isalnum((unsigned char)at[-1])) && past_one_of(at, words) > at + 1;
    return found;
}

Saying yes_or_no(const char *text) {
    const char *yes = past_one_of(text, YES), *rest = yes ? yes : past_one_of(text, NO);
    if (!rest)
        return SAYS_NEITHER;
    static const char *const REASONS[] = {"because", "since", "as", "weil", "da", "denn", "–", "—", NULL};
    bool letter = rest == text + 1;
    if (*rest == '-' && isalpha((unsigned char)rest[1])) /* `non-trivial` */
        return SAYS_NEITHER;
    rest = past_blanks(rest);
    if (*rest && (letter || !(strchr(",.;:!(-\n", *rest) || past_one_of(rest, REASONS)) ||
                  has_one_of(rest, yes ? NO : YES)))
        return SAYS_NEITHER;
    static const char *const DENIALS[] = {"not", "nicht", "kein", "keine", "∉", NULL};
    if (yes && has_one_of(rest, DENIALS) && !has_one_of(rest, REASONS)) /* `Yes, it is not in S` */
        return SAYS_NEITHER;
    return yes ? SAYS_YES : SAYS_NO;
}

bool says_none(const char *text) {
    static const char *const WORDS[] = {"no value",  "no solutions", "no solution",  "none",
                                        "undefined", "no",           "keine lösung", "kein wert",
                                        "keine",     "undefiniert",  "nein",         NULL};
    const char *has = strstr(text, "has no value"),
               *rest = past_one_of(has ? has + strlen("has ") : text, WORDS);
    return rest && !*rest;
}

static size_t upright_at(const char *at) {
    return *at == '|' ? 1 : starts_with(at, "│") ? strlen("│") : 0;
}

const char *table_cells(Region *region, const char *text) {
    Text cells = text_new(region);
    size_t rows = 0;
    for (const char *at = text, *end; *at; at = end + (*end != '\0')) {
        end = at + strcspn(at, "\n");
        bool ruled = at + strspn(at, " |:+-") >= end;
        for (at += strspn(at, " |"); at < end && !upright_at(at);)
            at++;
        if (ruled || at >= end || rows++ == 0)
            continue;
        for (const char *next; at < end; at = next) {
            bool parts = upright_at(at) || starts_with(at, "  ");
            next = *at == '"' ? past_string(at) : at + (upright_at(at) ? upright_at(at) : 1);
            text_bytes(&cells, parts ? "\n" : at, parts ? 1 : (size_t)(next - at));
        }
    }
    return rows > 1 ? text_string(&cells) : NULL;
}

typedef struct {
    Explainer *explainer;
    const char *text;
    WordPlaces words;
    Values values;
} Reading;

static void read_reply(void *context) {
    Reading *reading = context;
    Explainer *explainer = reading->explainer;
    const Source *source = source_new(explainer->diagnostics, "answer", reading->text, strlen(reading->text));
    Values values = reply_values(explainer, source, reading->words);
    for (size_t i = 0; i < values.count; i++)
        PUSH(explainer->region, reading->values, values.items[i]);
}

static bool add_values(Reading *reading, const char *text) {
    reading->text = text + (*text == '+' && isdigit((unsigned char)text[1]));
    return try_quietly(reading->explainer, read_reply, reading);
}

/* Between the separators, and between words such as `or`. */
static bool add_pieces(Reading *reading, const char *text, const char *separators) {
    static const char *const JOINTS[] = {"or", "and", "oder", "und", NULL};
    reading->values.count = 0;
    for (const char *start = text, *at = text;;) {
        const char *joint = at > text && isspace((unsigned char)at[-1]) ? past_one_of(at, JOINTS) : NULL;
        if (!joint && !strchr(separators, *at)) {
            at = *at == '"' ? past_string(at) : at + 1;
            continue;
        }
        const char *piece = trimmed(reading->explainer->region, start, at, ",");
        if (*piece && !add_values(reading, piece))
            return false;
        if (!*at)
            return reading->values.count > 0;
        start = at = joint ? joint : at + 1;
    }
}

static const char *with_commas(Region *region, const char *text) {
    char *copy = region_string(region, text, strlen(text));
    for (size_t at = 0; text[at]; at = text[at] == '"' ? (size_t)(past_string(text + at) - text) : at + 1)
        if (text[at] == ';')
            copy[at] = ',';
    return copy;
}

/* Commas may be left out, or be semicolons, unless a notation could give that a meaning. */
static bool add_list(Reading *reading, const char *text) {
    bool plain = !reading->explainer->program->module->notation;
    text = plain ? with_commas(reading->explainer->region, text) : text;
    reading->values.count = 0;
    return add_values(reading, text) || add_pieces(reading, text, "\n") || add_pieces(reading, text, "\n;") ||
           (plain && !strchr(text, '=') && add_pieces(reading, text, "\n \t"));
}

/* Past `x =` or `x ∈`, if that names a variable; `which` is then its position. */
static const char *past_naming(const Key *key, const char *text, const char *at, size_t *which) {
    if (at > text && !strchr(" \t\n,;(", at[-1]))
        return NULL;
    at += *at == '?';
    for (*which = 0; *which < key->variables.count; ++*which) {
        const char *name = key->variables.items[*which];
        name += *name == '?';
        const char *sign = starts_with(at, name) ? past_blanks(at + strlen(name)) : "";
        if (*sign == '=')
            return sign + 1;
        if (key->variables.count == 1 && at == text && (starts_with(sign, "∈") || starts_with(sign, "in ")))
            return sign + strlen("∈");
    }
    return NULL;
}

/* `x = 1, y = 2; x = 3, y = 4`. */
static bool add_named(Reading *reading, const Key *key, const char *text) {
    Explainer *explainer = reading->explainer;
    size_t width = key->variables.count, which, filled = 0;
    Value *row = NEW_ARRAY(explainer->region, Value, width);
    Values rows = {0};
    for (const char *start = past_naming(key, text, text, &which); start;) {
        size_t column = which;
        const char *end = start, *next = NULL;
        while (*end && !(next = past_naming(key, text, end, &which)))
            end = *end == '"' ? past_string(end) : end + 1;
        if (!add_list(reading, trimmed(explainer->region, start, end, ",;")) || row[column] ||
            (width > 1 && reading->values.count > 1))
            return false;
        for (size_t i = 0; i < reading->values.count; i++) {
            row[column] = reading->values.items[i];
            if (++filled % width == 0) {
                PUSH(explainer->region, rows, element_value(explainer->store, row, width));
                memset(row, 0, width * sizeof *row);
            }
        }
        start = next;
    }
    reading->values = rows;
    return filled % width == 0;
}

/* The answer to `Γ ⊢ e : ?τ` may be the whole judgment, and that to `f(e)` may start with `f(e) =`. */
static const char *past_question(Region *region, const Key *key, const char *text) {
    const char *question = key->question, *last = key->variables.count == 1 ? key->variables.items[0] : "";
    size_t length = strlen(question), name = strlen(last);
    if (name >= length || strcmp(question + length - name, last) != 0)
        return text;
    length -= name + (name && question[length - name - 1] == '?');
    const char *rest = past_words(text, text + strlen(text),
                                  format_string(region, "%.*s%s", (int)length, question, name ? "" : "="));
    return rest ? past_blanks(rest) : text;
}

bool listed_values(Explainer *explainer, const Key *key, const char *text, WordPlaces words, Values *values) {
    Reading reading = {explainer, .words = words};
    bool read = past_naming(key, text, text, &(size_t){0})
                    ? add_named(&reading, key, text)
                    : add_list(&reading, past_question(explainer->region, key, text));
    *values = reading.values;
    return read;
}
