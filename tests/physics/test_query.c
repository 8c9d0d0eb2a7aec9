#include "calls.h"

TEST(a_point_finds_the_nearest_outline_within_reach)
{
    carom_world *world = world_of(calm_square(100));
    assert_int_equal(carom_world_ball_at(world, (carom_vec2){1, 1}, INFINITY), CAROM_NO_ID);
    const carom_ball_id large = put_ball(world, ball_def(30, 50, 20));
    const carom_ball_id small = put_ball(world, ball_def(60, 50, 2));
    assert_int_equal(carom_world_ball_at(world, (carom_vec2){49, 50}, 0), large);
    assert_int_equal(carom_world_ball_at(world, (carom_vec2){53, 50}, 2), CAROM_NO_ID);
    assert_int_equal(carom_world_ball_at(world, (carom_vec2){53, 50}, 10), large);
    assert_int_equal(carom_world_ball_at(world, (carom_vec2){55, 50}, 10), small);
    assert_int_equal(carom_world_ball_at(world, (carom_vec2){54, 50}, 10), large); /* a tie */
    assert_int_equal(carom_world_ball_at(world, (carom_vec2){NAN, 50}, 10), CAROM_NO_ID);
    assert_ok(carom_world_remove_balls(world, &large, 1, NULL));
    assert_int_equal(carom_world_ball_at(world, (carom_vec2){49, 50}, 0), CAROM_NO_ID);
    carom_world_destroy(world);
}

TEST(a_point_finds_a_wall_in_its_present_pose)
{
    carom_world *world = world_of(calm_square(100));
    const carom_shape bowl = {
        CAROM_SHAPE_ARC, {50, 50}, .radius = 30, .sweep = 3.14f, .thickness = 2};
    const carom_wall_id arc = put_wall(world, bowl), box = put_wall(world, box_at(10, 10, 8, 4));
    assert_int_equal(carom_world_wall_at(world, (carom_vec2){50, 80.5f}, 0), arc);
    assert_int_equal(carom_world_wall_at(world, (carom_vec2){50, 20}, 5), CAROM_NO_ID);
    assert_ok(carom_wall_move(world, box, (carom_vec2){50, 15}, 0, NULL));
    take_steps(world, 1);
    assert_int_equal(carom_world_wall_at(world, (carom_vec2){50, 20}, 5), box);
    carom_world_destroy(world);
}

TEST(a_region_gives_the_lowest_ids_of_the_balls_that_touch_it)
{
    enum { COUNT = 600 };
    carom_world *world = world_of(calm_square(200));
    put_fill(world, fill_def(COUNT, 1, 3));
    take_steps(world, 1); /* which sorts them out of the order of ids */
    const carom_shape regions[] = {
        disc_at(80, 90, 40),
        {CAROM_SHAPE_BOX, {100, 100}, .angle = 0.7f, .size = {150, 30}},
        {CAROM_SHAPE_ARC, {100, 100}, .angle = 5, .radius = 70, .sweep = 3, .thickness = 10},
        carom_segment((carom_vec2){0, 0}, (carom_vec2){200, 150}, 1),
    };
    for (size_t i = 0; i < sizeof regions / sizeof *regions; i++) {
        carom_ball_id right[COUNT];
        size_t count = 0;
        for (carom_ball_id id = 0; id < COUNT; id++) {
            const carom_ball_def ball = ball_now(world, id);
            if (carom_shape_distance(&regions[i], ball.position) <= ball.radius)
                right[count++] = id;
        }
        assert_in_range(count, 8, COUNT / 2);
        assert_int_equal(carom_world_balls_in(world, &regions[i], NULL, 0), count);
        for (size_t capacity = 1; capacity < COUNT; capacity *= 3) {
            carom_ball_id ids[COUNT] = {0};
            assert_int_equal(carom_world_balls_in(world, &regions[i], ids, capacity), count);
            assert_memory_equal(ids, right, (capacity < count ? capacity : count) * sizeof *ids);
            assert_int_equal(ids[capacity], 0);
        }
    }
    carom_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_finds_the_nearest_outline_within_reach),
        cmocka_unit_test(a_point_finds_a_wall_in_its_present_pose),
        cmocka_unit_test(a_region_gives_the_lowest_ids_of_the_balls_that_touch_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
