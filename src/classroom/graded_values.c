/* An answer that is a value, some solutions, or yes or no. */
#include "classroom/grading.h"

#include "classroom/marking.h"
#include "classroom/spellings.h"
#include "explain/schemas.h"
#include "notation/binders.h"
#include "notation/sorts.h"
#include "value/collection.h"
#include "value/print.h"
#include "value/schema.h"
#include "value/sequence.h"

enum { MOST_NAMED = 3, WORD_READINGS = 16 };

static void add_rows(Store *store, Key *key, Values cells, size_t count, const Phrase *conditions) {
    for (size_t i = 0; i < cells.count; i++)
        PUSH(store->region, key->cells, cells.items[i]);
    for (size_t i = 0; conditions && i < count; i++)
        key->vague |= conditions[i].count > 0;
    key->count += count;
}

void add_to_key(Store *store, Key *key, const Result *result) {
    if (result->kind == RESULT_VALUES || result->kind == RESULT_COUNT) {
        add_rows(store, key, result->values.values, result->values.values.count, result->values.conditions);
        key->vague |= result->kind == RESULT_COUNT && key->count == 0;
    } else if (result->kind == RESULT_SOLUTIONS) {
        const SolutionsResult *solutions = &result->solutions;
        add_rows(store, key, solutions->values, solutions->count, solutions->conditions);
        key->conditions = true;
        for (size_t i = key->variables.count; i < solutions->variables.count; i++)
            PUSH(store->region, key->variables, solutions->variables.items[i]);
    } else if (result->kind == RESULT_SET) {
        Value layer = store_object(store, KIND_SET, result->set.elements.items, result->set.elements.count);
        add_rows(store, key, (Values){&layer, 1, 1}, 1, NULL);
        key->vague |= result->set.partial || result->set.families.count;
    } else if (result->kind == RESULT_TABLE) {
        const TableResult *table = &result->table;
        for (size_t i = 0; i < table->columns.count * (table->rows.count ? table->rows.count : 1); i++) {
            add_rows(store, key, table->cells[i], table->cells[i].count, NULL);
            key->vague |= table->cells[i].count != 1;
        }
        key->ordered = true;
    } else {
        key->vague = true;
    }
}

static bool has_same(const Explainer *explainer, Value set, Value element) {
    bool found = collection_contains(explainer->store, set, element);
    for (size_t i = 0; !found && explainer->program->module->notation && i < size_of(set); i++)
        found = is_same_answer(explainer, items_of(set)[i], element);
    return found;
}

/* It recurses no deeper than the answer's brackets. */
bool is_same_answer(const Explainer *explainer, Value a, Value b) {
    const Notation *notation = explainer->program->module->notation;
    budget_spend(explainer->region->budget, 1);
    if (a == b || !notation || kind_of(a) != kind_of(b) || kind_of(a) < KIND_TERM)
        return a == b;
    for (size_t i = 0; kind_of(a) == KIND_TERM && i < notation->sorts.count; i++) {
        const Sort *sort = notation->sorts.items[i];
        if (sort->has_binders && sort_holds(explainer->store, sort, a) &&
            sort_holds(explainer->store, sort, b) && alpha_equal(explainer->store, sort, a, b))
            return true;
    }
    bool same =
        size_of(a) == size_of(b) && (kind_of(a) != KIND_TERM || constructor_of(a) == constructor_of(b));
    for (size_t i = 0; same && i < size_of(a); i++)
        same = kind_of(a) == KIND_SET
                   ? has_same(explainer, b, items_of(a)[i]) && has_same(explainer, a, items_of(b)[i])
                   : is_same_answer(explainer, items_of(a)[i], items_of(b)[i]);
    return same;
}

/* Each with logic variables of its own. */
static Value set_of(Explainer *explainer, const Value *items, size_t count) {
    Value *renamed = NEW_ARRAY(explainer->region, Value, count);
    for (size_t i = 0; i < count; i++)
        renamed[i] = *renamed_values(explainer, &items[i], 1);
    return set_value(explainer->store, renamed, count);
}

/* The key as one value. Several answers, or none, are a set. */
static Value solution_in(Explainer *explainer, const Key *key) {
    size_t width = key->variables.count ? key->variables.count : 1;
    if (key->ordered)
        return sequence_value(explainer->store, KIND_LIST, key->cells.items, key->count);
    Value *rows = NEW_ARRAY(explainer->region, Value, key->count);
    for (size_t i = 0; i < key->count; i++)
        rows[i] = element_value(explainer->store, key->cells.items + i * width, width);
    return key->count == 1 && !key->conditions ? *renamed_values(explainer, rows, 1)
                                               : set_of(explainer, rows, key->count);
}

