/* One JSON object on one line for each command. docs/formats.md is the reference. */
#include "render/formats.h"
#include "render/json_value.h"
#include "render/run.h"

typedef void ItemWriter(Renderer *renderer, const void *item);

static void write_array(Renderer *renderer, const char *key, const void *items, size_t count, size_t size,
                        ItemWriter *write, const char *closing) {
    json_key(&renderer->out, key);
    text_char(&renderer->out, '[');
    for (size_t i = 0; i < count; i++) {
        json_comma(&renderer->out, i);
        write(renderer, (const char *)items + i * size);
        if (closing)
            output_keep(renderer, closing);
    }
    text_char(&renderer->out, ']');
}

static const char INCOMPLETE[] = "],\"incomplete\":true}";

#define ARRAY(renderer, key, vector, write)                                                                  \
    write_array(renderer, key, (vector).items, (vector).count, sizeof *(vector).items, write, NULL)
/* A result's last field, which may be long: it streams, and a limit may end it after any item. */
#define STREAM(renderer, key, vector, write)                                                                 \
    write_array(renderer, key, (vector).items, (vector).count, sizeof *(vector).items, write, INCOMPLETE)

static void write_value(Renderer *renderer, const void *item) {
    json_value(renderer, *(const Value *)item);
}

static void write_name(Renderer *renderer, const void *item) {
    json_string(&renderer->out, *(const char *const *)item);
}

static void write_phrase(Renderer *renderer, const void *item) {
    json_string(&renderer->out, phrase_text(renderer, *(const Phrase *)item));
}

static void write_fact(Renderer *renderer, const void *item) {
    json_fact(renderer, item);
}

static void write_position(Renderer *renderer, const void *item) {
    text_integer(&renderer->out, *(const uint32_t *)item);
}

static void open_with_rule(Renderer *renderer, const char *rule) {
    text_add(&renderer->out, "{\"rule\":");
    json_string(&renderer->out, rule);
}

static void open_with_fact(Renderer *renderer, const ShownFact *fact) {
    text_add(&renderer->out, "{\"fact\":");
    json_fact(renderer, fact);
}

static void write_place_fields(Text *out, Span span) {
    if (!span.source) {
        text_add(out, ",\"file\":null,\"line\":null,\"column\":null,\"end_line\":null,\"end_column\":null");
        return;
    }
    Place start = place_of(span), end = place_of((Span){span.source, span.end, span.end});
    json_string_field(out, "file", span.source->name);
    json_number_field(out, "line", start.line);
    json_number_field(out, "column", start.column);
    json_number_field(out, "end_line", end.line);
    json_number_field(out, "end_column", end.column);
}

static void write_derivable_field(Text *out, Derivable derivable) {
    static const char *const NAMES[] = {"no", "yes", "unknown"};
    json_string_field(out, "derivable", NAMES[derivable]);
}

static void write_family(Renderer *renderer, const void *item) {
    const ShownFamily *family = item;
    open_with_rule(renderer, family->rule);
    json_string_field(&renderer->out, "set", family->set);
    json_phrase_field(renderer, "text", family->phrase);
    text_char(&renderer->out, '}');
}

static void write_addition(Renderer *renderer, const void *item) {
    const Addition *addition = item;
    open_with_fact(renderer, &addition->fact);
    json_string_field(&renderer->out, "rule", addition->rule);
    ARRAY(renderer, "premises", addition->premises, write_fact);
    text_char(&renderer->out, '}');
}

static void write_step(Renderer *renderer, const void *item) {
    const ShownStep *step = item;
    open_with_fact(renderer, &step->fact);
    json_string_field(&renderer->out, "rule", step->rule);
    ARRAY(renderer, "premises", step->premises, write_position);
    if (step->repeats)
        json_number_field(&renderer->out, "repeats", step->repeats - 1);
    text_char(&renderer->out, '}');
}

static void write_candidate_premise(Renderer *renderer, const void *item) {
    const CandidatePremise *premise = item;
    open_with_fact(renderer, &premise->fact);
    write_derivable_field(&renderer->out, premise->derivable);
    ARRAY(renderer, "values", premise->values, write_value);
    text_char(&renderer->out, '}');
}

static void write_candidate(Renderer *renderer, const void *item) {
    const ShownCandidate *candidate = item;
    open_with_rule(renderer, candidate->rule);
    json_key(&renderer->out, "element");
    json_value(renderer, candidate->element);
    write_derivable_field(&renderer->out, candidate->derivable);
    ARRAY(renderer, "premises", candidate->premises, write_candidate_premise);
    text_char(&renderer->out, '}');
}

