/* Questions: what commands and assertions ask, and K, D(n) and layer, which only they may use. */
#include "program/instances.h"
#include "program/sorts.h"
#include "program/warnings.h"

static Lowering start_question(const Program *program, Diagnostics *diagnostics, Span span) {
    Lowering lowering = lowering_start(program, program->module, diagnostics, span);
    lowering.question = true;
    return lowering;
}

static bool has_constant_head(const Rule *question) {
    for (size_t i = 0; i < question->head.count; i++)
        if (question->head.items[i]->kind != EXPR_VALUE)
            return false;
    return true;
}

static Rule *finish_question(Lowering *lowering, Exprs head) {
    Set *set = NEW(lowering->region, Set);
    *set = (Set){.name = "",
                 .role = ROLE_QUESTION,
                 .arity = head.count,
                 .width = head.count,
                 .component = UINT32_MAX,
                 .span = lowering->rule->span};
    if (lowering->program->loaded)
        finish_instances(lowering->program, lowering->diagnostics);
    Rule *question = lowering_finish(lowering, set, head);
    set->once = has_constant_head(question);
    return question;
}

/* The text of an assertion had its warnings when the file was loaded. */
static bool is_command(const Lowering *lowering, const Node *node) {
    return node && node->span.source != lowering->module->source;
}

static void warn_about_typed(const Lowering *lowering, const Node *node) {
    if (is_command(lowering, node))
        warn_about_typing(lowering->diagnostics, node);
}

static void warn_about_command(const Lowering *lowering, const Node *node) {
    if (is_command(lowering, node))
        warn_about_question(lowering, node);
}

/* A goal, taken apart. */
typedef struct {
    Set *set;
    const Node *arguments; /* its children are the first columns */
    const Node *last;      /* the next column, or NULL */
    const Node *element;   /* or else the whole row, as one value */
} GoalShape;

static Set *called_set(const Lowering *lowering, const Node *node) {
    return node->kind == NODE_CALL ? find_set(lowering, node) : NULL;
}

static GoalShape read_bare_goal(Lowering *lowering, const Node *node) {
    Set *own = lowering->module->own, *main = main_set(lowering, node->span);
    size_t places = node->kind == NODE_TUPLE ? node->children.count : 1;
    if (places > 1 && (places == main->width || places == main->arity))
        return (GoalShape){.set = main, .arguments = node};
    if (own && places > 1 && places == own->width)
        return (GoalShape){.set = own, .arguments = node};
    if (main->arity == 1)
        return (GoalShape){.set = main, .last = node};
    fail_at(lowering->diagnostics, node->span,
            "the main set `%s` takes %zu arguments; write a judgment, such as `%s(...)`", main->name,
            main->arity, called_name(main));
}

static GoalShape read_goal(Lowering *lowering, const Node *node) {
    if (node->kind == NODE_IN && child(node, 1)->kind == NODE_NAME)
        return (GoalShape){.set = named_set(lowering, child(node, 1)), .element = child(node, 0)};
    size_t side = node->kind == NODE_EQUAL && !called_set(lowering, child(node, 0));
    const Node *call = node->kind == NODE_EQUAL ? child(node, side) : node;
    Set *set = called_set(lowering, call);
    if (set && (set->valued || call == node || is_open_call(lowering, call))) {
        if (is_open_call(lowering, call))
            open_call_set(lowering, call,
                          call->children.count + (call != node || !is_condition(lowering, call)));
        else
            expect_arguments(lowering, call, set->arity);
        return (GoalShape){
            .set = set, .arguments = call, .last = call == node ? NULL : child(node, 1 - side)};
    }
    if (is_connective(node) || is_comparison(node)) {
        lower_condition(lowering, node);
        fail_at(lowering->diagnostics, node->span,
                "one judgment or call must come here, such as `even(4)` or `N(8)`");
    }
    return read_bare_goal(lowering, node);
}

static Exprs lower_goal(Lowering *lowering, GoalShape shape, bool with_value) {
    Exprs row = shape.element     ? lower_element(lowering, shape.set, shape.element)
                : shape.arguments ? lower_children(lowering, shape.arguments)
                                  : (Exprs){0};
    if (shape.last && (with_value || row.count < shape.set->arity))
        PUSH(lowering->region, row,
             row.count == shape.set->arity ? lower_result(lowering, shape.set, shape.last)
                                           : lower_value(lowering, shape.last));
    if (row.count < shape.set->width)
        PUSH(lowering->region, row, fresh_variable(lowering, shape.arguments ? shape.arguments : shape.last));
    row.count = with_value ? shape.set->width : shape.set->arity;
    return row;
}

