/* Bad glTF gets one error that says where and why. */
#include "model/fixture.h"

#include <math.h>

/* Accessors: 0 a triangle, 1 indices past it, 2 positions with a NaN, 3 falling times, 4 a pair. */
static gltf_writer sound_file(void) {
    const uint8_t indices[] = {0, 1, 3};
    gltf_writer gltf = gltf_begin();
    SHOW_PRIMITIVE(&gltf, "{'attributes': {'POSITION': %d}}", add_triangle_positions(&gltf));
    gltf_add_accessor(&gltf, "SCALAR", GLTF_UNSIGNED_BYTE, false, BRUME_BYTES(indices));
    GLTF_FLOATS(&gltf, "VEC3", 0, 0, 0, 1, NAN, 0, 0, 1, 0);
    GLTF_FLOATS(&gltf, "SCALAR", 0, 2, 1);
    GLTF_FLOATS(&gltf, "VEC3", 0, 0, 1, 0, 0, 1);
    return gltf;
}

#define PRIMITIVE(members) "{'meshes': [{'primitives': [{" members "}]}]}"
#define POSITIONS(members) "{'accessors': [{'type': 'VEC3', 'componentType': 5126, " members "}]}"
#define MOVE(sampler)                                                                              \
    "{'animations': [{'samplers': [" sampler "], 'channels': "                                     \
    "[{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}]}"

/* What replaces a part of the sound file, and what the error then says. */
static const char *const faults[][2] = {
    {"{'asset': {'version': '1.0'}}", "only glTF 2.0"},
    {"{'asset': {'version': '2.1', 'minVersion': '2.1'}}", "needs glTF 2.1"},
    {"{'asset': {}}", "not a glTF file"},
    {"{'extensionsRequired': ['ACME_hair']}", "required extension ACME_hair is not supported"},
    {"{'nodes': 7}", "\"nodes\" must be an array"},
    {"{'nodes': [{'name': 'door', 'mesh': 1}]}", "nodes[0] (door): \"mesh\" index 1 is out of"},
    {"{'nodes': [{'mesh': -1}]}", "out of range"},
    {"{'nodes': [{'mesh': '0'}]}", "must hold an index"},
    {"{'nodes': [{'children': [0]}]}", "cycle"},
    {"{'nodes': [{'children': [1]}, {'children': [2]}, {'children': [0]}]}", "cycle"},
    {"{'nodes': [{'children': [2]}, {'children': [2]}, {}]}", "child of both"},
    {"{'nodes': [{'translation': [0, null, 0]}]}", "\"translation\""},
    {"{'nodes': [{'scale': ['NaN', 1, 1]}]}", "\"scale\""},
    {"{'nodes': [{'matrix': [1, 0, 0]}]}", "\"matrix\""},
    {"{'nodes': [{'matrix': [1,0,0,5, 0,1,0,0, 0,0,1,0, 0,0,0,1]}]}", "not affine"},
    {"{'scenes': [{'nodes': [4]}]}", "out of range"},
    {PRIMITIVE("'attributes': {'POSITION': 0}, 'indices': 1"), "index 3 is out of range of 3"},
    {PRIMITIVE("'attributes': {'POSITION': 0}, 'indices': 3"), "unsigned whole scalars"},
    {PRIMITIVE("'attributes': {'POSITION': 0}, 'material': 0"), "out of range"},
    {PRIMITIVE("'attributes': {'POSITION': 0}, 'mode': 7"), "\"mode\" 7"},
    {PRIMITIVE("'attributes': {'POSITION': 0, 'NORMAL': 4}"), "2 elements for 3 vertices"},
    {PRIMITIVE("'attributes': {'POSITION': 2}"), "vertex 1 is not finite"},
    {PRIMITIVE("'attributes': {'POSITION': 3}"), "wrong type"},
    {POSITIONS("'bufferView': 0, 'count': 4"), "out of range of a view"},
    {POSITIONS("'bufferView': 0, 'count': 3, 'byteOffset': 1e14"), "out of range of a view"},
    {POSITIONS("'bufferView': 0, 'count': 1e12"), "the limit is"},
    {POSITIONS("'count': 1e8"), "the limit is"},
    {POSITIONS("'count': 16777216"), "in a file this small"},
    {POSITIONS("'count': 3, 'sparse': {'count': 3, 'values': {'bufferView': 0},"
               " 'indices': {'bufferView': 1, 'componentType': 5121}}"),
     "sparse index 3"},
    {"{'bufferViews': [{'buffer': 0, 'byteLength': 4000}]}", "out of range of its buffer"},
    {"{'bufferViews': [{'buffer': 0, 'byteLength': 36, 'byteStride': 4}]}", "\"byteStride\" 4"},
    {"{'buffers': [{'uri': 'gone.bin', 'byteLength': 36}]}", "gone.bin: the file is missing"},
    {"{'buffers': [{'uri': '.', 'byteLength': 36}]}", "cannot read ."},
    {"{'buffers': [{'uri': 'data:,short', 'byteLength': 36}]}", "truncated"},
    {MOVE("{'input': 3, 'output': 0}"), "go backwards"},
    {MOVE("{'input': 3, 'output': 2}"), "NaN"},
    {MOVE("{'input': 3, 'output': 4}"), "6 output numbers where its keys need 9"},
    {MOVE(""), "\"samplers\""},
};

