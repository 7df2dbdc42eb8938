#include "smt.h"

#include "base/text.h"
#include "value/print.h"

#include <stdio.h>

enum { HIGHEST_EXPONENT = 16 };

typedef struct {
    Theory *theory;
    Branch *branch;
    Text text;
    Formulas defined; /* each is called `t` and its place here */
    Formulas symbols; /* likewise `u`: an application of each uninterpreted symbol */
} Problem;

static size_t index_of(Formulas formulas, const Formula *formula) {
    size_t place = 0;
    while (place < formulas.count && formulas.items[place] != formula)
        place++;
    return place;
}

/* The function of values.smt2 that it applies, or NULL. */
static const char *word_for(const Formula *formula) {
    static const char *const KINDS[F_EXISTS + 1] = {
        [F_IF] = "ite",          [F_EQUAL] = "equal", [F_UNEQUAL] = "unequal", [F_LESS] = "less",
        [F_AT_MOST] = "at-most", [F_TRUE] = "true",   [F_FALSE] = "false",     [F_NOT] = "not",
        [F_AND] = "and",         [F_OR] = "or",       [F_IMPLIES] = "=>",      [F_IFF] = "="};
    static const char *const OPERATIONS[OPERATION_COUNT] = {
        [DO_ADD] = "plus",        [DO_SUBTRACT] = "minus",  [DO_MULTIPLY] = "times",
        [DO_FRACTION] = "over",   [DO_DIVIDE] = "quotient", [DO_MODULO] = "remainder",
        [DO_RESIDUE] = "residue", [DO_NEGATE] = "negated",  [DO_ABS] = "magnitude"};
    if (formula->kind == F_AND || formula->kind == F_OR)
        return formula->count ? KINDS[formula->kind] : formula->kind == F_AND ? "true" : "false";
    return formula->kind == F_APPLY ? OPERATIONS[formula->data] : KINDS[formula->kind];
}

/* What the solver does not look into. */
static bool is_sealed(const Formula *formula) {
    return binder_count(formula) || formula->kind == F_RANKED;
}

static size_t symbol_for(Problem *problem, Formula *formula) {
    size_t count = is_sealed(formula) ? 0 : formula->count;
    for (size_t i = 0; count && i < problem->symbols.count; i++)
        if (is_same_symbol(problem->symbols.items[i], formula))
            return i;
    text_format(&problem->text, "(declare-fun u%zu (", problem->symbols.count);
    text_repeat(&problem->text, " Value", count);
    text_format(&problem->text, ") %s)", is_term(formula) ? "Value" : "Bool");
    PUSH(problem->theory->region, problem->symbols, formula);
    return problem->symbols.count - 1;
}

/* A number for its constructor, or one of its own for a string, set or map that is written out. */
static size_t tag_for(Problem *problem, Formula *formula) {
    return is_constructed(formula) ? (size_t)formula->data : problem->defined.count;
}

static const char *integer_text(Problem *problem, Value integer) {
    Text text = text_new(problem->theory->region);
    value_write_plainly(problem->theory->store, &text, integer);
    const char *digits = text_string(&text);
    return *digits == '-' ? format_string(text.region, "(- %s)", digits + 1) : digits;
}

static int kind_number(Kinds kind) {
    return __builtin_ctz(kind);
}

static void write_kinds(Text *text, size_t term, Kinds kinds) {
    text_add(text, "(or false");
    for (Kinds kind = 1; kind <= IS_VALUE; kind *= 2)
        if (kinds & kind)
            text_format(text, " (= (kind t%zu) %d)", term, kind_number(kind));
    text_char(text, ')');
}

static void write_call(Problem *problem, const char *word, const Formula *formula) {
    size_t count = is_sealed(formula) ? 0 : formula->count;
    text_format(&problem->text, count ? "(%s" : "%s", word);
    for (size_t i = 0; i < count; i++)
        text_format(&problem->text, " t%zu", index_of(problem->defined, formula->args[i]));
    text_add(&problem->text, count ? ")" : "");
}

static void write_all_defined(Problem *problem, const Formula *formula) {
    text_add(&problem->text, "(and true");
    for (size_t i = 0; !is_sealed(formula) && i < formula->count; i++)
        text_format(&problem->text, " (defined t%zu)", index_of(problem->defined, formula->args[i]));
    text_char(&problem->text, ')');
}

