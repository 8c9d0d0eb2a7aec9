/* The impacts that vectors take ahead of time, against the same ones in the queue. */
#include "physics/crowds.h"

#include <stdlib.h>

typedef struct {
    float restitution, friction, gravity, spread;
    bool wrapped, giants, materials, pulled;
} gas_recipe;

/* One ball's own rolling friction, too small to see, leaves every impact to the queue. */
static carom_world *gas_by(gas_recipe recipe, bool queued)
{
    carom_world_def def = room(recipe.gravity, recipe.restitution);
    def.size = (carom_vec2){120, 120};
    def.friction = recipe.friction;
    def.wrap_x = def.wrap_y = recipe.wrapped;
    def.report = CAROM_REPORT_BALL_IMPACTS | CAROM_REPORT_VIRIAL;
    carom_world *world = world_of(def);
    carom_fill_def giants = fill_def(3, 12, 15), crowd = fill_def(1200, 0.8f, 1.2f);
    giants.velocity_spread = crowd.velocity_spread = recipe.spread;
    if (recipe.giants) put_fill(world, giants);
    put_fill(world, crowd);
    for (carom_ball_id id = 0; id < 1200; id += 3) {
        carom_ball_def ball = ball_now(world, id);
        ball.spin = (float)(id % 7) * 10;
        if (recipe.materials)
            ball.material = (carom_material){.has_restitution = true,
                                             .restitution = 0.5f,
                                             .has_friction = true,
                                             .friction = 0.3f};
        ball.has_rolling_friction = queued && id == 0;
        ball.rolling_friction = 1e-12f;
        if (recipe.pulled) ball.acceleration = (carom_vec2){30, -20};
        ball.fixed = recipe.pulled && id % 30 == 3;
        if (ball.fixed) ball.velocity = (carom_vec2){0, 0};
        assert_ok(carom_ball_set(world, id, &ball, NULL));
    }
    return world;
}

static int compare_pairs(const void *first, const void *second)
{
    const carom_event *a = first, *b = second;
    if (a->ball != b->ball) return a->ball < b->ball ? -1 : 1;
    if (a->other != b->other) return a->other < b->other ? -1 : 1;
    return (a->time > b->time) - (a->time < b->time);
}

static carom_event *events_by_pair(const carom_world *world, size_t *count)
{
    const carom_event *events = carom_world_events(world, count, NULL);
    carom_event *sorted = memcpy(malloc(*count * sizeof *events), events, *count * sizeof *events);
    qsort(sorted, *count, sizeof *sorted, compare_pairs);
    return sorted;
}

static void assert_same_events(const carom_world *world, const carom_world *twin)
{
    size_t count = 0, twin_count = 0;
    carom_event *own = events_by_pair(world, &count), *other = events_by_pair(twin, &twin_count);
    assert_int_equal(count, twin_count);
    assert_between((double)count, 100, INFINITY);
    for (size_t k = 0; k < count; k++) {
        assert_int_equal(own[k].ball, other[k].ball);
        assert_int_equal(own[k].other, other[k].other);
        assert_near(own[k].time, other[k].time, 1e-5);
        assert_near(own[k].place.x, other[k].place.x, 1e-3);
        assert_near(own[k].normal.y, other[k].normal.y, 1e-3);
        assert_near(own[k].speed, other[k].speed, 0.02);
        assert_near(own[k].impulse, other[k].impulse, 1e-2 * (1 + other[k].impulse));
    }
    free(own);
    free(other);
}

