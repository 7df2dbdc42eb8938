/* Testing a statement on small instances. */
#include "prover/samples.h"

enum { QUICK_INSTANCES = 80, RANDOM_WALKS = 60, IDLE_LEVELS = 24, DEAREST = 1 << 20, FURTHER_LEVELS = 2 };

#define QUICK_EFFORT (EFFORT_GLANCE * 2)

typedef struct {
    Formula *goal;
    Trial trial;
    size_t most;
    bool smallest;
    uint64_t weight; /* of the counterexample */
    Values rows;
} Testing;

static Assignment present_values(const Walk *walk) {
    Assignment assignment = {walk->variables, {0}};
    for (size_t i = 0; i < walk->variables.count; i++)
        PUSH(walk->prover->region, assignment.values, value_now(walk->prover, walk->variables.items[i]));
    return assignment;
}

static bool test_instance(Walk *walk) {
    Testing *testing = walk->context;
    Trial *trial = &testing->trial;
    Sampler *sampler = walk->prover->sampler;
    uint64_t weight = 0;
    for (size_t i = 0; testing->smallest && i < walk->variables.count; i++)
        weight += value_weight(value_now(walk->prover, walk->variables.items[i]));
    if (trial->refuted && weight >= testing->weight)
        return false;
    sampler->unsure = false;
    bool holds = evaluate_formula(walk->prover, testing->goal);
    if (sampler->unsure && !trial->undecided)
        trial->doubtful = present_values(walk);
    trial->undecided |= sampler->unsure;
    trial->tested += !sampler->unsure;
    if (!holds && !sampler->unsure) {
        trial->refuted = true;
        trial->counterexample = present_values(walk);
        testing->weight = weight;
    }
    return (trial->refuted && !testing->smallest) || trial->tested >= testing->most;
}

/* Cheap instances first. With a counterexample in hand it goes a little further, for a smaller one. */
static void walk_levels(Walk *walk, const Testing *testing) {
    const Budget *budget = walk->prover->region->budget;
    walk->exactly = true;
    for (int cost = 0, idle = 0, further = 0;
         cost < DEAREST && idle < IDLE_LEVELS && further <= FURTHER_LEVELS && budget->work < walk->until;
         cost++) {
        walk->choices = 0;
        if (walk_instances(walk, cost))
            break;
        idle = walk->choices ? 0 : idle + 1;
        further += testing->trial.refuted;
        if (further == 1 && effort_end(budget, EFFORT_BRIEF) < walk->until)
            walk->until = effort_end(budget, EFFORT_BRIEF);
    }
    walk->exactly = false;
}

static void walk_randomly(Walk *walk, size_t walks, Effort effort) {
    walk->randomly = true;
    walk->until = effort_end(walk->prover->region->budget, effort);
    for (size_t i = 0;
         i < walks && walk->prover->region->budget->work < walk->until && !walk_instances(walk, 0); i++)
        continue;
}

static Walk start_walk(Prover *prover, Formula *statement, Testing *testing, Effort effort, bool odd) {
    Implication parts = implication_of(prover->theory, statement);
    type_of(prover, statement);
    testing->goal = parts.goal;
    prover->sampler->odd = odd;
    prover->sampler->effort = effort > EFFORT_BRIEF ? EFFORT_BRIEF / 4 : EFFORT_GLANCE / 4;
    return (Walk){prover,        parts.variables, parts.conditions,
                  test_instance, testing,         .until = effort_end(prover->region->budget, effort)};
}

Trial try_instances(Prover *prover, Formula *statement, Effort effort, bool odd) {
    Testing testing = {.most = SIZE_MAX, .smallest = true};
    Walk walk = start_walk(prover, statement, &testing, effort, odd);
    walk_levels(&walk, &testing);
    size_t distinct = testing.trial.tested;
    testing.trial.exhaustive = prover->region->budget->work < walk.until;
    testing.trial.exhaustive |= walk.variables.count == 0;
    if (!testing.trial.refuted && !testing.trial.exhaustive)
        walk_randomly(&walk, SIZE_MAX, effort / 4);
    testing.trial.exhaustive &= !walk.skipped;
    testing.trial.tested = distinct;
    prover->sampler->odd = false;
    return testing.trial;
}

Trial quick_trial(Prover *prover, Formula *statement, bool odd) {
    Testing testing = {.most = QUICK_INSTANCES};
    Walk walk = start_walk(prover, statement, &testing, QUICK_EFFORT, odd);
    walk_levels(&walk, &testing);
    testing.most = SIZE_MAX;
    if (!testing.trial.refuted)
        walk_randomly(&walk, walk.variables.count ? RANDOM_WALKS : 0, QUICK_EFFORT);
    prover->sampler->odd = false;
    return testing.trial;
}

bool seems_true(Prover *prover, Formula *statement) {
    enum { SEEMS_FALSE = 1, SEEMS_TRUE };
    uint32_t key = numbered_form(prover, statement)->id;
    if (!map_get(&prover->verdicts, key)) {
        Trial trial = quick_trial(prover, statement, false);
        bool contradiction = implication_of(prover->theory, statement).goal->kind == F_FALSE;
        bool plausible = !trial.refuted && (contradiction || trial.tested > 0 || trial.undecided);
        *map_at(prover->region, &prover->verdicts, key) = plausible ? SEEMS_TRUE : SEEMS_FALSE;
    }
    return map_get(&prover->verdicts, key) == SEEMS_TRUE;
}

static bool keep_row(Walk *walk) {
    Testing *testing = walk->context;
    for (size_t i = 0; i < walk->variables.count; i++)
        PUSH(walk->prover->region, testing->rows, value_now(walk->prover, walk->variables.items[i]));
    return ++testing->trial.tested >= testing->most;
}

Values sample_rows(Prover *prover, Formulas variables, Formulas conditions, size_t most, bool odd) {
    Theory *theory = prover->theory;
    Testing testing = {.most = most - most / 4};
    Effort effort = most > QUICK_INSTANCES ? 4 * QUICK_EFFORT : QUICK_EFFORT / 2;
    Walk walk = start_walk(
        prover, f_implication(theory, (Implication){variables, conditions, f_truth(theory, false)}), &testing,
        effort, odd);
    walk.variables = variables;
    walk.visit = keep_row;
    walk_levels(&walk, &testing);
    testing.most = most;
    walk_randomly(&walk, most / 4, effort);
    prover->sampler->odd = false;
    return testing.rows;
}
