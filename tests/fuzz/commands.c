/* The input's first line names a rule file of the project, and the rest is commands for it. */
#include "host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = (const char *)data, *end = memchr(text, '\n', size);
    if (!end)
        return 0;
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)(end - text), text);
    if (name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-.")])
        return 0;
    size_t length = size - (size_t)(end - text);
    Induct *induct = fuzz_start(size);
    if (induct_load(induct, name, NULL, 0) == INDUCT_ANSWERED) {
        induct_is_unfinished(induct, end, length);
        fuzz_run(induct, end, length);
        induct_finish(induct);
    }
    induct_free(induct);
    return 0;
}
