/* Accessors, primitives and their compression. */
#include "model/fixture.h"

#include "model/draco_encoder.h"

#include <meshoptimizer.h>
#include <sodium.h>

static const brume_mesh_data *read_mesh(gltf_writer *gltf) {
    return &read_gltf(gltf)->meshes[0].data;
}

static void a_bare_triangle_is_flat_and_has_the_default_material(void **state) {
    (void)state;
    gltf_writer gltf = gltf_begin();
    SHOW_PRIMITIVE(&gltf, "{'attributes': {'POSITION': %d}}", add_triangle_positions(&gltf));
    const brume_model_data *model = read_gltf(&gltf);
    assert_vector(area_vector(&model->meshes[0].data), 0, 0, 0.5, 1e-6);
    assert_int_equal(model->meshes[0].data.vertices[0].normal, BRUME_NO_DIRECTION);
    const brume_material_data expected = brume_material_default();
    assert_memory_equal(&model->materials[model->part_materials[0]], &expected, sizeof expected);
    assert_string_equal(latest.messages.text, "");
}

static void indices_have_any_width(void **state) {
    (void)state;
    const uint8_t bytes[] = {0, 2, 1};
    const uint16_t shorts[] = {0, 2, 1};
    const uint32_t words[] = {0, 2, 1};
    const brume_bytes indices[] = {BRUME_BYTES(bytes), BRUME_BYTES(shorts), BRUME_BYTES(words)};
    for (int i = 0; i < 3; i++) {
        gltf_writer gltf = gltf_begin();
        add_triangle_positions(&gltf);
        SHOW_PRIMITIVE(
            &gltf, "{'attributes': {'POSITION': 0}, 'indices': %d}",
            gltf_add_accessor(&gltf, "SCALAR", GLTF_UNSIGNED_BYTE + 2 * i, false, indices[i]));
        assert_vector(area_vector(read_mesh(&gltf)), 0, 0, -0.5, 1e-6);
    }
}

static void strips_and_fans_keep_their_winding(void **state) {
    (void)state;
    gltf_writer gltf = gltf_begin();
    GLTF_FLOATS(&gltf, "VEC3", 0, 1, 0, 0, 0, 0, 1, 1, 0, 1, 0, 0, 2, 1, 0, 2, 0, 0);
    SHOW_PRIMITIVE(&gltf, "{'attributes': {'POSITION': 0}, 'mode': %d}", 5);
    const uint8_t fan[] = {1, 3, 5, 4, 2, 0};
    SHOW_PRIMITIVE(&gltf, "{'attributes': {'POSITION': 0}, 'mode': 6, 'indices': %d}",
                   gltf_add_accessor(&gltf, "SCALAR", GLTF_UNSIGNED_BYTE, false, BRUME_BYTES(fan)));
    const brume_model_data *model = read_gltf(&gltf);
    for (int i = 0; i < 2; i++)
        assert_vector(area_vector(&model->meshes[i].data), 0, 0, 2, 1e-6);
}

static void points_and_lines_are_skipped_with_one_warning(void **state) {
    (void)state;
    gltf_writer gltf = gltf_begin();
    add_triangle_positions(&gltf);
    for (int mode = 0; mode <= 4; mode++)
        SHOW_PRIMITIVE(&gltf, "{'attributes': {'POSITION': 0}, 'mode': %d}", mode);
    const brume_model_data *model = read_gltf(&gltf);
    for (int mode = 0; mode <= 4; mode++)
        assert_int_equal(model->meshes[mode].data.triangle_count, mode == 4);
    assert_string_equal(latest.messages.text,
                        "points and lines are skipped; only triangles are drawn\n");
}

static void interleaved_and_normalized_attributes(void **state) {
    (void)state;
    const struct {
        float position[3];
        uint16_t uv[2];
        uint8_t color[4];
    } vertices[] = {{{0, 0, 0}, {0, 0}, {255, 0, 0, 255}},
                    {{1, 0, 0}, {65535, 16384}, {0, 51, 255, 255}},
                    {{0, 1, 0}, {0, 65535}, {0, 0, 0, 255}}};
    gltf_writer gltf = gltf_begin();
    gltf_add_view(&gltf, BRUME_BYTES(vertices), sizeof *vertices);
    gltf_set(&gltf, "{'accessors': ["
                    "{'bufferView': 0, 'count': 3, 'type': 'VEC3', 'componentType': 5126},"
                    "{'bufferView': 0, 'count': 3, 'type': 'VEC2', 'componentType': 5123,"
                    " 'byteOffset': 12, 'normalized': true},"
                    "{'bufferView': 0, 'count': 3, 'type': 'VEC3', 'componentType': 5121,"
                    " 'byteOffset': 16, 'normalized': true}]}");
    SHOW_PRIMITIVE(&gltf, "{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'COLOR_0': %d}}", 2);
    const brume_mesh_data *mesh = read_mesh(&gltf);
    const uint32_t vertex = vertex_at(mesh, 1, 0, 0);
    assert_near(mesh->vertices[vertex].uv.x, 1, 0);
    assert_near(mesh->vertices[vertex].uv.y, 0.25, 1e-4);
    assert_vector(vertex_color(mesh, vertex), 0, 0.2, 1, 1e-4);
    assert_int_equal(mesh->vertex_extras[vertex].color.y >> 16, 65535);
}

