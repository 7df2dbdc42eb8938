/* Regions, the budget, maps, sorting and text. */
#include "base/sort.h"
#include "fixture.h"

TEST(pieces_keep_their_bytes_while_others_come_and_go) {
    enum { PIECES = 64 };
    unsigned char *pieces[PIECES] = {0};
    size_t sizes[PIECES] = {0};
    for (int round = 0; round < 20000; round++) {
        size_t i = random_below(PIECES), size = random_below(round % 3 ? 100 : 3000), kept = 0;
        if (round % 2) {
            pieces[i] = region_resize(&region, pieces[i], sizes[i], size);
            kept = size < sizes[i] ? size : sizes[i];
        } else {
            region_release(&region, pieces[i], sizes[i]);
            pieces[i] = region_alloc(&region, size);
        }
        for (size_t at = 0; at < kept; at++)
            assert_int_equal(pieces[i][at], i);
        assert_int_equal(word_of(pieces[i]) % 8, 0);
        memset(pieces[i], (int)i, sizes[i] = size);
    }
}

static void allocate(void *size) {
    region_alloc(&region, *(size_t *)size);
}

static void allocate_array(void *count) {
    region_array(&region, *(size_t *)count, 16);
}

TEST(the_memory_limit_counts_from_the_start) {
    region_alloc(&region, 1 << 20);
    budget_start(&budget, 0, 100000);
    assert_int_equal(budget_protect(&budget, allocate, &(size_t){60000}), STOP_NONE);
    assert_int_equal(budget_protect(&budget, allocate, &(size_t){60000}), STOP_MEMORY);
    assert_int_equal(budget_protect(&budget, allocate, &(size_t){SIZE_MAX}), STOP_MEMORY);
    budget_start(&budget, 0, 0);
    assert_int_equal(budget_protect(&budget, allocate, &(size_t){SIZE_MAX - 8}), STOP_EXHAUSTED);
    assert_int_equal(budget_protect(&budget, allocate_array, &(size_t){SIZE_MAX / 8}), STOP_EXHAUSTED);
}

static void work_for_ever(void *context) {
    (void)context;
    for (;;)
        budget_spend(&budget, 1);
}

static bool three_times(void *calls, const Budget *polled) {
    (void)polled;
    return ++*(int *)calls < 3;
}

static void stop_again(void *inner) {
    *(Stop *)inner = budget_protect(&budget, work_for_ever, NULL);
    budget_stop(&budget, STOP_ERROR);
}

TEST(time_and_the_host_stop_work) {
    budget_start(&budget, 1e-6, 0);
    assert_int_equal(budget_protect(&budget, work_for_ever, NULL), STOP_TIME);
    int calls = 0;
    Stop inner = STOP_NONE;
    budget_start(&budget, 0, 0);
    budget.keep_going = three_times;
    budget.context = &calls;
    assert_int_equal(budget_protect(&budget, stop_again, &inner), STOP_ERROR);
    assert_int_equal(inner, STOP_INTERRUPT);
    assert_int_equal(calls, 3);
    budget.context = NULL;
}

TEST(maps_find_words_and_names) {
    Map words = {0}, names = {0};
    assert_null(names_get(&names, "a"));
    for (uint64_t i = 1; i <= 5000; i++) {
        *map_at(&region, &words, i << 20) += i;
        names_put(&region, &names, format_string(&region, "n%d", (int)i), pointer_of(i));
    }
    for (uint64_t i = 1; i <= 6000; i++) {
        assert_int_equal(map_get(&words, i << 20), i <= 5000 ? i : 0);
        assert_int_equal(word_of(names_get(&names, format_string(&region, "n%d", (int)i))),
                         i <= 5000 ? i : 0);
    }
}

static int compare_high_halves(const void *context, uint64_t a, uint64_t b) {
    (void)context;
    return (int)(a >> 32) - (int)(b >> 32);
}

TEST(sorting_is_stable_and_the_heap_agrees) {
    for (size_t count = 0; count < 300; count += 7) {
        uint64_t *words = NEW_ARRAY(&region, uint64_t, count);
        Heap heap = {0};
        for (size_t i = 0; i < count; i++) {
            words[i] = random_below(20) << 32 | i;
            heap_push(&region, &heap, words[i], i);
        }
        sort_words(&region, words, count, compare_high_halves, NULL);
        for (size_t i = 0; i < count; i++) {
            assert_true(i == 0 || words[i - 1] < words[i]);
            assert_int_equal(heap_pop(&heap).item, words[i] & UINT32_MAX);
        }
    }
}

TEST(text_takes_numbers_and_code_points) {
    Text text = text_new(&region);
    assert_string_equal(text_string(&text), "");
    text_integer(&text, INT64_MIN);
    text_integer(&text, 0);
    text_code_point(&text, 0x1F600);
    text_repeat(&text, "ab", 2);
    text_format(&text, "%3d fact%s", 7, plural(7));
    assert_string_equal(text_string(&text), "-92233720368547758080😀abab  7 facts");
    assert_int_equal(display_width("aä数e\u0301", strlen("aä数e\u0301")), 5);
}

static void collect(void *whole, const char *bytes, size_t length) {
    text_bytes(whole, bytes, length);
}

TEST(a_drained_text_stays_small) {
    Text whole = text_new(&region), stream = {.region = &region, .drain = collect, .context = &whole};
    text_repeat(&stream, "0123456789", 100000);
    assert_in_range(stream.capacity, 1, 128 << 10);
    text_flush(&stream);
    assert_int_equal(whole.length, 1000000);
    for (size_t i = 0; i < whole.length; i++)
        assert_int_equal(whole.bytes[i], '0' + i % 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(pieces_keep_their_bytes_while_others_come_and_go),
        CASE(the_memory_limit_counts_from_the_start),
        CASE(time_and_the_host_stop_work),
        CASE(maps_find_words_and_names),
        CASE(sorting_is_stable_and_the_heap_agrees),
        CASE(text_takes_numbers_and_code_points),
        CASE(a_drained_text_stays_small),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
