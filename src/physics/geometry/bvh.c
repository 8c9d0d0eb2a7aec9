#include "physics/geometry/bvh.h"

#include <stdlib.h>

enum { CURVE_SIDE = 1 << 16 };

/* An annulus is this share of its radius wider than its contents, for the rounding of a search. */
#define ANNULUS_SLACK 1e-6

static size_t nodes_for(size_t leaves)
{
    size_t nodes = 1;
    for (size_t level = BVH_WAYS; level < leaves; level *= BVH_WAYS) nodes += level;
    return nodes;
}

bool bvh_reserve(bvh *tree, size_t count)
{
    return ARRAY_RESERVE(tree->volumes, count) && ARRAY_RESERVE(tree->leaf_of, count) &&
           ARRAY_RESERVE(tree->leaves, count) && ARRAY_RESERVE(tree->nodes, nodes_for(count));
}

void bvh_free(bvh *tree)
{
    free(tree->volumes.items);
    free(tree->leaf_of.items);
    free(tree->leaves.items);
    free(tree->nodes.items);
}

void bvh_clear(bvh *tree)
{
    tree->volumes.count = tree->leaves.count = 0;
    tree->has_rings = false;
}

/* ---- Fitting nodes to their children -------------------------------------------------------- */

static bool is_empty(aabb box) { return box.low_x > box.high_x; }

static aabb box_of_way(const bvh_node *node, size_t way)
{
    return (aabb){node->low_x[way], node->low_y[way], node->high_x[way], node->high_y[way]};
}

static double perimeter(aabb box)
{
    return is_empty(box) ? 0 : 2 * (double)(box.high_x - box.low_x + box.high_y - box.low_y);
}

static void set_way(bvh_node *node, size_t way, bounding_volume where)
{
    node->low_x[way] = where.box.low_x;
    node->low_y[way] = where.box.low_y;
    node->high_x[way] = where.box.high_x;
    node->high_y[way] = where.box.high_y;
    node->x[way] = where.ring.x;
    node->y[way] = where.ring.y;
    node->inner[way] = where.ring.inner;
    node->outer[way] = where.ring.outer;
}

/* About the mean of the children's centres. The node has at least one child. */
static annulus annulus_of_node(const bvh_node *node)
{
    point sum = {0, 0};
    double count = 0, inner = HUGE_VAL, outer = 0;
    for (size_t way = 0; way < BVH_WAYS; way++) {
        if (is_empty(box_of_way(node, way))) continue;
        sum = plus(sum, widen((carom_vec2){node->x[way], node->y[way]}));
        count++;
    }
    const carom_vec2 center = narrow(times(sum, 1 / count));
    for (size_t way = 0; way < BVH_WAYS; way++) {
        if (is_empty(box_of_way(node, way))) continue;
        const double apart =
            length(minus(widen((carom_vec2){node->x[way], node->y[way]}), widen(center)));
        inner = min_d(inner, (double)node->inner[way] - apart);
        outer = max_d(outer, (double)node->outer[way] + apart);
    }
    const double slack = ANNULUS_SLACK * outer;
    return (annulus){center.x, center.y, (float)max_d(inner - slack, 0), (float)(outer + slack)};
}

/* An item with no annulus gets a disc that holds its box. */
static bounding_volume volume_of_item(bounding_volume where)
{
    const aabb box = where.box;
    if (where.ring.outer > 0 || is_empty(box)) return where;
    const float x = (box.low_x + box.high_x) / 2, y = (box.low_y + box.high_y) / 2;
    const float reach =
        max_f(max_f(x - box.low_x, box.high_x - x), max_f(y - box.low_y, box.high_y - y));
    return (bounding_volume){box, {x, y, 0, 1.5f * reach}};
}

static bounding_volume volume_of_child(const bvh *tree, size_t child)
{
    if (child >= tree->nodes.count) {
        const size_t leaf = child - tree->nodes.count;
        if (leaf >= tree->leaves.count) return EMPTY_VOLUME;
        return volume_of_item(tree->volumes.items[tree->leaves.items[leaf].item]);
    }
    const bvh_node *node = &tree->nodes.items[child];
    bounding_volume all = EMPTY_VOLUME;
    for (size_t way = 0; way < BVH_WAYS; way++)
        all.box = aabb_union(all.box, box_of_way(node, way));
    if (tree->has_rings && !is_empty(all.box)) all.ring = annulus_of_node(node);
    return all;
}

