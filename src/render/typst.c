/* Typst, with no package: a function of a few lines draws the proof trees. */
#include "render/markup.h"

#include <ctype.h>
#include <utf8proc.h>

static size_t typst_character(Text *out, Face face, uint32_t previous, uint32_t c) {
    if (is_control(c)) {
        text_format(out, "\\\\u{%X}", c);
        return strlen("\\u{00}");
    }
    /* Other faces stand in a string. In prose, a full stop after a digit could start a list. */
    bool special = face == FACE_PROSE ? c < 0x80 && ispunct((int)c) && !strchr("(),:;!?.", (int)c)
                                      : c == '"' || c == '\\';
    if (special || (face == FACE_PROSE && c == '.' && previous >= '0' && previous <= '9'))
        text_char(out, '\\');
    if (face == FACE_PROSE && c == ' ' && previous == ' ')
        c = '~';
    text_code_point(out, c);
    return 1;
}

/* An escaped bracket neither grows nor has to be closed in the same equation. */
static bool typst_symbol(Text *out, uint32_t c) {
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)c);
    bool letter = (category == UTF8PROC_CATEGORY_LU || category == UTF8PROC_CATEGORY_LL) &&
                  ((c >= U'Α' && c <= U'ω') || (c >= U'ℂ' && c <= U'ℴ') || (c >= U'𝒜' && c <= U'𝕫'));
    bool mathematical = (c >= 0x2190 && c <= 0x2AFF) || c == U'¬' || c == U'×' || c == U'·' || c == U'±';
    if (c < 0x80 ? !isgraph((int)c) : !letter && !mathematical)
        return false;
    /* Typst reads a root sign as a function. */
    bool bracket =
        category == UTF8PROC_CATEGORY_PS || category == UTF8PROC_CATEGORY_PE || (c >= U'⌜' && c <= U'⌟');
    if ((c < 0x80 && ispunct((int)c) && !strchr("+=,", (int)c)) || bracket || (c >= U'√' && c <= U'∜'))
        text_char(out, '\\');
    /* To Typst, a middle dot after a letter is part of a name. */
    text_code_point(out, c == U'·' ? U'⋅' : c);
    return true;
}

static void open_line(Text *out, size_t depth, bool heading) {
    text_format(out, "#block(%s, inset: (left: %zuem), par(hanging-indent: 2em)[",
                heading ? "above: 1em, below: 0.65em, sticky: true" : "spacing: 0.65em", depth);
}

static void write_length(Text *out, size_t width) {
    text_format(out, "%zu.%02zuem", width / EM, width % EM);
}

static void open_block(Text *out, const GridBlock *block) {
    text_add(out, "#block(spacing: 0.65em, inset: (left: 0.4em), grid(\n  columns: (");
    for (size_t i = 0; i < block->columns; i++) {
        if (block->fixed)
            write_length(out, block->widths[i] + EM);
        text_add(out, block->fixed ? ", " : "auto, ");
    }
    text_add(out, block->tight ? "), inset: (x: 0.3em" : "), inset: (x: 0.5em");
    text_add(out, block->kind == GRID_TABLE
                      ? ", y: 0.35em), align: right,\n  grid.vline(x: 1, stroke: 0.4pt),\n"
                      : "), row-gutter: 0.65em,\n");
}

static void open_wrapped(Text *out, size_t width) {
    text_add(out, "#box(width: ");
    write_length(out, width);
    text_add(out, ", align(center)[");
}

static void open_conclusion(Text *out, size_t premises, bool bar) {
    (void)premises;
    text_add(out, bar ? "), " : "), none");
}

static void open_indented(Text *out, Paragraph paragraph) {
    enum { LEADING = 55 };
    text_add(out, "#block(width: 100%, above: ");
    write_length(out, LEADING + paragraph.above);
    text_format(out, ", below: 0.55em, %sinset: (left: ", paragraph.sticky ? "sticky: true, " : "");
    write_length(out, paragraph.left);
    text_add(out, "), ");
}

static void open_paragraph(Text *out, Paragraph paragraph) {
    open_indented(out, paragraph);
    text_add(out, "par(justify: false, hanging-indent: ");
    write_length(out, paragraph.hanging);
    text_add(out, ")[");
}

static void open_columns(Text *out, Paragraph paragraph, size_t width) {
    paragraph.sticky = false;
    open_indented(out, paragraph);
    text_add(out, "grid(columns: (");
    write_length(out, width);
    text_add(out, ", 1fr),\n  par(justify: false)[");
}

static void next_column(Text *out, Paragraph paragraph, size_t width) {
    (void)paragraph, (void)width;
    text_add(out, "],\n  par(justify: false)[");
}

/* A step knows where its fact starts and ends, so that the bar below spans just the facts. Its parts
 * are one flat list, since Typst limits how deep content may nest. */
