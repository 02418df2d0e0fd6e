#include "format/brick_codec.h"

#include "format/brick_predictor.h"
#include "format/bvol_layout.h"

#include <assert.h>
#include <string.h>
#include <zstd.h>

enum {
    ZSTD_LEVEL = 6
};

/* A grid may take this much memory, plus so many bytes for each one stored. The writer pads one
 * that packs better than that, so that no small file can ask for a huge allocation. */
enum {
    FREE_MEMORY_BYTES = 16 << 20,
    MEMORY_PER_STORED_BYTE = 1024
};

enum {
    CELL_EMPTY,
    CELL_NEW_BRICK,
    CELL_PREVIOUS_BRICK,
    CELL_LISTED_BRICK
};

enum {
    STREAM_CELLS,
    STREAM_LIST,
    STREAM_RANGES,
    STREAM_BORDERS,
    STREAM_BODIES,
    STREAM_COUNT
};

typedef struct grid_streams {
    uint8_t *bytes[STREAM_COUNT];
    size_t sizes[STREAM_COUNT];
} grid_streams;

static size_t part_count(const brume_brick_grid *grid) {
    return (size_t)grid->brick_count * grid->component_count;
}

static grid_streams allocate_streams(const brume_brick_grid *grid, size_t listed_count) {
    const size_t residual_bytes = part_count(grid) * 8 * grid->bits;
    grid_streams streams = {.sizes = {brume_brick_grid_cell_count(grid), 4 * listed_count,
                                      4 * part_count(grid), residual_bytes, residual_bytes}};
    for (int stream = 0; stream < STREAM_COUNT; stream++)
        streams.bytes[stream] = brume_allocate(streams.sizes[stream], 1);
    return streams;
}

static void free_streams(grid_streams *streams) {
    for (int stream = 0; stream < STREAM_COUNT; stream++)
        free(streams->bytes[stream]);
}

/* Words are stored as four planes of bytes, since like bytes compress better side by side. */
static void put_word(const grid_streams *streams, int stream, size_t index, uint32_t word) {
    for (size_t plane = 0; plane < 4; plane++)
        streams->bytes[stream][plane * (streams->sizes[stream] / 4) + index] =
            (uint8_t)(word >> 8 * plane);
}

static uint32_t get_word(const grid_streams *streams, int stream, size_t index) {
    uint32_t word = 0;
    for (size_t plane = 0; plane < 4; plane++)
        word |= (uint32_t)streams->bytes[stream][plane * (streams->sizes[stream] / 4) + index]
                << 8 * plane;
    return word;
}

static brume_brick_residuals residuals_of(const grid_streams *streams, uint32_t bits, size_t part) {
    return (brume_brick_residuals){streams->bytes[STREAM_BORDERS] + part * 8 * bits,
                                   streams->bytes[STREAM_BODIES] + part * 8 * bits};
}

/* What a walk over the cells has met so far. */
typedef struct cell_walk {
    uint32_t brick_count, listed_count, previous_brick;
} cell_walk;

static uint8_t classify_cell(cell_walk *walk, uint32_t brick) {
    if (brick == BRUME_NONE)
        return CELL_EMPTY;
    const uint8_t code = brick == walk->brick_count      ? CELL_NEW_BRICK
                         : brick == walk->previous_brick ? CELL_PREVIOUS_BRICK
                                                         : CELL_LISTED_BRICK;
    walk->brick_count += code == CELL_NEW_BRICK;
    walk->listed_count += code == CELL_LISTED_BRICK;
    walk->previous_brick = brick;
    return code;
}

static void split_brick(const brume_brick_grid *grid, uint32_t cell, const grid_streams *streams) {
    for (uint32_t component = 0; component < grid->component_count; component++) {
        const size_t part = (size_t)grid->indices[cell] * grid->component_count + component;
        put_word(streams, STREAM_RANGES, part,
                 *brume_brick_at(grid, grid->indices[cell], component));
        brume_brick_subtract_prediction(grid, brume_cell_at(grid->cell_counts, cell), component,
                                        residuals_of(streams, grid->bits, part));
    }
}

