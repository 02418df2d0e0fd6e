/* The ketch's smoke, which towers over the roofs, and the steamer's. */
#include "cli/demo/flow.h"
#include "cli/demo/subjects.h"

enum {
    CELL_COUNT = 3 /* of the largest billows, before they repeat */
};

static const float CELL_M = 3.3f, LENGTH_M = 27;

/* Billows of three sizes, and a slow noise that thins the soot in patches. */
static vec4s detail_at(vec3s point) {
    const vec3s cell = glms_vec3_divs(point, CELL_M);
    vec4s detail = {.w = demo_noise(glms_vec3_adds(cell, 5.5f), CELL_COUNT)};
    /* Repeating sideways would show, so each period is shifted along z. */
    const vec3s skewed = DEMO_VEC3(cell.x, cell.y, cell.z + 0.3f * cell.x);
    detail.x = demo_puffs(skewed, CELL_COUNT) - 0.7f;
    detail.y = demo_puffs(glms_vec3_scale(skewed, 7.0f / CELL_COUNT), 7) - 0.7f;
    detail.z = demo_puffs(glms_vec3_scale(skewed, 16.0f / CELL_COUNT), 16) - 0.7f;
    return detail;
}

static float soot_at(vec3s point, vec4s detail) {
    const float age = point.y / LENGTH_M;
    const float aside_m = point.x - 1.1f * sinf(8 * age) * age + 2.5f * age * (age - 0.6f);
    const float billows_m = (2 + 4 * age) * detail.x + 1.9f * detail.y + 0.75f * detail.z;
    const float depth_m =
        1.7f + 3.1f * age - sqrtf(aside_m * aside_m + point.z * point.z) + billows_m;
    const float body = glm_smoothstep(0, 0.2f + 0.8f * age * age * age, depth_m);
    return body * glm_smoothstep(0, 0.2f, age) * glm_pow2(1 - age) *
           glm_clamp_zo(1 + 1.5f * age * detail.w);
}

void demo_add_soot(demo_scene *scene, vec3s deck) {
    const demo_flow flow = {
        .label = "soot",
        .detail_at = detail_at,
        .value_at = soot_at,
        .corner = {{-7, 0, -6.8f}},
        .size_m = {{14, 0.98f * LENGTH_M, 13.6f}},
        .period_m = CELL_COUNT * CELL_M,
        .period_seconds = 6,
        .frame_count = 6,
        .voxels_a_frame = 11,
    };
    const brume_volume_desc column = {
        .transform = {.position = {deck.x + 1.2, deck.y + 2, deck.z - 2.6},
                      .rotation = {-4, 0, 22},
                      .scale = {1.9, 1.7, 1.75}},
        .density = 6,
        .albedo = {0.66, 0.62, 0.6},
        .anisotropy = 0.1,
    };
    demo_add_flow(scene, &flow, column);
}

/* It leaves the funnel upright, and the wind bends it over. */
static float steam_at(vec3s point, vec4s detail) {
    const float age = point.y / LENGTH_M, aside_m = point.x + 17 * age * age;
    const float billows_m = sqrtf(age) * (4.5f * detail.x + 2.2f * detail.y) + 0.7f * detail.z;
    const float depth_m =
        1.15f + 3.4f * age - hypotf(aside_m / (1 + 0.5f * age), point.z) + billows_m;
    return glm_smoothstep(0, 0.2f + 2 * age * age, depth_m) * powf(1 - age, 2.5f);
}

void demo_add_steam(demo_scene *scene, vec3s source) {
    const demo_flow flow = {
        .label = "steam",
        .detail_at = detail_at,
        .value_at = steam_at,
        .corner = {{-21, 0, -5.6f}},
        .size_m = {{24, 0.92f * LENGTH_M, 11.2f}},
        .period_m = CELL_COUNT * CELL_M,
        .period_seconds = 3,
        .frame_count = 6,
        .voxels_a_frame = 9,
    };
    const brume_volume_desc desc = {
        .transform = {.position = {source.x, source.y - 0.2, source.z},
                      .rotation = {0, 20, 8},
                      .scale = {1.05, 1, 1.05}},
        .density = 5,
        .albedo = {0.97, 0.96, 0.96},
        .anisotropy = 0.2,
    };
    demo_add_flow(scene, &flow, desc);
}
