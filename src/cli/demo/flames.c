/* The fire on the ketch's deck. */
#include "cli/demo/flow.h"
#include "cli/demo/subjects.h"

enum {
    CELL_COUNT = 3 /* of noise, before it repeats */
};

static const float CELL_HEIGHT_M = 2.2f, CELL_WIDTH_M = 1.1f;
static const float LEAN = 0.16f; /* towards the bow, with the wind */

/* Where the deck burns, along the ship. */
static const struct {
    float x, radius_m, height_m;
} seats[] = {{-4.6f, 0.85f, 3.8f},
             {-2.7f, 0.9f, 4.2f},
             {-0.6f, 1.35f, 7.4f},
             {1.5f, 1.2f, 5.6f},
             {3.3f, 0.7f, 2.4f}};

/* 1 in the middle of a seat's foot, and 0 on its tapering outline. */
static float depth_in_seats(vec3s point) {
    float depth = -1;
    for (size_t seat = 0; seat < BRUME_COUNT(seats); seat++) {
        const float rise = point.y / seats[seat].height_m;
        const float aside = (glm_pow2(point.x - seats[seat].x) + glm_pow2(point.z)) /
                            glm_pow2(seats[seat].radius_m);
        depth = glm_max(depth, 1 - rise - 0.6f * aside);
    }
    return depth;
}

/* x and z sway the seats, y tears them into tongues, and w makes hot patches. */
static vec4s detail_at(vec3s point) {
    vec3s cell = DEMO_VEC3(point.x / CELL_WIDTH_M, point.y / CELL_HEIGHT_M, point.z / CELL_WIDTH_M);
    const float sway = demo_fractal(DEMO_VEC3(cell.x / 2, cell.y, cell.z / 2 + 9), 3, CELL_COUNT);
    const float heave = demo_noise(DEMO_VEC3(cell.x / 2, cell.y, cell.z / 2 + 19), CELL_COUNT);
    cell.x += 0.35f * sway;
    return (vec4s){{sway, demo_fractal(cell, 4, CELL_COUNT), heave,
                    demo_fractal(glms_vec3_adds(cell, 30.5f), 2, CELL_COUNT)}};
}

static float flame_at(vec3s point, vec4s detail) {
    const float freedom = glm_smoothstep(-1, 3, point.y);
    point.x += 0.6f * freedom * detail.x - LEAN * point.y;
    point.z += 0.4f * freedom * detail.z;
    const float depth = depth_in_seats(point);
    const float fuel = depth - 0.3f + (0.5f + 0.3f * freedom) * detail.y;
    /* A flame is brightest in a sheet just inside its edge, where fuel meets air. */
    const float sheet =
        glm_smoothstep(0, 0.1f, fuel) * (1 - 0.72f * glm_smoothstep(0.12f, 0.34f, fuel));
    return sheet * glm_clamp_zo(0.58f + 0.5f * depth + 0.35f * detail.w) *
           glm_smoothstep(-0.5f, -0.15f, depth);
}

void demo_add_flames(demo_scene *scene, vec3s deck, double heading) {
    const demo_flow flow = {
        .label = "flames",
        .detail_at = detail_at,
        .value_at = flame_at,
        .is_flame = true,
        .corner = {{-5.9f, 0, -2.1f}},
        .size_m = {{10.5f, 9.4f, 4.2f}},
        .period_m = CELL_COUNT * CELL_HEIGHT_M,
        .period_seconds = 1.6f,
        .frame_count = 12,
        .voxels_a_frame = 9,
    };
    const brume_volume_desc desc = {
        .transform = {.position = {deck.x, deck.y, deck.z}, .rotation = {0, heading}},
        .fire_intensity = 32,
        .fire_range = {0, 1},
        .fire_kelvin = {1100, 2300},
    };
    demo_add_flow(scene, &flow, desc);
}
