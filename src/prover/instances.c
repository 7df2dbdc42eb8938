/* Going through the values that meet some conditions. */
#include "prover/samples.h"

#include "value/fraction.h"
#include "value/sequence.h"

enum { MOST_CONDITIONS = 64, LONGEST_RANGE = 2000, RANDOM_COST = 7, RANDOM_TRIES = 4 };

/* Where a walk is: the conditions that are met, and what it may still spend. */
typedef struct {
    uint64_t done;
    int cost;
} Stage;

static bool advance(Walk *walk, Stage stage);

static Formula *unknown_in(const Walk *walk, const Formula *formula) {
    for (size_t i = 0; i < walk->variables.count; i++)
        if (!value_now(walk->prover, walk->variables.items[i]) &&
            occurs_in(walk->variables.items[i], formula))
            return walk->variables.items[i];
    return NULL;
}

/* Whether a value can be taken apart to fit it. */
static bool is_pattern(const Walk *walk, const Formula *term) {
    const Formula *unknown = unknown_in(walk, term);
    bool linear = applies(term, DO_ADD) || applies(term, DO_SUBTRACT) || applies(term, DO_NEGATE) ||
                  applies(term, DO_MULTIPLY);
    if (!unknown || term == unknown)
        return true;
    if (linear && term->count == 2 && unknown_in(walk, term->args[0]) && unknown_in(walk, term->args[1]))
        return false;
    bool fits = linear || is_constructed(term) || applies(term, DO_JOIN);
    for (size_t i = 0; fits && i < term->count; i++)
        fits = is_pattern(walk, term->args[i]) && (!linear || occurrences_in(unknown, term) == 1);
    return fits;
}

typedef struct Fitting {
    Formula *pattern;
    Value value;
    size_t piece; /* of a join: the first that the value is for */
    const struct Fitting *next;
} Fitting;

static bool fit(Walk *walk, const Fitting *fitting, Stage stage);

static bool fit_parts(Walk *walk, Formula *const *patterns, const Value *values, size_t count,
                      const Fitting *next, Stage stage) {
    if (count == 0)
        return fit(walk, next, stage);
    return fit_parts(walk, patterns, values, count - 1,
                     &(Fitting){patterns[count - 1], values[count - 1], 0, next}, stage);
}

static bool fit_join(Walk *walk, const Fitting *fitting, Stage stage) {
    Store *store = walk->prover->theory->store;
    Formula *piece = fitting->pattern->args[fitting->piece];
    size_t size = is_sequence(fitting->value) ? size_of(fitting->value) : 0;
    bool last = fitting->piece + 1 == fitting->pattern->count;
    for (size_t cut = last ? size : 0; is_sequence(fitting->value) && cut <= size; cut++) {
        Fitting rest = {fitting->pattern, sequence_part(store, fitting->value, cut, size), fitting->piece + 1,
                        fitting->next};
        if (fit(walk,
                &(Fitting){piece, sequence_part(store, fitting->value, 0, cut), 0,
                           last ? fitting->next : &rest},
                stage))
            return true;
    }
    return false;
}

static bool fit_number(Walk *walk, const Fitting *fitting, Stage stage) {
    Store *store = walk->prover->theory->store;
    Formula *pattern = fitting->pattern;
    size_t open = !unknown_in(walk, pattern->args[0]);
    Value other = pattern->count == 2 ? evaluate_term(walk->prover, pattern->args[1 - open]) : small_value(0),
          value = fitting->value;
    if (!other || !is_number(other) || !is_number(value))
        return false;
    value = applies(pattern, DO_ADD)        ? number_subtract(store, value, other)
            : applies(pattern, DO_MULTIPLY) ? number_fraction(store, value, other)
            : open || pattern->count == 1   ? number_subtract(store, other, value)
                                            : number_add(store, value, other);
    walk->choices += !value;
    bool allowed = value && (!is_fraction(value) || *walk->prover->theory->program->module->fractions);
    return allowed && fit(walk, &(Fitting){pattern->args[open], value, 0, fitting->next}, stage);
}

static bool fit(Walk *walk, const Fitting *fitting, Stage stage) {
    if (!fitting)
        return advance(walk, stage);
    Prover *prover = walk->prover;
    Formula *pattern = fitting->pattern;
    Value value = fitting->value;
    budget_spend(prover->region->budget, 4);
    if (!fitting->piece && !unknown_in(walk, pattern))
        return evaluate_term(prover, pattern) == value && fit(walk, fitting->next, stage);
    if (pattern->kind <= F_BOUND) {
        assign_value(prover, pattern, value);
        bool ended = fit(walk, fitting->next, stage);
        assign_value(prover, pattern, NO_VALUE);
        return ended;
    }
    if (!is_constructed(pattern))
        return applies(pattern, DO_JOIN) ? fit_join(walk, fitting, stage) : fit_number(walk, fitting, stage);
    Shape shape = pattern->kind == F_TERM     ? term_shape((uint32_t)pattern->data)
                  : applies(pattern, DO_LIST) ? KIND_LIST
                                              : KIND_TUPLE;
    return is_object(value) && object_of(value)->shape == shape && size_of(value) == pattern->count &&
           fit_parts(walk, pattern->args, items_of(value), pattern->count, fitting->next, stage);
}

