#include "explain/derivation.h"

#include "explain/spelling.h"

/* A fact whose premises are being written; those before `done` are steps by now. */
typedef struct {
    uint32_t fact;
    uint32_t done;
    Numbers premises;
} Visit;

static Visit visit_fact(const Graph *graph, uint32_t fact) {
    Visit visit = {.fact = fact};
    graph_visible_premises(graph, graph->facts.items[fact].lowest, &visit.premises);
    return visit;
}

DerivationResult lowest_derivation(Explainer *explainer, Set *set, const Value *row) {
    Region *region = explainer->region;
    Graph *graph = explainer_graph(explainer);
    uint32_t root = graph_fact(graph, set, row);
    graph_height(graph, root, NONE);
    DerivationResult derivation = {0};
    Map steps = {0}; /* from 1 + a fact to 1 + its step */
    VECTOR(Visit) path = {0};
    PUSH(region, path, visit_fact(graph, root));
    while (path.count) {
        Visit *visit = &LAST(path);
        budget_spend(region->budget, 1);
        if (visit->done < visit->premises.count) {
            uint32_t *premise = &visit->premises.items[visit->done],
                     step = (uint32_t)map_get(&steps, *premise + 1U);
            if (!step) {
                PUSH(region, path, visit_fact(graph, *premise));
                continue;
            }
            *premise = step - 1;
            visit->done++;
            continue;
        }
        const Fact *fact = &graph->facts.items[visit->fact];
        PUSH(region, derivation.steps,
             (ShownStep){show_fact(explainer, fact->set, graph_row(graph, visit->fact)),
                         graph->instances.items[fact->lowest].rule->name, visit->premises});
        *map_at(region, &steps, visit->fact + 1U) = derivation.steps.count;
        path.count--;
    }
    return derivation;
}

void explain_derivations(Explainer *explainer, Set *set, Answers facts) {
    size_t shown = listed(explainer, facts.count);
    for (size_t i = 0; i < shown; i++)
        sink_send(explainer->sink,
                  (Result){.kind = RESULT_DERIVATION,
                           .derivation = lowest_derivation(explainer, set, answer_row(facts, i))});
    if (shown < facts.count)
        diagnose(explainer->diagnostics, SEVERITY_NOTE, NO_SPAN,
                 "%zu more facts match; --all derives them too", facts.count - shown);
}
