#include "explain/equation.h"

#include "program/lower_bounds.h"

enum { MOST_ELEMENTS = 12 }; /* of a comprehension that is written out */

/* The variables of an instance, or of one round of a loop in it. */
typedef struct Scene {
    Value *variables;
    const Part **calls; /* for each variable, the judgment whose value it is */
    Map branches;       /* from the node of an `if` to the node of the branch taken */
    Map rounds;         /* from a comprehension's element node to its Scenes */
} Scene;

typedef VECTOR(Scene *) Scenes;

typedef struct {
    Explainer *explainer;
    const Rule *rule;
    uint32_t height; /* premises must be lower, so that the trace does not go round in a circle */
    Claims calls;
    Premises listed;
    Value *found;
} Unfolding;

static bool take_if_lower(void *context, const Sighting *sighting) {
    Unfolding *unfolding = context;
    if (!sighting->watch->last)
        return true;
    Graph *graph = explainer_graph(unfolding->explainer);
    list_premises(graph->region, sighting->notes, &unfolding->listed);
    for (size_t i = 0; i < unfolding->listed.count; i++) {
        Premise premise = unfolding->listed.items[i];
        if (graph_known_height(graph, premise.set, premise.row) >= unfolding->height)
            return true;
    }
    unfolding->found = (Value *)keep_variables(unfolding->explainer, unfolding->rule, sighting->variables);
    return false;
}

/* The variables of a way for the rule, or the block, to hold; or NULL. */
static Value *solve(Unfolding *unfolding, const Block *block, const Value *values) {
    unfolding->found = NULL;
    inspect(unfolding->explainer, (PlanRequest){.rule = unfolding->rule, .block = block, .noting = true},
            values, take_if_lower, unfolding);
    return unfolding->found;
}

static bool is_worth_tracing(const Part *part) {
    bool function = part->set->valued && part->set->role != ROLE_CONSTANT;
    return part->premise || (function && (part->set->recursive || part->origin == ORIGIN_CONCLUSION));
}

static void unfold_block(Unfolding *unfolding, Scene *scene, const Block *block);

/* False if the block does not hold. */
static bool enter(Unfolding *unfolding, Scene *scene, const Block *block) {
    Value *variables = solve(unfolding, block, scene->variables);
    if (variables) {
        scene->variables = variables;
        unfold_block(unfolding, scene, block);
    }
    return variables;
}

static void unfold_judgment(Unfolding *unfolding, Scene *scene, const Part *part) {
    Explainer *explainer = unfolding->explainer;
    if (part->set->role == ROLE_LIFTED) {
        enter(unfolding, scene, &part->set->rules.items[0]->body);
        return;
    }
    const Expr *value = part->set->valued ? LAST(part->terms) : NULL;
    if (value && value->kind == EXPR_VARIABLE && part->set->role != ROLE_CONSTANT &&
        !scene->calls[value->index])
        scene->calls[value->index] = part;
    if (is_worth_tracing(part))
        PUSH(explainer->region, unfolding->calls,
             (Claim){part->set, terms_values(explainer, &part->terms, scene->variables), true});
}

/* What a part asks first, with whether that holds. Its later judgments may have been guarded. */
static void add_refuted(Explainer *explainer, Claims *claims, const Part *part, const Value *variables) {
    for (size_t i = 0; part->kind != PART_COLLECT && part->kind != PART_FORALL &&
                       i < (part->kind == PART_IF ? 1 : part->blocks.count);
         i++)
        if (block_of(part, i)->parts.count)
            add_refuted(explainer, claims, block_of(part, i)->parts.items[0], variables);
    const Value *row = part->kind == PART_JUDGE && part->set->recursive
                           ? terms_values(explainer, &part->terms, variables)
                           : NULL;
    if (!row || !has_arguments(part->set, row) || is_hidden(part->set) ||
        !answers_safely(explainer, part->set, row))
        return;
    Facts facts = facts_like(explainer, part->set, row);
    PUSH(explainer->region, *claims, (Claim){part->set, facts.count ? facts.cells : row, facts.count > 0});
}

static Scene *new_scene(const Unfolding *unfolding, const Scene *outer, const Value *variables) {
    Region *region = unfolding->explainer->region;
    size_t count = unfolding->rule->variables.count;
    Scene *scene = NEW(region, Scene);
    scene->variables = (Value *)variables;
    scene->calls = outer ? region_copy(region, (const void *)outer->calls, count * sizeof(Part *))
                         : NEW_ARRAY(region, const Part *, count);
    return scene;
}

static void unfold_loop(Unfolding *unfolding, Scene *scene, const Block *range, const Block *body) {
    Region *region = unfolding->explainer->region;
    Bindings bindings =
        block_solutions(unfolding->explainer, unfolding->rule, range, scene->variables, SIZE_MAX);
    Scenes *rounds = NEW(region, Scenes);
    for (size_t i = 0; i < bindings.count; i++) {
        PUSH(region, *rounds, new_scene(unfolding, scene, bindings.items[i]));
        unfold_block(unfolding, LAST(*rounds), range);
        enter(unfolding, LAST(*rounds), body);
    }
    if (range->element)
        *map_at(region, &scene->rounds, word_of(range->element->node)) = word_of(rounds);
}