static grid_streams split_grid(const brume_brick_grid *grid) {
    const size_t cell_count = brume_brick_grid_cell_count(grid);
    cell_walk walk = {0};
    for (uint32_t cell = 0; cell < cell_count; cell++)
        classify_cell(&walk, grid->indices[cell]);
    assert(walk.brick_count == grid->brick_count);
    const grid_streams streams = allocate_streams(grid, walk.listed_count);
    walk = (cell_walk){0};
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        const uint8_t code = classify_cell(&walk, grid->indices[cell]);
        streams.bytes[STREAM_CELLS][cell] = code;
        if (code == CELL_LISTED_BRICK)
            put_word(&streams, STREAM_LIST, walk.listed_count - 1, grid->indices[cell]);
        else if (code == CELL_NEW_BRICK)
            split_brick(grid, cell, &streams);
    }
    return streams;
}

static void put_stream(brume_writer *payload, const uint8_t *bytes, size_t size) {
    const size_t capacity = ZSTD_compressBound(size);
    uint8_t *compressed = brume_allocate(capacity, 1);
    const size_t compressed_size = ZSTD_compress(compressed, capacity, bytes, size, ZSTD_LEVEL);
    assert(!ZSTD_isError(compressed_size));
    brume_put_integer(payload, compressed_size, 8);
    brume_write_bytes(payload, compressed, compressed_size);
    free(compressed);
}

static uint64_t least_payload_bytes(const brume_brick_grid *grid) {
    const uint64_t memory_bytes = brume_brick_grid_memory_bytes(grid);
    return brume_divide_up(BRUME_MAX(memory_bytes, FREE_MEMORY_BYTES) - FREE_MEMORY_BYTES,
                           MEMORY_PER_STORED_BYTE);
}

void brume_brick_grid_encode(const brume_bounded_grid *bounded, brume_writer *payload) {
    const brume_brick_grid *grid = &bounded->grid;
    const size_t least_end = payload->count + least_payload_bytes(grid);
    grid_streams streams = split_grid(grid);
    brume_put_affine(payload, &grid->volume_from_voxel);
    brume_put_counts(payload, grid->cell_counts);
    brume_put_counts(payload, bounded->support_min);
    brume_put_counts(payload, bounded->support_max);
    brume_put_integer(payload, grid->bits, 4);
    brume_put_integer(payload, grid->component_count, 4);
    brume_put_integer(payload, grid->brick_count, 4);
    brume_put_integer(payload, streams.sizes[STREAM_LIST] / 4, 4);
    brume_put_float(payload, grid->value_scale);
    for (int stream = 0; stream < STREAM_COUNT; stream++)
        put_stream(payload, streams.bytes[stream], streams.sizes[stream]);
    while (payload->count < least_end)
        brume_put_integer(payload, 0, 1);
    free_streams(&streams);
}

static bool check_placement(const brume_bounded_grid *bounded, brume_error *error) {
    const brume_brick_grid *grid = &bounded->grid;
    if (!brume_brick_grid_check_size(grid->cell_counts, error))
        return false;
    for (int axis = 0; axis < 3; axis++)
        if (bounded->support_min.raw[axis] >= bounded->support_max.raw[axis] ||
            bounded->support_max.raw[axis] > BRUME_BRICK_SPAN * grid->cell_counts.raw[axis])
            return brume_fail_damaged(error, "a grid's bounds are not within its cells");
    if (!brume_voxel_transform_is_valid(&grid->volume_from_voxel))
        return brume_fail_damaged(error, "a grid's transform is flat or out of range");
    return true;
}

static bool take_header(brume_field_reader *reader, brume_channel channel,
                        brume_bounded_grid *bounded, uint32_t *listed_count, brume_error *error) {
    const size_t payload_bytes = reader->rest.size;
    brume_brick_grid *grid = &bounded->grid;
    grid->volume_from_voxel = brume_take_affine(reader);
    grid->cell_counts = brume_take_counts(reader);
    bounded->support_min = brume_take_counts(reader);
    bounded->support_max = brume_take_counts(reader);
    grid->bits = brume_take_word(reader);
    grid->component_count = brume_take_word(reader);
    grid->brick_count = brume_take_word(reader);
    *listed_count = brume_take_word(reader);
    grid->value_scale = brume_take_float(reader);
    if (reader->failed || !brume_brick_bits_are_valid(grid->bits) ||
        grid->component_count != brume_channel_component_count(channel) ||
        !(grid->value_scale > 0 && isfinite(grid->value_scale * BRUME_HALF_MAX)))
        return brume_fail_damaged(error, "a grid's header is not valid");
    if (!check_placement(bounded, error))
        return false;
    if (grid->brick_count == 0 || grid->brick_count > BRUME_MAX_BRICKS ||
        (uint64_t)grid->brick_count + *listed_count > brume_brick_grid_cell_count(grid))
        return brume_fail_damaged(error, "a grid's count of bricks does not suit its cells");
    if (payload_bytes < least_payload_bytes(grid))
        return brume_fail_damaged(error, "a grid declares more than its chunk can hold");
    return true;
}

