/* Finds which of many boxes meet a given one: a complete four-way tree over the boxes in the order
 * of a Hilbert curve. Its shape bears on the speed of a search and never on what it finds. */
#ifndef PHYSICS_BOUNDS_TREE_H
#define PHYSICS_BOUNDS_TREE_H

#include "base/array.h"
#include "physics/outline.h"

enum { TREE_WAYS = 4, TREE_STACK = 48 };

typedef float way_values __attribute__((vector_size(TREE_WAYS * sizeof(float))));
typedef int32_t way_mask __attribute__((vector_size(TREE_WAYS * sizeof(float))));

typedef struct {
    way_values low_x, low_y, high_x, high_y;
} tree_node;

/* Node k's children are 4k + 1 to 4k + 4; those from `nodes.count` on are the leaves. */
typedef struct {
    ARRAY(tree_node) nodes;
    ARRAY(uint64_t) leaves; /* the place on the curve, over the box's index */
} bounds_tree;

bool bounds_tree_reserve(bounds_tree *tree, size_t count);
void bounds_tree_free(bounds_tree *tree);

/* Both need the room reserved. A refit takes the same boxes in new places. */
void bounds_tree_build(bounds_tree *tree, const bounds *boxes, size_t count);
void bounds_tree_refit(bounds_tree *tree, const bounds *boxes);

typedef struct {
    const bounds_tree *tree;
    bounds box;
    uint32_t depth, stack[TREE_STACK];
} tree_search;

static inline void tree_search_start(tree_search *search, const bounds_tree *tree, bounds box)
{
    search->tree = tree;
    search->box = box;
    search->depth = tree->leaves.count > 0;
    search->stack[0] = 0;
}

/* Gives the index of the next box that meets the searched one; false after the last. */
bool tree_search_next(tree_search *search, uint32_t *index);

#endif
