#include "physics/impacts/first.h"

#include <stdlib.h>

#include "physics/impacts/handover.h"
#include "physics/impacts/outliers.h"
#include "physics/impacts/report.h"
#include "physics/impacts/seams.h"

bool first_start(first_impacts *firsts, size_t approaches)
{
    const size_t blocks = approaches / BLOCK_LANES + 1, balls = blocks * BLOCK_BALLS;
    firsts->count = 0;
    firsts->taken.count = firsts->undone.count = 0;
    return balls < UINT32_MAX / ROW_SIZE && ARRAY_RESERVE_ALIGNED(firsts->blocks, blocks) &&
           ARRAY_RESERVE_ALIGNED(firsts->homes, balls) &&
           ARRAY_RESERVE_ALIGNED(firsts->ends, balls) && ARRAY_RESERVE(firsts->taken, balls / 2);
}

void first_free(first_impacts *firsts)
{
    void *const arrays[] = {firsts->blocks.items, firsts->homes.items, firsts->ends.items,
                            firsts->taken.items, firsts->undone.items};
    for (size_t k = 0; k < COUNT_OF(arrays); k++) free(arrays[k]);
}

static uint32_t pair_number(uint32_t index) { return index + index / BLOCK_LANES * BLOCK_LANES; }

static row_pair rows_of(const first_impacts *firsts, uint32_t pair)
{
    return (row_pair){first_row(firsts, pair), first_row(firsts, pair + SECOND_BALL)};
}

static bool stands(const first_impacts *firsts, uint32_t ball)
{
    return OF_PAIR(firsts, time, ball) < INFINITY;
}

/* ---- Taking --------------------------------------------------------------------------------- */

/* They know neither rolling friction nor a loss of speed beside restitution. */
static bool vectors_know_law(const solver_state *solver)
{
    return !solver->balls->rolling && solver->def->speed_kept_per_collision == 1;
}

static void fill_last_block(first_impacts *firsts)
{
    const uint32_t count = firsts->count;
    while (firsts->count % BLOCK_LANES != 0) first_add(firsts, rows_of(firsts, 0));
    firsts->blocks.count = firsts->count / BLOCK_LANES;
    firsts->count = count;
}

/* A ball's mark goes to the pair in which it may touch soonest. An impact stands only if it comes
 * before any other may. */
static inline void claim_ball(impact_band *band, uint32_t ball)
{
    first_impacts *firsts = &band->firsts;
    uint32_t *mark = &band->path_of.items[first_row(firsts, ball)];
    if (*mark == 0) {
        *mark = FIRST_MARK | ball;
        return;
    }
    float *time = &OF_PAIR(firsts, time, ball);
    if (*mark < FIRST_MARK) {
        *time = INFINITY;
        return;
    }
    const uint32_t rival = *mark & ~FIRST_MARK;
    const float early = OF_PAIR(firsts, early, ball), rival_early = OF_PAIR(firsts, early, rival);
    float *rival_time = &OF_PAIR(firsts, time, rival);
    *time = rival_early <= *time ? INFINITY : *time;
    *rival_time = early <= *rival_time ? INFINITY : *rival_time;
    *mark = FIRST_MARK | (early < rival_early ? ball : rival);
}

static void release_ball(impact_band *band, uint32_t ball)
{
    uint32_t *mark = &band->path_of.items[first_row(&band->firsts, ball)];
    *mark = *mark == (FIRST_MARK | ball) ? 0 : *mark;
}

/* Those that do not stand are listed from the far end. Returns where they begin. */
static size_t sort_out_pairs(impact_band *band)
{
    first_impacts *firsts = &band->firsts;
    const uint32_t count = firsts->count;
    for (uint32_t k = 0; k < count; k++) {
        claim_ball(band, pair_number(k));
        claim_ball(band, pair_number(k) + SECOND_BALL);
    }
    uint32_t *pairs = firsts->taken.items, taken = 0;
    for (uint32_t k = 0; k < count; k++) {
        pairs[taken] = pairs[count - 1 - (k - taken)] = pair_number(k);
        taken += stands(firsts, pair_number(k));
    }
    for (uint32_t k = taken; k < count; k++) {
        release_ball(band, pairs[k]);
        release_ball(band, pairs[k] + SECOND_BALL);
    }
    return firsts->taken.count = taken;
}

/* The vectors look in the grid alone, and not across a seam. */
static inline void follow_beyond_grid(impact_band *band, uint32_t ball)
{
    first_impacts *firsts = &band->firsts;
    if (!band->wrapped && !outliers_near(&band->outliers, OF_BALL(firsts, cell, ball))) return;
    const circle around = {{OF_BALL(firsts, x, ball), OF_BALL(firsts, y, ball)},
                           OF_BALL(firsts, span, ball)};
    band->candidates.count = 0;
    if (!outliers_find(band, around)) band->result->failed = true;
    if (band->candidates.count > 0 ||
        (band->wrapped &&
         crosses_seam(aabb_about(around.center, around.radius + band->leash), band->period)))
        band_follow(band, ball, NO_ROW);
}

