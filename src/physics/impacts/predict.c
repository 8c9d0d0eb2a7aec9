#include "physics/impacts/predict.h"

#include <stdlib.h>

#include "physics/bodies/material.h"
#include "physics/impacts/handover.h"
#include "physics/impacts/outliers.h"
#include "physics/simd/double.h"
#include "physics/solver/constraint.h"
#include "physics/solver/wall_guard.h"

static const ball_path *path_if_any(const impact_band *band, uint32_t row)
{
    static const ball_path untouched;
    const uint32_t path = band->path_of.items[row];
    return path ? &band->paths.items[path - 1] : &untouched;
}

static inline ball_line present_line(const impact_band *band, uint32_t row)
{
    const uint32_t path = band->path_of.items[row];
    return path ? band->paths.items[path - 1].line : line_of_row(band, row);
}

static point kick_of(const impact_band *band, uint32_t row)
{
    return widen((carom_vec2){band->balls->kicks[row].x, band->balls->kicks[row].y});
}

static double resolution_of(point velocity)
{
    return (double)RESOLUTION * (fabs(velocity.x) + fabs(velocity.y));
}

/* Whether other balls press on the ball. Its kick tells, unless a wall has had a share in that. */
static bool is_pressed(const impact_band *band, uint32_t row)
{
    const ball_store *balls = band->balls;
    const carom_vec2 rate =
        ball_acceleration(balls, balls->rows.slot[row], band->solver->def->gravity);
    const float h = band->solver->h;
    return !balls->on_wall[row] &&
           (balls->kicks[row].x != rate.x * h || balls->kicks[row].y != rate.y * h);
}

/* What a pair has been through. */
typedef struct {
    int held;      /* how many of its balls others press on */
    bool again;    /* one has been struck in this substep, */
    double change; /* which changed a velocity by so much at most */
    double strain;
} pair_history;

static double change_of(const impact_band *band, const ball_path *path)
{
    if (!path->impacts) return 0;
    const kick_row *kick = &band->balls->kicks[path->row];
    return fabs(path->line.velocity.x - (double)kick->last_vx) +
           fabs(path->line.velocity.y - (double)kick->last_vy);
}

/* What a pair yields beyond contact_yield, where `pace` is its smaller radius over the substep.
 * That ends an endless series of impacts. At a restitution below 1 it is an inelastic collapse,
 * which is followed until little is left of what began it; else only the bounds on work end it. */
static double further_yield(const impact_band *band, float restitution, pair_history past,
                            double pace)
{
    const double loss = (double)(1 - restitution * band->solver->def->speed_kept_per_collision);
    const double cube = past.strain * past.strain * past.strain, bounded = cube * cube / 2 * pace;
    if (past.held + past.again >= 2) return held_yield(loss) * pace + bounded;
    return loss * min_d((double)FINE_TOLERANCE * pace, (double)TOLERANCE / 4 * past.change) +
           bounded;
}

/* ---- Two balls ------------------------------------------------------------------------------ */

/* Whether the neighbour list holds the pair, so that it can be a contact. */
static bool is_listed(const impact_band *band, uint32_t a, uint32_t b)
{
    const reach_columns *reaches = &band->balls->reaches;
    carom_vec2 way = {reaches->x[b] - reaches->x[a], reaches->y[b] - reaches->y[a]};
    if (band->wrapped) way = narrow(shortest_way(widen(way), band->period));
    const float near = reaches->radius[a] + reaches->radius[b];
    return way.x * way.x + way.y * way.y < near * near;
}

/* How two balls meet. */
typedef struct {
    point normal;
    double time, speed, depth;
    double radius; /* the smaller */
} ball_meeting;

