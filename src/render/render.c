#include "render/formats.h"
#include "render/plain.h"

static void forget_command(Renderer *renderer, Region *region) {
    renderer->out = renderer->scratch = text_new(region);
    renderer->kept = 0;
    renderer->closing = renderer->command = NULL;
    renderer->command_open = false;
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

void render_item(Renderer *renderer, const Result *result) {
    output_recover(renderer);
    if (renderer->style.format == FORMAT_JSON)
        json_item(renderer, result);
    else
        text_item(renderer, result);
    output_keep(renderer, NULL);
    output_flush(renderer);
}

void render_end(Renderer *renderer, const Diagnostics *messages, int status) {
    output_recover(renderer);
    if (renderer->style.format == FORMAT_JSON)
        json_end(renderer, messages, status);
    output_flush(renderer);
    forget_command(renderer, NULL);
}

void render_finish(Renderer *renderer) {
    renderer->document_open = renderer->after_display = renderer->trees_defined = false;
}
