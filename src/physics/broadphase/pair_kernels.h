/* Kernels that find the pairs, over the lanes that the including file has chosen. */
#include "physics/broadphase/sort_kernels.h"

static uint32_t first_above(const float *values, uint32_t begin, uint32_t end, float limit)
{
    for (size_t row = begin; row < end; row += LANES) {
        const unsigned bits = lanes_bits(lanes_load(values + row) > limit);
        if (bits) return (uint32_t)row + (uint32_t)__builtin_ctz(bits);
    }
    return end;
}

typedef struct {
    lanes x, y, radius;
} circle_lanes;

KERNEL_INLINE circle_lanes circles_from(const reach_columns *reaches, size_t row)
{
    return (circle_lanes){lanes_load(reaches->x + row), lanes_load(reaches->y + row),
                          lanes_load(reaches->radius + row)};
}

KERNEL_INLINE circle_lanes one_circle(const reach_columns *reaches, size_t row)
{
    return (circle_lanes){lanes_all(reaches->x[row]), lanes_all(reaches->y[row]),
                          lanes_all(reaches->radius[row])};
}

/* The other counts only if it reaches no farther than `limit`. */
KERNEL_INLINE lane_mask circles_meet(circle_lanes own, circle_lanes other, float limit)
{
    const lanes x = other.x - own.x, y = other.y - own.y, near = other.radius + own.radius;
    return (x * x + y * y < near * near) & (other.radius <= limit);
}

static uint32_t scan_for_partners(const pair_search *search, row_scan scan, uint32_t *found,
                                  uint32_t count, uint32_t most)
{
    const reach_columns reaches = *search->reaches;
    const circle_lanes own = one_circle(&reaches, scan.ball);
    for (; scan.begin < scan.end && count < most; scan.begin += LANES) {
        const unsigned bits =
            lanes_bits(circles_meet(own, circles_from(&reaches, scan.begin), scan.limit)) &
            first_lanes(scan.end - scan.begin);
        lanes_list(found + count, scan.begin, bits);
        count += count_bits(bits);
    }
    return count < most ? count : most;
}

KERNEL_INLINE bool reserve_pairs(found_pairs *found, size_t count)
{
    return ARRAY_RESERVE(found->first, count + SCAN_OVERRUN) &&
           ARRAY_RESERVE(found->second, count + SCAN_OVERRUN);
}

/* A narrow ball looks ahead in its own row of cells, and at the cells below it. */
typedef struct {
    row_scan beside, under;
} narrow_scans;

KERNEL_INLINE narrow_scans scans_of(const uint32_t *starts, size_t row_length, size_t cell,
                                    uint32_t ball, float limit)
{
    const uint32_t *own = starts + cell, *below = own + row_length;
    return (narrow_scans){{ball, ball + 1, own[SIDE_CELLS + 1], limit},
                          {ball, below[-SIDE_CELLS], below[SIDE_CELLS + 1], limit}};
}

KERNEL_INLINE void name_first(uint32_t *first, uint32_t ball, size_t begin, size_t end)
{
    do {
        lanes_store_integers(first + begin, (lane_integers){0} + (int32_t)ball);
        begin += LANES;
    } while (begin < end);
}

/* A vector's worth of balls is tested against the few that follow each, and against the run of
 * rows under them all. Each ball keeps its partners as bits. */
enum { SEARCH_BATCH = 256, MOST_BESIDE = BLOCK_LANES, MOST_UNDER = 31 };

typedef struct {
    uint32_t beside[SEARCH_BATCH], under[SEARCH_BATCH];
    uint32_t first_under[SEARCH_BATCH / LANES];
    uint32_t paired[SEARCH_BATCH + LANES], count; /* the balls that have any, from the first */
} partner_bits;

static const uint32_t LANE_NUMBERS[BLOCK_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};

KERNEL_INLINE lane_integers shift_in(lane_integers bits, lane_mask next)
{
    return LANES == 1 ? bits + bits + next : bits + bits - next;
}

