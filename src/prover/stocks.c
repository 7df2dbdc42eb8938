/* Small values of a type, and the facts of a set that have small derivations. */
#include "prover/samples.h"

#include "checker/meaning.h"
#include "value/fraction.h"
#include "value/sequence.h"

enum { MOST_OF_COST = 3000, DEAREST_KEPT = 400 };

#define LEVEL_EFFORT EFFORT_BRIEF

uint64_t value_weight(Value value) {
    enum { HEAVY = 1 << 20 };
    Value stack[256] = {value};
    uint64_t weight = 0;
    for (size_t pending = 1; pending && weight < HEAVY;) {
        value = stack[--pending];
        if (is_small(value))
            weight += (uint64_t)(small_of(value) < 0 ? -small_of(value) : small_of(value));
        else
            weight += kind_of(value) == KIND_INTEGER  ? HEAVY
                      : kind_of(value) == KIND_STRING ? size_of(value)
                                                      : 1;
        for (size_t i = 0; (kind_of(value) >= KIND_TERM || is_fraction(value)) && i < size_of(value); i++)
            if (pending < COUNT_OF(stack))
                stack[pending++] = item_at(value, i);
    }
    return weight;
}

typedef struct {
    Prover *prover;
    Values *values;
    ValueType **places;
    size_t count;
    Shape shape;
    Values chosen;
} Building;

static void add_value(Prover *prover, Values *values, Value value) {
    budget_spend(prover->region->budget, 8);
    if (value && values->count < MOST_OF_COST)
        PUSH(prover->region, *values, value);
}

/* A collection is one more item, or entry, and the rest of it. */
static Value built_value(const Building *building) {
    Store *store = building->prover->theory->store;
    Value *chosen = building->chosen.items, rest = building->count ? chosen[building->count - 1] : NO_VALUE;
    Kind kind = (Kind)(building->shape & ((1U << KIND_BITS) - 1));
    if (kind == KIND_TERM || kind == KIND_TUPLE)
        return store_object(store, building->shape, chosen, building->count);
    if (kind == KIND_LIST)
        return sequence_join(store, (Value[]){sequence_value(store, KIND_LIST, chosen, 1), rest}, 2);
    if (!(value_kinds(rest) & (kind == KIND_SET ? IS_SET : IS_MAP)) ||
        (size_of(rest) && value_compare(chosen[0], item_at(rest, 0)) >= 0))
        return NO_VALUE;
    return kind == KIND_SET
               ? operation_apply(store, DO_UNION,
                                 (Value[]){operation_apply(store, DO_SET, &(Value){chosen[0]}, 1), rest}, 2)
               : operation_apply(store, DO_REPLACE, (Value[]){rest, chosen[0], chosen[1]}, 3);
}

static void build(Building *building, int cost) {
    size_t place = building->chosen.count;
    if (place == building->count && cost == 0)
        add_value(building->prover, building->values, built_value(building));
    for (int spent = place + 1 == building->count ? cost : 0; place < building->count && spent <= cost;
         spent++) {
        Values values = values_of_cost(building->prover, building->places[place], spent);
        for (size_t i = 0; i < values.count && building->values->count < MOST_OF_COST; i++) {
            PUSH(building->prover->region, building->chosen, values.items[i]);
            build(building, cost - spent);
            building->chosen.count--;
        }
    }
}

static void add_built(Prover *prover, Values *values, Shape shape, ValueType **places, size_t count,
                      int cost) {
    if (cost > 0)
        build(&(Building){prover, values, places, count, shape, {0}}, cost - 1);
}

static void add_strings(Prover *prover, Values *values, ValueType *type, int cost) {
    Store *store = prover->theory->store;
    Value usual[] = {string_value(store, "a", 1), string_value(store, "b", 1)};
    Values shorter = cost ? values_of_cost(prover, type, cost - 1) : (Values){0},
           letters = type->letters.count ? type->letters : (Values){usual, 2, 0};
    if (cost == 0 || (cost == 1 && prover->sampler->odd))
        add_value(prover, values, string_value(store, "?", (size_t)cost));
    for (size_t i = 0; i < shorter.count; i++)
        for (size_t j = 0; kind_of(shorter.items[i]) == KIND_STRING && j < letters.count; j++)
            add_value(prover, values, sequence_join(store, (Value[]){shorter.items[i], letters.items[j]}, 2));
}

static void add_numbers(Prover *prover, Values *values, Kinds kinds, int cost) {
    Store *store = prover->theory->store;
    add_value(prover, values, small_value(cost));
    add_value(prover, values, cost && kinds ? small_value(-cost) : NO_VALUE);
    for (int below = 2; (kinds & IS_FRACTION) && below < cost && below < DEAREST_KEPT; below++) {
        Value fraction = number_fraction(store, small_value(cost - below), small_value(below));
        if (denominator_of(fraction) != small_value(below))
            continue;
        add_value(prover, values, fraction);
        add_value(prover, values, number_subtract(store, small_value(0), fraction));
    }
}

