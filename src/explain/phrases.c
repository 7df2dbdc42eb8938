#include "explain/phrases.h"

#include "explain/lettering.h"
#include "notation/names.h"

Word word_for(const Piece *piece, bool typeset) {
    static const WordKind KINDS[] = {
        [PIECE_LETTERS] = WORD_LETTERS, [PIECE_CONSTRUCTOR] = WORD_CONSTRUCTOR, [PIECE_SYMBOL] = WORD_SYMBOL,
        [PIECE_TOKEN] = WORD_TOKEN,     [PIECE_RAISED] = WORD_RAISED,           [PIECE_NAME] = WORD_BARE,
        [PIECE_KEY] = WORD_BARE};
    if (piece->kind == PIECE_ATOM || (piece->kind == PIECE_KEY && !typeset))
        return (Word){.kind = WORD_VALUE, .value = piece->value};
    return (Word){.kind = KINDS[piece->kind], .text = piece->text};
}

static bool is_left_out(const Node *node) {
    return node && node->production && node->span.source && node->span.start == node->span.end;
}

/* `→^` raises what follows it, and the `*` of `→β*` is raised itself. */
static void add_closure_sign(const Phrasing *phrasing, const char *token) {
    size_t arrow = strlen(token) - 1;
    bool power = token[arrow] == '^';
    if (arrow)
        phrase_add(phrasing->region, phrasing->phrase, WORD_TOKEN,
                   region_string(phrasing->region, token, arrow + !power));
    if (power || !arrow)
        phrase_add(phrasing->region, phrasing->phrase, power ? WORD_SYMBOL : WORD_RAISED, token + arrow);
}

/* `nodes` or `values` has what stands in each place. */
static void add_form(const Phrasing *phrasing, const Production *form, const Seat *seat,
                     const Node *const *nodes, const Value *values) {
    Region *region = phrasing->region;
    uint32_t empty = 0;
    for (uint32_t i = 0; hole_at(form, i); i++)
        empty |= (uint32_t)(nodes ? is_left_out(nodes[i])
                                  : values[i] && prints_as_nothing(values[i], &hole_at(form, i)->seat))
                 << i;
    Pieces pieces = {0};
    lay_out_form(phrasing->notation, region, form, seat ? seat : &(Seat){0}, empty, &pieces);
    for (size_t i = 0; i < pieces.count; i++) {
        const Piece *piece = &pieces.items[i];
        if (form->closure && piece->text == form->closure)
            add_closure_sign(phrasing, piece->text);
        else if (piece->kind != PIECE_VALUE)
            PUSH(region, *phrasing->phrase, word_for(piece, false));
        else
            phrasing->fill(phrasing->context, nodes ? nodes[piece->place] : NULL,
                           nodes ? NO_VALUE : values[piece->place],
                           seat ? region_copy(region, &piece->seat, sizeof piece->seat)
                                : &hole_at(form, piece->place)->seat);
    }
    RELEASE(region, pieces);
}

void phrase_part(const Phrasing *phrasing, const Production *part, const Value *values) {
    add_form(phrasing, part, NULL, NULL, values);
}

static const Definition *definition_of(const Notation *notation, const char *set, size_t width) {
    const Definition *definition = find_definition(notation, set);
    return definition && definition->places.count + definition->valued == width ? definition : NULL;
}

bool phrase_row(const Phrasing *phrasing, const char *set, const Value *row, size_t count, size_t width) {
    const Definition *definition = definition_of(phrasing->notation, set, width);
    if (!definition || (!definition->judgment && !definition->function))
        return false;
    Value columns[MAX_ITEMS_IN_FORM] = {0};
    memcpy(columns, row, count * sizeof *row);
    bool as_call = definition->function && (!definition->judgment || !columns[width - 1]);
    add_form(phrasing, as_call ? definition->function : definition->judgment, NULL, NULL, columns);
    if (as_call && columns[width - 1]) {
        phrase_add(phrasing->region, phrasing->phrase, WORD_SYMBOL, " = ");
        phrasing->fill(phrasing->context, NULL, columns[width - 1], &definition->value->seat);
    }
    return true;
}

/* The production that the node was written in or, if it was written with a name, that it could have been. */
static const Production *production_of(const Notation *notation, const Node *node) {
    if (node->production)
        return node->production;
    const Node *call = node->kind == NODE_EQUAL ? child(node, 0) : node;
    const Definition *definition =
        call->kind == NODE_CALL || node->kind == NODE_NAME ? find_definition(notation, call->text) : NULL;
    if (!definition || definition->places.count != call->children.count)
        return NULL;
    if (definition->term)
        return call == node ? definition->term : NULL;
    if (call != node)
        return definition->valued && !definition->function ? definition->judgment : NULL;
    return definition->valued ? definition->function : definition->judgment;
}

static void add_join(const Phrasing *phrasing, const Node *node) {
    if (node->children.count == 0 && node->production->items.count)
        phrase_add(phrasing->region, phrasing->phrase, WORD_TOKEN, node->production->items.items[0].text);
    for (size_t i = 0; i < node->children.count; i++) {
        if (i)
            phrase_add(phrasing->region, phrasing->phrase, WORD_SYMBOL, ", ");
        phrasing->fill(phrasing->context, child(node, i), NO_VALUE, &node->production->sort->parts[0]->seat);
    }
}

bool is_listed(const Node *node) {
    const Production *form = is_bare_name(node) ? NULL : node->production;
    if (form && form->makes == MAKES_JOIN)
        return node->children.count != 1;
    return form && form->items.count > 2 && opens_left(form) && !is_hole(&form->items.items[1]) &&
           form->items.items[1].text && strcmp(form->items.items[1].text, ",") == 0;
}