/* Stops at balls that have too many others near them, and returns how many it has done. */
KERNEL_INLINE uint32_t mark_partners(const pair_search *search, uint32_t begin, uint32_t count,
                                     partner_bits *found)
{
    const reach_columns reaches = *search->reaches;
    const uint32_t *starts = search->grid->starts.items, *cells = search->cell;
    const size_t row_length = search->grid->row_length;
    const float limit = search->grid->narrow_reach;
    uint32_t done = 0, paired = 0;
    for (; done < count && begin + done + LANES + MOST_BESIDE < search->ball_count; done += LANES) {
        const size_t ball = begin + done;
        const lane_integers last_cell = lanes_load_integers(cells + ball) + SIDE_CELLS;
        size_t ahead = 3;
        while (ahead <= MOST_BESIDE &&
               lanes_bits(lanes_load_integers(cells + ball + ahead + 1) <= last_cell))
            ahead++;
        const size_t first = starts[cells[ball] + row_length - SIDE_CELLS],
                     end = starts[cells[ball + LANES - 1] + row_length + SIDE_CELLS + 1];
        if (ahead > MOST_BESIDE || end - first > MOST_UNDER) break;

        const circle_lanes own = circles_from(&reaches, ball);
        lane_integers beside = {0}, under = {0};
        for (size_t k = ahead; k > 0; k--)
            beside = shift_in(beside, circles_meet(own, circles_from(&reaches, ball + k), limit));
        /* Where rows are short, the two runs overlap. */
        const lane_integers last_beside =
            lanes_load_integers(LANE_NUMBERS) + (int32_t)(ball + ahead);
        const size_t clear = first > ball + LANES + ahead ? first : ball + LANES + ahead;
        size_t other = end;
        for (; other > clear; other--)
            under = shift_in(under, circles_meet(own, one_circle(&reaches, other - 1), limit));
        for (; other > first; other--)
            under = shift_in(under, circles_meet(own, one_circle(&reaches, other - 1), limit) &
                                        (last_beside < (int32_t)other - 1));
        lanes_store_integers(found->beside + done, beside);
        lanes_store_integers(found->under + done, under);
        found->first_under[done / LANES] = (uint32_t)first;
        const unsigned bits =
            lanes_bits(((beside | under) != 0) & (own.radius <= limit)) & first_lanes(count - done);
        lanes_list(found->paired + paired, done, bits);
        paired += count_bits(bits);
    }
    found->count = paired;
    return done < count ? done : count;
}

KERNEL_INLINE uint32_t list_bits(uint32_t *rows, uint32_t count, uint32_t first, uint32_t bits)
{
    do {
        const uint32_t skipped = (uint32_t)__builtin_ctz(bits | 1U << MOST_UNDER),
                       some = bits >> skipped & first_lanes(LANES);
        lanes_list(rows + count, first + skipped, some);
        count += count_bits(some);
        bits ^= some << skipped;
    } while (bits);
    return count;
}

/* Lists the pairs of so many balls, for which there is room, or of fewer. Returns of how many. */
static uint32_t list_ordinary(const pair_search *search, uint32_t begin, uint32_t balls,
                              uint32_t *counts, found_pairs *found)
{
    partner_bits partners;
    balls = mark_partners(search, begin, balls, &partners);
    uint32_t *first = found->first.items, *second = found->second.items;
    uint32_t count = (uint32_t)found->second.count;
    for (uint32_t k = 0; k < partners.count; k++) {
        const uint32_t own = partners.paired[k], before = count;
        count = list_bits(second, count, begin + own + 1, partners.beside[own]);
        count = list_bits(second, count, partners.first_under[own / LANES], partners.under[own]);
        name_first(first, begin + own, before, count);
        counts[own] = count - before;
    }
    found->second.count = count;
    return balls;
}

static bool list_any_ball(const pair_search *search, uint32_t ball, found_pairs *found)
{
    const ball_grid *grid = search->grid;
    if (!(search->reaches->radius[ball] <= grid->narrow_reach)) return true;
    const uint32_t before = (uint32_t)found->second.count,
                   most = before + max_partners(search, search->reaches->radius[ball]);
    if (!reserve_pairs(found, most)) return false;
    narrow_scans in = scans_of(grid->starts.items, grid->row_length, search->cell[ball], ball,
                               grid->narrow_reach);
    if (search->brute) in.beside.end = in.under.begin = in.under.end = search->ball_count;
    uint32_t count = scan_for_partners(search, in.beside, found->second.items, before, most);
    count = scan_for_partners(search, in.under, found->second.items, count, most);
    name_first(found->first.items, ball, before, count);
    found->second.count = count;
    return true;
}

static bool find_narrow(const pair_search *search, const pair_tile *tile, found_pairs *found)
{
    const uint32_t balls = tile->end - tile->begin;
    if (!ARRAY_RESERVE(found->from, balls + 1)) return false;
    uint32_t *counts = found->from.items;
    memset(counts, 0, (balls + 1) * sizeof *counts);
    found->second.count = 0;
    for (uint32_t own = 0; own < balls;) {
        const uint32_t end = own + SEARCH_BATCH < balls ? own + SEARCH_BATCH : balls;
        if (!reserve_pairs(found,
                           found->second.count + (size_t)(end - own) * (MOST_BESIDE + MOST_UNDER)))
            return false;
        if (!search->brute)
            own += list_ordinary(search, tile->begin + own, end - own, counts + own, found);
        for (uint32_t k = 0; k < BLOCK_LANES && own < end; k++, own++) {
            const size_t before = found->second.count;
            if (!list_any_ball(search, tile->begin + own, found)) return false;
            counts[own] = (uint32_t)(found->second.count - before);
        }
    }
    found->first.count = found->second.count;
    sum_counts(counts, balls + 1, 0);
    return true;
}
