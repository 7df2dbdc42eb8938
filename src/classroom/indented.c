/* A tree whose premises are indented under their conclusion, with branches drawn or not. If the conclusion
 * comes last, they are indented over it. */
#include "classroom/step_reader.h"

enum { TAB = 8 };

typedef struct {
    StepReader *reader;
    Stretch line;
    TreeNode node;
    size_t column;
    Map mentioned; /* the numbers after any `see` */

    /* The derivation so far. */
    TreeNodes nodes;
    Numbers columns;
    Map awaited; /* for each number in brackets: 1 while it has only been referred to, and then 2 */
    Provisos provisos;
} Outliner;

static bool is_one_of(const char *at, const char *const *texts) {
    while (*texts && !starts_with(at, *texts))
        texts++;
    return *texts;
}

/* Past the blanks, stems, branches and bullets. `|-` is a turnstile, and `-1` a number. */
static const char *past_indent(Stretch line, size_t *column, bool *branched) {
    static const char *const DRAWN[] = {"│", "├", "└", "─", "╰", "┌", NULL},
                             *const BRANCHES[] = {"|--", "+-", "`-", "\\-", NULL},
                             *const BULLETS[] = {"- ", "* ", "• ", "| ", NULL};
    const char *at = line.at;
    for (*column = 0; at < line.end;) {
        bool drawn = is_one_of(at, DRAWN), branch = is_one_of(at, BRANCHES);
        if (!drawn && !branch && !is_space(*at) && !is_one_of(at, BULLETS) &&
            !(*at == '|' && at + 1 == line.end))
            break;
        size_t dashes = branch ? strspn(at + 1, "-") : 0;
        *branched |= branch || starts_with(at, "├") || starts_with(at, "└");
        *column += *at == '\t' ? TAB - *column % TAB : 1 + dashes;
        at = past_unit(at, line.end) + dashes;
    }
    return at;
}

bool has_branch(Stretch line) {
    bool branched = false;
    past_indent(line, &(size_t){0}, &branched);
    return branched;
}

/* Cuts `[n]` off the end, and with `see` that word before it too. */
static Citation cut_label(const StepReader *reader, Stretch *text, bool see) {
    const char *open = text->end;
    while (open > text->at && !is_space(open[-1]))
        open--;
    Stretch rest = trim((Stretch){text->at, open});
    size_t word = see ? strlen(" see") : 0;
    Citation label = bracketed_number(reader, (Stretch){open, text->end});
    if (!label.number || (size_t)(rest.end - rest.at) <= word || strncmp(rest.end - word, " see", word) != 0)
        return (Citation){0};
    *text = trim((Stretch){rest.at, rest.end - word});
    return label;
}

static void read_node(void *context) {
    Outliner *outliner = context;
    StepReader *reader = outliner->reader;
    TreeNode *node = &outliner->node;
    Stretch text = outliner->line, rest = text;
    node->step.fact = span_of(reader, text.at, text.end);
    node->label = cut_label(reader, &text, true);
    node->reference = node->label.number != 0;
    Citation last = cut_label(reader, &rest, false);
    const char *blank = text.at + strcspn(text.at, " \t\r\n");
    Citation first = bracketed_number(reader, (Stretch){text.at, blank});
    if (!node->reference && last.number && map_get(&outliner->mentioned, last.number)) {
        node->label = last;
        text = rest;
    } else if (!node->reference && first.number && outliner->column == 0 && blank < text.end &&
               map_get(&outliner->mentioned, first.number)) {
        node->label = first;
        text = trim((Stretch){blank, text.end});
    }
    if (text.end - text.at > 4 && strncmp(text.end - 4, " ...", 4) == 0)
        fail_cut(reader, (Stretch){text.end - 3, text.end});
    if (strchr("#%", *text.at) && is_space(text.at[1]) && !outliner->column)
        fail_at(reader->explainer->diagnostics, span_of(reader, text.at, text.at),
                "a comment starts with `//`");
    read_justified(reader, text, &node->step);
    if (node->step.citations.count == 0)
        return;
    Span cited = node->step.citations.items->span;
    node->step = (WrittenStep){.fact = node->step.fact};
    fail_at(reader->explainer->diagnostics, cited,
            "a step can be cited only if each starts with its number: `1.` or `1)`");
}

static void end_derivation(Outliner *outliner) {
    TreeNodes nodes = outliner->nodes;
    const uint32_t *columns = outliner->columns.items;
    if (nodes.count == 0)
        return;
    bool upwards = columns[nodes.count - 1] < columns[0];
    Numbers open = {0};
    for (size_t n = 0; n < nodes.count; n++) {
        uint32_t i = (uint32_t)(upwards ? nodes.count - 1 - n : n);
        while (open.count && columns[LAST(open)] >= columns[i])
            open.count--;
        nodes.items[i].parent = open.count && !nodes.items[LAST(open)].reference ? LAST(open) + 1 : 0;
        PUSH(outliner->reader->explainer->region, open, i);
    }
    add_tree(outliner->reader, nodes, outliner->provisos);
    outliner->nodes.count = outliner->columns.count = 0;
    outliner->awaited = (Map){0};
    outliner->provisos = (Provisos){0};
}

/* After a blank line, a root starts another derivation, unless it is a part that this one has referred to. */
static void add_line(Outliner *outliner, bool after_blank) {
    Region *region = outliner->reader->explainer->region;
    outliner->node = (TreeNode){0};
    attempt(outliner->reader->explainer->diagnostics, read_node, outliner);
    uint32_t label = outliner->node.label.number;
    if (after_blank && outliner->nodes.count && outliner->column == outliner->columns.items[0] &&
        outliner->column <= LAST(outliner->columns) && !(label && map_get(&outliner->awaited, label) == 1))
        end_derivation(outliner);
    if (label && (!outliner->node.reference || !map_get(&outliner->awaited, label)))
        *map_at(region, &outliner->awaited, label) = outliner->node.reference ? 1 : 2;
    PUSH(region, outliner->nodes, outliner->node);
    PUSH(region, outliner->columns, (uint32_t)outliner->column);
}

void read_indented(StepReader *reader, Lines lines) {
    Outliner outliner = {.reader = reader};
    for (size_t i = 0; i < lines.count; i++) {
        Stretch line = lines.items[i];
        uint32_t label = cut_label(reader, &line, true).number;
        if (label)
            *map_at(reader->explainer->region, &outliner.mentioned, label) = 1;
    }
    bool after_blank = false;
    for (size_t i = 0; i < lines.count; i++) {
        Stretch line = lines.items[i];
        outliner.line = (Stretch){past_indent(line, &outliner.column, &(bool){false}), line.end};
        if (outliner.line.at >= line.end || is_aside(reader, outliner.line, &outliner.provisos)) {
            after_blank |= line.at == line.end;
            continue;
        }
        add_line(&outliner, after_blank);
        after_blank = false;
    }
    end_derivation(&outliner);
}
