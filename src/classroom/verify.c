#include "classroom/verify.h"

#include "classroom/allowance.h"
#include "classroom/fault.h"
#include "classroom/outline.h"
#include "classroom/schema_steps.h"
#include "explain/race.h"
#include "explain/spelling.h"
#include "value/schema.h"

#include <stdlib.h>

/* A set's rules, arranged so that a step need not try thousands of atoms. */
typedef struct {
    Map names;
    Map groups;      /* from the name of a rule with several conclusions to the Rules that it stands for */
    Map appearances; /* to the one rule whose name looks so, or to the book if there are several */
    Relation atoms;
    Rules atom_rules; /* for each of those */
    Rules others;
} Rulebook;

typedef struct {
    Explainer *explainer;
    Checker checker;
    WrittenSteps steps;
    size_t at;     /* the step being judged */
    size_t first;  /* of its derivation: numbers may start again */
    Map positions; /* from 1 + a number to 1 + the latest step that has it */
    Map ahead;     /* likewise for the rest of this derivation, which ends at `ahead_end` */
    size_t ahead_end;
    Map rulebooks;
    bool *proved; /* for each step: it holds, and so does all that it rests on */
    JudgedSteps *judged;
    Numbers cited, wrong;
    size_t warnings;
    Holes holes; /* of the logic variables in the steps from `first` up to `holes_end` */
    size_t holes_end;
    Schemas granted;  /* by the steps from `first` on */
    const Rule *rule; /* that yields the step, or NULL */
    Premises used;    /* by that */
} Marker;

static void add_to_group(Region *region, Rulebook *book, Rule *rule) {
    const Written *written = rule->statement ? rule->statement->written : NULL;
    if (!written || !written->name || written->rules == 1)
        return;
    if (!names_get(&book->groups, written->name->text))
        names_put(region, &book->groups, written->name->text, NEW(region, Rules));
    Rules *group = names_get(&book->groups, written->name->text);
    PUSH(region, *group, rule);
}

static const Rulebook *rulebook_of(Marker *marker, const Set *set) {
    Region *region = marker->explainer->region;
    Rulebook *book = pointer_of(map_get(&marker->rulebooks, word_of(set)));
    if (book)
        return book;
    book = NEW(region, Rulebook);
    book->atoms.width = set->width;
    Value *row = NEW_ARRAY(region, Value, set->width);
    for (size_t i = 0; i < set->rules.count; i++) {
        Rule *rule = set->rules.items[i];
        names_put(region, &book->names, rule->name, rule);
        add_to_group(region, book, rule);
        const char *appearance = loose_name(region, rule->name);
        names_put(region, &book->appearances, appearance,
                  names_get(&book->appearances, appearance) ? (void *)book : rule);
        for (size_t j = 0; j < set->width; j++)
            row[j] = rule->head.items[j]->value;
        if (!is_atom(rule))
            PUSH(region, book->others, rule);
        else if (relation_add(region, &book->atoms, row) == book->atom_rules.count)
            PUSH(region, book->atom_rules, rule);
    }
    *map_at(region, &marker->rulebooks, word_of(set)) = word_of(book);
    return book;
}

static Rules rules_called(Region *region, const Rulebook *book, const char *start, const char *end) {
    const char *name = region_string(region, start, (size_t)(end - start));
    void *rule = names_get(&book->names, name);
    const Rules *group = rule ? NULL : names_get(&book->groups, name);
    if (group)
        return *group;
    rule = rule ? rule : names_get(&book->appearances, loose_name(region, name));
    Rules found = {0};
    if (rule && rule != book)
        PUSH(region, found, rule);
    return found;
}

/* Moves the end back over the last character, if it is one of these. */
static bool drop_last(const char *start, const char **end, const char *characters) {
    for (const char *at = characters, *next = at; *at; at = next) {
        next_code_point(&next, at + strlen(at));
        if (*end - start > next - at && memcmp(*end - (next - at), at, (size_t)(next - at)) == 0) {
            *end -= next - at;
            return true;
        }
    }
    return false;
}

