#include "explain/wording.h"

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
