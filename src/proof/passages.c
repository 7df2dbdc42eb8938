/* The steps between two splits: what follows from the hypotheses, and then the goal, as a chain if it can be.
 */
#include "proof/writer.h"

#include "checker/evident.h"

enum { LONG_GOAL = 16, SHORT_CONDITION = 7 };

typedef struct {
    Writer *writer;
    Stages stages;
    /* A fact that is still being worked on. */
    Formula *source, *cited, *fact; /* it comes from an older fact, or as the instance `cited` */
    Formula *raw;                   /* as its first step gave it */
    Formulas provisos;              /* the comparisons that this step has needed */
    Reasons reasons;
    bool opening; /* the claim's own variables and conditions come here */
    bool stated;  /* the goal has been */
    Formula *last_said;
} Telling;

static Phrase phrase_of(Writer *writer, Formula *formula) {
    return formula_phrase(&writer->scribe, formula);
}

static bool is_in_sight(const Writer *writer, Phrase phrase) {
    for (size_t i = 0; i < writer->assumed.count; i++)
        if (is_same_phrase(writer->assumed.items[i], phrase))
            return true;
    return false;
}

static void say_fact(Telling *telling) {
    Writer *writer = telling->writer;
    const Explainer *explainer = writer->explainer;
    Formula *fact = telling->fact, *source = telling->source, *cited = telling->cited;
    telling->fact = telling->cited = NULL;
    if (!fact || fact->kind == F_TRUE)
        return;
    Phrase phrase = phrase_of(writer, fact), reasons = reasons_phrase(writer, telling->reasons, false);
    if (telling->provisos.count)
        reasons = worded(explainer, "$p, as $p", reasons,
                         phrase_of(writer, f_junction(writer->scribe.theory, F_AND, telling->provisos.items,
                                                      telling->provisos.count)));
    telling->provisos.count = 0;
    Phrase first = phrase_of(writer, source ? source : cited ? cited : fact);
    bool structural = source && source->kind == F_EQUAL && is_constructed(source->args[0]) &&
                      is_constructed(source->args[1]);
    bool same = is_same_phrase(phrase, first), seen = !source && is_in_sight(writer, first);
    if (source ? same || (telling->reasons.count == 0 && structural && fact->kind != F_FALSE)
               : is_in_sight(writer, phrase))
        return;
    telling->last_said = fact;
    if (fact->kind == F_FALSE && source)
        add_sentence(writer, telling->reasons.count
                                 ? worded(explainer, "By $p, $p is impossible.", reasons, first)
                                 : worded(explainer, "But $p is impossible.", first));
    else if (fact->kind == F_FALSE)
        add_sentence(writer, worded(explainer, "This is impossible, by $p.", reasons));
    else if (source && telling->reasons.count)
        add_sentence(writer, worded(explainer, "By $p, $p gives $p.", reasons, first, phrase));
    else if (source)
        add_sentence(writer, worded(explainer, "From $p we get $p.", first, phrase));
    else if (seen)
        add_sentence(writer, worded(explainer, "The induction hypothesis says that $p.", phrase));
    else
        add_sentence(writer, same || (fact->with & WITH_FREE)
                                 ? worded(explainer, "By $p, $p.", reasons, phrase)
                                 : worded(explainer, "By $p, $p, that is, $p.", reasons, first, phrase));
}

static void name_witnesses(Writer *writer, const ProofStep *step) {
    Formulas conditions = {0};
    Formula *body =
        step->purpose == STEP_ASSUMPTION ? f_not(writer->scribe.theory, step->result) : step->result;
    add_conjuncts_of(writer->scribe.theory, body->kind == F_IMPLIES ? body->args[0] : body, &conditions);
    Formulas fresh = {0};
    for (size_t i = 0; i < step->terms.count; i++)
        if (!map_get(&writer->scribe.names, step->terms.items[i]->id))
            PUSH(writer->region, fresh, step->terms.items[i]);
    name_variables(&writer->scribe, fresh, conditions);
}

