#include "proof/writer.h"

void add_sentence(Writer *writer, Phrase phrase) {
    PUSH(writer->region, writer->result->lines, (ProofLine){PROOF_TEXT, writer->depth, .phrase = phrase});
}

typedef VECTOR(const Proposition *) Propositions;

/* Each after those that it cites. What is shown in passing, and a lemma of the file, is only mentioned,
 * unless all is wanted. */
static void find_helpers(Writer *writer, const Proposition *proposition, Propositions *passing, Map *seen) {
    StepList steps = {0};
    add_all_steps(writer->region, outline_of_proof(writer->scribe.theory, &proposition->theorem), &steps);
    for (size_t i = 0; i < steps.count; i++) {
        const Proposition *cited =
            remark_of(steps.items[i])->warrant ? remark_of(steps.items[i])->warrant->proposition : NULL;
        if (!cited || (*map_at(writer->region, seen, word_of(cited)))++)
            continue;
        const Sink *sink = writer->explainer->sink;
        if (!sink->all && (cited->lemma ? !sink->without_file : cited->kind == RESULT_IS_SORTING)) {
            PUSH(writer->region, *passing, cited);
            continue;
        }
        find_helpers(writer, cited, passing, seen);
        PUSH(writer->region, writer->helpers, cited);
    }
}

static bool speaks_of_numbers(const Formula *formula) {
    bool found = formula->kind == F_KIND && !(formula->data & ~IS_NUMBER);
    for (size_t i = 0; !found && formula->kind == F_AND && i < formula->count; i++)
        found = speaks_of_numbers(formula->args[i]);
    return found;
}

static Formula *just_of_numbers(Theory *theory, Formula *statement) {
    Implication claim = implication_of(theory, statement);
    Formulas sorts = {0};
    add_conjuncts_of(theory, claim.goal, &sorts);
    claim.goal = f_truth(theory, true);
    for (size_t i = 0; i < sorts.count; i++)
        claim.goal =
            speaks_of_numbers(sorts.items[i]) ? f_and(theory, claim.goal, sorts.items[i]) : claim.goal;
    return f_implication(theory, claim);
}

/* Of most functions it is enough to know that they have values. What is known of numbers is said in full. */
static void mention_grounds(Writer *writer, Propositions passing) {
    Theory *theory = writer->scribe.theory;
    Phrases names = {0}, facts = {0};
    for (size_t i = 0; i < passing.count; i++) {
        Formulas claims = {0};
        if (passing.items[i]->lemma)
            add_sentence(writer,
                         worded(writer->explainer, "We use lemma $r: $p", passing.items[i]->lemma->name,
                                statement_phrase(&writer->scribe, passing.items[i]->theorem.statement)));
        else
            add_conjuncts_of(theory, passing.items[i]->theorem.statement, &claims);
        for (size_t j = 0; j < claims.count; j++) {
            Formula *goal = implication_of(theory, claims.items[j]).goal,
                    *first = goal->kind == F_AND ? goal->args[0] : goal;
            Formula *call = first->args[first_needed(first)];
            Phrase name = {0};
            if (call->kind == F_CALL)
                phrase_add(writer->region, &name, WORD_NAME, called_name(set_of_formula(call)));
            bool known = false;
            for (size_t k = 0; k < names.count; k++)
                known |= is_same_phrase(names.items[k], name);
            if (speaks_of_numbers(goal))
                PUSH(writer->region, facts,
                     statement_phrase(&writer->scribe, just_of_numbers(theory, claims.items[j])));
            else if (name.count && !known)
                PUSH(writer->region, names, name);
        }
    }
    if (names.count)
        add_sentence(writer, worded(writer->explainer,
                                    "A routine induction shows that $p $s one value, of the expected sort.",
                                    listed_phrases(writer->region, names.items, names.count, " and "),
                                    names.count > 1 ? "each have" : "has"));
    if (facts.count)
        add_sentence(writer,
                     worded(writer->explainer,
                            facts.count > 1 ? "$s, by routine inductions:" : "$s, by a routine induction: $p",
                            names.count ? "We also use" : "We use", facts.items[0]));
    writer->depth++;
    for (size_t i = 0; facts.count > 1 && i < facts.count; i++)
        add_sentence(writer, facts.items[i]);
    writer->depth--;
}

/* With the names that the claim's variables have in its statement. */
static Phrase rank_phrase(Writer *writer, Formula *rank, size_t claim) {
    Scribe *scribe = &writer->scribe;
    const Theorem *theorem = &writer->proposition->theorem;
    Implication parts = implication_of(
        scribe->theory, theorem->ranks.count > 1 ? theorem->statement->args[claim] : theorem->statement);
    Scribe own = {scribe->explainer, scribe->theory, .branch.theory = scribe->theory,
                  .descending = scribe->descending};
    name_variables(&own, parts.variables, parts.conditions);
    return formula_phrase(&own, rank);
}

Phrase smaller_things(Writer *writer) {
    Formula *rank = writer->proposition->theorem.ranks.items[writer->claim];
    if (rank->kind == F_JUDGE && !is_sorting(rank))
        return worded(writer->explainer, is_along_recursion(rank) ? "every recursive call"
                                                                  : "every fact with a lower derivation");
    return worded(writer->explainer, applies(rank, DO_SIZE) ? "every shorter $p" : "every smaller $p",
                  rank_phrase(writer, rank->count == 1 ? rank->args[0] : rank, writer->claim));
}

