#include "classroom/given.h"
#include "classroom/step_reader.h"

static Lines lines_of(const StepReader *reader) {
    Region *region = reader->explainer->region;
    Lines lines = {0};
    for (const char *at = reader->source->text, *next; *at;
         at = next + (*next != '\0') + starts_with(next, "\r\n")) {
        next = at + strcspn(at, "\r\n");
        const char *end = at;
        while (end < next && !starts_with(end, "//"))
            end = past_unit(end, next);
        bool comment = end < next;
        while (end > at && is_space(end[-1]))
            end--;
        budget_spend(region->budget, 1 + (uint64_t)(next - at));
        if (end > at || (!comment && lines.count))
            PUSH(region, lines, (Stretch){at, end});
    }
    return lines;
}

/* Past `4.`, `4)`, `(4)` or `4:`, or if `bare` past a number alone too; else NULL. */
static const char *past_label(Stretch line, bool bare) {
    bool bracketed = *line.at == '(';
    const char *digits = trim((Stretch){line.at + bracketed, line.end}).at,
               *end = digits + strspn(digits, "0123456789");
    const char *mark = trim((Stretch){end, line.end}).at;
    if (end == digits || mark == line.end)
        return NULL;
    return strchr(bracketed ? ")" : ".):", *mark) ? mark + 1 : bare && !bracketed && mark > end ? mark : NULL;
}

typedef struct {
    StepReader *reader;
    Stretch line;
    bool bare; /* numbers need no mark after them */
    WrittenStep step;
} Numbered;

static void read_numbered_line(void *context) {
    Numbered *numbered = context;
    StepReader *reader = numbered->reader;
    Stretch line = numbered->line;
    if (is_word_at(line.at, line.end, "where")) {
        line = trim((Stretch){line.at + strlen("where"), line.end});
        numbered->step.fact = span_of(reader, line.at, line.end);
        numbered->step.conditions = read_provisos(reader, numbered->step.fact);
        return;
    }
    const char *rest = past_label(line, numbered->bare), *digits = line.at + strcspn(line.at, "0123456789");
    if (!rest)
        fail_at(reader->explainer->diagnostics, span_of(reader, line.at, line.at), "%s",
                strchr("#%", *line.at) || (starts_with(line.at, "--") && !has_bar(line))
                    ? "a comment starts with `//`"
                : has_bar(line) ? "numbered steps have no bars, and the facts of a tree have no numbers"
                                : "a step stands on one line, and starts with its number: `1.` or `1)`");
    numbered->step.label = read_number(reader, &digits);
    read_justified(reader, trim((Stretch){rest, line.end}), &numbered->step);
}

/* A second step 1 starts another derivation, and a `where` line belongs to the one after it. */
static void read_numbered(StepReader *reader, Lines lines, bool bare) {
    Explainer *explainer = reader->explainer;
    Provisos conditions = {0};
    Span pending = NO_SPAN; /* conditions that no step has followed yet */
    bool has_one = false;
    for (size_t i = 0; i < lines.count; i++) {
        Numbered numbered = {reader, trim(lines.items[i]), .bare = bare};
        WrittenStep *step = &numbered.step;
        if (numbered.line.at < numbered.line.end)
            attempt(explainer->diagnostics, read_numbered_line, &numbered);
        pending = step->conditions.count ? step->fact : pending;
        conditions = step->conditions.count ? step->conditions : conditions;
        if (!step->label.span.source)
            continue;
        step->starts = reader->steps.count == 0 || (has_one && step->label.number == 1);
        if (pending.source && !step->starts && step->label.number != 1)
            break;
        has_one |= step->label.number == 1;
        step->conditions = conditions = step->starts && !pending.source ? (Provisos){0} : conditions;
        pending = NO_SPAN;
        PUSH(explainer->region, reader->steps, *step);
    }
    if (pending.source && reader->steps.count)
        diagnose(explainer->diagnostics, SEVERITY_ERROR, pending, "a `where` line stands just before step 1");
}

static bool has_bare_number(Stretch line, char digit) {
    return *line.at == digit && is_space(line.at[1]);
}

static void read_lines(StepReader *reader, Lines lines) {
    size_t count = 0, dotted = 0, bars = 0, branches = 0;
    const char *end = reader->source->text + reader->source->length;
    Stretch first[2] = {{end, end}, {end, end}};
    for (size_t i = 0; i < lines.count; i++) {
        Stretch line = trim(lines.items[i]);
        if (line.at == line.end || is_word_at(line.at, line.end, "where"))
            continue;
        const char *rest = past_label(line, false);
        dotted += rest && rest[-1] != ':' && *line.at != '(';
        bars += has_bar(line);
        branches += has_branch(line);
        if (count++ < COUNT_OF(first))
            first[count - 1] = lines.items[i];
    }
    bool bare = has_bare_number(first[0], '1') && has_bare_number(first[1], '2');
    if (bars && dotted + bars < count)
        read_barred(reader, lines);
    else if (count == 0 || (!branches && (dotted || bare || past_label(trim(first[0]), false))))
        read_numbered(reader, lines, bare);
    else
        read_indented(reader, lines);
}

