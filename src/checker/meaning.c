#include "checker/meaning.h"

#include "alphabet/lexicon.h"
#include "checker/tidying.h"
#include "program/fractions.h"

/* A block as a scope. The body of a `forall` lies within its range. */
typedef struct Home {
    const struct Home *outer;
    size_t depth;
} Home;

typedef struct {
    Theory *theory;
    const Rule *rule;
    Formula **variables;
    const Home **homes; /* for each variable, the innermost block that has all its occurrences */
    const Home *here;
    Map blocks;    /* to their Homes */
    bool *counted; /* it is an operand of arithmetic or of an inequality */

    const Sources *sources;
    bool claim;
} Reader;

static void note_occurrence(void *context, uint32_t variable) {
    Reader *reader = context;
    const Home *home = reader->homes[variable] ? reader->homes[variable] : reader->here;
    for (const Home *other = reader->here; home != other;)
        if (home->depth > other->depth)
            home = home->outer;
        else
            other = other->outer;
    reader->homes[variable] = home;
}

static void note_expr(Reader *reader, const Expr *expr, bool counted) {
    if (expr->kind == EXPR_VARIABLE) {
        note_occurrence(reader, expr->index);
        reader->counted[expr->index] |= counted;
    }
    for (size_t i = 0; i < expr->operands.count; i++)
        note_expr(reader, operand(expr, i), counted || has_trait(expr->operation, TRAIT_ARITHMETIC));
}

static void note_block(Reader *reader, const Block *block, const Home *outer);

static void note_part(Reader *reader, const Part *part) {
    const Home *here = reader->here;

    for (size_t i = 0; i < part->terms.count; i++)
        note_expr(reader, term(part, i), is_inequality(part));
    for (size_t i = 0; i < part->inputs.count; i++)
        note_occurrence(reader, part->inputs.items[i]);
    for (size_t i = 0; i < part->blocks.count; i++)
        note_block(reader, block_of(part, i),
                   part->kind == PART_FORALL && i
                       ? pointer_of(map_get(&reader->blocks, word_of(block_of(part, 0))))
                       : here);
    reader->here = here;
}

static void note_block(Reader *reader, const Block *block, const Home *outer) {
    Region *region = reader->theory->region;
    reader->here = region_copy(region, &(Home){outer, outer ? outer->depth + 1 : 0}, sizeof(Home));
    *map_at(region, &reader->blocks, word_of(block)) = word_of(reader->here);
    for (size_t i = 0; i < block->parts.count; i++)
        note_part(reader, block->parts.items[i]);
    if (block->element)
        note_part(reader, block->element);
}

static Reader start_reading(Theory *theory, const Rule *rule) {
    Region *region = theory->region;
    size_t count = rule->variables.count;
    Reader reader = {theory, rule, NEW_ARRAY(region, Formula *, count),
                     NEW_ARRAY(region, const Home *, count), .counted = NEW_ARRAY(region, bool, count)};
    for (size_t i = 0; i < count; i++)
        reader.variables[i] = f_variable(theory, F_BOUND, rule->variables.items[i].name);
    note_block(&reader, &rule->body, NULL);
    for (size_t i = 0; i < rule->head.count; i++)
        note_expr(&reader, rule->head.items[i], false);
    return reader;
}

static Formula *read_expr(Reader *reader, const Expr *expr) {
    Theory *theory = reader->theory;
    if (expr->kind != EXPR_APPLY)
        return expr->kind == EXPR_VALUE ? f_value(theory, expr->value) : reader->variables[expr->index];
    Formulas args = room_for_formulas(theory, expr->operands.count);
    for (size_t i = 0; i < expr->operands.count; i++)
        PUSH(theory->region, args, read_expr(reader, operand(expr, i)));
    if (expr->operation == DO_NATIVE && is_named(expr->node, NODE_CALL, LETTER_COUNT) &&
        args.items[2]->value && kind_of(args.items[2]->value) == KIND_STRING &&
        size_of(args.items[2]->value) == 1)
        return f_of(theory, F_COUNT, 0, f_apply(theory, DO_CHARS, args.items[1], NULL), args.items[2]);
    if (expr->operation == DO_NATIVE)
        *map_at(theory->region, &theory->natives, operand(expr, 0)->value) = word_of(expr->node);
    return expr->operation == DO_TERM ? f_make(theory, F_TERM, expr->index, args.items, args.count)
                                      : f_make(theory, F_APPLY, expr->operation, args.items, args.count);
}

