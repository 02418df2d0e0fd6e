#include "support/gltf_writer.h"

#include "base/file.h"

#include <stdio.h>
#include <string.h>

static json_t *parse(const char *format, va_list arguments) {
    char *text;
    assert_true(vasprintf(&text, format, arguments) > 0);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    json_error_t fault;
    json_t *json = json_loads(text, 0, &fault);
    if (!json)
        fail_msg("%s in %s", fault.text, text);
    free(text);
    return json;
}

gltf_writer gltf_begin(void) {
    return (gltf_writer){.root = json_pack("{s{ss}}", "asset", "version", "2.0")};
}

int gltf_add(gltf_writer *gltf, const char *list, const char *format, ...) {
    if (!json_object_get(gltf->root, list))
        json_object_set_new(gltf->root, list, json_array());
    json_t *entries = json_object_get(gltf->root, list);
    va_list arguments;
    va_start(arguments, format);
    json_array_append_new(entries, parse(format, arguments));
    va_end(arguments);
    return (int)json_array_size(entries) - 1;
}

void gltf_set(gltf_writer *gltf, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_object_update_new(gltf->root, parse(format, arguments));
    va_end(arguments);
}

static void pad(brume_writer *writer, uint8_t filler) {
    while (writer->count % 4 != 0)
        brume_array_push(writer, filler);
}

size_t gltf_add_bytes(gltf_writer *gltf, brume_bytes bytes) {
    const size_t offset = gltf->buffer.count;
    brume_write_bytes(&gltf->buffer, bytes.data, bytes.size);
    pad(&gltf->buffer, 0);
    return offset;
}

int gltf_add_view(gltf_writer *gltf, brume_bytes bytes, int stride) {
    return gltf_add(gltf, "bufferViews",
                    stride ? "{'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu, 'byteStride': %d}"
                           : "{'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu}",
                    gltf_add_bytes(gltf, bytes), bytes.size, stride);
}

int gltf_add_accessor(gltf_writer *gltf, const char *type, int component_type, bool normalized,
                      brume_bytes bytes) {
    const size_t width = *type == 'S' ? 1 : *type == 'M' ? 16 : type[3] - '0';
    const size_t component_bytes = component_type < GLTF_SHORT          ? 1
                                   : component_type < GLTF_UNSIGNED_INT ? 2
                                                                        : 4;
    return gltf_add(
        gltf, "accessors",
        "{'bufferView': %d, 'type': '%s', 'componentType': %d, 'normalized': %s, 'count': %zu}",
        gltf_add_view(gltf, bytes, 0), type, component_type, normalized ? "true" : "false",
        bytes.size / width / component_bytes);
}

/* Face n looks along axis 2 - n % 3, backwards from the fourth on. */
static int add_faces(gltf_writer *gltf, int face_count, float distance, int material) {
    static const float corners[6][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    float positions[36][3], normals[36][3] = {0}, uvs[36][2];
    const size_t count = (size_t)6 * face_count;
    for (size_t i = 0; i < count; i++) {
        const size_t axis = 2 - i / 6 % 3;
        const float sign = i < 18 ? 1 : -1, *corner = corners[i % 6];
        positions[i][axis] = sign * distance;
        positions[i][(axis + 1) % 3] = sign * corner[0];
        positions[i][(axis + 2) % 3] = corner[1];
        normals[i][axis] = sign;
        uvs[i][0] = (1 + corner[0]) / 2;
        uvs[i][1] = (1 - corner[1]) / 2;
    }
    const int first = gltf_add_accessor(gltf, "VEC3", GLTF_FLOAT, false,
                                        (brume_bytes){positions, count * sizeof *positions});
    gltf_add_accessor(gltf, "VEC3", GLTF_FLOAT, false,
                      (brume_bytes){normals, count * sizeof *normals});
    gltf_add_accessor(gltf, "VEC2", GLTF_FLOAT, false, (brume_bytes){uvs, count * sizeof *uvs});
    char use[32] = "";
    if (material >= 0)
        snprintf(use, sizeof use, ", 'material': %d", material);
    return gltf_add(
        gltf, "meshes",
        "{'primitives': [{'attributes': {'POSITION': %d, 'NORMAL': %d, 'TEXCOORD_0': %d}%s}]}",
        first, first + 1, first + 2, use);
}

int gltf_add_quad(gltf_writer *gltf, int material) {
    return add_faces(gltf, 1, 0, material);
}

int gltf_add_cube(gltf_writer *gltf, int material) {
    return add_faces(gltf, 6, 1, material);
}

static brume_writer join_chunks(brume_writer text, brume_writer buffer) {
    const uint32_t size = 20 + text.count + (buffer.count ? 8 + buffer.count : 0);
    const uint32_t head[] = {0x46546c67, 2, size, text.count, 0x4e4f534a};
    const uint32_t binary_head[] = {buffer.count, 0x004e4942};
    brume_writer file = {0};
    brume_write_bytes(&file, head, sizeof head);
    brume_write_bytes(&file, text.items, text.count);
    if (buffer.count) {
        brume_write_bytes(&file, binary_head, sizeof binary_head);
        brume_write_bytes(&file, buffer.items, buffer.count);
    }
    return file;
}

test_path gltf_save(gltf_writer *gltf, const char *name) {
    const bool is_glb = brume_path_has_extension(name, ".glb");
    char *buffer_name = brume_format("%s.bin", name);
    brume_error error;
    if (gltf->buffer.count && is_glb) {
        gltf_add(gltf, "buffers", "{'byteLength': %zu}", gltf->buffer.count);
    } else if (gltf->buffer.count) {
        gltf_add(gltf, "buffers", "{'byteLength': %zu, 'uri': '%s'}", gltf->buffer.count,
                 buffer_name);
        assert_succeeds(brume_file_write(scratch_path(buffer_name).text,
                                         brume_writer_bytes(&gltf->buffer), &error),
                        error);
    }
    char *json = json_dumps(gltf->root, 0);
    brume_writer text = {0};
    brume_write_bytes(&text, json, strlen(json));
    pad(&text, ' ');
    const brume_writer glb = join_chunks(text, gltf->buffer);
    const test_path path = scratch_path(name);
    assert_succeeds(brume_file_write(path.text, brume_writer_bytes(is_glb ? &glb : &text), &error),
                    error);
    free(glb.items);
    free(text.items);
    free(json);
    free(buffer_name);
    free(gltf->buffer.items);
    json_decref(gltf->root);
    return path;
}
