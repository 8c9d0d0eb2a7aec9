/* Contacts between balls, over the lanes that the including file has chosen. */
#include <float.h>

#include "physics/contacts/contact_law.h"
#include "physics/solver/state.h"

/* A slice is a vector's worth of a tile's lanes; its index counts them through the blocks. */
enum { SLICES_PER_BLOCK = BLOCK_LANES / LANES };

typedef struct {
    const pair_block *pair;
    contact_block *contact;
    friction_block *friction;
    rolling_block *rolling;
} tile_blocks;

#define IN_SLICE(blocks, member, slice)                                                            \
    ((blocks)[(slice) / SLICES_PER_BLOCK].member + (slice) % SLICES_PER_BLOCK * LANES)

KERNEL_INLINE tile_blocks blocks_of(const pair_tile *tile)
{
    return (tile_blocks){tile->blocks.items, tile->contacts.items, tile->friction.items,
                         tile->rolling.items};
}

/* Writes both balls' vectors, which are given, as an impulse between them changes them. */
KERNEL_INLINE void push_apart(float *members, tile_blocks in, size_t slice, const lanes given[4],
                              lanes x, lanes y)
{
    const lanes back = lanes_load(IN_SLICE(in.contact, first_share, slice));
    const lanes forth = lanes_load(IN_SLICE(in.contact, second_share, slice));
    rows_scatter(members, IN_SLICE(in.pair, first, slice), given[0] - x * back,
                 given[1] - y * back);
    rows_scatter(members, IN_SLICE(in.pair, second, slice), given[2] + x * forth,
                 given[3] + y * forth);
}

/* By how much impulses slow the two rims. */
typedef struct {
    lanes first, second;
} rim_losses;

KERNEL_INLINE rim_losses losses_by(tile_blocks in, size_t slice, lanes first, lanes second)
{
    return (rim_losses){
        first * ((float)RIM_SHARE * lanes_load(IN_SLICE(in.contact, first_share, slice))),
        second * ((float)RIM_SHARE * lanes_load(IN_SLICE(in.contact, second_share, slice)))};
}

KERNEL_INLINE rim_losses losses_with_rolling(tile_blocks in, size_t slice, lanes friction,
                                             lanes rolling)
{
    return losses_by(in, slice,
                     friction + rolling * lanes_load(IN_SLICE(in.rolling, first_arm, slice)),
                     friction - rolling * lanes_load(IN_SLICE(in.rolling, second_arm, slice)));
}

/* Slows the rims, and if `back` speeds up those of the last substep by as much. */
KERNEL_INLINE void turn_rims(spin_row *spins, tile_blocks in, size_t slice, const row_lanes rows[2],
                             rim_losses by, bool back)
{
    rows_scatter(&spins->rim, IN_SLICE(in.pair, first, slice), rows[0].z - by.first,
                 back ? rows[0].w + by.first : rows[0].w);
    rows_scatter(&spins->rim, IN_SLICE(in.pair, second, slice), rows[1].z - by.second,
                 back ? rows[1].w + by.second : rows[1].w);
}

/* Follows a change of friction, and returns what the two do together. */
KERNEL_INLINE rim_losses resist_rolling(tile_blocks in, size_t slice, const row_lanes spins[2],
                                        lanes friction, lanes load)
{
    const rim_losses slid = losses_by(in, slice, friction, friction);
    const lanes roll =
        (spins[0].z - slid.first) * lanes_load(IN_SLICE(in.rolling, first_arm, slice)) -
        (spins[1].z - slid.second) * lanes_load(IN_SLICE(in.rolling, second_arm, slice));
    const lanes old = lanes_load(IN_SLICE(in.rolling, impulse, slice));
    const lanes next = solve_rolling(old, roll, lanes_load(IN_SLICE(in.rolling, inertia, slice)),
                                     load * lanes_load(IN_SLICE(in.rolling, coefficient, slice)));
    lanes_store(IN_SLICE(in.rolling, impulse, slice), next);
    return losses_with_rolling(in, slice, friction, next - old);
}

