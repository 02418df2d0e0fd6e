#include "render/shared/convert.h"

brume_vec3 brume_vec3_from(brume_dvec3 vector) {
    return (brume_vec3){{(float)vector.x, (float)vector.y, (float)vector.z}};
}

brume_matrix brume_matrix_from(const brume_affine *affine) {
    brume_matrix matrix;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            matrix.rows[row].raw[column] = (float)affine->rows[row][column];
    return matrix;
}

brume_gpu_position brume_position_from(brume_dvec3 point) {
    brume_gpu_position position;
    for (int axis = 0; axis < 3; axis++) {
        /* GCC 12's vectoriser drops a conversion to float and back unless it is pinned. */
        const volatile float high = (float)point.raw[axis];
        position.high.raw[axis] = high;
        position.low.raw[axis] = (float)(point.raw[axis] - high);
    }
    return position;
}

brume_affine brume_axes_along(brume_dvec3 direction) {
    const brume_dvec3 up =
        fabs(direction.y) < 0.999 ? (brume_dvec3){{0, 1, 0}} : (brume_dvec3){{0, 0, 1}};
    const brume_dvec3 right = brume_dvec3_normalize(brume_dvec3_cross(up, direction));
    const brume_dvec3 axes[3] = {right, brume_dvec3_cross(direction, right), direction};
    brume_affine result = {0};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            result.rows[row][column] = axes[row].raw[column];
    return result;
}

/* Reversed depth is precise however near the plane is, so it only has to stay out of the way. */
static double choose_near_m(const brume_camera_data *camera, double reach_m) {
    if (camera->near_m > 0 || camera->orthographic)
        return camera->near_m;
    return fmin(reach_m * 1e-4, 0.01);
}

brume_gpu_camera brume_camera_from(const brume_camera_data *camera, brume_uvec2 size_px,
                                   brume_box bounds, brume_vec2 jitter_px) {
    const brume_affine *pose = &camera->world_from_camera;
    const brume_dvec3 eye = brume_affine_column(pose, 3);
    const double reach_m =
        fmax(brume_dvec3_length(brume_dvec3_subtract(brume_box_center(bounds), eye)) +
                 brume_dvec3_length(brume_box_size(bounds)) / 2,
             1e-9);
    const double near_m = choose_near_m(camera, reach_m);
    return (brume_gpu_camera){
        .right = brume_vec3_from(brume_affine_column(pose, 0)),
        .down = glms_vec3_negate(brume_vec3_from(brume_affine_column(pose, 1))),
        .forward = glms_vec3_negate(brume_vec3_from(brume_affine_column(pose, 2))),
        .position = brume_position_from(eye),
        .focal_px = {{(float)camera->fx, (float)camera->fy}},
        .center_px = {{(float)camera->cx + jitter_px.x, (float)camera->cy + jitter_px.y}},
        .near_m = (float)near_m,
        .far_m = (float)(1.01 * (near_m + reach_m)),
        .orthographic = camera->orthographic,
        .size_px = size_px,
    };
}
