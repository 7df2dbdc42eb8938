#include "explain/selection.h"

#include "notation/notation.h"
#include "syntax/letters.h"

typedef enum { NAMES_VOCABULARY, NAMES_CONSTANTS, NAMES_SETS } Names; /* each has those before it */

/* True the first time. */
static bool enter(Selection *selection, Map *map, const void *thing) {
    return (*map_at(selection->region, map, word_of(thing)))++ == 0;
}

static void add_module(Selection *selection, const Module *module, Map *seen) {
    if (!enter(selection, seen, module))
        return;
    for (size_t i = 0; i < module->uses.count; i++)
        add_module(selection, module->uses.items[i], seen);
    PUSH(selection->region, selection->modules, module);
}

Selection selection_new(const Program *program, Region *region) {
    Selection selection = {program, .region = region};
    add_module(&selection, program->module, &(Map){0});
    return selection;
}

static const Module *module_at(const Selection *selection, Span place) {
    for (size_t i = 0; i < selection->modules.count; i++)
        if (selection->modules.items[i]->source == place.source)
            return selection->modules.items[i];
    return NULL;
}

/* The one that the user wrote there, or NULL. */
static const Statement *statement_at(const Selection *selection, Span place) {
    const Module *module = module_at(selection, place);
    for (size_t i = 0; module && i < module->statements.count; i++) {
        const Statement *statement = &module->statements.items[i];
        budget_spend(selection->region->budget, 1);
        if (!statement->generated && statement->span.start <= place.start &&
            place.start < statement->span.end)
            return statement;
    }
    return NULL;
}

/* A grammar, or a line with several conclusions, stands for several rules. */
static const Statement *statement_of(const Selection *selection, const Rule *rule) {
    const Statement *statement = rule->statement;
    if (!statement)
        return NULL;
    while (statement->written && statement > rule->module->statements.items &&
           statement[-1].written == statement->written)
        statement--;
    return statement->generated || is_from_grammar(rule->set) ? statement_at(selection, statement->span)
                                                              : statement;
}

static void mark_rules(Selection *selection, Map *map, const Set *set, bool marked) {
    const Rules *rules = set->generic ? &set->generic->rules : &set->rules;
    for (size_t i = 0; i < rules->count; i++) {
        const Statement *statement = statement_of(selection, rules->items[i]);
        if (statement)
            *map_at(selection->region, map, word_of(statement)) = marked;
    }
}

void withhold(Selection *selection, const Set *set) {
    enter(selection, &selection->withheld, set);
    mark_rules(selection, &selection->withheld, set, true);
}

void select_rules(Selection *selection, const Set *set) {
    mark_rules(selection, &selection->statements, set, true);
}

void deselect_rules(Selection *selection, const Set *set) {
    mark_rules(selection, &selection->statements, set, false);
}

static void select_statement(Selection *selection, const Statement *statement);

static bool declares(const Declaration *declaration, const char *name) {
    bool found = false;
    for (size_t i = 0; !found && !declaration->judgment && i < declaration->names.count; i++) {
        const char *stem = declaration->names.items[i].text;
        found = starts_with(name, stem) && is_decoration(name + strlen(stem));
    }
    return found;
}

static void select_metavariable(Selection *selection, const Module *module, const char *name) {
    const Metavariable *variable =
        module->notation ? find_metavariable(&module->notation->metavariables, name) : NULL;
    for (size_t i = 0; variable && variable->outline && i < variable->outline->declarations.count; i++)
        if (declares(&variable->outline->declarations.items[i], name))
            select_statement(selection,
                             statement_at(selection, variable->outline->declarations.items[i].span));
}

static void select_name(Selection *selection, const Module *module, const char *name, Names names) {
    const Symbol *symbol = names_get(&module->names, name);
    select_metavariable(selection, module, name);
    if (!symbol || !symbol->module)
        return;
    if (symbol->kind == SYMBOL_SET && (names == NAMES_SETS || is_from_grammar(symbol->set)))
        select_set(selection, symbol->set);
    if (symbol->kind == SYMBOL_CONSTRUCTOR)
        select_statement(selection, statement_at(selection, symbol->span));
    if (symbol->kind == SYMBOL_CONSTANT && names >= NAMES_CONSTANTS) {
        select_statement(selection, statement_at(selection, symbol->span));
        select_set(selection, symbol->set);
    }
}

static void select_names(Selection *selection, const Module *module, const Node *node, Names names) {
    if (node && (node->kind == NODE_NAME || node->kind == NODE_CALL))
        select_name(selection, module, node->text, names);
    for (size_t i = 0; node && i < node->children.count; i++)
        select_names(selection, module, child(node, i), names);
}

static void select_names_in(Selection *selection, const Module *module, const Statement *statement,
                            Names names) {
    select_names(selection, module, statement->premises, names);
    select_names(selection, module, statement->body, names);
    select_names(selection, module, statement->where, names);
}

static void select_words(Selection *selection, const Module *module, Span span, Names names) {
    for (const char *at = span.source ? span_text(selection->region, span) : ""; *at;) {
        const char *rest = at;
        bool greek = is_greek(read_character(&rest));
        if (past_name(at) == at) {
            at = rest;
            continue;
        }
        select_name(selection, module, read_word(selection->region, &at), names);
        if (greek && rest < at) /* `λx` is a token and a metavariable */
            select_metavariable(selection, module, read_word(selection->region, &rest));
    }
}

