/* Which grids fill the channels. */
#include "packing/fixture.h"

#include <stdio.h>

static double first_smoke(const brume_bvol *volume) {
    return smoke_at(load(volume, 0, 0), 0, 0, 0);
}

static void a_lone_grid_of_any_name_is_the_smoke(void **state) {
    (void)state;
    assert_near(first_smoke(PACK_GRIDS(NULL, {"wisp", .constant = 2})), 2, 0);
    assert_string_equal(latest.messages.text, "grid \"wisp\" is the smoke\n");
    assert_near(first_smoke(PACK_GRIDS(NULL, {.constant = 3})), 3, 0);
    assert_string_equal(latest.messages.text, "grid \"[0]\" is the smoke\n");
}

static void of_several_with_one_name_the_largest_is_taken(void **state) {
    (void)state;
    const brume_bvol *volume =
        PACK_GRIDS(NULL, {"density", .constant = 1}, {"density", VOXELS_WITHIN(2), .constant = 2},
                   {"density", .constant = 3});
    assert_near(first_smoke(volume), 2, 0);
    assert_string_equal(volume->description.channels->grid_name, "density[1]");
    assert_contains(latest.messages.text, "\"density[0]\", \"density[2]\"");
    assert_near(first_smoke(pack(scratch_path("volume.vdb"), "{\"grid\": \"density[2]\"}")), 3, 0);
}

static void the_smoke_is_found_among_two_dozen_solver_grids(void **state) {
    (void)state;
    vdb_grid grids[24] = {
        {"flags", VDB_INTEGER, VOXELS_WITHIN(4), .field = soft_ball},
        {"vel", VDB_VECTOR, VOXELS_WITHIN(4), .field = soft_ball},
        {"Cd", VDB_VECTOR, .field = soft_ball},
        {"surface", VOXELS_WITHIN(4), .field = soft_ball, .level_set_width = 1},
        {"particles", .type = VDB_POINTS},
        {"plume", .constant = 7},
    };
    char names[24][32];
    for (int i = 6; i < 24; i++) {
        snprintf(names[i], sizeof *names, "pressure%d", i);
        grids[i] = (vdb_grid){names[i], VOXELS_WITHIN(4), .constant = i};
    }
    const test_path path = scratch_path("solver.vdb");
    vdb_write(path.text, VDB_BLOSC, grids, 24);
    const brume_volume_frame *frame = load(pack(path, NULL), 0, 0);
    assert_near(smoke_at(frame, 0, 0, 0), 7, 0);
    assert_contains(latest.messages.text, "\"plume\" is the smoke");
    assert_contains(latest.messages.text, "\"vel\" (vectors)");
    assert_contains(latest.messages.text, "\"pressure23\"");
    const double velocity[] = {1, 2, -2}, color[] = {1, 2, 0};
    for (uint32_t i = 0; i < 3; i++) {
        assert_near(value_at(&frame->channels[BRUME_CHANNEL_VELOCITY], (brume_dvec3){0}, i),
                    velocity[i], 0);
        assert_near(value_at(&frame->channels[BRUME_CHANNEL_COLOR], (brume_dvec3){0}, i), color[i],
                    0);
    }
    assert_near(first_smoke(pack(path, "{\"grid\": \"pressure20\"}")), 20, 0);
    assert_refused(path, "{\"grid\": \"soot\"}", "no grid \"soot\"; it has \"flags\"");
}

static double kelvin(brume_dvec3 point) {
    return 1800 * soft_ball(point);
}

static void without_density_the_fire_is_the_smoke(void **state) {
    (void)state;
    const brume_bvol *volume = PACK_GRIDS(NULL, {.name = "density"}, {"flames", .constant = 0.5},
                                          {"Temperature", VOXELS_WITHIN(10), .field = kelvin});
    assert_int_equal(volume->description.smoke_channel, BRUME_CHANNEL_TEMPERATURE);
    assert_int_equal(volume->description.channels[BRUME_CHANNEL_TEMPERATURE].bits, 8);
    assert_near(first_smoke(volume), 1800, 0);
    assert_true(load(volume, 0, 0)->occlusion.optical_depths->x > 0);
    assert_int_equal(PACK_GRIDS(NULL, {"flames", .constant = 0.5})->description.smoke_channel,
                     BRUME_CHANNEL_FLAME);
}

static void each_channel_has_its_own_voxels(void **state) {
    (void)state;
    const brume_bvol *volume =
        PACK_GRIDS(NULL, {"density", VOXELS_WITHIN(3), .constant = 1},
                   {"temperature", VOXELS_WITHIN(24), .field = kelvin,
                    .volume_from_voxel = {{{0.5, 0, 0, 1}, {0, 0.5, 0, 0}, {0, 0, 0.5, 0}}}});
    const brume_volume_frame *frame = load(volume, 0, 0);
    assert_near(value_at(&frame->channels[BRUME_CHANNEL_TEMPERATURE], (brume_dvec3){{5, 0, 0}}, 0),
                1350, 3);
    assert_near(frame->bounds.max.x, 10, 1e-9);
    assert_near(smoke_depth(frame, (brume_dvec3){0}, 0), 7, 0.01);
}

static void an_instance_has_its_own_transform(void **state) {
    (void)state;
    const vdb_grid grids[] = {
        {"density", .constant = 4},
        {"copy", .shares_previous_voxels = true,
         .volume_from_voxel = brume_affine_translation((brume_dvec3){{9, 0, 0}})}};
    const test_path path = scratch_path("instance.vdb");
    for (int is_streamed = 0; is_streamed < 2; is_streamed++) {
        vdb_write(path.text, is_streamed ? VDB_STREAMED : VDB_BLOSC, grids, 2);
        assert_near(smoke_at(load(pack(path, "{\"grid\": \"copy\"}"), 0, 0), 9, 0, 0), 4, 0);
    }
}

static void points_and_vectors_are_refused_by_name(void **state) {
    (void)state;
    const test_path path = scratch_path("neither.vdb");
    VDB_WRITE(path.text, {"dust", .type = VDB_POINTS}, {"wind", VDB_VECTOR, .field = soft_ball});
    assert_refused(path, NULL, "\"dust\" (points), \"wind\" (vectors)");
    assert_refused(path, "{\"grid\": \"dust\"}", "\"dust\" holds points");
    assert_near(first_smoke(pack(path, "{\"grid\": \"wind\"}")), 3, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_grid_of_any_name_is_the_smoke),
        cmocka_unit_test(of_several_with_one_name_the_largest_is_taken),
        cmocka_unit_test(the_smoke_is_found_among_two_dozen_solver_grids),
        cmocka_unit_test(without_density_the_fire_is_the_smoke),
        cmocka_unit_test(each_channel_has_its_own_voxels),
        cmocka_unit_test(an_instance_has_its_own_transform),
        cmocka_unit_test(points_and_vectors_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
