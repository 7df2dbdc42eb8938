/* The reason after a step's fact: `by R4 from 1, 2`, `(R4, 1, 2)`, `[R4 1,2]`, `R4 1 2`, `MP: 1, 2` or `1-3
 * MP`. Where the fact ends is told by trying. */
#include "classroom/step_reader.h"

#include "syntax/pasted.h"

#include <ctype.h>
#include <strings.h>

enum { MOST_DIGITS = 9, LONGEST_NAME = 80, LONGEST_RANGE = 1000, MOST_WORDS = 12, MOST_TRIES = 8 };

static const char *const NAMING[] = {"by", "rule", "using", "nach", "mit", "regel", "wegen", NULL};
static const char *const CITING[] = {"from",  "on",   "with",  "and", "&",   "step",
                                     "steps", "line", "lines", "aus", "und", NULL};
static const char *const REMARKS[] = {"where", "since", "because", "da", "weil", NULL};

typedef struct {
    const char *start; /* the end of the line, if there is no reason */
    WrittenStep step;
    const char *error; /* why it is no reason, at `stop`; or NULL */
    const char *stop;
    int depth;     /* of its brackets */
    bool unopened; /* it closes one, and so starts inside the fact */
    bool known;    /* some rule has that name */
} Reason;

const char *past_unit(const char *at, const char *end) {
    if (next_code_point(&at, end) != '"')
        return at;
    while (at < end && *at != '"')
        at += *at == '\\' && at + 1 < end ? 2 : 1;
    return at + (at < end);
}

bool is_word_at(const char *at, const char *end, const char *word) {
    size_t length = strlen(word);
    return (size_t)(end - at) >= length && strncasecmp(at, word, length) == 0 &&
           (at + length == end || is_space(at[length]));
}

static size_t word_among(const char *at, const char *end, const char *const *words) {
    while (*words && !is_word_at(at, end, *words))
        words++;
    return *words ? strlen(*words) : 0;
}