static void note_provisos(Telling *telling, const ProofStep *step) {
    Writer *writer = telling->writer;
    Formula *statement = writer->proposition->theorem.statement;
    Implication claim = implication_of(writer->scribe.theory, statement);
    for (size_t i = 0;
         writer->strong && claim.variables.count == step->terms.count && i < claim.conditions.count; i++) {
        Formula *condition = f_replaced(writer->scribe.theory, claim.conditions.items[i],
                                        claim.variables.items, step->terms.items, step->terms.count);
        if (!is_sorting(condition) && !judgment_in(writer->scribe.theory, condition))
            PUSH(writer->region, telling->provisos, condition);
    }
}

/* Steps that work on one fact in turn are told as one. */
static void take_fact(Telling *telling, const ProofStep *step) {
    const Warrant *warrant = remark_of(step)->warrant;
    bool onward =
        telling->fact && step->from == telling->fact && step->by != BY_APPLYING && step->by != BY_INSTANCE;
    bool quiet = step->purpose == STEP_QUIET;

    if (onward && (quiet ? step->by == BY_SIMPLIFYING : telling->source != NULL)) {
        add_reason(telling->writer, &telling->reasons, warrant);
        telling->fact = step->result;
        return;
    }
    if (quiet || step->by == BY_NAMING)
        return;
    say_fact(telling);
    telling->source = step->by == BY_APPLYING || step->by == BY_INSTANCE ? NULL
                      : step->by == BY_EVIDENCE ? (step->terms.count ? step->terms.items[0] : NULL)
                                                : step->from;
    telling->fact = telling->raw = step->result;
    if (warrant && warrant->kind == WARRANT_INDUCTION && step->by == BY_APPLYING)
        note_provisos(telling, step);
    telling->cited = warrant && warrant->kind != WARRANT_RULE ? step->result : NULL;
    telling->reasons = (Reasons){0};
    add_reason(telling->writer, &telling->reasons, warrant);
}

static bool is_chained(const Telling *telling) {
    FormulaKind kind = telling->stages.items[0].goal->kind;
    bool chained = kind == F_EQUAL || kind == F_LESS || kind == F_AT_MOST;
    for (size_t i = 0; i < telling->stages.count; i++)
        chained &= telling->stages.items[i].goal->kind == kind;
    return chained;
}

static Reasons all_reasons(Telling *telling) {
    Reasons all = {0};
    for (size_t i = 1; i < telling->stages.count; i++)
        for (size_t j = 0; j < telling->stages.items[i].reasons.count; j++)
            add_reason(telling->writer, &all, telling->stages.items[i].reasons.items[j]);
    return all;
}

/* Says what is left to show, if that has changed, and starts from there. */
static void say_goal(Telling *telling) {
    Writer *writer = telling->writer;
    say_fact(telling);
    Stage last = LAST(telling->stages);
    Phrase goal = phrase_of(writer, last.goal);
    Phrase first = phrase_of(writer, telling->stages.items[0].goal);
    Reasons reasons = all_reasons(telling);
    bool long_goal = telling->stages.items[0].goal->size > LONG_GOAL || telling->stated;
    if (!is_same_phrase(goal, first))
        add_sentence(writer, long_goal ? worded(writer->explainer, "By $p, it remains to show $p.",
                                                reasons_phrase(writer, reasons, false), goal)
                             : reasons.count
                                 ? worded(writer->explainer, "By $p, the goal $p becomes $p.",
                                          reasons_phrase(writer, reasons, false), first, goal)
                                 : worded(writer->explainer, "The goal $p simplifies to $p.", first, goal));
    telling->stated |= !is_same_phrase(goal, first);
    telling->stages.count = 0;
    PUSH(writer->region, telling->stages, (Stage){last.goal, {0}});
}

