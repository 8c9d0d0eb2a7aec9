/* A lasting contact in one substep, between two balls or a ball and a wall.
 *
 * Its impulse is remembered, and applied again with the next kick, so a pile carries its weight
 * from the start of each substep and one sweep is enough. The impulse also relaxes to that of a
 * spring,
 *
 *     λ ← max(λ - opening - RELAXATION (λ - STATIC_STIFFNESS depth / h), 0),
 *
 * which makes the contact a standard linear solid. */
#ifndef PHYSICS_CONTACTS_CONTACT_LAW_H
#define PHYSICS_CONTACTS_CONTACT_LAW_H

#include "physics/solver/constraint.h"
#include "physics/solver/state.h"

/* The law's constants for contacts that are this many times as stiff, and swept as often. They
 * relax as fast as they would in substeps that were shorter by its root. */
typedef struct {
    lanes stiffness;  /* the static one, over the substep */
    lanes relaxation; /* in a sweep */
    lanes parting;    /* the most speed that an overlap gives, over its depth */
} contact_spring;

KERNEL_INLINE contact_spring spring_of(const solver_state *solver, lanes stiffer)
{
    const lanes root = lanes_sqrt(stiffer);
    /* Slowly enough for their weight to stop a few layers that part so; or, with next to none, at a
     * tenth of the speed that MAX_PUSH would give. */
    const lanes parting =
        lanes_max(lanes_all(PARTING * sqrtf(FINE_TOLERANCE) * solver->contact_rate),
                  root * (RELAXATION * (MAX_PUSH - 1) * STATIC_STIFFNESS / 10 * solver->inverse_h));
    return (contact_spring){stiffer * STATIC_STIFFNESS * solver->inverse_h, RELAXATION / root,
                            parting};
}

/* Vectors go from the first body to the second. */
typedef struct {
    lanes nx, ny, gap;
    lanes radius; /* the smaller */
    lanes ux, uy; /* the relative velocity, with the remembered impulse in it */

    contact_spring spring;
    lanes relaxation; /* the spring's, or more */
    lanes rims;       /* the sum of the rims' speeds */
} contact_manifold;

typedef struct {
    lanes x, y;     /* the whole, on the second body */
    lanes friction; /* its tangential part */
    lanes normal;
} contact_impulse;

KERNEL_INLINE contact_impulse impulse_where(lane_mask where, contact_impulse then,
                                            contact_impulse otherwise)
{
    return (contact_impulse){lanes_select(where, then.x, otherwise.x),
                             lanes_select(where, then.y, otherwise.y),
                             lanes_select(where, then.friction, otherwise.friction),
                             lanes_select(where, then.normal, otherwise.normal)};
}

/* From the two balls' shares of an impulse. A heavy ball sways on light ones some ten times as fast
 * as a deep pile does, and would flutter for good unless their contacts relaxed that much faster.
 */
KERNEL_INLINE lanes relaxation_between(contact_spring spring, lanes first_share, lanes second_share)
{
    const lanes lopsided = second_share - first_share;
    return spring.relaxation + 9 * spring.relaxation * (lopsided * lopsided);
}

KERNEL_INLINE lanes opening_of(const contact_manifold *at)
{
    return at->ux * at->nx + at->uy * at->ny;
}

/* The normal part of a remembered impulse. */
KERNEL_INLINE lanes load_of(const contact_manifold *at, lanes x, lanes y)
{
    return lanes_max(x * at->nx + y * at->ny, lanes_all(0));
}

/* Whether the bodies touch within the substep, and faster than their load accounts for. */
KERNEL_INLINE lane_mask may_strike(lanes gap, lanes opening, lanes load, float h)
{
    return lanes_max(gap + opening * h, opening + load) < 0;
}

/* Whether they do so in an impact. `before` is their opening in the last substep: what they have
 * gained since is no approach of their own, as the solver may yet take it back. `loss` is 0
 * unless others press on both. */
KERNEL_INLINE lane_mask strikes(lanes gap, lanes opening, lanes before, lanes radius, lanes loss,
                                float depth_share, float inverse_h)
{
    const lanes pull = before - opening, now = (before + opening) / 2;
    const lanes yield =
        contact_yield(lanes_abs(pull), -gap * depth_share, radius, lanes_all(inverse_h)) +
        held_yield(loss) * radius * inverse_h;
    const lanes fall = 2 * inverse_h * pull * lanes_max(gap, lanes_all(0));
    return (now < 0) & (now * now + fall > yield * yield);
}

/* `opening` may hold more than the manifold's, such as a wall's bend. Across a gap the contact is
 * speculative: it lets the bodies close by just that much. */
KERNEL_INLINE contact_impulse solve_contact(const contact_manifold *at, contact_impulse old,
                                            lanes opening, lanes coefficient, bool rough,
                                            float inverse_h)
{
    /* The old impulse is taken out, and its friction put back along the present tangent. */
    const lanes shear = (at->uy - old.y) * at->nx - (at->ux - old.x) * at->ny + old.friction;
    /* Under the least load too, overlap must go soon: a pile stirs for as long as any does. Under
     * the greatest it must go slowly: a contact that sank in before the substeps were shortened
     * holds more energy than it was given, and would throw a heavy ball back. */
    const lanes base = at->spring.relaxation;
    const lanes least = at->radius * (base * at->spring.stiffness * FINE_TOLERANCE);
    lanes extra = lanes_min(old.normal * (base * (MAX_PUSH - 1)), -at->gap * at->spring.parting) +
                  lanes_min(least, old.normal);
    /* Friction would lock in whatever overlap added to the load, and a silo would press on its
     * floor with many times its weight. So rough balls are pushed apart only as they shear, as sand
     * dilates. */
    if (rough) extra = lanes_min(extra, 2 * base * lanes_abs(shear));
    const lanes push = old.normal * -at->relaxation - extra;
    const lanes spring = lanes_max(at->gap * at->relaxation * at->spring.stiffness, push);
    const lanes allowed = lanes_select(at->gap < 0, spring, at->gap * inverse_h);
    const lanes normal = solve_normal(old.normal * (1 - at->relaxation), opening + allowed);
    contact_impulse next = {normal * at->nx, normal * at->ny, lanes_all(0), normal};
    if (!rough) return next;
    next.friction = solve_friction(old.friction, shear - at->rims, coefficient * normal);
    next.x -= next.friction * at->ny;
    next.y += next.friction * at->nx;
    return next;
}

/* The part of a normal impulse that the contact has sunk in under, and so no passing blow. */
KERNEL_INLINE lanes borne_load(lanes impulse, const contact_manifold *at)
{
    return lanes_min(impulse, at->gap * -at->spring.stiffness);
}

/* The overlap that neither the tolerance nor the load accounts for. */
KERNEL_INLINE lanes excess_overlap(lanes gap, lanes radius, lanes load, float stiffer, float h)
{
    return -gap - MAX_PUSH * (TOLERANCE * radius + load * (h / (stiffer * STATIC_STIFFNESS)));
}

#endif
