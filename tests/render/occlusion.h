/* What the tests of distance-field occlusion share. */
#pragma once

#include "stage.h"

/* Clipmaps of this size take a CPU driver a moment. Cones leave the occluders' fields at 2 m. */
static inline void use_fields(void) {
    set_option("gi", "dfao");
    set_option("dfao_clipmap_size", "64");
    set_sky(1);
}

/* White, so that its pixels are the open share of the sky. */
static inline brume_id add_floor(void) {
    return SQUARE(MATTE(), .rotation = {-90, 0, 0}, .scale = {30, 30, 30});
}

/* From under anything that is higher than 5 cm. */
static inline void look_at_floor(double x, double span_m) {
    LOOK(.projection = BRUME_PROJECTION_ORTHOGRAPHIC, .height_m = span_m, .up = {0, 0, -1},
         .position = {x, 0.05, 0}, .target = {x, 0, 0}, .near_m = 0.001);
}

static inline brume_id add_roof(double height_m, double half_side_m) {
    return SQUARE(MATTE(), .position = {0, height_m, 0}, .rotation = {90, 0, 0},
                  .scale = {half_side_m, half_side_m, half_side_m});
}
