/* The rules that a student may build on, as files of their own. They have nothing of the key, so that an
 * answer can `use` them. All in the selection's region. */
#ifndef INDUCT_GIVEN_H
#define INDUCT_GIVEN_H

#include "explain/selection.h"

typedef struct {
    VECTOR(const char *) files; /* for each of the selection's modules */
    const char *declaration;    /* the `judgment` line of the set that is to be defined, or "" */
    bool empty;
} Given;

/* The selected statements, but for the rules that ask `defined`, directly or not. */
Given given_files(Selection *selection, const Set *defined);
/* The answer, and after it the lines that give it all that. */
const Source *with_given(Diagnostics *diagnostics, const Given *given, const Source *answer,
                         const Set *defined);
/* A Loader's `read`, whose context is a Given. It knows no other file. */
const char *read_given(void *context, const char *path, size_t *length);

/* Drops what is said of those files, which a student never sees. If an unfinished answer has swallowed the
 * line that uses them, that is everything. */
void drop_given_messages(Diagnostics *diagnostics);

/* Whether the rules of the first set ask the second, directly or not. */
bool depends_on(const Selection *selection, const Set *set, const Set *other);

#endif