static size_t item_nesting(const Theory *theory, const Formula *formula) {
    size_t nesting = theory->items.count;
    while (nesting && !occurs_in(theory->items.items[nesting - 1], formula))
        nesting--;
    return nesting;
}

Formula *f_over_items(Theory *theory, FormulaKind kind, Kinds kinds, Formula **args, size_t count) {
    size_t nesting = 0;
    for (size_t i = 1; i + 1 < count; i++)
        nesting = item_nesting(theory, args[i]) > nesting ? item_nesting(theory, args[i]) : nesting;
    if (nesting == theory->items.count)
        PUSH(theory->region, theory->items, f_variable(theory, F_BOUND, NULL));
    for (size_t i = count - 1; i-- > 0;)
        args[i] = f_with(theory, args[i], args[0], theory->items.items[nesting]);
    return f_make(theory, kind, kinds, args, count);
}

static Formula *every(Theory *theory, Kinds kinds, Formula *item, Formula *test, Formula *value) {
    return test->kind == F_TRUE ? f_kind(theory, kinds, value)
                                : f_over_items(theory, F_EVERY, kinds, (Formula *[]){item, test, value}, 3);
}

static Formula *read_opaque(Reader *reader, const Part *part);
static Formula *read_part(Reader *reader, const Part *part);

static bool lives_in(const Reader *reader, uint32_t variable, const Block *block) {
    return reader->homes[variable] == pointer_of(map_get(&reader->blocks, word_of(block)));
}

/* Whether the pattern is the variable, has it as a part, or adds an integer to it. */
static bool is_pattern_of(const Expr *pattern, uint32_t variable) {
    bool shifts = (is_apply(pattern, DO_ADD) || is_apply(pattern, DO_SUBTRACT)) &&
                  operand(pattern, 1)->kind == EXPR_VALUE && is_integer(operand(pattern, 1)->value);
    bool found = pattern->kind == EXPR_VARIABLE && pattern->index == variable;
    for (size_t i = 0; !found && pattern->kind == EXPR_APPLY && i < pattern->operands.count; i++)
        found = (shifts || (has_trait(pattern->operation, TRAIT_LITERAL) && pattern->operation != DO_MAP)) &&
                is_pattern_of(operand(pattern, i), variable);
    return found;
}

static bool is_supplied(const Block *block, uint32_t variable) {
    for (size_t i = 0; i < block->parts.count; i++) {
        const Part *part = block->parts.items[i];
        size_t count = part->kind == PART_JUDGE ? part->terms.count
                                                : part->kind == PART_MEMBER && !part->member.checking;
        for (size_t j = 0; j < count; j++)
            if (is_pattern_of(term(part, j), variable))
                return true;
    }
    return false;
}

/* See fractions.h. A variable that nothing can give a fraction is none, which goes without saying where a
 * judgment gives it. One that is only tolerated as a fraction is not listed as one, so it is left open
 * whether it may be. */
static Formula *wholeness_of(Reader *reader, uint32_t variable, const Block *block) {
    Theory *theory = reader->theory;
    const Variable *written = &reader->rule->variables.items[variable];
    bool in_head = false;
    for (size_t i = 0; i < reader->rule->head.count; i++)
        in_head |= is_pattern_of(reader->rule->head.items[i], variable);
    if ((!written->name && !is_named(written->node, NODE_NAME, "_")) || (in_head && reader->claim))
        return f_truth(theory, true);
    if (!reader->sources)
        reader->sources =
            sources_with_fractions(theory->program, theory->region, reader->rule, &theory->sources);
    Formula *whole = f_kind(theory, IS_VALUE & ~IS_FRACTION, reader->variables[variable]);
    if (reader->sources[variable] == SOURCE_TOLERATED && !in_head)
        return f_or(theory, whole, f_of(theory, F_OPAQUE, 0, reader->variables[variable], NULL));
    return reader->sources[variable] == 0 && reader->counted[variable] && !is_supplied(block, variable)
               ? whole
               : f_truth(theory, true);
}