/* One derivation, on its way into the order in which it can be judged. */
typedef struct {
    Region *region;
    WrittenStep *steps;
    size_t count;
    Map positions; /* from 1 + a number to 1 + the step that has it */
} Ordering;

static WrittenStep *cited_step(const Ordering *ordering, Citation citation) {
    size_t position = map_get(&ordering->positions, citation.number + 1U);
    return position ? &ordering->steps[position - 1] : NULL;
}

static bool is_greatest(const WrittenStep *step) {
    return step->set && step->set->greatest;
}

/* A conclusion is written last, or is cited by no step. In a circle it may also be written first. */
static void find_conclusions(Ordering *ordering) {
    for (size_t i = 0; i < ordering->count; i++) {
        *map_at(ordering->region, &ordering->positions, ordering->steps[i].label.number + 1U) = i + 1;
        ordering->steps[i].concludes = true;
        ordering->steps[i].starts = false;
    }
    for (WrittenStep *step = ordering->steps; step < ordering->steps + ordering->count; step++) {
        size_t kept = 0;
        for (size_t i = 0; i < step->citations.count; i++) {
            WrittenStep *premise = cited_step(ordering, step->citations.items[i]);
            if (premise)
                premise->concludes = false;
            if (!premise || !premise->aside)
                step->citations.items[kept++] = step->citations.items[i];
        }
        step->citations.count = kept;
    }
    ordering->steps[0].concludes |= is_greatest(ordering->steps);
    ordering->steps[ordering->count - 1].concludes = true;
}

/* Depth first, so that steps which are in order stay so. With a number given twice, no order is the right
 * one. */
static void add_in_order(Ordering *ordering, WrittenSteps *ordered) {
    Region *region = ordering->region;
    size_t first = ordered->count,
           *followed = NEW_ARRAY(region, size_t, ordering->count); /* 1 + its citations */
    VECTOR(size_t) path = {0};
    find_conclusions(ordering);
    for (size_t root = 0; root < ordering->count; root++) {
        if (followed[root] || ordering->steps[root].aside)
            continue;
        followed[root] = 1;
        PUSH(region, path, root);
        while (path.count) {
            const WrittenStep *step = &ordering->steps[LAST(path)];
            size_t next = followed[LAST(path)]++ - 1;
            if (next == step->citations.count || ordering->positions.count < ordering->count) {
                PUSH(region, *ordered, ordering->steps[POP(path)]);
                continue;
            }
            const WrittenStep *premise = cited_step(ordering, step->citations.items[next]);
            if (premise && !followed[premise - ordering->steps] &&
                !(is_greatest(step) && is_greatest(premise))) {
                followed[premise - ordering->steps] = 1;
                PUSH(region, path, (size_t)(premise - ordering->steps));
            }
        }
    }
    if (ordered->count > first)
        ordered->items[first].starts = true;
    map_release(region, &ordering->positions);
}

/* A bare element is one of D, even where another set is the main one. On a sheet, an exercise that has
 * nothing to do with that set means its own. */
static const Set *set_of_bare(const Module *module, const Goal *goal, const Selection *known) {
    const Set *usual = module->own ? module->own : module->main;
    const Symbol *symbol = known && goal ? names_get(&module->names, goal->set->name) : NULL;
    bool apart = symbol && symbol->set == goal->set && usual && !depends_on(known, goal->set, usual);
    const Set *set = apart ? goal->set : usual;
    return set == module->main ? NULL : set;
}

WrittenDerivation read_steps(Explainer *explainer, const Source *source, const Goal *goal,
                             const Selection *known) {
    StepReader reader = {explainer, .source = source, .known = known,
                         .bare = set_of_bare(explainer->program->module, goal, known)};
    if (goal)
        learn_shown_facts(&reader, goal);
    Lines lines = lines_of(&reader);
    read_lines(&reader, lines);
    RELEASE(explainer->region, lines);
    WrittenSteps ordered = {0};
    RESERVE(explainer->region, ordered, reader.steps.count);
    for (size_t first = 0, end = 1; first < reader.steps.count; first = end++) {
        while (end < reader.steps.count && !reader.steps.items[end].starts)
            end++;
        add_in_order(&(Ordering){explainer->region, reader.steps.items + first, end - first, {0}}, &ordered);
    }
    RELEASE(explainer->region, reader.steps);
    return (WrittenDerivation){ordered, reader.guessed};
}
