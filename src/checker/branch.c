#include "checker/branch.h"

#include "value/sequence.h"

enum { HOLDS = 1, FAILS = 2, KINDS = 3, KEYS = 4, REFUTED = KEYS };
enum { MOST_ALTERNATIVES = 64 };

static uint64_t key_of(const Formula *formula, unsigned what) {
    return (uint64_t)formula->id * KEYS + what;
}

static uint32_t entry_at(Branch *branch, uint64_t key) {
    uint32_t at = (uint32_t)map_get(&branch->latest, key);
    for (uint32_t read = at; branch->consulted && read; read = branch->entries.items[read - 1].before)
        PUSH(branch->theory->region, *branch->consulted, branch->entries.items[read - 1].origin);
    return at;
}

static void add_entry(Branch *branch, uint64_t key, Kinds kinds) {
    Region *region = branch->theory->region;
    PUSH(region, branch->entries,
         (BranchEntry){key, (uint32_t)map_get(&branch->latest, key), branch->origin, kinds});
    *map_at(region, &branch->latest, key) = branch->entries.count;
}

void branch_undo(Branch *branch, size_t mark) {
    while (branch->entries.count > mark) {
        BranchEntry entry = POP(branch->entries);
        *map_at(branch->theory->region, &branch->latest, entry.key) = entry.before;
    }
}

bool is_contradictory(Branch *branch) {
    return entry_at(branch, REFUTED);
}

bool branch_has(Branch *branch, Formula *fact) {
    bool truth = true;
    for (; fact->kind == F_NOT; fact = fact->args[0])
        truth = !truth;
    return fact->kind == (truth ? F_TRUE : F_FALSE) || entry_at(branch, key_of(fact, truth ? HOLDS : FAILS));
}

Kinds kinds_of(Branch *branch, const Formula *term) {
    if (term->value)
        return value_kinds(term->value);
    budget_spend(branch->theory->region->budget, 1);
    uint32_t at = entry_at(branch, key_of(term, KINDS));
    return computed_kinds(branch, term) & (at ? branch->entries.items[at - 1].kinds : ~(Kinds)0);
}

static void contradict(Branch *branch) {
    if (!map_get(&branch->latest, REFUTED))
        add_entry(branch, REFUTED, 0);
}

static void narrow(Branch *branch, Formula *term, Kinds kinds) {
    Kinds before = kinds_of(branch, term), after = before & kinds;
    if (!after)
        contradict(branch);
    if (!after || after == before)
        return;
    add_entry(branch, key_of(term, KINDS), after);
    for (size_t i = first_needed(term); !(after & IS_MISSING) && i < term->count; i++)
        narrow(branch, term->args[i], operand_kinds(term, i, after));
    bool additive = applies(term, DO_ADD) || applies(term, DO_SUBTRACT) || applies(term, DO_MODULO);
    for (size_t i = 0; additive && !(after & ~IS_INTEGER) && i < (applies(term, DO_MODULO) ? 1 : 2); i++)
        if (is_surely(branch, term->args[1 - i], IS_INTEGER))
            narrow(branch, term->args[i], IS_INTEGER);
}

static Kinds item_kinds(Value collection) {
    Kinds kinds = size_of(collection) > MOST_ALTERNATIVES ? IS_VALUE : 0;
    for (size_t i = 0; kinds != IS_VALUE && i < size_of(collection); i++)
        kinds |= value_kinds(item_at(collection, i));
    return kinds;
}

static void learn_order(Branch *branch, Formula *low, Formula *high, bool strict) {
    narrow(branch, low, IS_NUMBER);
    narrow(branch, high, IS_NUMBER);
    if (is_surely(branch, low, IS_NATURAL))
        narrow(branch, high,
               IS_FRACTION | (strict || is_surely(branch, low, IS_POSITIVE) ? IS_POSITIVE : IS_NATURAL));
}

