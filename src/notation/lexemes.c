/* Tokens as the Earley pass sees them, and how well each fits an item. */
#include "notation/chart.h"

#include "alphabet/reading.h"
#include "notation/sorts.h"
#include "syntax/letters.h"
#include "syntax/lines.h"

#include "parser.h"

/* What a word costs in a hole. Between them lie the shorthands of readings.c: so in a command `Γ ⊢ p` has
 * the variable Γ, but `q ⊢ p` the context of just q. */
#define PRICE_OTHER_SORT (2 * PRICE_NUANCE)
#define PRICE_METAVARIABLE (3 * PRICE_NUANCE)
#define PRICE_UNSORTED (7 * PRICE_NUANCE)

/* A gap that only lines up the parts of one judgment separates nothing. */
static bool may_stand_apart(const Chart *chart, const Lexeme *before, const Lexeme *after) {
    bool ends = before->keyword && (before->keyword->ends || before->keyword->word)
                    ? before->keyword->ends
                    : ends_operand(before->type);
    bool sign = after->type == '-' && after->token->span.source->text[after->token->span.end] != ' ';
    if (after->keyword && after->keyword->word && after->type == TOKEN_NAME && !after->called)
        return ends && after->keyword->begins;
    return ends && (after->type == '-' ? sign : may_start(chart->notation->conditions->first, after));
}

static bool closes_operand(const Lexeme *lexeme) {
    if (lexeme->keyword && lexeme->keyword->declared && lexeme->type != ')' && lexeme->type != ']' &&
        lexeme->type != '}')
        return lexeme->keyword->ends_operand;
    return ends_operand(lexeme->type);
}

static bool takes_minus(const Lexeme *before, const Token *minus) {
    /* After `op ::= + | ≥`, the sign is a whole operand, but no number is taken from it. */
    if (before->keyword && before->keyword->begins && is_binary_operator(before->type) && !minus->glued &&
        !before->keyword->infix)
        return false;
    return closes_operand(before) || (minus->glued && before->keyword && before->keyword->hyphenated);
}

static Lexeme lexeme_of(const Chart *chart, const Token *token, const Token *next) {
    const Notation *notation = chart->notation;
    Lexeme lexeme = {.token = token, .keyword = token->keyword, .type = token->type};
    if (token->type == TOKEN_CALL_OPEN || token->type == TOKEN_LOOK_UP_OPEN)
        lexeme.type = token->type == TOKEN_CALL_OPEN ? '(' : '[';
    if (token->type == TOKEN_NODE) /* a word that is read already */
        lexeme.type = TOKEN_STRING;
    if (token->type == TOKEN_RAISED)
        lexeme.keyword = names_get(&notation->keywords, "^");
    bool bracket =
        next && (is_of_class(next->type, '(') || is_of_class(next->type, '[') ||
                 next->type == TOKEN_CALL_OPEN || next->type == TOKEN_LOOK_UP_OPEN || next->type == '{');
    lexeme.simple = !bracket && !token->keyword &&
                    (token->type == TOKEN_NAME || token->type == TOKEN_NUMBER || token->type == TOKEN_STRING);
    if (token->type != TOKEN_NAME)
        return lexeme;
    lexeme.word = notation->lexicon && is_compound_word(notation->lexicon, token);
    lexeme.marked = token->span.source->text[token->span.start] == '?';
    lexeme.metavariable = find_metavariable(&notation->metavariables, token->text);
    lexeme.definition = lexeme.marked ? NULL : find_definition(notation, token->text);
    const Sort *own = lexeme.metavariable ? lexeme.metavariable->sort : NULL;
    lexeme.simple &= !own || own->kind != SORT_MAP;
    /* In a rule an unknown name is called too, so that the error says that it is unknown. */
    bool unknown = !lexeme.definition && (chart->rough || starts_with(token->text, LETTER_COUNT) ||
                                          (!chart->names && !lexeme.metavariable && !lexeme.keyword));
    lexeme.called = next && next->glued && (next->type == TOKEN_CALL_OPEN || next->type == '(') &&
                    !lexeme.marked && (unknown || (lexeme.definition && lexeme.definition->callable));
    return lexeme;
}

void note_ranged_names(Region *region, const Token *tokens, size_t at, size_t count, Map *names) {
    size_t last = at + 1;
    while (last + 2 < count && tokens[last].type == TOKEN_NAME && tokens[last + 1].type == ',')
        last += 2;
    if (last + 1 >= count || tokens[last].type != TOKEN_NAME || tokens[last + 1].type != TOKEN_IN)
        return;
    for (size_t i = at + 1; i <= last; i += 2)
        names_put(region, names, tokens[i].text, tokens);
}

