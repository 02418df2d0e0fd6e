/* The density, temperature and flame that a cell shows. */
#include "render/fluid/fluid.glsl"

uniform shown_block {
    brume_vec4_buffer matter;
    brume_float_buffer velocities;
    float lead; /* the share of a step by which it is carried on, for frames between steps */
};

/* Smoke thins out before it leaves, so that the box has no edge to see. */
float fade_at_open_sides(ivec3 cell) {
    float width = 1.0 + 0.06 * largest(vec3(fluid.counts)), fade = 1.0;
    [[unroll]] for (int side = 0; side < 6; side++) {
        int inset = side % 2 == 0 ? cell[side / 2] : fluid.counts[side / 2] - 1 - cell[side / 2];
        if (((fluid.closed_sides >> side) & 1u) == 0u)
            fade *= smoothstep(0.0, width, float(inset) + 0.5);
    }
    return fade;
}

vec3 shown_in(ivec3 cell) {
    if (!is_within(fluid.counts, cell))
        return vec3(0);
    vec4 own = matter.at[cell_index(cell)];
    vec3 source = vec3(cell) + 0.5;
    if (lead > 0.0 && own.w > 0.0) {
        move_freely(source, -lead * flow_in(velocities, cell).xyz);
        own.xyz = sample_matter(matter, source).mean;
    }
    return fade_at_open_sides(cell) * vec3(own.xy, lit_share(own.y) * saturate(own.z));
}
