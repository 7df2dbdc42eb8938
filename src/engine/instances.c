/* From an instance that a layer's plan reports to a new row. Premises that the plan computed, in a
 * comprehension or a `forall`, hold; but the instance waits until each of them is in a layer. */
#include "engine/firing.h"

typedef struct Pending {
    Pile *target;
    const Value *row;
    Provenance provenance;
    size_t present; /* so many of the premises are known to be there */
    struct Pending *next;
} Pending;

static void add_row(Layers *layers, Pile *pile, const Value *row, Provenance provenance) {
    Relation *rows = pile->rows;
    if (pile->families.count && layers->number > 1 && relation_find(rows, row) == NO_ROW &&
        is_in_family(layers, pile, row))
        return;
    uint32_t count = rows->count;
    if (relation_add(layers->region, rows, row) < count)
        return;
    if (layers->noting)
        PUSH(layers->region, pile->provenances, provenance);
    if (is_hidden(pile->set))
        pile->room--;
    else if (!layers->adding_members)
        layers->facts++;
    layers->region->budget->facts++;
}

static void add_or_wait(Layers *layers, Pending *pending) {
    for (; pending->present < pending->provenance.count; pending->present++) {
        const Premise *premise = &pending->provenance.premises[pending->present];
        Pile *pile = pile_of(layers, premise->set);
        if (relation_find(pile->rows, premise->row) < pile->rows->new_end)
            continue;
        uint32_t number = relation_add(layers->region, &pile->awaited, premise->row);
        if (number == pile->waiting.count)
            PUSH(layers->region, pile->waiting, NULL);
        pending->next = pile->waiting.items[number];
        pile->waiting.items[number] = pending;
        return;
    }
    add_row(layers, pending->target, pending->row, pending->provenance);
}

void release_instances(Layers *layers, Pile *pile) {
    for (uint32_t row = pile->rows->old_end; row < pile->rows->new_end; row++) {
        uint32_t number = relation_find(&pile->awaited, relation_row(pile->rows, row));
        for (Pending *pending = number == NO_ROW ? NULL : pile->waiting.items[number], *next; pending;
             pending = next) {
            next = pending->next;
            add_or_wait(layers, pending);
            budget_spend(layers->region->budget, 1);
        }
    }
}

/* The body of a `forall` stands for the premises of its lowest derivation. */
static void add_lowest_premises(Layers *layers, Premise body, Premises *premises) {
    if (!layers->graph)
        layers->graph = graph_new(layers->search->engine);
    Graph *graph = layers->graph;
    uint32_t fact = graph_fact(graph, body.set, body.row);
    graph_height(graph, fact, NONE);
    Numbers facts = {0};
    graph_visible_premises(graph, graph->facts.items[fact].lowest, &facts);
    for (size_t i = 0; i < facts.count; i++) {
        Set *set = graph->facts.items[facts.items[i]].set;
        PUSH(layers->region, *premises,
             (Premise){
                 set,
                 region_copy(layers->region, graph_row(graph, facts.items[i]), set->width * sizeof(Value)),
                 true});
    }
    RELEASE(layers->region, facts);
}

static Provenance provenance_of(Layers *layers, const Report *report) {
    Premises premises = {0};
    list_premises(layers->region, report->notes, &layers->scratch);
    RESERVE(layers->region, premises, layers->scratch.count);
    for (size_t i = 0; i < layers->scratch.count; i++) {
        Premise premise = layers->scratch.items[i];
        if (!is_hidden(premise.set)) {
            PUSH(layers->region, premises, premise);
        } else if (premise.computed) {
            add_lowest_premises(layers, premise, &premises);
        } else {
            const Pile *container = pile_of(layers, premise.set);
            Provenance items = container->provenances.items[relation_find(container->rows, premise.row)];
            for (size_t j = 0; j < items.count; j++)
                PUSH(layers->region, premises, items.premises[j]);
        }
    }
    return (Provenance){report->rule, premises.items, premises.count};
}

void flush_instances(Layers *layers) {
    uint32_t added =
        layers->batch.count ? relation_add_batch(layers->region, layers->target->rows, &layers->batch) : 0;
    layers->facts += added;
    layers->region->budget->facts += added;
}

/* Whether a conclusion needs no more than to become a row. */
static bool is_plain(const Layers *layers, const Pile *pile) {
    return !layers->noting && pile->families.count == 0 && !is_hidden(pile->set);
}

bool take_instance(void *context, const Report *report) {
    Layers *layers = context;
    Pile *target = layers->target;
    if (!report->notes && layers->number > 1 && target->rows->count >= WORTH_BATCHING &&
        is_plain(layers, target)) {
        if (batch_row(layers->region, &layers->batch, report->values, target->set->width))
            flush_instances(layers);
    } else if (!report->notes) {
        add_row(layers, target, report->values, (Provenance){report->rule, NULL, 0});
    } else if (relation_find(target->rows, report->values) == NO_ROW) {
        Pending *pending = NEW(layers->region, Pending);
        *pending =
            (Pending){target, region_copy(layers->region, report->values, target->set->width * sizeof(Value)),
                      provenance_of(layers, report), 0, NULL};
        add_or_wait(layers, pending);
    }
    return (!layers->most_facts || layers->facts <= layers->most_facts) &&
           (!is_hidden(target->set) || target->room > 0);
}
