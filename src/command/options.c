/* Options, by their names on the command line. */
#include "command/handle.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <strings.h>

enum { MOST_BOUND = 1 << 30, LEAST_WIDTH = 20 };

static const char *const FORMATS[] = {
    [FORMAT_TEXT] = "text",   [FORMAT_STEPS] = "steps", [FORMAT_JSON] = "json",
    [FORMAT_LATEX] = "latex", [FORMAT_TYPST] = "typst", [FORMAT_DOT] = "dot"};

static bool read_count(const char *text, uint64_t *count) {
    char *end;
    errno = 0;
    *count = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && errno == 0;
}

/* Digits with an optional point, whatever the locale; gives what follows, or NULL. */
static const char *read_decimal(const char *text, double *number) {
    const char *start = text;
    for (*number = 0; isdigit((unsigned char)*text); text++)
        *number = *number * 10 + (*text - '0');
    double scale = 1;
    if (*text == '.' && isdigit((unsigned char)text[1]))
        for (text++; isdigit((unsigned char)*text); text++)
            *number += (scale /= 10) * (*text - '0');
    return text == start ? NULL : text;
}

static bool read_size(const char *text, size_t *size) {
    static const char UNITS[] = "KMGT";
    double number;
    const char *rest = read_decimal(text, &number),
               *unit = rest && *rest ? strchr(UNITS, toupper((unsigned char)*rest)) : NULL;
    for (const char *step = UNITS; unit && step <= unit; step++)
        number *= 1024;
    if (!rest ||
        (*rest && (!unit || (rest[1] && strcasecmp(rest + 1, "B") != 0 && strcasecmp(rest + 1, "iB") != 0))))
        return false;
    *size = number >= (double)SIZE_MAX ? SIZE_MAX : number > 0 && number < 1 ? 1 : (size_t)number;
    return true;
}

static bool set_switch(Induct *induct, const char *option) {
    Style *style = &induct->renderer.style;
    const struct {
        const char *name;
        bool *value;
    } switches[] = {{"standalone", &style->standalone},
                    {"raw", &style->raw},
                    {"all", &style->all},
                    {"colour", &style->colour},
                    {"interactive", &induct->options.interactive},
                    {"persistent", &induct->options.persistent}};
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (strcmp(option, switches[i].name) == 0)
            return *switches[i].value = true;
    return false;
}

static const char *set_format(Style *style, const char *value) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (strcmp(value, FORMATS[i]) == 0) {
            style->format = (Format)i;
            return NULL;
        }
    return "text, steps, json, latex, typst or dot";
}

static const char *set_count(Induct *induct, const char *option, const char *value) {
    uint64_t count;
    bool valid = read_count(value, &count);
    if (strcmp(option, "bound") == 0) {
        if (!valid || count > MOST_BOUND)
            return "a whole number up to 2^30, such as 16";
        induct->options.bound = count;
    } else if (!valid) {
        return "a whole number below 2^64";
    } else if (strcmp(option, "seed") == 0) {
        induct->options.seed = count;
        induct->options.seeded = true;
    } else {
        induct->renderer.style.width = count < LEAST_WIDTH  ? LEAST_WIDTH
                                       : count > UINT16_MAX ? UINT16_MAX
                                                            : (size_t)count;
    }
    return NULL;
}

/* NULL, or else what the option takes; "" if there is no such option. */
static const char *set_value(Induct *induct, const char *option, const char *value) {
    Options *options = &induct->options;
    if (strcmp(option, "format") == 0)
        return set_format(&induct->renderer.style, value);
    if (strcmp(option, "bound") == 0 || strcmp(option, "seed") == 0 || strcmp(option, "width") == 0)
        return set_count(induct, option, value);
    if (strcmp(option, "memory") == 0)
        return read_size(value, &options->memory) ? NULL : "a size such as 500M or 2G, or 0 for no limit";
    if (strcmp(option, "timeout") == 0) {
        double seconds;
        const char *rest = read_decimal(value, &seconds);
        if (!rest || *rest)
            return "a number of seconds, or 0 for no limit";
        options->timeout = seconds;
    } else if (strcmp(option, "library") == 0) {
        options->library = region_string(&induct->region, value, strlen(value));
    } else if (strcmp(option, "let") != 0) {
        return "";
    } else if (strchr(value, '=')) {
        PUSH(&induct->region, options->lets, region_string(&induct->region, value, strlen(value)));
    } else {
        return "NAME=EXPR, as in --let k=4";
    }
    return NULL;
}

typedef struct {
    Induct *induct;
    const char *option, *value;
} Setting;

static void set(void *context) {
    const Setting *setting = context;
    Induct *induct = setting->induct;
    if (set_switch(induct, setting->option))
        return;
    const char *value = setting->value ? setting->value : "",
               *wanted = set_value(induct, setting->option, value);
    if (!wanted)
        return;
    Diagnostics diagnostics = {.region = &induct->region};
    if (*wanted)
        diagnose(&diagnostics, SEVERITY_ERROR, NO_SPAN, "--%s takes %s, not `%s`", setting->option, wanted,
                 value);
    else
        diagnose(&diagnostics, SEVERITY_ERROR, NO_SPAN, "--%s is not an option", setting->option);
    Text text = text_new(&induct->region);
    render_message(&text, diagnostics.list.items, &induct->renderer.style);
    induct->write(induct->context, INDUCT_MESSAGES, text.bytes, text.length);
    budget_stop(&induct->budget, STOP_ERROR);
}

InductStatus induct_set(Induct *induct, const char *option, const char *value) {
    budget_start(&induct->budget, 0, 0);
    Stop stop = budget_protect(&induct->budget, set, &(Setting){induct, option, value});
    return stop == STOP_NONE    ? INDUCT_ANSWERED
           : stop == STOP_ERROR ? INDUCT_ERROR
                                : report_exhaustion(induct);
}