static bool is_impact(const impact_band *band, row_pair rows, const ball_meeting *at,
                      double resolution)
{
    const solver_state *solver = band->solver;
    const ball_path *a = path_if_any(band, rows.first), *b = path_if_any(band, rows.second);
    const double pull =
        fabs(dot(minus(kick_of(band, rows.second), kick_of(band, rows.first)), at->normal));
    const bool listed = is_listed(band, rows.first, rows.second);
    const double inverse_h = (double)solver->inverse_h;
    double yield = resolution +
                   contact_yield(pull, listed ? at->depth * (double)solver_depth_share(solver) : 0,
                                 at->radius, inverse_h);
    const bool again = a->impacts || b->impacts;
    const int held =
        listed || again ? is_pressed(band, rows.first) + is_pressed(band, rows.second) : 0;
    if (again || held == 2) {
        const float restitution =
            restitution_between(ball_material(band->balls, rows.first),
                                ball_material(band->balls, rows.second), solver->def->restitution);
        yield +=
            further_yield(band, restitution,
                          (pair_history){held, again, max_d(change_of(band, a), change_of(band, b)),
                                         max_d(path_strain(a), path_strain(b))},
                          at->radius * inverse_h);
    }
    if (!band->balls->accelerated) return at->speed > yield;
    const point rate =
        minus(solver_acceleration(solver, rows.second), solver_acceleration(solver, rows.first));
    return at->speed - dot(rate, at->normal) * (at->time - band->h / 2) > yield;
}

/* Reckons from the later of the two lines' beginnings, and alike from either ball, so that it does
 * not matter who finds the pair, or when. */
static void predict_meeting(impact_band *band, row_pair rows, const ball_line *a,
                            const ball_line *b, instant now)
{
    const double since =
        max_d(path_if_any(band, rows.first)->struck, path_if_any(band, rows.second)->struck);
    const point from = line_at(a, since), to = line_at(b, since);
    const point velocity = minus(b->velocity, a->velocity);
    point apart = minus(to, from);
    if (band->wrapped)
        apart = minus(apart, whole_turns(along(apart, velocity, now.time - since), band->period));
    const double radii = a->radius + b->radius, opening = dot(apart, velocity),
                 side = cross(apart, velocity);
    const double discriminant = dot(velocity, velocity) * radii * radii - side * side;
    if (!(opening < 0 && discriminant > 0)) return;

    ball_meeting at = {.time = since, .radius = min_d(a->radius, b->radius)};
    const double excess = dot(apart, apart) - radii * radii;
    const double touching = touching_gap(times(plus(from, to), 0.5), at.radius);
    if (excess > 2 * radii * touching) {
        const double root = sqrt(discriminant), delay = excess / (root - opening),
                     per_radii = 1 / radii;
        at.normal = times(along(apart, velocity, delay), per_radii);
        at.speed = root * per_radii;
        if ((since + delay - band->h) * at.speed > touching) return;
        at.time = min_d(since + delay, band->h);
    } else {
        const double distance = length(apart);
        at.normal = times(apart, 1 / distance);
        at.speed = -dot(velocity, at.normal);
        at.depth = radii - distance;
    }
    if (at.time < now.time || balls_pass(band->balls, rows.first, rows.second) ||
        !is_impact(band, rows, &at, resolution_of(a->velocity) + resolution_of(b->velocity)))
        return;
    const uint32_t first = band_path(band, rows.first), second = band_path(band, rows.second);
    band_schedule(band, EVENT_BALL, first, second,
                  (instant){at.time, at.time == now.time ? now.round : 0});
}

void predict_pair(impact_band *band, row_pair pair)
{
    const ball_line a = present_line(band, pair.first), b = present_line(band, pair.second);
    predict_meeting(band, pair, &a, &b, (instant){0});
}

/* A ball from now to the end of the substep. */
typedef struct {
    point place, velocity;
    double reach, now, twice_left;
} line_ahead;

static inline bool may_meet(const impact_band *band, const line_ahead *own, const ball_line *other)
{
    const point apart = band_way(band, own->place, line_at(other, own->now));
    const double opening = dot(apart, minus(other->velocity, own->velocity)),
                 near = own->reach + other->radius;
    return max_d(opening, dot(apart, apart) + opening * own->twice_left - near * near) < 0;
}

