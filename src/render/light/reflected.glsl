/* What a surface reflects of the lights. */
#include "render/light/arriving.glsl"
#include "render/light/brdf.glsl"
#include "render/light/lottery.glsl"

/* The share of a light that its opaque shadows leave. The shader that includes this defines it. */
vec3 unshadowed_share(uint light, surface_point point, vec3 to_light);

/* The tangent of the angular radius of a sun, a sphere, or a tube's thickness. */
float roundness_of(uint index, vec3 position) {
    float radius = lights.at[index].radius;
    return is_sun(index) ? radius
                         : radius / max(distance(lights.at[index].position_relative, position),
                                        radius + 1e-20);
}

/* A light that spreads over a sine of `spread` sets gradually, as its disc sinks. */
float wrapped_cosine(float cosine, float spread) {
    float risen = max(cosine + spread, 0.0);
    return cosine >= spread ? cosine : risen * risen / max(4.0 * spread, 1e-20);
}

float cosine_towards(uint index, arriving_light light, surface_point point) {
    float spread = max(sqrt(1.0 - light.directness * light.directness),
                       min(roundness_of(index, point.position), 1.0));
    return wrapped_cosine(dot(point.normal, light.to_light), spread);
}

/* Turns `from` towards `to` by at most an angle with the tangent `reach`. */
vec3 turn_towards(vec3 from, vec3 to, float reach) {
    float cosine = max(dot(from, to), 1e-3);
    vec3 across = to - from * dot(from, to);
    return normalize(from + across * min(1.0 / cosine, reach / max(length(across), 1e-12)));
}

/* A mirror shows the light's own shape, by its point that is nearest to the mirrored ray (Karis,
 * 2013). A rough surface sees only a wider lobe. In between it does some of each. */
vec3 highlight_of(uint index, arriving_light light, surface_point point, surface_material material,
                  vec2 spreads) {
    float alpha = max(material.roughness * material.roughness, LEAST_ALPHA);
    vec2 lobes = 0.5 * spreads;
    if (lobes.x < 0.05 * alpha)
        return specular_reflectance(material, alpha, point.normal, point.to_eye, light.to_light);
    float sharpness = lobes.x * lobes.x / (lobes.x * lobes.x + alpha * alpha);
    vec3 mirrored = reflect(-point.to_eye, point.normal), nearest = light.to_light;
    if (is_rectangle_or_tube(lights.at[index].flags)) {
        brume_gpu_light lamp = lights.at[index];
        vec3 offset = lamp.position_relative - point.position;
        nearest = normalize_or(
            offset_to_place(lamp, offset, place_nearest_ray(lamp, offset, mirrored)), nearest);
    }
    nearest = turn_towards(nearest, mirrored, roundness_of(index, point.position));
    alpha = min(sqrt(alpha * alpha + 0.5 * (1.0 - sharpness * sharpness) * lobes.x * lobes.y), 1.0);
    /* A flat top of that size adds this much to the lobe. */
    vec2 top = lobes * sharpness / alpha;
    float growth = 1.0 + 0.25 * PI * (top.x + top.y) + top.x * top.y;
    return specular_reflectance(material, alpha, point.normal, point.to_eye,
                                normalize_or(mix(light.to_light, nearest, sharpness), nearest)) /
           growth;
}

/* The radii of the light as the point sees it, the larger first. */
vec2 spreads_of(uint index, arriving_light light, vec3 position) {
    float round_spread = roundness_of(index, position);
    if (!is_rectangle_or_tube(lights.at[index].flags))
        return vec2(round_spread);
    brume_gpu_light lamp = lights.at[index];
    vec4 unit = light_of_lamp(lamp, lamp.position_relative - position, 0.0);
    if (light_has(index, BRUME_LIGHT_IS_RECTANGLE))
        return vec2(sqrt(unit.w * 4.0 * lamp.half_size_m.x * lamp.half_size_m.y / PI));
    return round_spread +
           vec2(4.0 / PI * sqrt(3.0 * (1.0 - light.directness * light.directness)), 0);
}

/* In nits, before its opaque shadows. False if it gives none. */
bool reflect_light(uint index, surface_point point, surface_material material, out vec3 to_light,
                   out vec3 nits) {
    arriving_light light =
        light_at(index, point.position, pixel_width_m(frame.camera, point.depth_m), 0.0);
    if (largest(light.lux) <= 0.0 || !shines_on(index, point.id))
        return false;
    vec2 spreads = spreads_of(index, light, point.position);
    float cosine = cosine_towards(index, light, point);
    if (cosine <= 0.0)
        return false;
    to_light = light.to_light;
    nits = light.lux * exp(-light.smoke_depth) *
           (diffuse_brdf(material, point.to_eye, light.to_light) * (cosine * light.directness) +
            highlight_of(index, light, point, material, spreads));
    return true;
}

/* The lobe is GGX's, as wide all round the mirrored ray as it is at its widest. */
rough_response response_of_surface(surface_point point, surface_material material) {
    float alpha = max(material.roughness * material.roughness, LEAST_ALPHA),
          squared = alpha * alpha;
    float cosine = max(dot(point.normal, point.to_eye), 0.05);
    float fresnel = mix(
        mix(largest(material.facing_reflectance), largest(material.base_color), material.metallic),
        1.0, schlick_weight(cosine));
    return rough_response(point.normal, (largest(diffuse_color(material)) + 1e-3) / PI,
                          fresnel * squared / (4.0 * PI * max(cosine, alpha)), squared + 0.5,
                          0.5 * reflect(-point.to_eye, point.normal), squared);
}

light_lottery find_surface_lights(ivec2 pixel, vec3 position, float depth_m,
                                  rough_response response) {
    return begin_lottery(find_lights(pixel, depth_m, BRUME_USE_SURFACES), position, response,
                         vec2(strided_noise(pixel, NOISE_SIBLING, 0xbb67ae85u),
                              strided_noise(pixel, NOISE_LOTTERY, 0x3c6ef372u)));
}

/* In nits. With `in_step`, as for draw_light. */
vec3 reflected_light(ivec2 pixel, surface_point point, surface_material material,
                     const bool in_step) {
    light_lottery lottery = find_surface_lights(pixel, point.position, point.depth_m,
                                                response_of_surface(point, material));
    vec3 sum = vec3(0), to_light, nits;
    float factor;
    for (uint index; draw_light(lottery, in_step, index, factor);)
        if (factor > 0.0 && reflect_light(index, point, material, to_light, nits))
            sum += factor * nits * unshadowed_share(index, point, to_light);
    return sum;
}
