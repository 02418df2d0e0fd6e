#include "gltf_file.h"

#include "base/file.h"

#include <string.h>

static void add_accessor(gltf_file *file, brume_bytes bytes, int component_type, size_t width,
                         size_t count) {
    static const char *const types[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    json_t *accessor =
        json_pack("{s:i s:i s:s s:i}", "bufferView", (int)json_array_size(file->views),
                  "componentType", component_type, "type", types[width], "count", (int)count);
    json_array_append_new(file->accessors, accessor);
    json_array_append_new(file->views,
                          json_pack("{s:i s:i s:i}", "buffer", 0, "byteOffset",
                                    (int)file->buffer.count, "byteLength", (int)bytes.size));
    brume_write_bytes(&file->buffer, bytes.data, bytes.size);
}

void gltf_file_add_floats(gltf_file *file, size_t width, const float *values, size_t value_count) {
    add_accessor(file, (brume_bytes){values, value_count * sizeof *values}, 5126, width,
                 value_count / width);
}

void gltf_file_add_joints(gltf_file *file, const uint8_t joints[12]) {
    add_accessor(file, (brume_bytes){joints, 12}, 5121, 4, 3);
}

gltf_file gltf_file_begin(void) {
    gltf_file file = {.views = json_array(), .accessors = json_array()};
    ADD_FLOATS(&file, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    return file;
}

static json_t *parse_members(const char *members) {
    char *text = brume_format("{%s}", members);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_error_t fault;
    json_t *object = json_loads(text, 0, &fault);
    free(text);
    if (!object)
        fail_msg("%s", fault.text);
    return object;
}

test_path gltf_file_save(gltf_file *file, const char *name, const char *members) {
    char *buffer_name = brume_format("%s.bin", name);
    json_t *root = parse_members("'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}],"
                                 "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}]");
    json_object_update_new(root, parse_members(members));
    json_object_update_new(root, json_pack("{s:o s:o s:[{s:s s:i}]}", "bufferViews", file->views,
                                           "accessors", file->accessors, "buffers", "uri",
                                           buffer_name, "byteLength", (int)file->buffer.count));
    const test_path path = scratch_path(name);
    brume_error error;
    assert_int_equal(json_dump_file(root, path.text, 0), 0);
    assert_succeeds(
        brume_file_write(scratch_path(buffer_name).text, brume_writer_bytes(&file->buffer), &error),
        error);
    json_decref(root);
    free(buffer_name);
    free(file->buffer.items);
    return path;
}
