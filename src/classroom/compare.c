#include "classroom/compare.h"

#include "classroom/allowance.h"
#include "classroom/grounds.h"
#include "classroom/samples.h"
#include "classroom/wording.h"
#include "explain/layering.h"

/* A first look takes these limits. Most differences show in it, before one side's layers explode. */
enum { USUAL_LAYERS = 10, FIRST_FACTS = 100000, FIRST_STEPS = 1 << 25 };
/* Every element gets a little patience before any gets more. */
enum { LEAST_PATIENCE = 1 << 12, MOST_PATIENCE = 1 << 24, ROUND_WASTE = 1 << 24, SHOWN_UNDECIDED = 5 };

typedef struct Side {
    Explainer *explainer;
    Set *set;
    const char *name;
    const struct Side *other;
    Layers *layers;
    uint64_t reached; /* the last layer that was finished */
    uint32_t count;   /* its rows */
    bool whole;       /* no later layer adds anything */
    Values samples;   /* in place of layers that cannot be listed */
} Side;

/* An element that one side has, and that is not among the other's layers. */
typedef struct {
    Value element;
    const Side *side;
    size_t length;
    bool shared;
} Suspect;

typedef struct {
    Side sides[2];
    Side *growing;
    uint64_t last, most_facts;
    VECTOR(uint64_t) suspects; /* shortest first */
    size_t difference;         /* the position of the first one that is known to be, or their count */
    size_t asked;
    uint64_t patience;
} Contest;

static void grow_layers(void *context) {
    const Contest *contest = context;
    Side *side = contest->growing;
    Layers *layers = side->layers = layers_new(&side->explainer->engine, side->set, false);
    layers->sampling = true;
    layers->most_facts = contest->most_facts;
    while (layers->number < contest->last && !layers->finished && layers_advance(layers)) {
        side->reached = layers->finished ? contest->last : layers->number;
        side->whole = layers->finished;
        side->count = layers->strata.items[0]->rows->count;
    }
}

/* Rows that an unfinished layer has added are facts too. */
static const Relation *rows_of(const Side *side) {
    static const Relation NO_ROWS;
    return side->layers ? side->layers->strata.items[0]->rows : &NO_ROWS;
}

static int by_length(const void *context, uint64_t a, uint64_t b) {
    (void)context;
    const Suspect *first = pointer_of(a), *second = pointer_of(b);
    return first->length != second->length
               ? (first->length > second->length) - (first->length < second->length)
               : value_compare(first->element, second->element);
}

static Value *row_in(const Side *side, Value element) {
    return row_from(side->explainer, side->set, element, side->set->width);
}

static void add_suspect(Contest *contest, const Side *side, Value element) {
    Region *region = side->explainer->region;
    const Value *row = row_in(side->other, element);
    budget_spend(region->budget, 1);
    if (row && relation_find(rows_of(side->other), row) != NO_ROW)
        return;
    Suspect suspect = {element, side, written_length(side->explainer, element), false};
    PUSH(region, contest->suspects, word_of(region_copy(region, &suspect, sizeof suspect)));
}

static void take_samples(Workshop *workshop, void *context) {
    Side *side = context;
    side->samples = find_samples(workshop, side->set).elements;
}

static void add_suspects(Contest *contest, Side *side) {
    for (uint32_t i = 0; i < side->count; i++)
        add_suspect(contest, side,
                    element_value(side->explainer->store, relation_row(rows_of(side), i), side->set->width));
    if (side->count == 0 && side->reached < contest->last && side->samples.count == 0)
        with_workshop(side->explainer, 0, take_samples, side);
    for (size_t i = 0; i < side->samples.count; i++)
        add_suspect(contest, side, side->samples.items[i]);
}

static Suspect *suspect_at(const Contest *contest, size_t position) {
    return pointer_of(contest->suspects.items[position]);
}

