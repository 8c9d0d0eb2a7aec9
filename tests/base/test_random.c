#include "testing.h"

#include "base/random.h"

enum { DRAWS = 200000 };

TEST(the_sequence_is_that_of_splitmix64)
{
    rng random = {0};
    assert_true(rng_next(&random) == 0xe220a8397b1dcdaf);
    assert_true(rng_next(&random) == 0x6e789e6aa1b965f4);
}

TEST(neighbouring_seeds_and_streams_are_uncorrelated)
{
    rng sources[] = {rng_seeded(0, 0), rng_seeded(0, 1), rng_seeded(1, 0)};
    double products[3] = {0};
    for (int i = 0; i < DRAWS; i++) {
        double values[3];
        for (int k = 0; k < 3; k++) values[k] = rng_uniform(&sources[k], -1, 1);
        for (int k = 0; k < 3; k++) products[k] += 3 * values[k] * values[(k + 1) % 3] / DRAWS;
    }
    for (int k = 0; k < 3; k++) assert_near(products[k], 0, 4 / sqrt(DRAWS));
}

TEST(whole_numbers_are_even_below_their_bound)
{
    rng random = rng_seeded(2, 0);
    int counts[7] = {0};
    for (int i = 0; i < DRAWS; i++) {
        const uint32_t value = rng_below(&random, 7);
        assert_in_range(value, 0, 6);
        counts[value]++;
    }
    for (int i = 0; i < 7; i++) assert_near(counts[i], DRAWS / 7.0, 4 * sqrt(DRAWS / 7.0));
}

TEST(a_uniform_number_never_reaches_the_top)
{
    rng random = rng_seeded(3, 0);
    for (int i = 0; i < 100; i++) assert_true(rng_uniform(&random, 1, nextafter(1, 2)) == 1);
}

TEST(normal_numbers_have_the_normal_moments)
{
    rng random = rng_seeded(4, 0);
    double mean = 0, square = 0, fourth = 0;
    for (int i = 0; i < DRAWS; i++) {
        const double x = rng_normal(&random);
        mean += x / DRAWS;
        square += x * x / DRAWS;
        fourth += x * x * x * x / DRAWS;
    }
    assert_near(mean, 0, 0.01);
    assert_near(square, 1, 0.015);
    assert_near(fourth, 3, 0.1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sequence_is_that_of_splitmix64),
        cmocka_unit_test(neighbouring_seeds_and_streams_are_uncorrelated),
        cmocka_unit_test(whole_numbers_are_even_below_their_bound),
        cmocka_unit_test(a_uniform_number_never_reaches_the_top),
        cmocka_unit_test(normal_numbers_have_the_normal_moments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
