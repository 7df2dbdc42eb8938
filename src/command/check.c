/* Testing a file's assertions, lemmas and exercises, each as a command of its own. */
#include "command/tasks.h"

#include "proof/adviser.h"
#include "proof/claims.h"
#include "render/output.h"
#include "value/print.h"

enum { BRIEF = 200 };

static Node *add_all(Diagnostics *diagnostics, Node *all, const Node *more, size_t count) {
    for (size_t i = 0; i < count; i++)
        node_add(diagnostics, all, child(more, i));
    return all;
}

static const char *describe_bindings(Command *command, const Rule *question, const Value *values) {
    Text text = text_new(command->region);
    for (size_t i = 0; i < question->head.count && question->variables.items[i].name; i++)
        text_format(&text, "%s%s = %s", i ? ", " : " for ", question->variables.items[i].name,
                    value_brief(command->program->store, values[i], BRIEF));
    return text_string(&text);
}

/* The first values for which the body of a `forall` fails, given the conditions before it. */
static const char *find_counterexample(Command *command, Node *before, Node *claim) {
    Diagnostics *diagnostics = command->diagnostics;
    for (; claim->kind == NODE_FORALL; claim = child(claim, 1))
        add_all(diagnostics, before, child(claim, 0), child(claim, 0)->children.count);
    node_add(diagnostics, before, node_new(diagnostics, NODE_NOT, claim->span, claim, NULL));
    const Rule *question = ask_conditions(command->program, diagnostics, before);
    const Value *values = ask_first(command->explainer, question);
    return values ? describe_bindings(command, question, values) : ": its range has no value";
}

static const char *describe_side(Command *command, const Node *side) {
    Answers values = ask(command->explainer, ask_value(command->program, command->diagnostics, side, NULL));
    const char *text = span_text(command->region, side->span);
    const char *value = values.count ? value_brief(command->program->store, values.cells[0], BRIEF) : NULL;
    if (value && strcmp(text, value) == 0)
        return "";
    return format_string(command->region, "; %s %s%s", text, value ? "is " : "has no value",
                         value ? value : "");
}

/* Beside K, other sets' names are constructors, so that side cannot be asked for alone. */
static const char *describe_sides(Command *command, const Node *claim) {
    const Node *left = child(claim, 0), *right = child(claim, 1);
    return format_string(command->region, "%s%s",
                         is_named(right, NODE_CALL, "K") ? "" : describe_side(command, left),
                         is_named(left, NODE_CALL, "K") ? "" : describe_side(command, right));
}

static bool finds_result(Command *command, const Node *claim) {
    const Symbol *symbol = names_get(&command->program->module->names, child(claim, 0)->text);
    const Rule *question =
        symbol ? ask_value(command->program, command->diagnostics, child(claim, 0), NULL) : NULL;
    return question && search_outlook(explainer_search(command->explainer), &(Request){.rule = question},
                                      &(Value){NO_VALUE}) == OUTLOOK_FINE;
}

/* A judgment such as `e ⇓ n` has no sides, but its last place may have other values. */
static const char *describe_result(Command *command, const Node *claim) {
    Answers values =
        ask(command->explainer, ask_value(command->program, command->diagnostics, child(claim, 0), NULL));
    return values.count == 0
               ? "; no rule gives any result here"
               : format_string(command->region, "; %s result is %s", values.count > 1 ? "one" : "the",
                               value_brief(command->program->store, values.cells[0], BRIEF));
}

static void explain_failure(Command *command, const Node *claims) {
    Diagnostics *diagnostics = command->diagnostics;
    size_t count = claims->children.count;
    /* `a, b in S` is one condition, so a name alone is not where a failure starts. */
    for (size_t i = 0; i < count; i++) {
        Node *claim = child(claims, i),
             *before =
                 add_all(diagnostics, node_new(diagnostics, NODE_ALL, claims->span, NULL, NULL), claims, i);
        if (claim->kind == NODE_NAME)
            continue;
        const Rule *so_far = ask_conditions(
            command->program, diagnostics,
            add_all(diagnostics, node_new(diagnostics, NODE_ALL, claims->span, NULL, NULL), claims, i + 1));
        if (i + 1 < count && (so_far->head.count > 0 || ask(command->explainer, so_far).count > 0))
            continue;
        bool closed = so_far->head.count == 0;
        const char *detail = claim->kind == NODE_FORALL ? find_counterexample(command, before, claim) : "";
        if (closed && is_comparison(claim) && claim->kind < NODE_IN && !is_comparison(child(claim, 0)))
            detail = !claim->production             ? describe_sides(command, claim)
                     : finds_result(command, claim) ? describe_result(command, claim)
                                                    : "";
        diagnose(diagnostics, SEVERITY_ERROR, closed ? claim->span : claims->span, "the assertion fails%s",
                 detail);
        return;
    }
}

