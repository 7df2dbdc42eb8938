#include "render/page.h"

#include "render/excerpt.h"
#include "render/run.h"
#include "render/sheet.h"
#include "value/sequence.h"

#include <inttypes.h>

enum { STEPS_ON_A_PAGE = 200 };

typedef struct {
    Renderer *renderer;
    const Setter *setter;
    Region *region;
    Phrase line; /* being worded */
} Page;

static void say(Page *page, const char *prose) {
    phrase_add(page->region, &page->line, WORD_PROSE, prose);
}

static void add_word(Page *page, WordKind kind, const char *text) {
    phrase_add(page->region, &page->line, kind, text);
}

static void add_phrase(Page *page, Phrase phrase) {
    phrase_append(page->region, &page->line, phrase);
}

/* A question of one word is the command as it was typed, so its reserved words are operators. */
static void add_question(Page *page, Phrase question) {
    add_phrase(page, question);
    if (question.count == 1 && question.items[0].kind == WORD_NOTATION)
        LAST(page->line).kind = WORD_SYMBOL;
}

static void add_value(Page *page, Value value) {
    phrase_value(page->region, &page->line, value);
}

static void say_count(Page *page, uint64_t count, const char *noun) {
    say(page, format_string(page->region, "%" PRIu64 " %s%s", count, noun, plural(count)));
}

static void end_line(Page *page, size_t depth, Mark mark) {
    page->setter->line(page->renderer, depth, mark, page->line);
    page->line.count = 0;
}

const char *cut_notice(Region *region, uint64_t left_out, const char *noun) {
    return format_string(region, "... %" PRIu64 " more %s%s; --all shows %s", left_out, noun,
                         plural(left_out), left_out == 1 ? "it" : "them");
}

static void say_cut(Page *page, size_t depth, uint64_t left_out, const char *noun) {
    if (left_out == 0)
        return;
    say(page, cut_notice(page->region, left_out, noun));
    end_line(page, depth, MARK_NONE);
}

void add_list(Region *region, Phrase *phrase, const Phrase *items, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (i)
            phrase_add(region, phrase, WORD_PROSE, ", ");
        phrase_append(region, phrase, items[i]);
    }
}

/* `notated` has the phrases of those values that the user's notation shows otherwise. */
static void add_notated(Region *region, Phrase *phrase, Value value, const Map *notated) {
    const Phrase *shown = pointer_of(map_get(notated, value));
    if (shown)
        phrase_append(region, phrase, *shown);
    else
        phrase_value(region, phrase, value);
}

static void add_alternatives(Region *region, Phrase *phrase, Values values, const Map *notated) {
    for (size_t i = 0; i < values.count; i++) {
        if (i)
            phrase_add(region, phrase, WORD_PROSE, " or ");
        add_notated(region, phrase, values.items[i], notated);
    }
}

void add_set(Store *store, Phrase *phrase, const SetResult *set) {
    bool listed = set->elements.count || !set->families.count;
    if (listed)
        phrase_value(store->region, phrase,
                     store_object(store, KIND_SET, set->elements.items, set->elements.count));
    for (size_t i = 0; i < set->families.count; i++) {
        if (i || listed)
            phrase_add(store->region, phrase, WORD_SYMBOL, " union ");
        phrase_append(store->region, phrase, set->families.items[i].phrase);
    }
}

static void say_of(Page *page, Phrase question, const char *verdict) {
    add_question(page, question);
    say(page, verdict);
    end_line(page, 0, MARK_NONE);
}

static void add_conditions(Page *page, const Phrase *conditions, size_t row) {
    if (!conditions || !conditions[row].count)
        return;
    add_word(page, WORD_SYMBOL, " where ");
    add_phrase(page, conditions[row]);
}

