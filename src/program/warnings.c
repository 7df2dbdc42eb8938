/* Text that has a meaning, but probably not the one that was meant. */
#include "program/lower.h"

#include <utf8proc.h>

enum { MAX_WARNINGS = 20, LETTERS_OF_A_WORD = 3 };

static bool has_room(const Diagnostics *diagnostics) {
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

static const Symbol *symbol_of(const Lowering *lowering, const Node *node) {
    return node->kind == NODE_NAME || node->kind == NODE_CALL
               ? names_get(&lowering->module->names, node->text)
               : NULL;
}

/* A `let`, or a constructor without arguments. */
static const Symbol *constant_named(const Lowering *lowering, const Node *node) {
    const Symbol *symbol = node->kind == NODE_NAME ? symbol_of(lowering, node) : NULL;
    return symbol && symbol->kind != SYMBOL_SET ? symbol : NULL;
}

static bool is_word(const char *name) {
    size_t letters = 0;
    for (const char *at = name, *end = name + strlen(name); at < end;) {
        utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)next_code_point(&at, end));
        letters += category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
    }
    return letters >= LETTERS_OF_A_WORD && name[0] != '_';
}

static Guess nearest_constant(const Lowering *lowering, const char *name) {
    Guess guess = guess_start(name);
    for (size_t i = 0; i < lowering->module->symbols.count; i++) {
        const Symbol *symbol = lowering->module->symbols.items[i];
        if (symbol->kind != SYMBOL_SET && symbol->arity == 0)
            guess_consider(&guess, symbol->name);
    }
    return guess;
}

void warn_about_unknowns(const Lowering *lowering) {
    const Rule *question = lowering->rule;
    for (size_t i = 0; i < question->variables.count && i < MAX_WARNINGS; i++) {
        const Variable *variable = &question->variables.items[i];
        if (variable->mentions != 1 || !is_word(variable->name))
            continue;
        const char *meant = nearest_constant(lowering, variable->name).name;
        if (meant)
            warn(lowering->diagnostics, variable->node->span,
                 "`%s` is a variable, so the question asks for its values; did you mean `%s`?",
                 variable->name, meant);
    }
}

static const char *meant_instead(const Lowering *lowering, const Rule *rule, const char *name) {
    Guess guess = nearest_constant(lowering, name);
    for (size_t i = 0; i < rule->variables.count; i++)
        if (rule->variables.items[i].name && is_word(rule->variables.items[i].name))
            guess_consider(&guess, rule->variables.items[i].name);
    return guess.name;
}

static void warn_about_variables(const Lowering *lowering, const Rule *rule) {
    for (size_t i = 0; i < rule->variables.count && has_room(lowering->diagnostics); i++) {
        const Variable *variable = &rule->variables.items[i];
        if (variable->mentions != 1 || !is_word(variable->name) ||
            names_get(&lowering->module->doubtful, variable->name))
            continue;
        const char *name = variable->name, *meant = meant_instead(lowering, rule, name);
        warn(lowering->diagnostics, variable->node->span,
             "`%s` is a variable that occurs only once, so it stands for anything; %s, write `_` or `_%s`",
             name,
             meant ? format_string(lowering->region, "did you mean `%s`? If not", meant)
                   : format_string(
                         lowering->region,
                         "declare a constructor in a grammar (`Name ::= %s | ...`) or, if anything will do",
                         name),
             name);
    }
}

static bool row_names(const Node *row, const Node *name) {
    for (size_t i = 0; i < row->children.count; i++)
        if (is_named(child(row, i), NODE_NAME, name->text))
            return true;
    return false;
}

