/* What first.h keeps. */
#ifndef PHYSICS_IMPACTS_FIRST_STATE_H
#define PHYSICS_IMPACTS_FIRST_STATE_H

#include "physics/broadphase/tiles.h"

/* A block has the first balls of its pairs and then the second ones. Balls are numbered through
 * the blocks, and a pair goes by its first ball's number. */
enum { BLOCK_BALLS = 2 * BLOCK_LANES, SECOND_BALL = BLOCK_LANES };

typedef struct {
    float time[BLOCK_LANES];  /* infinite where the pair is left to the queue */
    float early[BLOCK_LANES]; /* the balls do not touch before this */
    float nx[BLOCK_LANES], ny[BLOCK_LANES], speed[BLOCK_LANES];
    float normal_impulse[BLOCK_LANES], friction_impulse[BLOCK_LANES];

    uint32_t offset[BLOCK_BALLS]; /* of the ball's row */
    float rim_change[BLOCK_BALLS];
    /* The circle that it keeps within afterwards, how far that reaches from its home, and the keys
     * of its centre's cell, and of the first and last that the homes of those it may meet lie in.
     */
    float x[BLOCK_BALLS], y[BLOCK_BALLS], span[BLOCK_BALLS], extent[BLOCK_BALLS];
    uint32_t cell[BLOCK_BALLS], low[BLOCK_BALLS], high[BLOCK_BALLS];
    uint32_t pressed[BLOCK_BALLS]; /* not 0 where contacts bear on it */
} first_block;

/* Where a ball's offsets are reckoned from, and the time from its impact to the substep's end. */
typedef struct {
    float x, y, radius, left;
} first_home;

typedef struct {
    ARRAY(first_block) blocks;
    ARRAY(first_home) homes; /* by ball */
    ARRAY(motion_row) ends;
    ARRAY(uint32_t) taken;  /* pairs */
    ARRAY(uint32_t) undone; /* paths that are back on their old lines, and have yet to look about */
    uint32_t count;         /* of pairs */
} first_impacts;

#define OF_PAIR(firsts, member, ball)                                                              \
    ((firsts)->blocks.items[(ball) / BLOCK_BALLS].member[(ball) % BLOCK_LANES])
#define OF_BALL(firsts, member, ball)                                                              \
    ((firsts)->blocks.items[(ball) / BLOCK_BALLS].member[(ball) % BLOCK_BALLS])

static inline uint32_t first_row(const first_impacts *firsts, uint32_t ball)
{
    return row_at(OF_BALL(firsts, offset, ball));
}

#endif
