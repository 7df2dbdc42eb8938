#include "damage.h"

#include "smt.h"
#include "value/sequence.h"
#include "world.h"

#include <stdio.h>
#include <stdlib.h>

/* The place before a step. A fault changes `step`, which starts as a copy of that one; or it gives false. */
typedef struct {
    Replay replay;
    Theory *theory;
    Formula *stranger; /* a string that no proof speaks of */
    uint64_t choice;
    ProofStep step;
} Site;

static Formula *quantifier_in(Formula *fact) {
    return fact->kind == F_NOT ? fact->args[0] : fact;
}

/* The step for other terms, with the result that goes with them. */
static void open_with(Site *site, Justification by, size_t place, Formula *term) {
    ProofStep *step = &site->step;
    Formulas terms = {0};
    for (size_t i = 0; i < step->terms.count; i++)
        PUSH(site->theory->region, terms, i == place ? term : step->terms.items[i]);
    Formula *body = f_instance(site->theory, quantifier_in(step->from), terms.items);
    *step = (ProofStep){by, .from = step->from, .terms = terms,
                        .result = step->from->kind == F_NOT ? f_not(site->theory, body) : body};
}

static bool is_instance(const ProofStep *step) {
    return (step->by == BY_INSTANCE || step->by == BY_APPLYING) && step->terms.count;
}

static bool open_instance_with(Site *site, Formula *term) {
    if (!is_instance(&site->step))
        return false;
    open_with(site, BY_INSTANCE, site->choice % site->step.terms.count, term);
    return true;
}

static Formula *strange_fact(Site *site) {
    return f_of(site->theory, F_LESS, 0, site->stranger, site->stranger);
}

/* Before the first split, the hypothesis is taken for the very names that the goal's variables have got. */
static bool induct_on_same(Site *site) {
    const Replay *replay = &site->replay;
    const ProofStep *naming = replay->theorem->steps.items;
    Formula *hypothesis = replay->opening.items[0];
    if (replay->opening.count != 2 || naming->by != BY_NAMING || naming->from != LAST(replay->opening) ||
        (site->step.by != BY_SPLITTING && site->step.from != hypothesis) || replay->splits.count)
        return false;
    Formula *instance = f_instance(site->theory, hypothesis, naming->terms.items);
    if (instance->kind != F_IMPLIES)
        return false;
    site->step =
        (ProofStep){BY_APPLYING, .from = hypothesis, .result = instance->args[1], .terms = naming->terms};
    return true;
}

static bool surely_unknown(const Site *site, const Formula *condition) {
    bool numeric = condition->kind == F_LESS || condition->kind == F_AT_MOST ||
                   (condition->kind == F_KIND && !(condition->data & IS_STRING));
    const Formula *atom = condition->kind == F_RANKED ? condition->args[0] : condition;
    return (numeric || atom->kind == F_JUDGE) &&
           has_formula((Formulas){(Formula **)atom->args, atom->count, 0}, site->stranger);
}

static bool skip_condition(Site *site) {
    if (!open_instance_with(site, site->stranger) || site->step.result->kind != F_IMPLIES)
        return false;
    Implication parts = implication_of(site->theory, site->step.result);
    for (size_t i = 0; i < parts.conditions.count; i++)
        if (surely_unknown(site, parts.conditions.items[i])) {
            parts.conditions.items[i] = f_truth(site->theory, true);
            site->step.by = BY_APPLYING;
            site->step.result = site->choice & 64 ? parts.goal : f_implication(site->theory, parts);
            return true;
        }
    return false;
}

static bool reuse_name(Site *site) {
    Formulas names = site->replay.names, terms = site->step.terms;
    if (site->step.by != BY_NAMING || names.count + terms.count < 2)
        return false;
    size_t old = site->choice % (names.count + terms.count - 1);
    open_with(site, BY_NAMING, terms.count - 1,
              old < names.count ? names.items[old] : terms.items[old - names.count]);
    return true;
}

static bool choose_witness(Site *site) {
    if (site->step.by != BY_NAMING)
        return false;
    open_with(site, site->choice & 64 ? BY_NAMING : BY_INSTANCE, 0, site->stranger);
    return true;
}