/* A name may be followed by a comma, and stand in quotes, or in brackets as it does beside a bar. */
static Rules named_rules(Marker *marker, const WrittenStep *step) {
    static const char STOPS[] = ",;.", OPENERS[] = "([\"'“”„‘‚«»", CLOSERS[] = ")]\"'”“’‘»«";
    Region *region = marker->explainer->region;
    const Rulebook *book = rulebook_of(marker, step->set);
    const char *text = step->rule.source->text, *start = text + step->rule.start,
               *end = text + step->rule.end;
    Rules rules = rules_called(region, book, start, end);
    if (!rules.count && drop_last(start, &end, STOPS))
        rules = rules_called(region, book, start, end);
    const char *inner = start;
    next_code_point(&inner, end);
    if (rules.count || !strstr(OPENERS, region_string(region, start, (size_t)(inner - start))) ||
        !drop_last(inner, &end, CLOSERS))
        return rules;
    rules = rules_called(region, book, inner, end);
    return !rules.count && drop_last(inner, &end, STOPS) ? rules_called(region, book, inner, end) : rules;
}

static bool is_listed(const Marker *marker, size_t count) {
    return listed(marker->explainer, count) == count;
}

/* A wrong step is a finding, so it does not count towards the errors that stop a command. */
static void blame(Marker *marker, Span span, Phrase reason) {
    uint32_t number = marker->steps.items[marker->at].label.number;
    PUSH(marker->explainer->region, marker->wrong, number);
    if (is_listed(marker, marker->wrong.count))
        report_fault(marker->explainer, span,
                     worded(marker->explainer, "step $n is wrong: $p", (size_t)number, reason));
}

static bool comes_later(const Marker *marker, uint32_t number) {
    bool later = false;
    for (size_t i = marker->at + 1; i < marker->steps.count && !marker->steps.items[i].starts &&
                                    is_listed(marker, marker->wrong.count + 1);
         i++)
        later |= marker->steps.items[i].label.number == number;
    return later;
}

/* A step of a greatest set may cite one that comes later, or itself. Gives 1 + its place, or 0. */
static size_t position_ahead(Marker *marker, uint32_t number) {
    const WrittenStep *steps = marker->steps.items;
    if (!steps[marker->at].set->greatest)
        return 0;
    if (marker->ahead_end <= marker->at) {
        marker->ahead = (Map){0};
        for (size_t i = marker->at; i < marker->steps.count && (i == marker->at || !steps[i].starts);
             marker->ahead_end = ++i)
            *map_at(marker->explainer->region, &marker->ahead, steps[i].label.number + 1U) = i + 1;
    }
    size_t position = map_get(&marker->ahead, number + 1U);
    return position && (!steps[position - 1].set || steps[position - 1].set->greatest) ? position : 0;
}

/* False if the step cannot be judged any further. */
static bool gather_citations(Marker *marker, const WrittenStep *step) {
    bool readable = true;
    marker->cited.count = 0;
    for (size_t i = 0; i < step->citations.count; i++) {
        Citation citation = step->citations.items[i];
        size_t position = map_get(&marker->positions, citation.number + 1U);
        size_t ahead =
            position <= marker->first || position > marker->at ? position_ahead(marker, citation.number) : 0;
        position = ahead ? ahead : position;
        if (!ahead && (position <= marker->first || position > marker->at)) {
            blame(marker, citation.span,
                  worded(marker->explainer,
                         position > marker->at ? "it cites itself"
                         : comes_later(marker, citation.number)
                             ? "it cites step $n, which in turn rests on it"
                             : "it cites step $n, and there is no such step",
                         (size_t)citation.number));
            return false;
        }
        readable &= marker->steps.items[position - 1].set != NULL;
        PUSH(marker->explainer->region, marker->cited, (uint32_t)position - 1);
    }
    return readable;
}

