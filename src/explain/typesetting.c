#include "explain/typesetting.h"

#include "explain/lettering.h"
#include "explain/phrases.h"
#include "explain/spelling.h"
#include "syntax/pasted.h"

/* The word between two conditions, such as `, and` or `und`. */
static Word joint_between(const Spelling *spelling, const Node *first, const Node *second) {
    Region *region = spelling->explainer->region;
    const char *typed = span_text(region, (Span){first->span.source, first->span.end, second->span.start});
    const char *word = strstr(typed, "und")   ? "und"
                       : strstr(typed, "and") ? "and"
                       : strstr(typed, "∧")   ? "∧"
                                              : NULL;
    if (!word)
        return (Word){.kind = WORD_SYMBOL, .text = ", "};
    return (Word){.kind = *word == 'a' || *word == 'u' ? WORD_PROSE : WORD_SYMBOL,
                  .text = format_string(region, "%s %s ", strchr(typed, ',') ? "," : "", word)};
}

/* The conditions or conclusions of a sentence, whose `and` is a word. */
static void spell_listed(Spelling *spelling, const Node *node) {
    if (node->kind != NODE_ALL && (node->kind != NODE_AND || node->bracketed)) {
        spell_judgment(spelling, node);
        return;
    }
    for (size_t i = 0; i < node->children.count; i++) {
        if (i)
            PUSH(spelling->explainer->region, spelling->phrase,
                 joint_between(spelling, child(node, i - 1), child(node, i)));
        if (child(node, i)->kind == NODE_NAME)
            spell(spelling, child(node, i));
        else
            spell_listed(spelling, child(node, i));
    }
}

static Phrase spell_sentence(Spelling *spelling, const Written *written, const char *name) {
    Region *region = spelling->explainer->region;
    spelling->phrase = (Phrase){0};
    phrase_add(region, &spelling->phrase, WORD_RULE, name);
    phrase_add(region, &spelling->phrase, WORD_PROSE, ": ");
    for (size_t i = 0; i < written->clauses.count; i++) {
        const char *words = written->clauses.items[i].words;
        bool arrow = written->arrow && i == 1 && !strstr(words, "implies");
        phrase_add(region, &spelling->phrase, arrow ? WORD_SYMBOL : WORD_PROSE, words + (i == 0 && *words));
        if (written->clauses.items[i].items)
            spell_listed(spelling, written->clauses.items[i].items);
    }
    if (written->stopped)
        phrase_add(region, &spelling->phrase, WORD_PROSE, ".");
    return spelling->phrase;
}

static bool starts_with_minus(const Node *node) {
    while (!node->bracketed && node->kind > NODE_NEGATE)
        node = child(node, 0);
    return !node->bracketed && node->kind == NODE_NEGATE;
}

/* Whether wide gaps separate the premises, and can do so throughout: a minus after one would subtract. */
static bool has_gaps(const Node *premises) {
    bool found = false;
    for (size_t i = 1; premises && i < premises->children.count; i++) {
        const Node *before = child(premises, i - 1), *next = child(premises, i);
        if (starts_with_minus(next))
            return false;
        found |= stand_apart(before, next, true) && !stand_apart(before, next, false);
    }
    return found;
}

static ShownRule show_rule(Spelling *spelling, const Statement *statement, const char *name) {
    Region *region = spelling->explainer->region;
    const Written *written = statement->written;
    ShownRule shown = {.name = name, .spaced = spelling->module->notation || has_gaps(statement->premises)};
    if (written)
        spell_listed(spelling, written->conclusions);
    else
        spell_judgment(spelling, statement->body);
    shown.conclusion = spelling->phrase;
    if (written && written->clauses.count && !written->barred)
        shown.sentence = spell_sentence(spelling, written, name);
    for (size_t next = 0; statement->premises && next < statement->premises->children.count;)
        PUSH(region, shown.premises, spell_condition(spelling, statement->premises, &next));
    for (size_t next = 0; statement->where && next < statement->where->children.count;)
        PUSH(region, shown.conditions, spell_condition(spelling, statement->where, &next));
    return shown;
}

static ShownRule show_definition(Spelling *spelling, const Statement *statement) {
    Region *region = spelling->explainer->region;
    bool grammar = statement->kind == STATEMENT_GRAMMAR;
    Phrase lettered = phrase_lettered_line(spelling, statement->span);
    if (lettered.count)
        return (ShownRule){.conclusion = lettered};
    if (statement->kind == STATEMENT_DECLARATION)
        return (ShownRule){.conclusion =
                               phrase_declaration(region, spelling->module->notation, statement->span,
                                                  spelling->explainer->sink->dialect >= DIALECT_LATEX)};
    if (statement->kind == STATEMENT_COINDUCTIVE) {
        phrase_add(region, &spelling->phrase, WORD_SYMBOL, "coinductive ");
        spell(spelling, statement->body);
        return (ShownRule){.conclusion = spelling->phrase};
    }
    if (!grammar)
        phrase_add(region, &spelling->phrase, WORD_SYMBOL, "let ");
    phrase_add(region, &spelling->phrase, WORD_NAME, statement->name->text);
    phrase_add(region, &spelling->phrase, WORD_SYMBOL, grammar ? " ::= " : " = ");
    if (!grammar)
        spell(spelling, statement->body);
    for (size_t i = 0; grammar && i < statement->body->children.count; i++) {
        if (i > 0)
            phrase_add(region, &spelling->phrase, WORD_SYMBOL, " | ");
        spell(spelling, child(statement->body, i));
    }
    return (ShownRule){.conclusion = spelling->phrase};
}

