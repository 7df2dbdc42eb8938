#include "classroom/compare.h"

#include "alphabet/lexicon.h"
#include "classroom/allowance.h"
#include "classroom/families.h"
#include "classroom/grounds.h"
#include "classroom/outline.h"
#include "classroom/samples.h"
#include "classroom/survey.h"
#include "explain/layering.h"

/* A first look takes these limits. Most differences show in it, before one side's layers explode. */
enum { USUAL_LAYERS = 10, FIRST_FACTS = 100000 };
enum { SHOWN_UNDECIDED = 5 };
/* A mark must come quickly, and be the same on every machine. So steps limit it, and a second look goes deep.
 */
enum { MARKED_FACTS = 300, DEEP_LAYERS = 200, WORDS_FACTOR = 8 };

typedef struct {
    Side *side;
    uint64_t last, most_facts;
} Growth;

static void grow_layers(void *context) {
    const Growth *growth = context;
    Side *side = growth->side;
    Layers *layers = side->layers = layers_new(&side->explainer->engine, side->set, false);
    layers->sampling = true;
    layers->most_facts = growth->most_facts;
    while (layers->number < growth->last && !layers->finished && layers_advance(layers)) {
        side->reached = layers->finished ? growth->last : layers->number;
        side->whole = layers->finished;
        side->count = layers->piles.items[0]->rows->count;
    }
}

/* Rows that an unfinished layer has added are facts too. */
static const Relation *rows_of(const Side *side) {
    static const Relation NO_ROWS;
    return side->layers ? side->layers->piles.items[0]->rows : &NO_ROWS;
}

static void suspect_unless_listed(Contest *contest, Side *side, Value element) {
    const Value *row = row_in(side->other, translate(&side->outward, element));
    budget_spend(side->explainer->region->budget, 1);
    if (!row || relation_find(rows_of(side->other), row) == NO_ROW)
        add_suspect(contest, side, element);
}

static void take_samples(Workshop *workshop, void *context) {
    Side *side = context;
    side->samples = find_samples(workshop, side->set).elements;
}

static void add_suspects(Contest *contest, Side *side) {
    for (uint32_t i = 0; i < side->count; i++)
        suspect_unless_listed(
            contest, side,
            element_value(side->explainer->store, relation_row(rows_of(side), i), side->set->width));
    if (side->count == 0 && side->families == 0 && side->reached < contest->last && side->samples.count == 0)
        with_workshop(side->explainer, 0, take_samples, side);
    for (size_t i = 0; i < side->samples.count; i++)
        suspect_unless_listed(contest, side, side->samples.items[i]);
}

/* Layers that end in an error are passed over at first, since a difference may show all the same; and for
 * good if the rules answer single questions, and so only lack a domain. */
static void look(Contest *contest, bool first) {
    for (Side *side = contest->sides; side < contest->sides + 2; side++) {
        if (side->reached >= contest->last)
            continue;
        Side before = *side;
        side->reached = side->count = 0;
        bool forgiving = first || side->samples.count || contest->askable;
        Effort effort = contest->effort ? contest->effort : first ? EFFORT_THOROUGH : EFFORT_FULL;
        if (!within(side->explainer, (Allowance){effort, 0.3, forgiving}, grow_layers,
                    &(Growth){side, contest->last,
                              contest->effort ? MARKED_FACTS
                              : first         ? FIRST_FACTS
                                              : 0}))
            contest->unlistable |= side->explainer->region->budget->stop == STOP_ERROR;
        if (side->reached < before.reached)
            *side = before;
        if (first && side->reached == 0 && contest->unlistable)
            try_families(contest, side);
    }
    add_suspects(contest, &contest->sides[0]);
    add_suspects(contest, &contest->sides[1]);
    question_suspects(contest);
}

static void show_difference(const Suspect *suspect) {
    const Side *side = suspect->side, *other = side->other;
    Explainer *explainer = side->explainer;
    const Value *row = row_in(side, suspect->element), *lacking = row_in(other, suspect->translated);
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
    const Rules *families = side->layers ? &side->layers->piles.items[0]->families : &(Rules){0};
    return families->count
               ? format_string(side->explainer->region,
                               "rule %s gives infinitely many, and --bound says how many are tried",
                               families->items[0]->name)
               : NULL;
}

