/* What is said about a text with two readings, or with none. */
#include "notation/chart.h"

#include "parser.h"

enum { LONGEST_EXCERPT = 60, MOST_EXPECTED = 8 };

static void add_excerpt(Text *text, const Chart *chart, size_t start, size_t end) {
    const char *whole = start < end ? span_text(text->region, span_of_lexemes(chart, start, end)) : "";
    size_t length = strlen(whole), head = LONGEST_EXCERPT / 2, tail = length - head;
    if (length <= LONGEST_EXCERPT) {
        text_add(text, whole);
        return;
    }
    while ((whole[head] & 0xC0) == 0x80)
        head--;
    while ((whole[tail] & 0xC0) == 0x80)
        tail++;
    text_format(text, "%.*s ... %s", (int)head, whole, whole + tail);
}

static const State *core_of(const State *state) {
    while (state->link.child && !state->link.previous->link.previous && is_complete(state) &&
           (state->production->makes == MAKES_UNIT || state->production->flat))
        state = state->link.child;
    return state;
}

static bool is_open(const State *state) {
    const Production *production = state->production;
    return state->end > state->want->start + 1 &&
           (opens_left(production) || opens_right(production) || production->reach > REACH_ATOM);
}

/* One way to read a stretch of the text. */
typedef struct {
    const State *state;
    const Link *link;
} Reading;

/* The text, with brackets around each part that has a hole at its edge. */
static const char *bracketed_text(const Chart *chart, Reading reading) {
    Region *region = chart->diagnostics->region;
    VECTOR(const Link *) links = {0};
    for (const Link *link = reading.link; link->previous; link = &link->previous->link)
        PUSH(chart->region, links, link);
    Text text = text_new(region);
    for (size_t at = reading.state->want->start; links.count;) {
        const State *part = POP(links)->child;
        size_t end = part ? part->end : at + 1;
        bool open = part && is_open(core_of(part));
        if (text.length && end > at && !chart->lexemes[at].token->glued)
            text_char(&text, ' ');
        text_add(&text, open ? "(" : "");
        add_excerpt(&text, chart, at, chart->lexemes[at].gap ? at : end);
        text_add(&text, open ? ")" : "");
        at = end;
    }
    return text_string(&text);
}

static const char *form_text(Region *region, const Production *production) {
    Text text = text_new(region);
    for (size_t i = 0; i < production->items.count; i++)
        text_format(&text, "%s%s", production->items.items[i].spaced ? " " : "",
                    production->items.items[i].text);
    return text_string(&text);
}

static const char *description_of(const Chart *chart, const State *state) {
    Region *region = chart->diagnostics->region;
    const Production *production = state->production;
    if (production->makes == MAKES_LEAF ||
        (production->makes == MAKES_BASE && state->want->sort->kind != SORT_SKELETON))
        return format_string(region, "as a member of %s", state->want->sort->name);
    if (production->form)
        return format_string(region, "as `%s` in %s", form_text(region, production->whole),
                             production->sort->name);
    if (production->native)
        return format_string(region, "as `%s` on %s", production->name,
                             hole_at(production, production->name[0] == 'e' ? 2 : 0)->sort->name);
    return production->name ? format_string(region, "as the judgment `%s`", production->name)
                            : "in the base language";
}

/* The form that this reading has as an operand at an edge, and the other one has on the outside. */
static const Production *inner_form(Reading reading) {
    const Production *found = NULL;
    for (const Link *link = reading.link; link->previous; link = &link->previous->link)
        if (link->child && is_open(link->child) && link->child->production->form && !found)
            found = link->child->production->whole;
    return found;
}

