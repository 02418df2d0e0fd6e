#include "occluders.h"

#include "world/transform.h"

#include <math.h>

brume_viewer viewer;

int open_world_for_occluders(void **state) {
    viewer = (brume_viewer){
        .camera = {.world_from_camera = brume_affine_translation((brume_dvec3){.z = 100}),
                   .fx = 1000,
                   .fy = 1000},
        .fire_lamp_count = 1,
        .waits = true,
        .wants_occluders = true,
        .width = 1000,
        .height = 1000,
    };
    return open_world(state);
}

const brume_snapshot *view_now(void) {
    brume_world_set_viewer(world, &viewer);
    return snapshot_now();
}

uint32_t count_occluders(const brume_snapshot *snapshot) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < snapshot->occluder_count; slot++)
        count += snapshot->occluders[slot].kind != BRUME_OCCLUDER_NONE;
    return count;
}

uint32_t count_fields(const brume_snapshot *snapshot) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < snapshot->field_count; slot++)
        count += snapshot->fields[slot].data != NULL;
    return count;
}

uint32_t count_changes(const brume_snapshot *snapshot) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < snapshot->occluder_count; slot++)
        count += snapshot->occluder_revisions[slot] == snapshot->revision;
    assert_int_equal(snapshot->occluder_revision == snapshot->revision, count > 0);
    return count;
}

double field_distance_m(const brume_snapshot *snapshot, double x, double y, double z) {
    double least_m = INFINITY;
    for (uint32_t slot = 0; slot < snapshot->occluder_count; slot++) {
        const brume_occluder *occluder = &snapshot->occluders[slot];
        brume_affine field_from_world;
        if (occluder->kind != BRUME_OCCLUDER_FIELD)
            continue;
        assert_true(brume_affine_invert(&occluder->world_from_field, &field_from_world));
        const brume_dvec3 point = brume_affine_point(&field_from_world, (brume_dvec3){{x, y, z}});
        least_m =
            fmin(least_m, brume_field_distance(snapshot->fields[occluder->field].data, point) *
                              brume_affine_mean_scale(&occluder->world_from_field));
    }
    return least_m;
}