/* A list of strings, each with several words. */
static bool are_sentences(Value list) {
    bool all = kind_of(list) == KIND_LIST && size_of(list) > 1;
    for (size_t i = 0; all && i < size_of(list); i++) {
        Value item = items_of(list)[i];
        size_t length = kind_of(item) == KIND_STRING ? size_of(item) : 0;
        all = false;
        for (size_t j = 2; !all && j + 1 < length; j++)
            all = items_of(item)[j] == ' ' && items_of(item)[j - 2] >= 'A' && items_of(item)[j - 1] >= 'A';
    }
    return all;
}

static void show_sentences(Page *page, Phrase question, Value list) {
    add_question(page, question);
    say(page, ":");
    end_line(page, 0, MARK_NONE);
    Text text = text_new(page->region);
    for (size_t i = 0; i < size_of(list); i++) {
        text.length = 0;
        string_write(&text, items_of(list)[i]);
        Word sentence = {.kind = WORD_PROSE, .text = text_string(&text)};
        page->setter->item(page->renderer, (Phrase){&sentence, 1, 1},
                           (ListPlace){true, i == 0, i + 1 == size_of(list)});
    }
}

static void show_values(Page *page, const ValuesResult *result) {
    if (result->values.count == 0)
        say_of(page, result->question, " has no value");
    for (size_t i = 0; i < result->values.count; i++) {
        if (page->setter != &PLAIN_SETTER && result->question.count &&
            are_sentences(result->values.items[i])) {
            show_sentences(page, result->question, result->values.items[i]);
            continue;
        }
        if (result->question.count) {
            add_question(page, result->question);
            add_word(page, WORD_SYMBOL, " = ");
        }
        phrase_value_in(page->region, &page->line, result->values.items[i], result->seat);
        add_conditions(page, result->conditions, i);
        end_line(page, 0, MARK_NONE);
    }
}

/* On paper an answer is read without the command that asked for it. */
static void show_solutions(Page *page, const SolutionsResult *result) {
    bool echo = page->setter != &PLAIN_SETTER && result->question.count;
    size_t width = result->variables.count;
    if (echo) {
        add_question(page, result->question);
        say(page, ": ");
    }
    if (result->count == 0 || width == 0) {
        say(page, result->count ? "yes" : "no");
        end_line(page, 0, MARK_NONE);
        return;
    }
    if (echo)
        end_line(page, 0, MARK_NONE);
    for (size_t row = 0; row < result->count; row++) {
        for (size_t i = 0; i < width; i++) {
            if (i)
                add_word(page, WORD_SYMBOL, ", ");
            add_word(page, WORD_VARIABLE, result->variables.items[i]);
            add_word(page, WORD_SYMBOL, " = ");
            phrase_value_in(page->region, &page->line, result->values.items[row * width + i],
                            result->seats ? result->seats[i] : NULL);
        }
        add_conditions(page, result->conditions, row);
        end_line(page, echo, MARK_NONE);
    }
}

static void show_set(Page *page, const SetResult *set) {
    add_question(page, set->question);
    add_word(page, WORD_SYMBOL, " = ");
    add_set(page->renderer->store, &page->line, set);
    if (set->partial)
        say(page, "  (partial)");
    end_line(page, 0, MARK_NONE);
}

static void show_count(Page *page, const ValuesResult *result) {
    add_question(page, result->question);
    say(page, " has ");
    if (result->values.count)
        add_value(page, result->values.items[0]);
    else
        say(page, "infinitely many");
    bool one = result->values.count && result->values.items[0] == small_value(1);
    say(page, one ? " derivation" : " derivations");
    end_line(page, 0, MARK_NONE);
}

static void add_layer_name(Page *page, uint64_t number) {
    add_word(page, WORD_NAME, format_string(page->region, "D%" PRIu64, number));
}

