#version 460
/* The sky all around the camera, over a plain ground, without the suns' discs. */
#include "gpu/dispatch.glsl"

#include "render/sky/atmosphere.glsl"

uniform writeonly image2D map;

const vec3 NIGHT_COLOR = vec3(0.7, 1.0, 1.6);

vec3 light_of_ground(vec3 normal) {
    vec3 total = NIGHT_COLOR * sky.atmosphere.night_glow;
    [[unroll]] for (int sun = 0; sun < 2; sun++) {
        float sine = dot(normal, sky.atmosphere.to_suns[sun]);
        total +=
            sky.atmosphere.sun_lux[sun] *
            (max(sine, 0.0) / PI * transmittance_to_space(0.0, sine) + scattered_before(0.0, sine));
    }
    return total * sky.atmosphere.ground_albedo;
}

void main() {
    vec3 direction = sky_direction((vec2(thread_pixel()) + 0.5) / vec2(imageSize(map))),
         transmittance;
    float height = sky.atmosphere.altitude_km, length_km = distance_to_end(height, direction.y);
    bool meets_ground = direction.y < horizon_sine(height);
    vec3 light = gather_air(direction, length_km, meets_ground ? 4 : 20, transmittance);
    light += meets_ground
                 ? transmittance * light_of_ground(normalize(eye_km() + length_km * direction))
                 : NIGHT_COLOR * sky.atmosphere.night_glow * (1.6 - direction.y);
    imageStore(map, thread_pixel(), vec4(min(light, 6e4), 0));
}
