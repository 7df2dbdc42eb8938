/* The input's first line names a rule file of the project, and the rest is a derivation for `verify`. */
#include "host.h"

static void verify(Induct *induct, const char *text, size_t length) {
    static const char COMMAND[] = "verify \"handed-in\"";
    handed_in = text;
    handed_in_length = length;
    fuzz_run(induct, COMMAND, sizeof COMMAND - 1);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_with_file(data, size, verify);
}
