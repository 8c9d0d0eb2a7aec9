/* One band of the grid in one substep. It reads the balls' rows and changes none: whatever happens
 * to a ball is kept in a path, in double precision, until every band is done. */
#ifndef PHYSICS_IMPACTS_BAND_H
#define PHYSICS_IMPACTS_BAND_H

#include "physics/impacts/first_state.h"
#include "physics/impacts/queue.h"
#include "physics/solver/constants.h"
#include "physics/solver/state.h"

/* The centre is at start + time × velocity, for a time from the substep's start. */
typedef struct {
    point start, velocity;
    double radius;
} ball_line;

typedef struct {
    carom_vec2 center;
    float radius;
} circle;

typedef struct {
    ball_line line;
    double struck; /* the time of the last impact; 0 before any */
    double looks;  /* the sum of the times at which it has looked about, each with h added */
    double inverse_mass;
    double rim_change, roll_change;
    float work; /* its impacts, each by its weight */
    uint32_t row;
    uint32_t impacts, rounds; /* in this substep, and at the moment of the last */
    uint32_t first_event;
    uint32_t placing;  /* counts the circles in which it has been entered as an outlier */
    uint32_t member;   /* its place, from 1, among the balls of the impact being solved */
    uint32_t anchor;   /* from 1: walls no longer turn it, and are kept clear of from there on */
    circle found_in;   /* other balls' searches find it as long as it stays in here */
    float horizon;     /* how far along its line it looks for partners */
    float top, bottom; /* of all its circles, along the grid's y */
    bool stray;
    bool off_wall; /* its last impact was with a wall alone */
} ball_path;

/* The last place at which a ball is known to be on its own side of every wall. */
typedef struct {
    point place;
    double time;
} path_anchor;

/* An entry for a ball that the grid cannot find, in one of the buckets that its circle meets. */
typedef struct {
    circle around;
    uint32_t row, placing;
    uint32_t next; /* from 1 */
} outlier;

typedef struct {
    ARRAY(uint32_t) buckets; /* the first entry of each; all 0 between substeps */
    ARRAY(uint32_t) used;    /* the buckets that are not */
    ARRAY(outlier) entries;
    uint32_t first_free, across;
} outlier_index;

/* One pair that strikes, among all that do so at one moment. */
typedef struct {
    uint32_t member[2];  /* 0 stands for the wall, as the first */
    uint32_t row, other; /* the first ball, and the second or the wall's id */
    const wall *wall;
    point normal;      /* from the first to the second */
    point velocity;    /* of the second against the first, before */
    double share[2];   /* of a change in that, by mass */
    double mass, rims; /* the reduced mass; the sum of the rims' speeds, before */
    double restitution, friction;
    double rolling_friction, roll, arm[2]; /* as in solve_rolling and a rolling_block */
    double normal_impulse, friction_impulse, rolling_impulse;
} impact_pair;

typedef struct {
    uint32_t path;
    point change;
    double rim_change;
    float weight; /* of this impact, against the bound on work */
    point frame;  /* the velocity that speed_kept_per_collision is reckoned against */
} impact_member;

/* How a ball ends the substep. */
typedef struct {
    uint32_t row;
    float rim_change, roll_change;
    motion_row motion;
} path_end;

typedef struct {
    double time;
    uint32_t row, wall;
    point impulse;
} wall_push;

/* What an impact adds to the virial. */
typedef struct {
    uint32_t row, impacts, other; /* the first ball, its impacts before this one, and the second */
    virial_tensor virial;
} virial_term;

/* What a band finds for its own balls. */
typedef struct {
    uint32_t grid_begin, grid_end; /* rows of cells */
    uint32_t begin, end;           /* rows of balls */
    bool done, failed, reports_lost;
    bool strayed;            /* an impact has taken a ball out of its reach */
    uint64_t seam_digest[2]; /* of the paths that reach over its top and its bottom */
    uint64_t ball_impacts, wall_impacts;
    ARRAY(path_end) ends;
    event_list events;
    ARRAY(wall_push) pushes;
    ARRAY(virial_term) terms;
    ARRAY(path_bend) bends;
    char gap[CACHE_LINE];
} band_result;

