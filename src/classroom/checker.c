#include "classroom/checker.h"

enum { FIRST_PATIENCE = 1 << 16, LAST_PATIENCE = 1 << 26 };

/* The low bits of a plan's key. */
enum { VALUE_OPEN = 1, TRUSTING = 2, WATCHING = 4 };

Checker checker_new(Explainer *explainer) {
    return (Checker){.explainer = explainer, .search = search_new(&explainer->engine)};
}

static Relation *given_rows(const Checker *checker, const Set *set) {
    return search_rows(checker->search, set, ROWS_ALL);
}

void checker_reset(Checker *checker) {
    while (checker->cited.count)
        relation_clear(checker->search->region, given_rows(checker, POP(checker->cited).set));
    checker->trusting = false;
}

void checker_cite(Checker *checker, Premise fact) {
    Relation *rows = given_rows(checker, fact.set);
    if (relation_add(checker->search->region, rows, fact.row) == rows->new_end)
        PUSH(checker->search->region, checker->cited, fact);
    rows->new_end = rows->count;
}

bool is_cited(const Checker *checker, Premise fact) {
    return relation_find(given_rows(checker, fact.set), fact.row) != NO_ROW;
}

static const Plan *plan_for(Checker *checker, const Rule *rule, unsigned variant) {
    Region *region = checker->search->region;
    const Set *set = rule->set;
    uint64_t key = word_of(rule) | variant | (checker->trusting ? TRUSTING : 0);
    const Plan *plan = pointer_of(map_get(&checker->plans, key));
    if (!plan) {
        bool *known =
            memset(NEW_ARRAY(region, bool, set->width), true, variant & VALUE_OPEN ? set->arity : set->width);
        plan = plan_rule(&checker->search->planner, &(PlanRequest){.purpose = PURPOSE_GIVEN,
                                                                   .rule = rule,
                                                                   .known = known,
                                                                   .noting = true,
                                                                   .watching = variant & WATCHING,
                                                                   .trusting = checker->trusting});
        *map_at(region, &checker->plans, key) = word_of(plan);
    }
    return plan;
}

static unsigned variant_for(const Set *set, const Value *row) {
    return set->valued && !row[set->arity] ? VALUE_OPEN : 0;
}

bool finds_value(Checker *checker, const Rule *rule) {
    return plan_for(checker, rule, VALUE_OPEN)->outlook == OUTLOOK_FINE;
}

typedef struct {
    Checker *checker;
    VECTOR(Support) instances; /* with all their premises, cited or not */
} Finding;

static bool add_instance(void *context, const Report *report) {
    Finding *finding = context;
    Region *region = finding->checker->search->region;
    Support instance = {.row = region_copy(region, report->row, report->rule->set->width * sizeof(Value))};
    list_premises(region, report->notes, &instance.premises);
    PUSH(region, finding->instances, instance);
    /* Nothing is better than an instance that uses just what is cited. */
    const Premises *cited = &finding->checker->cited;
    bool perfect = instance.premises.count == cited->count;
    for (size_t i = 0; perfect && i < cited->count; i++)
        perfect =
            instance.premises.items[i].set == cited->items[i].set &&
            words_equal(instance.premises.items[i].row, cited->items[i].row, cited->items[i].set->width);
    return !perfect;
}

static bool run(Checker *checker, const Plan *plan, const Value *row, Observer observer, uint64_t patience) {
    checker->search->patience = patience;
    return search_run(checker->search, plan, row, observer) || checker->search->stopped;
}

/* A grammar's list, set or map is taken apart in one way only. False if it does not fit the grammar. */
static bool unpack(Checker *checker, Premise container, Premises *pending) {
    Finding finding = {.checker = checker};
    for (size_t i = 0; i < container.set->rules.count && finding.instances.count == 0; i++)
        run(checker, plan_for(checker, container.set->rules.items[i], 0), container.row,
            (Observer){.report = add_instance, .context = &finding}, 0);
    bool fits = finding.instances.count > 0;
    for (size_t i = 0; fits && i < finding.instances.items[0].premises.count; i++)
        PUSH(checker->search->region, *pending, finding.instances.items[0].premises.items[i]);
    RELEASE(checker->search->region, finding.instances);
    return fits;
}

