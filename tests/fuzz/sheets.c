/* The input is a rule file with exercises. It is set and solved, and then marked with itself as the answers.
 */
#include "host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char COMMANDS[] = "sheet solutions; mark \"handed-in\"";
    Induct *induct = fuzz_start(size);
    handed_in = size ? (const char *)data : "";
    handed_in_length = size;
    if (induct_load(induct, "sheet", handed_in, size) == INDUCT_ANSWERED) {
        fuzz_run(induct, COMMANDS, sizeof COMMANDS - 1);
        induct_finish(induct);
    }
    induct_free(induct);
    return 0;
}
