#version 460
/* Takes the mix of a cycle's proposal and of the move before it that leaves the least residual, as
 * in Orthomin. Multigrid alone can stall at a thin wall that coarse cells straddle. Conjugate
 * gradients would blow up where there is no solution, as when gas expands in a sealed room. */
#include "gpu/dispatch.glsl"

#include "render/fluid/lattice.glsl"

uniform improve_block {
    ivec3 level_counts;
    brume_float_buffer proposals, effects;
    brume_total_buffer products;
    uint has_moved;
    brume_vec2_output moves;
    brume_float_output pressures, residuals;
};

/* The residual is already at right angles to the earlier move's effect. */
vec2 best_weights() {
    float own = float(products.at[0]), common_part = float(products.at[1]);
    float gain = float(products.at[2]), earlier = float(products.at[3]);
    float overlap = earlier > 0.0 ? common_part / earlier : 0.0;
    float novel = own - overlap * common_part;
    return novel > 1e-5 * own ? gain / novel * vec2(1, -overlap) : vec2(0);
}

void main() {
    uint index = thread_index();
    if (index >= count_of(level_counts))
        return;
    vec2 weights = best_weights();
    vec2 move = weights.x * vec2(proposals.at[index], effects.at[index]);
    if (has_moved != 0u)
        move += weights.y * moves.at[index];
    moves.at[index] = move;
    pressures.at[index] += move.x;
    residuals.at[index] -= move.y;
}
