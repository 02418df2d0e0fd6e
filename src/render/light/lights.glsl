/* The light that a sun or a lamp sends to a point, before anything shadows it. */
#ifndef BRUME_LIGHTS_GLSL
#define BRUME_LIGHTS_GLSL

#include "render/light/light_layout.h"
#include "render/shared/math.glsl"

uniform lights_block {
    brume_gpu_light_buffer lights;
    brume_light_counts light_counts;
};

struct incoming_light {
    vec3 to_light;
    vec3 lux; /* on a surface that faces it */
    float distance_m;
    float spread; /* about the tangent of its angular radius */
};

bool is_sun(uint light) {
    return light < light_counts.suns;
}

/* Lamps fall off as KHR_lights_punctual recommends. */
incoming_light light_at(uint index, vec3 position) {
    brume_gpu_light light = lights.at[index];
    if (is_sun(index))
        return incoming_light(-light.direction, light.intensity, FAR_AWAY, light.radius);
    vec3 offset = light.position_relative - position;
    float squared = max(dot(offset, offset), 1e-20), per_m = inversesqrt(squared);
    float cone =
        saturate(light.cone_offset - light.cone_scale * per_m * dot(light.direction, offset));
    float range_squared = squared * light.inverse_range_squared;
    float falloff = cone * cone * saturate(1.0 - range_squared * range_squared) /
                    max(squared, light.radius * light.radius);
    return incoming_light(offset * per_m, light.intensity * falloff, squared * per_m,
                          min(light.radius * per_m, 1.0));
}

#endif
