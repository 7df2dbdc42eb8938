/* The headings of cases, and their induction hypotheses. */
#include "proof/writer.h"

#include "checker/evident.h"

/* What a case says, with the rule's variables under older names where they have one. */
typedef struct {
    Formulas from, to;
    Formulas equations, conditions;
    Formulas narrowings; /* the conditions that give an older variable a narrower sort than its name has */
} Heading;

static Formula *renamed(Writer *writer, const Heading *heading, Formula *formula) {
    for (size_t i = 0; i < heading->from.count; i++)
        formula = f_with(writer->scribe.theory, formula, heading->from.items[i], heading->to.items[i]);
    return formula;
}

static void add_equation(Writer *writer, Heading *heading, Formulas fresh, Formula *given, Formula *pattern) {
    pattern = renamed(writer, heading, pattern);
    if (has_formula(fresh, pattern) && !occurs_in(pattern, given)) {
        PUSH(writer->region, heading->from, pattern);
        PUSH(writer->region, heading->to, given);
    } else if (is_constructed(given) && is_same_symbol(given, pattern)) {
        for (size_t i = 0; i < given->count; i++)
            add_equation(writer, heading, fresh, given->args[i], pattern->args[i]);
    } else if (given != pattern) {
        PUSH(writer->region, heading->equations, f_equal(writer->scribe.theory, given, pattern));
    }
}

static const ProofStep *naming_of(const ProofPart *part) {
    const ProofStep *first = part->steps.items[0];
    return first->by == BY_NAMING && first->from == part->opening->result ? first : NULL;
}

static Heading heading_of(Writer *writer, const ProofPart *part) {
    Theory *theory = writer->scribe.theory;
    const ProofStep *naming = naming_of(part);
    Formula *focus = remark_of(part->opening)->focus;
    Formulas all = {0}, row = part->opening->purpose == STEP_RULES
                                  ? (Formulas){focus->args, focus->count, 0}
                                  : (Formulas){&focus, part->opening->purpose == STEP_SHAPES, 0};
    Heading heading = {0};
    add_conjuncts_of(theory, naming ? naming->result : part->opening->result, &all);
    for (size_t i = 0, column = 0; i < all.count; i++) {
        bool head =
            column < row.count && all.items[i]->kind == F_EQUAL && all.items[i]->args[0] == row.items[column];
        if (head)
            add_equation(writer, &heading, naming ? naming->terms : (Formulas){0}, row.items[column++],
                         all.items[i]->args[1]);
        else
            PUSH(writer->region, heading.conditions, all.items[i]);
    }
    for (size_t i = 0; i < heading.equations.count; i++)
        heading.equations.items[i] = renamed(writer, &heading, heading.equations.items[i]);
    for (size_t i = 0; i < heading.conditions.count; i++) {
        Formula *condition = heading.conditions.items[i] =
            renamed(writer, &heading, heading.conditions.items[i]);
        if (writer->explainer->program->module->notation && is_sorting(condition) && condition->count == 1 &&
            condition->args[0]->kind == F_FREE && has_formula(heading.to, condition->args[0]) &&
            !is_wholeness(condition) && !is_implied_by_name(&writer->scribe, condition) &&
            !is_surely(&writer->scribe.branch, condition->args[0], IS_NUMBER | IS_STRING) &&
            !is_plain_fact(&writer->scribe.branch, condition))
            PUSH(writer->region, heading.narrowings, condition);
    }

    return heading;
}

