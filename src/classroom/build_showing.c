/* A sketch, and the moves that are on offer. */
#include "classroom/builder.h"

#include "classroom/outline.h"
#include "explain/typesetting.h"

enum { FACTS_OF_A_WAY = 3, MOST_TRIED_RULES = 5000 };

/* Of very many rules, only those that fit. */
static RulesResult goal_rules(Builder *builder) {
    RulesResult result = {0};
    Rules rules = is_open_goal(chosen_step(builder)) ? chosen_step(builder)->set->rules : (Rules){0};
    size_t most = listed(builder->explainer, rules.count);
    size_t i = 0;
    for (; i < rules.count && i < MOST_TRIED_RULES && result.rules.count < most; i++)
        if (most == rules.count ||
            ways_of(builder, (BuildMove){small_value((int64_t)i), builder->next.goal}).sketches.count)
            PUSH(builder->explainer->region, result.rules, shown_rule(builder->explainer, rules.items[i]));
    result.left_out = rules.count - i;
    return result;
}

void show_goal_rules(Builder *builder) {
    sink_send(builder->explainer->sink, (Result){.kind = RESULT_RULES, .rules = goal_rules(builder)});
}

static SketchResult sketch_result(const Builder *builder) {
    Explainer *explainer = builder->explainer;
    const Sketch *sketch = sketch_of(builder);
    SketchResult result = {.conditions = sketch_conditions(builder, sketch), .unknowns = sketch->unknowns};
    for (uint32_t i = 0, goals = 0; i < sketch->steps.count; i++) {
        const SketchStep *step = &sketch->steps.items[i];
        PUSH(explainer->region, result.steps,
             (SketchedStep){show_fact(explainer, step->set, step->row).phrase,
                            step->rule ? step->rule->name : NULL, step->cited,
                            is_open_goal(step) ? ++goals : 0, step->premises});
        result.goal = i == builder->next.goal ? LAST(result.steps).goal : result.goal;
    }
    return result;
}

static Phrase step_line(const Explainer *explainer, const SketchedStep *step, bool chosen) {
    if (step->goal)
        return worded(explainer, chosen ? "$p  goal $n  <--" : "$p  goal $n", step->fact, (size_t)step->goal);
    return step->cited ? worded(explainer, "$p  again", step->fact)
                       : worded(explainer, "$p  by $r", step->fact, step->rule);
}

void show_sketch(Builder *builder) {
    Explainer *explainer = builder->explainer;
    SketchResult result = sketch_result(builder);
    if (builder->dialogue->buttons) {
        result.rules = goal_rules(builder);
        sink_send(explainer->sink, (Result){.kind = RESULT_SKETCH, .sketch = result});
        send_outline(explainer, written_sketch(builder, sketch_of(builder)));
        return;
    }
    OutlineResult outline = {.topic = "sketch"};
    for (size_t i = 0; i < result.steps.count; i++) {
        const SketchedStep *step = &result.steps.items[i];
        bool chosen = step->goal && step->goal == result.goal;
        outline_add(explainer, &outline, sketch_of(builder)->steps.items[i].depth,
                    chosen ? MARK_HEADING : MARK_NONE, step_line(explainer, step, chosen));
    }
    if (result.conditions.count)
        outline_add(explainer, &outline, 0, MARK_NONE, worded(explainer, "where $p", result.conditions));
    send_outline(explainer, outline);
}

static bool is_in_all(Ways ways, const SketchStep *step, size_t index) {
    bool found = true;
    for (size_t i = 0; found && i < ways.sketches.count; i++) {
        const Sketch *other = ways.sketches.items[i];
        found = index < other->steps.count && other->steps.items[index].set == step->set &&
                words_equal(other->steps.items[index].row, step->row, step->set->width);
    }
    return found;
}

/* The facts in which it differs from the others, from the goal on. */
static Phrase way_phrase(const Builder *builder, Ways ways, const Sketch *way) {
    Explainer *explainer = builder->explainer;
    const SketchStep *goal = &way->steps.items[builder->next.goal];
    Phrase phrase = {0};
    for (size_t i = 0, shown = 0; i < way->steps.count && shown < FACTS_OF_A_WAY; i++) {
        size_t index = (builder->next.goal + i) % way->steps.count;
        const SketchStep *step = &way->steps.items[index];
        if (i > goal->premises.count && shown)
            break;
        if (!is_in_all(ways, step, index))
            phrase = worded(explainer, shown++ ? "$p  and  $f" : "$p$f", phrase, step->set, step->row);
    }
    Phrase conditions = phrase.count ? (Phrase){0} : sketch_conditions(builder, way);
    return phrase.count       ? phrase
           : conditions.count ? worded(explainer, "where $p", conditions)
                              : worded(explainer, "with nothing more");
}

static OutlineResult way_choices(Builder *builder) {
    Explainer *explainer = builder->explainer;
    Ways ways = ways_of(builder, builder->next);
    size_t shown = listed(explainer, ways.sketches.count);
    OutlineResult choices = {.left_out = ways.sketches.count - shown};
    say(explainer, worded(explainer, ways.complete ? "That fits in several ways. Which one?"
                                                   : "That may fit in more ways than these. Which one?"));
    for (size_t i = 0; i < shown; i++)
        outline_add(explainer, &choices, 0, MARK_NONE,
                    worded(explainer, "$n) $p", i + 1, way_phrase(builder, ways, ways.sketches.items[i])));
    return choices;
}

static Phrase rule_names(Builder *builder, bool again) {
    Explainer *explainer = builder->explainer;
    RulesResult rules = goal_rules(builder);
    Phrase names = worded(explainer, rules.rules.count ? "Rules: " : "No rule fits");
    for (size_t i = 0; i < rules.rules.count; i++)
        phrase_append(explainer->region, &names,
                      worded(explainer, i ? ", $r" : "$r", rules.rules.items[i].name));
    if (rules.left_out && rules.rules.count)
        names = worded(explainer, "$p and $n more", names, (size_t)rules.left_out);
    return again ? worded(explainer, "$p; or `again`, since the tree has such a fact", names) : names;
}

void offer_moves(Builder *builder) {
    static const char *const WORDS[] = {"again", "hint", "undo", NULL};
    Explainer *explainer = builder->explainer;
    OutlineResult choices = builder->next.action ? way_choices(builder) : (OutlineResult){0};
    bool open = !builder->next.action && is_open_goal(chosen_step(builder));
    bool again = open && ways_of(builder, (BuildMove){ACTION_AGAIN, builder->next.goal}).sketches.count;
    if (open && !builder->dialogue->buttons)
        outline_add(explainer, &choices, 0, MARK_NONE, rule_names(builder, again));
    if (!open && !builder->next.action)
        say(explainer,
            worded(explainer, "No goal is left, but the conditions wait for an unknown. Fill it in."));
    offer(builder->dialogue, choices, WORDS + !again);
}
