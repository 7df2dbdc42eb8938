#include "explain/inspect.h"

static size_t count_values(const PlanRequest *request) {
    return request->block ? request->rule->variables.count : request->rule->set->width;
}

static bool *which_known(const Explainer *explainer, const Value *values, size_t count) {
    bool *known = region_alloc(explainer->region, count);
    for (size_t i = 0; i < count; i++)
        known[i] = values[i] != NO_VALUE;
    return known;
}

const Plan *inspection_plan(Explainer *explainer, PlanRequest request, const Value *values) {
    size_t count = count_values(&request);
    uint64_t key = hash_step(hash_step(word_of(request.rule), word_of(request.block)),
                             request.noting + 2U * request.blind + 4U * request.sorted);
    for (size_t i = 0; i < count; i++)
        key = hash_step(key, 1U + (values[i] != NO_VALUE));
    const Plan *plan = pointer_of(map_get(&explainer->plans, key | 1));
    if (plan)
        return plan;
    request.known = which_known(explainer, values, count);
    request.watching = true;
    plan = plan_rule(&explainer_search(explainer)->planner, &request);
    *map_at(explainer->region, &explainer->plans, key | 1) = word_of(plan);
    return plan;
}

void inspect(Explainer *explainer, PlanRequest request, const Value *values,
             bool (*watch)(void *context, const Sighting *sighting), void *context) {
    Values inputs = {0};
    for (size_t i = 0; i < count_values(&request); i++)
        if (values[i])
            PUSH(explainer->region, inputs, values[i]);
    search_run(explainer_search(explainer), inspection_plan(explainer, request, values), inputs.items,
               (Observer){.watch = watch, .context = context});
    RELEASE(explainer->region, inputs);
}

const Value *keep_variables(const Explainer *explainer, const Rule *rule, const Value *variables) {
    return region_copy(explainer->region, variables, rule->variables.count * sizeof(Value));
}

typedef struct {
    const Explainer *explainer;
    const Rule *rule;
    Bindings found;
    size_t most;
} Solving;

static bool take_solution(void *context, const Sighting *sighting) {
    Solving *solving = context;
    if (sighting->watch->last)
        PUSH(solving->explainer->region, solving->found,
             keep_variables(solving->explainer, solving->rule, sighting->variables));
    return solving->found.count < solving->most;
}

Bindings block_solutions(Explainer *explainer, const Rule *rule, const Block *block, const Value *variables,
                         size_t most) {
    Solving solving = {explainer, rule, {0}, most};
    inspect(explainer, (PlanRequest){.rule = rule, .block = block, .sorted = most == SIZE_MAX}, variables,
            take_solution, &solving);
    return solving.found;
}

Value expr_value(Store *store, const Expr *expr, const Value *variables, const Expr **cause) {
    if (expr->kind != EXPR_APPLY)
        return expr->kind == EXPR_VARIABLE ? variables[expr->index] : expr->value;
    Values operands = {0};
    bool known = true;
    for (size_t i = 0; i < expr->operands.count && known; i++) {
        PUSH(store->region, operands, expr_value(store, operand(expr, i), variables, cause));
        known = LAST(operands) != NO_VALUE;
    }
    Value value = !known ? NO_VALUE
                  : expr->operation == DO_TERM
                      ? store_object(store, term_shape(expr->index), operands.items, operands.count)
                      : operation_apply(store, expr->operation, operands.items, operands.count);
    if (known && !value && cause)
        *cause = expr;
    RELEASE(store->region, operands);
    return value;
}

Value *terms_values(const Explainer *explainer, const Exprs *terms, const Value *variables) {
    Value *row = NEW_ARRAY(explainer->region, Value, terms->count);
    for (size_t i = 0; i < terms->count; i++)
        row[i] = expr_value(explainer->store, terms->items[i], variables, NULL);
    return row;
}

bool has_arguments(const Set *set, const Value *row) {
    for (size_t i = 0; i < set->arity; i++)
        if (!row[i])
            return false;
    return true;
}

bool answers_safely(Explainer *explainer, Set *set, const Value *row) {
    bool *known = which_known(explainer, row, set->width);
    const Mode *mode = plan_call(&explainer_search(explainer)->planner, set, known, PURPOSE_SEARCH);
    region_release(explainer->region, known, set->width);
    return mode->outlook != OUTLOOK_STUCK;
}

Facts facts_like(Explainer *explainer, Set *set, const Value *row) {
    bool *known = which_known(explainer, row, set->width);
    Facts facts = search_facts(explainer_search(explainer), set, known, row);
    region_release(explainer->region, known, set->width);
    return facts;
}

Phrase call_phrase(const Explainer *explainer, const Set *set, const Value *row) {
    Spelling spelling = {.explainer = explainer};
    spell_call(&spelling, set, row);
    return spelling.phrase;
}

void spell_operand(Spelling *spelling, Value value) {
    Region *region = spelling->explainer->region;
    const Word *before = spelling->phrase.count ? &LAST(spelling->phrase) : NULL;
    bool bracketed = is_integer(value) && value_compare(value, small_value(0)) < 0 && before &&
                     before->kind == WORD_SYMBOL && strpbrk(before->text, "+-*^") &&
                     !strstr(before->text, "->");
    if (bracketed)
        phrase_add(region, &spelling->phrase, WORD_SYMBOL, "(");
    spell_value(spelling, value);
    if (bracketed)
        phrase_add(region, &spelling->phrase, WORD_SYMBOL, ")");
}

bool visit_row(const Explainer *explainer, Map *visited, const Set *set, const Value *row) {
    uint64_t *place = map_at(explainer->region, visited, word_of(set));
    if (!*place)
        *place = word_of(region_copy(explainer->region, &(Relation){.width = set->width}, sizeof(Relation)));
    Relation *rows = pointer_of(*place);
    uint32_t count = rows->count;
    return relation_add(explainer->region, rows, row) < count;
}

bool has_visited(const Map *visited, const Set *set, const Value *row) {
    const Relation *rows = pointer_of(map_get(visited, word_of(set)));
    return rows && relation_find(rows, row) != NO_ROW;
}
