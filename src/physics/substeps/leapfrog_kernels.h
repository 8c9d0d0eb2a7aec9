/* The leapfrog, over the lanes that the including file has chosen. */
#include "physics/solver/state.h"

KERNEL_INLINE row_vector load_rows(const void *rows) { return *(const row_vector *)rows; }
KERNEL_INLINE void store_rows(void *rows, row_vector values) { *(row_vector *)rows = values; }

static void stagger(uint32_t begin, uint32_t end, const ball_store *balls)
{
    motion_row *motions = balls->rows.motion;
    kick_row *kicks = balls->kicks;
    for (size_t row = begin; row < end; row += ROWS_PER_VECTOR) {
        const row_vector motion = load_rows(motions + row),
                         kick = row_vector_low(load_rows(kicks + row));
        const row_vector last = motion - kick / 2;
        store_rows(motions + row, row_vector_join(motion, last + kick));
        store_rows(kicks + row, row_vector_join(kick, last));
    }
}

static void synchronize(uint32_t begin, uint32_t end, const ball_store *balls)
{
    motion_row *motions = balls->rows.motion;
    const kick_row *kicks = balls->kicks;
    for (size_t row = begin; row < end; row += ROWS_PER_VECTOR) {
        const row_vector kick = load_rows(kicks + row);
        store_rows(motions + row,
                   row_vector_join(load_rows(motions + row), kick + row_vector_low(kick) / 2));
    }
}

static void drift(uint32_t begin, uint32_t end, const solver_state *solver, pair_tile *tile)
{
    const ball_store *balls = solver->balls;
    const float h = solver->h, lead = solver->lead;
    motion_row *motions = balls->rows.motion;
    kick_row *kicks = balls->kicks;
    float *slacks = balls->reaches.slack;
    for (uint32_t first = begin; first < end; first += LANES) {
        const row_lanes path = rows_at(motions, first);
        const lanes x = path.x + path.z * h, y = path.y + path.w * h,
                    slack = lanes_load(slacks + first);
        FOR_BITS (lane, lanes_bits(x * x + y * y > slack * lanes_abs(slack))) {
            const uint32_t row = first + lane;
            tile->strays.items[tile->strays.count++] =
                (stray_ball){row, {motions[row].x, motions[row].y}};
            slacks[row] = -1;
        }
        for (size_t row = first; row < first + LANES; row += ROWS_PER_VECTOR) {
            /* What the contacts have added to the velocity, they add to every later kick too: that
             * is the warm start, at no cost. */
            const row_vector motion = load_rows(motions + row), old = load_rows(kicks + row);
            const row_vector velocity = row_vector_high(motion), before = row_vector_low(old);
            const row_vector kick = before + (velocity - (row_vector_high(old) + before));
            store_rows(motions + row,
                       row_vector_join(motion + velocity * h, velocity + kick * lead));
            store_rows(kicks + row, row_vector_join(kick, velocity));
        }
    }
}

KERNEL_INLINE row_vector every_row(float x, float y, float z, float w)
{
    const float rows[ROWS_PER_VECTOR + 1][4] = {{x, y, z, w}, {x, y, z, w}};
    row_vector all;
    memcpy(&all, rows, sizeof all);
    return all;
}

/* rolled += rim h, last_rim = rim, and the rim gains as much again as it did. */
static void spin_on(uint32_t begin, uint32_t end, spin_row *spins, float h)
{
    const row_vector of_own = every_row(1, 1, 1, 0), of_rims = every_row(0, h, 0, 1),
                     of_gain = every_row(0, 0, 1, 0);
    for (size_t row = begin; row < end; row += ROWS_PER_VECTOR) {
        const row_vector own = load_rows(spins + row), swapped = row_vector_swap(own);
        store_rows(spins + row,
                   own * of_own + row_vector_high(swapped) * of_rims + (own - swapped) * of_gain);
    }
}
