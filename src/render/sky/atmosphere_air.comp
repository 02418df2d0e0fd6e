#version 460
#include "gpu/dispatch.glsl"

#include "render/sky/air.glsl"
#include "render/sky/atmosphere.glsl"

uniform writeonly image2DArray new_light, new_transmittance;

void main() {
    ivec3 cell = ivec3(thread_pixel(), gl_WorkGroupID.z);
    vec3 place = (vec3(cell) + vec3(0.5, 0.5, 1)) / vec3(imageSize(new_light));
    vec3 direction = ray_at(frame.camera, place.xy * vec2(frame.camera.size_px)).direction,
         transmittance;
    float length_km = place.z * place.z * air_span_m() * length(direction) * sky.air_km_per_m;
    vec3 light = gather_air(normalize(direction), min(length_km, 500.0), 6, transmittance);
    imageStore(new_light, cell, vec4(min(light, 6e4), 0));
    imageStore(new_transmittance, cell, vec4(transmittance, 0));
}
