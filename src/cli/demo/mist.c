/* The evening's haze, and a bank of sea mist that rolls in over the breakwater. */
#include "cli/demo/flow.h"
#include "cli/demo/subjects.h"

enum {
    CELL_COUNT = 3 /* of the largest wisps, before they repeat */
};

/* The bank's own x is up, and it drifts along its y. */
static const vec3s BANK_M = {{13, 120, 84}};
static const float CELL_M = 16;

static vec4s detail_at(vec3s point) {
    const vec3s cell = DEMO_VEC3(2 * point.x / CELL_M, point.y / CELL_M, point.z / CELL_M);
    return (vec4s){{demo_fractal(cell, 4, CELL_COUNT)}};
}

static float mist_at(vec3s point, vec4s detail) {
    const float outward = glm_pow2(2 * point.y / BANK_M.y) + glm_pow2(2 * point.z / BANK_M.z);
    const float rise = point.x / BANK_M.x;
    return glm_smoothstep(0, 0.5f, 0.25f + 0.9f * detail.x - 0.75f * rise - 0.3f * outward) *
           glm_smoothstep(1, 0.55f, outward) * glm_smoothstep(1, 0.6f, rise);
}

static void add_bank(demo_scene *scene) {
    const demo_flow flow = {
        .label = "sea mist",
        .detail_at = detail_at,
        .value_at = mist_at,
        .corner = {{0, -BANK_M.y / 2, -BANK_M.z / 2}},
        .size_m = BANK_M,
        .period_m = CELL_COUNT * CELL_M,
        .period_seconds = 18,
        .frame_count = 6,
        .voxels_a_frame = 16,
    };
    const brume_volume_desc desc = {
        .transform = {.position = {44, 0, -86}, .rotation = {0, 0, 90}},
        .density = 0.09,
        .albedo = {0.96, 0.97, 1},
        .anisotropy = 0.35,
    };
    demo_add_flow(scene, &flow, desc);
}

void demo_add_mist(demo_scene *scene) {
    const brume_fog_desc layers[] = {
        {.struct_size = sizeof *layers,
         .label = "distance",
         .density = 0.0004,
         .albedo = {0.75, 0.85, 1},
         .anisotropy = 0.3,
         .bounds_min = {-1500, 0, -1500},
         .bounds_max = {1500, 600, 1500},
         .falloff_height_m = 250},
        {.struct_size = sizeof *layers,
         .label = "harbour haze",
         .density = 0.0016,
         .albedo = {0.85, 0.9, 1},
         .anisotropy = 0.45,
         .bounds_min = {-30, 0, -230},
         .bounds_max = {170, 60, 0},
         .base_height_m = 20,
         .falloff_height_m = 14},
    };
    add_bank(scene);
    for (size_t index = 0; index < BRUME_COUNT(layers) && scene->omission != DEMO_OMITS_FOG;
         index++)
        DEMO_TRY(scene, brume_fog_create, &layers[index], &(brume_fog){0});
}
