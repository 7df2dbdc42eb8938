#include "checker/algebra.h"

#include "value/sequence.h"

enum { LONGEST_SPELT = 256, MOST_REPEATS = 16, LONGEST_RANGE = 32 };

static bool is_written_string(const Formula *term) {
    return term->kind == F_VALUE && kind_of(term->value) == KIND_STRING &&
           size_of(term->value) <= LONGEST_SPELT;
}

static void add_pieces(Theory *theory, Formula *sequence, Formulas *pieces) {
    if (is_written_string(sequence))
        for (size_t i = 0; i < size_of(sequence->value); i++)
            PUSH(theory->region, *pieces,
                 f_value(theory, sequence_part(theory->store, sequence->value, i, i + 1)));
    else if (applies(sequence, DO_LIST))
        for (size_t i = 0; i < sequence->count; i++)
            PUSH(theory->region, *pieces, f_apply(theory, DO_LIST, sequence->args[i], NULL));
    else if (applies(sequence, DO_JOIN))
        for (size_t i = 0; i < sequence->count; i++)
            add_pieces(theory, sequence->args[i], pieces);
    else
        PUSH(theory->region, *pieces, sequence);
}

Formulas pieces_of(Theory *theory, Formula *sequence) {
    Formulas pieces = {0};
    add_pieces(theory, sequence, &pieces);
    return pieces;
}

/* Pieces that are all written out, as one. */
static Formula *merged(Theory *theory, Formula *const *pieces, size_t count) {
    Formulas items = {0};
    Value string = is_written_string(pieces[0]) ? pieces[0]->value : NO_VALUE;
    for (size_t i = 1; string && i < count; i++)
        string = sequence_join(theory->store, (Value[]){string, pieces[i]->value}, 2);
    for (size_t i = 0; !string && i < count; i++)
        PUSH(theory->region, items, pieces[i]->args[0]);
    Formula *whole =
        string ? f_value(theory, string) : f_make(theory, F_APPLY, DO_LIST, items.items, items.count);
    RELEASE(theory->region, items);
    return whole;
}

Formula *joined_pieces(Theory *theory, Formula *const *pieces, size_t count, Kinds kinds) {
    if (count == 0)
        return kinds & IS_LIST ? f_apply(theory, DO_LIST, NULL, NULL)
                               : f_value(theory, string_value(theory->store, "", 0));
    Formulas runs = {0};
    for (size_t i = 0, end = 1; i < count; i = end++) {
        while (end < count && ((is_written_string(pieces[i]) && is_written_string(pieces[end])) ||
                               (applies(pieces[i], DO_LIST) && applies(pieces[end], DO_LIST))))
            end++;
        PUSH(theory->region, runs, end - i > 1 ? merged(theory, pieces + i, end - i) : pieces[i]);
    }
    Formula *whole =
        runs.count == 1 ? runs.items[0] : f_make(theory, F_APPLY, DO_JOIN, runs.items, runs.count);
    RELEASE(theory->region, runs);
    return whole;
}

bool is_unit(Branch *branch, const Formula *piece) {
    return (applies(piece, DO_LIST) && piece->count == 1) || is_surely(branch, piece, IS_LETTER);
}

/* Since `w ++ w^n` is `w^n ++ w`, a power goes first. */
static Formula *normal_join(Theory *theory, Formulas pieces, Kinds kinds) {
    for (size_t i = 1; i < pieces.count; i++)
        for (size_t at = i;
             at && applies(pieces.items[at], DO_POWER) && pieces.items[at]->args[0] == pieces.items[at - 1];
             at--) {
            pieces.items[at - 1] = pieces.items[at];
            pieces.items[at] = pieces.items[at]->args[0];
        }
    Formula *whole = joined_pieces(theory, pieces.items, pieces.count, kinds);
    RELEASE(theory->region, pieces);
    return whole;
}

/* `reverse` or `chars`, piece by piece. */
static Formula *normal_walk(Branch *branch, const Formula *term, Kinds kinds) {
    Theory *theory = branch->theory;
    bool backwards = applies(term, DO_REVERSE);
    Formulas given = pieces_of(theory, term->args[0]), pieces = {0};
    for (size_t i = 0; i < given.count; i++) {
        Formula *piece = given.items[backwards ? given.count - 1 - i : i];
        if (is_unit(branch, piece))
            piece = backwards ? piece : f_apply(theory, DO_LIST, piece, NULL);
        else if (applies(piece, DO_POWER) && is_unit(branch, piece->args[0]))
            piece = backwards ? piece
                              : f_apply(theory, DO_POWER, f_apply(theory, DO_LIST, piece->args[0], NULL),
                                        piece->args[1]);
        else if (applies(piece, DO_REVERSE))
            piece = backwards
                        ? piece->args[0]
                        : f_apply(theory, DO_REVERSE, f_apply(theory, DO_CHARS, piece->args[0], NULL), NULL);
        else
            piece = f_apply(theory, (Operation)term->data, piece, NULL);
        add_pieces(theory, piece, &pieces);
    }
    RELEASE(theory->region, given);
    return normal_join(theory, pieces, kinds);
}

