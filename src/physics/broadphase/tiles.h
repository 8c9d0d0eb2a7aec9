/* The neighbour list: every ball and ball, or ball and wall, that may touch before the next is
 * made.
 *
 * A tile is a run of whole grid rows. Its pairs join one of its balls to another of its own or of
 * the next tile, so tiles two apart share no ball and any thread may take them. Within a tile,
 * pairs of one colour share no ball, so vectors of any width may take those. The few pairs that
 * span more than two tiles are kept in one more tile, the far one, which one thread runs alone. */
#ifndef PHYSICS_BROADPHASE_TILES_H
#define PHYSICS_BROADPHASE_TILES_H

#include "base/array.h"
#include "physics/bodies/balls.h"
#include "physics/geometry/virial.h"
#include "physics/simd/layout.h"

/* Lanes that hold no pair join the tile's idle row to itself, with no radius. */
typedef struct {
    uint32_t first[BLOCK_LANES], second[BLOCK_LANES]; /* rows, as offsets in bytes */
    float dx[BLOCK_LANES], dy[BLOCK_LANES];           /* from the first body to the second */
    float radii[BLOCK_LANES];                         /* their sum */
} pair_block;

/* Impulses are kept as the change of relative velocity that they make in one substep. */
typedef struct {
    float px[BLOCK_LANES], py[BLOCK_LANES];
    float first_share[BLOCK_LANES], second_share[BLOCK_LANES]; /* of that change, by mass */
    float per_radius[BLOCK_LANES];                             /* of the smaller ball */
} contact_block;

typedef struct {
    float impulse[BLOCK_LANES]; /* the part of the contact's that turns the balls */
    float coefficient[BLOCK_LANES];
} friction_block;

/* See solve_rolling. An arm is the smaller radius over a ball's own. */
typedef struct {
    float impulse[BLOCK_LANES], coefficient[BLOCK_LANES], inertia[BLOCK_LANES];
    float first_arm[BLOCK_LANES], second_arm[BLOCK_LANES];
} rolling_block;

/* What contacts resist beside an approach. Each includes the one before. */
typedef enum { GRIP_NONE, GRIP_SLIDING, GRIP_ROLLING } contact_grip;

typedef struct {
    uint32_t first, second; /* rows; the first is the lower */
} row_pair;

/* A tile's pairs in the order of finding: the narrow ones by first row, and then the wide ones. */
typedef struct {
    ARRAY(uint32_t) first, second;
    ARRAY(uint32_t) from;   /* each ball's first narrow pair, and the end of them all */
    ARRAY(uint32_t) lane;   /* where each was packed */
    ARRAY(uint32_t) lookup; /* a hash table of the wide ones, each as its index plus one */
} found_pairs;

typedef struct {
    uint32_t row;
    carom_wall_id id;
    uint32_t wall;      /* as walls_at takes it, in this step */
    carom_vec2 impulse; /* as a change of the ball's velocity */
    float friction;     /* the part of it that turns the ball */
    float rolling;
    uint32_t next; /* of its ball's pairs, in the order of solving; NO_ROW after the last */
    bool shared;   /* its ball has others */
    bool held;     /* by a contact, in the last substep */
} wall_pair;

typedef enum { TOUCH_ON_A_SIDE, TOUCH_AT_SEAM, TOUCH_ALL_ROUND } wall_touch;

/* Wall pairs during a run of substeps: see contacts/wall_contacts.h. */
typedef struct {
    uint32_t pair[BLOCK_LANES], offset[BLOCK_LANES]; /* NO_ROW in an idle lane; its ball's row */
    float radius[BLOCK_LANES], coefficient[BLOCK_LANES], rolling_coefficient[BLOCK_LANES];
    uint32_t in_zone[BLOCK_LANES];
    float travel[BLOCK_LANES]; /* the most that the wall moves in a substep */

    /* The closest point as it was measured, from this offset, within `range` of which it holds. */
    float from_x[BLOCK_LANES], from_y[BLOCK_LANES], range[BLOCK_LANES];
    float nx[BLOCK_LANES], ny[BLOCK_LANES], gap[BLOCK_LANES], curvature[BLOCK_LANES];
    uint32_t touch[BLOCK_LANES];
    /* Speeds: of the surface along its normal and its tangent, of its centre of curvature along
     * that, and of a rim that turns as it does. Then the angle that a flat face turns by. */
    float advance[BLOCK_LANES], belt[BLOCK_LANES], carried[BLOCK_LANES], rim[BLOCK_LANES];
    float tilt[BLOCK_LANES];

    float px[BLOCK_LANES], py[BLOCK_LANES], friction[BLOCK_LANES], rolling[BLOCK_LANES];
    uint32_t held[BLOCK_LANES];
    float room[BLOCK_LANES]; /* how far the ball may close in this substep with no impact */
} wall_block;

#define AT_LANE(blocks, member, lane)                                                              \
    ((blocks).items[(lane) / BLOCK_LANES].member[(lane) % BLOCK_LANES])

