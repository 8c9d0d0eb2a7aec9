/* Contacts with walls, over the lanes that the including file has chosen. */
#include "physics/contacts/contact_law.h"
#include "physics/contacts/wall_contacts.h"

/* A vector's worth of a tile's wall lanes. */
typedef struct {
    wall_block *block;
    size_t first;
} wall_slice;

#define WALL_LANES(slice, member) ((slice).block->member + (slice).first)
#define WALL_LOAD(slice, member) lanes_load(WALL_LANES(slice, member))

KERNEL_INLINE wall_slice wall_slice_at(const pair_tile *tile, size_t lane)
{
    return (wall_slice){&tile->wall_blocks.items[lane / BLOCK_LANES], lane % BLOCK_LANES};
}

KERNEL_INLINE lane_mask in_zone(wall_slice in)
{
    return lanes_load_integers(WALL_LANES(in, in_zone)) != 0;
}

typedef struct {
    contact_manifold at;
    lanes curvature;
    lanes wall_vx, wall_vy;
} wall_lanes;

/* From where the wall was measured, the way d leads to the normal m / |m|, with m = n + κ d, and
 * widens the gap by (|m| - 1) / κ = d·(n + m) / (|m| + 1). That holds for a flat face too. */
KERNEL_INLINE wall_lanes follow_surface(wall_slice in, row_lanes motion)
{
    const lanes dx = motion.x - WALL_LOAD(in, from_x), dy = motion.y - WALL_LOAD(in, from_y);
    const lanes nx = WALL_LOAD(in, nx), ny = WALL_LOAD(in, ny),
                curvature = WALL_LOAD(in, curvature);
    const lanes mx = nx + curvature * dx, my = ny + curvature * dy;
    const lanes size = lanes_sqrt(mx * mx + my * my), per_size = 1 / size;
    wall_lanes on = {{mx * per_size, my * per_size,
                      WALL_LOAD(in, gap) + (dx * (nx + mx) + dy * (ny + my)) / (size + 1),
                      WALL_LOAD(in, radius)},
                     curvature * per_size};
    const lanes advance = WALL_LOAD(in, advance), belt = WALL_LOAD(in, belt);
    on.wall_vx = advance * on.at.nx - belt * on.at.ny;
    on.wall_vy = advance * on.at.ny + belt * on.at.nx;
    on.at.ux = motion.z - on.wall_vx;
    on.at.uy = motion.w - on.wall_vy;
    return on;
}

/* How fast the gap opens, in the mean over the substep, beyond what the normal's part of the
 * velocity says: a hollow comes up to meet a ball that slides along it. With this, and an impulse
 * along the normal at the start, sliding is symplectic and keeps its energy, as in SHAKE. `turn` is
 * the angle that the normal turns by. */
KERNEL_INLINE lanes opening_by_bend(wall_slice in, lanes slide, lanes turn, lanes curvature)
{
    const lanes rise =
        lanes_select(curvature < 0, 1 + lanes_min(turn * turn, lanes_all(1)) / 4, lanes_all(1));
    return slide * (WALL_LOAD(in, tilt) + turn * rise / 2);
}

/* A hollow presses on a ball that slides along it, and meets even one that is leaving. That counts
 * as long as the hops stay within tolerance. */
KERNEL_INLINE lane_mask strikes_wall(const solver_state *solver, wall_slice in,
                                     const wall_lanes *on, lanes bend)
{
    const contact_manifold *at = &on->at;
    const row_lanes kick = rows_gather(solver->balls->kicks, WALL_LANES(in, offset));
    const lanes zero = lanes_all(0), inward = lanes_max(-2 * bend, zero);
    const lanes pull =
        lanes_min(inward, lanes_sqrt(2 * TOLERANCE * at->radius * inward * solver->inverse_h));
    const lanes opening = opening_of(at);
    const lanes before = (kick.z - on->wall_vx) * at->nx + (kick.w - on->wall_vy) * at->ny;
    const lanes turned = lanes_select(inward > 0, lanes_max(opening + before, zero), zero);
    return strikes(at->gap, opening - turned - pull / 2, before - turned + pull / 2, at->radius,
                   zero, solver_depth_share(solver), solver->inverse_h);
}

KERNEL_INLINE void turn_on_wall(const solver_state *solver, wall_slice in, row_lanes spin,
                                lanes friction, lanes load)
{
    lanes rim = spin.z - (float)RIM_SHARE * (friction - WALL_LOAD(in, friction));
    lanes_store(WALL_LANES(in, friction), friction);
    if (solver->balls->rolling) {
        const lanes old = WALL_LOAD(in, rolling);
        const lanes next = solve_rolling(old, WALL_LOAD(in, rim) - rim, lanes_all(1),
                                         WALL_LOAD(in, rolling_coefficient) * load);
        rim += (float)RIM_SHARE * (next - old);
        lanes_store(WALL_LANES(in, rolling), next);
    }
    rows_scatter(&solver->balls->rows.spin->rim, WALL_LANES(in, offset), rim, spin.w);
}