static void add_origins(Writer *writer, const ProofStep *step, Reasons *reasons, Map *seen) {
    const ProofSteps *all = &writer->proposition->theorem.steps;
    for (size_t i = 0; i < step->needs.count; i++) {
        const ProofStep *origin = step->needs.items[i] ? &all->items[step->needs.items[i] - 1] : NULL;
        if (!origin || (*map_at(writer->region, seen, word_of(origin)))++ || origin->by >= BY_SPLITTING ||
            origin->purpose == STEP_GOAL || origin->purpose == STEP_SUBSTITUTION)
            continue;
        const Warrant *warrant = remark_of(origin)->warrant;
        if (origin->by == BY_APPLYING && origin->purpose == STEP_FACT)
            add_reason(writer, reasons, warrant);
        else if (origin->by != BY_APPLYING && origin->by != BY_NAMING)
            add_origins(writer, origin, reasons, seen);
    }
}

static Formula *turned_round(Theory *theory, Formula *formula) {
    return formula->kind == F_EQUAL ? f_equal(theory, formula->args[1], formula->args[0]) : formula;
}

/* What has made the goal a fact before it was the goal. */
static const Warrant *warrant_for_goal(const Writer *writer, const ProofStep *last, Formula *goal) {
    Formula *turned = turned_round(writer->scribe.theory, goal);
    const ProofSteps *all = &writer->proposition->theorem.steps;
    for (size_t i = 0; i <= last->needs.count; i++) {
        const ProofStep *origin = i == 0                     ? last
                                  : last->needs.items[i - 1] ? &all->items[last->needs.items[i - 1] - 1]
                                                             : NULL;
        if (!origin || (origin->result != goal && origin->result != turned))
            continue;
        origin = origin->by == BY_SIMPLIFYING && origin->needs.count && origin->needs.items[0]
                     ? &all->items[origin->needs.items[0] - 1]
                     : origin;
        if (origin->by == BY_APPLYING)
            return remark_of(origin)->warrant;
    }
    return NULL;
}

static bool has_number_in(Branch *branch, const Formula *formula) {
    if (formula->kind == F_IN && !formula->args[1]->value)
        return false;
    bool found = is_term(formula) && is_surely(branch, formula, IS_NUMBER);
    for (size_t i = binder_count(formula); !found && formula->kind != F_CALL && i < formula->count; i++)
        found = has_number_in(branch, formula->args[i]);
    return found;
}

/* Whether the step shows a sign or sort that was shown in passing of the facts of a set. */
static bool rests_on_sorts(const Writer *writer, const ProofStep *step) {
    const Formula *goal = step->result;
    bool plain = goal->kind != F_EQUAL && goal->size <= 3, found = false;
    for (size_t i = 0; plain && i < step->needs.count; i++) {
        const Warrant *warrant =
            step->needs.items[i]
                ? remark_of(&writer->proposition->theorem.steps.items[step->needs.items[i] - 1])->warrant
                : NULL;
        found |= warrant && warrant->proposition && warrant->proposition->kind == RESULT_IS_SORTING;
    }
    return found;
}

static Phrase with_conditions(Writer *writer, Phrase phrase, Phrases conditions) {
    return conditions.count && conditions.count < 4
               ? worded(writer->explainer, "$p, as $p", phrase,
                        listed_phrases(writer->region, conditions.items, conditions.count, " and "))
               : phrase;
}

