/* A command that is an expression, or conditions. */
#include "command/handle.h"

#include "classroom/allowance.h"
#include "explain/layering.h"
#include "explain/provisos.h"
#include "explain/spelling.h"
#include "program/fractions.h"
#include "proof/adviser.h"
#include "render/output.h"
#include "value/sequence.h"

static void send_values(Command *command, Answers answers) {
    Values values = {answers.cells, answers.count, answers.count};
    sink_send(&command->sink,
              (Result){.kind = RESULT_VALUES,
                       .values = {command->question, values,
                                  answer_seat(command->program, command->asked, answers.width - 1),
                                  answer_conditions(command->explainer, command->asked, answers)}});
}

static void send_solutions(Command *command, Answers answers) {
    size_t cells = answers.count * answers.width;
    SolutionsResult solutions = {.question = command->question,
                                 .values = {answers.cells, cells, cells},
                                 .count = answers.count,
                                 .conditions =
                                     answer_conditions(command->explainer, command->asked, answers)};
    solutions.seats = NEW_ARRAY(command->region, const struct Seat *, answers.width);
    for (size_t i = 0; i < answers.width; i++) {
        PUSH(command->region, solutions.variables, command->asked->variables.items[i].name);
        solutions.seats[i] = answer_seat(command->program, command->asked, i);
    }
    sink_send(&command->sink, (Result){.kind = RESULT_SOLUTIONS, .solutions = solutions});
}

static void pass_on(void *context, Answers answers) {
    Command *command = context;
    command->induct->only_listing = true;
    command->send_answers(command, answers);
}

static bool has_no_value(Command *command, const Part *call) {
    Set *set = call->set;
    bool plain = call->kind == PART_JUDGE && set->valued && !set->greatest &&
                 call->terms.count == set->width && call->node && call->node->kind == NODE_CALL;
    Value *row = plain ? NEW_ARRAY(command->region, Value, set->width) : NULL;
    for (size_t i = 0; plain && i < set->arity; i++)
        plain = term(call, i)->kind == EXPR_VALUE && (row[i] = term(call, i)->value);
    Facts facts = plain ? facts_within(command->explainer, set, row, EFFORT_BRIEF) : (Facts){0};
    return facts.complete && facts.count == 0;
}

typedef struct {
    Command *command;
    const Parts *parts;
} Calls;

static void point_at_call(void *context) {
    Command *command = ((Calls *)context)->command;
    const Parts *parts = ((Calls *)context)->parts;
    for (size_t i = 0; i < parts->count; i++)
        if (has_no_value(command, parts->items[i])) {
            diagnose(command->diagnostics, SEVERITY_NOTE, parts->items[i]->node->span, "this has no value");
            return;
        }
}

/* The answer may not have needed a call, so neither its errors nor its size may spoil that. */
void note_missing_value(Command *command, const Rule *question) {
    const Parts *parts = &question->body.parts;
    size_t calls = 0;
    for (size_t i = 0; i < parts->count; i++)
        calls += parts->items[i]->kind != PART_COMPARE;
    if (calls > 1)
        within(command->explainer, (Allowance){calls * 2 * EFFORT_BRIEF, 0.5, true}, point_at_call,
               &(Calls){command, parts});
}

static size_t answer(Command *command, const Rule *question,
                     void (*send)(Command *command, Answers answers)) {
    command->asked = question;
    command->send_answers = send;
    Answers answers = ask_streaming(command->explainer, question, (Stream){pass_on, command});
    command->send_answers = NULL;
    size_t count = command->explainer->streamed + answers.count;
    if (answers.count || count == 0)
        send(command, answers);
    command->status = count ? INDUCT_ANSWERED : INDUCT_NO;
    Phrase counterexample = advised_counterexample(command->explainer);
    if (counterexample.count)
        diagnose(command->diagnostics, SEVERITY_NOTE, NO_SPAN, "it fails for %s",
                 phrase_text(&command->induct->renderer, counterexample));
    if (count == 0)
        note_missing_value(command, question);
    return count;
}

/* In a set of strings, N(7) was meant as N("7"), and N((1+2)) as N("(1+2)"). */
static void suggest_quotes(Command *command, const Node *call, const Rule *question) {
    const Part *judgment = question->body.parts.count == 1 ? question->body.parts.items[0] : NULL;
    if (call->kind != NODE_CALL || call->children.count != 1 || !judgment || judgment->kind != PART_JUDGE ||
        judgment->node != call || judgment->set->lower_bounds[0] != NO_INTEGERS ||
        term(judgment, 0)->kind != EXPR_VALUE || !is_integer(term(judgment, 0)->value))
        return;
    const char *text = span_text(command->region, child(call, 0)->span);
    Value row[] = {string_value(command->program->store, text, strlen(text)), NO_VALUE};
    if (facts_within(command->explainer, judgment->set, row, EFFORT_GLANCE).count)
        diagnose(command->diagnostics, SEVERITY_NOTE, child(call, 0)->span,
                 "this is a number, but the arguments here are strings: %s(\"%s\") has a value", call->text,
                 text);
}

