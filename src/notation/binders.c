#include "notation/binders.h"

#include "notation/sorts.h"
#include "value/collection.h"
#include "value/sequence.h"

typedef struct {
    Store *store;
    const Notation *notation;
    bool all; /* every string counts as free, and has no kind */
} Binders;

/* A value, with the sort of the place where it stands. */
typedef struct {
    const Sort *sort;
    Value value;
} Subject;

typedef VECTOR(Subject) Subjects;

static bool has_items(Value value) {
    return kind_of(value) > KIND_STRING && size_of(value) > 0;
}

/* NULL unless it is a term of some form. */
static const Production *production_of(const Binders *binders, Subject subject) {
    if (kind_of(subject.value) != KIND_TERM)
        return NULL;
    const Production *own = form_in(subject.sort->widest, constructor_of(subject.value));
    const Form *form = own ? NULL : form_of(binders->notation, constructor_of(subject.value));
    return form ? form->productions.items[0] : own;
}

static Subject item_of(const Binders *binders, Subject subject, const Production *production, size_t index) {
    static const SortKind CONTAINERS[] = {
        [KIND_LIST] = SORT_LIST, [KIND_SET] = SORT_SET, [KIND_MAP] = SORT_MAP};
    Kind kind = kind_of(subject.value);
    const Sort *container = kind >= KIND_LIST ? member_of_kind(subject.sort, CONTAINERS[kind]) : NULL;
    const Sort *sort = production  ? hole_at(production, index)->sort
                       : container ? container->parts[kind == KIND_MAP ? index % 2 : 0]
                                   : binders->notation->any;
    return (Subject){sort, items_of(subject.value)[index]};
}

static bool is_occurrence(Subject subject) {
    return kind_of(subject.value) == KIND_STRING && subject.sort->kind != SORT_STRINGS && subject.sort->names;
}

/* A name with its kind, as a value. */
static Value tagged(const Binders *binders, const Sort *sort, Value name) {
    return tuple_value(binders->store, (Value[]){small_value(sort->names->number), name}, 2);
}

static Value bound_name(const Binders *binders, const Production *production, const Value *items,
                        size_t place) {
    return tagged(binders, hole_at(production, place)->sort, items[place]);
}

static uint32_t binders_of(const Production *production, size_t place) {
    return production && production->binds ? hole_at(production, place)->binders : 0;
}

static Map *free_memo(const Binders *binders, const Sort *sort) {
    return store_memo(binders->store, binders->all ? (const void *)&binders->notation->forms : &sort->names);
}

/* Its free names with their kinds, or NO_VALUE if those of its items must be found first. */
static Value known_free(const Binders *binders, Subject subject) {
    if (has_items(subject.value))
        return map_get(free_memo(binders, subject.sort), subject.value);
    Value name = binders->all             ? (kind_of(subject.value) == KIND_STRING ? subject.value : NO_VALUE)
                 : is_occurrence(subject) ? tagged(binders, subject.sort, subject.value)
                                          : NO_VALUE;
    return set_value(binders->store, &name, name != NO_VALUE);
}

static Value join_free(const Binders *binders, Subject subject, const Production *production) {
    Store *store = binders->store;
    Values all = {0};
    for (size_t i = 0; i < size_of(subject.value); i++) {
        Value free = known_free(binders, item_of(binders, subject, production, i));
        for (size_t j = 0; j < size_of(free); j++) {
            bool bound = false;
            for (uint32_t mask = binders->all ? 0 : binders_of(production, i), place = 0; mask;
                 mask >>= 1, place++)
                bound |= (mask & 1) &&
                         bound_name(binders, production, items_of(subject.value), place) == items_of(free)[j];
            if (!bound)
                PUSH(store->region, all, items_of(free)[j]);
        }
    }
    Value set = set_value(store, all.items, all.count);
    RELEASE(store->region, all);
    return set;
}