static void write_line(Renderer *renderer, const void *item) {
    static const char *const MARKS[] = {NULL, "heading", "holds", "fails"};
    const OutlineLine *line = item;
    Text *out = &renderer->out;
    text_add(out, "{\"text\":");
    write_phrase(renderer, &line->phrase);
    json_number_field(out, "depth", line->depth);
    json_string_field(out, "mark", MARKS[line->mark]);
    write_place_fields(out, line->placed ? line->place : NO_SPAN);
    text_char(out, '}');
}

static void write_rule(Renderer *renderer, const void *item) {
    const ShownRule *rule = item;
    open_with_rule(renderer, rule->name);
    ARRAY(renderer, "premises", rule->premises, write_phrase);
    json_phrase_field(renderer, "conclusion", rule->conclusion);
    ARRAY(renderer, "conditions", rule->conditions, write_phrase);
    if (rule->sentence.count)
        json_phrase_field(renderer, "sentence", rule->sentence);
    text_char(&renderer->out, '}');
}

static void write_case(Renderer *renderer, const void *item) {
    const InductionCase *induction = item;
    open_with_rule(renderer, induction->rule);
    ARRAY(renderer, "variables", induction->variables, write_name);
    ARRAY(renderer, "conditions", induction->conditions, write_phrase);
    ARRAY(renderer, "hypotheses", induction->hypotheses, write_phrase);
    json_phrase_field(renderer, "claim", induction->claim);
    text_char(&renderer->out, '}');
}

static void write_proof_line(Renderer *renderer, const void *item) {
    static const char *const KINDS[] = {"text", "lemma", "case", "link"};
    const ProofLine *line = item;
    text_format(&renderer->out, "{\"kind\":\"%s\"", KINDS[line->kind]);
    json_number_field(&renderer->out, "depth", line->depth);
    json_phrase_field(renderer, "label", line->label);
    json_phrase_field(renderer, "text", line->phrase);
    json_phrase_field(renderer, "reason", line->reason);
    json_truth_field(&renderer->out, "open", line->open);
    text_char(&renderer->out, '}');
}

static void write_proof(Renderer *renderer, const ProofResult *proof) {
    static const char *const VERDICTS[] = {"proved", "false", "open", NULL};
    json_string_field(&renderer->out, "verdict", VERDICTS[proof->verdict]);
    json_phrase_field(renderer, "claim", proof->claim);
    json_phrase_field(renderer, "summary", proof->summary);
    ARRAY(renderer, "variables", proof->variables, write_name);
    ARRAY(renderer, "values", proof->values, write_value);
    STREAM(renderer, "lines", proof->lines, write_proof_line);
}

static void write_board_move(Renderer *renderer, const void *item) {
    const BoardMove *move = item;
    text_add(&renderer->out, "{\"reply\":");
    json_string(&renderer->out, move->reply);
    json_key(&renderer->out, "places");
    json_values(renderer, items_of(move->places), size_of(move->places));
    text_char(&renderer->out, '}');
}

static void write_sketched_step(Renderer *renderer, const void *item) {
    const SketchedStep *step = item;
    open_with_rule(renderer, step->rule);
    json_phrase_field(renderer, "text", step->fact);
    json_truth_field(&renderer->out, "cited", step->cited);
    json_number_field(&renderer->out, "goal", step->goal);
    ARRAY(renderer, "premises", step->premises, write_position);
    text_char(&renderer->out, '}');
}

static void write_sketch(Renderer *renderer, const SketchResult *sketch) {
    json_number_field(&renderer->out, "goal", sketch->goal);
    json_phrase_field(renderer, "conditions", sketch->conditions);
    ARRAY(renderer, "unknowns", sketch->unknowns, write_value);
    json_number_field(&renderer->out, "left_out", sketch->rules.left_out);
    ARRAY(renderer, "rules", sketch->rules.rules, write_rule);
    STREAM(renderer, "steps", sketch->steps, write_sketched_step);
}

static void write_conditions(Renderer *renderer, const Phrase *conditions, size_t count) {
    if (!conditions)
        return;
    text_add(&renderer->out, ",\"conditions\":[");
    for (size_t i = 0; i < count; i++) {
        json_comma(&renderer->out, i);
        json_string(&renderer->out, conditions[i].count ? phrase_text(renderer, conditions[i]) : NULL);
    }
    text_char(&renderer->out, ']');
}

