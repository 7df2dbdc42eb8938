/* The prompt's keys, beyond libedit's Emacs set. */
#ifndef INDUCT_KEYS_H
#define INDUCT_KEYS_H

#include <histedit.h>

void bind_keys(EditLine *line);

#endif
