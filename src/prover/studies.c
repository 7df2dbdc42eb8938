/* What a proof takes for granted of a set, and so must be proved first: that it has a meaning at all, that it
 * is a function, and what sorts of values it takes and gives. Each is guessed from samples. */
#include "prover/samples.h"

#include "checker/meaning.h"

enum { FEW_ROWS = 40, STRENGTHS = 3, MOST_NARROWINGS = 10 };

#define STUDY_EFFORT (4 * EFFORT_BRIEF)

Study *study_of(Prover *prover, const Set *set) {
    uint64_t *study = map_at(prover->region, &prover->studies, word_of(set));
    *study = *study ? *study : word_of(NEW(prover->region, Study));
    return pointer_of(*study);
}

/* It costs the proof that is waiting nothing. It starts on none of the file's lemmas, since their proofs may
 * need what it shows. */
static Proposition *prove_in_passing(Prover *prover, Formula *statement, PropositionKind kind) {
    Loan loan = borrow_effort(prover, 2 * STUDY_EFFORT);
    size_t visible = prover->visible;
    Proposition *proposition = proposition_for(prover, statement, kind);
    prover->visible = 0;
    bool proved = prove_proposition(prover, proposition, 0,
                                    kind == RESULT_IS_SORTING ? STUDY_EFFORT / 4 : STUDY_EFFORT);
    prover->visible = visible;
    end_loan(prover, loan);
    return proved ? proposition : NULL;
}

static void show_descent(Prover *prover, Set *set) {
    size_t width = set->arity < 8 ? set->arity : 8;
    for (size_t i = 0; i <= width && axioms_of(prover->theory, set)->circular; i++)
        for (int by_size = 0; by_size < 2 && axioms_of(prover->theory, set)->circular; by_size++) {
            Potential potential = {i < width ? 1U << i : (1U << width) - 1, by_size};
            if (prove_in_passing(prover, descent_of(prover->theory, set, potential), RESULT_IS_DESCENT))
                admit_descent(prover->theory, set, potential);
        }
}

/* A set that is written with premises, as a relation is, is better left one, unless its values are numbers.
 */
static bool reads_as_function(Prover *prover, Set *set) {
    const Study *study = study_of(prover, set);
    bool premises = false;
    for (size_t i = 0; i < set->rules.count; i++)
        for (size_t j = 0; j < set->rules.items[i]->body.parts.count; j++) {
            const Part *part = set->rules.items[i]->body.parts.items[j];
            premises |= part->kind == PART_JUDGE && part->stated;
        }
    return set->valued && !study->relational && !is_relation(prover->theory->program, set) &&
           (study->called || !premises || column_type(prover, set, set->arity)->kinds == IS_INTEGER);
}

static void admit_functions(Prover *prover, Sets component) {
    Theory *theory = prover->theory;
    Formula *all = f_truth(theory, true);
    bool wanted = false;
    for (size_t i = 0; i < component.count; i++) {
        wanted |= reads_as_function(prover, component.items[i]);
        all =
            component.items[i]->valued ? f_and(theory, all, uniqueness_of(theory, component.items[i])) : all;
    }
    for (size_t i = 0; i < component.count; i++)
        study_of(prover, component.items[i])->withheld = true;
    bool unique = wanted && prove_in_passing(prover, all, RESULT_IS_UNIQUENESS);
    for (size_t i = 0; i < component.count; i++) {
        study_of(prover, component.items[i])->withheld = false;
        if (unique && reads_as_function(prover, component.items[i]) &&
            admit_function(theory, component.items[i]))
            PUSH(prover->region, prover->functions, component.items[i]);
    }
}

typedef struct {
    Prover *prover;
    Sets order; /* each after those that it uses */
} Reaching;

static void reach_part(void *context, Part *part) {
    Reaching *reaching = context;
    Study *study = part->kind == PART_JUDGE ? study_of(reaching->prover, part->set) : NULL;
    if (!study)
        return;
    study->called |= part->set->valued && part->node->kind <= NODE_CALL;
    if (study->reached)
        return;
    study->reached = true;
    budget_spend(reaching->prover->region->budget, part->set->rules.count);
    for (size_t i = 0; i < part->set->rules.count; i++)
        block_parts(&part->set->rules.items[i]->body, reach_part, context);
    if (!is_hidden(part->set))
        PUSH(reaching->prover->region, reaching->order, part->set);
}

void prepare_sets(Prover *prover, const Rule *question) {
    Reaching reaching = {prover, {0}};
    block_parts(&question->body, reach_part, &reaching);
    for (size_t i = 0; i < reaching.order.count; i++) {
        Set *set = reaching.order.items[i];
        bool last = true;
        for (size_t j = i + 1; last && j < reaching.order.count; j++)
            last = reaching.order.items[j]->component != set->component;
        if (last)
            show_descent(prover, set);
        if (last && !axioms_of(prover->theory, set)->circular)
            admit_functions(prover, axioms_of(prover->theory, set)->component);
    }
}