static Value free_of(const Binders *binders, Subject whole) {
    Region *region = binders->store->region;
    Value found = known_free(binders, whole);
    Subjects pending = {0};
    if (!found)
        PUSH(region, pending, whole);
    while (pending.count) {
        Subject subject = LAST(pending);
        const Production *production = production_of(binders, subject);
        size_t before = pending.count;
        budget_spend(region->budget, size_of(subject.value));
        for (size_t i = 0; i < size_of(subject.value); i++) {
            Subject item = item_of(binders, subject, production, i);
            if (has_items(item.value) && !known_free(binders, item))
                PUSH(region, pending, item);
        }
        if (pending.count > before)
            continue;
        found = join_free(binders, POP(pending), production);
        *map_at(region, free_memo(binders, subject.sort), subject.value) = found;
    }
    RELEASE(region, pending);
    return found;
}

static bool is_free_in(const Binders *binders, Value name, Subject subject) {
    return collection_contains(binders->store, free_of(binders, subject), name);
}

Value free_names(Store *store, const Sort *sort, Value value) {
    Value free = free_of(&(Binders){store, sort->notation, false}, (Subject){sort, value});
    Values names = {0};
    for (size_t i = 0; i < size_of(free); i++)
        PUSH(store->region, names, items_of(items_of(free)[i])[1]);
    Value set = set_value(store, names.items, names.count);
    RELEASE(store->region, names);
    return set;
}

typedef struct {
    const Binders *binders;
    Value name; /* with its kind */
    Value replacement;
    Value capturable; /* the free names of that */
    Map done;         /* by sort and value */
} Substitution;

static Value run_substitution(Substitution *substitution, Subject whole);

static bool occurs_anywhere(const Binders *binders, Value name, Value value) {
    return is_free_in(&(Binders){binders->store, binders->notation, true}, name,
                      (Subject){binders->notation->any, value});
}

/* Of two binders of one name over an item, as in `fix f f. e`, the later one counts. */
static bool binds_in(const Binders *binders, const Production *production, const Value *items, size_t place,
                     size_t index) {
    uint32_t mask = binders_of(production, index) >> place;
    bool binds = mask & 1;
    for (size_t later = place + 1; binds && (mask >>= 1); later++)
        binds = !(mask & 1) || bound_name(binders, production, items, later) !=
                                   bound_name(binders, production, items, place);
    return binds;
}

/* The new name occurs nowhere in the term, so renaming to it makes no other binder change. */
static void rename_binder(const Substitution *outer, const Production *production, Value *items,
                          size_t place) {
    const Binders *binders = outer->binders;
    Store *store = binders->store;
    const Sort *names = hole_at(production, place)->sort;
    Value term = tuple_value(store, items, production->form->arity), fresh = items[place];
    do
        fresh = sequence_join(store, (Value[]){fresh, string_value(store, "'", 1)}, 2);
    while (collection_contains(store, outer->capturable, tagged(binders, names, fresh)) ||
           occurs_anywhere(binders, fresh, term));
    for (size_t i = 0; i < production->form->arity; i++) {
        Substitution renaming = {
            binders, bound_name(binders, production, items, place), fresh, set_value(store, NULL, 0), {0}};
        if (binds_in(binders, production, items, place, i))
            items[i] = run_substitution(&renaming, (Subject){hole_at(production, i)->sort, items[i]});
    }
    items[place] = fresh;
}

/* Whether the name is to be replaced in this item; if so, no binder over it captures any more. */
static bool enter_item(const Substitution *substitution, Subject subject, const Production *production,
                       Value *items, size_t index) {
    const Binders *binders = substitution->binders;
    uint32_t mask = binders_of(production, index);
    for (uint32_t place = 0; place < MAX_ITEMS_IN_FORM && mask >> place; place++)
        if ((mask >> place & 1) && bound_name(binders, production, items, place) == substitution->name)
            return false;
    if (!is_free_in(binders, substitution->name, item_of(binders, subject, production, index)))
        return false;
    for (uint32_t place = 0; place < MAX_ITEMS_IN_FORM && mask >> place; place++)
        if ((mask >> place & 1) && collection_contains(binders->store, substitution->capturable,
                                                       bound_name(binders, production, items, place)))
            rename_binder(substitution, production, items, place);
    return true;
}

