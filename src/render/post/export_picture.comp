#version 460
#include "gpu/dispatch.glsl"

#include "render/post/tone_map.glsl"
#include "render/shared/frame.glsl"

uniform export_block {
    brume_uint_output display;
    brume_vec4_output linear;
    uint tone_map;
    float glow_share;
    uint is_light; /* a debug view is shown as it is */
};
uniform sampler2D picture, glow;

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    vec4 color = texelFetch(picture, pixel, 0);
    if (is_light != 0u)
        color.rgb /= exposure.at[0].picture_scale;
    if (uint64_t(linear) != 0ul)
        linear.at[index_of_pixel(pixel)] = color;
    if (uint64_t(display) == 0ul)
        return;
    if (is_light != 0u) {
        color.rgb *= exposure.at[0].display_per_nit;
        if (glow_share > 0.0)
            color.rgb =
                mix(color.rgb,
                    textureLod(glow, (vec2(pixel) + 0.5) / vec2(frame.camera.size_px), 0.0).rgb,
                    glow_share);
        color.rgb = apply_tone_map(tone_map, color.rgb);
    }
    /* Under half a level of still noise hides banding, and leaves exact levels alone. */
    float dither = (strided_noise(pixel, NOISE_DITHER, 0u) - 0.5) * (0.9 / 255.0);
    display.at[index_of_pixel(pixel)] = packUnorm4x8(vec4(encode_srgb(color.rgb) + dither, 1));
}