/* Why the last goal holds: what the last step cites, and the side conditions that it needs. */
static Crossing final_reason(Telling *telling, const ProofStep *last, Formula *goal) {
    Writer *writer = telling->writer;
    const Explainer *explainer = writer->explainer;
    bool numbers = has_number_in(&writer->scribe.branch, goal);
    if (!(goal->with & WITH_FREE) &&
        simplified(&(Branch){.theory = writer->scribe.theory}, goal, BY_ITSELF)->kind == F_TRUE)
        return (Crossing){.phrase = worded(explainer, numbers ? "arithmetic" : "inspection")};
    Crossing crossing = {0};
    bool evident =
        last && last->by == BY_EVIDENCE && (last->purpose == STEP_CONCLUSION || last->result == goal);
    if (evident && numbers && !last->terms.count && is_evident(&writer->scribe.branch, (Formulas){0}, goal) &&
        !branch_has(&writer->scribe.branch, goal))
        return (Crossing){.phrase =
                              worded(explainer, rests_on_sorts(writer, last) ? "the routine induction above"
                                                                             : "arithmetic")};
    const Warrant *own = last ? warrant_for_goal(writer, last, goal) : NULL;
    add_reason(writer, &crossing.reasons, own);
    if (last && !own)
        add_origins(writer, last, &crossing.reasons, &(Map){0});
    bool arithmetic = evident ? numbers || (last->terms.count &&
                                            has_number_in(&writer->scribe.branch, last->terms.items[0]))
                              : numbers && last && last->by == BY_SIMPLIFYING && !own;
    Phrases conditions = {0};
    for (size_t i = 0; evident && i < last->terms.count; i++) {
        Formula *fact = last->terms.items[i];
        Phrase phrase = phrase_of(writer, fact);
        bool side =
            fact->size <= SHORT_CONDITION && !is_in_sight(writer, phrase) && fact != telling->last_said;
        Formulas *facts = side ? &crossing.others : &crossing.cited;
        PUSH(writer->region, *facts, fact);
        if (side && !is_sorting(fact))
            PUSH(writer->region, conditions, phrase);
    }
    bool plain =
        evident && !last->terms.count && !branch_has(&writer->scribe.branch, goal) && goal->kind != F_OR;
    crossing.phrase = with_conditions(writer,
                                      crossing.reasons.count || arithmetic
                                          ? reasons_phrase(writer, crossing.reasons, arithmetic)
                                          : worded(explainer, plain ? "inspection" : "assumption"),
                                      conditions);
    crossing.calculation = with_conditions(writer, worded(explainer, "arithmetic"), conditions);
    return crossing;
}

static bool gives_goal(Theory *theory, Formula *fact, Formula *goal) {
    return occurs_in(fact, goal) || occurs_in(goal, fact) || occurs_in(turned_round(theory, goal), fact);
}

/* Whether the goal's chain cites the equation that is waiting to be said. */
static bool chain_cites_fact(Telling *telling) {
    Reasons all = all_reasons(telling);
    size_t count = all.count;
    if (!telling->fact || telling->fact->kind != F_EQUAL || telling->reasons.count != 1 ||
        !is_chained(telling))
        return false;
    add_reason(telling->writer, &all, telling->reasons.items[0]);
    return all.count == count;
}

static void say_contradiction(Telling *telling, const ProofStep *last) {
    Writer *writer = telling->writer;
    const Explainer *explainer = writer->explainer;
    say_fact(telling);
    if (last && last->purpose == STEP_CONCLUSION)
        add_sentence(writer,
                     worded(explainer, "This is impossible, by $p.",
                            final_reason(telling, last, f_truth(writer->scribe.theory, false)).phrase));
    else if (last && last->purpose <= STEP_FACT && last->result != telling->last_said &&
             last->result->kind != F_FALSE)
        add_sentence(writer,
                     worded(explainer, "So $p, which is a contradiction.", phrase_of(writer, last->result)));
    else if (!telling->last_said || telling->last_said->kind != F_FALSE)
        add_sentence(writer, worded(explainer, "This is a contradiction."));
}

/* The step's own result rests on the goal's denial, and so is not said. */
static void say_clinch(Telling *telling, const ProofStep *step) {
    Writer *writer = telling->writer;
    Reasons reasons = {0};
    add_reason(writer, &reasons, remark_of(step)->warrant);
    say_goal(telling);
    Phrase goal = phrase_of(writer, LAST(telling->stages).goal);
    add_sentence(writer, reasons.count || !step->from
                             ? worded(writer->explainer, "By $p, $p, as required.",
                                      reasons_phrase(writer, reasons, false), goal)
                             : worded(writer->explainer, "From $p we get $p, as required.",
                                      phrase_of(writer, step->from), goal));
}

