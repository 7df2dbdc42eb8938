/* The task of an exercise: what kind it is, and which rules it needs. */
#include "command/tasks.h"

#include "classroom/given.h"
#include "classroom/grading.h"
#include "notation/reader.h"
#include "syntax/letters.h"

const Sheet *sheet_of(const Command *command) {
    const Module *module = command->program->module;
    if (module->sheet.exercises.count == 0)
        fail_at(command->diagnostics, NO_SPAN, "%s has no exercise; one reads `exercise \"Give D2.\" 3: D2`",
                module->source->name);
    return &module->sheet;
}

static Words one_command(Command *command, const Source *source) {
    Commands commands =
        split_commands(command->diagnostics, source,
                       notation_reader(command->region, command->program->module->notation, command_name));
    if (commands.count != 1)
        fail_at(command->diagnostics, commands.count ? commands.items[1].span : (Span){source, 0, 0},
                "an exercise has one task; give this one an `exercise` of its own");
    return commands.items[0];
}

/* What follows the word, if the text starts with it and has more; else NULL. */
static const char *after_word(const char *text, const char *word) {
    return starts_with(text, word) && is_blank((unsigned char)text[strlen(word)])
               ? past_blanks(text + strlen(word))
               : NULL;
}

static void read_definition(Command *command, SheetTask *task, const char *name, Span span) {
    task->answer = ANSWER_RULES;
    task->subject = filed_name(command->region, name, name + strlen(name));
    task->set = ask_set(command->program, command->diagnostics,
                        node_text(command->diagnostics, NODE_NAME, span, task->subject), span);
}

typedef struct {
    Words words;
    const char *until;
    const Node *all;
} Claim;

static void parse_claim(void *context) {
    Claim *claim = context;
    claim->all = words_conditions(&claim->words, claim->until);
}

static void read_command(Command *command, SheetTask *task, const char *name) {
    static const char *const VALUED[] = {"count", "table", "members"}, *const ENDLESS[] = {"sheet", "mark",
                                                                                           "quiz", "play"};
    Words rest = task->words;
    words_take(&rest, name);
    task->answer = strcmp(name, "prove") == 0 ? ANSWER_PROOF : ANSWER_TEXT;
    for (size_t i = 0; i < COUNT_OF(VALUED); i++)
        task->answer = strcmp(name, VALUED[i]) == 0 ? ANSWER_VALUE : task->answer;
    for (size_t i = 0; i < COUNT_OF(ENDLESS); i++)
        if (strcmp(name, ENDLESS[i]) == 0)
            fail_at(command->diagnostics, rest.span, "`%s` cannot be the task of an exercise", name);
    if (strcmp(name, "derive") == 0 && !words_take(&rest, "all")) {
        command->words = rest;
        task->answer = ANSWER_DERIVATION;
        task->goal = read_goal(command);
        task->question = task->goal.facts;
        task->subject = after_word(task->text, name);
        return;
    }
    const Lemma *lemma =
        task->answer == ANSWER_PROOF ? lemma_named(command->program, words_text(&rest)) : NULL;
    if (lemma) {
        task->question = ask_lemma(command->program, command->diagnostics, lemma);
        return;
    }
    rest.kind = task->answer == ANSWER_PROOF || strcmp(name, "induction") == 0 ? TEXT_CLAIM : rest.kind;
    words_split(&rest, "up", "to");
    Words named = words_split(&rest, "of", NULL);
    words_take(&rest, "of");
    words_take(&rest, "for");
    Claim claim = {named.count ? named : rest, task->answer == ANSWER_VALUE ? "for" : "by", NULL};
    try_quietly(command->explainer, parse_claim, &claim);
    task->claim = claim.all;
    task->set = command->program->module->main;
}

static void read_query(Command *command, SheetTask *task) {
    Words words = task->words;
    const Node *all = words_conditions(&words, NULL);
    bool holds =
        all->children.count > 1 || reads_as_condition(command->program, command->diagnostics, child(all, 0));
    task->question = holds ? ask_conditions(command->program, command->diagnostics, all)
                           : ask_value(command->program, command->diagnostics, child(all, 0), NULL);
    task->answer = !holds ? ANSWER_VALUE : task->question->head.count ? ANSWER_SOLUTIONS : ANSWER_TRUTH;
}

