#version 460
/* What happens within a cell: emission, burning and fading, and the forces that they bring. */
#include "gpu/dispatch.glsl"

#include "render/fluid/fluid.glsl"

uniform react_block {
    brume_vec4_buffer carried, curls;
    brume_float_buffer velocities;
    brume_total_buffer smoke_totals;
    brume_fluid_jet_buffer jets;
    uint jet_count, step_index;
    brume_vec4_output matter;
    brume_vec4_output pushes; /* an acceleration, and in w the divergence that the gas is to have */
};

const float MOST_EXPANSION = 2.0, MOST_SMOKE = 2000.0;
/* Less than this is invisible, and would only keep bricks and eddies alive. */
const float TRACE_AMOUNT = 1e-5;

/* Three smooth noises from -1 to 1, which drift through the box. */
vec3 eddies_at(vec3 point, float frequency) {
    float drift = float(step_index % 65536u) * fluid.eddy_drift;
    point = frequency * (point / fluid.eddy_size - drift * vec3(0.31, 0.9, 0.23));
    vec3 first = floor(point), blend = smoothstep(0.0, 1.0, point - first), sum = vec3(0);
    [[unroll]] for (int corner = 0; corner < 8; corner++) {
        uvec3 node = uvec3(ivec3(first) + corner_of(corner));
        uint bits = hash(node.x + hash(node.y + hash(node.z)));
        sum += corner_weight(corner, blend) * vec3((uvec3(bits) >> uvec3(0, 10, 20)) & 1023u);
    }
    return sum / 511.5 - 1.0;
}

/* The share of a cell that a jet covers at some time in the step. */
float coverage_by(brume_fluid_jet jet, vec3 point) {
    point -= jet.start;
    point -= jet.travel * saturate(dot(point, jet.travel) / (dot(jet.travel, jet.travel) + 1e-9));
    return saturate(jet.radius + 0.5 - length(max(abs(point) - jet.half_size, 0.0)));
}

void emit(ivec3 cell, inout vec3 amounts, inout vec4 push) {
    for (uint i = 0u; i < jet_count; i++) {
        brume_fluid_jet jet = jets.at[i];
        float coverage = coverage_by(jet, vec3(cell) + 0.5);
        if (coverage == 0.0)
            continue;
        /* An even source would give a stem like glass. */
        float flicker =
            fluid.turbulence > 0.0 ? saturate(0.75 + eddies_at(vec3(cell), 3.0).x) : 1.0;
        amounts = max(amounts, coverage * flicker * jet.amounts);
        push.w += coverage * jet.expansion;
        if (jet.velocity != vec3(0))
            push.xyz += coverage * (jet.velocity - flow_in(velocities, cell).xyz - push.xyz);
    }
}

void burn(inout vec3 amounts, inout vec4 push) {
    float burnt = min(amounts.z, fluid.burn_rate * lit_share(amounts.y));
    amounts += burnt * vec3(fluid.soot, fluid.burn_heat, -1);
    push.w += burnt * fluid.expansion;
}

/* Gives back the small eddies that the grid loses, after Fedkiw, Stam and Jensen (2001). */
vec3 confinement(ivec3 cell) {
    vec3 inwards;
    [[unroll]] for (int axis = 0; axis < 3; axis++) inwards[axis] =
        curls.at[cell_index(cell + unit_along(axis))].w -
        curls.at[cell_index(cell - unit_along(axis))].w;
    return fluid.vorticity *
           cross(inwards / (length(inwards) + 1e-4), curls.at[thread_index()].xyz);
}

vec3 stirring(ivec3 cell, vec3 amounts) {
    float presence = saturate(8.0 * largest(amounts));
    if (presence < 0.01)
        return vec3(0);
    vec3 eddies = eddies_at(vec3(cell), 1.0) + eddies_at(vec3(cell), 2.3);
    return presence * (confinement(cell) + fluid.turbulence * saturate(largest(amounts)) * eddies);
}

/* Interpolation gains or loses some smoke, which is made good everywhere in proportion. */
float smoke_correction() {
    float due = float(smoke_totals.at[0]), present = float(smoke_totals.at[1]);
    return present > 0.0 ? clamp(due / present, 0.8, 1.25) : 1.0;
}

void main() {
    if (thread_index() >= count_of(fluid.counts))
        return;
    ivec3 cell = cell_of(fluid.counts, thread_index());
    vec4 before = carried.at[thread_index()], push = vec4(0);
    vec3 amounts = before.xyz * vec3(fluid.kept_smoke * smoke_correction(), fluid.kept_heat, 1);
    if (before.w > 0.0) {
        emit(cell, amounts, push);
        burn(amounts, push);
        amounts = min(amounts, vec3(MOST_SMOKE, BRUME_FLUID_MOST_HEAT, FAR_AWAY));
        push.xyz += amounts.x * fluid.lift_per_smoke + amounts.y * fluid.lift_per_heat +
                    stirring(cell, amounts);
    }
    matter.at[thread_index()] = vec4(amounts * step(TRACE_AMOUNT, amounts), before.w);
    pushes.at[thread_index()] = vec4(push.xyz, min(push.w, MOST_EXPANSION));
}
