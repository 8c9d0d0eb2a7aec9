/* The arithmetic of first.h, over the lanes that the including file has chosen. */
#include <float.h>

#include "physics/broadphase/grid_lanes.h"
#include "physics/impacts/events.h"
#include "physics/impacts/scan_kernel.h"
#include "physics/solver/constraint.h"

/* ---- The impacts ---------------------------------------------------------------------------- */

typedef struct {
    row_lanes body, end, kick;
} ball_lanes;

typedef struct {
    lanes time, left;
    lanes nx, ny, ux, uy; /* from the first ball to the second */
    lanes speed, depth;
    lane_mask met;
} meeting_lanes;

KERNEL_INLINE ball_lanes gather_balls(const ball_store *balls, const uint32_t *offsets)
{
    return (ball_lanes){rows_gather(balls->rows.body, offsets),
                        rows_gather(balls->rows.motion, offsets),
                        rows_gather(balls->kicks, offsets)};
}

/* In sums of the radii. Over a longer way in a substep, a float would lose digits of the normal. */
#define MAX_WAY 8.0f

/* The root of |d + w t|² = 1, in sums of the radii and in substeps, so that nothing overflows. */
KERNEL_INLINE meeting_lanes meet_lines(const ball_lanes *a, const ball_lanes *b, float h)
{
    meeting_lanes at = {.ux = b->kick.z - a->kick.z, .uy = b->kick.w - a->kick.w};
    const lanes end_x = b->body.x - a->body.x + (b->end.x - a->end.x),
                end_y = b->body.y - a->body.y + (b->end.y - a->end.y);
    const lanes radii = a->body.z + b->body.z, per_radii = 1 / radii;
    const lanes wx = at.ux * h * per_radii, wy = at.uy * h * per_radii;
    const lanes dx = (end_x - at.ux * h) * per_radii, dy = (end_y - at.uy * h) * per_radii;
    const lanes opening = dx * wx + dy * wy, side = dx * wy - dy * wx, squared = wx * wx + wy * wy;
    const lanes discriminant = squared - side * side;
    const lanes excess = lanes_max(dx * dx + dy * dy - 1, lanes_all(0));
    const lanes closing = lanes_sqrt(lanes_max(discriminant, lanes_all(0))) - opening;
    at.met =
        (opening < 0) & (discriminant > 0) & (excess < closing) & (squared < MAX_WAY * MAX_WAY);
    at.time = lanes_select(at.met, excess, lanes_all(0)) /
              lanes_select(at.met, closing, lanes_all(1)) * h;
    at.left = h - at.time;

    const lanes x = end_x - at.ux * at.left, y = end_y - at.uy * at.left;
    const lanes distance = lanes_sqrt(x * x + y * y + FLT_MIN);
    at.nx = x / distance;
    at.ny = y / distance;
    at.depth = radii - distance;
    return at;
}

/* A line is a chord of a parabola. Reflecting the parabola's velocity keeps the energy. */
KERNEL_INLINE void add_leads(const solver_state *solver, const uint32_t *offsets, meeting_lanes *at)
{
    float x[LANES], y[LANES];
    for (unsigned lane = 0; lane < LANES; lane++) {
        const point rate = minus(solver_acceleration(solver, row_at(offsets[SECOND_BALL + lane])),
                                 solver_acceleration(solver, row_at(offsets[lane])));
        x[lane] = (float)rate.x;
        y[lane] = (float)rate.y;
    }
    at->ux += lanes_load(x) * (at->time - solver->h / 2);
    at->uy += lanes_load(y) * (at->time - solver->h / 2);
}

/* Or by anything else but gravity. */
KERNEL_INLINE lane_mask kicked_by_contacts(const solver_state *solver, const ball_lanes *ball)
{
    return (ball->kick.x != solver->def->gravity.x * solver->h) |
           (ball->kick.y != solver->def->gravity.y * solver->h);
}

/* No less than the yield by which the queue would tell a contact from an impact. */
KERNEL_INLINE lanes most_yield(const solver_state *solver, const ball_lanes *a, const ball_lanes *b,
                               const meeting_lanes *at, lanes restitution)
{
    const lanes radius = lanes_min(a->body.z, b->body.z), inverse_h = lanes_all(solver->inverse_h);
    const lanes pull = (b->kick.x - a->kick.x) * at->nx + (b->kick.y - a->kick.y) * at->ny;
    const lanes loss = lanes_select(kicked_by_contacts(solver, a) & kicked_by_contacts(solver, b),
                                    1 - restitution, lanes_all(0));
    return contact_yield(lanes_abs(pull), at->depth, radius, inverse_h) +
           held_yield(loss) * radius * inverse_h +
           2 * RESOLUTION * (taxicab(a->kick.z, a->kick.w) + taxicab(b->kick.z, b->kick.w));
}

