/* The fact that a step states. Only that goes to the language's own parser, since a rule's name may hold any
 * symbol. */
#include "classroom/step_reader.h"

#include "classroom/allowance.h"
#include "explain/lowest.h"
#include "explain/schemas.h"
#include "notation/reader.h"
#include "syntax/letters.h"
#include "value/print.h"
#include "value/schema.h"

typedef struct {
    StepReader *steps;
    Explainer *explainer;
    WrittenStep step;
    Diagnostics *scratch; /* for the fact's syntax, which is dropped line by line */
    const Source *fact;
    bool quiet;
} Reader;

static const char *without_blanks(Region *region, const char *at, const char *end) {
    Text text = text_new(region);
    for (; at < end; at++)
        text_bytes(&text, at, !is_space(*at));
    return text_string(&text);
}

static const char *plain_text(const Explainer *explainer, Phrase phrase) {
    Text text = text_new(explainer->region);
    for (size_t i = 0; i < phrase.count; i++)
        if (phrase.items[i].kind == WORD_VALUE)
            value_write_in(explainer->store, &text, phrase.items[i].value, phrase.items[i].seat);
        else
            text_add(&text, phrase.items[i].text);
    return text_string(&text);
}

typedef struct {
    StepReader *reader;
    const Goal *goal;
    Sink *sink;
} Learning;

static void learn_derivations(void *context) {
    const Learning *learning = context;
    Explainer *explainer = learning->reader->explainer;
    Answers facts = ask_to_explain(explainer, learning->goal);
    for (size_t i = 0; i < listed(explainer, facts.count); i++) {
        learning->sink->dialect = DIALECT_TEXT;
        DerivationResult shown = lowest_derivation(explainer, learning->goal->set, answer_row(facts, i));
        learning->sink->dialect = DIALECT_NONE;
        DerivationResult plain = lowest_derivation(explainer, learning->goal->set, answer_row(facts, i));
        for (size_t j = 0; j < shown.steps.count && j < plain.steps.count; j++) {
            const char *text = plain_text(explainer, shown.steps.items[j].fact.phrase);
            names_put(explainer->region, &learning->reader->glossary,
                      without_blanks(explainer->region, text, text + strlen(text)),
                      plain_text(explainer, plain.steps.items[j].fact.phrase));
        }
    }
}

void learn_shown_facts(StepReader *reader, const Goal *goal) {
    Explainer *explainer = reader->explainer;
    const Displays *displays = &explainer->program->displays;
    if (displays->of_sets.count + displays->of_constructors.count == 0)
        return;
    const Sink *sink = explainer->sink;
    size_t messages = explainer->diagnostics->list.count;
    Learning learning = {reader, goal, region_copy(explainer->region, sink, sizeof *sink)};
    explainer->sink = learning.sink;
    within(explainer, (Allowance){0, 0.3, true}, learn_derivations, &learning);
    explainer->sink = sink;
    explainer->diagnostics->list.count = messages;
}

static Words words_of(Reader *reader, const char *complaint) {
    Span span = reader->step.fact;
    const char *text = span.source->text + span.start, *end = span.source->text + span.end;
    const Map *glossary = &reader->steps->glossary;
    const char *plain =
        glossary->count ? names_get(glossary, without_blanks(reader->scratch->region, text, end)) : NULL;
    const Source *source =
        source_new(reader->scratch, "", plain ? plain : text, plain ? strlen(plain) : (size_t)(end - text));
    reader->fact = plain ? NULL : source;
    Commands parts = split_commands(
        reader->scratch, source,
        notation_reader(reader->scratch->region, reader->explainer->program->module->notation, NULL));
    if (parts.count != 1)
        fail_at(reader->scratch, span, "%s", complaint);
    return parts.items[0];
}

static const Node *as_judgment(const Program *program, Diagnostics *diagnostics, const Set *bare,
                               Node *node) {
    if (!bare || reads_as_condition(program, diagnostics, node))
        return node;
    return node_new(diagnostics, NODE_IN, node->span, node,
                    node_text(diagnostics, NODE_NAME, node->span, bare->role == ROLE_OWN ? "D" : bare->name));
}

typedef struct {
    Diagnostics *diagnostics;
    const Goal *goal;
} Claim;

static void refuse_look_up(void *context, Part *part) {
    const Claim *claim = context;
    if (part->kind == PART_HOST ||
        (part->kind == PART_JUDGE && part->set->component == claim->goal->set->component))
        fail_at(claim->diagnostics, part->node->span, "write the value itself here, not how to look it up");
}

/* A logic variable for each variable that is written `?x`. NULL if there is none. */
static const Value *marked_variables(Explainer *explainer, const Rule *question) {
    Value *variables = NULL;
    for (size_t i = 0; i < question->variables.count; i++) {
        const Variable *variable = &question->variables.items[i];
        if (!variable->name || !has_question_mark(variable->node))
            continue;
        variables = variables ? variables : NEW_ARRAY(explainer->region, Value, question->variables.count);
        variables[i] =
            logic_variable(explainer->store, format_string(explainer->store->region, "?%s",
                                                           variable->name + (*variable->name == '?')));
    }
    return variables;
}

