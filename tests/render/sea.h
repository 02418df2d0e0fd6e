/* What the tests of water share. */
#pragma once

#include "stage.h"

#define WATER(...) MUST(brume_scene_set_water(context, SIZED(water_desc, __VA_ARGS__)))
#define FLAT BRUME_WATER_WAVE_HEIGHT
#define CLEAR (BRUME_WATER_ABSORPTION | BRUME_WATER_SCATTERING)
#define NO_FOAM (BRUME_WATER_FOAM | BRUME_WATER_SHORE_FOAM)

/* A square of 200 m about (0, height_m, 0), which falls by `slope` towards +X. */
static inline brume_id add_bed(brume_material material, double height_m, double slope) {
    return SQUARE(material, .position = {0, height_m, 0}, .scale = {100, 100, 100},
                  .rotation = {-90, 0, -atan(slope) * 180 / M_PI});
}
