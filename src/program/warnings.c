/* How warnings are given, those that need only the text, and the order of all of them. */
#include "program/warnings.h"

#include "syntax/pasted.h"

#include <utf8proc.h>

enum { MAX_WARNINGS = 20, LETTERS_OF_A_WORD = 3 };

bool has_room(const Diagnostics *diagnostics) {
    return diagnostics->list.count - diagnostics->errors <= MAX_WARNINGS;
}

void warn(Diagnostics *diagnostics, Span span, const char *format, ...) {
    if (!has_room(diagnostics))
        return;
    /* A command may lower the same text more than once. */
    for (size_t i = 0; i < diagnostics->list.count; i++) {
        Span said = diagnostics->list.items[i].span;
        if (said.source == span.source && said.start == span.start && said.end == span.end)
            return;
    }
    if (diagnostics->list.count - diagnostics->errors == MAX_WARNINGS) {
        diagnose(diagnostics, SEVERITY_NOTE, NO_SPAN, "there are more warnings; only the first %d are shown",
                 MAX_WARNINGS);
        return;
    }
    Text message = text_new(diagnostics->region);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&message, format, arguments);
    va_end(arguments);
    diagnose(diagnostics, SEVERITY_WARNING, span, "%s", text_string(&message));
}

const Symbol *symbol_of(const Lowering *lowering, const Node *node) {
    return node->kind == NODE_NAME || node->kind == NODE_CALL
               ? names_get(&lowering->module->names, node->text)
               : NULL;
}

const Symbol *constant_named(const Lowering *lowering, const Node *node) {
    const Symbol *symbol = node->kind == NODE_NAME ? symbol_of(lowering, node) : NULL;
    return symbol && symbol->kind != SYMBOL_SET ? symbol : NULL;
}

bool is_word(const char *name) {
    size_t letters = 0;
    for (const char *at = name, *end = name + strlen(name); at < end;) {
        utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)next_code_point(&at, end));
        letters += category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
    }
    return letters >= LETTERS_OF_A_WORD && name[0] != '_';
}

/* `a--1` and `a - -b` are arithmetic. */
static bool is_second_dash(const Node *node, const Node *parent) {
    if (node->kind != NODE_NEGATE || node->bracketed)
        return false;
    const Node *operand = child(node, 0);
    if (operand->kind == NODE_NUMBER && operand->span.start == node->span.start + 1)
        return false;
    return (parent && parent->kind == NODE_NEGATE) ||
           (node->span.start && node->span.source->text[node->span.start - 1] == '-');
}

/* Joiners and selectors belong in emoji and in some scripts, and wide characters in others. */
static bool is_stray(uint32_t c) {
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)c);
    bool joins = c == 0x200C || c == 0x200D || category == UTF8PROC_CATEGORY_MN || c >= 0xE0000;
    bool styled = c == 0x210E || (c >= 0xFB00 && c <= 0xFB06) || c >= 0x1D400;
    return is_folded(c) && !joins && (styled || category >= UTF8PROC_CATEGORY_ZL);
}

static void warn_about_string(Diagnostics *diagnostics, const Node *string) {
    const char *text = string->span.source->text, *end = text + string->span.end;
    for (const char *at = text + string->span.start; at < end;) {
        uint32_t c = next_code_point(&at, end);
        if (!is_stray(c))
            continue;
        bool visible = utf8proc_category((utf8proc_int32_t)c) < UTF8PROC_CATEGORY_ZL;
        warn(diagnostics, string->span,
             "this string keeps %s (U+%04X) as it was pasted; type the string again or, if that is meant, "
             "write \\u{%X}",
             visible ? "a ligature or styled character" : "an invisible character", c, c);
        return;
    }
}

static void warn_about_range(Diagnostics *diagnostics, const Node *collection) {
    const Node *only = collection->children.count == 1 ? child(collection, 0) : NULL;
    if (only && only->kind == NODE_RANGE && !only->bracketed)
        warn(diagnostics, collection->span,
             "a range is a set already, so this has just one element, the whole range; write %s or, if that "
             "is meant, put the range in round brackets",
             collection->kind == NODE_SET ? "a..b with no braces" : "list(a..b)");
}

/* `n // 2` divides in Python. A number after a name is hardly a remark. */
static void warn_about_quotient(Diagnostics *diagnostics, const Statement *statement) {
    const Node *last = statement->kind == STATEMENT_GRAMMAR ? NULL
                       : statement->where                   ? statement->where
                                                            : statement->body;
    while (last && last->children.count && !last->bracketed &&
           LAST(last->children)->span.end == statement->span.end)
        last = LAST(last->children);
    if (!last || last->span.end != statement->span.end || last->span.source != statement->span.source ||
        (last->kind != NODE_NAME && !last->bracketed))
        return;
    const char *text = last->span.source->text,
               *slashes = text + last->span.end + strspn(text + last->span.end, " ");
    if (strncmp(slashes, "//", 2) != 0 || slashes > text + last->span.end + 1)
        return;
    const char *number = slashes + 2 + strspn(slashes + 2, " "),
               *rest = number + strspn(number, "0123456789");
    if (rest > number && strchr("\r\n+-*", rest[strspn(rest, " ")]))
        warn(diagnostics, (Span){last->span.source, (uint32_t)(slashes - text), (uint32_t)(rest - text)},
             "`//` starts a comment, so nothing is divided; write `div` or, for a remark, put two spaces "
             "before it");
}

