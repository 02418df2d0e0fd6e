#version 460
/* A group clears 32x32 texels of a stale map. */
#include "gpu/dispatch.glsl"

#include "render/shadow/stale.glsl"

uniform clear_block {
    brume_uvec4_output depths;
};

void main() {
    uint view, lane = gl_LocalInvocationIndex;
    uvec2 texel;
    if (!find_square(32u, view, texel))
        return;
    texel += stale_views.at[view].corner_px + uvec2(lane % 8u * 4u, lane / 8u);
    [[unroll]] for (uint row = 0u; row < 32u; row += 8u)
        depths.at[((texel.y + row) * stale_width + texel.x) / 4u] = uvec4(0);
}