static Values schematic_values(const Reader *reader, Exprs terms, const Value *variables, Span place) {
    Values values = {0};
    for (size_t i = 0; i < terms.count; i++) {
        PUSH(reader->explainer->region, values,
             schematic_value(reader->explainer, terms.items[i], variables));
        if (!LAST(values))
            fail_at(reader->scratch, place,
                    "beside logic variables, every value must be written out, with nothing left to work out");
    }
    return values;
}

static const Value *row_of(const Reader *reader, const Goal *goal) {
    const Explainer *explainer = reader->explainer;
    const Value *variables = marked_variables(reader->explainer, goal->facts);
    if (variables)
        return schematic_values(reader, goal->facts->head, variables, goal->node->span).items;
    Value *row = NEW_ARRAY(explainer->region, Value, goal->set->width);
    bool literal = goal->given->body.parts.count == 0;
    for (size_t i = 0; i < goal->set->width; i++) {
        if (!goal->known[i])
            fail_at(reader->scratch, goal->node->span,
                    "a step states one whole fact, with %sno variable but one like `?a`",
                    goal->set->valued ? "its value and " : "");
        literal &= goal->given->head.items[i]->kind == EXPR_VALUE;
        row[i] = goal->given->head.items[i]->value;
    }
    if (literal)
        return row;
    block_parts(&goal->given->body, refuse_look_up, &(Claim){reader->scratch, goal});
    Answers rows = goal_rows(
        explainer_new(explainer->program, reader->scratch, explainer->sink, explainer->engine.bound), goal);
    if (rows.count != 1 || are_schematic(reader->explainer, rows))
        fail_at(reader->scratch, goal->node->span, "an expression in this fact has %s",
                rows.count ? "several values" : "no value");
    return memcpy(row, rows.cells, rows.width * sizeof *row);
}

static _Noreturn void fail_unknown_name(const Reader *reader, Span place) {
    fail_at(reader->scratch, place, "this speaks of something that is not on the sheet");
}

static void refuse_unknown_set(void *context, Part *part) {
    const Reader *reader = context;
    const Set *set = part->kind == PART_JUDGE ? part->set : NULL;
    while (set && set->base)
        set = set->base;
    if (set && (set->role == ROLE_NAMED || set->role == ROLE_OWN) &&
        !is_shown(reader->steps->known, set->generic ? set->generic : set))
        fail_unknown_name(reader, reader->step.fact);
}

static void refuse_unknown_constants(const Reader *reader, const Node *node) {
    const Symbol *symbol =
        node->kind == NODE_NAME ? names_get(&reader->explainer->program->module->names, node->text) : NULL;
    if (symbol && symbol->kind == SYMBOL_CONSTANT && !is_selected(reader->steps->known, symbol->let))
        fail_unknown_name(reader, node->span);
    for (size_t i = 0; i < node->children.count; i++)
        refuse_unknown_constants(reader, child(node, i));
}

/* What is said of a step would otherwise tell of the key. */
static void expect_known(Reader *reader, const Node *node, const Rule *question) {
    if (!reader->steps->known)
        return;
    refuse_unknown_constants(reader, node);
    block_parts(&question->body, refuse_unknown_set, reader);
}

static void parse_fact(void *context) {
    Reader *reader = context;
    const Program *program = reader->explainer->program;
    Words words = words_of(reader, "a step states one fact");
    words.kind = TEXT_GOAL;
    Node *node = words_expression(&words, NULL, "one fact");
    Goal goal =
        ask_goal(program, reader->scratch, as_judgment(program, reader->scratch, reader->steps->bare, node));
    expect_known(reader, node, goal.facts);
    reader->step.row = row_of(reader, &goal);
    reader->step.set = goal.set;
}

static bool is_condition_kind(const Part *part, ProvisoKind *kind) {
    *kind = part->kind == PART_COMPARE  ? PROVISO_UNEQUAL
            : part->kind == PART_MEMBER ? PROVISO_DOMAIN
                                        : PROVISO_FACT;
    return part->kind == PART_COMPARE  ? part->test == TEST_UNEQUAL
           : part->kind == PART_MEMBER ? part->member.among == AMONG_DOMAIN
                                       : part->kind == PART_JUDGE && is_from_grammar(part->set);
}

/* They must have a solution, or every step would hold. */
static void parse_conditions(void *context) {
    Reader *reader = context;
    Explainer *explainer = reader->explainer;
    Span span = reader->step.fact;
    Words words = words_of(reader, "conditions must come after `where`, such as `?a != 0`");
    Rule *question = ask_conditions(explainer->program, reader->scratch, words_conditions(&words, NULL));
    expect_known(reader, words.read, question);
    const Value *variables = marked_variables(explainer, question);
    for (size_t i = 0; i < question->body.parts.count; i++) {
        const Part *part = question->body.parts.items[i];
        Proviso proviso = {.part = part, .set = part->kind == PART_JUDGE ? part->set : NULL};
        if (!variables || !is_condition_kind(part, &proviso.kind))
            fail_at(reader->scratch, part->node->span,
                    "a condition on logic variables reads `?a != ...` or `?a in GRAMMAR`");
        proviso.terms = schematic_values(reader, part->terms, variables, part->node->span);
        if (!is_sort_check(question, part))
            PUSH(explainer->region, reader->step.conditions, proviso);
    }
    SolverState state;
    Problem problem = {question->set, .height = ANY_HEIGHT};
    if (!solve_problem(explainer, problem, EFFORT_THOROUGH, true, &state).count)
        fail_at(reader->scratch, span, "no values were found that meet these conditions");
}

