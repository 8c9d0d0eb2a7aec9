#include "physics/broadphase/tiles.h"

#include <stdlib.h>

bool tiles_make(tile_set *tiles, size_t count, uint32_t balls)
{
    if (!ARRAY_RESERVE(*tiles, count + 1)) return false;
    for (; tiles->made <= count; tiles->made++) tiles->items[tiles->made] = (pair_tile){0};
    tiles->count = count;
    for (uint32_t k = 0; k <= count; k++) {
        pair_tile *tile = &tiles->items[k];
        tile->begin = tile->end = tile->colours = tile->pair_count = tile->contact_count = 0;
        tile->idle_row = balls + IDLE_ROW_SPACING * (k + 1);
        tile->blocks.count = tile->wide.count = tile->wide_balls.count = tile->walls.count = 0;
        tile->approaches.count = tile->wall_approaches.count = tile->strays.count = 0;
        tile->min_radius = INFINITY;
        tile->load = tile->zone_load = 0;
        tile->touching = tile->failed = false;
    }
    return true;
}

bool tile_reserve_blocks(pair_tile *tile, size_t blocks, contact_grip grip)
{
    return ARRAY_RESERVE(tile->overlaps, blocks * BLOCK_LANES) &&
           ARRAY_RESERVE(tile->approaches, blocks * BLOCK_LANES) &&
           ARRAY_RESERVE_ALIGNED(tile->blocks, blocks) &&
           ARRAY_RESERVE_ALIGNED(tile->contacts, blocks) &&
           (grip < GRIP_SLIDING || ARRAY_RESERVE_ALIGNED(tile->friction, blocks)) &&
           (grip < GRIP_ROLLING || ARRAY_RESERVE_ALIGNED(tile->rolling, blocks));
}

bool tiles_touching(const tile_set *tiles)
{
    for (uint32_t k = 0; k < all_tiles(tiles); k++)
        if (tiles->items[k].touching) return true;
    return false;
}

void found_pairs_free(found_pairs *found)
{
    free(found->first.items);
    free(found->second.items);
    free(found->from.items);
    free(found->lane.items);
    free(found->lookup.items);
}

void tiles_free(tile_set *tiles)
{
    for (size_t k = 0; k < tiles->made; k++) {
        pair_tile *tile = &tiles->items[k];
        void *const arrays[] = {
            tile->blocks.items,     tile->contacts.items,        tile->friction.items,
            tile->wide.items,       tile->wide_balls.items,      tile->walls.items,
            tile->approaches.items, tile->wall_approaches.items, tile->strays.items,
            tile->overlaps.items,   tile->rolling.items,         tile->wall_blocks.items};
        for (size_t j = 0; j < COUNT_OF(arrays); j++) free(arrays[j]);
        found_pairs_free(&tile->found);
    }
    free(tiles->items);
}