static const char *describe_values(Command *command, Phrase values) {
    return values.count
               ? format_string(command->region, " for %s", phrase_text(&command->induct->renderer, values))
               : "";
}

static void check_assertion(Command *command) {
    const Rule *assertion = command->argument;
    command->question.count = 0;
    phrase_add(command->region, &command->question, WORD_NOTATION,
               span_text(command->region, assertion->span));
    if (ask(command->explainer, assertion).count > 0)
        return;
    command->status = INDUCT_NO;
    if (command->explainer->grounds)
        diagnose(command->diagnostics, SEVERITY_ERROR, assertion->statement->body->span,
                 "the assertion fails%s",
                 describe_values(command, advised_counterexample(command->explainer)));
    else
        explain_failure(command, assertion->statement->body);
}

static void check_lemma(Command *command) {
    const Lemma *lemma = command->argument;
    command->question.count = 0;
    phrase_add(command->region, &command->question, WORD_NOTATION,
               format_string(command->region, "lemma %s", lemma->name));
    WrittenClaim claim = {lemma->claim, ask_lemma(command->program, command->diagnostics, lemma), lemma};
    Decision decision = decide_claim(command->explainer, claim, lemma->subject);
    if (decision.verdict == VERDICT_PROVED)
        return;
    command->status = INDUCT_NO;
    if (decision.verdict == VERDICT_FALSE)
        diagnose(command->diagnostics, SEVERITY_ERROR, lemma->claim->span, "lemma %s is false%s", lemma->name,
                 describe_values(command,
                                 decision.evaluated
                                     ? (Phrase){0}
                                     : assignment_phrase(command->explainer, decision.trial.counterexample)));
    else
        diagnose(command->diagnostics, SEVERITY_ERROR, lemma->claim->span,
                 "lemma %s is not proved; `prove %s` shows where it sticks", lemma->name, lemma->name);
}

static InductStatus count_check(Induct *induct, InductStatus so_far, InductStatus next) {
    induct->totals.passed += next == INDUCT_ANSWERED;
    induct->totals.failed += next == INDUCT_NO || next == INDUCT_ERROR;
    induct->totals.unknown += next == INDUCT_UNKNOWN;
    return next > so_far ? next : so_far;
}

static void discard(void *context, const Result *result) {
    (void)context, (void)result;
}

static void check_exercise(Command *command) {
    command->sink.send = discard;
    command->apart = true;
    solve_exercise(command, command->argument);
}

InductStatus induct_check(Induct *induct) {
    InductStatus status = induct->loaded ? INDUCT_ANSWERED : induct_load(induct, "", "", 0);
    if (status != INDUCT_ANSWERED)
        return status;
    const Program *program = induct->loaded->program;
    induct->checked = true;
    induct->interrupted = false;
    for (size_t i = 0; i < program->assertions.count && !induct->interrupted; i++)
        status = count_check(induct, status,
                             run_command(induct, NULL, check_assertion, program->assertions.items[i]));
    for (size_t i = 0; i < program->lemmas.count && !induct->interrupted; i++)
        if (program->lemmas.items[i].module == program->module)
            status = count_check(induct, status,
                                 run_command(induct, NULL, check_lemma, &program->lemmas.items[i]));
    const Sheet *sheet = &program->module->sheet;
    for (size_t i = 0; i < sheet->exercises.count && !induct->interrupted; i++)
        status = count_check(induct, status,
                             run_command(induct, NULL, check_exercise, &sheet->exercises.items[i]));
    return status;
}
