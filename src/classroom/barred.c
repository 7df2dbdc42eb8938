/* A tree with bars, as on paper. A bar's conclusion is the fact under it, and its premises are the facts over
 * it; what is not quite in its column goes to the nearest. */
#include "classroom/step_reader.h"

#include "syntax/pasted.h"

enum { TAB = 8 };

typedef enum { ITEM_FACT, ITEM_BAR, ITEM_REFERENCE, ITEM_CUT } ItemKind;

typedef struct {
    ItemKind kind;
    Stretch text;
    size_t left, right; /* columns */
    Stretch name;       /* of a bar's rule; it may be empty */
    Citation label;
    Numbers premises; /* of a bar, as nodes */
    uint32_t node;    /* of a fact: 1 + its position */
    bool concluded;   /* a bar stands over this fact */
} Item;

typedef VECTOR(Item) Items;

typedef struct {
    StepReader *reader;
    Region *region;
    const char *measured; /* of the current line, up to where `column` is */
    size_t column;
    Items above, row;
    TreeNodes nodes;
    Provisos provisos;
    TreeNode *node; /* that is being read */
} Drawing;

/* `derive` makes a bar no longer than its fact. */
static size_t bar_at(const char *at, const char *end) {
    size_t length = bar_length(at, end);
    if (!length)
        while (at + length < end && starts_with(at + length, "─"))
            length += strlen("─");
    return at + length < end && strchr("><", at[length]) ? 0 : length;
}

/* Up to the next gap of so many blanks, or a tab. */
static const char *past_run(const char *at, const char *end, size_t gap) {
    while (at < end && *at != '\t' && strspn(at, " ") < gap)
        at = past_unit(at, end);
    return at;
}

static const char *past_blanks_in(const char *at, const char *end) {
    return trim((Stretch){at, end}).at;
}

/* A name in brackets may stand left of its bar. */
static const char *bar_after_name(const char *at, const char *end) {
    const char *name = past_run(at, end, 1), *bar = past_blanks_in(name, end);
    return strchr("([", *at) && strchr(")]", name[-1]) && bar - name < WIDE_GAP && bar_at(bar, end) ? bar
                                                                                                    : NULL;
}

bool has_bar(Stretch line) {
    for (const char *at = line.at; at < line.end; at = past_blanks_in(past_run(at, line.end, 2), line.end))
        if (bar_at(at, line.end) || bar_after_name(at, line.end))
            return !has_branch((Stretch){line.at, at}) && !(starts_with(at, "─") && has_branch(line));
    return false;
}

static size_t column_at(Drawing *drawing, const char *at) {
    for (const char *tab; (tab = memchr(drawing->measured, '\t', (size_t)(at - drawing->measured)));
         drawing->measured = tab + 1) {
        drawing->column += display_width(drawing->measured, (size_t)(tab - drawing->measured));
        drawing->column += TAB - drawing->column % TAB;
    }
    drawing->column += display_width(drawing->measured, (size_t)(at - drawing->measured));
    drawing->measured = at;
    return drawing->column;
}

static Item *add_item(Drawing *drawing, ItemKind kind, const char *start, const char *end) {
    Item item = {kind, {start, end}, column_at(drawing, start), .name = {end, end}};
    item.right = column_at(drawing, end);
    PUSH(drawing->region, drawing->row, item);
    budget_spend(drawing->region->budget, 1);
    return &LAST(drawing->row);
}

/* After the bar come its rule, a number in brackets, and a side condition, which needs no checking. Gives
 * their end. */
static const char *read_bar(Drawing *drawing, const char *start, const char *end) {
    const char *at = start + bar_at(start, end);
    Item *bar = add_item(drawing, ITEM_BAR, start, at);
    for (const char *word; (word = past_blanks_in(at, end)) < end && !bar_at(word, end);) {
        Stretch next = {word, past_run(word, end, 1)}, whole = {word, past_run(word, end, 2)};
        budget_spend(drawing->region->budget, (uint64_t)(whole.end - word));
        bool named = bar->name.at < bar->name.end, apart = past_run(at, word, WIDE_GAP) < word;
        bool bracketed = next.end - word > 2 && strchr("([", *word) &&
                         is_rule_name(drawing->reader, (Stretch){word + 1, next.end - 1});
        if ((apart && (named || !(bracketed || is_rule_name(drawing->reader, next)))) ||
            (bar_after_name(word, end) && (named || apart)))
            break;
        if (named && bracketed_number(drawing->reader, next).number)
            bar->label = bracketed_number(drawing->reader, next);
        else if (!named && !is_word_at(word, end, "where"))
            bar->name = next = is_rule_name(drawing->reader, whole) ? whole : next;
        else
            next = whole;
        at = next.end;
    }
    return at;
}

