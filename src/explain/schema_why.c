#include "explain/schema_why.h"

#include "explain/lowest.h"
#include "explain/schemas.h"
#include "explain/trace.h"
#include "explain/why.h"
#include "explain/wording.h"
#include "notation/notation.h"
#include "value/schema.h"

/* How far one rule gets. */
typedef struct {
    const Rule *rule; /* with one more variable, for a value that is left open */
    Parts parts;
    size_t passed;          /* so many of them have a solution */
    const Value *variables; /* of the first; NULL if the conclusion does not match */
    bool decided;           /* with the next part, there surely is none */
} Attempt;

typedef struct {
    Explainer *explainer;
    OutlineResult outline;
    Map visited;
    Effort effort;
    Set *next_set; /* the fact to explain next, or NULL */
    const Value *next_row;
} Reasoning;

static void add_line(Reasoning *reasoning, size_t depth, Mark mark, Span place, Phrase phrase) {
    PUSH(reasoning->explainer->region, reasoning->outline.lines,
         (OutlineLine){depth, mark, phrase, place, false});
}

static Expr *variable_at(Region *region, size_t index) {
    return region_copy(region, &(Expr){.kind = EXPR_VARIABLE, .index = (uint32_t)index}, sizeof(Expr));
}

/* The rule's variables in a solution of these parts, or NULL. */
static const Value *solve_parts(Reasoning *reasoning, const Rule *rule, Parts parts, const Value *row,
                                bool *decided) {
    Explainer *explainer = reasoning->explainer;
    Exprs variables = {0};
    for (size_t i = 0; i < rule->variables.count; i++)
        PUSH(explainer->region, variables, variable_at(explainer->region, i));
    Set *probe = probe_of(explainer_logic(explainer), rule, parts, variables);
    Value *wide =
        memcpy(NEW_ARRAY(explainer->region, Value, probe->width), row, rule->head.count * sizeof *row);
    SolverState state;
    Schemas found = solve_problem(explainer, (Problem){probe, wide, .height = ANY_HEIGHT, .lenient = true},
                                  reasoning->effort, true, &state);
    *decided = state == SOLVER_FINISHED;
    reasoning->effort = state == SOLVER_UNFINISHED ? effort_less(reasoning->effort) : reasoning->effort;
    return found.count ? schema_row(explainer_logic(explainer), found.items[0]) + rule->head.count : NULL;
}

static Attempt attempt_parts(Reasoning *reasoning, const Rule *original, Parts parts, const Value *row) {
    Region *region = reasoning->explainer->region;
    Rule *rule = region_copy(region, original, sizeof *rule);
    rule->variables.items = NULL;
    rule->variables.count = rule->variables.capacity = 0;
    for (size_t i = 0; i < original->variables.count; i++)
        PUSH(region, rule->variables, original->variables.items[i]);
    PUSH(region, rule->variables, (Variable){.node = rule->head.count ? rule->head.items[0]->node : NULL});
    Attempt attempt = {rule, parts, .decided = true};
    size_t count = 0;
    while (count < attempt.parts.count && is_sort_check(rule, attempt.parts.items[count]))
        count++;
    for (; count <= attempt.parts.count; count++) {
        const Value *variables =
            solve_parts(reasoning, rule, (Parts){attempt.parts.items, count, 0}, row, &attempt.decided);
        if (!variables)
            break;
        attempt.variables = variables;
        attempt.passed = count;
    }
    return attempt;
}

static const Value *row_at(Explainer *explainer, const Part *part, const Value *variables) {
    Value *row = NEW_ARRAY(explainer->region, Value, part->terms.count);
    for (size_t i = 0; i < part->terms.count; i++)
        row[i] = schematic_value(explainer, term(part, i), variables);
    return row;
}

static bool is_shown_judgment(const Part *part) {
    return part->kind == PART_JUDGE && !is_hidden(part->set) && part->set->role != ROLE_CONSTANT;
}

static void explain_passed(Reasoning *reasoning, size_t depth, const Attempt *attempt,
                           const Value *variables) {
    for (size_t i = 0; i < attempt->passed; i++) {
        const Part *part = attempt->parts.items[i];
        if (is_shown_judgment(part))
            add_line(
                reasoning, depth, MARK_HOLDS, part->node->span,
                worded(reasoning->explainer, "$f", part->set, row_at(reasoning->explainer, part, variables)));
    }
}

static Phrase denial(Explainer *explainer, const Set *set, const Value *row) {
    return set->valued && !row[set->arity]
               ? worded(explainer, "$p has no value", call_phrase(explainer, set, row))
               : worded(explainer, "$f is not derivable", set, row);
}

