/* The option `--let NAME=EXPR`. */
#include "program/lower.h"

static _Noreturn void fail_form(Diagnostics *diagnostics, Span span) {
    fail_at(diagnostics, span, "--let takes NAME=EXPR, as in --let k=4");
}

Override override_of(Diagnostics *diagnostics, const Source *text) {
    const char *start = text->text + strspn(text->text, " \t"), *equals = strchr(start, '=');
    const Source *head =
        source_new(diagnostics, text->name, start, equals ? (size_t)(equals + 1 - start) : 0);
    Commands parts = split_commands(diagnostics, head, NULL);
    const char *name = parts.count == 1 ? words_name_equals(parts.items) : NULL;
    if (!name)
        fail_form(diagnostics,
                  text->length ? (Span){text, 0, (uint32_t)strcspn(text->text, "\r\n")} : NO_SPAN);
    return (Override){name, text, false};
}

Node *override_value(Diagnostics *diagnostics, const Override *override, const Extension *extension) {
    Commands parts = split_commands(diagnostics, override->text, extension);
    if (parts.count != 1 || !words_name_equals(parts.items))
        fail_form(diagnostics, NO_SPAN);
    parts.items->kind = TEXT_CONSTANT;
    parts.items->name = override->name;
    return words_expression(parts.items, NULL, "a value");
}
