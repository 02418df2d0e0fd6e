#include "format/bvol_writer.h"

#include "format/brick.h"
#include "format/brick_codec.h"
#include "format/bvol_layout.h"
#include "format/volume_occlusion.h"

#include <assert.h>
#include <string.h>

/* A channel's chain of mips ends with the first that is no larger than this. */
enum {
    LAST_MIP_SIDE_VOXELS = 8
};

struct brume_bvol_writer {
    bool (*write)(void *user, brume_bytes bytes, brume_error *error);
    void *user;
    uint64_t size;
    brume_bvol_description description;
    double statistics_weights[BRUME_CHANNEL_COUNT];
    BRUME_ARRAY(brume_bvol_entry) index;
};

/* A name that is too long is cut between characters. */
static void copy_name(const char *name, char copy[BRUME_BVOL_NAME_BYTES]) {
    size_t length = strnlen(name, BRUME_BVOL_NAME_BYTES - 1);
    while (length > 0 && ((uint8_t)name[length] & 0xc0) == 0x80)
        length--;
    memcpy(copy, name, length);
}

brume_bvol_writer *brume_bvol_writer_create(const brume_bvol_writer_desc *desc) {
    assert(desc->smoke_channel <= BRUME_CHANNEL_FLAME && desc->channels[desc->smoke_channel].bits);
    brume_bvol_writer *writer = brume_allocate(1, sizeof *writer);
    writer->write = desc->write;
    writer->user = desc->user;
    writer->description = (brume_bvol_description){
        .mip_count = 1,
        .frames_per_second =
            desc->frames_per_second > 0 ? desc->frames_per_second : BRUME_BVOL_DEFAULT_FPS,
        .bounds = brume_box_empty(),
        .smoke_channel = desc->smoke_channel,
        .solver = desc->solver,
    };
    for (brume_channel kind = 0; kind < BRUME_CHANNEL_COUNT; kind++) {
        brume_bvol_channel *channel = &writer->description.channels[kind];
        channel->bits = desc->channels[kind].bits;
        assert(channel->bits == 0 || brume_brick_bits_are_valid(channel->bits));
        channel->volume_from_voxel = brume_affine_identity();
        if (desc->channels[kind].grid_name)
            copy_name(desc->channels[kind].grid_name, channel->grid_name);
    }
    return writer;
}

void brume_bvol_writer_destroy(brume_bvol_writer *writer) {
    free(writer->index.items);
    free(writer);
}

/* Both free what they write. */
static bool write_bytes(brume_bvol_writer *writer, brume_writer *bytes, brume_error *error) {
    const bool written = writer->write(writer->user, brume_writer_bytes(bytes), error);
    writer->size += bytes->count;
    free(bytes->items);
    return written;
}

static bool write_chunk(brume_bvol_writer *writer, brume_writer *chunk, brume_error *error) {
    brume_chunk_end(chunk);
    return write_bytes(writer, chunk, error);
}

static brume_writer begin_chunk(const char *tag) {
    brume_writer chunk = {0};
    brume_chunk_begin(&chunk, tag, BRUME_CHUNK_REQUIRED);
    return chunk;
}

static bool write_preamble(brume_bvol_writer *writer, brume_error *error) {
    brume_writer preamble = {0};
    brume_write_bytes(&preamble, BRUME_BVOL_SIGNATURE, BRUME_BVOL_SIGNATURE_BYTES);
    brume_put_integer(&preamble, BRUME_BVOL_VERSION, 4);
    return write_bytes(writer, &preamble, error);
}

/* Frames count towards the typical figures by their size, so a few wisps do not set them. */
static void describe_grid(brume_bvol_writer *writer, brume_channel kind,
                          const brume_voxel_channel *voxels, const brume_brick_grid *grid) {
    brume_bvol_channel *channel = &writer->description.channels[kind];
    if (writer->statistics_weights[kind] == 0)
        channel->volume_from_voxel = voxels->volume_from_voxel;
    writer->statistics_weights[kind] += grid->brick_count;
    const float share = (float)(grid->brick_count / writer->statistics_weights[kind]);
    const brume_volume_statistics added = brume_brick_grid_measure(grid);
    brume_volume_statistics *all = &channel->statistics;
    all->min_value = fminf(all->min_value, added.min_value);
    all->max_value = fmaxf(all->max_value, added.max_value);
    all->typical_value += share * (added.typical_value - all->typical_value);
    all->typical_optical_depth +=
        share * (added.typical_optical_depth - all->typical_optical_depth);
}