/* The row's arguments have this value, and not the row's. */
static Phrase misfit(Explainer *explainer, const Set *set, const Value *row, Value value) {
    Value *fact = region_copy(explainer->region, row, set->width * sizeof *row);
    fact[set->arity] = value;
    Phrase wanted = value_phrase(explainer, row[set->arity]), found = value_phrase(explainer, value);
    return is_relation(explainer->program, set)
               ? worded(explainer, "$f holds, but $p does not match $p", set, fact, found, wanted)
               : worded(explainer, "$p is $p, which does not match $p", call_phrase(explainer, set, row),
                        found, wanted);
}

/* A solution in which the judgment's value is left open, or NULL. */
static const Value *solve_without_value(Reasoning *reasoning, const Attempt *attempt, const Value *row,
                                        bool *decided) {
    Region *region = reasoning->explainer->region;
    Parts parts = {region_copy(region, (void *)attempt->parts.items, (attempt->passed + 1) * sizeof(Part *)),
                   attempt->passed + 1, 0};
    Part *open = LAST(parts) = region_copy(region, LAST(parts), sizeof *open);
    open->terms.items = region_copy(region, (void *)open->terms.items, open->terms.count * sizeof(Expr *));
    LAST(open->terms) = variable_at(region, attempt->rule->variables.count - 1);
    return solve_parts(reasoning, attempt->rule, parts, row, decided);
}

/* A row is shown without the conditions that wait on its variables, which may be why it fails. */
static bool has_instance(Explainer *explainer, Set *set, const Value *row) {
    SolverState state;
    return solve_problem(explainer, (Problem){set, row, .height = ANY_HEIGHT}, EFFORT_BRIEF, true, &state)
               .count > 0;
}

static void explain_judgment(Reasoning *reasoning, size_t depth, const Attempt *attempt, const Value *row) {
    Explainer *explainer = reasoning->explainer;
    const Part *part = attempt->parts.items[attempt->passed];
    Set *set = part->set;
    bool lacking = false;
    const Value *other = set->valued ? solve_without_value(reasoning, attempt, row, &lacking) : NULL;
    const Value *variables = other ? other : attempt->variables;
    Value *asked = (Value *)row_at(explainer, part, variables);
    explain_passed(reasoning, depth, attempt, variables);
    Phrase written = spelt(explainer, attempt->rule->module, part->node);
    if (other) {
        add_line(reasoning, depth, MARK_FAILS, part->node->span,
                 worded(explainer, "$p: $p", written,
                        misfit(explainer, set, asked, other[attempt->rule->variables.count - 1])));
        return;
    }
    if (lacking)
        asked[set->arity] = NO_VALUE;
    bool excluded = has_instance(explainer, set, asked);
    add_line(reasoning, depth, MARK_FAILS, part->node->span,
             excluded
                 ? worded(explainer, "$p: $f holds only for values that the conditions before it exclude",
                          written, set, asked)
                 : worded(explainer, "$p: $p", written, denial(explainer, set, asked)));
    reasoning->next_set = excluded ? NULL : set;
    reasoning->next_row = asked;
}

typedef struct {
    Explainer *explainer;
    const Attempt *attempt;
    Phrase phrase;
    Map shown;
    bool seated; /* a metavariable's value is written as in a hole of its sort */
} Naming;

static Phrase variable_value(const Naming *naming, uint32_t variable) {
    const Rule *rule = naming->attempt->rule;
    const Notation *notation = naming->seated ? rule->module->notation : NULL;
    const Metavariable *declared =
        notation ? find_metavariable(&notation->metavariables, rule->variables.items[variable].name) : NULL;
    Spelling spelling = {naming->explainer, .setting.seat = declared ? &declared->sort->widest->seat : NULL};
    spell_value(&spelling, naming->attempt->variables[variable]);
    return spelling.phrase;
}

static void name_value(void *context, uint32_t variable) {
    Naming *naming = context;
    const Variable *declared = &naming->attempt->rule->variables.items[variable];
    if (declared->name && (*map_at(naming->explainer->region, &naming->shown, variable + 1U))++ == 0)
        naming->phrase =
            worded(naming->explainer, "$p$s$p$m$p", naming->phrase, naming->phrase.count ? ", " : " for ",
                   spelt(naming->explainer, naming->attempt->rule->module, declared->node), " = ",
                   variable_value(naming, variable));
}