/* The block's own variables, and its conditions. */
static Implication read_scope(Reader *reader, const Block *block) {
    Theory *theory = reader->theory;
    Implication scope = {0};
    for (size_t i = 0; i < block->parts.count; i++)
        add_conjuncts_of(theory, read_part(reader, block->parts.items[i]), &scope.conditions);
    budget_spend(theory->region->budget, reader->rule->variables.count);
    for (uint32_t i = 0; i < reader->rule->variables.count; i++) {
        if (!lives_in(reader, i, block))
            continue;
        PUSH(theory->region, scope.variables, reader->variables[i]);
        add_conjuncts_of(theory, wholeness_of(reader, i, block), &scope.conditions);
    }
    return scope;
}

static Formula *read_block(Reader *reader, const Block *block) {
    return some_instance(reader->theory, read_scope(reader, block));
}

static bool is_list_container(const Set *set) {
    return set->role == ROLE_CONTAINER && set->rules.count == 2 &&
           is_apply(set->rules.items[1]->head.items[0], DO_JOIN);
}

/* The last part of the rule for `[x] ++ xs` is about xs, and the others are about x. */
static Formula *read_items(Theory *theory, const Set *list, Kinds kinds, Formula *value) {
    const Rule *longer = list->rules.items[1];
    Reader reader = start_reading(theory, longer);
    Formula *item = read_expr(&reader, operand(operand(longer->head.items[0], 0), 0));
    Implication scope = {0};
    for (size_t i = 0; i + 1 < longer->body.parts.count; i++)
        add_conjuncts_of(theory, read_part(&reader, longer->body.parts.items[i]), &scope.conditions);
    for (size_t i = 2; i < longer->variables.count; i++)
        PUSH(theory->region, scope.variables, reader.variables[i]);
    return every(theory, kinds, item, some_instance(theory, scope), value);
}

/* A grammar's Set(S) or Map(K, V), whose rule asks for a list or two. */
static Formula *read_listing(Theory *theory, const Rule *rule, Formula *value) {
    Set **lists = NEW_ARRAY(theory->region, Set *, rule->body.parts.count);
    size_t count = 0;
    for (size_t i = 0; i < rule->body.parts.count; i++)
        if (rule->body.parts.items[i]->kind == PART_JUDGE)
            lists[count++] = rule->body.parts.items[i]->set;
    if (count == 1)
        return read_items(theory, lists[0], IS_SET, value);
    return f_and(theory, read_items(theory, lists[0], IS_SET, f_apply(theory, DO_KEYS, value, NULL)),
                 read_items(theory, lists[1], IS_LIST, f_apply(theory, DO_VALUES, value, NULL)));
}

static Formula *read_judgment(Reader *reader, const Part *part, Formulas row) {
    Theory *theory = reader->theory;
    Set *set = part->set;
    if (!is_hidden(set))
        return stated_judgment(theory, f_make(theory, F_JUDGE, word_of(set), row.items, row.count));
    if (is_list_container(set))
        return read_items(theory, set, IS_LIST, row.items[0]);
    if (set->role != ROLE_CONTAINER || set->rules.count != 1 || is_atom(set->rules.items[0]))
        return read_opaque(reader, part);
    if (set->turned.count)
        return read_listing(theory, set->rules.items[0], row.items[0]);
    RuleAxiom sort = meaning_of_rule(theory, set->rules.items[0]);
    Implication scope = {sort.parts.variables, {0}, NULL};
    PUSH(theory->region, scope.conditions, f_equal(theory, row.items[0], sort.head.items[0]));
    for (size_t i = 0; i < sort.parts.conditions.count; i++)
        PUSH(theory->region, scope.conditions, sort.parts.conditions.items[i]);
    return some_instance(theory, scope);
}

