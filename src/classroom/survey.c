#include "classroom/survey.h"

#include "classroom/allowance.h"
#include "classroom/instances.h"
#include "classroom/outline.h"
#include "classroom/universe.h"
#include "classroom/workshop.h"
#include "explain/provisos.h"
#include "value/schema.h"

/* The values have no end, so a command without limits is taken to have these. */
enum { USUAL_SECONDS = 20, USUAL_BYTES = 1 << 30 };
enum { FIRST_ROOM = 8 << 20, INSTANCES = 3 };
enum { LONGEST_GAP = 64 }; /* after so many sizes without a value, there are taken to be no more */

/* One way through the values. */
typedef struct {
    Sort **sorts;
    size_t width;
    bool open;     /* the sides are asked what they have in one more place */
    uint64_t size; /* the next one */
    uint64_t gap, work;
    struct Tally {
        uint64_t size, count, undecided;
        Value last, first_undecided;
    } now, finished; /* the latter up to the last size that was finished and had a value */
} Course;

/* Where one side answers. */
typedef struct {
    Workshop *workshop;
    size_t room;
    uint64_t values, work, values_before; /* since it was last cleared, and the time before */
    uint64_t credit;                      /* steps for finding again what was forgotten */
    uint64_t dearest;                     /* the steps of an answer */
    bool let_down;                        /* an answer has failed to come */
} Bench;

typedef struct {
    Contest *contest;
    Side *key;
    Region *region;
    Sorting sorting;
    Universe universe;
    Course calls, elements, *course;
    uint64_t last_size;
    Bench benches[2];
    bool has_member;
    uint64_t bound; /* of the longest walks whose layers have been tried */
} Survey;

typedef struct {
    Explainer *explainer;
    Set *set;
    const Value *row;
    Effort effort;
    Facts facts;
} Query;

static Bench *bench_of(Survey *survey, const Side *side) {
    return &survey->benches[side != survey->key];
}

static void run_query(void *context) {
    Query *query = context;
    bool complete;
    Answers answers = answers_within(query->explainer, query->set, query->row, query->effort, &complete);
    /* Two lists of answers could not be compared without their conditions. */
    for (size_t i = 0; answers.schemas && i < answers.count; i++)
        complete &= is_unconditional(query->explainer, query->set, answers.schemas[i]);
    query->facts = (Facts){answers.cells, answers.count, complete};
}

/* Larger values may well cost more. But where searches do not end, they must not take all the time. */
static Facts ask_side(Survey *survey, const Side *side, Value *row) {
    if (!row)
        return (Facts){.complete = true};
    Bench *bench = bench_of(survey, side);
    uint64_t before = survey->region->budget->work;
    Query query = {bench->workshop->explainer, side->set, row,
                   .effort = effort_beyond(EFFORT_LEAST + bench->credit, bench->dearest)};
    within(query.explainer, (Allowance){.forgiving = true}, run_query, &query);
    if (!query.facts.complete && !bench->let_down) {
        query.effort += EFFORT_BRIEF;
        within(query.explainer, (Allowance){.share = 0.5, .forgiving = true}, run_query, &query);
    }
    uint64_t spent = survey->region->budget->work - before;
    survey->has_member |= query.facts.count > 0;
    bench->let_down |= !query.facts.complete;
    bench->credit -= spent < bench->credit ? spent : bench->credit;
    bench->work += spent;
    if (query.facts.complete && spent > bench->dearest)
        bench->dearest = spent;
    region_release(survey->region, row, side->set->width * sizeof *row);
    return query.facts;
}

/* Tables are forgotten when they fill their room. If it fills up again much sooner, then the rules need them,
 * and get more room. */
static void tidy(Bench *bench) {
    bench->values++;
    if (bench->workshop->region.bytes < bench->room)
        return;
    if (2 * bench->values <= bench->values_before) {
        bench->room *= 4;
        return;
    }
    workshop_clear(bench->workshop);
    bench->credit = effort_beyond(0, bench->work);
    bench->values_before = bench->values;
    bench->values = bench->work = 0;
}

/* Of an element that the side has, given the other's answer. False if that leaves the matter open. */
static bool judge(Survey *survey, Side *side, Value element, Facts answer) {
    if (answer.count)
        return true;
    Suspect *suspect = add_suspect(survey->contest, side, element);
    if (answer.complete)
        convict(survey->contest, suspect);
    return answer.complete;
}

static bool cross_check(Survey *survey, Side *side, const Value *row) {
    Value element = element_value(side->explainer->store, row, side->set->width);
    Value *asked = row_in(side->other, translate(&side->outward, element));
    return judge(survey, side, element, ask_side(survey, side->other, asked));
}

/* A fact with logic variables is tried by a few of its instances, which cannot show that the other side has
 * all. */
