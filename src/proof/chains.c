/* An equation or inequality as a chain: down the left side, across, and up the right side. */
#include "proof/writer.h"

#include "checker/evident.h"
#include "value/fraction.h"

enum { LONG_CHAIN = 12 };

static bool is_relation_of_numbers(Branch *branch, const Formula *formula) {
    return (formula->kind == F_EQUAL || formula->kind == F_LESS || formula->kind == F_AT_MOST) &&
           is_surely(branch, formula->args[0], IS_NUMBER) && is_surely(branch, formula->args[1], IS_NUMBER);
}

typedef struct {
    Phrase term;
    Reasons reasons;
    bool arithmetic;
} ChainRow;

typedef VECTOR(ChainRow) ChainRows;

static bool are_definitions(const Writer *writer, Reasons reasons) {
    bool all = true;
    for (size_t i = 0; i < reasons.count; i++)
        all &= defines_function(writer, reasons.items[i]);
    return all;
}

/* What becomes of it is then no matter of arithmetic. */
static bool is_looked_up(const Formula *term) {
    return term->kind == F_CALL || term->kind == F_COUNT || term->kind == F_IF || applies(term, DO_SIZE);
}

/* One side's terms. Simplifying goes with the step before it, and one definition's steps go together. */
static ChainRows side_of_chain(Writer *writer, Stages stages, size_t side) {
    ChainRows rows = {0};
    RESERVE(writer->region, rows, stages.count + 1);
    for (size_t i = 0; i < stages.count; i++) {
        Stage stage = stages.items[i];
        Formula *term = stage.goal->args[side];
        ChainRow row = {formula_phrase(&writer->scribe, term), stage.reasons,
                        stage.reasons.count == 0 && is_surely(&writer->scribe.branch, term, IS_NUMBER) &&
                            !(i && is_looked_up(stages.items[i - 1].goal->args[side]))};
        if (i && is_same_phrase(row.term, LAST(rows).term))
            continue;
        Reasons before = i ? LAST(rows).reasons : (Reasons){0};
        bool same = before.count == 1 && stage.reasons.count == 1 &&
                    is_same_reason(writer, before.items[0], stage.reasons.items[0]);
        bool crowded = stages.count > LONG_CHAIN && before.count && are_definitions(writer, before) &&
                       are_definitions(writer, stage.reasons);
        if (rows.count < 2 || !(same || crowded || stage.reasons.count == 0)) {
            PUSH(writer->region, rows, row);
            continue;
        }
        LAST(rows).term = row.term;
        LAST(rows).arithmetic |= row.arithmetic && !are_definitions(writer, before);

        for (size_t j = 0; crowded && j < stage.reasons.count; j++) {
            Reasons more = {0};
            for (size_t k = 0; k <= LAST(rows).reasons.count; k++)
                add_reason(writer, &more,
                           k < LAST(rows).reasons.count ? LAST(rows).reasons.items[k]
                                                        : stage.reasons.items[j]);
            LAST(rows).reasons = more;
        }
    }
    return rows;
}

static void add_link(Writer *writer, const char *relation, Phrase term, Phrase reason) {
    ProofLine line = {PROOF_LINK, writer->depth, .phrase = term,
                      .reason = reason.count ? worded(writer->explainer, "by $p", reason) : reason};
    if (relation)
        phrase_add(writer->region, &line.label, WORD_SYMBOL, relation);
    PUSH(writer->region, writer->result->lines, line);
}

/* The coefficient that the sum has for a call or power of `part`, as a multiple of that in `part`; or
 * NO_VALUE. */
static Value share_of(Theory *theory, Polynomial part, Polynomial sum) {
    for (size_t i = 0; i < part.count; i++)
        for (size_t j = 0; j < sum.count; j++) {
            const Formula *monomial = part.items[i].monomial;
            if (monomial == sum.items[j].monomial && !monomial->value && monomial->kind != F_FREE)
                return number_fraction(theory->store, sum.items[j].coefficient, part.items[i].coefficient);
        }
    return NO_VALUE;
}

