/* One grid's voxels, from a VDB file to bricks. */
#include "packing/fixture.h"

#include "import/vdb/voxels.h"

#include <string.h>

static const brume_dvec3 origin = {{0, 0, 0}};

static double three_arms(brume_dvec3 point) {
    const bool near[] = {fabs(point.x) < 0.15, fabs(point.y) < 0.15, fabs(point.z) < 0.15};
    for (int axis = 0; axis < 3; axis++)
        if (near[(axis + 1) % 3] && near[(axis + 2) % 3] && point.raw[axis] < axis + 1.01)
            return 1;
    return 0;
}

static void voxels_are_centred_where_the_transform_puts_them(void **state) {
    (void)state;
    const brume_volume_frame *frame =
        load(PACK_GRIDS(NULL, {"density", .last = {40, 40, 40}, .field = three_arms,
                               .volume_from_voxel = vdb_voxels_of_size(0.1)}),
             0, 0);
    for (int axis = 0; axis < 3; axis++) {
        assert_near(frame->bounds.min.raw[axis], -0.1, 1e-9);
        assert_near(frame->bounds.max.raw[axis], axis + 1.1, 1e-9);
        assert_near(smoke_depth(frame, origin, axis), axis + 1.1, 1e-3);
    }
    assert_near(smoke_at(frame, 1, 0, 0), 1, 1e-6);
    assert_near(smoke_at(frame, 1.05, 0, 0), 0.5, 1e-6);
    assert_near(smoke_at(frame, 0, 0, -0.025), 0.75, 1e-6);
    assert_string_equal(latest.messages.text, "");
}

static void a_ball_is_the_same_under_any_transform(void **state) {
    (void)state;
    const brume_affine transforms[] = {
        vdb_voxels_of_size(1),
        vdb_voxels_of_size(0.25),
        {{{0.25, 0, 0, 0}, {0, 0.5, 0, 0}, {0, 0, -1, 0}}},
        {{{0.3, -0.4, 0, 2}, {0.4, 0.3, 0, -3}, {0, 0.1, 0.5, 4}}},
    };
    for (size_t i = 0; i < BRUME_COUNT(transforms); i++) {
        const brume_volume_frame *frame =
            load(PACK_GRIDS(NULL, {"density", VOXELS_WITHIN(40), .field = soft_ball,
                                   .volume_from_voxel = transforms[i]}),
                 0, 0);
        for (int axis = 0; axis < 3; axis++)
            assert_near(smoke_depth(frame, origin, axis), 40.0 / 3, 0.15);
        /* A seam between bricks would show as a jump away from the field. */
        uint64_t random = 1;
        for (int sample = 0; sample < 2000; sample++) {
            brume_dvec3 point;
            for (int axis = 0; axis < 3; axis++)
                point.raw[axis] = 10 * random_unit(&random) - 5;
            assert_near(smoke_at(frame, point.x, point.y, point.z), soft_ball(point), 0.035);
        }
    }
}

static double exact_in_half(brume_dvec3 point) {
    return round(64 * soft_ball(point));
}

static void types_and_compression_change_no_byte(void **state) {
    (void)state;
    const test_path path = scratch_path("stored.vdb");
    brume_writer first = {0};
    for (vdb_type type = VDB_FLOAT; type <= VDB_INTEGER; type++) {
        for (vdb_storage storage = VDB_BLOSC; storage <= VDB_STREAMED; storage++) {
            const vdb_grid grid = {"density", type, VOXELS_WITHIN(10), .field = exact_in_half};
            vdb_write(path.text, storage, &grid, 1);
            assert_near(smoke_at(load(pack(path, NULL), 0, 0), 0, 0, 0), 64, 0);
            if (!first.items)
                brume_write_bytes(&first, latest.result.items, latest.result.count);
            assert_int_equal(latest.result.count, first.count);
            assert_memory_equal(latest.result.items, first.items, first.count);
        }
    }
    free(first.items);
}

static void a_cube_of_tiles_has_no_holes_in_any_mip(void **state) {
    (void)state;
    const brume_bvol *volume = PACK_GRIDS(
        NULL, {"density", .first = {-128, -8, -3}, .last = {127, 135, 129}, .constant = 2});
    assert_int_equal(volume->description.mip_count, 6);
    const double sides[] = {256, 144, 133};
    for (uint32_t mip = 0; mip < 4; mip++)
        for (int axis = 0; axis < 3; axis++)
            assert_near(smoke_depth(load(volume, 0, mip), (brume_dvec3){{1.3, 64, 60}}, axis),
                        2 * sides[axis], mip ? 0.8 : 0.2);
    assert_in_range(load(volume, 0, 0)->channels->brick_count, 1, 27);
}

static double ball_distance(brume_dvec3 point) {
    return brume_dvec3_length(point) - 5;
}