/* The values that meet an `exists`, and why they are of the right sorts where that takes more than a look. */
static void say_witnesses(Telling *telling, const ProofStep *last, const ProofPart *part) {
    Writer *writer = telling->writer;
    Theory *theory = writer->scribe.theory;
    Formulas all = {0};
    Formula *body = f_not(theory, last->result), *rest = f_truth(theory, true);
    add_conjuncts_of(theory, body, &all);
    for (size_t i = 0; i < all.count; i++)
        rest = is_sorting(all.items[i]) && all.items[i]->kind != F_EQUAL ? rest
                                                                         : f_and(theory, rest, all.items[i]);
    Phrases values = {0};
    for (size_t i = 0; i < last->terms.count; i++)
        PUSH(writer->region, values, phrase_of(writer, last->terms.items[i]));
    add_sentence(writer, worded(writer->explainer, "With the witness$s $p we have $p, as required.",
                                values.count > 1 ? "es" : "",
                                listed_phrases(writer->region, values.items, values.count, " and "),
                                phrase_of(writer, rest->kind == F_TRUE ? body : rest)));
    for (size_t i = 0; i < part->steps.count; i++) {
        const ProofStep *step = part->steps.items[i];
        if (step->by == BY_EVIDENCE && step->terms.count && step->result->kind == F_KIND &&
            has_formula(all, step->result))
            add_sentence(writer, worded(writer->explainer, "Here $p, as $p.", phrase_of(writer, step->result),
                                        phrase_of(writer, f_junction(theory, F_AND, step->terms.items,
                                                                     step->terms.count))));
    }
}

static void say_end(Telling *telling, const ProofStep *last, const ProofPart *part) {
    Writer *writer = telling->writer;
    Theory *theory = writer->scribe.theory;
    const Explainer *explainer = writer->explainer;
    for (size_t i = 0; last && i < telling->stages.count; i++)
        if (last->result == telling->stages.items[i].goal)
            telling->stages.count = i + 1;
    Formula *pending = telling->fact, *goal = LAST(telling->stages).goal;
    bool by_fact = last && last->purpose <= STEP_FACT;
    bool reached = by_fact && last->result->kind != F_FALSE &&
                   (gives_goal(theory, last->result, goal) || last->by == BY_INSTANCE ||
                    gives_goal(theory, last->result, remark_of(LAST(part->steps))->goal));
    bool supposed = part->told || part->supposing;
    if (goal->kind == F_FALSE || (!reached && (part->absurd || (supposed && by_fact)))) {
        say_contradiction(telling, last);
        return;
    }
    if (pending == goal && goal->kind == F_JUDGE && !telling->source && telling->stages.count > 1 &&
        all_reasons(telling).count == 0) {
        Phrase raw = phrase_of(writer, telling->raw),
               first = phrase_of(writer, telling->stages.items[0].goal);
        add_sentence(
            writer, worded(explainer,
                           is_same_phrase(raw, first) ? "By $p, $p, as required." : "By $p, $p, that is, $p.",
                           reasons_phrase(writer, telling->reasons, false), raw, first));
        return;
    }
    if ((pending == goal || pending == turned_round(theory, goal) || chain_cites_fact(telling)) &&
        telling->stages.count > 1 && !telling->source)
        telling->fact = NULL;
    say_fact(telling);
    Crossing crossing = final_reason(telling, last, goal);
    Phrase reason = crossing.phrase;
    if (is_chained(telling) &&
        (telling->stages.count > 1 || (crossing.reasons.count && crossing.cited.count))) {
        write_chain(writer, telling->stages, crossing);
        return;
    }
    if (!(goal->with & WITH_FREE) && all_reasons(telling).count == 0) {
        telling->stages.count = 1;
        goal = telling->stages.items[0].goal;
    }
    bool restated = telling->stages.count > 1;
    say_goal(telling);
    bool witnessed =
        last && last->by == BY_INSTANCE && telling->last_said == f_not(writer->scribe.theory, last->result);
    if (!restated &&
        (witnessed || (reached && pending && telling->last_said == pending && pending == last->result))) {
        Phrase *said = &LAST(writer->result->lines).phrase;
        LAST(*said).text = ", as required.";
    } else if (last && last->by == BY_INSTANCE) {
        say_witnesses(telling, last, part);
    } else if (goal->kind == F_EQUAL && goal->args[0] == goal->args[1]) {
        add_sentence(writer, worded(explainer, "Both sides are $p.", phrase_of(writer, goal->args[0])));
    } else {
        add_sentence(writer, restated
                                 ? worded(explainer, "This holds by $p.", reason)
                                 : worded(explainer, "Then $p, by $p.", phrase_of(writer, goal), reason));
    }
}

