#version 460
/* What a cycle's proposal would do to the residual, and the products that weigh it. */
#define GROUP_SIZE 256
#include "gpu/dispatch.glsl"

#include "render/fluid/poisson.glsl"
#include "render/fluid/totals.glsl"

uniform measure_block {
    brume_float_buffer proposals, residuals;
    brume_vec2_buffer moves; /* the cycle before's change of pressure, and its effect */
    uint has_moved;
    brume_float_output effects;
    brume_total_output products;
};

float neighbour_value(ivec3 cell) {
    return proposals.at[index_of(level_counts, cell)];
}

void main() {
    uint index = thread_index();
    vec4 terms = vec4(0);
    if (index < count_of(level_counts)) {
        float effect = outflow_of(cell_of(level_counts, index));
        float earlier = has_moved != 0u ? moves.at[index].y : 0.0;
        effects.at[index] = effect;
        terms = vec4(effect * vec3(effect, earlier, residuals.at[index]), earlier * earlier);
    }
    add_to_totals(products, terms, 68719476736.0);
}
