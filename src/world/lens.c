#include "world/lens.h"

#include <math.h>

brume_affine brume_look_along(brume_dvec3 position, brume_dvec3 forward, brume_dvec3 up) {
    brume_dvec3 back = brume_dvec3_normalize(brume_dvec3_scale(forward, -1));
    if (brume_dvec3_length(back) == 0)
        back.z = 1;
    /* Looking straight down, -Z is at the top of the picture, as on a map. */
    const brume_dvec3 ups[] = {brume_dvec3_normalize(up), {{0, 1, 0}}, {{0, 0, -back.y}}};
    brume_dvec3 right = {0};
    for (size_t index = 0; index < BRUME_COUNT(ups) && brume_dvec3_length(right) < 1e-9; index++)
        right = brume_dvec3_cross(ups[index], back);
    right = brume_dvec3_normalize(right);

    const brume_dvec3 columns[] = {right, brume_dvec3_cross(back, right), back, position};
    brume_affine world_from_camera;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            world_from_camera.rows[row][column] = columns[column].raw[row];
    return world_from_camera;
}

void brume_lens_apply(const brume_camera_desc *desc, double target_distance_m, uint32_t width,
                      uint32_t height, brume_camera_data *camera) {
    const double fov = desc->fov > 0 ? desc->fov : 40;
    const double height_at_1_m = 2 * tan(fov / 2 * BRUME_RADIANS_PER_DEGREE);
    camera->orthographic = desc->projection == BRUME_PROJECTION_ORTHOGRAPHIC;
    camera->near_m = desc->near_m;
    const double focus_m = desc->focus_m > 0 ? desc->focus_m : target_distance_m;
    const bool is_blurred = desc->aperture_m > 0 && focus_m > 0 && !camera->orthographic;
    camera->aperture_m = is_blurred ? desc->aperture_m : 0;
    camera->focus_m = is_blurred ? focus_m : 0;
    camera->cx = width / 2.0;
    camera->cy = height / 2.0;
    camera->fx = camera->fy = height / height_at_1_m;
    if (camera->orthographic) {
        const double spanned_m = height_at_1_m * (target_distance_m > 0 ? target_distance_m : 1);
        camera->fx = camera->fy = height / (desc->height_m > 0 ? desc->height_m : spanned_m);
    } else if (desc->projection == BRUME_PROJECTION_INTRINSICS) {
        camera->fx = desc->fx;
        camera->fy = desc->fy > 0 ? desc->fy : desc->fx;
        if (desc->cx != 0 || desc->cy != 0) {
            camera->cx = desc->cx;
            camera->cy = desc->cy;
        }
    }
}
