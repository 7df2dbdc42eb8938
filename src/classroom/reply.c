#include "classroom/reply.h"

#include "explain/lettering.h"
#include "notation/reader.h"
#include "value/integer.h"
#include "value/schema.h"
#include "value/sequence.h"

#include <stdlib.h>
#include <strings.h>

static const char BLANKS[] = " \t\r\n";
/* In a state, a notation's constructor is this and its number, since its name cannot be typed. */
static const char NUMBERED[] = "_form";

bool reply_is(const Source *reply, const char *text) {
    const char *start = reply->text + strspn(reply->text, BLANKS);
    size_t length = strlen(text);
    return strncasecmp(start, text, length) == 0 && start[length + strspn(start + length, BLANKS)] == '\0';
}

Span whole_reply(const Source *reply) {
    return (Span){reply, 0, (uint32_t)strcspn(reply->text, "\r\n")};
}

static bool is_constructor(const Store *store, const Node *node) {
    return (node->kind == NODE_NAME || node->kind == NODE_CALL) &&
           (names_get(&store->constructor_names, node->text) ||
            names_get(&store->command_constructor_names, node->text));
}

/* The name of a constructor, or NULL. */
static const char *constructor_named(const Explainer *explainer, const Node *node) {
    const Store *store = explainer->store;
    if (is_constructor(store, node))
        return node->text;
    bool numbered = (node->kind == NODE_NAME || node->kind == NODE_CALL) &&
                    strncmp(node->text, NUMBERED, strlen(NUMBERED)) == 0;
    size_t number = numbered ? strtoul(node->text + strlen(NUMBERED), NULL, 10) : SIZE_MAX;
    bool fits =
        number < store->constructors.count && store->constructors.items[number].arity == node->children.count;
    return fits ? store->constructors.items[number].name : NULL;
}

WordPlaces word_places_in(const Explainer *explainer, const Set *set, size_t first, size_t end) {
    const Lexicon *lexicon = lexicon_of(explainer->program->module);
    if (!lexicon || end >= MOST_WORD_COLUMNS)
        return 0;
    uint32_t all = (1U << (end - first)) - 1,
             columns = word_columns(lexicon, set->name, set->width) >> first & all;
    return columns && columns == all ? UINT32_MAX : columns;
}

static WordPlaces places_inside(const Node *node, size_t index, WordPlaces words) {
    if (node->kind != NODE_TUPLE || child(node, index)->kind == NODE_TUPLE || words == UINT32_MAX)
        return words;
    return index < MOST_WORD_COLUMNS && words >> index & 1 ? UINT32_MAX : 0;
}

static bool is_fraction_numeral(const Node *node) {
    const Node *top = node->kind == NODE_FRACTION ? child(node, 0) : NULL;
    return top && (top->kind == NODE_NEGATE ? child(top, 0) : top)->kind == NODE_NUMBER &&
           child(node, 1)->kind == NODE_NUMBER;
}

static Value literal_value(Explainer *explainer, const Node *node, WordPlaces words) {
    static const Operation BUILDERS[] = {
        [NODE_TUPLE] = DO_TUPLE, [NODE_LIST] = DO_LIST,     [NODE_SET] = DO_SET,
        [NODE_MAP] = DO_MAP,     [NODE_NEGATE] = DO_NEGATE, [NODE_FRACTION] = DO_FRACTION};
    Store *store = explainer->store;
    if (node->kind == NODE_NUMBER &&
        (words != UINT32_MAX || !has_only_letters(lexicon_of(explainer->program->module), node->text)))
        return integer_parse(store, node->text);
    if (node->kind == NODE_STRING || node->kind == NODE_NUMBER)
        return string_value(store, node->text, node->length);
    if (node->kind == NODE_HASH)
        return HASH_VALUE;
    if (has_question_mark(node))
        return logic_variable(store, format_string(store->region, "?%s", node->text + (*node->text == '?')));
    if (node->kind == NODE_JOIN && child(node, 0)->kind == NODE_LIST && child(node, 0)->children.count &&
        has_question_mark(child(node, 1)))
        return open_list(store, literal_value(explainer, child(node, 0), words),
                         literal_value(explainer, child(node, 1), words));
    bool built = (node->kind >= NODE_TUPLE && node->kind <= NODE_MAP) || node->kind == NODE_NEGATE ||
                 is_fraction_numeral(node);
    const char *name = built ? NULL : constructor_named(explainer, node);
    if (!built && !name)
        fail_at(explainer->diagnostics, node->span, "a value must be written out here%s",
                node->kind == NODE_NAME ? "; a string stands in double quotes"
                                        : ", with nothing left to work out");
    size_t count = node->children.count;
    Value *items = NEW_ARRAY(explainer->region, Value, count);
    for (size_t i = 0; i < count; i++)
        items[i] = literal_value(explainer, child(node, i), places_inside(node, i, words));
    Value value = built ? operation_apply(store, BUILDERS[node->kind], items, count)
                        : store_object(store, term_shape(store_constructor(store, name, (uint32_t)count)),
                                       items, count);
    if (!value)
        fail_at(explainer->diagnostics, node->span, "this has no value");
    return value;
}

static Values values_in(Explainer *explainer, const Source *reply, const Notation *notation,
                        WordPlaces words) {
    Commands parts =
        split_commands(explainer->diagnostics, reply, notation_reader(explainer->region, notation, NULL));
    if (parts.count != 1)
        fail_at(explainer->diagnostics, whole_reply(reply), "one answer must come here; `quit` leaves");
    parts.items->kind = TEXT_ANSWER;
    const Node *all = words_conditions(parts.items, NULL);
    Values values = {0};
    for (size_t i = 0; i < all->children.count; i++) {
        const Node *node = child(all, i);
        PUSH(explainer->region, values,
             literal_value(explainer, i == 0 && node->kind == NODE_EQUAL ? child(node, 1) : node, words));
    }
    return values;
}

Values reply_values(Explainer *explainer, const Source *reply, WordPlaces words) {
    return values_in(explainer, reply, explainer->program->module->notation, words);
}

typedef struct {
    Explainer *explainer;
    Text *text;
} StateWriter;

static void write_state_piece(void *context, PieceKind kind, const char *piece, Value value) {
    StateWriter *writer = context;
    const Notation *notation = writer->explainer->program->module->notation;
    if (kind == PIECE_ATOM)
        value_write_plainly(writer->explainer->store, writer->text, value);
    else if (kind == PIECE_CONSTRUCTOR && notation && form_of(notation, constructor_of(value)))
        text_format(writer->text, "%s%u", NUMBERED, constructor_of(value));
    else
        text_add(writer->text, piece);
}

void write_state(Explainer *explainer, Text *text, Value state) {
    value_walk_plainly(explainer->store, state, write_state_piece, &(StateWriter){explainer, text});
}

Value read_state(Explainer *explainer, const Source *state) {
    Values values = values_in(explainer, state, NULL, 0);
    return values.count ? values.items[0] : NO_VALUE;
}
