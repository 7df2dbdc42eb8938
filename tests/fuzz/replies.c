/* The input's first line names a rule file of the project. The others start dialogues, and reply. */
#include "host.h"

static void converse(Induct *induct, const char *text, size_t length) {
    induct_set(induct, "interactive", NULL);
    induct_set(induct, "seed", "1");
    while (length) {
        const char *end = memchr(text, '\n', length);
        size_t line = end ? (size_t)(end + 1 - text) : length;
        if (induct_awaits_reply(induct)) {
            polls = 0;
            induct_reply(induct, text, line);
        } else {
            fuzz_run(induct, text, line);
        }
        text += line;
        length -= line;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_with_file(data, size, converse);
}