static void say_growth(Page *page, const LayerResult *layer) {
    size_t families = layer->families.count + layer->families_left_out;
    if (layer->number == 0) {
        add_word(page, WORD_SYMBOL, " = ");
        add_value(page, store_object(page->renderer->store, KIND_SET, NULL, 0));
        return;
    }
    if (layer->last) {
        add_word(page, WORD_SYMBOL, " = ");
        add_layer_name(page, layer->number - 1);
        say(page, ": nothing more is added");
    } else {
        say(page, " adds ");
        if (layer->added || !families)
            say_count(page, layer->added, "element");
        if (families)
            say(page, format_string(page->region, "%s%zu infinite %s", layer->added ? " and " : "", families,
                                    families == 1 ? "family" : "families"));
    }
    if (layer->excerpt)
        say(page, " that the answer rests on");
    else
        say(page, format_string(page->region, " (%" PRIu64 " in all%s)", layer->size,
                                layer->infinite ? ", besides infinite families" : ""));
}

static void fill_addition(Region *region, const void *source, size_t row, size_t column, Phrase *cell) {
    const LayerResult *layer = source;
    size_t listed = layer->additions.count;
    const Addition *addition = row < listed ? &layer->additions.items[row] : NULL;
    if (column == 0) {
        phrase_append(region, cell,
                      addition ? addition->fact.phrase : layer->families.items[row - listed].phrase);
    } else if (column == 1) {
        phrase_add(region, cell, WORD_PROSE, "by ");
        phrase_add(region, cell, WORD_RULE,
                   addition ? addition->rule : layer->families.items[row - listed].rule);
    } else if (addition) {
        for (size_t i = 0; i < addition->premises.count; i++) {
            phrase_add(region, cell, WORD_PROSE, i ? ", " : "from ");
            phrase_append(region, cell, addition->premises.items[i].phrase);
        }
    }
}

static void show_layer(Page *page, const LayerResult *layer) {
    add_layer_name(page, layer->number);
    say_growth(page, layer);
    end_line(page, 0, MARK_HEADING);
    if (layer->partial) {
        say(page, "partial: ");
        say(page, layer->partial);
        end_line(page, 1, MARK_NONE);
    }
    Grid grid = {GRID_LISTING, layer->additions.count + layer->families.count, 3, fill_addition, layer};
    page->setter->grid(page->renderer, &grid);
    if (layer->added > layer->additions.count)
        say_cut(page, 1, layer->added - layer->additions.count, "element");
    if (layer->families_left_out)
        say_cut(page, 1, layer->families_left_out, "line");
}

static void show_candidate(Page *page, const ShownCandidate *candidate) {
    static const Mark MARKS[] = {MARK_FAILS, MARK_HOLDS, MARK_NONE};
    static const char *const VERDICTS[] = {" is not derivable", " is derivable", " is unknown"};
    add_value(page, candidate->element);
    say(page, "  by ");
    add_word(page, WORD_RULE, candidate->rule);
    bool misfit = candidate->derivable == DERIVABLE_NO;
    for (size_t i = 0; i < candidate->premises.count; i++)
        misfit &= candidate->premises.items[i].derivable == DERIVABLE_YES;
    if (misfit)
        say(page, ", which does not apply to these values");
    end_line(page, 1, MARKS[candidate->derivable]);
    for (size_t i = 0; i < candidate->premises.count; i++) {
        const CandidatePremise *premise = &candidate->premises.items[i];
        add_phrase(page, premise->fact.phrase);
        say(page, VERDICTS[premise->derivable]);
        if (premise->values.count)
            say(page, ", with the value ");
        add_alternatives(page->region, &page->line, premise->values, &(Map){0});
        end_line(page, 3, MARK_NONE);
    }
}

static void show_candidates(Page *page, const CandidatesResult *result) {
    uint64_t count = result->candidates.count + result->left_out;
    add_question(page, result->question);
    say(page, " has ");
    if (count)
        say_count(page, count, "candidate");
    else
        say(page, "no candidates");
    end_line(page, 0, MARK_HEADING);
    for (size_t i = 0; i < result->candidates.count; i++)
        show_candidate(page, &result->candidates.items[i]);
    say_cut(page, 1, result->left_out, "candidate");
}

