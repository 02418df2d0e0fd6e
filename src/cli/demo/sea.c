/* A low swell, which leaves the harbour a mirror and still breaks on the beach. */
#include "cli/demo/subjects.h"

void demo_add_sea(demo_scene *scene) {
    const bool has_surf = scene->omission != DEMO_OMITS_SURF;
    const brume_water_desc water = {
        .struct_size = sizeof water,
        .literal = BRUME_WATER_SHORE_WAVES |
                   (scene->omission == DEMO_OMITS_REFLECTIONS ? BRUME_WATER_SCENE_REFLECTION : 0),
        .preset = BRUME_WATER_NORTHERN_SEA,
        .wave_height_m = 0.22,
        .wind_speed = 3,
        .wind_direction = 170,
        .ripples = 0.4,
        .roughness = 0.1,
        .shore_waves = has_surf ? 3.6 : 0,
        .foam_color = {1, 1, 1},
        .coast_min = {-70, -300},
        .coast_max = {160, 160},
    };
    DEMO_TRY(scene, brume_scene_set_water, &water);
}
