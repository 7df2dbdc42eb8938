/* When a search takes detours. They get a share of its steps. That is tiny while it finds facts at a good
 * pace, since the layers would have to find them too, or while it descends towards smaller calls. Otherwise
 * it is large, so that the search costs a fixed multiple of its best detour. */
#include "engine/stalls.h"

#ifdef INDUCT_RESTLESS
enum { LEAST_SHARE = 1 };
#else
enum { LEAST_SHARE = 256 };
#endif

enum {
    STEPS_PER_FACT = 256, /* at a good pace */
    MUCH_DEEPER = 64,
    DIRECT_STEPS = 16, /* so many of a direct run count as one, since a detour's are dearer */
    NEAR_ROOT = 16,
    WEIGHED = 256,      /* values in a key */
    STEPS_PER_TABLE = 4 /* for applying a catalogue, which looks at all that are open */
};

static uint64_t magnitude(Value value) {
    return is_small(value) ? (uint64_t)(small_of(value) < 0 ? -small_of(value) : small_of(value))
           : kind_of(value) >= KIND_STRING ? size_of(value)
                                           : UINT64_MAX;
}

/* A prefix has less and less of its sequence left. */
bool is_smaller(const Mode *mode, const Value *key, const Value *other) {
    for (size_t i = 0, at = 0; mode->pattern[i]; at += key_words(mode->pattern[i++])) {
        if (mode->pattern[i] == COLUMN_PREFIX && key[at + 2] != other[at + 2])
            return key[at + 2] > other[at + 2];
        if (mode->pattern[i] == COLUMN_KNOWN && magnitude(key[at]) != magnitude(other[at]))
            return magnitude(key[at]) < magnitude(other[at]);
    }
    return false;
}

static const Frame *running_frame(const Search *search) {
    const Frame *frame = search->stack.count   ? LAST(search->stack)
                         : search->queue.count ? pointer_of(search->queue.items[0].item)
                                               : NULL;
    return frame && frame->table && frame->table->open->mode ? frame : NULL;
}

static void note_open(Search *search, Table *table) {
    Directory *directory = table->open->mode ? &search->directories.items[table->open->mode->number] : NULL;
    if (directory && !is_live(directory->eldest))
        directory->eldest = table;
}

/* A table that was abandoned and has started again is nobody's eldest yet. */
static void look_near_root(Search *search) {
    Table *near[NEAR_ROOT] = {search->root};
    for (size_t i = 0, count = is_live(search->root), frames = 0; i < count; i++) {
        note_open(search, near[i]);
        for (const Frame *frame = near[i]->open->frames; frame && frames++ < NEAR_ROOT; frame = frame->next)
            for (uint32_t choice = frame->choice; choice && count < NEAR_ROOT;
                 choice = choice_before(frame, choice))
                if (is_live(awaited_at(frame, choice)))
                    near[count++] = awaited_at(frame, choice);
    }
}

/* Its magnitude with those of all values in it; UINT64_MAX if they are more than `*room`. */
static uint64_t weight(Value value, size_t *room) {
    uint64_t sum = magnitude(value);
    bool holds = is_object(value) && (kind_of(value) == KIND_TERM || kind_of(value) == KIND_TUPLE);
    for (size_t i = 0; holds && i < size_of(value); i++)
        if (*room == 0 ||
            (--*room, __builtin_add_overflow(sum, weight(object_of(value)->items[i], room), &sum)))
            return UINT64_MAX;
    return sum;
}

/* Whether the call is larger than all before it. A search that only goes deep in a finite graph has few such.
 */
static bool is_heaviest(Suspect *suspect, const Mode *mode, const Value *key) {
    uint64_t sum = 0;
    size_t room = WEIGHED;
    for (size_t i = 0, at = 0; mode->pattern[i]; at += key_words(mode->pattern[i++]))
        if (mode->pattern[i] == COLUMN_KNOWN && __builtin_add_overflow(sum, weight(key[at], &room), &sum))
            return true;
    bool heaviest = sum > suspect->weight || sum == UINT64_MAX;
    suspect->weight = heaviest ? sum : suspect->weight;
    return heaviest;
}

typedef enum { COURSE_LEVEL, COURSE_DESCENDING, COURSE_CLIMBING } Course;