static void show_derivation(Page *page, const DerivationResult *derivation) {
    if (derivation->caption.count)
        page->setter->line(page->renderer, 0, MARK_HEADING, derivation->caption);
    if (derivation->steps.count == 0)
        return;
    Excerpt excerpt = excerpt_of(page->renderer, derivation, STEPS_ON_A_PAGE);
    page->setter->tree(page->renderer, &excerpt.derivation);
    say_cut(page, 0, excerpt.left_out, "step");
    if (derivation->conditions.count) {
        add_word(page, WORD_SYMBOL, "where ");
        add_phrase(page, derivation->conditions);
        end_line(page, 0, MARK_NONE);
    }
}

static void show_outline(Page *page, const OutlineResult *outline) {
    for (size_t i = 0; i < outline->lines.count; i++) {
        const OutlineLine *line = &outline->lines.items[i];
        if (line->placed && line->place.source) {
            Place place = place_of(line->place);
            say(page, format_string(page->region, "%s:%zu:%zu: ", line->place.source->name, place.line,
                                    place.column));
        }
        add_phrase(page, line->phrase);
        end_line(page, line->depth, line->mark);
    }
    say_cut(page, 0, outline->left_out, "line");
}

/* A row has the variable's values over the expression's. A grid has its variables in the corner. */
static void fill_table(Region *region, const void *source, size_t row, size_t column, Phrase *cell) {
    const TableResult *table = source;
    bool grid = table->row_variable.count;
    if (row == 0 && column == 0) {
        phrase_append(region, cell, table->row_variable);
        if (grid)
            phrase_add(region, cell, WORD_NOTATION, " \\ ");
        phrase_append(region, cell, table->column_variable);
    } else if (row == 0) {
        add_notated(region, cell, table->columns.items[column - 1], &table->notated);
    } else if (column == 0 && grid) {
        add_notated(region, cell, table->rows.items[row - 1], &table->notated);
    } else if (column == 0) {
        phrase_append(region, cell, table->expression);
    } else {
        Values values = table->cells[(row - 1) * table->columns.count + column - 1];
        if (values.count == 0)
            phrase_add(region, cell, WORD_PROSE, "–");
        add_alternatives(region, cell, values, &table->notated);
    }
}

static void show_table(Page *page, const TableResult *table) {
    if (table->row_variable.count)
        page->setter->line(page->renderer, 0, MARK_HEADING, table->expression);
    Grid grid = {GRID_TABLE, 1 + table_rows(table), 1 + table->columns.count, fill_table, table};
    page->setter->grid(page->renderer, &grid);
}

typedef enum { LAYOUT_DEFINITION, LAYOUT_SENTENCE, LAYOUT_BAR } Layout;

static Layout layout_of(const ShownRule *rule) {
    return !rule->name ? LAYOUT_DEFINITION : rule->sentence.count ? LAYOUT_SENTENCE : LAYOUT_BAR;
}

static void show_rules(Page *page, const RulesResult *result) {
    const ShownRule *rules = result->rules.items;
    for (size_t first = 0, last = 0; first < result->rules.count; first = last) {
        Layout layout = layout_of(&rules[first]);
        while (last < result->rules.count && layout_of(&rules[last]) == layout)
            last++;
        if (first)
            page->setter->gap(page->renderer);
        if (layout == LAYOUT_BAR)
            page->setter->rules(page->renderer, rules + first, last - first);
        for (size_t i = first; i < last && layout == LAYOUT_SENTENCE; i++)
            page->setter->item(page->renderer, rules[i].sentence,
                               (ListPlace){false, i == first, i + 1 == last});
        for (size_t i = first; i < last && layout == LAYOUT_DEFINITION; i++)
            page->setter->definition(page->renderer, rules[i].conclusion);
    }
    say_cut(page, 0, result->left_out, "rule");
}

static void say_part(Page *page, const char *words, const Phrase *items, size_t count) {
    if (count == 0)
        return;
    say(page, words);
    add_list(page->region, &page->line, items, count);
    end_line(page, 1, MARK_NONE);
}

