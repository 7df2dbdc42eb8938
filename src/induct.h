/* Induct, an interpreter for inductive definitions: the one public header.
 *
 * The library never prints, exits or opens a file; the host does that for it. A handle owns all
 * that it allocates and copies what it is given. Handles share nothing, so each thread may have
 * its own. A callback must not call back into its handle. */
#ifndef INDUCT_H
#define INDUCT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define INDUCT_VERSION "0.1.0"

typedef struct Induct Induct;

/* The program's exit statuses. Of several, the highest counts. */
typedef enum {
    INDUCT_ANSWERED,
    INDUCT_NO,     /* no, no value, or a failed assertion */
    INDUCT_ERROR,  /* in the file, command or options */
    INDUCT_UNKNOWN /* a limit or an interrupt came first */
} InductStatus;

typedef enum { INDUCT_RESULTS, INDUCT_MESSAGES } InductStream;

typedef struct {
    double seconds;
    uint64_t layer; /* 0 in a search */
    uint64_t facts;
    uint64_t memory; /* bytes */
} InductProgress;

/* Takes UTF-8 text. False ends the command with INDUCT_ERROR and no further word,
 * unless the handle is "persistent". */
typedef bool InductWrite(void *context, InductStream stream, const char *bytes, size_t length);
/* Gives a file's bytes, which the host keeps until it is asked again; or NULL, with errno set. */
typedef const char *InductRead(void *context, const char *path, size_t *length);
/* Called often during long work. False interrupts the command. */
typedef bool InductPoll(void *context, const InductProgress *progress);

/* `read` and `poll` may be NULL. Gives NULL if there is no memory. */
Induct *induct_new(InductWrite *write, InductRead *read, InductPoll *poll, void *context);
void induct_free(Induct *induct);

/* Sets an option by its name on the command line, without the dashes: "format", "standalone",
 * "raw", "all", "let" (for files loaded later), "bound", "timeout", "memory" or "seed". A switch
 * takes NULL. Five more describe the host: "library", the folder that `use` looks in second;
 * "width", in columns; the switch "colour"; the switch "interactive", with which `quiz` asks its
 * questions one by one; and the switch "persistent", with which a command whose results cannot be
 * written still runs to its true status. */
InductStatus induct_set(Induct *induct, const char *option, const char *value);

/* Loads a rule file: `text`, or what the host reads at `path` if that is NULL. After an error the
 * file loaded before stays. */
InductStatus induct_load(Induct *induct, const char *path, const char *text, size_t length);

/* Runs commands, separated by `;` or line ends. */
InductStatus induct_run(Induct *induct, const char *commands, size_t length);

/* A quiz or a game writes one step, and then awaits a reply: an answer, a move, or a word such as
 * `quit`. After an error it awaits the same reply still. Other commands may run in between; a new
 * quiz or game ends it, and so does a load that succeeds. */
bool induct_awaits_reply(const Induct *induct);
InductStatus induct_reply(Induct *induct, const char *reply, size_t length);

/* Tests the loaded file's assertions, and that its exercises have solutions. */
InductStatus induct_check(Induct *induct);

/* Marks one student's answers to the loaded file's exercises. As text, that is a row of CSV, and before the
 * first a row of headings. Points that are lost or left to a person do not show in the status. */
InductStatus induct_mark(Induct *induct, const char *path);

/* Ends the output: the totals of all checks, and the end of a standalone document. */
InductStatus induct_finish(Induct *induct);

/* For a prompt: whether the text stops inside brackets or after an operator. */
bool induct_is_unfinished(Induct *induct, const char *commands, size_t length);

/* For completion: the commands, then the names in scope; NULL after the last. A name is good
 * until the next load. */
const char *induct_name(const Induct *induct, size_t index);
/* The code point that one of LaTeX's names, such as "\\vdash", stands for in a notation; else 0. */
uint32_t induct_symbol(const char *name, size_t length);

#ifdef __cplusplus
}
#endif

#endif
