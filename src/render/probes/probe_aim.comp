#version 460
/* Chooses probes by their ranks, and lists a path for each of their texels. */
#include "gpu/dispatch.glsl"

#include "render/probes/update.glsl"

uniform aim_block {
    uint most_probes;
};

void main() {
    probe_place probe = place_of_probe(thread_index());
    uint rank, seed = hash(thread_index() + hash(frame.seed));
    if (!rank_probe(probe, rank) ||
        unit_from_bits(seed + frame.sample_index * 0x9e3779b9u) >= chance_of_rank(rank) ||
        atomicAdd(budget.at[0].taken_count, 1u) >= most_probes)
        return;
    uint first = atomicAdd(path_count.at[0], BRUME_PROBE_TEXELS);
    for (uint texel = 0u; texel < BRUME_PROBE_TEXELS; texel++) {
        uint shift = hash(seed + texel);
        vec2 within = vec2(unit_from_bits(shift + frame.sample_index * 0xc13fa9a9u),
                           unit_from_bits(hash(shift) + frame.sample_index * 0x91e10da5u));
        /* No light was sampled at the probe, so its rays take all that they find. */
        paths.at[first + texel] =
            brume_path(position_of_probe(probe), FAR_AWAY, normalize(point_of_texel(texel, within)),
                       1.0, thread_index() * BRUME_PROBE_TEXELS + texel, BRUME_PATH_IS_PROBE, 1.0,
                       0.0, 0u, 0u, 0u, 0u);
    }
}
