/* A proof as a model solution. Every line is a paragraph or a box of its own, so a page may end between any
 * two, and whatever is wider than its estimate wraps. */
#include "render/argument.h"
#include "render/markup.h"

#include <ctype.h>

enum { LEVEL = 150, DEEPEST = 8, RELATION_COLUMN = 300, REASON_GAP = 150, LEAST_REASON = 1200 };
enum { NO_SPACE = 0, LINE_SPACE = 20, CHAIN_SPACE = 40, CASE_SPACE = 55, SECTION_SPACE = 90 };

typedef struct {
    Renderer *renderer;
    const ArgumentMarkup *markup;
    size_t space; /* that the last line wants under it */
} Argument;

static Paragraph paragraph_at(Argument *argument, size_t depth, size_t space) {
    Paragraph paragraph = {.left = LEVEL * smaller(depth, DEEPEST), .above = larger(space, argument->space)};
    argument->space = NO_SPACE;
    return paragraph;
}

static bool is_prose(const Word *word) {
    return word->kind == WORD_PROSE || word->kind == WORD_RULE;
}

/* A short formula stays in one line, and a long one breaks at an operator if it can. */
static void write_formula(const Argument *argument, Phrase phrase) {
    Renderer *renderer = argument->renderer;
    Pair unbroken = markup_of(renderer)->unbroken;
    for (size_t first = 0, end = 0; first < phrase.count; first = end) {
        while (end < phrase.count && is_prose(&phrase.items[end]) == is_prose(&phrase.items[first]))
            end++;
        Phrase run = {phrase.items + first, end - first, 0};
        size_t width = formula_width(renderer, run);
        bool whole = !is_prose(run.items) && run.count < phrase.count && width < line_width(renderer) * 2 / 5;
        text_add(&renderer->out, whole ? unbroken.open : "");
        formula_write(renderer, run, width < line_width(renderer) / 2 ? BREAKS_NONE : BREAKS_PARAGRAPHS);
        text_add(&renderer->out, whole ? unbroken.close : "");
    }
}

static void write_label(const Argument *argument, Phrase label, const char *after) {
    Text *out = &argument->renderer->out;
    text_add(out, argument->markup->bold.open);
    formula_write(argument->renderer, label, BREAKS_LINES);
    text_add(out, after);
    text_add(out, argument->markup->bold.close);
}

static void write_word_label(const Argument *argument, const char *word, const char *after) {
    write_label(argument, (Phrase){&(Word){.kind = WORD_PROSE, .text = word}, 1, 1}, after);
}

static void close_paragraph(const Argument *argument, Paragraph paragraph, bool last) {
    Text *out = &argument->renderer->out;
    text_add(out, last ? argument->markup->end_of_proof : "");
    text_add(out, paragraph.sticky ? argument->markup->close_sticky : argument->markup->close_paragraph);
    output_keep(argument->renderer, NULL);
}

static bool is_punctuated(Phrase phrase) {
    const char *text = phrase.count && LAST(phrase).kind == WORD_PROSE ? LAST(phrase).text : "";
    return *text && strchr(".,:;?", text[strlen(text) - 1]);
}

static void write_statement(const Argument *argument, Phrase phrase) {
    write_formula(argument, phrase);
    text_add(&argument->renderer->out, phrase.count && !is_punctuated(phrase) ? "." : "");
}

static void write_claim(Argument *argument, Phrase claim) {
    Paragraph paragraph = paragraph_at(argument, 0, LINE_SPACE);
    paragraph.hanging = LEVEL;
    paragraph.sticky = true;
    argument->markup->open_paragraph(&argument->renderer->out, paragraph);
    write_word_label(argument, "Claim", ".");
    text_char(&argument->renderer->out, ' ');
    write_statement(argument, claim);
    close_paragraph(argument, paragraph, false);
}

/* The verdict that opens the summary becomes its label: "proved, by ..." is "Proof, by ...". */
static void write_summary(Argument *argument, const ProofResult *proof) {
    static const char *const VERDICTS[][2] = {
        {"proved", "Proof"}, {"false", "False"}, {"not proved", "Not proved"}, {"", NULL}};
    Region *region = region_of(argument->renderer);
    Phrase rest = {0};
    phrase_append(region, &rest, proof->summary);
    Word *first = rest.items;
    Paragraph paragraph = paragraph_at(argument, 0, CASE_SPACE);
    paragraph.sticky = proof->lines.count > 0;
    argument->markup->open_paragraph(&argument->renderer->out, paragraph);
    const char *typed = VERDICTS[proof->verdict][0], *label = VERDICTS[proof->verdict][1];
    if (first->kind == WORD_PROSE && label && starts_with(first->text, typed)) {
        first->text += strlen(typed);
        write_word_label(argument, label, "");
    } else if (first->kind == WORD_PROSE && islower((unsigned char)*first->text)) {
        first->text = format_string(region, "%c%s", toupper((unsigned char)*first->text), first->text + 1);
    }
    write_statement(argument, rest);
    close_paragraph(argument, paragraph, proof->verdict == VERDICT_PROVED && proof->lines.count == 0);
}