static bool may_meet_marked(const impact_band *band, const line_ahead *own, uint32_t row,
                            instant now)
{
    const uint32_t mark = band->path_of.items[row];
    const ball_line after = first_line(band, mark);
    if (may_meet(band, own, &after)) return true;
    if (first_is_past(band, mark, now)) return false;
    const ball_line before = line_of_row(band, row);
    return may_meet(band, own, &before);
}

static void predict_candidates(impact_band *band, uint32_t path, instant now)
{
    const uint32_t row = band->paths.items[path].row;
    const ball_line own = band->paths.items[path].line;
    const point place = line_at(&own, now.time);
    const line_ahead ahead = {place, own.velocity, own.radius + 2 * touching_gap(place, own.radius),
                              now.time, 2 * (band->h - now.time)};
    for (size_t k = 0; k < band->candidates.count; k++) {
        const uint32_t other_row = band->candidates.items[k];
        if (other_row == row) continue;
        if (band->path_of.items[other_row] >= FIRST_MARK) {
            if (!may_meet_marked(band, &ahead, other_row, now)) continue;
            first_hand_over(band, other_row, now);
        }
        const ball_line other = present_line(band, other_row);
        if (may_meet(band, &ahead, &other))
            predict_meeting(band, (row_pair){row, other_row}, &own, &other, now);
    }
}

/* ---- A ball and a wall ---------------------------------------------------------------------- */

/* Where a ball's line runs into a wall. */
typedef struct {
    double time;
    point place;
    closest_point near;
} wall_meeting;

/* For a ball of this radius; false where it misses. */
static bool cast_line(const impact_band *band, const ball_line *line, const wall *target,
                      double now, double radius, wall_meeting *at)
{
    const cast_input path = {line_at(line, now), line_at(line, band->h), now / band->h, radius};
    const double fraction = wall_cast(target, &path);
    if (fraction > 1) return false;
    at->time = fraction > path.fraction ? clamp_d(fraction * band->h, now, band->h) : now;
    at->place = line_at(line, at->time);
    at->near = wall_nearest_at(target, at->place, fraction);
    return true;
}

static point velocity_against(const impact_band *band, const ball_line *line, const wall *target,
                              const wall_meeting *at)
{
    const point touched = along(at->place, at->near.normal, -line->radius);
    return along(line->velocity, wall_move_at(target, touched, at->time / band->h), -1 / band->h);
}

static bool is_wall_impact(const impact_band *band, uint32_t row, const ball_line *line,
                           const wall *target, const wall_meeting *at)
{
    const solver_state *solver = band->solver;
    const ball_path *path = path_if_any(band, row);
    const point normal = at->near.normal, relative = velocity_against(band, line, target, at);
    /* A hollow comes up to meet the ball, which counts as long as the hops stay within tolerance.
     */
    const double slide = cross(normal, along(line->velocity, target->sweep.move, -1 / band->h));
    const double inward = slide * slide * max_d(-at->near.curvature, 0);
    const double pull =
        fabs(dot(kick_of(band, row), normal)) +
        min_d(inward * band->h, sqrt(2 * (double)TOLERANCE * line->radius * inward));
    const double depth =
        path->stray ? 0 : (line->radius - at->near.distance) * (double)solver_depth_share(solver);
    double yield =
        resolution_of(line->velocity) + contact_yield(pull, depth, line->radius, 1 / band->h);
    if (path->impacts) {
        const float restitution = restitution_between(
            ball_material(band->balls, row), &target->def.material, solver->def->restitution);
        yield += further_yield(
            band, restitution,
            (pair_history){is_pressed(band, row), true, change_of(band, path), path_strain(path)},
            line->radius / band->h);
    }
    /* The line is a chord of a parabola, whose velocity is the true one. */
    const point true_velocity =
        along(relative, solver_acceleration(solver, row), at->time - band->h / 2);
    return -dot(true_velocity, normal) > yield &&
           !wall_is_seam(walls_of_ball(solver, row), target, at->near, at->place, line->radius,
                         at->time / band->h);
}