/* Returns the loads over the radii. */
KERNEL_INLINE lanes solve_wall_slice(const solver_state *solver, wall_slice in)
{
    const ball_store *balls = solver->balls;
    const row_lanes motion = rows_gather(balls->rows.motion, WALL_LANES(in, offset));
    const lanes zero = lanes_all(0);
    wall_lanes on = follow_surface(in, motion);
    const contact_manifold *at = &on.at;
    const row_lanes spin =
        solver->rough ? rows_gather(balls->rows.spin, WALL_LANES(in, offset)) : (row_lanes){0};
    on.at.rims = spin.z;
    on.at.spring = spring_of(
        solver, lanes_select(in_zone(in), lanes_all(solver->zone_stiffness), lanes_all(1)));
    on.at.relaxation = on.at.spring.relaxation;
    contact_impulse old = {WALL_LOAD(in, px), WALL_LOAD(in, py), WALL_LOAD(in, friction)};
    old.normal = load_of(at, old.x, old.y);
    const lanes slide =
        (motion.w - old.y) * at->nx - (motion.z - old.x) * at->ny - WALL_LOAD(in, carried);
    const lanes turn = slide * solver->h * on.curvature;
    const lanes bend = opening_by_bend(in, slide, turn, on.curvature),
                opening = opening_of(at) + bend;
    contact_impulse next = solve_contact(at, old, opening, WALL_LOAD(in, coefficient),
                                         solver->rough, solver->inverse_h);
    lane_mask held = next.normal > 0;
    lanes load = borne_load(next.normal, at);

    lane_mask struck = may_strike(at->gap, opening, old.normal, solver->h);
    /* A ball that would turn by more than a quarter radian in a hollow bounces along it instead,
     * until substeps are short enough for it to slide. */
    const lane_mask hops = (bend < 0) & (lanes_abs(turn) > 0.25f);
    const lane_integers touch = lanes_load_integers(WALL_LANES(in, touch));
    const lane_mask sided = touch == TOUCH_ON_A_SIDE, enclosed = touch == TOUCH_ALL_ROUND;
    if (lanes_bits(struck | hops | (touch != TOUCH_ON_A_SIDE))) {
        struck &= strikes_wall(solver, in, &on, bend);
        const lane_mask free = hops | (sided == 0);
        next = impulse_where(free, (contact_impulse){0}, impulse_where(struck, old, next));
        next.x = lanes_select(enclosed, old.x - at->ux, next.x);
        next.y = lanes_select(enclosed, old.y - at->uy, next.y);
        held = (held & ((struck | free) == 0)) | enclosed;
        load = lanes_select(hops & sided & (at->gap < TOLERANCE * at->radius), -2 * bend,
                            lanes_select(held, load, zero));
        load = lanes_select(enclosed, zero, load);
    }

    FOR_BITS (lane, lanes_bits(held & (old.x == 0) & (old.y == 0)))
        balls->on_wall[row_at(WALL_LANES(in, offset)[lane])] = true;
    lanes_store(WALL_LANES(in, px), next.x);
    lanes_store(WALL_LANES(in, py), next.y);
    lanes_store(WALL_LANES(in, room), at->gap + lanes_select(held, at->radius / 2, zero));
    lanes_store_integers(WALL_LANES(in, held), held);
    rows_scatter(&balls->rows.motion->vx, WALL_LANES(in, offset), motion.z + (next.x - old.x),
                 motion.w + (next.y - old.y));
    if (solver->rough) turn_on_wall(solver, in, spin, next.friction, next.normal);
    return load / at->radius;
}

KERNEL_INLINE void measure_walls(const solver_state *solver, const pair_tile *tile, size_t first)
{
    const wall_slice in = wall_slice_at(tile, first);
    const row_lanes motion = rows_gather(solver->balls->rows.motion, WALL_LANES(in, offset));
    const lanes dx = motion.x - WALL_LOAD(in, from_x), dy = motion.y - WALL_LOAD(in, from_y),
                range = WALL_LOAD(in, range);
    FOR_BITS (lane, lanes_bits(dx * dx + dy * dy >= range * range))
        measure_wall_lane(solver, tile, first + lane);
}

/* A wall that holds the ball can still be struck elsewhere, or be sunk into too far. */
KERNEL_INLINE void list_wall_approaches(const solver_state *solver, pair_tile *tile, wall_slice in)
{
    const row_lanes motion = rows_gather(solver->balls->rows.motion, WALL_LANES(in, offset));
    const lanes closing =
        (lanes_abs(motion.z) + lanes_abs(motion.w)) * solver->h + WALL_LOAD(in, travel);
    FOR_BITS (lane, lanes_bits(WALL_LOAD(in, room) <= closing)) {
        const wall_pair *pair = &tile->walls.items[WALL_LANES(in, pair)[lane]];
        tile->wall_approaches.items[tile->wall_approaches.count++] =
            (wall_approach){pair->row, pair->wall, WALL_LANES(in, held)[lane] != 0};
    }
}

static void solve_walls(const solver_state *solver, pair_tile *tile)
{
    const size_t end = tile->wall_blocks.count * BLOCK_LANES;
    if (end == 0) return;
    for (size_t first = 0; first < end; first += LANES) measure_walls(solver, tile, first);
    lanes load = lanes_all(tile->load), zone_load = lanes_all(tile->zone_load);
    for (size_t first = 0; first < end; first += LANES) {
        const wall_slice in = wall_slice_at(tile, first);
        const lanes own = solve_wall_slice(solver, in);
        load = lanes_select(in_zone(in), load, lanes_max(load, own));
        zone_load = lanes_select(in_zone(in), lanes_max(zone_load, own), zone_load);
    }
    tile->load = lanes_greatest(load);
    tile->zone_load = lanes_greatest(zone_load);
    for (size_t first = 0; first < end; first += LANES)
        list_wall_approaches(solver, tile, wall_slice_at(tile, first));
}
