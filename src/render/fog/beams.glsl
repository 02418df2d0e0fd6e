/* A narrow beam crosses only a part of a slice, which a random point would often miss. */
#ifndef BRUME_BEAMS_GLSL
#define BRUME_BEAMS_GLSL

#include "render/fog/fog.glsl"
#include "render/light/lights.glsl"

/* Of the half angle. A wider cone mostly fills the slices that it touches. */
const float LEAST_BEAM_COSINE = 0.85;

/* Only while the lamp is listed at every depth of the slice, since a point anywhere in it must
 * stand for the lit part. */
bool is_beam_across(brume_gpu_light light, vec2 depths_m) {
    float middle_m = dot(light.bounds_center_relative, frame.camera.forward);
    return -light.cone_offset > LEAST_BEAM_COSINE * light.cone_scale &&
           all(lessThan(abs(depths_m - middle_m), vec2(light.bounds_radius_m)));
}

/* The part of a slice that is in the light's cone or its mirror image, from 0 to 1. It is all of
 * the slice for a ray that looks along the cone. */
vec2 part_in_cone(brume_gpu_light light, camera_ray ray, float slice, float start_m) {
    vec3 offset = ray.origin + start_m * ray.direction - light.position_relative;
    float cosine = light.cone_offset / light.cone_scale, squared = cosine * cosine;
    float along = dot(ray.direction, light.direction), ahead = dot(offset, light.direction);
    float a = along * along - squared * dot(ray.direction, ray.direction);
    float half_b = along * ahead - squared * dot(ray.direction, offset);
    float c = ahead * ahead - squared * dot(offset, offset);
    if (a > -1e-4)
        return vec2(0, 1);
    float root = sqrt(max(half_b * half_b - a * c, 0.0));
    vec2 depths_m = start_m + vec2(root - half_b, -root - half_b) / a;
    return clamp(vec2(slice_at(froxels, depths_m.x), slice_at(froxels, depths_m.y)) - slice, 0.0,
                 1.0);
}

#endif
