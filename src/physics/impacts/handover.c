#include "physics/impacts/handover.h"

/* What is predicted at the very start comes before any impact. */
bool first_is_past(const impact_band *band, uint32_t mark, instant now)
{
    return (double)OF_PAIR(&band->firsts, time, mark & ~FIRST_MARK) <= now.time &&
           (now.time > 0 || now.round > 0);
}

ball_line first_line(const impact_band *band, uint32_t mark)
{
    const first_home home = band->firsts.homes.items[mark & ~FIRST_MARK];
    const motion_row end = band->firsts.ends.items[mark & ~FIRST_MARK];
    const point velocity = widen((carom_vec2){end.vx, end.vy});
    const point place =
        plus(widen((carom_vec2){home.x, home.y}), widen((carom_vec2){end.x, end.y}));
    return (ball_line){along(place, velocity, -band->h), velocity, (double)home.radius};
}

static uint32_t path_on_old_line(impact_band *band, uint32_t ball)
{
    const uint32_t row = first_row(&band->firsts, ball);
    band->path_of.items[row] = 0;
    return band_path(band, row);
}

static void carry_on(impact_band *band, uint32_t ball)
{
    const first_impacts *firsts = &band->firsts;
    const uint32_t index = path_on_old_line(band, ball);
    if (index == NO_PATH) return;
    ball_path *path = &band->paths.items[index];
    path->line = first_line(band, ball);
    path->struck = (double)OF_PAIR(firsts, time, ball);
    path->rim_change = (double)OF_BALL(firsts, rim_change, ball);
    path->roll_change = path->rim_change * (band->h - path->struck);
    path->impacts = path->rounds = 1;
    path->work = 1;
}

static void undo(impact_band *band, uint32_t pair)
{
    first_impacts *firsts = &band->firsts;
    const uint32_t first = path_on_old_line(band, pair),
                   second = path_on_old_line(band, pair + SECOND_BALL);
    /* In double precision its time might be just past. */
    band_schedule(band, EVENT_BALL, first, second, (instant){(double)OF_PAIR(firsts, time, pair)});
    OF_PAIR(firsts, time, pair) = INFINITY;
    if (!ARRAY_PUSH(firsts->undone, first) || !ARRAY_PUSH(firsts->undone, second))
        band->result->failed = true;
}

void first_hand_over(impact_band *band, uint32_t row, instant now)
{
    const uint32_t ball = band->path_of.items[row] & ~FIRST_MARK;
    if (first_is_past(band, ball, now))
        carry_on(band, ball);
    else
        undo(band, ball & ~(uint32_t)SECOND_BALL);
}
