#include "room.h"

#include "check.h"
#include "cube.h"

#include <math.h>

typedef struct block {
    double min[3], max[3];
} block;

static const block walls[] = {
    {{-4.3, 0, -2.3}, {0.3, 2.6, -2}},  /* back */
    {{-4.3, 0, -2}, {-4, 2.6, 2}},      /* left */
    {{0, 0, -2}, {0.3, 2.6, -0.3}},     /* right, behind the door */
    {{0, 0, 0.9}, {0.3, 2.6, 2}},       /* right, before the door */
    {{0, 2.1, -0.3}, {0.3, 2.6, 0.9}},  /* lintel */
    {{-4.3, 2.6, -2.3}, {0.3, 2.9, 2}}, /* roof */
};
static const block crates[] = {
    {{-3.9, 0, -1.9}, {-2.9, 1, -0.9}},
    {{-3.8, 1, -1.8}, {-3.2, 1.6, -1.2}},
    {{-1.3, 0, 0.9}, {-0.6, 0.7, 1.6}},
};
static const block ground = {{-40, -0.5, -40}, {40, 0, 40}};

static void add_blocks(brume_context *context, const block *blocks, size_t count,
                       const brume_material_desc *look) {
    brume_instance_desc *desc = SIZED(instance_desc, .mesh = cube_create(context, look));
    for (const block *next = blocks; next < blocks + count; next++) {
        for (int axis = 0; axis < 3; axis++) {
            desc->transform.position[axis] = (next->min[axis] + next->max[axis]) / 2;
            desc->transform.scale[axis] = next->max[axis] - next->min[axis];
        }
        check(brume_instance_create(context, desc, &(brume_instance){0}));
    }
}

brume_light room_build(brume_context *context) {
    add_blocks(context, walls, COUNT(walls),
               SIZED(material_desc, .color = {0.7, 0.66, 0.6}, .roughness = 0.9));
    add_blocks(context, crates, COUNT(crates), SIZED(material_desc, .color = {0.4, 0.22, 0.1}));
    add_blocks(context, &ground, 1,
               SIZED(material_desc, .color = {0.2, 0.2, 0.2}, .roughness = 0.7));

    brume_camera camera;
    check(brume_camera_create(
        context, SIZED(camera_desc, .position = {2.9, 1.7, 7.4}, .target = {-0.5, 1.6, 0}),
        &camera));
    check(brume_scene_set_camera(context, camera));
    check(brume_scene_set_environment(context, SIZED(environment_desc, .color = {2, 3.2, 6})));
    check(brume_light_create(context,
                             SIZED(light_desc, .kind = BRUME_LIGHT_SUN, .direction = {-2, -2, 0.3},
                                   .color = {0.7, 0.8, 1}, .intensity = 50),
                             &(brume_light){0}));
    brume_light lamp;
    check(brume_light_create(
        context, SIZED(light_desc, .color = {1, 0.7, 0.4}, .intensity = 200, .radius_m = 0.05),
        &lamp));
    return lamp;
}

void room_swing_lamp(brume_context *context, brume_light lamp, double seconds) {
    const double cord_m = 0.9, gravity = 9.81;
    const double radians = 0.7 * sin(seconds * sqrt(gravity / cord_m));
    const brume_transform place = {
        .position = {-1.8 + cord_m * sin(radians), 2.6 - cord_m * cos(radians), 1.2}};
    check(brume_object_move(context, lamp.id, &place));
}
