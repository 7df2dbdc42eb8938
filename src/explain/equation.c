#include "explain/equation.h"

#include "explain/ways.h"
#include "program/lower_bounds.h"
#include "program/upper_bounds.h"

enum { MOST_ELEMENTS = 12 }; /* of a comprehension that is written out */

/* An instance, or one round of a loop in it. */
typedef struct Scene {
    Witness witness;    /* the latest, which has the most variables */
    const Part **calls; /* for each variable, the judgment whose value it is */
    Map branches;       /* from the node of an `if` to the node of the branch taken */
    Map rounds;         /* from a comprehension's element node to its Scenes */
    bool element;       /* it is one of those */
} Scene;

typedef VECTOR(Scene *) Scenes;

typedef struct {
    Explainer *explainer;
    Inquest inquest;
    uint32_t height; /* premises must be lower, so that the trace does not go round in a circle */
    Claims calls;
} Unfolding;

static bool is_lower(void *context, Premise premise) {
    Unfolding *unfolding = context;
    return graph_known_height(explainer_graph(unfolding->explainer), premise.set, premise.row) <
           unfolding->height;
}

void add_claim(Explainer *explainer, Claims *claims, Set *set, const Value *row) {
    Facts facts = facts_like(explainer, set, row);
    PUSH(explainer->region, *claims, (Claim){set, facts.count ? facts.cells : row, facts.count > 0});
}

static Scene *new_scene(const Unfolding *unfolding, const Scene *outer, Witness witness) {
    Region *region = unfolding->explainer->region;
    size_t count = witness.rule->variables.count;
    Scene *scene = NEW(region, Scene);
    scene->witness = witness;
    scene->calls = outer ? region_copy(region, (const void *)outer->calls, count * sizeof(Part *))
                         : NEW_ARRAY(region, const Part *, count);
    return scene;
}

static void unfold_judgment(Unfolding *unfolding, Scene *scene, const Witness *witness, const Part *part) {
    const Set *set = part->set;
    bool function = set->valued && set->role != ROLE_CONSTANT;
    const Expr *value = function ? LAST(part->terms) : NULL;
    if (scene && value && value->kind == EXPR_VARIABLE && !scene->calls[value->index])
        scene->calls[value->index] = part;
    /* An equation may show the call of a named value, or of an element. */
    bool shown = scene && value && value->kind == EXPR_VARIABLE && witness->rule->set->valued &&
                 (scene->element || witness->rule->variables.items[value->index].name);
    bool traced =
        scene ? part->premise || shown || (function && (set->recursive || part->origin == ORIGIN_CONCLUSION))
              : set->recursive && !is_hidden(set);
    Value *row = traced ? witness_row(unfolding->inquest.search, witness, part->terms) : NULL;
    if (row && scene)
        PUSH(unfolding->explainer->region, unfolding->calls, (Claim){part->set, row, true});
    else if (row && has_arguments(set, row))
        add_claim(unfolding->explainer, &unfolding->calls, part->set, row);
}

static void unfold(Unfolding *unfolding, Scene *scene, const Witness *witness);

/* Each round has a scene of its own, and so has each of its elements. */
static void unfold_rounds(Unfolding *unfolding, Scene *scene, const Part *loop, Witnesses inside) {
    Region *region = unfolding->explainer->region;
    const Witness *at = inside.items, *end = inside.count ? at + inside.count : at;
    for (size_t i = 0; i < range_count(loop); i++) {
        const Block *range = block_of(loop, i);
        Scenes *elements = NEW(region, Scenes);
        while (at < end && at->block == range) {
            Scene *round = new_scene(unfolding, scene, *at);
            for (unfold(unfolding, round, at++); at < end && at->block == body_of(loop, range); at++) {
                PUSH(region, *elements, new_scene(unfolding, round, *at));
                LAST(*elements)->element = range->element;
                unfold(unfolding, LAST(*elements), at);
            }
        }
        if (range->element)
            *map_at(region, &scene->rounds, word_of(range->element->node)) = word_of(elements);
    }
}

/* Where nothing is asked, the witnesses would add no line, and a range may have millions. */
static bool asks(const void *context, const Part *part) {
    (void)context;
    return part->kind == PART_JUDGE && part->set->role != ROLE_CONSTANT;
}

static void unfold_inside(Unfolding *unfolding, Scene *scene, const Witness *witness, const Part *part,
                          bool holds) {
    Region *region = unfolding->explainer->region;
    Witnesses inside = look_inside(&unfolding->inquest, witness, part, holds);
    if (scene && inside.count && part->kind == PART_IF && part->node->kind == NODE_IF)
        *map_at(region, &scene->branches, word_of(part->node)) =
            word_of(child(part->node, LAST(inside).block == block_of(part, 1) ? 1 : 2));
    if (scene && (part->kind == PART_FORALL || part->kind == PART_COLLECT))
        unfold_rounds(unfolding, scene, part, inside);
    else
        for (size_t i = 0; i < inside.count; i++)
            unfold(unfolding, inside.items[i].stop->last ? scene : NULL, &inside.items[i]);
    RELEASE(region, inside);
}