/* The parts of `t` are `t1` and `t2`, or `t'`; the first item of `xs` is `x`. */
static void name_parts(Writer *writer, const ProofPart *part, const Heading *heading) {
    Scribe *scribe = &writer->scribe;
    const ProofStep *naming = naming_of(part);
    Formula *focus = remark_of(part->opening)->focus;
    bool shapes = part->opening->purpose == STEP_SHAPES,
         grammar = part->opening->purpose == STEP_RULES && set_of_formula(focus)->role == ROLE_GRAMMAR;
    Formula *subject =
        shapes ? focus
        : grammar && !column_variable(writer->explainer->program, writer->region, set_of_formula(focus), 0)
            ? focus->args[0]
            : NULL;
    const char *whole = subject && subject->kind == F_FREE ? name_of_variable(scribe, subject) : NULL;
    Formulas alike = {0};
    for (size_t i = 0; naming && whole && i < naming->terms.count; i++)
        for (size_t j = 0; j < heading->conditions.count; j++) {
            Formula *condition = heading->conditions.items[j]->kind == F_RANKED
                                     ? heading->conditions.items[j]->args[0]
                                     : heading->conditions.items[j];
            if (shapes ? i + 1 == naming->terms.count
                       : condition == f_with(scribe->theory, focus, subject, naming->terms.items[i]))
                add_new_formula(scribe->theory, &alike, naming->terms.items[i]);
        }
    for (size_t i = 0, number = 0; naming && i < naming->terms.count; i++) {
        Formula *variable = naming->terms.items[i];
        size_t stem = whole ? strcspn(whole, "'") : 0;
        const char *wish = !whole ? NULL
                           : !has_formula(alike, variable)
                               ? (stem == 2 && whole[1] == 's' ? region_string(writer->region, whole, 1) : "")
                           : alike.count > 1
                               ? format_string(writer->region, "%.*s%zu", (int)stem, whole, ++number)
                               : whole;
        if (!has_formula(heading->from, variable))
            name_variable(scribe, variable, wish, heading->conditions);
    }
}

static Phrase heading_phrase(Writer *writer, const ProofPart *part, const Heading *heading) {
    Phrases equations = {0}, conditions = {0};
    const Rule *rule = remark_of(part->opening)->warrant ? remark_of(part->opening)->warrant->rule : NULL;
    for (size_t i = 0; i < heading->equations.count; i++)
        PUSH(writer->region, equations, formula_phrase(&writer->scribe, heading->equations.items[i]));
    for (size_t i = 0; i < heading->conditions.count; i++) {
        Formula *condition = heading->conditions.items[i],
                *judgment = condition->kind == F_RANKED ? condition->args[0] : NULL;
        bool sort = is_sorting(condition) && condition->kind != F_IN && (equations.count || rule) &&
                    (condition->kind != F_KIND || !rule || !rule->statement || rule->module->notation ||
                     rule->set->role == ROLE_GRAMMAR);
        if ((!sort || has_formula(heading->narrowings, condition)) && !is_wholeness(condition) &&
            !(judgment && is_function(writer->scribe.theory, set_of_formula(judgment))) &&
            !(condition->with & WITH_RANK && condition->kind == F_IMPLIES && rule &&
              is_function(writer->scribe.theory, rule->set)))
            PUSH(writer->region, conditions, formula_phrase(&writer->scribe, condition));
    }
    Phrase first = listed_phrases(writer->region, equations.items, equations.count, NULL),
           second = listed_phrases(writer->region, conditions.items, conditions.count, NULL);
    if (!first.count && !second.count && heading->conditions.count && rule && rule->set->role == ROLE_GRAMMAR)
        return formula_phrase(&writer->scribe, heading->conditions.items[0]);
    return first.count && second.count ? worded(writer->explainer, "$p, where $p", first, second)
           : first.count               ? first
                                       : second;
}

static Formula *claim_of_writer(const Writer *writer, size_t index) {
    const Theorem *theorem = &writer->proposition->theorem;
    return theorem->ranks.count > 1 ? theorem->statement->args[index] : theorem->statement;
}

static bool bind_rank(Formula *pattern, Formula *term, Formulas variables, Formula **values) {
    for (size_t i = 0; i < variables.count; i++)
        if (pattern == variables.items[i]) {
            values[i] = values[i] ? values[i] : term;
            return values[i] == term;
        }
    bool fits = is_same_symbol(pattern, term);
    for (size_t i = 0; fits && i < pattern->count; i++)
        fits =
            pattern->args[i]->kind == F_CALL || bind_rank(pattern->args[i], term->args[i], variables, values);
    return fits;
}

/* An instance of one of the claims. The variables that the rank does not fix have no value. */
typedef struct {
    size_t claim;
    Formula **values;
} Smaller;

typedef VECTOR(Smaller) Smallers;