static bool instantiate_without_value(Site *site) {
    Theory *theory = site->theory;
    Formula *other = is_instance(&site->step) ? site->step.terms.items[0] : site->stranger;
    return open_instance_with(site, site->choice & 64
                                        ? f_apply(theory, DO_LOOK_UP, site->stranger, other)
                                        : f_apply(theory, DO_DIVIDE, other, f_number(theory, 0)));
}

static bool use_unintroduced_name(Site *site) {
    Formula *name = f_variable(site->theory, F_FREE, NULL);
    return open_instance_with(site, name);
}

static void repeat(Site *site, Formula *fact) {
    site->step = site->choice & 64 ? (ProofStep){BY_SIMPLIFYING, .from = fact,
                                                 .result = simplified(&site->replay.branch, fact, JUST_TERMS)}
                                   : (ProofStep){BY_EVIDENCE, .result = fact};
    if (site->step.by == BY_EVIDENCE)
        PUSH(site->theory->region, site->step.terms, fact);
}

static bool cite_other_case(Site *site) {
    Replay *replay = &site->replay;
    const ProofStep *earlier = replay->at ? &replay->theorem->steps.items[site->choice % replay->at] : NULL;
    if (!earlier || !earlier->result || branch_has(&replay->branch, earlier->result) ||
        is_valid(site->theory, earlier->result))
        return false;
    repeat(site, earlier->result);
    return true;
}

static bool cite_unproved_lemma(Site *site) {
    Formula *lemma = site->step.from;
    if (!is_instance(&site->step) || lemma->kind != F_FORALL || !is_valid(site->theory, lemma))
        return false;
    Implication stronger = implication_of(site->theory, lemma);
    stronger.goal = strange_fact(site);
    site->step.from = f_implication(site->theory, stronger);
    return site->step.from->kind == F_FORALL && open_instance_with(site, site->stranger);
}

static bool cite_itself(Site *site) {
    repeat(site, site->replay.theorem->statement);
    return !branch_has(&site->replay.branch, site->replay.theorem->statement) &&
           site->replay.theorem->statement->kind != F_TRUE;
}

/* The stranger takes the place of a side of the equation: with that equation, or with one that says so. */
static bool rewrite_wrongly(Site *site) {
    ProofStep *step = &site->step;
    if (step->by != BY_REWRITING || step->with->kind != F_EQUAL)
        return false;
    Formula *side = step->with->args[occurs_in(step->with->args[1], step->from)];
    step->result = f_with(site->theory, step->from, side, site->stranger);
    step->with = site->choice & 64 ? step->with : f_equal(site->theory, side, site->stranger);
    return step->result != step->from;
}

static bool rewrite_by_other_fact(Site *site) {
    ProofStep *step = &site->step;
    const ProofStep *last = site->replay.at ? next_step(&site->replay) - 1 : NULL;
    Formula *fact = last ? last->result : NULL;
    if (!fact || (fact->kind != F_LESS && fact->kind != F_AT_MOST && fact->kind != F_UNEQUAL))
        return false;
    *step = (ProofStep){BY_REWRITING, .from = fact, .with = fact,
                        .result = f_of(site->theory, fact->kind, 0, fact->args[1], fact->args[0])};
    return true;
}

static bool conclude_more(Site *site) {
    Formula *result = site->step.result;
    if (!result || result->kind == F_FALSE || site->step.by == BY_EVIDENCE)
        return false;
    site->step.result = f_and(site->theory, result, strange_fact(site));
    return true;
}

static bool assume_more_in_case(Site *site) {
    return site->step.by == BY_CASE && conclude_more(site);
}

static bool close_early(Site *site) {
    site->step = (ProofStep){.by = BY_CLOSING};
    return true;
}

typedef struct {
    const char *name;
    bool (*plant)(Site *site);
} Fault;

static const Fault FAULTS[] = {{"the hypothesis at no smaller instance", induct_on_same},
                               {"a condition skipped", skip_condition},
                               {"a name that is not new", reuse_name},
                               {"a witness chosen at will", choose_witness},
                               {"an instance that may lack a value", instantiate_without_value},
                               {"a name that was not introduced", use_unintroduced_name},
                               {"a fact of another case", cite_other_case},
                               {"a lemma without proof", cite_unproved_lemma},
                               {"the statement cited in its proof", cite_itself},
                               {"a wrong rewriting", rewrite_wrongly},
                               {"rewriting with an inequality", rewrite_by_other_fact},
                               {"a step that concludes too much", conclude_more},
                               {"a case that assumes too much", assume_more_in_case},
                               {"a branch closed early", close_early}};

