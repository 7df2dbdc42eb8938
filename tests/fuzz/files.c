/* The input is a rule file. If it loads, it is checked, and asked what any file can be asked. */
#include "host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const COMMANDS[] = {"layers 2", "rules; induction", "ambiguous 2",
                                           "K(2); why 2; derive 2", "trace 2; candidates 2"};
    Induct *induct = fuzz_start(size);
    if (induct_load(induct, "fuzz.induct", (const char *)data, size) == INDUCT_ANSWERED) {
        induct_check(induct);
        const char *commands = COMMANDS[size % (sizeof COMMANDS / sizeof *COMMANDS)];
        fuzz_run(induct, commands, strlen(commands));
        induct_finish(induct);
    }
    induct_free(induct);
    return 0;
}