/* Gives whether there was a `--`; one warning is enough for a row of them. */
static bool warn_about_characters(Diagnostics *diagnostics, const Node *node, const Node *parent) {
    if (is_second_dash(node, parent)) {
        warn(diagnostics, (Span){node->span.source, node->span.start, node->span.start + 1},
             "these are two minus signs, so what follows is computed; a comment starts with `//`, a bar has "
             "three or more `-` with no space between, and a negated operand can stand in brackets: -(-x)");
        return true;
    }
    if (node->kind == NODE_STRING)
        warn_about_string(diagnostics, node);
    if (node->kind == NODE_SET || node->kind == NODE_LIST)
        warn_about_range(diagnostics, node);
    for (size_t i = 0; i < node->children.count; i++)
        if (warn_about_characters(diagnostics, child(node, i), node))
            return true;
    return false;
}

void warn_about_typing(Diagnostics *diagnostics, const Node *node) {
    if (node)
        warn_about_characters(diagnostics, node, NULL);
}

void warn_about_typed_file(Diagnostics *diagnostics, const Module *module) {
    for (size_t i = 0; i < module->statements.count; i++) {
        const Statement *statement = &module->statements.items[i];
        warn_about_quotient(diagnostics, statement);
        warn_about_typing(diagnostics, statement->premises);
        warn_about_typing(diagnostics, statement->body);
        if (statement->kind != STATEMENT_SHOW)
            warn_about_typing(diagnostics, statement->where);
    }
}

/* Opening scopes declares variables, so they go to a rule of no account. */
static Lowering looking_on(const Lowering *lowering, Rule *scratch) {
    Lowering onlooker = *lowering;
    onlooker.rule = scratch;
    onlooker.unsorted = true;
    return onlooker;
}

void warn_about_question(const Lowering *lowering, const Node *node) {
    Lowering onlooker = looking_on(lowering, &(Rule){0});
    warn_about_unknowns(lowering);
    warn_about_binders(&onlooker, node);
}

void warn_about_statement(const Lowering *lowering, const Statement *statement, const Rule *rule) {
    if (!rule || (rule->body.parts.count == 0 && rule->variables.count == 0))
        return;
    Lowering onlooker = looking_on(lowering, &(Rule){0});
    onlooker.question = statement->kind == STATEMENT_ASSERT;
    warn_about_variables(&onlooker, rule);
    scope_open(&onlooker, statement->premises, statement->body, statement->where);
    const Node *conditions[] = {statement->premises, statement->where};
    for (size_t i = 0; i < COUNT_OF(conditions); i++) {
        if (conditions[i])
            warn_about_conditions(&onlooker, conditions[i], statement->body);
        warn_about_binders(&onlooker, conditions[i]);
    }
    warn_about_binders(&onlooker, statement->body);
}

static void count_mentions(const Lowering *lowering, Mentions *mentions, const Node *node) {
    if (!node)
        return;
    if (symbol_of(lowering, node))
        names_put(lowering->region, mentions, node->text, pointer_of(mentions_of(mentions, node->text) + 1));
    for (size_t i = 0; i < node->children.count; i++)
        count_mentions(lowering, mentions, child(node, i));
}

void warn_about_file(const Lowering *lowering) {
    const Module *module = lowering->module;
    Mentions mentions = {0};
    for (size_t i = 0; i < module->statements.count; i++) {
        const Statement *statement = &module->statements.items[i];
        if (statement->kind == STATEMENT_MAIN || statement->kind == STATEMENT_GRAMMAR)
            count_mentions(lowering, &mentions, statement->name);
        count_mentions(lowering, &mentions, statement->premises);
        count_mentions(lowering, &mentions, statement->body);
        count_mentions(lowering, &mentions, statement->where);
    }
    warn_about_grammars(lowering, &mentions);
    warn_about_strays(lowering);
    if (lowering->diagnostics->errors)
        return;
    warn_about_conclusions(lowering, &mentions);
    warn_about_captures(lowering);
    warn_about_lookalikes(lowering, &mentions);
    for (size_t i = 0; i < module->rules.count; i++) {
        const Rule *rule = module->rules.items[i];
        if (rule == rule->set->rules.items[0])
            warn_about_digits(lowering, rule->set);
    }
}
