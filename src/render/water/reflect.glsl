/* One ray a texel into the scene that the water mirrors, through smoke, fire and fog. */
#include "render/path/crossed_media.glsl"
#include "render/surface/surface.glsl"
#include "render/water/optics.glsl"
#include "render/water/reflections.glsl"

uniform sampler2D color;
uniform writeonly uimage2D new_reflections;

/* The shader that includes this defines it. It gives the nits, and the share of the sky that they
 * hide. */
vec4 find_reflection(vec3 origin, vec3 direction, float spread, out float distance_m);

/* Where a point lies in the picture, and its planar depth. */
vec3 place_on_screen(vec3 position) {
    vec4 clip = clip_from_relative(frame.camera, vec4(position, 1));
    return vec3(clip.w > 0.0 ? clamp(clip.xy / clip.w, -1.0, 1e6) : vec2(-1),
                dot(position, frame.camera.forward));
}

bool shows_dry_land(ivec2 pixel) {
    return is_in_picture(pixel) && !is_over_water(pixel);
}

vec3 nits_on_screen(ivec2 pixel) {
    return texelFetch(color, pixel, 0).rgb / pre_exposure();
}

/* The texel's first pixel that shows water, in an order that turns with the frames. */
bool find_pixel(ivec2 texel, out ivec2 pixel) {
    for (uint turn = 0u; turn < 1u << 2u * reflection_shift; turn++) {
        uint place = frame.sample_index + frame.sample_index / 16u + turn;
        uvec2 offset = uvec2(0);
        for (uint level = 0u; level < reflection_shift; level++, place /= 4u)
            offset = 2u * offset + ((uvec2(0x9cu, 0x9cu >> 1) >> 2u * (place & 3u)) & 1u);
        pixel = (texel << reflection_shift) + ivec2(offset);
        if (is_over_water(pixel))
            return true;
    }
    return false;
}

void main() {
    ivec2 texel = thread_pixel(), pixel;
    if (!find_pixel(texel, pixel)) {
        if (is_in_picture(texel << reflection_shift))
            imageStore(new_reflections, texel, uvec4(0));
        return;
    }
    water_pixel found = load_water(pixel);
    surface_point point = water_point(pixel, found);
    /* The lobe's far tail would only add noise. */
    float alpha = found.roughness * found.roughness;
    vec2 random = blue_noise_pair(texel, NOISE_BOUNCE) * vec2(0.75, 1);
    mat3 basis = basis_around(point.normal);
    vec3 facet = basis * sample_visible_facet(point.to_eye * basis, max(alpha, 1e-4), random);
    vec3 direction = mirror_in_water(point.to_eye, facet, found.smooth_normal);
    vec3 origin = leave_surface(point, direction);

    begin_sequence(hash(index_of_pixel(pixel) + hash(~frame.seed)), frame.sample_index);
    float distance_m;
    vec4 reflection = find_reflection(origin, direction, alpha, distance_m);
    if (WITH(MEDIA)) {
        /* It is no finer than the camera's own march. */
        uint step_count =
            uint(clamp(32.0 / march.step_voxels, 2.0, frame.pre_exposed != 0u ? 8.0 : 16.0));
        media_light media = light_along(texel, origin, direction, distance_m, step_count, true);
        reflection = vec4(reflection.rgb * media.passed + media.nits,
                          1.0 - (1.0 - reflection.a) * media.passed);
    }
    imageStore(new_reflections, texel,
               pack_reflection(reflected_ray(reflection, found.normal, pixel)));
}