/* One thread's own. */
typedef struct impact_band {
    const solver_state *solver;
    const ball_store *balls;
    pair_search search;
    double h;
    carom_vec2 period;
    bool wrapped;
    float leash;       /* how far from its home the grid finds a ball */
    float max_horizon; /* so that what a ball meets within it is the nearest image */
    band_result *result;
    ARRAY(ball_path) paths;
    ARRAY(uint32_t) path_of; /* by row, from 1, or a mark; all 0 between substeps */
    ARRAY(path_anchor) anchors;
    first_impacts firsts;
    event_queue queue;
    outlier_index outliers;
    ARRAY(uint32_t) candidates;
    ARRAY(uint32_t) near_walls;
    ARRAY(impact_pair) pairs;
    ARRAY(impact_member) members;
    char gap[CACHE_LINE];
} impact_band;

#define NO_PATH UINT32_MAX
/* With its number, what a ball has in place of a path once vectors have taken its first impact. */
#define FIRST_MARK 0x80000000U

/* A lower bound on the yield of a held ball that has been struck, over the smaller radius. It
 * spares most of a crowd's slow approaches the test in double precision. */
static inline float least_held_approach(const solver_state *solver)
{
    return 2 * TOLERANCE * solver_uniform_loss(solver) * solver->inverse_h * (1 - TOLERANCE);
}

static inline point line_at(const ball_line *line, double time)
{
    return along(line->start, line->velocity, time);
}

static inline point band_way(const impact_band *band, point from, point to)
{
    return band->wrapped ? shortest_way(minus(to, from), band->period) : minus(to, from);
}

/* The rows hold the substep's end. */
static inline ball_line line_of_row(const impact_band *band, uint32_t row)
{
    const kick_row *kick = &band->balls->kicks[row];
    const point velocity = widen((carom_vec2){kick->last_vx, kick->last_vy});
    return (ball_line){along(ball_exact_position(&band->balls->rows, row), velocity, -band->h),
                       velocity, (double)band->balls->rows.body[row].radius};
}

/* The ball's path, which is begun if it has none. NO_PATH where memory is short. */
static inline uint32_t band_path(impact_band *band, uint32_t row)
{
    if (band->path_of.items[row]) return band->path_of.items[row] - 1;
    if (!ARRAY_RESERVE(band->paths, band->paths.count + 1)) {
        band->result->failed = true;
        return NO_PATH;
    }
    const body_row body = band->balls->rows.body[row];
    const ball_grid *grid = band->search.grid;
    const float reach = max_f(band->balls->reaches.radius[row], band->leash),
                down = grid->turned ? body.x : body.y;
    ball_path *path = &band->paths.items[band->paths.count++];
    path->line = line_of_row(band, row);
    path->struck = path->looks = path->rim_change = path->roll_change = 0;
    path->inverse_mass = (double)body.inverse_mass;
    path->row = row;
    path->impacts = path->rounds = path->first_event = path->placing = path->member = path->anchor =
        0;
    path->found_in = (circle){{body.x, body.y}, reach};
    path->horizon = min_f(2 * reach, band->max_horizon);
    path->top = down - reach;
    path->bottom = down + reach;
    path->work = 0;
    path->stray = path->off_wall = false;
    band->path_of.items[row] = (uint32_t)band->paths.count;
    return (uint32_t)band->paths.count - 1;
}

static inline bool band_owns(const impact_band *band, uint32_t row)
{
    return row >= band->result->begin && row < band->result->end;
}

/* The gap below which two bodies touch. */
static inline double touching_gap(point place, double radius)
{
    return min_d((double)RESOLUTION * (max_d(fabs(place.x), fabs(place.y)) + radius),
                 (double)TOLERANCE * radius);
}

/* The share of its bounds on work that a ball has used. */
static inline double path_strain(const ball_path *path)
{
    return max_d((double)path->rounds / MAX_ROUNDS, (double)path->work / MAX_IMPACTS);
}

/* From this time on, the ball is only kept out of walls. */
static inline void path_anchor_at(impact_band *band, ball_path *path, double time)
{
    if (path->anchor) return;
    if (ARRAY_PUSH(band->anchors, (path_anchor){line_at(&path->line, time), time}))
        path->anchor = (uint32_t)band->anchors.count;
    else
        band->result->failed = true;
}

#endif
