/* The form model-meshopt, against the plain form of the same source. */
#include "forms/fixture.h"

#include "format/progressive.h"
#include "format/progressive_piece.h"
#include "transcode/model/transcode_model.h"
#include "transcode/progressive/transcode_progressive.h"

#include <math.h>

#define FORM "model-meshopt"

typedef struct decoded_model {
    brume_writer bytes;
    brume_model_data data;
} decoded_model;

static int add_floats(gltf_writer *gltf, const char *type, brume_writer *floats) {
    const int accessor =
        gltf_add_accessor(gltf, type, GLTF_FLOAT, false, brume_writer_bytes(floats));
    free(floats->items);
    return accessor;
}

/* A square of hills from 0 to 1, with a texture and a morph target that lifts its far half. */
static test_path save_hills(uint32_t cells, uint32_t texture_side) {
    const brume_image paint = paint_surface(texture_side, texture_side);
    save_picture("paint.png", &paint);
    free(paint.rgba);
    brume_writer positions = {0}, uvs = {0}, lifts = {0}, indices = {0};
    for (uint32_t vertex = 0, side = cells + 1; vertex < side * side; vertex++) {
        const uint32_t row = vertex / side, column = vertex % side;
        const float u = (float)column / cells, v = (float)row / cells;
        brume_write_bytes(&positions, (float[]){u, 0.1F * sinf(7 * u) * cosf(5 * v), v}, 12);
        brume_write_bytes(&uvs, (float[]){u, v}, 8);
        brume_write_bytes(&lifts, (float[]){0, fmaxf(v - 0.5F, 0), 0}, 12);
        const uint32_t quad[] = {vertex,     vertex + side, vertex + 1,
                                 vertex + 1, vertex + side, vertex + side + 1};
        if (row < cells && column < cells)
            brume_write_bytes(&indices, quad, sizeof quad);
    }
    gltf_writer gltf = gltf_begin();
    gltf_set(&gltf,
             "{'images': [{'uri': 'paint.png'}], 'textures': [{'source': 0}],"
             " 'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}]}");
    add_floats(&gltf, "VEC3", &positions);
    add_floats(&gltf, "VEC2", &uvs);
    add_floats(&gltf, "VEC3", &lifts);
    gltf_add_accessor(&gltf, "SCALAR", GLTF_UNSIGNED_INT, false, brume_writer_bytes(&indices));
    free(indices.items);
    gltf_add(&gltf, "meshes",
             "{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'indices': 3,"
             " 'targets': [{'POSITION': 2}], 'material': 0}]}");
    gltf_add(&gltf, "nodes", "{'name': 'hills', 'mesh': 0}");
    gltf_add(&gltf, "nodes", "{'name': 'hut', 'mesh': %d}", gltf_add_cube(&gltf, 0));
    return gltf_save(&gltf, "hills.glb");
}

static decoded_model decode(const brume_writer *blob, size_t size) {
    decoded_model model = {0};
    brume_error error;
    assert_succeeds(
        brume_progressive_decode((brume_bytes){blob->items, size}, &model.bytes, &error), error);
    brume_reader reader = {.bytes = brume_writer_bytes(&model.bytes)};
    assert_succeeds(brume_model_decode(&reader, &model.data, &error), error);
    return model;
}

static void free_model(decoded_model *model) {
    brume_model_free(&model->data);
    free(model->bytes.items);
}

static size_t end_of(brume_piece piece) {
    return piece.offset + piece.size;
}

static size_t count_triangles(const brume_model_data *model) {
    size_t count = 0;
    for (uint32_t mesh = 0; mesh < model->mesh_count; mesh++)
        count += model->meshes[mesh].data.triangle_count;
    return count;
}

/* Every run of first pieces is a model, and all of them are the plain form. */
static void check_source(test_path source) {
    const brume_writer plain = build_form("model", brume_transcode_model, source, NULL);
    const brume_writer blob = build_form(FORM, brume_transcode_progressive, source, NULL);
    const brume_pieces pieces = pieces_of(FORM, brume_writer_bytes(&blob));
    print_message("%s: %zu bytes plain; bytes/triangles", strrchr(source.text, '/') + 1,
                  plain.count);
    for (size_t index = 0; index < pieces.count; index++) {
        decoded_model model = decode(&blob, end_of(pieces.items[index]));
        print_message(" %zu/%zu", end_of(pieces.items[index]), count_triangles(&model.data));
        assert_int_equal(
            brume_bytes_equal(brume_writer_bytes(&model.bytes), brume_writer_bytes(&plain)),
            index + 1 == pieces.count);
        free_model(&model);
    }
    print_message("\n");
    assert_true(blob.count < plain.count);
    free(pieces.items);
    free(blob.items);
    free(plain.items);
}

static void all_pieces_give_the_plain_form(void **state) {
    (void)state;
    check_source(save_hills(96, 128));
    check_source(save_hills(1, 4));
    gltf_writer empty = gltf_begin();
    gltf_add(&empty, "nodes", "{'name': 'nothing'}");
    check_source(gltf_save(&empty, "empty.glb"));
}

static void public_models_give_their_plain_forms(void **state) {
    (void)state;
    check_source(shared_path("data/gltf/Fox.glb"));
    skip_if_sanitized();
    check_source(shared_path("data/gltf/CesiumMan.glb"));
    check_source(shared_path("data/scenes/bridge_garden.glb"));
}

