#version 460
#include "gpu/dispatch.glsl"

#include "render/sky/atmosphere.glsl"

uniform writeonly image2D map;

const int STEP_COUNT = 48;

void main() {
    vec2 place = vec2(thread_pixel()) / vec2(imageSize(map) - 1);
    float height = BRUME_AIR_HEIGHT_KM * place.y * place.y;
    float sine = mix(horizon_sine(height), 1.0, place.x * place.x);
    vec3 start = vec3(0, BRUME_PLANET_RADIUS_KM + height, 0),
         direction = vec3(sqrt(saturate(1.0 - sine * sine)), sine, 0);
    vec3 depth = vec3(0);
    for (int i = 0; i < STEP_COUNT; i++) {
        vec2 step_km = distance_to_space(height, sine) * air_step(i, STEP_COUNT);
        depth += step_km.y * air_at(height_km(start + step_km.x * direction)).extinction;
    }
    imageStore(map, thread_pixel(), vec4(depth, 0));
}
