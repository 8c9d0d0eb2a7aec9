#include "physics/impacts/outliers.h"

#include <stdlib.h>

static cell_range buckets_about(const ball_grid *grid, circle around)
{
    const cell_range cells = grid_cells_about(grid, around.center, around.radius);
    return (cell_range){cells.left >> COLUMN_SHIFT, cells.top, cells.right >> COLUMN_SHIFT,
                        cells.bottom};
}

bool outliers_start(outlier_index *index, const ball_grid *grid)
{
    index->across = (grid->x.cells >> COLUMN_SHIFT) + 1;
    const size_t count = (size_t)index->across * grid->y.cells;
    if (!ARRAY_RESERVE(index->buckets, count)) return false;
    while (index->buckets.count < count) index->buckets.items[index->buckets.count++] = 0;
    return true;
}

static bool add_to_bucket(outlier_index *index, uint32_t bucket, outlier entry)
{
    uint32_t *first = &index->buckets.items[bucket];
    if (!*first && !ARRAY_PUSH(index->used, bucket)) return false;
    entry.next = *first;
    if (index->first_free) {
        *first = index->first_free;
        index->first_free = index->entries.items[*first - 1].next;
        index->entries.items[*first - 1] = entry;
    } else {
        if (!ARRAY_PUSH(index->entries, entry)) return false;
        *first = (uint32_t)index->entries.count;
    }
    return true;
}

static bool add_image(impact_band *band, outlier entry)
{
    outlier_index *index = &band->outliers;
    const cell_range range = buckets_about(
        band->search.grid, (circle){entry.around.center, entry.around.radius + band->leash});
    for (uint32_t line = range.top; line <= range.bottom; line++)
        for (uint32_t column = range.left; column <= range.right; column++)
            if (!add_to_bucket(index, line * index->across + column, entry)) return false;
    return true;
}

bool outliers_add(impact_band *band, outlier entry)
{
    if (!band->wrapped) return add_image(band, entry);
    const circle_images images = images_of(entry.around.center, entry.around.radius, band->period);
    for (int k = 0; k < images.count; k++) {
        entry.around.center = images.centers[k];
        if (!add_image(band, entry)) return false;
    }
    return true;
}

/* Drops the entries that it meets whose balls have been entered anew since. */
static bool search_bucket(impact_band *band, uint32_t *link, circle around)
{
    outlier_index *index = &band->outliers;
    while (*link) {
        const uint32_t own = *link;
        outlier *entry = &index->entries.items[own - 1];
        const uint32_t path = band->path_of.items[entry->row];
        if (path && path < FIRST_MARK && band->paths.items[path - 1].placing != entry->placing) {
            *link = entry->next;
            entry->next = index->first_free;
            index->first_free = own;
            continue;
        }
        const float x = entry->around.center.x - around.center.x,
                    y = entry->around.center.y - around.center.y;
        const float reach = entry->around.radius + around.radius;
        if (x * x + y * y < reach * reach && !ARRAY_PUSH(band->candidates, entry->row))
            return false;
        link = &entry->next;
    }
    return true;
}

bool outliers_find(impact_band *band, circle around)
{
    const outlier_index *index = &band->outliers;
    if (index->entries.count == 0) return true;
    const ball_grid *grid = band->search.grid;
    if (around.radius <= band->leash) {
        const cell_range cell = grid_cells_about(grid, around.center, 0);
        return search_bucket(
            band, &index->buckets.items[cell.top * index->across + (cell.left >> COLUMN_SHIFT)],
            around);
    }
    const cell_range range =
        buckets_about(grid, (circle){around.center, around.radius - band->leash});
    for (uint32_t line = range.top; line <= range.bottom; line++)
        for (uint32_t column = range.left; column <= range.right; column++)
            if (!search_bucket(band, &index->buckets.items[line * index->across + column], around))
                return false;
    return true;
}

void outliers_clear(outlier_index *index)
{
    for (size_t k = 0; k < index->used.count; k++) index->buckets.items[index->used.items[k]] = 0;
    index->used.count = index->entries.count = index->first_free = 0;
}

void outliers_free(outlier_index *index)
{
    free(index->buckets.items);
    free(index->used.items);
    free(index->entries.items);
}