typedef struct {
    uint32_t variable;
    bool found;
} Mention;

static void note_mention(void *context, uint32_t variable) {
    Mention *mention = context;
    mention->found |= variable == mention->variable;
}

/* Whether the judgment would take a fraction for the variable, as `f(x) = 1/x` does, but lists none. */
static bool takes_fraction(const Part *part, uint32_t variable) {
    bool takes = false;
    for (size_t i = 0; part->kind == PART_JUDGE && i < part->set->arity; i++)
        takes |= term(part, i)->kind == EXPR_VARIABLE && term(part, i)->index == variable &&
                 only_takes_fractions(part->set, i);
    return takes;
}

/* `x + 1/2 = 1` has no solution, since nothing makes x more than an integer. */
static void suggest_rat(Command *command, const Rule *question) {
    const Sources *sources = variable_sources(command->region, question);
    for (uint32_t i = 0; sources && i < question->head.count; i++) {
        bool compared = false, ranged = false;
        for (size_t j = 0; j < question->body.parts.count; j++) {
            const Part *part = question->body.parts.items[j];
            Mention mention = {i, false};
            part_variables(part, note_mention, &mention);
            for (size_t k = 0; mention.found && part->kind == PART_COMPARE && k < 2; k++)
                compared |= sources_of(command->region, term(part, k), sources) != 0;
            compared |= takes_fraction(part, i);
            ranged |= mention.found && part->kind != PART_COMPARE && !takes_fraction(part, i);
        }
        const Variable *variable = &question->variables.items[i];
        if (compared && !ranged && !(sources[i] & SOURCE_OWN) && variable->name)
            diagnose(command->diagnostics, SEVERITY_NOTE, variable->node->span,
                     "`%s` is an integer here; with `%s in Rat` it may be a fraction", variable->name,
                     variable->name);
    }
}

static void run_conditions(Command *command, const Node *all) {
    const Rule *question = ask_conditions(command->program, command->diagnostics, all);
    if (answer(command, question, send_solutions) == 0)
        suggest_rat(command, question);
}

static void run_expression(Command *command, const Node *node) {
    const Rule *question = ask_value(command->program, command->diagnostics, node, NULL);
    command->explainer->only_printing = is_named(node, NODE_CALL, "K");
    size_t count = answer(command, question, send_values);
    if (count == 0)
        suggest_quotes(command, node, question);
    if (count > 1)
        diagnose(command->diagnostics, SEVERITY_NOTE, NO_SPAN, "%s is not unique here: there are %zu values",
                 node->kind == NODE_CALL ? node->text : "the value", count);
}

uint64_t ask_number(Command *command, const Node *node, const char *what) {
    Answers answers = ask(command->explainer, ask_value(command->program, command->diagnostics, node, NULL));
    if (answers.count != 1 || !is_layer_number(answers.cells[0]))
        fail_at(command->diagnostics, node->span, "%s must come here: 0, 1, 2, ...", what);
    return layer_number(answers.cells[0]);
}

uint64_t ask_layer_number(Command *command, const Node *node) {
    return ask_number(command, node, "a layer's number");
}

static void run_layer(Command *command, const Node *node, Set *set, const Node *number) {
    Answers numbers =
        ask(command->explainer, ask_value(command->program, command->diagnostics, number, NULL));
    if (numbers.count != 1 || !is_layer_number(numbers.cells[0])) {
        run_expression(command, node);
        return;
    }
    SetResult layer = whole_layer(command->explainer, set, layer_number(numbers.cells[0]));
    layer.question = command->question;
    sink_send(&command->sink, (Result){.kind = RESULT_SET, .set = layer});
}

void run_query(Command *command) {
    const Program *program = command->program;
    Node *all = words_conditions(&command->words, NULL), *first = child(all, 0);
    if (command->sink.dialect == DIALECT_LATEX || command->sink.dialect == DIALECT_TYPST)
        command->question = spelt(command->explainer, program->module, all);
    Set *set;
    const Node *number;
    if (all->children.count > 1 || reads_as_condition(program, command->diagnostics, first))
        run_conditions(command, all);
    else if (ask_layer(program, command->diagnostics, first, &set, &number))
        run_layer(command, first, set, number);
    else
        run_expression(command, first);
}