static bool cross_check_any(Survey *survey, Side *side, const Value *row) {
    if (!is_schematic(side->explainer->store, row, side->set->width))
        return cross_check(survey, side, row);
    for (size_t variant = 0; variant < INSTANCES; variant++) {
        const Value *instance =
            ground_instance(bench_of(survey, side)->workshop->explainer, side->set, row, variant);
        if (instance)
            cross_check(survey, side, instance);
    }
    return false;
}

static bool try_element(Survey *survey, Value element) {
    Side *key = survey->key, *student = key->other;
    Value translated = translate(&key->outward, element);
    Facts keys = ask_side(survey, key, row_in(key, element));
    Facts students = ask_side(survey, student, row_in(student, translated));
    return keys.count       ? judge(survey, key, element, students)
           : students.count ? judge(survey, student, translated, keys)
                            : keys.complete && students.complete;
}

static bool try_call(Survey *survey, const Value *arguments) {
    Side *sides = survey->contest->sides;
    size_t width = sides[0].set->width;
    Facts facts[2];
    for (size_t i = 0; i < 2; i++) {
        Value *row = NEW_ARRAY(survey->region, Value, width);
        for (size_t j = 0; j + 1 < width; j++)
            row[j] = i ? translate(&sides[0].outward, arguments[j]) : arguments[j];
        facts[i] = ask_side(survey, &sides[i], row);
    }
    bool decided = facts[0].complete && facts[1].complete, alike = facts[0].count == facts[1].count;
    for (size_t i = 1; alike && i <= facts[0].count; i++)
        alike = translate(&sides[0].outward, facts[0].cells[i * width - 1]) == facts[1].cells[i * width - 1];
    for (size_t i = 0; i < 2 && !alike; i++)
        for (size_t j = 0; j < facts[i].count && (facts[i].complete || j < LONGEST_LISTING); j++)
            decided &= cross_check_any(survey, &sides[i], facts[i].cells + j * width);
    return decided;
}

static void try_row(void *context, const Value *row) {
    Survey *survey = context;
    Course *course = survey->course;
    Value value = element_value(survey->sorting.store, row, course->width);
    const Suspect *before = survey->contest->difference;
    if (!(course->open ? try_call(survey, row) : try_element(survey, value)) && course->now.undecided++ == 0)
        course->now.first_undecided = value;
    if (survey->contest->difference != before && (!course->open || survey->key->set->valued))
        survey->last_size = course->size;
    course->now.count++;
    course->now.size = course->size;
    course->now.last = value;
    tidy(&survey->benches[0]);
    tidy(&survey->benches[1]);
}

static bool goes_on(const Survey *survey, const Course *course) {
    const Suspect *difference = survey->contest->difference;
    return course->sorts && course->gap < LONGEST_GAP && course->size <= survey->last_size &&
           (!difference || course->size <= difference->size);
}

/* Asking what belongs in the last place covers every value there. Only where that fails must they be tried
 * one by one, and then the two courses share the work. */
static Course *next_course(Survey *survey) {
    Course *calls = &survey->calls, *elements = &survey->elements;
    bool needed = (!calls->sorts || calls->now.undecided) && goes_on(survey, elements);
    if (goes_on(survey, calls))
        return needed && elements->work < calls->work ? elements : calls;
    return needed ? elements : NULL;
}

static void plan_courses(Survey *survey) {
    Side *key = survey->key, *student = key->other;
    Sort **whole = NEW(survey->region, Sort *);
    *whole = sort_of_set(&survey->sorting, key->set, NULL);
    sorts_merge(&survey->sorting, *whole, sort_of_set(&survey->sorting, student->set, &student->outward));
    /* Rules that guess need not mention the grammars that their values come from. */
    for (const Side *side = key; survey->contest->unlistable && side; side = side == key ? student : NULL)
        for (size_t i = 0; i < side->explainer->program->sets.count; i++)
            if (side->explainer->program->sets.items[i]->role == ROLE_GRAMMAR)
                sort_of_set(&survey->sorting, side->explainer->program->sets.items[i],
                            side == key ? NULL : &student->outward);
    size_t width = key->set->width == student->set->width ? key->set->width : 1;
    Sort **places = width > 1 ? tuple_places(&survey->sorting, *whole, width) : whole;
    survey->elements = (Course){places, .width = width};
    if (width > 1)
        survey->calls = (Course){places, width - 1, .open = true};
}

static void try_values(void *context) {
    Survey *survey = context;
    const Budget *budget = survey->region->budget;
    plan_courses(survey);
    while ((survey->course = next_course(survey))) {
        Course *course = survey->course;
        uint64_t before = budget->work;
        each_row(&survey->universe, course->sorts, course->width, course->size, try_row, survey);
        course->gap = course->now.count > course->finished.count ? 0 : course->gap + 1;
        course->finished = course->now;
        course->work += budget->work - before;
        course->size++;
    }
}