const char *place_name(Theory *theory, const Set *set, size_t column) {
    const char *name = column_variable(theory->program, theory->region, set, column);
    for (size_t i = set->rules.count; !name && i-- > 0;) {
        const Rule *rule = set->rules.items[i];
        if (rule->head.items[column]->kind == EXPR_VARIABLE)
            name = rule->variables.items[rule->head.items[column]->index].name;
    }
    return name;
}

/* Named after their places, or else after what the column holds. */
static Formulas column_variables(Prover *prover, Set *set, size_t count) {
    Formulas variables = room_for_formulas(prover->theory, count);
    for (size_t i = 0; i < count; i++) {
        const char *name = place_name(prover->theory, set, i);
        Kinds kinds = column_type(prover, set, i)->kinds;

        if (!name && count == 1)
            name = kinds == IS_STRING ? "w" : kinds == IS_INTEGER ? "n" : kinds == IS_LIST ? "xs" : NULL;
        PUSH(prover->region, variables, f_variable(prover->theory, F_BOUND, name));
    }
    return variables;
}

Implication about_facts_of(Prover *prover, Set *set) {
    Theory *theory = prover->theory;
    Implication claim = {column_variables(prover, set, set->width), {0}, f_truth(theory, true)};
    PUSH(prover->region, claim.conditions,
         stated_judgment(theory, f_make(theory, F_JUDGE, word_of(set), claim.variables.items, set->width)));
    return claim;
}

/* The sorts that the term has in all the rows. */
static Formulas sorts_in_rows(Prover *prover, Formula *term, ValueType *type, Formulas variables,
                              Values rows) {
    Formulas options = sort_options(prover, type, term), kept = {0};
    for (size_t i = 0; i < options.count && rows.count; i++) {
        bool holds = is_sorting(options.items[i]);
        for (size_t at = 0; holds && at < rows.count; at += variables.count)
            holds = holds_for(prover, options.items[i], variables, rows.items + at);
        if (holds)
            PUSH(prover->region, kept, options.items[i]);
    }
    return kept;
}

typedef struct {
    Set *set;
    Implication claim;
    Formulas sorts; /* that its goal may have */
} Guessed;

typedef VECTOR(Guessed) Guesses;

/* Proves each claim with the strongest of its sorts, and gives the proposition; or NULL. */
static Proposition *prove_guesses(Prover *prover, Guesses guesses) {
    Theory *theory = prover->theory;
    Formula *all = f_truth(theory, true);
    for (size_t i = 0; i < guesses.count; i++) {
        guesses.items[i].claim.goal = strongest_sorts(theory, guesses.items[i].sorts);
        all = guesses.items[i].sorts.count ? f_and(theory, all, f_implication(theory, guesses.items[i].claim))
                                           : all;
    }
    return all->kind == F_TRUE ? NULL : prove_in_passing(prover, all, RESULT_IS_SORTING);
}

/* The claims of a proved proposition, as they stand in it, to the sets that they are about. */
static void hand_out(Prover *prover, Proposition *proposition, Guesses guesses, bool signatures) {
    Formula *statement = proposition->theorem.statement;
    for (size_t i = 0, next = 0; i < guesses.count; i++) {
        Study *study = study_of(prover, guesses.items[i].set);
        if (guesses.items[i].sorts.count == 0)
            continue;
        const Warrant *warrant = proposition_warrant(
            prover, proposition,
            statement->kind == F_AND && guesses.count > 1 ? statement->args[next++] : statement);
        bool known = false;
        for (size_t j = 0; j < study->signatures.count; j++)
            known |= study->signatures.items[j] == warrant;
        if (signatures && !known)
            PUSH(prover->region, study->signatures, warrant);
        study->columns = signatures ? study->columns : warrant;
    }
}

/* One sort after the other, each with the help of those before it. */
static void prove_singly(Prover *prover, Guessed guessed) {
    Guessed kept = {guessed.set, guessed.claim, {0}};
    for (size_t i = 0; i < guessed.sorts.count; i++) {
        PUSH(prover->region, kept.sorts, guessed.sorts.items[i]);
        Proposition *proved = prove_guesses(prover, (Guesses){&kept, 1, 0});
        if (proved)
            hand_out(prover, proved, (Guesses){&kept, 1, 0}, false);
        else
            kept.sorts.count--;
    }
}

