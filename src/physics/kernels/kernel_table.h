/* Compiles every kernel for the lanes that the including file has chosen. */
#include "physics/broadphase/pack_kernels.h"
#include "physics/broadphase/pair_kernels.h"
#include "physics/contacts/contact_kernels.h"
#include "physics/contacts/wall_kernels.h"
#include "physics/impacts/first_kernels.h"
#include "physics/impacts/scan_kernel.h"
#include "physics/kernels/kernels.h"
#include "physics/liquid/liquid_kernels.h"
#include "physics/substeps/leapfrog_kernels.h"

/* The other sets leave their last few rows to the scalar one. */
#if LANES == 1
#define TABLE(name) scalar_##name
#define LINKAGE
#else
#define TABLE(name) own_##name
#define LINKAGE static
#endif

LINKAGE const pair_kernels TABLE(pair_kernels) = {
    .scalar = &scalar_pair_kernels,
    .find_cells = find_cells,
    .settle_homes = settle_homes,
    .measure_edges = measure_edges,
    .near_box = near_box,
    .sum_counts = sum_counts,
    .first_above = first_above,
    .scan = scan_for_partners,

    .find_narrow = find_narrow,
    .group_pairs = group_pairs,
    .pack_pairs = pack_pairs,
    .pack_shares = pack_shares,
    .carry = carry,
};

LINKAGE const liquid_kernels TABLE(liquid_kernels) = {
    .scalar = &scalar_liquid_kernels,
    .scan_neighbours = scan_neighbours,
    .pack_neighbours = pack_neighbours,
    .locate = locate,
    .solve_pressures = solve_pressures,
    .apply_pressures = apply_pressures,
    .sum_virial = sum_liquid_virial,
};

LINKAGE const solver_kernels TABLE(solver_kernels) = {
    .scalar = &scalar_solver_kernels,
    .liquid = &TABLE(liquid_kernels),
    .stagger = stagger,
    .synchronize = synchronize,
    .drift = drift,
    .spin_on = spin_on,
    .warm_start = warm_start,
    .solve_contacts = solve_contacts,
    .solve_walls = solve_walls,
    .filter_pairs = filter_pairs,
    .survey = survey,
    .scan_lines = scan_lines,
    .strike_first = strike_first,
    .look_ahead = look_ahead,
};

const kernel_set KERNEL_SET = {KERNEL_SIMD, &TABLE(pair_kernels), &TABLE(solver_kernels)};
