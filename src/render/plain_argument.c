#include "render/argument.h"
#include "render/plain.h"
#include "render/wrapping.h"

enum { LEVEL = 2, HANGING = 4, REASON_GAP = 3 };

static size_t indent_of(const ProofLine *line) {
    return LEVEL * smaller(line->depth, MAX_INDENT);
}

static void write_sentence(Renderer *renderer, Phrase phrase, size_t indent) {
    text_repeat(&renderer->out, " ", indent);
    plain_wrapped(renderer, phrase, indent, indent + HANGING);
    plain_end_line(renderer);
}

static void write_heading(Renderer *renderer, const ProofLine *line) {
    Region *region = region_of(renderer);
    size_t indent = indent_of(line);
    const char *label = format_string(region, "%s:", phrase_text(renderer, line->label));
    Phrase rest = {0};
    phrase_append(region, &rest, line->phrase);
    if (line->open)
        phrase_add(region, &rest, WORD_PROSE, "  (open)");
    text_repeat(&renderer->out, " ", indent);
    write_inked(&renderer->out, &renderer->style, line->open ? INK_RED : INK_BOLD, label);
    text_add(&renderer->out, rest.count ? " " : "");
    plain_wrapped(renderer, rest, indent + name_width(renderer, label) + 1, indent + LEVEL + HANGING);
    plain_end_line(renderer);
}

static void write_chain(Renderer *renderer, const ProofLine *rows, size_t count) {
    Text *out = &renderer->out;
    LinkWidths *widths = NEW_ARRAY(region_of(renderer), LinkWidths, count);
    size_t relations = 1;
    for (size_t i = 0; i < count; i++) {
        relations = larger(relations, plain_width(renderer, rows[i].label));
        widths[i] =
            (LinkWidths){plain_width(renderer, rows[i].phrase), plain_width(renderer, rows[i].reason)};
    }
    size_t left = indent_of(rows) + LEVEL + relations + 1, width = terminal_width(&renderer->style);
    size_t room = width - smaller(width, left + REASON_GAP);
    size_t column = term_column(renderer->store->budget, widths, count, room);
    for (size_t i = 0; i < count; i++) {
        text_repeat(out, " ", left - 1 - plain_width(renderer, rows[i].label));
        plain_phrase(renderer, rows[i].label);
        text_char(out, ' ');
        plain_wrapped(renderer, rows[i].phrase, left, left + LEVEL);
        if (has_reason_beside(widths[i], column, room)) {
            text_repeat(out, " ", column - widths[i].term + REASON_GAP);
            plain_phrase(renderer, rows[i].reason);
        }
        plain_end_line(renderer);
        if (widths[i].reason && !has_reason_beside(widths[i], column, room)) {
            bool aligned = column && column + widths[i].reason <= room;
            write_sentence(renderer, rows[i].reason, left + (aligned ? column + REASON_GAP : HANGING));
        }
    }
}

void plain_argument(Renderer *renderer, const ProofResult *proof) {
    if (proof->summary.count)
        write_sentence(renderer, proof->summary, 0);
    for (size_t at = 0, count; at < proof->lines.count; at += count) {
        const ProofLine *line = &proof->lines.items[at];
        count = line->kind == PROOF_LINK ? chain_length(proof, at) : 1;
        if (starts_section(proof, at) && (at || proof->summary.count))
            text_char(&renderer->out, '\n');
        if (line->kind == PROOF_LINK)
            write_chain(renderer, line, count);
        else if (is_proof_heading(line))
            write_heading(renderer, line);
        else
            write_sentence(renderer, line->phrase, indent_of(line));
    }
}