static bool cites_false_fact(const Marker *marker) {
    bool found = false;
    for (size_t i = 0; i < marker->cited.count && !found; i++) {
        const WrittenStep *step = &marker->steps.items[marker->cited.items[i]];
        found = !marker->proved[marker->cited.items[i]] &&
                facts_within(marker->explainer, step->set, step->row, EFFORT_THOROUGH).count == 0;
    }
    return found;
}

static Checker *checker_for(Marker *marker, const Rule *rule) {
    marker->checker.trusting = sees_finished_sets(rule) && cites_false_fact(marker);
    return &marker->checker;
}

static void warn_of_unused(Marker *marker, const WrittenStep *step, const Rule *rule, Premises used) {
    Checker *checker = &marker->checker;
    checker_reset(checker);
    for (size_t i = 0; i < used.count; i++)
        checker_cite(checker, used.items[i]);
    for (size_t i = 0; i < marker->cited.count; i++) {
        const WrittenStep *premise = &marker->steps.items[marker->cited.items[i]];
        if (!is_cited(checker, (Premise){.set = premise->set, .row = premise->row}) &&
            is_listed(marker, ++marker->warnings))
            diagnose(marker->explainer->diagnostics, SEVERITY_WARNING, step->citations.items[i].span,
                     "step %u holds, but %s does not use step %u", step->label.number, rule->name,
                     premise->label.number);
    }
}

/* A step may give its result with other bound names than the rule does. */
static Support support_for(Marker *marker, const Rule *rule, const WrittenStep *step) {
    Checker *checker = checker_for(marker, rule);
    Support support = find_support(checker, rule, step->row);
    const Program *program = marker->explainer->program;
    Set *set = step->set;
    if (is_supported(&support) || !has_bound_names(program, set))
        return support;
    Value *row =
        memcpy(NEW_ARRAY(marker->explainer->region, Value, set->width), step->row, set->arity * sizeof *row);
    if (!finds_value(checker, rule, row))
        return support;
    Support other = find_support(checker, rule, row);
    if (is_supported(&other) && is_same_result(program, set, other.row[set->arity], step->row[set->arity]))
        return other;
    Facts facts =
        is_supported(&other) ? facts_within(marker->explainer, set, row, EFFORT_THOROUGH) : (Facts){0};
    for (size_t i = 0; i < facts.count && !is_supported(&support); i++)
        if (is_same_result(program, set, facts.cells[i * set->width + set->arity], step->row[set->arity]))
            support = find_support(checker, rule, facts.cells + i * set->width);
    return support;
}

/* Of the rules that yield the step, the one that uses most of what it cites; or NULL. */
static const Rule *find_rule(Marker *marker, const WrittenStep *step, Rules rules, Premises *used) {
    const Rule *best = NULL;
    for (size_t i = 0; i < rules.count && !(best && used->count >= marker->checker.cited.count); i++) {
        Support support = support_for(marker, rules.items[i], step);
        if (is_supported(&support) && (!best || support.premises.count > used->count)) {
            best = rules.items[i];
            *used = support.premises;
        }
    }
    return best;
}

static const Rule *find_any_rule(Marker *marker, const WrittenStep *step, Premises *used) {
    const Rulebook *book = rulebook_of(marker, step->set);
    uint32_t atom = relation_find(&book->atoms, step->row);
    const Rule *rule =
        atom == NO_ROW || marker->cited.count ? find_rule(marker, step, book->others, used) : NULL;
    return rule || atom == NO_ROW ? rule : book->atom_rules.items[atom];
}

static Fault closest_fault(Marker *marker, const WrittenStep *step, Rules rules) {
    Fault closest = {0};
    for (size_t i = 0; i < rules.count; i++) {
        Fault fault = find_fault(checker_for(marker, rules.items[i]), rules.items[i], step->row);
        closest = i == 0 || fault.closeness > closest.closeness ? fault : closest;
    }
    return closest;
}