static void write_values(Renderer *renderer, const ValuesResult *result) {
    json_phrase_field(renderer, "question", result->question);
    write_conditions(renderer, result->conditions, result->values.count);
    text_add(&renderer->out, ",\"values\":[");
    for (size_t i = 0; i < result->values.count; i++) {
        json_comma(&renderer->out, i);
        json_value_in(renderer, result->values.items[i], result->seat);
        output_keep(renderer, INCOMPLETE);
    }
    text_char(&renderer->out, ']');
}

static void write_solutions(Renderer *renderer, const SolutionsResult *result) {
    size_t width = result->variables.count;
    json_phrase_field(renderer, "question", result->question);
    json_truth_field(&renderer->out, "holds", result->count > 0);
    ARRAY(renderer, "variables", result->variables, write_name);
    write_conditions(renderer, result->conditions, result->count);
    text_add(&renderer->out, ",\"solutions\":[");
    for (size_t row = 0; row < result->count; row++) {
        json_comma(&renderer->out, row);
        text_char(&renderer->out, '[');
        for (size_t i = 0; i < width; i++) {
            json_comma(&renderer->out, i);
            json_value_in(renderer, result->values.items[row * width + i],
                          result->seats ? result->seats[i] : NULL);
        }
        text_char(&renderer->out, ']');
        output_keep(renderer, INCOMPLETE);
    }
    text_char(&renderer->out, ']');
}

static void write_set(Renderer *renderer, const SetResult *set) {
    json_phrase_field(renderer, "question", set->question);
    json_number_field(&renderer->out, "number", set->number);
    json_string_field(&renderer->out, "partial", set->partial);
    ARRAY(renderer, "families", set->families, write_family);
    STREAM(renderer, "elements", set->elements, write_value);
}

static void write_layer(Renderer *renderer, const LayerResult *layer) {
    Text *out = &renderer->out;
    json_number_field(out, "number", layer->number);
    json_number_field(out, "size", layer->size);
    json_number_field(out, "added", layer->added);
    json_number_field(out, "left_out", layer->added - layer->additions.count);
    if (layer->families_left_out)
        json_number_field(out, "families_left_out", layer->families_left_out);
    json_truth_field(out, "infinite", layer->infinite);
    json_truth_field(out, "last", layer->last);
    json_string_field(out, "partial", layer->partial);
    ARRAY(renderer, "families", layer->families, write_family);
    STREAM(renderer, "additions", layer->additions, write_addition);
}

static void write_candidates(Renderer *renderer, const CandidatesResult *result) {
    json_phrase_field(renderer, "question", result->question);
    json_key(&renderer->out, "goal");
    json_fact(renderer, &result->goal);
    json_number_field(&renderer->out, "left_out", result->left_out);
    STREAM(renderer, "candidates", result->candidates, write_candidate);
}

static void write_derivation(Renderer *renderer, const DerivationResult *derivation) {
    json_phrase_field(renderer, "caption", derivation->caption);
    if (derivation->conditions.count)
        json_phrase_field(renderer, "conditions", derivation->conditions);
    STREAM(renderer, "steps", derivation->steps, write_step);
}

static void write_count(Renderer *renderer, const ValuesResult *result) {
    json_phrase_field(renderer, "question", result->question);
    json_truth_field(&renderer->out, "infinite", result->values.count == 0);
    json_key(&renderer->out, "count");
    json_value(renderer, result->values.count ? result->values.items[0] : NO_VALUE);
}

static void write_outline(Renderer *renderer, const OutlineResult *outline) {
    json_string_field(&renderer->out, "topic", outline->topic);
    json_number_field(&renderer->out, "left_out", outline->left_out);
    STREAM(renderer, "lines", outline->lines, write_line);
}

static void write_table(Renderer *renderer, const TableResult *table) {
    Text *out = &renderer->out;
    json_phrase_field(renderer, "expression", table->expression);
    json_phrase_field(renderer, "row_variable", table->row_variable);
    json_phrase_field(renderer, "column_variable", table->column_variable);
    ARRAY(renderer, "rows", table->rows, write_value);
    ARRAY(renderer, "columns", table->columns, write_value);
    text_add(out, ",\"cells\":[");
    const Values *cell = table->cells;
    for (size_t row = 0; row < table_rows(table); row++) {
        text_add(out, row ? ",[" : "[");
        for (size_t column = 0; column < table->columns.count; column++, cell++) {
            json_comma(out, column);
            json_values(renderer, cell->items, cell->count);
        }
        text_char(out, ']');
        output_keep(renderer, INCOMPLETE);
    }
    text_char(out, ']');
}

