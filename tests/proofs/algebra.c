/* Holds the checker's algebra against plain evaluation. Each trial makes a random world, tells a branch some
 * things that are true there, and sees that whatever the algebra concludes is true there too.
 *
 * usage: algebra COUNT [FIRST]; trial number n is the same on every run. */
#include "terms.h"

#include "checker/evident.h"
#include "checker/laws.h"
#include "engine/effort.h"
#include "value/print.h"

#include <stdio.h>
#include <stdlib.h>

typedef enum { KINDS, NORMAL, TIDY, SIMPLIFIED, LAWS, UNKNOWNS, EVIDENT, PROPERTY_COUNT } Property;

static const char *const PROPERTIES[] = {"kinds_of",  "normal_term",    "tidy_term", "simplified",
                                         "law_about", "law_of_unknown", "is_evident"};

enum { MOST_REPORTS = 3, TRIALS_FOR_ONE_USE = 20 };

typedef struct {
    size_t uses; /* in which the algebra had something to say */
    size_t failures;
} Tally;

typedef struct {
    uint64_t seed;
    Tally *tallies;
    Region region;
    Store store;
    Maker maker;
    Branch branch;
    Formulas facts;
} Experiment;

static void write_line(Experiment *trial, Text *text, const char *label, const Formula *formula) {
    text_format(text, "  %s ", label);
    write_formula(&trial->store, text, formula);
    if (is_term(formula)) {
        Value value = value_in(&trial->maker.world, formula);
        text_format(text, ", which is %s",
                    value ? value_brief(&trial->store, value, 200) : "without a value");
    }
    text_char(text, '\n');
}

/* `result` is what the algebra has made of `given`; it may be NULL. */
static void expect(Experiment *trial, Property property, bool right, Formula *given, Formula *result) {
    if (right || trial->tallies[property].failures++ >= MOST_REPORTS)
        return;
    Text text = text_new(&trial->region);
    write_line(trial, &text, "given", given);
    if (result)
        write_line(trial, &text, "gives", result);
    for (size_t i = 0; i < trial->facts.count; i++)
        write_line(trial, &text, "knowing", trial->facts.items[i]);
    for (size_t i = 0; i < trial->maker.variables.count; i++)
        write_line(trial, &text, "with", trial->maker.variables.items[i].term);
    printf("FAILED trial %llu: %s\n%s", (unsigned long long)trial->seed, PROPERTIES[property],
           text_string(&text));
}

static void tell(Experiment *trial, Formula *fact) {
    PUSH(&trial->region, trial->facts, fact);
    branch_add(&trial->branch, fact);
    expect(trial, KINDS, !is_contradictory(&trial->branch), fact, f_truth(trial->branch.theory, false));
}

static void try_law(Experiment *trial, Property property, Formula *subject, Formula *law) {
    if (!law || law->kind == F_TRUE)
        return;
    trial->tallies[property].uses++;
    expect(trial, property, holds_in(&trial->maker.world, law), subject, law);
}

static void try_laws(Experiment *trial, Formula *subject) {
    for (Law law = LAW_NAME; law <= LAW_PARTS; law++)
        try_law(trial, LAWS, subject, law_about(trial->branch.theory, law, subject));
}

/* An unknown is a number, and the branch has been told so. If it is a fraction, it has 1 above the bar. */
static void try_unknown(Experiment *trial, Formula *unknown) {
    Branch *branch = &trial->branch;
    Theory *theory = branch->theory;
    if (applies(unknown, DO_FRACTION))
        unknown = f_apply(theory, DO_FRACTION, f_number(theory, 1), unknown->args[1]);
    size_t mark = branch_mark(branch);
    branch_add(branch, f_kind(theory, IS_NUMBER, unknown));
    try_law(trial, UNKNOWNS, unknown, law_of_unknown(branch, unknown));
    Formula *other = applies(unknown, DO_POWER)
                         ? f_apply(theory, DO_POWER, unknown->args[0], random_term(&trial->maker, 'e', 1))
                         : NULL;
    if (other && value_in(&trial->maker.world, other))
        try_law(trial, UNKNOWNS, unknown, law_of_powers(branch, unknown, other));
    branch_undo(branch, mark);
}

static void try_term(Experiment *trial, Formula *term) {
    World *world = &trial->maker.world;
    Value value = value_in(world, term);
    Kinds kinds = kinds_of(&trial->branch, term);
    trial->tallies[KINDS].uses += !(kinds & IS_MISSING);
    expect(trial, KINDS, kinds & (value ? value_kinds(value) : IS_MISSING), term,
           f_kind(world->theory, kinds, term));
    for (Property property = NORMAL; property <= TIDY; property++) {
        Formula *form = (property == NORMAL ? normal_term : tidy_term)(&trial->branch, term);
        trial->tallies[property].uses += form != term;
        expect(trial, property, value_in(world, form) == value, term, form);
    }
    if (value && is_number(value))
        try_unknown(trial, term);
}