static Phrase explain_unnamed(Marker *marker, const WrittenStep *step) {
    Fault closest = closest_fault(marker, step, step->set->rules);
    if (step->set->rules.count == 1 && closest.closeness)
        return closest.phrase;
    return closest.closeness ? worded(marker->explainer, "no rule gives it; $p", closest.phrase)
                             : worded(marker->explainer, "no rule concludes a fact of this form");
}

static void blame_rule(Marker *marker, const WrittenStep *step, Rules named) {
    Explainer *explainer = marker->explainer;
    Phrase reason = {0};
    if (!is_listed(marker, marker->wrong.count + 1)) {
        blame(marker, step->fact, reason);
        return;
    }
    if (named.count)
        reason = closest_fault(marker, step, named).phrase;
    else if (step->rule.source)
        reason =
            worded(explainer, "$s has no rule $s", step->set->name, span_text(explainer->region, step->rule));
    else
        reason = explain_unnamed(marker, step);
    const Rule *other = step->rule.source ? find_any_rule(marker, step, &(Premises){0}) : NULL;
    marker->judged->doubtful |= other && !named.count;
    if (other)
        reason = worded(explainer, "$p; the step holds by $r", reason, other->name);
    blame(marker, other || (step->rule.source && !named.count) ? step->rule : step->fact, reason);
}

static void cite_all(Marker *marker) {
    checker_reset(&marker->checker);
    for (size_t i = 0; i < marker->cited.count; i++) {
        const WrittenStep *premise = &marker->steps.items[marker->cited.items[i]];
        checker_cite(&marker->checker, (Premise){.set = premise->set, .row = premise->row});
    }
}

static void judge_ground(void *context) {
    Marker *marker = context;
    const WrittenStep *step = &marker->steps.items[marker->at];
    cite_all(marker);
    Premises used = {0};
    Rules named = step->rule.source ? named_rules(marker, step) : (Rules){0};
    const Rule *rule =
        step->rule.source ? find_rule(marker, step, named, &used) : find_any_rule(marker, step, &used);
    if (!rule)
        blame_rule(marker, step, named);
    marker->rule = rule;
    marker->used = used;
}

/* Those of the derivation that the step belongs to. */
static const Holes *holes_of(Marker *marker) {
    if (marker->at < marker->holes_end)
        return &marker->holes;
    const WrittenStep *steps = marker->steps.items;
    PlacedValues places = {0};
    size_t end = marker->at + 1;
    while (end < marker->steps.count && !steps[end].starts)
        end++;
    for (size_t i = end; i-- > marker->first;)
        if (steps[i].set)
            place_row(marker->explainer, &places, steps[i].set, steps[i].row);
    marker->holes = holes_in(marker->explainer, places, steps[end - 1].set ? steps[end - 1].set->width : 0);
    marker->holes_end = end;
    RELEASE(marker->explainer->region, places);
    return &marker->holes;
}

static void blame_schema(Marker *marker, const Claimed *claimed, Rules meant) {
    Explainer *explainer = marker->explainer;
    const WrittenStep *step = claimed->step;
    Phrase reason = {0};
    for (size_t i = 0; !reason.count && i < meant.count; i++)
        reason = schema_fault(explainer, claimed, meant.items[i]);
    if (!step->rule.source)
        reason = worded(explainer, reason.count ? "no rule gives it; $p" : "no rule gives it", reason);
    else if (!meant.count)
        reason =
            worded(explainer, "$s has no rule $s", step->set->name, span_text(explainer->region, step->rule));
    else if (!reason.count)
        reason =
            worded(explainer, "$r cannot give it: its conclusion has another form, or a side condition fails",
                   meant.items[0]->name);
    const Rule *other = NULL;
    if (step->rule.source)
        find_schema_rule(explainer, claimed, step->set->rules, EFFORT_BRIEF, &other, &(Premises){0});
    marker->judged->doubtful |= other && !meant.count;
    blame(marker, other || !meant.count ? step->rule : step->fact,
          other ? worded(explainer, "$p; the step holds by $r", reason, other->name) : reason);
}

