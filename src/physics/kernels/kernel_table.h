/* Compiles every kernel for the lanes that the including file has defined. */
#include "physics/kernels/ball_kernels.h"
#include "physics/kernels/list_kernels.h"
#include "physics/kernels/rule_kernel.h"
#include "physics/kernels/solve_kernels.h"

const kernel_set KERNEL_SET = {
    .simd = KERNEL_SIMD,
    .width = LANES,
    .find_cells = find_cells,
    .trace_paths = trace_paths,
    .clear_edges = clear_edges,
    .count_strays = count_strays,
    .drift = drift,
    .sum_counts = sum_counts,
    .first_above = first_above,
    .scan = scan_for_partners,
    .find_narrow = find_narrow,
    .pack_pairs = pack_pairs,
    .pack_shares = pack_shares,
    .carry = carry,
    .warm_start = warm_start,
    .sift = sift,
    /* With one lane there is nothing to gain on the rule itself. */
    .press = LANES > 1 ? press : resolve_blocks,
    .survey = survey,
};