typedef struct {
    lanes restitution, friction;
} surface_lanes;

KERNEL_INLINE surface_lanes surfaces_between(const solver_state *solver, const uint32_t *offsets)
{
    const carom_world_def *def = solver->def;
    if (!solver->balls->has_materials)
        return (surface_lanes){lanes_all(def->restitution), lanes_all(def->friction)};
    float restitution[LANES], friction[LANES];
    for (unsigned lane = 0; lane < LANES; lane++) {
        const carom_material *a = ball_material(solver->balls, row_at(offsets[lane])),
                             *b = ball_material(solver->balls, row_at(offsets[SECOND_BALL + lane]));
        restitution[lane] = restitution_between(a, b, def->restitution);
        friction[lane] = friction_between(a, b, def->friction);
    }
    return (surface_lanes){lanes_load(restitution), lanes_load(friction)};
}

KERNEL_INLINE lanes lanes_within_limit(lanes values)
{
    return lanes_clamp(values, lanes_all(-CAROM_MAX_MAGNITUDE), lanes_all(CAROM_MAX_MAGNITUDE));
}

/* Keeps the lines of the balls from this number on, once their velocities have changed so. */
KERNEL_INLINE void bend_lines(const impact_band *band, uint32_t number, const ball_lanes *ball,
                              lanes left, lanes change_x, lanes change_y)
{
    const first_impacts *firsts = &band->firsts;
    const lanes vx = lanes_within_limit(ball->kick.z + change_x),
                vy = lanes_within_limit(ball->kick.w + change_y);
    const lanes end_x = ball->end.x + change_x * left, end_y = ball->end.y + change_y * left;
    rows_put(&firsts->ends.items[number], (row_lanes){end_x, end_y, vx, vy});
    rows_put(&firsts->homes.items[number],
             (row_lanes){ball->body.x, ball->body.y, ball->body.z, left});

    const lanes half_x = vx * left / 2, half_y = vy * left / 2;
    const lanes middle_x = end_x - half_x, middle_y = end_y - half_y;
    const lanes x = ball->body.x + middle_x, y = ball->body.y + middle_y;
    const lanes span = ball->body.z + lanes_sqrt(half_x * half_x + half_y * half_y) +
                       2 * RESOLUTION * (taxicab(x, y) + ball->body.z);
    const lanes reach = span + band->leash;
    lanes_store(&OF_BALL(firsts, x, number), x);
    lanes_store(&OF_BALL(firsts, y, number), y);
    lanes_store(&OF_BALL(firsts, span, number), span);
    lanes_store(&OF_BALL(firsts, extent, number),
                span + lanes_sqrt(middle_x * middle_x + middle_y * middle_y));
    lanes_store_integers(&OF_BALL(firsts, cell, number), grid_keys_at(band->search.grid, x, y));
    lanes_store_integers(&OF_BALL(firsts, low, number),
                         grid_keys_at(band->search.grid, x - reach, y - reach));
    lanes_store_integers(&OF_BALL(firsts, high, number),
                         grid_keys_at(band->search.grid, x + reach, y + reach));
    lanes_store_integers(&OF_BALL(firsts, pressed, number), kicked_by_contacts(band->solver, ball));
}