static const char *remedy_for(Region *region, Reading first, Reading second) {
    const Production *a = first.state->production->whole, *b = second.state->production->whole;
    if (!a->form || !b->form)
        return "add brackets, or use metavariables that tell them apart";
    if (a->form == b->form && inner_form(first) && inner_form(first)->form != a->form)
        b = inner_form(first);
    long long level = a->levelled ? a->level : b->levelled ? b->level : 1;
    if (a->form == b->form && opens_left(a))
        return format_string(
            region,
            "add brackets, or declare `%s [left %lld]` for the first or `%s [right %lld]` for the second",
            form_text(region, a), level, form_text(region, a), level);
    if (a->form == b->form || !(opens_left(a) || opens_left(b)) || !(opens_right(a) || opens_right(b)))
        return "add brackets";
    return format_string(
        region,
        "add brackets, or give the two different levels: `%s [%lld]` and `%s [%lld]` mean the first, "
        "since a higher level binds tighter",
        form_text(region, a), level, form_text(region, b), level + 1);
}

static size_t first_part_end(Reading reading) {
    size_t end = 0;
    for (const Link *link = reading.link; link->previous; link = &link->previous->link)
        end = link->child ? link->child->end : link->previous->end + 1;
    return end;
}

void fail_ambiguous(const Chart *chart, const State *state, const Link *first, const Link *second) {
    Region *region = chart->diagnostics->region;
    Reading readings[] = {{state, first}, {state, second}};
    bool inside = first->previous == second->previous && first->child && second->child;
    for (size_t i = 0; inside && i < COUNT_OF(readings); i++) {
        const State *core = core_of(readings[i].link->child);
        readings[i] = (Reading){core, &core->link};
    }
    size_t left = first_part_end(readings[0]) < first_part_end(readings[1]);
    Reading a = readings[left], b = readings[!left];
    const char *one = bracketed_text(chart, a), *other = bracketed_text(chart, b);
    Span span = span_of_lexemes(chart, a.state->want->start, a.state->end);
    if (strcmp(one, other) == 0)
        fail_at(chart->diagnostics, span,
                "`%s` can be read in two ways: %s, or %s; use a metavariable that tells them apart", one,
                description_of(chart, a.state), description_of(chart, b.state));
    fail_at(chart->diagnostics, span, "this can be read in two ways: `%s` or `%s`; %s", one, other,
            remedy_for(region, a, b));
}

typedef VECTOR(const char *) Names;

static void expect(Region *region, Names *names, const char *name) {
    for (size_t i = 0; i < names->count; i++)
        if (strcmp(names->items[i], name) == 0)
            return;
    PUSH(region, *names, name);
}

static const char *expected_by(const Chart *chart, const Item *item) {
    Region *region = chart->diagnostics->region;
    if (item->kind == ITEM_KEYWORD)
        return format_string(region, "`%s`", item->text);
    if (item->kind == ITEM_BASE && item->type < 0x80 && strchr(")]}:", item->type))
        return format_string(region, "`%c`", item->type);
    if (item->kind == ITEM_BASE && (item->type == TOKEN_THEN || item->type == TOKEN_ELSE))
        return item->type == TOKEN_THEN ? "`then`" : "`else`";
    if (!is_hole(item))
        return NULL;
    const Sort *sort = item->sort;
    if (sort->kind == SORT_STRINGS)
        return "a name";
    if (sort->kind == SORT_SKELETON)
        return sort == chart->notation->condition || sort == chart->notation->conditions ? "a condition"
                                                                                         : "a value";
    return item->text ? format_string(region, "`%s` in %s", item->text, sort->name)
                      : format_string(region, "a member of %s", sort->name);
}

/* What the notation's own forms expect comes first, and what they have begun before what could only go on. */
static Names expectations(const Chart *chart) {
    Names names = {0};
    for (size_t round = 0; round < 3 && !(round == 2 && names.count >= MOST_EXPECTED); round++) {
        for (size_t i = 0; i < chart->last.count; i++) {
            const State *state = chart->last.items[i];
            const Production *production = state->production;
            bool own = production->span.source,
                 goes_on = production->makes == MAKES_TERM && opens_left(production) && state->at == 1;
            bool closes = !own && state->link.previous &&
                          (is_hole(next_item(state)) ? names.count == 0 : !production->native);
            const char *name = expected_by(chart, next_item(state));
            if (name &&
                (state->link.previous || (chart->position == 0 && production->makes == MAKES_JUDGMENT)) &&
                (round == 0   ? own && !goes_on
                 : round == 1 ? closes
                              : own))
                expect(chart->region, &names, name);
        }
    }
    return names;
}

