#include "world/framing.h"

#include "world/fields.h"
#include "world/lens.h"
#include "world/measure.h"
#include "world/state.h"

#include <math.h>

enum {
    RIGHT,
    TOP,
    FRONT,
    LEFT,
    BOTTOM,
    REAR
};

/* The share of the picture's width or height that the content spans. */
static const double FILL = 0.86;

/* A box of some waves. */
static brume_reach reach_of_sea(const brume_water_desc *water, const brume_dvec3 *directions,
                                const double *slopes) {
    brume_reach reach = {0};
    for (int side = 0; side < BRUME_REACH_DIRECTIONS; side++)
        reach.farthest[side] = directions[side].y * water->level_m +
                               (3 + 4 * water->wave_height_m) * (1 + slopes[side]);
    return reach;
}

/* With the camera at c, a point p is inside side n if dot(p - c, directions[n]) <= 0. `slopes` are
 * the tangents of the sides' angles, which are 0 for a parallel projection. */
static brume_reach reach_in_view(const brume_world *world, const brume_affine *world_from_camera,
                                 const double slopes[BRUME_REACH_DIRECTIONS]) {
    brume_dvec3 directions[BRUME_REACH_DIRECTIONS];
    for (int side = 0; side < BRUME_REACH_DIRECTIONS; side++) {
        brume_dvec3 direction = {.z = slopes[side]};
        direction.raw[side % 3] = side < LEFT ? 1 : -1;
        directions[side] = brume_affine_vector(world_from_camera, direction);
    }
    brume_reach reach = brume_world_reach(world, directions);
    /* With nothing to show, or only a point, it frames a box of 2 m around that. */
    const bool empty = brume_reach_is_empty(&reach);
    const double *far = reach.farthest;
    const double depth = far[FRONT] + far[REAR];
    const double spread =
        far[RIGHT] + far[LEFT] + far[TOP] + far[BOTTOM] -
        far[FRONT] * (slopes[RIGHT] + slopes[LEFT] + slopes[TOP] + slopes[BOTTOM]);
    if (empty && world->water.exists)
        return reach_of_sea(&world->water.sea.settings, directions, slopes);
    if (empty || (depth <= 0 && spread <= 0))
        for (int side = 0; side < BRUME_REACH_DIRECTIONS; side++)
            reach.farthest[side] = (empty ? 0 : far[side]) + 1 + slopes[side];
    return reach;
}

brume_camera_data brume_frame_everything(const brume_world *world, const brume_camera_desc *desc,
                                         uint32_t width, uint32_t height) {
    brume_camera_data camera;
    brume_lens_apply(desc, 0, width, height, &camera);
    camera.world_from_camera = brume_look_along(
        (brume_dvec3){0}, (brume_dvec3){{-0.54, -0.33, -0.77}}, brume_dvec3_from(desc->up));
    double slopes[BRUME_REACH_DIRECTIONS] = {0};
    if (!camera.orthographic) {
        const double margin = (1 - FILL) / 2;
        slopes[LEFT] = (camera.cx - margin * width) / camera.fx;
        slopes[RIGHT] = FILL * width / camera.fx - slopes[LEFT];
        slopes[TOP] = (camera.cy - margin * height) / camera.fy;
        slopes[BOTTOM] = FILL * height / camera.fy - slopes[TOP];
    }
    const brume_reach reach = reach_in_view(world, &camera.world_from_camera, slopes);
    const double *far = reach.farthest;
    const double across = far[RIGHT] + far[LEFT], tall = far[TOP] + far[BOTTOM];
    const double depth = far[FRONT] + far[REAR];

    brume_dvec3 position = {.z = far[FRONT] + 0.05 * depth};
    if (camera.orthographic) {
        position.z += across + tall;
        if (desc->height_m == 0)
            camera.fx = camera.fy = FILL * fmin(width / across, height / tall);
    } else {
        position.z = fmax(position.z, fmax(across / (slopes[RIGHT] + slopes[LEFT]),
                                           tall / (slopes[TOP] + slopes[BOTTOM])));
    }
    position.x = (far[RIGHT] - far[LEFT] - (slopes[RIGHT] - slopes[LEFT]) * position.z) / 2;
    position.y = (far[TOP] - far[BOTTOM] - (slopes[TOP] - slopes[BOTTOM]) * position.z) / 2;
    position = brume_affine_vector(&camera.world_from_camera, position);
    for (int axis = 0; axis < 3; axis++)
        camera.world_from_camera.rows[axis][3] = position.raw[axis];
    return camera;
}
