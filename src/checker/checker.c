#include "checker/checker.h"

#include "checker/evident.h"

static bool has_its_operands(const Theory *theory, const Formula *term) {
    Operation operation = (Operation)term->data;
    if (operation == DO_NATIVE) {
        const Node *use = term->count && term->args[0]->value
                              ? pointer_of(map_get(&theory->natives, term->args[0]->value))
                              : NULL;
        return use && use->children.count + 1 == term->count;
    }
    if (has_trait(operation, TRAIT_LITERAL))
        return operation != DO_TERM && (operation != DO_MAP || term->count % 2 == 0) &&
               (operation != DO_TUPLE || term->count > 1);
    if (operation == DO_JOIN || operation == DO_MIN || operation == DO_MAX)
        return term->count > (operation == DO_JOIN);
    bool binary =
        (operation <= DO_LOOK_UP && operation != DO_NEGATE) || operation == DO_WORDS || operation >= DO_ZIP;
    return term->count == (operation == DO_REPLACE ? 3U : binary ? 2U : 1U);
}

static bool suits_its_data(const Theory *theory, const Formula *formula) {
    switch (formula->kind) {
    case F_VALUE:
        return formula->count == 0 &&
               (kind_of(formula->value) < KIND_TERM || kind_of(formula->value) > KIND_LIST);
    case F_TERM: return formula->count == theory->store->constructors.items[formula->data].arity;
    case F_APPLY: return formula->data < OPERATION_COUNT && has_its_operands(theory, formula);
    case F_CALL:
        return is_function(theory, set_of_formula(formula)) &&
               formula->count == set_of_formula(formula)->arity;
    case F_JUDGE: return formula->count == set_of_formula(formula)->width;
    case F_EVERY: return formula->data == IS_LIST || formula->data == IS_SET || formula->data == IS_STRING;
    case F_RANKED: return formula->args[0]->kind == F_JUDGE;
    default: return formula->kind < F_FORALL || formula->count > 1;
    }
}

/* Whether it is built as formula.h says, so that terms stand only where values can. */
static bool is_well_formed(const Theory *theory, const Formula *formula) {
    static const uint8_t ARITIES[F_EXISTS + 1] = {
        [F_IF] = 3,     [F_COUNT] = 2,   [F_NODES] = 1,   [F_LISTED] = 4, [F_EQUAL] = 2, [F_UNEQUAL] = 2,
        [F_LESS] = 2,   [F_AT_MOST] = 2, [F_IN] = 2,      [F_SUBSET] = 2, [F_KIND] = 1,  [F_EVERY] = 3,
        [F_RANKED] = 1, [F_NOT] = 1,     [F_IMPLIES] = 2, [F_IFF] = 2};
    bool fits = (!ARITIES[formula->kind] || formula->count == ARITIES[formula->kind]) &&
                suits_its_data(theory, formula);
    for (size_t i = binder_count(formula); fits && i < formula->count; i++) {
        bool test = formula->kind > F_EVERY || (i == binder_count(formula) && first_needed(formula) > i);
        fits = is_term(formula->args[i]) != test && is_well_formed(theory, formula->args[i]);
    }
    return fits;
}

static bool is_proper(const Theory *theory, const Formula *formula, bool term) {
    return formula && is_term(formula) == term && is_well_formed(theory, formula) &&
           is_closed_formula(formula);
}

static Formula *with_condition(Theory *theory, Formula *claim, Formula *condition) {
    Implication parts = implication_of(theory, claim);
    Formula *rest = f_junction(theory, F_AND, parts.conditions.items, parts.conditions.count);
    return f_quantifier(theory, F_FORALL, parts.variables,
                        f_implies(theory, f_and(theory, condition, rest), parts.goal));
}

static bool is_pair(const Formula *rank) {
    return applies(rank, DO_TUPLE) && rank->count == 2;
}

/* Pairs are in the order of a dictionary. */
static Formula *lies_below(Theory *theory, Formula *rank, Formula *height) {
    if (!is_pair(rank))
        return f_and(theory, f_kind(theory, IS_NATURAL, rank), f_of(theory, F_LESS, 0, rank, height));
    Formula *first = f_apply(theory, DO_LOOK_UP, height, f_number(theory, 0)),
            *second = f_apply(theory, DO_LOOK_UP, height, f_number(theory, 1));
    Formula *naturals =
        f_and(theory, f_kind(theory, IS_NATURAL, rank->args[0]), f_kind(theory, IS_NATURAL, rank->args[1]));
    Formula *later =
        f_and(theory, f_equal(theory, rank->args[0], first), f_of(theory, F_LESS, 0, rank->args[1], second));
    return f_and(theory, naturals, f_or(theory, f_of(theory, F_LESS, 0, rank->args[0], first), later));
}

/* If a claim fails, then it does so at a least rank, below which all the claims hold. A judgment that does
 * not hold, or a number that is not natural, has no rank, and may be taken to lie above all others. */
