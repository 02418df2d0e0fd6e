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
    uint has_image;
};
uniform writeonly image2D image;
uniform sampler2D picture, glow;

/* Straight alpha cannot add light without hiding something, as fire and reflections in glass do. So
 * light beyond what a bright surface of that coverage would give brings alpha of its own. */
vec4 to_straight_alpha(vec4 exposed) {
    const float brightest_surface = 4.0;
    vec3 excess = max(exposed.rgb - brightest_surface * exposed.a, 0.0);
    float alpha = mix(exposed.a, 1.0, saturate(largest(apply_tone_map(tone_map, excess))));
    return vec4(exposed.rgb / max(alpha, 1e-6), alpha);
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    vec4 color = texelFetch(picture, pixel, 0);
    if (is_light != 0u)
        color.rgb /= exposure.at[0].picture_scale;
    if (uint64_t(linear) != 0ul)
        linear.at[index_of_pixel(pixel)] = color;
    if (uint64_t(display) == 0ul && has_image == 0u)
        return;
    bool is_cut_out = is_light != 0u && frame.hides_sky != 0u;
    if (is_light != 0u) {
        color.rgb *= exposure.at[0].display_per_nit;
        if (glow_share > 0.0)
            color.rgb =
                mix(color.rgb,
                    textureLod(glow, (vec2(pixel) + 0.5) / vec2(frame.camera.size_px), 0.0).rgb,
                    glow_share);
        if (is_cut_out)
            color = to_straight_alpha(color);
        color.rgb = apply_tone_map(tone_map, color.rgb);
    }
    /* Under half a level of still noise hides banding, and leaves exact levels alone. */
    float dither = (strided_noise(pixel, NOISE_DITHER, 0u) - 0.5) * (0.9 / 255.0);
    uint shown = packUnorm4x8(vec4(encode_srgb(color.rgb) + dither, is_cut_out ? color.a : 1.0));
    if (uint64_t(display) != 0ul)
        display.at[index_of_pixel(pixel)] = shown;
    if (has_image != 0u)
        imageStore(image, pixel, unpackUnorm4x8(shown));
}