/* ` for x = 1, y = 2`, with the variables of the part, which may be NULL. */
static Phrase values_in_part(Explainer *explainer, const Attempt *attempt, const Part *part, bool seated) {
    Naming naming = {explainer, attempt, .seated = seated};
    if (part && !part->blocks.count)
        part_variables(part, name_value, &naming);
    for (size_t i = 0; part && i < part->inputs.count; i++)
        name_value(&naming, part->inputs.items[i]);
    return naming.phrase;
}

Phrase why_rule_misfits(Explainer *explainer, const Rule *rule, const Value *row) {
    Parts parts = parts_in_order(explainer->region, rule);
    size_t kept = 0;
    for (size_t i = 0; i < parts.count; i++)
        if (!parts.items[i]->premise || parts.items[i]->kind != PART_JUDGE)
            parts.items[kept++] = parts.items[i];
    parts.count = kept;
    Attempt attempt = attempt_parts(&(Reasoning){explainer, .effort = EFFORT_BRIEF}, rule, parts, row);
    if (!attempt.decided || (attempt.variables && attempt.passed == parts.count))
        return (Phrase){0};
    if (attempt.variables) {
        const Part *part = parts.items[attempt.passed];
        return worded(explainer, "$p $s$p", spelt(explainer, rule->module, part->node),
                      part->kind == PART_JUDGE && part->set->valued ? "has no fitting value" : "fails",
                      values_in_part(explainer, &attempt, part, true));
    }
    for (size_t i = 0; i < parts.count && is_sort_check(rule, parts.items[i]); i++) {
        bool decided;
        Reasoning reasoning = {explainer, .effort = EFFORT_BRIEF};
        const Value *before = solve_parts(&reasoning, rule, (Parts){parts.items, i, 0}, row, &decided);
        if (before && !solve_parts(&reasoning, rule, (Parts){parts.items, i + 1, 0}, row, &decided))
            return sort_denial(explainer, rule, parts.items[i], before);
    }
    return rule->statement
               ? worded(explainer, "it concludes $p", spelt(explainer, rule->module, rule->statement->body))
               : worded(explainer, "its conclusion has another form");
}

static void explain_attempt(Reasoning *reasoning, size_t depth, const Attempt *attempt, const Value *row) {
    Explainer *explainer = reasoning->explainer;
    const Part *part = attempt->passed < attempt->parts.count ? attempt->parts.items[attempt->passed] : NULL;
    reasoning->next_set = NULL;
    add_line(reasoning, depth, MARK_NONE, attempt->rule->span,
             worded(explainer, "by $r:", attempt->rule->name));
    if (part && attempt->decided && is_shown_judgment(part)) {
        explain_judgment(reasoning, depth + 1, attempt, row);
        return;
    }
    explain_passed(reasoning, depth + 1, attempt, attempt->variables);
    add_line(reasoning, depth + 1, part && attempt->decided ? MARK_FAILS : MARK_NONE,
             part ? part->node->span : NO_SPAN,
             part ? worded(explainer, "$p $s$p", spelt(explainer, attempt->rule->module, part->node),
                           attempt->decided ? "fails" : "was not decided",
                           values_in_part(explainer, attempt, part, false))
                  : worded(explainer, "no values were found that meet all its conditions"));
}

/* The rule that gets furthest comes last. Gives the depth of its last line. */
static size_t explain_rules(Reasoning *reasoning, size_t depth, const Set *set, const Value *row) {
    VECTOR(Attempt) attempts = {0};
    Rules mismatches = {0};
    size_t best = 0;
    for (size_t i = 0; i < set->rules.count; i++) {
        const Rule *rule = set->rules.items[i];
        Attempt attempt =
            attempt_parts(reasoning, rule, parts_in_order(reasoning->explainer->region, rule), row);
        if (!attempt.variables) {
            PUSH(reasoning->explainer->region, mismatches, set->rules.items[i]);
            continue;
        }
        best = attempts.count && attempt.passed <= attempts.items[best].passed ? best : attempts.count;
        PUSH(reasoning->explainer->region, attempts, attempt);
    }
    if (mismatches.count)
        add_line(reasoning, depth, MARK_NONE, NO_SPAN,
                 word_mismatch(reasoning->explainer, &mismatches, set->rules.count));
    for (size_t i = 0; i < attempts.count; i++)
        explain_attempt(reasoning, depth, &attempts.items[i + 1 == attempts.count ? best : i + (i >= best)],
                        row);
    return LAST(reasoning->outline.lines).depth;
}

/* Its value is left open if the arguments have none at all. */
static Phrase first_denial(Explainer *explainer, Set *set, Value *row) {
    Value wanted = set->valued ? row[set->arity] : NO_VALUE;
    if (!wanted)
        return denial(explainer, set, row);
    row[set->arity] = NO_VALUE;
    Facts others = facts_within(explainer, set, row, EFFORT_BRIEF);
    row[set->arity] = others.complete && !others.count ? NO_VALUE : wanted;
    return others.complete && others.count == 1 && !is_schematic(explainer->store, row, set->arity)
               ? misfit(explainer, set, row, others.cells[set->arity])
               : denial(explainer, set, row);
}