static Formula *read_membership(Theory *theory, Membership member, Formula **terms) {
    static const Kinds DOMAINS[] = {[DOMAIN_NAT] = IS_NATURAL,
                                    [DOMAIN_INT] = IS_INTEGER,
                                    [DOMAIN_STRING] = IS_STRING,
                                    [DOMAIN_RAT] = IS_NUMBER};
    if (member.among == AMONG_COLLECTION)
        return f_of(theory, F_IN, 0, terms[0], terms[1]);
    if (member.among == AMONG_RANGE)
        return f_and(theory, f_kind(theory, IS_INTEGER, terms[0]),
                     f_and(theory, f_of(theory, F_AT_MOST, 0, terms[1], terms[0]),
                           f_of(theory, F_AT_MOST, 0, terms[0], terms[2])));
    if (member.among == AMONG_COLLECTIONS || member.domain != DOMAIN_WORDS)
        return f_kind(theory, member.among == AMONG_COLLECTIONS ? IS_COLLECTION : DOMAINS[member.domain],
                      terms[0]);
    Formula *item = f_variable(theory, F_BOUND, NULL), *letters = f_apply(theory, DO_CHARS, terms[1], NULL);
    Value listed =
        terms[1]->value ? operation_apply(theory->store, DO_CHARS, &(Value){terms[1]->value}, 1) : NO_VALUE;
    Formula *among =
        listed ? f_value(theory, operation_apply(theory->store, DO_TO_SET, &listed, 1)) : letters;
    return f_and(theory, listed ? f_truth(theory, true) : f_defined(theory, letters),
                 every(theory, IS_STRING, item, f_of(theory, F_IN, 0, item, among), terms[0]));
}

static Formula *read_comparison(Theory *theory, Test test, Formula *left, Formula *right) {
    static const FormulaKind KINDS[] = {
        [TEST_EQUAL] = F_EQUAL,     [TEST_UNEQUAL] = F_UNEQUAL, [TEST_LESS] = F_LESS,
        [TEST_AT_MOST] = F_AT_MOST, [TEST_IN] = F_IN,           [TEST_NOT_IN] = F_IN,
        [TEST_SUBSET] = F_SUBSET};
    Formula *atom = f_of(theory, KINDS[test], 0, left, right);
    if (test != TEST_NOT_IN)
        return atom;
    return f_and(theory, f_and(theory, f_kind(theory, IS_VALUE, left), f_kind(theory, IS_COLLECTION, right)),
                 f_not(theory, atom));
}

/* The equation that lower_power adds for the planner. It holds wherever the power has a value. */
static bool is_length_of_power(const Part *part) {
    return part->node->kind == NODE_POWER && is_apply(term(part, 1), DO_DIVIDE) &&
           term(part, 1)->node == part->node;
}

/* The term t if the formula is `variable = t`, or else NULL. */
static Formula *value_given(const Formula *formula, const Formula *variable) {
    bool gives =
        formula->kind == F_EQUAL && formula->args[0] == variable && !occurs_in(variable, formula->args[1]);
    return gives ? formula->args[1] : NULL;
}

static Formula *read_choice(Reader *reader, const Part *part) {
    Theory *theory = reader->theory;
    Formula *test = read_block(reader, block_of(part, 0)), *then = read_block(reader, block_of(part, 1)),
            *otherwise = read_block(reader, block_of(part, 2));
    Formula *result = then->kind == F_EQUAL ? then->args[0] : NULL;
    if (result && result->kind == F_BOUND && !variable_name(result) && value_given(then, result) &&
        value_given(otherwise, result))
        return f_equal(theory, result, f_if(theory, test, then->args[1], otherwise->args[1]));
    return f_and(theory, f_implies(theory, test, then), f_implies(theory, f_not(theory, test), otherwise));
}

static Formula *read_group(Reader *reader, const Part *part) {
    const Block *block = block_of(part, 0);
    if (part->node->kind != NODE_IFF || part->generator)
        return read_block(reader, block);
    for (uint32_t i = 0; i < reader->rule->variables.count; i++)
        if (lives_in(reader, i, block) && reader->rule->variables.items[i].name)
            return read_opaque(reader, part);
    Formula *left = read_block(reader, block_of(block->parts.items[0], 0));
    return f_of(reader->theory, F_IFF, 0, left, read_block(reader, block_of(block->parts.items[1], 0)));
}

