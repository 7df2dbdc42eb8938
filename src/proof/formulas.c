/* A formula becomes syntax again, which is then spelt as a rule's is. */
#include "proof/formulas.h"

#include "checker/meaning.h"
#include "explain/wording.h"
#include "notation/notation.h"
#include "value/print.h"
#include "value/sequence.h"

typedef struct {
    Value value; /* or else: */
    const Node *subject;
    const char *after;
} StandIn;

static Node *syntax_of(Scribe *scribe, Formula *formula);

static Node *word_node(Scribe *scribe, NodeKind kind, const char *text) {
    return node_text(scribe->explainer->diagnostics, kind, NO_SPAN, text);
}

static Node *with_child(Scribe *scribe, Node *parent, Node *last) {
    return node_add(scribe->explainer->diagnostics, parent, last);
}

static Node *stand_in(Scribe *scribe, StandIn given) {
    Node *node = word_node(scribe, NODE_HASH,
                           format_string(scribe->explainer->region, "%llu", (unsigned long long)given.value));
    *map_at(scribe->explainer->region, &scribe->stand_ins, word_of(node)) =
        word_of(region_copy(scribe->explainer->region, &given, sizeof given));
    return node;
}

static bool put_stand_in(Spelling *spelling, const Node *node) {
    const StandIn *given = pointer_of(map_get(&((Scribe *)spelling->context)->stand_ins, word_of(node)));
    if (given && given->value)
        spell_value(spelling, given->value);
    if (!given || given->value)
        return given;
    spelling->setting = (Setting){0};
    spell(spelling, given->subject);
    phrase_add(spelling->explainer->region, &spelling->phrase, WORD_PROSE, given->after);
    return true;
}

/* As in the table of docs/language.md, from the loosest. */
static int tightness(const Node *node) {
    static const int LEVELS[NODE_POWER + 1] = {
        [NODE_IF] = 1,        [NODE_FORALL] = 1,    [NODE_EXISTS] = 1,  [NODE_IMPLIES] = 2,
        [NODE_IFF] = 2,       [NODE_OR] = 3,        [NODE_AND] = 4,     [NODE_NOT] = 5,
        [NODE_UNION] = 7,     [NODE_MINUS] = 7,     [NODE_INTER] = 8,   [NODE_JOIN] = 9,
        [NODE_RANGE] = 10,    [NODE_XOR] = 11,      [NODE_ADD] = 12,    [NODE_SUBTRACT] = 12,
        [NODE_MULTIPLY] = 13, [NODE_FRACTION] = 13, [NODE_DIVIDE] = 13, [NODE_MODULO] = 13,
        [NODE_NEGATE] = 14,   [NODE_POWER] = 15};
    return is_comparison(node) ? 6 : LEVELS[node->kind] && !node->production ? LEVELS[node->kind] : 16;
}

static Node *within_level(Node *node, int level) {
    node->bracketed = tightness(node) < level;
    return node;
}

static Node *operator_node(Scribe *scribe, NodeKind kind, Node *left, Node *right) {
    Node *node = node_new(scribe->explainer->diagnostics, kind, NO_SPAN, left, right);
    int level = tightness(node);
    bool apart = kind == NODE_POWER || kind == NODE_IMPLIES || kind == NODE_IFF || kind == NODE_NEGATE ||
                 is_comparison(node);
    within_level(left, kind == NODE_NOT && left->kind != NODE_EQUAL ? level + 2 : level + apart);
    if (right)
        within_level(right, level + (kind != right->kind ||
                                     (kind != NODE_JOIN && kind != NODE_AND && kind != NODE_OR)));
    if (right && right->kind == NODE_NEGATE && kind >= NODE_ADD)
        right->bracketed = true;
    return node;
}

static Node *with_args(Scribe *scribe, Node *node, Formula *const *args, size_t count) {
    for (size_t i = 0; i < count; i++)
        with_child(scribe, node, syntax_of(scribe, args[i]));
    return node;
}

static Node *call_node(Scribe *scribe, const char *name, Formula *const *args, size_t count) {
    return with_args(scribe, word_node(scribe, count ? NODE_CALL : NODE_NAME, name), args, count);
}

