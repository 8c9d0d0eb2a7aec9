#include "physics/substeps/substeps.h"

#include <stdlib.h>

#include "physics/broadphase/broad_phase.h"
#include "physics/broadphase/search.h"
#include "physics/contacts/separation.h"
#include "physics/contacts/wall_contacts.h"
#include "physics/impacts/impacts.h"
#include "physics/links/link_solver.h"
#include "physics/liquid/liquid_solver.h"
#include "physics/solver/constants.h"
#include "physics/solver/schedule.h"
#include "physics/substeps/loads.h"
#include "physics/substeps/plan.h"
#include "physics/substeps/rest.h"
#include "physics/substeps/zone.h"
#include "platform/clock.h"

bool solver_set_pool(solver_state *solver, thread_pool *pool)
{
    return impacts_reserve(&solver->impacts, pool_threads(pool)) &&
           broad_phase_set_pool(&solver->broad, pool);
}

void solver_free(solver_state *solver)
{
    broad_phase_free(&solver->broad);
    impacts_free(solver->impacts);
    liquid_free(&solver->liquid);
    free(solver->events.items);
}

/* ---- On one tile ---------------------------------------------------------------------------- */

/* Pairs of the last colour may share balls, and go one by one. */
static const solver_kernels *kernels_of_colour(const solver_state *solver, uint32_t colour)
{
    return colour == SERIAL_COLOUR ? solver->kernels->scalar : solver->kernels;
}

static bool is_damped(const carom_world_def *def)
{
    return def->speed_kept_per_second < 1 || def->table_friction > 0;
}

static float share_left(float speed, float loss) { return speed > loss ? 1 - loss / speed : 0; }

/* Air and table act by halves, before and after the step, which is of second order. A speed that
 * has died away is dropped long before it is subnormal, and slow. */
static void damp_balls(const solver_state *solver, pair_tile *tile)
{
    const ball_store *balls = solver->balls;
    const double rate = solver->def->steps_per_second;
    const float kept =
        (float)maths_exp(maths_log((double)solver->def->speed_kept_per_second) / (2 * rate));
    const float loss = (float)((double)solver->def->table_friction / (2 * rate));
    for (uint32_t row = tile->begin; row < tile->end; row++) {
        motion_row *motion = &balls->rows.motion[row];
        const float least = RESOLUTION * RESOLUTION * balls->rows.body[row].radius * (float)rate;
        const float share =
            loss > 0
                ? kept * share_left(sqrtf(motion->vx * motion->vx + motion->vy * motion->vy), loss)
                : kept;
        motion->vx = fabsf(motion->vx) > least ? motion->vx * share : 0;
        motion->vy = fabsf(motion->vy) > least ? motion->vy * share : 0;
        if (!balls->turning) continue;
        spin_row *spin = &balls->rows.spin[row];
        spin->rim = spin->last_rim =
            fabsf(spin->rim) > least ? spin->rim * kept * share_left(fabsf(spin->rim), loss) : 0;
    }
}

static void start_kicks(const solver_state *solver, pair_tile *tile)
{
    const ball_store *balls = solver->balls;
    const carom_vec2 gravity = solver->def->gravity;
    const float h = solver->h;
    kick_row *kicks = balls->kicks;
    const kick_row fall = {gravity.x * h, gravity.y * h};
    for (size_t row = tile->begin, end = balls->accelerated ? 0 : tile->end; row < end; row++)
        memcpy(&kicks[row], &fall, sizeof fall);
    for (uint32_t row = tile->begin; balls->accelerated && row < tile->end; row++) {
        const carom_vec2 rate = ball_acceleration(balls, balls->rows.slot[row], gravity);
        kicks[row] = (kick_row){rate.x * h, rate.y * h};
    }
}

static void warm_start_pairs(const solver_state *solver, pair_tile *tile)
{
    tile->contact_count = 0;
    for (uint32_t colour = 0; tile->touching && colour < tile->colours; colour++)
        tile->contact_count += kernels_of_colour(solver, colour)->warm_start(solver, tile, colour);
    tile->touching = tile->contact_count > 0;
}

static void stagger_balls(const solver_state *solver, pair_tile *tile)
{
    const ball_rows rows = solver->balls->rows;
    memset(solver->balls->on_wall + tile->begin, 0, tile->end - tile->begin);
    start_wall_contacts(solver, tile);
    FOR_ROWS(solver->kernels, stagger, tile->begin, tile->end, solver->balls);
    for (size_t row = tile->begin, end = solver->elapsed == 0 ? tile->end : 0; row < end; row++)
        memcpy(&rows.previous[row], &rows.motion[row].x, sizeof *rows.previous);
}

static void start_free_balls(const solver_state *solver, pair_tile *tile)
{
    start_kicks(solver, tile);
    stagger_balls(solver, tile);
}