static size_t random_below(Walk *walk, size_t bound) {
    uint64_t *state = &walk->prover->sampler->random;
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)((*state >> 33) % bound);
}

/* Where a choice comes from: a set's rows, the integers from one on, or a type's values. */
typedef struct {
    Formula *const *patterns;
    size_t width;
    Set *set;
    Value low, high;
    ValueType *type;
} Stock;

static Values stock_of_cost(Walk *walk, const Stock *stock, int cost, Value *room) {
    if (!stock->low)
        return stock->set ? rows_of_cost(walk->prover, stock->set, cost)
                          : values_of_cost(walk->prover, stock->type, cost);
    *room = integer_add(walk->prover->theory->store, stock->low, small_value(cost));
    return (Values){room, !stock->high || value_compare(*room, stock->high) <= 0, 0};
}

static bool choose(Walk *walk, const Stock *stock, Stage stage) {
    bool last = walk->exactly;
    for (size_t i = 0; last && i < walk->variables.count; i++) {
        last = value_now(walk->prover, walk->variables.items[i]);
        for (size_t j = 0; !last && j < stock->width; j++)
            last = occurs_in(walk->variables.items[i], stock->patterns[j]);
    }
    Value room;
    walk->choices += !walk->exactly;
    for (int tries = 0; walk->randomly && tries < RANDOM_TRIES; tries++) {
        Values rows = stock_of_cost(walk, stock, (int)random_below(walk, RANDOM_COST), &room);
        if (rows.count && stock->width)
            return fit_parts(walk, stock->patterns,
                             rows.items + random_below(walk, rows.count / stock->width) * stock->width,
                             stock->width, NULL, stage);
    }
    for (int cost = last ? stage.cost : 0; !walk->randomly && cost <= stage.cost; cost++) {
        Values rows = stock_of_cost(walk, stock, cost, &room);
        walk->choices += rows.count && cost == stage.cost;
        for (size_t i = 0; i < rows.count; i += stock->width)
            if (fit_parts(walk, stock->patterns, rows.items + i, stock->width, NULL,
                          (Stage){stage.done, stage.cost - cost}) ||
                walk->prover->region->budget->work >= walk->until)
                return walk->prover->region->budget->work < walk->until || walk->exactly;
    }
    return false;
}

static void find_bounds(Walk *walk, const Formula *variable, Stock *stock) {
    Store *store = walk->prover->theory->store;
    for (size_t i = 0; i < walk->conditions.count; i++) {
        Formula *condition = walk->conditions.items[i];
        if (condition->kind == F_KIND && condition->args[0] == variable && !(condition->data & ~IS_NATURAL) &&
            !stock->low)
            stock->low = small_value(0);
        size_t side = condition->count == 2 && condition->args[1] == variable;
        if ((condition->kind != F_LESS && condition->kind != F_AT_MOST) ||
            condition->args[side] != variable || unknown_in(walk, condition->args[1 - side]))
            continue;
        Value bound = evaluate_term(walk->prover, condition->args[1 - side]),
              *known = side ? &stock->low : &stock->high;
        if (bound && is_integer(bound) && condition->kind == F_LESS)
            bound = integer_add(store, bound, small_value(side ? 1 : -1));
        if (bound && is_integer(bound) && (!*known || (value_compare(bound, *known) > 0) == side))
            *known = bound;
    }
}

static bool choose_value(Walk *walk, Formula *variable, Stage stage) {
    Prover *prover = walk->prover;
    Stock stock = {&variable, 1, .type = type_of(prover, variable)};
    bool whole = !(stock.type->kinds & IS_FRACTION) && !prover->sampler->odd;
    for (size_t i = 0; i < walk->conditions.count; i++)
        whole |= walk->conditions.items[i]->kind == F_KIND &&
                 walk->conditions.items[i]->args[0] == variable &&
                 !(walk->conditions.items[i]->data & IS_FRACTION);
    if (whole)
        find_bounds(walk, variable, &stock);
    bool short_range = stock.low && stock.high && is_small(stock.low & stock.high) &&
                       small_of(stock.high) - small_of(stock.low) < LONGEST_RANGE;
    if (walk->exactly || walk->randomly || !short_range)
        return choose(walk, &stock, stage);
    for (int64_t i = small_of(stock.low); i <= small_of(stock.high); i++)
        if (fit(walk, &(Fitting){variable, small_value(i), 0, NULL}, stage))
            return true;
    return false;
}

