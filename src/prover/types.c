/* Guessing, from how terms are used, which values they are meant to have. */
#include "prover/samples.h"

#include "checker/meaning.h"
#include "value/sequence.h"

enum { MOST_LETTERS = 16, MOST_LOOKED_AT = 32, DEEPEST_OPTION = 2 };

ValueType *type_root(ValueType *type) {
    while (type->merged)
        type = type->merged;
    return type;
}

static ValueType *new_type(Prover *prover, Kinds kinds) {
    return region_copy(prover->region, &(ValueType){.kinds = kinds}, sizeof(ValueType));
}

static void note_letter(Prover *prover, ValueType *type, Value letter) {
    for (size_t i = 0; i < type->letters.count; i++)
        if (type->letters.items[i] == letter)
            return;
    if (type->letters.count < MOST_LETTERS)
        PUSH(prover->region, type->letters, letter);
}

static ValueType *unite(Prover *prover, ValueType *a, ValueType *b) {
    if (!a || !b || type_root(a) == type_root(b))
        return a ? a : b;
    a = type_root(a);
    b = type_root(b);
    b->merged = a;
    a->kinds |= b->kinds;
    a->by_cost[0].count = a->by_cost[1].count = 0;
    for (size_t i = 0; i < b->constructors.count; i++)
        PUSH(prover->region, a->constructors, b->constructors.items[i]);
    for (size_t i = 0; i < b->letters.count; i++)
        note_letter(prover, a, b->letters.items[i]);
    for (size_t i = 0; i < b->sorts.count; i++)
        add_new_formula(prover->theory, &a->sorts, b->sorts.items[i]);
    ValueType *item = a->item, *image = a->image;
    a->item = item ? item : b->item;
    a->image = image ? image : b->image;
    size_t places = a->places.count;
    for (size_t i = 0; places == 0 && i < b->places.count; i++)
        PUSH(prover->region, a->places, b->places.items[i]);
    for (size_t i = 0; places == b->places.count && i < places; i++)
        unite(prover, a->places.items[i], b->places.items[i]);
    unite(prover, item, b->item);
    unite(prover, image, b->image);
    return type_root(a);
}

static ValueType *having(ValueType *type, Kinds kinds) {
    type = type_root(type);
    type->kinds |= kinds;
    return type;
}

static ValueType *part_of(Prover *prover, ValueType *type, bool image) {
    ValueType **part = image ? &type_root(type)->image : &type_root(type)->item;
    return *part = *part ? *part : new_type(prover, 0);
}

ValueType **constructor_types(Prover *prover, uint32_t constructor) {
    ValueType **types = pointer_of(map_get(&prover->sampler->constructor_types, constructor + 1U));
    size_t arity = prover->theory->store->constructors.items[constructor].arity;
    if (types)
        return types;
    types = NEW_ARRAY(prover->region, ValueType *, arity + 1);
    *map_at(prover->region, &prover->sampler->constructor_types, constructor + 1U) = word_of((void *)types);
    for (size_t i = 0; i <= arity; i++)
        types[i] = new_type(prover, i == arity ? IS_TERM : 0);
    PUSH(prover->region, types[arity]->constructors, constructor);
    if (constructor <= CONSTRUCTOR_FALSE)
        unite(prover, types[0], constructor_types(prover, CONSTRUCTOR_FALSE - constructor)[0]);
    return types;
}

ValueType *column_type(Prover *prover, Set *set, size_t column) {
    enum { MOST_READ = 400 };
    ValueType **types = pointer_of(map_get(&prover->sampler->set_types, word_of(set)));
    if (types)
        return type_root(types[column]);
    types = NEW_ARRAY(prover->region, ValueType *, set->width + 1);
    *map_at(prover->region, &prover->sampler->set_types, word_of(set)) = word_of((void *)types);
    for (size_t i = 0; i <= set->width; i++)
        types[i] = new_type(prover, 0);
    if (is_sort_set(set))
        PUSH(prover->region, types[0]->sorts,
             f_of(prover->theory, F_JUDGE, word_of(set), prover->sampler->hole, NULL));
    for (size_t i = 0; i < set->rules.count && i < MOST_READ; i++)
        type_of(prover,
                f_implication(prover->theory, meaning_of_rule(prover->theory, set->rules.items[i]).parts));
    return type_root(types[column]);
}

