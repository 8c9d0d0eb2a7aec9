#include "physics/broadphase/coloring.h"

/* Each colour has two groups, its close pairs and then its loose ones. Until it is packed, a pair's
 * `lane` holds its rank in its group, over the group. */
enum { GROUP_BITS = 6, GROUPS = 2 * COLOURS, MAX_PAIRS = 1 << (32 - GROUP_BITS) };

static void colour_pairs(found_pairs *found, uint32_t *used, uint32_t begin, uint32_t *counts)
{
    const uint32_t *first = found->first.items, *second = found->second.items;
    uint32_t *lanes = found->lane.items;
    for (size_t k = 0, count = found->first.count; k < count; k++) {
        uint32_t *a = &used[first[k] - begin], *b = &used[second[k] - begin];
        const uint32_t of_a = *a, of_b = *b;
        const uint32_t colour = (uint32_t)__builtin_ctz(~(of_a | of_b) | 1U << SERIAL_COLOUR);
        *a = of_a | 1U << colour;
        *b = of_b | 1U << colour;
        lanes[k] += 2 * colour;
    }
    for (size_t k = 0, count = found->first.count; k < count; k++)
        lanes[k] |= counts[lanes[k]]++ << GROUP_BITS;
}

static bool make_blocks(pair_tile *tile, const uint32_t *counts, contact_grip grip)
{
    uint32_t blocks = 0;
    tile->colours = 0;
    for (uint32_t colour = 0; colour < COLOURS; colour++) {
        tile->colour_start[colour] = blocks;
        const uint32_t close = counts[2 * colour], all = close + counts[2 * colour + 1];
        tile->loose_start[colour] = blocks + (close + BLOCK_LANES - 1) / BLOCK_LANES;
        blocks += (all + BLOCK_LANES - 1) / BLOCK_LANES;
        if (all > 0) tile->colours = colour + 1;
    }
    tile->colour_start[COLOURS] = blocks;
    if (!tile_reserve_blocks(tile, blocks, grip)) return false;
    tile->blocks.count = blocks;

    for (uint32_t colour = 0; colour < tile->colours; colour++) {
        if (tile->colour_start[colour] == tile->colour_start[colour + 1]) continue;
        pair_block *last = &tile->blocks.items[tile->colour_start[colour + 1] - 1];
        for (int lane = 0; lane < BLOCK_LANES; lane++)
            last->first[lane] = last->second[lane] = tile->idle_row * ROW_SIZE;
    }
    return true;
}

static void fill_blocks(const pair_tile *tile, const uint32_t *counts, found_pairs *found)
{
    const uint32_t *first = found->first.items, *second = found->second.items;
    uint32_t *lanes = found->lane.items, starts[GROUPS];
    pair_block *blocks = tile->blocks.items;
    for (size_t colour = 0; colour < COLOURS; colour++) {
        starts[2 * colour] = tile->colour_start[colour] * BLOCK_LANES;
        starts[2 * colour + 1] = starts[2 * colour] + counts[2 * colour];
    }
    for (size_t k = 0, count = found->first.count; k < count; k++) {
        const uint32_t lane = lanes[k] = starts[lanes[k] % GROUPS] + (lanes[k] >> GROUP_BITS);
        blocks[lane / BLOCK_LANES].first[lane % BLOCK_LANES] = first[k] * ROW_SIZE;
        blocks[lane / BLOCK_LANES].second[lane % BLOCK_LANES] = second[k] * ROW_SIZE;
    }
}

bool color_tile(const tile_set *tiles, uint32_t index, found_pairs *found, search_scratch *worker)
{
    pair_tile *tile = &tiles->items[index];
    const size_t count = found->first.count;
    if (count == 0) return true;
    if (count >= MAX_PAIRS) return false;

    const size_t balls = tile_limit(tiles, index) - tile->begin;
    uint32_t counts[GROUPS] = {0};
    if (!ARRAY_RESERVE(worker->colours, balls)) return false;
    memset(worker->colours.items, 0, balls * sizeof *worker->colours.items);
    colour_pairs(found, worker->colours.items, tile->begin, counts);

    if (!make_blocks(tile, counts, tiles->grip)) return false;
    fill_blocks(tile, counts, found);
    tile->pair_count = (uint32_t)count;
    return true;
}
