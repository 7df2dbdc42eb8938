#include "program/fractions.h"

#include "program/instances.h"
#include "program/lower_bounds.h"
#include "value/fraction.h"

enum { MOST_NARROWINGS = 4 };

/* One rule. Sources spread until they settle; then what they show to be whole is kept so, and they start
 * anew. */
typedef struct {
    Region *region;
    Sources *sources;
    bool *whole;        /* some part that must hold leaves it no fraction */
    uint32_t *sealed;   /* it is known before the block that is being read, which so cannot be its source */
    uint32_t *optional; /* it has a value even where that block does not hold */
    bool narrowing, changed;
} Flow;

Sources sources_of(Region *region, const Expr *expr, const Sources *variables) {
    if (expr->kind == EXPR_VARIABLE)
        return variables[expr->index];
    if (expr->kind == EXPR_VALUE)
        return holds_fraction(region, expr->value) ? SOURCE_OWN : 0;
    Sources sources = expr->operation == DO_FRACTION ? SOURCE_OWN : 0;
    for (size_t i = 0; i < expr->operands.count && !has_trait(expr->operation, TRAIT_NO_FRACTION); i++)
        sources |= sources_of(region, operand(expr, i), variables);
    return sources;
}

static void reach_variable(Flow *flow, uint32_t variable, Sources sources) {
    if (flow->narrowing && !sources && !flow->optional[variable] && !flow->whole[variable]) {
        flow->whole[variable] = true;
        flow->changed |= flow->sources[variable] != 0;
        flow->sources[variable] = 0;
    } else if (!flow->narrowing && !flow->sealed[variable] && !flow->whole[variable]) {
        flow->changed |= (sources & ~flow->sources[variable]) != 0;
        flow->sources[variable] |= sources;
    }
}

/* The pattern equals a value with these sources. That fixes the variables which are parts of it, but not
 * those that arithmetic would have to be undone for. */
static void reach(Flow *flow, const Expr *pattern, Sources sources) {
    if (pattern->kind == EXPR_VARIABLE)
        reach_variable(flow, pattern->index, sources);
    bool built =
        pattern->kind == EXPR_APPLY && (has_trait(pattern->operation, TRAIT_LITERAL) ||
                                        pattern->operation == DO_JOIN || pattern->operation == DO_UNION);
    /* A later entry of a map may replace an earlier one. */
    for (size_t i = 0; built && pattern->operation != DO_MAP && i < pattern->operands.count; i++)
        reach(flow, operand(pattern, i), sources);
}

/* A judgment about `x + 1` is as good as one about x. */
static void reach_shifted(Flow *flow, const Expr *pattern, Sources sources) {
    while (is_apply(pattern, DO_ADD) || is_apply(pattern, DO_SUBTRACT) || is_apply(pattern, DO_NEGATE)) {
        size_t open = operand(pattern, 0)->kind == EXPR_VALUE && pattern->operands.count == 2;
        const Expr *shift = pattern->operands.count == 2 ? operand(pattern, 1 - open) : NULL;
        if (shift && shift->kind != EXPR_VALUE)
            return;
        sources |= shift && is_fraction(shift->value) ? SOURCE_OWN : 0;
        pattern = operand(pattern, open);
    }
    reach(flow, pattern, sources);
}

static Sources term_sources(const Flow *flow, const Part *part, size_t index) {
    return sources_of(flow->region, term(part, index), flow->sources);
}

static void read_judgment(Flow *flow, const Part *part) {
    const Set *set = part->set;
    for (size_t i = 0; set->role != ROLE_LIFTED && set->role != ROLE_REFUTED && i < set->width; i++) {
        Sources column = set->sources ? set->sources[i] : SOURCE_OWN;
        Sources sources = (column & SOURCE_OWN) | (column ? SOURCE_TOLERATED : 0);
        for (size_t j = 0; j < set->arity; j++)
            sources |= j != i && (column & argument_source(j)) ? term_sources(flow, part, j) : 0;
        reach_shifted(flow, term(part, i), sources);
    }
}

static void read_member(Flow *flow, const Part *part) {
    Membership member = part->member;
    if (member.among == AMONG_COLLECTION)
        reach(flow, term(part, 0), term_sources(flow, part, 1));
    else if (!member.checking)
        reach_shifted(flow, term(part, 0),
                      member.among == AMONG_DOMAIN && member.domain == DOMAIN_RAT ? SOURCE_OWN : 0);
}

