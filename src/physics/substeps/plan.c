#include "physics/substeps/plan.h"

#include "physics/broadphase/broad_phase.h"
#include "physics/links/links.h"
#include "physics/liquid/liquid_solver.h"
#include "physics/solver/constants.h"
#include "physics/substeps/zone.h"

float weight_stress(const solver_state *solver)
{
    const ball_store *balls = solver->balls;
    const double uniform = balls->accelerated ? 0 : length(widen(solver->def->gravity));
    if (uniform + solver->walls->swerve == 0 && !balls->accelerated) return 0;
    double most = 0;
    float least = INFINITY;
    for (uint32_t row = 0; row < balls->row_count; row++) {
        const float radius = balls->rows.body[row].radius;
        if (radius == 0) continue;
        least = min_f(radius, least);
        if (balls->accelerated)
            most = max_d(most, length(solver_acceleration(solver, row)) / (double)radius);
    }
    return (float)(most + (uniform + solver->walls->swerve) / (double)least);
}

/* A list costs as much as a few hundred balls more would. */
void plan_note_impacts(solver_state *solver, uint64_t impacts, double duration)
{
    const double balls = solver->balls->count + TILE_BALLS / 4.0;
    solver->impact_rate = (float)((double)impacts / (duration * balls));
}

/* In each second. */
typedef struct {
    double substeps;
    double for_speed, for_impacts; /* the lists that these ask for */
} run_rates;

static run_rates rates_of(solver_state *solver, float weight, float radius)
{
    const liquid_rates liquid = liquid_plan(solver);
    const double steps = solver->def->steps_per_second;
    const double for_speed = (double)max_f(
        grid_typical_speed(&solver->broad.grid, &solver->balls->rows) / (LIST_TRAVEL * radius),
        liquid.lists);
    /* Nothing is known of the contacts before the first step. */
    const float for_loads =
        max_f(max_f(rate_for_loads(solver), max_f(solver->links->spring_rate, liquid.substeps)),
              solver->counts->steps == 0 ? sqrtf(weight / FINE_TOLERANCE) : 0);
    /* A ball's second impact in a substep costs several times its first. In a jam, where balls
     * hardly move from one to the next, no length of substep would part them. */
    const double for_impacts =
        for_loads > 0 ? 0 : min_d((double)(solver->impact_rate / IMPACT_CHANCE), 4 * for_speed);
    const double for_cost = min_d(max_d(for_speed / 2, for_impacts), steps * MAX_SUBSTEPS / 8);
    const double for_accuracy = (double)max_f(for_loads, sqrtf(weight / TOLERANCE));
    return (run_rates){min_d(max_d(for_accuracy, for_cost), steps * MAX_SUBSTEPS), for_speed,
                       for_impacts};
}

bool plan_run(solver_state *solver, double until, float weight, substep_run *run)
{
    broad_phase *broad = &solver->broad;
    if (!grid_sample(&broad->grid, solver->balls)) return false;
    const float radius = grid_typical_radius(&broad->grid, &solver->balls->rows);
    const run_rates rates = rates_of(solver, weight, radius);
    solver->contact_rate = sqrtf(weight / FINE_TOLERANCE) * sqrtf(solver->def->stiffness);

    const double left = until - solver->elapsed,
                 count = max_d(ceil(left * rates.substeps - (double)TOLERANCE), 1);
    const double lists =
        clamp_d(max_d(floor(left * rates.for_speed), ceil(left * rates.for_impacts)), 1, count);
    run->count = (uint32_t)ceil(count / lists);
    run->last = run->count == (uint32_t)count;
    const double substep = left / count, span = run->count * substep;
    const bool calm = run->calm =
        4 * span * rates.for_speed < 1 && rates.for_impacts <= solver->def->steps_per_second;
    const bool kept =
        solver->list_holds && calm && substep == solver->substep && !solver->walls->moving;
    solver->list_holds = calm && !solver->walls->moving;
    if (kept) return liquid_prepare(solver, false);

    /* Within one substep, a ball that is struck is followed by itself, and needs no skin. */
    const float skin = calm || run->count > 1
                           ? LIST_TRAVEL / 2 * (float)clamp_d(span * rates.for_speed, 0.25, 1)
                           : 0;
    broad->plan = (forecast){(float)span, 2 * TOLERANCE + skin, radius};
    broad->zone = solver->zone.box;
    broad->friction = solver->def->friction;

    const list_options options = {solver->substep > 0 ? (float)(substep / solver->substep) : 1,
                                  solver->elapsed > 0, solver->rough};
    if (!broad_phase_update(broad, solver->balls, solver->walls, options, solver->counts))
        return solver->list_holds = false;
    solver->columns->current = solver->columns->rows_current = false;
    if (solver->elapsed == 0) balls_compact_slots(solver->balls, solver->columns);
    solver_set_substep(solver, substep);
    return liquid_prepare(solver, true);
}