static void add_smaller(Writer *writer, Smallers *smallers, Formula *pattern, Formula *term, size_t claim) {
    Formulas variables = implication_of(writer->scribe.theory, claim_of_writer(writer, claim)).variables;
    Smaller smaller = {claim, NEW_ARRAY(writer->region, Formula *, variables.count + 1)};
    if (bind_rank(pattern, term, variables, smaller.values))
        PUSH(writer->region, *smallers, smaller);
}

static Smallers smaller_instances(Writer *writer, const ProofPart *part, const Heading *heading) {
    const Theorem *theorem = &writer->proposition->theorem;
    Smallers smallers = {0};
    for (size_t i = 0; !theorem->height && i < heading->conditions.count; i++)
        for (size_t j = 0; heading->conditions.items[i]->kind == F_RANKED && j < theorem->ranks.count; j++)
            add_smaller(writer, &smallers, theorem->ranks.items[j], heading->conditions.items[i]->args[0], j);
    Formula *shape = heading->equations.count ? heading->equations.items[0]->args[1] : NULL;
    Formula *before = !shape || part->opening->purpose != STEP_SHAPES ? NULL
                      : naming_of(part)                               ? LAST(naming_of(part)->terms)
                      : applies(shape, DO_ADD)                        ? shape->args[0]
                                                                      : NULL;
    for (size_t j = 0; before && j < theorem->ranks.count; j++)
        add_smaller(writer, &smallers,
                    theorem->ranks.items[j]->count == 1 ? theorem->ranks.items[j]->args[0]
                                                        : theorem->ranks.items[j],
                    before, j);
    return smallers;
}

static bool cites_hypothesis(const ProofStep *step) {
    return step->by == BY_APPLYING && remark_of(step)->warrant &&
           remark_of(step)->warrant->kind == WARRANT_INDUCTION;
}

/* Whether the term is the other, after some of the substitutions among the steps. */
static bool is_variant_of(Writer *writer, Formula *term, Formula *other, StepList steps) {
    Formulas variants = {0};
    PUSH(writer->region, variants, other);
    for (size_t i = 0; i < steps.count && variants.count < 256; i++)
        for (size_t side = 0;
             steps.items[i]->by == BY_REWRITING && steps.items[i]->with->kind == F_EQUAL && side < 2; side++)
            for (size_t j = 0, count = variants.count;
                 steps.items[i]->with->args[side]->kind == F_FREE && j < count; j++)
                add_new_formula(writer->scribe.theory, &variants,
                                f_with(writer->scribe.theory, variants.items[j],
                                       steps.items[i]->with->args[side], steps.items[i]->with->args[!side]));
    for (size_t i = 0; i < variants.count; i++)
        if (variants.items[i] == term || normal_term(&writer->scribe.branch, variants.items[i]) == term)
            return true;
    return false;
}

static bool is_use_of(Writer *writer, const ProofStep *use, Smaller smaller, StepList steps) {
    Formulas variables =
        implication_of(writer->scribe.theory, claim_of_writer(writer, smaller.claim)).variables;
    bool fits = use->terms.count == variables.count && use->from->args[0] == variables.items[0];
    for (size_t i = 0; fits && i < variables.count; i++)
        fits = !smaller.values[i] || is_variant_of(writer, use->terms.items[i], smaller.values[i], steps);
    return fits;
}

/* A denial, without the sorts that the names in it imply. */
static Formula *without_implied(Writer *writer, Formula *goal) {
    Theory *theory = writer->scribe.theory;
    Formulas denied = {0};
    Formula *rest = f_truth(theory, true);
    if (goal->kind == F_NOT)
        add_conjuncts_of(theory, goal->args[0], &denied);
    for (size_t i = 0; i < denied.count; i++)
        rest = is_implied_by_name(&writer->scribe, denied.items[i]) ? rest
                                                                    : f_and(theory, rest, denied.items[i]);
    return rest->kind == F_TRUE ? goal : f_not(theory, rest);
}

