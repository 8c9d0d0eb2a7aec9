/* A hard-pressed corner is as firm as it would be alone, and does not set the world's substeps. */
#include "physics/crowds.h"

typedef struct {
    float piston_mass, friction;
    int bed; /* balls that lie beside it, two deep */
} press_recipe;

/* Ball 0 is a piston that drops on 35 balls in a vessel at the left edge. */
static carom_world *press_of(press_recipe recipe)
{
    carom_world_def def = room(98, 0.2f);
    def.size = (carom_vec2){1300, 100};
    def.friction = recipe.friction;
    def.report = CAROM_REPORT_WALL_IMPULSES;
    carom_world *world = world_of(def);
    put_wall(world, box_at(42, 50, 8, 100));
    carom_ball_def piston = ball_def(19, 28, 18);
    piston.mass = recipe.piston_mass;
    put_ball(world, piston);
    rng source = rng_seeded(1, 0);
    for (int k = 0; k < 35 + recipe.bed; k++) {
        const int column = k < 35 ? k % 5 : 7 + (k - 35) / 2, row = k < 35 ? k / 5 : (k - 35) % 2;
        carom_ball_def ball = ball_def(4 + 7.4f * (float)column, 96 - 7.4f * (float)row,
                                       (float)rng_uniform(&source, 2.8, 3.6));
        ball.mass = 1;
        put_ball(world, ball);
    }
    return world;
}

static double borne_weight(const carom_world *world)
{
    double borne = (double)walls_now(world).impulse[0].y;
    for (int edge = 0; edge < CAROM_EDGE_COUNT; edge++)
        borne += counts_now(world).edge_impulse[edge].y;
    return borne * 60 / (98 * totals_of(world).mass);
}

static double mean_substeps(carom_world *world, int steps)
{
    double sum = 0;
    for (int step = 0; step < steps; step++) {
        take_steps(world, 1);
        sum += (double)counts_now(world).substeps;
    }
    return sum / steps;
}

TEST(bed_beside_a_press_takes_a_fraction_of_its_substeps)
{
    for (int rough = 0; rough < 2; rough++) {
        carom_world *alone = press_of((press_recipe){5000, rough ? 0.5f : 0, 0}),
                    *beside = press_of((press_recipe){5000, rough ? 0.5f : 0, 300});
        assert_between(mean_substeps(beside, 150) / mean_substeps(alone, 150), 0, 0.5);
        take_steps(alone, 100);
        take_steps(beside, 100);
        assert_between(overlaps_of(beside).worst, 0, 0.05);
        assert_near(ball_now(beside, 0).position.y, ball_now(alone, 0).position.y, 3);
        assert_between(speed_of(ball_now(beside, 0)), 0, 1);
        assert_near(borne_weight(beside), 1, 0.03);
        carom_world_destroy(alone);
        carom_world_destroy(beside);
    }
}

TEST(press_takes_substeps_of_its_own_again_once_the_bed_is_gone)
{
    carom_world *world = press_of((press_recipe){5000, 0, 300});
    take_steps(world, 60);
    const uint64_t with_bed = counts_now(world).substeps;
    for (carom_ball_id id = 36; id < 336; id++)
        assert_ok(carom_world_remove_balls(world, &id, 1, NULL));
    uint64_t most = 0;
    for (int step = 0; step < 150; step++) {
        take_steps(world, 1);
        most = counts_now(world).substeps > most ? counts_now(world).substeps : most;
    }
    assert_between((double)most / (double)with_bed, 2, INFINITY);
    carom_world_destroy(world);
}

TEST(press_goes_on_alike_when_saved_and_on_any_lanes)
{
    carom_world *world = press_of((press_recipe){5000, 0.5f, 300});
    take_steps(world, 20);
    for (int round = 0; round < 8; round++) {
        carom_world *copy = saved_and_loaded(world);
        tune(copy, 1, round % 4 ? CAROM_SIMD_AUTO : CAROM_SIMD_SCALAR, CAROM_BROAD_PHASE_GRID);
        assert_go_on_alike(world, copy, 5);
        take_steps(world, 5 * round);
        carom_world_destroy(copy);
    }
    carom_world_destroy(world);
}

/* Returns how far the heavy end of a braced ladder of rods sinks. */
static double sag_of_ladder(bool ball_on_floor)
{
    carom_world *world = world_of(room(98, 1));
    for (uint32_t k = 0; k < 24; k++) {
        const uint32_t rung = k / 2;
        carom_ball_def ball = ball_def((float)(500 + k % 2 * 10), (float)(50 + rung * 10), 3);
        ball.mass = k >= 22 ? 3000 : 1;
        ball.fixed = k < 2;
        put_ball(world, ball);
        for (uint32_t back = 1; k >= 2 && back <= 2; back++) {
            carom_link_def rod;
            carom_link_def_init(&rod);
            rod.from = k;
            rod.to = k - back;
            assert_ok(carom_world_add_link(world, &rod, NULL, NULL));
        }
    }
    if (ball_on_floor) put_ball(world, ball_def(900, 997, 3));
    double sag = 0;
    for (int step = 0; step < 100; step++) {
        take_steps(world, 1);
        sag = max_d(sag, (double)ball_now(world, 23).position.y - 160);
    }
    carom_world_destroy(world);
    return sag;
}

TEST(links_keep_their_substeps_beside_a_contact)
{
    assert_near(sag_of_ladder(true), sag_of_ladder(false), 0.1);
}

TEST(piston_as_heavy_as_a_hundred_thousand_balls_stops_bouncing)
{
    carom_world *world = press_of((press_recipe){1e5f, 0, 0});
    take_steps(world, 320);
    for (int step = 0; step < 60; step++) {
        take_steps(world, 1);
        assert_between(ball_now(world, 0).position.y, 44, 51);
    }
    carom_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bed_beside_a_press_takes_a_fraction_of_its_substeps),
        cmocka_unit_test(press_takes_substeps_of_its_own_again_once_the_bed_is_gone),
        cmocka_unit_test(press_goes_on_alike_when_saved_and_on_any_lanes),
        cmocka_unit_test(links_keep_their_substeps_beside_a_contact),
        cmocka_unit_test(piston_as_heavy_as_a_hundred_thousand_balls_stops_bouncing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
