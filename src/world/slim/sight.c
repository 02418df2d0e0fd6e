#include "world/slim/sight.h"

brume_sight brume_sight_of(const brume_viewer *viewer) {
    const brume_camera_data *camera = &viewer->camera;
    brume_sight sight = {.eye = brume_affine_column(&camera->world_from_camera, 3),
                         .focal_px = (float)fmax(camera->fx, camera->fy),
                         .orthographic = camera->orthographic};
    for (int axis = 0; axis < 3; axis++)
        sight.forward.raw[axis] = (float)-camera->world_from_camera.rows[axis][2];
    const double reaches_px[4] = {camera->cx, viewer->width - camera->cx,
                                  viewer->height - camera->cy, camera->cy};
    for (int side = 0; side < 4; side++) {
        /* One more pixel allows for the jitter. */
        const double reach = (reaches_px[side] + 1) / (side < 2 ? camera->fx : camera->fy);
        brume_dvec3 inwards = {.z = camera->orthographic ? 0 : -reach};
        inwards.raw[side / 2] = side % 2 ? -1 : 1;
        inwards = brume_affine_vector(&camera->world_from_camera, inwards);
        for (int axis = 0; axis < 3; axis++)
            sight.inwards[axis][side] = (float)inwards.raw[axis];
        sight.offsets[side] = camera->orthographic ? (float)reach : 0;
    }
    return sight;
}
