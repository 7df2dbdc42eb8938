/* Why a rule does not yield a step's fact from the facts that it cites. */
#ifndef INDUCT_FAULT_H
#define INDUCT_FAULT_H

#include "classroom/checker.h"

typedef struct {
    Phrase phrase; /* a sentence that starts with the rule's name */
    size_t
        closeness; /* of several rules, the student probably meant the closest; 0 if it does not fit at all */
} Fault;

/* The rule must not be supported. */
Fault find_fault(Checker *checker, const Rule *rule, const Value *row);

#endif
