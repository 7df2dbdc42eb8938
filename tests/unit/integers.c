/* Integers, held against GMP itself on both sides of the small range's ends. */
#include "fixture.h"
#include "value/integer.h"

static const char *const EDGES[] = {"0",
                                    "1",
                                    "2",
                                    "7",
                                    "2147483648",
                                    "3037000500",
                                    "999999999999999999",
                                    "4611686018427387903",
                                    "4611686018427387904",
                                    "4611686018427387905",
                                    "9223372036854775807",
                                    "9223372036854775808",
                                    "18446744073709551615",
                                    "18446744073709551616",
                                    "340282366920938463463374607431768211456",
                                    "340282366920938463463374607431768211457"};

static const char *edge(size_t index) {
    return format_string(&region, "%s%s", index % 2 ? "-" : "", EDGES[index / 2]);
}

static void assert_same(Value value, mpz_srcptr number) {
    char digits[128];
    assert_string_equal(written(value), mpz_get_str(digits, 10, number));
    assert_int_equal(value, integer_parse(&store, digits));
}

TEST(arithmetic_and_order_agree_with_gmp) {
    static const struct {
        Value (*ours)(Store *store, Value a, Value b);
        void (*theirs)(mpz_ptr result, mpz_srcptr a, mpz_srcptr b);
    } OPERATIONS[] = {{integer_add, mpz_add}, {integer_subtract, mpz_sub},  {integer_multiply, mpz_mul},
                      {integer_xor, mpz_xor}, {integer_divide, mpz_fdiv_q}, {integer_modulo, mpz_fdiv_r}};
    size_t count = 2 * COUNT_OF(EDGES);
    mpz_t x, y, result;
    mpz_inits(x, y, result, NULL);
    for (size_t pair = 0; pair < count * count; pair++) {
        const char *left = edge(pair / count), *right = edge(pair % count);
        mpz_set_str(x, left, 10);
        mpz_set_str(y, right, 10);
        Value a = integer_parse(&store, left), b = integer_parse(&store, right);
        assert_int_equal(value_compare(a, b) < 0, mpz_cmp(x, y) < 0);
        assert_int_equal(a == b, mpz_cmp(x, y) == 0);
        for (size_t i = 0; i < COUNT_OF(OPERATIONS); i++) {
            if (i >= 4 && mpz_sgn(y) == 0) {
                assert_int_equal(OPERATIONS[i].ours(&store, a, b), NO_VALUE);
                continue;
            }
            OPERATIONS[i].theirs(result, x, y);
            assert_same(OPERATIONS[i].ours(&store, a, b), result);
        }
    }
    mpz_clears(x, y, result, NULL);
}

TEST(powers_agree_with_gmp) {
    mpz_t power;
    mpz_init(power);
    for (long base = -9; base <= 9; base++) {
        for (long exponent = 0; exponent < 70; exponent++) {
            mpz_set_si(power, base);
            mpz_pow_ui(power, power, (unsigned long)exponent);
            assert_same(integer_power(&store, small_value(base), small_value(exponent)), power);
        }
    }
    mpz_clear(power);
    Value odd = integer_parse(&store, "100000000000000000000001");
    assert_string_equal(written(integer_power(&store, small_value(-1), odd)), "-1");
    assert_int_equal(integer_power(&store, small_value(2), small_value(-1)), NO_VALUE);
}

static void square_for_ever(void *context) {
    for (Value *number = context;;)
        *number = integer_multiply(&store, *number, *number);
}

static void raise_ten(void *exponent) {
    integer_power(&store, small_value(10), *(Value *)exponent);
}

TEST(an_integer_past_the_limit_is_refused) {
    assert_int_equal(budget_protect(&budget, square_for_ever, &(Value){small_value(2)}), STOP_SIZE);
    assert_int_equal(budget_protect(&budget, raise_ten, &(Value){small_value(20000000)}), STOP_SIZE);
    assert_int_equal(budget_protect(&budget, raise_ten, &(Value){small_value(SMALL_MAX)}), STOP_SIZE);
}

TEST(only_digits_are_a_number) {
    static const char *const OTHERS[] = {"", "-", "+1", "1 ", " 1", "1.0", "--1", "0x10", "１"};
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++)
        assert_int_equal(integer_parse(&store, OTHERS[i]), NO_VALUE);
    assert_int_equal(integer_parse(&store, "-0000000000000000000000007"), small_value(-7));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(arithmetic_and_order_agree_with_gmp),
        CASE(powers_agree_with_gmp),
        CASE(an_integer_past_the_limit_is_refused),
        CASE(only_digits_are_a_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