static void synchronize_balls(const solver_state *solver, pair_tile *tile)
{
    store_wall_contacts(tile);
    if (solver->lead == 1)
        FOR_ROWS(solver->kernels, synchronize, tile->begin, tile->end, solver->balls);
    spin_row *spins = solver->balls->rows.spin;
    for (uint32_t row = tile->begin; solver->rough && row < tile->end; row++)
        spins[row].rim = spins[row].last_rim = (spins[row].rim + spins[row].last_rim) / 2;
}

static void solve_pairs(const solver_state *solver, pair_tile *tile)
{
    tile->approaches.count = 0;
    tile->load = tile->zone_load = 0;
    tile->virial = (virial_tensor){0};
    if (!tile->touching) {
        if (solver->kernels->filter_pairs(solver, tile)) return;
        tile->approaches.count = 0;
        tile_start_touching(&solver->broad, solver->balls, tile);
    }
    for (uint32_t colour = 0; colour < tile->colours; colour++)
        kernels_of_colour(solver, colour)->solve_contacts(solver, tile, colour, false);
    loads_sum_virial(solver, tile);
}

static void sweep_zone_pairs(const solver_state *solver, pair_tile *tile)
{
    tile->approaches.count = 0;
    for (uint32_t colour = 0; tile->touching && colour < tile->colours; colour++)
        if (tile->zone_end[colour] > tile->colour_start[colour])
            kernels_of_colour(solver, colour)->solve_contacts(solver, tile, colour, true);
}

static void sweep_zone_walls(const solver_state *solver, pair_tile *tile)
{
    tile->wall_approaches.count = 0;
    if (tile->walls_in_zone) solver->kernels->solve_walls(solver, tile);
}

static void move_balls(const solver_state *solver, pair_tile *tile)
{
    const float h = solver->h;
    tile->wall_approaches.count = tile->strays.count = 0;
    solver->kernels->solve_walls(solver, tile);
    if (solver->def->report & CAROM_REPORT_WALL_IMPULSES) store_wall_contacts(tile);
    FOR_ROWS(solver->kernels, drift, tile->begin, tile->end, solver, tile);
    if (solver->balls->turning)
        FOR_ROWS(solver->kernels, spin_on, tile->begin, tile->end, solver->balls->rows.spin, h);
}

/* Where there was no memory for a substep's impacts, its motion is taken back. */
static void move_balls_back(const solver_state *solver, pair_tile *tile)
{
    const ball_store *balls = solver->balls;
    for (uint32_t row = tile->begin; row < tile->end; row++) {
        motion_row *motion = &balls->rows.motion[row];
        kick_row *kick = &balls->kicks[row];
        motion->x -= kick->last_vx * solver->h;
        motion->y -= kick->last_vy * solver->h;
        kick->last_vx -= kick->x;
        kick->last_vy -= kick->y;
    }
}

static void turn_balls(const solver_state *solver, pair_tile *tile)
{
    const ball_rows rows = solver->balls->rows;
    for (uint32_t row = tile->begin; row < tile->end; row++) {
        spin_row *spin = &rows.spin[row];
        const float angle = spin->angle + spin->rolled / rows.body[row].radius;
        spin->angle = fabsf(angle) > (float)PI ? (float)maths_wrap((double)angle) : angle;
        spin->rolled = 0;
    }
}

/* ---- Substeps ------------------------------------------------------------------------------- */

/* Feeds the controller, and returns how many balls have strayed. */
static size_t review_substep(solver_state *solver, const substep_run *run)
{
    const tile_set *tiles = &solver->broad.tiles;
    size_t strays = 0;
    float load = max_f(solver->links->load, solver->liquid.load), zone_load = 0;
    for (uint32_t k = 0; k < all_tiles(tiles); k++) {
        load = max_f(load, tiles->items[k].load);
        zone_load = max_f(zone_load, tiles->items[k].zone_load);
        strays += tiles->items[k].strays.count;
    }
    loads_report(solver, 1);
    zone_bear(solver, load, zone_load, run->calm);
    return strays;
}

static bool has_links_or_liquid(const solver_state *solver)
{
    return solver->links->rows.count > 0 || solver->liquid.survey.count > 0;
}

/* Gives the balls their kicks, or returns the work that will where no two share one. */
static tile_work start_run(solver_state *solver)
{
    if (!tiles_touching(&solver->broad.tiles) && !has_links_or_liquid(solver) &&
        solver->zone.share == 0)
        return start_free_balls;
    run_on_tiles(solver, NULL, start_kicks);
    liquid_warm_start(solver);
    links_warm_start(solver);
    run_on_tiles(solver, warm_start_pairs, stagger_balls);
    return NULL;
}