/* Refits all that lies above the leaves from `first` to `last`. */
static void refit(bvh *tree, size_t first, size_t last)
{
    first += tree->nodes.count;
    last += tree->nodes.count;
    for (; first > 0; first = (first - 1) / BVH_WAYS, last = (last - 1) / BVH_WAYS) {
        for (size_t child = first; child <= last; child++) {
            bvh_node *parent = &tree->nodes.items[(child - 1) / BVH_WAYS];
            const size_t way = (child - 1) % BVH_WAYS;
            const bounding_volume where = volume_of_child(tree, child);
            tree->cost += perimeter(where.box) - perimeter(box_of_way(parent, way));
            set_way(parent, way, where);
        }
    }
}

void bvh_put(bvh *tree, size_t item, bounding_volume where)
{
    if (item == tree->volumes.count) tree->volumes.count++;
    tree->volumes.items[item] = where;
    if (where.ring.outer > 0 && !tree->has_rings) {
        tree->has_rings = true;
        tree->leaves.count = 0;
    }
    if (item < tree->leaves.count)
        refit(tree, tree->leaf_of.items[item], tree->leaf_of.items[item]);
}

/* ---- Ordering the leaves -------------------------------------------------------------------- */

static uint32_t place_on_curve(uint32_t x, uint32_t y)
{
    uint32_t place = 0;
    for (uint32_t half = CURVE_SIDE / 2; half > 0; half /= 2) {
        const uint32_t right = (x & half) != 0, lower = (y & half) != 0;
        place = place << 2 | ((3 * right) ^ lower);
        if (lower) continue;
        const uint32_t mirror = right ? CURVE_SIDE - 1 : 0, old_x = x;
        x = y ^ mirror;
        y = old_x ^ mirror;
    }
    return place;
}

static int compare_leaves(const void *first, const void *second)
{
    const bvh_leaf *a = first, *b = second;
    if (a->place != b->place) return a->place < b->place ? -1 : 1;
    if (a->size != b->size) return a->size < b->size ? -1 : 1;
    return (a->item > b->item) - (a->item < b->item);
}

/* Arcs about one centre belong together, wherever their gaps are. */
static carom_vec2 anchor_of(bounding_volume where)
{
    const aabb box = where.box;
    const annulus ring = where.ring;
    if (is_empty(box)) return (carom_vec2){0, 0};
    if (ring.outer > 0 && ring.x > box.low_x && ring.x < box.high_x && ring.y > box.low_y &&
        ring.y < box.high_y)
        return (carom_vec2){ring.x, ring.y};
    return (carom_vec2){(box.low_x + box.high_x) / 2, (box.low_y + box.high_y) / 2};
}

static void sort_leaves_from(bvh *tree, size_t first)
{
    bvh_leaf *leaves = tree->leaves.items;
    const size_t count = tree->leaves.count;
    aabb all = EMPTY_VOLUME.box;
    for (size_t k = first; k < count; k++)
        all = aabb_union(all, tree->volumes.items[leaves[k].item].box);
    const float side = max_f(all.high_x - all.low_x, all.high_y - all.low_y);
    for (size_t k = first; side > 0 && k < count; k++) {
        const bounding_volume where = tree->volumes.items[leaves[k].item];
        const carom_vec2 anchor = anchor_of(where);
        const float x = clamp_f((anchor.x - all.low_x) / side, 0, 1) * (CURVE_SIDE - 1);
        const float y = clamp_f((anchor.y - all.low_y) / side, 0, 1) * (CURVE_SIDE - 1);
        leaves[k].place = place_on_curve((uint32_t)x, (uint32_t)y);
        leaves[k].size = where.ring.outer;
    }
    qsort(leaves + first, count - first, sizeof *leaves, compare_leaves);
    for (size_t k = first; k < count; k++) tree->leaf_of.items[leaves[k].item] = (uint32_t)k;
}

static void empty_nodes(bvh *tree, size_t count)
{
    tree->nodes.count = count;
    for (size_t k = 0; k < count * BVH_WAYS; k++)
        set_way(&tree->nodes.items[k / BVH_WAYS], k % BVH_WAYS, EMPTY_VOLUME);
    tree->leaves.count = 0;
    tree->cost = tree->sorted_cost = 0;
}

