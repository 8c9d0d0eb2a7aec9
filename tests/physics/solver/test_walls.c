/* Balls against walls of every shape, still and moving. */
#include "physics/crowds.h"

static carom_vec2 velocity_after(carom_shape wall, float x, float y, float vx, float vy)
{
    carom_world *world = world_of(room(0, 1));
    put_wall(world, wall);
    put_moving(world, x, y, vx, vy, 10);
    take_steps(world, 80);
    const carom_vec2 velocity = ball_now(world, 0).velocity;
    carom_world_destroy(world);
    return velocity;
}

#define assert_velocity(got, right_x, right_y)                                                     \
    do {                                                                                           \
        const carom_vec2 got_ = (got);                                                             \
        assert_near(got_.x, right_x, 0.02);                                                        \
        assert_near(got_.y, right_y, 0.02);                                                        \
    } while (0)

TEST(arc_is_solid_from_both_sides_spans_angle_zero_and_has_round_ends)
{
    const carom_shape arc = arc_at(500, 500, 100, 6, 300, 120);
    assert_velocity(velocity_after(arc, 520, 500, 100, 0), -100, 0);
    assert_velocity(velocity_after(arc, 700, 500, -100, 0), 100, 0);
    assert_velocity(velocity_after(arc, 480, 500, -100, 0), -100, 0);
    assert_velocity(velocity_after(arc_at(500, 500, 100, 20, 0, 180), 612, 400, 0, 100), 96, -28);
}

TEST(segment_box_and_disc_reflect_at_faces_ends_and_corners)
{
    const carom_shape slope = carom_segment((carom_vec2){400, 400}, (carom_vec2){600, 600}, 4);
    const carom_shape post = carom_segment((carom_vec2){500, 500}, (carom_vec2){500, 700}, 20);
    assert_velocity(velocity_after(slope, 500, 400, 0, 100), 100, 0);
    assert_velocity(velocity_after(post, 512, 400, 0, 100), 96, -28);
    assert_velocity(velocity_after(box_at(500, 550, 100, 100), 520, 400, 0, 100), 0, -100);
    assert_velocity(velocity_after(box_at(500, 550, 100, 100), 556, 400, 0, 100), 96, -28);
    assert_velocity(velocity_after(disc_at(500, 500, 40), 530, 400, 0, 100), 96, -28);
}

TEST(ring_is_a_true_circle)
{
    carom_world *world = world_of(room(0, 1));
    put_wall(world, arc_at(500, 500, 300, 6, 0, 360));
    put_moving(world, 500, 300, 400, 0, 10);
    take_steps(world, 3600);
    const carom_ball_def ball = ball_now(world, 0);
    assert_near((ball.position.x - 500) * ball.velocity.y -
                    (ball.position.y - 500) * ball.velocity.x,
                80000, 8);
    assert_near(speed_of(ball), 400, 0.01);
    carom_world_destroy(world);
}

TEST(ball_born_on_a_centre_line_leaves_it_quietly)
{
    const carom_shape walls[] = {arc_at(400, 500, 100, 6, 0, 360), disc_at(500, 500, 30),
                                 box_at(500, 500, 60, 40),
                                 carom_segment((carom_vec2){400, 500}, (carom_vec2){600, 500}, 0)};
    for (int k = 0; k < 4; k++) {
        carom_world *world = world_of(room(0, 1));
        put_wall(world, walls[k]);
        put_moving(world, 500, 500, 0, 0, 10);
        take_steps(world, 10);
        assert_between(carom_shape_distance(&walls[k], ball_now(world, 0).position), 9.7, 11);
        assert_near(speed_of(ball_now(world, 0)), 0, 1e-6);
        carom_world_destroy(world);
    }
}

TEST(moving_walls_hand_on_twice_their_speed)
{
    carom_world *world = world_of(room(0, 1));
    const carom_wall_id pushed = put_wall(world, box_at(100, 200, 20, 100));
    carom_wall_def bat = wall_def(carom_segment((carom_vec2){400, 700}, (carom_vec2){600, 700}, 4));
    bat.spin = 0.5f;
    put_wall_def(world, bat);
    put_moving(world, 150, 200, 0, 0, 10);
    put_moving(world, 580, 712.01f, 0, 0, 10);
    for (int step = 1; step <= 60; step++) {
        assert_ok(carom_wall_move(world, pushed, (carom_vec2){(float)(100 + step), 200}, 0, NULL));
        take_steps(world, 1);
    }
    assert_velocity(ball_now(world, 0).velocity, 120, 0);
    assert_near(ball_now(world, 0).position.x, 210, 0.01);
    assert_near(speed_of(ball_now(world, 1)), 80, 0.05);
    carom_world_destroy(world);
}

