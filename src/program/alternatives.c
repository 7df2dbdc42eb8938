/* Any new name in a grammar is a constructor, also where text or a domain was meant. */
#include "program/warnings.h"

#include <ctype.h>

enum { LONGEST_ROW = 40 };

/* What a grammar's alternatives are, and how the file uses it. */
typedef struct {
    const Lowering *lowering;
    const Statement *grammar;
    const Node *domain, *constant;
    bool has_text, has_empty_word, has_letters;
    const Node *joined_by; /* the name of a grammar that has this one in a row */
} Survey;

/* `true` and `false` are not new, so `Value ::= Int | true | false` means what it says. */
static const Symbol *new_constant(const Lowering *lowering, const Node *row) {
    const Symbol *symbol = row->children.count == 1 ? constant_named(lowering, child(row, 0)) : NULL;
    return symbol && symbol->module ? symbol : NULL;
}

static Survey survey(const Lowering *lowering, const Statement *grammar, const Map *joined) {
    Survey found = {lowering, grammar, .joined_by = names_get(joined, grammar->name->text)};
    for (size_t i = 0; i < grammar->body->children.count; i++) {
        const Node *row = child(grammar->body, i), *first = child(row, 0);
        found.has_text |= row->children.count > 1 || first->kind == NODE_STRING;
        if (row->children.count > 1)
            continue;
        found.has_empty_word |= first->kind == NODE_STRING && first->length == 0;
        if (!found.domain && !symbol_of(lowering, first) && is_grammar_domain(first))
            found.domain = first;
        if (!new_constant(lowering, row))
            continue;
        found.constant = found.constant ? found.constant : first;
        found.has_letters |= !is_word(first->text) && islower((unsigned char)first->text[0]);
    }
    return found;
}

/* The longest name of a grammar that the text starts with, in bytes. */
static size_t grammar_at(const Lowering *lowering, const char *text) {
    char name[LONGEST_ROW + 1];
    size_t length = strlen(text);
    memcpy(name, text, length);
    for (; length && isupper((unsigned char)*text); length--) {
        name[length] = '\0';
        const Symbol *symbol = names_get(&lowering->module->names, name);
        if (symbol && symbol->kind == SYMBOL_SET && symbol->set->width == 1)
            return length;
    }
    return 0;
}

/* `"a" S "b"` for `aSb`; NULL if the name is more likely a word, such as `Skip` or `emptyTree`. */
static const char *as_row(const Survey *survey, const char *name) {
    if (strlen(name) > LONGEST_ROW)
        return NULL;
    Text row = text_new(survey->lowering->region);
    size_t sets = 0, longest_set = 0, longest_text = 0;
    for (const char *at = name; *at;) {
        size_t set = grammar_at(survey->lowering, at), text = 0;
        while (!set && at[text] && !isupper((unsigned char)at[text]))
            text++;
        if (!set && !text)
            return NULL;
        text_format(&row, set ? "%s%.*s" : "%s\"%.*s\"", at > name ? " " : "", (int)(set + text), at);
        sets += set > 0;
        longest_set = set > longest_set ? set : longest_set;
        longest_text = text > longest_text ? text : longest_text;
        at += set + text;
    }
    bool like_a_word = sets == 1 && isupper((unsigned char)name[0]);
    bool among_text = survey->has_text || survey->has_letters;
    size_t most_text = like_a_word       ? among_text + survey->has_empty_word
                       : longest_set > 1 ? 1 + among_text
                                         : 2 + among_text;
    return sets && longest_text <= most_text ? text_string(&row) : NULL;
}

static bool warn_about_rows(const Survey *survey) {
    const Lowering *lowering = survey->lowering;
    for (size_t i = 0; i < survey->grammar->body->children.count; i++) {
        const Node *alternative = child(survey->grammar->body, i);
        const Symbol *constant = new_constant(lowering, alternative);
        const char *row = constant ? as_row(survey, constant->name) : NULL;
        if (!row)
            continue;
        warn(lowering->diagnostics, alternative->span,
             "`%s` is one name, so it is a new constructor; in a row, text stands in quotes and sets stand "
             "apart: %s. Write the other alternatives likewise",
             constant->name, row);
        return true;
    }
    return false;
}

static void warn_about_grammar(const Survey *survey, const Mentions *mentions) {
    Diagnostics *diagnostics = survey->lowering->diagnostics;
    const Node *constant = survey->constant, *domain = survey->domain;
    if (!constant || warn_about_rows(survey))
        return;
    if (survey->joined_by)
        warn(diagnostics, constant->span,
             "`%s` is a new constructor, which the rows of %s cannot join; write text in quotes, \"%s\", or "
             "define the set that is meant",
             constant->text, survey->joined_by->text, constant->text);
    else if (survey->has_empty_word && mentions_of(mentions, constant->text) == 1)
        warn(diagnostics, constant->span,
             "`%s` is a new constructor, beside the empty word; write text in quotes, \"%s\", or define the "
             "set that is meant",
             constant->text, constant->text);
    if (domain)
        warn(diagnostics, domain->span,
             "`%s` is the built-in domain, not a new constructor like `%s`, so all its members are in %s; "
             "give a constructor another name, such as `T%s`, or say what is meant in a rule of its own",
             domain->text, constant->text, survey->grammar->name->text, domain->text);
}

static void note_joined(const Lowering *lowering, const Statement *grammar, Map *joined) {
    for (size_t i = 0; i < grammar->body->children.count; i++) {
        const Node *row = child(grammar->body, i);
        for (size_t j = 0; row->children.count > 1 && j < row->children.count; j++)
            if (child(row, j)->kind == NODE_NAME)
                names_put(lowering->region, joined, child(row, j)->text, grammar->name);
    }
}

void warn_about_grammars(const Lowering *lowering, const Mentions *mentions) {
    const Statements *statements = &lowering->module->statements;
    Map joined = {0};
    for (size_t i = 0; i < statements->count; i++)
        if (statements->items[i].kind == STATEMENT_GRAMMAR)
            note_joined(lowering, &statements->items[i], &joined);
    for (size_t i = 0; i < statements->count; i++) {
        if (statements->items[i].kind != STATEMENT_GRAMMAR || lowering->module->failed[i])
            continue;
        Survey found = survey(lowering, &statements->items[i], &joined);
        warn_about_grammar(&found, mentions);
    }
}
