/* From a question to its first sketch, and from a move to its ways. */
#include "classroom/builder.h"

#include "classroom/game.h"
#include "classroom/reply.h"
#include "explain/schemas.h"
#include "notation/notation.h"
#include "value/schema.h"
#include "value/sequence.h"

#include <ctype.h>

/* An unknown that the question names keeps that name. */
static Exprs named_variables(Explainer *explainer, const Rule *question, Values *names) {
    Exprs variables = {0};
    for (uint32_t i = 0; i < question->variables.count; i++) {
        const char *name = question->variables.items[i].name;
        if (!name)
            continue;
        PUSH(explainer->region, variables,
             region_copy(explainer->region, &(Expr){.kind = EXPR_VARIABLE, .index = i}, sizeof(Expr)));
        PUSH(explainer->region, *names,
             logic_variable(explainer->store,
                            format_string(explainer->store->region, "?%s", name + (*name == '?'))));
    }
    return variables;
}

/* A goal that gives a value with binders means it under any bound names, but the rules give it under their
 * own. Gives the row with those, or NULL if the goal is none such. */
static const Value *renamed_goal(Explainer *explainer, const Goal *goal) {
    bool whole = goal->set->valued && has_bound_names(explainer->program, goal->set);
    for (size_t i = 0; whole && i < goal->set->width; i++)
        whole = goal->known[i];
    Answers given = whole ? goal_rows(explainer, goal) : (Answers){0};
    if (given.count != 1)
        return NULL;
    Facts facts = facts_within(explainer, goal->facts->set, NEW_ARRAY(explainer->region, Value, given.width),
                               EFFORT_THOROUGH);
    return facts.count ? facts.cells : given.cells;
}

Builder builder_new(const Dialogue *dialogue, const Goal *goal) {
    Explainer *explainer = dialogue->explainer;
    Builder builder = {dialogue, explainer, explainer_logic(explainer), .probes = {0}};
    Values names = {0};
    const Value *row = renamed_goal(explainer, goal);
    if (row) {
        const Schema *fact = schema_of_row(builder.logic, goal->set, row, NULL);
        PUSH(explainer->region, builder.history, sketch_start(builder.logic, goal->set, fact, names));
        return builder;
    }
    Exprs variables = named_variables(explainer, goal->facts, &names);
    Set *probe = probe_of(builder.logic, goal->facts, goal_conditions(explainer->region, goal), variables);
    SolverState state;
    Schemas goals = solve_problem(explainer, (Problem){probe, .height = ANY_HEIGHT, .patient = true},
                                  EFFORT_FULL, false, &state);
    if (goals.count != 1)
        fail_at(explainer->diagnostics, goal->node->span, "an expression in this goal has %s",
                goals.count ? "several values" : "no value");
    PUSH(explainer->region, builder.history, sketch_start(builder.logic, goal->set, goals.items[0], names));
    return builder;
}

static Ways ways_by_rule(Builder *builder, size_t goal, const Rule *rule) {
    Region *region = builder->explainer->region;
    uint64_t *probe = map_at(region, &builder->probes, word_of(rule));
    if (!*probe)
        *probe = word_of(probe_of(builder->logic, rule, parts_in_order(region, rule), (Exprs){0}));
    return sketch_apply(builder->logic, sketch_of(builder), goal, pointer_of(*probe));
}

/* A fact of a greatest set may rest on itself, so it need not be derived in full. */
static Ways ways_again(const Builder *builder, size_t goal) {
    Explainer *explainer = builder->explainer;
    const Sketch *sketch = sketch_of(builder);
    const SketchStep *open = &sketch->steps.items[goal];
    const uint32_t *finished = finished_steps(builder, sketch);
    Ways all = {.complete = true};
    Map tried = {0};
    for (size_t i = 0; i < sketch->steps.count; i++) {
        const SketchStep *step = &sketch->steps.items[i];
        if (step->set != open->set || !step->rule || !(finished[i] || step->set->greatest) ||
            is_schematic(explainer->store, step->row, step->set->width) ||
            visit_row(explainer, &tried, step->set, step->row))
            continue;
        Ways ways = sketch_cite(builder->logic, sketch, goal, i);
        for (size_t j = 0; j < ways.sketches.count; j++)
            PUSH(explainer->region, all.sketches, ways.sketches.items[j]);
    }
    return all;
}

/* A notation writes a name without its quotes, but only its place says that it is one. */
static bool is_bare_word(const Explainer *explainer, const char *text) {
    size_t length = strlen(text);
    bool word = explainer->program->module->notation && length && !isdigit((unsigned char)*text);
    for (size_t i = 0; word && i < length; i++)
        word = isalnum((unsigned char)text[i]) || strchr("_'", text[i]);
    return word;
}