static void a_level_set_becomes_fog(void **state) {
    (void)state;
    const brume_volume_frame *frame = load(
        PACK_GRIDS(NULL, {"surface", VOXELS_WITHIN(25), .field = ball_distance,
                          .volume_from_voxel = vdb_voxels_of_size(0.25), .level_set_width = 0.75}),
        0, 0);
    assert_near(smoke_at(frame, 0, 0, 0), 1, 0);
    assert_near(smoke_at(frame, 5, 0, 0), 0.5, 0.04);
    assert_near(smoke_depth(frame, origin, 1), 10, 0.05);
    assert_contains(latest.messages.text, "\"surface\" is a level set");
}

static double ball_in_view(brume_dvec3 point) {
    point.z -= 0.5;
    return soft_ball(brume_dvec3_scale(point, 25));
}

static void a_frustum_is_resampled(void **state) {
    (void)state;
    const brume_volume_frame *frame =
        load(PACK_GRIDS(NULL, {"density", .last = {47, 47, 31}, .field = ball_in_view,
                               .frustum_taper = 0.5}),
             0, 0);
    for (int axis = 0; axis < 3; axis++)
        assert_near(smoke_depth(frame, (brume_dvec3){{0, 0, 0.5}}, axis), 40.0 / 3 / 25, 0.01);
    assert_contains(latest.messages.text, "frustum");
}

static double ball_with_accidents(brume_dvec3 point) {
    const double accidents[] = {-1, NAN, INFINITY, 1e20, 3e38};
    if (point.y == 5 && point.z == 0 && point.x >= 0 && point.x < 5)
        return accidents[(int)point.x];
    return 100 * soft_ball(point);
}

static void bad_values_are_cleaned_with_a_warning(void **state) {
    (void)state;
    const brume_bvol *volume =
        PACK_GRIDS(NULL, {"density", VOXELS_WITHIN(10), .field = ball_with_accidents});
    assert_contains(latest.messages.text, "1 negative, 2 NaN or infinite, 2 huge");
    const brume_volume_statistics statistics = volume->description.channels->statistics;
    assert_near(statistics.max_value, 100, 0);
    assert_near(statistics.typical_value, 55, 15);
    assert_near(statistics.typical_optical_depth, 850, 250);
    assert_near(smoke_depth(load(volume, 0, 0), origin, 0), 4000.0 / 3, 15);
}

static double astronomical_ball(brume_dvec3 point) {
    return 1e22 * soft_ball(point);
}

static void values_that_are_all_large_are_kept(void **state) {
    (void)state;
    const brume_bvol *volume =
        PACK_GRIDS(NULL, {"density", VOXELS_WITHIN(10), .field = astronomical_ball});
    assert_near(smoke_depth(load(volume, 0, 0), origin, 0) / 1e22, 40.0 / 3, 0.15);
    assert_string_equal(latest.messages.text, "");
}

static double two_far_voxels(brume_dvec3 point) {
    return point.x == 0 || point.x > 999.999;
}

static void distant_voxels_work_or_name_a_limit(void **state) {
    (void)state;
    const brume_volume_frame *frame =
        load(PACK_GRIDS(NULL, {"density", .last = {100000, 0, 0}, .field = two_far_voxels,
                               .volume_from_voxel = vdb_voxels_of_size(0.01)}),
             0, 0);
    assert_near(smoke_at(frame, 1000, 0, 0), 1, 1e-6);
    assert_near(smoke_at(frame, 500, 0, 0), 0, 0);
    const test_path path = scratch_path("far.vdb");
    VDB_WRITE(path.text, {"density", .last = {300000, 0, 0}, .field = two_far_voxels});
    assert_refused(path, NULL, "the limit is 65536 along an axis");
    VDB_WRITE(path.text, {"density", .last = {4095, 4095, 4095}, .constant = 1});
    assert_refused(path, NULL, "134217728 in all");
    VDB_WRITE(path.text,
              {"density", .first = {2000000000, 0, 0}, .last = {2000000000, 0, 0}, .constant = 1});
    assert_refused(path, NULL, "index reaches 2000000000");
}

static double noise(brume_dvec3 point) {
    return 1.5 +
           sin(12.9 * point.x * point.y + 78.2 * point.y * point.z + 37.7 * point.z + point.x) / 2;
}

static void more_than_65536_bricks(void **state) {
    (void)state;
    const brume_volume_frame *frame =
        load(PACK_GRIDS(NULL, {"density", VOXELS_WITHIN(82), .field = noise}), 0, 0);
    assert_true(frame->channels->brick_count > 65536);
    assert_near(smoke_at(frame, 78, 77, 79), noise((brume_dvec3){{78, 77, 79}}), 0.04);
}