static void show_case(Page *page, const InductionCase *item) {
    say(page, "Case ");
    add_word(page, WORD_RULE, item->rule);
    end_line(page, 0, MARK_HEADING);
    for (size_t i = 0; i < item->variables.count; i++) {
        add_word(page, i ? WORD_SYMBOL : WORD_PROSE, i ? ", " : "For all ");
        add_word(page, WORD_VARIABLE, item->variables.items[i]);
    }
    if (item->variables.count) {
        say(page, ":");
        end_line(page, 1, MARK_NONE);
    }
    say_part(page, "Assume ", item->conditions.items, item->conditions.count);
    say_part(page, item->hypotheses.count == 1 ? "Induction hypothesis: " : "Induction hypotheses: ",
             item->hypotheses.items, item->hypotheses.count);
    say_part(page, "Show ", &item->claim, 1);
}

static void show_induction(Page *page, const InductionResult *result) {
    say(page, "To prove by rule induction");
    end_line(page, 0, MARK_NONE);
    for (size_t i = 0; i < result->goals.count; i++)
        page->setter->line(page->renderer, 1, MARK_NONE, result->goals.items[i]);
    say(page, "prove one case for each rule.");
    end_line(page, 0, MARK_NONE);
    for (size_t i = 0; i < result->cases.count; i++) {
        page->setter->gap(page->renderer);
        show_case(page, &result->cases.items[i]);
    }
}

static void show_check(Page *page, const CheckResult *check) {
    say(page,
        format_string(page->region, "%" PRIu64 " passed, %" PRIu64 " failed", check->passed, check->failed));
    if (check->unknown)
        say(page, format_string(page->region, ", %" PRIu64 " unknown", check->unknown));
    end_line(page, 0, MARK_NONE);
}

void page_item(Renderer *renderer, const Setter *setter, const Result *result) {
    Page page = {renderer, setter, region_of(renderer), {0}};
    bool display = result->kind == RESULT_DERIVATION || result->kind == RESULT_TABLE ||
                   result->kind == RESULT_RULES || result->kind == RESULT_INDUCTION ||
                   result->kind == RESULT_PROOF || result->kind == RESULT_RUN ||
                   result->kind == RESULT_SHEET || result->kind == RESULT_MARKS;
    if (renderer->document_open && !renderer->after_label &&
        (display || renderer->after_display || result->kind == RESULT_EXERCISE))
        setter->gap(renderer);
    renderer->after_display = display;
    renderer->after_label = result->kind == RESULT_EXERCISE && result->exercise.solved;
    switch (result->kind) {
    case RESULT_VALUES: show_values(&page, &result->values); break;
    case RESULT_SOLUTIONS: show_solutions(&page, &result->solutions); break;
    case RESULT_SET: show_set(&page, &result->set); break;
    case RESULT_LAYER: show_layer(&page, &result->layer); break;
    case RESULT_CANDIDATES: show_candidates(&page, &result->candidates); break;
    case RESULT_DERIVATION: show_derivation(&page, &result->derivation); break;
    case RESULT_COUNT: show_count(&page, &result->values); break;
    case RESULT_OUTLINE: show_outline(&page, &result->outline); break;
    case RESULT_TABLE: show_table(&page, &result->table); break;
    case RESULT_RULES: show_rules(&page, &result->rules); break;
    case RESULT_INDUCTION: show_induction(&page, &result->induction); break;
    case RESULT_PROOF: setter->argument(renderer, &result->proof); break;
    case RESULT_CHECK: show_check(&page, &result->check); break;
    case RESULT_RUN: run_item(renderer, setter, &result->run); break;
    case RESULT_SHEET: sheet_item(renderer, setter, &result->sheet); break;
    case RESULT_EXERCISE: exercise_item(renderer, setter, &result->exercise); break;
    case RESULT_MARKS: marks_item(renderer, setter, &result->marks); break;
    case RESULT_BOARD:
    case RESULT_SKETCH: break;
    case RESULT_UNKNOWN: say_of(&page, result->values.question, " is unknown"); break;
    }
    RELEASE(page.region, page.line);
}