/* Compares the call that runs with the one that ran at an earlier look. */
static Course follow_course(Search *search, Stalls *stalls, const Frame *frame) {
    Table *table = frame->table;
    const Mode *mode = table->open->mode;
    Suspect *suspect = &stalls->suspects.items[mode->number];
    const Table *earlier = suspect->running;
    suspect->running = table;
    note_open(search, table);
    if (!suspect->changes)
        suspect->changes = NEW_ARRAY(search->region, uint32_t, mode->key_width);
    for (size_t i = 0; earlier && i < mode->key_width; i++)
        suspect->changes[i] += table->key[i] != earlier->key[i];
    if (is_run(frame->plan))
        return has_climbed(frame) ? COURSE_CLIMBING : COURSE_DESCENDING;
    if (table->open->depth <= stalls->depth + MUCH_DEEPER)
        return COURSE_LEVEL;
    stalls->depth = table->open->depth;
    if (!earlier || is_smaller(mode, table->key, earlier->key))
        return COURSE_DESCENDING;
    return is_heaviest(suspect, mode, table->key) ? COURSE_CLIMBING : COURSE_LEVEL;
}

/* Judges the steps since the last look by where they have led. */
static void take_stock(Search *search, Stalls *stalls, uint64_t steps) {
    const Frame *frame = running_frame(search);
    Table *table = frame ? frame->table : NULL;
    Course course = frame ? follow_course(search, stalls, frame) : COURSE_LEVEL;
    if (frame && is_run(frame->plan))
        steps /= DIRECT_STEPS;
    uint64_t facts = search->budget->facts, found = facts > stalls->facts ? facts - stalls->facts : 0;
    uint64_t excused = course == COURSE_LEVEL        ? found * STEPS_PER_FACT
                       : course == COURSE_DESCENDING ? steps
                                                     : 0;
    stalls->running = table;
    stalls->facts = facts;
    if (table && is_parsing(table->open->mode))
        return;
    stalls->steps += steps;
    stalls->wasted += steps > excused ? steps - excused : 0;
    stalls->climbed += course == COURSE_CLIMBING ? steps : 0;
}

static uint64_t at_most(uint64_t steps, uint64_t most) {
    return steps < most ? steps : most;
}

/* The shares shrink in the end, since a search that has gone on for seconds may well need the others too. */
static uint64_t credit(const Stalls *stalls, bool reordering) {
    uint64_t wasted = stalls->wasted, earned = stalls->steps / LEAST_SHARE;
    if (reordering)
        earned += at_most(stalls->climbed, EFFORT_THOROUGH / 8) / 8;
    else
        earned +=
            (at_most(wasted, EFFORT_THOROUGH / 4) + at_most(wasted, 2 * EFFORT_THOROUGH)) / 2 + wasted / 16;
    return earned > stalls->spent[reordering] ? earned - stalls->spent[reordering] : 0;
}

/* Once a search has taken a while in a game on a fixed board, the layers get one long try. */
static void solve_backwards(Search *search, Stalls *stalls) {
    for (size_t i = 0;
         stalls->steps > 2 * EFFORT_BRIEF && !search->engine->outing && i < stalls->suspects.count; i++) {
        Suspect *suspect = &stalls->suspects.items[i];
        Set *set = search->planner.modes.items[i]->set;
        if (suspect->judged || !is_live(suspect->eldest))
            continue;
        suspect->judged = true;
        Findings *findings = search->engine->findings;
        if (is_ordinary(set) && is_retrograde(search->region, set) &&
            !(*map_at(findings->region, &findings->solved, set->component + UINT64_C(1)))++)
            take_detour(search, &(Detour){DETOUR_LAYERS, set, .tries = 0}, NULL, 3 * EFFORT_THOROUGH);
    }
}

void look_for_stalls(Search *search, uint64_t steps) {
    if (search->planner.stand_ins.count)
        return;
    if (!search->stalls)
        search->stalls = NEW(search->region, Stalls);
    Stalls *stalls = search->stalls;
    while (stalls->suspects.count < search->directories.count)
        PUSH(search->region, stalls->suspects, (Suspect){0});
    look_near_root(search);
    take_stock(search, stalls, steps);
    solve_backwards(search, stalls);
    const Findings *findings = search->engine->findings;
    for (int reordering = 0; reordering < 2; reordering++)
        while (search->catalogued == findings->count &&
               try_route(search, reordering, credit(stalls, reordering)))
            continue;
    if (search->catalogued != findings->count)
        stalls->spent[false] += STEPS_PER_TABLE * apply_catalogues(search);
    for (size_t i = 0; i < stalls->suspects.count; i++) {
        Directory *directory = &search->directories.items[i];
        stalls->suspects.items[i].eldest = directory->eldest =
            is_live(directory->eldest) ? directory->eldest : NULL;
    }
}

bool is_stalling(const Search *search) {
    return search->stalls && search->stalls->wasted > search->stalls->steps / 2;
}
