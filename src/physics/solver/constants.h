/* Every number that bears on the solver's accuracy. None has a dimension, so a scene behaves alike
 * in metres and in pixels, and none depends on how many balls there are. */
#ifndef PHYSICS_SOLVER_CONSTANTS_H
#define PHYSICS_SOLVER_CONSTANTS_H

/* In radii. The most that an approach may sink in during a substep and still be left to a contact,
 * and the most that a path may bend in one. */

#define TOLERANCE 0.01f

/* In radii. A length that no one can see: what a lone ball's weight may sink in by, what an impact
 * may leave of an approach that is dying out, and the error of a path between two evaluations of
 * the forces. */
#define FINE_TOLERANCE 2e-4f

/* A share of a coordinate or of a speed: two units in the last place of a float. Bodies that close
 * touch, and so strike each other at one moment, however their places were rounded. */
#define RESOLUTION 0x1p-22f

/* In radii. How far the hardest pressed contact may sink in under a load that lasts, and under one
 * that passes. The second is well short of where balls could change places. */
#define LASTING_OVERLAP 0.06f
#define PASSING_OVERLAP 0.24f

/* A share for each substep: how fast a contact relaxes to its static stiffness. Its inverse is near
 * the period of a deep pile's slowest sway, in substeps, which is therefore damped best. */
#define RELAXATION 0.008f

/* A contact's static stiffness, in reduced masses over the substep squared. A sweep is stiffer than
 * that at first, and the difference is what damps a pile. */
#define STATIC_STIFFNESS 0.7f

/* In loads. Overlap pushes no harder than this, so that balls born inside each other part without
 * gaining speed. */
#define MAX_PUSH 1.15f

/* In √(acceleration / radius). Nor does it part them faster than this times its depth. */
#define PARTING (1.0f / 6)

/* In typical radii. How far a typical ball goes in the life of a neighbour list, and at most in one
 * substep. It sets the cost alone: a ball that goes farther is followed by itself. */
#define LIST_TRAVEL 0.5f

/* The impacts for each ball in a substep at which a hot gas costs least. */
#define IMPACT_CHANCE 0.17f

/* In radii. How far a liquid's particle feels others. A lattice of particles has next to no
 * stiffness in shear at this support, and so flows; a wider one costs more and gains little. */
#define LIQUID_SUPPORT 4.2f

/* The share of its volume that any part of a liquid may lose under a load that lasts. */
#define LIQUID_COMPRESSION 0.015f

/* In radii. How far the fastest particle goes in a substep: half the way to its neighbour. */
#define LIQUID_TRAVEL 1.0f

/* The share of its error that a particle's pressure mends in a substep. All do so at once, and
 * their shortest wave is stable up to about 0.6. */
#define JACOBI_SHARE 0.4f

/* In supports squared, for each substep. The least viscosity stills a particle that trembles among
 * its neighbours, and hardly bears on a flow; the greatest is what a substep can take. */
#define MIN_VISCOSITY 3e-4f
#define MAX_VISCOSITY 5.5e-3f

/* Bounds on work. Substeps: in a step; beyond them contacts sink in further. Impacts: of one ball
 * with its equals in one substep, and of any kind at one moment; as either is neared, ever faster
 * approaches are left to contacts, and at twice the bound the ball stands still for the rest of the
 * substep. Sweeps: over impacts at one moment, which keep their energy after any number; and about
 * the most over a hard-pressed zone in a substep. */
enum { MAX_SUBSTEPS = 256, MAX_IMPACTS = 1 << 14, MAX_ROUNDS = 1024, MAX_SWEEPS = 64 };

#endif
