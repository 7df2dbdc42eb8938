/* Which command a line is, and the arguments that several commands take. */
#include "command/handle.h"

#include "explain/spelling.h"
#include "program/guess.h"

const Node *read_claim(Command *command) {
    command->words.kind = TEXT_GOAL;
    return words_expression(&command->words, NULL, "a judgment or a call");
}

Goal read_goal(Command *command) {
    return claimed_goal(command, read_claim(command));
}

Goal claimed_goal(Command *command, const Node *node) {
    Goal goal = ask_goal(command->program, command->diagnostics, node);
    command->question = spelt(command->explainer, command->program->module, node);
    return goal;
}

Answers ask_goal_facts(Command *command, const Goal *goal, void (*explain)(Command *command, Answers facts)) {
    enum { FEW_EXPLAINED = 5 };
    command->asked = goal->facts;
    command->explained = goal->set;
    command->most_so_far = FEW_EXPLAINED;
    command->send_answers = explain;
    Answers facts = ask_to_explain(command->explainer, goal);
    command->send_answers = NULL;
    return facts;
}

Answers goal_facts(Command *command, const Goal *goal, void (*explain)(Command *command, Answers facts)) {
    Answers facts = ask_goal_facts(command, goal, explain);
    if (facts.count == 0) {
        Phrase phrase = {0};
        phrase_append(command->region, &phrase, command->question);
        phrase_add(command->region, &phrase, WORD_PROSE, " has no derivation");
        say(command->explainer, phrase);
        note_missing_value(command, goal->facts);
        diagnose(command->diagnostics, SEVERITY_NOTE, NO_SPAN,
                 "`why` in place of the command says what stops each rule");
        command->status = INDUCT_NO;
    }
    return facts;
}

Set *read_layers(Command *command, uint64_t *last) {
    Node *number = words_conditions(&command->words, "of");
    if (number && number->children.count > 1)
        fail_at(command->diagnostics, child(number, 1)->span, "one number can come here, and then `of SET`");
    if (number)
        *last = ask_layer_number(command, child(number, 0));
    const Node *name = words_take(&command->words, "of")
                           ? words_expression(&command->words, NULL, "the name of a set")
                           : NULL;
    return ask_set(command->program, command->diagnostics, name, command->words.span);
}

static const CommandEntry *command_at(size_t index) {
    static const CommandEntry *const TABLES[] = {
        LAYER_COMMANDS,   DERIVATION_COMMANDS, PROOF_COMMANDS, REASON_COMMANDS,
        MARKING_COMMANDS, DIALOGUE_COMMANDS,   STEP_COMMANDS,  SHEET_COMMANDS,
    };
    for (size_t i = 0; i < COUNT_OF(TABLES); i++)
        for (const CommandEntry *entry = TABLES[i]; entry->name; entry++)
            if (index-- == 0)
                return entry;
    return NULL;
}

const char *command_name(size_t index) {
    return command_at(index) ? command_at(index)->name : NULL;
}

static void expect_format(const Command *command, bool drawn) {
    if (!drawn && !command->apart && command->induct->renderer.style.format == FORMAT_DOT)
        fail_at(command->diagnostics, command->words.span,
                "--format dot draws derivations, layers, candidates and runs; this command can be written as "
                "text, "
                "steps, json, latex or typst");
}

/* A first word that the file does not know, with no operator after it. */
static void refuse_unknown(const Command *command, const char *word) {
    static const char *const HOSTS_WORDS[] = {"help", "reload", "quit"};
    Guess guess = guess_start(word);
    for (size_t i = 0; command_at(i); i++)
        guess_consider(&guess, command_at(i)->name);
    for (size_t i = 0; i < COUNT_OF(HOSTS_WORDS); i++)
        guess_consider(&guess, HOSTS_WORDS[i]);
    Span span = command->words.span;
    span.end = span.start + (uint32_t)strlen(word);
    const char *rest = span.source->text + span.end;
    if (rest[strspn(rest, " ")] == '-')
        return;
    if (strcmp(word, "exit") == 0)
        guess.name = "quit";
    if (guess.name && (!command->words.extension || strlen(word) > 2))
        fail_at(command->diagnostics, span, "there is no command `%s`; did you mean `%s`?", word, guess.name);
    if (command->words.count > 1 && strlen(word) > 2 && !command->words.extension)
        fail_at(command->diagnostics, span, "there is no command `%s`; `help` lists them", word);
}

/* `derive(N(4))` reads as a call. */
static void refuse_glued(const Command *command) {
    Span span = command->words.span;
    for (size_t i = 0; command_at(i); i++) {
        const char *name = command_at(i)->name, *text = span.source->text + span.start;
        size_t length = strlen(name);
        if (strncmp(text, name, length) == 0 && text[length] == '(' &&
            !names_get(&command->program->module->names, name))
            fail_at(command->diagnostics, (Span){span.source, span.start, span.start + (uint32_t)length},
                    "`%s` is a command, not a function; put a space after it", name);
    }
}

static void read_question(void *context) {
    Command *command = context;
    const Symbol *symbol = names_get(&command->program->module->names, words_command(&command->words));
    const Node *all = words_conditions(&command->words, NULL);
    if (!(symbol && symbol->kind != SYMBOL_SET) &&
        !reads_as_condition(command->program, command->diagnostics, child(all, 0)))
        budget_stop(command->region->budget, STOP_ERROR);
}

/* These commands give way to a question that starts with their word, as a name like any other. */
static bool gives_way(const Command *command, const char *word) {
    static const char *const MODEST[] = {"run", "sheet", "mark"};
    /* Where terms are applied, any goal with `build` before it would read as a question. */
    bool modest = word && strcmp(word, "build") == 0 && names_get(&command->program->module->names, word);
    for (size_t i = 0; word && i < COUNT_OF(MODEST); i++)
        modest |= strcmp(word, MODEST[i]) == 0;
    Diagnostics quiet = {.region = command->region};
    Command trial = *command;
    trial.diagnostics = trial.words.diagnostics = &quiet;
    return modest && attempt(&quiet, read_question, &trial);
}

const CommandEntry *find_command(const Command *command) {
    Words words = command->words;
    const char *word = words_command(&words);
    const Symbol *symbol = word ? names_get(&command->program->module->names, word) : NULL;
    if (!word || (symbol && symbol->kind != SYMBOL_SET && words.count == 1) ||
        words_are_notation(&words, true) || gives_way(command, word))
        return NULL;
    for (size_t i = 0; command_at(i); i++)
        if (words_take(&words, command_at(i)->name))
            return command_at(i);
    return NULL;
}

void dispatch(Command *command) {
    const CommandEntry *entry = find_command(command);
    if (entry) {
        words_take(&command->words, entry->name);
        expect_format(command, entry->drawn);
        entry->run(command);
        words_end(&command->words);
        return;
    }
    const char *word = words_command(&command->words);
    bool is_question = gives_way(command, word);
    if (!is_question)
        refuse_glued(command);
    if (word && !is_question && !names_get(&command->program->module->names, word) &&
        !words_are_notation(&command->words, false))
        refuse_unknown(command, word);
    expect_format(command, false);
    run_query(command);
}