static void quantized_positions(void **state) {
    (void)state;
    const int16_t whole[] = {-300, 0, 0, 500, 0, 0, 0, 700, 0};
    const int8_t fractions[] = {-128, 0, 0, 127, 0, 0, 0, 127, 0};
    gltf_writer gltf = gltf_begin();
    gltf_set(&gltf, "{'extensionsRequired': ['KHR_mesh_quantization']}");
    SHOW_PRIMITIVE(&gltf, "{'attributes': {'POSITION': %d}}",
                   gltf_add_accessor(&gltf, "VEC3", GLTF_SHORT, false, BRUME_BYTES(whole)));
    SHOW_PRIMITIVE(&gltf, "{'attributes': {'POSITION': %d}}",
                   gltf_add_accessor(&gltf, "VEC3", GLTF_BYTE, true, BRUME_BYTES(fractions)));
    const brume_model_data *model = read_gltf(&gltf);
    assert_vector(area_vector(&model->meshes[0].data), 0, 0, 800 * 700 / 2.0, 1e-3);
    assert_vector(area_vector(&model->meshes[1].data), 0, 0, 1, 1e-6);
}

static void sparse_accessors_replace_elements_or_zeros(void **state) {
    (void)state;
    const uint16_t places[] = {1, 2};
    const float values[] = {4, 0, 0, 0, 3, 0};
    for (int has_view = 0; has_view < 2; has_view++) {
        gltf_writer gltf = gltf_begin();
        GLTF_FLOATS(&gltf, "VEC3", -2, 0, 0, 9, 9, 9, 9, 9, 9);
        gltf_add_view(&gltf, BRUME_BYTES(places), 0);
        gltf_add_view(&gltf, BRUME_BYTES(values), 0);
        SHOW_PRIMITIVE(&gltf, "{'attributes': {'POSITION': %d}}",
                       gltf_add(&gltf, "accessors",
                                "{%s 'count': 3, 'type': 'VEC3', 'componentType': 5126, 'sparse': "
                                "{'count': 2, 'indices': {'bufferView': 1, 'componentType': 5123},"
                                " 'values': {'bufferView': 2}}}",
                                has_view ? "'bufferView': 0," : ""));
        assert_vector(area_vector(read_mesh(&gltf)), 0, 0, has_view ? 9 : 6, 1e-6);
    }
}

static void a_buffer_may_be_a_data_uri_or_have_an_escaped_name(void **state) {
    (void)state;
    const float positions[] = {0, 0, 0, 2, 0, 0, 0, 2, 0, 0};
    char base64[128];
    sodium_bin2base64(base64, sizeof base64, (const uint8_t *)positions, sizeof positions,
                      sodium_base64_VARIANT_ORIGINAL);
    char *data_uri = brume_format("data:application/octet-stream;base64,%s", base64);
    save_bytes("a b\xc3\xa9 100%.bin", BRUME_BYTES(positions));
    const char *const uris[] = {data_uri, "a%20b%C3%A9%20100%25.bin", "a b\xc3\xa9 100%.bin"};
    for (size_t i = 0; i < BRUME_COUNT(uris); i++) {
        gltf_writer gltf = gltf_begin();
        gltf_add(&gltf, "buffers", "{'uri': '%s', 'byteLength': 40}", uris[i]);
        gltf_add(&gltf, "bufferViews", "{'buffer': 0, 'byteLength': 36}");
        gltf_add(&gltf, "accessors",
                 "{'bufferView': 0, 'count': 3, 'type': 'VEC3', 'componentType': 5126}");
        SHOW_PRIMITIVE(&gltf, "{'attributes': {'POSITION': %d}}", 0);
        const brume_model_data *model = read_model(gltf_save(&gltf, "uri.gltf"));
        assert_vector(area_vector(&model->meshes[0].data), 0, 0, 2, 1e-6);
    }
    free(data_uri);
}

