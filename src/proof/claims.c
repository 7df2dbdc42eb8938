#include "proof/claims.h"

#include "checker/meaning.h"
#include "checker/tidying.h"
#include "classroom/allowance.h"
#include "explain/advice.h"
#include "program/fractions.h"
#include "proof/writer.h"

#define FIRST_TRIAL (2 * EFFORT_BRIEF)
#define LAST_TRIAL (2 * EFFORT_THOROUGH)

typedef struct {
    Explainer *explainer;
    Decision *decision;
    const Node *subject;
    Effort effort;
    bool odd, chosen;
    Facts facts;
} Deciding;

static void read_claim_for(void *context) {
    Deciding *deciding = context;
    Decision *decision = deciding->decision;
    const Program *program = deciding->explainer->program;
    const Lemma *lemma = decision->written.lemma;
    decision->proposition = NULL;
    decision->trial.undecided = false;
    decision->prover = prover_new(deciding->explainer,
                                  lemma ? (size_t)(lemma - program->lemmas.items) : program->lemmas.count);
    Proposition *proposition = state_claim(decision->prover, decision->written.question);
    decision->statement = proposition->theorem.statement;
    deciding->chosen = !deciding->subject || choose_subject(decision->prover, proposition, deciding->subject);
    decision->proposition = proposition;
}

/* False if a limit has stopped it. The prover must then be made anew. */
static bool take_stage(Deciding *deciding, void (*stage)(void *context), double share) {
    bool finished = within(deciding->explainer, (Allowance){0, share, false}, stage, deciding);
    deciding->decision->stopped |= !finished;
    return finished;
}

static void read_or_fail(Deciding *deciding) {
    if (take_stage(deciding, read_claim_for, 0.5) && !deciding->chosen)
        fail_at(deciding->explainer->diagnostics, deciding->subject->span,
                "the claim has no induction on this; name a variable that ranges over Nat, a grammar, lists "
                "or words, or a judgment left of `implies`");
}

static void look_for_counterexample(void *context) {
    Deciding *deciding = context;
    Decision *decision = deciding->decision;
    Trial trial = try_instances(decision->prover, decision->statement, deciding->effort, deciding->odd);
    if (trial.refuted &&
        is_confirmed(deciding->explainer, decision->written, trial.counterexample, 4 * EFFORT_THOROUGH))
        decision->verdict = VERDICT_FALSE;
    if (decision->verdict == VERDICT_FALSE || trial.tested >= decision->trial.tested)
        decision->trial = trial;
}

/* An instance that no search settles may be refuted by an invariant. */
static void settle_doubt(void *context) {
    Decision *decision = ((Deciding *)context)->decision;
    Theory *theory = prover_theory(decision->prover);
    Implication claim = implication_of(theory, decision->statement);
    Assignment values = decision->trial.doubtful;
    Formulas terms = {0};
    bool refuted = decision->trial.undecided && values.values.count == claim.variables.count;
    for (size_t i = 0; refuted && i < values.values.count; i++)
        PUSH(theory->region, terms, f_value(theory, values.values.items[i]));
    PUSH(theory->region, claim.conditions, f_of(theory, F_NOT, 0, claim.goal, NULL));
    for (size_t i = claim.conditions.count; refuted && i-- > 0;) {
        Formula *fact = f_gathered(theory, f_replaced(theory, claim.conditions.items[i],
                                                      claim.variables.items, terms.items, terms.count));
        prove_fact(decision->prover, fact);
        refuted = is_valid(theory, fact);
    }
    decision->trial.counterexample = values;
    decision->verdict = refuted ? VERDICT_FALSE : decision->verdict;
}

static void evaluate(void *context) {
    Deciding *deciding = context;
    deciding->facts.count = ask(deciding->explainer, deciding->decision->written.question).count;
    deciding->facts.complete = true;
}

