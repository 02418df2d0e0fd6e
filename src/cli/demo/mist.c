/* The evening mist: a thin haze up to the cranes' tops, and a bank that lies on the water. */
#include "cli/demo/subjects.h"

void demo_add_mist(demo_scene *scene) {
    const brume_fog_desc layers[] = {
        {.struct_size = sizeof *layers,
         .label = "haze",
         .density = 0.003,
         .albedo = {0.85, 0.9, 1},
         .anisotropy = 0.45,
         .base_height_m = 12,
         .falloff_height_m = 12},
        {.struct_size = sizeof *layers,
         .label = "bank",
         .density = 0.012,
         .albedo = {0.85, 0.9, 1},
         .anisotropy = 0.45,
         .bounds_min = {-40, 0, -260},
         .bounds_max = {140, 30, -12},
         .base_height_m = 2,
         .falloff_height_m = 5},
    };
    for (size_t index = 0; index < BRUME_COUNT(layers); index++)
        DEMO_TRY(scene, brume_fog_create, &layers[index], &(brume_fog){0});
}
