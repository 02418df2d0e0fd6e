#include "format/model.h"

#include "format/model_check.h"

#include <string.h>

/* The stored form is a header, the plain arrays, the meshes, the textures and then the names. */
typedef struct model_header {
    brume_hash address;
    uint32_t mesh_count, texture_count;
} model_header;

/* No mesh or texture is stored in fewer bytes, which bounds what a damaged count can allocate. */
enum {
    LEAST_FORM_BYTES = 32
};

brume_model_node brume_model_node_default(void) {
    return (brume_model_node){
        .rotation = {0, 0, 0, 1},
        .scale = {{1, 1, 1}},
        .matrix = BRUME_NONE,
        .parent = BRUME_NONE,
        .mesh = BRUME_NONE,
        .camera = BRUME_NONE,
        .light = BRUME_NONE,
        .skin = BRUME_NONE,
        .first_weight = BRUME_NONE,
    };
}

uint32_t brume_model_source_name(brume_model_source *source, const char *name) {
    if (source->text.count == 0)
        brume_array_push(&source->text, '\0');
    if (!name || !*name)
        return 0;
    const size_t offset = source->text.count, size = strlen(name) + 1;
    brume_array_reserve(&source->text, offset + size);
    memcpy(source->text.items + offset, name, size);
    source->text.count += size;
    return (uint32_t)offset;
}

void brume_model_source_free(brume_model_source *source) {
#define FREE_ARRAY(type, array, array_count) free(source->array.items);
    BRUME_MODEL_ARRAYS(FREE_ARRAY)
    BRUME_MODEL_NAME_ARRAYS(FREE_ARRAY)
    for (size_t i = 0; i < source->meshes.count; i++)
        free(source->meshes.items[i].items);
    for (size_t i = 0; i < source->textures.count; i++)
        free(source->textures.items[i].items);
    free(source->meshes.items);
    free(source->textures.items);
    *source = (brume_model_source){0};
}

static void write_forms(brume_writer *writer, const brume_writer *forms, size_t count) {
    for (size_t i = 0; i < count; i++)
        brume_write_bytes(writer, forms[i].items, forms[i].count);
}

void brume_model_encode(const brume_model_source *source, brume_writer *writer) {
#define WRITE_ARRAY(type, array, array_count)                                                      \
    brume_write_array(writer, source->array.items, source->array.count, sizeof(type));

    model_header header = {.mesh_count = (uint32_t)source->meshes.count,
                           .texture_count = (uint32_t)source->textures.count};
    const size_t header_start = writer->count;
    brume_write_array(writer, &header, 1, sizeof header);
    const size_t content_start = writer->count;
    BRUME_MODEL_ARRAYS(WRITE_ARRAY)
    write_forms(writer, source->meshes.items, source->meshes.count);
    write_forms(writer, source->textures.items, source->textures.count);

    const size_t content_end = writer->count;
    header.address =
        brume_hash_bytes((brume_bytes){writer->items + content_start, content_end - content_start});
    writer->count = header_start;
    brume_write_array(writer, &header, 1, sizeof header);
    writer->count = content_end;
    BRUME_MODEL_NAME_ARRAYS(WRITE_ARRAY)
}

static bool read_forms(brume_reader *reader, brume_model_data *model, brume_error *error) {
    model->meshes = brume_allocate(model->mesh_count, sizeof *model->meshes);
    model->textures = brume_allocate(model->texture_count, sizeof *model->textures);
    uint64_t part_count = 0;
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        if (!brume_mesh_decode(reader, &model->meshes[i].data, error))
            return false;
        model->meshes[i].first_part = (uint32_t)part_count;
        part_count += model->meshes[i].data.part_count;
    }
    reader->failed |= part_count != model->part_count;
    for (uint32_t i = 0; i < model->texture_count; i++)
        if (!brume_texture_decode(reader, &model->textures[i], error))
            return false;
    return true;
}

static bool read_model(brume_reader *reader, brume_model_data *model, brume_error *error) {
#define READ_ARRAY(type, array, array_count)                                                       \
    model->array = brume_read_array(reader, sizeof(type), &model->array_count);

    const model_header *header = brume_read_exactly(reader, sizeof *header, 1);
    BRUME_MODEL_ARRAYS(READ_ARRAY)
    if (reader->failed || (uint64_t)header->mesh_count + header->texture_count >
                              reader->bytes.size / LEAST_FORM_BYTES)
        return brume_fail(error, BRUME_ERROR_CORRUPT, "the stored model is damaged");
    model->address = header->address;
    model->mesh_count = header->mesh_count;
    model->texture_count = header->texture_count;
    if (!read_forms(reader, model, error))
        return false;
    BRUME_MODEL_NAME_ARRAYS(READ_ARRAY)
    const char *fault = reader->failed ? "arrays" : brume_model_find_fault(model);
    return !fault ||
           brume_fail(error, BRUME_ERROR_CORRUPT, "the stored model has damaged %s", fault);
}

bool brume_model_decode(brume_reader *reader, brume_model_data *model, brume_error *error) {
    *model = (brume_model_data){0};
    if (read_model(reader, model, error))
        return true;
    brume_model_free(model);
    return false;
}

void brume_model_free(brume_model_data *model) {
    free(model->meshes);
    free(model->textures);
    *model = (brume_model_data){0};
}

brume_affine brume_model_parent_from_node(const brume_model_data *model, uint32_t node) {
    const brume_model_node *pose = &model->nodes[node];
    if (pose->matrix != BRUME_NONE)
        return model->matrices[pose->matrix];
    return brume_affine_compose(pose->translation, pose->rotation, pose->scale);
}