/* In the widest grammar that has its form, if a notation declares one. */
static Node *constructed_node(Scribe *scribe, Formula *term) {
    const Notation *notation = scribe->explainer->program->module->notation;
    const Form *form = notation ? form_of(notation, (uint32_t)term->data) : NULL;
    Node *node = call_node(scribe, scribe->theory->store->constructors.items[term->data].name, term->args,
                           term->count);
    for (size_t i = 0; form && i < form->productions.count; i++)
        if (!node->production || node->production->sort->widest == form->productions.items[i]->sort)
            node->production = form->productions.items[i];
    return node;
}

static Node *bare_node(Scribe *scribe, NodeKind kind) {
    return node_new(scribe->explainer->diagnostics, kind, NO_SPAN, NULL, NULL);
}

static Node *value_node(Scribe *scribe, Value value) {
    Store *store = scribe->theory->store;
    if (!is_number(value))
        return stand_in(scribe, (StandIn){.value = value});
    if (is_negative(value))
        return operator_node(scribe, NODE_NEGATE,
                             value_node(scribe, operation_apply(store, DO_NEGATE, &value, 1)), NULL);
    if (is_fraction(value))
        return operator_node(scribe, NODE_FRACTION, value_node(scribe, numerator_of(value)),
                             value_node(scribe, denominator_of(value)));
    Text text = text_new(scribe->explainer->region);
    value_write_bare(store, &text, value);
    return word_node(scribe, NODE_NUMBER, text_string(&text));
}

/* Over an alphabet, the pieces of a word stand side by side. */
static Node *join_node(Scribe *scribe, Formula *join) {
    bool word =
        lexicon_of(scribe->explainer->program->module) && !(kinds_of(&scribe->branch, join) == IS_LIST);
    for (size_t i = 0; i < join->count; i++)
        word &= !applies(join->args[i], DO_LIST) && !applies(join->args[i], DO_CHARS);
    Node *whole = NULL;
    for (size_t i = 0; i < join->count; i++) {
        Formula *piece = join->args[i];
        Node *next = syntax_of(scribe, piece);
        if (word && piece->value && kind_of(piece->value) == KIND_STRING) {
            Text text = text_new(scribe->explainer->region);
            string_write(&text, piece->value);
            next = word_node(scribe, NODE_STRING, text_string(&text));
            next->lettering = next->text;
        }
        whole = whole ? operator_node(scribe, NODE_JOIN, whole, next) : next;
        if (word && i)
            whole->lettering = (piece->count && !applies(piece, DO_JOIN)) ||
                                       (join->args[i - 1]->count && !applies(join->args[i - 1], DO_JOIN))
                                   ? " "
                                   : "";
    }
    return whole;
}

static Node *operation_node(Scribe *scribe, Formula *term) {
    static const NodeKind KINDS[OPERATION_COUNT] = {
        [DO_ADD] = NODE_ADD,           [DO_SUBTRACT] = NODE_SUBTRACT, [DO_MULTIPLY] = NODE_MULTIPLY,
        [DO_FRACTION] = NODE_FRACTION, [DO_DIVIDE] = NODE_DIVIDE,     [DO_MODULO] = NODE_MODULO,
        [DO_RESIDUE] = NODE_MODULO,    [DO_POWER] = NODE_POWER,       [DO_XOR] = NODE_XOR,
        [DO_NEGATE] = NODE_NEGATE,     [DO_UNION] = NODE_UNION,       [DO_INTER] = NODE_INTER,
        [DO_MINUS] = NODE_MINUS,       [DO_RANGE] = NODE_RANGE,       [DO_LOOK_UP] = NODE_LOOK_UP,
        [DO_REPLACE] = NODE_REPLACE,   [DO_TUPLE] = NODE_TUPLE,       [DO_LIST] = NODE_LIST,
        [DO_SET] = NODE_SET,           [DO_MAP] = NODE_MAP,           [DO_MEASURE] = NODE_MEASURE};
    Operation operation = (Operation)term->data;
    NodeKind kind = operation == DO_SIZE && (scribe->bars || lexicon_of(scribe->explainer->program->module))
                        ? NODE_MEASURE
                        : KINDS[operation];
    if (operation == DO_JOIN)
        return join_node(scribe, term);
    if (operation == DO_NATIVE) {
        Node *node =
            region_copy(scribe->explainer->region,
                        pointer_of(map_get(&scribe->theory->natives, term->args[0]->value)), sizeof(Node));
        node->children.items = NULL;
        node->children.count = node->children.capacity = node->bracketed = 0;
        return with_args(scribe, node, term->args + 1, term->count - 1);
    }
    if (kind >= NODE_NEGATE)
        return operator_node(scribe, kind, syntax_of(scribe, term->args[0]),
                             term->count > 1 ? syntax_of(scribe, term->args[1]) : NULL);
    const Builtin *builtin = BUILTINS;
    while (builtin->name && builtin->operation != operation)
        builtin++;
    Node *node = kind ? with_args(scribe, bare_node(scribe, kind), term->args, term->count)
                      : call_node(scribe, builtin->name ? builtin->name : "values", term->args, term->count);
    if (kind == NODE_LOOK_UP || kind == NODE_REPLACE)
        within_level(child(node, 0), tightness(node));
    return node;
}