/* `K(8)` and `K(3, A, B, C)` give the main set's arguments; `K(even(4))` and `K(f(1) = _)` are goals. */
static GoalShape read_arguments(Lowering *lowering, const Node *call, bool calls_are_goals) {
    const Node *only = call->children.count == 1 ? child(call, 0) : NULL;
    if (only && (is_condition(lowering, only) || (calls_are_goals && called_set(lowering, only))))
        return read_goal(lowering, only);
    Set *main = main_set(lowering, call->span);
    if (only && (calls_are_goals || main->arity > 1))
        return read_bare_goal(lowering, only);
    expect_arguments(lowering, call, main->arity);
    return (GoalShape){.set = main, .arguments = call};
}

const Set *candidates_set(Lowering *lowering, const Node *node) {
    return lowering->question && calls_builtin(lowering, node, "K")
               ? read_arguments(lowering, node, false).set
               : NULL;
}

static void expect_question(const Lowering *lowering, const Node *node) {
    if (!lowering->question)
        fail_at(lowering->diagnostics, node->span,
                "`%s(...)` belongs to commands and assertions; a rule cannot use it%s", node->text,
                is_named(node, NODE_CALL, "D") ? " (membership is `x in D`)" : "");
}

static Expr *add_host(Lowering *lowering, HostQuestion question, Set *set, Expr *answer, Exprs row,
                      const Node *node) {
    Part *part = part_new(lowering, PART_HOST, node);
    part->host = (Host){question, expect_facts(lowering, set, node->span)};
    add_term(lowering, part, answer ? answer : fresh_variable(lowering, node));
    for (size_t i = 0; i < row.count; i++)
        add_term(lowering, part, row.items[i]);
    return term(part_add(lowering, part), 0);
}

static Set *read_layer(Lowering *lowering, const Node *node, const Node **number) {
    expect_question(lowering, node);
    if (node->children.count > 2)
        expect_arguments(lowering, node, 2);
    *number = node->kind == NODE_NAME
                  ? node_text(lowering->diagnostics, NODE_NUMBER, node->span, node->text + 1)
                  : child(node, 0);
    return node->children.count == 2 ? named_set(lowering, child(node, 1)) : main_set(lowering, node->span);
}

static Expr *add_layer(Lowering *lowering, HostQuestion question, Expr *answer, const Node *layer,
                       const Node *node) {
    const Node *number;
    Set *set = read_layer(lowering, layer, &number);
    Exprs row = {0};
    PUSH(lowering->region, row, lower_value(lowering, number));
    return add_host(lowering, question, set, answer, row, node);
}

void lower_layer_membership(Lowering *lowering, Expr *element, const Node *layer, const Node *node) {
    add_layer(lowering, HOST_IN_LAYER, element, layer, node);
}

static Expr *lower_goal_question(Lowering *lowering, const Node *node, bool height) {
    expect_question(lowering, node);
    const Set *quoted = lowering->quoted;
    lowering->quoted = NULL;
    GoalShape shape = read_arguments(lowering, node, height);
    Exprs row = lower_goal(lowering, shape, height);
    lowering->quoted = quoted;
    if (height)
        add_judgment(lowering, shape.set, row, node);
    return add_host(lowering, height ? HOST_HEIGHT : HOST_CANDIDATES, shape.set, NULL, row, node);
}

Expr *lower_host_value(Lowering *lowering, const Node *node) {
    if (is_layer(lowering, node))
        return add_layer(lowering, HOST_LAYER, NULL, node, node);
    if (is_named(node, NODE_CALL, "size") && node->children.count == 1 && is_layer(lowering, child(node, 0)))
        return add_layer(lowering, HOST_LAYER_SIZE, NULL, child(node, 0), node);
    bool height = is_named(node, NODE_CALL, "layer");
    return height || is_named(node, NODE_CALL, "K") ? lower_goal_question(lowering, node, height) : NULL;
}

Rule *lower_assertion(Lowering *lowering, const Node *conditions) {
    lowering->question = true;
    read_instances(lowering, conditions);
    scope_open(lowering, conditions, NULL, NULL);
    lower_conditions(lowering, conditions);
    return finish_question(lowering, (Exprs){0});
}

/* Opens the question's scope, and gives its variables as they first occur. */
static Exprs open_question(Lowering *lowering, const Node *conditions) {
    warn_about_typed(lowering, conditions);
    read_instances(lowering, conditions);
    scope_open(lowering, conditions, NULL, NULL);
    if (lowering->claim)
        free_variables_of_claim(lowering, conditions);
    Exprs variables = {0};
    for (size_t i = 0, count = lowering->rule->variables.count; i < count; i++) {
        PUSH(lowering->region, variables, named_variable(lowering, lowering->rule->variables.items[i].node));
        lowering->rule->variables.items[i].mentions--;
    }
    return variables;
}