/* The prover is not asked for advice here, since that is what is going on. */
static void try_evaluating(Deciding *deciding, Effort effort) {
    Decision *decision = deciding->decision;
    const struct Adviser *adviser = deciding->explainer->adviser;
    deciding->explainer->adviser = NULL;
    if (decision->verdict == VERDICT_OPEN && decision->written.question->head.count == 0 &&
        within(deciding->explainer, (Allowance){effort, 0.5, true}, evaluate, deciding)) {
        decision->verdict = deciding->facts.count ? VERDICT_PROVED : VERDICT_FALSE;
        decision->evaluated = true;
    }
    deciding->explainer->adviser = adviser;
}

static bool is_accepted(const Decision *decision) {
    return decision->proposition->proved && is_valid(prover_theory(decision->prover), decision->statement);
}

static void look_for_proof(void *context) {
    Deciding *deciding = context;
    Decision *decision = deciding->decision;
    prove_claim(decision->prover, decision->proposition, DEEPEST_HELPERS, deciding->effort);
    if (is_accepted(decision))
        decision->verdict = VERDICT_PROVED;
}

static void go_on_with(Deciding *deciding, void (*stage)(void *context), Effort effort, double share) {
    deciding->effort = effort;
    if (deciding->decision->verdict == VERDICT_OPEN && deciding->decision->proposition &&
        !take_stage(deciding, stage, share))
        read_or_fail(deciding);
}

Decision decide_claim(Explainer *explainer, WrittenClaim claim, const Node *subject) {
    Decision decision = {claim, VERDICT_OPEN, .prover = NULL};
    Deciding deciding = {explainer, &decision, subject, .odd = false};
    read_or_fail(&deciding);
    go_on_with(&deciding, look_for_counterexample, FIRST_TRIAL, 0.5);
    if (decision.verdict == VERDICT_OPEN && decision.proposition &&
        has_unranged_variable(decision.prover, decision.statement)) {
        admit_fractions(explainer->program);
        start_afresh(explainer);
        read_or_fail(&deciding);
        deciding.odd = true;
        go_on_with(&deciding, look_for_counterexample, FIRST_TRIAL / 2, 0.5);
        deciding.odd = false;
    }
    bool finite = !has_endless_range(claim.question);
    if (!subject && finite && decision.trial.exhaustive && !decision.trial.undecided)
        try_evaluating(&deciding, EFFORT_THOROUGH);
    go_on_with(&deciding, look_for_proof, PROOF_EFFORT, 0.7);
    go_on_with(&deciding, look_for_counterexample, LAST_TRIAL, 0.5);
    go_on_with(&deciding, settle_doubt, 0, 0.5);
    try_evaluating(&deciding, finite ? 2 * EFFORT_THOROUGH : EFFORT_BRIEF);
    return decision;
}

/* Whether the claim's last inequality has its greater side first. */
static bool is_descending(const Node *node, bool so_far) {
    for (size_t i = 0; i < node->children.count; i++)
        so_far = is_descending(child(node, i), so_far);
    return node->kind >= NODE_LESS && node->kind <= NODE_AT_LEAST ? node->kind >= NODE_GREATER : so_far;
}

typedef struct {
    Explainer *explainer;
    const Decision *decision;
    ProofResult result;
    Phrase method;
} Writing;

static void write_out(void *context) {
    Writing *writing = context;
    const Decision *decision = writing->decision;
    if (writing->result.verdict == VERDICT_PROVED ||
        sketch_proof(decision->prover, decision->proposition, writing->result.verdict == VERDICT_OPEN))
        writing->method = write_proof(writing->explainer, decision->prover, decision->proposition,
                                      is_descending(decision->written.text, false), &writing->result);
}

static Writing start_writing(Explainer *explainer, const Decision *decision) {
    const Lemma *lemma = decision->written.lemma;
    Phrase claim =
        spelt(explainer, lemma ? lemma->module : explainer->program->module, decision->written.text);
    return (Writing){explainer, decision, {.verdict = decision->verdict, .claim = claim}, {0}};
}