static void keep_messages(void *context) {
    const Reader *reader = context;
    for (size_t i = 0; i < reader->scratch->list.count; i++) {
        const Diagnostic *message = &reader->scratch->list.items[i];
        Span span = message->span;
        uint32_t offset = reader->step.fact.start;
        if (span.source && span.source == reader->fact)
            span = (Span){reader->steps->source, offset + span.start, offset + span.end};
        else if (span.source && !*span.source->name)
            span = reader->step.fact;
        diagnose(reader->explainer->diagnostics, message->severity, span, "%s", message->message);
    }
}

/* One with nothing left open, such as `3 >= 3`, which a tree on paper may have among its premises. */
static void parse_side_condition(void *context) {
    Reader *reader = context;
    const Explainer *explainer = reader->explainer;
    Words words = words_of(reader, "a step states one fact");
    const Node *all = words_conditions(&words, NULL);
    if (all->children.count > 1 || !is_comparison(child(all, 0)))
        return;
    const Rule *question = ask_conditions(explainer->program, reader->scratch, all);
    expect_known(reader, all, question);
    for (size_t i = 0; i < question->body.parts.count; i++)
        if (question->body.parts.items[i]->kind == PART_HOST ||
            (question->body.parts.items[i]->kind == PART_JUDGE &&
             question->body.parts.items[i]->set->recursive))
            return;
    reader->step.aside =
        question->head.count == 0 &&
        ask(explainer_new(explainer->program, reader->scratch, explainer->sink, explainer->engine.bound),
            question)
            .count;
}

/* False after an error. Its messages are kept unless it is quiet; even then, those of a success are. */
static bool parse_in(Reader *reader, Region *region, void (*parse)(void *context)) {
    Diagnostics scratch = {.region = region};
    reader->scratch = &scratch;
    Stop stop = budget_protect(region->budget, parse, reader), later = STOP_NONE;
    if (stop == STOP_NONE || (stop == STOP_ERROR && !reader->quiet))
        later = budget_protect(region->budget, keep_messages, reader);
    reader->scratch = NULL;
    if (region != reader->explainer->region)
        region_drop(region);
    if (later != STOP_NONE || (stop != STOP_NONE && stop != STOP_ERROR))
        budget_stop(region->budget, later != STOP_NONE ? later : stop);
    return stop == STOP_NONE;
}

static bool parse_step(StepReader *steps, WrittenStep *step, void (*parse)(void *context), bool quiet) {
    Reader reader = {steps, steps->explainer, *step, .quiet = quiet};
    Region region;
    region_init(&region, steps->explainer->region->budget);
    bool read = parse_in(&reader, &region, parse);
    *step = reader.step;
    return read;
}

bool try_fact(StepReader *reader, WrittenStep *step) {
    return parse_step(reader, step, parse_fact, true);
}

/* `x:τ ∈ Γ` with its context written out, which a notation reads only before a turnstile. The rule checks it
 * anyway. */
static bool is_look_up(const StepReader *reader, Span fact) {
    const char *text = span_text(reader->explainer->region, fact), *name = past_name(text + (*text == '('));
    return reader->explainer->program->module->notation && name > text + (*text == '(') &&
           *past_blanks(name) == ':' && (strstr(text, "∈") || strstr(text, "\\in ")) && !strstr(text, "⊢") &&
           !strstr(text, "|-") && !strstr(text, "\\vdash");
}

void read_fact(StepReader *reader, WrittenStep *step) {
    Explainer *explainer = reader->explainer;
    if (try_fact(reader, step) ||
        (!step->citations.count && parse_step(reader, step, parse_side_condition, true) && step->aside))
        return;
    if (!step->citations.count && is_look_up(reader, step->fact)) {
        step->aside = true;
        return;
    }
    const Displays *displays = &explainer->program->displays;
    bool first = explainer->diagnostics->errors == 0;
    parse_step(reader, step, parse_fact, false);
    if (first && displays->of_sets.count + displays->of_constructors.count && !reader->glossary.count)
        diagnose(explainer->diagnostics, SEVERITY_NOTE, NO_SPAN,
                 "the notation of `show` is read only with `for Q`");
    budget_stop(explainer->region->budget, STOP_ERROR);
}

Provisos read_provisos(StepReader *reader, Span span) {
    Reader conditions = {reader, reader->explainer, .step.fact = span};
    if (!parse_in(&conditions, reader->explainer->region, parse_conditions))
        budget_stop(reader->explainer->region->budget, STOP_ERROR);
    return conditions.step.conditions;
}