/* A value whose items are being replaced. All its binders are renamed before any item is entered. */
typedef struct {
    Subject subject;
    const Production *production;
    Value *items;
    bool *entered;
    size_t next;
} Rebuilding;

static Rebuilding rebuilding_of(const Binders *binders, Subject subject) {
    Region *region = binders->store->region;
    size_t count = size_of(subject.value);
    return (Rebuilding){subject, production_of(binders, subject),
                        region_copy(region, items_of(subject.value), count * sizeof(Value)),
                        region_alloc(region, count), 0};
}

static Rebuilding start_rebuilding(const Substitution *substitution, Subject subject) {
    Rebuilding rebuilding = rebuilding_of(substitution->binders, subject);
    for (size_t i = 0; i < size_of(subject.value); i++)
        rebuilding.entered[i] = enter_item(substitution, subject, rebuilding.production, rebuilding.items, i);
    return rebuilding;
}

static Value finish_rebuilding(Store *store, const Rebuilding *rebuilding) {
    Value old = rebuilding->subject.value;
    size_t count = size_of(old);
    Value value = kind_of(old) == KIND_LIST  ? sequence_value(store, KIND_LIST, rebuilding->items, count)
                  : kind_of(old) == KIND_SET ? set_value(store, rebuilding->items, count)
                  : kind_of(old) == KIND_MAP
                      ? map_value(store, rebuilding->items, count)
                      : store_object(store, object_of(old)->shape, rebuilding->items, count);
    region_release(store->region, rebuilding->items, count * sizeof(Value));
    region_release(store->region, rebuilding->entered, count);
    return value;
}

/* A user's value is a pointer of at most 48 bits, and there are fewer than 2^16 sorts. */
static uint64_t key_of(Subject subject) {
    return subject.value ^ (uint64_t)subject.sort->number << 48;
}

static Value run_substitution(Substitution *substitution, Subject whole) {
    const Binders *binders = substitution->binders;
    Region *region = binders->store->region;
    if (!is_free_in(binders, substitution->name, whole) || !has_items(whole.value))
        return is_free_in(binders, substitution->name, whole) ? substitution->replacement : whole.value;
    VECTOR(Rebuilding) open = {0};
    PUSH(region, open, start_rebuilding(substitution, whole));
    Value value = whole.value;
    while (open.count && value) {
        Rebuilding *top = &LAST(open);
        budget_spend(region->budget, 1);
        if (top->next == size_of(top->subject.value)) {
            value = *map_at(region, &substitution->done, key_of(top->subject)) =
                finish_rebuilding(binders->store, &POP(open));
            continue;
        }
        Subject item = {item_of(binders, top->subject, top->production, top->next).sort,
                        top->items[top->next]};
        Value replaced = !top->entered[top->next] ? item.value
                         : has_items(item.value)  ? map_get(&substitution->done, key_of(item))
                                                  : substitution->replacement;
        if (replaced)
            top->items[top->next++] = replaced;
        else
            PUSH(region, open, start_rebuilding(substitution, item));
    }
    RELEASE(region, open);
    region_release(region, substitution->done.entries, substitution->done.capacity * sizeof(MapEntry));
    return value;
}

Value substitute(Store *store, const Sort *sort, Value value, const Sort *replacing, Value name,
                 Value replacement) {
    Binders binders = {store, sort->notation, false};
    if (kind_of(name) != KIND_STRING)
        return NO_VALUE;
    Substitution substitution = {&binders,
                                 tagged(&binders, replacing, name),
                                 replacement,
                                 free_of(&binders, (Subject){replacing, replacement}),
                                 {0}};
    return run_substitution(&substitution, (Subject){sort, value});
}