/* The parts come first, so that the first report is about the smallest. */
static void try_parts(Experiment *trial, Formula *formula) {
    for (size_t i = 0; i < formula->count && !formula->value; i++)
        if (is_closed_formula(formula->args[i]))
            try_parts(trial, formula->args[i]);
    if (is_term(formula)) {
        if (formula->count)
            try_term(trial, formula);
        return;
    }
    bool truth = holds_in(&trial->maker.world, formula);
    for (Simplifying how = JUST_TERMS; how <= BY_FACTS; how++) {
        Formula *simple = simplified(&trial->branch, formula, how);
        trial->tallies[SIMPLIFIED].uses += simple != formula;
        expect(trial, SIMPLIFIED, holds_in(&trial->maker.world, simple) == truth, formula, simple);
    }
}

/* What is false must not be evident. That the opposite often is shows that the trials come close. */
static void try_evidence(Experiment *trial, Formula *formula) {
    Formula *wrong = with_truth(&trial->maker, formula, false), *right = f_not(trial->branch.theory, wrong);
    expect(trial, EVIDENT, !is_evident(&trial->branch, trial->facts, wrong), wrong, NULL);
    trial->tallies[EVIDENT].uses +=
        !is_plain_fact(&trial->branch, right) && is_evident(&trial->branch, trial->facts, right);
}

static void tell_about_variables(Experiment *trial) {
    Maker *maker = &trial->maker;
    Theory *theory = maker->world.theory;
    for (size_t i = 0; i < maker->variables.count; i++) {
        Formula *variable = maker->variables.items[i].term;
        Value value = value_in(&maker->world, variable);
        if (value && is_number(value) && one_in(&maker->chance, 4))
            tell(trial, f_equal(theory, variable, f_value(theory, value)));
        else if (!one_in(&maker->chance, 8))
            tell(trial, true_kinds(maker, variable));
    }
}

static void run_trial(void *context) {
    Experiment *trial = context;
    Maker *maker = &trial->maker;
    store_init(&trial->store, &trial->region);
    Program *program = NEW(&trial->region, Program);
    program->store = &trial->store;
    Theory *theory = theory_new(program, &trial->region);
    trial->branch.theory = theory;
    *maker = start_making(theory, trial->seed * 0x2545F4914F6CDD1DU);
    tell_about_variables(trial);
    for (uint64_t more = below(&maker->chance, 4); more > 0; more--)
        tell(trial, with_truth(maker, random_formula(maker, 2), true));
    Formula *formula = random_formula(maker, 2 + one_in(&maker->chance, 2));
    for (size_t i = 0; i < maker->made.count; i++)
        if (one_in(&maker->chance, 4))
            tell(trial, true_kinds(maker, maker->made.items[i].term));
    for (size_t i = 0; i < trial->facts.count; i++)
        try_parts(trial, trial->facts.items[i]);
    try_parts(trial, formula);
    try_evidence(trial, formula);
    try_laws(trial, formula);
    Formula *walked = random_term(maker, (Type)(one_in(&maker->chance, 4) ? maker->theme : 'l'), 2);
    try_laws(trial, walked);
    try_laws(trial, f_apply(theory, DO_SUM, walked, NULL));
}

static bool is_brief(void *context, const Budget *budget) {
    (void)context;
    return budget->work < EFFORT_BRIEF / 2;
}

int main(int count, char **arguments) {
    if (count != 2 && count != 3) {
        fputs("usage: algebra COUNT [FIRST]\n", stderr);
        return 2;
    }
    uint64_t trials = strtoull(arguments[1], NULL, 10),
             first = count > 2 ? strtoull(arguments[2], NULL, 10) : 0;
    Tally tallies[PROPERTY_COUNT] = {{0}};
    for (uint64_t seed = first; seed < first + trials; seed++) {
        Budget budget = {.keep_going = is_brief};
        Experiment trial = {seed, tallies, .facts = {0}};
        budget_start(&budget, 0, 0);
        region_init(&trial.region, &budget);
        /* A trial ends early if something in it is too large, or takes long. */
        budget_protect(&budget, run_trial, &trial);
        store_free(&trial.store);
        region_drop(&trial.region);
    }
    int failed = 0;
    for (Property property = KINDS; property < PROPERTY_COUNT; property++) {
        Tally tally = tallies[property];
        bool idle = tally.uses < trials / TRIALS_FOR_ONE_USE;
        printf("%s: %zu uses%s, %zu wrong\n", PROPERTIES[property], tally.uses, idle ? " (too few)" : "",
               tally.failures);
        failed += idle || tally.failures;
    }
    printf("%d passed, %d failed\n", PROPERTY_COUNT - failed, failed);
    return failed != 0;
}
