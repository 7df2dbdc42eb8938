/* A file's lemmas. Each is lowered once on trial, as a command would do it, so that its mistakes are found
 * while nothing of it stays in the program. */
#include "program/fractions.h"
#include "program/instances.h"

void add_lemma(Program *program, Module *module, Diagnostics *diagnostics, const Statement *statement) {
    const Node *name = statement->name;
    const Node *earlier = names_get(&module->lemma_names, name->text);
    if (earlier)
        fail_at(diagnostics, name->span,
                "the lemma in line %zu is named %s already; give each lemma its own name",
                place_of(earlier->span).line, name->text);
    names_put(diagnostics->region, &module->lemma_names, name->text, name);
    PUSH(diagnostics->region, program->lemmas,
         (Lemma){name->text, statement->body, statement->where ? child(statement->where, 0) : NULL, module,
                 statement->span});
}

typedef struct {
    const Program *program;
    Diagnostics *diagnostics;
    const Lemma *lemma;
} Trial;

static void expect_claimed(const Lowering *lowering, const Node *node, const Node *claim) {
    if (node->kind == NODE_NAME && is_variable(lowering, node) && !is_named(node, NODE_NAME, "_") &&
        !mentions(claim, node->text))
        fail_at(lowering->diagnostics, node->span, "the claim has no variable `%s`", node->text);
    for (size_t i = 0; i < node->children.count; i++)
        expect_claimed(lowering, child(node, i), claim);
}

static void try_lemma(void *context) {
    const Trial *trial = context;
    const Lemma *lemma = trial->lemma;
    ask_lemma(trial->program, trial->diagnostics, lemma);
    const Node *subject = lemma->subject;
    if (!subject)
        return;
    Lowering lowering = lowering_start(trial->program, lemma->module, trial->diagnostics, subject->span);
    lowering.question = true;
    read_instances(&lowering, subject);
    scope_open(&lowering, subject, NULL, NULL);
    if (is_condition(&lowering, subject))
        lower_condition(&lowering, subject);
    else if (subject->kind != NODE_NAME)
        lower_value(&lowering, subject);
    expect_claimed(&lowering, subject, lemma->claim);
}

static void try_lemmas(void *context) {
    Trial *trial = context;
    for (size_t i = 0; i < trial->program->lemmas.count; i++) {
        trial->lemma = &trial->program->lemmas.items[i];
        attempt(trial->diagnostics, try_lemma, trial);
    }
}

void check_lemmas(const Program *program, Diagnostics *diagnostics) {
    if (program->lemmas.count == 0)
        return;
    Region region;
    region_init(&region, diagnostics->region->budget);
    store_begin_command(program->store, &region);
    Stop stop = budget_protect(region.budget, try_lemmas, &(Trial){program, diagnostics, NULL});
    program_end_command(program);
    store_end_command(program->store);
    region_drop(&region);
    if (stop != STOP_NONE)
        budget_stop(diagnostics->region->budget, stop);
}