static void warn_about_alternatives(const Lowering *lowering, const Statement *grammar) {
    const Node *domain = NULL, *constant = NULL;
    bool joins_itself = false;
    for (size_t i = 0; i < grammar->body->children.count; i++) {
        const Node *row = child(grammar->body, i), *only = child(row, 0);
        const Symbol *symbol = symbol_of(lowering, only);
        if (row->children.count > 1) {
            joins_itself |= row_names(row, grammar->name);
            continue;
        }
        if (!symbol && !domain && is_grammar_domain(only))
            domain = only;
        /* `Value ::= Int | true | false` means what it says. */
        if (!constant && symbol && symbol->module && constant_named(lowering, only))
            constant = only;
    }
    if (constant && joins_itself)
        warn(lowering->diagnostics, constant->span,
             "`%s` is a new constructor, which the rows of %s cannot join; write text in quotes, \"%s\", or "
             "define the set that is meant",
             constant->text, grammar->name->text, constant->text);
    if (domain && constant)
        warn(lowering->diagnostics, domain->span,
             "`%s` is the built-in domain, not a new constructor like `%s`, so all its members are in %s; "
             "give a "
             "constructor another name, such as `T%s`, or say what is meant in a rule of its own",
             domain->text, constant->text, grammar->name->text, domain->text);
}

static void collect_constants(const Lowering *lowering, const Node *node, Map *names) {
    if (constant_named(lowering, node))
        names_put(lowering->region, names, node->text, node);
    for (size_t i = 0; i < node->children.count; i++)
        collect_constants(lowering, child(node, i), names);
}

static void warn_about_constant(const Lowering *lowering, const Node *name) {
    const Symbol *symbol = constant_named(lowering, name);
    warn(lowering->diagnostics, name->span,
         "`%s` is a %s%s, so this only tests its one value; to range over values, choose another name",
         name->text, symbol->kind == SYMBOL_CONSTANT ? "constant" : "constructor",
         symbol->module ? format_string(lowering->region, " (%s)", line_of(lowering, symbol->span)) : "");
}

/* `k in S` is a fair test. It reads as a generator if it opens a binder, if S is a range or a domain,
 * or if the body (an element, a claim or a conclusion) speaks of k too. */
static void warn_about_generators(Lowering *lowering, const Node *conditions, const Node *body, bool binder) {
    Map in_body = {0};
    collect_constants(lowering, body, &in_body);
    Nodes links = conjuncts(lowering, conditions);
    for (size_t i = 0; i < links.count; i++) {
        if (links.items[i]->kind != NODE_IN)
            continue;
        const Node *left = child(links.items[i], 0), *right = child(links.items[i], 1);
        bool walked = right->kind == NODE_RANGE || (!symbol_of(lowering, right) && is_grammar_domain(right));
        if (constant_named(lowering, left) &&
            (walked || (binder && i == 0) || names_get(&in_body, left->text)))
            warn_about_constant(lowering, left);
        for (size_t j = 0; binder && left->kind == NODE_TUPLE && j < left->children.count; j++) {
            const Symbol *symbol = constant_named(lowering, child(left, j));
            if (symbol && symbol->kind == SYMBOL_CONSTANT && names_get(&in_body, symbol->name))
                warn_about_constant(lowering, child(left, j));
        }
    }
}

static bool is_merging_total(const Lowering *lowering, const Node *node) {
    return (is_named(node, NODE_CALL, "sum") || is_named(node, NODE_CALL, "nimsum")) &&
           !symbol_of(lowering, node) && child(node, 0)->kind == NODE_SET_OF;
}

void warn_about_text(Lowering *lowering, const Node *node) {
    if (!node || !has_room(lowering->diagnostics))
        return;
    if (is_merging_total(lowering, node))
        warn(lowering->diagnostics, child(node, 0)->span,
             "equal values merge in a set, so `%s` counts each only once; write a list, [... | ...], to "
             "count all",
             node->text);
    if (node->kind == NODE_SET_OF || node->kind == NODE_LIST_OF)
        warn_about_generators(lowering, child(node, 1), child(node, 0), true);
    if (node->kind == NODE_FORALL || node->kind == NODE_EXISTS)
        warn_about_generators(lowering, child(node, 0), child(node, 1), true);
    for (size_t i = 0; i < node->children.count; i++)
        warn_about_text(lowering, child(node, i));
}

void warn_about_statement(Lowering *lowering, const Statement *statement, const Rule *rule) {
    if (statement->kind == STATEMENT_GRAMMAR) {
        warn_about_alternatives(lowering, statement);
        return;
    }
    if (!rule)
        return;
    warn_about_variables(lowering, rule);
    warn_about_text(lowering, statement->premises);
    warn_about_text(lowering, statement->body);
    if (statement->where)
        warn_about_generators(lowering, statement->where, statement->body, false);
    warn_about_text(lowering, statement->where);
}