static Formula *sum_of(Theory *theory, Formula *sum, Value factor, Formula *term) {
    bool subtracted = sum && is_negative(factor);
    factor = subtracted ? number_subtract(theory->store, small_value(0), factor) : factor;
    term = factor == small_value(1) ? term : f_apply(theory, DO_MULTIPLY, f_value(theory, factor), term);
    return sum ? f_apply(theory, subtracted ? DO_SUBTRACT : DO_ADD, sum, term) : term;
}

static FormulaKind stricter(FormulaKind a, FormulaKind b) {
    return b == F_LESS || a == F_EQUAL ? b : a;
}

/* Takes the summands that have this factor out of the sum, and gives what they are without it. */
static Polynomial divide_out(Theory *theory, Polynomial *sum, const Formula *factor) {
    Polynomial quotient = {0}, rest = {0};
    for (size_t i = 0; i < sum->count; i++) {
        Formulas unknowns = unknowns_of(theory, sum->items[i].monomial);
        Polynomial others = {0};
        add_summand(theory, &others, f_number(theory, 1), sum->items[i].coefficient);
        bool found = false;
        for (size_t j = 0; j < unknowns.count; j++) {
            if (found || unknowns.items[j] != factor)
                others = product_of(theory, others,
                                    (Polynomial){&(Summand){unknowns.items[j], small_value(1)}, 1, 0});
            found |= unknowns.items[j] == factor;
        }
        add_summand(theory, found ? &quotient : &rest, others.items[0].monomial, others.items[0].coefficient);
    }
    *sum = rest;
    return quotient;
}

/* The term with one side of each of the facts in place of the other; NULL if none fits. `kind` becomes the
 * relation that this may have to the term. */
static Formula *with_facts_put_in(Branch *branch, Formula *term, Formulas facts, FormulaKind *kind) {
    Theory *theory = branch->theory;
    Polynomial rest = {0};
    Formula *sum = NULL, *plain = term;
    size_t found = 0;
    for (size_t i = 0; i < 2 * facts.count; i++) {
        Formula *fact = facts.items[i / 2],
                *side = is_relation_of_numbers(branch, fact) ? fact->args[i % 2] : NULL;
        if (!side || side->value || !side->count || !occurs_in(side, term))
            continue;
        plain = f_with(theory, plain, side, fact->args[1 - i % 2]);
        *kind = stricter(*kind, fact->kind);
        found++;
        i |= 1;
    }
    if (found == facts.count)
        return found ? plain : NULL;
    add_expanded(branch, &rest, term, small_value(1));
    for (size_t i = 0; i < 2 * facts.count; i++) {
        Formula *fact = facts.items[i / 2];
        if (!is_relation_of_numbers(branch, fact))
            continue;
        Polynomial part = {0};
        add_expanded(branch, &part, fact->args[i % 2], small_value(1));
        Value share = share_of(theory, part, rest);
        if (!share || !is_integer(share))
            continue;
        Formula *other = fact->args[1 - i % 2];
        Polynomial without = rest, quotient = part.count == 1 && part.items[0].coefficient == small_value(1)
                                                  ? divide_out(theory, &without, part.items[0].monomial)
                                                  : (Polynomial){0};
        if (quotient.count > 1)
            rest = without;
        else
            add_expanded(branch, &rest, fact->args[i % 2],
                         number_subtract(theory->store, small_value(0), share));
        sum = quotient.count > 1
                  ? sum_of(theory, sum, small_value(1),
                           f_apply(theory, DO_MULTIPLY, polynomial_term(theory, quotient), other))
                  : sum_of(theory, sum, share, other);
        *kind = stricter(*kind, fact->kind);
        i |= 1;
    }
    for (size_t i = 0; sum && i < rest.count; i++) {
        Summand summand = rest.items[i];
        bool subtracted = is_negative(summand.coefficient);
        if (subtracted)
            summand.coefficient = number_subtract(theory->store, small_value(0), summand.coefficient);
        sum = f_apply(theory, subtracted ? DO_SUBTRACT : DO_ADD, sum,
                      polynomial_term(theory, (Polynomial){&summand, 1, 0}));
    }
    return sum;
}