/* Gives whether the layers were partial. */
static bool try_layers(Survey *survey, Side *side, uint64_t bound) {
    const Explainer *own = bench_of(survey, side)->workshop->explainer;
    Explainer *walker = explainer_new(own->program, own->diagnostics, own->sink, bound);
    Layers *layers = layers_new(&walker->engine, side->set, false);
    layers->sampling = true;
    const Relation *rows = layers->piles.items[0]->rows;
    for (uint32_t row = 0; layers->number < side->reached && !layers->finished && layers_advance(layers);)
        for (; row < rows->count && !survey->contest->difference; row++)
            cross_check(survey, side, relation_row(rows, row));
    return layers->partial || layers->piles.items[0]->families.count;
}

/* Rules may build large elements from small ones, as `"hello, " ++ w` does. Longer walks find those. */
static void try_longer_walks(void *context) {
    Survey *survey = context;
    bool partial[2] = {true, true};
    for (uint64_t bound = 2 * survey->key->explainer->engine.bound + 1;
         (partial[0] || partial[1]) && bound <= MAX_ITEMS && !survey->contest->difference; bound *= 2) {
        for (size_t i = 0; i < 2; i++) {
            workshop_clear(survey->benches[i].workshop);
            partial[i] = partial[i] && try_layers(survey, &survey->contest->sides[i], bound);
        }
        survey->bound = partial[0] || partial[1] ? bound : survey->bound;
    }
}

static void spend(Survey *survey, double share, void (*work)(void *context)) {
    Budget *budget = survey->region->budget, before = *budget;
    if (budget->time_limit == 0)
        budget->time_limit = budget_elapsed(budget) + USUAL_SECONDS;
    if (budget->memory_limit == 0)
        budget->memory_limit = budget->memory + USUAL_BYTES;
    Effort effort = (Effort)((double)survey->contest->effort * share);
    within(survey->key->explainer, (Allowance){effort, share, true}, work, survey);
    workshop_clear(survey->benches[0].workshop);
    workshop_clear(survey->benches[1].workshop);
    budget->time_limit = before.time_limit;
    budget->memory_limit = before.memory_limit;
}

static void seat_student(Workshop *workshop, void *context) {
    Survey *survey = context;
    survey->benches[1] = (Bench){workshop, .room = FIRST_ROOM};
    spend(survey, 0.25, try_values);
    if (!survey->contest->difference)
        spend(survey, 0.05, try_longer_walks);
}

static void seat_key(Workshop *workshop, void *context) {
    Survey *survey = context;
    survey->benches[0] = (Bench){workshop, .room = FIRST_ROOM};
    with_workshop(survey->key->other->explainer, 0, seat_student, survey);
}

static void describe_course(const Survey *survey, const Course *course, OutlineResult *report) {
    const Explainer *explainer = survey->key->explainer;
    const struct Tally *tally = &course->finished;
    if (tally->count == tally->undecided)
        return;
    Phrase phrase = worded(explainer, "both: all $s up to size $n: $n of them, the last being $v",
                           !course->open              ? "values"
                           : survey->key->set->valued ? "arguments"
                                                      : "values before the last place",
                           (size_t)tally->size, (size_t)tally->count, tally->last);
    if (tally->undecided)
        phrase = worded(explainer, "$p; $n could not be decided, the first being $v", phrase,
                        (size_t)tally->undecided, tally->first_undecided);
    outline_add(explainer, report, 1, MARK_NONE, phrase);
}

OutlineResult survey(Contest *contest) {
    const Explainer *explainer = contest->sides[0].explainer;
    Survey survey = {contest, contest->sides, explainer->region, .sorting.store = explainer->store,
                     .last_size = UINT64_MAX};
    survey.universe.sorting = &survey.sorting;
    with_workshop(contest->sides[0].explainer, 0, seat_key, &survey);
    contest->answered =
        survey.has_member && !survey.calls.finished.undecided && !survey.elements.finished.undecided;
    const struct Tally *tried = survey.elements.now.count ? &survey.elements.now : &survey.calls.now;
    contest->askable = survey.has_member || (tried->count && !tried->undecided);
    OutlineResult report = {0};
    describe_course(&survey, &survey.calls, &report);
    describe_course(&survey, &survey.elements, &report);
    if (report.lines.count && survey.universe.letters)
        outline_add(explainer, &report, 2, MARK_NONE,
                    worded(explainer, "with only the letters $v for String", survey.universe.letters));
    if (survey.bound)
        outline_add(explainer, &report, 1, MARK_NONE,
                    worded(explainer, "both: those layers again, as with --bound $n", (size_t)survey.bound));
    return report;
}
