/* Finds which of many items meet a box: a complete four-way tree over their volumes in the order
 * of a Hilbert curve. Its shape bears on the speed of a search and never on what it finds. */
#ifndef PHYSICS_GEOMETRY_BVH_H
#define PHYSICS_GEOMETRY_BVH_H

#include <float.h>

#include "base/array.h"
#include "physics/geometry/shape.h"

enum { BVH_WAYS = 4, BVH_STACK = 48 };

typedef float way_values __attribute__((vector_size(BVH_WAYS * sizeof(float))));
typedef int32_t way_mask __attribute__((vector_size(BVH_WAYS * sizeof(float))));

/* The volumes of a node's children. */
typedef struct {
    way_values low_x, low_y, high_x, high_y;
    way_values x, y, inner, outer;
} bvh_node;

typedef struct {
    uint32_t place; /* on the curve */
    uint32_t item;
    float size; /* which orders the items of one place, such as nested rings */
} bvh_leaf;

/* Items are numbered as they are added. Node k's children are 4k + 1 to 4k + 4; those from
 * `nodes.count` on are the leaves. All zeros is empty. */
typedef struct {
    ARRAY(bounding_volume) volumes; /* by item */
    ARRAY(uint32_t) leaf_of;        /* by item, for those that have a leaf yet */
    ARRAY(bvh_leaf) leaves;
    ARRAY(bvh_node) nodes;
    bool has_rings;           /* else the nodes' annuli are neither kept nor tested */
    double cost, sorted_cost; /* the sum of the boxes' perimeters, and that without the moves */
} bvh;

/* Makes room for `count` items in all. No other call allocates. */
bool bvh_reserve(bvh *tree, size_t count);
void bvh_free(bvh *tree);
void bvh_clear(bvh *tree);

/* Moves an item, or adds the next one. No search finds an item that is given EMPTY_VOLUME. */
void bvh_put(bvh *tree, size_t item, bounding_volume where);
/* Readies the tree for searches, in an amortised log² n for each item that was put. */
void bvh_refit(bvh *tree);

/* Whether a search for the box finds an item of this volume. */
bool volume_overlaps(bounding_volume where, aabb box);

typedef struct {
    const bvh *tree;
    aabb box;
    uint32_t depth, stack[BVH_STACK];
} bvh_query;

static inline void bvh_query_start(bvh_query *search, const bvh *tree, aabb box)
{
    search->tree = tree;
    /* Only an endless box would meet an empty one. */
    search->box = (aabb){max_f(box.low_x, -FLT_MAX), box.low_y, box.high_x, box.high_y};
    search->depth = tree->leaves.count > 0;
    search->stack[0] = 0;
}

/* Gives the next item that meets the searched box; false after the last. */
bool bvh_query_next(bvh_query *search, uint32_t *item);

static inline size_t bvh_list_room(const bvh *tree) { return BVH_WAYS * tree->nodes.count + 2; }
/* Lists them all, in that much room, and returns how many. Where there are many it is faster. */
uint32_t bvh_list(const bvh *tree, aabb box, uint32_t *items);

#endif
