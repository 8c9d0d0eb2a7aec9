#include "testing.h"

#include "base/random.h"
#include "physics/geometry/bvh.h"

enum { COUNT = 1000 };

static float draw(rng *random, double low, double high)
{
    return (float)rng_uniform(random, low, high);
}

static carom_vec2 draw_place(rng *random)
{
    const float x = draw(random, 0, 1000);
    return (carom_vec2){x, draw(random, 0, 1000)};
}

static carom_shape draw_shape(rng *random)
{
    carom_shape shape = {.kind = (carom_shape_kind)(rng_next(random) % 4)};
    shape.center = draw_place(random);
    shape.angle = draw(random, -3, 3);
    shape.radius = draw(random, 1, shape.kind == CAROM_SHAPE_ARC ? 500 : 20);
    shape.sweep = draw(random, 0.1, 9);
    shape.thickness = draw(random, 0, 4);
    shape.size.x = draw(random, 1, 600);
    shape.size.y = draw(random, 1, 9);
    return shape;
}

static bounding_volume footprint_of(carom_shape shape)
{
    const shape_geometry form = shape_geometry_of(&shape);
    return shape_bounding_volume(&form, shape_pose(&form, widen(shape.center), (double)shape.angle),
                                 0);
}

/* The nodes and leaves that a search for the box has to look at. */
static size_t work_of(const bvh *tree, aabb box, size_t k)
{
    if (k >= tree->nodes.count) return 1;
    const bvh_node *node = &tree->nodes.items[k];
    size_t work = 1;
    for (size_t way = 0; way < BVH_WAYS; way++) {
        bounding_volume child = {
            .box = {node->low_x[way], node->low_y[way], node->high_x[way], node->high_y[way]}};
        if (tree->has_rings)
            child.ring = (annulus){node->x[way], node->y[way], node->inner[way], node->outer[way]};
        if (volume_overlaps(child, box)) work += work_of(tree, box, BVH_WAYS * k + 1 + way);
    }
    return work;
}

static double mean_work(const bvh *tree)
{
    rng random = rng_seeded(7, 0);
    size_t work = 0;
    for (int i = 0; i < 200; i++) work += work_of(tree, aabb_about(draw_place(&random), 0.1f), 0);
    return (double)work / 200;
}

TEST(a_search_finds_each_shape_within_reach_once_through_any_changes)
{
    static carom_shape shapes[COUNT];
    bool gone[COUNT] = {0};
    bvh tree = {0};
    assert_true(bvh_reserve(&tree, COUNT));
    rng random = rng_seeded(1, 0);
    for (size_t count = 0; count < COUNT;) {
        const size_t item =
            count == 0 || rng_next(&random) % 2 ? count++ : rng_next(&random) % count;
        shapes[item] = draw_shape(&random);
        gone[item] = rng_next(&random) % 5 == 0;
        bvh_put(&tree, item, gone[item] ? EMPTY_VOLUME : footprint_of(shapes[item]));
        if (rng_next(&random) % 4) continue;

        bvh_refit(&tree);
        const carom_vec2 place = draw_place(&random);
        const float reach = count % 50 ? draw(&random, 0, 30) : INFINITY;
        int found[COUNT] = {0};
        bvh_query search;
        bvh_query_start(&search, &tree, aabb_about(place, reach));
        for (uint32_t k = 0; bvh_query_next(&search, &k);) found[k]++;
        static uint32_t listed[4 * COUNT];
        assert_true(bvh_list_room(&tree) <= COUNT_OF(listed));
        int unlisted[COUNT];
        memcpy(unlisted, found, sizeof found);
        for (uint32_t k = bvh_list(&tree, aabb_about(place, reach), listed); k-- > 0;)
            unlisted[listed[k]]--;
        for (size_t k = 0; k < count; k++) assert_int_equal(unlisted[k], 0);
        for (size_t k = 0; k < count; k++) {
            assert_int_equal(found[k],
                             !gone[k] && volume_overlaps(footprint_of(shapes[k]), search.box));
            if (!gone[k] && carom_shape_distance(&shapes[k], place) <= reach) assert_true(found[k]);
        }
    }
    bvh_free(&tree);
}

static carom_shape peg(rng *random, float share)
{
    (void)share;
    return (carom_shape){CAROM_SHAPE_DISC, draw_place(random), .radius = 0.5f};
}

static carom_shape nested_arc(rng *random, float share)
{
    return (carom_shape){CAROM_SHAPE_ARC,
                         {500, 500},
                         .angle = draw(random, -3, 3),
                         .radius = 1 + 700 * share,
                         .sweep = 5.5f};
}

static carom_shape slanting_line(rng *random, float share)
{
    (void)random;
    return (carom_shape){CAROM_SHAPE_SEGMENT,
                         {1000 * share, 1000 - 1000 * share},
                         .angle = (float)PI / 4,
                         .size = {1400, 0}};
}

/* Wall contacts rely on this. A circle of curvature κ is at |n + κ d| / κ from its centre. */
TEST(closest_face_circle_or_corner_stays_closest_within_its_range)
{
    rng random = rng_seeded(3, 0);
    int ranged = 0;
    for (int k = 0; k < 20000; k++) {
        const carom_shape shape = draw_shape(&random);
        const shape_geometry form = shape_geometry_of(&shape);
        const pose at = shape_pose(&form, widen(shape.center), (double)shape.angle);
        const point place = along(at.center, maths_direction(k),
                                  draw(&random, 0, 1.5 * (form.swing + form.radius + 9)));
        const closest_point near = shape_closest_point(&form, at, place);
        const point way = times(maths_direction(draw(&random, 0, 7)), 0.999 * near.range);
        const point bent = along(near.normal, way, near.curvature);
        const closest_point moved = shape_closest_point(&form, at, plus(place, way));
        assert_near(moved.distance - near.distance,
                    dot(way, plus(near.normal, bent)) / (length(bent) + 1), 1e-8);
        assert_near(dot(moved.normal, bent), length(bent), 1e-8);
        ranged += near.range > 1;
    }
    assert_between(ranged, 17000, 20000);
}

TEST(a_search_looks_at_few_of_many_walls_even_if_they_came_one_by_one)
{
    carom_shape (*const layouts[])(rng *, float) = {peg, nested_arc, slanting_line};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        bvh tree = {0};
        assert_true(bvh_reserve(&tree, COUNT));
        rng random = rng_seeded(2, 0);
        for (size_t k = 0; k < COUNT; k++) {
            const float share = draw(&random, 0, 1);
            bvh_put(&tree, k, footprint_of(layouts[i](&random, share)));
            bvh_refit(&tree);
        }
        assert_between(mean_work(&tree), 1, COUNT / 12.0);
        bvh_free(&tree);
    }
}

TEST(a_tree_whose_items_all_change_places_is_sorted_again)
{
    bvh tree = {0};
    assert_true(bvh_reserve(&tree, COUNT));
    rng random = rng_seeded(3, 0);
    for (int round = 0; round < 3; round++) {
        for (size_t k = 0; k < COUNT; k++) bvh_put(&tree, k, footprint_of(peg(&random, 0)));
        bvh_refit(&tree);
        assert_between(mean_work(&tree), 1, 12);
    }
    bvh_free(&tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_finds_each_shape_within_reach_once_through_any_changes),
        cmocka_unit_test(closest_face_circle_or_corner_stays_closest_within_its_range),
        cmocka_unit_test(a_search_looks_at_few_of_many_walls_even_if_they_came_one_by_one),
        cmocka_unit_test(a_tree_whose_items_all_change_places_is_sorted_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