static void write_configuration(Renderer *renderer, const void *item) {
    const RunConfiguration *configuration = item;
    text_add(&renderer->out, "{\"value\":");
    json_value(renderer, configuration->value);
    json_phrase_field(renderer, "text", configuration->phrase);
    json_truth_field(&renderer->out, "normal", is_normal_form(configuration));
    json_truth_field(&renderer->out, "cut", !configuration->followed);
    text_char(&renderer->out, '}');
}

static void write_run_step(Renderer *renderer, const void *item) {
    const RunStep *step = item;
    text_format(&renderer->out, "{\"from\":%u,\"to\":%u", step->from, step->to);
    json_phrase_field(renderer, "arrow", step->arrow);
    json_key(&renderer->out, "label");
    json_value(renderer, step->label);
    ARRAY(renderer, "rules", step->rules, write_name);
    json_truth_field(&renderer->out, "elided", step->elided);
    text_char(&renderer->out, '}');
}

static void write_run(Renderer *renderer, const RunResult *run) {
    Text *out = &renderer->out;
    json_string_field(out, "set", run->set);
    json_truth_field(out, "branches", run->branches);
    json_truth_field(out, "returns", run->returns);
    json_truth_field(out, "cut", run->cut);
    json_phrase_field(renderer, "ending", run_ending(region_of(renderer), run));
    STREAM(renderer, "configurations", run->configurations, write_configuration);
    STREAM(renderer, "steps", run->steps, write_run_step);
}

static void write_points_field(Renderer *renderer, const char *key, Points points) {
    json_key(&renderer->out, key);
    text_add(&renderer->out, points_text(region_of(renderer), points));
}

static void write_sheet(Renderer *renderer, const SheetResult *sheet) {
    json_phrase_field(renderer, "title", sheet->title);
    json_phrase_field(renderer, "introduction", sheet->introduction);
    write_points_field(renderer, "points", sheet->points);
    json_truth_field(&renderer->out, "solutions", sheet->solutions);
}

static void write_exercise(Renderer *renderer, const ExerciseResult *exercise) {
    static const char *const ANSWERS[] = {"value", "truth", "solutions", "derivation",
                                          "rules", "proof", "text"};
    json_number_field(&renderer->out, "number", exercise->number);
    json_string_field(&renderer->out, "text", phrase_text(renderer, exercise->text));
    write_points_field(renderer, "points", exercise->points);
    json_string_field(&renderer->out, "answer", ANSWERS[exercise->answer]);
    json_string_field(&renderer->out, "goal", exercise->goal);
}

static void write_feedback(Renderer *renderer, const void *item) {
    const Feedback *remark = item;
    text_add(&renderer->out, "{\"text\":");
    json_string(&renderer->out, remark->text);
    if (remark->line)
        json_number_field(&renderer->out, "line", remark->line);
    text_add(&renderer->out, remark->line ? "}" : ",\"line\":null}");
}

static void write_marks(Renderer *renderer, const MarksResult *marks) {
    static const char *const GRADES[] = {"open", "right", "partly", "wrong", "missing"};
    Text *out = &renderer->out;
    json_string_field(out, "file", marks->file);
    write_points_field(renderer, "points", marks->points);
    write_points_field(renderer, "open", marks->open);
    write_points_field(renderer, "most", marks->most);
    text_add(out, ",\"exercises\":[");
    for (size_t i = 0; i < marks->exercises.count; i++) {
        const ExerciseMark *mark = &marks->exercises.items[i];
        json_comma(out, i);
        text_format(out, "{\"number\":%zu", i + 1);
        json_string_field(out, "verdict", GRADES[mark->grade]);
        if (mark->grade == GRADE_OPEN)
            json_string_field(out, "points", NULL);
        else
            write_points_field(renderer, "points", mark->points);
        write_points_field(renderer, "most", mark->most);
        ARRAY(renderer, "feedback", mark->feedback, write_feedback);
        text_char(out, '}');
    }
    text_char(out, ']');
}

