/* Earley's algorithm, keeping for each state only its cheapest ways.
 *
 * Levels are masks of operator classes. A want passes down which operators may not stand at its left
 * edge, and a state passes up which may not take it as their first operand. Nothing is completed unless
 * the next lexeme can follow it there, which keeps right recursion linear. */
#include "notation/chart.h"

#include "notation/sorts.h"

#include "parser.h"

/* An ordinary grammar takes some tens of steps for each lexeme. */
enum { STEPS_FOR_EACH_LEXEME = 2000, STEPS_IN_ANY_CASE = 1 << 21 };

/* Whether a kind of lexeme can follow a text that fills a want. */
typedef struct Outlook {
    const Keyword *keyword;
    int type;
    bool follows;
    uint64_t blocks;
    struct Outlook *next;
} Outlook;

typedef struct {
    Want *want;
    Outlook *outlook;
    const State *waiter; /* the next to look at */
} Climb;

typedef struct {
    Chart *chart;
    Region *region;
    uint32_t position;
    States agenda, scanning, scanned;
    Want **wants; /* for each sort, the latest */
    VECTOR(Climb) climbs;
    uint64_t steps;
} Run;

static const Lexeme *lexeme_at(const Run *run) {
    return &run->chart->lexemes[run->position];
}

/* It goes by the lexeme's type and keyword alone. */
static bool may_be_next(const Item *item, const Lexeme *lexeme) {
    switch (item->kind) {
    case ITEM_KEYWORD: return lexeme->keyword == item->keyword;
    case ITEM_BASE: return is_of_class(lexeme->type, item->type);
    case ITEM_HOLE: return item->derived || may_start(item->sort->first, lexeme);
    default: return lexeme->type == TOKEN_NAME || item->kind == ITEM_LEAF;
    }
}

static bool looks_ahead(const Run *run) {
    return run->position != run->chart->blind;
}

typedef enum { NEXT_CANNOT, NEXT_MAY, NEXT_AFTER_END } Next;

static Next next_from(const Production *production, uint32_t at, const Lexeme *lexeme) {
    for (; at < production->items.count; at = production->items.items[at].next) {
        const Item *item = &production->items.items[at];
        if (!item->omitted && may_be_next(item, lexeme))
            return NEXT_MAY;
        if (!can_be_skipped(item))
            return NEXT_CANNOT;
    }
    return NEXT_AFTER_END;
}

static bool is_blocked(const State *waiter, uint64_t blocks) {
    return waiter->at == 0 && (waiter->production->operator_class & blocks);
}

static uint64_t blocks_after(const State *waiter, uint64_t blocks) {
    const Production *production = waiter->production;
    bool last = waiter->at + 1 == production->items.count;
    return last && (production->makes == MAKES_TERM || production->makes == MAKES_UNIT) ? blocks : 0;
}

/* Starts to climb from the want, and gives NULL; or gives what is known about it already. */
static const Outlook *climb_to(Run *run, Want *want, uint64_t blocks) {
    const Lexeme *lexeme = lexeme_at(run);
    for (const Outlook *known = want->outlooks; known; known = known->next)
        if (known->keyword == lexeme->keyword && known->type == lexeme->type && known->blocks == blocks)
            return known;
    Outlook *outlook = region_alloc(run->region, sizeof *outlook);
    *outlook = (Outlook){lexeme->keyword, lexeme->type, !want->waiting && lexeme->type == TOKEN_END, blocks,
                         want->outlooks};
    want->outlooks = outlook;
    if (!want->waiting)
        return outlook;
    PUSH(run->region, run->climbs, (Climb){want, outlook, want->waiting});
    return NULL;
}

