/* Trying formulas on values. The engine answers the calls and judgments. Private to prover/. */
#ifndef INDUCT_PROVER_SAMPLES_H
#define INDUCT_PROVER_SAMPLES_H

#include "prover/attempt.h"

/* What the values in some places look like. Places that may share a value share a type. */
typedef struct ValueType {
    struct ValueType *merged; /* into this one; read the others only through type_root */
    Kinds kinds;              /* 0 if nothing is known */
    Numbers constructors;
    VECTOR(struct ValueType *) places; /* of its tuples */
    struct ValueType *item, *image;    /* of its collections and the keys of its maps; of their values */
    Values letters;
    Formulas sorts; /* conditions that some variable of this type has, said of the sampler's `hole` */
    VECTOR(Values) by_cost[2]; /* without and with odd values */
} ValueType;

struct Sampler {
    Map variable_types, set_types, constructor_types;
    Formula *hole;
    Map values;  /* of the variables, by their ids */
    Map answers; /* of the engine */
    Map patience, pools, lifted;
    bool unsure; /* the engine has not been able to tell */
    bool odd;
    Effort effort; /* for one call */
    uint64_t random;
};

/* types.c */
/* Learns what the formula says of types. Gives that of a term. */
ValueType *type_of(Prover *prover, Formula *formula);
ValueType *type_root(ValueType *type);
ValueType *column_type(Prover *prover, Set *set, size_t column);
/* Its places, and after them its own. */
ValueType **constructor_types(Prover *prover, uint32_t constructor);
/* What the term's sort may be, the weaker conditions first. */
Formulas sort_options(Prover *prover, ValueType *type, Formula *term);
/* Their conjunction, without those that a later one implies. */
Formula *strongest_sorts(Theory *theory, Formulas sorts);

/* evaluation.c */
static inline Value value_now(const Prover *prover, const Formula *variable) {
    return map_get(&prover->sampler->values, variable->id);
}

static inline void assign_value(Prover *prover, const Formula *variable, Value value) {
    *map_at(prover->region, &prover->sampler->values, variable->id) = value;
}

/* All its variables have values. */
Value evaluate_term(Prover *prover, Formula *term);
bool evaluate_formula(Prover *prover, Formula *formula);
/* The term's own operation, on other operands, which it may reorder. */
Value apply_symbol(Prover *prover, const Formula *term, Value *operands);
/* The rows that agree with the known columns. */
Facts known_facts(Prover *prover, Set *set, const Value *row);
bool holds_for(Prover *prover, Formula *formula, Formulas variables, const Value *values);

/* instances.c */
typedef struct Walk Walk;

/* Through the values of some variables that meet some conditions. Each choice has a cost: the size of a
 * value, or of a derivation. */
struct Walk {
    Prover *prover;
    Formulas variables, conditions;
    bool (*visit)(Walk *walk); /* true ends it */
    void *context;
    bool exactly; /* the costs must add up to what is given */
    bool randomly;
    bool skipped; /* some condition could not be decided */
    uint64_t until;
    size_t choices; /* 0 if it has seen all that there are */
};

bool walk_instances(Walk *walk, int cost);

/* stocks.c */
/* The values of a type, or the rows of a set, that have this cost; the first few thousand of them. */
Values values_of_cost(Prover *prover, ValueType *type, int cost);
Values rows_of_cost(Prover *prover, Set *set, int cost);
/* The number of nodes, with a number counting as its absolute value. */
uint64_t value_weight(Value value);

/* trials.c */
/* Rows of values for the variables: the cheapest ones, and some larger. */
Values sample_rows(Prover *prover, Formulas variables, Formulas conditions, size_t most, bool odd);
Trial quick_trial(Prover *prover, Formula *statement, bool odd);

#endif
