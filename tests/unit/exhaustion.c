/* Fails each allocation in turn: the call ends cleanly, the next one works, and nothing leaks.
 * tests.mk routes the library's allocator through here. Under `make sanitize` every piece of a
 * region is an allocation; otherwise only its blocks are. */
#include "host.h"

#include <stdlib.h>

static long live;          /* allocations not yet freed */
static long until_failure; /* counts down; the allocation that makes it 0 fails */
static Host host;

static void *counted(void *piece) {
    live += piece != NULL;
    return piece;
}

void *counted_malloc(size_t size) {
    return --until_failure ? counted(malloc(size)) : NULL;
}

void *counted_calloc(size_t count, size_t size) {
    return --until_failure ? counted(calloc(count, size)) : NULL;
}

void *counted_realloc(void *piece, size_t size) {
    if (!piece)
        return counted_malloc(size);
    return --until_failure ? realloc(piece, size) : NULL;
}

void counted_free(void *piece) {
    live -= piece != NULL;
    free(piece);
}

/* Whether the failure came; none is due after this. */
static bool has_failed(void) {
    bool failed = until_failure <= 0;
    until_failure = 0;
    return failed;
}

static void assert_ended_cleanly(InductStatus status) {
    assert_in_range(status, INDUCT_ERROR, INDUCT_UNKNOWN);
    assert_true(strstr(host.written[INDUCT_MESSAGES], "memory") ||
                strstr(host.written[INDUCT_RESULTS], "memory"));
}

static void starting_and_loading(void **state) {
    (void)state;
    long turn = 1;
    for (bool failed = true; failed; turn++) {
        until_failure = turn;
        Induct *induct = host_start(&host);
        InductStatus status = induct ? induct_set(induct, "let", "k=3") : INDUCT_ERROR;
        if (status == INDUCT_ANSWERED)
            status = induct_load(induct, "mixed.induct", NULL, 0);
        failed = has_failed();
        if (induct) {
            if (failed)
                assert_in_range(status, INDUCT_ERROR, INDUCT_UNKNOWN);
            assert_int_equal(induct_load(induct, "mixed.induct", NULL, 0), INDUCT_ANSWERED);
            assert_int_equal(host_run(&host, induct, "N(4) = 1"), INDUCT_ANSWERED);
            induct_free(induct);
        }
        assert_int_equal(live, 0);
    }
    assert_true(turn > 3);
}

/* NULL stands for the check of the assertions. */
static InductStatus run(Induct *induct, const char *command) {
    host_clear(&host);
    return command ? host_run(&host, induct, command) : induct_check(induct);
}

static void fail_in_turn(const char *format, const char *command) {
    static Host wanted;
    live = 0;
    Induct *induct = host_start(&host);
    assert_int_equal(induct_set(induct, "format", format), INDUCT_ANSWERED);
    assert_int_equal(induct_load(induct, "mixed.induct", NULL, 0), INDUCT_ANSWERED);
    run(induct, command); /* a format may set the first result off from later ones */
    InductStatus status = run(induct, command);
    assert_in_range(status, INDUCT_ANSWERED, INDUCT_NO);
    wanted = host;
    for (long turn = 1;; turn++) {
        until_failure = turn;
        InductStatus cut_short = run(induct, command);
        if (!has_failed()) {
            assert_true(turn > 1);
            break;
        }
        assert_ended_cleanly(cut_short);
        assert_int_equal(run(induct, command), status);
        assert_string_equal(host.written[INDUCT_RESULTS], wanted.written[INDUCT_RESULTS]);
    }
    induct_free(induct);
    assert_int_equal(live, 0);
}

static void every_command(void **state) {
    static const char *const COMMANDS[] = {"N(6)",
                                           "K(4)",
                                           "D2",
                                           "win(4)",
                                           "x in Peg",
                                           "\"(())\" in Word",
                                           "[2 ^ 200, {A -> str(1..3)}]",
                                           "layers 2",
                                           "layers for 3",
                                           "candidates 4",
                                           "derive 3",
                                           "derive all 2",
                                           "count 4",
                                           "trace win(3)",
                                           "why win(3)",
                                           "table N(a) for a in 0..2",
                                           "ambiguous 2",
                                           "rules",
                                           "induction",
                                           NULL};
    (void)state;
    for (size_t i = 0; i < sizeof COMMANDS / sizeof *COMMANDS; i++)
        fail_in_turn("text", COMMANDS[i]);
}

static void every_format(void **state) {
    static const char *const FORMATS[] = {"steps", "json", "latex", "typst", "dot"};
    (void)state;
    for (size_t i = 0; i < sizeof FORMATS / sizeof *FORMATS; i++)
        fail_in_turn(FORMATS[i], "derive 3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(starting_and_loading),
        cmocka_unit_test(every_command),
        cmocka_unit_test(every_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