Formulas opening_of(Theory *theory, const Theorem *theorem) {
    Formula *statement = theorem->statement, *height = theorem->height;
    size_t count = theorem->ranks.count;
    Formulas facts = {0}, goals = {0};
    if (!is_proper(theory, statement, false) || (statement->with & (WITH_FREE | WITH_RANK)) ||
        (count > 1 && (statement->kind != F_AND || statement->count != count)) ||
        (height && height->kind != F_FREE))
        return facts;
    for (size_t i = 0; i < count; i++) {
        Formula *claim = count > 1 ? statement->args[i] : statement, *rank = theorem->ranks.items[i], *below,
                *at;
        if (rank->with & (WITH_FREE | WITH_RANK))
            return (Formulas){0};
        if (height) {
            if (is_pair(rank) != is_pair(theorem->ranks.items[0]))
                return (Formulas){0};
            below = lies_below(theory, rank, height);
            at = f_implies(theory, f_kind(theory, IS_VALUE, rank), f_equal(theory, height, rank));
        } else if (rank->kind == F_JUDGE) {
            below = f_of(theory, F_RANKED, true, rank, NULL);
            at = f_of(theory, F_RANKED, false, rank, NULL);
            if (!has_formula(implication_of(theory, claim).conditions, stated_judgment(theory, rank)))
                at = f_implies(theory, stated_judgment(theory, rank), at);
        } else {
            return (Formulas){0};
        }
        PUSH(theory->region, facts, with_condition(theory, claim, below));
        PUSH(theory->region, goals, with_condition(theory, claim, at));
        if (!is_proper(theory, LAST(facts), false))
            return (Formulas){0};
    }
    PUSH(theory->region, facts,
         f_not(theory, count ? f_junction(theory, F_AND, goals.items, goals.count) : statement));
    return facts;
}

typedef struct {
    Formulas cases;
    size_t next, mark, names;
    uint32_t origin;
} OpenSplit;

typedef struct {
    Theory *theory;
    Branch branch;
    VECTOR(OpenSplit) splits;
    Formulas names; /* the free variables of the branch */
    bool between;   /* a case must come next; or, with no split left, nothing */
    bool unfinished;
} Checking;

static bool is_known(Checking *checking, Formula *fact) {
    return fact && (is_valid(checking->theory, fact) || branch_has(&checking->branch, fact));
}

static bool has_only_names(const Checking *checking, const Formula *formula) {
    bool known = formula->kind != F_FREE || has_formula(checking->names, formula);
    for (size_t i = 0; known && (formula->with & WITH_FREE) && i < formula->count; i++)
        known = has_only_names(checking, formula->args[i]);
    return known;
}

/* The body of `from` for the terms, if it is this quantifier or the negation of the other one. */
static Formula *opened(Checking *checking, const ProofStep *step, FormulaKind quantifier) {
    bool denied = step->from->kind == F_NOT;
    Formula *whole = denied ? step->from->args[0] : step->from;
    if (whole->kind < F_FORALL || (whole->kind == quantifier) == denied ||
        step->terms.count != binder_count(whole))
        return NULL;
    for (size_t i = 0; i < step->terms.count; i++) {
        Formula *term = step->terms.items[i];
        if (!is_proper(checking->theory, term, true) ||
            (quantifier == F_FORALL
                 ? !has_only_names(checking, term) || !is_surely(&checking->branch, term, IS_VALUE)
                 : term->kind != F_FREE || has_formula(checking->names, term)))
            return NULL;
        if (quantifier == F_EXISTS)
            PUSH(checking->theory->region, checking->names, term);
    }
    Formula *body = f_instance(checking->theory, whole, step->terms.items);
    return denied ? f_not(checking->theory, body) : body;
}

/* Whether they are the same, but for places where one has one side of the equation, and the other the other.
 */
static bool differ_by(const Formula *a, const Formula *b, const Formula *equation) {
    Formula *const *sides = equation->args;
    if (a == b || (a == sides[0] && b == sides[1]) || (a == sides[1] && b == sides[0]))
        return true;
    bool same = is_same_symbol(a, b) && a->count > 0;
    for (size_t i = 0; same && i < a->count; i++)
        same = differ_by(a->args[i], b->args[i], equation);
    return same;
}

/* A goal that needs the new term may be rewritten before that is known to have a value. */
static bool is_rewritten(Checking *checking, const ProofStep *step) {
    Formula *equation = step->with;
    if (!is_known(checking, equation))
        return false;
    if (equation->kind == F_IMPLIES) {
        Formula *condition = equation->args[0];
        if (condition->kind != F_KIND || condition->data != IS_VALUE || step->result->kind != F_NOT ||
            !is_atomic(step->result->args[0]) || !is_needed_in(condition->args[0], step->result->args[0]))
            return false;
        equation = equation->args[1];
    }
    return equation->kind == F_EQUAL && differ_by(step->from, step->result, equation);
}

/* The consequence; or what is left of the implication, if that is what the step wants and the other
 * conditions plainly hold. */