/* The run ends early once loads need substeps a third shorter, or following the strays has cost as
 * much as a new list would. */
static bool take_substeps(solver_state *solver, const substep_run *run, double until)
{
    const step_times step = {solver->counts->time, 1 / solver->def->steps_per_second};
    const double max_rate = MAX_SUBSTEPS * solver->def->steps_per_second;
    const tile_work start = start_run(solver);
    size_t strays = 0;
    for (uint32_t k = 1; k <= run->count; k++) {
        const double end = run->last && k == run->count ? until : solver->elapsed + solver->substep;
        walls_sweep(solver->walls, step, solver->elapsed / step.duration, end / step.duration);
        liquid_solve(solver);
        links_solve(solver, true);
        solver->lead = k == run->count && !has_links_or_liquid(solver) ? 0.5f : 1;
        solver->zone_stiffness = zone_stiffness(solver);
        for (uint32_t sweeps = 1; (float)sweeps < solver->zone_stiffness; sweeps++)
            run_on_tiles(solver, sweep_zone_pairs, sweep_zone_walls);
        run_on_tiles_after(solver, k == 1 ? start : NULL, solve_pairs, move_balls);
        if (!impacts_take(solver)) {
            solver->lead = 1;
            solver->list_holds = false;
            run_on_tiles(solver, NULL, move_balls_back);
            return false;
        }
        solver->elapsed = end;
        solver->substeps++;
        strays += review_substep(solver, run);
        solver->list_holds &= strays == 0;
        if (2 * strays > solver->balls->count ||
            2 * min_d((double)rate_for_loads(solver), max_rate) * solver->substep > 3)
            break;
    }
    return true;
}

/* What the last step reported lasts until this one is sure to begin. */
static void begin_step(solver_state *solver)
{
    solver->events.count = 0;
    solver->events_lost = false;
    solver->virial = (virial_tensor){0};
    if (solver->def->report & CAROM_REPORT_WALL_IMPULSES) walls_clear_impulses(solver->walls);
    if (is_damped(solver->def)) run_on_tiles(solver, NULL, damp_balls);
}

static bool take_run(solver_state *solver, const substep_run *run, double until)
{
    const double start = clock_seconds(), from = solver->elapsed;
    const uint32_t substeps = solver->substeps;
    const uint64_t impacts = solver->counts->ball_collisions;
    if (from == 0) begin_step(solver);
    const bool taken = take_substeps(solver, run, until);
    if (taken) links_solve(solver, false);
    liquid_store(solver);
    run_on_tiles(solver, NULL, synchronize_balls);
    if (taken) {
        plan_note_impacts(solver, solver->counts->ball_collisions - impacts,
                          solver->elapsed - from);
        zone_review(solver, solver->substeps - substeps);
    }
    solver->counts->solve_seconds += clock_seconds() - start;
    return taken;
}

bool solver_advance(solver_state *solver, double until)
{
    if (solver->balls->count == 0) {
        solver->balls->row_count = solver->balls->slot_count = 0;
        solver->broad.tiles.count = 0;
        solver->list_holds = false;
        if (solver->elapsed == 0) begin_step(solver);
        solver->elapsed = until;
    }
    liquid_survey_particles(solver);
    const float weight = weight_stress(solver);
    while (solver->elapsed < until) {
        substep_run run;
        if (!plan_run(solver, until, weight, &run)) return false;
        if (!take_run(solver, &run, until)) return false;
    }
    return true;
}

void solver_rest(solver_state *solver)
{
    const double start = clock_seconds();
    begin_step(solver);
    run_on_tiles(solver, loads_sum_virial, rest_coast);
    loads_report(solver, 1 / (solver->def->steps_per_second * solver->substep));
    solver->rest.steps_left--;
    solver->counts->solve_seconds += clock_seconds() - start;
}

static void count_pairs(const solver_state *solver)
{
    carom_counts *counts = solver->counts;
    const tile_set *tiles = &solver->broad.tiles;
    counts->pairs = counts->contacts = 0;
    for (uint32_t k = 0; k < all_tiles(tiles); k++) {
        counts->pairs += tiles->items[k].pair_count;
        counts->contacts += tiles->items[k].contact_count;
    }
}

void solver_finish_step(solver_state *solver)
{
    const double start = clock_seconds();
    if (is_damped(solver->def)) run_on_tiles(solver, NULL, damp_balls);
    const bool rested = solver->elapsed == 0;
    if (!rested) {
        separate_bodies(solver);
        count_pairs(solver);
        rest_review(solver);
    }
    if (solver->balls->turning) run_on_tiles(solver, NULL, turn_balls);

    carom_counts *counts = solver->counts;
    counts->substeps = solver->substeps;
    counts->solve_seconds += clock_seconds() - start;
    solver->substeps = 0;
    solver->elapsed = 0;
}
