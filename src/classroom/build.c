#include "classroom/build.h"

#include "classroom/builder.h"
#include "classroom/game.h"
#include "classroom/outline.h"
#include "classroom/reply.h"
#include "explain/schema_why.h"
#include "notation/reader.h"
#include "syntax/pasted.h"
#include "value/sequence.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

enum { MOST_STEPS = 500 };

/* The state is a list of these, and each move is a list too. The last one is the next, and has no way yet. */
enum { STATE_GOAL, STATE_MOVES, STATE_SIZE };
enum { MOVE_ACTION, MOVE_GOAL, MOVE_WAY, MOVE_SIZE };
#define NO_ACTION HASH_VALUE

typedef struct {
    Builder builder;
    Explainer *explainer;
    Value goal;   /* its text */
    Values moves; /* that have been made */
} Building;

static Value move_value(Store *store, BuildMove move, size_t way) {
    Value parts[] = {[MOVE_ACTION] = move.action ? move.action : NO_ACTION,
                     [MOVE_GOAL] = small_value((int64_t)move.goal),
                     [MOVE_WAY] = small_value((int64_t)way)};
    return sequence_value(store, KIND_LIST, parts, MOVE_SIZE);
}

static BuildMove move_in(Value move) {
    Value action = items_of(move)[MOVE_ACTION];
    return (BuildMove){action == NO_ACTION ? NO_VALUE : action, (size_t)small_of(items_of(move)[MOVE_GOAL])};
}

static Value await_reply(Building *building) {
    Store *store = building->explainer->store;
    offer_moves(&building->builder);
    PUSH(building->explainer->region, building->moves, move_value(store, building->builder.next, 0));
    Value state[] = {[STATE_GOAL] = building->goal,
                     [STATE_MOVES] =
                         sequence_value(store, KIND_LIST, building->moves.items, building->moves.count)};
    return sequence_value(store, KIND_LIST, state, STATE_SIZE);
}

static Value show_and_await(Building *building) {
    show_sketch(&building->builder);
    return await_reply(building);
}

static Value refuse(Building *building, Phrase phrase) {
    send_line(building->explainer, "verdict", MARK_FAILS, phrase);
    return building->builder.dialogue->buttons ? show_and_await(building) : await_reply(building);
}

Value build_start(const Dialogue *dialogue, const Goal *goal, const char *text) {
    Explainer *explainer = dialogue->explainer;
    Building building = {builder_new(dialogue, goal), explainer,
                         .goal = string_value(explainer->store, text, strlen(text))};
    if (!dialogue->buttons)
        say(explainer,
            worded(explainer, "Name a rule, or type a goal's number, `?a = VALUE`, `rules`, `hint`, "
                              "`undo` or `quit`."));
    return show_and_await(&building);
}

static Goal goal_in(Explainer *explainer, Value text) {
    Diagnostics *diagnostics = explainer->diagnostics;
    size_t messages = diagnostics->list.count;
    const char *bytes = text_for_player(explainer, text);
    Commands parts =
        split_commands(diagnostics, source_new(diagnostics, "goal", bytes, strlen(bytes)),
                       notation_reader(explainer->region, explainer->program->module->notation, NULL));
    words_take(parts.items, "build");
    parts.items->kind = TEXT_GOAL;
    Goal goal = ask_goal(explainer->program, diagnostics, words_expression(parts.items, NULL, "a goal"));
    diagnostics->list.count = messages; /* its warnings have been given */
    return goal;
}

static Building resume(const Dialogue *dialogue, Value state) {
    Explainer *explainer = dialogue->explainer;
    Value text = items_of(state)[STATE_GOAL], moves = items_of(state)[STATE_MOVES];
    Goal goal = goal_in(explainer, text);
    Building building = {builder_new(dialogue, &goal), explainer, .goal = text};
    for (size_t i = 0; i + 1 < size_of(moves); i++) {
        Value move = item_at(moves, i);
        Ways ways = ways_of(&building.builder, move_in(move));
        size_t way = (size_t)small_of(items_of(move)[MOVE_WAY]);
        const Sketch *sketch =
            way < ways.sketches.count ? settled_way(&building.builder, ways.sketches.items[way]) : NULL;
        if (!sketch)
            give_up(explainer->diagnostics, "move %zu could not be made again", i + 1);
        PUSH(explainer->region, building.builder.history, sketch);
        PUSH(explainer->region, building.moves, move);
    }
    building.builder.next = move_in(item_at(moves, size_of(moves) - 1));
    return building;
}

