/* How alike the light of two pixels should be, by their surfaces. */
#ifndef BRUME_NEIGHBOURS_GLSL
#define BRUME_NEIGHBOURS_GLSL

#include "render/denoise/denoise_layout.h"
#include "render/denoise/texel.glsl"
#include "render/surface/surface.glsl"

uniform blur_block {
    brume_blur_settings blur;
};
uniform usampler2D source;
uniform writeonly uimage2D blurred;

/* A neighbour's height over this pixel's plane is linear in its depth and its offset. */
struct neighbourhood {
    light_texel middle;
    vec3 height_per_depth, height; /* each for an offset in x, in y, and for none */
    vec2 normal_falloff;
    float specular_falloff; /* by the squared offset */
};

light_texel load_texel(ivec2 pixel) {
    return unpack_texel(
        texelFetch(source, clamp(pixel, ivec2(0), ivec2(frame.camera.size_px) - 1), 0));
}

neighbourhood neighbourhood_of(ivec2 pixel, light_texel middle) {
    camera_ray ray = ray_through(frame.camera, pixel);
    float tolerance_m =
        (0.5 + 0.3 * float(blur.step_px)) * pixel_width_m(frame.camera, middle.depth_m) +
        1e-4 * abs(middle.depth_m);
    vec3 normal = unpack_direction(texelFetch(surface_shape, pixel, 0).x) / tolerance_m;
    vec2 across = vec2(dot(normal, frame.camera.right), dot(normal, frame.camera.down)) /
                  frame.camera.focal_px;
    float along = dot(normal, ray.direction), is_parallel = float(frame.camera.orthographic != 0u);
    float alpha = middle.roughness * middle.roughness;
    /* What is reflected may be near, so only part of the lobe's width on screen is safe to blur. */
    float reach_px =
        0.5 + 0.2 * alpha * float(frame.camera.size_px.y) * inversesqrt(sqrt(blur.frame_count));
    return neighbourhood(middle, vec3((1.0 - is_parallel) * across, along),
                         vec3(is_parallel * across, -along * middle.depth_m),
                         vec2(40.0, 40.0 + 2.0 / (alpha * alpha + 1e-3)),
                         0.7 / (reach_px * reach_px));
}

/* For each lobe: minus log2 of the neighbour's weight. */
vec2 unlikeness(neighbourhood around, vec2 offset_px, light_texel other) {
    vec3 offset = vec3(offset_px, 1);
    float height =
        min(abs(other.depth_m * dot(around.height_per_depth, offset) + dot(around.height, offset)),
            1e3);
    vec2 turn = other.normal - around.middle.normal;
    float roughening = other.roughness - around.middle.roughness;
    return height + dot(turn, turn) * around.normal_falloff +
           vec2(0, 60.0 * roughening * roughening +
                       dot(offset_px, offset_px) * around.specular_falloff);
}

/* Any sample is better than none, so a weight is never quite 0. */
vec2 weight_from(vec2 unlike, light_texel other) {
    return presence_of(other) * exp2(-min(unlike, 40.0));
}

vec2 offset_inside(ivec2 pixel, ivec2 offset) {
    return vec2(clamp(pixel + offset, ivec2(0), ivec2(frame.camera.size_px) - 1) - pixel);
}

/* `variances` are those of the means. */
void store_mean(ivec2 pixel, light_texel texel, mat2x3 sums, vec2 totals, vec2 variances) {
    vec2 per_total = 1.0 / max(totals, 1e-30);
    texel.light = mat2x3(sums[0] * per_total.x, sums[1] * per_total.y);
    vec2 noise = sqrt(max(variances, 0.0)) / max(brightness_of(texel.light), 1e-30);
    texel.noise = mix(vec2(NO_LIGHT_YET), min(noise, MOST_NOISE), greaterThan(totals, vec2(0)));
    imageStore(blurred, pixel, pack_texel(texel));
}

#endif
