#include "physics/contacts/separation.h"

#include "physics/contacts/contact_law.h"
#include "physics/contacts/wall_contacts.h"
#include "physics/solver/schedule.h"
#include "physics/solver/wall_guard.h"

static void place_ball(const ball_rows *rows, uint32_t row, point place)
{
    rows->motion[row].x = (float)(place.x - (double)rows->body[row].x);
    rows->motion[row].y = (float)(place.y - (double)rows->body[row].y);
}

/* Moves a ball, but through no wall. */
static void nudge(const solver_state *solver, uint32_t row, point way)
{
    const ball_store *balls = solver->balls;
    const motion_row *motion = &balls->rows.motion[row];
    const double radius = (double)balls->rows.body[row].radius;
    if (balls->rows.body[row].inverse_mass == 0) return;
    const point from = ball_exact_position(&balls->rows, row);
    const double farthest = length(widen((carom_vec2){motion->x, motion->y})) + length(way);
    point to = plus(from, way);
    const wall *by = NULL;
    if (farthest + radius / 2 > (double)balls->reaches.wall_room[row])
        to = wall_guard(walls_of_ball(solver, row), (cast_input){from, to, 0, radius}, &by);
    place_ball(&balls->rows, row, to);
}

/* For balls on one spot. It goes by their ids, since a loaded world has other slots. */
static point any_way(const ball_store *balls, row_pair pair)
{
    return maths_direction(balls->records[balls->rows.slot[pair.first]].id +
                           2.0 * balls->records[balls->rows.slot[pair.second]].id);
}

static float stiffness_between(const solver_state *solver, body_row a, body_row b)
{
    const aabb zone = solver->broad.zone;
    return box_holds_home(zone, a) && box_holds_home(zone, b) ? solver->zone_stiffness : 1;
}

/* By half of the excess, since each ball has other neighbours to be moved by. A slight one is
 * mended only as the pair moves anyway: else a ball in a tight cage is lifted, and falls, at every
 * step. */
static void separate_pair(const solver_state *solver, row_pair pair, float load)
{
    const ball_rows *rows = &solver->balls->rows;
    const body_row a = rows->body[pair.first], b = rows->body[pair.second];
    const point apart = solver_way_between(solver, pair.first, pair.second);
    const double distance = length(apart);
    const float radius = min_f(a.radius, b.radius);
    const float whole = excess_overlap((float)distance - (a.radius + b.radius), radius, load,
                                       stiffness_between(solver, a, b), solver->h);
    const float moved = (float)length(
        minus(ball_way_in_step(rows, pair.second), ball_way_in_step(rows, pair.first)));
    const float excess = min_f(whole, moved / 2 + max_f(whole - TOLERANCE * radius, 0));
    if (!(excess > 0) || a.inverse_mass + b.inverse_mass == 0) return;
    const point way = distance > 0 ? times(apart, 1 / distance) : any_way(solver->balls, pair);
    const double scale = (double)(excess / 2 / (a.inverse_mass + b.inverse_mass));
    nudge(solver, pair.first, times(way, -scale * (double)a.inverse_mass));
    nudge(solver, pair.second, times(way, scale * (double)b.inverse_mass));
}

static void separate_pairs(const solver_state *solver, pair_tile *tile)
{
    if (!tile->touching) return;
    tile->overlaps.count = 0;
    solver->kernels->survey(solver, tile);
    for (size_t k = 0; k < tile->overlaps.count; k++) {
        const uint32_t lane = tile->overlaps.items[k];
        separate_pair(solver, tile_pair(tile, lane),
                      (float)length(widen(tile_impulse(tile, lane))));
    }
    if (tile->contact_count == 0) tile->touching = false;
}

static void separate_from_wall(const solver_state *solver, const wall_pair *pair)
{
    const ball_rows *rows = &solver->balls->rows;
    const wall *from = walls_at(solver->walls, pair->wall);
    const body_row body = rows->body[pair->row];
    const double radius = (double)body.radius;
    point place = ball_exact_position(rows, pair->row);
    closest_point near = wall_nearest_at(from, place, 0);
    if (ball_fills_ring(from, near, radius)) {
        place_ball(rows, pair->row, nearest_image(from->pose.center, place, from->period));
        return;
    }
    if (near.distance < 0 && pair->id < FIRST_EDGE_ID) {
        place = wall_way_out(walls_of_ball(solver, pair->row), place, near.normal, radius);
        place_ball(rows, pair->row, place);
        near = wall_nearest_at(from, place, 0);
    }
    /* Moving a ball gives it energy, so one that is on its way out is left to go. */
    const double leaving =
        pair->held ? 0 : max_d(dot(widen(ball_velocity(rows, pair->row)), near.normal), 0);
    const double gap = near.distance - radius + leaving / solver->def->steps_per_second;
    const float excess =
        excess_overlap((float)gap, (float)radius, (float)length(widen(pair->impulse)),
                       stiffness_between(solver, body, body), solver->h);
    if (excess > 0) nudge(solver, pair->row, times(near.normal, (double)excess));
}

static void separate_from_walls(const solver_state *solver, pair_tile *tile)
{
    for (size_t k = 0; k < tile->walls.count; k++)
        if (solver->balls->rows.body[tile->walls.items[k].row].inverse_mass > 0)
            separate_from_wall(solver, &tile->walls.items[k]);
}

void separate_bodies(const solver_state *solver)
{
    run_on_tiles(solver, separate_pairs, separate_from_walls);
}