static double farthest_from(const carom_world *world, carom_vec2 center)
{
    const carom_balls balls = balls_now(world);
    double farthest = 0;
    for (size_t k = 0; k < balls.count; k++)
        farthest = fmax(farthest, hypotf(balls.x[k] - center.x, balls.y[k] - center.y));
    return farthest;
}

TEST(bullets_stay_inside_hairlines_at_any_speed)
{
    for (int power = 4; power <= 7; power++) {
        carom_world *world = world_of(room(0, 1));
        put_wall(world, arc_at(500, 500, 300, 0, 10, 170));
        put_wall(world, arc_at(500, 500, 300, 0, 180, 190));
        put_wall(world, carom_segment((carom_vec2){450, 380}, (carom_vec2){600, 420}, 0));
        const float speed = powf(10, (float)power);
        for (int k = 1; k <= 5; k++)
            put_moving(world, (float)(500 + 30 * k), 500, speed * cosf((float)k),
                       speed * sinf((float)k), 3);
        const double energy = energy_of(world);
        for (int step = 0; step < 20; step++) {
            take_steps(world, 1);
            assert_between(farthest_from(world, (carom_vec2){500, 500}), 0, 299);
        }
        assert_near(energy_of(world) / energy, 1, 1e-3);
        carom_world_destroy(world);
    }
}

TEST(bullet_hits_the_end_of_a_wall_and_misses_it_by_a_hair)
{
    carom_world *world = world_of(room(0, 1));
    put_wall(world, carom_segment((carom_vec2){500, 200}, (carom_vec2){500, 800}, 0));
    put_moving(world, 100, 194, 30000, 0, 10);
    put_moving(world, 100, 810.01f, 30000, 0, 10);
    take_steps(world, 1);
    assert_near(ball_now(world, 0).velocity.x, -8400, 5);
    assert_near(ball_now(world, 0).velocity.y, -28800, 5);
    assert_velocity(ball_now(world, 1).velocity, 30000, 0);
    carom_world_destroy(world);
}

TEST(no_ball_escapes_a_fast_spinning_ring_of_two_arcs)
{
    carom_world *world = world_of(room(500, 0.8f));
    for (int half = 0; half < 2; half++) {
        carom_wall_def def = wall_def(arc_at(500, 500, 150, 1, 180 * half, 180));
        def.spin = 100;
        put_wall_def(world, def);
    }
    carom_fill_def fill = fill_def(40, 2, 5);
    fill.has_region = true;
    fill.region = disc_at(500, 500, 140);
    fill.velocity_spread = 400;
    put_fill(world, fill);
    for (int step = 0; step < 200; step++) {
        take_steps(world, 1);
        assert_between(farthest_from(world, (carom_vec2){500, 500}), 0, 149);
    }
    carom_world_destroy(world);
}

/* The share of its height above the bottom that a ball keeps in thirty seconds, some three swings.
 */
static double swing_kept(const carom_shape *walls, int count, float restitution)
{
    carom_world *world = world_of(room(98, restitution));
    for (int k = 0; k < count; k++) put_wall(world, walls[k]);
    put_moving(world, 500 - 287 * 0.8f, 500 + 287 * 0.6f, 0, 0, 10);
    const double bottom = 98.0 * (500 - 287), start = energy_of(world) - bottom;
    take_steps(world, 1800);
    const double kept = (energy_of(world) - bottom) / start;
    carom_world_destroy(world);
    return kept;
}

TEST(ball_keeps_swinging_in_a_frictionless_bowl_and_over_a_seam)
{
    const carom_shape bowl = arc_at(500, 500, 300, 6, 0, 180);
    const carom_shape halves[] = {arc_at(500, 500, 300, 6, 0, 80),
                                  arc_at(500, 500, 300, 6, 80, 100)};
    for (int elastic = 0; elastic <= 1; elastic++) {
        assert_near(swing_kept(&bowl, 1, (float)elastic), 1, 0.002);
        assert_near(swing_kept(halves, 2, (float)elastic), 1, 0.002);
    }
}