/* The binders around a value, innermost first. */
typedef struct Binding {
    Value name;
    const struct Binding *outer;
} Binding;

typedef struct {
    Rebuilding rebuilding;
    const Binding *around;
} Unnaming;

/* A value's nameless form has no name at a binder, and the distance to its binder for a bound name. */
static Map *nameless_memo(const Binders *binders, const Sort *sort) {
    return store_memo(binders->store, &sort->has_binders);
}

static bool stands_alone(const Binders *binders, Subject subject, const Binding *around) {
    return !around || size_of(free_of(binders, subject)) == 0;
}

/* NO_VALUE if those of its items must be found first. */
static Value known_nameless(const Binders *binders, Subject subject, const Binding *around) {
    if (has_items(subject.value))
        return stands_alone(binders, subject, around)
                   ? map_get(nameless_memo(binders, subject.sort), subject.value)
                   : NO_VALUE;
    if (!is_occurrence(subject))
        return subject.value;
    Value name = tagged(binders, subject.sort, subject.value);
    int64_t distance = 0;
    for (; around && around->name != name; around = around->outer, distance++)
        budget_spend(binders->store->budget, 1);
    return around ? tuple_value(binders->store, (Value[]){small_value(distance), small_value(0)}, 2)
                  : subject.value;
}

static bool is_binder(const Production *production, size_t place) {
    uint32_t all = 0;
    for (size_t i = 0; production && i < production->form->arity; i++)
        all |= binders_of(production, i);
    return all && (all >> place & 1);
}

static const Binding *around_next(const Binders *binders, const Unnaming *whole) {
    const Rebuilding *it = &whole->rebuilding;
    const Binding *around = whole->around;
    for (uint32_t mask = binders_of(it->production, it->next), place = 0; mask; mask >>= 1, place++)
        if (mask & 1)
            around = region_copy(
                binders->store->region,
                &(Binding){bound_name(binders, it->production, items_of(it->subject.value), place), around},
                sizeof(Binding));
    return around;
}

/* NO_VALUE for a map with two keys that differ only in bound names, and have different values. */
static Value nameless(const Binders *binders, Subject whole) {
    Region *region = binders->store->region;
    Value value = known_nameless(binders, whole, NULL);
    VECTOR(Unnaming) open = {0};
    if (!value)
        PUSH(region, open, (Unnaming){rebuilding_of(binders, whole), NULL});
    while (open.count) {
        Unnaming *top = &LAST(open);
        Rebuilding *it = &top->rebuilding;
        budget_spend(region->budget, 1);
        if (it->next == size_of(it->subject.value)) {
            value = finish_rebuilding(binders->store, it);
            if (stands_alone(binders, it->subject, top->around))
                *map_at(region, nameless_memo(binders, it->subject.sort), it->subject.value) = value;
            if (--open.count == 0 || !value)
                break;
            it = &LAST(open).rebuilding;
            it->items[it->next++] = value;
            continue;
        }
        Subject item = item_of(binders, it->subject, it->production, it->next);
        const Binding *around = around_next(binders, top);
        value = is_binder(it->production, it->next) ? small_value(0) : known_nameless(binders, item, around);
        if (value)
            it->items[it->next++] = value;
        else
            PUSH(region, open, (Unnaming){rebuilding_of(binders, item), around});
    }
    RELEASE(region, open);
    return value;
}

/* Item by item would not do, since the order of a set's members depends on their bound names. */
bool alpha_equal(Store *store, const Sort *sort, Value a, Value b) {
    Binders binders = {store, sort->notation, false};
    if (a == b)
        return true;
    Value first = nameless(&binders, (Subject){sort, a});
    return first && first == nameless(&binders, (Subject){sort, b});
}
