/* An input is a `.bvol` whose checksums may be wrong. */
#include "format/bvol.h"
#include "base/hash.h"
#include "format/bvol_layout.h"
#include "fuzz/samples.h"
#include "fuzz/stage.h"
#include "fuzz/target.h"

#include <math.h>

enum {
    MOST_FRAMES = 3,
    MOST_FRAME_BYTES = 1 << 20 /* larger ones only take longer */
};

static void prepare(fuzz_inputs *seeds) {
    brume_array_push(seeds, fuzz_sample_volume(BRUME_CHANNEL_VELOCITY, 8, 10));
    brume_array_push(seeds, fuzz_sample_volume(BRUME_CHANNEL_COLOR, 4, 20));
    brume_array_push(seeds, fuzz_sample_volume(BRUME_CHANNEL_FLAME, 2, 60));
}

/* Gives the offset after the chunk, or the file's size if there is no whole one. */
static size_t seal_chunk(uint8_t *file, size_t size, size_t offset) {
    brume_field_reader reader = {.rest = {file, size}};
    brume_take_bytes(&reader, offset + BRUME_CHUNK_HEADER_BYTES - sizeof(uint64_t));
    brume_take_bytes(&reader, brume_take_integer(&reader, sizeof(uint64_t)));
    const size_t end = size - reader.rest.size;
    if (!brume_take_bytes(&reader, BRUME_CHUNK_CHECKSUM_BYTES).data)
        return size;
    const brume_hash hash = brume_hash_bytes((brume_bytes){file + offset, end - offset});
    memcpy(file + end, hash.bytes, BRUME_CHUNK_CHECKSUM_BYTES);
    return end + BRUME_CHUNK_CHECKSUM_BYTES;
}

static void check_grid(const brume_brick_grid *grid) {
    for (size_t cell = 0; cell < brume_brick_grid_cell_count(grid); cell++)
        assert_true(grid->indices[cell] < grid->brick_count || grid->indices[cell] == BRUME_NONE);
    assert_true(isfinite(grid->max_value));
    assert_true(isfinite(brume_brick_grid_sample(grid, (brume_dvec3){{2.5, 1.5, 1.5}}, 0)));
}

static bool load(const brume_bvol *bvol, uint32_t index, uint32_t mip, brume_error *error) {
    if (brume_bvol_memory_bytes(bvol, index, mip, BRUME_CHANNELS_ALL) > MOST_FRAME_BYTES)
        return true;
    brume_volume_frame frame;
    if (!brume_bvol_load(bvol, index, mip, BRUME_CHANNELS_ALL, &frame, error))
        return false;
    for (int channel = 0; channel < BRUME_CHANNEL_COUNT; channel++)
        check_grid(&frame.channels[channel]);
    const uint32_t *counts = frame.occlusion.node_counts.raw;
    for (uint32_t node = 0; node < counts[0] * counts[1] * counts[2]; node++)
        assert_true(isfinite(frame.occlusion.optical_depths[node].x));
    brume_volume_frame_free(&frame);
    return true;
}

static bool load_frames(const brume_bvol *bvol, brume_error *error) {
    const brume_bvol_description *description = &bvol->description;
    for (uint32_t index = 0; index < BRUME_MIN(description->frame_count, MOST_FRAMES); index++) {
        assert_true(brume_bvol_stored_frame(bvol, index) <= index);
        brume_bvol_frame_offset(bvol, index);
        if (!load(bvol, index, index % 2 ? description->mip_count - 1 : 0, error))
            return false;
    }
    return true;
}

static bool read_bvol(brume_bytes input) {
    uint8_t *file = brume_duplicate(input.data, input.size, 1);
    for (size_t offset = BRUME_BVOL_PREAMBLE_BYTES; offset < input.size;)
        offset = seal_chunk(file, input.size, offset);
    brume_bvol bvol;
    brume_error error = {0};
    const bool accepted = brume_bvol_open((brume_bytes){file, input.size}, &bvol, &error) &&
                          load_frames(&bvol, &error) &&
                          fuzz_stage_show(BRUME_KIND_GRID, (brume_bytes){file, input.size}, &error);
    free(file);
    return fuzz_verdict(accepted, &error);
}

const fuzz_target fuzz_bvol = {prepare, read_bvol};
