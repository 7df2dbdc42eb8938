/* From the notes that a plan takes to an instance's list of premises. */
#include "engine/search.h"

typedef struct {
    Region *region;
    Premises *premises;
    Map seen; /* within one comprehension: from a fact's hash to 1 + its position */
} Listing;

static int by_order(const void *context, uint64_t a, uint64_t b) {
    (void)context;
    uint32_t first = ((const Note *)pointer_of(a))->part->order,
             second = ((const Note *)pointer_of(b))->part->order;
    return (first > second) - (first < second);
}

static bool is_repeated(Listing *listing, Premise premise) {
    for (uint64_t key = (uint64_t)hash_words(word_of(premise.set), premise.row, premise.set->width) << 1 | 1;;
         key += 2) {
        uint64_t *position = map_at(listing->region, &listing->seen, key);
        if (!*position) {
            *position = listing->premises->count + 1;
            return false;
        }
        const Premise *earlier = &listing->premises->items[*position - 1];
        if (earlier->set == premise.set && words_equal(earlier->row, premise.row, premise.set->width))
            return true;
    }
}

static void forget(Listing *listing) {
    region_release(listing->region, listing->seen.entries, listing->seen.capacity * sizeof(MapEntry));
    listing->seen = (Map){0};
}

/* It recurses only as deep as the rule's comprehensions nest. */
static void add_notes(Listing *listing, const Note *notes, bool merging) {
    size_t count = 0;
    for (const Note *note = notes; note; note = note->next)
        count++;
    uint64_t *sorted = region_alloc(listing->region, count * sizeof *sorted), *at = sorted + count;
    for (const Note *note = notes; note; note = note->next)
        *--at = word_of(note);
    sort_words(listing->region, sorted, count, by_order, NULL);
    const Part *loop = NULL;
    for (size_t i = 0; i < count; i++) {
        const Note *note = pointer_of(sorted[i]);
        Premise premise = {note->group ? NULL : note->part->set, note->row, note->computed};
        if (note->group && !merging && note->part != loop)
            forget(listing);
        loop = note->part;
        if (note->group)
            add_notes(listing, note->group, merging || note->part->kind == PART_COLLECT);
        else if (!merging || !is_repeated(listing, premise))
            PUSH(listing->region, *listing->premises, premise);
    }
    region_release(listing->region, sorted, count * sizeof *sorted);
}

void list_premises(Region *region, const Note *notes, Premises *premises) {
    Listing listing = {region, premises, {0}};
    premises->count = 0;
    if (notes)
        add_notes(&listing, notes, false);
    forget(&listing);
}