typedef struct {
    Explainer *explainer;
    const Source *text;
    Value value;
} Filling;

static void read_filling(void *context) {
    Filling *filling = context;
    Values values = reply_values(filling->explainer, filling->text, 0);
    if (values.count != 1)
        fail_at(filling->explainer->diagnostics, whole_reply(filling->text), "one value must come here");
    filling->value = values.items[0];
}

static Value filled_value(Explainer *explainer, const char *text) {
    Filling filling = {explainer, source_new(explainer->diagnostics, "value", text, strlen(text)), NO_VALUE};
    if (!is_bare_word(explainer, text)) {
        read_filling(&filling);
        return filling.value;
    }
    Diagnostics quiet = {.region = explainer->region};
    filling.explainer = explainer_new(explainer->program, &quiet, explainer->sink, explainer->engine.bound);
    return attempt(&quiet, read_filling, &filling) ? filling.value
                                                   : string_value(explainer->store, text, strlen(text));
}

/* A rule leaves the sort of an unknown to the premise that has it, so no condition waits for that. */
static bool is_well_sorted(Explainer *explainer, const SketchStep *step) {
    bool fits = true;
    for (size_t i = 0; fits && i < step->set->width; i++) {
        const Sort *sort = column_sort(explainer->program->module->notation, step->set, i);
        if (!sort || !sort->check || kind_of(step->row[i]) == KIND_SET)
            continue;
        SolverState state;
        Problem problem = {sort->check, step->row + i, .height = ANY_HEIGHT, .patient = true};
        fits =
            solve_problem(explainer, problem, EFFORT_GLANCE, true, &state).count || state != SOLVER_FINISHED;
    }
    return fits;
}

static Ways ways_by_filling(const Builder *builder, Value action) {
    Explainer *explainer = builder->explainer;
    const Sketch *sketch = sketch_of(builder);
    const char *text = text_for_player(explainer, action);
    size_t length = strcspn(text, " \t=");
    const char *name = region_string(explainer->store->region, text, length);
    const char *rest = text + length + strspn(text + length, " \t");
    Value unknown = logic_variable(explainer->store, name);
    if (!has_value(sketch->unknowns, unknown))
        fail_at(explainer->diagnostics, NO_SPAN, "this derivation has no unknown `%s`", name);
    if (*rest != '=' || !rest[1])
        fail_at(explainer->diagnostics, NO_SPAN, "an unknown is filled in as `%s = VALUE`", name);
    Ways ways = sketch_fill(builder->logic, sketch, unknown,
                            filled_value(explainer, rest + 1 + strspn(rest + 1, " \t")));
    const Sketch *first = ways.sketches.count ? ways.sketches.items[0] : NULL;
    for (size_t i = 0; first && i < first->steps.count; i++)
        if (is_open_goal(&first->steps.items[i]) && !is_well_sorted(explainer, &first->steps.items[i]))
            return (Ways){.complete = true};
    return ways;
}

Ways ways_of(Builder *builder, BuildMove move) {
    if (!is_small(move.action))
        return ways_by_filling(builder, move.action);
    if (move.action == ACTION_AGAIN)
        return ways_again(builder, move.goal);
    const Set *set = sketch_of(builder)->steps.items[move.goal].set;
    return ways_by_rule(builder, move.goal, set->rules.items[small_of(move.action)]);
}

Numbers open_goals(const Builder *builder, const Sketch *sketch) {
    Numbers goals = {0};
    for (uint32_t i = 0; i < sketch->steps.count; i++)
        if (is_open_goal(&sketch->steps.items[i]))
            PUSH(builder->explainer->region, goals, i);
    return goals;
}

/* Whether a written derivation can have it after `where`. */
static bool is_plain(const Proviso *proviso) {
    return proviso->kind < PROVISO_FACT || (proviso->kind == PROVISO_FACT && is_from_grammar(proviso->set));
}

bool is_built(const Builder *builder, const Sketch *sketch) {
    bool built = finished_steps(builder, sketch)[0] && !sketch->has_open_sets;
    for (size_t i = 0; built && i < sketch->provisos.count; i++)
        built = is_plain(&sketch->provisos.items[i]);
    return built;
}

const Sketch *settled_way(const Builder *builder, const Sketch *way) {
    if (open_goals(builder, way).count || is_built(builder, way))
        return way;
    Ways ways = sketch_settle(builder->logic, way);
    return ways.sketches.count ? ways.sketches.items[0] : ways.complete ? NULL : way;
}