/* Whatever the locale. */
static char lower_case(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

const char *loose_name(Region *region, const char *name) {
    Text text = text_new(region);
    for (const char *at = appearance_of(region, name); *at; at++)
        text_char(&text, lower_case(*at));
    return text_string(&text);
}

static void learn_rule_names(StepReader *reader) {
    Region *region = reader->explainer->region;
    const Sets *sets = &reader->explainer->program->sets;
    for (size_t i = 0; i < sets->count; i++)
        for (size_t j = 0; j < sets->items[i]->rules.count; j++) {
            const Rule *rule = sets->items[i]->rules.items[j];
            const Written *written = rule->statement ? rule->statement->written : NULL;
            if (rule->name)
                names_put(region, &reader->rule_names, loose_name(region, rule->name), rule);
            if (written && written->name)
                names_put(region, &reader->rule_names, loose_name(region, written->name->text), rule);
        }
}

bool is_rule_name(StepReader *reader, Stretch name) {
    Region *region = reader->explainer->region;
    size_t length = (size_t)(name.end - name.at);
    if (reader->rule_names.count == 0)
        learn_rule_names(reader);
    if (length == 0 || length > LONGEST_NAME)
        return false;
    char text[LONGEST_NAME + 1] = {0};
    bool plain = true;
    for (size_t i = 0; i < length; i++) {
        text[i] = lower_case(name.at[i]);
        plain &= !(name.at[i] & 0x80);
    }
    return names_get(&reader->rule_names,
                     plain ? text : loose_name(region, region_string(region, name.at, length)));
}

/* The end of the longest rule's name that starts there, or NULL. It may be two words. */
static const char *past_rule_name(StepReader *reader, const char *start, const char *end) {
    const char *found = NULL;
    size_t blanks = 0;
    for (const char *at = start + 1; at <= end && at - start <= LONGEST_NAME && blanks < 2; at++) {
        if ((at == end || strchr(" \t,;:.()[]", *at)) &&
            !(at + 1 < end && *at == '.' && isalnum((unsigned char)at[1])) &&
            is_rule_name(reader, (Stretch){start, at}))
            found = at;
        blanks += at < end && is_space(*at);
    }
    return found;
}

Citation read_number(const StepReader *reader, const char **at) {
    size_t digits = strspn(*at, "0123456789");
    Citation citation = {0, span_of(reader, *at, *at + digits)};
    if (digits > MOST_DIGITS)
        fail_at(reader->explainer->diagnostics, span_of(reader, *at, *at),
                "a step's number has at most 9 digits");
    while (digits--)
        citation.number = 10 * citation.number + (uint32_t)(*(*at)++ - '0');
    return citation;
}

/* `2`, or `1-3`. */
static void read_citations(StepReader *reader, const char **at, WrittenStep *step) {
    Citation first = read_number(reader, at), last = first;
    size_t dash = starts_with(*at, "–") ? strlen("–") : starts_with(*at, "..") ? 2 : **at == '-';
    const char *after = *at + dash;
    if (dash && isdigit((unsigned char)*after) && strspn(after, "0123456789") <= MOST_DIGITS)
        last = read_number(reader, &after);
    bool range = last.number > first.number && last.number - first.number <= LONGEST_RANGE;
    *at = range ? after : *at;
    for (uint32_t number = first.number; number <= (range ? last : first).number; number++)
        PUSH(reader->explainer->region, step->citations,
             (Citation){number, span_join(first.span, (range ? last : first).span)});
}

static const char *past_unknown_name(const char *at, const char *end, bool whole) {
    while (at < end && !is_space(*at) && (whole || !strchr(",;:()[]", *at)))
        at++;
    return at;
}

/* Reads one word, number or sign of the reason. `expected` is 'r' after `by`, 'n' after `from`, and else 0.
 */
static const char *read_part(StepReader *reader, Reason *reason, const char *at, const char *end,
                             char *expected) {
    WrittenStep *step = &reason->step;
    size_t digits = strspn(at, "0123456789"), length;
    const char *name = step->rule.source || *expected == 'n' ? NULL : past_rule_name(reader, at, end);
    name = name == at + digits && *expected != 'r' ? NULL : name;
    if (!name && (length = word_among(at, end, NAMING)) &&
        (!step->rule.source || strncasecmp(at, "mit", length) == 0)) {
        *expected = step->rule.source ? 'n' : 'r';
        return at + length;
    }
    if (!name && *expected != 'r' && (length = word_among(at, end, CITING))) {
        *expected = 'n';
        return at + length;
    }
    if (!name && digits && digits <= MOST_DIGITS && *expected != 'r') {
        read_citations(reader, &at, step);
        *expected = 0;
        return at;
    }
    if (!name && strchr(",;:.()[]", *at)) {
        reason->depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        reason->unopened |= reason->depth < 0;
        return at + 1;
    }
    if (!name &&
        (step->rule.source || *expected == 'n' || (*expected != 'r' && (digits || strchr("#%-", *at))))) {
        reason->error = strchr("#%", *at) || starts_with(at, "--") ? "a comment starts with `//`"
                        : digits                                   ? "a step's number has at most 9 digits"
                        : *expected == 'n'                         ? "the number of a step must come here"
                                           : "after its fact, a step has only its rule and the steps that it "
                                             "cites, as in `by R4 from 1, 2, 3`";
        return at;
    }
    reason->known = name != NULL;
    name = name ? name : past_unknown_name(at, end, *expected == 'r' && is_space(at[-1]));
    step->rule = span_of(reader, at, name);
    *expected = 0;
    return name;
}

static Reason read_reason(StepReader *reader, const char *start, const char *end, const WrittenStep *step) {
    Reason reason = {start, *step, .stop = start};
    char expected = 0;
    while (!reason.error && (reason.stop = trim((Stretch){reason.stop, end}).at) < end) {
        budget_spend(reader->explainer->region->budget, 1);
        if (!expected && reason.step.rule.source && word_among(reason.stop, end, REMARKS))
            break;
        reason.stop = read_part(reader, &reason, reason.stop, end, &expected);
    }
    if (!reason.error && expected)
        reason.error =
            expected == 'r' ? "a rule's name must come after `by`" : "the number of a step must come here";
    return reason;
}

/* Where `by` or `from` follows a whole operand; else the end. */
static const char *find_keyword(Stretch text) {
    const char *at = text.at, *last = at;
    for (; (at = trim((Stretch){at, text.end}).at) < text.end; last = at = past_unit(at, text.end)) {
        bool apart = at > text.at && (at > last || strchr(")]}\",", last[-1])) && last[-1] != '=';
        if (apart && (is_word_at(at, text.end, "by") || is_word_at(at, text.end, "from")))
            break;
    }
    return at;
}

static Reason split_at(StepReader *reader, Stretch text, const char *start, const WrittenStep *step) {
    Reason reason = read_reason(reader, start, text.end, step);
    Stretch fact = trim((Stretch){text.at, start});
    fact.end -= fact.end - 1 > fact.at && strchr(",;.", fact.end[-1]);
    reason.step.fact = span_of(reader, fact.at, fact.end);
    return reason;
}

static bool follows_gap(const char *at) {
    return at[-1] == '\t' || (at[-1] == ' ' && at[-2] == ' ');
}

/* The reasons that may start before the keyword, from left to right. Gives how many there are. */
static size_t find_reasons(StepReader *reader, Stretch text, const char *keyword, const WrittenStep *step,
                           Reason *found) {
    const char *first = keyword;
    for (size_t words = 0; first > text.at + 2 && words < MOST_WORDS; first--)
        words += is_space(first[-1]) && !is_space(*first) && !isdigit((unsigned char)*first);
    size_t count = 0;
    for (const char *at = text.at; at < keyword && count < MOST_TRIES; at = past_unit(at, text.end)) {
        if (at < first || at < text.at + 2 || is_space(*at) ||
            !(is_space(at[-1]) || (at[-1] == ')' && strchr("([", *at))))
            continue;
        Reason reason = split_at(reader, text, at, step);
        bool evident = follows_gap(at) || strchr("([", *at);
        if (!reason.error && !reason.unopened &&
            (reason.known || (evident && (reason.step.rule.source || reason.step.citations.count))))
            found[count++] = reason;
        else
            RELEASE(reader->explainer->region, reason.step.citations);
    }
    return count;
}

static bool is_true(StepReader *reader, const WrittenStep *step) {
    return facts_within(reader->explainer, step->set, step->row, EFFORT_BRIEF).count > 0;
}

void read_justified(StepReader *reader, Stretch text, WrittenStep *step) {
    Diagnostics *diagnostics = reader->explainer->diagnostics;
    if (text.at == text.end)
        fail_at(diagnostics, span_of(reader, text.at, text.at), "the step's fact must come here");
    const char *keyword = find_keyword(text);
    Reason plain = split_at(reader, text, keyword, step), others[MOST_TRIES];
    bool read = !plain.error && try_fact(reader, &plain.step);
    /* In a notation, a rule's name may also read as one more operand. */
    bool sure = read && (!reader->explainer->program->module->notation || plain.step.rule.source);
    size_t count = sure ? 0 : find_reasons(reader, text, keyword, step, others);
    for (size_t i = 0; i < count; i++)
        if ((!read || others[i].known) && try_fact(reader, &others[i].step) &&
            (!read || follows_gap(others[i].start) || !is_true(reader, &plain.step))) {
            *step = others[i].step;
            return;
        }
    for (size_t i = 0; !read && i < count && !plain.step.rule.source; i++)
        plain = others[i].known || follows_gap(others[i].start) ? others[i] : plain;
    if (plain.error)
        fail_at(diagnostics, span_of(reader, plain.stop, plain.stop), "%s", plain.error);
    *step = plain.step;
    if (!read)
        read_fact(reader, step);
}
