/* The harbour as it is put together. The first failure is remembered and later calls do nothing, so
 * the subjects need no checks.
 *
 * The sea lies at y = 0, and the quay's edge runs along the z axis, with the land towards -x. */
#pragma once

#include "cli/demo/noise.h"

#include <brume/brume.h>

#define DEMO_QUAY_HEIGHT_M 1.8f
#define DEMO_SECONDS 8.0

typedef enum demo_finish {
    DEMO_PAINT,
    DEMO_PLASTER,
    DEMO_BRICK,
    DEMO_STONE,
    DEMO_COBBLES,
    DEMO_TILES,
    DEMO_PLANKS,
    DEMO_LAND,
    DEMO_DARK_GLASS,
    DEMO_DIM_GLASS,
    DEMO_BRIGHT_GLASS,
    DEMO_LANTERN_GLASS,
    DEMO_CLEAR_GLASS,
    DEMO_BULB,
    DEMO_EMBER,
    DEMO_FINISH_COUNT,
} demo_finish;

typedef struct demo_scene {
    brume_context *context;
    brume_result result;
    brume_material materials[DEMO_FINISH_COUNT];
} demo_scene;

#define DEMO_TRY(scene, function, ...)                                                             \
    ((scene)->result = (scene)->result ? (scene)->result : function((scene)->context, __VA_ARGS__))

/* Stands the mesh there, turned about +Y by `heading` degrees. */
brume_instance demo_place(demo_scene *scene, brume_mesh mesh, vec3s position, double heading);
/* The same, relative to a group. */
brume_instance demo_place_in(demo_scene *scene, brume_group group, brume_mesh mesh, vec3s position,
                             double heading);
/* Where a point of a mesh that was placed so ends up. */
vec3s demo_placed_point(vec3s point, vec3s position, double heading);

/* Takes a descriptor with no `struct_size`, `position` or `direction`. */
brume_light demo_add_light(demo_scene *scene, vec3s position, vec3s direction,
                           brume_light_desc desc);

/* Swings a field of three numbers about `middle`, a whole number of times in DEMO_SECONDS. */
void demo_swing(demo_scene *scene, brume_id object, brume_field field, vec3s middle,
                vec3s amplitude, int swing_count);
/* Takes it from one value to another in DEMO_SECONDS. */
void demo_glide(demo_scene *scene, brume_id object, brume_field field, vec3s from, vec3s to);