static void learn_atom(Branch *branch, Formula *atom) {
    Formula **args = atom->args;
    for (size_t i = first_needed(atom); i < atom->count; i++)
        narrow(branch, args[i],
               atom->kind == F_KIND || atom->kind == F_EVERY ? (Kinds)atom->data & IS_VALUE
               : atom->kind == F_SUBSET                      ? IS_SET
               : atom->kind == F_IN && i                     ? IS_COLLECTION
                                                             : IS_VALUE);
    if (atom->kind == F_LESS || atom->kind == F_AT_MOST)
        learn_order(branch, args[0], args[1], atom->kind == F_LESS);
    for (size_t side = 0; atom->kind == F_EQUAL && side < 2; side++)
        narrow(branch, args[side], kinds_of(branch, args[1 - side]));
    if (atom->kind == F_IN && args[1]->value && is_collection(args[1]->value))
        narrow(branch, args[0], item_kinds(args[1]->value));
}

static void learn(Branch *branch, Formula *formula, bool truth) {
    Theory *theory = branch->theory;
    for (; formula->kind == F_NOT; formula = formula->args[0])
        truth = !truth;
    if (map_get(&branch->latest, key_of(formula, truth ? HOLDS : FAILS)))
        return;
    add_entry(branch, key_of(formula, truth ? HOLDS : FAILS), 0);
    if (formula->kind == (truth ? F_FALSE : F_TRUE) ||
        entry_at(branch, key_of(formula, truth ? FAILS : HOLDS)))
        contradict(branch);
    Formula **args = formula->args;
    for (size_t i = 0; formula->kind == (truth ? F_AND : F_OR) && i < formula->count; i++)
        learn(branch, args[i], truth);
    for (size_t i = 0; formula->kind == F_IMPLIES && !truth && i < 2; i++)
        learn(branch, args[i], i == 0);
    if (truth && is_atomic(formula))
        learn_atom(branch, formula);
    if (formula->kind == F_EQUAL || (formula->kind == F_UNEQUAL && truth))
        learn(branch, f_equal(theory, args[1], args[0]), truth && formula->kind == F_EQUAL);
    if (formula->kind == F_KIND && !truth)
        narrow(branch, args[0], ~((Kinds)formula->data & IS_VALUE));
    if (formula->kind == F_RANKED && truth)
        learn(branch, formula->data ? f_of(theory, F_RANKED, false, args[0], NULL) : args[0], true);
    if (formula->kind == F_JUDGE && truth)
        learn(branch, stated_judgment(theory, formula), true);
}

void branch_add(Branch *branch, Formula *fact) {
    learn(branch, fact, true);
}

/* The operands, of which those from `first` up to `end` are negated. */
static Formulas operands_of(Theory *theory, const Formula *formula, size_t first, size_t end) {
    Formulas operands = {0};
    for (size_t i = 0; i < formula->count; i++)
        PUSH(theory->region, operands,
             i >= first && i < end ? f_not(theory, formula->args[i]) : formula->args[i]);
    return operands;
}

Formulas consequences_of(Theory *theory, Formula *formula) {
    const Formula *denied = formula->kind == F_NOT ? formula->args[0] : NULL;
    if (formula->kind == F_AND)
        return operands_of(theory, formula, 0, 0);
    if (denied && (denied->kind == F_OR || denied->kind == F_IMPLIES))
        return operands_of(theory, denied, denied->kind == F_IMPLIES, denied->count);
    return (Formulas){0};
}

bool alternatives_of(Theory *theory, Formula *formula, Formulas *alternatives) {
    bool truth = formula->kind != F_NOT;
    formula = truth ? formula : formula->args[0];
    Formula **args = formula->args;
    *alternatives = (Formulas){0};
    if (formula->kind == (truth ? F_OR : F_AND)) {
        *alternatives = operands_of(theory, formula, 0, truth ? 0 : formula->count);
    } else if (formula->kind == F_IFF || (formula->kind == F_IMPLIES && truth)) {
        Formula *then = truth ? args[1] : f_not(theory, args[1]), *denied = f_not(theory, args[0]);
        PUSH(theory->region, *alternatives, f_and(theory, args[0], then));
        PUSH(theory->region, *alternatives,
             formula->kind == F_IFF ? f_and(theory, denied, f_not(theory, then)) : denied);
    } else if (formula->kind == F_IN && truth && args[1]->value && is_collection(args[1]->value) &&
               size_of(args[1]->value) <= MOST_ALTERNATIVES) {
        for (size_t i = 0; i < size_of(args[1]->value); i++)
            PUSH(theory->region, *alternatives,
                 f_equal(theory, args[0], f_value(theory, item_at(args[1]->value, i))));
    } else {
        return false;
    }
    return true;
}
