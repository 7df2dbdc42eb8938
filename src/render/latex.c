/* LaTeX with ebproof. The output is ASCII and asks nothing of the font encoding or of babel. */
#include "base/latex_symbols.h"
#include "render/latex_text.h"
#include "render/markup.h"

#include <utf8proc.h>

/* Only the typewriter face has all of ASCII in its place. */
static void write_ascii(Text *out, Face face, uint32_t previous, char c) {
    bool mono = face == FACE_MONO;
    if (c == '`' || (previous == (uint32_t)c && strchr("-<>,'", c)))
        text_add(out, "{}"); /* no ligature */
    if (strchr("#%&", c) || (c == '_' && !mono) || (c == ' ' && (mono || previous == ' ')))
        text_format(out, "\\%c", c);
    else if (!mono && strchr("<>|", c))
        text_format(out, "\\ensuremath{%c}", c);
    else if (strchr("\"$\\^_{}~", c))
        text_format(out, mono ? "\\symbol{%d}" : "\\texttt{\\symbol{%d}}", c);
    else if (!mono && strchr("[]", c))
        text_format(out, "{%c}", c);
    else
        text_char(out, c);
}

/* What pdflatex has no glyph for is written as in a string, by its number. */
static size_t latex_character(Text *out, Face face, uint32_t previous, uint32_t c) {
    if (c >= ' ' && c <= '~') {
        write_ascii(out, face, previous, (char)c);
    } else if (latex_symbol(c)) {
        text_format(out, "\\ensuremath{%s}", latex_symbol(c));
    } else if (!latex_write_text(out, c)) {
        text_format(out, "\\texttt{\\symbol{92}u\\symbol{123}%X\\symbol{125}}", c);
        return strlen("\\u{0000}");
    }
    return 1;
}

/* A script, Fraktur or double-struck capital. */
static bool write_styled(Text *out, uint32_t c) {
    utf8proc_int32_t plain = 0;
    int boundary = 0;
    if (utf8proc_get_property((utf8proc_int32_t)c)->decomp_type != UTF8PROC_DECOMP_TYPE_FONT ||
        utf8proc_decompose_char((utf8proc_int32_t)c, &plain, 1, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT,
                                &boundary) != 1 ||
        plain < 'A' || plain > 'Z')
        return false;
    bool doubled = (c >= U'𝔸' && c <= U'𝕫') || c == U'ℍ';
    bool gothic = (c >= U'𝔄' && !doubled) || c == U'ℌ' || c == U'ℑ' || c == U'ℜ' || c == U'ℨ' || c == U'ℭ';
    text_format(out, "\\math%s{%c}", doubled ? "bb" : gothic ? "frak" : "cal", plain);
    return true;
}

static bool latex_math_symbol(Text *out, uint32_t c) {
    if (c == '\\')
        text_add(out, "\\backslash");
    else if (c == '^')
        text_add(out, "\\mathbin{\\hat{}}");
    else if (c == '~')
        text_add(out, "\\sim");
    else if (c > ' ' && c < '~' && strchr("#%&_{}", (int)c))
        text_format(out, "\\%c", (int)c);
    else if (c > ' ' && c < '~' && !strchr("\"$'`", (int)c))
        text_char(out, (char)c);
    else if (latex_symbol(c))
        text_add(out, latex_symbol(c));
    else
        return write_styled(out, c);
    return true;
}

static void open_line(Text *out, size_t depth, bool heading) {
    text_format(out, "%s{\\raggedright\\leftskip=%zuem\\parindent=-2em ", heading ? "\\medskip" : "",
                depth + 2);
}

static void write_length(Text *out, size_t width) {
    text_format(out, "{%zu.%02zuem}", width / EM, width % EM);
}

static void open_block(Text *out, const GridBlock *block) {
    text_add(out, block->kind == GRID_TABLE ? "\\smallskip" : "");
    text_add(out, "\\noindent\\hspace*{0.4em}\\begin{tabular}[t]{");
    for (size_t i = 0; i < block->columns; i++) {
        text_add(out, block->tight && i > 1 ? "@{\\hspace{0.6em}}" : "");
        text_add(out, block->fixed ? "p" : block->kind == GRID_TABLE ? "r" : "l");
        if (block->fixed)
            write_length(out, block->widths[i]);
        if (i == 0 && block->kind == GRID_TABLE)
            text_char(out, '|');
    }
    text_add(out, "}\n");
}

static void open_wrapped(Text *out, size_t width) {
    text_add(out, "\\parbox[b]");
    write_length(out, width);
    text_add(out, "{\\centering\\strut ");
}

static void open_conclusion(Text *out, size_t premises, bool bar) {
    text_format(out, "  \\infer%s{%zu}", bar ? "" : "[no rule]", premises);
}

static void write_setting(Text *out, const char *before, size_t width) {
    text_format(out, "%s%zu.%02zuem", before, width / EM, width % EM);
}