static void read_host(Flow *flow, const Part *part) {
    const Set *set = part->host.set;
    bool fractions = part->host.question == HOST_CANDIDATES;
    for (size_t i = 0; i < set->width; i++)
        fractions |= !set->sources || set->sources[i];
    bool counts = part->host.question == HOST_HEIGHT || part->host.question == HOST_LAYER_SIZE;
    reach(flow, term(part, 0), fractions && !counts ? SOURCE_OWN : 0);
}

static void read_comprehension(Flow *flow, const Part *part) {
    Sources sources = 0;
    for (size_t i = 0; part->fold != FOLD_MEX && part->fold != FOLD_SIZE && i < part->blocks.count; i++)
        sources |= term_sources(flow, block_of(part, i)->element, 0);
    reach(flow, term(part, 0), sources);
}

static void count(uint32_t *counts, Numbers variables, uint32_t step) {
    for (size_t i = 0; i < variables.count; i++)
        counts[variables.items[i]] += step;
}

static void read_part(Flow *flow, const Part *part);

static void read_blocks(Flow *flow, const Part *part) {
    bool loop = part->kind == PART_FORALL || part->kind == PART_COLLECT;
    for (size_t i = 0; i < part->blocks.count; i++) {
        const Block *block = block_of(part, i);
        bool checked = part->kind == PART_FORALL && i == 1;
        Numbers sealed = checked ? block->shared : part->kind == PART_REQUIRE ? (Numbers){0} : part->inputs;
        Numbers optional = part->kind == PART_GROUP ? (Numbers){0}
                           : loop && !checked       ? part->shared
                                                    : block->shared;
        count(flow->sealed, sealed, 1);
        count(flow->optional, optional, 1);
        for (size_t j = 0; j < block->parts.count; j++)
            read_part(flow, block->parts.items[j]);
        if (block->element)
            read_part(flow, block->element);
        count(flow->sealed, sealed, UINT32_MAX);
        count(flow->optional, optional, UINT32_MAX);
    }
}

static void read_part(Flow *flow, const Part *part) {
    budget_spend(flow->region->budget, 1);
    read_blocks(flow, part);
    if (part->replaced)
        read_judgment(flow, part->replaced);
    if (part->kind == PART_JUDGE) {
        read_judgment(flow, part);
    } else if (part->kind == PART_MEMBER) {
        read_member(flow, part);
    } else if (part->kind == PART_HOST) {
        read_host(flow, part);
    } else if (part->kind == PART_COLLECT) {
        read_comprehension(flow, part);
    } else if (part->kind == PART_COMPARE && part->test == TEST_EQUAL) {
        reach(flow, term(part, 0), term_sources(flow, part, 1));
        reach(flow, term(part, 1), term_sources(flow, part, 0));
    } else if (part->kind == PART_COMPARE && part->test == TEST_SUBSET) {
        reach(flow, term(part, 0), term_sources(flow, part, 1));
    }
}

/* Says whether that changed anything. */
static bool read_rule(Flow *flow, const Rule *rule, bool narrowing) {
    flow->narrowing = narrowing;
    flow->changed = false;
    /* A planner's sets must have no more instances than what they were made from. So a narrowed copy is read
     * as its original, and the sets of minima.h are given their sources. */
    const Set *set = rule->set->original ? rule->set->original : rule->set;
    for (size_t i = 0; !narrowing && set->role != ROLE_QUESTION && i < rule->head.count; i++) {
        const Expr *column = rule->head.items[i];
        if (set->role == ROLE_LIFTED && set->sources)
            reach(flow, column, set->sources[i]);
        else if (column->kind != EXPR_VARIABLE || column->node->kind == NODE_NAME || is_hidden(set))
            reach(flow, column, i < set->arity ? argument_source(i) : SOURCE_TOLERATED);
    }
    for (size_t i = 0; i < rule->body.parts.count; i++)
        read_part(flow, rule->body.parts.items[i]);
    return flow->changed;
}

