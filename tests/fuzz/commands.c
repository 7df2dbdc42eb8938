/* The input's first line names a rule file of the project, and the rest is commands for it. */
#include "host.h"

static void run(Induct *induct, const char *text, size_t length) {
    induct_is_unfinished(induct, text, length);
    fuzz_run(induct, text, length);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_with_file(data, size, run);
}