bool phrase_node(const Phrasing *phrasing, const Node *node, const Seat *seat) {
    Region *region = phrasing->region;
    if (is_bare_name(node)) {
        phrase_add(region, phrasing->phrase, WORD_BARE, node->text);
        return true;
    }
    const Production *form = production_of(phrasing->notation, node);
    if (!form || form->makes == MAKES_JOIN) {
        if (form)
            add_join(phrasing, node);
        return form;
    }
    const Node *nodes[MAX_ITEMS_IN_FORM + 1] = {0}, *call = node->kind == NODE_EQUAL ? child(node, 0) : node;
    for (size_t i = 0; i < call->children.count; i++)
        nodes[i] = child(call, i);
    nodes[call->children.count] = call == node ? NULL : child(node, 1);
    bool bracketed = seat && form->form && needs_brackets(phrasing->notation, region, form, seat);
    if (bracketed)
        phrase_add(region, phrasing->phrase, WORD_SYMBOL, "(");
    add_form(phrasing, form, bracketed || !form->form ? NULL : seat, nodes, NULL);
    if (bracketed)
        phrase_add(region, phrasing->phrase, WORD_SYMBOL, ")");
    return true;
}

static void add_sort_name(Region *region, Phrase *phrase, const Sort *sort) {
    if (sort->extent)
        phrase_word_domain(region, phrase, sort->domain);
    else
        phrase_add(region, phrase, sort->domain->kind == NODE_NAME && !sort->range ? WORD_NAME : WORD_SYMBOL,
                   sort->name);
}

static const Sort *sort_of(const Notation *notation, const Node *variable) {
    const Metavariable *metavariable = find_metavariable(&notation->metavariables, variable->text);
    return metavariable ? metavariable->sort : NULL;
}

bool phrase_sorts(const Phrasing *phrasing, const Node *const *variables, size_t count) {
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        const Sort *sort = sort_of(phrasing->notation, variables[i]);
        if (!sort)
            continue;
        phrase_add(phrasing->region, phrasing->phrase, WORD_SYMBOL, any ? ", " : " | ");
        phrase_add(phrasing->region, phrasing->phrase, WORD_VARIABLE, variables[i]->text);
        any = true;
        if (i + 1 < count && sort_of(phrasing->notation, variables[i + 1]) == sort)
            continue;
        phrase_add(phrasing->region, phrasing->phrase, WORD_SYMBOL, " in ");
        add_sort_name(phrasing->region, phrasing->phrase, sort);
    }
    return any;
}

static void add_pattern(Region *region, const Notation *notation, Phrase *phrase, const Production *form) {
    Pieces pieces = {0};
    if (form->items.count == 0)
        phrase_add(region, phrase, WORD_TOKEN, "ε");
    else
        lay_out_form(notation, region, form, &(Seat){0}, 0, &pieces);
    for (size_t i = 0; i < pieces.count; i++)
        PUSH(region, *phrase,
             pieces.items[i].kind == PIECE_VALUE
                 ? (Word){.kind = WORD_VARIABLE, .text = hole_at(form, pieces.items[i].place)->text}
                 : word_for(&pieces.items[i], true));
}

Phrase phrase_declaration(Region *region, const Notation *notation, Span place, bool typeset) {
    const Declared *declared = notation->declared.items + (declaration_at(notation->outline, place.start) -
                                                           notation->outline->declarations.items);
    const Declaration *declaration = declared->declaration;
    Phrase phrase = {0};
    if (!typeset)
        phrase_add(region, &phrase, WORD_PROSE, declaration->judgment ? "judgment " : "syntax ");
    for (size_t i = 0; i < declaration->names.count; i++) {
        if (i)
            phrase_add(region, &phrase, WORD_SYMBOL, ", ");
        phrase_add(region, &phrase, declaration->judgment ? WORD_PROSE : WORD_VARIABLE,
                   declaration->names.items[i].text);
    }
    phrase_add(region, &phrase, declaration->judgment ? WORD_PROSE : WORD_SYMBOL,
               declaration->judgment ? ": " : " in ");
    if (!declaration->judgment)
        add_sort_name(region, &phrase, declared->sort);
    if (declaration->normal.text) {
        phrase_add(region, &phrase, WORD_PROSE, " up to ");
        phrase_add(region, &phrase, WORD_NAME, declaration->normal.text);
    }
    for (size_t i = 0; i < declared->productions.count; i++) {
        if (!declaration->judgment)
            phrase_add(region, &phrase, WORD_SYMBOL, i ? " | " : " ::= ");
        if (typeset)
            add_pattern(region, notation, &phrase, declared->productions.items[i]);
        else
            phrase_add(region, &phrase, WORD_TOKEN, span_text(region, declared->productions.items[i]->span));
    }
    return phrase;
}

Phrase phrase_misfit(Region *region, const Notation *notation, const char *metavariable, Value value) {
    const Metavariable *found = notation ? find_metavariable(&notation->metavariables, metavariable) : NULL;
    Phrase phrase = {0};
    phrase_add(region, &phrase, WORD_VARIABLE, metavariable);
    phrase_add(
        region, &phrase, WORD_PROSE,
        format_string(region, " stands for a member of %s, and ", found ? found->sort->name : "its sort"));
    if (value)
        phrase_value_in(region, &phrase, value, found ? &found->sort->widest->seat : NULL);
    phrase_add(region, &phrase, WORD_PROSE, value ? " is none" : "there is none");
    return phrase;
}
