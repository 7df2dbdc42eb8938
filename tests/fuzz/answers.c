/* The input's first line names a sheet of the project, and the rest is what a student hands in. */
#include "host.h"

static void mark(Induct *induct, const char *text, size_t length) {
    handed_in = text;
    handed_in_length = length;
    polls = 0;
    induct_mark(induct, "handed-in");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_with_file(data, size, mark);
}