static bool climb_past(Run *run, const State *waiter, uint64_t blocks) {
    if (is_blocked(waiter, blocks) && !run->chart->lenient)
        return false;
    const Item *item = next_item(waiter);
    Next next = next_from(waiter->production, item->next, lexeme_at(run));
    Next also = item->also ? next_from(waiter->production, item->also, lexeme_at(run)) : NEXT_CANNOT;
    if (next == NEXT_MAY || also == NEXT_MAY || (next == NEXT_CANNOT && also == NEXT_CANNOT))
        return next == NEXT_MAY || also == NEXT_MAY;
    const Outlook *known =
        climb_to(run, waiter->want, blocks_after(waiter, blocks) | waiter->production->blocks);
    return known && known->follows;
}

/* A search upwards through the states that wait, which remembers what it finds on the way. */
static bool can_be_followed(Run *run, const State *state) {
    const Outlook *known = climb_to(run, state->want, state->blocks);
    bool follows = known && known->follows;
    while (run->climbs.count && !follows) {
        Climb *top = &LAST(run->climbs);
        const State *waiter = top->waiter;
        run->steps++;
        if (!waiter) {
            run->climbs.count--;
            continue;
        }
        top->waiter = waiter->waiting;
        follows = climb_past(run, waiter, top->outlook->blocks);
    }
    while (run->climbs.count)
        POP(run->climbs).outlook->follows = true;
    return follows;
}

static void add_rival(Run *run, State *state, Link link) {
    for (const Link *known = &state->link; known; known = known->rival, run->steps++)
        if (known->previous == link.previous && known->child == link.child)
            return;
    link.rival = state->link.rival;
    state->link.rival = region_copy(run->region, &link, sizeof link);
}

static void offer(Run *run, State wanted) {
    const Production *production = wanted.production;
    while (!is_complete(&wanted) && next_item(&wanted)->omitted)
        wanted.at++;
    if (!is_complete(&wanted) && looks_ahead(run) &&
        next_from(production, wanted.at, lexeme_at(run)) == NEXT_CANNOT)
        return;
    wanted.blocks = is_complete(&wanted) ? wanted.blocks | production->blocks : 0;
    State *state = wanted.want->states;
    for (; state && state->end == run->position; state = state->older, run->steps++)
        if (state->production == production && state->at == wanted.at && state->blocks == wanted.blocks)
            break;
    if (!state || state->end != run->position) {
        wanted.end = run->position;
        wanted.older = wanted.want->states;
        state = wanted.want->states =
            memcpy(region_alloc(run->region, sizeof wanted), &wanted, sizeof wanted);
    } else if (wanted.price < state->price) {
        state->price = wanted.price;
        state->link = wanted.link;
    } else {
        if (wanted.price == state->price)
            add_rival(run, state, wanted.link);
        return;
    }
    if (!state->queued)
        PUSH(run->region, run->agenda, state);
    state->queued = true;
}

static void advance(Run *run, State *state, State *child, Price price) {
    const Item *item = next_item(state);
    State next = {.production = state->production,
                  .want = state->want,
                  .at = item->next,
                  .price = state->price + price,
                  .blocks = child ? blocks_after(state, child->blocks) : 0,
                  .link = {state, child, NULL}};
    run->steps++;
    offer(run, next);
    next.at = item->also;
    if (item->also)
        offer(run, next);
}

static const Sort *derive(const Notation *notation, Derived from, const Sort *shown) {
    if (from == FROM_SAME || from == FROM_COLLECTION) {
        bool holed =
            shown && (shown->kind == SORT_GRAMMAR || shown->kind == SORT_UNION || is_container_sort(shown));
        const Sort *single = holed && shown->kind == SORT_UNION && shown->includes.count == 1
                                 ? shown->includes.items[0]
                                 : shown;
        return !holed ? NULL : from == FROM_SAME ? shown : single->widest->collection;
    }
    const Sort *map = shown ? member_of_kind(shown, SORT_MAP) : NULL,
               *list = shown ? member_of_kind(shown, SORT_LIST) : NULL;
    if (map || from == FROM_MAP_KEY)
        return map ? map->parts[from == FROM_ITEM] : NULL;
    if (list)
        return from == FROM_ITEM ? list->parts[0] : notation->integer;
    return shown && shown->kind == SORT_GRAMMAR && !shown->open ? NULL : notation->any;
}