void note_metavariables(const Chart *chart, Region *region, const Token *tokens, size_t count, Map *names) {
    for (size_t i = 0; chart->claim && i < count; i++)
        if (tokens[i].type == TOKEN_NAME &&
            find_metavariable(&chart->notation->metavariables, tokens[i].text))
            names_put(region, names, tokens[i].text, tokens);
}

/* `{x in S | ...}`. */
static bool is_ranged(const Token *tokens, size_t count) {
    size_t at = 3;
    for (int depth = 0; count > 3 && tokens[2].type == TOKEN_IN && at < count && depth >= 0; at++) {
        if (depth == 0 && tokens[at].type == TOKEN_SUCH_THAT)
            return true;
        depth += bracket_step(tokens[at].type);
    }
    return false;
}

static void mark_bound(const Chart *chart, Lexeme *lexemes, const Token *tokens, size_t count) {
    Map names = {0};
    bool ranges = false; /* a `for` has come, after which each comma may start another */
    for (size_t i = 0; i < count; i++) {
        bool starts = tokens[i].type == TOKEN_NAME && strcmp(tokens[i].text, "for") == 0;
        ranges |= starts;
        if (starts || is_of_class(tokens[i].type, CLASS_QUANTIFIER) || is_of_class(tokens[i].type, '|') ||
            (tokens[i].type == '{' && is_ranged(tokens + i, count - i)) || (ranges && tokens[i].type == ','))
            note_ranged_names(chart->region, tokens, i, count, &names);
    }
    note_metavariables(chart, chart->region, tokens, count, &names);
    for (size_t i = 0; names.count && i < chart->count; i++)
        lexemes[i].bound = lexemes[i].type == TOKEN_NAME && names_get(&names, lexemes[i].token->text);
}

void make_lexemes(Chart *chart, const Token *tokens, size_t count, size_t further, bool premises) {
    VECTOR(Lexeme) lexemes = {0};
    RESERVE(chart->region, lexemes, count + 1);
    int depth = 0;
    for (const Token *token = tokens; token < tokens + count; depth += bracket_step(token++->type)) {
        const Token *next = token + 1 < tokens + count ? token + 1 : NULL;
        Lexeme lexeme = lexeme_of(chart, token, next);
        if (premises && depth == 0 && token > tokens && follows_gap(token) &&
            may_stand_apart(chart, &LAST(lexemes), &lexeme))
            PUSH(chart->region, lexemes, (Lexeme){.token = token, .type = TYPE_SEPARATOR, .gap = true});
        if (premises && depth == 0 && token->span.source->text[token->span.start] == ';')
            lexeme.type = TYPE_SEPARATOR;
        if (lexeme.type == '-' && next && next->type == TOKEN_NUMBER && next->glued &&
            !(lexemes.count && takes_minus(&LAST(lexemes), token)))
            lexeme = (Lexeme){.token = token, .type = TYPE_SIGN};
        chart->compares |= is_of_class(lexeme.type, CLASS_COMPARISON);
        PUSH(chart->region, lexemes, lexeme);
    }
    chart->count = lexemes.count;
    PUSH(chart->region, lexemes, (Lexeme){.type = TOKEN_END});
    chart->lexemes = lexemes.items;
    if (chart->names)
        mark_bound(chart, lexemes.items, tokens, count + further);
}

Price fitting_price(const Notation *notation, const Sort *shown, const Sort *hole) {
    if (hole->kind == SORT_SKELETON || (shown && sort_within(notation, shown, hole)))
        return 0;
    return shown && !sorts_overlap(notation, shown, hole) ? PRICE_MISFIT : PRICE_OTHER_SORT;
}

static Leaf literal_in(const Sort *sort, const Lexeme *lexeme) {
    const char *text = lexeme->token->text;
    if (lexeme->token->type == TOKEN_STRING && !*text && sort->empty)
        return (Leaf){LEAF_EMPTY, 0, NULL};
    bool fits = sort->kind == SORT_SKELETON ||
                (lexeme->type != '#' && holds_literal(sort, text, lexeme->type == TOKEN_NUMBER));
    return (Leaf){LEAF_LITERAL, !fits ? PRICE_NEVER : lexeme->keyword ? PRICE_UNSORTED : 0, NULL};
}

/* Names of another `syntax` statement fit, but less well. */
static Price sort_price(const Chart *chart, const Sort *own, const Sort *hole) {
    if (hole == chart->notation->plain && has_only_terms(own))
        return PRICE_NEVER;
    if (hole->kind == SORT_SKELETON)
        return 0;
    if (!sorts_overlap(chart->notation, own, hole))
        return PRICE_NEVER;
    return sort_within(chart->notation, own, hole) && (own->kind != SORT_STRINGS || own->names == hole->names)
               ? 0
               : PRICE_OTHER_SORT;
}

