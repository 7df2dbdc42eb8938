/* Which places, and which variables of a statement, hold words. Each shows the other, so both are learnt in
 * rounds. */
#include "alphabet/reading.h"

#include "alphabet/settling.h"
#include "syntax/closures.h"
#include "syntax/letters.h"

#include "parser.h"

enum { MOST_VARIABLES = 200 };

static Settling settling_for(const Lexicon *lexicon, Diagnostics *diagnostics, bool typed) {
    return (Settling){.evidence = {.splitter = {lexicon, diagnostics, {0}, false}, .question = typed},
                      .lexicon = lexicon,
                      .diagnostics = diagnostics,
                      .typed = typed};
}

/* Once `x` is known, `x1` over {0, 1} is no variable of its own. */
static void drop_extensions(Settling *settling, const char *name) {
    Stems *variables = &settling->evidence.splitter.variables;
    for (size_t i = variables->count; i-- > 0;)
        if (starts_with(variables->items[i], name) &&
            has_only_letters(settling->lexicon, variables->items[i] + strlen(name)))
            variables->items[i] = variables->items[--variables->count];
}

static void add_variable(Settling *settling, const char *name) {
    Region *region = settling->diagnostics->region;
    Evidence *evidence = &settling->evidence;
    if (names_get(&evidence->variables, name))
        return;
    names_put(region, &evidence->variables, name, name);
    drop_extensions(settling, name);
    if (is_short_name(name) && evidence->splitter.variables.count < MOST_VARIABLES)
        PUSH(region, evidence->splitter.variables, name);
    settling->changed = true;
}

/* A quantifier binds what it ranges, and a comprehension what it ranges and lists. */
static void note_bound(Settling *settling, const Node *range, const Node *element) {
    const Node *left = range->kind == NODE_IN ? child(range, 0) : range;
    if (range->kind == NODE_ALL || range->kind == NODE_AND || left->kind == NODE_TUPLE)
        for (size_t i = 0; i < left->children.count; i++)
            note_bound(settling, child(left, i), element);
    else if (left->kind == NODE_NAME && is_short_name(left->text) &&
             (!element || mentions(element, left->text)))
        names_put(settling->diagnostics->region, &settling->bound, left->text, left);
}

static bool binds(const Node *node) {
    return node->kind == NODE_FORALL || node->kind == NODE_EXISTS || node->kind == NODE_SET_OF ||
           node->kind == NODE_LIST_OF;
}

static void note_names(Settling *settling, const Node *node) {
    if (!node)
        return;
    Region *region = settling->diagnostics->region;
    budget_spend(region->budget, 1);
    if (node->kind == NODE_NAME)
        names_put(region, &settling->mentions, node->text,
                  pointer_of(word_of(names_get(&settling->mentions, node->text)) + 1));
    if (node->kind == NODE_NAME && is_marked(node))
        names_put(region, &settling->bound, node->text, node);
    bool listing = node->kind == NODE_SET_OF || node->kind == NODE_LIST_OF;
    if (binds(node))
        note_bound(settling, child(node, listing), listing ? child(node, 0) : NULL);
    for (size_t i = 0; i < node->children.count; i++)
        note_names(settling, child(node, i));
}

/* A letter that is bound is a variable in the whole statement. */
static void check_unbound(const Settling *settling, const Node *node) {
    if (!node || binds(node))
        return;
    if (node->kind == NODE_NAME && names_get(&settling->bound, node->text) && !is_marked(node) &&
        has_only_letters(settling->lexicon, node->text) && is_variable_name(&settling->evidence, node))
        fail_at(settling->diagnostics, node->span,
                "`%s` is a letter here, but elsewhere a variable; choose another name for that", node->text);
    for (size_t i = 0; i < node->children.count; i++)
        check_unbound(settling, child(node, i));
}

static void learn_place(Settling *settling, const char *set, size_t column) {
    uint32_t known = word_places(settling->lexicon, set);
    if (!settling->learner || column >= MOST_WORD_COLUMNS || known >> column & 1 ||
        !names_get(settling->own,
                   region_string(settling->diagnostics->region, set, strcspn(set, INNER_PLACE))))
        return;
    set_places(settling->learner, set, known | 1U << column);
    settling->changed = settling->learnt = true;
}

