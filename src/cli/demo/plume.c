/* The steamer's smoke: puffs that grow as the wind bends them over, eroded by noise. */
#include "base/jobs.h"
#include "cli/demo/subjects.h"

enum {
    COUNT_X = 192,
    COUNT_Y = 136,
    COUNT_Z = 80,
    PUFF_COUNT = 240
};

static const float VOXEL_M = 0.2f;
static const vec3s CORNER = {{-3.6f, -0.6f, -8}}; /* from the funnel's mouth */

typedef struct puff {
    vec3s center;
    float radius_m;
} puff;

typedef struct plume {
    puff puffs[PUFF_COUNT];
    float *densities;
} plume;

/* `age` runs from 0 at the funnel to 1. */
static puff make_puff(float age, int *random) {
    const float spread_m = 1.3f + 4.7f * powf(age, 0.72f);
    puff made = {.center = DEMO_VEC3(30 * powf(age, 1.9f),
                                     18 * powf(age, 0.7f) + 0.9f * sinf(11 * age) * age, 0)};
    vec3s offset;
    for (int axis = 0; axis < 3; axis++)
        offset.raw[axis] = demo_random(random, -1, 1);
    const float loose = glm_smoothstep(0, 0.08f, age);
    made.center =
        glms_vec3_muladds(glms_vec3_normalize(offset), 0.62f * spread_m * loose, made.center);
    made.radius_m = spread_m * glm_lerp(1, demo_random(random, 0.3f, 0.62f), loose);
    return made;
}

/* `depth_m` is how far the point lies inside the puffs. */
static float density_at(vec3s point, float depth_m) {
    const float age = glm_clamp_zo(glms_vec3_norm(point) / 38);
    const float roughness_m = 0.3f + 2.2f * sqrtf(age);
    if (depth_m < -0.7f * roughness_m)
        return 0;
    depth_m += roughness_m * (demo_billows(glms_vec3_scale(point, 0.36f), 4) - 0.55f);
    const float body = glm_smoothstep(0, 0.2f + 2.4f * age * age * age, depth_m);
    return body * powf(1 - age, 2.2f);
}

static void fill_slice(void *user, size_t z) {
    const plume *smoke = user;
    for (int y = 0; y < COUNT_Y; y++) {
        float *row = smoke->densities + (z * COUNT_Y + y) * COUNT_X;
        const vec3s start = glms_vec3_muladds(DEMO_VEC3(0, y, z), VOXEL_M, CORNER);
        for (int x = 0; x < COUNT_X; x++)
            row[x] = -INFINITY;
        for (const puff *near = smoke->puffs; near < smoke->puffs + PUFF_COUNT; near++) {
            const vec3s offset = glms_vec3_sub(start, near->center);
            const float aside = offset.y * offset.y + offset.z * offset.z;
            if (aside > glm_pow2(near->radius_m + 1.8f))
                continue;
            for (int x = 0; x < COUNT_X; x++)
                row[x] = glm_max(row[x],
                                 near->radius_m - sqrtf(aside + glm_pow2(offset.x + x * VOXEL_M)));
        }
        for (int x = 0; x < COUNT_X; x++)
            row[x] = density_at(DEMO_VEC3(start.x + x * VOXEL_M, start.y, start.z), row[x]);
    }
}

static brume_grid make_grid(demo_scene *scene) {
    plume smoke = {.densities = brume_allocate((size_t)COUNT_X * COUNT_Y * COUNT_Z, sizeof(float))};
    int random = 0;
    for (int index = 0; index < PUFF_COUNT; index++)
        smoke.puffs[index] = make_puff(powf((float)index / PUFF_COUNT, 1.5f), &random);
    brume_parallel_for(COUNT_Z, fill_slice, &smoke);
    const brume_grid_desc desc = {
        .struct_size = sizeof desc,
        .label = "plume",
        .counts = {COUNT_X, COUNT_Y, COUNT_Z},
        .values = smoke.densities,
        .voxel_size = {VOXEL_M, VOXEL_M, VOXEL_M},
        .origin = {CORNER.x, CORNER.y, CORNER.z},
    };
    brume_grid grid = {0};
    DEMO_TRY(scene, brume_grid_create, &desc, &grid);
    free(smoke.densities);
    return grid;
}

void demo_add_plume(demo_scene *scene, vec3s source) {
    const brume_volume_desc desc = {
        .struct_size = sizeof desc,
        .label = "plume",
        .grid = make_grid(scene),
        .transform = {.position = {source.x, source.y, source.z}, .rotation = {0, 172, 0}},
        .density = 7,
        .albedo = {0.96, 0.95, 0.94},
        .anisotropy = 0.15,
    };
    brume_volume volume = {0};
    DEMO_TRY(scene, brume_volume_create, &desc, &volume);
    demo_glide(scene, volume.id, BRUME_FIELD_SCALE, DEMO_VEC3(0.5f, 0.55f, 0.55f),
               DEMO_VEC3(0.6f, 0.57f, 0.6f));
}
