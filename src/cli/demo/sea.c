/* The water, and the headlands on its horizon. */
#include "cli/demo/subjects.h"

typedef struct headland {
    float from_x, to_x, z, height_m;
    uint32_t color;
} headland;

static vec3s headland_point(const void *user, float u, float v) {
    const headland *land = user;
    const float x = glm_lerp(land->from_x, land->to_x, u);
    const float outline = powf(fmaxf(4 * u * (1 - u), 0), 0.8f) *
                          (1 + 0.5f * demo_fractal(DEMO_VEC3(5 * u, 0.5f, land->z / 97), 6, 0));
    return DEMO_VEC3(x, land->height_m * outline * v - 1, land->z);
}

void demo_add_sea(demo_scene *scene) {
    static const headland headlands[] = {
        {-1400, 900, -2600, 170, 0x8890a0},
        {900, 2000, -2900, 60, 0xa09898},
        {-1000, 230, -1300, 105, 0x606878},
    };
    const brume_water_desc water = {
        .struct_size = sizeof water,
        .preset = BRUME_WATER_MURKY_HARBOUR,
        .wave_height_m = 0.16,
        .wind_speed = 2,
        .wind_direction = -120,
        .coast_min = {-120, -260},
        .coast_max = {160, 90},
    };
    DEMO_TRY(scene, brume_scene_set_water, &water);
    demo_shape shape = {0};
    for (size_t index = 0; index < BRUME_COUNT(headlands); index++) {
        demo_paint(&shape, DEMO_LAND, headlands[index].color);
        demo_sheet(&shape, headland_point, &headlands[index], 240, 1);
    }
    demo_place(scene, demo_shape_finish(scene, &shape, "headlands"), glms_vec3_zero(), 0);
}