static Node *judgment_node(Scribe *scribe, const Set *set, Formula *const *row) {
    const Statement *first = set->rules.count ? set->rules.items[0]->statement : NULL;
    bool member = !set->valued && (set->role == ROLE_OWN || set->role == ROLE_GRAMMAR ||
                                   (first && first->body->kind == NODE_IN && !set->sign));
    if (member)
        return operator_node(scribe, NODE_IN,
                             set->width == 1
                                 ? syntax_of(scribe, row[0])
                                 : with_args(scribe, bare_node(scribe, NODE_TUPLE), row, set->width),
                             word_node(scribe, NODE_NAME, set->name));
    Node *call = call_node(scribe, called_name(set), row, set->arity);
    return set->valued ? operator_node(scribe, NODE_EQUAL, call, syntax_of(scribe, row[set->arity])) : call;
}

/* The call of a function of the file that does nothing but count so; or NULL. */
static Node *counting_call(Scribe *scribe, Formula *count) {
    const Sets *sets = &scribe->explainer->program->sets;
    bool letters = applies(count->args[0], DO_CHARS);
    for (size_t i = 0; i < sets->count; i++) {
        const Set *set = sets->items[i];
        RuleAxiom rule = set->valued && set->arity == 2 && set->rules.count == 1
                             ? meaning_of_rule(scribe->theory, set->rules.items[0])
                             : (RuleAxiom){0};
        const Formula *own = rule.rule && rule.parts.conditions.count == 0 && LAST(rule.head)->kind == F_COUNT
                                 ? LAST(rule.head)
                                 : NULL;
        size_t item = own && rule.head.items[1] == own->args[1];
        if (own && applies(own->args[0], DO_CHARS) == letters && rule.head.items[item] == own->args[1] &&
            rule.head.items[1 - item] == (letters ? own->args[0]->args[0] : own->args[0])) {
            Formula *among = letters ? count->args[0]->args[0] : count->args[0];
            return call_node(scribe, set->name,
                             (Formula *[]){item ? among : count->args[1], item ? count->args[1] : among}, 2);
        }
    }
    return NULL;
}

static Node *count_node(Scribe *scribe, Formula *count) {
    Theory *theory = scribe->theory;
    Node *node = counting_call(scribe, count);
    if (!node && applies(count->args[0], DO_CHARS) && lexicon_of(scribe->explainer->program->module)) {
        node = call_node(scribe, LETTER_COUNT, (Formula *[]){count->args[0]->args[0], count->args[1]}, 2);
        node->lettering = "#";
    }
    Formula *item = f_variable(theory, F_BOUND, "c");
    Formula *listed =
        f_make(theory, F_LISTED, 0,
               (Formula *[]){item, f_equal(theory, item, count->args[1]), item, count->args[0]}, 4);
    return node ? node : call_node(scribe, "size", &listed, 1);
}

