/* A proof as a model solution: its helpers, its cases, and the steps of each with their reasons. Private to
 * proof/, but for write_proof. */
#ifndef INDUCT_PROOF_WRITER_H
#define INDUCT_PROOF_WRITER_H

#include "explain/wording.h"
#include "proof/formulas.h"
#include "proof/outline.h"

typedef VECTOR(Phrase) Phrases;
typedef VECTOR(const Warrant *) Reasons;

typedef struct {
    Scribe scribe;
    Prover *prover;
    const Explainer *explainer;
    Region *region;
    ProofResult *result;
    VECTOR(const Proposition *) helpers; /* that are shown, in the order of their numbers */

    /* Of the proposition that is being written. */
    const Proposition *proposition;
    size_t claim;    /* which of those that it proves together */
    Formulas usual;  /* the names that the claim's variables have got */
    Phrases assumed; /* the induction hypotheses that are in sight */
    bool strong;     /* an induction hypothesis is used further down than at the direct parts */
    size_t depth;
} Writer;

/* Adds the lines, and gives how the claim is proved: "by induction on n", "directly". */
Phrase write_proof(const Explainer *explainer, Prover *prover, const Proposition *claim, bool descending,
                   ProofResult *result);

/* writer.c */
void add_sentence(Writer *writer, Phrase phrase);
/* What a strong induction hypothesis is about: "every smaller n". */
Phrase smaller_things(Writer *writer);

/* passages.c */
/* Its steps, up to the first split that a reader must see. Gives the part that this ends, and its `goal`. */
const ProofPart *write_steps(Writer *writer, const ProofPart *part, size_t first, Formula **goal);

/* reasons.c */
bool defines_function(const Writer *writer, const Warrant *warrant);
bool is_same_reason(const Writer *writer, const Warrant *a, const Warrant *b);
/* Unless it is there, or not worth a word. */
void add_reason(Writer *writer, Reasons *reasons, const Warrant *warrant);
/* What the steps cite. */
Reasons reasons_in(Writer *writer, StepList steps);
Phrase reasons_phrase(Writer *writer, Reasons reasons, bool arithmetic);

/* chains.c */
/* A goal, and why it has taken the place of the one before. */
typedef struct {
    Formula *goal;
    Reasons reasons;
} Stage;

typedef VECTOR(Stage) Stages;

/* Why the last goal holds. */
typedef struct {
    Phrase phrase;
    /* If arithmetic has shown it: */
    Reasons reasons;
    Formulas cited, others; /* the facts that it has from those reasons, and the rest */
    Phrase calculation;     /* the phrase without the reasons */
} Crossing;

void write_chain(Writer *writer, Stages stages, Crossing crossing);

/* cases.c */
void write_part(Writer *writer, const ProofPart *part, size_t first, Formula *goal);

#endif
