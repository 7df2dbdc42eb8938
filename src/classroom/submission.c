#include "classroom/submission.h"

#include "syntax/letters.h"
#include "syntax/pasted.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>
#include <utf8proc.h>

enum { REPLACEMENT = 0xFFFD, LONGEST_HEADING_WORD = 16 };

static const char DECORATION[] = " \t#*=-_/%>[";

typedef struct {
    Region *region;
    const Sheet *sheet;
    const Source *source;
    char *text; /* the source's */
    HandedIn *answers;
    size_t line;
    size_t current;      /* the number of the exercise that is being answered, or 0 */
    const char *start;   /* of that answer */
    const char *heading; /* the line of the last one, or NULL */
    size_t stray;        /* a line that looks like the heading of an exercise which the sheet lacks, or 0 */
    bool has_steps;      /* the answer so far has a numbered line */
    size_t *lookalikes;  /* for each exercise, likewise a line that may be meant as its heading */
} Reader;

static void add_utf16(Text *text, const unsigned char *bytes, size_t length, size_t high) {
    for (size_t at = 2; at + 1 < length; at += 2) {
        uint32_t c = (uint32_t)bytes[at + high] << 8 | bytes[at + 1 - high];
        uint32_t next = at + 3 < length ? (uint32_t)bytes[at + 2 + high] << 8 | bytes[at + 3 - high] : 0;
        bool pair = c >> 10 == 0xD800 >> 10 && next >> 10 == 0xDC00 >> 10;
        text_code_point(text, pair                      ? 0x10000 + ((c & 0x3FF) << 10 | (next & 0x3FF))
                              : c >> 11 == 0xD800 >> 11 ? REPLACEMENT
                                                        : c);
        at += pair ? 2 : 0;
    }
}

Text as_utf8(Region *region, const char *bytes, size_t length) {
    const unsigned char *raw = (const unsigned char *)bytes;
    Text text = text_new(region);
    text_reserve(&text, length);
    if (length >= 2 && raw[0] + raw[1] == 0xFF + 0xFE) {
        add_utf16(&text, raw, length, raw[0] == 0xFF);
        return text;
    }
    for (size_t at = 0; at < length;) {
        utf8proc_int32_t c;
        utf8proc_ssize_t step = utf8proc_iterate(raw + at, (utf8proc_ssize_t)(length - at), &c);
        /* Windows has its dashes where Latin-1 has controls. */
        text_code_point(&text, step > 0 ? (uint32_t)c : raw[at] == 0x96 || raw[at] == 0x97 ? '-' : raw[at]);
        at += step > 0 ? (size_t)step : 1;
    }
    return text;
}

const char *past_words(const char *text, const char *end, const char *words) {
    for (;; text++, words++) {
        words += strspn(words, " \t\r\n`");
        if (!*words)
            return text + (text < end && *text == '`');
        while (text < end && strchr(" \t\r\n`", *text))
            text++;
        if (text == end || *text != *words)
            return NULL;
    }
}