static Leaf variable_in(const Chart *chart, const Sort *sort, const Lexeme *lexeme) {
    const Sort *own = lexeme->metavariable ? lexeme->metavariable->sort : NULL;
    Price price = chart->literal && !lexeme->marked ? PRICE_NEVER : own ? sort_price(chart, own, sort) : 0;
    if (lexeme->marked && own && price == PRICE_NEVER && chart->written)
        return (Leaf){LEAF_VARIABLE, PRICE_MISFIT, NULL};
    bool unexpected = chart->names && !lexeme->marked && !lexeme->bound && sort->kind != SORT_SKELETON;
    if (unexpected && price != PRICE_NEVER)
        price += own ? PRICE_METAVARIABLE : PRICE_UNSORTED;
    return (Leaf){LEAF_VARIABLE, price, own};
}

/* A set's name stands right of `in`, or as the argument of a command. */
static Leaf set_in(const Chart *chart, const Sort *sort, const Lexeme *lexeme) {
    bool after_in = lexeme > chart->lexemes && is_of_class(lexeme[-1].type, CLASS_MEMBERSHIP);
    bool fits =
        sort->kind == SORT_SKELETON ? after_in || !lexeme->keyword : after_in && sort->kind == SORT_UNION;
    return (Leaf){LEAF_CONSTANT, fits ? 0 : PRICE_NEVER, NULL};
}

/* While the file's own names are unknown, a word with another meaning is called only at need. */
static bool is_doubtful_call(const Chart *chart, const Lexeme *lexeme) {
    return lexeme->called && !lexeme->definition && !starts_with(lexeme->token->text, LETTER_COUNT) &&
           (lexeme->keyword || lexeme->metavariable || chart->names);
}

Leaf leaf_in(const Chart *chart, const Sort *sort, const Lexeme *lexeme) {
    if (lexeme->type == TOKEN_NUMBER || lexeme->type == TOKEN_STRING || lexeme->type == '#')
        return literal_in(sort, lexeme);
    const Definition *definition = lexeme->definition;
    if (lexeme->type != TOKEN_NAME || (lexeme->called && !is_doubtful_call(chart, lexeme)))
        return (Leaf){.price = PRICE_NEVER};
    const char *text = lexeme->token->text;
    if (lexeme->marked || strcmp(text, "_") == 0) {
        /* An alternative `_` comes first. */
        Leaf leaf = variable_in(chart, sort, lexeme);
        leaf.price += leaf.price != PRICE_NEVER && lexeme->keyword ? PRICE_NUANCE : 0;
        return leaf;
    }
    if (lexeme->word && (sort->kind == SORT_SKELETON || word_sort_in(sort)))
        return (Leaf){LEAF_LITERAL,
                      sort->kind == SORT_SKELETON || fits_word(word_sort_in(sort), text) ? 0 : PRICE_NEVER,
                      NULL};
    bool truth = strcmp(text, "true") == 0 || strcmp(text, "false") == 0;
    if (truth)
        return (Leaf){LEAF_CONSTANT, sort->kind == SORT_SKELETON ? 0 : PRICE_NEVER, NULL};
    if (definition && !definition->callable && !definition->is_set)
        return (Leaf){LEAF_CONSTANT, fitting_price(chart->notation, definition->value, sort),
                      definition->value};
    bool token = lexeme->keyword && !lexeme->metavariable;
    if (chart->names && !token && sort->kind != SORT_SKELETON && !word_sort_in(sort) &&
        holds_literal(sort, text, false)) {
        const Sort *own = lexeme->metavariable ? lexeme->metavariable->sort : NULL;
        return (Leaf){LEAF_NAME,
                      !own                                                     ? PRICE_NUANCE
                      : own->kind == SORT_STRINGS && own->names == sort->names ? 0
                                                                               : PRICE_OTHER_SORT,
                      NULL};
    }
    if (definition && definition->is_set && !lexeme->metavariable)
        return set_in(chart, sort, lexeme);
    return token ? (Leaf){.price = PRICE_NEVER} : variable_in(chart, sort, lexeme);
}

bool is_own_operator(const Sort *sort, const Keyword *keyword) {
    for (size_t i = 0; sort && keyword && keyword->infix && i < sort->forms.count; i++)
        if (opens_left(sort->forms.items[i]) && sort->forms.items[i]->items.items[1].keyword == keyword)
            return true;
    return false;
}