/* Whether the sequence is a piece of the one that the claim's own condition is about. */
static bool is_piece_of_case(Writer *writer, const Heading *heading, Formula *condition,
                             const Formula *piece) {
    Formulas variables =
        implication_of(writer->scribe.theory, claim_of_writer(writer, writer->claim)).variables;
    Formula *whole = f_replaced(writer->scribe.theory, last_of(condition), variables.items,
                                writer->usual.items, writer->usual.count);
    for (size_t i = 0; i < heading->equations.count; i++) {
        Formula *const *sides = heading->equations.items[i]->args;
        if (sides[0] == whole && applies(sides[1], DO_JOIN) &&
            has_formula(pieces_of(writer->scribe.theory, sides[1]), piece))
            return true;
    }
    return false;
}

/* A variable stays general if the proof needs it so, and in an exercise. */
static Phrase hypothesis_phrase(Writer *writer, const Heading *heading, Smaller smaller, StepList steps,
                                bool general) {
    Theory *theory = writer->scribe.theory;
    Implication claim = implication_of(theory, claim_of_writer(writer, smaller.claim)),
                shown = {.goal = without_implied(writer, claim.goal)};
    for (size_t i = 0; i < claim.variables.count; i++) {
        bool varies = general || smaller.claim != writer->claim;
        for (size_t j = 0; !smaller.values[i] && !varies && j < steps.count; j++)
            varies = cites_hypothesis(steps.items[j]) &&
                     steps.items[j]->terms.count == claim.variables.count &&
                     steps.items[j]->terms.items[i] != writer->usual.items[i];
        if (!smaller.values[i] && varies)
            PUSH(writer->region, shown.variables, claim.variables.items[i]);
        smaller.values[i] = smaller.values[i] || varies ? smaller.values[i] : writer->usual.items[i];
    }
    Formula *rank = writer->proposition->theorem.ranks.items[smaller.claim];
    for (size_t i = 0; i < claim.conditions.count; i++) {
        Formula *condition = claim.conditions.items[i],
                *instance = f_replaced(theory, condition, claim.variables.items, smaller.values,
                                       claim.variables.count);
        bool given =
            is_closed_formula(instance) &&
            ((condition->kind == F_EVERY &&
              (applies(rank, DO_SIZE) || is_piece_of_case(writer, heading, condition, last_of(instance)))) ||
             is_plain_fact(&writer->scribe.branch, instance) ||

             (is_sorting(condition) && is_evident(&writer->scribe.branch, heading->conditions, instance)));
        if (!given && !is_implied_by_name(&writer->scribe, condition) &&
            (is_term(rank) || condition != stated_judgment(theory, rank)))
            PUSH(writer->region, shown.conditions, condition);
    }
    Formula *body =
        f_replaced(theory, f_implication(theory, (Implication){{0}, shown.conditions, shown.goal}),
                   claim.variables.items, smaller.values, claim.variables.count);
    if (body->kind == F_FALSE && !is_term(rank))
        body = f_not(theory, f_replaced(theory, stated_judgment(theory, rank), claim.variables.items,
                                        smaller.values, claim.variables.count));
    return formula_phrase(&writer->scribe, f_quantifier(theory, F_FORALL, shown.variables, body));
}

static void write_hypotheses(Writer *writer, const ProofPart *part, const Heading *heading) {
    Smallers smallers = smaller_instances(writer, part, heading);
    StepList steps = {0};
    add_all_steps(writer->region, part, &steps);
    bool open = has_open_case(part), further = false;
    size_t first = writer->assumed.count;
    for (size_t j = 0; j < steps.count; j++) {
        bool near = !cites_hypothesis(steps.items[j]);
        for (size_t i = 0; !near && i < smallers.count; i++)
            near = is_use_of(writer, steps.items[j], smallers.items[i], steps);
        further |= !near;
    }
    for (size_t i = 0; i < smallers.count && !further; i++) {
        bool used = open;
        for (size_t j = 0; !used && j < steps.count; j++)
            used = cites_hypothesis(steps.items[j]) &&
                   is_use_of(writer, steps.items[j], smallers.items[i], steps);
        if (used)
            PUSH(writer->region, writer->assumed,
                 hypothesis_phrase(writer, heading, smallers.items[i], steps, open));
    }
    size_t count = writer->assumed.count - first;
    writer->strong |= further;
    if (further)
        add_sentence(writer, worded(writer->explainer, "Induction hypothesis: the claim holds for $p.",
                                    smaller_things(writer)));
    if (count == 1)
        add_sentence(writer, worded(writer->explainer, "Induction hypothesis: $p", LAST(writer->assumed)));
    if (count > 1)
        add_sentence(writer, worded(writer->explainer, "Induction hypotheses:"));
    writer->depth++;
    for (size_t i = first; count > 1 && i < writer->assumed.count; i++)
        add_sentence(writer, writer->assumed.items[i]);
    writer->depth--;
}