static bool write_grid(brume_bvol_writer *writer, brume_channel kind, uint32_t mip,
                       const brume_bounded_grid *bounded, brume_error *error) {
    brume_bvol_description *description = &writer->description;
    const uint64_t key =
        brume_bvol_key(description->frame_count, BRUME_BVOL_PART_FIRST_CHANNEL + kind, mip);
    brume_array_push(
        &writer->index,
        (brume_bvol_entry){key, writer->size, brume_brick_grid_memory_bytes(&bounded->grid)});
    description->mip_count = BRUME_MAX(description->mip_count, mip + 1);
    brume_writer chunk = begin_chunk("GRID");
    brume_brick_grid_encode(bounded, &chunk);
    return write_chunk(writer, &chunk, error);
}

static bool needs_coarser_mip(const brume_bounded_grid *bounded) {
    for (int axis = 0; axis < 3; axis++)
        if (bounded->support_max.raw[axis] - bounded->support_min.raw[axis] >
            LAST_MIP_SIDE_VOXELS + 1)
            return true;
    return false;
}

/* Writes `mip` and those after it. */
static bool write_mips(brume_bvol_writer *writer, brume_channel kind, uint32_t mip,
                       const brume_voxel_channel *voxels, brume_box *bounds, brume_error *error) {
    brume_bounded_grid bounded;
    if (!brume_brick_grid_build(voxels, brume_channel_component_count(kind),
                                writer->description.channels[kind].bits, &bounded, error))
        return false;
    if (bounded.grid.brick_count == 0)
        return true;
    if (mip == 0) {
        describe_grid(writer, kind, voxels, &bounded.grid);
        *bounds = brume_bounds_include_grid(*bounds, &bounded);
    }
    bool written = write_grid(writer, kind, mip, &bounded, error);
    brume_brick_grid_free(&bounded.grid);
    if (written && needs_coarser_mip(&bounded) && mip + 1 < BRUME_BVOL_MAX_MIPS) {
        brume_voxel_channel coarse = brume_voxel_channel_halve(voxels);
        written = write_mips(writer, kind, mip + 1, &coarse, bounds, error);
        brume_voxel_channel_free(&coarse);
    }
    return written;
}

static bool write_frame_chunk(brume_bvol_writer *writer, const brume_voxel_channel *smoke,
                              brume_box bounds, brume_error *error) {
    const brume_occlusion_grid occlusion = brume_occlusion_bake(smoke, bounds);
    const size_t value_count = 2 * brume_occlusion_node_count(&occlusion);
    float scale = 0;
    for (size_t i = 0; i < value_count; i++)
        scale = fmaxf(scale, occlusion.optical_depths[i / 2].raw[i % 2]);
    brume_writer chunk = begin_chunk("FRAM");
    brume_put_box(&chunk, bounds);
    brume_put_counts(&chunk, occlusion.node_counts);
    brume_put_float(&chunk, scale);
    for (size_t i = 0; i < value_count; i++) {
        const float value = occlusion.optical_depths[i / 2].raw[i % 2];
        brume_put_integer(&chunk, brume_half_from_float(scale > 0 ? value / scale : 0), 2);
    }
    free(occlusion.optical_depths);
    return write_chunk(writer, &chunk, error);
}