KERNEL_INLINE void gather_pairs(row_lanes both[2], const void *rows, tile_blocks in, size_t slice)
{
    both[0] = rows_gather(rows, IN_SLICE(in.pair, first, slice));
    both[1] = rows_gather(rows, IN_SLICE(in.pair, second, slice));
}

KERNEL_INLINE row_lanes rows_apart(const void *rows, tile_blocks in, size_t slice)
{
    return rows_difference(rows, IN_SLICE(in.pair, first, slice), IN_SLICE(in.pair, second, slice));
}

KERNEL_INLINE void list_approaches(pair_tile *tile, tile_blocks in, size_t slice, unsigned bits)
{
    FOR_BITS (lane, bits)
        tile->approaches.items[tile->approaches.count++] =
            (row_pair){row_at(IN_SLICE(in.pair, first, slice)[lane]),
                       row_at(IN_SLICE(in.pair, second, slice)[lane])};
}

static uint32_t warm_start(const solver_state *solver, const pair_tile *tile, uint32_t colour)
{
    const size_t begin = tile->colour_start[colour], end = tile->colour_start[colour + 1];
    const tile_blocks in = blocks_of(tile);
    kick_row *kicks = solver->balls->kicks;
    spin_row *spins = solver->rough ? solver->balls->rows.spin : NULL;
    uint32_t contacts = 0;
    for (size_t slice = begin * SLICES_PER_BLOCK; slice < end * SLICES_PER_BLOCK; slice++) {
        const lanes px = lanes_load(IN_SLICE(in.contact, px, slice));
        const lanes py = lanes_load(IN_SLICE(in.contact, py, slice));
        const unsigned bits = lanes_bits((px != 0) | (py != 0));
        if (!bits) continue;
        contacts += count_bits(bits);
        row_lanes rows[2];
        gather_pairs(rows, kicks, in, slice);
        push_apart(&kicks->x, in, slice,
                   (const lanes[]){rows[0].x, rows[0].y, rows[1].x, rows[1].y}, px, py);
        if (!spins) continue;
        const lanes half = lanes_load(IN_SLICE(in.friction, impulse, slice)) / 2;
        gather_pairs(rows, spins, in, slice);
        turn_rims(spins, in, slice, rows,
                  solver->balls->rolling
                      ? losses_with_rolling(in, slice, half,
                                            lanes_load(IN_SLICE(in.rolling, impulse, slice)) / 2)
                      : losses_by(in, slice, half, half),
                  true);
    }
    return contacts;
}

/* Needs no square root: |d| + opening h < R implies |d|² + 2 h d·u < R². */
static bool filter_pairs(const solver_state *solver, pair_tile *tile)
{
    const tile_blocks in = blocks_of(tile);
    const motion_row *motions = solver->balls->rows.motion;
    const float twice_h = 2 * solver->h;
    unsigned overlaps = 0;
    for (size_t slice = 0, end = tile->blocks.count * SLICES_PER_BLOCK; slice < end; slice++) {
        const row_lanes apart = rows_apart(motions, in, slice);
        const lanes x = lanes_load(IN_SLICE(in.pair, dx, slice)) + apart.x;
        const lanes y = lanes_load(IN_SLICE(in.pair, dy, slice)) + apart.y;
        const lanes radii = lanes_load(IN_SLICE(in.pair, radii, slice)), squared = x * x + y * y;
        const lanes opening = x * apart.z + y * apart.w, touching = radii * radii;
        overlaps |= lanes_bits(squared < touching);
        list_approaches(tile, in, slice,
                        lanes_bits((opening < 0) & (squared + opening * twice_h <
                                                    touching * (1 + 4 * RESOLUTION))));
    }
    return !overlaps;
}

/* Short loops over a batch let the processor overlap the slices' square roots and divisions. */
enum { BATCH_SLICES = 16 };

