/* Syntax trees and diagnostics as short texts, for the front end's tests to compare. */
#ifndef INDUCT_TREES_H
#define INDUCT_TREES_H

#include "fixture.h"
#include "syntax/parse.h"

static inline void write_node(Text *text, const Node *node) {
    static const char *const HEADS[NODE_IF] = {
        [NODE_TUPLE] = "tuple",     [NODE_LIST] = "list",       [NODE_SET] = "set",
        [NODE_MAP] = "map",         [NODE_SET_OF] = "set-of",   [NODE_LIST_OF] = "list-of",
        [NODE_LOOK_UP] = "look-up", [NODE_REPLACE] = "replace", [NODE_ROW] = "row",
        [NODE_ALL] = "all"};
    if (node->kind <= NODE_HASH) {
        text_format(text, node->kind == NODE_STRING ? "'%s'" : "%s", node->text ? node->text : "#");
        return;
    }
    text_format(text, "(%s",
                node->kind == NODE_CALL ? node->text
                : node->kind < NODE_IF  ? HEADS[node->kind]
                                        : operator_spelling(node->kind));
    for (size_t i = 0; i < node->children.count; i++) {
        text_char(text, ' ');
        write_node(text, child(node, i));
    }
    text_char(text, ')');
}

static inline void write_part(Text *text, const char *before, const Node *node, const char *after) {
    if (!node)
        return;
    text_add(text, before);
    write_node(text, node);
    text_add(text, after);
}

typedef struct {
    const char *input;
    size_t length;
    Diagnostics diagnostics;
    Text trees;
} Reading;

static inline void read_file(void *context) {
    static const char *const KINDS[] = {"",      "grammar ", "let ",   "use ",
                                        "main ", "assert ",  "lemma ", "show "};
    Reading *reading = context;
    Statements statements = parse_file(
        &reading->diagnostics, source_new(&reading->diagnostics, "a", reading->input, reading->length), NULL,
        &(Sheet){0});
    for (size_t i = 0; i < statements.count; i++) {
        const Statement *statement = &statements.items[i];
        text_format(&reading->trees, "%s%s", i ? "; " : "", KINDS[statement->kind]);
        write_part(&reading->trees, "", statement->name, ":");
        write_part(&reading->trees, "", statement->premises, " / ");
        write_part(&reading->trees, "", statement->body, "");
        write_part(&reading->trees, " where ", statement->where, "");
    }
}

static inline Reading *reading_of(const char *input, size_t length, void (*read)(void *context)) {
    Reading *reading = NEW(&region, Reading);
    *reading = (Reading){input, length, {.region = &region}, text_new(&region)};
    budget_protect(&budget, read, reading);
    return reading;
}

/* Each as `line:column: message`, on a line of its own. */
static inline const char *errors_in(const Reading *reading) {
    Text text = text_new(&region);
    for (size_t i = 0; i < reading->diagnostics.list.count; i++) {
        const Diagnostic *error = &reading->diagnostics.list.items[i];
        Place place = error->span.source ? place_of(error->span) : (Place){0};
        text_format(&text, "%zu:%zu: %s\n", place.line, place.column, error->message);
    }
    return text_string(&text);
}

/* The file's statements, or its errors if it has any. */
static inline const char *parsed(const char *input) {
    Reading *reading = reading_of(input, strlen(input), read_file);
    return reading->diagnostics.errors ? errors_in(reading) : text_string(&reading->trees);
}

static inline const char *repeated(const char *opening, const char *middle, const char *closing,
                                   size_t times) {
    Text text = text_new(&region);
    text_repeat(&text, opening, times);
    text_add(&text, middle);
    text_repeat(&text, closing, times);
    return text_string(&text);
}

#define assert_parses(input, trees) assert_string_equal(parsed(input), trees)

#endif