/* New items take the last leaves, and the largest subtree that they complete is sorted, much as a
 * counter carries. So the leaves are a few sorted runs of each size. Once moves have doubled the
 * cost, all are sorted again. */
void bvh_refit(bvh *tree)
{
    const size_t count = tree->volumes.count, nodes = nodes_for(count);
    if (count == 0) return;
    if (tree->leaves.count == 0 || nodes != tree->nodes.count || tree->cost > 2 * tree->sorted_cost)
        empty_nodes(tree, nodes);
    const size_t settled = tree->leaves.count;
    if (settled == count) return;

    size_t run = 1;
    while (settled / (run * BVH_WAYS) != count / (run * BVH_WAYS)) run *= BVH_WAYS;
    const size_t first = settled - settled % run;
    for (size_t k = settled; k < count; k++)
        tree->leaves.items[k] = (bvh_leaf){.item = (uint32_t)k};
    tree->leaves.count = count;
    sort_leaves_from(tree, first);
    const double wear = tree->cost - tree->sorted_cost;
    refit(tree, first, count - 1);
    tree->sorted_cost = tree->cost - clamp_d(wear, 0, tree->cost);
}

/* ---- Searching ------------------------------------------------------------------------------ */

static way_values larger(way_values a, way_values b)
{
    const way_mask first = a > b;
    return (way_values)(((way_mask)a & first) | ((way_mask)b & ~first));
}

static inline way_mask ways_meeting(const bvh_node *node, aabb box, bool has_rings)
{
    const way_mask meets = (node->low_x <= box.high_x) & (node->high_x >= box.low_x) &
                           (node->low_y <= box.high_y) & (node->high_y >= box.low_y);
    if (!has_rings) return meets;
    const way_values left = box.low_x - node->x, right = node->x - box.high_x;
    const way_values top = box.low_y - node->y, bottom = node->y - box.high_y, zero = {0};
    const way_values near_x = larger(larger(left, right), zero), far_x = larger(-left, -right);
    const way_values near_y = larger(larger(top, bottom), zero), far_y = larger(-top, -bottom);
    return meets & (near_x * near_x + near_y * near_y <= node->outer * node->outer) &
           (far_x * far_x + far_y * far_y >= node->inner * node->inner);
}

bool volume_overlaps(bounding_volume where, aabb box)
{
    bvh_node node = {0};
    set_way(&node, 0, where);
    return ways_meeting(&node, box, where.ring.outer > 0)[0] != 0;
}

bool bvh_query_next(bvh_query *search, uint32_t *item)
{
    const bvh *tree = search->tree;
    const aabb box = search->box;
    uint32_t depth = search->depth;
    while (depth > 0) {
        const uint32_t k = search->stack[--depth];
        if (k >= tree->nodes.count) {
            *item = tree->leaves.items[k - tree->nodes.count].item;
            search->depth = depth;
            return true;
        }
        const way_mask meets = ways_meeting(&tree->nodes.items[k], box, tree->has_rings);
        for (uint32_t way = 0; way < BVH_WAYS; way++) {
            search->stack[depth] = BVH_WAYS * k + 1 + way;
            depth -= (uint32_t)meets[way]; /* which is -1 or 0 */
        }
    }
    search->depth = 0;
    return false;
}

/* Level by level, so that no node waits for the one before it. */
uint32_t bvh_list(const bvh *tree, aabb box, uint32_t *items)
{
    const bvh_node *nodes = tree->nodes.items;
    const size_t inner = tree->nodes.count;
    const bool has_rings = tree->has_rings;
    box.low_x = max_f(box.low_x, -FLT_MAX);
    uint32_t next = 0, end = tree->leaves.count > 0;
    for (items[0] = 0; next < end && items[next] < inner; next++) {
        const uint32_t k = items[next];
        const way_mask meets = ways_meeting(&nodes[k], box, has_rings);
        for (uint32_t way = 0; way < BVH_WAYS; way++) {
            items[end] = BVH_WAYS * k + 1 + way;
            end -= (uint32_t)meets[way];
        }
    }
    for (uint32_t k = next; k < end; k++)
        items[k - next] = tree->leaves.items[items[k] - inner].item;
    return end - next;
}
