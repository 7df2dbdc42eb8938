#include "proof/induction.h"

#include "explain/spelling.h"
#include "explain/typesetting.h"
#include "explain/wording.h"
#include "proof/hypotheses.h"

typedef struct {
    Explainer *explainer;
    Region *region;
    Sets sets;
    Map properties; /* from a set to its property's name */
    Map letters;    /* the names of the properties, and of every variable in the sets' rules */
} Principle;

typedef struct {
    Reading reading;
    Map variables; /* the names of those that the case has listed, or has yet to */
    Map stand_ins; /* from a recursive call or a `_` to the variable that names it */
    InductionCase shown;
} Case;

static bool is_free(const Principle *principle, const char *name) {
    for (size_t i = 0; i < principle->sets.count; i++)
        if (names_get(&principle->sets.items[i]->rules.items[0]->module->names, name))
            return false;
    return !names_get(&principle->letters, name) &&
           !names_get(&principle->explainer->program->module->names, name);
}

static void note_variables(Region *region, const Rule *rule, Map *names) {
    for (size_t i = 0; i < rule->variables.count; i++)
        if (rule->variables.items[i].name)
            names_put(region, names, rule->variables.items[i].name, rule);
}

static void name_properties(Principle *principle) {
    static const char LETTERS[] = "PQRSTUVW";
    for (size_t i = 0; i < principle->sets.count; i++)
        for (size_t j = 0; j < principle->sets.items[i]->rules.count; j++)
            note_variables(principle->region, principle->sets.items[i]->rules.items[j], &principle->letters);
    for (size_t i = 0, tried = 0, letters = strlen(LETTERS); i < principle->sets.count; tried++) {
        const char *name = tried < letters ? format_string(principle->region, "%c", LETTERS[tried])
                                           : format_string(principle->region, "P%zu", tried - letters + 1);
        budget_spend(principle->region->budget, principle->sets.count);
        if (is_free(principle, name))
            *map_at(principle->region, &principle->properties, word_of(principle->sets.items[i++])) =
                word_of(name);
    }
}

static Reading start_reading(Principle *principle, const Rule *rule) {
    return (Reading){principle->explainer->diagnostics, rule, &principle->properties, {0}};
}

static Phrase show_goal(Principle *principle, const Set *set) {
    static const char *const ARGUMENTS[] = {"x", "y", "z"};
    Diagnostics *diagnostics = principle->explainer->diagnostics;
    Reading reading = start_reading(principle, set->rules.items[0]);
    Node *row = node_new(diagnostics, NODE_TUPLE, set->span, NULL, NULL);
    Node *judgment = node_text(diagnostics, set->arity ? NODE_CALL : NODE_NAME, set->span, called_name(set));
    for (size_t i = 0; i < set->width; i++) {
        bool argument = i < set->arity, many = argument && set->arity > COUNT_OF(ARGUMENTS);
        const char *own = column_variable(principle->explainer->program, principle->region, set, i);
        const char *name = fresh_name(&reading,
                                      own         ? own
                                      : !argument ? "w"
                                                  : ARGUMENTS[many ? 0 : i],
                                      many && !own);
        Node *variable = node_text(diagnostics, NODE_NAME, set->span, name);
        node_add(diagnostics, row, variable);
        judgment = argument ? node_add(diagnostics, judgment, variable)
                            : node_new(diagnostics, NODE_EQUAL, set->span, judgment, variable);
    }
    if (set->role == ROLE_OWN || is_from_grammar(set))
        judgment = node_new(diagnostics, NODE_IN, set->span, set->width == 1 ? child(row, 0) : row,
                            node_text(diagnostics, NODE_NAME, set->span, set->name));
    Spelling spelling = {.explainer = principle->explainer, .module = reading.rule->module};
    phrase_add(principle->region, &spelling.phrase, WORD_NAME,
               pointer_of(map_get(&principle->properties, word_of(set))));
    spell(&spelling, row);
    phrase_add(principle->region, &spelling.phrase, WORD_PROSE, " whenever ");
    spell(&spelling, judgment);
    return spelling.phrase;
}

static bool put_stand_in(Spelling *spelling, const Node *node) {
    const Case *item = spelling->context;
    const char *name = pointer_of(map_get(&item->stand_ins, word_of(node)));
    if (name)
        phrase_add(spelling->explainer->region, &spelling->phrase, WORD_VARIABLE, name);
    return name != NULL;
}

static void add_stand_in(Region *region, Case *item, const Node *node, const char *stem) {
    const char *name = fresh_name(&item->reading, stem, true);
    *map_at(region, &item->stand_ins, word_of(node)) = word_of(name);
    PUSH(region, item->shown.variables, name);
}

/* The variables of the whole rule, as they first occur; not those of a comprehension, `not` or quantifier. */
static void list_variables(Region *region, Case *item, const Node *node) {
    if (!node || opens_scope(node))
        return;
    if (is_named(node, NODE_NAME, "_")) {
        add_stand_in(region, item, node, "v");
    } else if (node->kind == NODE_NAME && names_get(&item->variables, node->text)) {
        names_put(region, &item->variables, node->text, NULL);
        PUSH(region, item->shown.variables, node->text);
    }
    for (size_t i = 0; i < node->children.count; i++)
        list_variables(region, item, child(node, i));
}

