/* Packing, describing and writing files. None of it opens a device. */
#include "fixture.h"
#include "support/vdb_writer.h"

#include <unistd.h>

static json_t *describe(const char *path) {
    const char *text;
    MUST(brume_file_describe(context, path, &text));
    return json_loads(text, 0, NULL);
}

static double number_in(const json_t *object, const char *key) {
    assert_true(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

static void a_sequence_with_a_gap_is_packed_and_measured(void **state) {
    (void)state;
    VDB_WRITE(scratch_path("puff_9.vdb").text,
              {.name = "density", .last = {3, 3, 3}, .constant = 1});
    VDB_WRITE(scratch_path("puff_12.vdb").text,
              {.name = "density", .last = {7, 3, 3}, .constant = 1});
    const test_path input = scratch_path("puff_#.vdb"), output = scratch_path("puff.bvol");
    MUST(brume_pack(
        context, SIZED(pack_desc, .input_path = input.text, .output_path = output.text, .fps = 8)));
    json_t *summary = describe(output.text);
    assert_near(number_in(summary, "frames"), 4, 0);
    assert_near(number_in(summary, "fps"), 8, 0);
    json_decref(summary);

    brume_grid grid;
    brume_extent *extent = SIZED(extent);
    MUST(brume_grid_create(context, SIZED(grid_desc, .path = output.text), &grid));
    MUST(brume_object_measure(context, grid.id, extent));
    assert_near(extent->max[0], 8, 1e-9);
    assert_near(extent->duration_seconds, 0.5, 0);
}

/* A cube of 8 voxels a side and the ring of zeros around it touch 3 cells along each axis. */
static void packing_reports_its_voxels_unless_it_only_copies(void **state) {
    (void)state;
    const test_path input = scratch_path("cube.vdb"), output = scratch_path("cube.bvol");
    VDB_WRITE(input.text, {.name = "density", .last = {7, 7, 7}, .constant = 1});
    const brume_pack_desc *desc =
        SIZED(pack_desc, .input_path = input.text, .output_path = output.text);
    MUST(brume_pack(context, desc));
    assert_contains(messages.text, "cube.bvol: packed 1728 voxels in");
    MUST(brume_pack(context, desc));
    assert_contains(messages.text, "cube.bvol: copied from the store");
}

static void a_failed_pack_leaves_no_file(void **state) {
    (void)state;
    const test_path input = scratch_path("absent.vdb"), output = scratch_path("absent.bvol");
    REFUSED(
        brume_pack(context, SIZED(pack_desc, .input_path = input.text, .output_path = output.text)),
        BRUME_ERROR_FILE, "absent.vdb");
    assert_int_not_equal(access(output.text, F_OK), 0);
}

static void a_model_is_described_with_its_instances_counted(void **state) {
    (void)state;
    gltf_writer gltf = gltf_begin();
    const int cube = gltf_add_cube(&gltf, -1);
    for (int node = 0; node < 3; node++)
        gltf_add(&gltf, "nodes", "{'mesh': %d, 'translation': [%d, 0, 0]}", cube, 5 * node);
    json_t *summary = describe(gltf_save(&gltf, "cubes.glb").text);
    assert_near(number_in(summary, "triangles"), 36, 0);
    assert_near(number_in(summary, "unique_triangles"), 12, 0);
    assert_int_equal(json_string_length(json_object_get(summary, "address")), 64);
    json_decref(summary);
    REFUSED(brume_file_describe(context, "notes.txt", &(const char *){0}), BRUME_ERROR_UNSUPPORTED,
            "notes.txt");
}

static void written_pictures_come_back_as_textures_and_skies(void **state) {
    (void)state;
    static const uint8_t display[8 * 4 * 4];
    float linear[8 * 4 * 4];
    for (size_t index = 0; index < BRUME_COUNT(linear); index++)
        linear[index] = 3;
    const brume_picture *picture =
        SIZED(picture, .width = 8, .height = 4, .display = display, .linear = linear);
    const test_path numbered = scratch_path("shot_###.png"), exr = scratch_path("shot.EXR");
    MUST(brume_picture_write(
        context, picture, SIZED(write_desc, .path = numbered.text, .numbered = true, .number = 7)));
    MUST(brume_picture_write(context, picture, SIZED(write_desc, .path = exr.text)));

    json_t *texture = describe(scratch_path("shot_007.png").text), *sky = describe(exr.text);
    assert_near(number_in(texture, "stored_width"), 8, 0);
    assert_near(number_in(sky, "mean_nits"), 3, 0.01);
    json_decref(texture);
    json_decref(sky);
    REFUSED(brume_target_check(context, exr.text), BRUME_ERROR_FILE, "it is an input");
    REFUSED(brume_picture_write(context, picture, SIZED(write_desc, .path = exr.text)),
            BRUME_ERROR_FILE, "it is an input");
    const test_path other = scratch_path("other.exr");
    MUST(brume_target_check(context, other.text));
    REFUSED(brume_picture_write(context,
                                SIZED(picture, .width = 8, .height = 4, .display = display),
                                SIZED(write_desc, .path = other.text)),
            BRUME_ERROR_ARGUMENT, "BRUME_OUTPUT_LINEAR");
}

static void a_target_asks_for_its_outputs(void **state) {
    (void)state;
    brume_target_info *info = SIZED(target_info);
    MUST(brume_context_set_option(context, "aov", "normal,id"));
    MUST(brume_target_describe(context, "a_####.exr", info));
    assert_int_equal(info->outputs, BRUME_OUTPUT_LINEAR | BRUME_OUTPUT_NORMAL | BRUME_OUTPUT_ID);
    assert_true(info->is_numbered && !info->is_movie);
    REFUSED(brume_target_describe(context, "a.tiff", info), BRUME_ERROR_ARGUMENT, "a.tiff");
}

static void a_movie_appears_only_when_it_is_finished(void **state) {
    (void)state;
    static const uint8_t display[16 * 16 * 4];
    const test_path path = scratch_path("film.mp4");
    for (int finishes = 0; finishes < 2; finishes++) {
        brume_movie movie;
        MUST(brume_movie_create(context, SIZED(movie_desc, .path = path.text), &movie));
        MUST(brume_movie_append(context, movie,
                                SIZED(picture, .width = 16, .height = 16, .display = display)));
        REFUSED(brume_movie_append(context, movie,
                                   SIZED(picture, .width = 8, .height = 8, .display = display)),
                BRUME_ERROR_ARGUMENT, "not 16x16");
        MUST(finishes ? brume_movie_finish(context, movie)
                      : brume_object_destroy(context, movie.id));
        assert_int_equal(access(path.text, F_OK) == 0, finishes);
        REFUSED(brume_movie_finish(context, movie), BRUME_ERROR_HANDLE, "movie");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sequence_with_a_gap_is_packed_and_measured),
        cmocka_unit_test(packing_reports_its_voxels_unless_it_only_copies),
        cmocka_unit_test(a_failed_pack_leaves_no_file),
        cmocka_unit_test(a_model_is_described_with_its_instances_counted),
        cmocka_unit_test(written_pictures_come_back_as_textures_and_skies),
        cmocka_unit_test(a_target_asks_for_its_outputs),
        cmocka_unit_test(a_movie_appears_only_when_it_is_finished),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
