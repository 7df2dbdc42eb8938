#include "render/formats.h"
#include "render/markup.h"
#include "render/plain.h"

static void forget_command(Renderer *renderer, Region *region) {
    renderer->out = renderer->scratch = text_new(region);
    renderer->kept = 0;
    renderer->closing = renderer->command = NULL;
    renderer->command_open = renderer->graph_open = renderer->after_label = false;
    renderer->node_count = 0;
    renderer->nodes = (Map){0};
}

void render_begin(Renderer *renderer, const char *command) {
    forget_command(renderer, region_of(renderer));
    renderer->command = command;
}

static void text_item(Renderer *renderer, const Result *result) {
    if (renderer->style.format == FORMAT_STEPS && result->kind == RESULT_DERIVATION)
        steps_item(renderer, &result->derivation);
    else if (!renderer->style.raw || !raw_item(renderer, result))
        page_item(renderer, &PLAIN_SETTER, result);
}

static void typeset_item(Renderer *renderer, const Result *result) {
    const Markup *markup = markup_of(renderer);
    if (!renderer->document_open)
        text_add(&renderer->out, renderer->style.standalone ? markup->document.open : markup->fragment);
    page_item(renderer, &TYPESETTER, result);
}

void render_item(Renderer *renderer, const Result *result) {
    output_recover(renderer);
    switch (renderer->style.format) {
    case FORMAT_TEXT:
    case FORMAT_STEPS: text_item(renderer, result); break;
    case FORMAT_JSON: json_item(renderer, result); break;
    case FORMAT_LATEX:
    case FORMAT_TYPST: typeset_item(renderer, result); break;
    case FORMAT_DOT: dot_item(renderer, result); break;
    }
    output_keep(renderer, NULL);
    output_flush(renderer);
}

void render_end(Renderer *renderer, const Diagnostics *messages, int status) {
    output_recover(renderer);
    if (renderer->style.format == FORMAT_JSON)
        json_end(renderer, messages, status);
    if (renderer->style.format == FORMAT_DOT)
        dot_end(renderer);
    output_flush(renderer);
    forget_command(renderer, NULL);
}

static void write_directly(const Renderer *renderer, const char *text) {
    if (*text)
        renderer->write(renderer->context, text, strlen(text));
}

void render_finish(Renderer *renderer) {
    bool empty = !renderer->document_open;
    renderer->document_open = renderer->after_display = renderer->trees_defined = false;
    Format format = renderer->style.format;
    if (renderer->style.standalone && (format == FORMAT_LATEX || format == FORMAT_TYPST)) {
        const Markup *markup = markup_of(renderer);
        write_directly(renderer, empty ? markup->document.open : "");
        write_directly(renderer, empty ? markup->empty_page : "");
        write_directly(renderer, markup->document.close);
    }
}