bool brume_bvol_writer_add(brume_bvol_writer *writer,
                           const brume_voxel_channel channels[BRUME_CHANNEL_COUNT],
                           uint32_t duration_frames, brume_error *error) {
    brume_bvol_description *description = &writer->description;
    assert(duration_frames > 0);
    if (duration_frames > BRUME_BVOL_MAX_FRAMES - description->frame_count)
        return brume_fail(error, BRUME_ERROR_LIMIT, "the sequence is past the limit of %u frames",
                          BRUME_BVOL_MAX_FRAMES);
    if (writer->size == 0 && !write_preamble(writer, error))
        return false;
    /* The frame's own chunk is the first in the index but the last written: it needs the bounds. */
    const size_t frame_entry = writer->index.count;
    brume_array_push(&writer->index,
                     (brume_bvol_entry){.key = brume_bvol_key(description->frame_count,
                                                              BRUME_BVOL_PART_FRAME, 0)});
    brume_box bounds = brume_box_empty();
    for (brume_channel kind = 0; kind < BRUME_CHANNEL_COUNT; kind++)
        if (description->channels[kind].bits &&
            !write_mips(writer, kind, 0, &channels[kind], &bounds, error))
            return false;
    writer->index.items[frame_entry].chunk_offset = writer->size;
    description->frame_count += duration_frames;
    description->bounds = brume_box_union(description->bounds, bounds);
    return write_frame_chunk(writer, &channels[description->smoke_channel], bounds, error);
}

static void put_channel(brume_writer *head, brume_channel kind, const brume_bvol_channel *channel) {
    brume_writer record = {0};
    brume_put_integer(&record, kind, 4);
    brume_put_integer(&record, channel->bits, 4);
    brume_put_affine(&record, &channel->volume_from_voxel);
    brume_put_float(&record, channel->statistics.min_value);
    brume_put_float(&record, channel->statistics.max_value);
    brume_put_float(&record, channel->statistics.typical_value);
    brume_put_float(&record, channel->statistics.typical_optical_depth);
    brume_write_bytes(&record, channel->grid_name, sizeof channel->grid_name);
    brume_put_integer(head, record.count, 4);
    brume_write_bytes(head, record.items, record.count);
    free(record.items);
}

static bool write_head(brume_bvol_writer *writer, brume_error *error) {
    const brume_bvol_description *description = &writer->description;
    uint32_t channel_count = 0;
    for (brume_channel kind = 0; kind < BRUME_CHANNEL_COUNT; kind++)
        channel_count += description->channels[kind].bits != 0;
    brume_writer head = begin_chunk("HEAD");
    brume_put_integer(&head, description->frame_count, 4);
    brume_put_integer(&head, description->mip_count, 4);
    brume_put_double(&head, description->frames_per_second);
    brume_put_box(&head, description->bounds);
    brume_put_integer(&head, description->smoke_channel, 4);
    brume_put_integer(&head, channel_count, 4);
    for (brume_channel kind = 0; kind < BRUME_CHANNEL_COUNT; kind++)
        if (description->channels[kind].bits)
            put_channel(&head, kind, &description->channels[kind]);
    if (description->solver != BRUME_SOLVER_UNKNOWN || description->velocity_length > 0) {
        brume_put_integer(&head, description->solver, 4);
        brume_put_float(&head, description->velocity_length);
    }
    return write_chunk(writer, &head, error);
}

static bool write_index(brume_bvol_writer *writer, brume_error *error) {
    brume_writer index = begin_chunk("INDX");
    for (size_t i = 0; i < writer->index.count; i++) {
        brume_put_integer(&index, writer->index.items[i].key, 8);
        brume_put_integer(&index, writer->index.items[i].chunk_offset, 8);
        brume_put_integer(&index, writer->index.items[i].memory_bytes, 8);
    }
    return write_chunk(writer, &index, error);
}

void brume_bvol_writer_set_velocity_length(brume_bvol_writer *writer, float length) {
    writer->description.velocity_length = length;
}

bool brume_bvol_writer_finish(brume_bvol_writer *writer, brume_error *error) {
    assert(writer->description.frame_count > 0);
    const uint64_t directory_offset = writer->size;
    if (!write_head(writer, error) || !write_index(writer, error))
        return false;
    brume_writer tail = begin_chunk("TAIL");
    brume_put_integer(&tail, directory_offset, 8);
    return write_chunk(writer, &tail, error);
}