/* The penalties make a line end at an operator rather than at a comma between arguments. */
static void open_paragraph(Text *out, Paragraph paragraph) {
    write_setting(out, "\\vspace{", paragraph.above);
    write_setting(out, "}{\\raggedright\\leftskip=", paragraph.left + paragraph.hanging);
    write_setting(out, "\\parindent=-", paragraph.hanging);
    text_add(out, "\\binoppenalty=-5\\relpenalty=-7\\leavevmode ");
}

static void open_columns(Text *out, Paragraph paragraph, size_t width) {
    open_paragraph(out, paragraph);
    write_setting(out, "\\parbox[t]{", width);
    text_add(out, "}{\\raggedright\\strut ");
}

static void next_column(Text *out, Paragraph paragraph, size_t width) {
    write_setting(out, "\\strut}%\n  \\parbox[t]{\\dimexpr\\linewidth-", paragraph.left + width);
    text_add(out, "}{\\raggedright\\strut ");
}

const Markup LATEX = {
    .document = {"\\documentclass[a4paper]{article}\n"
                 "\\usepackage[margin=2cm]{geometry}\n"
                 "\\usepackage{amsmath,amssymb,ebproof}\n"
                 "\\pagestyle{empty}\n"
                 "\\begin{document}\n",
                 "\\end{document}\n"},
    .fragment = "% Needs \\usepackage{amsmath,amssymb,ebproof}\n",
    .empty_page = "\\mbox{}\n",
    .gap = "\\medskip\n",
    .heading = {"\\bfseries\\boldmath ", "\\par\\nopagebreak"},
    .new_page = "\\clearpage\n",
    .title = {"{\\centering\\Large\\bfseries\\boldmath ", "\\par}\\nopagebreak\\bigskip\n"},
    .paragraph = {"{\\raggedright ", "\\par}\n"},
    .label = {"\\smallskip{\\noindent\\itshape ", "\\par}\\nopagebreak\n"},
    .smaller = {"{\\footnotesize ", "}"},
    .lists = {{"\\begin{itemize}\\raggedright\\itemsep=0pt\n", "\\end{itemize}\\par\n"},
              {"\\begin{enumerate}\\raggedright\\itemsep=0pt\n", "\\end{enumerate}\\par\n"}},
    .item = {"\\item\\relax ", "\n"},
    .open_line = open_line,
    .close_line = "\\par}\n",

    .character = latex_character,
    .symbol = latex_math_symbol,
    .faces = {{"", ""}, {"\\textit{", "}"}, {"\\textrm{", "}"}, {"\\textsf{", "}"}, {"\\texttt{", "}"}},
    .subscript = {"_{", "}"},
    .superscript = {"^{", "}"},
    .binary = {"\\mathbin{", "}"},
    .relation = {"\\mathrel{", "}"},
    .measure = {"\\lvert ", "\\rvert "},
    .ordinary = {"{", "}"},
    .arrow = {"\\xrightarrow{", "}"},
    .double_arrow = {"\\overset{", "}{\\Longrightarrow}"},
    .sign = "{-}",
    .space = "\\ ",
    .comma_break = "\\allowbreak\n",
    .word_break = "\\allowbreak\n",
    .paragraph_break = "\\par\\noindent\n",
    .breaks_in_math = true,

    .open_block = open_block,
    .close_block = "\\end{tabular}\\par\n",
    .cell = {"", ""},
    .fixed_cell = {"\\raggedright ", ""},
    .between_cells = " & ",
    .end_row = " \\tabularnewline\n",
    .under_header = "  \\hline\n",
    .block_lines = 12,

    .tree_definitions = "",
    .display = {"\\begin{center}\\lineskip=3ex\\lineskiplimit=1ex\n", "\n\\end{center}\\par\n"},
    .tree = {"\\begin{prooftree}[template=\\inserttext]\n", "\\end{prooftree}"},
    .leaf = {"  \\hypo{", "}\n"},
    .step = {"", "}\n"},
    .rows = {"\\begin{tabular}[b]{@{}c@{}}\n", "\\end{tabular}"},
    .open_wrapped = open_wrapped,
    .close_wrapped = "\\strut}",
    .under_tree = "\\\\*\\lineskip=1ex\\lineskiplimit=0pt\n",
    .after_premise = "",
    .between_trees = "\\hskip 3em\n",
    .between_rows = "\\\\\\noalign{\\medskip}\n",
    .beside = "\\hspace{1.5em}",
    .open_conclusion = open_conclusion,
    .name = {"[{", "}]"},
    .open_fact = "{",
    .unbroken = {"\\mbox{", "}"},

    .argument = {.open_paragraph = open_paragraph,
                 .close_paragraph = "\\par}\n",
                 .close_sticky = "\\par}\\nopagebreak\n",
                 .open_columns = open_columns,
                 .next_column = next_column,
                 .close_columns = "\\strut}\\par}\n",
                 .bold = {"\\textbf{\\boldmath ", "}"},
                 .relation = {"\\llap{", "\\hspace{0.3em}}"},
                 .end_of_proof = "\\nobreak\\hfill\\penalty50\\quad\\mbox{}\\nobreak\\hfill$\\square$"},
};
