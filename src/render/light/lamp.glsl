/* What a lamp sends to a point, before anything shadows it. */
#ifndef BRUME_LAMP_GLSL
#define BRUME_LAMP_GLSL

#include "render/light/shapes.glsl"
#include "render/scene/textures.glsl"

struct arriving_light {
    vec3 to_light;     /* its mean direction */
    vec3 lux;          /* from all directions together, after fog but before any shadow */
    float directness;  /* the share of that which a surface facing it gets */
    float smoke_depth; /* the optical depth of the volumes on its way */
};

/* `away` runs from the lamp. The picture is blurred by `blur_radians`. */
vec3 projected_tint(brume_gpu_light light, vec3 away, float blur_radians) {
    vec3 local = away * mat3(lamp_right(light), -light.up, light.direction);
    vec2 uv = 0.5 + 0.5 * light.projector_zoom * local.xy / max(local.z, 1e-6);
    float uv_per_radian = 0.5 * light.projector_zoom;
    if (light.projector_zoom == 0.0) {
        uv = vec2(0.5 + angle_of(local.x, local.z) / (2.0 * PI),
                  acos(clamp(-local.y, -1.0, 1.0)) / PI);
        uv_per_radian = 0.5 / PI;
    } else if (max(abs(uv.x - 0.5), abs(uv.y - 0.5)) > 0.5) {
        return vec3(0);
    }
    brume_texture_use use;
    use.index = light.projector;
    use.wrap =
        uvec2(light.projector_zoom == 0.0 ? BRUME_WRAP_REPEAT : BRUME_WRAP_CLAMP, BRUME_WRAP_CLAMP);
    uvec2 size = texture_size(use);
    float level = level_for(blur_radians * uv_per_radian * float(size.x), size);
    vec3 tint = read_color_level(use, uv, uint(level)).rgb;
    return fract(level) > 0.0
               ? mix(tint, read_color_level(use, uv, uint(level) + 1u).rgb, fract(level))
               : tint;
}

/* By its cone and its range, as KHR_lights_punctual recommends. */
float lamp_falloff(brume_gpu_light light, float cos_axis, float squared_distance) {
    float cone = saturate(light.cone_offset + light.cone_scale * cos_axis);
    float range_squared = squared_distance * light.inverse_range_squared;
    return cone * cone * saturate(1.0 - range_squared * range_squared);
}

arriving_light lamp_light(brume_gpu_light light, vec3 position, float footprint_m,
                          float least_distance_m, out float distance_m) {
    vec3 offset = light.position_relative - position;
    float squared = max(dot(offset, offset), 1e-20), per_m = inversesqrt(squared);
    float falloff = lamp_falloff(light, -per_m * dot(light.direction, offset), squared);
    distance_m = squared * per_m;
    if (falloff <= 0.0)
        return arriving_light(vec3(0, 1, 0), vec3(0), 1.0, 0.0);
    if (!WITH(SHAPED_LAMPS)) {
        float least_m = max(light.radius, least_distance_m);
        return arriving_light(offset * per_m,
                              light.intensity * (falloff / max(squared, least_m * least_m)), 1.0,
                              0.0);
    }
    vec4 unit = light_of_lamp(light, offset, least_distance_m);
    vec3 lux = light.intensity * (falloff * unit.w), mean = unit.xyz / max(unit.w, 1e-30);
    if (light.projector != BRUME_NONE)
        lux *= projected_tint(light, -offset * per_m, footprint_m * per_m);
    float directness = max(length(mean), 1e-6);
    return arriving_light(mean / directness, lux, min(directness, 1.0), 0.0);
}

#endif