static bool is_requirement(const void *context, const Part *part) {
    (void)context;
    return part->kind == PART_REQUIRE;
}

/* That the collection of a requirement has a value; NULL if this depends on the round. */
static Formula *requirement_met(Reader *reader, const Part *requirement, const Block *range) {
    for (size_t i = 0; i < requirement->inputs.count; i++)
        if (lives_in(reader, requirement->inputs.items[i], range))
            return NULL;
    Implication scope = read_scope(reader, block_of(requirement, 0));
    for (size_t i = 0; i < requirement->terms.count; i++)
        PUSH(reader->theory->region, scope.variables, read_expr(reader, term(requirement, i)));
    return some_instance(reader->theory, scope);
}

/* It is false if its range has no value; but another condition may end it before that shows. */
static Formula *read_forall(Reader *reader, const Part *part) {
    Theory *theory = reader->theory;
    const Block *range = block_of(part, 0);
    Formula *met = f_truth(theory, true);
    for (size_t i = 0; i < range->parts.count; i++) {
        const Part *inner = range->parts.items[i];
        Formula *more = inner->kind == PART_REQUIRE ? requirement_met(reader, inner, range) : NULL;
        if (!more && inner->kind != PART_COLLECT && inner->kind != PART_FORALL &&
            has_part(inner, is_requirement, NULL))
            return read_opaque(reader, part);
        met = more ? f_and(theory, met, more) : met;
    }
    if (met->kind != F_TRUE && range->parts.count > 2)
        met = f_or(theory, met, read_opaque(reader, part));
    Implication scope = read_scope(reader, range), body = read_scope(reader, block_of(part, 1));
    const Parts *inside = &block_of(part, 1)->parts;
    /* Nothing fixes y in `forall x in S: R(x, y) implies ...`, which is an error to the engine. */
    for (size_t i = 0; inside->count == 1 && i < inside->items[0]->inputs.count; i++)
        if (lives_in(reader, inside->items[0]->inputs.items[i], block_of(part, 1)))
            return read_opaque(reader, part);
    scope.goal = some_instance(theory, body);
    drop_unnamed(theory, &scope);
    return f_and(theory, met, f_implication(theory, scope));
}

/* What the block of a generator `x in S` walks, or NULL. The member is its last part. */
static Formula *read_source(Reader *reader, const Block *block) {
    Theory *theory = reader->theory;
    const Part *member = LAST(block->parts);
    if (member->member.among != AMONG_COLLECTION && member->member.among != AMONG_RANGE)
        return NULL;
    Implication scope = read_scope(reader, block);
    scope.conditions.count = 0;
    for (size_t i = 0; i + 1 < block->parts.count; i++)
        add_conjuncts_of(theory, read_part(reader, block->parts.items[i]), &scope.conditions);
    scope.goal = read_expr(reader, term(member, 1));
    if (member->member.among == AMONG_RANGE)
        scope.goal = f_apply(theory, DO_RANGE, scope.goal, read_expr(reader, term(member, 2)));
    drop_unnamed(theory, &scope);
    bool plain = scope.variables.count == 0 && block->parts.count <= 2 &&
                 (block->parts.count == 1 || block->parts.items[0]->kind == PART_REQUIRE);
    for (size_t i = 0; i < scope.conditions.count; i++)
        plain &= scope.conditions.items[i]->kind == F_KIND &&
                 is_needed_in(scope.conditions.items[i]->args[0], scope.goal) &&
                 (scope.conditions.items[i]->data == IS_COLLECTION ||
                  scope.conditions.items[i]->data == IS_NUMBER);
    return plain ? scope.goal : NULL;
}

