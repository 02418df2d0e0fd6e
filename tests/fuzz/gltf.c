/* An input is a GLB file; or its JSON, a zero and its binary chunk, so that either may change in
 * length. */
#include "format/bvol_layout.h"
#include "fuzz/models.h"
#include "fuzz/target.h"
#include "support/transcoding.h"
#include "transcode/model/transcode_model.h"

static void prepare(fuzz_inputs *seeds) {
    for (int index = 0; index < FUZZ_MODEL_COUNT; index++) {
        gltf_writer gltf = fuzz_model(index);
        gltf_add(&gltf, "buffers", "{'byteLength': %zu}", gltf.buffer.count);
        char *text = json_dumps(gltf.root, JSON_COMPACT);
        brume_writer seed = {0};
        brume_write_bytes(&seed, text, strlen(text) + 1);
        brume_write_bytes(&seed, gltf.buffer.items, gltf.buffer.count);
        brume_array_push(seeds, seed);
        free(text);
        free(gltf.buffer.items);
        json_decref(gltf.root);
    }
    gltf_writer gltf = fuzz_model(FUZZ_MODEL_COUNT - 1);
    brume_array_push(seeds, load_bytes(gltf_save(&gltf, "whole.glb").text));
}

static void put_chunk(brume_writer *file, const char type[4], const void *data, size_t size) {
    brume_put_integer(file, size, 4);
    brume_write_bytes(file, type, 4);
    brume_write_bytes(file, data, size);
}

static test_path save_model(brume_bytes input) {
    const char *text = input.data, *end = input.size ? memchr(text, 0, input.size) : NULL;
    if (!end || text[0] != '{')
        return save_bytes("model.glb", input);
    brume_writer file = {0};
    brume_write_bytes(&file, "glTF\2\0\0", 8);
    brume_put_integer(&file, 12 + 2 * 8 + input.size - 1, 4);
    put_chunk(&file, "JSON", text, end - text);
    put_chunk(&file, "BIN", end + 1, input.size - 1 - (end - text));
    const test_path path = save_bytes("model.glb", brume_writer_bytes(&file));
    free(file.items);
    return path;
}

static bool read_gltf(brume_bytes input) {
    const test_path path = save_model(input);
    if (!run_transcoder(brume_transcode_model, &(const char *){path.text}, 1, NULL))
        return fuzz_verdict(false, &latest.error);
    brume_model_data model;
    brume_reader reader = {.bytes = brume_writer_bytes(&latest.result)};
    assert_succeeds(brume_model_decode(&reader, &model, &latest.error), latest.error);
    brume_model_free(&model);
    return true;
}

const fuzz_target fuzz_gltf = {prepare, read_gltf};
