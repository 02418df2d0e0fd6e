#version 460
/* Sends even light through a cascade, and counts where it lands at the depth of its focus. */
#include "gpu/dispatch.glsl"

#include "render/water/water_layout.h"

uniform focus_block {
    brume_uint_output counts;
    brume_wave_settings settings;
};
uniform sampler2DArray wave_maps;

void main() {
    uint map = gl_WorkGroupID.z, cascade = BRUME_WAVE_CASCADES - BRUME_CAUSTIC_MAPS + map;
    vec2 start_tiles = (vec2(thread_pixel()) + 0.5) / float(BRUME_PHOTON_SIDE);
    vec2 slope = textureLod(wave_maps, vec3(start_tiles, cascade), 0.0).yz;
    vec2 end_tiles =
        start_tiles + slope * (settings.focal_lengths_m[map] / settings.sizes_m[cascade]);
    vec2 place = (fract(end_tiles) + 1.0) * float(BRUME_CAUSTIC_SIDE) - 0.5;
    [[unroll]] for (uint i = 0u; i < 4u; i++) {
        uvec2 corner = uvec2(i & 1u, i >> 1), texel = (uvec2(place) + corner) % BRUME_CAUSTIC_SIDE;
        vec2 shares = mix(1.0 - fract(place), fract(place), vec2(corner));
        atomicAdd(counts.at[(map * BRUME_CAUSTIC_SIDE + texel.y) * BRUME_CAUSTIC_SIDE + texel.x],
                  uint(shares.x * shares.y * BRUME_PHOTON_UNITS + 0.5));
    }
}
