#include "physics/bounds_tree.h"

#include <stdlib.h>

enum { CURVE_SIDE = 1 << 16 };

static const bounds NOTHING = {INFINITY, INFINITY, -INFINITY, -INFINITY};

static size_t nodes_for(size_t leaves)
{
    size_t nodes = 1;
    for (size_t level = TREE_WAYS; level < leaves; level *= TREE_WAYS) nodes += level;
    return nodes;
}

bool bounds_tree_reserve(bounds_tree *tree, size_t count)
{
    return ARRAY_RESERVE(tree->nodes, nodes_for(count)) && ARRAY_RESERVE(tree->leaves, count);
}

void bounds_tree_free(bounds_tree *tree)
{
    free(tree->nodes.items);
    free(tree->leaves.items);
}

static bounds joined(bounds a, bounds b)
{
    return (bounds){min_f(a.low_x, b.low_x), min_f(a.low_y, b.low_y), max_f(a.high_x, b.high_x),
                    max_f(a.high_y, b.high_y)};
}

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

static int compare_leaves(const void *a, const void *b)
{
    const uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

void bounds_tree_build(bounds_tree *tree, const bounds *boxes, size_t count)
{
    tree->leaves.count = count;
    if (count == 0) return;
    tree->nodes.count = nodes_for(count);

    bounds all = NOTHING;
    for (size_t k = 0; k < count; k++) all = joined(all, boxes[k]);
    const float scale = CURVE_SIDE / max_f(all.high_x - all.low_x, all.high_y - all.low_y);
    for (size_t k = 0; k < count; k++) {
        const float x = ((boxes[k].low_x + boxes[k].high_x) / 2 - all.low_x) * scale;
        const float y = ((boxes[k].low_y + boxes[k].high_y) / 2 - all.low_y) * scale;
        const uint64_t place = place_on_curve((uint32_t)clamp_f(x, 0, CURVE_SIDE - 1),
                                              (uint32_t)clamp_f(y, 0, CURVE_SIDE - 1));
        tree->leaves.items[k] = place << 32 | k;
    }
    qsort(tree->leaves.items, count, sizeof *tree->leaves.items, compare_leaves);
    bounds_tree_refit(tree, boxes);
}

static bounds bounds_of_child(const bounds_tree *tree, const bounds *boxes, size_t child)
{
    if (child >= tree->nodes.count) {
        const size_t leaf = child - tree->nodes.count;
        return leaf < tree->leaves.count ? boxes[(uint32_t)tree->leaves.items[leaf]] : NOTHING;
    }
    const tree_node *node = &tree->nodes.items[child];
    bounds all = NOTHING;
    for (int way = 0; way < TREE_WAYS; way++)
        all = joined(all, (bounds){node->low_x[way], node->low_y[way], node->high_x[way],
                                   node->high_y[way]});
    return all;
}

void bounds_tree_refit(bounds_tree *tree, const bounds *boxes)
{
    if (tree->leaves.count == 0) return;
    for (size_t k = tree->nodes.count; k-- > 0;) {
        tree_node *node = &tree->nodes.items[k];
        for (size_t way = 0; way < TREE_WAYS; way++) {
            const bounds box = bounds_of_child(tree, boxes, TREE_WAYS * k + 1 + way);
            node->low_x[way] = box.low_x;
            node->low_y[way] = box.low_y;
            node->high_x[way] = box.high_x;
            node->high_y[way] = box.high_y;
        }
    }
}

bool tree_search_next(tree_search *search, uint32_t *index)
{
    const bounds_tree *tree = search->tree;
    const bounds box = search->box;
    uint32_t depth = search->depth;
    while (depth > 0) {
        const uint32_t k = search->stack[--depth];
        if (k >= tree->nodes.count) {
            if (k - tree->nodes.count >= tree->leaves.count) continue;
            *index = (uint32_t)tree->leaves.items[k - tree->nodes.count];
            search->depth = depth;
            return true;
        }
        const tree_node *node = &tree->nodes.items[k];
        const way_mask meets = (node->low_x <= box.high_x) & (node->high_x >= box.low_x) &
                               (node->low_y <= box.high_y) & (node->high_y >= box.low_y);
        for (uint32_t way = 0; way < TREE_WAYS; way++) {
            search->stack[depth] = TREE_WAYS * k + 1 + way;
            depth -= (uint32_t)meets[way]; /* which is -1 or 0 */
        }
    }
    search->depth = 0;
    return false;
}