/* In a K, premises that a rule gathers have no order. */
static Value in_key_order(Explainer *explainer, const Key *key, Value answer, bool *sure) {
    for (size_t i = 0; key->asked && kind_of(answer) == KIND_SET && i < key->asked->body.parts.count; i++) {
        const Part *part = key->asked->body.parts.items[i];
        if (part->kind != PART_HOST || part->host.question != HOST_CANDIDATES)
            continue;
        Value *row = NEW_ARRAY(explainer->region, Value, part->host.set->width);
        for (size_t j = 1; j < part->terms.count; j++) {
            *sure &= term(part, j)->kind == EXPR_VALUE;
            row[j - 1] = term(part, j)->value;
        }
        return *sure ? reordered(explainer, part->host.set, row, answer) : answer;
    }
    return answer;
}

/* The outer brackets may be left out. Of two ways to take it, the right one counts. */
static Value as_solution(Explainer *explainer, Values values, Value solution) {
    Kind kind = kind_of(solution);
    Value first = *renamed_values(explainer, values.items, 1), all = NO_VALUE;
    if (kind == KIND_SET)
        all = set_of(explainer, values.items, values.count);
    else if (kind == KIND_LIST || values.count > 1)
        all = *renamed_values(
            explainer,
            &(Value){kind == KIND_LIST
                         ? sequence_value(explainer->store, KIND_LIST, values.items, values.count)
                         : element_value(explainer->store, values.items, values.count)},
            1);
    if (!all || (values.count == 1 && kind_of(first) == kind && !is_same_answer(explainer, all, solution)))
        return kind_of(first) == KIND_SET ? set_of(explainer, items_of(first), size_of(first)) : first;
    return all;
}

/* A text without its brackets, quotes, commas and spaces. */
static const char *skeleton(Region *region, const char *text) {
    Text bones = text_new(region);
    for (; *text; text++)
        text_bytes(&bones, text, !strchr("()[]{}\"', \t\n", *text));
    return text_string(&bones);
}

static const char *written(const Explainer *explainer, Value value) {
    Text text = text_new(explainer->region);
    value_write(explainer->store, &text, value);
    return text_string(&text);
}

static bool is_alike(Value a, Value b) {
    return kind_of(a) == kind_of(b) || a == HASH_VALUE || b == HASH_VALUE ||
           (kind_of(a) < KIND_STRING && kind_of(b) < KIND_STRING) || (is_map(a) && is_map(b));
}

/* Whether the answer may be the solution in other brackets or in another form, rather than another value. */
static bool may_be_misspelt(Explainer *explainer, Value answer, Value solution) {
    Region *region = explainer->region;
    if (!is_alike(answer, solution) ||
        (is_schematic(explainer->store, &solution, 1) && !is_schematic(explainer->store, &answer, 1)))
        return true;
    if (kind_of(solution) != KIND_SET && kind_of(solution) != KIND_LIST)
        return false;
    bool alike = kind_of(answer) != kind_of(solution) || !size_of(answer) || !size_of(solution);
    for (size_t i = 0; !alike && i < size_of(solution); i++)
        alike = is_alike(items_of(answer)[0], items_of(solution)[i]);
    return !alike || (size_of(answer) != size_of(solution) &&
                      strcmp(skeleton(region, written(explainer, answer)),
                             skeleton(region, written(explainer, solution))) == 0);
}

/* Solutions that do not name their two variables may have them in either order. */
static bool may_be_swapped(Explainer *explainer, const Key *key, const char *text, Value answer,
                           Value solution) {
    bool swapped = key->variables.count == 2 && !strchr(text, '=') && kind_of(answer) == KIND_SET &&
                   size_of(answer) == size_of(solution);
    for (size_t i = 0; swapped && i < key->count; i++) {
        Value pair[] = {key->cells.items[2 * i + 1], key->cells.items[2 * i]};
        swapped = has_same(explainer, answer, element_value(explainer->store, pair, COUNT_OF(pair)));
    }
    return swapped;
}

