#include "physics/contacts/wall_contacts.h"

#include "physics/bodies/material.h"
#include "physics/solver/constraint.h"
#include "physics/solver/wall_guard.h"

#define IN_LANE(member) AT_LANE(tile->wall_blocks, member, lane)

bool ball_fills_ring(const wall *ring, closest_point near, double radius)
{
    return ring->shape.kind == SHAPE_RING && near.curvature <= 0 &&
           ring->shape.radius - ring->shape.rounding <= radius * (1 + (double)FINE_TOLERANCE);
}

/* ---- Before and after a run ----------------------------------------------------------------- */

static void warm_start_wall(const solver_state *solver, const wall_pair *pair)
{
    const ball_store *balls = solver->balls;
    if (!bears_load(pair->impulse)) return;
    balls->on_wall[pair->row] = true;
    balls->kicks[pair->row].x += pair->impulse.x;
    balls->kicks[pair->row].y += pair->impulse.y;
    if (!solver->rough) return;
    const float half = RIM_SHARE * (pair->friction - pair->rolling) / 2;
    balls->rows.spin[pair->row].rim -= half;
    balls->rows.spin[pair->row].last_rim += half;
}

/* The idle row stands clear of a wall that never needs measuring. */
static void clear_block(wall_block *block, uint32_t idle_row)
{
    *block = (wall_block){0};
    for (int lane = 0; lane < BLOCK_LANES; lane++) {
        block->pair[lane] = NO_ROW;
        block->offset[lane] = idle_row * ROW_SIZE;
        block->radius[lane] = block->nx[lane] = block->gap[lane] = block->range[lane] = 1;
    }
}

static void fill_lane(const solver_state *solver, pair_tile *tile, size_t lane, uint32_t index)
{
    const ball_store *balls = solver->balls;
    const wall_pair *pair = &tile->walls.items[index];
    const wall *of = walls_at(solver->walls, pair->wall);
    if (lane % BLOCK_LANES == 0)
        clear_block(&tile->wall_blocks.items[lane / BLOCK_LANES], tile->idle_row);
    IN_LANE(pair) = index;
    IN_LANE(offset) = pair->row * ROW_SIZE;
    IN_LANE(radius) = balls->rows.body[pair->row].radius;
    IN_LANE(in_zone) = box_holds_home(solver->broad.zone, balls->rows.body[pair->row]);
    tile->walls_in_zone |= IN_LANE(in_zone) != 0;
    IN_LANE(travel) = (float)(of->travel * solver->substep * solver->def->steps_per_second);
    IN_LANE(px) = pair->impulse.x;
    IN_LANE(py) = pair->impulse.y;
    IN_LANE(friction) = pair->friction;
    IN_LANE(rolling) = pair->rolling;
    IN_LANE(range) = 0;
    if (!solver->rough) return;
    IN_LANE(coefficient) =
        friction_between(ball_material(balls, pair->row), &of->def.material, solver->def->friction);
    IN_LANE(rolling_coefficient) =
        ball_rolling_friction(balls, pair->row, of->def.has_rolling_friction,
                              of->def.rolling_friction, solver->def->rolling_friction);
}

/* Puts one ball's pairs in the order of solving, and returns the first. Those that bear a load
 * lead, so that one which lets go hands it on whole. */
static uint32_t chain_pairs(wall_pair *pairs, uint32_t begin, uint32_t end)
{
    uint32_t first = NO_ROW;
    for (int loaded = 0; loaded <= 1; loaded++) {
        for (uint32_t k = end; k-- > begin;) {
            if (bears_load(pairs[k].impulse) != loaded) continue;
            pairs[k].next = first;
            pairs[k].shared = end - begin > 1;
            first = k;
        }
    }
    return first;
}

static size_t pad_lanes(size_t count) { return blocks_for(count) * BLOCK_LANES; }

/* No block has a ball twice: each ball's first pair comes first, then each second one, and so on.
 */
void start_wall_contacts(const solver_state *solver, pair_tile *tile)
{
    wall_pair *pairs = tile->walls.items;
    size_t filled = 0;
    tile->walls_in_zone = false;
    for (uint32_t begin = 0, end = 0; begin < tile->walls.count; begin = end) {
        for (; end < tile->walls.count && pairs[end].row == pairs[begin].row; end++)
            warm_start_wall(solver, &pairs[end]);
        if (solver->balls->rows.body[pairs[begin].row].inverse_mass > 0)
            fill_lane(solver, tile, filled++, chain_pairs(pairs, begin, end));
    }
    for (size_t lane = 0; lane < filled; lane = pad_lanes(lane)) {
        const size_t end = filled;
        for (filled = pad_lanes(filled); lane < end; lane++)
            if (pairs[IN_LANE(pair)].next != NO_ROW)
                fill_lane(solver, tile, filled++, pairs[IN_LANE(pair)].next);
    }
    tile->wall_blocks.count = filled / BLOCK_LANES;
}

