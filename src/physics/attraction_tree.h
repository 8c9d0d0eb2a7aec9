/* The tree of cells that mutual attraction walks. It is built anew for each step. */
#ifndef PHYSICS_ATTRACTION_TREE_H
#define PHYSICS_ATTRACTION_TREE_H

#include "physics/attraction.h"
#include "physics/attraction_series.h"

enum { LEAF_SIZE = 32 };

typedef struct {
    carom_vec2 center;
    float scale; /* more than the distance from the centre to any of its balls */
    float reach; /* two cells are far apart beyond the sum of this; infinite rules that out */
    uint32_t first, count; /* its balls, in the tree's order */
    uint32_t children;     /* the first of two, or 0 in a leaf */
    carom_vec2 half_size;
    float extent, widest; /* the distance to its farthest centre, and its largest radius */
    moment_series moments;
} tree_cell;

typedef struct {
    float position[2];
    uint32_t index;
} tree_ball;

struct attraction_tree {
    size_t capacity;
    tree_cell *cells;    /* level by level, from the root */
    tree_ball *balls[2]; /* of the even levels, and of the odd ones */
    /* In the order of the leaves, with room to read a whole leaf past the end. */
    uint32_t *index;
    float *x, *y, *radius, *mass;
    carom_vec2 *pull;
    double whole_mass; /* of which `mass` holds shares */
};

/* Needs at least one ball. */
void tree_build(attraction_tree *tree, const carom_balls *balls, thread_pool *pool);

static inline carom_vec2 offset_in_cell(const tree_cell *cell, carom_vec2 position)
{
    const float unit = 1 / cell->scale;
    return (carom_vec2){(position.x - cell->center.x) * unit, (position.y - cell->center.y) * unit};
}

#endif
