/* The harbour as it is put together. The first failure is remembered and later calls do nothing, so
 * the subjects need no checks.
 *
 * The sea lies at y = 0, and the quay's edge runs along the z axis, with the land towards -x. */
#pragma once

#include "cli/demo/noise.h"

#include <brume/brume.h>

#define DEMO_QUAY_HEIGHT_M 1.8f
#define DEMO_SECONDS 20.0

typedef enum demo_finish {
    DEMO_PAINT,
    DEMO_PLASTER,
    DEMO_BRICK,
    DEMO_STONE,
    DEMO_COBBLES,
    DEMO_TILES,
    DEMO_PLANKS,
    DEMO_LAND,
    DEMO_GROUND,
    DEMO_ROCK,
    DEMO_LEAVES,
    DEMO_CANVAS,
    DEMO_DARK_GLASS,
    DEMO_DIM_GLASS,
    DEMO_BRIGHT_GLASS,
    DEMO_LANTERN_GLASS,
    DEMO_CLEAR_GLASS,
    DEMO_BULB,
    DEMO_EMBER,
    DEMO_SMOULDER,
    DEMO_FINISH_COUNT,
} demo_finish;

/* What a shot can leave out, to show what it adds. */
typedef enum demo_omission {
    DEMO_OMITS_NOTHING,
    DEMO_OMITS_VOLUMES,
    DEMO_OMITS_FIRELIGHT,
    DEMO_OMITS_FOG,
    DEMO_OMITS_GLASS,
    DEMO_OMITS_SHADOWS,
    DEMO_OMITS_SURF,
    DEMO_OMITS_REFLECTIONS,
    DEMO_OMITS_APERTURE,
} demo_omission;

typedef struct demo_scene {
    brume_context *context;
    demo_omission omission;
    brume_result result;
    brume_material materials[DEMO_FINISH_COUNT];
} demo_scene;

#define DEMO_TRY(scene, function, ...)                                                             \
    ((scene)->result = (scene)->result ? (scene)->result : function((scene)->context, __VA_ARGS__))

/* What the user has asked for wins, and then it gives false. */
bool demo_suggest_option(demo_scene *scene, const char *name, const char *value);

/* Stands the mesh there, turned about +Y by `heading` degrees. It is always drawn in full: what is
 * unique and small would only cost the time to build its levels. */
brume_instance demo_place(demo_scene *scene, brume_mesh mesh, vec3s position, double heading);
/* The same, relative to a group, which has levels of detail. */
brume_instance demo_place_in(demo_scene *scene, brume_group group, brume_mesh mesh, vec3s position,
                             double heading);
/* Where a point of a mesh that was placed so ends up. */
vec3s demo_placed_point(vec3s point, vec3s position, double heading);

/* Takes a descriptor with no `struct_size`, `position` or `direction`. */
brume_light demo_add_light(demo_scene *scene, vec3s position, vec3s direction,
                           brume_light_desc desc);

/* Swings a field of three numbers about `middle`, once in that time. */
void demo_swing(demo_scene *scene, brume_id object, brume_field field, vec3s middle,
                vec3s amplitude, double period_seconds);
/* Takes it from one value to another in that time. */
void demo_glide(demo_scene *scene, brume_id object, brume_field field, vec3s from, vec3s to,
                double seconds);