void store_wall_contacts(const pair_tile *tile)
{
    for (size_t lane = 0; lane < tile->wall_blocks.count * BLOCK_LANES; lane++) {
        if (IN_LANE(pair) == NO_ROW) continue;
        wall_pair *pair = &tile->walls.items[IN_LANE(pair)];
        pair->impulse = (carom_vec2){IN_LANE(px), IN_LANE(py)};
        pair->friction = IN_LANE(friction);
        pair->rolling = IN_LANE(rolling);
        pair->held = IN_LANE(held) != 0;
    }
}

/* ---- In a substep --------------------------------------------------------------------------- */

/* The search for a seam is spared where the ball cannot touch the wall. */
static wall_touch touch_of(const solver_state *solver, const pair_tile *tile, size_t lane,
                           const wall *of, point place, closest_point near)
{
    const double radius = (double)IN_LANE(radius);
    if (ball_fills_ring(of, near, radius)) return TOUCH_ALL_ROUND;
    const uint32_t row = row_at(IN_LANE(offset));
    const motion_row *motion = &solver->balls->rows.motion[row];
    const float closing = (fabsf(motion->vx) + fabsf(motion->vy)) * solver->h + IN_LANE(travel);
    const bool seam =
        tile->walls.items[IN_LANE(pair)].shared &&
        (bears_load((carom_vec2){IN_LANE(px), IN_LANE(py)}) || IN_LANE(gap) <= closing) &&
        wall_is_seam(walls_of_ball(solver, row), of, near, place, radius, 0);
    return seam ? TOUCH_AT_SEAM : TOUCH_ON_A_SIDE;
}

static void measure_motion(const solver_state *solver, const pair_tile *tile, size_t lane,
                           const wall *of, point place, closest_point near)
{
    const sweep *motion = &of->sweep;
    const double radius = (double)IN_LANE(radius), inverse_h = (double)solver->inverse_h;
    const point tangent = quarter_turn(near.normal),
                way = IN_LANE(touch) == TOUCH_ALL_ROUND
                          ? motion->move
                          : wall_move_at(of, along(place, near.normal, -radius), 0);
    IN_LANE(advance) = (float)(dot(way, near.normal) * inverse_h);
    IN_LANE(belt) = (float)(dot(way, tangent) * inverse_h);
    IN_LANE(rim) = (float)(motion->turn * radius * inverse_h);
    /* The centre of curvature moves with the wall, but does not share its turning. */
    const bool flat = near.curvature == 0;
    const double carried =
        flat ? dot(motion->move, tangent)
             : dot(wall_move_at(of, place, 0), tangent) - motion->turn / near.curvature;
    IN_LANE(carried) = (float)(carried * inverse_h);
    IN_LANE(tilt) = flat ? (float)motion->turn : 0;
}

void measure_wall_lane(const solver_state *solver, const pair_tile *tile, size_t lane)
{
    const wall_pair *pair = &tile->walls.items[IN_LANE(pair)];
    const wall *of = walls_at(solver->walls, pair->wall);
    const ball_rows *rows = &solver->balls->rows;
    const point place = ball_exact_position(rows, pair->row);
    const double radius = (double)IN_LANE(radius);
    const double most_curvature = 1 / ((double)RESOLUTION * radius); /* on a very corner */
    closest_point near;
    shape_find_closest_point(&of->shape, &of->sweep.start, wall_image(of, place), &near);
    IN_LANE(from_x) = rows->motion[pair->row].x;
    IN_LANE(from_y) = rows->motion[pair->row].y;
    IN_LANE(nx) = (float)near.normal.x;
    IN_LANE(ny) = (float)near.normal.y;
    IN_LANE(gap) = (float)(near.distance - radius);
    IN_LANE(curvature) = (float)clamp_d(near.curvature, -most_curvature, most_curvature);
    IN_LANE(touch) = touch_of(solver, tile, lane, of, place, near);
    if (of->moving) measure_motion(solver, tile, lane, of, place, near);

    const bool may_be_seam = pair->shared && near.curvature > 0;
    const bool steady =
        of->travel == 0 && !wraps(of->period) && !may_be_seam && IN_LANE(touch) == TOUCH_ON_A_SIDE;
    /* Well short of the centre of curvature, where there is no normal; and within a radius, so that
     * a float keeps the gap as well as it does the ball's offset. */
    IN_LANE(range) = steady ? (float)min_d(near.range / 2, radius) : 0;
}
