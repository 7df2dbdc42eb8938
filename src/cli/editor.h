/* Reading lines from a terminal through libedit, with history and the completion of names. */
#ifndef INDUCT_EDITOR_H
#define INDUCT_EDITOR_H

#include "induct.h"

typedef struct Editor Editor;

/* NULL if there is no memory. */
Editor *editor_new(const Induct *induct);
/* Also saves the history. */
void editor_free(Editor *editor);

/* A line with its line end, good until the next call. NULL at the end of input, or after Ctrl-C. */
const char *editor_read(Editor *editor, const char *prompt);

#endif
