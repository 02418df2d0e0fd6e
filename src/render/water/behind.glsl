/* The lit scene behind the water's surface. */
#ifndef BRUME_WATER_BEHIND_GLSL
#define BRUME_WATER_BEHIND_GLSL

#include "render/surface/surface.glsl"
#include "render/water/lit.glsl"

uniform sampler2D color, emission;

struct scene_behind {
    bool exists;
    vec3 position;
    vec3 nits, emitted_share, albedo;
};

scene_behind load_behind(ivec2 pixel) {
    float depth_m = load_surface_depth(pixel);
    vec3 light = texelFetch(color, pixel, 0).rgb;
    surface_material material = load_surface_material(pixel);
    return scene_behind(depth_m < FAR_AWAY, point_at_depth(pixel, min(depth_m, 1e3 * HORIZON_M)),
                        light / pre_exposure(),
                        min(texelFetch(emission, pixel, 0).rgb / max(light, 1e-20), 1.0),
                        material.base_color * (1.0 - material.metallic));
}

/* Ripples shift what lies under them, unless that would fetch something that is not under water. */
scene_behind refract_behind(ivec2 pixel, water_pixel found, vec3 position) {
    const float fade_m = 0.7, longest_m = 2.5;
    scene_behind behind = load_behind(pixel);
    float under_m = position.y - behind.position.y;
    vec3 shift = (found.smooth_normal - found.normal) * (water.ior - 1.0) * water.refraction *
                 saturate(under_m / fade_m) * min(distance(position, behind.position), longest_m);
    if (!behind.exists || largest(abs(shift)) < 1e-5)
        return behind;
    /* A shift along the ground would vanish at grazing angles, where real ones are largest. */
    vec3 ahead = normalize_or(vec3(frame.camera.right.z, 0, -frame.camera.right.x), UP);
    vec2 shift_m = vec2(dot(shift, frame.camera.right), -dot(shift, ahead));
    vec2 place_px = vec2(pixel) + shift_m / pixel_width_m(frame.camera, found.depth_m + under_m);
    vec3 light = vec3(0);
    [[unroll]] for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i & 1, i >> 1), texel = ivec2(floor(place_px)) + corner;
        if (!is_over_water(texel) || load_surface_depth(texel) < found.depth_m)
            return behind;
        vec2 shares = mix(1.0 - fract(place_px), fract(place_px), vec2(corner));
        light += shares.x * shares.y * texelFetch(color, texel, 0).rgb;
    }
    behind = load_behind(ivec2(round(place_px)));
    behind.nits = light / pre_exposure();
    return behind;
}

/* What leaves it, with the water over it. */
vec3 submerged_nits(scene_behind behind, bed_light bed, water_medium medium) {
    vec3 tint = mix(vec3(1), water.tint, saturate(bed.depth_m / water.tint_depth_m));
    /* Light that the surface sends back has come at a low angle, and most of what scatters stays.
     */
    vec3 round_trip = exp(-medium.extinction * (1.0 - 0.7 * medium.albedo) * (3.6 * bed.depth_m));
    vec3 relit = bed.wet_lux / bed.dry_lux * bounce_gain(behind.albedo * round_trip);
    return behind.exists ? tint * behind.nits * mix(relit, vec3(1), behind.emitted_share) : vec3(0);
}

#endif
