/* What a band tells of its own balls' impacts. */
#ifndef PHYSICS_IMPACTS_REPORT_H
#define PHYSICS_IMPACTS_REPORT_H

#include "physics/impacts/band.h"

/* One pair's impact. A wall is the first body, and its ball then has both the rows. */
typedef struct {
    double time;
    row_pair rows;
    const wall *wall;
    const ball_line *lines[2]; /* that led to it */
    uint32_t impacts;          /* of the first ball, before it */
    point normal;
    double speed, mass, normal_impulse, friction_impulse;
} impact_record;

/* Whether more is wanted of an impact between balls than its count. */
static inline bool reports_ball_impacts(const solver_state *solver)
{
    return solver->note_bend ||
           solver->def->report & (CAROM_REPORT_BALL_IMPACTS | CAROM_REPORT_VIRIAL);
}

/* Counts the pairs that have just been solved, and keeps what the caller has asked for. */
void report_impact(impact_band *band, double time);
/* Each of these keeps what it is given, if the caller has asked for it. */
void report_record(impact_band *band, const impact_record *impact);
void report_bend(impact_band *band, uint32_t row, const ball_line *line, double time);
/* The impulse on a wall that changed a ball's velocity by this much. */
void report_push(impact_band *band, uint32_t row, const wall *by, point change, double time);

#endif