static void explain_open(Writing *writing) {
    Explainer *explainer = writing->explainer;
    const Decision *decision = writing->decision;
    size_t tested = decision->trial.tested;
    if (decision->proposition &&
        !within(explainer, (Allowance){4 * EFFORT_THOROUGH, 0.8, false}, write_out, writing))
        writing->result.lines.count = 0;
    if (writing->method.count && is_accepted(decision)) {
        writing->result.verdict = VERDICT_PROVED;
        return;
    }
    writing->result.summary =
        tested ? worded(explainer, "not proved, though it holds in the $n instance$s that $s tested", tested,
                        plural(tested), tested == 1 ? "was" : "were")
               : worded(explainer, "not proved, and no instance could be tested");
    if (writing->method.count && decision->proposition->theorem.ranks.count) {
        ProofLine first = {PROOF_TEXT, 0,
                           .phrase = worded(explainer, "This is how far it gets $p.", writing->method)};
        PUSH(explainer->region, writing->result.lines, first);
        memmove(writing->result.lines.items + 1, writing->result.lines.items,
                (writing->result.lines.count - 1) * sizeof first);
        writing->result.lines.items[0] = first;
    }
}

static void note_ranges(Explainer *explainer, const Decision *decision) {
    const Node *text = decision->written.text;
    if (text->kind == NODE_ALL && text->children.count > 1 && LAST(text->children)->kind == NODE_IMPLIES)
        diagnose(explainer->diagnostics, SEVERITY_NOTE, child(text, 0)->span,
                 "a comma makes this a claim of its own; to assume it, write `and` in place of the comma");
    else if (decision->proposition && has_unranged_variable(decision->prover, decision->statement))
        diagnose(explainer->diagnostics, SEVERITY_NOTE, NO_SPAN,
                 "a variable without a range stands for every value; `forall n in Nat: ...` gives it one");
}

void explain_decision(Explainer *explainer, Decision *decision) {
    Writing writing = start_writing(explainer, decision);
    if (decision->verdict == VERDICT_FALSE) {
        Prover *prover = decision->proposition ? decision->prover : prover_new(explainer, 0);
        explain_counterexample(
            explainer, prover,
            decision->proposition ? decision->statement : f_truth(prover_theory(prover), false),
            decision->evaluated ? (Assignment){0} : decision->trial.counterexample, writing.result);
        note_ranges(explainer, decision);
        return;
    }
    if (decision->verdict == VERDICT_OPEN)
        explain_open(&writing);
    else if (!decision->evaluated)
        write_out(&writing);
    decision->verdict = writing.result.verdict;
    if (writing.result.verdict == VERDICT_PROVED)
        writing.result.summary = decision->evaluated ? worded(explainer, "proved, by computing every case")
                                                     : worded(explainer, "proved, $p", writing.method);
    else if (decision->stopped)
        diagnose(explainer->diagnostics, SEVERITY_NOTE, NO_SPAN,
                 "a limit has cut the search short; --timeout and --memory lift those of time and memory");
    sink_send(explainer->sink, (Result){.kind = RESULT_PROOF, .proof = writing.result});
}

void explain_cases(Explainer *explainer, WrittenClaim claim, const Node *subject) {
    Decision decision = {claim, VERDICT_NONE, .prover = NULL};
    read_or_fail(&(Deciding){explainer, &decision, subject, .odd = false});
    Writing writing = start_writing(explainer, &decision);
    if (decision.proposition)
        write_out(&writing);
    if (!writing.method.count)
        fail_at(explainer->diagnostics, claim.text->span,
                "this claim has nothing to do an induction on; give a variable a range, as in `forall n in "
                "Nat: ...`, or put a judgment left of `implies`");
    writing.result.summary = worded(explainer, "to be proved $p", writing.method);
    sink_send(explainer->sink, (Result){.kind = RESULT_PROOF, .proof = writing.result});
}
