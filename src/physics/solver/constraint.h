/* The one form of a constraint, and the contact as a case of it, over whatever lanes the including
 * file has chosen: vectors of floats, or one double in the queue of impacts.
 *
 * A constraint keeps an impulse λ between two bounds, and wants a velocity error to vanish.
 * Impulses are kept as the change of relative velocity that they make, so the effective mass is 1
 * and a step of projected Gauss-Seidel is λ ← clamp(λ - error). */
#ifndef PHYSICS_SOLVER_CONSTRAINT_H
#define PHYSICS_SOLVER_CONSTRAINT_H

#ifndef LANES
#include "physics/simd/scalar.h"
#endif
#include "physics/solver/constants.h"

/* A disc's rim takes twice the change of speed that a tangential impulse gives its centre. */
enum { RIM_SHARE = 2 };

KERNEL_INLINE lanes solve_constraint(lanes impulse, lanes error, lanes low, lanes high)
{
    return lanes_min(lanes_max(impulse - error, low), high);
}

/* Signorini's condition: bodies push, and never pull. `opening` is the normal relative velocity. */
KERNEL_INLINE lanes solve_normal(lanes impulse, lanes opening)
{
    return lanes_max(impulse - opening, lanes_all(0));
}

/* Coulomb's law: the rims stop slipping, as far as `limit` allows. */
KERNEL_INLINE lanes solve_friction(lanes impulse, lanes slip, lanes limit)
{
    return solve_constraint(impulse, slip * lanes_all(1.0f / (1 + RIM_SHARE)), -limit, limit);
}

/* Rolling friction: the bodies stop turning against each other, as far as `limit` allows. `roll` is
 * the first's spin less the second's, and the impulse a torque, both by the smaller radius.
 * `inertia` is 1 over the sum of each body's share × (that radius / its own)². */
KERNEL_INLINE lanes solve_rolling(lanes impulse, lanes roll, lanes inertia, lanes limit)
{
    return solve_constraint(impulse, roll * inertia * lanes_all(-1.0f / RIM_SHARE), -limit, limit);
}

/* In radii a substep, for a collision that loses this share of its speed. Between balls that others
 * press on, an approach is a pressure wave, which contacts carry as soon as they can. */
KERNEL_INLINE lanes held_yield(lanes loss) { return lanes_all(2 * TOLERANCE) * loss; }

/* The fastest approach that is a contact and no impact. Its rebound would not outlast the substep
 * against `pull`, the speed that presses the bodies together in one; or they already overlap by
 * about as much as it would add. */
KERNEL_INLINE lanes contact_yield(lanes pull, lanes depth, lanes radius, lanes inverse_h)
{
    const lanes sunk = lanes_min(lanes_max(depth, lanes_all(0)), lanes_all(TOLERANCE) * radius);
    return pull + 2 * sunk * inverse_h;
}

#endif
