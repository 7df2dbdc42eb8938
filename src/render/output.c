#include "render/output.h"

#include "value/print.h"

enum { BLOCK = 32 << 10 };

void output_flush(Renderer *renderer) {
    size_t length = renderer->out.length;
    renderer->out.length = renderer->kept = 0;
    if (length)
        renderer->write(renderer->context, renderer->out.bytes, length);
}

void output_keep(Renderer *renderer, const char *closing) {
    if (renderer->out.length > renderer->kept)
        renderer->command_open = renderer->document_open = true;
    renderer->kept = renderer->out.length;
    renderer->closing = closing;
    if (renderer->kept >= BLOCK)
        output_flush(renderer);
    budget_spend(renderer->store->budget, 1);
}

void output_recover(Renderer *renderer) {
    renderer->out.length = renderer->kept;
    if (renderer->closing)
        text_add(&renderer->out, renderer->closing);
    renderer->kept = renderer->out.length;
    renderer->closing = NULL;
}

bool is_control(uint32_t c) {
    return c < ' ' || (c >= 0x7F && c < 0xA0) || (c >= 0x202A && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0x2028 || c == 0x2029 || c == 0xFFFE || c == 0xFFFF;
}

void write_visible(Text *text, const char *bytes, size_t length) {
    for (const char *end = bytes + length; bytes < end;) {
        const char *run = bytes;
        while (bytes < end && *bytes >= ' ' && *bytes <= '~')
            bytes++;
        text_bytes(text, run, (size_t)(bytes - run));
        if (bytes == end)
            break;
        uint32_t c = next_code_point(&bytes, end);
        if (is_control(c))
            text_format(text, "\\u{%X}", c);
        else
            text_code_point(text, c);
    }
}

const char *phrase_text(Renderer *renderer, Phrase phrase) {
    Text *text = &renderer->scratch;
    text->length = 0;
    for (size_t i = 0; i < phrase.count; i++) {
        if (phrase.items[i].kind == WORD_VALUE)
            value_write_in(renderer->store, text, phrase.items[i].value, phrase.items[i].seat);
        else
            text_add(text, phrase.items[i].text);
    }
    return text_string(text);
}

const char *value_text(Renderer *renderer, Value value) {
    return phrase_text(renderer, (Phrase){&(Word){.kind = WORD_VALUE, .value = value}, 1, 1});
}
