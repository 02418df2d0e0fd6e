/* Between relative space and pixels. In clip space, xy / w is in pixels and z / w is "nearness":
 * 1 at the near plane, falling towards 0, and linear across the screen. */
#ifndef BRUME_CAMERA_GLSL
#define BRUME_CAMERA_GLSL

#include "render/shared/frame_layout.h"
#include "render/shared/math.glsl"

vec3 offset_between(brume_gpu_position from, brume_gpu_position to) {
    precise vec3 offset = (to.high - from.high) + (to.low - from.low);
    return offset;
}

/* `relative.w` is 1 for a point and 0 for a vector. */
vec4 clip_from_relative(brume_gpu_camera camera, vec4 relative) {
    vec2 across =
        camera.focal_px * vec2(dot(camera.right, relative.xyz), dot(camera.down, relative.xyz));
    float depth = dot(camera.forward, relative.xyz);
    if (camera.orthographic == 0u)
        return vec4(across + camera.center_px * depth, camera.near_m * relative.w, depth);
    return vec4(across + camera.center_px * relative.w,
                (camera.far_m * relative.w - depth) / (camera.far_m - camera.near_m), relative.w);
}

float nearness_from_depth(brume_gpu_camera camera, float depth_m) {
    return camera.orthographic != 0u ? (camera.far_m - depth_m) / (camera.far_m - camera.near_m)
                                     : camera.near_m / depth_m;
}

/* How wide a pixel is at a planar depth. */
float pixel_width_m(brume_gpu_camera camera, float depth_m) {
    return (camera.orthographic != 0u ? 1.0 : depth_m) / camera.focal_px.y;
}

/* The point at planar depth d is origin + d * direction. */
struct camera_ray {
    vec3 origin, direction;
};

vec3 across_camera(brume_gpu_camera camera, vec2 offset_px) {
    vec2 offset = offset_px / camera.focal_px;
    return offset.x * camera.right + offset.y * camera.down;
}

camera_ray ray_at(brume_gpu_camera camera, vec2 place_px) {
    vec3 across = across_camera(camera, place_px - camera.center_px);
    return camera.orthographic != 0u ? camera_ray(across, camera.forward)
                                     : camera_ray(vec3(0), camera.forward + across);
}

camera_ray ray_through(brume_gpu_camera camera, ivec2 pixel) {
    return ray_at(camera, vec2(pixel) + 0.5);
}

#endif
