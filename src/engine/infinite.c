/* Where layers meet the infinite: families, and walks that are truncated at the bound. */
#include "engine/firing.h"

static bool stop_at_first(void *context, const Report *report) {
    (void)report;
    *(bool *)context = true;
    return false;
}

static bool has_instance(Layers *layers, Request request, const Value *row) {
    if (!layers->tester)
        layers->tester = search_new(layers->search->engine);
    bool found = false;
    search_rule(layers->tester, &request, row, (Observer){stop_at_first, &found}, EFFORT_FULL);
    return found;
}

bool is_in_family(Layers *layers, Pile *pile, const Value *row) {
    for (size_t i = 0; i < pile->families.count; i++)
        if (has_instance(layers, (Request){.rule = pile->families.items[i]}, row))
            return true;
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
    Value *row = NEW_ARRAY(need->layers->region, Value, part->set->width), any = NO_VALUE;
    for (size_t i = 0; i < part->set->width; i++)
        any |= row[i] = need->family->head.items[i]->value;
    need->needed =
        !any || has_instance(need->layers,
                             (Request){.purpose = PURPOSE_PROBE, .rule = need->user, .premise = part}, row);
}

static bool is_needed(Layers *layers, const Rule *family) {
    Need need = {layers, family, NULL, layers->sampling};
    for (size_t i = 0; i < layers->piles.count; i++)
        for (size_t j = 0; j < layers->piles.items[i]->set->rules.count && !need.needed; j++) {
            need.user = layers->piles.items[i]->set->rules.items[j];
            block_parts(&need.user->body, probe_premise, &need);
        }
    return need.needed;
}

void add_members(Layers *layers) {
    layers->adding_members = true;
    for (size_t i = 0; i < layers->piles.count; i++) {
        Pile *pile = layers->piles.items[i];
        pile->members_start = pile->rows->count;
        for (size_t j = 0; j < pile->families.count; j++) {
            const Rule *family = pile->families.items[j];
            if (!is_needed(layers, family))
                continue;
            fire(layers, &(Firing){.target = pile, .request = {.purpose = PURPOSE_LAYER, .rule = family}});
            if (layers->search->truncated)
                mark_partial(layers, 2, explain_truncation(layers, layers->search->truncated));
        }
        pile->members_end = pile->rows->count;
    }
    layers->adding_members = false;
}

void truncate_walk(Layers *layers, const Part *part) {
    Engine *engine = layers->search->engine;
    layers->truncated =
        region_copy(layers->region, &(Truncation){part, layers->truncated}, sizeof(Truncation));
    Relation *first = search_rows(layers->search, part->set, FROM_FIRST_ROWS);
    Layers *sample = layers_new(engine, part->set, false);
    sample->sampling = true;
    sample->most_facts = ENDLESS_FACTS + engine->bound;
    const Relation *rows = sample->piles.items[0]->rows;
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

const char *explain_truncation(const Layers *layers, const Instruction *walk) {
    return format_string(layers->region,
                         "`%s` in rule %s has no end, so it is cut to its first %llu elements (--bound)",
                         walk->node ? span_text(layers->region, walk->node->span) : "Int", walk->rule->name,
                         (unsigned long long)layers->search->engine->bound);
}