static const Sort *first_shown(const State *state) {
    const State *first = NULL;
    for (; state->link.previous; state = state->link.previous)
        first = state->link.child ? state->link.child : first;
    return first ? first->sort : NULL;
}

static const Sort *evident_sort(const Run *run, const State *state) {
    const Production *production = state->production;
    const Notation *notation = run->chart->notation;
    if (production->makes == MAKES_LEAF)
        return leaf_in(run->chart, state->want->sort, &run->chart->lexemes[state->want->start]).sort;
    if (production->makes == MAKES_UNIT || production->makes == MAKES_GROUP ||
        production->yields == FROM_SAME)
        return first_shown(state);
    const Sort *sort =
        production->yields ? derive(notation, production->yields, first_shown(state)) : production->sort;
    return sort == notation->any ? NULL : production->form ? sort->widest : sort;
}

static void fill_hole(Run *run, State *waiter, State *child) {
    const Item *item = next_item(waiter);
    const Notation *notation = run->chart->notation;
    bool blocked = is_blocked(waiter, child->blocks);
    if ((child->want->start == child->end && !item->may_be_empty) || (blocked && !run->chart->lenient))
        return;
    if (item->evident && (!child->sort || (item->shown ? child->sort != item->shown
                                                       : !sorts_overlap(notation, child->sort, item->sort))))
        return;
    advance(run, waiter, child,
            child->price + (blocked ? PRICE_ESCAPE : 0) +
                (item->weighed ? fitting_price(notation, child->sort, waiter->want->sort) : 0));
}

static void complete(Run *run, State *state) {
    bool cascades = opens_right(state->production) && state->at > 1 && state->want->start < run->position;
    if (cascades && looks_ahead(run) && !can_be_followed(run, state))
        return;
    state->sort = evident_sort(run, state);
    for (State *waiter = state->want->waiting; waiter; waiter = waiter->waiting)
        fill_hole(run, waiter, state);
}

static void begin(Run *run, Want *want, const Productions *productions, Price surcharge) {
    const Chart *chart = run->chart;
    const Lexeme *lexeme = lexeme_at(run);
    bool looking = looks_ahead(run);
    for (size_t i = 0; i < productions->count; i++) {
        const Production *production = productions->items[i];
        bool forbidden = production->operator_class & want->forbidden;
        if ((looking && production->first && !may_start(production->first, lexeme) &&
             !want->sort->nullable) ||
            production->reach > want->reach || (production->postfix && lexeme->simple) ||
            (production->compares && !chart->compares) ||
            (production->reach == REACH_OPERATOR && chart->pattern) ||
            ((forbidden || production->lenient) && !chart->lenient))
            continue;
        offer(run, (State){.production = production,
                           .want = want,
                           .price = production->price + surcharge + (forbidden ? PRICE_ESCAPE : 0)});
    }
}

static Want *want_here(Run *run, const Sort *sort, Reach reach, uint64_t forbidden) {
    Want *want = run->wants[sort->number];
    for (; want && want->start == run->position; want = want->sibling)
        if (want->reach == reach && want->forbidden == forbidden)
            return want;
    want = region_alloc(run->region, sizeof *want);
    *want = (Want){.sort = sort,
                   .forbidden = forbidden,
                   .reach = reach,
                   .start = run->position,
                   .sibling = run->wants[sort->number]};
    run->wants[sort->number] = want;
    const Definition *callee = sort == run->chart->notation->callee ? lexeme_at(run)->definition : NULL;
    if (callee)
        begin(run, want, &callee->calls, 0);
    if (!callee || callee->calls.count == 0)
        begin(run, want, &sort->readings, 0);
    else if (run->chart->lenient && !callee->calls.items[0]->native && callee->is_set)
        begin(run, want, &sort->readings, PRICE_LAST_RESORT);
    return want;
}

