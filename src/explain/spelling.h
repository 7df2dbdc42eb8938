/* Facts and pieces of rules as phrases, in the command's region. */
#ifndef INDUCT_SPELLING_H
#define INDUCT_SPELLING_H

#include "explain/explainer.h"

/* A column that is NO_VALUE is left open. The row is copied. */
ShownFact show_fact(const Explainer *explainer, const Set *set, const Value *row);

typedef struct Spelling {
    const Explainer *explainer;
    const Module *module; /* whose names the syntax uses */
    /* May be NULL. Adds something else for a node and gives true, or leaves the node to be spelt. */
    bool (*replace)(struct Spelling *spelling, const Node *node);
    void *context;
    Phrase phrase;
} Spelling;

/* Adds the syntax to the phrase, with the user's own brackets and our spaces. */
void spell(Spelling *spelling, const Node *node);
Phrase spelt(const Explainer *explainer, const Module *module, const Node *node);

/* The axiom in set-builder form. */
ShownFamily show_family(const Explainer *explainer, const Rule *family);

#endif