TEST(fast_ball_keeps_its_speed_sliding_round_a_ring)
{
    carom_world *world = world_of(room(0, 0));
    put_wall(world, arc_at(500, 500, 100, 6, 0, 360));
    put_moving(world, 500, 587, 6000, 0, 10);
    take_steps(world, 300);
    assert_near(speed_of(ball_now(world, 0)), 6000, 90);
    carom_world_destroy(world);
}

TEST(elastic_ball_with_no_room_gains_no_speed)
{
    for (int trial = 0; trial < 4; trial++) {
        carom_world_def def = room(500, 1);
        if (trial == 3) def.size.x = 19.5f;
        carom_world *world = world_of(def);
        if (trial < 3) put_wall(world, arc_at(500, 500, 100, 2, 0, 360));
        put_moving(world, def.size.x / 2, 500, 30, 0,
                   trial < 3 ? 98.9f + 0.1f * (float)(trial * trial) : 10);
        for (int step = 0; step < 600; step++) {
            take_steps(world, 1);
            assert_between(speed_of(ball_now(world, 0)), 0, trial < 3 ? 60 : 710);
        }
        carom_world_destroy(world);
    }
}

TEST(snug_ball_passes_through_the_very_centre_of_a_ring)
{
    for (int k = 0; k < 1800; k++) {
        const int thousandths = k / 12 + 1;
        const float play = (float)thousandths * 0.001f, x = 500 - play;
        carom_world *world = world_of(calm_square(1000));
        put_wall(world, arc_at(500, 500, 10 + play + 0.02f, 0, 0, 360));
        put_moving(world, x, 500, (500 - x) * 60 * 13 / (float)(k % 12 + 1), 0, 10);
        carom_ball_def falling = ball_def(100, 100, 1); /* for 13 substeps */
        falling.acceleration.y = 120;
        put_ball(world, falling);
        take_steps(world, 1);
        assert_near(ball_now(world, 0).position.x, 500, 0.2);
        carom_world_destroy(world);
    }
}

TEST(ball_bounces_on_a_planet_to_the_same_height)
{
    carom_world *world = world_of(room(0, 1));
    const carom_attractor planet = {{500, 500}, 4e6f};
    assert_ok(carom_world_set_attractors(world, &planet, 1, sizeof planet, NULL));
    put_wall(world, disc_at(500, 500, 80));
    put_moving(world, 500, 200, 0, 0, 10);
    take_steps(world, 3600);
    const carom_ball_def ball = ball_now(world, 0);
    const double energy = pow(speed_of(ball), 2) / 2 - 4e6 / (500 - ball.position.y);
    assert_near(-4e6 / energy, 300, 3);
    carom_world_destroy(world);
}

TEST(ball_slides_over_the_seams_of_a_floor_without_a_hop)
{
    carom_world *world = world_of(room(980, 0.5f));
    for (int k = 0; k < 10; k++) put_wall(world, box_at((float)(50 + 100 * k), 520, 100, 20));
    put_moving(world, 50, 500, 200, 0, 10);
    for (int step = 0; step < 240; step++) {
        take_steps(world, 1);
        assert_near(ball_now(world, 0).velocity.y, 0, 0.5);
    }
    assert_near(ball_now(world, 0).velocity.x, 200, 0.01);
    carom_world_destroy(world);
}

TEST(ball_rests_in_a_narrow_wedge)
{
    carom_world *world = world_of(room(98, 0.5f));
    put_wall(world, carom_segment((carom_vec2){470, 300}, (carom_vec2){500, 700}, 0));
    put_wall(world, carom_segment((carom_vec2){530, 300}, (carom_vec2){500, 700}, 0));
    put_moving(world, 503, 320, 0, 0, 10);
    take_steps(world, 900);
    assert_near(ball_now(world, 0).position.y, 700 - 9.85 * hypot(30, 400) / 30, 2);
    assert_near(speed_of(ball_now(world, 0)), 0, 0.05);
    carom_world_destroy(world);
}

