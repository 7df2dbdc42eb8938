/* One run of the program: an Induct handle with the terminal and the file system as its host. */
#ifndef INDUCT_SESSION_H
#define INDUCT_SESSION_H

#include "cli/files.h"
#include "induct.h"

typedef struct {
    Induct *induct;
    char *library;       /* the folder of shipped rule files, or NULL */
    char *path;          /* of the rule file */
    InductStatus status; /* the highest so far */
    bool quit;
    bool one_dialogue; /* input is read only for the quiz or game that the command line began */
    int write_error;   /* the errno of a failed write to standard output */

    Buffer file;  /* the last one that was read */
    Buffer typed; /* the path or the commands being run, with a terminator */
    bool loading;
    Watch *watched; /* the rule file and those that it uses */

    char activity[48];     /* what progress says first: how many files have been marked, or "" */
    size_t written;        /* bytes of results */
    bool live;             /* standard error is a terminal that can erase a line */
    bool mid_line;         /* the cursor stands after output, where progress must not go */
    double progress_shown; /* the seconds that the line on the screen gives; 0 if there is none */
} Session;

/* False if there is no memory. The session must not move until it is closed. */
bool session_open(Session *session, const char *program);
/* Gives the exit status. */
int session_close(Session *session);

/* Takes in the status of a call to the library, after it. True if that is no error. */
bool session_note(Session *session, InductStatus status);
/* Writes to standard output. */
void session_print(Session *session, const char *text);
/* Says what errno holds, as an error. */
void session_fail(Session *session, const char *action);

/* Loads the file, or else the library's of that name. */
bool session_load(Session *session, const char *path);
/* Loads the file again if it, or one that it uses, has changed. */
void session_refresh(Session *session);
/* Runs the library's commands, or one of the program's own: `help`, `reload` and `quit`. During a quiz or a
 * game, the text is a reply. */
void session_run(Session *session, const char *commands, size_t length);
/* Marks each file in turn, until Ctrl-C or an error in the sheet itself. */
void session_mark(Session *session, char **paths, int count);

/* After `quit`, or a Ctrl-C that has not been forgotten. */
bool session_is_over(const Session *session);
/* Whether Ctrl-C was pressed; it is then forgotten. */
bool session_take_interrupt(void);

#endif
