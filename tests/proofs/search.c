/* Runs the search for a proof by itself, with no search for a counterexample before it. ../property/proofs.py
 * reads what it prints: lines whose fields have tabs between them.
 *
 * For each command there are the BY_EVIDENCE steps of all the proofs that were accepted on the way (smt.h),
 * then the faults that were planted in them (damage.h), and last `outcome`, `proved` or `open` or `stopped`,
 * and how many proofs the checker has refused. */
#include "damage.h"
#include "smt.h"

#include "classroom/allowance.h"
#include "program/fractions.h"
#include "syntax/parse.h"

#include <stdio.h>
#include <stdlib.h>

static const char USAGE[] =
    "usage: search EFFORT RULES COMMAND...\n"
    "RULES: the text of a rule file\n"
    "COMMAND: `prove CLAIM`, or `yes QUESTION` or `no QUESTION` to prove that answer\n";

enum { BOUND = 16 }; /* as the program has it without --bound */

typedef struct {
    Effort effort;
    const char *text; /* of the rules, then of each command */
    Store store;
    Diagnostics diagnostics;
    const Program *program;
    Chance chance;
    Explainer *explainer;
    Prover *prover;
    bool proved;
} Job;

static const Source *source_of(Job *job) {
    return source_new(&job->diagnostics, "input", job->text, strlen(job->text));
}

static void load(void *context) {
    Job *job = context;
    store_init(&job->store, job->diagnostics.region);
    job->program = program_load(&job->store, &job->diagnostics, &(Loader){0}, source_of(job));
}

static void search(void *context) {
    Job *job = context;
    Words words = split_commands(&job->diagnostics, source_of(job), NULL).items[0];
    bool claimed = words_take(&words, "prove"), some = words_take(&words, "yes");
    words_take(&words, "no");
    const Rule *question = ask_in_module(job->program, job->program->module, &job->diagnostics,
                                         words_conditions(&words, NULL), claimed);
    job->prover = prover_new(job->explainer, job->program->lemmas.count);
    Proposition *claim =
        claimed ? state_claim(job->prover, question) : state_answer(job->prover, question, some);
    job->proved = prove_claim(job->prover, claim, DEEPEST_HELPERS, job->effort);
}

static int by_statement(const void *a, const void *b) {
    uint32_t first = (*(const Theorem *const *)a)->statement->id,
             second = (*(const Theorem *const *)b)->statement->id;
    return (first > second) - (first < second);
}

/* Once the facts plainly contradict each other, a step needs no arithmetic. */
static void print_evidence(Theory *theory, const Theorem *theorem) {
    for (Replay replay = start_replay(theory, theorem); replay.at < theorem->steps.count; advance(&replay))
        if (next_step(&replay)->by == BY_EVIDENCE && !is_contradictory(&replay.branch))
            print_problem("step", &replay, next_step(&replay));
}

/* Of the proofs that a proved claim has led to, about two are damaged. */
static void examine_proofs(void *context) {
    Job *job = context;
    Theory *theory = prover_theory(job->prover);
    VECTOR(const Theorem *) theorems = {0};
    for (size_t i = 0; i < theory->valid.capacity; i++) {
        MapEntry entry = theory->valid.entries[i];
        if (entry.key && entry.value > AXIOM &&
            ((const Theorem *)pointer_of(entry.value))->statement->id == entry.key)
            PUSH(theory->region, theorems, pointer_of(entry.value));
    }
    if (theorems.count)
        qsort((void *)theorems.items, theorems.count, sizeof(Theorem *), by_statement);
    for (size_t i = 0; i < theorems.count; i++)
        print_evidence(theory, theorems.items[i]);
    for (size_t i = 0; job->proved && i < theorems.count; i++)
        if (one_in(&job->chance, (theorems.count + 1) / 2))
            damage_proof(job->prover, theorems.items[i], &job->chance);
}

static void discard(void *context, const Result *result) {
    (void)context;
    (void)result;
}

static void run_command(void *context) {
    static const Sink SINK = {.send = discard};
    Job *job = context;
    job->explainer = explainer_new(job->program, &job->diagnostics, &SINK, BOUND);
    if (within(job->explainer, (Allowance){8 * job->effort, 0, false}, search, job))
        within(job->explainer, (Allowance){0, 0, false}, examine_proofs, job);
}

static void print_messages(const Job *job) {
    for (size_t i = 0; i < job->diagnostics.list.count; i++)
        fprintf(stderr, "%s\n", job->diagnostics.list.items[i].message);
}

static void answer(Job *job, Budget *budget, const char *command) {
    Region region;
    region_init(&region, budget);
    store_begin_command(&job->store, &region);
    job->diagnostics = (Diagnostics){.region = &region};
    job->text = command;
    job->prover = NULL;
    job->proved = false;
    Stop stop = budget_protect(budget, run_command, job);
    if (stop != STOP_NONE)
        print_messages(job);
    printf("outcome\t%s\t%zu\n",
           job->proved         ? "proved"
           : stop == STOP_NONE ? "open"
                               : "stopped",
           job->prover ? prover_refusals(job->prover) : 0);
    fflush(stdout);
    program_end_command(job->program);
    store_end_command(&job->store);
    job->diagnostics = (Diagnostics){0};
    region_drop(&region);
}

int main(int count, char **arguments) {
    if (count < 3) {
        fputs(USAGE, stderr);
        return 2;
    }
    Budget budget = {0};
    Region lasting;
    budget_start(&budget, 0, 0);
    region_init(&lasting, &budget);
    Job job = {strtoull(arguments[1], NULL, 10), arguments[2], .diagnostics.region = &lasting};
    bool loaded = budget_protect(&budget, load, &job) == STOP_NONE;
    if (!loaded)
        print_messages(&job);
    for (int i = 3; loaded && i < count; i++) {
        job.chance.state = strlen(arguments[i]) * strlen(arguments[2]);
        answer(&job, &budget, arguments[i]);
    }
    store_free(&job.store);
    region_drop(&lasting);
    return loaded ? 0 : 2;
}
