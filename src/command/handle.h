/* What is behind an Induct handle, and one command on its way. Private to command/. */
#ifndef INDUCT_HANDLE_H
#define INDUCT_HANDLE_H

#include "classroom/dialogue.h"
#include "induct.h"
#include "render/render.h"
#include "syntax/parse.h"

typedef struct {
    double timeout;
    size_t memory;
    uint64_t bound, seed;
    bool seeded, interactive, persistent;
    const char *library;
    VECTOR(const char *) lets; /* NAME=EXPR */
} Options;

/* What a command works in. It ends with the command, unless that is a step of a game: then it is kept for the
 * next reply, so that a large game is solved once. Any other command starts afresh. */
typedef struct {
    Region region;
    Diagnostics diagnostics;
    Explainer *kept; /* or NULL */
} Workspace;

/* A rule file, with the values that it has. Loading again makes a new one. */
typedef struct {
    Region region;
    Store store;
    bool has_store;
    Program *program;
    DialogueStep *next_step; /* of the quiz or game that awaits a reply, or NULL */
    Text state;              /* its state, as canonical text */
    Workspace workspace;
    bool marking;    /* a row of marks has been written */
    Map known_marks; /* of the answers in those rows */
} Loaded;

struct Induct {
    InductWrite *write;
    InductRead *read;
    InductPoll *poll;
    void *context;
    Budget budget;
    Region region; /* for the options */
    Options options;
    Renderer renderer;
    Loaded *loaded; /* NULL before the first load */
    bool checked;
    CheckResult totals;
    bool interrupted;  /* the rest of the line is not to run */
    bool only_listing; /* the command has its status, so it need not outlast its reader */
};

typedef struct Command Command;

struct Command {
    Induct *induct;
    const Program *program;
    Region *region;
    Diagnostics *diagnostics;
    Sink sink;
    Explainer *explainer;
    Words words;
    void *argument; /* of the body */
    InductStatus status;
    bool keeps_tables; /* for the next reply */
    bool apart;        /* it is a part of another command */

    /* For a limit: what is then unknown, and how to send the answers so far, if there is a way. */
    Phrase question;
    void (*send_answers)(Command *command, Answers answers);
    const Rule *asked;
    size_t most_so_far; /* of those answers, unless all are wanted; 0 for a whole listing */
    Set *explained;     /* the set that they are facts of, if the command has a Q */
    void (*send_progress)(Command *command); /* in place of those: it says itself what is unknown */
    void *progress;
};

/* dialogues.c */
bool awaits_move(const Induct *induct);
bool awaits_rule(const Induct *induct);

/* run.c */
/* Runs a body as one command, in a region of its own and within the limits, and writes what comes of it. */
InductStatus run_command(Induct *induct, const char *text, void (*body)(Command *command), void *argument);
/* Likewise, with the tables that the command before has kept. */
InductStatus resume_command(Induct *induct, void (*body)(Command *command), void *argument);
void drop_kept_tables(Loaded *loaded);
/* Says why a stage stopped, writes its messages, and gives its status. */
InductStatus conclude_stage(Induct *induct, Diagnostics *diagnostics, Stop stop, InductStatus status,
                            const Engine *engine);
/* Says, without needing memory, that there is none. */
InductStatus report_exhaustion(Induct *induct);
void write_results(void *context, const char *bytes, size_t length);
void start_limits(Induct *induct);

/* load.c */
void free_loaded(Loaded *loaded);
/* As a Loader reads, with the handle as its context. */
const char *read_file(void *context, const char *path, size_t *length);
/* The host's file, or an error at `place`. */
const Source *read_source(Induct *induct, Diagnostics *diagnostics, const char *path, Span place);
/* With the handle's library and --let options; if `strict`, each of those must override something. Other
 * files come from the host, unless there is a loader. */
Program *load_source(Induct *induct, Store *store, Diagnostics *diagnostics, const Source *source,
                     const Loader *files, bool strict);

typedef struct {
    const char *name; /* NULL at the end of a table */
    void (*run)(Command *command);
    bool drawn; /* its results suit DOT */
} CommandEntry;

extern const CommandEntry LAYER_COMMANDS[], DERIVATION_COMMANDS[], PROOF_COMMANDS[], REASON_COMMANDS[],
    MARKING_COMMANDS[], DIALOGUE_COMMANDS[], STEP_COMMANDS[], SHEET_COMMANDS[];

/* commands.c */
void dispatch(Command *command);
/* The one that the words start with; NULL if they are a question. */
const CommandEntry *find_command(const Command *command);
/* NULL after the last. */
const char *command_name(size_t index);
/* The rest of the words as a Q. */
Goal read_goal(Command *command);
/* The same in two steps, for a command that looks at the text of Q first. */
const Node *read_claim(Command *command);
Goal claimed_goal(Command *command, const Node *node);
/* The facts that match Q. If a limit comes first, those found so far go to `explain`. */
Answers ask_goal_facts(Command *command, const Goal *goal, void (*explain)(Command *command, Answers facts));
/* Likewise; with none, it says so and sets the status. */
Answers goal_facts(Command *command, const Goal *goal, void (*explain)(Command *command, Answers facts));
/* `[n] [of SET]`; `last` is left alone if there is no n. */
Set *read_layers(Command *command, uint64_t *last);

/* proving.c */
/* The last one of that name, or NULL. */
const Lemma *lemma_named(const Program *program, const char *name);

/* query.c */
void run_query(Command *command);
/* For a question with no answer: points at one of its several calls that has no value, such as a mistyped
 * position. */
void note_missing_value(Command *command, const Rule *question);
/* The value of an expression that must be one natural number; the error says that `what` must come there. */
uint64_t ask_number(Command *command, const Node *node, const char *what);
uint64_t ask_layer_number(Command *command, const Node *node);

#endif