static bool is_applied(Checking *checking, const ProofStep *step) {
    Formula *instance = step->terms.count ? opened(checking, step, F_FORALL) : step->from,
            *result = step->result;
    if (!instance || instance == result || instance->kind != F_IMPLIES)
        return instance == result;
    Formulas conditions = {0}, kept = {0};
    if (result != instance->args[1] && result->kind == F_IMPLIES && result->args[1] == instance->args[1])
        add_conjuncts_of(checking->theory, result->args[0], &kept);
    else if (result != instance->args[1])
        return false;
    add_conjuncts_of(checking->theory, instance->args[0], &conditions);
    for (size_t i = 0; i < conditions.count; i++)
        if (!has_formula(kept, conditions.items[i]) && !is_plain_fact(&checking->branch, conditions.items[i]))
            return false;
    return true;
}

static bool follows(Checking *checking, const ProofStep *step) {
    Branch *branch = &checking->branch;
    if (!is_proper(checking->theory, step->result, false) ||
        (step->by != BY_LAW && step->by != BY_EVIDENCE && !is_known(checking, step->from)))
        return false;
    for (size_t i = 0; step->by == BY_EVIDENCE && i < step->terms.count; i++)
        if (!is_known(checking, step->terms.items[i]))
            return false;
    switch (step->by) {
    case BY_INSTANCE: return step->result == opened(checking, step, F_FORALL);
    case BY_APPLYING: return is_applied(checking, step);
    case BY_NAMING: return step->result == opened(checking, step, F_EXISTS);
    case BY_LAW: return step->with && step->result == law_about(checking->theory, step->law, step->with);
    case BY_SIMPLIFYING:
        return step->result == simplified(branch, step->from, JUST_TERMS) ||
               step->result == simplified(branch, step->from, BY_ITSELF);
    case BY_REWRITING: return is_rewritten(checking, step);
    default: return step->by == BY_EVIDENCE && is_evident(branch, step->terms, step->result);
    }
}

bool follows_on(Branch *branch, const ProofStep *step) {
    Checking checking = {branch->theory, *branch, .between = false};
    for (size_t i = 0; step->by != BY_NAMING && i < step->terms.count; i++)
        add_variables_of(branch->theory, step->terms.items[i], &checking.names);
    bool accepted = follows(&checking, step);
    *branch = checking.branch;
    return accepted;
}

static void end_branch(Checking *checking) {
    while (checking->splits.count && LAST(checking->splits).next == LAST(checking->splits).cases.count)
        checking->splits.count--;
    checking->between = true;
}

static bool take_step(Checking *checking, ProofStep *step) {
    Branch *branch = &checking->branch;
    if (checking->between != (step->by == BY_CASE) || (checking->between && checking->splits.count == 0))
        return false;
    if (step->by == BY_CLOSING || step->by == BY_LEAVING) {
        end_branch(checking);
        checking->unfinished |= step->by == BY_LEAVING;
        return step->by == BY_LEAVING || is_contradictory(branch);
    }
    if (step->by == BY_SPLITTING) {
        OpenSplit split = {
            .mark = branch_mark(branch), .names = checking->names.count, .origin = branch->origin};
        if (!is_known(checking, step->from) || !alternatives_of(checking->theory, step->from, &split.cases))
            return false;
        PUSH(checking->theory->region, checking->splits, split);
        end_branch(checking);
        return true;
    }
    if (step->by == BY_CASE) {
        OpenSplit *split = &LAST(checking->splits);
        branch_undo(branch, split->mark);
        checking->names.count = split->names;
        checking->between = false;
        PUSH(checking->theory->region, step->needs, split->origin);
        if (step->result != split->cases.items[split->next++])
            return false;
    } else if (!follows(checking, step) || !has_only_names(checking, step->result)) {
        return false;
    }
    branch_add(branch, step->result);
    return true;
}

CheckOutcome check_theorem(Theory *theory, Theorem *theorem) {
    Checking checking = {theory, {.theory = theory}, {0}, {0}, false, false};
    Formulas opening = opening_of(theory, theorem);
    if (theorem->height)
        PUSH(theory->region, checking.names, theorem->height);
    for (size_t i = 0; i < opening.count; i++)
        branch_add(&checking.branch, opening.items[i]);
    bool accepted = opening.count > 0;
    for (size_t i = 0; accepted && i < theorem->steps.count; i++) {
        ProofStep *step = &theorem->steps.items[i];
        step->needs = (Numbers){0};
        checking.branch.origin = (uint32_t)i + 1;
        checking.branch.consulted = &step->needs;
        accepted = take_step(&checking, step);
    }
    if (!accepted || !checking.between || checking.splits.count)
        return CHECK_REFUSED;
    if (checking.unfinished)
        return CHECK_UNFINISHED;
    Formula *statement = theorem->statement;
    for (size_t i = 0; i <= (statement->kind == F_AND ? statement->count : 0); i++) {
        uint64_t *reason =
            map_at(theory->region, &theory->valid, (i ? statement->args[i - 1] : statement)->id);
        *reason = *reason ? *reason : word_of(theorem);
    }
    return CHECK_ACCEPTED;
}