static void write_fields(Renderer *renderer, const Result *result) {
    Text *out = &renderer->out;
    switch (result->kind) {
    case RESULT_VALUES: write_values(renderer, &result->values); break;
    case RESULT_SOLUTIONS: write_solutions(renderer, &result->solutions); break;
    case RESULT_SET: write_set(renderer, &result->set); break;
    case RESULT_LAYER: write_layer(renderer, &result->layer); break;
    case RESULT_CANDIDATES: write_candidates(renderer, &result->candidates); break;
    case RESULT_DERIVATION: write_derivation(renderer, &result->derivation); break;
    case RESULT_COUNT: write_count(renderer, &result->values); break;
    case RESULT_OUTLINE: write_outline(renderer, &result->outline); break;
    case RESULT_TABLE: write_table(renderer, &result->table); break;
    case RESULT_RULES:
        json_number_field(out, "left_out", result->rules.left_out);
        STREAM(renderer, "rules", result->rules.rules, write_rule);
        break;
    case RESULT_INDUCTION:
        ARRAY(renderer, "goals", result->induction.goals, write_phrase);
        STREAM(renderer, "cases", result->induction.cases, write_case);
        break;
    case RESULT_PROOF: write_proof(renderer, &result->proof); break;
    case RESULT_CHECK:
        json_number_field(out, "passed", result->check.passed);
        json_number_field(out, "failed", result->check.failed);
        json_number_field(out, "unknown", result->check.unknown);
        break;
    case RESULT_BOARD:
        ARRAY(renderer, "shapes", result->board.shapes, write_value);
        STREAM(renderer, "moves", result->board.moves, write_board_move);
        break;
    case RESULT_SKETCH: write_sketch(renderer, &result->sketch); break;
    case RESULT_RUN: write_run(renderer, &result->run); break;
    case RESULT_SHEET: write_sheet(renderer, &result->sheet); break;
    case RESULT_EXERCISE: write_exercise(renderer, &result->exercise); break;
    case RESULT_MARKS: write_marks(renderer, &result->marks); break;
    case RESULT_UNKNOWN: json_phrase_field(renderer, "question", result->values.question); break;
    }
}

static void open_command(Renderer *renderer) {
    text_add(&renderer->out, "{\"command\":");
    json_string(&renderer->out, renderer->command);
    text_add(&renderer->out, ",\"results\":[");
}

void json_item(Renderer *renderer, const Result *result) {
    static const char *const KINDS[] = {
        [RESULT_VALUES] = "values", [RESULT_SOLUTIONS] = "solutions",   [RESULT_SET] = "set",
        [RESULT_LAYER] = "layer",   [RESULT_CANDIDATES] = "candidates", [RESULT_DERIVATION] = "derivation",
        [RESULT_COUNT] = "count",   [RESULT_OUTLINE] = "outline",       [RESULT_TABLE] = "table",
        [RESULT_RULES] = "rules",   [RESULT_INDUCTION] = "induction",   [RESULT_PROOF] = "proof",
        [RESULT_CHECK] = "check",   [RESULT_BOARD] = "board",           [RESULT_RUN] = "run",
        [RESULT_SKETCH] = "sketch", [RESULT_SHEET] = "sheet",           [RESULT_EXERCISE] = "exercise",
        [RESULT_MARKS] = "marks",   [RESULT_UNKNOWN] = "unknown"};
    if (renderer->command_open)
        text_char(&renderer->out, ',');
    else
        open_command(renderer);
    text_add(&renderer->out, "{\"kind\":");
    json_string(&renderer->out, KINDS[result->kind]);
    write_fields(renderer, result);
    text_char(&renderer->out, '}');
}

static void write_message(Renderer *renderer, const void *item) {
    const Diagnostic *message = item;
    Text *out = &renderer->out;
    text_add(out, "{\"severity\":");
    json_string(out, SEVERITY_NAMES[message->severity]);
    json_string_field(out, "text", message->message);
    write_place_fields(out, message->span);
    text_char(out, '}');
}

void json_end(Renderer *renderer, const Diagnostics *messages, int status) {
    if (!renderer->command_open) {
        if (!renderer->command && messages->list.count == 0)
            return;
        open_command(renderer);
    }
    text_char(&renderer->out, ']');
    ARRAY(renderer, "messages", messages->list, write_message);
    json_number_field(&renderer->out, "status", (uint64_t)status);
    text_add(&renderer->out, "}\n");
}