typedef struct {
    lanes x, y; /* first the separation, then the normal, and last the change of impulse */
    lanes gap;
    lanes velocity[4]; /* the first ball's and the second's */
} slice_state;

KERNEL_INLINE void gather_slice(slice_state *state, const motion_row *motions, tile_blocks in,
                                size_t slice)
{
    row_lanes rows[2];
    gather_pairs(rows, motions, in, slice);
    state->x = lanes_load(IN_SLICE(in.pair, dx, slice)) + (rows[1].x - rows[0].x);
    state->y = lanes_load(IN_SLICE(in.pair, dy, slice)) + (rows[1].y - rows[0].y);
    state->velocity[0] = rows[0].z;
    state->velocity[1] = rows[0].w;
    state->velocity[2] = rows[1].z;
    state->velocity[3] = rows[1].w;
}

KERNEL_INLINE void normalise_slice(slice_state *state, tile_blocks in, size_t slice)
{
    const lanes distance = lanes_sqrt(state->x * state->x + state->y * state->y + FLT_MIN);
    const lanes inverse = 1 / distance;
    state->x *= inverse;
    state->y *= inverse;
    state->gap = distance - lanes_load(IN_SLICE(in.pair, radii, slice));
}

/* A copy of what the kernel reads, which no store can be feared to change. */
typedef struct {
    tile_blocks in;
    pair_tile *tile;
    motion_row *motions;
    const kick_row *kicks;
    spin_row *spins;
    float h, inverse_h;
    const bool *on_wall;
    carom_vec2 fall; /* the kick of a free ball */
    contact_spring spring;
    float loss, depth_share;
    bool rolling;
} contact_pass;

KERNEL_INLINE lane_mask clear_of_walls(const contact_pass *pass, size_t slice)
{
    uint32_t on_wall[LANES];
    for (unsigned lane = 0; lane < LANES; lane++)
        on_wall[lane] = pass->on_wall[row_at(IN_SLICE(pass->in.pair, first, slice)[lane])] |
                        pass->on_wall[row_at(IN_SLICE(pass->in.pair, second, slice)[lane])];
    return lanes_load_integers(on_wall) == 0;
}

/* Solves the contacts and lists the impacts. Returns the loads over the radii. */
KERNEL_INLINE lanes solve_slice(slice_state *state, const contact_pass *pass, size_t slice,
                                bool rough)
{
    const tile_blocks in = pass->in;
    const lanes per_radius = lanes_load(IN_SLICE(in.contact, per_radius, slice));
    contact_manifold at = {
        state->x,
        state->y,
        state->gap,
        1 / per_radius,
        state->velocity[2] - state->velocity[0],
        state->velocity[3] - state->velocity[1],
        pass->spring,
        relaxation_between(pass->spring, lanes_load(IN_SLICE(in.contact, first_share, slice)),
                           lanes_load(IN_SLICE(in.contact, second_share, slice)))};
    contact_impulse old = {lanes_load(IN_SLICE(in.contact, px, slice)),
                           lanes_load(IN_SLICE(in.contact, py, slice))};
    old.normal = load_of(&at, old.x, old.y);
    row_lanes spins[2];
    lanes coefficient = lanes_all(0);
    if (rough) {
        gather_pairs(spins, pass->spins, in, slice);
        at.rims = spins[0].z + spins[1].z;
        old.friction = lanes_load(IN_SLICE(in.friction, impulse, slice));
        coefficient = lanes_load(IN_SLICE(in.friction, coefficient, slice));
    }
    const lanes opening = opening_of(&at);
    contact_impulse next = solve_contact(&at, old, opening, coefficient, rough, pass->inverse_h);

    lane_mask struck = may_strike(at.gap, opening, old.normal, pass->h);
    if (__builtin_expect(lanes_bits(struck) != 0, 0)) {
        row_lanes kicks[2];
        gather_pairs(kicks, pass->kicks, in, slice);
        const lane_mask pressed = ((kicks[0].x != pass->fall.x) | (kicks[0].y != pass->fall.y)) &
                                  ((kicks[1].x != pass->fall.x) | (kicks[1].y != pass->fall.y)) &
                                  clear_of_walls(pass, slice);
        const lanes before = (kicks[1].z - kicks[0].z) * at.nx + (kicks[1].w - kicks[0].w) * at.ny;
        struck &= strikes(at.gap, opening, before, at.radius,
                          lanes_select(pressed, lanes_all(pass->loss), lanes_all(0)),
                          pass->depth_share, pass->inverse_h);
        next = impulse_where(struck, old, next);
        list_approaches(pass->tile, in, slice, lanes_bits(struck));
    }
    if (rough) {
        lanes_store(IN_SLICE(in.friction, impulse, slice), next.friction);
        const lanes more = next.friction - old.friction;
        turn_rims(pass->spins, in, slice, spins,
                  pass->rolling ? resist_rolling(in, slice, spins, more, next.normal)
                                : losses_by(in, slice, more, more),
                  false);
    }
    lanes_store(IN_SLICE(in.contact, px, slice), next.x);
    lanes_store(IN_SLICE(in.contact, py, slice), next.y);
    state->x = next.x - old.x;
    state->y = next.y - old.y;
    return borne_load(next.normal, &at) * per_radius;
}

