/* Where layers meet the infinite: families, and walks that are cut at the bound. */
#include "engine/strata.h"

static bool stop_at_first(void *context, const Report *report) {
    (void)report;
    *(bool *)context = true;
    return false;
}

static bool has_instance(Search *search, const Plan *plan, const Value *inputs) {
    bool found = false;
    search_run(search, plan, inputs, (Observer){.report = stop_at_first, .context = &found});
    return found;
}

static Search *tester(Layers *layers) {
    if (!layers->tester)
        layers->tester = search_new(layers->search->engine);
    return layers->tester;
}

bool is_in_family(Layers *layers, Stratum *stratum, const Value *row) {
    Search *search = tester(layers);
    for (size_t i = 0; i < stratum->families.count; i++) {
        if (i == stratum->family_tests.count) {
            bool *known =
                memset(region_alloc(layers->region, stratum->set->width), true, stratum->set->width);
            PlanRequest request = {
                .purpose = PURPOSE_SEARCH, .rule = stratum->families.items[i], .known = known};
            PUSH(layers->region, stratum->family_tests, plan_rule(&search->planner, &request));
        }
        if (has_instance(search, stratum->family_tests.items[i], row))
            return true;
    }
    return false;
}

typedef struct {
    Layers *layers;
    const Rule *family, *user;
    bool needed;
} Need;

/* Whether the family's constant components pass the tests of the rule that has this premise. */
static void probe_premise(void *context, Part *part) {
    Need *need = context;
    if (need->needed || part->kind != PART_JUDGE || !part->premise)
        return;
    if (part->set->role == ROLE_LIFTED)
        block_parts(&part->set->rules.items[0]->body, probe_premise, need);
    if (part->set != need->family->set)
        return;
    Region *region = need->layers->region;
    bool *known = NEW_ARRAY(region, bool, part->set->width);
    Values inputs = {0};
    for (size_t i = 0; i < part->set->width; i++)
        if ((known[i] = need->family->head.items[i]->kind == EXPR_VALUE))
            PUSH(region, inputs, need->family->head.items[i]->value);
    Search *search = tester(need->layers);
    PlanRequest request = {.purpose = PURPOSE_PROBE, .rule = need->user, .known = known, .premise = part};
    need->needed =
        inputs.count == 0 || has_instance(search, plan_rule(&search->planner, &request), inputs.items);
}

static bool is_needed(Layers *layers, const Rule *family) {
    Need need = {layers, family, NULL, layers->sampling};
    for (size_t i = 0; i < layers->strata.count; i++)
        for (size_t j = 0; j < layers->strata.items[i]->set->rules.count && !need.needed; j++) {
            need.user = layers->strata.items[i]->set->rules.items[j];
            block_parts(&need.user->body, probe_premise, &need);
        }
    return need.needed;
}

void add_members(Layers *layers) {
    layers->adding_members = true;
    for (size_t i = 0; i < layers->strata.count; i++) {
        Stratum *stratum = layers->strata.items[i];
        stratum->members_start = stratum->rows->count;
        for (size_t j = 0; j < stratum->families.count; j++) {
            const Rule *family = stratum->families.items[j];
            if (!is_needed(layers, family))
                continue;
            fire(layers, &(Firing){.target = stratum, .request = {.purpose = PURPOSE_LAYER, .rule = family}});
            if (layers->search->cut)
                mark_partial(layers, 2, explain_cut(layers, layers->search->cut));
        }
        stratum->members_end = stratum->rows->count;
    }
    layers->adding_members = false;
}

void cut_short(Layers *layers, const Part *part) {
    Engine *engine = layers->search->engine;
    *map_at(layers->region, &layers->search->planner.endless, word_of(part)) = true;
    Relation *first = search_rows(layers->search, part->set, ROWS_FIRST);
    Layers *sample = layers_new(engine, part->set, false);
    sample->sampling = true;
    sample->most_facts = ENDLESS_FACTS + engine->bound;
    const Relation *rows = sample->strata.items[0]->rows;
    for (bool fits = true; fits && first->count < engine->bound && !sample->finished;) {
        uint32_t before = rows->count;
        fits = layers_advance(sample);
        if (rows->count == before)
            continue;
        const Value *sorted =
            rows_sorted(layers->region, relation_row(rows, before), rows->count - before, rows->width);
        for (size_t i = 0; i < rows->count - before && first->count < engine->bound; i++)
            relation_add(layers->region, first, sorted + i * rows->width);
    }
    first->new_end = first->count;
}

const char *explain_cut(const Layers *layers, const Instruction *cut) {
    return format_string(layers->region,
                         "`%s` in rule %s has no end, so it is cut to its first %llu elements (--bound)",
                         cut->node ? span_text(layers->region, cut->node->span) : "Int", cut->rule->name,
                         (unsigned long long)layers->search->engine->bound);
}
