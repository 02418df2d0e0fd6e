/* Whole files: their addresses, their place in the store, and the public samples. */
#include "model/fixture.h"

#include "store/store.h"

#include <glob.h>
#include <sched.h>
#include <stdio.h>

static test_path save_textured(const char *name, const char *node_name) {
    gltf_writer gltf = gltf_begin();
    gltf_set(&gltf,
             "{'images': [{'uri': 'paint.png'}], 'textures': [{'source': 0}],"
             " 'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}]}");
    for (int i = 0; i < 8; i++)
        gltf_add(&gltf, "nodes", "{'name': '%s', 'mesh': %d}", node_name, gltf_add_cube(&gltf, 0));
    return gltf_save(&gltf, name);
}

static void the_address_ignores_names_and_packaging(void **state) {
    (void)state;
    save_png("paint.png", 1, 2, 3);
    const brume_hash address = read_model(save_textured("a.glb", "crate"))->address;
    assert_true(brume_hash_equal(read_model(save_textured("b.gltf", "box"))->address, address));
    save_png("paint.png", 200, 2, 3);
    assert_false(brume_hash_equal(read_model(scratch_path("a.glb"))->address, address));
}

static void the_bytes_do_not_depend_on_the_cores(void **state) {
    (void)state;
    save_png("paint.png", 1, 2, 3);
    const test_path path = save_textured("a.glb", "crate");
    read_model(path);
    const brume_hash on_all_cores = brume_hash_bytes(brume_writer_bytes(&latest.result));
    cpu_set_t all, one;
    sched_getaffinity(0, sizeof all, &all);
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    read_model(path);
    sched_setaffinity(0, sizeof all, &all);
    assert_true(
        brume_hash_equal(brume_hash_bytes(brume_writer_bytes(&latest.result)), on_all_cores));
}

/* The red of the model's texture, or -1 if it has none. */
static double fetch_red(brume_store *store, const char *path) {
    brume_fetch *fetch = brume_store_fetch(
        store, &(brume_fetch_desc){.transcoder = "model", .paths = &path, .path_count = 1});
    brume_reader reader = {0};
    brume_model_data model;
    brume_error error;
    assert_succeeds(brume_fetch_result(fetch, true, &reader.bytes, &error) == BRUME_OK, error);
    assert_succeeds(brume_model_decode(&reader, &model, &error), error);
    const double red =
        model.texture_count ? slot_texel(&model, 0, BRUME_SLOT_BASE_COLOR, NULL).x : -1;
    brume_model_free(&model);
    brume_fetch_release(fetch);
    return red;
}

static void a_texture_that_appears_or_is_edited_shows(void **state) {
    (void)state;
    const test_path folder = scratch_path("store"), path = save_textured("same.gltf", "crate");
    brume_store *store = brume_store_open(&(brume_store_desc){.folder = folder.text});
    remove(scratch_path("paint.png").text);
    assert_near(fetch_red(store, path.text), -1, 0);
    save_png("paint.png", 50, 0, 0);
    assert_near(fetch_red(store, path.text), 50, 2);
    save_png("paint.png", 200, 0, 0);
    assert_near(fetch_red(store, path.text), 200, 2);
    assert_near(fetch_red(store, path.text), 200, 2);
    assert_int_equal(brume_store_transcode_count(store), 3);
    brume_store_close(store);
}

static void every_public_sample_is_read(void **state) {
    (void)state;
    skip_if_sanitized();
    const test_path data = shared_path("data");
    char *pattern = brume_format("%s/{*,*/*,*/*/*}/*.{gltf,glb}", data.text);
    glob_t found;
    assert_int_equal(glob(pattern, GLOB_BRACE, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const brume_model_data *model = try_model(found.gl_pathv[i]);
        if (!model || brume_box_is_empty(model_bounds(model)))
            fail_msg("%s shows nothing: %s", found.gl_pathv[i], latest.error.message);
    }
    globfree(&found);
    free(pattern);
}

static void a_public_sample_is_the_same_with_draco(void **state) {
    (void)state;
    const brume_box plain = model_bounds(read_model(shared_path("data/gltf/CesiumMilkTruck.glb")));
    const brume_box compressed = model_bounds(
        read_model(shared_path("data/gltf/CesiumMilkTruck-Draco/CesiumMilkTruck.gltf")));
    assert_vector(compressed.min, plain.min.x, plain.min.y, plain.min.z, 0.01);
    assert_vector(compressed.max, plain.max.x, plain.max.y, plain.max.z, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_address_ignores_names_and_packaging),
        cmocka_unit_test(the_bytes_do_not_depend_on_the_cores),
        cmocka_unit_test(a_texture_that_appears_or_is_edited_shows),
        cmocka_unit_test(every_public_sample_is_read),
        cmocka_unit_test(a_public_sample_is_the_same_with_draco),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