KERNEL_INLINE void strike_pairs(const impact_band *band, uint32_t pair)
{
    const solver_state *solver = band->solver;
    const first_impacts *firsts = &band->firsts;
    const uint32_t *offsets = &OF_BALL(firsts, offset, pair);
    const ball_lanes a = gather_balls(band->balls, offsets),
                     b = gather_balls(band->balls, offsets + SECOND_BALL);
    meeting_lanes at = meet_lines(&a, &b, solver->h);
    const lanes on_lines = -(at.ux * at.nx + at.uy * at.ny);
    if (band->balls->accelerated) add_leads(solver, offsets, &at);
    at.speed = -(at.ux * at.nx + at.uy * at.ny);
    const surface_lanes surfaces = surfaces_between(solver, offsets);

    const lanes inverse_mass = a.body.w + b.body.w;
    const lane_mask sure = at.met & (inverse_mass > 0) &
                           (at.speed > most_yield(solver, &a, &b, &at, surfaces.restitution));
    const lanes speed = lanes_select(sure, at.speed, lanes_all(0));
    /* Twice the gap at which they touch, with what a float loses of their way. */
    const lanes doubt =
        4 * RESOLUTION *
        (taxicab(a.body.x, a.body.y) + (a.body.z + b.body.z) + taxicab(at.ux, at.uy) * solver->h);
    /* A pair that is left to the queue may touch at once, and so keeps its balls from all others.
     */
    lanes_store(&OF_PAIR(firsts, time, pair), lanes_select(sure, at.time, lanes_all(INFINITY)));
    lanes_store(&OF_PAIR(firsts, early, pair),
                lanes_select(sure, at.time - doubt / lanes_max(on_lines, lanes_all(FLT_MIN)),
                             lanes_all(0)));

    /* Along p = n / side, the impulse -(1 + e) u·p / p·p keeps the energy however n and the shares
     * were rounded. Along n it would drift, since a float near 1 is more often rounded down. */
    const lanes side =
        lanes_select(sure, lanes_max(lanes_abs(at.nx), lanes_abs(at.ny)), lanes_all(1));
    const lanes px = at.nx / side, py = at.ny / side;
    const lanes whole = lanes_max(inverse_mass, lanes_all(FLT_MIN));
    const lanes back = a.body.w / whole, forth = b.body.w / whole;
    const lanes ax = px * back, ay = py * back, bx = px * forth, by = py * forth;
    const lanes response = (px * ax + py * ay) + (px * bx + py * by);
    const lanes push = -(1 + surfaces.restitution) * (at.ux * px + at.uy * py) /
                       lanes_select(sure, response, lanes_all(1));
    const lanes normal = (1 + surfaces.restitution) * speed;
    lanes friction = lanes_all(0);
    if (solver->rough) {
        const lanes rims = rows_gather(band->balls->rows.spin, offsets).w +
                           rows_gather(band->balls->rows.spin, offsets + SECOND_BALL).w;
        friction = solve_friction(friction, at.nx * at.uy - at.ny * at.ux - rims,
                                  surfaces.friction * normal);
    }
    lanes_store(&OF_PAIR(firsts, nx, pair), at.nx);
    lanes_store(&OF_PAIR(firsts, ny, pair), at.ny);
    lanes_store(&OF_PAIR(firsts, speed, pair), speed);
    lanes_store(&OF_PAIR(firsts, normal_impulse, pair), normal);
    lanes_store(&OF_PAIR(firsts, friction_impulse, pair), friction);
    lanes_store(&OF_BALL(firsts, rim_change, pair), (float)-RIM_SHARE * friction * back);
    lanes_store(&OF_BALL(firsts, rim_change, pair + SECOND_BALL),
                (float)-RIM_SHARE * friction * forth);
    const lanes shear = friction * side;
    bend_lines(band, pair, &a, at.left, ay * shear - ax * push, -(ax * shear) - ay * push);
    bend_lines(band, pair + SECOND_BALL, &b, at.left, bx * push - by * shear,
               bx * shear + by * push);
}

static void strike_first(const impact_band *band)
{
    for (uint32_t block = 0; block < band->firsts.blocks.count; block++)
        FOR_LANES (lane) strike_pairs(band, block * BLOCK_BALLS + lane);
}

/* ---- What the new lines may meet ------------------------------------------------------------ */

enum { LOOK_BATCH = 256, LOOK_ROOM = LOOK_BATCH + 2 * MIN_PARTNERS + SCAN_OVERRUN };

/* Struck balls, as offsets, each with another that is near it. */
typedef struct {
    uint32_t own[LOOK_ROOM], other[LOOK_ROOM];
    float least_approach[LOOK_ROOM];
} near_list;

/* Has the queue follow the balls that may meet the others: on the lines that their rows hold, or
 * else on those after their own impacts, by whose numbers they then go. */
