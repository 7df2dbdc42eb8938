/* Calls that are looked up in a catalogue of their whole set. One is used if the search has made it anyway,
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
    Effort effort;
    const Table *whole;
} Cataloguing;

static void list_set(void *context) {
    Cataloguing *job = context;
    const Mode *mode = search_mode(job->search, job->set, NULL, false);
    Table *table = mode->plan.outlook == OUTLOOK_FINE ? search_table(job->search, mode, NULL) : NULL;
    job->whole = table && search_complete(job->search, table, job->effort) ? table : NULL;
}

static const Table *listed_already(Search *search, Set *set) {
    char *pattern = memset(region_array(search->region, set->width + 1, 1), COLUMN_UNKNOWN, set->width);
    const Mode *mode = find_mode(&search->planner, (Lookup){set, FROM_SEARCH, pattern});
    const Table *table =
        mode ? find_entry(&search->directories.items[mode->number], NULL, 0, hash_key(NULL, 0))->table : NULL;
    return table && !table->open ? table : NULL;
}

static const Table *listed_now(Search *search, const Mode *mode) {
    uint64_t walk = mode->set->finite && !search->is_cataloguing ? longest_walk(&mode->plan) : 0;
    if (walk < LONG_WALK)
        return NULL;
    /* An error or a huge value in a fact that nobody asked about is not the question's concern. */
    Diagnostics *diagnostics = search->engine->diagnostics, before = *diagnostics;
    Cataloguing job = {search_new(search->engine), mode->set,
                       walk * search->directories.items[mode->number].count, NULL};
    job.search->is_cataloguing = true;
    Stop stop = budget_protect(search->budget, list_set, &job);
    if (stop != STOP_NONE && stop != STOP_ERROR && stop != STOP_SIZE)
        budget_stop(search->budget, stop);
    diagnostics->list.count = before.list.count;
    diagnostics->errors = before.errors;
    return job.whole;
}

void consider_catalogue(Search *search, const Mode *mode) {
    if (mode->recording || strchr(mode->pattern, COLUMN_PREFIX))
        return;
    const Table *whole = listed_already(search, mode->set);
    if (!whole && !(whole = listed_now(search, mode)))
        return;
    Relation *rows = search->directories.items[mode->number].catalogue = NEW(search->region, Relation);
    *rows = (Relation){.width = mode->set->width,
                       .cells.items = whole->answers,
                       .count = whole->count,
                       .new_end = whole->count};
    relation_index(search->region, rows, mode->pattern, COLUMN_KNOWN);
}

void answer_from_catalogue(Search *search, const Mode *mode, Table *table) {
    Relation *rows = search->directories.items[mode->number].catalogue;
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