TEST(vectors_and_the_queue_agree_on_every_impact_of_a_step)
{
    const gas_recipe recipes[] = {{1, 0, 0, 40},
                                  {0.7f, 0.4f, 20, 40},
                                  {1, 0, 0, 40, .wrapped = true},
                                  {0.9f, 0.2f, 0, 30, .giants = true},
                                  {1, 0, 0, 25, .materials = true},
                                  {0.8f, 0.2f, 20, 40, .pulled = true}};
    for (size_t k = 0; k < sizeof recipes / sizeof *recipes; k++) {
        carom_world *world = gas_by(recipes[k], false), *twin = gas_by(recipes[k], true);
        take_steps(world, 1);
        take_steps(twin, 1);
        assert_true(carom_world_hash(world) != carom_world_hash(twin));
        assert_same_events(world, twin);
        for (carom_ball_id id = 0; id < 1200; id++) {
            const carom_ball_def own = ball_now(world, id), other = ball_now(twin, id);
            assert_near(own.position.x, other.position.x, 1e-3);
            assert_near(own.velocity.y, other.velocity.y, 0.02);
            assert_near(own.spin, other.spin, 0.02);
            assert_near(own.angle, other.angle, 1e-3);
        }
        assert_near(totals_of(world).pressure_xx / totals_of(twin).pressure_xx, 1, 1e-5);
        carom_world_destroy(world);
        carom_world_destroy(twin);
    }
}

/* Ball 0 would reach ball 1 late in the step, but ball 3 sends ball 2 across its way before. */
TEST(impact_is_undone_where_a_third_ball_comes_between)
{
    carom_world *world = world_of(calm_square(1000));
    put_moving(world, 500, 500, 60, 0, 10);
    put_moving(world, 520.9f, 500, 0, 0, 10);
    put_moving(world, 480.1f, 497, 60, 0, 10);
    put_moving(world, 460.05f, 497, 300, 0, 10);
    for (int k = 0; k < 20; k++) put_moving(world, (float)(50 + 40 * k), 100, 0, 0, 10);
    take_steps(world, 1);
    assert_int_equal(counts_now(world).substeps, 1);
    assert_int_equal(counts_now(world).ball_collisions, 3);
    /* Ball 2 comes at 300, along a line 3 from the centre of ball 0, which passes on its x. */
    assert_near(ball_now(world, 1).velocity.x, 60 + 240 * (1 - 9.0 / 400), 0.2);
    carom_world_destroy(world);
}

TEST(speck_that_flies_a_million_radii_in_a_step_keeps_its_angle)
{
    carom_world_def def = calm_square(1000);
    for (int edge = 0; edge < CAROM_EDGE_COUNT; edge++) def.absent[edge] = true;
    carom_world *world = world_of(def);
    put_moving(world, -10, 0, 1500, 0, 1e-5f);
    put_moving(world, 0, 1e-5f, 0, 0, 1e-5f);
    for (int k = 0; k < 9; k++) put_moving(world, (float)(100 * k), 800, 0, 0, 30);
    take_steps(world, 1);
    assert_near(ball_now(world, 1).velocity.x, 1500 * 0.75, 0.1);
    carom_world_destroy(world);
}

TEST(energy_does_not_drift_with_the_rounding_of_normals)
{
    carom_world *world = gas_of(400, 0.3);
    const double energy = energy_of(world);
    take_steps(world, 2500);
    assert_between((double)counts_now(world).ball_collisions / 400, 200, INFINITY);
    assert_near(energy_of(world) / energy, 1, 1e-6);
    carom_world_destroy(world);
}

TEST(hot_gas_takes_more_substeps_than_a_thin_one_of_its_speed)
{
    carom_world *worlds[] = {gas_of(2000, 0.02), gas_of(2000, 0.45)};
    uint64_t substeps[2];
    for (int k = 0; k < 2; k++) {
        carom_world_def def = settings_now(worlds[k]);
        def.steps_per_second = 20;
        assert_ok(carom_world_set(worlds[k], &def, NULL));
        take_steps(worlds[k], 3);
        substeps[k] = counts_now(worlds[k]).substeps;
        carom_world_destroy(worlds[k]);
    }
    assert_int_equal(substeps[0], 1);
    assert_between((double)substeps[1], 3, 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vectors_and_the_queue_agree_on_every_impact_of_a_step),
        cmocka_unit_test(impact_is_undone_where_a_third_ball_comes_between),
        cmocka_unit_test(speck_that_flies_a_million_radii_in_a_step_keeps_its_angle),
        cmocka_unit_test(energy_does_not_drift_with_the_rounding_of_normals),
        cmocka_unit_test(hot_gas_takes_more_substeps_than_a_thin_one_of_its_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
