/* Calls that are looked up in a listing of their whole set. One is used if the search has made it anyway,
 * as it does for `position(q) where position(p), q in moves(p)`. One is made for a finite set whose
 * calls walk the same long range whatever they ask, as `edge(_, y)` must if y cannot be solved for; it
 * gets no more steps than the calls have taken, so a set that is much larger costs little. */
#include "engine/tables.h"

#ifdef INDUCT_RESTLESS
enum { LONG_WALK = 3 };
#else
enum { LONG_WALK = 64 };
#endif

/* The length of the longest walk that no key can shorten. */
static uint64_t longest_walk(const Plan *plan) {
    uint64_t longest = 0;
    for (const Instruction *at = plan->code; at < plan->code + plan->length; at++) {
        Value x = (at->op == OP_RANGE || at->op == OP_EACH) && at->x < 0 ? plan->constants[at->x] : NO_VALUE;
        int64_t length = 0;
        if (x && at->op == OP_EACH && is_collection(x) && (at->y == UNKNOWN || kind_of(x) == KIND_LIST))
            length = (int64_t)size_of(x);
        else if (x && at->op == OP_RANGE && at->y < 0 && is_small(x & plan->constants[at->y]))
            length = small_of(plan->constants[at->y]) - small_of(x);
        longest = length > (int64_t)longest ? (uint64_t)length : longest;
    }
    return longest < UINT32_MAX ? longest : UINT32_MAX;
}

typedef struct {
    Search *search;
    Set *set;
    const Table *whole;
} Listing;

static void list_set(void *context) {
    Listing *listing = context;
    Mode *mode = plan_call(&listing->search->planner, listing->set, NULL, PURPOSE_SEARCH);
    Table *table = mode->outlook == OUTLOOK_FINE ? search_table(listing->search, mode, NULL) : NULL;
    listing->whole = table && search_complete(listing->search, table) ? table : NULL;
}

static const Table *listed_already(Search *search, const Set *set) {
    for (const Mode *mode = pointer_of(map_get(&search->planner.modes, word_of(set))); mode;
         mode = mode->next) {
        const Table *table = mode->purpose == PURPOSE_SEARCH && mode->key_width == 0 && mode->directory
                                 ? find_entry(mode->directory, NULL, 0, hash_key(NULL, 0))->table
                                 : NULL;
        if (table && !table->open)
            return table;
    }
    return NULL;
}

static const Table *listed_now(Search *search, const Mode *mode) {
    uint64_t walk = mode->set->finite && !search->is_cataloguing ? longest_walk(&mode->plan) : 0;
    if (walk < LONG_WALK)
        return NULL;
    /* An error or a huge value in a fact that nobody asked about is not the question's concern. */
    Diagnostics *diagnostics = search->engine->diagnostics, before = *diagnostics;
    Listing listing = {search_new(search->engine), mode->set, NULL};
    listing.search->patience = walk * mode->directory->count;
    listing.search->is_cataloguing = true;
    Stop stop = budget_protect(search->budget, list_set, &listing);
    if (stop != STOP_NONE && stop != STOP_ERROR && stop != STOP_SIZE)
        budget_stop(search->budget, stop);
    diagnostics->list.count = before.list.count;
    diagnostics->errors = before.errors;
    return listing.whole;
}

void consider_catalogue(Search *search, Mode *mode) {
    if (mode->purpose != PURPOSE_SEARCH || strchr(mode->pattern, COLUMN_PREFIX))
        return;
    const Table *whole = listed_already(search, mode->set);
    if (!whole && !(whole = listed_now(search, mode)))
        return;
    Relation *rows = mode->directory->catalogue = NEW(search->region, Relation);
    *rows = (Relation){.width = mode->set->width,
                       .cells.items = whole->answers,
                       .count = whole->count,
                       .new_end = whole->count};
    relation_index(search->region, rows, mode->pattern, COLUMN_KNOWN);
}

void answer_from_catalogue(Search *search, const Mode *mode, Table *table) {
    Relation *rows = mode->directory->catalogue;
    Values answers = {0};
    for (uint32_t row = index_find(search->region, rows, rows->indexes, table->key); row != NO_ROW;
         row = rows->indexes->earlier.items[row]) {
        for (size_t i = 0; i < rows->width; i++)
            if (mode->pattern[i] == COLUMN_UNKNOWN)
                PUSH(search->region, answers, relation_row(rows, row)[i]);
        table->count++;
    }
    table->answers = answers.count ? answers.items : table->answers;
    complete_table(search, table);
}