static Node *substituted(Scribe *scribe, const Node *node, const Formula *formula) {
    const Opaque *opaque = pointer_of(formula->data);
    for (size_t i = 0; i < formula->count; i++) {
        const Variable *variable = &opaque->rule->variables.items[opaque->variables.items[i]];
        if (variable->name ? is_named(node, NODE_NAME, variable->name)
                           : variable->node == node && node != opaque->part->node)
            return within_level(syntax_of(scribe, formula->args[i]), tightness(node));
    }
    Node *copy = region_copy(scribe->explainer->region, node, sizeof *node);
    for (size_t i = 0; node->kind == NODE_NAME && i < opaque->rule->variables.count; i++)
        if (opaque->rule->variables.items[i].name &&
            is_named(node, NODE_NAME, opaque->rule->variables.items[i].name))
            copy->text = unused_name(scribe, node->text);
    copy->children.items = NULL;
    copy->children.count = copy->children.capacity = 0;
    for (size_t i = 0; i < node->children.count; i++)
        with_child(scribe, copy, substituted(scribe, child(node, i), formula));
    return copy;
}

/* A question about K or the layers has its answer as its first argument. */
static Node *opaque_node(Scribe *scribe, const Formula *formula) {
    const Part *part = ((const Opaque *)pointer_of(formula->data))->part;
    Node *node = substituted(scribe, part->node, formula);
    bool valued = part->kind == PART_HOST && part->host.question != HOST_IN_LAYER && formula->count;
    return valued ? operator_node(scribe, NODE_EQUAL, node, syntax_of(scribe, formula->args[0])) : node;
}

static Node *kinds_node(Scribe *scribe, Kinds kinds) {
    const char *name = kinds == IS_NATURAL   ? "Nat"
                       : kinds == IS_INTEGER ? "Int"
                       : kinds == IS_NUMBER  ? "Rat"
                       : kinds == IS_STRING  ? "String"
                                             : NULL;
    if (kinds == IS_POSITIVE)
        return operator_node(
            scribe, NODE_MINUS, kinds_node(scribe, IS_NATURAL),
            with_child(scribe, bare_node(scribe, NODE_SET), value_node(scribe, small_value(0))));
    if (name || (kinds != IS_LIST && kinds != IS_SET))
        return name ? word_node(scribe, NODE_NAME, name) : NULL;
    return with_child(scribe, word_node(scribe, NODE_CALL, kinds == IS_LIST ? "List" : "Set"),
                      word_node(scribe, NODE_NAME, "Any"));
}

/* What stands right of `in`, for a condition on just this term; or NULL. */
static Node *range_node(Scribe *scribe, Formula *sort, const Formula *term) {
    if (sort->kind == F_IN && sort->args[0] == term)
        return syntax_of(scribe, sort->args[1]);
    if (!is_atomic(sort) || sort->count != first_needed(sort) + 1 || last_of(sort) != term)
        return NULL;
    if (sort->kind != F_EVERY)
        return sort->kind == F_KIND ? kinds_node(scribe, (Kinds)sort->data)
               : is_sorting(sort)   ? word_node(scribe, NODE_NAME, set_of_formula(sort)->name)
                                    : NULL;
    Formula *test = sort->args[1]->kind == F_RANKED ? sort->args[1]->args[0] : sort->args[1];
    Node *items = range_node(scribe, test, sort->args[0]);
    if (!items || sort->data != IS_STRING)
        return items ? with_child(scribe,
                                  word_node(scribe, NODE_CALL, sort->data == IS_LIST ? "List" : "Set"), items)
                     : NULL;
    Text letters = text_new(scribe->explainer->region);
    for (size_t i = 0; test->args[1]->value && i < size_of(test->args[1]->value); i++)
        string_write(&letters, item_at(test->args[1]->value, i));
    Node *quoted = word_node(scribe, NODE_STRING, text_string(&letters));
    quoted->length = letters.length;
    return test->args[1]->value ? with_child(scribe, word_node(scribe, NODE_CALL, "words"), quoted) : NULL;
}

