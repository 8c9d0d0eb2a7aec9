/* Kernels that find and pack the pairs, over the lanes that the including file has chosen. */
#include <float.h>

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

/* In radii. It bears on the cost alone. */
#define LOOSE_GAP 0.04f

KERNEL_INLINE lane_mask homes_within(row_lanes balls, aabb box)
{
    return (balls.x > box.low_x) & (balls.x < box.high_x) & (balls.y > box.low_y) &
           (balls.y < box.high_y);
}

static void group_pairs(uint32_t begin, uint32_t end, const body_row *bodies, aabb zone,
                        const found_pairs *found, uint32_t *groups)
{
    const uint32_t *first = found->first.items, *second = found->second.items;
    for (size_t k = begin; k < end; k += LANES) {
        uint32_t offsets[2][LANES];
        lanes_store_integers(offsets[0], lanes_load_integers(first + k) * ROW_SIZE);
        lanes_store_integers(offsets[1], lanes_load_integers(second + k) * ROW_SIZE);
        const row_lanes a = rows_gather(bodies, offsets[0]), b = rows_gather(bodies, offsets[1]);
        const lanes x = b.x - a.x, y = b.y - a.y,
                    near = a.z + b.z + LOOSE_GAP * lanes_min(a.z, b.z);
        const lanes group =
            lanes_select(homes_within(a, zone) & homes_within(b, zone), lanes_all(GROUP_IN_ZONE),
                         lanes_select(x * x + y * y > near * near, lanes_all(GROUP_LOOSE),
                                      lanes_all(GROUP_CLOSE)));
        lanes_store_integers(groups + k, LANES_TO_INTEGERS(group));
    }
}

static void pack_pairs(const body_row *bodies, pair_tile *tile)
{
    for (size_t k = 0; k < tile->blocks.count; k++) {
        pair_block *block = &tile->blocks.items[k];
        FOR_LANES (lane) {
            const row_lanes a = rows_gather(bodies, block->first + lane);
            const row_lanes b = rows_gather(bodies, block->second + lane);
            const lanes radii = a.z + b.z;
            /* An idle lane's two ends are held apart, so that nothing ever happens to it. */
            lanes_store(block->dx + lane, lanes_select(radii > 0, b.x - a.x, lanes_all(1)));
            lanes_store(block->dy + lane, b.y - a.y);
            lanes_store(block->radii + lane, radii);
        }
    }
}

static void pack_shares(const body_row *bodies, pair_tile *tile)
{
    for (size_t k = 0; k < tile->blocks.count; k++) {
        const pair_block *block = &tile->blocks.items[k];
        contact_block *contact = &tile->contacts.items[k];
        FOR_LANES (lane) {
            const row_lanes a = rows_gather(bodies, block->first + lane);
            const row_lanes b = rows_gather(bodies, block->second + lane);
            const lanes per_share =
                1 / lanes_max(a.w + b.w, lanes_all(FLT_MIN)); /* both may be fixed */
            lanes_store(contact->px + lane, lanes_all(0));
            lanes_store(contact->py + lane, lanes_all(0));
            lanes_store(contact->first_share + lane, a.w * per_share);
            lanes_store(contact->second_share + lane, b.w * per_share);
            /* Only an idle lane has a radius that small. */
            lanes_store(
                contact->per_radius + lane,
                1 / lanes_max(lanes_min(a.z, b.z), lanes_all(FLT_EPSILON / CAROM_MAX_MAGNITUDE)));
        }
    }
}

KERNEL_INLINE lane_mask has_impulse(const contact_block *contact, uint32_t lane)
{
    return (lanes_load(contact->px + lane) != 0) | (lanes_load(contact->py + lane) != 0);
}

