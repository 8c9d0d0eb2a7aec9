#include "physics/impacts/report.h"

void report_push(impact_band *band, uint32_t row, const wall *by, point change, double time)
{
    if (!(band->solver->def->report & CAROM_REPORT_WALL_IMPULSES)) return;
    const double mass = (double)band->balls->records[band->balls->rows.slot[row]].mass;
    const wall_push push = {time, row, walls_index_of(band->solver->walls, by),
                            times(change, -mass)};
    band->result->reports_lost |= !ARRAY_PUSH(band->result->pushes, push);
}

static const ball_record *record_of(const impact_band *band, uint32_t row)
{
    return &band->balls->records[band->balls->rows.slot[row]];
}

/* An event is told from a ball: the one with the lower id, where there are two. */
static carom_event event_of(const impact_band *band, const impact_record *impact)
{
    const ball_record *records[] = {record_of(band, impact->rows.first),
                                    record_of(band, impact->rows.second)};
    const bool second = impact->wall || records[1]->id < records[0]->id;
    const ball_line *line = impact->lines[second];
    const point normal = times(impact->normal, second ? -1 : 1);
    const point place = along(line_at(line, impact->time), normal, line->radius);
    carom_event event = {
        .time = band->solver->counts->time + (band->solver->elapsed + impact->time),
        .ball = records[second]->id,
        .tag = records[second]->tag,
        .other = records[!second]->id,
        .other_tag = records[!second]->tag,
        .place = narrow(minus(place, turns_from_world(place, band->period))),
        .normal = narrow(normal),
        .impulse = (float)(impact->normal_impulse * impact->mass),
        .speed = (float)impact->speed,
        .radius = (float)min_d(impact->lines[0]->radius, impact->lines[1]->radius)};
    if (impact->wall) {
        const bool edge = impact->wall->id >= FIRST_EDGE_ID;
        event.kind = edge ? CAROM_EVENT_EDGE : CAROM_EVENT_WALL;
        event.other = edge ? impact->wall->id - FIRST_EDGE_ID : impact->wall->id;
        event.other_tag = impact->wall->def.tag;
    }
    return event;
}

/* As a change of the second body's velocity against the first's. */
static point impulse_of(const impact_record *impact)
{
    return along(times(impact->normal, impact->normal_impulse), quarter_turn(impact->normal),
                 impact->friction_impulse);
}

void report_record(impact_band *band, const impact_record *impact)
{
    band_result *result = band->result;
    const uint32_t asked = band->solver->def->report;
    if (asked & (impact->wall ? CAROM_REPORT_WALL_IMPACTS : CAROM_REPORT_BALL_IMPACTS))
        result->reports_lost |= !ARRAY_PUSH(result->events, event_of(band, impact));
    if (impact->wall || !(asked & CAROM_REPORT_VIRIAL)) return;
    const point way = times(impact->normal, impact->lines[0]->radius + impact->lines[1]->radius);
    const virial_term term = {impact->rows.first, impact->impacts, impact->rows.second,
                              virial_of(way, times(impulse_of(impact), impact->mass))};
    result->reports_lost |= !ARRAY_PUSH(result->terms, term);
}

void report_bend(impact_band *band, uint32_t row, const ball_line *line, double time)
{
    if (!band->solver->note_bend || !band_owns(band, row)) return;
    const path_bend bend = {row, (float)(band->solver->elapsed + time),
                            narrow(line_at(line, time))};
    band->result->reports_lost |= !ARRAY_PUSH(band->result->bends, bend);
}

static const ball_path *path_of_member(const impact_band *band, uint32_t member)
{
    return &band->paths.items[band->members.items[member].path];
}

static void report_pair(impact_band *band, const impact_pair *pair, double time)
{
    band->result->ball_impacts += !pair->wall;
    band->result->wall_impacts += pair->wall != NULL;
    if (!band->solver->def->report) return;
    const ball_path *second = path_of_member(band, pair->member[1]),
                    *first = pair->wall ? second : path_of_member(band, pair->member[0]);
    const impact_record impact = {time,
                                  {first->row, second->row},
                                  pair->wall,
                                  {&first->line, &second->line},
                                  first->impacts,
                                  pair->normal,
                                  -dot(pair->velocity, pair->normal),
                                  pair->mass,
                                  pair->normal_impulse,
                                  pair->friction_impulse};
    report_record(band, &impact);
    /* Alone, the wall also takes what speed_kept_per_collision does. */
    if (pair->wall)
        report_push(band, pair->row, pair->wall,
                    band->pairs.count == 1 ? band->members.items[1].change : impulse_of(&impact),
                    time);
}

void report_impact(impact_band *band, double time)
{
    for (const impact_pair *pair = band->pairs.items; pair < band->pairs.items + band->pairs.count;
         pair++)
        if (pair->normal_impulse > 0 && band_owns(band, pair->row)) report_pair(band, pair, time);
    for (uint32_t k = 1; band->solver->note_bend && k < band->members.count; k++) {
        const ball_path *path = path_of_member(band, k);
        if (!path->anchor && !(path->impacts > 0 && path->struck == time))
            report_bend(band, path->row, &path->line, time);
    }
}
