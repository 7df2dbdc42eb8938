/* JSON for strings, values and facts. A `_field` follows an earlier field of its object. */
#ifndef INDUCT_JSON_VALUE_H
#define INDUCT_JSON_VALUE_H

#include "render/output.h"

/* NULL is null. */
void json_string(Text *out, const char *string);
/* NO_VALUE is null. */
void json_value(Renderer *renderer, Value value);
void json_value_in(Renderer *renderer, Value value, const struct Seat *seat);
void json_values(Renderer *renderer, const Value *values, size_t count);
void json_fact(Renderer *renderer, const ShownFact *fact);

void json_key(Text *out, const char *key);
void json_string_field(Text *out, const char *key, const char *string);
void json_number_field(Text *out, const char *key, uint64_t number);
void json_truth_field(Text *out, const char *key, bool truth);
/* As plain text; null if it is empty. */
void json_phrase_field(Renderer *renderer, const char *key, Phrase phrase);

static inline void json_comma(Text *out, size_t index) {
    if (index)
        text_char(out, ',');
}

#endif