static void a_grid_with_too_many_leaves_is_averaged_down(void **state) {
    (void)state;
    const test_path path = scratch_path("large.vdb");
    VDB_WRITE(path.text, {"density", VOXELS_WITHIN(20), .field = soft_ball,
                          .volume_from_voxel = vdb_voxels_of_size(0.5)});
    brume_error error;
    brume_vdb_file *file = brume_vdb_open(path.text, &error);
    brume_vdb_grid *grid = brume_vdb_grid_read(file, 0, &error);
    brume_voxel_channel voxels;
    brume_vdb_repairs repairs = {0};
    assert_succeeds(brume_vdb_convert(grid, &(brume_vdb_conversion){.max_leaves = 40}, &voxels,
                                      &repairs, &error),
                    error);
    assert_int_equal(repairs.halving_count, 1);
    const brume_dvec3 voxel = {{-6, 3, 0}};
    assert_near(brume_voxel_grid_sample(voxels.components, voxel),
                soft_ball(brume_affine_point(&voxels.volume_from_voxel, voxel)), 0.003);
    brume_voxel_channel_free(&voxels);
    brume_vdb_grid_free(grid);
    brume_vdb_close(file);
}

static void more_bits_give_less_error(void **state) {
    (void)state;
    for (int bits = 2; bits <= 8; bits *= 2) {
        char *settings = brume_format("{\"bits\": %d}", bits);
        const brume_volume_frame *frame =
            load(PACK_GRIDS(settings, {"density", VOXELS_WITHIN(12), .field = noise}), 0, 0);
        free(settings);
        assert_int_equal(frame->channels->bits, bits);
        const brume_voxel_box inside = {{{-7, -7, -7}}, {{7, 7, 7}}};
        BRUME_FOR_EACH_INDEX(voxel, inside) {
            assert_near(smoke_at(frame, voxel.x, voxel.y, voxel.z),
                        noise((brume_dvec3){{voxel.x, voxel.y, voxel.z}}),
                        1.0 / ((1 << bits) - 1) + 0.002);
        }
    }
    assert_refused(scratch_path("volume.vdb"), "{\"bits\": 3}", "not 2, 4 or 8");
}

static void truncated_and_foreign_files_are_refused(void **state) {
    (void)state;
    const test_path path = scratch_path("whole.vdb");
    const vdb_grid grids[] = {{"density", VOXELS_WITHIN(3), .field = soft_ball},
                              {"fuel", VOXELS_WITHIN(3), .field = soft_ball}};
    for (int is_streamed = 0; is_streamed < 2; is_streamed++) {
        vdb_write(path.text, is_streamed ? VDB_STREAMED : VDB_BLOSC, grids, 2);
        const brume_writer file = load_bytes(path.text);
        for (size_t size = 8; size < file.count; size += 1 + size / 20)
            assert_refused(save_bytes("cut.vdb", (brume_bytes){file.items, size}), NULL,
                           "truncated");
        assert_refused(save_bytes("cut.vdb", (brume_bytes){file.items, file.count - 1}), NULL,
                       "truncated");
        free(file.items);
    }
    assert_refused(save_text("empty.vdb", ""), NULL, "empty");
    assert_refused(save_text("page.vdb", "<html>Not found</html>"), NULL, "not a VDB file");
    vdb_write(path.text, VDB_BLOSC, NULL, 0);
    assert_refused(path, NULL, "no grids");
}

static void a_newer_file_is_read_as_far_as_it_has_a_meaning(void **state) {
    (void)state;
    const test_path path = scratch_path("new.vdb");
    VDB_WRITE(path.text, {"density", VDB_DOUBLE, .field = soft_ball}, {"heat", .constant = 3});
    const brume_writer file = load_bytes(path.text);
    file.items[8] = 250;
    *(char *)memmem(file.items, file.count, "double_5", 8) = 'X';
    save_bytes("new.vdb", brume_writer_bytes(&file));
    assert_near(smoke_at(load(pack(path, NULL), 0, 0), 0, 0, 0), 3, 0);
    assert_refused(path, "{\"grid\": \"density\"}", "holds Tree_Xouble");
    for (uint8_t *map; (map = memmem(file.items, file.count, "UniformScale", 12));)
        *map = 'X';
    assert_refused(save_bytes("new.vdb", brume_writer_bytes(&file)), NULL, "format 250, newer");
    free(file.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(voxels_are_centred_where_the_transform_puts_them),
        cmocka_unit_test(a_ball_is_the_same_under_any_transform),
        cmocka_unit_test(types_and_compression_change_no_byte),
        cmocka_unit_test(a_cube_of_tiles_has_no_holes_in_any_mip),
        cmocka_unit_test(a_level_set_becomes_fog),
        cmocka_unit_test(a_frustum_is_resampled),
        cmocka_unit_test(bad_values_are_cleaned_with_a_warning),
        cmocka_unit_test(values_that_are_all_large_are_kept),
        cmocka_unit_test(distant_voxels_work_or_name_a_limit),
        cmocka_unit_test(more_than_65536_bricks),
        cmocka_unit_test(a_grid_with_too_many_leaves_is_averaged_down),
        cmocka_unit_test(more_bits_give_less_error),
        cmocka_unit_test(truncated_and_foreign_files_are_refused),
        cmocka_unit_test(a_newer_file_is_read_as_far_as_it_has_a_meaning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
