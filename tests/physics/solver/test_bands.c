/* Threads take impacts in bands of the grid, whose seams must leave no trace. */
#include "physics/crowds.h"

/* Tall and narrow, so that it is cut into many bands. */
static carom_world *shaft_of(size_t count, double fraction, float restitution, float friction)
{
    carom_world_def def = room(0, restitution);
    def.size = (carom_vec2){100, (float)((double)count * PI / (100 * fraction))};
    def.friction = friction;
    def.report = CAROM_REPORT_WALL_IMPULSES;
    return world_of(def);
}

static void put_gas(carom_world *world, size_t count, float radius, float spread, uint64_t seed)
{
    carom_fill_def fill = fill_def(count, radius, radius);
    fill.velocity_spread = spread;
    fill.seed = seed;
    put_fill(world, fill);
}

static carom_world *shaft_with_bullets(uint64_t seed)
{
    carom_world *world = shaft_of(6000, 0.15, 1, 0);
    put_gas(world, 12, 0.2f, 3e4f, seed);
    put_gas(world, 6000, 1, 40, seed);
    return world;
}

static carom_world *shaft_with_giants(uint64_t seed)
{
    carom_world *world = shaft_of(6000, 0.2, 0.9f, 0.3f);
    put_gas(world, 8, 30, 200, seed);
    put_gas(world, 6000, 1, 60, seed);
    return world;
}

/* Columns of balls that all but touch, so that a blow runs through every band in one substep. */
static carom_world *shaft_with_cascades(uint64_t seed)
{
    carom_world *world = shaft_of(6000, 0.3, 1, 0);
    rng source = rng_seeded(seed, 0);
    for (int column = 0; column < 12; column++) {
        for (int row = 0; row < 300; row++) {
            const double speed = row == 25 * column ? 40 : 0.5;
            put_moving(world, (float)(5 * column + 2), (float)(2 + 2.001 * row), 0,
                       (float)rng_uniform(&source, -speed, speed), 1);
        }
    }
    return world;
}

TEST(threads_agree_where_bullets_giants_and_cascades_cross_the_bands)
{
    carom_world *(*const makers[])(uint64_t) = {shaft_with_bullets, shaft_with_giants,
                                                shaft_with_cascades};
    for (uint32_t k = 0; k < 6; k++) {
        carom_world *alone = makers[k % 3](k), *shared = makers[k % 3](k);
        tune(shared, k < 3 ? 2 : 5, CAROM_SIMD_AUTO, CAROM_BROAD_PHASE_GRID);
        for (int step = 0; step < (k % 3 == 2 ? 1 : 3); step++) {
            take_steps(alone, 1);
            take_steps(shared, 1);
            assert_int_equal(impacts_of(alone), impacts_of(shared));
            assert_true(counts_now(alone).edge_impulse[CAROM_EDGE_LEFT].x ==
                        counts_now(shared).edge_impulse[CAROM_EDGE_LEFT].x);
            assert_int_equal(carom_world_hash(alone), carom_world_hash(shared));
        }
        assert_true(impacts_of(alone) > 3000);
        carom_world_destroy(alone);
        carom_world_destroy(shared);
    }
}

static void put_weighed(carom_world *world, carom_vec2 place, carom_vec2 velocity, float radius,
                        float mass)
{
    carom_ball_def ball = ball_def(place.x, place.y, radius);
    ball.velocity = velocity;
    ball.mass = mass;
    put_ball(world, ball);
}

/* A giant lies across the seam. An impact at its foot is undone and never comes, but in looking
 * about the giant undoes one at its head. */
static carom_world *giant_on_a_seam(void)
{
    carom_world_def def = calm_square(1);
    def.size = (carom_vec2){402, 600};
    carom_world *world = world_of(def);
    put_weighed(world, (carom_vec2){200, 300}, (carom_vec2){0, 0}, 50, 1e4f);
    put_weighed(world, (carom_vec2){200, 351.1f}, (carom_vec2){0, -10}, 1, 1);
    put_weighed(world, (carom_vec2){198.78f, 350.55f}, (carom_vec2){0, -10}, 0.3f, 1e3f);
    put_weighed(world, (carom_vec2){198.16f, 350.55f}, (carom_vec2){15, -10}, 0.3f, 1e5f);
    put_weighed(world, (carom_vec2){199.8f, 248.999f}, (carom_vec2){0, 0}, 1, 1);
    put_weighed(world, (carom_vec2){198.4f, 249}, (carom_vec2){25, 0}, 0.3f, 1e3f);
    for (int k = 0; k < 200 * 134; k++) {
        const int row = k / 134, column = k % 134, way = column % 2 ? -1 : 1;
        if (column >= 44 && column < 88) continue;
        put_moving(world, (float)(1.5 + 3 * column + 0.45 * way), (float)(598.5 - row * 3),
                   (float)(10 * way), 0, 1);
    }
    return world;
}

TEST(threads_agree_where_a_giant_undoes_an_impact_beyond_the_seam)
{
    carom_world *alone = giant_on_a_seam(), *shared = giant_on_a_seam();
    tune(shared, 2, CAROM_SIMD_AUTO, CAROM_BROAD_PHASE_GRID);
    assert_go_on_alike(alone, shared, 1);
    carom_world_destroy(alone);
    carom_world_destroy(shared);
}

/* Dull balls that crowd together have many impacts at the very end of a substep, which tie. */
TEST(threads_agree_while_a_dull_crowd_collapses)
{
    const pile_recipe recipe = {60, 100, {2.4f, 3.6f}, 0, 98, 0.2f};
    carom_world *alone = pile_of(recipe), *shared = pile_of(recipe);
    tune(shared, 3, CAROM_SIMD_AUTO, CAROM_BROAD_PHASE_GRID);
    assert_go_on_alike(alone, shared, 50);
    carom_world_destroy(alone);
    carom_world_destroy(shared);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_agree_where_bullets_giants_and_cascades_cross_the_bands),
        cmocka_unit_test(threads_agree_where_a_giant_undoes_an_impact_beyond_the_seam),
        cmocka_unit_test(threads_agree_while_a_dull_crowd_collapses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