typedef struct {
    Prover *prover;
    Theory *theory;
    const Theorem *theorem;
    Chance *chance;
} Damaging;

/* The theory is as if the statement had not been proved yet, and is put back afterwards. */
static CheckOutcome outcome_of(Theory *theory, Theorem *theorem) {
    Map valid = theory->valid;
    theory->valid.entries = region_copy(theory->region, valid.entries, valid.capacity * sizeof(MapEntry));
    uint64_t *reason = map_at(theory->region, &theory->valid, theorem->statement->id);
    *reason = 0;
    CheckOutcome outcome = check_theorem(theory, theorem);
    if (is_valid(theory, theorem->statement))
        outcome = CHECK_ACCEPTED;
    map_release(theory->region, &theory->valid);
    theory->valid = valid;
    return outcome;
}

static void report(const Damaging *damaging, const char *fault, const char *trouble) {
    Text text = text_new(damaging->theory->region);
    if (trouble)
        write_formula(damaging->theory->store, &text, damaging->theorem->statement);
    printf("planted\t%s\t%s%s\n", fault, trouble ? trouble : "caught", text_string(&text));
}

static void expect_refusal(const Damaging *damaging, const char *fault, Theorem damaged) {
    report(damaging, fault, outcome_of(damaging->theory, &damaged) == CHECK_REFUSED ? NULL : "missed in ");
}

static Site first_site(const Damaging *damaging, uint64_t choice) {
    Theory *theory = damaging->theory;
    return (Site){start_replay(theory, damaging->theorem),
                  theory,
                  f_value(theory, string_value(theory->store, "stranger", strlen("stranger"))),
                  choice,
                  {0}};
}

static bool can_plant(Site *site, bool (*plant)(Site *site)) {
    site->step = *next_step(&site->replay);
    if (site->step.by == BY_CASE)
        return plant == assume_more_in_case && plant(site);
    return !is_contradictory(&site->replay.branch) && plant(site);
}

/* Plants it at one of the places that fit, each as likely as the others. False if there is none. */
static bool find_site(const Damaging *damaging, bool (*plant)(Site *site), Site *site) {
    uint64_t choice = below(damaging->chance, UINT32_MAX), fitting = 0;
    size_t place = 0;
    for (*site = first_site(damaging, choice); site->replay.at < damaging->theorem->steps.count;
         advance(&site->replay))
        if (can_plant(site, plant) && one_in(damaging->chance, ++fitting))
            place = site->replay.at;
    for (*site = first_site(damaging, choice); site->replay.at < place;)
        advance(&site->replay);
    return fitting && can_plant(site, plant);
}

/* The same proof without the fault must get through, or a refusal would show nothing. */
static void plant_in_step(const Damaging *damaging, Fault fault) {
    Site site;
    if (!find_site(damaging, fault.plant, &site))
        return;
    const ProofStep *sound = next_step(&site.replay);
    Theorem control = cut_short(&site.replay, sound->by == BY_CASE ? *sound : (ProofStep){.by = BY_LEAVING});
    if (outcome_of(damaging->theory, &control) != CHECK_UNFINISHED)
        report(damaging, fault.name, "refused even without it, in ");
    else
        expect_refusal(damaging, fault.name, cut_short(&site.replay, site.step));
}

static void leave_out_case(const Damaging *damaging) {
    ProofSteps steps = damaging->theorem->steps;
    size_t first = 0;
    for (size_t i = 0, cases = 0; i < steps.count; i++)
        first = steps.items[i].by == BY_CASE && one_in(damaging->chance, ++cases) ? i : first;
    Theorem damaged = *damaging->theorem;
    damaged.steps = (ProofSteps){0};
    for (size_t i = 0, open = 0; i < steps.count; i++) {
        Formulas cases = {0};
        open += i == first;
        if (!open)
            PUSH(damaging->theory->region, damaged.steps, steps.items[i]);
        else if (steps.items[i].by == BY_SPLITTING)
            alternatives_of(damaging->theory, steps.items[i].from, &cases);
        if (open && (steps.items[i].by == BY_SPLITTING || steps.items[i].by == BY_CLOSING))
            open = open + cases.count - 1;
    }
    if (first)
        expect_refusal(damaging, "a case left out", damaged);
}