const Warrant *column_sorts_of(Prover *prover, Set *set) {
    Study *study = study_of(prover, set);
    if (study->withheld || study->has_columns || set->width == 0)
        return study->withheld ? NULL : study->columns;
    Sets component = axioms_of(prover->theory, set)->component;
    Guesses guesses = {0};
    for (size_t i = 0; i < component.count; i++) {
        Guessed guessed = {component.items[i], about_facts_of(prover, component.items[i]), {0}};
        study_of(prover, guessed.set)->has_columns = true;
        bool plain = is_sort_set(guessed.set) && column_type(prover, guessed.set, 0)->sorts.count < 2 &&
                     column_type(prover, guessed.set, 0)->kinds == IS_TERM;
        Values rows =
            plain ? (Values){0}
                  : sample_rows(prover, guessed.claim.variables, guessed.claim.conditions, FEW_ROWS, true);
        for (size_t j = 0; j < guessed.set->width; j++) {
            Formulas sorts =
                sorts_in_rows(prover, guessed.claim.variables.items[j], column_type(prover, guessed.set, j),
                              guessed.claim.variables, rows);
            for (size_t k = 0; k < sorts.count; k++)
                if (sorts.items[k] != guessed.claim.conditions.items[0] &&
                    (sorts.items[k]->kind != F_IN || !is_sort_set(guessed.set)))
                    PUSH(prover->region, guessed.sorts, sorts.items[k]);
        }
        PUSH(prover->region, guesses, guessed);
    }
    Proposition *proved = prove_guesses(prover, guesses);
    if (proved)
        hand_out(prover, proved, guesses, false);
    for (size_t i = 0; !proved && i < guesses.count; i++)
        prove_singly(prover, guesses.items[i]);
    return study->columns;
}

/* The sort that an argument is first taken to have. A greater strength asks for less. */
static Formula *usual_sort(Prover *prover, ValueType *type, Formula *variable, int strength, size_t variant) {
    Theory *theory = prover->theory;
    Formulas options = sort_options(prover, type, variable), grammars = {0};
    Formula *sort = f_truth(theory, true);
    type = type_root(type);
    for (size_t i = 0; i < options.count; i++)
        if (options.items[i]->kind == F_JUDGE && is_sorting(options.items[i]))
            PUSH(prover->region, grammars, options.items[i]);
        else if ((options.items[i]->kind == F_IN && (type->kinds & IS_TERM)) ||
                 (options.items[i]->kind == F_EVERY && strength < 2 &&
                  (!(type->kinds & IS_LIST) || options.items[i]->data != IS_LIST)))
            sort = f_and(theory, sort, options.items[i]);
    if (grammars.count)
        return grammars.items[variant % grammars.count];
    if (type->kinds & IS_NUMBER)
        return strength == 2 ? sort : f_kind(theory, strength == 0 ? IS_NATURAL : IS_INTEGER, variable);
    Formula *item = f_variable(theory, F_BOUND, NULL);
    Formula *each =
        (type->kinds & IS_LIST) && type->item && type_root(type->item) != type && strength < 2
            ? usual_sort(prover, type->item, item, strength + !!type_root(type->item)->item, variant)
            : NULL;
    if (each && each->kind != F_TRUE)
        return f_over_items(theory, F_EVERY, IS_LIST, (Formula *[]){item, each, variable}, 3);
    return sort->kind != F_TRUE || options.count == 0 || options.items[0]->kind != F_KIND ||
                   !is_sorting(options.items[0])
               ? sort
               : options.items[0];
}

/* The first condition of a rule that only relates its arguments, said of these variables; or NULL. */
static Formula *first_guard(Theory *theory, Set *set, Formulas variables) {
    const Axioms *axioms = axioms_of(theory, set);
    for (size_t i = 0; i < axioms->rules.count; i++) {
        const RuleAxiom *rule = &axioms->rules.items[i];
        Formulas plain = {0}, own = {0};
        for (size_t j = 0; j < set->arity; j++)
            if (rule->head.items[j]->kind == F_BOUND) {
                PUSH(theory->region, plain, rule->head.items[j]);
                PUSH(theory->region, own, variables.items[j]);
            }
        for (size_t j = 0; j < rule->parts.conditions.count; j++) {
            Formula *guard =
                f_replaced(theory, rule->parts.conditions.items[j], plain.items, own.items, plain.count);
            if (guard->kind == F_JUDGE && guard->count > 1 &&
                is_closed_formula(f_quantifier(theory, F_FORALL, variables, guard)))
                return guard;
        }
    }
    return NULL;
}

/* Leaves out the values of a call that has none. False if there is no sort to do it with. */
static bool narrow_arguments(Prover *prover, Set *set, Formula **sorts, Assignment missing) {
    for (int pass = 0; pass < 3; pass++)
        for (size_t i = 0; i < set->arity; i++) {
            Formulas options = sort_options(prover, column_type(prover, set, i), missing.variables.items[i]);
            for (size_t j = 0; j < options.count; j++) {
                Formula *option = options.items[j];
                bool fits = option->kind == F_KIND
                                ? (option->data == IS_POSITIVE ? pass == 2 : pass == 0) &&
                                      (sorts[i]->kind == F_KIND || sorts[i]->kind == F_TRUE)
                                : pass == 1 && (sorts[i]->kind != F_JUDGE || !is_sorting(option));
                if (!fits || holds_for(prover, option, missing.variables, missing.values.items))
                    continue;
                sorts[i] = option;
                return true;
            }
        }
    Formula *guard = first_guard(prover->theory, set, missing.variables);
    bool narrower = guard && !holds_for(prover, guard, missing.variables, missing.values.items);
    sorts[set->arity] = narrower ? guard : sorts[set->arity];
    return narrower;
}