static void write_constructed(Problem *problem, Formula *term) {
    Kinds kind = term->kind == F_VALUE     ? value_kinds(term->value)
                 : term->kind == F_TERM    ? IS_TERM
                 : applies(term, DO_TUPLE) ? IS_TUPLE
                                           : IS_LIST;
    text_format(&problem->text, "(other %d %zu", kind_number(kind), tag_for(problem, term));
    for (size_t i = 0; i < term->count; i++)
        text_format(&problem->text, " (part t%zu", index_of(problem->defined, term->args[i]));
    text_add(&problem->text, " end");
    text_repeat(&problem->text, ")", term->count + 1);
}

static void write_meaning(Problem *problem, Formula *formula, const char *symbol) {
    Text *text = &problem->text;
    if (word_for(formula)) {
        write_call(problem, word_for(formula), formula);
    } else if (formula->kind == F_KIND) {
        write_kinds(text, index_of(problem->defined, formula->args[0]), (Kinds)formula->data & IS_VALUE);
    } else if (formula->value && is_number(formula->value)) {
        const char *above = integer_text(problem, numerator_of(formula->value));
        if (is_integer(formula->value))
            text_format(text, "(whole %s)", above);
        else
            text_format(text, "(fraction (/ %s %s))", above,
                        integer_text(problem, denominator_of(formula->value)));
    } else {
        text_add(text, "(ite ");
        write_all_defined(problem, formula);
        text_char(text, ' ');
        if (symbol)
            write_call(problem, symbol, formula);
        else
            write_constructed(problem, formula);
        text_add(text, is_term(formula) ? " none)" : " false)");
    }
}

static size_t define(Problem *problem, Formula *formula) {
    if (has_formula(problem->defined, formula))
        return index_of(problem->defined, formula);
    for (size_t i = 0; !is_sealed(formula) && i < formula->count; i++)
        define(problem, formula->args[i]);
    bool known = word_for(formula) || formula->kind == F_KIND || formula->value || is_constructed(formula);
    const char *symbol =
        known ? NULL : format_string(problem->theory->region, "u%zu", symbol_for(problem, formula));
    size_t place = problem->defined.count;
    text_format(&problem->text, "(define-fun t%zu () %s ", place, is_term(formula) ? "Value" : "Bool");
    write_meaning(problem, formula, symbol);
    text_char(&problem->text, ')');
    if (symbol && is_term(formula))
        text_format(&problem->text, "(assert (proper t%zu))", place);
    PUSH(problem->theory->region, problem->defined, formula);
    return place;
}

static void state(Problem *problem, Formula *fact) {
    text_format(&problem->text, "(assert t%zu)", define(problem, fact));
}

static void state_same(Problem *problem, Formula *a, Formula *b) {
    size_t first = define(problem, a), second = define(problem, b);
    if (a != b)
        text_format(&problem->text, "(assert (= t%zu t%zu))", first, second);
}

static Formula *given_numbers(Theory *theory, const Formula *term, Formula *fact) {
    for (size_t i = 0; i < term->count; i++)
        fact = f_implies(theory, f_kind(theory, IS_NUMBER, term->args[i]), fact);
    return fact;
}

/* Whether it is `min` or `max`, a power by a constant, or `|x|`; the solver then gets its definition. */
static bool spell_out(Problem *problem, Formula *term) {
    Theory *theory = problem->theory;
    Formula **args = term->args, *meant = NULL;
    if ((applies(term, DO_MIN) || applies(term, DO_MAX)) && term->count > 1) {
        meant = args[0];
        for (size_t i = 1; i < term->count; i++)
            meant = applies(term, DO_MIN)
                        ? f_if(theory, f_of(theory, F_LESS, 0, args[i], meant), args[i], meant)
                        : f_if(theory, f_of(theory, F_LESS, 0, meant, args[i]), args[i], meant);
    } else if (applies(term, DO_POWER) && is_small(args[1]->value) &&
               (uint64_t)small_of(args[1]->value) <= HIGHEST_EXPONENT) {
        meant = f_number(theory, 1);
        for (int64_t i = 0; i < small_of(args[1]->value); i++)
            meant = f_apply(theory, DO_MULTIPLY, meant, args[0]);
    } else if (applies(term, DO_MEASURE)) {
        meant = f_apply(theory, DO_ABS, args[0], NULL);
    }
    if (meant)
        state(problem, given_numbers(theory, term, f_equal(theory, term, meant)));
    return meant && is_surely(problem->branch, args[0], IS_NUMBER);
}