/* Replaces the hidden premises by what they stand for. It recurses only as deep as `forall`s nest. */
static Support resolve(Checker *checker, Support instance) {
    Region *region = checker->search->region;
    Support support = {.row = instance.row};
    Premises pending = instance.premises;
    for (size_t i = 0; i < pending.count; i++) {
        Premise premise = pending.items[i];
        bool met = true;
        if (!is_hidden(premise.set)) {
            met = is_cited(checker, premise);
            if (met)
                PUSH(region, support.premises, premise);
        } else if (is_from_grammar(premise.set)) {
            met = unpack(checker, premise, &pending);
        } else {
            Support body = find_support(checker, premise.set->rules.items[0], premise.row);
            met = is_supported(&body);
            premise = body.missing.count ? body.missing.items[0] : premise;
            for (size_t j = 0; j < body.premises.count; j++)
                PUSH(region, support.premises, body.premises.items[j]);
        }
        if (!met)
            PUSH(region, support.missing, premise);
    }
    RELEASE(region, pending);
    return support;
}

static bool is_closer(const Support *support, const Support *best) {
    if (!best->row || is_supported(support) != is_supported(best))
        return !is_supported(best);
    return support->premises.count > best->premises.count;
}

Support find_support(Checker *checker, const Rule *rule, const Value *row) {
    const Plan *plan = plan_for(checker, rule, variant_for(rule->set, row));
    Support best = {0};
    /* A rule may have no end of instances, so they are looked at in ever larger batches. */
    bool done = false;
    for (uint64_t patience = FIRST_PATIENCE; !done && !is_supported(&best); patience *= 4) {
        Finding finding = {.checker = checker};
        done = run(checker, plan, row, (Observer){.report = add_instance, .context = &finding},
                   patience > LAST_PATIENCE ? 0 : patience) ||
               patience > LAST_PATIENCE;
        for (size_t i = 0; i < finding.instances.count; i++) {
            Support support = resolve(checker, finding.instances.items[i]);
            best = is_closer(&support, &best) ? support : best;
        }
        RELEASE(checker->search->region, finding.instances);
    }
    return best;
}

typedef struct {
    Attempt furthest;
    Value *variables;
} Watcher;

static bool watch_step(void *context, const Sighting *sighting) {
    Watcher *watcher = context;
    Attempt *furthest = &watcher->furthest;
    if (!furthest->stop || sighting->watch->step > furthest->stop->step) {
        furthest->stop = sighting->watch;
        furthest->matched = sighting->matched;
        for (size_t i = 0; i < furthest->rule->variables.count; i++)
            watcher->variables[i] = sighting->variables[i];
        furthest->variables = watcher->variables;
    }
    return true;
}

Attempt find_obstacle(Checker *checker, const Rule *rule, const Value *row) {
    Watcher watcher = {
        {.rule = rule, .plan = plan_for(checker, rule, variant_for(rule->set, row) | WATCHING)},
        NEW_ARRAY(checker->search->region, Value, rule->variables.count)};
    run(checker, watcher.furthest.plan, row, (Observer){.watch = watch_step, .context = &watcher}, 0);
    return watcher.furthest;
}

static void note_enclosed(void *context, Part *part) {
    *(bool *)context |= part->premise && (part->kind == PART_COLLECT || part->kind == PART_FORALL ||
                                          (part->kind == PART_IF && block_of(part, 0)->has_premises));
}

bool sees_finished_sets(const Rule *rule) {
    bool enclosed = false;
    block_parts(&rule->body, note_enclosed, &enclosed);
    return enclosed;
}