static void select_declared(Selection *selection, const Module *module, const Declaration *declaration) {
    for (size_t i = 0; i < declaration->body.count; i++)
        if (declaration->body.items[i].kind == GLYPH_WORD)
            select_words(selection, module, declaration->body.items[i].span, NAMES_VOCABULARY);
    select_words(selection, module, declaration->domain, NAMES_SETS);
    if (declaration->normal.text)
        select_name(selection, module, declaration->normal.text, NAMES_SETS);
}

static void select_statement(Selection *selection, const Statement *statement) {
    if (!statement || map_get(&selection->withheld, word_of(statement)) ||
        !enter(selection, &selection->statements, statement))
        return;
    const Module *module = module_at(selection, statement->span);
    const Declaration *declaration = module && statement->kind == STATEMENT_DECLARATION
                                         ? declaration_at(module->notation->outline, statement->span.start)
                                         : NULL;
    if (declaration)
        select_declared(selection, module, declaration);
    else if (module)
        select_names_in(selection, module, statement, NAMES_CONSTANTS);
}

Node *selected_sets(const Selection *selection, const Statement *statement) {
    const Module *module = module_at(selection, statement->span);
    Node *all = NEW(selection->region, Node);
    *all = (Node){.kind = NODE_ALL, .span = statement->body->span};
    for (size_t i = 0; module && i < statement->body->children.count; i++) {
        const Symbol *symbol = names_get(&module->names, child(statement->body, i)->text);
        const Set *set = symbol ? symbol->set : module->own;
        if (set && set->rules.count && is_selected(selection, statement_of(selection, set->rules.items[0])))
            PUSH(selection->region, all->children, child(statement->body, i));
    }
    return all;
}

const Statement *declaration_of(const Selection *selection, const Set *set) {
    for (size_t i = 0; i < selection->modules.count; i++) {
        const Module *module = selection->modules.items[i];
        const Symbol *symbol = names_get(&module->names, set->name);
        const Outline *outline =
            module->notation && symbol && symbol->set == set ? module->notation->outline : NULL;
        for (size_t j = 0; outline && j < outline->declarations.count; j++) {
            const Declaration *declaration = &outline->declarations.items[j];
            if (declaration->judgment && strcmp(declaration->names.items->text, set->name) == 0)
                return statement_at(selection, declaration->span);
        }
    }
    return NULL;
}

/* Its `judgment` and `coinductive` lines; and any alphabet, since a word names none. */
static void select_preamble(Selection *selection, const Set *set) {
    select_statement(selection, declaration_of(selection, set));
    for (size_t i = 0; i < selection->modules.count; i++) {
        const Module *module = selection->modules.items[i];
        const Lexicon *lexicon = lexicon_of(module);
        for (size_t j = 0; lexicon && j < lexicon->lines.count; j++)
            if (!lexicon->lines.items[j].arrow)
                select_statement(selection, statement_at(selection, lexicon->lines.items[j].span));
        for (size_t j = 0; set->coinductive && j < module->statements.count; j++) {
            const Statement *statement = &module->statements.items[j];
            for (size_t k = 0;
                 statement->kind == STATEMENT_COINDUCTIVE && k < statement->body->children.count; k++)
                if (!map_get(&selection->withheld, word_of(set)) &&
                    is_named(child(statement->body, k), NODE_NAME, set->name))
                    select_statement(selection, statement);
        }
    }
}

typedef struct {
    Selection *selection;
    VECTOR(const Set *) pending;
} Walk;

static void reach(Walk *walk, const Set *set) {
    if (set && enter(walk->selection, &walk->selection->reached, set))
        PUSH(walk->selection->region, walk->pending, set);
}

static void reach_asked(void *context, Part *part) {
    reach(context, part->kind == PART_JUDGE ? part->set : part->kind == PART_HOST ? part->host.set : NULL);
}

static void finish_walk(Walk *walk) {
    Selection *selection = walk->selection;
    while (walk->pending.count) {
        const Set *set = POP(walk->pending);
        select_preamble(selection, set);
        if (map_get(&selection->withheld, word_of(set)))
            continue;
        reach(walk, set->base);
        reach(walk, set->generic);
        for (size_t i = 0; i < set->rules.count; i++) {
            const Rule *rule = set->rules.items[i];
            if (set->role != ROLE_CONSTANT && !is_hidden(set) && !set->generic && !set->base)
                select_statement(selection, statement_of(selection, rule));
            block_parts(&rule->body, reach_asked, walk);
        }
    }
}

void select_set(Selection *selection, const Set *set) {
    Walk walk = {selection, {0}};
    reach(&walk, set);
    finish_walk(&walk);
}

void select_asked(Selection *selection, const Rule *question) {
    Walk walk = {selection, {0}};
    block_parts(&question->body, reach_asked, &walk);
    finish_walk(&walk);
}

void select_named(Selection *selection, const Node *node, bool sets) {
    select_names(selection, selection->program->module, node, sets ? NAMES_SETS : NAMES_CONSTANTS);
}

void select_vocabulary(Selection *selection, const Set *set) {
    select_preamble(selection, set);
    for (size_t i = 0; i < set->rules.count; i++)
        if (set->rules.items[i]->statement)
            select_names_in(selection, set->rules.items[i]->module, set->rules.items[i]->statement,
                            NAMES_VOCABULARY);
}
