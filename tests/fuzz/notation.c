/* The input is a rule file that declares a notation, then a line `%%`, then commands in it. So the
 * grammar and the texts that it reads and prints change together. */
#include "host.h"

static const char DIVIDER[] = "\n%%\n";
enum { DIVIDER_LENGTH = sizeof DIVIDER - 1 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = (const char *)data;
    size_t end = 0;
    while (end + DIVIDER_LENGTH <= size && memcmp(text + end, DIVIDER, DIVIDER_LENGTH) != 0)
        end++;
    if (end + DIVIDER_LENGTH > size)
        return 0;
    Induct *induct = fuzz_start(size);
    if (induct_load(induct, "notation.induct", text, end) == INDUCT_ANSWERED) {
        const char *commands = text + end + DIVIDER_LENGTH;
        size_t length = size - end - DIVIDER_LENGTH;
        fuzz_run(induct, "rules", strlen("rules"));
        induct_is_unfinished(induct, commands, length);
        fuzz_run(induct, commands, length);
        induct_finish(induct);
    }
    induct_free(induct);
    return 0;
}