static Formula *goal_in_case(Writer *writer, const Heading *heading, Formula *goal) {
    for (size_t i = 0; i < heading->equations.count; i++)
        if (heading->equations.items[i]->args[0]->kind == F_FREE)
            goal = f_with(writer->scribe.theory, goal, heading->equations.items[i]->args[0],
                          heading->equations.items[i]->args[1]);
    return goal;
}

/* A bound on a variable alone shows in the heading, and a judgment shows where a proof takes it apart. */
static bool is_worth_stating(Theory *theory, Formula *condition, bool judgments) {
    bool bound = (condition->kind == F_LESS || condition->kind == F_AT_MOST) && condition->args[0]->value &&
                 condition->args[1]->kind == F_BOUND;
    return !bound && !is_sorting(condition) && (judgments || !judgment_in(theory, condition));
}

/* What the claim assumes in this case; and what it denies, if a contradiction is to be shown. */
static void write_suppositions(Writer *writer, const Heading *heading, bool denying, bool open) {
    Theory *theory = writer->scribe.theory;
    Implication claim = implication_of(theory, claim_of_writer(writer, writer->claim));
    Formula *rank = writer->proposition->theorem.ranks.items[writer->claim],
            *supposed = f_truth(theory, true);
    Formulas all = claim.conditions;
    size_t denied = all.count - (denying && all.count && claim.goal->kind == F_FALSE);

    if (denying && claim.goal->kind == F_NOT)
        add_conjuncts_of(theory, claim.goal->args[0], &all);
    for (size_t i = 0; i < all.count; i++) {
        Formula *said =
            f_replaced(theory, all.items[i], claim.variables.items, writer->usual.items, writer->usual.count);
        Formula *here = goal_in_case(writer, heading, said);
        bool own = !is_term(rank) && all.items[i] == stated_judgment(theory, rank);
        if (!own && (i >= denied ? !is_implied_by_name(&writer->scribe, all.items[i])
                                 : (here != said || denying || open) &&
                                       is_worth_stating(theory, all.items[i], denying || open)))
            supposed = f_and(theory, supposed, here);
    }
    if (supposed->kind != F_TRUE)
        add_sentence(writer, worded(writer->explainer, denying ? "Suppose that $p." : "Assume $p.",
                                    formula_phrase(&writer->scribe, supposed)));
}

static Phrase rule_name(Writer *writer, const ProofPart *part) {
    const Warrant *warrant = remark_of(part->opening)->warrant;
    return warrant && warrant->rule->set->role != ROLE_GRAMMAR
               ? worded(writer->explainer, "$r", warrant->rule->name)
               : (Phrase){0};
}

