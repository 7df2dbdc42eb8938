#include "engine/tables.h"

#include "value/print.h"

enum { BRIEF = 80 };

Search *search_new(Engine *engine) {
    Region *region = engine->diagnostics->region;
    Search *search = NEW(region, Search);
    *search =
        (Search){.engine = engine, .region = region, .budget = region->budget, .planner.region = region};
    return search;
}

Table *search_table(Search *search, Mode *mode, const Value *key) {
    if (!mode->directory)
        open_directory(search, mode);
    uint64_t hash = hash_key(key, mode->key_width);
    Entry *entry = find_entry(mode->directory, key, mode->key_width, hash);
    Table *table = entry->table ? entry->table : add_table(search, mode, key, entry, hash);
    if (!table)
        return NEW(search->region, Table);
    if (table->open && !table->open->frames)
        schedule(search, new_frame(search, table, &mode->plan, table->key, 0));
    return table;
}

static void begin_run(Search *search, Table *table) {
    search->root = table;
    search->stopped = search->fair = false;
    search->cut = NULL;
    search->overflow = NULL;
    search->phase_start = search->budget->work;
    search->deadline = search->phase_end = search->phase_start + DEEP_STEPS;
}

static bool finish_run(Search *search, Table *table) {
    Budget *budget = search->budget;
    for (uint64_t until = search->patience ? budget->work + search->patience : UINT64_MAX;
         table->open && run_agenda(search, until);) {
        insist(search);
        if (!search->stopped)
            sweep(search, table);
    }
    search->root = NULL;
    search->fair = false;
    if (search->stack.count || search->queue.count || search->stuck.count)
        abandon_orphans(search);
    budget_spend(budget, 1);
    return !table->open;
}

bool search_complete(Search *search, Table *table) {
    begin_run(search, table);
    return finish_run(search, table);
}

Facts search_facts(Search *search, Set *set, const bool *known, const Value *row) {
    Mode *mode = plan_call(&search->planner, set, known, PURPOSE_SEARCH);
    Values key = {0}, cells = {0};
    key.items = NEW_ARRAY(search->region, Value, key.capacity = set->width + 1);
    for (size_t i = 0; i < set->width; i++)
        if (mode->pattern[i] == COLUMN_KNOWN)
            PUSH(search->region, key, row[i]);
    Table *table = search_table(search, mode, key.items);
    Facts facts = {.complete = search_complete(search, table)};
    const Value *answer = table->answers;
    for (size_t i = 0; i < table->count; i++) {
        bool agrees = true;
        for (size_t j = 0; j < set->width; j++) {
            PUSH(search->region, cells, mode->pattern[j] == COLUMN_KNOWN ? row[j] : *answer++);
            agrees &= !known || !known[j] || LAST(cells) == row[j];
        }
        facts.count += agrees;
        cells.count = facts.count * set->width;
    }
    facts.cells = rows_sorted(search->region, cells.items, facts.count, set->width);
    RELEASE(search->region, key);
    RELEASE(search->region, cells);
    return facts;
}

bool search_run(Search *search, const Plan *plan, const Value *inputs, Observer observer) {
    if (!search->runner)
        search->runner = NEW(search->region, Table);
    Table *table = search->runner;
    table->open = region_alloc(search->region, sizeof(Open));
    *table->open = (Open){0};
    search->observer = observer;
    begin_run(search, table);
    take_turn(search, new_frame(search, table, plan, inputs, 0));
    if (finish_run(search, table))
        return !search->stopped;
    kill_frames(search, table);
    complete_table(search, table);
    return false;
}

static void add_atoms(Search *search, const Set *set, Relation *relation) {
    Value *row = NEW_ARRAY(search->region, Value, set->width + 1);
    for (size_t i = 0; i < set->rules.count; i++) {
        const Rule *rule = set->rules.items[i];
        if (!is_atom(rule))
            continue;
        for (size_t j = 0; j < set->width; j++)
            row[j] = rule->head.items[j]->value;
        row[set->width] = word_of(rule);
        relation_append(search->region, relation, row);
    }
    relation->new_end = relation->count;
}

Relation *search_rows(Search *search, const Set *set, Rows rows) {
    uint64_t key = word_of(set) + (rows == ROWS_ATOMS ? 1 : rows == ROWS_FIRST ? 2 : 0);
    Relation *relation = pointer_of(map_get(&search->relations, key));
    if (relation)
        return relation;
    relation = NEW(search->region, Relation);
    relation->width = set->width + (rows == ROWS_ATOMS);
    if (rows == ROWS_ATOMS)
        add_atoms(search, set, relation);
    *map_at(search->region, &search->relations, key) = word_of(relation);
    return relation;
}

const char *describe_call(Store *store, const Set *set, const char *pattern, const Value *key) {
    Text text = text_new(store->region);
    text_add(&text, set->role != ROLE_OWN ? set->name : set->valued ? "N" : "");
    bool bracketed = set->arity > 0 && (set->role != ROLE_OWN || set->valued);
    for (size_t i = 0; i < set->width && (i < set->arity || pattern[i] == COLUMN_KNOWN); i++) {
        text_add(&text, i == set->arity ? ") = " : i > 0 ? ", " : bracketed ? "(" : "");
        bracketed &= i < set->arity;
        text_add(&text, pattern[i] == COLUMN_KNOWN ? value_brief(store, *key, BRIEF) : "_");
        key += pattern[i] == COLUMN_PREFIX ? 3 : pattern[i] == COLUMN_KNOWN;
    }
    text_add(&text, bracketed ? ")" : set->role == ROLE_OWN && !set->valued ? " in D" : "");
    return text_string(&text);
}