static SolverState judge_generally(Race *race, Effort effort) {
    Marker *marker = race->context;
    const WrittenStep *step = &marker->steps.items[marker->at];
    Claimed claimed = {step, .holes = holes_of(marker), .granted = &marker->granted};
    for (size_t i = 0; i < marker->cited.count; i++) {
        const WrittenStep *premise = &marker->steps.items[marker->cited.items[i]];
        PUSH(marker->explainer->region, claimed.cited, (Premise){premise->set, premise->row, false});
    }
    Rules meant = step->rule.source ? named_rules(marker, step) : step->set->rules;
    SolverState state =
        find_schema_rule(marker->explainer, &claimed, meant, effort, &marker->rule, &marker->used);
    claimed.granted = NULL;
    if (state == SOLVER_FINISHED && !marker->rule)
        blame_schema(marker, &claimed, meant);
    return state;
}

/* A derivation's last step answers for the variables of all. */
static void judge_variables(Marker *marker) {
    const WrittenStep *step = &marker->steps.items[marker->at];
    bool last = marker->at + 1 == marker->steps.count || step[1].starts;
    if (!last || !marker->granted.count || can_be_granted(marker->explainer, marker->granted))
        return;
    marker->rule = NULL;
    blame(marker, step->fact,
          worded(marker->explainer, "no values of the logic variables fit all their places and conditions"));
}

static void judge_step(void *context) {
    Marker *marker = context;
    Explainer *explainer = marker->explainer;
    const WrittenStep *step = &marker->steps.items[marker->at];
    if (!gather_citations(marker, step))
        return;
    bool rests_on_proof = true, schematic = is_schematic(explainer->store, step->row, step->set->width);
    for (size_t i = 0; i < marker->cited.count; i++) {
        const WrittenStep *premise = &marker->steps.items[marker->cited.items[i]];
        schematic |= is_schematic(explainer->store, premise->row, premise->set->width);
        rests_on_proof &= marker->proved[marker->cited.items[i]];
    }
    run_race(&(Race){explainer, marker, schematic ? NULL : judge_ground, judge_generally,
                     .search = marker->checker.search});
    if (marker->rule && rests_on_proof)
        judge_variables(marker);
    if (marker->rule)
        warn_of_unused(marker, step, marker->rule, marker->used);
    marker->judged->holds[marker->at] = marker->rule != NULL;
    marker->proved[marker->at] = marker->rule && rests_on_proof;
}

static void mark_step(Marker *marker) {
    Explainer *explainer = marker->explainer;
    const WrittenStep *step = &marker->steps.items[marker->at];
    uint64_t *position = map_at(explainer->region, &marker->positions, step->label.number + 1U);
    if (step->starts) {
        marker->first = marker->at;
        marker->granted.count = 0;
    } else if (*position > marker->first) {
        diagnose(explainer->diagnostics, SEVERITY_ERROR, step->label.span, "there is already a step %u",
                 step->label.number);
    }
    *position = marker->at + 1;
    if (!step->set || attempt(explainer->diagnostics, judge_step, marker))
        return;
    diagnose(explainer->diagnostics, SEVERITY_NOTE, step->fact, "so step %u could not be judged",
             step->label.number);
    marker->checker = checker_new(explainer);
    start_afresh(explainer);
}