/* Whether each of its conditions but the first is a test. */
static bool has_one_generator(const Reader *reader, const Block *range, uint32_t item) {
    bool one = lives_in(reader, item, range);
    for (size_t i = 1; one && i < range->parts.count; i++) {
        const Part *part = range->parts.items[i];
        one = !has_part(part, is_requirement, NULL) && !(is_generator(part) && part->generator->anonymous);
        for (size_t j = 0; is_generator(part) && j < part->generator->variables.count; j++) {
            uint32_t variable = part->generator->variables.items[j];
            one &= variable == item || !reader->homes[variable] ||
                   reader->homes[variable]->depth < reader->homes[item]->depth;
        }
    }
    return one;
}

static bool is_recursion_of(const void *rule, const Part *part) {
    return part->kind == PART_JUDGE && part->set->component == ((const Rule *)rule)->set->component;
}

/* `[element | x in source, tests]`; NULL for any other comprehension. One that recurses stays opaque, since
 * its calls would come to light only after the set has been found not to be circular. */
static Formula *read_listed(Reader *reader, const Part *part) {
    Theory *theory = reader->theory;
    const Block *range = block_of(part, 0);
    const Part *first = part->fold == FOLD_LIST && range->parts.count ? range->parts.items[0] : NULL;
    const Parts *generator =
        first && is_generator(first) && first->node->kind == NODE_IN ? &block_of(first, 0)->parts : NULL;
    const Part *member = generator && generator->count ? LAST(*generator) : NULL;
    if (!member || member->kind != PART_MEMBER || has_part(part, is_recursion_of, reader->rule) ||
        term(member, 0)->kind != EXPR_VARIABLE || !has_one_generator(reader, range, term(member, 0)->index))
        return NULL;
    Formula *item = read_expr(reader, term(member, 0)), *source = read_source(reader, block_of(first, 0));
    Formula *element = value_given(read_block(reader, block_of(range->element, 0)),
                                   read_expr(reader, term(range->element, 0)));
    Formula *test = f_truth(theory, true);
    for (size_t i = 1; i < range->parts.count; i++)
        test = f_and(theory, test, read_part(reader, range->parts.items[i]));
    if (!source || !element || occurs_in(item, source))
        return NULL;
    for (uint32_t i = 0; i < reader->rule->variables.count; i++)
        if (lives_in(reader, i, range) && reader->variables[i] != item &&
            (occurs_in(reader->variables[i], element) || occurs_in(reader->variables[i], test)))
            return NULL;
    return f_over_items(theory, F_LISTED, 0, (Formula *[]){item, test, element, source}, 4);
}

static void note_shared(void *context, uint32_t variable) {
    Reader *reader = ((void **)context)[0];
    Opaque *opaque = ((void **)context)[1];
    if (!has_number(opaque->variables, variable))
        PUSH(reader->theory->region, opaque->variables, variable);
}

static Formula *read_opaque(Reader *reader, const Part *part) {
    Theory *theory = reader->theory;
    Opaque *opaque = pointer_of(map_get(&theory->opaques, word_of(part)));
    bool valued = part->kind == PART_COLLECT;
    if (!opaque) {
        opaque = region_copy(theory->region, &(Opaque){reader->rule, part, {0}}, sizeof(Opaque));
        *map_at(theory->region, &theory->opaques, word_of(part)) = word_of(opaque);
        for (size_t i = 0; i < part->shared.count; i++)
            if (!valued || part->shared.items[i] != term(part, 0)->index)
                PUSH(theory->region, opaque->variables, part->shared.items[i]);
        for (size_t i = 0; i < part->terms.count; i++)
            expr_variables(term(part, i), note_shared, (void *[]){reader, opaque});
    }
    Formulas args = room_for_formulas(theory, opaque->variables.count);
    for (size_t i = 0; i < opaque->variables.count; i++)
        PUSH(theory->region, args, reader->variables[opaque->variables.items[i]]);
    Formula *result = valued ? POP(args) : NULL;
    Formula *formula =
        f_make(theory, valued ? F_OPAQUE_VALUE : F_OPAQUE, word_of(opaque), args.items, args.count);
    return valued ? f_equal(theory, formula, result) : formula;
}