OutlineResult why_no_instance(Explainer *explainer, Set *set, const Value *row) {
    Reasoning reasoning = {explainer, {.topic = "why"}, .effort = EFFORT_THOROUGH, .next_set = set};
    if (has_instance(explainer, set, row)) {
        add_line(&reasoning, 0, MARK_FAILS, NO_SPAN,
                 worded(explainer, "$f holds only for values that the question excludes", set, row));
        return reasoning.outline;
    }
    Value *first = region_copy(explainer->region, row, set->width * sizeof *row);
    add_line(&reasoning, 0, MARK_FAILS, NO_SPAN, first_denial(explainer, set, first));
    reasoning.next_row = first;
    for (size_t depth = 0; reasoning.next_set;) {
        set = reasoning.next_set;
        row = renamed_values(explainer, reasoning.next_row, set->width);
        reasoning.next_set = NULL;
        if (!words_equal(row, reasoning.next_row, set->width))
            add_line(&reasoning, ++depth, MARK_NONE, NO_SPAN,
                     worded(explainer, "that is, $p", denial(explainer, set, row)));
        if (visit_row(explainer, &reasoning.visited, set, row))
            add_line(&reasoning, depth + 1, MARK_NONE, NO_SPAN, word_circle(explainer));
        else
            depth = explain_rules(&reasoning, depth + 1, set, row);
    }
    shorten_reasons(explainer, &reasoning.outline);
    return reasoning.outline;
}

Answers goal_patterns(Explainer *explainer, const Goal *goal) {
    Parts parts = goal_conditions(explainer->region, goal);
    SolverState state;
    Problem problem = {probe_of(explainer_logic(explainer), goal->facts, parts, (Exprs){0}),
                       .height = ANY_HEIGHT, .lenient = true};
    Answers rows = answers_of(explainer, solve_problem(explainer, problem, EFFORT_FULL, false, &state),
                              goal->set->width);
    const Expr *value = goal->set->valued ? LAST(goal->facts->head) : NULL;
    for (size_t i = 0; value && value->kind == EXPR_VARIABLE && i < rows.count; i++) {
        Value *row = rows.cells + i * rows.width;
        Value inside = operation_apply(explainer->store, DO_SUBTERMS,
                                       &(Value){tuple_value(explainer->store, row, goal->set->arity)}, 1);
        if (is_logic_variable(explainer->store, row[goal->set->arity]) &&
            !test_holds(explainer->store, TEST_IN, row[goal->set->arity], inside))
            row[goal->set->arity] = NO_VALUE;
    }
    return rows;
}

static void trace_derivation(Explainer *explainer, OutlineResult *outline, DerivationResult derivation) {
    typedef struct {
        uint32_t step, depth;
    } Entry;
    VECTOR(Entry) pending = {0};
    bool *shown = NEW_ARRAY(explainer->region, bool, derivation.steps.count);
    PUSH(explainer->region, pending, (Entry){(uint32_t)derivation.steps.count - 1, 0});
    for (; pending.count; budget_spend(explainer->region->budget, 1)) {
        Entry entry = POP(pending);
        const ShownStep *step = &derivation.steps.items[entry.step];
        Phrase phrase = worded(explainer, shown[entry.step] && step->premises.count ? "$p, as above" : "$p",
                               step->fact.phrase);
        if (entry.depth == 0 && derivation.conditions.count)
            phrase = worded(explainer, "$p$m$p", phrase, " where ", derivation.conditions);
        if (explainer->sink->all || outline->lines.count < MOST_TRACE_LINES)
            PUSH(explainer->region, outline->lines, (OutlineLine){.depth = entry.depth, .phrase = phrase});
        else
            outline->left_out++;
        for (size_t i = shown[entry.step] ? 0 : step->premises.count; i-- > 0;)
            PUSH(explainer->region, pending, (Entry){step->premises.items[i], entry.depth + 1});
        shown[entry.step] = true;
    }
}

OutlineResult trace_schemas(Explainer *explainer, Set *set, Answers facts) {
    OutlineResult outline = {.topic = "trace"};
    for (size_t i = 0; i < facts.count; i++)
        trace_derivation(
            explainer, &outline,
            show_schema(explainer,
                        derive_schema(explainer, set, answer_schema(explainer, set, facts, i), false)));
    return outline;
}