static const char *listed(Region *region, Names names) {
    Text text = text_new(region);
    size_t count = names.count < MOST_EXPECTED ? names.count : MOST_EXPECTED;
    for (size_t i = 0; i < count; i++)
        text_format(&text, "%s%s", i == 0 ? "" : i + 1 == names.count ? " or " : ", ", names.items[i]);
    text_add(&text, count == 0 ? "the end" : count < names.count ? " or another token" : "");
    return text_string(&text);
}

void fail_unread(Chart *chart, const Sort *sort, Reach reach) {
    Diagnostics *diagnostics = chart->diagnostics;
    Region *region = diagnostics->region;
    if (chart->count > 1)
        check_declaration(diagnostics, chart->lexemes[0].token, chart->lexemes[1].token);
    chart->lenient = false;
    read_lexemes(chart, sort, reach);
    if (chart->too_long)
        fail_at(diagnostics, span_of_lexemes(chart, 0, chart->position),
                "this can be read in too many ways to try them all; add brackets, or give the operators "
                "levels, as in `[left 1]`");
    chart->blind = chart->position;
    read_lexemes(chart, sort, reach);
    Names names = expectations(chart);
    const char *expected = listed(region, names);
    const Lexeme *lexeme = &chart->lexemes[chart->position];
    if (lexeme->type == TOKEN_END && names.count == 0)
        fail_at(diagnostics, chart->end, "what ends here is of no sort that can stand in its place");
    if (lexeme->type == TOKEN_END)
        fail_at(diagnostics, chart->end, "%s is missing here", expected);
    Span span = lexeme->token->span;
    if (lexeme->type == TOKEN_INVALID &&
        (chart->position == 0 || strchr("\"'", span.source->text[span.end - 1]) ||
         strchr("\"0123456789", span.source->text[span.start])))
        fail_at(diagnostics, span, "%s", lexeme->token->text);
    if (names.count == 0 && lexeme->keyword && !lexeme->keyword->begins)
        fail_at(diagnostics, span, "the text before `%s` is of no sort that it can follow",
                span_text(region, span));
    if (lexeme->gap)
        fail_at(diagnostics, span, "expected %s before this; a tab or three spaces separate premises",
                expected);
    const Metavariable *metavariable = lexeme->metavariable;
    fail_at(diagnostics, span, "expected %s here, not `%s`%s", expected, span_text(region, span),
            lexeme->type == TOKEN_INVALID ? ", which no `syntax` or `judgment` declares"
            : metavariable
                ? format_string(region, ", which stands for a member of %s", metavariable->sort->name)
                : "");
}

static const Token *token_after(const Chart *chart, Span span) {
    size_t low = 0, high = chart->count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (chart->lexemes[middle].token->span.start < span.end)
            low = middle + 1;
        else
            high = middle;
    }
    return chart->lexemes[low].token;
}

static void refuse_own_operators(const Chart *chart, const Node *node, const Sort *place) {
    if (node->production || node->kind < NODE_UNION)
        return;
    const Token *token = token_after(chart, child(node, 0)->span);
    if (is_own_operator(place, token->keyword))
        fail_at(chart->diagnostics, token->span,
                "`%s` builds a term here, but it stands beside an operator that computes; add brackets "
                "around what is to be computed",
                token->keyword->text);
    for (size_t i = 0; i < node->children.count; i++)
        if (!child(node, i)->bracketed)
            refuse_own_operators(chart, child(node, i), place);
}

void refuse_mixed_operators(const Chart *chart, const Node *node) {
    const Definition *definition =
        node->kind == NODE_CALL && !node->production ? find_definition(chart->notation, node->text) : NULL;
    for (size_t i = 0; i < node->children.count; i++) {
        if (definition && i < definition->places.count)
            refuse_own_operators(chart, child(node, i), definition->places.items[i]);
        refuse_mixed_operators(chart, child(node, i));
    }
}
