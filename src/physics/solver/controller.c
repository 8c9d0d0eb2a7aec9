#include "physics/solver/controller.h"

#include <math.h>

#include "base/maths.h"

/* Returns whether the window has ended. */
static bool rise_to(substep_controller *control, float need, float window)
{
    control->rate = max_f(control->rate, need);
    control->peak_rate = max_f(control->peak_rate, need);
    return (float)++control->age >= window;
}

/* Each change stirs a calm pile or an orbit, so there the rate falls only where that saves a third,
 * and slowly. */
static void close_window(substep_controller *control, float need, bool calm)
{
    float rate = calm ? max_f(control->rate, need) : need;
    if (3 * need < 2 * rate) rate = need > 0 ? rate * 3 / 4 : 0;
    *control = (substep_controller){.rate = rate};
}

void controller_update(substep_controller *control, float stress, float min_rate, bool calm)
{
    const float passing = max_f(rate_for_passing(stress), min_rate);
    control->mean_stress += stress / LOAD_WINDOW;
    if (!rise_to(control, passing, LOAD_WINDOW)) return;

    /* A load that comes and goes is no lasting one, whatever its mean. */
    const float mean = control->mean_stress,
                peak = control->peak_rate * control->peak_rate * PASSING_OVERLAP;
    const float lasting = peak > 0 ? mean * min_f(3 * mean / peak, 1) : 0;
    close_window(control, max_f(control->peak_rate, sqrtf(lasting / LASTING_OVERLAP)), calm);
}

/* An orbit keeps its energy only at a steady rate, so the window must outlast a long one. */
void controller_follow(substep_controller *control, float need)
{
    if (rise_to(control, need, 1 / (RELAXATION * RELAXATION)))
        close_window(control, control->peak_rate, true);
}
