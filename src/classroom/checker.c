#include "classroom/checker.h"

Checker checker_new(Explainer *explainer) {
    return (Checker){.explainer = explainer, .search = search_new(&explainer->engine)};
}

static Relation *given_rows(const Checker *checker, const Set *set) {
    return search_rows(checker->search, set, FROM_ALL_ROWS);
}

void checker_reset(Checker *checker) {
    while (checker->cited.count)
        relation_clear(checker->explainer->region, given_rows(checker, POP(checker->cited).set));
    checker->trusting = false;
}

void checker_cite(Checker *checker, Premise fact) {
    Relation *rows = given_rows(checker, fact.set);
    if (relation_add(checker->explainer->region, rows, fact.row) == rows->new_end)
        PUSH(checker->explainer->region, checker->cited, fact);
    rows->new_end = rows->count;
}

bool is_cited(const Checker *checker, Premise fact) {
    return relation_find(given_rows(checker, fact.set), fact.row) != NO_ROW;
}

static Request request_for(const Checker *checker, const Rule *rule) {
    return (Request){
        .rule = rule, .purpose = checker->trusting ? PURPOSE_TRUSTING : PURPOSE_GIVEN, .noting = true};
}

bool finds_value(Checker *checker, const Rule *rule, const Value *arguments) {
    Request request = request_for(checker, rule);
    return search_outlook(checker->search, &request, arguments) == OUTLOOK_FINE;
}

typedef struct {
    Checker *checker;
    VECTOR(Support) instances; /* with all their premises, cited or not */
} Finding;

static bool add_instance(void *context, const Report *report) {
    Finding *finding = context;
    Region *region = finding->checker->explainer->region;
    Support instance = {.row = region_copy(region, report->values, report->rule->set->width * sizeof(Value))};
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

static bool find_instances(Finding *finding, const Rule *rule, const Value *row, Effort effort) {
    Request request = request_for(finding->checker, rule);
    return search_rule(finding->checker->search, &request, row, (Observer){add_instance, finding}, effort);
}

/* A grammar's list, set or map is taken apart in one way only. False if it does not fit the grammar. */
static bool unpack(Checker *checker, Premise container, Premises *pending) {
    Finding finding = {.checker = checker};
    for (size_t i = 0; i < container.set->rules.count && finding.instances.count == 0; i++)
        find_instances(&finding, container.set->rules.items[i], container.row, EFFORT_FULL);
    bool fits = finding.instances.count > 0;
    for (size_t i = 0; fits && i < finding.instances.items[0].premises.count; i++)
        PUSH(checker->explainer->region, *pending, finding.instances.items[0].premises.items[i]);
    RELEASE(checker->explainer->region, finding.instances);
    return fits;
}

/* Replaces the hidden premises by what they stand for. It recurses only as deep as `forall`s nest. */
static Support resolve(Checker *checker, Support instance) {
    Region *region = checker->explainer->region;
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
    Support best = {0};
    /* A rule may have no end of instances, so they are looked at in ever larger batches. */
    bool done = false;
    for (Effort effort = EFFORT_GLANCE; !done && !is_supported(&best); effort = effort_more(effort)) {
        Finding finding = {.checker = checker};
        done = find_instances(&finding, rule, row, effort);
        for (size_t i = 0; i < finding.instances.count; i++) {
            Support support = resolve(checker, finding.instances.items[i]);
            best = is_closer(&support, &best) ? support : best;
        }
        RELEASE(checker->explainer->region, finding.instances);
    }
    return best;
}

Witness find_obstacle(Checker *checker, const Rule *rule, const Value *row) {
    Witnesses ends =
        find_dead_ends(&(Inquest){checker->search, request_for(checker, rule), .most_ends = 1}, NULL, row);
    return ends.count ? ends.items[0] : (Witness){.rule = rule};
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