static Phrase misfit(const Building *building, BuildMove move, bool complete) {
    Explainer *explainer = building->explainer;
    const SketchStep *goal = chosen_step(&building->builder);
    if (move.action == ACTION_AGAIN)
        return worded(explainer, "No fact that is derived in full fits $f.", goal->set, goal->row);
    const Rule *rule = is_small(move.action) ? goal->set->rules.items[small_of(move.action)] : NULL;
    Phrase subject = rule ? worded(explainer, "$r", rule->name)
                          : worded(explainer, "$s", text_for_player(explainer, move.action));
    Phrase reason = rule ? why_rule_misfits(explainer, rule, goal->row) : (Phrase){0};
    if (reason.count)
        return worded(explainer, "$p does not fit $f, since $p.", subject, goal->set, goal->row, reason);
    if (!complete)
        return worded(explainer, "It is not known whether $p fits. Filling in an unknown may help.", subject);
    Phrase conditions = sketch_conditions(&building->builder, sketch_of(&building->builder));
    if (conditions.count)
        return worded(explainer, "$p does not fit together with $p.", subject, conditions);
    return worded(explainer,
                  rule ? "$p does not fit: no values meet all its conditions."
                       : "$p does not fit: the unknown cannot stand for such a value.",
                  subject);
}

/* The first open goal from the chosen one on, or else the first of all. */
static size_t next_goal(const Builder *builder) {
    Numbers goals = open_goals(builder, sketch_of(builder));
    for (size_t i = 0; i < goals.count; i++)
        if (goals.items[i] >= builder->next.goal)
            return goals.items[i];
    return goals.count ? goals.items[0] : 0;
}

static Value take_way(Building *building, BuildMove move, Ways ways, size_t way) {
    Explainer *explainer = building->explainer;
    Builder *builder = &building->builder;
    const Sketch *sketch = settled_way(builder, ways.sketches.items[way]);
    if (!sketch)
        return refuse(building, worded(explainer, "That would leave no goal, but nothing meets $p.",
                                       sketch_conditions(builder, ways.sketches.items[way])));
    if (sketch->steps.count > MOST_STEPS)
        fail_at(explainer->diagnostics, NO_SPAN, "a derivation that is built has at most %d steps",
                MOST_STEPS);
    PUSH(explainer->region, builder->history, sketch);
    PUSH(explainer->region, building->moves, move_value(explainer->store, move, way));
    builder->next = (BuildMove){.goal = next_goal(builder)};
    if (!is_built(builder, sketch))
        return show_and_await(building);
    send_line(explainer, "verdict", MARK_HOLDS, worded(explainer, "The derivation is complete."));
    if (builder->dialogue->buttons)
        show_sketch(builder);
    else
        send_outline(explainer, written_sketch(builder, sketch));
    return NO_VALUE;
}

static Value make_move(Building *building, Value action) {
    Builder *builder = &building->builder;
    BuildMove move = {action, builder->next.goal};
    builder->next.action = NO_VALUE;
    Ways ways = ways_of(builder, move);
    if (ways.sketches.count == 0)
        return refuse(building, misfit(building, move, ways.complete));
    if (ways.sketches.count == 1 && ways.complete)
        return take_way(building, move, ways, 0);
    builder->next = move;
    return show_and_await(building);
}

static Value take_back(Building *building) {
    Builder *builder = &building->builder;
    if (!builder->next.action && !building->moves.count)
        return refuse(building, worded(building->explainer, "There is no move to take back."));
    if (!builder->next.action) {
        builder->next = move_in(POP(building->moves));
        builder->history.count--;
    }
    builder->next.action = NO_VALUE;
    return show_and_await(building);
}