/* `w^(n + 2)` is `w^n ++ w ++ w`. */
static Formula *normal_repetition(Branch *branch, Formula *term, Kinds kinds) {
    Theory *theory = branch->theory;
    Polynomial times = {0};
    add_expanded(branch, &times, term->args[1], small_value(1));
    Value more = constant_part(times);
    if (!is_small(more) || small_of(more) < 0 || small_of(more) > MOST_REPEATS)
        return term;
    times.count -= small_of(more) != 0;
    Formula *rest = polynomial_term(theory, times);
    if (!is_surely(branch, rest, IS_NATURAL))
        return term;
    Formulas pieces = {0};
    if (times.count)
        PUSH(theory->region, pieces, f_apply(theory, DO_POWER, term->args[0], rest));
    for (int64_t i = 0; i < small_of(more); i++)
        add_pieces(theory, term->args[0], &pieces);
    return normal_join(theory, pieces, kinds);
}

/* NULL unless the operands are written out, and it has a value that is quick to compute. */
static Formula *evaluated(Theory *theory, const Formula *term) {
    Values values = {0};
    for (size_t i = 0; i < term->count && term->args[i]->value; i++)
        PUSH(theory->region, values, term->args[i]->value);
    Operation operation = (Operation)term->data;
    bool quick =
        values.count == term->count &&
        (!has_trait(operation, TRAIT_EXPLOSIVE) ||
         (operation == DO_RANGE && values.count == 2 && is_small(values.items[0] & values.items[1]) &&
          small_of(values.items[1]) - small_of(values.items[0]) < LONGEST_RANGE));
    Value value = quick ? operation_apply(theory->store, operation, values.items, values.count) : NO_VALUE;
    RELEASE(theory->region, values);
    return value ? f_value(theory, value) : NULL;
}

static Formula *normal_operand(void *branch, Formula *term) {
    return normal_term(branch, term);
}

static Formula *tidy_operand(void *branch, Formula *term) {
    return tidy_term(branch, term);
}

static Formula *normal_choice(Branch *branch, Formula *term) {
    Formula *test = simplified(branch, term->args[0], BY_FACTS);
    if (test->kind == F_TRUE || test->kind == F_FALSE)
        return normal_term(branch, term->args[test->kind == F_TRUE ? 1 : 2]);
    Formula *then = tidy_term(branch, term->args[1]), *otherwise = tidy_term(branch, term->args[2]);
    return then == otherwise ? then : f_if(branch->theory, test, then, otherwise);
}

/* A look-up in a tuple that is written out, or in a map that has just been changed. */
static Formula *normal_look_up(Branch *branch, Formula *term) {
    Theory *theory = branch->theory;
    Formula *changed = term->args[0], *key = term->args[1];
    if (applies(changed, DO_TUPLE) && is_small(key->value) &&
        (uint64_t)small_of(key->value) < changed->count && is_surely(branch, changed, IS_VALUE))
        return changed->args[small_of(key->value)];
    if (!applies(changed, DO_REPLACE) || !is_surely(branch, changed->args[0], IS_MAP) ||
        !is_surely(branch, changed, IS_VALUE) || !is_surely(branch, key, IS_VALUE))
        return term;
    return normal_choice(branch, f_if(theory, f_equal(theory, key, changed->args[1]), changed->args[2],
                                      f_apply(theory, DO_LOOK_UP, changed->args[0], key)));
}

Formula *with_normal_operands(Branch *branch, Formula *term) {
    Theory *theory = branch->theory;
    if (term->value || term->count == 0 || term->kind == F_IF)
        return term->kind == F_IF ? normal_choice(branch, term) : term;
    if (term->kind == F_LISTED)
        return f_make(
            theory, F_LISTED, 0,
            (Formula *[]){term->args[0], term->args[1], term->args[2], normal_term(branch, term->args[3])},
            4);
    Kinds kinds = term->kind == F_APPLY ? kinds_of(branch, term) : IS_MISSING;
    term = f_mapped(theory, term, is_arithmetic(term) ? tidy_operand : normal_operand, branch);
    Formula *value = term->kind == F_APPLY && !term->value ? evaluated(theory, term) : NULL;
    if (value || applies(term, DO_LOOK_UP))
        return value ? value : normal_look_up(branch, term);
    if ((kinds & ~IS_STRING) && (kinds & ~IS_LIST))
        return term;
    if (applies(term, DO_JOIN))
        return normal_join(theory, pieces_of(theory, term), kinds);
    if (applies(term, DO_POWER))
        return normal_repetition(branch, term, kinds);
    return applies(term, DO_REVERSE) || applies(term, DO_CHARS) ? normal_walk(branch, term, kinds) : term;
}

static bool is_measure(const Formula *term) {
    return term->kind == F_COUNT || term->kind == F_NODES || applies(term, DO_SIZE) ||
           applies(term, DO_SUM) || applies(term, DO_MEASURE);
}

Formula *normal_term(Branch *branch, Formula *term) {
    if ((!is_arithmetic(term) && !is_measure(term)) || !is_surely(branch, term, IS_NUMBER))
        return with_normal_operands(branch, term);
    Polynomial polynomial = {0};
    add_expanded(branch, &polynomial, term, small_value(1));
    Formula *normal = polynomial_term(branch->theory, polynomial);
    RELEASE(branch->theory->region, polynomial);
    return normal;
}

Formula *tidy_term(Branch *branch, Formula *term) {
    Formula *normal = normal_term(branch, term);
    if (!is_arithmetic(term) || normal == term || !is_surely(branch, term, IS_NUMBER))
        return normal;
    Formula *kept = with_normal_operands(branch, term);
    return normal->size < kept->size ? normal : kept;
}