static void say_open(Telling *telling, const Remark *open) {
    Writer *writer = telling->writer;
    const Explainer *explainer = writer->explainer;
    telling->fact = NULL;
    Phrases facts = {0}, values = {0};
    for (size_t i = 0; i < open->facts.count; i++) {
        Phrase phrase = phrase_of(writer, open->facts.items[i]);
        bool said = is_sorting(open->facts.items[i]) || is_about_images(open->facts.items[i]) ||
                    is_in_sight(writer, phrase);
        for (size_t j = 0; j < facts.count; j++)
            said |= is_same_phrase(facts.items[j], phrase);
        if (!said)
            PUSH(writer->region, facts, phrase);
    }
    if (facts.count)
        add_sentence(writer, worded(explainer, "Hypotheses: $p",
                                    listed_phrases(writer->region, facts.items, facts.count, NULL)));
    Formula *goal = writer->result->verdict == VERDICT_NONE ? telling->stages.items[0].goal : open->goal;
    add_sentence(writer, goal->kind == F_FALSE ? worded(explainer, "To show: a contradiction")
                                               : worded(explainer, "To show: $p", phrase_of(writer, goal)));
    Assignment breaking = writer->result->verdict == VERDICT_OPEN && writer->proposition->theorem.ranks.count
                              ? break_step(writer->prover, open, writer->usual)
                              : (Assignment){0};
    for (size_t i = 0; i < breaking.variables.count; i++)
        PUSH(writer->region, values,
             worded(explainer, "$p$m$p", phrase_of(writer, breaking.variables.items[i]), " = ",
                    value_phrase(explainer, breaking.values.items[i])));
    if (values.count)
        add_sentence(
            writer,
            worded(explainer,
                   "The hypotheses allow $p, where the goal fails. So the claim may need strengthening.",
                   listed_phrases(writer->region, values.items, values.count, NULL)));
}

static void say_assumption(Telling *telling, const ProofStep *step) {
    Writer *writer = telling->writer;
    const Remark *remark = remark_of(step);
    Formulas conditions = {0};
    Phrases phrases = {0};
    if (remark->focus)
        add_conjuncts_of(writer->scribe.theory, remark->focus, &conditions);
    bool opening = writer->proposition->theorem.ranks.count && telling->opening;
    for (size_t i = 0; !opening && i < conditions.count; i++)
        if (!is_sorting(conditions.items[i]) || conditions.items[i]->kind == F_IN)
            PUSH(writer->region, phrases, phrase_of(writer, conditions.items[i]));
    say_goal(telling);
    if (phrases.count)
        add_sentence(writer, worded(writer->explainer,
                                    remark->goal->kind == F_FALSE ? "Suppose that $p." : "Assume $p.",
                                    listed_phrases(writer->region, phrases.items, phrases.count, " and ")));
    telling->stages.items[0].goal = remark->goal;
}

static void take_goal(Telling *telling, const ProofStep *step) {
    Writer *writer = telling->writer;
    const Remark *remark = remark_of(step);
    Stage stage = {remark->goal, {0}};
    bool inductive = remark->warrant && remark->warrant->kind != WARRANT_FACT;
    if (step->purpose == STEP_SUBSTITUTION && telling->stages.count == 1 && !inductive) {
        telling->stages.items[0] = stage;
        return;
    }
    add_reason(writer, &stage.reasons, remark->warrant);
    if (remark->focus) {
        say_goal(telling);
        add_sentence(
            writer,
            remark->warrant && remark->warrant->kind != WARRANT_FACT
                ? worded(writer->explainer, "By $p, it is enough to show $p.",
                         reasons_phrase(writer, stage.reasons, false), phrase_of(writer, stage.goal))
                : worded(writer->explainer, "It is enough to show $p.", phrase_of(writer, stage.goal)));
        telling->stages.count = 0;
    }
    PUSH(writer->region, telling->stages, stage);
}