static bool is_fact(Drawing *drawing, const char *start, const char *end) {
    size_t messages = drawing->reader->explainer->diagnostics->list.count;
    bool read = try_fact(drawing->reader, &(WrittenStep){.fact = span_of(drawing->reader, start, end)});
    drawing->reader->explainer->diagnostics->list.count = messages;
    return read;
}

/* Wide gaps part facts. Where the text up to one is no fact, the longest that is ends at a lesser gap or a
 * comma. */
static const char *past_fact(Drawing *drawing, const char *start, const char *end) {
    enum { MOST_TRIES = 64 };
    const char *whole = past_run(start, end, WIDE_GAP), *found = whole;
    if (is_fact(drawing, start, whole))
        return whole;
    int depth = 0, tries = 0;
    for (const char *at = start; at < whole && tries < MOST_TRIES; at = past_unit(at, whole)) {
        depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
        bool parts =
            strchr(",;", *at) || (*at == ' ' && (at[1] == ' ' || strchr(")]}", at[-1])) && at[-1] != ' ');
        if (at > start && depth == 0 && parts && ++tries && is_fact(drawing, start, at))
            found = at;
    }
    return found;
}

static void read_row(Drawing *drawing, Stretch line) {
    drawing->measured = line.at;
    drawing->column = drawing->row.count = 0;
    for (const char *at = line.at, *end = line.end; (at = past_blanks_in(at, end)) < end;) {
        const char *start = at, *bar = bar_after_name(at, end);
        if (bar || bar_at(at, end)) {
            at = read_bar(drawing, bar ? bar : at, end);
            if (bar)
                LAST(drawing->row).name = trim((Stretch){start, bar});
        } else if (is_word_at(at, end, "where")) {
            at = past_run(at, end, WIDE_GAP);
        } else {
            Stretch word = {start, past_run(start, end, 2)};
            Citation label = bracketed_number(drawing->reader, word);
            bool cut = starts_with(start, "⋮") || starts_with(start, "...");
            at = label.number || cut ? word.end : past_fact(drawing, start, end);
            add_item(drawing,
                     cut            ? ITEM_CUT
                     : label.number ? ITEM_REFERENCE
                                    : ITEM_FACT,
                     start, at)
                ->label = label;
            at += at < end && strchr(",;", *at);
        }
    }
}

/* Negative if they overlap. */
static int64_t distance(const Item *a, const Item *b) {
    return (int64_t)(a->left > b->left ? a->left : b->left) -
           (int64_t)(a->right < b->right ? a->right : b->right);
}

static Item *nearest(Drawing *drawing, const Item *item, bool bar) {
    Item *best = NULL;
    size_t others = 0, overlaps = 0;
    budget_spend(drawing->region->budget, drawing->row.count);
    for (size_t i = 0; i < drawing->row.count; i++) {
        Item *other = &drawing->row.items[i];
        if ((other->kind == ITEM_BAR) != bar)
            continue;
        others++;
        overlaps += distance(item, other) < 0;
        best = !best || distance(item, other) < distance(item, best) ? other : best;
    }
    drawing->reader->guessed |= others > 1 && overlaps != 1 && bar == (item->kind == ITEM_FACT);
    return best;
}

static void read_node(void *context) {
    Drawing *drawing = context;
    Span fact = drawing->node->step.fact;
    const char *text = fact.source->text;
    if (drawing->node->step.rule.source || drawing->node->reference)
        read_fact(drawing->reader, &drawing->node->step);
    else
        read_justified(drawing->reader, (Stretch){text + fact.start, text + fact.end}, &drawing->node->step);
    drawing->node->step.citations.count = 0;
}

static void make_node(Drawing *drawing, Item *fact) {
    if (!fact->node) {
        PUSH(drawing->region, drawing->nodes,
             (TreeNode){.step.fact = span_of(drawing->reader, fact->text.at, fact->text.end)});
        fact->node = (uint32_t)drawing->nodes.count;
        fact->kind = ITEM_FACT;
    }
}

