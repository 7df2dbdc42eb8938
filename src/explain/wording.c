#include "explain/wording.h"

#include "value/print.h"

enum { BRIEF = 120 };

static void add_argument(const Explainer *explainer, Phrase *phrase, char kind, va_list *arguments) {
    Region *region = explainer->region;
    switch (kind) {
    case 'v': phrase_value(region, phrase, va_arg(*arguments, Value)); break;
    case 'p': phrase_append(region, phrase, va_arg(*arguments, Phrase)); break;
    case 'n':
        phrase_add(region, phrase, WORD_PROSE, format_string(region, "%zu", va_arg(*arguments, size_t)));
        break;
    case 'f': {
        const Set *set = va_arg(*arguments, const Set *);
        phrase_append(region, phrase, show_fact(explainer, set, va_arg(*arguments, const Value *)).phrase);
        break;
    }
    default:
        phrase_add(region, phrase,
                   kind == 'r'   ? WORD_RULE
                   : kind == 'm' ? WORD_SYMBOL
                                 : WORD_PROSE,
                   va_arg(*arguments, const char *));
    }
}

Phrase worded(const Explainer *explainer, const char *format, ...) {
    Phrase phrase = {0};
    va_list arguments;
    va_start(arguments, format);
    while (*format) {
        size_t length = strcspn(format, "$");
        if (length)
            phrase_add(explainer->region, &phrase, WORD_PROSE,
                       region_string(explainer->region, format, length));
        else
            add_argument(explainer, &phrase, format[1], &arguments);
        format += length ? length : 2;
    }
    va_end(arguments);
    return phrase;
}

Phrase value_phrase(const Explainer *explainer, Value value) {
    Spelling spelling = {.explainer = explainer};
    spell_value(&spelling, value);
    return spelling.phrase;
}

Phrase call_phrase(const Explainer *explainer, const Set *set, const Value *row) {
    Spelling spelling = {.explainer = explainer};
    spell_call(&spelling, set, row);
    return spelling.phrase;
}

const char *briefly(const Explainer *explainer, Phrase phrase) {
    Text text = text_new(explainer->region);
    for (size_t i = 0; i < phrase.count; i++) {
        const Word *word = &phrase.items[i];
        text_add(&text, word->text ? word->text : value_brief(explainer->store, word->value, BRIEF));
    }
    return text_string(&text);
}

size_t written_length(const Explainer *explainer, Value value) {
    return strlen(value_brief(explainer->store, value, BRIEF));
}

void outline_add(const Explainer *explainer, OutlineResult *outline, size_t depth, Mark mark, Phrase phrase) {
    PUSH(explainer->region, outline->lines, (OutlineLine){.depth = depth, .mark = mark, .phrase = phrase});
}

void send_outline(const Explainer *explainer, OutlineResult outline) {
    sink_send(explainer->sink, (Result){.kind = RESULT_OUTLINE, .outline = outline});
}

void send_line(const Explainer *explainer, const char *topic, Mark mark, Phrase phrase) {
    OutlineResult outline = {.topic = topic};
    outline_add(explainer, &outline, 0, mark, phrase);
    send_outline(explainer, outline);
}
