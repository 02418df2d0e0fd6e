#include "export/gltf/glb.h"

#include "export/numbering.h"

#include <endian.h>
#include <math.h>
#include <meshoptimizer.h>

#define COMPRESSION "EXT_meshopt_compression"

enum {
    GL_UNSIGNED_SHORT = 5123,
    GL_FLOAT = 5126,
    GL_ARRAY_BUFFER = 34962,
    GL_ELEMENT_ARRAY_BUFFER = 34963,
    ALIGNMENT = 4,
    HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8
};

brume_glb brume_glb_begin(bool compresses) {
    return (brume_glb){
        .root = json_pack("{s:{s:s s:s}}", "asset", "version", "2.0", "generator", "Brume"),
        .compresses = compresses};
}

static json_t *member_of(json_t *owner, const char *key, json_t *(*create)(void)) {
    if (!json_object_get(owner, key))
        json_object_set_new(owner, key, create());
    return json_object_get(owner, key);
}

uint32_t brume_glb_append(json_t *owner, const char *list, json_t *entry) {
    json_t *entries = member_of(owner, list, json_array);
    json_array_append_new(entries, entry);
    return (uint32_t)json_array_size(entries) - 1;
}

void brume_glb_set_index(json_t *owner, const char *key, uint32_t index) {
    json_object_set_new(owner, key, json_integer(index));
}

void brume_glb_set_name(json_t *owner, const char *name) {
    if (name[0])
        json_object_set_new(owner, "name", json_string(name));
}

json_t *brume_glb_floats(const float *values, size_t count) {
    json_t *list = json_array();
    for (size_t index = 0; index < count; index++)
        json_array_append_new(list, json_real(values[index]));
    return list;
}

static void declare_extension(brume_glb *glb, const char *list, const char *name) {
    const json_t *names = json_object_get(glb->root, list);
    for (size_t index = 0; index < json_array_size(names); index++)
        if (strcmp(json_string_value(json_array_get(names, index)), name) == 0)
            return;
    brume_glb_append(glb->root, list, json_string(name));
}

json_t *brume_glb_extension(brume_glb *glb, json_t *owner, const char *name) {
    declare_extension(glb, "extensionsUsed", name);
    return member_of(member_of(owner, "extensions", json_object), name, json_object);
}

static void pad(brume_writer *writer, uint8_t filler) {
    while (writer->count % ALIGNMENT)
        brume_array_push(writer, filler);
}

static json_t *describe_range(int buffer, size_t offset, size_t size) {
    return json_pack("{s:i s:I s:I}", "buffer", buffer, "byteOffset", (json_int_t)offset,
                     "byteLength", (json_int_t)size);
}

static json_t *store(brume_glb *glb, brume_bytes bytes) {
    json_t *range = describe_range(0, glb->buffer.count, bytes.size);
    brume_write_bytes(&glb->buffer, bytes.data, bytes.size);
    pad(&glb->buffer, 0);
    return range;
}

uint32_t brume_glb_add_view(brume_glb *glb, brume_bytes bytes) {
    return brume_glb_append(glb->root, "bufferViews", store(glb, bytes));
}

static size_t item_bytes(const brume_glb_array *array) {
    return array->width * (array->component == BRUME_GLB_FLOAT ? sizeof(float) : sizeof(uint16_t));
}

/* The extension names the versions of the codecs, and the library's defaults are others. */
static brume_writer encode(const brume_glb_array *array) {
    brume_writer coded = {0};
    if (array->role == BRUME_GLB_TRIANGLES) {
        uint32_t *indices = brume_allocate(array->count, sizeof *indices);
        for (size_t index = 0; index < array->count; index++)
            indices[index] = ((const uint16_t *)array->items)[index];
        brume_array_reserve(&coded, meshopt_encodeIndexBufferBound(array->count, UINT16_MAX));
        meshopt_encodeIndexVersion(1);
        coded.count = meshopt_encodeIndexBuffer(coded.items, coded.capacity, indices, array->count);
        free(indices);
    } else {
        const size_t stride = item_bytes(array);
        brume_array_reserve(&coded, meshopt_encodeVertexBufferBound(array->count, stride));
        meshopt_encodeVertexVersion(0);
        coded.count = meshopt_encodeVertexBuffer(coded.items, coded.capacity, array->items,
                                                 array->count, stride);
    }
    return coded;
}