static Formula *read_part(Reader *reader, const Part *part) {
    Theory *theory = reader->theory;
    Formulas terms = room_for_formulas(theory, part->terms.count);
    for (size_t i = 0; i < part->terms.count; i++)
        PUSH(theory->region, terms, read_expr(reader, term(part, i)));
    Formula *result = part->kind == PART_COLLECT ? read_listed(reader, part) : f_truth(theory, false);
    switch (part->kind) {
    case PART_JUDGE: return read_judgment(reader, part, terms);
    case PART_COMPARE:
        return is_length_of_power(part) ? f_truth(theory, true)
                                        : read_comparison(theory, part->test, terms.items[0], terms.items[1]);
    case PART_MEMBER: return read_membership(theory, part->member, terms.items);
    case PART_NOT: return f_not(theory, read_block(reader, block_of(part, 0)));
    case PART_IF: return read_choice(reader, part);
    case PART_FORALL: return read_forall(reader, part);
    case PART_GROUP: return read_group(reader, part);
    case PART_REQUIRE: return read_block(reader, block_of(part, 0));
    case PART_COLLECT: return result ? f_equal(theory, result, terms.items[0]) : read_opaque(reader, part);
    case PART_OR:
        for (size_t i = 0; i < part->blocks.count; i++)
            result = f_or(theory, result, read_block(reader, block_of(part, i)));
        return result;
    default: return read_opaque(reader, part);
    }
}

/* The conclusion needs the values of its calls, so it counts as a condition while they are put back. */
RuleAxiom meaning_of_rule(Theory *theory, const Rule *rule) {
    Reader reader = start_reading(theory, rule);
    RuleAxiom axiom = {rule, read_scope(&reader, &rule->body), {0}, NULL};
    for (size_t i = 0; i < rule->head.count; i++)
        PUSH(theory->region, axiom.head, read_expr(&reader, rule->head.items[i]));
    Formulas *conditions = &axiom.parts.conditions;
    PUSH(theory->region, *conditions,
         f_make(theory, F_JUDGE, word_of(rule->set), axiom.head.items, axiom.head.count));
    drop_unnamed(theory, &axiom.parts);
    for (size_t i = 0; i < conditions->count; i++)
        conditions->items[i] = with_counts(theory, conditions->items[i]);
    axiom.parts.goal = POP(*conditions);
    for (size_t i = 0; i < rule->head.count; i++)
        axiom.head.items[i] = axiom.parts.goal->args[i];
    return axiom;
}

/* Its variables may be given fractions, as a rule's arguments may. */
Formula *meaning_of_claim(Theory *theory, const Rule *question) {
    Reader reader = start_reading(theory, question);
    Set given = *question->set;
    Rule as_rule = *question;
    given.role = ROLE_NAMED;
    as_rule.set = &given;
    reader.claim = true;
    reader.sources = sources_with_fractions(theory->program, theory->region, &as_rule, &theory->sources);
    Implication all = {0}, some = {0}, scope = read_scope(&reader, &question->body);
    for (size_t i = 0; i < scope.variables.count; i++) {
        Formulas *variables = variable_name(scope.variables.items[i]) ? &all.variables : &some.variables;
        PUSH(theory->region, *variables, scope.variables.items[i]);
    }
    for (size_t i = 0; i < question->body.parts.count; i++)
        if (is_sort_check(question, question->body.parts.items[i]))
            add_conjuncts_of(theory, read_part(&reader, question->body.parts.items[i]), &all.conditions);
    for (size_t i = 0; i < scope.conditions.count; i++)
        if (!has_formula(all.conditions, scope.conditions.items[i]))
            PUSH(theory->region, some.conditions, scope.conditions.items[i]);
    all.goal = some_instance(theory, some);
    return f_gathered(theory, with_counts(theory, f_implication(theory, all)));
}

Formula *meaning_of_question(Theory *theory, const Rule *question) {
    Reader reader = start_reading(theory, question);
    Implication scope = read_scope(&reader, &question->body);
    for (size_t i = 0; i < question->head.count; i++) {
        Formula *answer = read_expr(&reader, question->head.items[i]);
        if (!answer->value)
            PUSH(theory->region, scope.conditions, f_kind(theory, IS_VALUE, answer));
    }
    return with_counts(theory, some_instance(theory, scope));
}