static void say_difference(Explainer *explainer, const Key *key, Value answer, Value solution,
                           ExerciseMark *mark) {
    bool sets = kind_of(answer) == KIND_SET && kind_of(solution) == KIND_SET;
    if (!sets || (key->conditions && size_of(answer) == 1 && size_of(solution) == 1)) {
        add_feedback(explainer, mark,
                     worded(explainer, "the answer is not $v", sets ? items_of(answer)[0] : answer));
        return;
    }
    size_t missing = 0, extra = 0;
    for (size_t i = 0; i < size_of(solution); i++)
        missing += !has_same(explainer, answer, items_of(solution)[i]);
    for (size_t i = 0; i < size_of(answer); i++)
        if (!has_same(explainer, solution, items_of(answer)[i]) && extra++ < MOST_NAMED)
            add_feedback(explainer, mark, worded(explainer, "$v does not belong here", items_of(answer)[i]));
    if (extra > MOST_NAMED)
        add_feedback(explainer, mark, worded(explainer, "nor do $n more", extra - MOST_NAMED));
    if (missing)
        add_feedback(explainer, mark,
                     worded(explainer, "$n element$s missing", missing, missing == 1 ? " is" : "s are"));
}

static void grade_truth(Explainer *explainer, bool holds, const char *text, ExerciseMark *mark) {
    Saying saying = yes_or_no(text);
    if (saying == SAYS_NEITHER)
        add_feedback(explainer, mark, worded(explainer, "this is neither yes nor no"));
    else
        decide(mark, holds == (saying == SAYS_YES));
}

/* As it prints, or a string without its quotes. */
static bool is_printed(Explainer *explainer, Value value, const char *text) {
    Text bare = text_new(explainer->region);
    value_write_bare(explainer->store, &bare, value);
    return strcmp(text_string(&bare), text) == 0;
}

static void grade_listed(Explainer *explainer, const Key *key, Value solution, const char *text,
                         ExerciseMark *mark) {
    /* Over an alphabet of digits, a numeral in any place may be a word. */
    size_t readings = lexicon_of(explainer->program->module) ? WORD_READINGS : 1;
    const char *cells = key->ordered ? table_cells(explainer->region, text) : NULL;
    Value closest = NO_VALUE;
    for (size_t i = 0; i < readings; i++) {
        Values values;
        bool sure = !cells; /* its headings may stand in another order */
        if (!listed_values(explainer, key, cells ? cells : text,
                           i + 1 == WORD_READINGS ? UINT32_MAX : (WordPlaces)i, &values))
            continue;
        Value answer = in_key_order(explainer, key, as_solution(explainer, values, solution), &sure);
        if (is_same_answer(explainer, answer, solution)) {
            decide(mark, true);
            return;
        }
        sure &= !may_be_swapped(explainer, key, text, answer, solution);
        closest = !closest && sure && !may_be_misspelt(explainer, answer, solution) ? answer : closest;
    }
    if (!closest || (key->ordered && size_of(closest) != key->count)) {
        add_feedback(explainer, mark,
                     worded(explainer, "this could not be read as $s",
                            key->conditions ? "solutions, such as `x = 1`"
                                            : "a value of the kind that is asked for, written out"));
        return;
    }
    decide(mark, false);
    say_difference(explainer, key, closest, solution, mark);
}

void grade_values(Explainer *explainer, const Key *key, const Source *answer, ExerciseMark *mark) {
    const char *text = bare_answer(explainer->region, answer);
    if (key->conditions && key->variables.count == 0) {
        grade_truth(explainer, key->count > 0, text, mark);
        return;
    }
    if (key->vague) {
        add_feedback(explainer, mark,
                     worded(explainer, "the solution is more than a list of values, so a person marks this"));
        return;
    }
    Value solution = solution_in(explainer, key);
    bool truth = kind_of(solution) == KIND_TERM && (constructor_of(solution) == CONSTRUCTOR_TRUE ||
                                                    constructor_of(solution) == CONSTRUCTOR_FALSE);
    bool empty = (kind_of(solution) == KIND_SET || kind_of(solution) == KIND_LIST) && size_of(solution) == 0;
    if (is_printed(explainer, solution, text))
        decide(mark, true);
    else if (starts_with(text, "- "))
        add_feedback(explainer, mark, worded(explainer, "the dash at its start may be a minus, or a bullet"));
    else if (truth && yes_or_no(text) != SAYS_NEITHER)
        grade_truth(explainer, constructor_of(solution) == CONSTRUCTOR_TRUE, text, mark);
    else if (says_none(text) && solution != HASH_VALUE && kind_of(solution) != KIND_TERM)
        decide(mark, empty);
    else
        grade_listed(explainer, key, solution, text, mark);
}