static void schedule_wall(impact_band *band, wall_approach approach, const ball_line *line,
                          const wall_meeting *at, instant now)
{
    const wall *target = walls_at(band->solver->walls, approach.wall);
    const double speed = -dot(velocity_against(band, line, target, at), at->near.normal);
    const bool at_once =
        at->time == now.time ||
        (speed > 0 && (at->time - now.time) * speed < touching_gap(at->place, line->radius) &&
         length(line->velocity) * (at->time - now.time) < (double)TOLERANCE * line->radius);
    band_schedule(band, EVENT_WALL, band_path(band, approach.row), approach.wall,
                  at_once ? now : (instant){at->time, 0});
}

static void predict_wall(impact_band *band, wall_approach approach, instant now)
{
    if (path_if_any(band, approach.row)->anchor ||
        band->balls->rows.body[approach.row].inverse_mass == 0)
        return;
    const wall *target = walls_at(band->solver->walls, approach.wall);
    const ball_line line = present_line(band, approach.row);
    wall_meeting at = {now.time, line_at(&line, now.time)};
    if (approach.held) {
        at.near = wall_nearest_at(target, at.place, 0);
    } else if (!cast_line(band, &line, target, now.time, line.radius, &at)) {
        return;
    } else if (is_wall_impact(band, approach.row, &line, target, &at)) {
        schedule_wall(band, approach, &line, &at, now);
        return;
    }

    /* What is left to a contact may sink in only so much further, there or elsewhere on the wall.
     */
    const double core = min_d(at.near.distance, line.radius) - 4 * (double)TOLERANCE * line.radius;
    if (core < line.radius / 2) {
        const uint32_t path = band_path(band, approach.row);
        if (path != NO_PATH) path_anchor_at(band, &band->paths.items[path], now.time);
    } else if (cast_line(band, &line, target, now.time, core, &at)) {
        schedule_wall(band, approach, &line, &at, now);
    }
}

/* The order of scheduling settles ties, so it must not be that of the tree. */
static void predict_walls(impact_band *band, uint32_t row, wall_search *search, instant now)
{
    band->near_walls.count = 0;
    for (const wall *each; (each = wall_search_next(search));)
        if (!ARRAY_PUSH(band->near_walls, walls_index_of(search->walls, each)))
            band->result->failed = true;
    if (band->near_walls.count > 1)
        qsort(band->near_walls.items, band->near_walls.count, sizeof(uint32_t), compare_u32);
    for (size_t k = 0; k < band->near_walls.count; k++)
        predict_wall(band, (wall_approach){row, band->near_walls.items[k]}, now);
}

void predict_wall_approach(impact_band *band, wall_approach approach)
{
    if (!path_if_any(band, approach.row)->stray) predict_wall(band, approach, (instant){0});
}

/* ---- A ball and all around it --------------------------------------------------------------- */