static ValueType *type_of_value(Prover *prover, Value value) {
    Kinds kinds = value_kinds(value);
    ValueType *type = new_type(prover, kinds & IS_INTEGER  ? IS_INTEGER
                                       : kinds & IS_STRING ? IS_STRING
                                                           : kinds);
    for (size_t i = 0; kind_of(value) >= KIND_STRING && i < size_of(value) && i < MOST_LOOKED_AT; i++)
        if (kinds & IS_STRING)
            note_letter(prover, type, sequence_part(prover->theory->store, value, i, i + 1));
        else
            unite(prover, part_of(prover, type, kinds == IS_OTHER_MAP && i % 2),
                  type_of(prover, f_value(prover->theory, item_at(value, i))));
    return type;
}

static ValueType *type_of_collection(Prover *prover, Operation operation, ValueType **given, size_t count) {
    ValueType *own = new_type(prover, 0);
    switch (operation) {
    case DO_TUPLE:
        for (size_t i = 0; i < count; i++)
            PUSH(prover->region, own->places, given[i]);
        return having(own, IS_TUPLE);
    case DO_LIST:
    case DO_SET:
    case DO_MAP:
        for (size_t i = 0; i < count; i++)
            unite(prover, part_of(prover, own, operation == DO_MAP && i % 2), given[i]);
        return having(own, operation == DO_LIST  ? IS_LIST
                           : operation == DO_SET ? IS_OTHER_SET
                                                 : IS_OTHER_MAP);
    case DO_LOOK_UP:
    case DO_REPLACE:
        own = part_of(prover, given[0], !(type_root(given[0])->kinds & IS_LIST));
        if (!(type_root(given[0])->kinds & (IS_SEQUENCE | IS_TUPLE)))
            unite(prover, part_of(prover, given[0], false), given[1]);
        return operation == DO_LOOK_UP ? own : (unite(prover, own, given[2]), given[0]);
    case DO_CHARS: return (own->item = having(given[0], IS_STRING)), having(own, IS_LIST);
    case DO_RANGE:
        return (own->item = having(unite(prover, given[0], given[1]), IS_INTEGER)), having(own, IS_OTHER_SET);
    case DO_KEYS:
    case DO_VALUES:
    case DO_SORT:
    case DO_TO_SET:
    case DO_TO_LIST:
        own->item = part_of(
            prover, having(given[0], operation == DO_KEYS || operation == DO_VALUES ? IS_OTHER_MAP : 0),
            operation == DO_VALUES);
        return having(own, operation == DO_KEYS || operation == DO_TO_SET ? IS_OTHER_SET : IS_LIST);
    case DO_SUM:
    case DO_MEX: having(part_of(prover, given[0], false), IS_INTEGER); return having(own, IS_INTEGER);
    case DO_STR: return having(own, IS_STRING);
    case DO_NATIVE: return count > 1 ? given[1] : own;
    default: return having(own, operation == DO_SIZE || operation == DO_MEASURE ? IS_INTEGER : 0);
    }
}

static ValueType *type_of_operation(Prover *prover, const Formula *term, ValueType **given) {
    Operation operation = (Operation)term->data;
    bool numeric = has_trait(operation, TRAIT_ARITHMETIC) || operation == DO_ABS;
    bool sets = operation == DO_UNION || operation == DO_INTER || operation == DO_MINUS;
    if (operation == DO_POWER && (type_root(given[0])->kinds & IS_SEQUENCE))
        return having(given[1], IS_INTEGER), given[0];
    for (size_t i = 0; numeric && i < term->count; i++)
        having(given[i], IS_INTEGER);
    if (numeric)
        return new_type(prover, IS_INTEGER | (operation == DO_FRACTION ? IS_FRACTION : 0));
    if ((operation == DO_MIN || operation == DO_MAX) && term->count == 1)
        return part_of(prover, given[0], false);
    if (!sets && operation != DO_JOIN && operation != DO_REVERSE && operation != DO_MIN &&
        operation != DO_MAX)
        return type_of_collection(prover, operation, given, term->count);
    for (size_t i = 1; i < term->count; i++)
        unite(prover, given[0], given[i]);
    return having(given[0], sets ? IS_OTHER_SET : 0);
}