static void find_numbers(Theory *theory, Formula *formula, Formulas *numbers) {
    if (formula->kind == F_VALUE && is_small(formula->value) && labs(small_of(formula->value)) < INT32_MAX)
        add_new_formula(theory, numbers, formula);
    for (size_t i = 0; i < formula->count; i++)
        find_numbers(theory, formula->args[i], numbers);
}

/* One of the numbers that are written in the formula, and one beside it. False if there is none. */
static bool find_slip(Theory *theory, Formula *formula, uint64_t choice, Formula *slip[2]) {
    Formulas numbers = {0};
    find_numbers(theory, formula, &numbers);
    if (numbers.count == 0)
        return false;
    slip[0] = numbers.items[choice % numbers.count];
    slip[1] = f_number(theory, small_of(slip[0]->value) + (choice & 64 ? 1 : -1));
    return true;
}

/* A number in the result is off by one, or a fact is not cited, or the step claims a contradiction. */
static bool miscalculate(Site *site) {
    ProofStep *step = &site->step;
    Formula *slip[2];
    if (step->by != BY_EVIDENCE)
        return false;
    if (find_slip(site->theory, step->result, site->choice, slip))
        step->result = f_with(site->theory, step->result, slip[0], slip[1]);
    else if (step->terms.count)
        step->terms.count--;
    else
        step->result = f_truth(site->theory, false);
    return true;
}

static void plant_in_arithmetic(const Damaging *damaging) {
    Site site;
    if (!find_site(damaging, miscalculate, &site))
        return;
    Theorem damaged = cut_short(&site.replay, site.step);
    bool refused = outcome_of(damaging->theory, &damaged) == CHECK_REFUSED;
    print_problem(refused ? "doubted" : "evident", &site.replay, &damaged.steps.items[site.replay.at]);
}

static Formulas all_with(Theory *theory, Formulas formulas, Formula *const change[2]) {
    Formulas changed = {0};
    for (size_t i = 0; i < formulas.count; i++)
        PUSH(theory->region, changed, f_with(theory, formulas.items[i], change[0], change[1]));
    return changed;
}

/* A number is off by one in the statement, and in each step but for the axioms and lemmas that it cites. */
static void prove_false_variant(const Damaging *damaging) {
    Theory *theory = damaging->theory;
    Theorem variant = *damaging->theorem;
    Formula *slip[2];
    if (!find_slip(theory, variant.statement, below(damaging->chance, UINT32_MAX), slip))
        return;
    variant.statement = f_with(theory, variant.statement, slip[0], slip[1]);
    if (!try_instances(damaging->prover, variant.statement, EFFORT_GLANCE, false).refuted)
        return;
    variant.ranks = all_with(theory, variant.ranks, slip);
    variant.steps = (ProofSteps){0};
    for (size_t i = 0; i < damaging->theorem->steps.count; i++) {
        ProofStep step = damaging->theorem->steps.items[i];
        Formula **parts[] = {&step.from, &step.with, &step.result};
        for (size_t j = 0; j < COUNT_OF(parts); j++)
            if (*parts[j] && !is_valid(theory, *parts[j]))
                *parts[j] = f_with(theory, *parts[j], slip[0], slip[1]);
        step.terms = all_with(theory, step.terms, slip);
        PUSH(theory->region, variant.steps, step);
    }
    expect_refusal(damaging, "the steps for a false variant", variant);
}

void damage_proof(Prover *prover, const Theorem *theorem, Chance *chance) {
    Damaging damaging = {prover, prover_theory(prover), theorem, chance};
    Theorem whole = *theorem;
    whole.steps.items =
        region_copy(damaging.theory->region, whole.steps.items, whole.steps.count * sizeof(ProofStep));
    /* A proof from before a set was admitted as a function may no longer fit the theory. */
    if (outcome_of(damaging.theory, &whole) != CHECK_ACCEPTED)
        return;
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++)
        plant_in_step(&damaging, FAULTS[i]);
    leave_out_case(&damaging);
    plant_in_arithmetic(&damaging);
    prove_false_variant(&damaging);
}
