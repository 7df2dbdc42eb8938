#include "classroom/game.h"

#include "classroom/allowance.h"
#include "classroom/outline.h"
#include "value/print.h"

/* Layers cost more to find than outcomes; past this, the game is taken to be a large one without cycles. */
enum { MOST_SAMPLED = 10000 };

static Set *set_named(const Explainer *explainer, const char *name, bool valued) {
    const Symbol *symbol = names_get(&explainer->program->module->names, name);
    return symbol && symbol->kind == SYMBOL_SET && symbol->set->valued == valued ? symbol->set : NULL;
}

static const Module *home_of(const Set *set) {
    return set->rules.items[0]->module;
}

/* A file that imports a game and changes its moves or its picture does not inherit the board. */
static Set *board_set(const Game *game, const char *name) {
    Set *set = set_named(game->explainer, name, true);
    if (!set || home_of(set) == game->explainer->program->module)
        return set;
    bool fits =
        home_of(set) == home_of(game->moves) && (!game->picture || home_of(set) == home_of(game->picture));
    return fits ? set : NULL;
}

static bool is_for_play(const Game *game, const Set *set) {
    return set == game->moves || set == game->picture || set == game->move_name ||
           set == game->board_shapes || set == game->history_picture || set == game->board_caption ||
           set == game->move_clicks;
}

Game game_of(Explainer *explainer) {
    Game game = {explainer,
                 .moves = set_named(explainer, "moves", true),
                 .won = set_named(explainer, "won", false),
                 .lost = set_named(explainer, "lost", false),
                 .position = set_named(explainer, "position", true),
                 .picture = set_named(explainer, "picture", true),
                 .move_name = set_named(explainer, "move_name", true)};
    game.collected = game.moves;
    if (!game.collected)
        game.moves = set_named(explainer, "move", false);
    if (!game.moves || (!game.collected && game.moves->arity != 2))
        fail_at(
            explainer->diagnostics, NO_SPAN,
            "`play` needs the game's moves: define `moves(p)` as the set of positions that one move leaves");
    game.board_shapes = board_set(&game, "board_shapes");
    game.history_picture = board_set(&game, "history_picture");
    game.board_caption = board_set(&game, "board_caption");
    game.move_clicks = board_set(&game, "move_clicks");
    Set *main = explainer->program->module->main;
    if (game.won || game.lost)
        return game;
    if (!main || !main->valued || is_for_play(&game, main))
        fail_at(explainer->diagnostics, NO_SPAN,
                "`play` needs the game's outcome: define `won(p)` for the player to move, as in "
                "`won(p) where q in moves(p), not won(q)`, or name a set of values with `main`");
    game.worth = main;
    return game;
}

static Value *row_for(const Game *game, const Set *set, Value position, size_t places) {
    Value *row = row_from(game->explainer, set, position, places);
    if (!row)
        fail_at(game->explainer->diagnostics, NO_SPAN, "%s",
                briefly(game->explainer, worded(game->explainer, "$v is no position: $s takes $n arguments",
                                                position, set->name, places)));
    return row;
}

static Facts facts_at(const Game *game, Set *set, Value position) {
    return facts_like(game->explainer, set, row_for(game, set, position, set->arity));
}

static _Noreturn void fail_value(const Game *game, const Set *set, Value position, const char *complaint) {
    fail_at(game->explainer->diagnostics, NO_SPAN, "%s",
            briefly(game->explainer, worded(game->explainer, "$v is no position of this game: $s of it $s",
                                            position, called_name(set), complaint)));
}

Values moves_from(const Game *game, Value position) {
    Set *set = game->moves;
    Facts facts = facts_like(game->explainer, set, row_for(game, set, position, set->width - 1));
    if (game->collected && facts.count == 0)
        fail_value(game, set, position, "has no value");
    Values moves = {0};
    for (size_t i = 0; i < facts.count; i++) {
        const Value *next = &facts.cells[(i + 1) * set->width - 1];
        if (game->collected && !is_collection(*next))
            fail_value(game, set, position, "is not a set");
        for (size_t j = 0; j < (game->collected ? size_of(*next) : 1); j++)
            PUSH(game->explainer->region, moves, game->collected ? items_of(*next)[j] : *next);
    }
    moves.count = values_sort_unique(game->explainer->region, moves.items, moves.count);
    return moves;
}