static float distance_between(carom_vec2 a, carom_vec2 b)
{
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/* Sees to it that searches find the ball anywhere in this circle. */
static void enter_in(impact_band *band, ball_path *path, circle around)
{
    if (distance_between(around.center, path->found_in.center) + around.radius <=
        path->found_in.radius)
        return;
    const ball_grid *grid = band->search.grid;
    const float down = grid->turned ? around.center.x : around.center.y;
    /* With some room to spare, so that a run of impacts need not enter it again and again. */
    around.radius += LIST_TRAVEL / 4 * band->solver->broad.plan.typical_radius;
    path->top = min_f(path->top, down - around.radius);
    path->bottom = max_f(path->bottom, down + around.radius);
    path->found_in = around;
    if (!outliers_add(band, (outlier){around, path->row, ++path->placing}))
        band->result->failed = true;
}

static float least_approach(const impact_band *band, const ball_path *path)
{
    const float least = least_held_approach(band->solver);
    return least > 0 && path->impacts && is_pressed(band, path->row) ? least : 0;
}

/* Lists the balls that the path may meet within the circle, from whose centre it now lies at
 * `offset`, and returns how many the grid has there. */
static uint32_t find_candidates(impact_band *band, const ball_path *path, circle around,
                                carom_vec2 offset, double now)
{
    const float reach = around.radius + band->leash;
    const line_scan scan = {&band->search,
                            band->balls,
                            band->path_of.items,
                            around.center,
                            reach,
                            around.radius,
                            max_partners(&band->search, reach),
                            path->row,
                            offset,
                            narrow(path->line.velocity),
                            (float)path->line.radius,
                            (float)(band->h - now),
                            least_approach(band, path)};
    band->candidates.count = 0;
    if (!ARRAY_RESERVE(band->candidates, scan.most + SCAN_OVERRUN)) {
        band->result->failed = true;
        return 0;
    }
    const uint32_t near =
        band->solver->kernels->scan_lines(&scan, band->candidates.items, &band->candidates.count);
    if (!outliers_find(band, around)) band->result->failed = true;
    return near;
}

static void predict_across_seams(impact_band *band, uint32_t index, circle around,
                                 carom_vec2 offset, instant now)
{
    const circle_images images =
        images_of(around.center, around.radius + band->leash, band->period);
    for (int k = 1; k < images.count; k++) {
        find_candidates(band, &band->paths.items[index], (circle){images.centers[k], around.radius},
                        offset, now.time);
        predict_candidates(band, index, now);
    }
}

/* Through empty space a ball looks ever farther, so that a bullet costs by what it passes. Where
 * edges wrap there is no end to that, and each look counts as work. */
static void look_again(impact_band *band, uint32_t index, uint32_t found, double time)
{
    ball_path *path = &band->paths.items[index];
    path->horizon =
        min_f(band->max_horizon,
              found < BLOCK_LANES ? 2 * path->horizon : max_f(path->horizon / 2, 2 * band->leash));
    if (path->horizon == band->max_horizon) path->work += TOLERANCE;
    if (path->work < 2 * MAX_IMPACTS || !band->wrapped)
        band_schedule(band, EVENT_HORIZON, index, 0, (instant){time, 0});
}

static void look_about(impact_band *band, uint32_t index, instant now)
{
    ball_path *path = &band->paths.items[index];
    const uint32_t row = path->row;
    const ball_line line = path->line;
    path->looks += band->h + now.time;
    const double speed = length(line.velocity);
    const bool beyond = speed * (band->h - now.time) > (double)path->horizon;
    const double until = beyond ? now.time + (double)path->horizon / speed : band->h;
    const point from = line_at(&line, now.time), to = line_at(&line, until),
                middle = times(plus(from, to), 0.5);
    const point turns = band->wrapped ? turns_from_world(middle, band->period) : (point){0, 0};
    const circle around = {
        narrow(minus(middle, turns)),
        (float)(line.radius + speed * (until - now.time) / 2 +
                2 * (double)RESOLUTION * (fabs(middle.x) + fabs(middle.y) + line.radius))};
    enter_in(band, path, around);
    const carom_vec2 offset = narrow(minus(minus(from, turns), widen(around.center)));
    const uint32_t found = find_candidates(band, path, around, offset, now.time);
    if (beyond)
        look_again(band, index, found, min_d(max_d(until, now.time * (1 + 0x1p-50)), band->h));
    predict_candidates(band, index, now);
    if (band->wrapped) predict_across_seams(band, index, around, offset, now);

    const body_row home = band->balls->rows.body[row];
    if (distance_between(around.center, (carom_vec2){home.x, home.y}) + around.radius <
        band->balls->reaches.wall_room[row])
        return;
    wall_search search;
    wall_search_start(&search, band->solver->walls, ball_filter(band->balls, row), from, to,
                      line.radius * (1 + (double)TOLERANCE));
    predict_walls(band, row, &search, now);
}

static void look_about_undone(impact_band *band, instant now)
{
    while (band->firsts.undone.count > 0 && !band->result->failed)
        look_about(band, band->firsts.undone.items[--band->firsts.undone.count], now);
}

void predict_path(impact_band *band, uint32_t index, instant now)
{
    look_about(band, index, now);
    look_about_undone(band, now);
}

void predict_path_with(impact_band *band, uint32_t index, uint32_t other, instant now)
{
    band->candidates.count = 0;
    if (!ARRAY_PUSH(band->candidates, other)) band->result->failed = true;
    predict_candidates(band, index, now);
    look_about_undone(band, now);
}