/* A condition on one variable that another variable of its type may well have too. */
static void note_sort_of(Prover *prover, Formula *condition) {
    Formula *subject = last_of(condition);
    subject = applies(subject, DO_KEYS) || applies(subject, DO_VALUES) ? subject->args[0] : subject;
    Formula *sort =
        subject->kind == F_BOUND ? f_with(prover->theory, condition, subject, prover->sampler->hole) : NULL;
    if (sort && !(sort->with & WITH_RANK) && is_closed_formula(sort))
        add_new_formula(prover->theory, &type_root(type_of(prover, subject))->sorts, sort);
}

static void learn_from_atom(Prover *prover, Formula *atom, ValueType **given) {
    Kinds kinds = (Kinds)atom->data;
    bool named = false;
    for (size_t i = 0; atom->kind == F_JUDGE && i < prover->ranges.count; i++)
        named |= prover->ranges.items[i] == set_of_formula(atom);
    if (atom->kind == F_EQUAL || atom->kind == F_UNEQUAL || atom->kind == F_SUBSET)
        having(unite(prover, given[0], given[1]), atom->kind == F_SUBSET ? IS_OTHER_SET : 0);
    for (size_t i = 0; (atom->kind == F_LESS || atom->kind == F_AT_MOST) && i < 2; i++)
        having(given[i], IS_INTEGER);
    if (atom->kind == F_IN)
        unite(prover, given[0], part_of(prover, given[1], false));
    if (atom->kind == F_KIND && !(kinds & IS_HASH) && kinds != IS_COLLECTION)
        having(given[0],
               kinds == IS_NUMBER && !*prover->theory->program->module->fractions ? IS_INTEGER : kinds);
    if (named || (atom->kind == F_EVERY && (kinds != IS_LIST || applies(last_of(atom), DO_VALUES))))
        note_sort_of(prover, atom);
}

/* The variable of F_EVERY and F_LISTED is a new one each time. */
static ValueType *type_over_items(Prover *prover, Formula *formula) {
    Map *types = &prover->sampler->variable_types;
    ValueType *whole =
        having(type_of(prover, last_of(formula)), formula->kind == F_EVERY ? (Kinds)formula->data : 0);
    ValueType *item = formula->data == IS_STRING ? whole : part_of(prover, whole, false),
              *own = new_type(prover, IS_LIST);
    uint64_t outer = map_get(types, formula->args[0]->id);
    *map_at(prover->region, types, formula->args[0]->id) = word_of(item);
    for (size_t i = 1; i + 1 < formula->count; i++)
        own->item = type_of(prover, formula->args[i]);
    *map_at(prover->region, types, formula->args[0]->id) = outer;
    if (formula->kind == F_EVERY)
        learn_from_atom(prover, formula, &whole);
    return own;
}

ValueType *type_of(Prover *prover, Formula *formula) {
    Map *types = &prover->sampler->variable_types;
    budget_spend(prover->region->budget, 8);
    if (formula->kind <= F_BOUND && !map_get(types, formula->id))
        *map_at(prover->region, types, formula->id) = word_of(new_type(prover, 0));
    if (formula->kind <= F_VALUE)
        return formula->kind == F_VALUE ? type_of_value(prover, formula->value)
                                        : type_root(pointer_of(map_get(types, formula->id)));
    if (formula->kind == F_EVERY || formula->kind == F_LISTED)
        return type_over_items(prover, formula);
    ValueType **given = NEW_ARRAY(prover->region, ValueType *, formula->count + 3), *own = NULL;
    for (size_t i = 0; i < formula->count; i++)
        given[i] = type_of(prover, formula->args[i]);
    bool of_set = formula->kind == F_CALL || formula->kind == F_JUDGE;
    for (size_t i = 0; (of_set || formula->kind == F_TERM) && i < formula->count + is_term(formula); i++) {
        own = of_set ? column_type(prover, set_of_formula(formula), i)
                     : constructor_types(prover, (uint32_t)formula->data)[i];
        unite(prover, own, given[i]);
    }
    if (is_atomic(formula))
        learn_from_atom(prover, formula, given);
    if (formula->kind == F_COUNT)
        unite(prover, part_of(prover, given[0], false), given[1]);
    own = formula->kind == F_APPLY ? type_of_operation(prover, formula, given)
          : formula->kind == F_IF  ? unite(prover, given[1], given[2])
          : own                    ? own
                : new_type(prover, formula->kind == F_COUNT || formula->kind == F_NODES ? IS_INTEGER : 0);
    region_release(prover->region, (void *)given, (formula->count + 3) * sizeof(ValueType *));
    return type_root(own);
}

