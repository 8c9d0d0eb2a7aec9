#include "physics/serialize/neighbour_list.h"

#include "physics/broadphase/broad_phase.h"

static void archive_length(archive file, float *value)
{
    archive_f32(file, value);
    expect(file, *value > 0 && isfinite(*value));
}

/* False where memory is short. */
static bool archive_axis(archive file, grid_axis *axis, bool even)
{
    archive_u32(file, &axis->cells);
    if (!expect(file, axis->cells > 0 && axis->cells <= INT16_MAX)) return true;
    if (even) {
        archive_f32(file, &axis->origin);
        archive_length(file, &axis->per_cell);
        expect(file, isfinite(axis->origin));
        return true;
    }
    if (file.in && !ARRAY_RESERVE(axis->lines, axis->cells)) return false;
    float *lines = axis->lines.items;
    for (uint32_t k = 0; k + 1 < axis->cells; k++) {
        archive_f32(file, &lines[k]);
        expect(file, isfinite(lines[k]) && (k == 0 || lines[k] >= lines[k - 1]));
    }
    return true;
}

static bool archive_list(archive file, ball_grid *grid, const ball_store *balls)
{
    archive_flag(file, &grid->even);
    archive_flag(file, &grid->turned);
    archive_length(file, &grid->cell_height);
    archive_length(file, &grid->narrow_reach);
    archive_length(file, &grid->wide_reach);
    if (!archive_axis(file, &grid->x, grid->even) || !archive_axis(file, &grid->y, grid->even))
        return false;
    /* Several times the cells that any layout has. */
    expect(file,
           (uint64_t)grid->x.cells * grid->y.cells <= 64 * ((uint64_t)balls->count + TILE_BALLS));
    for (uint32_t row = 0; row < balls->count; row++) {
        archive_f32(file, &balls->reaches.slack[row]);
        expect(file, balls->reaches.slack[row] >= 0 && isfinite(balls->reaches.slack[row]));
    }
    return true;
}

void save_neighbour_list(const solver_state *solver, byte_writer *out)
{
    ball_grid grid = solver->broad.grid;
    write_u32(out, solver->list_holds);
    if (solver->list_holds) archive_list((archive){.out = out}, &grid, solver->balls);
}

carom_status load_neighbour_list(solver_state *solver, byte_reader *in)
{
    broad_phase *broad = &solver->broad;
    ball_store *balls = solver->balls;
    if (!read_u32(in) || balls->count == 0 || balls->count != balls->row_count) return CAROM_OK;
    if (!archive_list((archive){.in = in}, &broad->grid, balls)) return CAROM_ERROR_MEMORY;
    if (in->failed) return CAROM_OK;

    const float_mode callers = cpu_enter_solver_mode();
    carom_counts uncounted = {0};
    broad->plan = (forecast){.restored = true};
    broad->zone = solver->zone.box;
    broad->friction = solver->def->friction;
    bvh_refit(&solver->walls->tree);
    solver->list_holds = grid_reserve_cells(&broad->grid) &&
                         broad_phase_update(broad, balls, solver->walls,
                                            (list_options){1, true, solver->rough}, &uncounted);
    cpu_set_float_mode(callers);
    return solver->list_holds ? CAROM_OK : CAROM_ERROR_MEMORY;
}
