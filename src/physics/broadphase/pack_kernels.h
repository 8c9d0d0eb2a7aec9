/* Kernels that pack the pairs and carry their impulses over, over the lanes that the including file
 * has chosen. */
#include <float.h>

#include "physics/broadphase/state.h"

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
