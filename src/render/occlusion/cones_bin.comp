#version 460
/* A group lists the candidates that reach the depths which occur in its bin. */
#define GROUP_SIZE 256
#include "gpu/dispatch.glsl"

#include "render/occlusion/cells.glsl"

uniform bin_block {
    brume_candidate_buffer candidates;
    brume_uint_buffer candidate_count;
    brume_uint_output bins;
    uint takes_every_depth;
};

/* Slices of depth, six to each doubling from a metre. */
const uint SLICE_WORDS = 4u;

shared uint occupied_slices[SLICE_WORDS], listed_count;

uint slice_at(float depth_m) {
    return uint(min(6.0 * log2(max(depth_m, 1.0)), float(32u * SLICE_WORDS - 1u)));
}

void mark_slices(uvec2 bin) {
    uvec4 words = uvec4(takes_every_depth != 0u ? ~0u : 0u);
    for (uint i = gl_LocalInvocationIndex; i < cells.bin_side * cells.bin_side; i += GROUP_SIZE) {
        uvec2 cell = bin * cells.bin_side + uvec2(i % cells.bin_side, i / cells.bin_side);
        float depth_m = load_surface_depth(pixel_of_cell(ivec2(cell)));
        uint slice = slice_at(depth_m);
        words |= uvec4(equal(uvec4(slice / 32u), uvec4(0, 1, 2, 3))) *
                 (uint(depth_m < FAR_AWAY) << slice % 32u);
    }
    words = subgroupOr(words);
    if (subgroupElect()) [[unroll]]
        for (uint word = 0u; word < SLICE_WORDS; word++)
            atomicOr(occupied_slices[word], words[word]);
}

bool is_any_occupied(vec2 depths_m) {
    uint first = slice_at(depths_m.x), last = slice_at(depths_m.y), found = 0u;
    for (uint word = first / 32u; word <= last / 32u; word++)
        found |= occupied_slices[word] & ~0u << (max(first, 32u * word) % 32u) &
                 ~0u >> (31u - min(last, 32u * word + 31u) % 32u);
    return found != 0u;
}

void main() {
    uint lane = gl_LocalInvocationIndex, first = group_index() * BRUME_BIN_WORDS;
    uvec2 bin = uvec2(group_index() % cells.bin_counts.x, group_index() / cells.bin_counts.x);
    if (bin.y >= cells.bin_counts.y)
        return;
    if (lane < SLICE_WORDS)
        occupied_slices[lane] = 0u;
    if (lane == 0u)
        listed_count = 0u;
    barrier();
    mark_slices(bin);
    barrier();
    for (uint i = lane; i < candidate_count.at[0]; i += GROUP_SIZE) {
        brume_candidate candidate = candidates.at[i];
        uvec4 span = (uvec4(candidate.bins) >> uvec4(0, 8, 16, 24)) & 255u;
        if (clamp(bin, span.xy, span.zw) != bin || !is_any_occupied(candidate.depths_m))
            continue;
        uint place = 1u + atomicAdd(listed_count, 1u);
        if (place < BRUME_BIN_WORDS)
            bins.at[first + place] = candidate.occluder;
    }
    barrier();
    if (lane == 0u)
        bins.at[first] = listed_count;
}