static void complain(Drawing *drawing, const Item *item, const char *message) {
    diagnose(drawing->reader->explainer->diagnostics, SEVERITY_ERROR,
             span_of(drawing->reader, item->text.at, item->text.end), "%s", message);
}

static void report_cut(void *context) {
    const Drawing *drawing = context;
    for (size_t i = 0; i < drawing->above.count; i++)
        if (drawing->above.items[i].kind == ITEM_CUT)
            fail_cut(drawing->reader, drawing->above.items[i].text);
}

static void conclude(Drawing *drawing, const Item *bar, Item *fact) {
    make_node(drawing, fact);
    fact->concluded = true;
    TreeNode *node = &drawing->nodes.items[fact->node - 1];
    node->label = bar->label;
    node->reference = bar->kind == ITEM_REFERENCE;
    if (bar->name.at < bar->name.end)
        node->step.rule = span_of(drawing->reader, bar->name.at, bar->name.end);
    for (size_t i = 0; i < bar->premises.count; i++)
        drawing->nodes.items[bar->premises.items[i] - 1].parent = fact->node;
}

/* Ties the row above to this one. */
static void join_rows(Drawing *drawing) {
    attempt(drawing->reader->explainer->diagnostics, report_cut, drawing);
    for (size_t i = 0; i < drawing->row.count; i++)
        if (drawing->row.items[i].kind == ITEM_FACT)
            make_node(drawing, &drawing->row.items[i]);
    for (size_t i = 0; i < drawing->above.count; i++) {
        Item *item = &drawing->above.items[i], *fact = nearest(drawing, item, false),
             *bar = nearest(drawing, item, true);
        /* `[1]` is a list, unless a fact stands under it. */
        if (item->kind == ITEM_REFERENCE && !(fact && distance(item, fact) < 0))
            make_node(drawing, item);
        if (item->kind == ITEM_FACT && bar)
            PUSH(drawing->region, bar->premises, item->node);
        else if (item->kind == ITEM_FACT && fact)
            complain(drawing, item, "a bar must come under this, or a blank line if its tree ends here");
        else if (item->kind != ITEM_FACT && item->kind != ITEM_CUT && (!fact || fact->concluded))
            complain(drawing, item, "this bar has no conclusion of its own on the next line");
        else if (item->kind != ITEM_FACT && item->kind != ITEM_CUT)
            conclude(drawing, item, fact);
    }
    Items spare = drawing->above;
    drawing->above = drawing->row;
    drawing->row = spare;
}

static void end_derivation(Drawing *drawing) {
    if (drawing->nodes.count == 0)
        return;
    for (size_t i = 0; i < drawing->nodes.count; i++) {
        drawing->node = &drawing->nodes.items[i];
        attempt(drawing->reader->explainer->diagnostics, read_node, drawing);
    }
    add_tree(drawing->reader, drawing->nodes, drawing->provisos);
    drawing->nodes.count = 0;
    drawing->provisos = (Provisos){0};
}

/* Trees with neither logic variables nor labels are one derivation, so that a later one may take up the
 * conclusion of an earlier one. */
static bool stands_alone(const Drawing *drawing) {
    bool alone = drawing->provisos.count > 0;
    for (size_t i = 0; i < drawing->nodes.count && !alone; i++) {
        Span fact = drawing->nodes.items[i].step.fact;
        alone = drawing->nodes.items[i].label.number ||
                memchr(fact.source->text + fact.start, '?', fact.end - fact.start);
    }
    return alone;
}

void read_barred(StepReader *reader, Lines lines) {
    Drawing drawing = {reader, .region = reader->explainer->region};
    const char *end = reader->source->text + reader->source->length;
    for (size_t i = 0; i <= lines.count; i++) {
        Stretch line = i < lines.count ? lines.items[i] : (Stretch){end, end};
        bool blank = line.at == line.end;
        if (!blank && is_aside(reader, line, &drawing.provisos))
            continue;
        read_row(&drawing, line);
        join_rows(&drawing);
        budget_spend(drawing.region->budget, blank ? drawing.nodes.count : 0);
        if (i == lines.count || (blank && stands_alone(&drawing)))
            end_derivation(&drawing);
    }
}