/* The values of a valued set for known arguments. */
static bool take_answers(Walk *walk, Formula *judgment, Stage stage) {
    Prover *prover = walk->prover;
    Set *set = set_of_formula(judgment);
    Value *row = NEW_ARRAY(prover->region, Value, set->width);
    bool known = true;
    for (size_t i = 0; i < set->arity; i++)
        known = known && (row[i] = evaluate_term(prover, judgment->args[i]));
    Facts facts = known ? known_facts(prover, set, row) : (Facts){.complete = true};
    region_release(prover->region, row, set->width * sizeof *row);
    walk->choices += !facts.complete && !walk->exactly;
    for (size_t i = 0; i < facts.count; i++)
        if (fit(walk, &(Fitting){last_of(judgment), facts.cells[i * set->width + set->arity], 0, NULL},
                stage))
            return true;
    return false;
}

static bool take_items(Walk *walk, Formula *membership, Stage stage) {
    Value among = evaluate_term(walk->prover, membership->args[1]);
    size_t count = among && is_collection(among) ? size_of(among) : 0,
           first = walk->randomly && count ? random_below(walk, count) : 0;
    for (size_t i = first; i < (walk->randomly && count ? first + 1 : count); i++)
        if (fit(walk, &(Fitting){membership->args[0], item_at(among, i), 0, NULL}, stage))
            return true;
    return false;
}

/* How a condition can be met, the better ways first. */
typedef enum { WAY_TEST, WAY_EQUATION, WAY_ANSWERS, WAY_ITEMS, WAY_ROWS, WAY_SORT, WAY_NONE } Means;

static Means means_of(const Walk *walk, const Formula *condition) {
    if (!unknown_in(walk, condition))
        return WAY_TEST;
    for (size_t side = 0; (condition->kind == F_EQUAL || condition->kind == F_IN) && side < 2; side++)
        if (!unknown_in(walk, condition->args[1 - side]) && is_pattern(walk, condition->args[side]))
            return condition->kind == F_EQUAL ? WAY_EQUATION : side ? WAY_NONE : WAY_ITEMS;
    if (condition->kind != F_JUDGE)
        return WAY_NONE;
    const Set *set = set_of_formula(condition);
    bool known = set->valued;
    for (size_t i = 0; i < condition->count; i++) {
        known &= i == set->arity || !unknown_in(walk, condition->args[i]);
        if (!is_pattern(walk, condition->args[i]))
            return WAY_NONE;
    }
    return known ? WAY_ANSWERS : set->greatest ? WAY_NONE : is_sort_set(set) ? WAY_SORT : WAY_ROWS;
}

/* A variable that no equation is going to give, if there is one. */
static Formula *next_variable(const Walk *walk) {
    Formula *best = NULL;
    for (size_t i = walk->variables.count; i-- > 0;) {
        Formula *variable = walk->variables.items[i];
        bool given = false;
        for (size_t j = 0; j < walk->conditions.count; j++) {
            const Formula *condition = walk->conditions.items[j];
            given |= condition->kind == F_EQUAL &&
                     (condition->args[0] == variable || condition->args[1] == variable);
        }
        best = !value_now(walk->prover, variable) && (!best || !given) ? variable : best;
    }
    return best;
}

static bool passes(Walk *walk, Formula *condition) {
    Sampler *sampler = walk->prover->sampler;
    bool unsure = sampler->unsure;
    sampler->unsure = false;
    bool holds = evaluate_formula(walk->prover, condition) && !sampler->unsure;
    walk->choices += sampler->unsure && !walk->exactly;
    walk->skipped |= sampler->unsure;
    sampler->unsure = unsure;
    return holds;
}

static bool advance(Walk *walk, Stage stage) {
    Means best = WAY_NONE;
    size_t next = 0;
    budget_spend(walk->prover->region->budget, 2 + walk->conditions.count);
    for (size_t i = 0; i < walk->conditions.count; i++) {
        Means means = stage.done >> i & 1 ? WAY_NONE : means_of(walk, walk->conditions.items[i]);
        if (means == WAY_TEST && !passes(walk, walk->conditions.items[i]))
            return false;
        stage.done |= (uint64_t)(means == WAY_TEST) << i;
        next = means != WAY_TEST && means < best ? i : next;
        best = means != WAY_TEST && means < best ? means : best;
    }
    if (best == WAY_NONE) {
        Formula *variable = next_variable(walk);
        return variable ? choose_value(walk, variable, stage)
                        : (!walk->exactly || stage.cost == 0) && walk->visit(walk);
    }
    Formula *condition = walk->conditions.items[next];
    stage.done |= (uint64_t)1 << next;
    if (best == WAY_EQUATION) {
        size_t open = !unknown_in(walk, condition->args[0]);
        Value value = evaluate_term(walk->prover, condition->args[1 - open]);
        return value && fit(walk, &(Fitting){condition->args[open], value, 0, NULL}, stage);
    }
    return best == WAY_ANSWERS ? take_answers(walk, condition, stage)
           : best == WAY_ITEMS
               ? take_items(walk, condition, stage)
               : choose(walk, &(Stock){condition->args, condition->count, .set = set_of_formula(condition)},
                        stage);
}

bool walk_instances(Walk *walk, int cost) {
    walk->choices += walk->conditions.count > MOST_CONDITIONS;
    return walk->conditions.count <= MOST_CONDITIONS && advance(walk, (Stage){0, cost});
}