/* No sorts if it seems to lack a value somewhere. */
static Guessed guess_signature(Prover *prover, Set *set, int strength, size_t variant) {
    Theory *theory = prover->theory;
    Guessed guessed = {set, {column_variables(prover, set, set->arity), {0}, NULL}, {0}};
    Formulas variables = guessed.claim.variables;
    Formula *call = f_make(theory, F_CALL, word_of(set), variables.items, variables.count),
            **sorts = NEW_ARRAY(prover->region, Formula *, set->arity + 1);
    for (size_t i = 0; i < set->arity; i++)
        sorts[i] = usual_sort(prover, column_type(prover, set, i), variables.items[i], strength, variant);
    sorts[set->arity] = f_truth(theory, true);
    guessed.claim.goal = f_kind(theory, IS_VALUE, call);
    for (int narrowings = 0; narrowings < MOST_NARROWINGS; narrowings++) {
        guessed.claim.conditions = (Formulas){0};
        add_conjuncts_of(theory, f_junction(theory, F_AND, sorts, set->arity + 1), &guessed.claim.conditions);
        Trial trial = quick_trial(prover, f_implication(theory, guessed.claim), true);
        Assignment missing = trial.refuted ? trial.counterexample : trial.doubtful;
        bool negative = false;
        for (size_t i = 0; i < missing.values.count; i++)
            negative |= value_weight(missing.values.items[i]) <= 1;
        if (trial.refuted || (trial.undecided && negative && narrowings < MOST_NARROWINGS / 2)) {
            if (narrow_arguments(prover, set, sorts, missing))
                continue;
            if (trial.refuted)
                break;
        }
        Values rows = sample_rows(prover, variables, guessed.claim.conditions, FEW_ROWS, true);
        PUSH(prover->region, guessed.sorts, guessed.claim.goal);
        Formulas more = sorts_in_rows(prover, call, column_type(prover, set, set->arity), variables, rows);
        for (size_t i = 0; i < more.count; i++)
            PUSH(prover->region, guessed.sorts, more.items[i]);
        break;
    }
    return guessed;
}

/* Takes the last sort off each guess that has several. */
static bool weaken(Guesses guesses) {
    bool weaker = false;
    for (size_t i = 0; i < guesses.count; i++) {
        weaker |= guesses.items[i].sorts.count > 1;
        guesses.items[i].sorts.count -= guesses.items[i].sorts.count > 1;
    }
    return weaker;
}

Warrants signatures_of(Prover *prover, Set *set) {
    Study *study = study_of(prover, set);
    if (study->withheld || study->has_signatures)
        return study->withheld ? (Warrants){0} : study->signatures;
    Sets component = axioms_of(prover->theory, set)->component;
    size_t variants = 1;
    for (size_t i = 0; i < component.count; i++) {
        study_of(prover, component.items[i])->has_signatures = true;
        for (size_t j = 0; j < component.items[i]->arity; j++)
            variants = column_type(prover, component.items[i], j)->sorts.count > 1 ? STRENGTHS : variants;
    }
    Formulas tried = {0};
    for (size_t round = 0; round < variants * STRENGTHS; round++) {
        Guesses guesses = {0};
        Formula *domains = f_truth(prover->theory, true);
        int strength = STRENGTHS - 1 - (int)(round % STRENGTHS);
        for (size_t i = 0; i < component.count; i++)
            for (size_t j = 0;
                 is_function(prover->theory, component.items[i]) && j < component.items[i]->arity; j++)
                domains = f_of(prover->theory, F_AND, 0, domains,
                               usual_sort(prover, column_type(prover, component.items[i], j),
                                          prover->sampler->hole, strength, round / STRENGTHS));
        if (has_formula(tried, domains))
            continue;
        PUSH(prover->region, tried, domains);
        for (size_t i = 0; i < component.count; i++)
            if (is_function(prover->theory, component.items[i]))
                PUSH(prover->region, guesses,
                     guess_signature(prover, component.items[i], strength, round / STRENGTHS));
        Proposition *proved = prove_guesses(prover, guesses);
        while (!proved && weaken(guesses))
            proved = prove_guesses(prover, guesses);
        if (proved)
            hand_out(prover, proved, guesses, true);
    }
    return study->signatures;
}