static gltf_writer draco_square(size_t bytes_to_cut) {
    const float positions[] = {0, 0, 0, 2, 0, 0, 2, 2, 0, 0, 0, 0, 2, 2, 0, 0, 2, 0};
    const uint8_t colors[] = {0, 0, 0, 255, 51, 0, 9, 9, 9, 0, 0, 0, 9, 9, 9, 7, 7, 7};
    char encoded[1024];
    const size_t size = encode_with_draco(positions, colors, 2, encoded, sizeof encoded);
    gltf_writer gltf = gltf_begin();
    gltf_set(&gltf, "{'extensionsRequired': ['KHR_draco_mesh_compression'], 'accessors': ["
                    "{'count': 4, 'type': 'VEC3', 'componentType': 5126},"
                    "{'count': 4, 'type': 'VEC3', 'componentType': 5121, 'normalized': true},"
                    "{'count': 6, 'type': 'SCALAR', 'componentType': 5123}]}");
    SHOW_PRIMITIVE(&gltf,
                   "{'attributes': {'POSITION': 0, 'COLOR_0': 1}, 'indices': 2, 'extensions': "
                   "{'KHR_draco_mesh_compression': "
                   "{'bufferView': %d, 'attributes': {'POSITION': 0, 'COLOR_0': 1}}}}",
                   gltf_add_view(&gltf, (brume_bytes){encoded, size - bytes_to_cut}, 0));
    return gltf;
}

static void draco(void **state) {
    (void)state;
    gltf_writer gltf = draco_square(0);
    const brume_mesh_data *mesh = read_mesh(&gltf);
    assert_vector(area_vector(mesh), 0, 0, 4, 1e-3);
    assert_vector(vertex_color(mesh, vertex_at(mesh, 2, 0, 0)), 1, 0.2, 0, 1e-4);
    gltf = draco_square(20);
    assert_gltf_refused(&gltf, "Draco data is damaged");
}

static void add_meshopt_view(gltf_writer *gltf, brume_bytes bytes, int stride, int count,
                             const char *members) {
    gltf_add(
        gltf, "bufferViews",
        "{'buffer': 1, 'byteLength': %d, 'extensions': {'EXT_meshopt_compression': {'buffer': 0,"
        " 'byteOffset': %zu, 'byteLength': %zu, 'byteStride': %d, 'count': %d, %s}}}",
        stride * count, gltf_add_bytes(gltf, bytes), bytes.size, stride, count, members);
}

static gltf_writer meshopt_square(int declared_count) {
    const float positions[] = {0, 0, 0, 2.5F, 0, 0, 2.5F, 2, 0, 0, 2, 0};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    uint32_t filtered[12];
    uint8_t encoded[1024];
    meshopt_encodeFilterExp(filtered, 4, 12, 16, positions);
    gltf_writer gltf = gltf_begin();
    size_t size = meshopt_encodeVertexBuffer(encoded, sizeof encoded, filtered, 4, 12);
    add_meshopt_view(&gltf, (brume_bytes){encoded, size}, 12, declared_count,
                     "'mode': 'ATTRIBUTES', 'filter': 'EXPONENTIAL'");
    size = meshopt_encodeIndexBuffer(encoded, sizeof encoded, indices, 6);
    add_meshopt_view(&gltf, (brume_bytes){encoded, size}, 2, 6, "'mode': 'TRIANGLES'");
    gltf_set(&gltf, "{'extensionsRequired': ['EXT_meshopt_compression'], 'accessors': ["
                    "{'bufferView': 0, 'count': 4, 'type': 'VEC3', 'componentType': 5126},"
                    "{'bufferView': 1, 'count': 6, 'type': 'SCALAR', 'componentType': 5123}]}");
    SHOW_PRIMITIVE(&gltf, "{'attributes': {'POSITION': 0}, 'indices': %d}", 1);
    return gltf;
}

static void meshopt(void **state) {
    (void)state;
    gltf_writer gltf = meshopt_square(4);
    assert_vector(area_vector(read_mesh(&gltf)), 0, 0, 5, 1e-3);
    gltf = meshopt_square(100);
    assert_gltf_refused(&gltf, "meshopt data is damaged");
    gltf = meshopt_square(100000000);
    assert_gltf_refused(&gltf, "meshopt data is too short");
}

static void a_small_mesh_far_from_the_origin_keeps_its_place(void **state) {
    (void)state;
    gltf_writer gltf = gltf_begin();
    gltf_add(&gltf, "nodes",
             "{'mesh': %d, 'translation': [6378137.125, 0, 0], 'scale': [0.001, 1, 1]}",
             gltf_add_quad(&gltf, -1));
    const brume_box bounds = model_bounds(read_gltf(&gltf));
    assert_near(bounds.min.x, 6378137.124, 1e-8);
    assert_near(bounds.max.x, 6378137.126, 1e-8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bare_triangle_is_flat_and_has_the_default_material),
        cmocka_unit_test(indices_have_any_width),
        cmocka_unit_test(strips_and_fans_keep_their_winding),
        cmocka_unit_test(points_and_lines_are_skipped_with_one_warning),
        cmocka_unit_test(interleaved_and_normalized_attributes),
        cmocka_unit_test(quantized_positions),
        cmocka_unit_test(sparse_accessors_replace_elements_or_zeros),
        cmocka_unit_test(a_buffer_may_be_a_data_uri_or_have_an_escaped_name),
        cmocka_unit_test(draco),
        cmocka_unit_test(meshopt),
        cmocka_unit_test(a_small_mesh_far_from_the_origin_keeps_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
