/* From the notes that a plan takes to an instance's list of premises. */
#include "engine/tables.h"

typedef struct {
    Region *region;
    Premises *premises;
    Map seen; /* within one comprehension: from a fact's hash to 1 + its position */
} Reading;

static int by_order(const void *context, uint64_t a, uint64_t b) {
    (void)context;
    uint32_t first = ((const Note *)pointer_of(a))->part->order,
             second = ((const Note *)pointer_of(b))->part->order;
    return (first > second) - (first < second);
}

static bool is_repeated(Reading *reading, Premise premise) {
    for (uint64_t key = (uint64_t)hash_words(word_of(premise.set), premise.row, premise.set->width) << 1 | 1;;
         key += 2) {
        uint64_t *position = map_at(reading->region, &reading->seen, key);
        if (!*position) {
            *position = reading->premises->count + 1;
            return false;
        }
        const Premise *earlier = &reading->premises->items[*position - 1];
        if (earlier->set == premise.set && words_equal(earlier->row, premise.row, premise.set->width))
            return true;
    }
}

/* It recurses only as deep as the rule's comprehensions nest. */
static void add_notes(Reading *reading, const Note *notes, bool merging) {
    size_t count = 0;
    for (const Note *note = notes; note; note = note->next)
        count++;
    uint64_t *sorted = region_alloc(reading->region, count * sizeof *sorted), *at = sorted + count;
    for (const Note *note = notes; note; note = note->next)
        *--at = word_of(note);
    sort_words(reading->region, sorted, count, by_order, NULL);
    const Part *loop = NULL;
    for (size_t i = 0; i < count; i++) {
        const Note *note = pointer_of(sorted[i]);
        Premise premise = {note->part->kind == PART_JUDGE ? note->part->set : NULL, note->row,
                           note->computed};
        if (note->group && !merging && note->part != loop)
            map_release(reading->region, &reading->seen);
        loop = note->part;
        if (note->group)
            add_notes(reading, note->group, merging || note->part->kind == PART_COLLECT);
        else if (!merging || !is_repeated(reading, premise))
            PUSH(reading->region, *reading->premises, premise);
    }
    region_release(reading->region, sorted, count * sizeof *sorted);
}

void list_premises(Region *region, const Note *notes, Premises *premises) {
    Reading reading = {region, premises, {0}};
    premises->count = 0;
    if (notes)
        add_notes(&reading, notes, false);
    map_release(region, &reading.seen);
}