/* A form's first hole is at the same left edge as the form, and only its last is its right operand. */
static uint64_t forbidden_in(const State *state) {
    const Production *production = state->production;
    const Item *item = next_item(state);
    if (production->makes != MAKES_TERM && production->makes != MAKES_UNIT)
        return 0;
    if (state->at == 0)
        return state->want->forbidden;
    return state->at + 1 == production->items.count || is_hole(item - 1) || is_hole(item + 1)
               ? production->forbids
               : 0;
}

static void predict(Run *run, State *state) {
    if (!state->awaited) {
        const Item *item = next_item(state);
        const Sort *sort =
            item->derived ? derive(run->chart->notation, item->derived, first_shown(state)) : item->sort;
        if (!sort)
            return;
        bool unit = state->production->makes == MAKES_UNIT && state->want->reach < item->reach;
        Reach reach = unit ? state->want->reach : item->reach;
        state->awaited = want_here(run, sort, reach, reach == REACH_ATOM ? 0 : forbidden_in(state));
        state->waiting = state->awaited->waiting;
        state->awaited->waiting = state;
        PUSH(run->region, run->scanning, state);
    }
    for (State *empty = next_item(state)->may_be_empty ? state->awaited->states : NULL; empty;
         empty = empty->older)
        if (is_complete(empty) && !empty->queued)
            fill_hole(run, state, empty);
}

static void close_position(Run *run) {
    for (size_t next = 0; next < run->agenda.count; next++) {
        State *state = run->agenda.items[next];
        state->queued = false;
        if (is_complete(state)) {
            complete(run, state);
        } else if (is_hole(next_item(state))) {
            predict(run, state);
        } else if (!state->visited) {
            state->visited = true;
            PUSH(run->region, run->scanning, state);
        }
    }
    budget_spend(run->region->budget, run->agenda.count);
    run->agenda.count = 0;
}

/* False if no state can take the lexeme. */
static bool scan(Run *run) {
    const Lexeme *lexeme = lexeme_at(run);
    States here = run->scanning;
    run->scanning = run->scanned;
    run->scanning.count = 0;
    run->scanned = here;
    run->position++;
    bool taken = false;
    for (size_t i = 0; i < here.count; i++) {
        State *state = here.items[i];
        state->visited = false;
        Price price =
            is_hole(next_item(state)) ? PRICE_NEVER : token_price(run->chart, next_item(state), lexeme);
        if (price != PRICE_NEVER)
            advance(run, state, NULL, price);
        taken |= price != PRICE_NEVER;
    }
    run->position -= !taken;
    return taken;
}

State *read_lexemes(Chart *chart, const Sort *sort, Reach reach) {
    Run run = {.chart = chart,
               .region = chart->region,
               .wants = NEW_ARRAY(chart->region, Want *, chart->notation->sorts.count)};
    Item *hole = region_copy(
        chart->region, &(Item){.kind = ITEM_HOLE, .next = 1, .sort = sort, .reach = reach, .spliced = true},
        sizeof(Item));
    Production *whole =
        region_copy(chart->region, &(Production){.items = {hole, 1, 1}, .flat = true}, sizeof *whole);
    Want *top = NEW(chart->region, Want);
    offer(&run, (State){.production = whole, .want = top});
    uint64_t most =
        STEPS_IN_ANY_CASE + (uint64_t)STEPS_FOR_EACH_LEXEME * chart->count / (chart->lenient ? 10 : 1);
    bool alive = true;
    for (close_position(&run); alive && run.position < chart->count && run.steps < most; close_position(&run))
        alive = scan(&run);
    chart->position = run.position;
    chart->last = alive ? run.scanning : run.scanned;
    chart->too_long = alive && run.position < chart->count;
    return top->states && top->states->end == chart->count && is_complete(top->states) ? top->states : NULL;
}