static bool ends_in(Marker *marker, const WrittenStep *last, const Goal *goal) {
    Explainer *explainer = marker->explainer;
    if (last->set != goal->set)
        return false;
    if (is_schematic(explainer->store, last->row, last->set->width))
        return schema_meets_goal(explainer, last, goal, &marker->holes);
    Answers rows = goal_rows(explainer, goal);
    if (are_schematic(explainer, rows))
        return schema_meets_goal(explainer, last, goal, &marker->holes);
    bool found = false, patterned = false;
    for (size_t i = 0; i < rows.count && !found; i++) {
        found = true;
        for (size_t j = 0; j < rows.width; j++)
            found &= !goal->known[j] || answer_row(rows, i)[j] == last->row[j] ||
                     (j == goal->set->arity &&
                      is_same_result(explainer->program, goal->set, answer_row(rows, i)[j], last->row[j]));
    }
    for (size_t j = 0; j < rows.width; j++)
        patterned |=
            !goal->known[j] && (j < goal->set->arity || goal->facts->head.items[j]->kind == EXPR_APPLY);
    return found && (!patterned || facts_like(explainer, goal->facts->set, last->row).count > 0);
}

/* Whether the last derivation has the goal as a conclusion; or, with a line that could not be read, may have.
 */
static bool reaches_goal(Marker *marker, const Goal *goal) {
    bool reaches = false;
    for (size_t i = marker->steps.count; i-- > marker->first && !reaches;) {
        const WrittenStep *step = &marker->steps.items[i];
        reaches = step->concludes && (!step->set || ends_in(marker, step, goal));
    }
    return reaches;
}

static int by_number(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

Verdict judge_derivation(Explainer *explainer, const Source *source, const Goal *goal, const Selection *known,
                         JudgedSteps *judged) {
    Diagnostics *diagnostics = explainer->diagnostics;
    WrittenDerivation written = read_steps(explainer, source, goal, known);
    Marker marker = {explainer, checker_new(explainer), written.steps, .at = 0};
    if (marker.steps.count == 0) {
        stop_after_errors(diagnostics);
        fail_at(diagnostics, (Span){source, 0, 0}, "there is no step here; one reads `1. FACT by RULE`");
    }
    marker.proved = NEW_ARRAY(explainer->region, bool, marker.steps.count);
    *judged = (JudgedSteps){marker.steps, NEW_ARRAY(explainer->region, bool, marker.steps.count), false,
                            written.guessed};
    marker.judged = judged;
    for (; marker.at < marker.steps.count; marker.at++)
        mark_step(&marker);
    const WrittenStep *last = &LAST(marker.steps);
    OutlineResult verdict = {.topic = "verify"};
    if (marker.wrong.count && marker.first == 0)
        qsort(marker.wrong.items, marker.wrong.count, sizeof *marker.wrong.items, by_number);
    if (marker.wrong.count)
        outline_add(explainer, &verdict, 0, MARK_FAILS,
                    wrong_steps(explainer, marker.wrong, marker.steps.count));
    judged->reaches = !goal || reaches_goal(&marker, goal);
    if (!judged->reaches) {
        Phrase wanted = spelt(explainer, explainer->program->module, goal->node);
        report_fault(explainer, last->fact, worded(explainer, "the conclusion must be $p", wanted));
        outline_add(explainer, &verdict, 0, MARK_FAILS,
                    worded(explainer, "the derivation does not end in $p", wanted));
    }
    if (diagnostics->errors)
        outline_add(explainer, &verdict, 0, MARK_FAILS, worded(explainer, "not every line could be checked"));
    bool holds = verdict.lines.count == 0;
    if (holds)
        outline_add(explainer, &verdict, 0, MARK_NONE,
                    marker.steps.count == 1 ? worded(explainer, "the only step holds")
                                            : worded(explainer, "all $n steps hold", marker.steps.count));
    if (holds && last->conditions.count)
        phrase_append(explainer->region, &LAST(verdict.lines).phrase,
                      worded(explainer, "$m$p", " where ", provisos_phrase(explainer, last->conditions)));
    send_outline(explainer, verdict);
    return holds ? VERDICT_HOLDS : diagnostics->errors ? VERDICT_UNREADABLE : VERDICT_WRONG;
}

Verdict verify_derivation(Explainer *explainer, const Source *source, const Goal *goal) {
    return judge_derivation(explainer, source, goal, NULL, &(JudgedSteps){0});
}
