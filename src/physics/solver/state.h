/* What the parts of the solver share. docs/physics.md gives the method. */
#ifndef PHYSICS_SOLVER_STATE_H
#define PHYSICS_SOLVER_STATE_H

#include "physics/bodies/walls.h"
#include "physics/broadphase/state.h"
#include "physics/solver/controller.h"
#include "physics/solver/liquid_state.h"

typedef struct solver_state solver_state;
typedef struct impact_solver impact_solver;
struct impact_band;

/* A search for the balls that one ball's line may meet in what is left of a substep. */
typedef struct {
    const pair_search *search;
    const ball_store *balls;
    const uint32_t *has_path; /* not 0 for a ball whose line may no longer be that of its row */
    carom_vec2 center;        /* of the disc that their homes lie in */
    float reach, span;        /* its radius, and that of the circle that the ball keeps within */
    uint32_t most, row;
    carom_vec2 offset, velocity; /* the ball's, now; the first is from that centre */
    float radius, left;
    float least_approach; /* that can be an impact, over the smaller radius */
} line_scan;

/* The loops that run on vectors, for one instruction set. All sets give the same bits. */
typedef struct solver_kernels {
    const struct solver_kernels *scalar;
    const liquid_kernels *liquid;

    /* Over rows: call them by FOR_ROWS. The first two turn velocities at a moment into those of the
     * substeps before and after it, and back. */
    void (*stagger)(uint32_t begin, uint32_t end, const ball_store *balls);
    void (*synchronize)(uint32_t begin, uint32_t end, const ball_store *balls);
    /* Lists the strays, moves the balls through the substep, and gives them their lead. */
    void (*drift)(uint32_t begin, uint32_t end, const solver_state *solver, pair_tile *tile);
    void (*spin_on)(uint32_t begin, uint32_t end, spin_row *spins, float h);

    /* Over the pairs of one colour. The first adds their impulses to the kicks, and counts them. */
    uint32_t (*warm_start)(const solver_state *solver, const pair_tile *tile, uint32_t colour);
    void (*solve_contacts)(const solver_state *solver, pair_tile *tile, uint32_t colour,
                           bool zone_alone);

    /* Solves the tile's contacts with walls, and lists the balls that may strike one. */
    void (*solve_walls)(const solver_state *solver, pair_tile *tile);

    /* Lists the approaches of a tile with no contacts. False where it finds an overlap. */
    bool (*filter_pairs)(const solver_state *solver, pair_tile *tile);
    /* Counts the tile's contacts, and lists the lanes of the pairs that overlap without cause. */
    void (*survey)(const solver_state *solver, pair_tile *tile);

    /* Lists, in order, the rows that may be met and all near ones with a path. Returns how many
     * homes lay in the disc, and sets `count`. */
    uint32_t (*scan_lines)(const line_scan *scan, uint32_t *found, size_t *count);
    /* Works out each approach of a band as if it were an impact by itself. */
    void (*strike_first)(const struct impact_band *band);
    /* Has the queue follow those balls of the impacts that stand which may meet anything more. */
    void (*look_ahead)(struct impact_band *band);
} solver_kernels;

/* Where a ball's path bends. */
typedef struct {
    uint32_t row;
    float time; /* since the start of the step */
    carom_vec2 center;
} path_bend;

/* A stir is how far the fastest ball that contacts hold would go in a window of substeps, in radii.
 */
typedef struct {
    float stir[3];       /* the greatest in this window, and in those before */
    uint32_t age;        /* of this window, in substeps */
    uint32_t steps_left; /* that need no substeps */
    bool settled;
} rest_state;

/* See substeps/zone.h. All zeros is none. */
typedef struct {
    aabb box;
    float share; /* of the balls, whose homes lie in it */
    substep_controller controller;
    float rate_before; /* outside it, when this window of loads began */
    uint32_t age;      /* of that window */
} pressed_zone;

typedef ARRAY(carom_event) event_list;

struct solver_state {
    /* The world's. */
    const carom_world_def *def;
    ball_store *balls;
    ball_columns *columns;
    wall_set *walls;
    struct link_set *links;
    carom_counts *counts;
    bool rough; /* anything has, or once had, friction */
    /* Is told each bend, unless NULL. False where memory is short. */
    bool (*note_bend)(void *context, path_bend bend);
    void *context;

    const solver_kernels *kernels;
    broad_phase broad;
    impact_solver *impacts;
    liquid_state liquid;
    substep_controller controller;
    pressed_zone zone;
    float contact_rate; /* of substeps, that any contact needs */
    float impact_rate;  /* for each ball, in the last run of substeps */
    rest_state rest;
    bool list_holds; /* the crowd is calm, and no ball or wall has strayed or been changed */

    double elapsed;     /* of this step: not 0 between calls only after a failure */
    double substep;     /* the present one's length, which the impulses are reckoned for */
    float h, inverse_h; /* the same */
    /* The share of the next kick that the substep leaves in the velocities: 1, or a half where they
     * are wanted at its end. */
    float lead;
    float zone_stiffness;
    uint32_t substeps;    /* of this step so far */
    virial_tensor virial; /* of this step so far, or of the last, with CAROM_REPORT_VIRIAL */
    event_list events;
    bool events_lost; /* for want of memory */
};

/* To be called by whatever changes a ball or a wall from outside. */
static inline void solver_disturb(solver_state *solver)
{
    solver->list_holds = false;
    solver->rest = (rest_state){0};
}

static inline void solver_set_substep(solver_state *solver, double substep)
{
    solver->substep = substep;
    solver->h = (float)substep;
    solver->inverse_h = (float)(1 / substep);
}

/* The share of its speed that every collision loses, where balls differ in neither material nor
 * acceleration; else 0, with which the vectors leave more to the test in double precision. */
static inline float solver_uniform_loss(const solver_state *solver)
{
    if (solver->balls->has_materials || solver->balls->accelerated) return 0;
    return 1 - solver->def->restitution * solver->def->speed_kept_per_collision;
}

/* The share of an overlap that counts towards a contact. In an elastic world a contact takes energy
 * that an impact would keep, and each approach that it took would let it take a faster one. */
static inline float solver_depth_share(const solver_state *solver)
{
    return solver->def->restitution * solver->def->speed_kept_per_collision == 1 ? 0.5f : 1;
}

/* From one ball to another: the short way, where edges wrap. */
static inline point solver_way_between(const solver_state *solver, uint32_t from, uint32_t to)
{
    const ball_rows *rows = &solver->balls->rows;
    return shortest_way(minus(ball_exact_position(rows, to), ball_exact_position(rows, from)),
                        solver->walls->period);
}

/* The acceleration that forces give a ball, contacts aside. */
static inline point solver_acceleration(const solver_state *solver, uint32_t row)
{
    return widen(
        ball_acceleration(solver->balls, solver->balls->rows.slot[row], solver->def->gravity));
}

#endif
