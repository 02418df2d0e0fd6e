#version 460
/* Lights the opaque surfaces. */
#include "gpu/dispatch.glsl"

#include "render/light/opaque.glsl"
#include "render/path/random.glsl"
#include "render/shared/rgbe.glsl"

uniform direct_block {
    brume_ray_order_output new_ray_orders;
};
uniform sampler2D color;
uniform writeonly image2D sum;

/* Of a pixel's light. The shadows of less are not worth a ray. */
const float FAINT_SHARE = 0.1;
/* Of the display's white. It stands for the indirect light, which is not known yet. */
const float DIM_SURFACE = 0.1;

/* Every light goes by its map, and then one of the brightest is left to a ray. The choice is
 * random, so where two lights tie their shadows blend with no seam. */
vec3 light_with_one_ray(ivec2 pixel, surface_point point, surface_material material,
                        inout brume_ray_order order) {
    light_lottery lottery = find_surface_lights(pixel, point.position, point.depth_m,
                                                response_of_surface(point, material));
    vec3 all_nits = vec3(0), to_light, nits, chosen_nits = vec3(0), chosen_shadowed, chosen_way;
    float factor, total = 0.0, random = strided_noise(pixel, NOISE_SHADOW_RAY, 0x6a09e667u);
    vec3 tap = shadow_tap_of(pixel);
    uint chosen = BRUME_NONE;
    for (uint index; draw_light(lottery, true, index, factor);) {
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
    order = brume_ray_order(chosen, pack_rgbe(chosen_nits), pack_direction(chosen_way));
    return max(all_nits - chosen_shadowed, 0.0);
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    surface_point point;
    surface_material material = load_surface_material(pixel);
    vec3 nits = vec3(0);
    brume_ray_order order = brume_ray_order(BRUME_NONE, 0u, 0u);
    if (load_surface_point(pixel, point) && !material.unlit)
        nits = WITH(ONE_RAY) ? light_with_one_ray(pixel, point, material, order)
                             : reflected_light(pixel, point, material, true);
    if (WITH(ONE_RAY))
        new_ray_orders.at[index_of_pixel(pixel)] = order;
    vec4 before = texelFetch(color, pixel, 0);
    imageStore(sum, pixel, vec4(storable(before.rgb + nits * pre_exposure()), before.a));
}
