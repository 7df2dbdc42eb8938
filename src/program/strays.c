/* Any expression on a line of its own is a rule of D. So is the rest of a broken line, or a page number. */
#include "program/warnings.h"

#include <ctype.h>

/* The length of the minus sign that the text starts with, or 0. */
static size_t sign_at(const char *text) {
    return *text == '-' ? 1 : strncmp(text, "−", strlen("−")) == 0 ? strlen("−") : 0;
}

static const char *text_of(Span span) {
    return span.source->text + span.start;
}

static bool concludes_expression(const Statement *statement) {
    return statement->kind == STATEMENT_RULE && statement->body->kind != NODE_CALL &&
           !is_comparison(statement->body);
}

static bool is_bare(const Statement *statement) {
    return concludes_expression(statement) && statement->span.start == statement->body->span.start;
}

static bool is_bare_number(const Statement *statement) {
    return is_bare(statement) && statement->body->kind == NODE_NUMBER && !statement->where;
}

static bool has_blank_line(const char *at, const char *end) {
    for (; at < end; at++)
        if (*at == '\n' && at[1 + strspn(at + 1, " \t\r")] == '\n')
            return true;
    return false;
}

/* Whether a space after its minus sign would join the statement to the one before. */
static bool could_continue(const Statement *statement, const Statement *before) {
    return before && is_bare(statement) && sign_at(text_of(statement->span)) &&
           (before->kind == STATEMENT_RULE || before->kind == STATEMENT_LET ||
            before->kind == STATEMENT_ASSERT || before->kind == STATEMENT_LEMMA) &&
           !has_blank_line(before->span.source->text + before->span.end, text_of(statement->span));
}

static void note_names(const Lowering *lowering, Map *names, const Node *node) {
    if (node && node->kind == NODE_NAME)
        names_put(lowering->region, names, node->text, node);
    for (size_t i = 0; node && i < node->children.count; i++)
        note_names(lowering, names, child(node, i));
}

static bool has_variable_of(const Lowering *lowering, const Node *node, const Map *names, const Map *but) {
    bool found = node->kind == NODE_NAME && names_get(names, node->text) && !names_get(but, node->text) &&
                 !symbol_of(lowering, node) && is_variable(lowering, node);
    for (size_t i = 0; !found && i < node->children.count; i++)
        found = has_variable_of(lowering, child(node, i), names, but);
    return found;
}

/* Its conditions speak of a variable that only the conclusion before it has. */
static bool takes_conditions(const Lowering *lowering, const Statement *statement, const Statement *before) {
    if (!statement->where || before->kind != STATEMENT_RULE || before->where || before->premises)
        return false;
    Map theirs = {0}, own = {0};
    note_names(lowering, &theirs, before->body);
    note_names(lowering, &own, statement->body);
    return has_variable_of(lowering, statement->where, &theirs, &own);
}

static bool names_own_set(const Node *node) {
    bool found = node && (node->kind == NODE_NAME || node->kind == NODE_CALL) && node->text[0] == 'D' &&
                 !node->text[1 + strspn(node->text + 1, "0123456789")];
    for (size_t i = 0; node && !found && i < node->children.count; i++)
        found = names_own_set(child(node, i));
    return found;
}

static bool has_bare_premise(const Statement *statement) {
    for (size_t i = 0; statement->premises && i < statement->premises->children.count; i++) {
        const Node *premise = child(statement->premises, i);
        if (premise->kind != NODE_CALL && !is_comparison(premise) && !is_connective(premise))
            return true;
    }
    return false;
}

static bool builds_term(const Lowering *lowering, const Statement *statement) {
    const Symbol *symbol = statement->kind == STATEMENT_RULE ? symbol_of(lowering, statement->body) : NULL;
    return symbol && symbol->kind == SYMBOL_CONSTRUCTOR;
}

/* Whether the file has rules for other sets, and nothing but lines that may be strays speaks of D. */
static bool is_own_set_accidental(const Lowering *lowering) {
    const Statements *all = &lowering->module->statements;
    bool others = false;
    for (size_t i = 0; i < all->count; i++) {
        const Statement *statement = &all->items[i], *before = i ? statement - 1 : NULL;
        /* A file that opens with a number opens with an axiom. */
        bool stray = (before && is_bare_number(statement)) || could_continue(statement, before);
        if (stray ? is_bare_number(before) : concludes_expression(statement))
            return false;
        if (builds_term(lowering, statement) || has_bare_premise(statement) ||
            names_own_set(statement->premises) || names_own_set(statement->body) ||
            names_own_set(statement->where) ||
            (statement->kind == STATEMENT_MAIN && names_own_set(statement->name)))
            return false;
        others |= !stray && (statement->kind == STATEMENT_RULE || statement->kind == STATEMENT_GRAMMAR);
        others |= stray && !is_bare_number(statement);
    }
    return others;
}

static bool is_bullet(const char *text) {
    return sign_at(text) && isblank((unsigned char)text[sign_at(text)]);
}

static const char *next_bullet(const char *at, const char *end) {
    for (; at < end; at++)
        if (*at == '\n' && is_bullet(at + 1 + strspn(at + 1, " \t")))
            return at + 1 + strspn(at + 1, " \t");
    return NULL;
}

/* The first dash of a list, or NULL. `- n where n in D` is arithmetic; a list has a second dash, or begins
 * with a judgment. */
static const char *find_bullet(const Lowering *lowering, const Statement *statement) {
    if (statement->kind != STATEMENT_RULE)
        return NULL;
    const Node *body = statement->body, *first = body;
    while (first->kind != NODE_CALL && first->children.count)
        first = child(first, 0);
    const Symbol *symbol = symbol_of(lowering, first);
    bool call = first->kind == NODE_CALL,
         valueless = call && (symbol ? symbol->set && !symbol->set->valued : !is_builtin_call(first->text));
    const char *start = text_of(body->span), *text = body->span.source->text;
    if (!is_bullet(start))
        return valueless && body->kind == NODE_SUBTRACT
                   ? next_bullet(text + first->span.end, text + body->span.end)
                   : NULL;
    return valueless || (call && is_comparison(body)) || next_bullet(start, text + statement->span.end)
               ? start
               : NULL;
}

static Span sign_span(const Source *source, const char *sign) {
    size_t start = (size_t)(sign - source->text);
    return (Span){source, (uint32_t)start, (uint32_t)(start + sign_at(sign))};
}

void warn_about_strays(const Lowering *lowering) {
    const Statements *all = &lowering->module->statements;
    bool accidental = is_own_set_accidental(lowering);
    for (size_t i = 0; i < all->count; i++) {
        const Statement *statement = &all->items[i], *before = i ? statement - 1 : NULL;
        const char *bullet = find_bullet(lowering, statement);
        if (bullet)
            warn(lowering->diagnostics, sign_span(statement->span.source, bullet),
                 "this `-` is a minus sign, not a bullet; start each rule on a line of its own, with nothing "
                 "before it");
        else if (could_continue(statement, before) &&
                 (accidental || takes_conditions(lowering, statement, before)))
            warn(lowering->diagnostics, sign_span(statement->span.source, text_of(statement->span)),
                 "no space follows this minus, so the line is a rule of its own, for the set D; to go on "
                 "with the line above, put a space after the minus or, if a rule is meant, a blank line "
                 "before it");
        else if (accidental && is_bare_number(statement))
            warn(lowering->diagnostics, statement->span,
                 "a number alone is a rule, for the set D%s; delete it if it is a page number, or write `%s "
                 "in D`",
                 lowering->module->main == lowering->module->own ? ", which so becomes the main set" : "",
                 statement->body->text);
    }
}
