/* What the commands about a sheet share. Private to command/. */
#ifndef INDUCT_TASKS_H
#define INDUCT_TASKS_H

#include "command/handle.h"
#include "explain/selection.h"

/* tasks.c. The text after an exercise's colon, read but not run. It lives in the command's region. */
typedef struct {
    AnswerKind answer;
    const char *text;
    Words words;          /* all of them, unless it defines */
    const char *subject;  /* what is to be derived or defined, or NULL */
    const Set *set;       /* that is to be defined, or that a command is about; or NULL */
    const Rule *question; /* or NULL */
    const Node *claim;    /* of a command that only a person marks, if it reads as conditions */
    Goal goal;            /* of a derivation */
} SheetTask;

/* An error if it has no exercise. */
const Sheet *sheet_of(const Command *command);
/* These unwind on an error in a task. */
SheetTask read_task(Command *command, const SheetExercise *exercise);
/* As the command that it is. */
void run_task(Command *command, const SheetTask *task);
/* A text of the sheet, in which backticks enclose formulas. */
Phrase sheet_text(Command *command, const char *text);
/* What the sheet shows. Only the rules for `defined` are withheld, or with NULL those that any exercise asks
 * for. */
Selection select_for_sheet(Command *command, const Set *defined);

/* run.c */
/* Runs a body within another command, as if it were one of its own: with a region, tables and limits to
 * itself. `ending` then sees what came of it, without limits, and before that region goes. All values that
 * the outer command had made are gone too. Only an interrupt or a failed write unwinds. */
void run_apart(Command *outer, void (*body)(Command *command), void (*ending)(Command *command, Stop stop),
               void *argument);
const char *limit_text(const Induct *induct, Region *region, Stop stop);

/* sheets.c. Sends the solution; it is an error if there is none. */
void solve_exercise(Command *command, const SheetExercise *exercise);

/* marking.c */
/* Loads another rule file with a store of its own, since a store fixes the order of constructors, and runs
 * the body on that. Without a loader, the file may `use` those of the host. */
void with_guest(Command *command, const Source *source, Loader *loader,
                void (*body)(Command *command, Explainer *guest, void *context), void *context);

/* graded_rules.c */
void grade_rules(Command *command, const Set *defined, const Source *answer, ExerciseMark *mark);

/* marks.c */
void run_mark(Command *command);

#endif