KERNEL_INLINE void test_near(impact_band *band, near_list *near, uint32_t count, bool struck)
{
    first_impacts *firsts = &band->firsts;
    lanes_store_integers(near->own + count, (lane_integers){0});
    lanes_store_integers(near->other + count, (lane_integers){0});
    lanes_store(near->least_approach + count, lanes_all(0));
    for (uint32_t k = 0; k < count; k += LANES) {
        uint32_t offsets[LANES];
        lanes_store_integers(offsets, lanes_load_integers(near->other + k) * ROW_SIZE);
        const row_lanes home = rows_gather(firsts->homes.items, near->own + k),
                        end = rows_gather(firsts->ends.items, near->own + k);
        const row_lanes body = struck ? rows_gather(firsts->homes.items, offsets)
                                      : rows_gather(band->balls->rows.body, offsets);
        const row_lanes other =
            rows_gather(struck ? firsts->ends.items : band->balls->rows.motion, offsets);
        const row_lanes velocity = struck ? other : rows_gather(band->balls->kicks, offsets);
        const lanes ux = velocity.z - end.z, uy = velocity.w - end.w;
        const lanes left = home.w;
        const lanes x = body.x - home.x + (other.x - end.x) - ux * left,
                    y = body.y - home.y + (other.y - end.y) - uy * left;
        const lanes least = lanes_load(near->least_approach + k) * lanes_min(body.z, home.z);
        const lanes radii = with_doubt(body.z + home.z, taxicab(home.x, home.y) + band->leash);
        unsigned bits = lanes_bits(may_meet_within(x, y, ux, uy, radii, least, left));
        if (struck) bits &= lanes_bits(left <= body.w); /* the later of the two looks */
        FOR_BITS (lane, bits & first_lanes(count - k))
            band_follow(band, row_at(near->own[k + lane]),
                        struck ? row_at(OF_BALL(firsts, offset, near->other[k + lane]))
                               : near->other[k + lane]);
    }
}

static void test_near_lines(impact_band *band, near_list *near, uint32_t count)
{
    test_near(band, near, count, false);
    uint32_t struck = 0;
    for (uint32_t k = 0; k < count; k++) {
        const uint32_t mark = band->path_of.items[near->other[k]];
        near->own[struck] = near->own[k];
        near->other[struck] = mark & ~FIRST_MARK;
        near->least_approach[struck] = near->least_approach[k];
        struck += mark >= FIRST_MARK;
    }
    test_near(band, near, struck, true);
}

static void look_ahead(impact_band *band)
{
    first_impacts *firsts = &band->firsts;
    const reach_columns reaches = band->balls->reaches;
    const uint32_t *marks = band->path_of.items, *starts = grid_row_starts(band->search.grid, 0);
    const size_t row_length = band->search.grid->row_length;
    const float leash = band->leash, least_held = least_held_approach(band->solver);
    near_list near;
    uint32_t count = 0;
    for (size_t k = 0; k < 2 * firsts->taken.count; k++) {
        const uint32_t ball = firsts->taken.items[k / 2] + (k % 2 ? SECOND_BALL : 0);
        const first_block *block = &firsts->blocks.items[ball / BLOCK_BALLS];
        const size_t own = ball % BLOCK_BALLS, row = row_at(block->offset[own]);
        if (!(block->extent[own] < min_f(leash, reaches.wall_room[row]))) {
            band_follow(band, ball, NO_ROW);
            continue;
        }
        const lanes x = lanes_all(block->x[own]), y = lanes_all(block->y[own]),
                    reach = lanes_all(block->span[own] + leash);
        const lanes least = lanes_all(
            least_held * (float)((block->pressed[own] != 0) & !band->balls->on_wall[row]));
        const int32_t pair = (int32_t)(FIRST_MARK | ball | SECOND_BALL);
        const uint32_t low = block->low[own], high = block->high[own], most = count + MIN_PARTNERS;
        const uint32_t *left =
            starts + (low >> KEY_ROW_SHIFT) * row_length + (low & KEY_COLUMN_MASK);
        const size_t across = ((high - low) & KEY_COLUMN_MASK) + 1;
        for (uint32_t lines = (high - low) >> KEY_ROW_SHIFT;; lines--, left += row_length) {
            size_t begin = left[0];
            const size_t end = left[across];
            do {
                const lanes dx = lanes_load(reaches.x + begin) - x,
                            dy = lanes_load(reaches.y + begin) - y;
                const unsigned bits =
                    lanes_bits((dx * dx + dy * dy < reach * reach) &
                               ((lanes_load_integers(marks + begin) | SECOND_BALL) != pair)) &
                    first_lanes(end - begin);
                lanes_list(near.other + count, (uint32_t)begin, bits);
                lanes_store_integers(near.own + count,
                                     (lane_integers){0} + (int32_t)(ball * ROW_SIZE));
                lanes_store(near.least_approach + count, least);
                count += count_bits(bits);
                begin += LANES;
            } while (__builtin_expect(begin < end && count < most, 0));
            if (lines == 0 || count >= most) break;
        }
        if (count >= most) {
            band_follow(band, ball, NO_ROW);
            count = most - MIN_PARTNERS;
        }
        if (count < LOOK_BATCH) continue;
        test_near_lines(band, &near, count);
        count = 0;
    }
    test_near_lines(band, &near, count);
}
