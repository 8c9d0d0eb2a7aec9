#include "testing.h"

#include "base/maths.h"
#include "base/random.h"

TEST(the_functions_agree_with_libm_to_rounding)
{
    rng random = rng_seeded(1, 0);
    for (int i = 0; i < 50000; i++) {
        const double x = rng_uniform(&random, -7, 7), y = rng_uniform(&random, -7, 7);
        assert_near(maths_direction(x).x, cos(x), 1e-15);
        assert_near(maths_direction(x).y, sin(x), 1e-15);
        assert_near(maths_atan2(y, x), atan2(y, x), 1e-15);
        assert_near(maths_exp(100 * x) / exp(100 * x), 1, 1e-15);
        assert_near(maths_log(exp(x * y)) / log(exp(x * y)), 1, 1e-15);
    }
}

TEST(quarter_turns_are_exact)
{
    const point axes[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int quarters = -40; quarters <= 40; quarters++) {
        const point direction = maths_direction(quarters * (PI / 2)),
                    axis = axes[(quarters + 40) % 4];
        assert_true(direction.x == axis.x && direction.y == axis.y);
    }
}

TEST(any_angle_wraps_and_has_a_unit_direction)
{
    const double angles[] = {3.2, -3.2, 7.8, 8, -1e4, 1e12, 1e13, -1e300};
    for (size_t i = 0; i < sizeof angles / sizeof *angles; i++) {
        assert_true(maths_wrap(angles[i]) == remainder(angles[i], TAU));
        const point direction = maths_direction(angles[i]);
        assert_near(hypot(direction.x, direction.y), 1, 1e-15);
    }
    assert_true(maths_wrap(-PI) == -PI);
}

TEST(the_ends_of_each_range_are_as_in_libm)
{
    const double ends[] = {0.0, -0.0, 1, -1, INFINITY, -INFINITY};
    for (size_t i = 0; i < 36; i++)
        assert_near(maths_atan2(ends[i / 6], ends[i % 6]), atan2(ends[i / 6], ends[i % 6]), 1e-15);
    assert_true(maths_exp(0) == 1 && maths_exp(-INFINITY) == 0 && maths_exp(710) == INFINITY);
    assert_true(maths_log(1) == 0 && maths_log(0) == -INFINITY && maths_log(INFINITY) == INFINITY);
    assert_true(isnan(maths_log(-1)) && isnan(maths_exp(NAN)) && isnan(maths_atan2(NAN, 1)));
    assert_true(isnan(maths_direction(INFINITY).x));
}

__attribute__((noinline)) static void round_to_floats(point *to, const point *from)
{
    const float x = (float)from->x, y = (float)from->y;
    *to = (point){x, y};
}

TEST(the_compiler_rounds_a_pair_of_doubles_when_told_to)
{
    static point places[2];
    rng random = rng_seeded(1, 0);
    places[0].x = rng_uniform(&random, 1, 2);
    places[0].y = rng_uniform(&random, 1, 2);
    round_to_floats(&places[1], &places[0]);
    assert_near(fmod(places[1].x, 0x1p-23), 0, 0);
    assert_near(fmod(places[1].y, 0x1p-23), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_functions_agree_with_libm_to_rounding),
        cmocka_unit_test(quarter_turns_are_exact),
        cmocka_unit_test(any_angle_wraps_and_has_a_unit_direction),
        cmocka_unit_test(the_ends_of_each_range_are_as_in_libm),
        cmocka_unit_test(the_compiler_rounds_a_pair_of_doubles_when_told_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