KERNEL_INLINE lanes solve_batch(const contact_pass *pass, size_t begin, size_t count, bool rough)
{
    float *velocities = &pass->motions->vx;
    slice_state states[BATCH_SLICES];
    for (size_t k = 0; k < count; k++) gather_slice(&states[k], pass->motions, pass->in, begin + k);
    for (size_t k = 0; k < count; k++) normalise_slice(&states[k], pass->in, begin + k);
    /* A slice's stores go out while the next one's sums wait for each other. */
    lanes load = solve_slice(&states[0], pass, begin, rough);
    const slice_state *done = states;
    for (size_t k = 1; k < count; k++, done++) {
        load = lanes_max(load, solve_slice(&states[k], pass, begin + k, rough));
        push_apart(velocities, pass->in, begin + k - 1, done->velocity, done->x, done->y);
    }
    push_apart(velocities, pass->in, begin + count - 1, done->velocity, done->x, done->y);
    return load;
}

/* Whether the slice's pairs have no impulse, and are sure to stay apart for the substep. */
KERNEL_INLINE bool is_idle(const motion_row *motions, tile_blocks in, size_t slice, float h)
{
    const row_lanes apart = rows_apart(motions, in, slice);
    const lanes x = lanes_load(IN_SLICE(in.pair, dx, slice)) + apart.x;
    const lanes y = lanes_load(IN_SLICE(in.pair, dy, slice)) + apart.y;
    const lanes radii = lanes_load(IN_SLICE(in.pair, radii, slice));
    const lanes closing = lanes_min(x * apart.z + y * apart.w, lanes_all(0)) * (2 * h);
    return !lanes_bits((x * x + y * y + closing < radii * radii * (1 + FINE_TOLERANCE)) |
                       (lanes_load(IN_SLICE(in.contact, px, slice)) != 0) |
                       (lanes_load(IN_SLICE(in.contact, py, slice)) != 0));
}

/* Over the slices from `begin` to `stop`. Returns the greatest load over the smaller radius. */
static float solve_slices(const solver_state *solver, pair_tile *tile, size_t begin, size_t loose,
                          size_t stop, float stiffer)
{
    const ball_store *balls = solver->balls;
    const contact_pass pass = {
        blocks_of(tile),
        tile,
        balls->rows.motion,
        balls->kicks,
        balls->rows.spin,
        solver->h,
        solver->inverse_h,
        balls->on_wall,
        {solver->def->gravity.x * solver->h, solver->def->gravity.y * solver->h},
        spring_of(solver, lanes_all(stiffer)),
        solver_uniform_loss(solver),
        solver_depth_share(solver),
        balls->rolling};
    /* The last colour's pairs may share balls, and come to the scalar kernel. */
    const size_t batch = LANES > 1 ? BATCH_SLICES : 1;
    lanes load = lanes_all(0);
    for (size_t slice = begin, count = 0;; slice += count) {
        while (slice >= loose && slice < stop && is_idle(pass.motions, pass.in, slice, pass.h))
            slice++;
        if (slice == stop) break;
        count = slice >= loose ? 1 : loose - slice < batch ? loose - slice : batch;
        load = lanes_max(load, solver->rough ? solve_batch(&pass, slice, count, true)
                                             : solve_batch(&pass, slice, count, false));
    }
    return lanes_greatest(load);
}