/* There is a scene only for what the instance rests on. Without one, it is what a dead end has asked. */
static void unfold(Unfolding *unfolding, Scene *scene, const Witness *witness) {
    const Watch *stop = witness->stop;
    Parts parts = !stop->last      ? parts_passed(unfolding->explainer->region, witness)
                  : witness->block ? witness->block->parts
                                   : witness->rule->body.parts;
    if (stop->part && !stop->expr)
        PUSH(unfolding->explainer->region, parts, (Part *)stop->part);
    if (scene)
        scene->witness = *witness;
    for (size_t i = 0; i < parts.count; i++) {
        bool spelt = scene && parts.items[i]->origin == ORIGIN_CONCLUSION;
        if (has_inside(parts.items[i]) && (spelt || has_part(parts.items[i], asks, NULL)))
            unfold_inside(unfolding, scene, scene ? &scene->witness : witness, parts.items[i],
                          parts.items[i] != stop->part);
        else if (parts.items[i]->kind == PART_JUDGE)
            unfold_judgment(unfolding, scene, witness, parts.items[i]);
    }
}

typedef struct {
    Search *search;
    const Rule *rule;
    const Scene *scene;
} Writing;

static void spell_rounds(Spelling *spelling, const Node *node, const Scenes *rounds) {
    Writing *writing = spelling->context;
    Region *region = spelling->explainer->region;
    const Scene *outer = writing->scene;
    phrase_add(region, &spelling->phrase, WORD_SYMBOL, node->kind == NODE_SET_OF ? "{" : "[");
    for (size_t i = 0; i < rounds->count && (i < MOST_ELEMENTS || spelling->explainer->sink->all); i++) {
        if (i > 0)
            phrase_add(region, &spelling->phrase, WORD_SYMBOL, ", ");
        writing->scene = rounds->items[i];
        spell(spelling, child(node, 0));
    }
    if (rounds->count > MOST_ELEMENTS && !spelling->explainer->sink->all)
        phrase_add(region, &spelling->phrase, WORD_PROSE,
                   format_string(region, " and %zu more", rounds->count - MOST_ELEMENTS));
    phrase_add(region, &spelling->phrase, WORD_SYMBOL, node->kind == NODE_SET_OF ? "}" : "]");
    writing->scene = outer;
}

static const Expr *meaning_of(const Writing *writing, const Node *node) {
    return pointer_of(map_get(&writing->rule->meanings, word_of(node)));
}

/* Whether writing the node out would show a call. */
static bool shows_call(const Writing *writing, const Scene *scene, const Node *node) {
    const Expr *meaning = meaning_of(writing, node);
    const Node *branch = pointer_of(map_get(&scene->branches, word_of(node)));
    if (branch || (meaning && meaning->kind == EXPR_VARIABLE && scene->calls[meaning->index]))
        return !branch || shows_call(writing, scene, branch);
    if (node->kind == NODE_SET_OF || node->kind == NODE_LIST_OF) {
        const Scenes *rounds = pointer_of(map_get(&scene->rounds, word_of(child(node, 0))));
        return rounds && (rounds->count == 0 || shows_call(writing, rounds->items[0], child(node, 0)));
    }
    for (size_t i = 0; i < node->children.count; i++)
        if (shows_call(writing, scene, child(node, i)))
            return true;
    return false;
}

/* A negative number needs brackets after an operator, and as the base of a power. So does a fraction, but not
 * in a sum. */
static void spell_operand(Spelling *spelling, Value value) {
    Region *region = spelling->explainer->region;
    Word before = spelling->phrase.count ? LAST(spelling->phrase) : (Word){.kind = WORD_PROSE};
    const char *symbol = before.kind == WORD_SYMBOL && !strstr(before.text, "->") ? before.text : "";
    bool bracketed = is_fraction(value) && (spelling->setting.tight || strpbrk(symbol, "*/^") ||
                                            strstr(symbol, "div") || strstr(symbol, "mod"));
    bracketed |= is_negative(value) && (spelling->setting.tight || strpbrk(symbol, "+-*/^"));
    if (bracketed)
        phrase_add(region, &spelling->phrase, WORD_SYMBOL, "(");
    spell_value(spelling, value);
    if (bracketed)
        phrase_add(region, &spelling->phrase, WORD_SYMBOL, ")");
}

/* A call in a set that takes others by name, with the names that were passed. */
static void spell_passed(Spelling *spelling, const Node *node, const Part *call) {
    const Explainer *explainer = spelling->explainer;
    Node named = *node;
    named.text = called_name(call->set);
    named.children.items = NEW_ARRAY(explainer->region, Node *, node->children.count);
    for (size_t i = 0; i < node->children.count; i++) {
        Value value = term(call, i)->value;
        named.children.items[i] =
            !child(node, i)->passed
                ? child(node, i)
                : node_text(explainer->diagnostics, NODE_NAME, node->span,
                            explainer->store->constructors.items[constructor_of(value)].name);
    }
    spell(spelling, &named);
}