static const char *past_heading_word(const char *at) {
    static const char *const WORDS[] = {
        "exercise", "exercice", "ejercicio", "esercizio", "aufgabe",  "übung", "Übung", "uebung", "task",
        "problem",  "question", "answer",    "lösung",    "solution", "aufg.", "ex.",   "ex"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if (strncasecmp(at, WORDS[i], strlen(WORDS[i])) == 0)
            return at + strlen(WORDS[i]);
    return NULL;
}

static bool is_line_end(const char *at) {
    return strchr("\r\n", *at) || starts_with(at, "//");
}

/* Past `(3 points)`, if that comes. */
static const char *past_points(const char *at) {
    const char *open = past_blanks(at), *word = open + (*open == '(' || *open == '[');
    size_t digits = strspn(word, "0123456789.,/");
    word = past_blanks(word + digits);
    const char *close = word + strspn(word, "PpointsukeP.");
    return word > open && digits && tolower((unsigned char)*word) == 'p' && (*close == ')' || *close == ']')
               ? close + 1
               : at;
}

/* Past what may close a heading after its number. A minus or a `#` may start the answer. */
static const char *past_closers(const char *at) {
    at = past_points(at + strspn(at, ".:)]*"));
    const char *rest = at + strspn(at, " \t.:)]#*=-_");
    bool is_answer = memchr(at, ':', (size_t)(rest - at)) && rest[-1] == '#';
    if (is_line_end(rest) && !is_answer)
        return rest;
    at = past_blanks(at);
    return at + strspn(at, ":*");
}

static bool is_blank_text(const char *at, const char *end) {
    while (at < end && (isspace((unsigned char)*at) || starts_with(at, "//")))
        at += *at == '/' ? strcspn(at, "\r\n") : 1;
    return at >= end;
}

static void end_answer(Reader *reader, const char *end) {
    if (!reader->current)
        return;
    HandedIn *answer = &reader->answers[reader->current - 1];
    const char *copied =
        past_words(reader->start, end, reader->sheet->exercises.items[reader->current - 1].text);
    const char *start = copied && is_line_end(past_blanks(copied)) ? copied : reader->start;
    reader->current = 0;
    if (is_blank_text(start, end))
        return;
    if (answer->text.source) {
        answer->doubt = "there is more than one answer";
        answer->line = 0;
    }
    answer->text = (Span){reader->source, (uint32_t)(start - reader->text), (uint32_t)(end - reader->text)};
}

/* 0 if the sheet has no such exercise. */
static size_t read_number(const Reader *reader, const char **at) {
    unsigned long long number = strtoull(*at, NULL, 10);
    *at += strspn(*at, "0123456789");
    return number <= reader->sheet->exercises.count ? (size_t)number : 0;
}

/* Past the word and any `No.` after it, or NULL. */
static const char *past_lead(const char *line) {
    const char *at = past_heading_word(line + strspn(line, DECORATION));
    if (!at)
        return NULL;
    at += strspn(at, " \t#");
    return strncasecmp(at, "no.", 3) == 0 || strncasecmp(at, "nr.", 3) == 0 ? past_blanks(at + 3) : at;
}

/* A comment, a rule `Ex1:` or a `Solution 2` may be part of an answer, unless its heading was written so too.
 */
static bool may_continue(const Reader *reader, const char *line) {
    static const char *const WEAK[] = {"ex", "answer", "lösung", "solution"};
    const char *word = line + strspn(line, DECORATION),
               *last = reader->heading + strspn(reader->heading, DECORATION);
    size_t length = (size_t)(past_heading_word(word) - word);
    bool weak = false,
         alike = past_heading_word(last) == last + length && strncasecmp(word, last, length) == 0;
    for (size_t i = 0; i < COUNT_OF(WEAK); i++)
        weak |= length == strlen(WEAK[i]) && strncasecmp(word, WEAK[i], length) == 0;
    return (weak && !alike) ||
           (starts_with(past_blanks(line), "//") && !starts_with(past_blanks(reader->heading), "//"));
}

static bool take_heading(Reader *reader, const char *line) {
    const char *at = past_lead(line);
    if (!at || !isdigit((unsigned char)*at))
        return false;
    const char *digits = at;
    size_t number = read_number(reader, &at);
    bool part = isalpha((unsigned char)*at) || (*at == '.' && isdigit((unsigned char)at[1]));
    const char *rest = past_closers(at);
    bool alone = is_line_end(past_blanks(rest)), unmarked = rest == past_blanks(at);
    /* `task1(0)` is a rule, and "Exercise 2 shows" starts a sentence. */
    if (!alone && unmarked &&
        (!is_blank((unsigned char)digits[-1]) || (number && reader->answers[number - 1].text.source)))
        return false;
    if (reader->current && reader->current != number && may_continue(reader, line)) {
        if (number)
            reader->lookalikes[number - 1] = reader->line;
        return false;
    }
    reader->heading = reader->current && reader->current == number ? reader->heading : line;
    end_answer(reader, line);
    reader->current = part ? 0 : number;
    reader->stray = reader->current ? reader->stray : reader->line;
    reader->start = rest;
    reader->has_steps = false;

    return true;
}

/* `Excercise 3`, `A3:`, `3)` or `3. Aufgabe`. After a step 1, a number that more follows is that of a step.
 */
static void note_lookalike(Reader *reader, const char *line) {
    const char *word = line + strspn(line, DECORATION), *at = word + (*word == '(');
    while (at - word < LONGEST_HEADING_WORD && (isalpha((unsigned char)*at) || *at == '.' || (*at & 0x80)))
        at++;
    bool worded = at > word + (*word == '(');
    at = past_blanks(at);
    size_t number = isdigit((unsigned char)*at) ? read_number(reader, &at) : 0;
    bool closed = *at && strchr(".:)", *at), alone = is_line_end(past_blanks(past_closers(at)));
    const char *named = past_heading_word(past_closers(at));
    alone |= named && is_line_end(past_blanks(past_closers(named)));
    bool next = number > reader->current && !reader->has_steps;
    if (number && (worded ? alone || closed : closed && (alone || next)))
        reader->lookalikes[number - 1] = reader->line;
    reader->has_steps |= reader->current && number == 1 && !worded;
    const char *rest = past_lead(line);
    size_t letters = 0;
    while (rest && isalpha((unsigned char)rest[letters]))
        letters++;
    /* `Exercise two` or `Task IV`. */
    if (letters && is_blank((unsigned char)rest[-1]) &&
        is_line_end(past_blanks(past_closers(rest + letters))))
        reader->stray = reader->line;
}

/* A fence that closes on its own line has the answer in it. */
static void erase_fence(char *line, size_t length) {
    size_t open = strspn(line, " \t`");
    bool closed = memchr(line + open, '`', length - open);
    for (size_t i = 0; i < length; i++)
        if (!closed || line[i] == '`')
            line[i] = ' ';
}

static void read_lines(Reader *reader) {
    char *at = reader->text;
    for (reader->line = 1; *at; reader->line++) {
        size_t length = strcspn(at, "\r\n");
        budget_spend(reader->region->budget, 1);
        if (starts_with(past_blanks(at), "```"))
            erase_fence(at, length);
        else if (!take_heading(reader, at))
            note_lookalike(reader, at);
        at += length + (at[length] != '\0') + starts_with(at + length, "\r\n");
    }
    bool empty = is_blank_text(reader->text, at);
    if (!reader->heading && reader->sheet->exercises.count == 1) {
        reader->current = 1;
        reader->start = reader->text;
    }
    end_answer(reader, at);
    for (size_t i = 0; !empty && i < reader->sheet->exercises.count; i++) {
        HandedIn *answer = &reader->answers[i];
        answer->line = answer->text.source     ? 0
                       : reader->lookalikes[i] ? reader->lookalikes[i]
                                               : reader->stray;
        if (!answer->text.source && (answer->line || !reader->heading))
            answer->doubt = format_string(reader->region, "no line says `Exercise %zu`%s", i + 1,
                                          answer->line ? ", but this one may mean it" : "");
    }
}

HandedIn *read_submission(Region *region, const Sheet *sheet, const char *name, const char *bytes,
                          size_t length) {
    size_t count = sheet->exercises.count;
    Reader reader = {region, sheet, .answers = NEW_ARRAY(region, HandedIn, count),
                     .lookalikes = NEW_ARRAY(region, size_t, count)};
    Text text = as_utf8(region, bytes, length > MAX_SOURCE_BYTES ? 0 : length);
    const char *plain = text_string(&text);
    const char *fault =
        length > MAX_SOURCE_BYTES
            ? format_string(region, "the file is longer than the limit of %d MB", MAX_SOURCE_BYTES >> 20)
        : strlen(plain) < text.length || starts_with(plain, "%PDF") || starts_with(plain, "{\\rtf")
            ? "the file is not plain text; save it as such, with the encoding UTF-8"
            : NULL;
    for (size_t i = 0; fault && i < count; i++)
        reader.answers[i].doubt = fault;
    if (fault)
        return reader.answers;
    Text folded = fold_pasted(region, plain, text.length);
    reader.source =
        region_copy(region, &(Source){name, text_string(&folded), folded.length, NULL}, sizeof(Source));
    reader.text = folded.bytes;
    read_lines(&reader);
    return reader.answers;
}