static void borrow_for_term(Problem *problem, Formula *term, size_t place) {
    Theory *theory = problem->theory;
    Branch *branch = problem->branch;
    text_add(&problem->text, "(assert ");
    write_kinds(&problem->text, place, kinds_of(branch, term));
    text_char(&problem->text, ')');
    if (word_for(term) || is_constructed(term) || spell_out(problem, term))
        return;
    state_same(problem, term, normal_term(branch, term));
    Formula *number = f_kind(theory, IS_NUMBER, term);
    size_t mark = branch_mark(branch);
    branch_add(branch, number);
    if (!is_contradictory(branch) && term->count) {
        state(problem, f_implies(theory, number, f_equal(theory, term, normal_term(branch, term))));
        state(problem, f_implies(theory, number, law_of_unknown(branch, term)));
        for (size_t i = 0; applies(term, DO_POWER) && i < place; i++) {
            Formula *other = problem->defined.items[i];
            if (applies(other, DO_POWER))
                state(problem, f_implies(theory, f_and(theory, number, f_kind(theory, IS_NUMBER, other)),
                                         law_of_powers(branch, other, term)));
        }
    }
    branch_undo(branch, mark);
}

/* Equal sequences have equal sizes and counts, as the solver sees once it has those terms. */
static void measure_sequence(Problem *problem, Formula *sequence) {
    Theory *theory = problem->theory;
    bool string = is_surely(problem->branch, sequence, IS_STRING);
    if (!string && !is_surely(problem->branch, sequence, IS_LIST))
        return;
    Formula *size = f_apply(theory, DO_SIZE, sequence, NULL),
            *empty = joined_pieces(theory, NULL, 0, string ? IS_STRING : IS_LIST);
    state(problem, f_of(theory, F_IFF, 0, f_equal(theory, size, f_number(theory, 0)),
                        f_equal(theory, sequence, empty)));
    for (size_t i = 0, count = problem->defined.count; i < count; i++)
        if (problem->defined.items[i]->kind == F_COUNT)
            define(problem,
                   f_of(theory, F_COUNT, 0, string ? f_apply(theory, DO_CHARS, sequence, NULL) : sequence,
                        problem->defined.items[i]->args[1]));
}

static void borrow_for_atom(Problem *problem, Formula *atom) {
    Branch *branch = problem->branch;
    Formulas members;
    if (atom->kind == F_LESS || atom->kind == F_AT_MOST || atom->kind == F_KIND ||
        ((atom->kind == F_EQUAL || atom->kind == F_UNEQUAL) &&
         !(kinds_of(branch, atom->args[0]) & kinds_of(branch, atom->args[1]) & IS_SEQUENCE)))
        return;
    state_same(problem, atom, simplified(branch, atom, BY_ITSELF));
    if (is_plain_fact(branch, atom) && atom->kind == F_EVERY)
        state(problem, atom);
    if (atom->kind == F_JUDGE)
        state_same(problem, atom, stated_judgment(problem->theory, atom));
    if (atom->kind == F_RANKED)
        state(problem, f_implies(problem->theory, atom,
                                 atom->data ? f_of(problem->theory, F_RANKED, false, atom->args[0], NULL)
                                            : atom->args[0]));
    if (atom->kind == F_IN && alternatives_of(problem->theory, atom, &members))
        state_same(problem, atom, f_junction(problem->theory, F_OR, members.items, members.count));
    for (size_t i = 0; (atom->kind == F_EQUAL || atom->kind == F_UNEQUAL) && i < 2; i++)
        measure_sequence(problem, atom->args[i]);
}

void print_problem(const char *label, Replay *replay, const ProofStep *step) {
    Theory *theory = replay->theory;
    Problem problem = {theory, &replay->branch, text_new(theory->region), {0}, {0}};
    Formulas facts = {0};
    for (size_t i = 0; i < step->terms.count; i++)
        add_new_formula(theory, &facts, step->terms.items[i]);
    for (size_t i = 0; i < step->needs.count; i++) {
        size_t origin = step->needs.items[i];
        for (size_t j = 0; origin == 0 && j < replay->opening.count; j++)
            add_new_formula(theory, &facts, replay->opening.items[j]);
        if (origin && origin <= replay->at && replay->theorem->steps.items[origin - 1].result)
            add_new_formula(theory, &facts, replay->theorem->steps.items[origin - 1].result);
    }
    for (size_t i = 0; i <= facts.count; i++)
        state(&problem, i < facts.count ? facts.items[i] : f_not(theory, step->result));
    for (size_t i = 0; i < problem.defined.count; i++) {
        Formula *formula = problem.defined.items[i];
        if (is_term(formula) && !formula->value)
            borrow_for_term(&problem, formula, i);
        else if (is_atomic(formula) || formula->kind == F_RANKED)
            borrow_for_atom(&problem, formula);
    }
    printf("%s\t%s\n", label, text_string(&problem.text));
}
