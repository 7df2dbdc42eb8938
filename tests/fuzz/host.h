/* A host for the fuzz targets. It checks that all output is UTF-8, reads only the project's own
 * rule files, and stops long work after a fixed number of steps, so that a finding repeats. */
#ifndef INDUCT_FUZZ_HOST_H
#define INDUCT_FUZZ_HOST_H

#include "induct.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* A poll comes every 8,192 steps. The scheduler starts its fair phase at the second. */
enum { POLLS_ALLOWED = 32, LONGEST_FILE = 1 << 18 };

static int polls;
/* What the path "handed-in" reads. */
static const char *handed_in;
static size_t handed_in_length;

static bool check_output(void *context, InductStream stream, const char *bytes, size_t length) {
    (void)context, (void)stream;
    if (utf8proc_decompose((const utf8proc_uint8_t *)bytes, (utf8proc_ssize_t)length, NULL, 0, 0) < 0)
        abort();
    return true;
}

static const char *read_sample(void *context, const char *path, size_t *length) {
    static const char *const FOLDERS[] = {"rules", "tests/cases/files"};
    static char bytes[LONGEST_FILE];
    (void)context;
    if (handed_in && strcmp(path, "handed-in") == 0) {
        *length = handed_in_length;
        return handed_in;
    }
    for (size_t i = 0; i < sizeof FOLDERS / sizeof *FOLDERS && !strchr(path, '/'); i++) {
        char place[256];
        snprintf(place, sizeof place, "%s/%s", FOLDERS[i], path);
        FILE *file = fopen(place, "rb");
        if (file) {
            *length = fread(bytes, 1, sizeof bytes, file);
            fclose(file);
            return bytes;
        }
    }
    errno = ENOENT;
    return NULL;
}

static bool count_poll(void *context, const InductProgress *progress) {
    (void)context, (void)progress;
    return ++polls <= POLLS_ALLOWED;
}

/* The variant picks the format. */
static Induct *fuzz_start(size_t variant) {
    static const char *const FORMATS[] = {"text", "steps", "json", "latex", "text", "typst", "dot"};
    Induct *induct = induct_new(check_output, read_sample, count_poll, NULL);
    induct_set(induct, "format", FORMATS[variant % (sizeof FORMATS / sizeof *FORMATS)]);
    induct_set(induct, "memory", "16M");
    induct_set(induct, "bound", "3");
    polls = 0;
    return induct;
}

static inline void fuzz_run(Induct *induct, const char *commands, size_t length) {
    polls = 0;
    induct_run(induct, commands, length);
}

/* Loads the project's rule file that the input's first line names, and hands the rest to the body. */
static inline int fuzz_with_file(const uint8_t *data, size_t size,
                                 void (*body)(Induct *induct, const char *text, size_t length)) {
    const char *text = (const char *)data, *end = memchr(text, '\n', size);
    if (!end)
        return 0;
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)(end - text), text);
    if (name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-.")])
        return 0;
    Induct *induct = fuzz_start(size);
    if (induct_load(induct, name, NULL, 0) == INDUCT_ANSWERED) {
        body(induct, end + 1, size - (size_t)(end + 1 - text));
        induct_finish(induct);
    }
    induct_free(induct);
    return 0;
}

#endif