TEST(squeezed_balls_stay_between_the_walls)
{
    for (int trial = 0; trial < 8; trial++) {
        carom_world *world = world_of(room(trial & 1 ? 98.0f : 0, trial & 2 ? 1 : 0.2f));
        put_wall(world, carom_segment((carom_vec2){600, -50}, (carom_vec2){600, 1050}, 1));
        const carom_wall_id piston =
            put_wall(world, carom_segment((carom_vec2){480, -50}, (carom_vec2){480, 1050}, 1));
        for (int k = 0; k < 20; k++)
            put_moving(world, (float)(500 + 20 * (k % 5)), (float)(800 + 9 * k), 10, 5, 8);
        for (float x = 480; x < 597;) {
            x = min_f(x + (trial & 4 ? 20.0f : 1), 597);
            assert_ok(carom_wall_move(world, piston, (carom_vec2){x, 500}, 0, NULL));
            take_steps(world, 1);
            for (int k = 0; k < 20; k++) assert_between(ball_now(world, k).position.x, x, 600);
        }
        carom_world_destroy(world);
    }
}

TEST(no_ball_ends_inside_one_of_a_thousand_pegs)
{
    carom_world *world = world_of(room(400, 0.5f));
    for (int k = 0; k < 1000; k++) {
        const int row = k / 40;
        put_wall(world,
                 disc_at((float)(25 * (k % 40) + 12 * (row % 2)), (float)(200 + 25 * row), 3));
    }
    carom_fill_def fill = fill_def(300, 4, 4);
    fill.has_region = true;
    fill.region = box_at(500, 100, 1000, 150);
    put_fill(world, fill);
    for (int step = 0; step < 12; step++) {
        take_steps(world, 15);
        const carom_balls balls = balls_now(world);
        for (size_t k = 0; k < balls.count; k++)
            assert_int_equal(carom_world_wall_at(world, (carom_vec2){balls.x[k], balls.y[k]}, 3.6f),
                             CAROM_NO_ID);
    }
    assert_true(counts_now(world).wall_collisions > 2000);
    carom_world_destroy(world);
}

TEST(large_ball_rests_on_more_pegs_than_it_can_remember)
{
    carom_world *world = world_of(room(98, 0));
    for (int k = -12; k <= 12; k++) {
        const float angle = 0.05f * (float)k;
        put_wall(world, disc_at(500 + 202 * sinf(angle), 500 + 202 * cosf(angle), 2));
    }
    put_moving(world, 500, 495, 0, 0, 200);
    take_steps(world, 300);
    assert_near(ball_now(world, 0).position.y, 500, 0.1);
    assert_near(speed_of(ball_now(world, 0)), 0, 0.5);
    carom_world_destroy(world);
}

TEST(ball_falls_once_its_wall_is_removed)
{
    carom_world *world = world_of(room(98, 0));
    const carom_wall_id shelf = put_wall(world, box_at(500, 520, 100, 20));
    put_moving(world, 500, 500, 0, 0, 10);
    take_steps(world, 60);
    assert_ok(carom_world_remove_wall(world, shelf, NULL));
    take_steps(world, 60);
    assert_near(ball_now(world, 0).velocity.y, 98, 1);
    carom_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arc_is_solid_from_both_sides_spans_angle_zero_and_has_round_ends),
        cmocka_unit_test(segment_box_and_disc_reflect_at_faces_ends_and_corners),
        cmocka_unit_test(ring_is_a_true_circle),
        cmocka_unit_test(ball_born_on_a_centre_line_leaves_it_quietly),
        cmocka_unit_test(moving_walls_hand_on_twice_their_speed),
        cmocka_unit_test(bullets_stay_inside_hairlines_at_any_speed),
        cmocka_unit_test(bullet_hits_the_end_of_a_wall_and_misses_it_by_a_hair),
        cmocka_unit_test(no_ball_escapes_a_fast_spinning_ring_of_two_arcs),
        cmocka_unit_test(ball_keeps_swinging_in_a_frictionless_bowl_and_over_a_seam),
        cmocka_unit_test(fast_ball_keeps_its_speed_sliding_round_a_ring),
        cmocka_unit_test(elastic_ball_with_no_room_gains_no_speed),
        cmocka_unit_test(snug_ball_passes_through_the_very_centre_of_a_ring),
        cmocka_unit_test(ball_bounces_on_a_planet_to_the_same_height),
        cmocka_unit_test(ball_slides_over_the_seams_of_a_floor_without_a_hop),
        cmocka_unit_test(ball_rests_in_a_narrow_wedge),
        cmocka_unit_test(squeezed_balls_stay_between_the_walls),
        cmocka_unit_test(no_ball_ends_inside_one_of_a_thousand_pegs),
        cmocka_unit_test(large_ball_rests_on_more_pegs_than_it_can_remember),
        cmocka_unit_test(ball_falls_once_its_wall_is_removed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
