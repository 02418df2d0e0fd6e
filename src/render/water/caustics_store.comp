#version 460
/* Turns the counts into maps whose mean is 1. */
#include "gpu/dispatch.glsl"

#include "render/water/water_layout.h"

uniform store_block {
    brume_uint_buffer counts;
};
uniform writeonly image2DArray new_caustics;

void main() {
    const float photons_a_side = float(BRUME_PHOTON_SIDE / BRUME_CAUSTIC_SIDE);
    uvec3 texel = uvec3(thread_pixel(), gl_WorkGroupID.z);
    uint count = counts.at[(texel.z * BRUME_CAUSTIC_SIDE + texel.y) * BRUME_CAUSTIC_SIDE + texel.x];
    imageStore(new_caustics, ivec3(texel),
               vec4(float(count) / (BRUME_PHOTON_UNITS * photons_a_side * photons_a_side)));
}