/* The pair's index among those found, or NO_ROW. */
KERNEL_INLINE uint32_t look_up(const pair_tile *tile, row_pair pair)
{
    const found_pairs *found = &tile->found;
    if (pair.first < tile->end) {
        const uint32_t *from = found->from.items + (pair.first - tile->begin);
        for (uint32_t k = from[0]; k < from[1]; k += LANES) {
            const unsigned bits =
                lanes_bits(lanes_load_integers(found->second.items + k) == (int32_t)pair.second);
            const uint32_t index = k + (uint32_t)__builtin_ctz(bits | 1U << LANES);
            if (bits && index < from[1]) return index;
        }
    }
    const size_t size = found->lookup.count;
    if (size == 0) return NO_ROW;
    for (size_t k = pair_hash(pair, size); found->lookup.items[k]; k = k + 1 < size ? k + 1 : 0) {
        const uint32_t index = found->lookup.items[k] - 1;
        if (found->first.items[index] == pair.first && found->second.items[index] == pair.second)
            return index;
    }
    return NO_ROW;
}

/* One contact on its way from an old tile to a new one. */
typedef struct {
    const pair_tile *tile;
    row_pair pair;
    uint32_t lane; /* there, or NO_ROW */
    bool turned;   /* its balls have changed places in the order of rows */
} moving_contact;

enum { CARRY_BLOCKS = 16, CARRY_ROOM = (CARRY_BLOCKS + 1) * BLOCK_LANES };

/* Each step waits for memory, so each has a short loop of its own, in which the waits overlap. */
KERNEL_INLINE void find_new_lanes(const pair_tile *old, const uint32_t *new_row,
                                  const tile_set *tiles, uint32_t *near, const uint32_t *listed,
                                  uint32_t count, moving_contact *moving)
{
    for (uint32_t k = 0; k < count; k++) {
        const uint32_t a = new_row[row_at(AT_LANE(old->blocks, first, listed[k]))],
                       b = new_row[row_at(AT_LANE(old->blocks, second, listed[k]))];
        moving[k].pair = (row_pair){a < b ? a : b, a < b ? b : a};
        moving[k].turned = b < a;
    }
    uint32_t home = *near;
    for (moving_contact *each = moving; each < moving + count; each++) {
        each->lane = NO_ROW;
        if (each->pair.second == NO_ROW) continue;
        home = tile_of_row(tiles, home, each->pair.first);
        each->tile =
            &tiles->items[each->pair.second < tile_limit(tiles, home) ? home : tiles->count];
        each->lane = look_up(each->tile, each->pair);
    }
    *near = home;
    for (moving_contact *each = moving; each < moving + count; each++)
        if (each->lane != NO_ROW) each->lane = each->tile->found.lane.items[each->lane];
}

static void carry(const pair_tile *old, contact_grip grip, const uint32_t *new_row,
                  const tile_set *tiles, float scale)
{
    uint32_t near = 0;
    const float factors[] = {scale, -scale};
    for (uint32_t begin = 0; begin < old->blocks.count; begin += CARRY_BLOCKS) {
        uint32_t listed[CARRY_ROOM], count = 0;
        for (uint32_t k = begin; k < begin + CARRY_BLOCKS && k < old->blocks.count; k++) {
            FOR_LANES (lane) {
                const unsigned bits = lanes_bits(has_impulse(&old->contacts.items[k], lane));
                lanes_list(listed + count, k * BLOCK_LANES + lane, bits);
                count += count_bits(bits);
            }
        }
        moving_contact moving[CARRY_ROOM];
        find_new_lanes(old, new_row, tiles, &near, listed, count, moving);
        for (uint32_t k = 0; k < count; k++) {
            const uint32_t from = listed[k], to = moving[k].lane;
            if (to == NO_ROW) continue;
            const pair_tile *tile = moving[k].tile;
            const float factor = factors[moving[k].turned];
            AT_LANE(tile->contacts, px, to) = AT_LANE(old->contacts, px, from) * factor;
            AT_LANE(tile->contacts, py, to) = AT_LANE(old->contacts, py, from) * factor;
            if (grip >= GRIP_ROLLING)
                AT_LANE(tile->rolling, impulse, to) = AT_LANE(old->rolling, impulse, from) * factor;
            if (grip >= GRIP_SLIDING)
                AT_LANE(tile->friction, impulse, to) =
                    AT_LANE(old->friction, impulse, from) * scale;
        }
    }
}