static const char TREE_DEFINITIONS[] =
    "#let induct-leaf(fact) = {\n"
    "  let body = box(inset: (y: 0.42em), fact)\n"
    "  let (width, height) = measure(body)\n"
    "  let body = box(width: width + 0.1pt, body)\n"
    "  (parts: ((0pt, 0pt, body),), width: width, height: height, start: 0pt, end: width)\n"
    "}\n"
    "#let induct-step(premises, name, fact) = {\n"
    "  let (fact, gap) = (induct-leaf(fact), 1.5em.to-absolute())\n"
    "  let moved(step, dx, dy) = step.parts.map(((x, y, body)) => (x + dx, y + dy, body))\n"
    "  let above = premises.map(p => p.width).intersperse(gap).sum(default: 0pt)\n"
    "  let (start, end) = if premises == () { (0pt, 0pt) } else {\n"
    "    (premises.first().start, above - premises.last().width + premises.last().end)\n"
    "  }\n"
    "  let bar = calc.max(end - start, fact.width)\n"
    "  let shift = calc.max(0pt, (bar - start - end) / 2)\n"
    "  let from = shift + (start + end - bar) / 2\n"
    "  let at = from + (bar - fact.width) / 2\n"
    "  let (parts, x) = (moved(fact, at, 0pt), shift)\n"
    "  for premise in premises {\n"
    "    parts += moved(premise, x, fact.height)\n"
    "    x += premise.width + gap\n"
    "  }\n"
    "  let label = induct-leaf(if name != none { h(0.4em) + name })\n"
    "  if name != none {\n"
    "    parts.push((from, fact.height, line(length: bar, stroke: 0.4pt)))\n"
    "    parts += moved(label, from + bar, fact.height - label.height / 2)\n"
    "  }\n"
    "  (parts: parts, start: at, end: at + fact.width,\n"
    "   width: calc.max(shift + above, from + bar + label.width),\n"
    "   height: fact.height + calc.max(label.height / 2, ..premises.map(p => p.height)))\n"
    "}\n"
    "#let induct-tree(step) = box(\n"
    "  width: step.width, height: step.height, baseline: step.height / 2 - 0.25em,\n"
    "  for (x, y, body) in step.parts { place(bottom + left, dx: x, dy: -y, body) },\n"
    ")\n";

const Markup TYPST = {
    .document = {"#set page(paper: \"a4\", margin: 2cm)\n"
                 "#set text(font: \"New Computer Modern\", size: 10pt)\n",
                 ""},
    .fragment = "",
    .empty_page = "",
    .gap = "#v(0.6em)\n",
    .heading = {"#strong[", "]"},
    .new_page = "#pagebreak(weak: true)\n",
    .title = {"#align(center, block(below: 1.8em, sticky: true, text(1.44em, strong[", "])))\n"},
    .paragraph = {"#block(spacing: 0.65em, par[", "])\n"},
    .label = {"#block(above: 0.9em, below: 0.65em, sticky: true, emph[", "])\n"},
    .smaller = {"#text(0.85em)[", "];"},
    .lists = {{"#list(indent: 1em,\n", ")\n"}, {"#enum(indent: 1em,\n", ")\n"}},
    .item = {"  [", "],\n"},
    .open_line = open_line,
    .close_line = "])\n",

    .character = typst_character,
    .symbol = typst_symbol,
    .faces = {{"", ""}, {"italic(\"", "\")"}, {"upright(\"", "\")"}, {"sans(\"", "\")"}, {"#raw(\"", "\");"}},
    .subscript = {"_(", ")"},
    .superscript = {"^(", ")"},
    .binary = {" class(\"binary\", ", ")"},
    .relation = {" class(\"relation\", ", ")"},
    .measure = {" class(\"opening\", \\|) ", " class(\"closing\", \\|)"},
    .ordinary = {"class(\"normal\", ", ")"},
    /* Typst lets a label stick out of its line, and into the bar above; the empty box makes room. */
    .arrow = {"#box(height: 1.45em);stretch(→, size: #150%)^(", ")"},
    .double_arrow = {"#box(height: 1.45em);stretch(⇒, size: #150%)^(", ")"},
    .primes_first = true,
    .sign = "class(\"unary\", −)",
    .space = "#h(0.33em);",
    .comma_break = "\n",
    .word_break = "#sym.zws;",
    .paragraph_break = "#linebreak();",

    .open_block = open_block,
    .close_block = "))\n",
    .cell = {"[", "],"},
    .fixed_cell = {"[", "],"},
    .between_cells = " ",
    .end_row = "\n",
    .under_header = "  grid.hline(stroke: 0.4pt),\n",
    .block_lines = 10000,

    .tree_definitions = TREE_DEFINITIONS,
    .display = {"#align(center, block(spacing: 1.2em, par(justify: false)[\n", "\n]))\n"},
    .tree = {"#context induct-tree(\n", ");"},
    .leaf = {"  induct-leaf([", "])"},
    .step = {"  induct-step((", "])"},
    .rows = {"#align(center)[", "]"},
    .open_wrapped = open_wrapped,
    .close_wrapped = "]);",
    .under_tree = " \\\n",
    .after_premise = ",\n",
    .between_trees = "#h(3em, weak: true)\n",
    .between_rows = " \\\n",
    .beside = "#h(1.5em);",
    .open_conclusion = open_conclusion,
    .name = {"[", "]"},
    .open_fact = ", [",
    .unbroken = {"#box[", "];"},

    .argument = {.open_paragraph = open_paragraph,
                 .close_paragraph = "])\n",
                 .close_sticky = "])\n",
                 .open_columns = open_columns,
                 .next_column = next_column,
                 .close_columns = "]))\n",
                 .bold = {"#strong[", "];"},
                 .relation = {"#h(-2em)#box(width: 2em)[#h(1fr);", "#h(0.3em)];"},
                 .end_of_proof = " #box(width: 1fr)#h(1em)#sym.wj;$square$"},
};
