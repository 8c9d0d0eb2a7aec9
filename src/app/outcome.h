/* The files that hold a run's end state: --dump and --save. */
#ifndef APP_OUTCOME_H
#define APP_OUTCOME_H

#include "app/options.h"
#include "scene/simulation.h"

/* Whether they can be written: to be asked before the long work. */
carom_status outcome_check(const options *call, carom_error *error);

/* Whether any file of the call is "-". */
bool outcome_uses_stdout(const options *call);

carom_status outcome_write(const options *call, const simulation *sim, carom_error *error);

#endif