/* The view lies in a second buffer that has no bytes until a reader expands them. */
static json_t *store_compressed(brume_glb *glb, const brume_glb_array *array) {
    const size_t size = array->count * item_bytes(array);
    json_t *view = describe_range(1, glb->expanded_bytes, size);
    glb->expanded_bytes += brume_round_up(size, ALIGNMENT);
    const brume_writer coded = encode(array);
    json_t *extension = brume_glb_extension(glb, view, COMPRESSION);
    json_object_update_new(extension, store(glb, brume_writer_bytes(&coded)));
    json_object_update_new(
        extension, json_pack("{s:i s:I s:s}", "byteStride", (int)item_bytes(array), "count",
                             (json_int_t)array->count, "mode",
                             array->role == BRUME_GLB_TRIANGLES ? "TRIANGLES" : "ATTRIBUTES"));
    free(coded.items);
    return view;
}

static void set_bounds(json_t *accessor, const brume_glb_array *array) {
    float least[4] = {INFINITY, INFINITY, INFINITY, INFINITY};
    float most[4] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    const float *value = array->items;
    for (size_t item = 0; item < array->count; item++)
        for (uint32_t axis = 0; axis < array->width; axis++, value++) {
            least[axis] = fminf(least[axis], *value);
            most[axis] = fmaxf(most[axis], *value);
        }
    json_object_set_new(accessor, "min", brume_glb_floats(least, array->width));
    json_object_set_new(accessor, "max", brume_glb_floats(most, array->width));
}

uint32_t brume_glb_add_accessor(brume_glb *glb, brume_glb_array array) {
    static const char *const types[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    const brume_bytes bytes = {array.items, array.count * item_bytes(&array)};
    const uint32_t format =
        array.width << 8 | array.component << 4 | array.role << 1 | array.has_bounds;
    const uint32_t known_count = glb->accessors.count;
    const uint32_t index = brume_export_number(&glb->accessors, bytes, format);
    if (index < known_count)
        return index;

    json_t *view = glb->compresses ? store_compressed(glb, &array) : store(glb, bytes);
    if (array.role != BRUME_GLB_OTHER)
        brume_glb_set_index(view, "target",
                            array.role == BRUME_GLB_VERTICES ? GL_ARRAY_BUFFER
                                                             : GL_ELEMENT_ARRAY_BUFFER);
    json_t *accessor = json_pack(
        "{s:i s:i s:I s:s s:o*}", "bufferView", brume_glb_append(glb->root, "bufferViews", view),
        "componentType", array.component == BRUME_GLB_FLOAT ? GL_FLOAT : GL_UNSIGNED_SHORT, "count",
        (json_int_t)array.count, "type", types[array.width], "normalized",
        array.component == BRUME_GLB_UNORM16 ? json_true() : NULL);
    if (array.has_bounds)
        set_bounds(accessor, &array);
    return brume_glb_append(glb->root, "accessors", accessor);
}

static void declare_buffers(brume_glb *glb) {
    if (glb->buffer.count)
        brume_glb_append(glb->root, "buffers",
                         json_pack("{s:I}", "byteLength", (json_int_t)glb->buffer.count));
    if (glb->expanded_bytes == 0)
        return;
    json_t *expanded = json_pack("{s:I}", "byteLength", (json_int_t)glb->expanded_bytes);
    json_object_set_new(brume_glb_extension(glb, expanded, COMPRESSION), "fallback", json_true());
    brume_glb_append(glb->root, "buffers", expanded);
    declare_extension(glb, "extensionsRequired", COMPRESSION);
}

static void write_word(brume_writer *file, size_t value) {
    const uint32_t word = htole32(value);
    brume_write_bytes(file, &word, sizeof word);
}

static void write_chunk(brume_writer *file, const char type[4], const brume_writer *contents) {
    write_word(file, contents->count);
    brume_write_bytes(file, type, 4);
    brume_write_bytes(file, contents->items, contents->count);
}

bool brume_glb_end(brume_glb *glb, brume_writer *file, brume_error *error) {
    declare_buffers(glb);
    char *text = json_dumps(glb->root, JSON_COMPACT | JSON_REAL_PRECISION(15));
    brume_writer json = {(uint8_t *)text, strlen(text), strlen(text)};
    pad(&json, ' ');
    const size_t size = HEADER_BYTES + CHUNK_HEADER_BYTES + json.count +
                        (glb->buffer.count ? CHUNK_HEADER_BYTES + glb->buffer.count : 0);
    if (size <= UINT32_MAX) {
        brume_write_bytes(file, "glTF", 4);
        write_word(file, 2);
        write_word(file, size);
        write_chunk(file, "JSON", &json);
        if (glb->buffer.count)
            write_chunk(file, "BIN", &glb->buffer);
    }
    free(json.items);
    free(glb->buffer.items);
    brume_serials_clear(&glb->accessors);
    json_decref(glb->root);
    return size <= UINT32_MAX ||
           brume_fail(error, BRUME_ERROR_LIMIT,
                      "a level takes %zu bytes, and a GLB file holds under 4 GiB", size);
}