static void learn(void *context, Node *node, Hole hole) {
    Settling *settling = context;
    bool for_words = hole.for_words || shows_word(&settling->evidence, node);
    if (hole.for_words && is_variable_name(&settling->evidence, node) &&
        (names_get(&settling->bound, node->text) || !splits(&settling->evidence.splitter, node->text)))
        add_variable(settling, node->text);
    if (for_words && hole.set)
        learn_place(settling, hole.set, hole.column);
    if (hole.for_words && node->kind == NODE_CALL)
        learn_place(settling, filed_set(&settling->evidence, node), value_column(&settling->evidence, node));
    hole.for_words = for_words;
    each_hole(&settling->evidence, node, hole, learn, settling);
}

static void visit_judgments(Settling *settling, Node *all, const char *set, HoleVisitor visit) {
    for (size_t i = 0; all && set && i < all->children.count; i++)
        if (is_element(&settling->evidence, child(all, i)) &&
            (i + 1 == all->children.count || LAST(all->children)->kind != NODE_IN))
            each_column(&settling->evidence, set, child(all, i), visit, settling);
    if (all)
        visit(settling, all, (Hole){0});
}

static void visit_statement(Settling *settling, const Statement *statement, HoleVisitor visit) {
    Node *body = statement->body;
    if (statement->kind == STATEMENT_LET) {
        const char *name = statement->name->text;
        bool for_words =
            word_places(settling->lexicon, name) || kind_of_name(settling->lexicon, name) == NAME_OF_WORD;
        visit(settling, body, (Hole){for_words, name, 0});
    } else if (statement->kind == STATEMENT_RULE) {
        visit_judgments(settling, statement->premises, "D", visit);
        if (is_element(&settling->evidence, body))
            each_column(&settling->evidence, "D", body, visit, settling);
        else
            visit(settling, body, (Hole){0});
        visit_judgments(settling, statement->where, NULL, visit);
    } else if (statement->kind == STATEMENT_ASSERT || statement->kind == STATEMENT_SHOW) {
        visit(settling, body, (Hole){0});
    } else if (statement->kind == STATEMENT_LEMMA) {
        visit(settling, body, (Hole){0});
        visit_judgments(settling, statement->where, NULL, visit);
    }
}

static void learn_statement(Settling *settling, const Statement *statement) {
    do {
        settling->changed = false;
        visit_statement(settling, statement, learn);
    } while (settling->changed);
}

/* As arithmetic, `δ*(q, 101)` would have no place for a word. */
static void call_closures(const Lexicon *lexicon, Diagnostics *diagnostics, Node *node) {
    const Node *base = node ? closure_base(node) : NULL;
    if (base && kind_of_name(lexicon, base->text) == NAME_SET)
        call_closure(diagnostics, node);
    for (size_t i = 0; node && i < node->children.count; i++)
        call_closures(lexicon, diagnostics, child(node, i));
}

static const char *concluded_name(const Evidence *evidence, const Statement *statement) {
    const Node *body = statement->body;
    if (statement->kind != STATEMENT_RULE)
        return statement->kind == STATEMENT_LET || statement->kind == STATEMENT_GRAMMAR
                   ? statement->name->text
                   : NULL;
    if (is_element(evidence, body))
        return "D";
    const Node *name = body->kind == NODE_IN      ? child(body, 1)
                       : body->kind == NODE_EQUAL ? child(body, 0)
                                                  : body;
    return is_named(name, NODE_CALL, "N")                       ? "D"
           : name->kind == NODE_NAME || name->kind == NODE_CALL ? name->text
                                                                : NULL;
}

/* Which sets the file defines, and which is the main one. */
static Map find_own(Lexicon *lexicon, Diagnostics *diagnostics, const Statements *statements) {
    Evidence evidence = settling_for(lexicon, diagnostics, false).evidence;
    Map own = {0};
    const char *chosen = NULL, *last = NULL;
    for (const Statement *statement = statements->items; statement < statements->items + statements->count;
         statement++) {
        call_closures(lexicon, diagnostics, statement->premises);
        call_closures(lexicon, diagnostics, statement->kind == STATEMENT_GRAMMAR ? NULL : statement->body);
        call_closures(lexicon, diagnostics, statement->where);
        const char *name = concluded_name(&evidence, statement);
        if (name && closed_name(diagnostics->region, name))
            names_put(lexicon->region, &lexicon->own_closures, name, name);
        if (name && !names_get(&lexicon->by_name, name))
            set_places(lexicon, name, 0);
        if (name)
            names_put(diagnostics->region, &own, name, name);
        last = name && statement->kind != STATEMENT_LET ? name : last;
        chosen = statement->kind == STATEMENT_MAIN ? statement->name->text : chosen;
    }
    lexicon->has_own_set = names_get(&own, "D") && !names_get(&lexicon->by_name, "D");
    lexicon->main = chosen                 ? chosen
                    : lexicon->has_own_set ? "D"
                    : lexicon->start       ? lexicon->start->name
                                           : last;
    return own;
}

