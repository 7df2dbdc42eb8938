/* An answer that is rules. They are loaded as a file of their own, which can use no other than what the sheet
 * gives. */
#include "command/tasks.h"

#include "classroom/allowance.h"
#include "classroom/compare.h"
#include "classroom/given.h"
#include "classroom/grading.h"
#include "classroom/spellings.h"
#include "notation/outline.h"

typedef struct {
    Command *command;
    const Set *defined;
    const Source *answer;
    Given given;
    Likeness likeness;
    bool loaded, warned;
} Trial;

/* Then Induct may have read it otherwise than it was meant. */
static bool is_warned_of(const Diagnostics *diagnostics, size_t first, const Source *answer) {
    bool warned = false;
    for (size_t i = first; i < diagnostics->list.count; i++) {
        const Diagnostic *message = &diagnostics->list.items[i];
        warned |= message->severity == SEVERITY_WARNING && message->span.source &&
                  strcmp(message->span.source->name, answer->name) == 0;
    }
    return warned;
}

static void compare_answer(Command *command, Explainer *student, void *context) {
    Trial *trial = context;
    trial->loaded = true;
    trial->likeness = compare_definition(command->explainer, student, (Set *)trial->defined);
}

static void try_answer(void *context) {
    Trial *trial = context;
    size_t messages = trial->command->diagnostics->list.count;
    const Source *source = trial->given.empty ? trial->answer
                                              : with_given(trial->command->diagnostics, &trial->given,
                                                           trial->answer, trial->defined);
    with_guest(trial->command, source, &(Loader){.read = read_given, .context = &trial->given},
               compare_answer, trial);
    trial->warned = is_warned_of(trial->command->diagnostics, messages, trial->answer);
}

/* `even(` is no attempt at a rule that a person could make sense of. */
static bool breaks_off(Command *command, const Source *answer) {
    const char *text = bare_answer(command->region, answer);
    return *text && !strchr(text, '\n') && !strchr(text, ')') && strchr("([{", text[strlen(text) - 1]);
}

static bool is_refused(Command *command, const Source *answer) {
    const Outline *outline = outline_of(&(Diagnostics){.region = command->region}, answer);
    if (outline->uses.count)
        diagnose(command->diagnostics, SEVERITY_ERROR, outline->uses.items[0]->span,
                 "an answer cannot `use` a file");
    else if (breaks_off(command, answer))
        diagnose(command->diagnostics, SEVERITY_ERROR, NO_SPAN,
                 "the answer breaks off before its first rule is whole");
    return command->diagnostics->errors > 0;
}

/* The sheet's names and notation may be what the answer builds on, or may be in its way. So both are tried.
 */
void grade_rules(Command *command, const Set *defined, const Source *answer, ExerciseMark *mark) {
    Selection shown = select_for_sheet(command, defined);
    command->diagnostics->list.count = 0;
    if (is_refused(command, answer)) {
        decide(mark, false);
        return;
    }
    Trial with = {command, defined, answer, given_files(&shown, defined),
                  .likeness.agreement = SETS_UNDECIDED},
          alone = with;
    alone.given = (Given){.empty = true};
    attempt(command->diagnostics, try_answer, &with);
    if (with.likeness.agreement != SETS_AGREE && !with.given.empty) {
        start_afresh(command->explainer);
        command->diagnostics->errors = 0;
        try_quietly(command->explainer, try_answer, &alone);
    }
    bool better = alone.loaded && (!with.loaded || alone.likeness.agreement == SETS_AGREE);
    Likeness likeness = better ? alone.likeness : with.likeness;
    if (likeness.agreement == SETS_AGREE || (better && likeness.reason))
        command->diagnostics->list.count = 0;
    drop_given_messages(command->diagnostics);
    bool warned = is_warned_of(command->diagnostics, 0, answer) ||
                  (better && alone.warned && likeness.agreement != SETS_AGREE);
    if (likeness.agreement != SETS_UNDECIDED && !warned)
        decide(mark, likeness.agreement == SETS_AGREE);
    if (likeness.reason)
        add_feedback(command->explainer, mark, worded(command->explainer, "$s", likeness.reason));
}
