/* The one evaluation of a light, for surfaces, see-through layers, fog and volumes alike. */
#ifndef BRUME_ARRIVING_GLSL
#define BRUME_ARRIVING_GLSL

#include "render/fog/fog.glsl"
#include "render/light/clusters.glsl"
#include "render/light/lamp.glsl"
#include "render/shadow/shadows.glsl"
#include "render/volume/shadows.glsl"

/* `footprint_m` is the width that the point stands for. A lamp counts as no nearer than
 * `least_distance_m`, which keeps one sample of a medium from landing on its singularity. */
arriving_light light_at(uint index, vec3 position, float footprint_m, float least_distance_m) {
    brume_gpu_light light = lights.at[index];
    arriving_light arriving = arriving_light(-light.direction, light.intensity, 1.0, 0.0);
    float distance_m = FAR_AWAY;
    if (!is_sun(index))
        arriving = lamp_light(light, position, footprint_m, least_distance_m, distance_m);
    if (largest(arriving.lux) <= 0.0 || (light.flags & BRUME_LIGHT_PIERCES_MEDIA) != 0u)
        return arriving;
    if (fog_count > 0u)
        arriving.lux *=
            exp(-fog_optical_depth(position, arriving.to_light, distance_m, is_sun(index)));
    if (WITH(VOLUME_SHADOWS))
        arriving.smoke_depth = volume_optical_depth(light, position, distance_m);
    return arriving;
}

#endif