/* With `alone`, it is the only case that can arise, and needs no heading. */
static void write_case(Writer *writer, const ProofPart *part, Formula *goal, size_t number, bool alone) {
    const Explainer *explainer = writer->explainer;
    Scribe *scribe = &writer->scribe;
    const Remark *remark = remark_of(part->opening);
    size_t taken = scribe->taken.count, mark = branch_mark(&scribe->branch), assumed = writer->assumed.count;
    bool of_goal = part->opening->purpose == STEP_PARTS,
         of_claim = of_goal && writer->proposition->theorem.ranks.count > 1 && writer->usual.count == 0;
    Heading heading = of_goal ? (Heading){0} : heading_of(writer, part);
    for (size_t i = 0; i < heading.conditions.count; i++)
        if (is_sorting(heading.conditions.items[i]))
            branch_add(&scribe->branch, heading.conditions.items[i]);
    for (size_t i = 0; i < heading.from.count; i++)
        *map_at(writer->region, &scribe->aliases, heading.from.items[i]->id) = word_of(heading.to.items[i]);
    if (!of_goal)
        name_parts(writer, part, &heading);
    Phrase name = of_goal ? (Phrase){0} : rule_name(writer, part);
    Phrase phrase = of_claim  ? statement_phrase(scribe, claim_of_writer(writer, number))
                    : of_goal ? formula_phrase(scribe, remark->goal)
                              : heading_phrase(writer, part, &heading);
    if (alone && name.count)
        add_sentence(writer,
                     worded(explainer,
                            phrase.count ? "Only rule $p concludes $p, so $p." : "Only rule $p concludes $p.",
                            name, formula_phrase(scribe, remark->focus), phrase));
    else if (alone)
        add_sentence(writer, worded(explainer, "Only the case $p can arise.", phrase));
    else
        PUSH(writer->region, writer->result->lines,
             (ProofLine){PROOF_CASE, writer->depth,
                         of_goal      ? worded(explainer, "Part $n", number + 1)
                         : name.count ? worded(explainer, "Case $p", name)
                                      : worded(explainer, "Case"),
                         phrase, .open = has_open_case(part) && writer->result->verdict != VERDICT_NONE});
    writer->depth += !alone;
    for (size_t i = 0; i < heading.conditions.count; i++)
        branch_add(&scribe->branch, heading.conditions.items[i]);
    writer->claim = of_claim ? number : writer->claim;
    if (remark->inductive)
        write_hypotheses(writer, part, &heading);
    if (remark->inductive)
        write_suppositions(writer, &heading, goal->kind == F_FALSE, has_open_case(part));
    write_part(writer, part, !of_goal && naming_of(part),
               of_goal ? remark->goal : goal_in_case(writer, &heading, goal));
    writer->usual.count = of_claim ? 0 : writer->usual.count;
    writer->depth -= !alone;
    writer->assumed.count = assumed;
    scribe->taken.count = taken;
    branch_undo(&scribe->branch, mark);
}

void write_part(Writer *writer, const ProofPart *part, size_t first, Formula *goal) {
    const Explainer *explainer = writer->explainer;
    part = write_steps(writer, part, first, &goal);
    const ProofStep *split = LAST(part->steps);
    if (split->by != BY_SPLITTING)
        return;
    const Remark *remark = remark_of(split);
    bool of_rules = split->purpose == STEP_RULES, hides = split->purpose != STEP_PARTS;
    size_t possible = 0, shaped = 0;
    for (size_t i = 0; i < part->cases.count; i++) {
        possible += !hides || !is_impossible(part->cases.items[i]);
        shaped += !part->cases.items[i]->clashes;
    }
    /* If few rules fit and none is possible, the reader is shown why. */
    bool all_shaped = of_rules && !is_sorting(remark->focus) && possible == 0 && shaped <= 2;
    possible = all_shaped ? shaped : possible;
    Phrase focus = remark->focus ? formula_phrase(&writer->scribe, remark->focus) : (Phrase){0};
    if (possible == 0)
        add_sentence(writer, of_rules ? worded(explainer,
                                               shaped ? "But with what we know, no rule can conclude $p."
                                                      : "But no rule concludes $p.",
                                               focus)
                                      : worded(explainer, "But $p is impossible.",
                                               formula_phrase(&writer->scribe, split->from)));
    else if (of_rules && !is_sorting(remark->focus) &&
             (remark->inductive ? possible < part->cases.count : possible > 1))
        add_sentence(writer, worded(explainer,
                                    possible < shaped ? "With what we know, only these rules can conclude $p:"
                                    : possible < part->cases.count ? "Only these rules can conclude $p:"
                                                                   : "By the last rule for $p:",
                                    focus));
    for (size_t i = 0; i < part->cases.count; i++)
        if (all_shaped ? !part->cases.items[i]->clashes : !hides || !is_impossible(part->cases.items[i]))
            write_case(writer, part->cases.items[i], goal, i, possible == 1 && hides && !remark->inductive);
}
