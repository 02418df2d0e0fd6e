#include "render/shared/frustum.h"

/* How far the box reaches along a unit direction. */
static float reach_along(brume_vec3 direction, brume_vec3 center, brume_vec3 half_size_m) {
    return glms_vec3_dot(direction, center) + glms_vec3_dot(glms_vec3_abs(direction), half_size_m);
}

bool brume_camera_sees(const brume_gpu_camera *camera, brume_vec3 center, brume_vec3 half_size_m,
                       float radius_m) {
    for (int side = 0; side < 4; side++) {
        const int axis = side / 2;
        const float sign = side % 2 ? -1 : 1;
        /* A pixel to spare, for the frame's jitter. */
        const float edge_px = side % 2 ? (float)camera->size_px.raw[axis] + 1 : -1;
        const float edge = (edge_px - camera->center_px.raw[axis]) / camera->focal_px.raw[axis];
        const float slope = camera->orthographic ? 0 : edge;
        const brume_vec3 across =
            glms_vec3_muladds(camera->forward, -slope, axis ? camera->down : camera->right);
        const brume_vec3 inwards = glms_vec3_scale(across, sign / hypotf(1, slope));
        if (reach_along(inwards, center, half_size_m) + radius_m <
            (camera->orthographic ? sign * edge : 0))
            return false;
    }
    return reach_along(camera->forward, center, half_size_m) + radius_m > 0;
}