static Phrase method_of(Writer *writer, const ProofPart *whole) {
    const Explainer *explainer = writer->explainer;
    const Theorem *theorem = &writer->proposition->theorem;
    StepList steps = {0};
    add_all_steps(writer->region, whole, &steps);
    bool cited = has_open_case(whole), split = false;
    for (size_t i = 0; i < steps.count; i++) {
        cited |= remark_of(steps.items[i])->warrant &&
                 remark_of(steps.items[i])->warrant->kind == WARRANT_INDUCTION;
        split |= remark_of(steps.items[i])->inductive;
    }
    if (theorem->ranks.count == 0 || !(cited || split))
        return worded(explainer, "directly");
    Formula *rank = theorem->ranks.items[0];
    bool rules = rank->kind == F_JUDGE && !is_sorting(rank), recursion = is_along_recursion(rank);
    Phrase subject = rank_phrase(writer,
                                 recursion                    ? last_of(rank)
                                 : rank->count == 1 && !rules ? rank->args[0]
                                                              : rank,
                                 0);
    if (!cited)
        return worded(explainer, rules ? "by cases on the last rule for $p" : "by cases on $p", subject);
    if (theorem->ranks.count > 1)
        return worded(explainer, "by simultaneous $sinduction", rules ? "rule " : "");
    const char *strong = writer->strong || !split ? "strong " : "";
    return recursion                ? worded(explainer, "by induction along the recursion of $p", subject)
           : rules                  ? worded(explainer,
                            writer->strong ? "by induction on the height of the derivation of $p"
                                                            : "by rule induction on $p",
                                             subject)
           : applies(rank, DO_SIZE) ? worded(explainer, "by $sinduction on the length of $p", strong, subject)
           : rank->count == 1       ? worded(explainer, "by $sstructural induction on $p", strong, subject)
                                    : worded(explainer, "by $sinduction on $p", strong, subject);
}

/* Its lines, and then how it is proved. */
static Phrase write_theorem(Writer *writer, const Proposition *proposition) {
    Theory *theory = writer->scribe.theory;
    ProofPart *whole = outline_of_proof(theory, &proposition->theorem);
    size_t mark = branch_mark(&writer->scribe.branch);
    writer->proposition = proposition;
    writer->claim = writer->usual.count = writer->scribe.taken.count = 0;
    writer->strong = false;
    write_part(writer, whole, 0, f_not(theory, LAST(opening_of(theory, &proposition->theorem))));
    branch_undo(&writer->scribe.branch, mark);
    writer->scribe.taken.count = 0;
    return method_of(writer, whole);
}

static Phrase write_under_heading(Writer *writer, const Proposition *proposition, Phrase label) {
    PUSH(writer->region, writer->result->lines,
         (ProofLine){PROOF_LEMMA, 0, label, statement_phrase(&writer->scribe, proposition->theorem.statement),
                     .open = !proposition->proved});
    size_t place = writer->result->lines.count;
    writer->depth = 1;
    add_sentence(writer, (Phrase){0});
    Phrase method = write_theorem(writer, proposition);
    writer->result->lines.items[place].phrase =
        worded(writer->explainer, proposition->proved ? "We prove it $p." : "We try it $p.", method);
    writer->depth = 0;
    return method;
}

static bool has_bars(const Formula *formula) {
    bool found = applies(formula, DO_MEASURE);
    for (size_t i = 0; !found && i < formula->count; i++)
        found = has_bars(formula->args[i]);
    return found;
}

Phrase write_proof(const Explainer *explainer, Prover *prover, const Proposition *claim, bool descending,
                   ProofResult *result) {
    Theory *theory = prover_theory(prover);
    Writer writer = {{explainer, theory, .branch.theory = theory, .descending = descending,
                      .bars = has_bars(claim->theorem.statement)},
                     prover,
                     explainer,
                     explainer->region,
                     result,
                     .claim = 0};
    Propositions passing = {0};
    find_helpers(&writer, claim, &passing, &(Map){0});
    mention_grounds(&writer, passing);
    for (size_t i = 0; i < writer.helpers.count; i++)
        write_under_heading(
            &writer, writer.helpers.items[i],
            writer.helpers.items[i]->lemma
                ? worded(explainer, "Lemma $r", writer.helpers.items[i]->lemma->name)
                : worded(explainer, "$s $n",
                         writer.helpers.items[i]->kind == RESULT_IS_INVARIANT ? "Invariant" : "Lemma",
                         i + 1));
    if (writer.helpers.count == 0)
        return write_theorem(&writer, claim);
    Phrase method = write_under_heading(&writer, claim, worded(explainer, "Claim"));
    bool invariants = true;
    for (size_t i = 0; i < writer.helpers.count; i++)
        invariants &= writer.helpers.items[i]->kind == RESULT_IS_INVARIANT;
    const char *noun = invariants ? "invariant" : "lemma";
    return writer.helpers.count == 1
               ? worded(explainer, "$p, with $s $s", method, invariants ? "an" : "a", noun)
               : worded(explainer, "$p, with $n $ss", method, writer.helpers.count, noun);
}