/* A ball that may strike a wall in this substep. */
typedef struct {
    uint32_t row, wall;
    bool held; /* by a contact with that wall, so that it can only strike another part of it */
} wall_approach;

/* A ball that has left its reach, with its offset at the start of the substep. */
typedef struct {
    uint32_t row;
    carom_vec2 start;
} stray_ball;

/* The last colour takes what the others cannot, and runs lane by lane. */
enum { COLOURS = 32, SERIAL_COLOUR = COLOURS - 1 };
/* A colour's pairs lie in this order. Those of a hard-pressed zone have blocks of their own, and
 * loose ones, whose homes are well apart, are not expected to touch. */
typedef enum { GROUP_IN_ZONE, GROUP_CLOSE, GROUP_LOOSE, GROUPS } pair_group;

typedef struct {
    uint32_t begin, end;           /* rows of balls */
    uint32_t grid_begin, grid_end; /* rows of cells */
    uint32_t idle_row;
    uint32_t colours;                                 /* that are in use */
    uint32_t colour_start[COLOURS + 1];               /* blocks */
    uint32_t zone_end[COLOURS], loose_start[COLOURS]; /* the blocks between are the close ones */
    uint32_t pair_count, contact_count;
    float min_radius;
    virial_tensor virial; /* of its contacts in the last substep, where that is reported */
    float load;      /* the largest normal impulse of the last substep, over its smaller radius */
    float zone_load; /* the same within the zone, which the first leaves out */
    float stir;      /* the speed of its fastest held ball, in radii: see substeps/rest.c */
    double leeway;   /* how long its other balls can coast */
    bool touching; /* whether `contacts` and those after it are filled in; a gas never needs them */
    bool walls_in_zone;
    bool liquid; /* all its narrow balls are particles of a liquid */
    bool failed; /* memory ran out */
    ARRAY(pair_block) blocks;
    ARRAY(contact_block) contacts;
    ARRAY(friction_block) friction;
    ARRAY(rolling_block) rolling;
    ARRAY(row_pair) wide; /* the pairs that this tile's wide balls found, for any tile */
    found_pairs found;    /* kept only where contacts have to be carried over */
    ARRAY(uint32_t) wide_balls;
    ARRAY(wall_pair) walls; /* by row, and then by id */
    ARRAY(wall_block) wall_blocks;

    /* What a substep leaves for the impacts. There is room for all. */
    ARRAY(row_pair) approaches;
    ARRAY(wall_approach) wall_approaches;
    ARRAY(stray_ball) strays;
    ARRAY(uint32_t) overlaps; /* and a step for the position correction: lanes */
} pair_tile;

/* `count` leaves out the far tile, which follows the others. */
typedef struct {
    pair_tile *items;
    size_t count, capacity;
    size_t made;       /* tiles that own memory */
    contact_grip grip; /* that they keep impulses for */
} tile_set;

/* The far one included, where there is a list at all. */
static inline uint32_t all_tiles(const tile_set *tiles)
{
    return tiles->count > 0 ? (uint32_t)tiles->count + 1 : 0;
}

static inline uint32_t row_at(uint32_t offset) { return offset / ROW_SIZE; }

/* These count a tile's lanes through its blocks. */
static inline row_pair tile_pair(const pair_tile *tile, size_t lane)
{
    return (row_pair){row_at(AT_LANE(tile->blocks, first, lane)),
                      row_at(AT_LANE(tile->blocks, second, lane))};
}

static inline carom_vec2 tile_impulse(const pair_tile *tile, size_t lane)
{
    if (!tile->touching) return (carom_vec2){0, 0};
    return (carom_vec2){AT_LANE(tile->contacts, px, lane), AT_LANE(tile->contacts, py, lane)};
}

static inline bool bears_load(carom_vec2 impulse) { return impulse.x != 0 || impulse.y != 0; }

/* The row after the last that this tile's pairs may hold. */
static inline uint32_t tile_limit(const tile_set *tiles, uint32_t tile)
{
    return tiles->items[tile + 1 < tiles->count ? tile + 1 : tiles->count - 1].end;
}

/* The tile that holds a row, searched from the tile `near`. */
static inline uint32_t tile_of_row(const tile_set *tiles, uint32_t near, uint32_t row)
{
    while (row >= tiles->items[near].end) near++;
    while (row < tiles->items[near].begin) near--;
    return near;
}

static inline uint32_t pair_hash(row_pair pair, size_t table_size)
{
    const uint32_t mixed = (pair.first * 0x9e3779b1U + pair.second) * 0x85ebca6bU;
    return (uint32_t)((uint64_t)mixed * table_size >> 32);
}

/* Makes `count` empty tiles and the far one, for this many balls. False where memory is short. */
bool tiles_make(tile_set *tiles, size_t count, uint32_t balls);
bool tile_reserve_blocks(pair_tile *tile, size_t blocks, contact_grip grip);
/* Whether any tile may hold a contact. */
bool tiles_touching(const tile_set *tiles);
void found_pairs_free(found_pairs *found);
void tiles_free(tile_set *tiles);

#endif
