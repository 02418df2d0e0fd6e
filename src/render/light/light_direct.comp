#version 460
/* Lights the opaque surfaces. */
#include "gpu/dispatch.glsl"

#include "render/light/opaque.glsl"
#include "render/path/random.glsl"

uniform sampler2D color;
uniform writeonly image2D sum;

/* Of a pixel's light. The shadows of less are not worth a ray. */
const float FAINT_SHARE = 0.1;
/* Of the display's white. It stands for the indirect light, which is not known yet. */
const float DIM_SURFACE = 0.1;

/* Every light goes by its map, and then one of the brightest has its map's answer replaced by a
 * ray's. The choice is random, so where two lights tie their shadows blend with no seam. */
vec3 light_with_one_ray(ivec2 pixel, surface_point point, surface_material material) {
    light_cursor cursor = find_lights(pixel, point.depth_m, BRUME_USE_SURFACES);
    vec3 all_nits = vec3(0), to_light, nits, chosen_nits = vec3(0), chosen_shadowed, chosen_way;
    float total = 0.0, random = strided_noise(pixel, NOISE_SHADOW_RAY, 0x6a09e667u);
    vec3 tap = vec3(blue_noise_pair(pixel, NOISE_SHADOW_TAP), blue_noise(pixel, NOISE_CASCADE));
    float sibling = strided_noise(pixel, NOISE_SIBLING, 0xbb67ae85u);
    uint chosen = BRUME_NONE;
    for (uint index; next_light(cursor, true, index);) {
        float factor = choose_sibling(index, point.position, sibling);
        if (factor == 0.0 || !reflect_light(index, point, material, to_light, nits))
            continue;
        nits *= factor;
        vec3 shadowed = nits * quick_shadow_on_surface(index, point, to_light, tap);
        float claim = luminance(mix(shadowed, nits, 0.1)) * pre_exposure();
        all_nits += shadowed;
        if (light_has(index, BRUME_LIGHT_IS_TRACED) && prefer(claim * claim, total, random)) {
            chosen = index;
            chosen_nits = nits;
            chosen_shadowed = shadowed;
            chosen_way = to_light;
        }
    }
    if (luminance(chosen_nits) <=
        FAINT_SHARE * (luminance(all_nits) + DIM_SURFACE / exposure.at[0].display_per_nit))
        return all_nits;
    return all_nits - chosen_shadowed +
           chosen_nits * trace_shadow(aim_at_light(chosen, point, chosen_way));
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    surface_point point;
    surface_material material = load_surface_material(pixel);
    vec3 nits = vec3(0);
    if (load_surface_point(pixel, point) && !material.unlit)
        nits = WITH(ONE_RAY) ? light_with_one_ray(pixel, point, material)
                             : reflected_light(pixel, point, material, true);
    vec4 before = texelFetch(color, pixel, 0);
    imageStore(sum, pixel, vec4(storable(before.rgb + nits * pre_exposure()), before.a));
}