static void note_statement(Settling *settling, const Statement *statement) {
    note_names(settling, statement->premises);
    note_names(settling, statement->written ? statement->written->conclusions : statement->body);
    note_names(settling, statement->where);
}

static void check_lone_letters(const Lexicon *lexicon, Diagnostics *diagnostics,
                               const Statements *statements) {
    LoneLetters lone = {0};
    for (size_t i = 0; i < statements->count; i++) {
        const Statement *statement = &statements->items[i];
        if (statement->kind != STATEMENT_RULE)
            continue;
        Settling settling = settling_for(lexicon, diagnostics, false);
        note_statement(&settling, statement);
        learn_statement(&settling, statement);
        note_lone_letters(&lone, &settling, statement->body);
    }
    warn_of_lone_letters(&lone, diagnostics);
}

void learn_word_places(Lexicon *lexicon, Diagnostics *diagnostics, const Statements *statements) {
    Map own = find_own(lexicon, diagnostics, statements);
    /* Down and up in turn, since a rule may learn from those on either side of it. */
    for (bool learnt = true, down = true; learnt; down = !down) {
        learnt = false;
        for (size_t i = 0; i < statements->count; i++) {
            const Statement *statement = &statements->items[down ? i : statements->count - 1 - i];
            Settling settling = settling_for(lexicon, diagnostics, false);
            settling.learner =
                statement->kind == STATEMENT_RULE || statement->kind == STATEMENT_LET ? lexicon : NULL;
            settling.own = &own;
            learn_statement(&settling, statement);
            learnt |= settling.learnt;
        }
    }
    check_lone_letters(lexicon, diagnostics, statements);
}

void settle_statement(const Lexicon *lexicon, Diagnostics *diagnostics, const Statement *statement) {
    Settling settling =
        settling_for(lexicon, diagnostics,
                     statement->kind == STATEMENT_ASSERT || statement->kind == STATEMENT_LEMMA ||
                         statement->kind == STATEMENT_LET);
    note_statement(&settling, statement);
    check_unbound(&settling, statement->premises);
    check_unbound(&settling, statement->body);
    check_unbound(&settling, statement->where);
    learn_statement(&settling, statement);
    visit_statement(&settling, statement, settle_word);
}

/* A configuration may be a tuple in one place, or fill several. */
static const char *start_places(const Settling *settling, const char *set) {
    const char *inner = format_string(settling->diagnostics->region, "%s" INNER_PLACE "0", set);
    return word_places(settling->lexicon, inner) ? inner : set;
}

static void visit_passage(Settling *settling, Passage passage, Node *conditions, HoleVisitor visit) {
    if (passage.kind == TEXT_CONSTANT && conditions->children.count == 1)
        visit(settling, child(conditions, 0),
              (Hole){.for_words = word_places(settling->lexicon, passage.name)});
    else if (passage.kind == TEXT_START)
        visit_judgments(settling, conditions, start_places(settling, passage.name), visit);
    else
        visit_judgments(settling, conditions, passage.kind == TEXT_GOAL ? settling->lexicon->main : NULL,
                        visit);
}

void settle_passage(const Lexicon *lexicon, Diagnostics *diagnostics, Passage passage, Node *conditions) {
    Settling settling = settling_for(lexicon, diagnostics, true);
    call_closures(lexicon, diagnostics, conditions);
    note_names(&settling, conditions);
    check_unbound(&settling, conditions);
    for (const Token *token = passage.tokens + passage.count;
         token < passage.tokens + passage.count + passage.further; token++)
        if (token->type == TOKEN_NAME && token[-1].type != TOKEN_IN &&
            !has_only_letters(lexicon, token->text))
            names_put(diagnostics->region, &settling.bound, token->text, token);
    do {
        settling.changed = false;
        visit_passage(&settling, passage, conditions, learn);
    } while (settling.changed);
    visit_passage(&settling, passage, conditions, settle_word);
}