static void write_heading(Argument *argument, const ProofLine *line, bool has_body, bool last) {
    Text *out = &argument->renderer->out;
    Paragraph paragraph = paragraph_at(argument, line->depth, line->depth ? CHAIN_SPACE : SECTION_SPACE);
    paragraph.hanging = (size_t)2 * LEVEL;
    paragraph.sticky = has_body;
    argument->markup->open_paragraph(out, paragraph);
    bool continued = line->kind == PROOF_CASE && line->phrase.count;
    write_label(argument, line->label,
                line->open  ? continued ? " (open):" : " (open)."
                : continued ? ":"
                            : ".");
    text_char(out, ' ');
    write_statement(argument, line->phrase);
    close_paragraph(argument, paragraph, last);
}

static void write_sentence(Argument *argument, const ProofLine *line, bool before_chain, bool last) {
    Paragraph paragraph = paragraph_at(argument, line->depth, LINE_SPACE);
    paragraph.sticky = before_chain;
    argument->markup->open_paragraph(&argument->renderer->out, paragraph);
    write_formula(argument, line->phrase);
    close_paragraph(argument, paragraph, last);
}

/* A term that has the whole line. It may be longer than a page. */
static void write_wide_term(Argument *argument, const ProofLine *row, Paragraph paragraph, bool last) {
    Text *out = &argument->renderer->out;
    paragraph.hanging = LEVEL;
    argument->markup->open_paragraph(out, paragraph);
    text_add(out, argument->markup->relation.open);
    formula_write(argument->renderer, row->label, BREAKS_NONE);
    text_add(out, argument->markup->relation.close);
    write_formula(argument, row->phrase);
    close_paragraph(argument, paragraph, last);
}

/* Without `beside`, the reason is alone in its line. */
static void write_reasoned(Argument *argument, const ProofLine *row, Paragraph paragraph, size_t column,
                           bool beside, bool last) {
    Text *out = &argument->renderer->out;
    const ArgumentMarkup *markup = argument->markup;
    markup->open_columns(out, paragraph, column + REASON_GAP);
    if (beside) {
        text_add(out, markup->relation.open);
        formula_write(argument->renderer, row->label, BREAKS_NONE);
        text_add(out, markup->relation.close);
        write_formula(argument, row->phrase);
    }
    markup->next_column(out, paragraph, column + REASON_GAP);
    formula_write(argument->renderer, row->reason, BREAKS_LINES);
    text_add(out, last ? markup->end_of_proof : "");
    text_add(out, markup->close_columns);
    output_keep(argument->renderer, NULL);
}

static void write_chain(Argument *argument, const ProofLine *rows, size_t count, bool last) {
    Renderer *renderer = argument->renderer;
    LinkWidths *widths = NEW_ARRAY(region_of(renderer), LinkWidths, count);
    for (size_t i = 0; i < count; i++) {
        size_t reason = formula_width(renderer, rows[i].reason);
        /* A reason may take two lines. */
        widths[i] = (LinkWidths){formula_width(renderer, rows[i].phrase),
                                 larger(reason * 3 / 5, smaller(reason, LEAST_REASON))};
    }
    Paragraph paragraph = paragraph_at(argument, rows->depth, CHAIN_SPACE);
    paragraph.left += RELATION_COLUMN;
    size_t room = line_width(renderer) - paragraph.left - REASON_GAP;
    size_t column = term_column(renderer->store->budget, widths, count, room);
    for (size_t i = 0; i < count; i++, paragraph.above = LINE_SPACE) {
        bool beside = has_reason_beside(widths[i], column, room), ends = last && i + 1 == count;
        paragraph.sticky = !beside && (widths[i].reason || (i == 0 && count > 1));
        if (!beside)
            write_wide_term(argument, &rows[i], paragraph, ends && !widths[i].reason);
        paragraph.above = beside ? paragraph.above : NO_SPACE;
        bool aligned = beside || (column && column + widths[i].reason <= room);
        if (widths[i].reason)
            write_reasoned(argument, &rows[i], paragraph, aligned ? column : LEVEL, beside, ends);
    }
    argument->space = CHAIN_SPACE;
}

void typeset_argument(Renderer *renderer, const ProofResult *proof) {
    Argument argument = {renderer, &markup_of(renderer)->argument, NO_SPACE};
    if (proof->claim.count)
        write_claim(&argument, proof->claim);
    if (proof->summary.count)
        write_summary(&argument, proof);
    for (size_t at = 0, count; at < proof->lines.count; at += count) {
        const ProofLine *line = &proof->lines.items[at];
        count = line->kind == PROOF_LINK ? chain_length(proof, at) : 1;
        const ProofLine *next = at + count < proof->lines.count ? line + count : NULL;
        bool last = !next && proof->verdict == VERDICT_PROVED;
        if (starts_section(proof, at))
            argument.space = SECTION_SPACE;
        if (line->kind == PROOF_LINK)
            write_chain(&argument, line, count, last);
        else if (is_proof_heading(line))
            write_heading(&argument, line, next && next->depth > line->depth, last);
        else
            write_sentence(&argument, line, next && next->kind == PROOF_LINK, last);
    }
}