static Node *kind_node(Scribe *scribe, Formula *atom) {
    Kinds kinds = (Kinds)atom->data;
    Node *range = range_node(scribe, atom, atom->args[0]), *subject = syntax_of(scribe, atom->args[0]);
    const char *words = kinds == IS_VALUE ? " has a value"

                        : kinds == IS_LETTER    ? " is a letter"
                        : kinds == IS_MAP       ? " is a map"
                        : kinds == IS_TUPLE     ? " is a tuple"
                        : !(kinds & ~IS_NUMBER) ? (kinds & IS_ZERO ? " is a number" : " is not 0")
                        : kinds & IS_HASH       ? " is no fraction"
                                                : " is a collection";
    return range ? operator_node(scribe, NODE_IN, subject, range)
                 : stand_in(scribe, (StandIn){.subject = within_level(subject, 7), .after = words});
}

static Node *items_node(Scribe *scribe, Formula *formula) {
    Node *range = formula->kind == F_EVERY ? range_node(scribe, formula, last_of(formula)) : NULL,
         *whole = syntax_of(scribe, last_of(formula));
    if (range)
        return operator_node(scribe, NODE_IN, whole, range);
    size_t taken = scribe->taken.count, mark = branch_mark(&scribe->branch);
    name_variable(scribe, formula->args[0], applies(last_of(formula), DO_RANGE) ? "i" : NULL, (Formulas){0});
    Node *all = with_child(scribe, bare_node(scribe, NODE_ALL),
                           operator_node(scribe, NODE_IN, syntax_of(scribe, formula->args[0]), whole));
    Node *test = formula->args[1]->kind == F_TRUE ? NULL : syntax_of(scribe, formula->args[1]);
    Node *node =
        formula->kind == F_EVERY
            ? with_child(scribe, with_child(scribe, bare_node(scribe, NODE_FORALL), all), test)
            : with_child(scribe, with_args(scribe, bare_node(scribe, NODE_LIST_OF), formula->args + 2, 1),
                         with_child(scribe, all, test));
    scribe->taken.count = taken;
    branch_undo(&scribe->branch, mark);
    return node;
}

/* The sorts make the range. Without any, a statement leaves its variables free, and others name them. */
static Node *quantifier_node(Scribe *scribe, Formula *formula, bool outermost) {
    Theory *theory = scribe->theory;
    bool all = formula->kind == F_FORALL;
    Implication parts = all ? implication_of(theory, formula)
                            : (Implication){{formula->args, binder_count(formula), 0}, {0}, NULL};
    if (!all)
        add_conjuncts_of(theory, last_of(formula), &parts.conditions);
    size_t taken = scribe->taken.count, mark = branch_mark(&scribe->branch);
    for (size_t i = 0; i < parts.conditions.count; i++)
        branch_add(&scribe->branch, parts.conditions.items[i]);
    Node *range = bare_node(scribe, NODE_ALL), *free = bare_node(scribe, NODE_ALL);
    Formulas rest = {0}, sorts = {0};
    name_variables(scribe, parts.variables, parts.conditions);
    for (size_t i = 0; i < parts.variables.count; i++) {
        Formula *variable = parts.variables.items[i], *sort = NULL;
        for (size_t j = 0; !sort && j < parts.conditions.count; j++)
            sort = range_node(scribe, parts.conditions.items[j], variable) &&
                           (all || parts.conditions.count > sorts.count + 1)
                       ? parts.conditions.items[j]
                       : NULL;
        if (!sort && !variable_name(variable) && occurrences_in(variable, last_of(formula)) == 1)
            *map_at(theory->region, &scribe->names, variable->id) = word_of("_");
        else if (!sort && !outermost)
            with_child(scribe, free, syntax_of(scribe, variable));
        if (sort && sorts.count &&
            f_with(theory, LAST(sorts), LAST(sorts)->args[first_needed(LAST(sorts))], variable) == sort)
            LAST(range->children) = child(LAST(range->children), 0);
        if (sort) {
            PUSH(theory->region, sorts, sort);
            with_child(scribe, range,
                       operator_node(scribe, NODE_IN, syntax_of(scribe, variable),
                                     range_node(scribe, sort, variable)));
        }
    }
    for (size_t i = 0; i < parts.conditions.count; i++)
        if (!has_formula(sorts, parts.conditions.items[i]) && !is_wholeness(parts.conditions.items[i]) &&
            !is_implied_by_name(scribe, parts.conditions.items[i]))
            PUSH(theory->region, rest, parts.conditions.items[i]);
    Formula *condition = f_junction(theory, F_AND, rest.items, rest.count);
    Node *body = syntax_of(scribe, all ? f_implies(theory, condition, parts.goal) : condition);
    for (size_t i = 0; i < range->children.count; i++)
        with_child(scribe, free, child(range, i));
    scribe->taken.count = taken;
    branch_undo(&scribe->branch, mark);
    return free->children.count
               ? with_child(scribe,
                            with_child(scribe, bare_node(scribe, all ? NODE_FORALL : NODE_EXISTS), free),
                            body)
               : body;
}

