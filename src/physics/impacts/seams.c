#include "physics/impacts/seams.h"

#include "base/random.h"

static uint64_t digest_of(uint64_t digest, const void *words, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof digest) {
        uint64_t bits = 0;
        memcpy(&bits, (const char *)words + at, sizeof bits);
        digest = rng_mix(digest + bits);
    }
    return digest;
}

void seams_digest_path(const impact_band *band, const ball_path *path)
{
    const ball_grid *grid = band->search.grid;
    band_result *result = band->result;
    if (result->end - result->begin == band->balls->count) return;
    const uint32_t top = axis_cell(&grid->y, grid->even, path->top),
                   bottom = axis_cell(&grid->y, grid->even, path->bottom);
    const uint32_t seams[] = {result->grid_begin, result->grid_end};
    for (int k = 0; k < 2; k++) {
        if (!(top < seams[k] && seams[k] <= bottom)) continue;
        const double values[] = {path->line.start.x,
                                 path->line.start.y,
                                 path->line.velocity.x,
                                 path->line.velocity.y,
                                 path->struck,
                                 path->rim_change,
                                 path->looks};
        result->seam_digest[k] +=
            digest_of(rng_mix((uint64_t)path->row << 32 | path->impacts), values, sizeof values);
    }
}

seam_rows seam_rows_of(const impact_band *band)
{
    const ball_grid *grid = band->search.grid;
    const uint32_t seams[] = {band->result->grid_begin, band->result->grid_end};
    seam_rows rows = {{0}};
    for (int k = 0; k < 2; k++) {
        if (seams[k] == 0 || seams[k] == grid->y.cells) continue;
        rows.begin[k] = *grid_row_starts(grid, seams[k] - 1);
        rows.count[k] = *grid_row_starts(grid, seams[k] + 1) - rows.begin[k];
    }
    return rows;
}

uint64_t digest_of_end(const path_end *end)
{
    const float values[] = {end->motion.x,  end->motion.y,   end->motion.vx,
                            end->motion.vy, end->rim_change, end->roll_change};
    return digest_of(rng_mix(end->row), values, sizeof values);
}
