/* The commands that give reasons: `why` and `trace`. */
#include "command/handle.h"

#include "classroom/chain.h"
#include "explain/lettering.h"
#include "explain/lowest.h"
#include "explain/reasons.h"
#include "explain/schema_why.h"
#include "proof/adviser.h"

/* The goal as rows that no fact agrees with. */
static Answers failed_rows(Command *command, const Goal *goal, Answers facts) {
    Answers rows =
        facts.schemas ? goal_patterns(command->explainer, goal) : goal_rows(command->explainer, goal);
    command->status = INDUCT_NO;
    if (rows.count == 0) {
        phrase_add(command->region, &command->question, WORD_PROSE,
                   " fails, since a part of it has no value");
        say(command->explainer, command->question);
    }
    return rows;
}

/* `S ⇒* aab` fails for the reasons that `aab ∈ S` does, and those speak of the file's own rules. */
static Goal explained_goal(Command *command, const Node *claim) {
    Goal goal = claimed_goal(command, claim);
    const Lexicon *lexicon = lexicon_of(command->program->module);
    const Node *membership = lexicon ? as_membership(lexicon, command->diagnostics, goal.node) : NULL;
    return membership ? ask_goal(command->program, command->diagnostics, membership) : goal;
}

/* The search for reasons would not end either. */
static bool is_proved_no(Command *command) {
    bool proved = explain_proved_no(command->explainer, command->question);
    command->status = proved ? INDUCT_NO : command->status;
    return proved;
}

static void derive_facts(Command *command, Answers facts) {
    explain_derivations(command->explainer, command->explained, facts);
}

static void run_why(Command *command) {
    const Node *claim = read_claim(command);
    if (is_chain(claim)) {
        command->question = spelt(command->explainer, command->program->module, claim);
        command->status = explain_chain(command->explainer, claim) ? INDUCT_ANSWERED : INDUCT_NO;
        return;
    }
    Goal goal = explained_goal(command, claim);
    Answers facts = ask_goal_facts(command, &goal, derive_facts);
    if (is_proved_no(command))
        return;
    derive_facts(command, facts);
    Answers rows = facts.count ? (Answers){0} : failed_rows(command, &goal, facts);
    for (size_t i = 0; i < listed(command->explainer, rows.count); i++)
        sink_send(&command->sink,
                  (Result){.kind = RESULT_OUTLINE,
                           .outline = why_not(command->explainer, goal.set, answer_row(rows, i))});
}

static void send_trace(Command *command, Answers rows, bool hold) {
    if (rows.count)
        sink_send(&command->sink,
                  (Result){.kind = RESULT_OUTLINE,
                           .outline = trace_rows(command->explainer, command->explained, rows, hold)});
}

static void trace_found(Command *command, Answers facts) {
    send_trace(command, facts, true);
}

static void run_trace(Command *command) {
    Goal goal = explained_goal(command, read_claim(command));
    Answers facts = ask_goal_facts(command, &goal, trace_found);
    if (!is_proved_no(command))
        send_trace(command, facts.count ? facts : failed_rows(command, &goal, facts), facts.count > 0);
}

const CommandEntry REASON_COMMANDS[] = {{"why", run_why, false}, {"trace", run_trace, false}, {0}};