bool is_turned(const Scribe *scribe, const Formula *inequality) {
    bool left = inequality->args[0]->value, right = inequality->args[1]->value;
    return inequality->kind != F_EQUAL && (left == right ? scribe->descending : left);
}

static Node *comparison_node(Scribe *scribe, Formula *atom) {
    static const NodeKind KINDS[][2] = {[F_EQUAL] = {NODE_EQUAL},
                                        [F_UNEQUAL] = {NODE_UNEQUAL},
                                        [F_LESS] = {NODE_LESS, NODE_GREATER},
                                        [F_AT_MOST] = {NODE_AT_MOST, NODE_AT_LEAST},
                                        [F_IN] = {NODE_IN},
                                        [F_SUBSET] = {NODE_SUBSET}};
    bool turned = KINDS[atom->kind][1] && is_turned(scribe, atom);
    return operator_node(scribe, KINDS[atom->kind][turned], syntax_of(scribe, atom->args[turned]),
                         syntax_of(scribe, atom->args[!turned]));
}

static Node *denial_node(Scribe *scribe, Formula *denied) {
    Theory *theory = scribe->theory;
    Kinds kinds = is_atomic(denied) && denied->count == 2 ? kinds_of(&scribe->branch, denied->args[0]) |
                                                                kinds_of(&scribe->branch, denied->args[1])
                                                          : IS_MISSING;
    if (denied->kind == F_EQUAL && !(kinds & IS_MISSING))
        return comparison_node(scribe, f_of(theory, F_UNEQUAL, 0, denied->args[0], denied->args[1]));
    if ((denied->kind == F_LESS || denied->kind == F_AT_MOST) && !(kinds & ~IS_NUMBER))
        return comparison_node(scribe, f_of(theory, denied->kind == F_LESS ? F_AT_MOST : F_LESS, 0,
                                            denied->args[1], denied->args[0]));
    Node *node = syntax_of(scribe, denied);
    if (node->kind != NODE_IN || (denied->kind == F_IN && (kinds & IS_MISSING)))
        return operator_node(scribe, NODE_NOT, node, NULL);
    node->kind = NODE_NOT_IN;
    return node;
}

/* That the range of a `forall` has a value goes without saying. */
static bool is_requirement(const Formula *conjunction, size_t index) {
    const Formula *part = conjunction->args[index];
    part = part->kind == F_OR && last_of(part)->kind == F_OPAQUE ? part->args[0] : part;
    part = part->kind == F_AND ? part->args[0] : part;
    bool before_loop = false;
    for (size_t i = index + 1; i < conjunction->count; i++)
        before_loop |= conjunction->args[i]->kind == F_FORALL;
    return conjunction->kind == F_AND && before_loop && part->kind == F_KIND &&
           (part->data == IS_NUMBER || part->data == IS_COLLECTION);
}

