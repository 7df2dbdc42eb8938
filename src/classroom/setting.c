/* Choosing the exercises of a quiz. */
#include "classroom/exercise.h"

#include "classroom/samples.h"
#include "classroom/wording.h"
#include "value/collection.h"
#include "value/integer.h"
#include "value/sequence.h"

enum { TRIES = 12, LAST_LAYER = 5, LONGEST_ANSWER = 110, MOST_STEPS = 9, MOST_HEIGHT = 10 };

typedef struct {
    Explainer *explainer;
    Set *set;
    Values samples;
    uint64_t chance;
    Exercises exercises;
    Exercise trial;
    bool choosy; /* an exercise that an axiom answers is refused */
    bool wanted; /* the answer of an ASK_MEMBER */
    bool fits;
} Setter;

static size_t pick(Setter *setter, size_t count) {
    return pick_below(&setter->chance, count);
}

/* The shorter of two, since most elements of a fast-growing set are long. */
static Value pick_sample(Setter *setter) {
    Value first = setter->samples.items[pick(setter, setter->samples.count)];
    Value second = setter->samples.items[pick(setter, setter->samples.count)];
    bool shorter = written_length(setter->explainer, second) + 4 < written_length(setter->explainer, first);
    return shorter ? second : first;
}

static Value altered(Setter *setter, Value value, Value other);

static Value altered_sequence(Setter *setter, Value value) {
    size_t count = size_of(value), at = pick(setter, count), from = pick(setter, count);
    Value *items = region_copy(setter->explainer->region, items_of(value), count * sizeof(Value));
    if (pick(setter, 3) == 0) {
        memmove(items + at, items + at + 1, (--count - at) * sizeof *items);
    } else {
        items[at] = items_of(value)[from];
        items[from] = items_of(value)[at];
    }
    Store *store = setter->explainer->store;
    return kind_of(value) == KIND_SET ? set_value(store, items, count)
                                      : sequence_value(store, kind_of(value), items, count);
}

static Value altered_item(Setter *setter, Value value, Value other, size_t at) {
    bool alike = is_object(other) && object_of(other)->shape == object_of(value)->shape &&
                 size_of(other) == size_of(value);
    Value *items = region_copy(setter->explainer->region, items_of(value), size_of(value) * sizeof(Value));
    items[at] = altered(setter, items[at], alike ? items_of(other)[at] : other);
    return store_object(setter->explainer->store, object_of(value)->shape, items, size_of(value));
}

/* A near miss: a slip in the value, or what another element has in its place. Samples are short, so this
 * recursion is shallow. */
static Value altered(Setter *setter, Value value, Value other) {
    Kind kind = kind_of(value);
    if (kind == KIND_INTEGER && (value == other || !is_integer(other) || pick(setter, 2)))
        return integer_add(setter->explainer->store, value, small_value(pick(setter, 3) ? 1 : 2));
    if (kind <= KIND_INTEGER || kind == KIND_MAP || size_of(value) == 0 || pick(setter, 4) == 0)
        return other;
    return kind == KIND_TERM || kind == KIND_TUPLE
               ? altered_item(setter, value, other, pick(setter, size_of(value)))
               : altered_sequence(setter, value);
}

static Value near_miss(Setter *setter, Value element) {
    const Set *set = setter->set;
    Value other = pick_sample(setter);
    if (set->width == 1)
        return altered(setter, element, other);
    return altered_item(setter, element, other, set->valued ? set->arity : pick(setter, set->width));
}

static Value pick_subject(Setter *setter, ExerciseKind kind) {
    if (kind == ASK_LAYER || kind == ASK_ADDITIONS)
        return small_value((int64_t)pick(setter, LAST_LAYER) + (kind == ASK_LAYER ? 1 : 2));
    Value element = pick_sample(setter);
    if (kind == ASK_MEMBER && !setter->wanted)
        return near_miss(setter, element);
    if ((kind == ASK_CANDIDATES || kind == ASK_VALUE) && setter->set->valued)
        return element_value(setter->explainer->store, items_of(element), setter->set->arity);
    return element;
}

static bool is_fit(const Setter *setter, Value solution) {
    int64_t least = setter->choosy ? 2 : 1;
    switch (setter->trial.kind) {
    case ASK_MEMBER: return !setter->choosy || small_of(solution) == setter->wanted;
    case ASK_HEIGHT: return small_of(solution) >= least && small_of(solution) <= MOST_HEIGHT;
    case ASK_DERIVATION: return small_of(solution) > least && small_of(solution) <= MOST_STEPS;
    case ASK_VALUE: return true;
    default: return size_of(solution) > 0;
    }
}

static void try_exercise(void *context) {
    Setter *setter = context;
    Value solution = solution_of(setter->explainer, &setter->trial);
    setter->fits =
        solution && written_length(setter->explainer, solution) <= LONGEST_ANSWER && is_fit(setter, solution);
}

/* Exercises on one subject would give each other away. */
static bool is_taken(const Setter *setter) {
    const Exercise *trial = &setter->trial;
    bool taken = false;
    for (size_t i = 0; i < setter->exercises.count; i++) {
        const Exercise *other = &setter->exercises.items[i];
        taken |= other->subject == trial->subject &&
                 (other->kind == trial->kind ||
                  (setter->choosy && (other->kind <= ASK_ADDITIONS) == (trial->kind <= ASK_ADDITIONS)));
    }
    return taken;
}

static bool add_exercise(Setter *setter, ExerciseKind kind) {
    setter->wanted = pick(setter, 2);
    for (size_t tries = 0, failures = 0; tries < TRIES && failures < 3; tries++) {
        setter->trial = (Exercise){kind, setter->set, pick_subject(setter, kind)};
        setter->choosy = tries < TRIES - 3;
        setter->fits = false;
        if (!is_taken(setter))
            failures += !within(setter->explainer, EXERCISE_ALLOWANCE, try_exercise, setter);
        if (setter->fits) {
            PUSH(setter->explainer->region, setter->exercises, setter->trial);
            return true;
        }
    }
    return false;
}

static bool is_possible(const QuizRequest *request, ExerciseKind kind) {
    const Set *set = request->set;
    return (kind != ASK_VALUE || set->valued) && (kind != ASK_DERIVATION || request->on_paper) &&
           (kind > ASK_ADDITIONS || !request->goal) && set->arity > 0;
}

Exercises make_exercises(Explainer *explainer, const QuizRequest *request) {
    static const ExerciseKind ORDER[] = {ASK_LAYER,      ASK_CANDIDATES, ASK_VALUE,     ASK_MEMBER,
                                         ASK_HEIGHT,     ASK_DERIVATION, ASK_ADDITIONS, ASK_MEMBER,
                                         ASK_CANDIDATES, ASK_VALUE};
    Setter setter = {explainer, request->set, find_samples(explainer, request->set, request->goal),
                     .chance = hash_step(0, request->seed)};
    bool spent[COUNT_OF(ORDER)] = {false};
    for (size_t turn = 0, left = COUNT_OF(ORDER);
         setter.samples.count && left > 0 && setter.exercises.count < request->count; turn++) {
        size_t at = turn % COUNT_OF(ORDER);
        if (spent[at])
            continue;
        spent[at] = !is_possible(request, ORDER[at]) || !add_exercise(&setter, ORDER[at]);
        left -= spent[at];
    }
    return setter.exercises;
}