static void the_first_piece_is_a_small_likeness(void **state) {
    (void)state;
    const brume_writer blob =
        build_form(FORM, brume_transcode_progressive, save_hills(64, 256), NULL);
    const brume_pieces pieces = pieces_of(FORM, brume_writer_bytes(&blob));
    assert_true(10 * pieces.items[0].size < blob.count);
    decoded_model first = decode(&blob, pieces.items[0].size), whole = decode(&blob, blob.count);
    assert_false(brume_hash_equal(first.data.address, whole.data.address));
    assert_int_equal(first.data.node_count, 2);
    assert_string_equal(first.data.text + first.data.node_names[1], "hut");
    assert_int_equal(first.data.textures[0].width, 32);
    assert_memory_equal(first.data.textures[0].levels[0].data,
                        whole.data.textures[0].levels[3].data, 32 * 32);

    const brume_mesh_data *hills = &first.data.meshes[0].data;
    assert_in_range(hills->triangle_count, 32, 2 * 64 * 64 / 16);
    assert_int_equal(first.data.meshes[1].data.triangle_count, 12);
    assert_near(hills->morph_bounds[0].max.y, 0.5, 1e-3);
    double area = 0;
    for (uint32_t index = 0; index < hills->triangle_count; index++) {
        const uint32_t *corners = hills->triangles[index].raw;
        const brume_vec3 a = hills->positions[corners[0]], b = hills->positions[corners[1]],
                         c = hills->positions[corners[2]];
        area += ((b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z)) / 2;
        assert_near((a.y + b.y + c.y) / 3,
                    0.1 * sin(7.0 * (a.x + b.x + c.x) / 3) * cos(5.0 * (a.z + b.z + c.z) / 3),
                    0.02);
    }
    assert_near(area, 1, 0.01);
    free_model(&first);
    free_model(&whole);
    free(pieces.items);
    free(blob.items);
}

static void the_bytes_do_not_depend_on_the_cores(void **state) {
    (void)state;
    assert_same_on_one_core(FORM, brume_transcode_progressive, save_hills(32, 64), NULL);
}

/* Null if it is accepted. The copy lets the sanitizer see a read past the end. */
static const char *refusal_of(const uint8_t *bytes, size_t size) {
    static brume_error error;
    uint8_t *copy = brume_duplicate(bytes, size, 1);
    brume_writer model = {0};
    const bool accepted = brume_progressive_decode((brume_bytes){copy, size}, &model, &error);
    assert_int_equal(model.count > 0, accepted);
    free(model.items);
    free(copy);
    return accepted ? NULL : error.message;
}

static void cut_and_misplaced_pieces_are_refused(void **state) {
    (void)state;
    brume_writer blob = build_form(FORM, brume_transcode_progressive, save_hills(10, 4), NULL);
    const brume_pieces pieces = pieces_of(FORM, brume_writer_bytes(&blob));
    assert_int_equal(pieces.count, 2);
    const size_t first_bytes = pieces.items[0].size, size = blob.count;
    for (size_t cut = 0; cut < size; cut += cut < first_bytes + 32 ? 1 : 61)
        if (cut != first_bytes)
            assert_contains(refusal_of(blob.items, cut),
                            cut < first_bytes ? "piece 0 of the model: it is cut short"
                                              : "piece 1 of the model: it is cut short");
    assert_contains(refusal_of(blob.items + first_bytes, size - first_bytes), "out of place");
    brume_array_push(&blob, 0);
    assert_contains(refusal_of(blob.items, size + 1), "out of place");
    blob.items[size - 1] ^= 1;
    assert_contains(refusal_of(blob.items, size), "piece 1 of the model: its packed data is dam");
    blob.items[4] = 9;
    assert_contains(refusal_of(blob.items, size), "it has version 9");
    blob.items[0] = 'g';
    assert_contains(refusal_of(blob.items, size), "not a piece of a progressive model");
    free(pieces.items);
    free(blob.items);
}

/* Checksums stop damage in transit, so this damages a piece's streams and packs them again. */
static void damaged_streams_never_give_an_unsound_model(void **state) {
    (void)state;
    const brume_writer blob = build_form(FORM, brume_transcode_progressive, save_hills(3, 4), NULL);
    brume_model_piece piece;
    brume_error error;
    assert_succeeds(
        brume_model_piece_unpack(&(brume_field_reader){.rest = brume_writer_bytes(&blob)},
                                 &(uint64_t){1 << 20}, &piece, &error),
        error);
    assert_int_equal(piece.piece_count, 1);
#define MESH_STREAM(name, item_bytes) &piece.meshes.name,
    brume_writer *streams[] = {BRUME_MESH_STREAMS(MESH_STREAM) & piece.textures,
                               &piece.finest_levels, &piece.mesh_indices, &piece.nodes};
    uint64_t random = 3;
    int refusal_count = 0, trial_count = 0;
    for (size_t round = 0; round < 12 * BRUME_COUNT(streams); round++) {
        brume_writer *stream = streams[round % BRUME_COUNT(streams)], packed = {0};
        if (stream->count == 0)
            continue;
        uint8_t *byte = &stream->items[(size_t)(random_unit(&random) * stream->count)];
        const uint8_t flipped = 1 + 255 * random_unit(&random);
        *byte ^= flipped;
        brume_model_piece_pack(&piece, &packed);
        *byte ^= flipped;
        refusal_count += refusal_of(packed.items, packed.count) != NULL;
        trial_count++;
        free(packed.items);
    }
    /* A few changes mean nothing, such as three more turns of a triangle. */
    assert_in_range(refusal_count, 0.9 * trial_count, trial_count);
    brume_model_piece_free(&piece);
    free(blob.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_pieces_give_the_plain_form),
        cmocka_unit_test(public_models_give_their_plain_forms),
        cmocka_unit_test(the_first_piece_is_a_small_likeness),
        cmocka_unit_test(the_bytes_do_not_depend_on_the_cores),
        cmocka_unit_test(cut_and_misplaced_pieces_are_refused),
        cmocka_unit_test(damaged_streams_never_give_an_unsound_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