Sources *variable_sources(Region *region, const Rule *rule) {
    size_t count = rule->variables.count;
    if (!has_fractions(rule))
        return NULL;
    Flow flow = {region,
                 NEW_ARRAY(region, Sources, count),
                 NEW_ARRAY(region, bool, count),
                 NEW_ARRAY(region, uint32_t, count),
                 NEW_ARRAY(region, uint32_t, count),
                 false,
                 false};
    for (int round = 0; count > 0; round++) {
        memset(flow.sources, 0, count * sizeof(Sources));
        while (read_rule(&flow, rule, false))
            continue;
        if (round == MOST_NARROWINGS || !read_rule(&flow, rule, true))
            break;
    }
    region_release(region, flow.whole, count);
    region_release(region, flow.sealed, count * sizeof(uint32_t));
    region_release(region, flow.optional, count * sizeof(uint32_t));
    return flow.sources;
}

/* Says whether a column gained a source. */
static bool add_sources(Region *region, Set *set) {
    bool grew = false;
    for (size_t i = 0; i < searched_rules(set)->count; i++) {
        const Rule *rule = searched_rules(set)->items[i];
        Sources *variables = variable_sources(region, rule);
        for (size_t j = 0; j < set->width; j++) {
            Sources sources = sources_of(region, rule->head.items[j], variables);
            grew |= (sources & ~set->sources[j]) != 0;
            set->sources[j] |= sources;
        }
        region_release(region, variables, rule->variables.count * sizeof(Sources));
    }
    return grew;
}

void find_sources(Region *region, Sets sets) {
    for (size_t first = 0, end = 0; first < sets.count; first = end) {
        for (; end < sets.count && sets.items[end]->component == sets.items[first]->component; end++)
            sets.items[end]->sources = NEW_ARRAY(region, Sources, sets.items[end]->width);
        for (bool again = true; again;) {
            again = false;
            for (size_t i = first; i < end; i++)
                again |= add_sources(region, sets.items[i]) && sets.items[i]->recursive;
        }
    }
}

typedef struct {
    Region *region;
    const Rule *rule;
    Sets lists[2];
    Map *columns;
    const Sources *sources;
} Supposing;

static void suppose_fractions(void *context) {
    Supposing *supposing = context;
    for (size_t i = 0; i < COUNT_OF(supposing->lists); i++) {
        Sets sets = supposing->lists[i];
        bool known = true;
        for (size_t j = 0; j < sets.count; j++)
            known &= (sets.items[j]->sources =
                          pointer_of(map_get(supposing->columns, word_of(sets.items[j])))) != NULL;
        if (!known)
            find_sources(supposing->region, sets);
        for (size_t j = 0; !known && j < sets.count; j++)
            *map_at(supposing->region, supposing->columns, word_of(sets.items[j])) =
                word_of(sets.items[j]->sources);
    }
    supposing->sources = variable_sources(supposing->region, supposing->rule);
}

const Sources *sources_with_fractions(const Program *program, Region *region, const Rule *rule,
                                      Map *columns) {
    if (has_fractions(rule))
        return variable_sources(region, rule);
    Supposing supposing = {region, rule, {program->sets, command_sets(program)}, columns, NULL};
    *program->module->fractions = true;
    Stop stop = budget_protect(region->budget, suppose_fractions, &supposing);
    *program->module->fractions = false;
    for (size_t i = 0; i < COUNT_OF(supposing.lists); i++)
        for (size_t j = 0; j < supposing.lists[i].count; j++)
            supposing.lists[i].items[j]->sources = NULL;
    if (stop != STOP_NONE)
        budget_stop(region->budget, stop);
    return supposing.sources;
}

void admit_fractions(const Program *program) {
    Region *region = program->store->region;
    if (*program->module->fractions)
        return;
    *program->module->fractions = true;
    for (size_t i = 0; i < program->sets.count; i++)
        program->sets.items[i]->integer_bounds = program->sets.items[i]->lower_bounds;
    Sets lists[] = {program->sets, command_sets(program)};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        find_sources(region, lists[i]);
        find_lower_bounds(region, lists[i]);
    }
}

void program_end_command(const Program *program) {
    if (program->own_fractions || !*program->module->fractions)
        return;
    *program->module->fractions = false;
    for (size_t i = 0; i < program->sets.count; i++) {
        Set *set = program->sets.items[i];
        set->lower_bounds = set->integer_bounds;
        set->sources = NULL;
    }
}
