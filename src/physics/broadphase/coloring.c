#include "physics/broadphase/coloring.h"

enum { ALL_GROUPS = COLOURS * GROUPS, MAX_PAIRS = 1 << 30 };

/* Counts each pair's group through the colours, and leaves its rank in that as its lane. */
static void colour_pairs(found_pairs *found, const search_scratch *worker, uint32_t begin,
                         uint32_t *counts)
{
    const uint32_t *first = found->first.items, *second = found->second.items;
    uint32_t *ranks = found->lane.items, *used = worker->colours.items,
             *groups = worker->groups.items;
    for (size_t k = 0, count = found->first.count; k < count; k++) {
        uint32_t *a = &used[first[k] - begin], *b = &used[second[k] - begin];
        const uint32_t of_a = *a, of_b = *b;
        const uint32_t colour = (uint32_t)__builtin_ctz(~(of_a | of_b) | 1U << SERIAL_COLOUR);
        *a = of_a | 1U << colour;
        *b = of_b | 1U << colour;
        const uint32_t group = groups[k] += GROUPS * colour;
        ranks[k] = counts[group]++;
    }
}

static bool make_blocks(pair_tile *tile, const uint32_t *counts, contact_grip grip)
{
    uint32_t blocks = 0;
    tile->colours = 0;
    for (uint32_t colour = 0; colour < COLOURS; colour++, counts += GROUPS) {
        tile->colour_start[colour] = blocks;
        tile->zone_end[colour] = blocks += (uint32_t)blocks_for(counts[GROUP_IN_ZONE]);
        tile->loose_start[colour] = blocks + (uint32_t)blocks_for(counts[GROUP_CLOSE]);
        blocks += (uint32_t)blocks_for(counts[GROUP_CLOSE] + counts[GROUP_LOOSE]);
        if (blocks > tile->colour_start[colour]) tile->colours = colour + 1;
    }
    tile->colour_start[COLOURS] = blocks;
    if (!tile_reserve_blocks(tile, blocks, grip)) return false;
    tile->blocks.count = blocks;
    return true;
}

static void idle_lanes_from(const pair_tile *tile, uint32_t lane)
{
    for (; lane % BLOCK_LANES != 0; lane++)
        AT_LANE(tile->blocks, first, lane) = AT_LANE(tile->blocks, second, lane) =
            tile->idle_row * ROW_SIZE;
}

static void fill_blocks(const pair_tile *tile, const uint32_t *counts, const uint32_t *groups,
                        found_pairs *found)
{
    uint32_t starts[ALL_GROUPS];
    for (size_t colour = 0; colour < tile->colours; colour++, counts += GROUPS) {
        uint32_t *own = starts + colour * GROUPS;
        own[GROUP_IN_ZONE] = tile->colour_start[colour] * BLOCK_LANES;
        own[GROUP_CLOSE] = tile->zone_end[colour] * BLOCK_LANES;
        own[GROUP_LOOSE] = own[GROUP_CLOSE] + counts[GROUP_CLOSE];
        idle_lanes_from(tile, own[GROUP_IN_ZONE] + counts[GROUP_IN_ZONE]);
        idle_lanes_from(tile, own[GROUP_LOOSE] + counts[GROUP_LOOSE]);
    }
    const uint32_t *first = found->first.items, *second = found->second.items;
    uint32_t *lanes = found->lane.items;
    pair_block *blocks = tile->blocks.items;
    for (size_t k = 0, count = found->first.count; k < count; k++) {
        const size_t lane = lanes[k] += starts[groups[k]];
        blocks[lane / BLOCK_LANES].first[lane % BLOCK_LANES] = first[k] * ROW_SIZE;
        blocks[lane / BLOCK_LANES].second[lane % BLOCK_LANES] = second[k] * ROW_SIZE;
    }
}

bool color_tile(const tile_set *tiles, uint32_t index, found_pairs *found, search_scratch *worker)
{
    pair_tile *tile = &tiles->items[index];
    const size_t count = found->first.count;
    if (count == 0) return true;
    if (count >= MAX_PAIRS || !ARRAY_RESERVE(found->lane, count)) return false;

    const size_t balls = tile_limit(tiles, index) - tile->begin;
    uint32_t counts[ALL_GROUPS] = {0};
    if (!ARRAY_RESERVE(worker->colours, balls)) return false;
    memset(worker->colours.items, 0, balls * sizeof *worker->colours.items);
    colour_pairs(found, worker, tile->begin, counts);

    if (!make_blocks(tile, counts, tiles->grip)) return false;
    fill_blocks(tile, counts, worker->groups.items, found);
    tile->pair_count = (uint32_t)count;
    return true;
}