bool reads_as_condition(const Program *program, Diagnostics *diagnostics, const Node *node) {
    Lowering lowering = start_question(program, diagnostics, node->span);
    read_instances(&lowering, node);
    return is_condition(&lowering, node);
}

Rule *ask_conditions(const Program *program, Diagnostics *diagnostics, const Node *conditions) {
    Lowering lowering = start_question(program, diagnostics, conditions->span);
    Exprs head = open_question(&lowering, conditions);
    lower_conditions(&lowering, conditions);
    warn_about_command(&lowering, conditions);
    return finish_question(&lowering, head);
}

Rule *ask_in_module(const Program *program, Module *module, Diagnostics *diagnostics, const Node *conditions,
                    bool claim) {
    Lowering lowering = lowering_start(program, module, diagnostics, conditions->span);
    lowering.question = true;
    lowering.claim = claim;
    Exprs head = open_question(&lowering, conditions);
    lower_conditions(&lowering, conditions);
    if (claim)
        warn_about_command(&lowering, conditions);
    return finish_question(&lowering, head);
}

Rule *ask_value(const Program *program, Diagnostics *diagnostics, const Node *expression,
                const Node *conditions) {
    Lowering lowering = start_question(program, diagnostics, expression->span);
    Exprs head = open_question(&lowering, conditions);
    warn_about_typed(&lowering, expression);
    read_instances(&lowering, expression);
    scope_variables(&lowering, expression, NULL);
    if (lowering.rule->variables.count > head.count) {
        const Node *name = lowering.rule->variables.items[head.count].node;
        lower_value(&lowering, expression);
        fail_unknown(&lowering, name, WANT_CONSTANT);
    }
    lower_conditions(&lowering, conditions);
    lowering.origin = ORIGIN_CONCLUSION;
    PUSH(lowering.region, head, lower_value(&lowering, expression));
    warn_about_command(&lowering, expression);
    warn_about_command(&lowering, conditions);
    return finish_question(&lowering, head);
}

static bool is_closed(const Lowering *lowering, const Node *node) {
    if (node->kind == NODE_SET_OF || node->kind == NODE_LIST_OF || is_connective(node))
        return true;
    bool closed = !is_variable(lowering, node);
    for (size_t i = 0; closed && i < node->children.count; i++)
        closed = is_closed(lowering, child(node, i));
    return closed;
}

/* The node of a column, or NULL if the goal leaves it out or gives the row as one value. */
static const Node *column_node(GoalShape shape, size_t column) {
    if (shape.element)
        return shape.set->width == 1               ? shape.element
               : shape.element->kind == NODE_TUPLE ? child(shape.element, column)
                                                   : NULL;
    size_t count = shape.arguments ? shape.arguments->children.count : 0;
    return column < count ? child(shape.arguments, column) : column == count ? shape.last : NULL;
}

Goal ask_goal(const Program *program, Diagnostics *diagnostics, const Node *node) {
    Lowering facts = start_question(program, diagnostics, node->span),
             given = start_question(program, diagnostics, node->span);
    warn_about_typed(&facts, node);
    read_instances(&facts, node);
    scope_open(&facts, node, NULL, NULL);
    scope_open(&given, node, NULL, NULL);
    GoalShape shape = read_goal(&facts, node);
    Exprs row = lower_goal(&facts, shape, true), columns = {0};
    add_judgment(&facts, shape.set, row, node);
    warn_about_command(&facts, node);
    Goal goal = {shape.set, node, NEW_ARRAY(facts.region, bool, row.count), NULL,
                 finish_question(&facts, row)};
    bool whole = shape.element && !column_node(shape, 0) && is_closed(&given, shape.element);
    for (size_t i = 0; i < row.count; i++) {
        const Node *column = column_node(shape, i);
        goal.known[i] = whole || (column && is_closed(&given, column));
        if (goal.known[i] && !whole)
            PUSH(given.region, columns, lower_value(&given, column));
    }
    goal.given = finish_question(&given, whole ? lower_goal(&given, shape, true) : columns);
    return goal;
}

Set *ask_written_set(const Program *program, Diagnostics *diagnostics, const Node *name, Span place) {
    Lowering lowering = start_question(program, diagnostics, place);
    return name ? named_set(&lowering, name) : main_set(&lowering, place);
}

Set *ask_set(const Program *program, Diagnostics *diagnostics, const Node *name, Span place) {
    Lowering lowering = start_question(program, diagnostics, place);
    return expect_facts(&lowering, ask_written_set(program, diagnostics, name, place),
                        name ? name->span : place);
}

bool ask_layer(const Program *program, Diagnostics *diagnostics, const Node *node, Set **set,
               const Node **number) {
    Lowering lowering = start_question(program, diagnostics, node->span);
    if (!is_layer(&lowering, node))
        return false;
    *set = expect_facts(&lowering, read_layer(&lowering, node, number), node->span);
    return true;
}
