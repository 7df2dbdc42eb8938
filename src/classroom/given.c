#include "classroom/given.h"

#include "notation/outline.h"
#include "syntax/letters.h"

#include <errno.h>
#include <stdlib.h>

static const char FOLDER[] = "/sheet/";

bool depends_on(const Selection *selection, const Set *set, const Set *other) {
    Selection needs = selection_new(selection->program, selection->region);
    select_set(&needs, set);
    return is_reached(&needs, other);
}

static const char *line_start(Span span) {
    return place_of(span).line_start;
}

static const char *line_end(Span span) {
    return span.source->text + span.end + strcspn(span.source->text + span.end, "\r\n");
}

static void add_use(Text *text, size_t file) {
    text_format(text, "\n\nuse \"%s%zu\"\n", FOLDER, file);
}

/* Whole lines, since a rule's name or full stop may lie outside its span. Neighbours stay so, for
 * `otherwise`. */
static const char *file_of(const Selection *selection, const Module *module, const Statement *left_out,
                           bool *empty) {
    Text text = text_new(selection->region);
    const char *copied = module->source->text;
    bool adjacent = false;
    for (size_t i = 0; i < module->statements.count; i++) {
        const Statement *statement = &module->statements.items[i];
        if (statement->generated || line_end(statement->span) <= copied)
            continue;
        bool wanted = is_selected(selection, statement) && statement != left_out;
        if (wanted && statement->kind == STATEMENT_COINDUCTIVE) {
            const Node *sets = selected_sets(selection, statement);
            for (size_t j = 0; j < sets->children.count; j++)
                text_format(&text, "\n\ncoinductive %s", child(sets, j)->text);
            wanted = false;
        } else if (wanted) {
            const char *start = line_start(statement->span), *end = line_end(statement->span);
            bool next = adjacent && start <= copied + strspn(copied, "\r\n") && start <= copied + 2;
            text_add(&text, next ? "" : "\n\n");
            start = next ? copied : start;
            text_bytes(&text, start, (size_t)(end - start));
            copied = end;
            *empty = false;
        }
        adjacent = wanted;
    }
    for (size_t i = 0; i < module->uses.count; i++)
        for (size_t j = 0; j < selection->modules.count; j++)
            if (selection->modules.items[j] == module->uses.items[i])
                add_use(&text, j);
    return text_string(&text);
}

Given given_files(Selection *selection, const Set *defined) {
    const Sets *sets = &selection->program->sets;
    for (size_t i = 0; i < sets->count; i++)
        if (is_reached(selection, sets->items[i]) && !is_from_grammar(sets->items[i]) &&
            !is_hidden(sets->items[i]) && depends_on(selection, sets->items[i], defined))
            deselect_rules(selection, sets->items[i]);
    const Statement *declaration = declaration_of(selection, defined);
    Given given = {.declaration = declaration ? span_text(selection->region, declaration->span) : "",
                   .empty = !declaration};
    for (size_t i = 0; i < selection->modules.count; i++)
        PUSH(selection->region, given.files,
             file_of(selection, selection->modules.items[i], declaration, &given.empty));
    return given;
}

const Source *with_given(Diagnostics *diagnostics, const Given *given, const Source *answer,
                         const Set *defined) {
    const Outline *outline = outline_of(diagnostics, answer);
    bool declared = false;
    for (size_t i = 0; i < outline->declarations.count; i++)
        declared |= strcmp(outline->declarations.items[i].names.items->text, defined->name) == 0;
    Text text = text_new(diagnostics->region);
    text_add(&text, answer->text);
    add_use(&text, given->files.count - 1);
    text_add(&text, declared ? "" : given->declaration);
    return source_new(diagnostics, answer->name, text_string(&text), text.length);
}

const char *read_given(void *context, const char *path, size_t *length) {
    const Given *given = context;
    size_t file = starts_with(path, FOLDER) ? strtoul(path + strlen(FOLDER), NULL, 10) : SIZE_MAX;
    errno = ENOENT;
    if (file >= given->files.count)
        return NULL;
    *length = strlen(given->files.items[file]);
    return given->files.items[file];
}

void drop_given_messages(Diagnostics *diagnostics) {
    size_t kept = 0;
    bool swallowed = false;
    for (size_t i = 0; i < diagnostics->list.count; i++) {
        Diagnostic message = diagnostics->list.items[i];
        if (!strstr(message.message, FOLDER))
            diagnostics->list.items[kept++] = message;
        else
            swallowed |= strstr(message.message, "`/sheet/") != NULL;
    }
    diagnostics->list.count = swallowed ? 0 : kept;
    if (swallowed)
        diagnose(diagnostics, SEVERITY_ERROR, NO_SPAN, "the answer ends in the middle of a rule");
}