static bool take_streams(brume_field_reader *reader, const grid_streams *streams,
                         brume_error *error) {
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        const brume_bytes compressed = brume_take_bytes(reader, brume_take_integer(reader, 8));
        const size_t size = streams->sizes[stream];
        if (!compressed.data ||
            ZSTD_decompress(streams->bytes[stream], size, compressed.data, compressed.size) != size)
            return brume_fail_damaged(error, "a grid does not decompress to its declared size");
    }
    return true;
}

static bool join_brick(const grid_streams *streams, uint32_t cell, bool may_be_negative,
                       const brume_brick_grid *grid) {
    for (uint32_t component = 0; component < grid->component_count; component++) {
        const size_t part = (size_t)grid->indices[cell] * grid->component_count + component;
        const uint32_t range = get_word(streams, STREAM_RANGES, part);
        const float minimum = brume_brick_minimum(range), maximum = brume_brick_maximum(range);
        if (!(minimum >= (may_be_negative ? -BRUME_HALF_MAX : 0) && minimum <= maximum &&
              maximum <= BRUME_HALF_MAX))
            return false;
        *brume_brick_at(grid, grid->indices[cell], component) = range;
        brume_brick_restore(grid, brume_cell_at(grid->cell_counts, cell), component,
                            residuals_of(streams, grid->bits, part));
    }
    return true;
}

/* The brick that a code other than CELL_EMPTY names. It is valid if the walk has met it. */
static uint32_t follow_code(const grid_streams *streams, uint8_t code, cell_walk *walk) {
    if (code == CELL_NEW_BRICK)
        walk->previous_brick = walk->brick_count++;
    else if (code == CELL_LISTED_BRICK && walk->listed_count < streams->sizes[STREAM_LIST] / 4)
        walk->previous_brick = get_word(streams, STREAM_LIST, walk->listed_count++);
    else if (code != CELL_PREVIOUS_BRICK)
        return BRUME_NONE;
    return walk->previous_brick;
}

static bool join_grid(const grid_streams *streams, brume_channel channel, brume_brick_grid *grid,
                      brume_error *error) {
    const size_t cell_count = brume_brick_grid_cell_count(grid);
    grid->indices = brume_allocate(cell_count, sizeof(uint32_t));
    grid->bricks =
        brume_allocate(grid->brick_count, brume_brick_grid_brick_words(grid) * sizeof(uint32_t));
    cell_walk walk = {0};
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        const uint8_t code = streams->bytes[STREAM_CELLS][cell];
        grid->indices[cell] = code == CELL_EMPTY ? BRUME_NONE : follow_code(streams, code, &walk);
        if (code != CELL_EMPTY &&
            grid->indices[cell] >= BRUME_MIN(walk.brick_count, grid->brick_count))
            return brume_fail_damaged(error, "a cell names a brick that does not exist");
        if (code == CELL_NEW_BRICK &&
            !join_brick(streams, cell, channel == BRUME_CHANNEL_VELOCITY, grid))
            return brume_fail_damaged(error, "a brick's range is not valid");
    }
    if (walk.brick_count != grid->brick_count)
        return brume_fail_damaged(error, "a grid has fewer bricks than it declares");
    brume_brick_grid_complete(grid);
    return true;
}

bool brume_brick_grid_decode(brume_bytes payload, brume_channel channel,
                             brume_bounded_grid *bounded, brume_error *error) {
    *bounded = (brume_bounded_grid){0};
    brume_field_reader reader = {.rest = payload};
    uint32_t listed_count;
    bool decoded = take_header(&reader, channel, bounded, &listed_count, error);
    if (decoded) {
        grid_streams streams = allocate_streams(&bounded->grid, listed_count);
        decoded = take_streams(&reader, &streams, error) &&
                  join_grid(&streams, channel, &bounded->grid, error);
        free_streams(&streams);
    }
    if (!decoded)
        brume_brick_grid_free(&bounded->grid);
    return decoded;
}