static Values new_values(Prover *prover, ValueType *type, int cost) {
    Store *store = prover->theory->store;
    Kinds kinds = type->kinds;
    bool odd = prover->sampler->odd, fractions = *prover->theory->program->module->fractions;
    ValueType *any = region_copy(prover->region, &(ValueType){0}, sizeof(ValueType));
    ValueType *parts[] = {type->item ? type->item : any, type->image ? type->image : any, type};
    Values values = {0};
    kinds |= !kinds && type->item ? IS_LIST : 0;
    if (!kinds || (kinds & IS_NUMBER))
        add_numbers(prover, &values, (kinds | (odd ? IS_FRACTION : 0)) & (fractions ? IS_NUMBER : IS_INTEGER),
                    cost);
    if (cost > DEAREST_KEPT)
        return values;
    if (kinds & IS_STRING)
        add_strings(prover, &values, type, cost);
    for (size_t i = 0; i < type->constructors.count; i++)
        add_built(prover, &values, term_shape(type->constructors.items[i]),
                  constructor_types(prover, type->constructors.items[i]),
                  store->constructors.items[type->constructors.items[i]].arity, cost);
    if (type->places.count)
        add_built(prover, &values, KIND_TUPLE, type->places.items, type->places.count, cost);
    add_value(prover, &values,
              cost == 0 && (kinds & IS_LIST) ? sequence_value(store, KIND_LIST, NULL, 0) : NO_VALUE);
    add_value(prover, &values,
              cost == 0 && (kinds & (IS_SET | IS_MAP)) ? operation_apply(store, DO_SET, NULL, 0) : NO_VALUE);
    if (kinds & (IS_LIST | IS_OTHER_SET))
        add_built(prover, &values, kinds & IS_LIST ? KIND_LIST : KIND_SET, (ValueType *[]){parts[0], type}, 2,
                  cost);
    if ((kinds & IS_OTHER_MAP) || ((kinds & IS_EMPTY_SET) && type->image))
        add_built(prover, &values, KIND_MAP, parts, 3, cost);
    add_value(prover, &values,
              cost == 1 && (odd || (kinds & IS_HASH))
                  ? (kinds & IS_NUMBER || !kinds || kinds & IS_HASH ? HASH_VALUE : small_value(0))
                  : NO_VALUE);
    return values;
}

Values values_of_cost(Prover *prover, ValueType *type, int cost) {
    type = type_root(type);
    bool odd = prover->sampler->odd;
    if (cost > DEAREST_KEPT)
        return new_values(prover, type, cost);
    while (type->by_cost[odd].count <= (size_t)cost)
        PUSH(prover->region, type->by_cost[odd], new_values(prover, type, (int)type->by_cost[odd].count));
    return type->by_cost[odd].items[cost];
}

typedef struct {
    Set *set;
    VECTOR(RuleAxiom) rules;
    VECTOR(Values) by_cost;
    Map seen;
    Values *level;         /* that is being made; or NULL */
    const RuleAxiom *rule; /* that is being applied */
    size_t share;          /* of the level, that it may fill up to */
} Pool;

static bool add_row(Walk *walk) {
    Pool *pool = walk->context;
    Prover *prover = walk->prover;
    size_t before = pool->level->count, width = pool->set->width;
    bool whole = true;
    for (size_t i = 0; whole && i < width; i++) {
        PUSH(prover->region, *pool->level, evaluate_term(prover, pool->rule->head.items[i]));
        whole = LAST(*pool->level);
    }
    if (!whole || (*map_at(prover->region, &pool->seen,
                           element_value(prover->theory->store, pool->level->items + before, width)))++)
        pool->level->count = before;
    return pool->level->count >= pool->share * width;
}

static Pool *pool_of(Prover *prover, Set *set) {
    uint64_t key = word_of(set) + prover->sampler->odd;
    Pool *pool = pointer_of(map_get(&prover->sampler->pools, key));
    if (pool)
        return pool;
    pool = region_copy(prover->region, &(Pool){.set = set}, sizeof(Pool));
    *map_at(prover->region, &prover->sampler->pools, key) = word_of(pool);
    for (size_t i = 0; i < set->rules.count && i < MOST_OF_COST; i++) {
        PUSH(prover->region, pool->rules, meaning_of_rule(prover->theory, set->rules.items[i]));
        type_of(prover, f_implication(prover->theory, LAST(pool->rules).parts));
    }
    PUSH(prover->region, pool->by_cost, (Values){0});
    return pool;
}

/* A rule costs 1, and what its premises and its other variables cost. */
Values rows_of_cost(Prover *prover, Set *set, int cost) {
    Pool *pool = pool_of(prover, set);
    while (pool->by_cost.count <= (size_t)cost && !pool->level && cost <= DEAREST_KEPT) {
        Values level = {0};
        pool->level = &level;
        for (size_t i = 0; i < pool->rules.count; i++) {
            pool->rule = &pool->rules.items[i];
            pool->share = level.count / set->width + MOST_OF_COST / 2;
            Walk walk = {prover,
                         pool->rule->parts.variables,
                         pool->rule->parts.conditions,
                         add_row,
                         pool,
                         .exactly = true,
                         .until =
                             effort_end(prover->region->budget, LEVEL_EFFORT / (is_sort_set(set) ? 1 : 4))};
            walk_instances(&walk, (int)pool->by_cost.count - 1);
        }
        pool->level = NULL;
        PUSH(prover->region, pool->by_cost, level);
    }
    return (size_t)cost < pool->by_cost.count ? pool->by_cost.items[cost] : (Values){0};
}