static void ask_suspect(void *context) {
    Contest *contest = context;
    Suspect *suspect = suspect_at(contest, contest->asked);
    const Side *other = suspect->side->other;
    const Value *row = row_in(other, suspect->element);
    /* A patient search gives up where a rule cannot be planned; the last round is to report that. */
    uint64_t patience = contest->patience < MOST_PATIENCE ? contest->patience : 0;
    Facts facts = row ? facts_within(other->explainer, other->set, row, patience) : (Facts){.complete = true};
    suspect->shared = facts.count > 0;
    if (facts.complete && facts.count == 0)
        contest->difference = contest->asked;
}

static bool is_decided(const Contest *contest) {
    return contest->difference < contest->suspects.count;
}

static void ask_round(Contest *contest) {
    const Budget *budget = contest->sides[0].explainer->region->budget;
    uint64_t wasted = 0;
    for (contest->asked = 0; contest->asked < contest->difference && wasted < ROUND_WASTE; contest->asked++) {
        const Suspect *suspect = suspect_at(contest, contest->asked);
        uint64_t before = budget->work;
        if (suspect->shared)
            continue;
        if (!within(suspect->side->other->explainer, (Allowance){MOST_PATIENCE, 0.5, is_decided(contest)},
                    ask_suspect, contest))
            return;
        wasted += suspect->shared ? 0 : budget->work - before;
    }
}

/* Layers that end in an error are passed over at first, since a difference may show all the same; and for
 * good if the rules answer single questions, and so only lack a domain. */
static void look(Contest *contest, bool first) {
    contest->most_facts = first ? FIRST_FACTS : 0;
    for (Side *side = contest->sides; side < contest->sides + 2; side++) {
        if (side->reached >= contest->last)
            continue;
        Side before = *side;
        contest->growing = side;
        side->reached = side->count = 0;
        within(side->explainer, (Allowance){first ? FIRST_STEPS : 0, 0.3, first || side->samples.count},
               grow_layers, contest);
        if (side->reached < before.reached)
            *side = before;
    }
    contest->suspects.count = 0;
    add_suspects(contest, &contest->sides[0]);
    add_suspects(contest, &contest->sides[1]);
    sort_words(contest->sides[0].explainer->region, contest->suspects.items, contest->suspects.count,
               by_length, NULL);
    contest->difference = contest->suspects.count;
    for (contest->patience = LEAST_PATIENCE; contest->patience <= MOST_PATIENCE; contest->patience *= 16)
        ask_round(contest);
}

static void show_difference(const Suspect *suspect) {
    const Side *side = suspect->side, *other = side->other;
    Explainer *explainer = side->explainer;
    const Value *row = row_in(side, suspect->element), *lacking = row_in(other, suspect->element);
    OutlineResult report = {.topic = "compare"};
    outline_add(explainer, &report, 0, MARK_FAILS,
                worded(explainer, "the sets differ: $v is in $s of $s, but not in $s of $s", suspect->element,
                       side->set->name, side->name, other->set->name, other->name));
    outline_add(explainer, &report, 0, MARK_HEADING, worded(explainer, "In $s:", side->name));
    send_outline(explainer, report);
    send_derivation(explainer, side->set, row);
    send_line(explainer, "compare", MARK_HEADING, worded(explainer, "In $s:", other->name));
    if (lacking)
        send_why_not(other->explainer, other->set, lacking);
    else
        say(explainer,
            worded(explainer, "every element of $s has $n places", other->set->name, other->set->width));
}

static const char *why_sampled(const Side *side) {
    if (side->layers && side->layers->partial && side->layers->first_partial <= side->reached)
        return side->layers->partial;
    const Rules *families = side->layers ? &side->layers->strata.items[0]->families : &(Rules){0};
    return families->count
               ? format_string(side->explainer->region,
                               "rule %s gives infinitely many, and --bound says how many are tried",
                               families->items[0]->name)
               : NULL;
}