static void unfold_part(Unfolding *unfolding, Scene *scene, const Part *part) {
    if (part->kind == PART_JUDGE) {
        unfold_judgment(unfolding, scene, part);
    } else if (part->kind == PART_NOT) {
        add_refuted(unfolding->explainer, &unfolding->calls, part, scene->variables);
    } else if (part->kind == PART_FORALL) {
        unfold_loop(unfolding, scene, block_of(part, 0), block_of(part, 1));
    } else if (part->kind == PART_COLLECT) {
        for (size_t i = 0; i < part->blocks.count; i++)
            unfold_loop(unfolding, scene, block_of(part, i), block_of(block_of(part, i)->element, 0));
    } else if (part->kind == PART_IF) {
        size_t branch = enter(unfolding, scene, block_of(part, 0)) ? 1 : 2;
        if (branch == 2)
            add_refuted(unfolding->explainer, &unfolding->calls, part, scene->variables);
        if (part->node->kind == NODE_IF)
            *map_at(unfolding->explainer->region, &scene->branches, word_of(part->node)) =
                word_of(child(part->node, branch));
        enter(unfolding, scene, block_of(part, branch));
    } else {
        for (size_t i = 0; i < part->blocks.count && !enter(unfolding, scene, block_of(part, i)); i++)
            continue;
    }
}

static void unfold_block(Unfolding *unfolding, Scene *scene, const Block *block) {
    for (size_t i = 0; i < block->parts.count; i++)
        unfold_part(unfolding, scene, block->parts.items[i]);
}

typedef struct {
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

/* What makes no call becomes its value; a premise's value becomes its call. */
static bool replace_node(Spelling *spelling, const Node *node) {
    Writing *writing = spelling->context;
    const Explainer *explainer = spelling->explainer;
    const Scene *scene = writing->scene;
    const Expr *meaning = meaning_of(writing, node);
    const Node *branch = pointer_of(map_get(&scene->branches, word_of(node)));
    const Scenes *rounds = node->kind == NODE_SET_OF || node->kind == NODE_LIST_OF
                               ? pointer_of(map_get(&scene->rounds, word_of(child(node, 0))))
                               : NULL;
    Value value = meaning && !shows_call(writing, scene, node)
                      ? expr_value(explainer->store, meaning, scene->variables, NULL)
                      : NO_VALUE;
    if (value) {
        spell_operand(spelling, value);
    } else if (branch) {
        bool bracketed = node->bracketed && branch->kind >= NODE_IMPLIES && !branch->bracketed;
        phrase_add(explainer->region, &spelling->phrase, WORD_SYMBOL, bracketed ? "(" : "");
        spell(spelling, branch);
        phrase_add(explainer->region, &spelling->phrase, WORD_SYMBOL, bracketed ? ")" : "");
    } else if (rounds) {
        spell_rounds(spelling, node, rounds);
    } else if (meaning && node->kind == NODE_NAME && scene->calls[meaning->index]) {
        const Part *call = scene->calls[meaning->index];
        phrase_append(
            explainer->region, &spelling->phrase,
            call_phrase(explainer, call->set, terms_values(explainer, &call->terms, scene->variables)));
    } else {
        return false;
    }
    return true;
}

static void forget_call(void *context, uint32_t variable) {
    ((const Part **)context)[variable] = NULL;
}

static Phrase spell_right(const Explainer *explainer, const Rule *rule, Scene *scene) {
    const Node *value = LAST(rule->head)->node;
    for (size_t i = 0; i < rule->set->arity; i++)
        expr_variables(rule->head.items[i], forget_call, (void *)scene->calls);
    Writing writing = {.rule = rule, .scene = scene};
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
    Unfolding unfolding = {.explainer = explainer, .rule = rule, .height = height + is_hidden(set)};
    if (is_atom(rule))
        return (Equation){.rule = rule};

    Scene *scene = new_scene(&unfolding, NULL, solve(&unfolding, NULL, row));
    if (!scene->variables)
        return (Equation){.rule = rule};
    unfold_block(&unfolding, scene, &rule->body);
    RELEASE(explainer->region, unfolding.listed);
    return (Equation){rule, unfolding.calls,
                      spelling && set->valued ? spell_right(explainer, rule, scene) : (Phrase){0}};
}

typedef struct {
    const Explainer *explainer;
    const Rule *rule;
    VECTOR(const Part *) parts;
    Bindings bindings;
} Refuting;

static bool note_question(void *context, const Sighting *sighting) {
    Refuting *refuting = context;
    const Part *part = sighting->watch->part;
    if (part && !sighting->watch->expr && (part->kind == PART_JUDGE || part->blocks.count)) {
        PUSH(refuting->explainer->region, refuting->parts, part);
        PUSH(refuting->explainer->region, refuting->bindings,
             keep_variables(refuting->explainer, refuting->rule, sighting->variables));
    }
    return true;
}

Claims claims_against(Explainer *explainer, const Set *set, const Value *row) {
    Claims claims = {0};
    for (size_t i = 0; set->lower_bounds && i < set->arity; i++)
        if (row[i] && is_below(row[i], set->lower_bounds[i]))
            return claims;
    for (size_t i = 0; i < set->rules.count; i++) {
        Refuting refuting = {.explainer = explainer, .rule = set->rules.items[i]};
        if (refuting.rule->body.parts.count)
            inspect(explainer, (PlanRequest){.rule = refuting.rule, .sorted = true}, row, note_question,
                    &refuting);
        for (size_t j = 0; j < refuting.parts.count; j++)
            add_refuted(explainer, &claims, refuting.parts.items[j], refuting.bindings.items[j]);
    }
    return claims;
}