/* An aside is one sentence, and the steps go on in its second case. */
static const ProofPart *take_aside(Telling *telling, const ProofPart *part) {
    Writer *writer = telling->writer;
    StepList steps = {0};
    add_all_steps(writer->region, part->cases.items[0], &steps);
    say_fact(telling);
    telling->source = NULL;
    telling->fact = remark_of(LAST(part->steps))->focus;
    telling->reasons = reasons_in(writer, steps);
    branch_add(&writer->scribe.branch, telling->fact);
    return part->cases.items[1];
}

/* Taking a term of a grammar apart needs no word. */
static const ProofPart *only_case(const ProofPart *part) {
    const ProofStep *split = LAST(part->steps);
    const ProofPart *only = NULL;
    if (split->purpose != STEP_RULES || remark_of(split)->inductive || !is_sorting(remark_of(split)->focus) ||
        !is_constructed(remark_of(split)->focus->args[0]))
        return NULL;
    for (size_t i = 0; i < part->cases.count; i++) {
        if (only && !is_impossible(part->cases.items[i]))
            return NULL;
        only = is_impossible(part->cases.items[i]) ? only : part->cases.items[i];
    }
    return only;
}

const ProofPart *write_steps(Writer *writer, const ProofPart *part, size_t first, Formula **goal) {
    Telling telling = {.writer = writer, .opening = writer->usual.count == 0};
    const ProofStep *last = NULL;
    PUSH(writer->region, telling.stages, (Stage){*goal, {0}});
    for (size_t i = first;; i++) {
        const ProofStep *step = part->steps.items[i];
        if (step == part->supposing && LAST(telling.stages).goal->kind != F_FALSE) {
            say_goal(&telling);
            add_sentence(writer, worded(writer->explainer, "Suppose that $p fails.",
                                        phrase_of(writer, LAST(telling.stages).goal)));
        }
        if (step->by == BY_SPLITTING && (step->purpose == STEP_ASIDE || only_case(part))) {
            part = step->purpose == STEP_ASIDE ? take_aside(&telling, part) : only_case(part);
            i = SIZE_MAX;
            continue;
        }
        if (step->by >= BY_SPLITTING || step == part->clinching)
            break;
        if (step->by == BY_NAMING && telling.fact == step->from)
            say_fact(&telling);
        if (step->by == BY_NAMING)
            name_witnesses(writer, step);
        if (step->by == BY_NAMING && step->purpose == STEP_ASSUMPTION && writer->usual.count == 0)
            writer->usual = step->terms;
        if (step->purpose == STEP_ASSUMPTION)
            say_assumption(&telling, step);
        else if (step->purpose == STEP_GOAL || step->purpose == STEP_SUBSTITUTION)
            take_goal(&telling, step);
        else if (step->purpose != STEP_CONCLUSION)
            take_fact(&telling, step);
        if (is_sorting(step->result) || step->purpose == STEP_ASSUMPTION)
            branch_add(&writer->scribe.branch, step->purpose != STEP_ASSUMPTION ? step->result
                                               : remark_of(step)->focus
                                                   ? remark_of(step)->focus
                                                   : f_truth(writer->scribe.theory, true));
        last = step;
    }
    const ProofStep *end = LAST(part->steps);
    if (part->clinching)
        say_clinch(&telling, part->clinching);
    else if (end->by == BY_CLOSING)
        say_end(&telling, last, part);
    else if (end->by == BY_LEAVING)
        say_open(&telling, remark_of(end));
    else
        say_goal(&telling);
    *goal = LAST(telling.stages).goal;
    return part;
}
