/* Commands from standard input. */
#ifndef INDUCT_INPUT_H
#define INDUCT_INPUT_H

#include "cli/session.h"

/* From a file or a pipe: runs each command as soon as it is complete. */
void run_stream(Session *session);
/* From a terminal, with line editing, until `quit` or the end of input. */
void run_prompt(Session *session);

#endif