static void solve_contacts(const solver_state *solver, pair_tile *tile, uint32_t colour,
                           bool zone_alone)
{
    const size_t begin = tile->colour_start[colour] * SLICES_PER_BLOCK,
                 close = tile->zone_end[colour] * SLICES_PER_BLOCK,
                 loose = tile->loose_start[colour] * SLICES_PER_BLOCK,
                 end = tile->colour_start[colour + 1] * SLICES_PER_BLOCK;
    if (begin < close)
        tile->zone_load = max_f(tile->zone_load, solve_slices(solver, tile, begin, close, close,
                                                              solver->zone_stiffness));
    if (!zone_alone)
        tile->load = max_f(tile->load, solve_slices(solver, tile, close, loose, end, 1));
}

/* Returns how many of the slices' pairs are contacts. */
static uint32_t survey_slices(const solver_state *solver, pair_tile *tile, size_t begin, size_t end,
                              float stiffer)
{
    const tile_blocks in = blocks_of(tile);
    const float h = solver->h;
    uint32_t contacts = 0;
    for (size_t slice = begin; slice < end; slice++) {
        slice_state state;
        gather_slice(&state, solver->balls->rows.motion, in, slice);
        normalise_slice(&state, in, slice);
        float *px = IN_SLICE(in.contact, px, slice), *py = IN_SLICE(in.contact, py, slice);
        const lanes radius = 1 / lanes_load(IN_SLICE(in.contact, per_radius, slice));
        const lanes load = lanes_load(px) * state.x + lanes_load(py) * state.y;
        /* An impulse that dies away is dropped long before it is subnormal, and slow. */
        const lane_mask held = load * h > radius * (RESOLUTION * RESOLUTION);
        lanes_store(px, lanes_select(held, lanes_load(px), lanes_all(0)));
        lanes_store(py, lanes_select(held, lanes_load(py), lanes_all(0)));
        if (solver->rough) {
            float *friction = IN_SLICE(in.friction, impulse, slice);
            lanes_store(friction, lanes_select(held, lanes_load(friction), lanes_all(0)));
        }
        if (solver->balls->rolling) {
            float *rolling = IN_SLICE(in.rolling, impulse, slice);
            lanes_store(rolling, lanes_select(held, lanes_load(rolling), lanes_all(0)));
        }
        contacts += count_bits(lanes_bits(held));
        FOR_BITS (lane, lanes_bits(excess_overlap(state.gap, radius, load, stiffer, h) > 0))
            tile->overlaps.items[tile->overlaps.count++] = (uint32_t)slice * LANES + lane;
    }
    return contacts;
}

static void survey(const solver_state *solver, pair_tile *tile)
{
    tile->contact_count = 0;
    for (uint32_t colour = 0; colour < tile->colours; colour++) {
        const size_t begin = tile->colour_start[colour] * SLICES_PER_BLOCK,
                     close = tile->zone_end[colour] * SLICES_PER_BLOCK,
                     end = tile->colour_start[colour + 1] * SLICES_PER_BLOCK;
        if (begin < close)
            tile->contact_count +=
                survey_slices(solver, tile, begin, close, solver->zone_stiffness);
        tile->contact_count += survey_slices(solver, tile, close, end, 1);
    }
}