/* A `/` that touches a number on each side. */
static bool is_stroke(const Chart *chart, const Lexeme *lexeme) {
    return lexeme->type == '/' && lexeme > chart->lexemes && lexeme[-1].type == TOKEN_NUMBER &&
           lexeme[1].type == TOKEN_NUMBER && lexeme->token->glued && lexeme[1].token->glued;
}

/* After an operand, `-` subtracts before it negates an argument. In braces, an arrow is a map's before it is
 * a form's. */
static Price keyword_price(const Chart *chart, const Item *item, const Lexeme *lexeme) {
    /* `x²` is a declared `x^2` where it is no arithmetic. In `x²^y`, the form would group the wrong way. */
    if (lexeme->type == TOKEN_RAISED)
        return lexeme[1].type != TOKEN_END && lexeme[2].type == '^' ? PRICE_NEVER : 2 * PRICE_BASE;
    bool prefix = item->seat.hole == 0 && opens_right(item->seat.form);
    if (prefix && item->keyword->infix && lexeme > chart->lexemes && closes_operand(lexeme - 1))
        return PRICE_BASE / 2;
    return lexeme->type == TOKEN_MAPS_TO || is_stroke(chart, lexeme) ? PRICE_UNSORTED : 0;
}

/* `e[t/x]` substitutes, and a declared `/` is a form, wherever that can be read; but not beside a
 * metavariable for fractions. */
static Price division_price(const Chart *chart, const Lexeme *slash) {
    const Sort *left = slash > chart->lexemes && slash[-1].metavariable ? slash[-1].metavariable->sort : NULL;
    const Sort *right = slash[1].metavariable ? slash[1].metavariable->sort : NULL;
    if (right && right->kind == SORT_STRINGS && slash[2].type == ']')
        return PRICE_NEVER;
    bool numbers = (left && left->kind == SORT_RATIONALS) || (right && right->kind == SORT_RATIONALS);
    return slash->keyword && !numbers ? PRICE_DIVISION : 0;
}

/* In a command, an operator that normal forms work out comes before arithmetic, since `x + 1` may be about
 * any term. */
static bool yields_to_normal_form(const Chart *chart, const Lexeme *lexeme) {
    const Sorts *sorts = &chart->notation->sorts;
    if (!chart->names || chart->written || !lexeme->keyword || !is_of_class(lexeme->type, CLASS_ARITHMETIC))
        return false;
    for (size_t i = 0; i < sorts->count; i++)
        if (sorts->items[i]->normal && is_own_operator(sorts->items[i], lexeme->keyword))
            return true;
    return false;
}

Price token_price(const Chart *chart, const Item *item, const Lexeme *lexeme) {
    Price price = item->price;
    bool fits;
    switch (item->kind) {
    case ITEM_KEYWORD:
        return lexeme->keyword == item->keyword ? keyword_price(chart, item, lexeme) : PRICE_NEVER;
    case ITEM_LEAF: return leaf_in(chart, item->sort, lexeme).price;
    case ITEM_NAME: fits = lexeme->definition && lexeme->definition->name == item->text; break;
    case ITEM_CALLEE:
        if (is_doubtful_call(chart, lexeme))
            return 4 * PRICE_ESCAPE;
        fits = lexeme->called;
        break;
    default:
        /* `¬φ ∈ S` is about the formula ¬φ. */
        if (item->type == TOKEN_NOT && lexeme->type == TOKEN_NOT && lexeme->keyword && !lexeme->keyword->word)
            return 2 * PRICE_ESCAPE;
        /* In `e1[t/x] e2` the bracket belongs to the operand that it touches. */
        if (item->type == '[' && lexeme->type == '[' && lexeme->token->type == TOKEN_LOOK_UP_OPEN &&
            item->seat.form->native)
            return PRICE_BASE / 2;
        /* A declared `∧` is no longer a way to write `and`. */
        if (item->type == CLASS_CONNECTIVE && !is_of_class(lexeme->type, CLASS_SEPARATOR) &&
            lexeme->keyword && lexeme->keyword->declared && !lexeme->keyword->word)
            return PRICE_NEVER;
        if (item->type == CLASS_STROKE)
            return is_stroke(chart, lexeme) ? 0 : PRICE_NEVER;
        if (lexeme->type == '/' && (price = division_price(chart, lexeme)) == PRICE_NEVER)
            return price;
        if (yields_to_normal_form(chart, lexeme))
            price += 2 * PRICE_ESCAPE;
        fits = is_of_class(lexeme->type, item->type) &&
               (lexeme->type == TOKEN_RAISED || !is_own_operator(item->sort, lexeme->keyword)) &&
               (lexeme->token->glued || (item->type != TOKEN_CALL_OPEN && item->type != TOKEN_LOOK_UP_OPEN));
    }
    return fits ? price : PRICE_NEVER;
}