static void each_fault_is_named(void **state) {
    (void)state;
    gltf_writer gltf = sound_file();
    assert_int_equal(read_gltf(&gltf)->meshes[0].data.triangle_count, 1);
    for (size_t i = 0; i < BRUME_COUNT(faults); i++) {
        gltf = sound_file();
        gltf_set(&gltf, "%s", faults[i][0]);
        assert_gltf_refused(&gltf, faults[i][1]);
    }
}

static void files_that_are_not_gltf(void **state) {
    (void)state;
    assert_refused(scratch_path("gone.glb"), "No such file");
    assert_refused(save_text("empty.glb", ""), "empty");
    assert_refused(save_text("page.glb", "<html>Not found</html>"), "not valid glTF");
    assert_refused(save_text("list.gltf", "[1, 2]"), "not a glTF file");
    assert_refused(save_text("nan.gltf", "{\"nodes\": [{\"scale\": [NaN, 1, 1]}]}"), "NaN");
    assert_refused(save_png("picture.png", 0, 0, 0), "not a model that Brume reads");
}

static void every_truncation_is_refused(void **state) {
    (void)state;
    gltf_writer gltf = sound_file();
    const brume_writer file = load_bytes(gltf_save(&gltf, "whole.glb").text);
    for (size_t size = 4; size < file.count; size++)
        assert_refused(save_bytes("cut.glb", (brume_bytes){file.items, size}), "truncated");
    free(file.items);
}

/* try_model checks that whatever is accepted is also sound. */
static void random_damage_is_refused_or_harmless(void **state) {
    (void)state;
    gltf_writer gltf = sound_file();
    gltf_set(&gltf, "%s", MOVE("{'input': 1, 'output': 0}"));
    gltf_add(&gltf, "nodes", "{'mesh': %d, 'children': [0], 'skin': 0}", gltf_add_cube(&gltf, -1));
    gltf_add(&gltf, "skins", "{'joints': [0, 1]}");
    const brume_writer file = load_bytes(gltf_save(&gltf, "whole.glb").text);
    uint64_t random = 1;
    int refused_count = 0;
    for (int round = 0; round < 1000; round++) {
        uint8_t *copy = brume_duplicate(file.items, file.count, 1);
        for (int change = 0; change < 12; change++) {
            uint8_t *byte = &copy[(size_t)(random_unit(&random) * (double)file.count)];
            if (change == 0 || (*byte >= '0' && *byte <= '9'))
                *byte = '0' + (int)(random_unit(&random) * 10);
        }
        refused_count +=
            !try_model(save_bytes("damaged.glb", (brume_bytes){copy, file.count}).text);
        free(copy);
    }
    assert_in_range(refused_count, 100, 950);
    free(file.items);
}

static void harmless_habits_of_exporters_are_accepted(void **state) {
    (void)state;
    read_model(save_text("marked.gltf", "\xef\xbb\xbf{\"asset\": {\"version\": \"2.0\"}}\r\n"));
    gltf_writer gltf = sound_file();
    gltf_set(&gltf,
             "{'extensionsUsed': ['ACME_hair'], 'extensionsRequired': ['KHR_materials_sheen'],"
             " 'nodes': [{'mesh': 0.0, 'rotation': [0, 0, 0, 0], 'camera': null},"
             "  {'children': [0]}], 'scenes': [{'nodes': [0, 1]}]}");
    const brume_model_data *model = read_model(gltf_save(&gltf, "binary inside.GLB"));
    assert_int_equal(model->node_count, 2);
    assert_vector(model_bounds(model).max, 1, 1, 0, 0);
    assert_contains(latest.messages.text, "KHR_materials_sheen is not shaded");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_is_named),
        cmocka_unit_test(files_that_are_not_gltf),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(random_damage_is_refused_or_harmless),
        cmocka_unit_test(harmless_habits_of_exporters_are_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