static void describe_reach(const Side *side, OutlineResult *report) {
    const Explainer *explainer = side->explainer;
    if (side->count == 0 && side->samples.count) {
        outline_add(explainer, report, 1, MARK_NONE,
                    worded(explainer,
                           "$s: $n element$s of $s, from assertions and small arguments; `layers` says why "
                           "there are no more",
                           side->name, side->samples.count, plural(side->samples.count), side->set->name));
        return;
    }
    const char *sampled = why_sampled(side);
    Phrase phrase = worded(explainer, "$s: $n element$s of $s", side->name, (size_t)side->count,
                           plural(side->count), side->set->name);
    phrase = side->whole && !sampled ? worded(explainer, "$p, which is all of it", phrase)
                                     : worded(explainer, "$p, up to layer $n", phrase, (size_t)side->reached);
    outline_add(explainer, report, 1, MARK_NONE,
                sampled ? worded(explainer, "$p; a sample, since $s", phrase, sampled) : phrase);
}

static Agreement show_reach(const Contest *contest, bool far_enough) {
    const Explainer *explainer = contest->sides[0].explainer;
    OutlineResult report = {.topic = "compare"};
    outline_add(explainer, &report, 0, MARK_NONE, (Phrase){0});
    describe_reach(&contest->sides[0], &report);
    describe_reach(&contest->sides[1], &report);
    size_t open = 0;
    for (size_t i = 0; i < contest->suspects.count; i++) {
        const Suspect *suspect = suspect_at(contest, i);
        if (!suspect->shared && open++ < SHOWN_UNDECIDED)
            outline_add(explainer, &report, 1, MARK_NONE,
                        worded(explainer, "whether $s has $v could not be decided",
                               suspect->side->other->name, suspect->element));
    }
    report.lines.items[0].phrase =
        open         ? worded(explainer, "unknown: $n element$s could not be decided; the others agree", open,
                              plural(open))
        : far_enough ? worded(explainer, "no difference")
                     : worded(explainer, "unknown: the sets agree as far as their layers could be listed");
    send_outline(explainer, report);
    return open == 0 && far_enough ? SETS_AGREE : SETS_UNDECIDED;
}

/* A student who has the key's set by name need not end the file with it. */
static Set *set_to_compare(const Explainer *student, const Set *wanted, Span place) {
    const Module *module = student->program->module;
    const Symbol *namesake = names_get(&module->names, wanted->name);
    bool chosen = false;
    for (size_t i = 0; i < module->statements.count; i++)
        chosen |= module->statements.items[i].kind == STATEMENT_MAIN;
    if (!chosen && namesake && namesake->kind == SYMBOL_SET && namesake->module == module)
        return namesake->set;
    if (!module->main)
        fail_at(student->diagnostics, place, "%s has no rule", module->source->name);
    return module->main;
}

static uint64_t reach_of(const Contest *contest) {
    const Side *sides = contest->sides;
    return sides[0].reached < sides[1].reached ? sides[0].reached : sides[1].reached;
}

Agreement compare_programs(Explainer *key, Explainer *student, uint64_t last, Span place) {
    Set *wanted = ask_set(key->program, key->diagnostics, NULL, place);
    Contest contest = {.last = last == SOME_LAYERS ? USUAL_LAYERS : last};
    contest.sides[0] = (Side){key, wanted, key->program->module->source->name, .other = &contest.sides[1]};
    contest.sides[1] = (Side){student, set_to_compare(student, wanted, place),
                              student->program->module->source->name, .other = &contest.sides[0]};
    look(&contest, true);
    uint64_t needed = last == SOME_LAYERS ? 1 : last;
    if (!is_decided(&contest) && reach_of(&contest) < needed) {
        contest.last = needed;
        look(&contest, false);
    }
    if (!is_decided(&contest))
        return show_reach(&contest, reach_of(&contest) >= needed);
    show_difference(suspect_at(&contest, contest.difference));
    return SETS_DIFFER;
}
