#include "format/progressive.h"

#include "format/progressive_piece.h"

/* For all that the pieces unpack to. The model that is made of it is up to four times as large. */
static const uint64_t MAX_UNPACKED_BYTES = (uint64_t)1 << 32;

typedef struct growing_texture {
    brume_texture_data data; /* its levels point into the pieces */
    uint32_t finest_level;   /* the level count until it has any */
} growing_texture;

typedef struct model_decoder {
    brume_model_piece pieces[BRUME_PROGRESSIVE_MAX_PIECES];
    uint32_t piece_count;
    uint64_t budget_bytes;
    BRUME_ARRAY(growing_texture) textures;
    brume_model_source model;
} model_decoder;

static bool list_textures(model_decoder *decoder, const brume_writer *records) {
    for (size_t index = 0; index < records->count / sizeof(brume_texture_record); index++) {
        const brume_texture_record *record = (const brume_texture_record *)records->items + index;
        if (!record->width || !record->height ||
            BRUME_MAX(record->width, record->height) > BRUME_TEXTURE_MAX_SIZE)
            return false;
        const uint32_t level_count = brume_texture_level_count(record->width, record->height);
        const growing_texture texture = {
            {record->hash, record->kind, record->width, record->height, level_count, {{0}}},
            level_count};
        brume_array_push(&decoder->textures, texture);
    }
    return true;
}

static bool add_texture_levels(model_decoder *decoder, const brume_model_piece *piece) {
    if (piece->finest_levels.count != decoder->textures.count)
        return false;
    brume_field_reader blocks = {.rest = brume_writer_bytes(&piece->blocks)};
    for (size_t index = 0; index < decoder->textures.count; index++) {
        growing_texture *texture = &decoder->textures.items[index];
        while (texture->finest_level > piece->finest_levels.items[index]) {
            const uint32_t level = --texture->finest_level;
            const size_t count =
                brume_texture_block_count(texture->data.width, texture->data.height, level);
            texture->data.levels[level] = brume_take_bytes(&blocks, count * BRUME_BLOCK_BYTES);
        }
        blocks.failed |= texture->finest_level == texture->data.level_count;
    }
    return !blocks.failed;
}

static bool add_meshes(brume_model_source *model, const brume_model_piece *piece) {
    brume_mesh_readers readers = brume_mesh_streams_read(&piece->meshes);
    for (size_t place = 0; place < piece->mesh_indices.count / sizeof(uint32_t); place++) {
        const uint32_t index = ((const uint32_t *)piece->mesh_indices.items)[place];
        if (index == model->meshes.count)
            brume_array_push(&model->meshes, (brume_writer){0});
        if (index >= model->meshes.count)
            return false;
        model->meshes.items[index].count = 0;
        if (!brume_mesh_streams_take(&readers, &model->meshes.items[index]))
            return false;
    }
    return true;
}

static bool add_piece(model_decoder *decoder, brume_field_reader *reader, brume_error *error) {
    const uint32_t index = decoder->piece_count++;
    brume_model_piece *piece = &decoder->pieces[index];
    if (!brume_model_piece_unpack(reader, &decoder->budget_bytes, piece, error))
        return false;
    if (piece->index != index || piece->piece_count != decoder->pieces[0].piece_count ||
        piece->piece_count > BRUME_PROGRESSIVE_MAX_PIECES || index >= piece->piece_count ||
        (reader->rest.size > 0 && index + 1 == piece->piece_count))
        return brume_fail(error, BRUME_ERROR_CORRUPT, "it is out of place");
    if ((index == 0 && !list_textures(decoder, &piece->textures)) ||
        !add_texture_levels(decoder, piece))
        return brume_fail(error, BRUME_ERROR_CORRUPT, "its textures are damaged");
    const bool added = add_meshes(&decoder->model, piece);
    brume_mesh_streams_free(&piece->meshes);
    return added || brume_fail(error, BRUME_ERROR_CORRUPT, "its meshes are damaged");
}

static void write_model(model_decoder *decoder, brume_writer *writer) {
#define MOVE_ARRAY(type, array, array_count)                                                       \
    model->array.items = (void *)first->array.items;                                               \
    model->array.count = first->array.count / sizeof(type);                                        \
    first->array = (brume_writer){0};

    brume_model_source *model = &decoder->model;
    brume_model_piece *first = &decoder->pieces[0];
    BRUME_MODEL_ARRAYS(MOVE_ARRAY)
    BRUME_MODEL_NAME_ARRAYS(MOVE_ARRAY)
    for (size_t index = 0; index < decoder->textures.count; index++) {
        const growing_texture *texture = &decoder->textures.items[index];
        const uint32_t side = BRUME_MAX(texture->data.width, texture->data.height);
        const brume_texture_data tail =
            brume_texture_reduce(&texture->data, side >> texture->finest_level);
        brume_array_push(&model->textures, (brume_writer){0});
        brume_texture_write(&tail, &model->textures.items[index]);
    }
    brume_model_encode(model, writer);
}

static bool check_model(brume_bytes bytes, const brume_model_piece *last, brume_error *error) {
    brume_model_data model;
    if (!brume_model_decode(&(brume_reader){.bytes = bytes}, &model, error))
        return false;
    const bool is_right =
        last->index + 1 < last->piece_count ||
        brume_bytes_equal(BRUME_BYTES(model.address), brume_writer_bytes(&last->address));
    brume_model_free(&model);
    return is_right || brume_fail(error, BRUME_ERROR_CORRUPT,
                                  "the pieces do not give the model that they name");
}

bool brume_progressive_decode(brume_bytes pieces, brume_writer *model, brume_error *error) {
    model_decoder decoder = {.budget_bytes = MAX_UNPACKED_BYTES};
    brume_field_reader reader = {.rest = pieces};
    bool sound;
    do {
        sound = add_piece(&decoder, &reader, error) ||
                brume_fail_within(error, "piece %u of the model", decoder.piece_count - 1);
    } while (sound && reader.rest.size > 0);
    if (sound) {
        write_model(&decoder, model);
        sound =
            check_model(brume_writer_bytes(model), &decoder.pieces[decoder.piece_count - 1], error);
    }
    for (uint32_t index = 0; index < decoder.piece_count; index++)
        brume_model_piece_free(&decoder.pieces[index]);
    brume_model_source_free(&decoder.model);
    free(decoder.textures.items);
    if (!sound) {
        free(model->items);
        *model = (brume_writer){0};
    }
    return sound;
}