/* What makes no call becomes its value; a premise's value becomes its call. */
static bool replace_node(Spelling *spelling, const Node *node) {
    Writing *writing = spelling->context;
    const Scene *scene = writing->scene;
    const Expr *meaning = meaning_of(writing, node);
    const Node *branch = pointer_of(map_get(&scene->branches, word_of(node)));
    const Scenes *rounds = node->kind == NODE_SET_OF || node->kind == NODE_LIST_OF
                               ? pointer_of(map_get(&scene->rounds, word_of(child(node, 0))))
                               : NULL;
    Value value = meaning && !shows_call(writing, scene, node)
                      ? search_value(writing->search, writing->rule, meaning, scene->witness.variables, NULL)
                      : NO_VALUE;
    if (value) {
        spell_operand(spelling, value);
    } else if (branch) {
        spelling->setting.enclosed =
            (spelling->setting.after || spelling->setting.before) && branch->kind >= NODE_NEGATE;
        spell(spelling, branch);
    } else if (rounds) {
        spelling->setting = (Setting){0};
        spell_rounds(spelling, node, rounds);
    } else if (meaning && node->kind == NODE_NAME && scene->calls[meaning->index]) {
        const Part *call = scene->calls[meaning->index];
        spell_call(spelling, call->set, witness_row(writing->search, &scene->witness, call->terms));
    } else if (writing->rule->set->generic && node->kind == NODE_CALL && meaning &&
               meaning->kind == EXPR_VARIABLE && scene->calls[meaning->index]) {
        spell_passed(spelling, node, scene->calls[meaning->index]);
    } else {
        return false;
    }
    return true;
}

static void forget_call(void *context, uint32_t variable) {
    ((const Part **)context)[variable] = NULL;
}

static Phrase spell_right(Explainer *explainer, const Rule *rule, Scene *scene) {
    const Node *value = LAST(rule->head)->node;
    for (size_t i = 0; i < rule->set->arity; i++)
        expr_variables(rule->head.items[i], forget_call, (void *)scene->calls);
    Writing writing = {explainer_search(explainer), rule, scene};
    Spelling spelling = {
        .explainer = explainer, .module = rule->module, .replace = replace_node, .context = &writing};
    if (shows_call(&writing, scene, value))
        spell(&spelling, value);
    return spelling.phrase;
}

Equation equation_of(Explainer *explainer, Set *set, const Value *row, bool spelling) {
    Graph *graph = explainer_graph(explainer);
    uint32_t fact = graph_fact(graph, set, row);
    if (graph->facts.items[fact].height == NONE)
        graph_derive(graph, fact);
    uint32_t height = graph->facts.items[fact].height;
    const Rule *rule = graph->instances.items[graph->facts.items[fact].lowest].rule;
    Unfolding unfolding = {explainer, inquest_into(explainer, rule, NULL), .height = height + is_hidden(set)};
    unfolding.inquest.admits = is_lower;
    unfolding.inquest.context = &unfolding;
    unfolding.inquest.most_ends = SIZE_MAX;
    Witnesses instance = is_atom(rule) ? (Witnesses){0} : find_solutions(&unfolding.inquest, NULL, row, 1);
    if (instance.count == 0)
        return (Equation){.rule = rule};
    Scene *scene = new_scene(&unfolding, NULL, instance.items[0]);
    unfold(&unfolding, scene, instance.items);
    RELEASE(explainer->region, instance);
    return (Equation){rule, unfolding.calls,
                      spelling && set->valued && !is_relation(explainer->program, set)
                          ? spell_right(explainer, rule, scene)
                          : (Phrase){0}};
}

Claims claims_against(Explainer *explainer, const Set *set, const Value *row, Patience *patience) {
    Unfolding unfolding = {.explainer = explainer};
    for (size_t i = 0; set->lower_bounds && i < set->arity; i++)
        if (row[i] && (is_below(row[i], set->lower_bounds[i]) ||
                       (set->upper_bounds && is_above(row[i], set->upper_bounds[i]))))
            return unfolding.calls;
    for (size_t i = 0; i < set->rules.count; i++) {
        unfolding.inquest = inquest_into(explainer, set->rules.items[i], patience);
        unfolding.inquest.most_ends = SIZE_MAX;
        unfolding.inquest.request.sorted = true;
        Witnesses ends = block_has_part(&set->rules.items[i]->body, asks, NULL)
                             ? find_dead_ends(&unfolding.inquest, NULL, row)
                             : (Witnesses){0};
        unfolding.inquest.request.sorted = false;
        for (size_t j = 0; j < ends.count; j++)
            unfold(&unfolding, NULL, &ends.items[j]);
        RELEASE(explainer->region, ends);
    }
    return unfolding.calls;
}