Value position_meant(const Game *game, Value typed) {
    if (!game->position || game->position->arity != 1 || kind_of(typed) != KIND_STRING)
        return typed;
    const Value *row = row_from(game->explainer, game->moves, typed, game->moves->width - 1);
    if (row && facts_like(game->explainer, game->moves, row).count)
        return typed;
    Facts facts = facts_at(game, game->position, typed);
    if (facts.count != 1)
        fail_at(
            game->explainer->diagnostics, NO_SPAN, "%s",
            briefly(game->explainer, worded(game->explainer, "the file's `position` $s $v",
                                            facts.count ? "has several readings of" : "cannot read", typed)));
    return facts.cells[1];
}

static Value worth_of(const Game *game, Value position) {
    Facts facts = facts_at(game, game->worth, position);
    if (facts.count != 1 || !is_integer(facts.cells[game->worth->arity]))
        fail_value(game, game->worth, position, facts.count ? "is not one integer" : "has no value");
    return facts.cells[game->worth->arity];
}

static int sign_of(const Game *game, Value position) {
    return value_compare(worth_of(game, position), small_value(0));
}

/* Where there are negative values, a position of positive value has a move to one. */
bool has_negative_values(const Game *game, Value start) {
    Region *region = game->explainer->region;
    Values found = {0};
    Map seen = {0};
    PUSH(region, found, start);
    for (size_t i = 0; i < found.count && i < MOST_SAMPLED; i++) {
        int sign = sign_of(game, found.items[i]);
        Values moves = moves_from(game, found.items[i]);
        bool negative = sign < 0, repeated = false;
        for (size_t j = 0; j < moves.count; j++) {
            int next = sign_of(game, moves.items[j]);
            negative |= next < 0;
            repeated |= sign == 0 && next == 0;
            if (!(*map_at(region, &seen, moves.items[j]))++)
                PUSH(region, found, moves.items[j]);
        }
        if (negative || repeated || (sign > 0 && moves.count))
            return negative || repeated;
    }
    return false;
}

Outcome outcome_of(const Game *game, Value position) {
    if (game->worth) {
        int sign = sign_of(game, position);
        return sign > 0 ? OUTCOME_WON : sign == 0 && game->zero_draws ? OUTCOME_DRAWN : OUTCOME_LOST;
    }
    if (game->lost && facts_at(game, game->lost, position).count)
        return OUTCOME_LOST;
    if (!game->won || facts_at(game, game->won, position).count)
        return OUTCOME_WON;
    return game->lost ? OUTCOME_DRAWN : OUTCOME_LOST;
}

static uint32_t layer_in(const Game *game, Set *set, Value position) {
    const Value *row = row_for(game, set, position, set->arity);
    Graph *graph = explainer_graph(game->explainer);
    return graph_layer(graph, graph_fact(graph, set, row), NONE);
}

/* The layer of a position's outcome; where the file names only the opposite one, that of its moves. */
static uint32_t length_of(const Game *game, Value position, Outcome outcome) {
    bool lost = outcome == OUTCOME_LOST;
    Set *set = lost ? game->lost : game->won, *opposite = lost ? game->won : game->lost;
    if (set)
        return layer_in(game, set, position);
    Values moves = moves_from(game, position);
    uint32_t length = lost ? 0 : NONE;
    for (size_t i = 0; i < moves.count; i++) {
        uint32_t layer = layer_in(game, opposite, moves.items[i]);
        length = (layer > length) == lost ? layer : length;
    }
    return length;
}

typedef struct {
    const Game *game;
    Values equals; /* the moves that leave the other player this outcome */
    Outcome outcome;
    Value best;
} Choice;

static void choose_by_layer(void *context) {
    Choice *choice = context;
    uint32_t best = 0;
    for (size_t i = 0; i < choice->equals.count; i++) {
        uint32_t length = length_of(choice->game, choice->equals.items[i], choice->outcome);
        if (i == 0 || (choice->outcome == OUTCOME_LOST ? length < best : length > best)) {
            best = length;
            choice->best = choice->equals.items[i];
        }
    }
}

static bool has_layers(const Set *set) {
    bool found = false;
    for (size_t i = 0; set && i < set->rules.count; i++)
        found |= set->rules.items[i]->body.has_premises;
    return found;
}

/* As a game with cycles must be. */
static bool is_inductive(const Game *game) {
    return has_layers(game->won) && has_layers(game->lost);
}