/* Several unnamed rules that were written as one are `E.2/E.3`. */
static const char *name_of(Region *region, const Map *names, const Statement *statement) {
    const Written *written = statement->written;
    if (!written || written->name)
        return written ? written->name->text : pointer_of(map_get(names, word_of(statement)));
    Text text = text_new(region);
    for (size_t i = 0; i < written->rules; i++)
        text_format(&text, "%s%s", i ? "/" : "",
                    (const char *)pointer_of(map_get(names, word_of(statement + i))));
    return text_string(&text);
}

static bool has_sentence(const Module *module) {
    bool found = false;
    for (size_t i = 0; i < module->statements.count; i++)
        found |= module->statements.items[i].written && module->statements.items[i].written->clauses.count;
    return found;
}

/* On paper, a rule that was typed on one line among sentences is one more item of their list. */
static void list_among_sentences(Region *region, const Statement *statement, ShownRule *rule) {
    const Source *source = statement->span.source;
    if (!rule->name || rule->sentence.count || statement->premises ||
        bar_length(source->text + statement->span.start, source->text + source->length))
        return;
    phrase_add(region, &rule->sentence, WORD_RULE, rule->name);
    phrase_add(region, &rule->sentence, WORD_PROSE, ": ");
    phrase_append(region, &rule->sentence, rule->conclusion);
    for (size_t i = 0; i < rule->conditions.count; i++) {
        phrase_add(region, &rule->sentence, WORD_PROSE, i ? ", " : " where ");
        phrase_append(region, &rule->sentence, rule->conditions.items[i]);
    }
}

/* With no selection, all of them. */
static void add_rules(Explainer *explainer, const Module *module, const Selection *selection,
                      RulesResult *result) {
    Map names = {0};
    for (size_t i = 0; i < module->rules.count; i++)
        *map_at(explainer->region, &names, word_of(module->rules.items[i]->statement)) =
            word_of(module->rules.items[i]->name);
    bool in_sentences = has_sentence(module),
         as_typed = in_sentences && explainer->sink->dialect < DIALECT_LATEX;
    for (size_t i = 0; i < module->statements.count; i++) {
        const Statement *statement = &module->statements.items[i];
        const char *name = name_of(explainer->region, &names, statement);
        Spelling spelling = {.explainer = explainer, .module = module, .as_typed = as_typed};
        i += statement->written ? statement->written->rules - 1 : 0;
        if (statement->generated || (selection && !is_selected(selection, statement)) ||
            (!name && statement->kind != STATEMENT_GRAMMAR && statement->kind != STATEMENT_LET &&
             statement->kind != STATEMENT_COINDUCTIVE && statement->kind != STATEMENT_DECLARATION))
            continue;
        Statement narrowed = *statement;
        if (selection && statement->kind == STATEMENT_COINDUCTIVE)
            narrowed.body = selected_sets(selection, statement);
        if (result->rules.count == MOST_RULES && !explainer->sink->all) {
            result->left_out++;
            continue;
        }
        PUSH(explainer->region, result->rules,
             name ? show_rule(&spelling, statement, name) : show_definition(&spelling, &narrowed));
        if (in_sentences && !as_typed)
            list_among_sentences(explainer->region, statement, &LAST(result->rules));
    }
}

void explain_selected_rules(Explainer *explainer, const Selection *selection) {
    RulesResult result = {0};
    for (size_t i = 0; i < selection->modules.count; i++)
        add_rules(explainer, selection->modules.items[i], selection, &result);
    sink_send(explainer->sink, (Result){.kind = RESULT_RULES, .rules = result});
}

void explain_rules(Explainer *explainer) {
    RulesResult result = {0};
    add_rules(explainer, explainer->program->module, NULL, &result);
    if (result.rules.count == 0)
        diagnose(explainer->diagnostics, SEVERITY_NOTE, NO_SPAN, "this file has no rules of its own");
    sink_send(explainer->sink, (Result){.kind = RESULT_RULES, .rules = result});
}

ShownRule shown_rule(const Explainer *explainer, const Rule *rule) {
    Spelling spelling = {.explainer = explainer, .module = rule->module};
    return rule->statement ? show_rule(&spelling, rule->statement, rule->name)
                           : (ShownRule){.name = rule->name};
}