static Formulas options_within(Prover *prover, ValueType *type, Formula *term, int depth) {
    static const Kinds KINDS[] = {IS_NUMBER, IS_INTEGER, IS_NATURAL, IS_POSITIVE, IS_STRING,
                                  IS_LIST,   IS_SET,     IS_MAP,     IS_TUPLE};
    Theory *theory = prover->theory;
    Formulas options = {0};
    type = type_root(type);
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if (type->kinds & KINDS[i] || (KINDS[i] & IS_POSITIVE && type->kinds & IS_NUMBER))
            PUSH(prover->region, options, f_kind(theory, KINDS[i], term));
    Formula *item = f_variable(theory, F_BOUND, NULL);
    Formulas inner = type->item && (type->kinds & IS_LIST) && depth < DEEPEST_OPTION
                         ? options_within(prover, type->item, item, depth + 1)
                         : (Formulas){0};
    for (size_t i = 0; i < inner.count; i++)
        if (inner.items[i]->kind != F_KIND || inner.items[i]->data != IS_POSITIVE)
            PUSH(prover->region, options,
                 f_over_items(theory, F_EVERY, IS_LIST, (Formula *[]){item, inner.items[i], term}, 3));
    for (size_t i = 0; i < type->sorts.count; i++)
        PUSH(prover->region, options, f_with(theory, type->sorts.items[i], prover->sampler->hole, term));
    Formula *letters = type->kinds == IS_STRING && type->letters.count && type->letters.count < MOST_LETTERS
                           ? f_value(theory, operation_apply(theory->store, DO_SET,
                                                             region_copy(prover->region, type->letters.items,
                                                                         type->letters.count * sizeof(Value)),
                                                             type->letters.count))
                           : NULL;
    if (letters && !depth)
        PUSH(prover->region, options, f_of(theory, F_IN, 0, term, letters));
    Value truths[] = {store_object(theory->store, term_shape(CONSTRUCTOR_TRUE), NULL, 0),
                      store_object(theory->store, term_shape(CONSTRUCTOR_FALSE), NULL, 0)};
    if (has_number(type->constructors, CONSTRUCTOR_TRUE))
        PUSH(prover->region, options,
             f_of(theory, F_IN, 0, term, f_value(theory, operation_apply(theory->store, DO_SET, truths, 2))));
    return options;
}

Formulas sort_options(Prover *prover, ValueType *type, Formula *term) {
    return options_within(prover, type, term, 0);
}

static bool is_implied_by(const Formula *weak, const Formula *strong) {
    if (weak->kind == F_KIND && weak->data == IS_VALUE)
        return is_needed_in(weak->args[0], strong);
    if (last_of(weak) != last_of(strong) || (strong->kind != F_KIND && strong->kind != F_EVERY))
        return false;
    if (weak->kind == F_KIND)
        return !(strong->data & ~weak->data);
    return weak->kind == F_EVERY && strong->kind == F_EVERY && weak->data == strong->data &&
           is_implied_by(weak->args[1], strong->args[1]);
}

Formula *strongest_sorts(Theory *theory, Formulas sorts) {
    Formula *all = f_truth(theory, true);
    for (size_t i = 0; i < sorts.count; i++) {
        bool implied = false;
        for (size_t j = i + 1; j < sorts.count; j++)
            implied |= is_implied_by(sorts.items[i], sorts.items[j]);
        all = implied ? all : f_and(theory, all, sorts.items[i]);
    }
    return all;
}