static void describe_reach(const Side *side, OutlineResult *report) {
    const Explainer *explainer = side->explainer;
    if (side->families) {
        outline_add(explainer, report, 1, MARK_NONE,
                    worded(explainer, "$s: $n element$s or whole families of $s, up to layer $n", side->name,
                           side->families, plural(side->families), side->set->name, (size_t)side->reached));
        return;
    }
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

static Agreement show_reach(const Contest *contest, OutlineResult surveyed, bool far_enough) {
    const Explainer *explainer = contest->sides[0].explainer;
    OutlineResult report = {.topic = "compare"};
    outline_add(explainer, &report, 0, MARK_NONE, (Phrase){0});
    describe_reach(&contest->sides[0], &report);
    describe_reach(&contest->sides[1], &report);
    for (size_t i = 0; i < surveyed.lines.count; i++)
        PUSH(explainer->region, report.lines, surveyed.lines.items[i]);
    size_t open = 0;
    for (size_t i = 0; i < contest->suspects.count; i++) {
        const Suspect *suspect = suspect_at(contest, i);
        if (!suspect->shared && open++ < SHOWN_UNDECIDED)
            outline_add(explainer, &report, 1, MARK_NONE,
                        worded(explainer, "whether $s has $v could not be decided",
                               suspect->side->other->name, suspect->in_key));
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

static bool is_listed_exactly(const Contest *contest, const Side *side) {
    return side->reached >= contest->last && !why_sampled(side);
}

static void look_up_to(Contest *contest, uint64_t needed) {
    if (contest->difference || reach_of(contest) >= needed)
        return;
    contest->last = needed;
    look(contest, false);
}

static void seat(Contest *contest, Explainer *key, Set *wanted, Explainer *student, Set *given) {
    Side *sides = contest->sides;
    sides[0] = (Side){key, wanted, key->program->module->source->name, .other = &sides[1]};
    sides[1] = (Side){student, given, student->program->module->source->name, .other = &sides[0]};
    sides[1].outward = translation_new(student->store, key->store);
    sides[0].outward = translation_new(key->store, student->store);
}

Agreement compare_programs(Explainer *key, Explainer *student, uint64_t last, Span place) {
    Set *wanted = ask_set(key->program, key->diagnostics, NULL, place);
    Contest contest = {.last = last == SOME_LAYERS ? USUAL_LAYERS : last};
    Side *sides = contest.sides;
    seat(&contest, key, wanted, student, set_to_compare(student, wanted, place));
    look(&contest, true);
    bool exact = is_listed_exactly(&contest, &sides[0]) && is_listed_exactly(&contest, &sides[1]);
    uint64_t needed = last == SOME_LAYERS ? 1 : last;
    /* An error in listing must wait for the survey, which needs no list. */
    bool survey_first = contest.unlistable;
    if (!survey_first)
        look_up_to(&contest, needed);
    size_t suspects = contest.suspects.count;
    OutlineResult surveyed = exact ? (OutlineResult){0} : survey(&contest);
    if (contest.suspects.count > suspects)
        question_suspects(&contest);
    if (survey_first)
        look_up_to(&contest, needed);
    bool by_size_alone = last == SOME_LAYERS && contest.answered && !contest.unlistable;
    if (!contest.difference)
        return show_reach(&contest, surveyed, by_size_alone || reach_of(&contest) >= needed);
    show_difference(contest.difference);
    return SETS_DIFFER;
}

static void look_deeper(void *context) {
    Contest *contest = context;
    contest->last = DEEP_LAYERS;
    look(contest, true);
}

/* Why the search cannot be trusted to have found a difference if there is one, or NULL. */
static const char *doubt_about(const Contest *contest) {
    for (size_t i = 0; i < contest->suspects.count; i++)
        if (!suspect_at(contest, i)->shared)
            return briefly(contest->sides->explainer,
                           worded(contest->sides->explainer, "whether both sets have $v could not be decided",
                                  suspect_at(contest, i)->in_key));
    return reach_of(contest) > 0 || (contest->answered && !contest->unlistable)
               ? NULL
               : "no difference was found, but the rules give too few elements to go by";
}

static bool is_finite(const Side *side) {
    return side->whole && !why_sampled(side);
}

static bool has_large_number(const Node *node, const char *known) {
    enum { LARGE_DIGITS = 3 };
    bool found =
        node &&
        ((node->kind == NODE_NUMBER && strlen(node->text) >= LARGE_DIGITS && !strstr(known, node->text)) ||
         ((node->kind == NODE_POWER || node->kind == NODE_MULTIPLY) && child(node, 0)->kind == NODE_NUMBER &&
          child(node, 1)->kind == NODE_NUMBER));
    for (size_t i = 0; node && !found && i < node->children.count; i++)
        found = has_large_number(child(node, i), known);
    return found;
}

/* A bound such as `n < 5000` makes a difference that no small element shows. */
static bool reaches_further(const Side *student, const Side *key) {
    const Statements *all = &student->explainer->program->module->statements;
    const char *known = key->set->span.source ? key->set->span.source->text : "";
    bool found = false;
    for (size_t i = 0; i < all->count && !found; i++)
        found = has_large_number(all->items[i].premises, known) ||
                has_large_number(all->items[i].body, known) || has_large_number(all->items[i].where, known);
    return found;
}

static Phrase difference_phrase(const Side *key, const Suspect *difference) {
    Value element = difference->in_key;
    bool missing = difference->side == key;
    if (key->set->valued && key->set->role == ROLE_NAMED && kind_of(element) == KIND_TUPLE &&
        size_of(element) == key->set->width)
        return worded(key->explainer,
                      missing ? "$f holds, but these rules do not derive it"
                              : "these rules derive $f, which does not hold",
                      key->set, items_of(element));
    return worded(key->explainer,
                  missing ? "$v is in $s, but these rules do not derive it"
                          : "these rules derive $v, which is not in $s",
                  element, key->set->name);
}

static Likeness search_difference(Contest *contest) {
    Side *key = contest->sides, *student = key->other;
    look(contest, true);
    /* Words grow so fast that the layers have few of each length. */
    bool words = lexicon_of(key->explainer->program->module);
    contest->effort *= words ? WORDS_FACTOR : 1;
    if (!contest->difference &&
        (words || why_sampled(key) || why_sampled(student) || reach_of(contest) < USUAL_LAYERS / 2)) {
        survey(contest);
        question_suspects(contest);
    }
    contest->effort /= words ? WORDS_FACTOR : 1;
    const char *doubt = doubt_about(contest);
    if (!contest->difference)
        within(key->explainer, (Allowance){EFFORT_BRIEF * 2, 0.5, true}, look_deeper, contest);
    const Suspect *difference = contest->difference;
    if (difference)
        return (Likeness){SETS_DIFFER, briefly(key->explainer, difference_phrase(key, difference))};
    if (!doubt && !is_finite(key) && !key->set->finite && (student->set->finite || is_finite(student)))
        doubt = "no difference was found, but these rules give only finitely many elements";
    if (!doubt && !(is_finite(key) && is_finite(student)) && reaches_further(student, key))
        doubt = "no difference was found, but these rules name a number beyond those that were tried";
    return (Likeness){doubt ? SETS_UNDECIDED : SETS_AGREE, doubt};
}

static size_t own_sets(const Module *module) {
    size_t count = module->own != NULL;
    for (size_t i = 0; i < module->symbols.count; i++) {
        const Symbol *symbol = module->symbols.items[i];
        count += symbol->kind == SYMBOL_SET && symbol->module == module && symbol->set != module->own &&
                 !is_yielding(symbol->name);
    }
    return count;
}

Likeness compare_definition(Explainer *key, Explainer *student, Set *wanted) {
    const Module *module = student->program->module;
    const Symbol *namesake = names_get(&module->names, wanted->name);
    Set *named = wanted->role == ROLE_OWN                                                 ? module->own
                 : namesake && namesake->kind == SYMBOL_SET && namesake->module == module ? namesake->set
                                                                                          : NULL;
    Set *given = named && named->rules.count ? named : module->rules.count ? module->main : NULL;
    if (!given || given->callers)
        return (Likeness){SETS_UNDECIDED,
                          format_string(key->region, "there is no rule for %s here", wanted->name)};
    Contest contest = {.last = USUAL_LAYERS, .effort = EFFORT_BRIEF / 2};
    seat(&contest, key, wanted, student, given);
    Likeness likeness = search_difference(&contest);
    /* The student may mean another set, or the same one with constructors of other names. */
    bool renamed = false;
    for (size_t i = 0; i < student->store->lasting_constructors; i++)
        renamed |= contest.sides[1].outward.constructors.items[i] >= key->store->lasting_constructors;
    if (likeness.agreement == SETS_DIFFER &&
        (renamed || (given != named && (own_sets(module) > 1 || given->role == ROLE_OWN))))
        likeness.agreement = SETS_UNDECIDED;
    return likeness;
}
