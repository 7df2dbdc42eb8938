/* The commands about derivations. */
#include "command/handle.h"

#include "explain/derivation.h"

static void run_derive(Command *command) {
    Goal goal = read_goal(command);
    explain_derivations(command->explainer, goal.set, goal_facts(command, &goal));
}

const CommandEntry DERIVATION_COMMANDS[] = {{"derive", run_derive, true}, {0}};
