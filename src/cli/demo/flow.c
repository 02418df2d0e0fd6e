#include "cli/demo/flow.h"

#include "base/jobs.h"
#include "base/memory.h"

typedef struct baker {
    const demo_flow *flow;
    uint32_t counts[3], period_rows, drift_rows;
    float voxel_m;
    vec4s *details; /* one period */
    float *values;
} baker;

static vec3s point_at(const baker *bake, size_t x, size_t y, size_t z) {
    return glms_vec3_muladds(DEMO_VEC3(x, y, z), bake->voxel_m, bake->flow->corner);
}

static vec4s *detail_row(const baker *bake, size_t y, size_t z) {
    return bake->details + (z * bake->period_rows + y % bake->period_rows) * bake->counts[0];
}

static void fill_details(void *user, size_t z) {
    const baker *bake = user;
    for (size_t y = 0; y < bake->period_rows; y++)
        for (size_t x = 0; x < bake->counts[0]; x++)
            detail_row(bake, y, z)[x] = bake->flow->detail_at(point_at(bake, x, y, z));
}

static void fill_values(void *user, size_t z) {
    const baker *bake = user;
    float *value = bake->values + z * bake->counts[1] * bake->counts[0];
    for (size_t y = 0; y < bake->counts[1]; y++) {
        const vec4s *details = detail_row(bake, y + bake->period_rows - bake->drift_rows, z);
        for (size_t x = 0; x < bake->counts[0]; x++)
            *value++ = bake->flow->value_at(point_at(bake, x, y, z), details[x]);
    }
}

static void fill_frame(void *user, uint32_t frame) {
    baker *bake = user;
    bake->drift_rows = frame * bake->flow->voxels_a_frame;
    brume_parallel_for(bake->counts[2], fill_values, bake);
}

static brume_grid bake_grid(demo_scene *scene, const demo_flow *flow) {
    baker bake = {.flow = flow, .period_rows = flow->frame_count * flow->voxels_a_frame};
    bake.voxel_m = flow->period_m / (float)bake.period_rows;
    brume_grid_desc desc = {.struct_size = sizeof desc,
                            .label = flow->label,
                            .fill_frame = fill_frame,
                            .user = &bake,
                            .frame_count = flow->frame_count};
    for (int axis = 0; axis < 3; axis++) {
        desc.counts[axis] = bake.counts[axis] = (uint32_t)(flow->size_m.raw[axis] / bake.voxel_m);
        desc.voxel_size[axis] = bake.voxel_m;
        desc.origin[axis] = flow->corner.raw[axis];
    }
    const size_t column_count = (size_t)bake.counts[0] * bake.counts[2];
    float *velocities = brume_allocate(column_count * bake.counts[1], 3 * sizeof *velocities);
    for (size_t voxel = 0; voxel < column_count * bake.counts[1]; voxel++)
        velocities[3 * voxel + 1] = flow->period_m / flow->period_seconds;
    bake.values = brume_allocate(column_count * bake.counts[1], sizeof *bake.values);
    bake.details = brume_allocate(column_count * bake.period_rows, sizeof *bake.details);
    brume_parallel_for(bake.counts[2], fill_details, &bake);
    *(flow->is_flame ? &desc.flames : &desc.values) = bake.values;
    desc.velocities = velocities;
    brume_grid grid = {0};
    DEMO_TRY(scene, brume_grid_create, &desc, &grid);
    free(bake.details);
    free(bake.values);
    free(velocities);
    return grid;
}

void demo_add_flow(demo_scene *scene, const demo_flow *flow, brume_volume_desc desc) {
    if (scene->omission == DEMO_OMITS_VOLUMES)
        return;
    desc.struct_size = sizeof desc;
    desc.grid = bake_grid(scene, flow);
    desc.fire_lights_nothing = scene->omission == DEMO_OMITS_FIRELIGHT;
    desc.label = flow->label;
    desc.fps = (float)flow->frame_count / flow->period_seconds;
    desc.loop = true;
    desc.blend = BRUME_FRAME_BLEND_ON;
    DEMO_TRY(scene, brume_volume_create, &desc, &(brume_volume){0});
}