static Node *connective_node(Scribe *scribe, Formula *formula) {
    static const NodeKind KINDS[] = {
        [F_AND] = NODE_AND, [F_OR] = NODE_OR, [F_IMPLIES] = NODE_IMPLIES, [F_IFF] = NODE_IFF};
    if (formula->kind == F_IMPLIES && formula->args[1]->kind == F_FALSE)
        return denial_node(scribe, formula->args[0]);
    Node *whole = NULL;
    for (size_t i = 0; i < formula->count; i++)
        if (!is_requirement(formula, i) && !(formula->kind == F_AND && is_wholeness(formula->args[i])))
            whole = whole ? operator_node(scribe, KINDS[formula->kind], whole,
                                          syntax_of(scribe, formula->args[i]))
                          : syntax_of(scribe, formula->args[i]);
    return whole ? whole : word_node(scribe, NODE_NAME, formula->kind == F_AND ? "true" : "false");
}

static Node *syntax_of(Scribe *scribe, Formula *formula) {
    const Store *store = scribe->theory->store;
    Formula **args = formula->args;
    Formula *alias = formula->kind == F_FREE ? pointer_of(map_get(&scribe->aliases, formula->id)) : NULL;
    if (alias)
        return syntax_of(scribe, alias);
    switch (formula->kind) {
    case F_FREE:
    case F_BOUND: return word_node(scribe, NODE_NAME, name_of_variable(scribe, formula));
    case F_VALUE: return value_node(scribe, formula->value);
    case F_TERM: return constructed_node(scribe, formula);
    case F_APPLY: return operation_node(scribe, formula);
    case F_CALL: return call_node(scribe, called_name(set_of_formula(formula)), args, formula->count);
    case F_OPAQUE:
    case F_OPAQUE_VALUE:
        if (!formula->data)
            return stand_in(scribe,
                            (StandIn){.subject = syntax_of(scribe, args[0]), .after = " counts as a value"});
        return opaque_node(scribe, formula);
    case F_IF: return with_args(scribe, bare_node(scribe, NODE_IF), args, 3);
    case F_COUNT: return count_node(scribe, formula);
    case F_NODES:
        return call_node(scribe,
                         formula->data ? format_string(scribe->explainer->region, "#%s",
                                                       store->constructors.items[formula->data - 1].name)
                                       : "nodes",
                         args, 1);
    case F_LISTED:
    case F_EVERY: return items_node(scribe, formula);
    case F_JUDGE: return judgment_node(scribe, set_of_formula(formula), args);
    case F_KIND: return kind_node(scribe, formula);
    case F_RANKED: return syntax_of(scribe, args[0]);
    case F_TRUE:
    case F_FALSE: return word_node(scribe, NODE_NAME, formula->kind == F_TRUE ? "true" : "false");
    case F_NOT: return denial_node(scribe, args[0]);
    case F_FORALL:
    case F_EXISTS: return quantifier_node(scribe, formula, false);
    default: return is_atomic(formula) ? comparison_node(scribe, formula) : connective_node(scribe, formula);
    }
}

static Phrase spelt_node(Scribe *scribe, const Node *node) {
    Spelling spelling = {scribe->explainer, scribe->explainer->program->module, put_stand_in, scribe,
                         .plain_values = false};
    spell(&spelling, node);
    return spelling.phrase;
}

Phrase formula_phrase(Scribe *scribe, Formula *formula) {
    return spelt_node(scribe, syntax_of(scribe, formula));
}

Phrase statement_phrase(Scribe *scribe, Formula *statement) {
    return spelt_node(scribe, statement->kind == F_FORALL ? quantifier_node(scribe, statement, true)
                                                          : syntax_of(scribe, statement));
}

bool is_same_phrase(Phrase a, Phrase b) {
    bool same = a.count == b.count;
    for (size_t i = 0; same && i < a.count; i++)
        same = a.items[i].value == b.items[i].value &&
               (!a.items[i].text || strcmp(a.items[i].text, b.items[i].text) == 0);
    return same;
}

Phrase listed_phrases(Region *region, const Phrase *phrases, size_t count, const char *last) {
    Phrase list = {0};
    for (size_t i = 0; i < count; i++) {
        if (i)
            phrase_add(region, &list, WORD_PROSE, i + 1 == count && last ? last : ", ");
        phrase_append(region, &list, phrases[i]);
    }
    return list;
}
