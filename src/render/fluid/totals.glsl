/* Up to four sums over all threads, which must all take part. */
#include "render/fluid/solver_layout.h"
#include "render/shared/group_sum.glsl"

void add_to_totals(brume_total_output totals, vec4 values, float scale) {
    values = group_sum(values);
    uint lane = gl_LocalInvocationIndex;
    if (lane < 4u && values[lane] != 0.0)
        atomicAdd(totals.at[lane], int64_t(clamp(values[lane] * scale, -1e18, 1e18)));
}
