/* From the nodes of a tree, however it was drawn, to numbered steps. */
#include "classroom/step_reader.h"

#include <ctype.h>

Citation bracketed_number(const StepReader *reader, Stretch stretch) {
    enum { LONGEST = 9 };
    const char *digits = stretch.at + 1;
    bool fits = stretch.end - stretch.at > 2 && stretch.end - stretch.at < LONGEST && *stretch.at == '[' &&
                digits + strspn(digits, "0123456789") == stretch.end - 1 && stretch.end[-1] == ']';
    return fits ? read_number(reader, &digits) : (Citation){0};
}

_Noreturn void fail_cut(const StepReader *reader, Stretch mark) {
    fail_at(reader->explainer->diagnostics, span_of(reader, mark.at, mark.end),
            "steps are left out here; `derive` with --all writes them all");
}

typedef struct {
    StepReader *reader;
    Stretch text;
    Provisos *provisos;
} Aside;

static void read_aside(void *context) {
    const Aside *aside = context;
    *aside->provisos = read_provisos(aside->reader, span_of(aside->reader, aside->text.at, aside->text.end));
}

bool is_aside(StepReader *reader, Stretch line, Provisos *provisos) {
    line = trim(line);
    if (!is_word_at(line.at, line.end, "where"))
        return (is_word_at(line.at, line.end, "derivation") &&
                isdigit((unsigned char)line.at[strlen("derivation ")])) ||
               (starts_with(line.at, "... ") && isdigit((unsigned char)line.at[strlen("... ")]));
    /* Side conditions are worked out, so only those on logic variables matter. */
    Aside aside = {reader, trim((Stretch){line.at + strlen("where"), line.end}), provisos};
    if (memchr(line.at, '?', (size_t)(line.end - line.at)))
        attempt(reader->explainer->diagnostics, read_aside, &aside);
    return true;
}

static bool is_same_fact(const WrittenStep *a, const WrittenStep *b) {
    return a->set && a->set == b->set && words_equal(a->row, b->row, a->set->width);
}

static bool stands_on(Budget *budget, TreeNodes nodes, size_t at, size_t below) {
    for (; nodes.items[at].parent && at != below; at = nodes.items[at].parent - 1)
        budget_spend(budget, 1);
    return at == below;
}

/* The node that has the derivation of this one's fact. A leaf with no rule may repeat a fact from elsewhere.
 */
static size_t meant_by(StepReader *reader, TreeNodes nodes, const Map *labels, const bool *inner, size_t at) {
    const TreeNode *node = &nodes.items[at];
    if (node->reference) {
        size_t position = map_get(labels, node->label.number);
        const WrittenStep *other = position ? &nodes.items[position - 1].step : NULL;
        if (!other || (other->set && node->step.set && !is_same_fact(other, &node->step)))
            diagnose(reader->explainer->diagnostics, SEVERITY_ERROR, node->label.span,
                     other ? "[%u] is the derivation of another fact" : "no step is marked [%u]",
                     node->label.number);
        return position ? position - 1 : at;
    }
    for (size_t i = 0; node->parent && !inner[at] && !node->step.rule.source && i < nodes.count; i++) {
        budget_spend(reader->explainer->region->budget, 1);
        if (inner[i] && is_same_fact(&node->step, &nodes.items[i].step) &&
            (node->step.set->greatest || !stands_on(reader->explainer->region->budget, nodes, at, i)))
            return i;
    }
    return at;
}

void add_tree(StepReader *reader, TreeNodes nodes, Provisos provisos) {
    Region *region = reader->explainer->region;
    Map labels = {0};
    bool *inner = NEW_ARRAY(region, bool, nodes.count);
    size_t *meant = NEW_ARRAY(region, size_t, nodes.count), first = reader->steps.count;
    for (size_t i = 0; i < nodes.count; i++) {
        if (nodes.items[i].parent)
            inner[nodes.items[i].parent - 1] = true;
        if (nodes.items[i].label.number && !nodes.items[i].reference)
            *map_at(region, &labels, nodes.items[i].label.number) = i + 1;
    }
    for (uint32_t i = 0, number = 0; i < nodes.count; i++) {
        WrittenStep *step = &nodes.items[i].step;
        meant[i] = meant_by(reader, nodes, &labels, inner, i);
        step->set = nodes.items[i].reference && meant[i] == i ? NULL : step->set;
        step->label = (Citation){meant[i] == i ? ++number : 0, step->fact};
        step->conditions = provisos;
    }
    for (size_t i = 0; i < nodes.count; i++) {
        const TreeNode *node = &nodes.items[i];
        size_t premise = meant[meant[i]];
        if (node->parent)
            PUSH(region, nodes.items[node->parent - 1].step.citations,
                 (Citation){nodes.items[premise].step.label.number, node->step.fact});
    }
    for (size_t i = 0; i < nodes.count; i++) {
        WrittenStep *step = &nodes.items[i].step;
        if (step->aside && inner[i])
            diagnose(reader->explainer->diagnostics, SEVERITY_ERROR, step->fact,
                     "a side condition has no premises");
        step->starts = reader->steps.count == first;
        if (meant[i] == i)
            PUSH(region, reader->steps, *step);
    }
}