SheetTask read_task(Command *command, const SheetExercise *exercise) {
    const char *text = span_text(command->region, exercise->task);
    size_t length = strlen(text);
    while (length && is_blank((unsigned char)text[length - 1]))
        length--;
    SheetTask task = {.text = region_string(command->region, text, length)};
    if (exercise->defined) {
        read_definition(command, &task, exercise->defined, exercise->task);
        return task;
    }
    Words outer = command->words;
    Phrase question = command->question;
    command->words = task.words = one_command(command, source_part(command->diagnostics, exercise->task));
    const CommandEntry *entry = find_command(command);
    if (entry)
        read_command(command, &task, entry->name);
    else
        read_query(command, &task);
    command->words = outer;
    command->question = question;
    return task;
}

void run_task(Command *command, const SheetTask *task) {
    command->words = task->words;
    command->question = (Phrase){0};
    phrase_add(command->region, &command->question, WORD_NOTATION, task->text);
    dispatch(command);
}

typedef struct {
    Command *command;
    const char *text;
    const Node *all;
} Formula;

static void parse_formula(void *context) {
    Formula *formula = context;
    Command *command = formula->command;
    Commands commands = split_commands(
        command->diagnostics, source_new(command->diagnostics, "", formula->text, strlen(formula->text)),
        notation_reader(command->region, command->program->module->notation, NULL));
    formula->all = commands.count == 1 ? words_conditions(commands.items, NULL) : NULL;
}

/* With a selection, it also selects what the formulas name. One that cannot be read is still mathematics. */
static Phrase read_text(Command *command, const char *text, Selection *selection) {
    Phrase phrase = {0};
    for (const char *open, *close; text && *text; text = close ? close + 1 : NULL) {
        open = strchr(text, '`');
        close = open ? strchr(open + 1, '`') : NULL;
        if (open != text || !close)
            phrase_add(command->region, &phrase, WORD_PROSE,
                       close ? region_string(command->region, text, (size_t)(open - text)) : text);
        if (!close)
            break;
        Formula formula = {command, region_string(command->region, open + 1, (size_t)(close - open - 1)),
                           NULL};
        bool read = try_quietly(command->explainer, parse_formula, &formula) && formula.all;
        if (read && selection)
            select_named(selection, formula.all, true);
        if (read && command->sink.dialect >= DIALECT_LATEX)
            phrase_append(command->region, &phrase,
                          spelt(command->explainer, command->program->module, formula.all));
        else
            phrase_add(command->region, &phrase, WORD_NOTATION, formula.text);
    }
    return phrase;
}

Phrase sheet_text(Command *command, const char *text) {
    return read_text(command, text, NULL);
}

static bool names_own_set(const Node *node) {
    bool found = is_named(node, NODE_CALL, "N") || is_named(node, NODE_NAME, "D");
    for (size_t i = 0; !found && i < node->children.count; i++)
        found = names_own_set(child(node, i));
    return found;
}

/* A command that names no set is about the main one. */
static void select_for_command(Selection *selection, const SheetTask *task) {
    Selection alone = selection_new(selection->program, selection->region);
    select_named(&alone, task->claim, true);
    select_named(selection, task->claim, true);
    const Set *own = selection->program->module->own;
    bool named = false;
    for (size_t i = 0; i < selection->program->sets.count; i++) {
        const Set *set = selection->program->sets.items[i];
        named |= is_reached(&alone, set) && (set->role == ROLE_NAMED || task->answer != ANSWER_TEXT);
    }
    if (task->claim && names_own_set(task->claim))
        select_set(selection, own ? own : task->set);
    else if (!named && (task->answer != ANSWER_PROOF || !task->claim))
        select_set(selection, task->set);
}

Selection select_for_sheet(Command *command, const Set *defined) {
    const Sheet *sheet = sheet_of(command);
    Selection selection = selection_new(command->program, command->region);
    SheetTask *tasks = NEW_ARRAY(command->region, SheetTask, sheet->exercises.count);
    for (size_t i = 0; i < sheet->exercises.count; i++) {
        tasks[i] = read_task(command, &sheet->exercises.items[i]);
        if (tasks[i].answer == ANSWER_RULES && (!defined || tasks[i].set == defined))
            withhold(&selection, tasks[i].set);
    }
    read_text(command, sheet->introduction, &selection);
    for (size_t i = 0; i < sheet->exercises.count; i++) {
        const SheetTask *task = &tasks[i];
        if (task->question)
            select_asked(&selection, task->question);
        else if (task->answer == ANSWER_RULES)
            select_vocabulary(&selection, task->set);
        else
            select_for_command(&selection, task);
        if (task->answer == ANSWER_RULES && defined && depends_on(&selection, defined, task->set))
            select_set(&selection, task->set);
        read_text(command, sheet->exercises.items[i].text, &selection);
    }
    return selection;
}