static void look_along_new_lines(impact_band *band)
{
    first_impacts *firsts = &band->firsts;
    band->solver->kernels->look_ahead(band);
    const bool beyond = band->wrapped || band->outliers.entries.count > 0;
    for (size_t k = 0; beyond && k < firsts->taken.count; k++) {
        follow_beyond_grid(band, firsts->taken.items[k]);
        follow_beyond_grid(band, firsts->taken.items[k] + SECOND_BALL);
    }
}

void first_take(impact_band *band)
{
    first_impacts *firsts = &band->firsts;
    if (firsts->count == 0 || !vectors_know_law(band->solver)) {
        for (uint32_t k = 0; k < firsts->count; k++)
            predict_pair(band, rows_of(firsts, pair_number(k)));
        return;
    }
    fill_last_block(firsts);
    band->solver->kernels->strike_first(band);
    const size_t taken = sort_out_pairs(band);
    if (taken > 0) look_along_new_lines(band);

    /* A marked ball has left its line before it gets to its other approaches. */
    const uint32_t *marks = band->path_of.items;
    for (size_t k = firsts->count; k-- > taken;) {
        const row_pair rows = rows_of(firsts, firsts->taken.items[k]);
        if ((marks[rows.first] | marks[rows.second]) < FIRST_MARK) predict_pair(band, rows);
    }
}

void first_follow_up(impact_band *band, uint32_t ball, uint32_t other)
{
    if (!stands(&band->firsts, ball)) return;
    const uint32_t row = first_row(&band->firsts, ball), *mark = &band->path_of.items[row];
    const instant now = {(double)OF_PAIR(&band->firsts, time, ball), 1};
    if (*mark >= FIRST_MARK) first_hand_over(band, row, now);
    if (band->result->failed) return;
    if (other == NO_ROW)
        predict_path(band, *mark - 1, now);
    else
        predict_path_with(band, *mark - 1, other, now);
}

/* ---- Finishing ------------------------------------------------------------------------------ */

static void report_first(impact_band *band, uint32_t pair)
{
    const first_impacts *firsts = &band->firsts;
    const row_pair rows = rows_of(firsts, pair);
    const ball_line lines[] = {line_of_row(band, rows.first), line_of_row(band, rows.second)};
    const body_row *bodies = band->balls->rows.body;
    const double time = (double)OF_PAIR(firsts, time, pair);
    const impact_record record = {
        .time = time,
        .rows = rows,
        .lines = {&lines[0], &lines[1]},
        .normal = widen((carom_vec2){OF_PAIR(firsts, nx, pair), OF_PAIR(firsts, ny, pair)}),
        .speed = (double)OF_PAIR(firsts, speed, pair),
        .mass = 1 / ((double)bodies[rows.first].inverse_mass +
                     (double)bodies[rows.second].inverse_mass),
        .normal_impulse = (double)OF_PAIR(firsts, normal_impulse, pair),
        .friction_impulse = (double)OF_PAIR(firsts, friction_impulse, pair)};
    if (band_owns(band, rows.first)) report_record(band, &record);
    report_bend(band, rows.first, &lines[0], time);
    report_bend(band, rows.second, &lines[1], time);
}

static inline void end_ball(impact_band *band, uint32_t ball, const seam_rows *seams)
{
    const first_impacts *firsts = &band->firsts;
    const uint32_t row = first_row(firsts, ball);
    if (band->path_of.items[row] < FIRST_MARK) return;
    band->path_of.items[row] = 0;
    const float rim_change =
        clamp_f(OF_BALL(firsts, rim_change, ball), -CAROM_MAX_MAGNITUDE, CAROM_MAX_MAGNITUDE);
    band_result *result = band->result;
    path_end *end = &result->ends.items[result->ends.count];
    *end = (path_end){row, rim_change, rim_change * firsts->homes.items[ball].left,
                      firsts->ends.items[ball]};
    result->ends.count += band_owns(band, row);
    seams_digest_end(result, seams, end);
}

void first_finish(impact_band *band)
{
    const first_impacts *firsts = &band->firsts;
    const seam_rows seams = seam_rows_of(band);
    const bool reported = reports_ball_impacts(band->solver);
    for (size_t k = 0; k < firsts->taken.count; k++) {
        const uint32_t pair = firsts->taken.items[k];
        if (!stands(firsts, pair)) continue;
        band->result->ball_impacts += band_owns(band, first_row(firsts, pair));
        if (reported) report_first(band, pair);
        end_ball(band, pair, &seams);
        end_ball(band, pair + SECOND_BALL, &seams);
    }
}
