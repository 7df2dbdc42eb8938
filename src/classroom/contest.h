/* Two programs that are being compared, and the elements that they may disagree on. Private to `compare`. */
#ifndef INDUCT_CONTEST_H
#define INDUCT_CONTEST_H

#include "explain/explainer.h"
#include "value/translation.h"

typedef struct Side {
    Explainer *explainer;
    Set *set;
    const char *name;
    struct Side *other;
    Translation outward; /* to the other's store */
    Layers *layers;
    uint64_t reached; /* the last layer that was finished */
    uint32_t count;   /* its rows */
    size_t families;  /* or else its facts, if they have logic variables */
    bool whole;       /* no later layer adds anything */
    Map suspects;     /* by element */
    Values samples;   /* in place of layers that cannot be listed */
} Side;

/* An element that one side has, and that the other is not known to have. */
typedef struct {
    Side *side;
    Value element, translated; /* in that side's store, and in the other's */
    Value in_key;              /* the one of the two that is in the key's */
    uint64_t size;             /* without the value, if the key's set has values */
    size_t length;
    bool shared, lacking; /* what the other side has answered since */
} Suspect;

typedef struct {
    Side sides[2]; /* the key first */
    uint64_t last; /* layer */
    Effort effort; /* of each part of the search for a difference; 0 for a share of the limits */
    VECTOR(uint64_t) suspects;
    const Suspect *difference; /* the smallest that is known to be one, or NULL */
    bool unlistable;           /* a side's layers have ended in an error */
    bool askable;              /* the survey has found members, or has decided every value that it tried */
    bool answered;             /* the survey has found members, and has decided every value that it tried */
} Contest;

/* An element as a row of the side's set, or NULL if it has another form. */
Value *row_in(const Side *side, Value element);
/* The earlier one, if the element is a suspect already. */
Suspect *add_suspect(Contest *contest, Side *side, Value element);
/* Notes that the other side lacks it. */
void convict(Contest *contest, Suspect *suspect);
/* Sorts the suspects, smallest first, and asks for those that are smaller than any difference. */
void question_suspects(Contest *contest);

static inline Suspect *suspect_at(const Contest *contest, size_t position) {
    return pointer_of(contest->suspects.items[position]);
}

#endif