/* Its place in the set, or NO_VALUE. `R1` and `r1` may stand for `R₁`, if for no other. */
static Value rule_called(Region *region, const Set *set, const char *name) {
    Value found = NO_VALUE;
    size_t alike = 0;
    const char *appearance = appearance_of(region, name);
    for (size_t i = 0; i < set->rules.count; i++) {
        if (strcmp(set->rules.items[i]->name, name) == 0)
            return small_value((int64_t)i);
        if (strcasecmp(appearance_of(region, set->rules.items[i]->name), appearance) == 0 && !alike++)
            found = small_value((int64_t)i);
    }
    return alike == 1 ? found : NO_VALUE;
}

static const char *past_word(const char *text, const char *word) {
    size_t length = strlen(word);
    return strncasecmp(text, word, length) == 0 && text[length] == ' '
               ? text + length + strspn(text + length, " ")
               : text;
}

/* Gives it from 1, and moves past it; 0 if the text does not start with a number. */
static size_t take_number(const char **text) {
    char *end = NULL;
    size_t number = isdigit((unsigned char)**text) ? strtoul(*text, &end, 10) : 0;
    if (!number || (*end && !strchr(" ).:", *end)))
        return 0;
    *text = end + strspn(end, " ).:");
    return number;
}

/* `[goal N] [[by] RULE | again]`. */
static Value choose(Building *building, const Source *reply, const char *text) {
    Explainer *explainer = building->explainer;
    Builder *builder = &building->builder;
    Numbers goals = open_goals(builder, sketch_of(builder));
    if (goals.count == 0)
        fail_at(explainer->diagnostics, whole_reply(reply),
                "no goal is left; `?a = VALUE` fills in an unknown");
    const char *rest = past_word(text, "goal");
    size_t number = rule_called(explainer->region, chosen_step(builder)->set, text) ? 0 : take_number(&rest);
    if (number > goals.count)
        fail_at(explainer->diagnostics, whole_reply(reply), "there is no such goal; the last is %zu",
                goals.count);
    text = number ? rest : text;
    builder->next = (BuildMove){.goal = number ? goals.items[number - 1] : builder->next.goal};
    if (!*text)
        return show_and_await(building);
    const Set *set = chosen_step(builder)->set;
    Value action = strcasecmp(text, "again") == 0 ? ACTION_AGAIN : rule_called(explainer->region, set, text);
    action = action ? action : rule_called(explainer->region, set, past_word(text, "by"));
    if (!action)
        fail_at(explainer->diagnostics, whole_reply(reply),
                "%s has no such rule; `rules` shows them, and `quit` leaves", set->name);
    return make_move(building, action);
}

static const char *trimmed_reply(Region *region, const Source *reply) {
    const char *start = reply->text + strspn(reply->text, " \t\r\n"), *end = start + strlen(start);
    while (end > start && strchr(" \t\r\n", end[-1]))
        end--;
    return region_string(region, start, (size_t)(end - start));
}

Value build_step(const Dialogue *dialogue, Value state, const Source *reply) {
    if (reply_is(reply, "quit"))
        return NO_VALUE;
    Explainer *explainer = dialogue->explainer;
    Building building = resume(dialogue, state);
    Builder *builder = &building.builder;
    if (reply_is(reply, "undo"))
        return take_back(&building);
    if (reply_is(reply, "hint")) {
        send_line(explainer, "hint", MARK_NONE, build_hint(builder));
        return dialogue->buttons ? show_and_await(&building) : state;
    }
    if (reply_is(reply, "rules")) {
        show_goal_rules(builder);
        return show_and_await(&building);
    }
    const char *text = trimmed_reply(explainer->region, reply), *rest = text;
    if (*text == '?')
        return make_move(&building, string_value(explainer->store, text, strlen(text)));
    size_t way = builder->next.action ? take_number(&rest) : 0;
    if (!way || *rest)
        return choose(&building, reply, text);
    Ways ways = ways_of(builder, builder->next);
    if (way > ways.sketches.count)
        fail_at(explainer->diagnostics, whole_reply(reply), "there is no such way; the last is %zu",
                ways.sketches.count);
    return take_way(&building, builder->next, ways, way - 1);
}
