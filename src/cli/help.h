/* What the program says about itself. */
#ifndef INDUCT_HELP_H
#define INDUCT_HELP_H

#include "cli/session.h"

/* For `induct` alone: how to start, and the library's files. */
void help_start(Session *session);
/* For --help. */
void help_usage(Session *session);
/* For `help`. */
void help_commands(Session *session);

#endif