/* A recursive call that every instance makes is written out as the premise that it is. */
static void name_calls(Spelling *spelling, Case *item) {
    Diagnostics *diagnostics = item->reading.diagnostics;
    const Parts *parts = &item->reading.rule->body.parts;
    for (size_t i = 0; i < parts->count; i++) {
        const Part *part = parts->items[i];
        if (part->kind != PART_JUDGE || !map_get(item->reading.properties, word_of(part->set)) ||
            !part->set->valued || part->node->kind != NODE_CALL)
            continue;
        Node *call = region_copy(diagnostics->region, part->node, sizeof *call);
        call->bracketed = false;
        add_stand_in(diagnostics->region, item, part->node, "w");
        spelling->phrase = (Phrase){0};
        spell(spelling, node_new(diagnostics, NODE_EQUAL, call->span, call, (Node *)part->node));
        PUSH(diagnostics->region, item->shown.conditions, spelling->phrase);
    }
}

static Phrase spell_formula(Spelling *spelling, const Node *formula) {
    spelling->phrase = (Phrase){0};
    spell(spelling, formula);
    return spelling->phrase;
}

/* Alone, an element of the file's own set would not read as a statement, so it gets `in D`. */
static void add_conditions(Spelling *spelling, Case *item, const Node *all, bool last) {
    Diagnostics *diagnostics = item->reading.diagnostics;
    const Parts *parts = &item->reading.rule->body.parts;
    Map elements = {0};
    for (size_t i = 0; i < parts->count; i++) {
        const Part *part = parts->items[i];
        if (part->kind == PART_JUDGE && part->set->role == ROLE_OWN && !is_comparison(part->node) &&
            (!part->set->valued || part->node->kind == NODE_TUPLE))
            *map_at(diagnostics->region, &elements, word_of(part->node)) = true;
    }
    for (size_t next = 0; all && next < all->children.count;) {
        Node *node = child(all, next);
        const Node *shown = map_get(&elements, word_of(node))
                                ? node_new(diagnostics, NODE_IN, node->span, node,
                                           node_text(diagnostics, NODE_NAME, node->span, "D"))
                            : last && next + 1 == all->children.count ? node
                                                                      : as_item(&item->reading, node);
        next += shown != node;
        PUSH(diagnostics->region, item->shown.conditions,
             shown != node ? spell_formula(spelling, shown) : spell_condition(spelling, all, &next));
    }
}

static InductionCase show_case(Principle *principle, const Rule *rule) {
    Region *region = principle->region;
    const Statement *statement = rule->statement;
    Case item = {.reading = start_reading(principle, rule), .shown.rule = rule->name};
    Spelling spelling = {
        .explainer = principle->explainer, .module = rule->module, .replace = put_stand_in, .context = &item};
    note_variables(region, rule, &item.reading.taken);
    note_variables(region, rule, &item.variables);
    list_variables(region, &item, is_from_grammar(rule->set) ? statement->body : statement->premises);
    list_variables(region, &item, is_from_grammar(rule->set) ? statement->premises : statement->body);
    list_variables(region, &item, statement->where);
    name_calls(&spelling, &item);
    add_conditions(&spelling, &item, statement->premises, !statement->where);
    add_conditions(&spelling, &item, statement->where, true);
    NodeList hypotheses = hypotheses_of(&item.reading);
    for (size_t i = 0; i < hypotheses.count; i++)
        PUSH(region, item.shown.hypotheses,
             spell_formula(&spelling, hypotheses.count > 1 ? as_item(&item.reading, hypotheses.items[i])
                                                           : hypotheses.items[i]));
    item.shown.claim = spell_formula(&spelling, claim_of(&item.reading));
    return item.shown;
}

static int by_place(const void *context, uint64_t a, uint64_t b) {
    (void)context;
    const Rule *first = pointer_of(a), *second = pointer_of(b);
    return (first->span.start > second->span.start) - (first->span.start < second->span.start);
}

void explain_induction(Explainer *explainer, Set *set) {
    Region *region = explainer->region;
    Principle principle = {.explainer = explainer, .region = region};
    if (set->rules.count == 0) {
        say(explainer,
            worded(explainer, "$s has no rule, so it is empty and there is nothing to prove", set->name));
        return;
    }
    PUSH(region, principle.sets, set);
    for (size_t i = 0; i < explainer->program->sets.count; i++) {
        Set *other = explainer->program->sets.items[i];
        if (other != set && other->component == set->component && !is_hidden(other))
            PUSH(region, principle.sets, other);
    }
    name_properties(&principle);
    InductionResult result = {0};
    VECTOR(uint64_t) rules = {0};
    for (size_t i = 0; i < principle.sets.count; i++) {
        PUSH(region, result.goals, show_goal(&principle, principle.sets.items[i]));
        for (size_t j = 0; j < principle.sets.items[i]->rules.count; j++)
            PUSH(region, rules, word_of(principle.sets.items[i]->rules.items[j]));
    }
    sort_words(region, rules.items, rules.count, by_place, NULL);
    for (size_t i = 0; i < rules.count && (i < MOST_RULES || explainer->sink->all); i++)
        PUSH(region, result.cases, show_case(&principle, pointer_of(rules.items[i])));
    sink_send(explainer->sink, (Result){.kind = RESULT_INDUCTION, .induction = result});
    size_t more = rules.count - result.cases.count;
    if (more)
        say(explainer, worded(explainer, "... $n more case$s; --all goes on", more, plural(more)));
}