/* Negative if the first position is worse for the player who gets it. */
static int compare_positions(const Game *game, Value a, Value b) {
    return game->worth ? value_compare(worth_of(game, a), worth_of(game, b))
                       : (int)outcome_of(game, a) - (int)outcome_of(game, b);
}

Move best_move(const Game *game, Values moves) {
    Explainer *explainer = game->explainer;
    uint64_t before = explainer->region->budget->work;
    Choice choice = {.game = game, .best = moves.items[0]};
    for (size_t i = 0; i < moves.count; i++) {
        int order = i == 0 ? 0 : compare_positions(game, moves.items[i], choice.best);
        choice.best = order < 0 ? moves.items[i] : choice.best;
        choice.equals.count = order < 0 ? 0 : choice.equals.count;
        if (order <= 0)
            PUSH(explainer->region, choice.equals, moves.items[i]);
    }

    choice.outcome = outcome_of(game, choice.best);
    for (size_t i = 0; i < choice.equals.count && choice.outcome == OUTCOME_LOST; i++)
        if (moves_from(game, choice.equals.items[i]).count == 0)
            return (Move){choice.equals.items[i], choice.outcome};
    /* Without its layers, a game with cycles may never be won. */
    bool needed = is_inductive(game);
    Effort effort = EFFORT_THOROUGH * (needed ? EFFORT_FACTOR : 1);
    Allowance allowance = {effort_beyond(effort, explainer->region->budget->work - before),
                           needed ? 0.9 : 0.5, false};
    if (choice.equals.count > 1 && choice.outcome != OUTCOME_DRAWN &&
        (has_layers(game->won) || has_layers(game->lost)) &&
        !within(explainer, allowance, choose_by_layer, &choice) && (needed || choice.outcome == OUTCOME_LOST))
        diagnose(explainer->diagnostics, SEVERITY_NOTE, NO_SPAN,
                 choice.outcome == OUTCOME_LOST
                     ? "this move wins, but the game is too large to tell whether another wins sooner"
                     : "every move loses, and the game is too large to tell which holds out longest");
    return (Move){choice.best, choice.outcome};
}

const char *text_for_player(const Explainer *explainer, Value value) {
    Text text = text_new(explainer->region);
    value_write_bare(explainer->store, &text, value);
    return text_string(&text);
}

static Facts facts_for(const Game *game, Set *set, Value arguments) {
    const Value *row = set ? row_from(game->explainer, set, arguments, set->arity) : NULL;
    return row ? facts_like(game->explainer, set, row) : (Facts){0};
}

static Value first_value(const Game *game, Set *set, Value arguments) {
    Facts facts = facts_for(game, set, arguments);
    return facts.count ? facts.cells[set->arity] : NO_VALUE;
}

static Values all_values(const Game *game, Set *set, Value arguments) {
    Facts facts = facts_for(game, set, arguments);
    Values values = {0};
    for (size_t i = 0; i < facts.count; i++)
        PUSH(game->explainer->region, values, facts.cells[i * set->width + set->arity]);
    return values;
}

static Value pair_of(const Game *game, Value first, Value second) {
    return tuple_value(game->explainer->store, (Value[]){first, second}, 2);
}

Value picture_of(const Game *game, Value history) {
    Value lines = first_value(game, game->history_picture, history);
    return lines ? lines : first_value(game, game->picture, items_of(history)[size_of(history) - 1]);
}

Value caption_of(const Game *game, Value position) {
    return first_value(game, game->board_caption, position);
}

Value name_of_move(const Game *game, Value position, Value next) {
    return first_value(game, game->move_name, pair_of(game, position, next));
}

Values names_of_move(const Game *game, Value position, Value next) {
    return all_values(game, game->move_name, pair_of(game, position, next));
}

static Value checked_collection(const Game *game, const Set *set, Value value) {
    if (value && !is_collection(value))
        fail_at(game->explainer->diagnostics, set->rules.items[0]->span, "%s",
                briefly(game->explainer,
                        worded(game->explainer, "$s must give a set or a list, not $v", set->name, value)));
    return value;
}

Value shapes_of(const Game *game, Value history) {
    return checked_collection(game, game->board_shapes, first_value(game, game->board_shapes, history));
}

Values clicks_of_move(const Game *game, Value history, Value next) {
    Values ways = all_values(game, game->move_clicks, pair_of(game, history, next));
    for (size_t i = 0; i < ways.count; i++)
        checked_collection(game, game->move_clicks, ways.items[i]);
    return ways;
}