static const char *const RELATIONS[][2] = {
    [F_EQUAL] = {"=", "="}, [F_LESS] = {"<", ">"}, [F_AT_MOST] = {"<=", ">="}};

typedef struct {
    FormulaKind kind;
    Phrase reason;
} Link;

/* Whether arithmetic shows that the ends, the lesser one first, stand in this relation. */
static bool bears_out(Writer *writer, Formulas facts, FormulaKind kind, Formula *const *ends) {
    return is_evident(&writer->scribe.branch, facts, f_of(writer->scribe.theory, kind, 0, ends[0], ends[1]));
}

/* Two links in place of one: the cited facts are put into one `side` of the goal, and the rest is calculated.
 * Gives the term between them, or NULL. */
static Formula *find_middle(Writer *writer, Formula *goal, size_t side, Crossing crossing, Link *links) {
    FormulaKind first = F_EQUAL;
    Formula *middle = with_facts_put_in(&writer->scribe.branch, goal->args[side], crossing.cited, &first);
    if (!middle || (goal->kind == F_EQUAL && first != F_EQUAL))
        return NULL;
    Formula *terms[] = {goal->args[0], middle, goal->args[1]};
    Formulas both = {0};
    for (size_t i = 0; i < crossing.cited.count + crossing.others.count; i++)
        PUSH(writer->region, both,
             i < crossing.cited.count ? crossing.cited.items[i]
                                      : crossing.others.items[i - crossing.cited.count]);
    bool alone = bears_out(writer, crossing.cited, first, terms + side);
    if (!alone && !bears_out(writer, both, first, terms + side))
        return NULL;
    links[side] = (Link){first, alone ? reasons_phrase(writer, crossing.reasons, false) : crossing.phrase};
    bool exact =
        (goal->kind != F_LESS || first == F_LESS) && bears_out(writer, (Formulas){0}, F_EQUAL, terms + !side);
    links[!side] = exact ? (Link){F_EQUAL, worded(writer->explainer, "arithmetic")}
                         : (Link){first == F_LESS ? F_AT_MOST : goal->kind, crossing.calculation};
    return exact || bears_out(writer, crossing.others, links[!side].kind, terms + !side) ? middle : NULL;
}

static void write_crossing(Writer *writer, Formula *goal, size_t turned, Crossing crossing,
                           const Phrase *ends) {
    Link links[2] = {{0}};
    Formula *middle = NULL;
    for (size_t i = 0;
         !middle && i < 2 && crossing.reasons.count && is_relation_of_numbers(&writer->scribe.branch, goal);
         i++)
        middle = find_middle(writer, goal, turned ^ i, crossing, links);
    Phrase phrase = middle ? formula_phrase(&writer->scribe, middle) : ends[1];
    if (is_same_phrase(phrase, ends[0]) || is_same_phrase(phrase, ends[1])) {
        add_link(writer, RELATIONS[goal->kind][turned], ends[1], crossing.phrase);
        return;
    }
    add_link(writer, RELATIONS[links[turned].kind][turned], phrase, links[turned].reason);
    add_link(writer, RELATIONS[links[!turned].kind][turned], ends[1], links[!turned].reason);
}

void write_chain(Writer *writer, Stages stages, Crossing crossing) {
    Formula *goal = LAST(stages).goal;
    size_t turned = is_turned(&writer->scribe, stages.items[0].goal);
    ChainRows left = side_of_chain(writer, stages, turned), right = side_of_chain(writer, stages, !turned);
    for (size_t i = 0; i < left.count; i++)
        add_link(writer, i ? "=" : NULL, left.items[i].term,
                 i ? reasons_phrase(writer, left.items[i].reasons, left.items[i].arithmetic) : (Phrase){0});
    if (!is_same_phrase(LAST(left).term, LAST(right).term) || left.count + right.count == 2)
        write_crossing(writer, goal, turned, crossing, (Phrase[]){LAST(left).term, LAST(right).term});
    for (size_t i = right.count; i-- > 1;)
        add_link(writer, "=", right.items[i - 1].term,
                 reasons_phrase(writer, right.items[i].reasons, right.items[i].arithmetic));
}
