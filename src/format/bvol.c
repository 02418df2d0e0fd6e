#include "format/bvol.h"

#include "format/brick.h"
#include "format/brick_codec.h"
#include "format/bvol_layout.h"
#include "format/volume_occlusion.h"

#include <assert.h>
#include <string.h>

/* Records of kinds of channel that this reader does not know are passed over. */
static void take_channel(brume_field_reader *head, brume_bvol_description *description) {
    brume_field_reader record = {.rest = brume_take_bytes(head, brume_take_word(head))};
    const uint32_t kind = brume_take_word(&record);
    if (kind >= BRUME_CHANNEL_COUNT)
        return;
    brume_bvol_channel *channel = &description->channels[kind];
    const bool repeated = channel->bits != 0;
    channel->bits = brume_take_word(&record);
    channel->volume_from_voxel = brume_take_affine(&record);
    brume_volume_statistics *statistics = &channel->statistics;
    statistics->min_value = brume_take_float(&record);
    statistics->max_value = brume_take_float(&record);
    statistics->typical_value = brume_take_float(&record);
    statistics->typical_optical_depth = brume_take_float(&record);
    const brume_bytes name = brume_take_bytes(&record, BRUME_BVOL_NAME_BYTES);
    if (name.data)
        memcpy(channel->grid_name, name.data, BRUME_BVOL_NAME_BYTES - 1);
    head->failed |= record.failed || repeated || !brume_brick_bits_are_valid(channel->bits) ||
                    !brume_voxel_transform_is_valid(&channel->volume_from_voxel) ||
                    statistics->typical_value < 0 || statistics->typical_optical_depth < 0;
}

static bool read_head(brume_bytes payload, brume_bvol_description *description,
                      brume_error *error) {
    brume_field_reader head = {.rest = payload};
    *description = (brume_bvol_description){0};
    description->frame_count = brume_take_word(&head);
    description->mip_count = brume_take_word(&head);
    description->frames_per_second = brume_take_double(&head);
    description->bounds = brume_take_box(&head);
    const uint32_t smoke = brume_take_word(&head), channel_count = brume_take_word(&head);
    for (uint32_t i = 0; i < channel_count && !head.failed; i++)
        take_channel(&head, description);
    if (head.failed || description->frames_per_second <= 0 || description->frame_count == 0 ||
        description->frame_count > BRUME_BVOL_MAX_FRAMES || description->mip_count == 0 ||
        description->mip_count > BRUME_BVOL_MAX_MIPS || smoke > BRUME_CHANNEL_FLAME ||
        description->channels[smoke].bits == 0)
        return brume_fail_damaged(error, "its header is not valid");
    description->smoke_channel = smoke;
    /* These are optional, and a read past the end gives 0. */
    if (brume_take_word(&head) == BRUME_SOLVER_BLENDER)
        description->solver = BRUME_SOLVER_BLENDER;
    const float velocity_length = brume_take_float(&head);
    description->velocity_length = !head.failed && velocity_length > 0 ? velocity_length : 0;
    return true;
}

static size_t entry_count(const brume_bvol *bvol) {
    return bvol->index.size / BRUME_BVOL_ENTRY_BYTES;
}

static brume_bvol_entry entry_at(const brume_bvol *bvol, size_t position) {
    brume_field_reader reader = {.rest = bvol->index};
    brume_take_bytes(&reader, position * BRUME_BVOL_ENTRY_BYTES);
    brume_bvol_entry entry;
    entry.key = brume_take_integer(&reader, 8);
    entry.chunk_offset = brume_take_integer(&reader, 8);
    entry.memory_bytes = brume_take_integer(&reader, 8);
    return entry;
}

static bool check_index(const brume_bvol *bvol, brume_error *error) {
    bool valid = bvol->index.size % BRUME_BVOL_ENTRY_BYTES == 0 && entry_count(bvol) > 0 &&
                 entry_at(bvol, 0).key == 0;
    uint64_t previous = 0;
    for (size_t position = 1; valid && position < entry_count(bvol); position++) {
        const uint64_t key = entry_at(bvol, position).key;
        const uint32_t frame = key >> 32;
        valid = key > previous && frame < bvol->description.frame_count &&
                (frame == previous >> 32 || key == brume_bvol_key(frame, BRUME_BVOL_PART_FRAME, 0));
        previous = key;
    }
    return valid || brume_fail_damaged(error, "its index is not valid");
}

static bool check_preamble(brume_bytes bytes, brume_error *error) {
    brume_field_reader reader = {.rest = bytes};
    const brume_bytes signature = brume_take_bytes(&reader, BRUME_BVOL_SIGNATURE_BYTES);
    const uint32_t version = brume_take_word(&reader);
    if (!signature.data || reader.failed ||
        memcmp(signature.data, BRUME_BVOL_SIGNATURE, signature.size) != 0)
        return brume_fail(error, BRUME_ERROR_CORRUPT, "not a .bvol file");
    if (version != BRUME_BVOL_VERSION)
        return brume_fail(error, BRUME_ERROR_UNSUPPORTED,
                          "the file has .bvol version %u, and this Brume reads version %d", version,
                          BRUME_BVOL_VERSION);
    return true;
}

static bool find_directory(brume_bvol *bvol, brume_writer *buffer, brume_error *error) {
    const size_t size = bvol->source.bytes.size;
    brume_chunk tail;
    if (size < BRUME_BVOL_PREAMBLE_BYTES + BRUME_BVOL_TAIL_BYTES ||
        !brume_chunk_read(&bvol->source, size - BRUME_BVOL_TAIL_BYTES, buffer, &tail, error) ||
        strcmp(tail.tag, "TAIL") != 0)
        return brume_fail(error, BRUME_ERROR_CORRUPT,
                          "the file is truncated, or damaged at its end");
    bvol->directory_offset = brume_take_integer(&(brume_field_reader){.rest = tail.payload}, 8);
    return true;
}

/* Gives the payload, after swapping the buffer that may hold it with `kept`. */
static brume_bytes keep_chunk(const brume_chunk *chunk, brume_writer *buffer, brume_writer *kept) {
    const brume_writer spare = *kept;
    *kept = *buffer;
    *buffer = spare;
    return chunk->payload;
}

static bool read_directory(brume_bvol *bvol, brume_writer *buffer, brume_writer *head_chunk,
                           brume_error *error) {
    brume_bytes head = {0};
    uint64_t offset = bvol->directory_offset;
    while (offset < bvol->source.bytes.size - BRUME_BVOL_TAIL_BYTES) {
        brume_chunk chunk;
        if (!brume_chunk_read(&bvol->source, offset, buffer, &chunk, error))
            return false;
        if (strcmp(chunk.tag, "HEAD") == 0)
            head = keep_chunk(&chunk, buffer, head_chunk);
        else if (strcmp(chunk.tag, "INDX") == 0)
            bvol->index = keep_chunk(&chunk, buffer, &bvol->index_chunk);
        else if (chunk.flags & BRUME_CHUNK_REQUIRED)
            return brume_fail(error, BRUME_ERROR_UNSUPPORTED,
                              "the file needs a newer Brume, one that reads \"%s\" chunks",
                              chunk.tag);
        offset += BRUME_CHUNK_FRAMING_BYTES + chunk.payload.size;
    }
    return read_head(head, &bvol->description, error) && check_index(bvol, error);
}

static bool open_source(brume_bvol *bvol, brume_error *error) {
    brume_writer buffer = {0}, head_chunk = {0};
    const brume_bytes preamble =
        brume_readable_part(&bvol->source, 0, BRUME_BVOL_PREAMBLE_BYTES, &buffer);
    const bool is_open = check_preamble(preamble, error) && find_directory(bvol, &buffer, error) &&
                         read_directory(bvol, &buffer, &head_chunk, error);
    free(buffer.items);
    free(head_chunk.items);
    return is_open;
}

bool brume_bvol_open(brume_bytes bytes, brume_bvol *bvol, brume_error *error) {
    *bvol = (brume_bvol){.source.bytes = bytes};
    return open_source(bvol, error);
}

bool brume_bvol_open_file(const char *path, brume_bvol *bvol, brume_error *error) {
    *bvol = (brume_bvol){0};
    if (!brume_readable_open(path, &bvol->source, error))
        return false;
    if (open_source(bvol, error))
        return true;
    brume_bvol_close(bvol);
    return brume_fail_within(error, "%s", path);
}

void brume_bvol_close(brume_bvol *bvol) {
    brume_readable_close(&bvol->source);
    free(bvol->index_chunk.items);
    *bvol = (brume_bvol){0};
}

/* There is always one, since the first key is 0. */
static size_t last_position_up_to(const brume_bvol *bvol, uint64_t key) {
    size_t low = 0, high = entry_count(bvol);
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        if (entry_at(bvol, middle).key <= key)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static brume_bvol_entry last_entry_up_to(const brume_bvol *bvol, uint64_t key) {
    return entry_at(bvol, last_position_up_to(bvol, key));
}

uint32_t brume_bvol_stored_frame(const brume_bvol *bvol, uint32_t frame_index) {
    return last_entry_up_to(bvol, brume_bvol_key(frame_index, 0, 0)).key >> 32;
}

uint64_t brume_bvol_frame_offset(const brume_bvol *bvol, uint32_t frame_index) {
    uint64_t offset = UINT64_MAX;
    for (size_t position = last_position_up_to(bvol, brume_bvol_key(frame_index, 0, 0));
         position < entry_count(bvol) && entry_at(bvol, position).key >> 32 == frame_index;
         position++)
        offset = BRUME_MIN(offset, entry_at(bvol, position).chunk_offset);
    return offset;
}

/* A frame that is not stored shows the one before it, and a mip the finer one. */
static bool find_part(const brume_bvol *bvol, uint32_t frame_index, uint32_t part, uint32_t mip,
                      brume_bvol_entry *entry) {
    assert(frame_index < bvol->description.frame_count && mip < bvol->description.mip_count);
    const uint32_t stored = brume_bvol_stored_frame(bvol, frame_index);
    *entry = last_entry_up_to(bvol, brume_bvol_key(stored, part, mip));
    return entry->key >= brume_bvol_key(stored, part, 0);
}

static bool find_grid(const brume_bvol *bvol, uint32_t frame_index, uint32_t mip, uint32_t channels,
                      brume_channel channel, brume_bvol_entry *entry) {
    return channels & BRUME_CHANNEL_BIT(channel) && bvol->description.channels[channel].bits &&
           find_part(bvol, frame_index, BRUME_BVOL_PART_FIRST_CHANNEL + channel, mip, entry);
}

static bool read_payload(const brume_bvol *bvol, brume_bvol_entry entry, const char *tag,
                         brume_writer *buffer, brume_bytes *payload, brume_error *error) {
    brume_chunk chunk;
    if (!brume_chunk_read(&bvol->source, entry.chunk_offset, buffer, &chunk, error))
        return false;
    if (strcmp(chunk.tag, tag) != 0)
        return brume_fail_damaged(error, "a \"%s\" chunk stands in place of \"%s\"", chunk.tag,
                                  tag);
    *payload = chunk.payload;
    return true;
}

static bool load_grid(const brume_bvol *bvol, brume_bvol_entry entry, brume_channel channel,
                      brume_writer *buffer, brume_volume_frame *frame, brume_error *error) {
    brume_bytes payload;
    brume_bounded_grid bounded;
    if (!read_payload(bvol, entry, "GRID", buffer, &payload, error) ||
        !brume_brick_grid_decode(payload, channel, &bounded, error))
        return false;
    frame->channels[channel] = bounded.grid;
    frame->bounds = brume_bounds_include_grid(frame->bounds, &bounded);
    if (brume_brick_grid_memory_bytes(&bounded.grid) != entry.memory_bytes)
        return brume_fail_damaged(error, "a grid is not of the size that the index gives");
    return true;
}

static bool take_occlusion(brume_field_reader *reader, brume_occlusion_grid *occlusion) {
    occlusion->node_counts = brume_take_counts(reader);
    const float scale = brume_take_float(reader);
    for (int axis = 0; axis < 3; axis++)
        if (occlusion->node_counts.raw[axis] < 2 ||
            occlusion->node_counts.raw[axis] > BRUME_MAX_OCCLUSION_NODES_ALONG_AXIS)
            return false;
    const size_t node_count = brume_occlusion_node_count(occlusion);
    if (reader->failed || !(scale >= 0 && isfinite(2 * scale)) ||
        reader->rest.size < 4 * node_count)
        return false;
    occlusion->optical_depths = brume_allocate(node_count, sizeof *occlusion->optical_depths);
    for (size_t i = 0; i < 2 * node_count; i++) {
        const float fraction = brume_half_to_float((uint16_t)brume_take_integer(reader, 2));
        if (!(fraction >= 0 && fraction <= 1))
            return false;
        occlusion->optical_depths[i / 2].raw[i % 2] = fraction * scale;
    }
    return true;
}

/* It is stored once for a frame, and fitted here to the bounds of the grids that were loaded. */
static bool load_occlusion(const brume_bvol *bvol, uint32_t frame_index, brume_writer *buffer,
                           brume_volume_frame *frame, brume_error *error) {
    brume_bvol_entry entry;
    brume_field_reader reader = {0};
    find_part(bvol, frame_index, BRUME_BVOL_PART_FRAME, 0, &entry);
    if (!read_payload(bvol, entry, "FRAM", buffer, &reader.rest, error))
        return false;
    if (brume_box_is_empty(frame->bounds))
        return true;
    const brume_box baked_bounds = brume_take_box(&reader);
    brume_occlusion_grid baked = {0};
    const bool valid = !brume_box_is_empty(baked_bounds) && take_occlusion(&reader, &baked);
    if (valid)
        frame->occlusion = brume_occlusion_resample(&baked, baked_bounds, frame->bounds);
    free(baked.optical_depths);
    return valid || brume_fail_damaged(error, "an occlusion grid is not valid");
}

bool brume_bvol_load(const brume_bvol *bvol, uint32_t frame_index, uint32_t mip, uint32_t channels,
                     brume_volume_frame *frame, brume_error *error) {
    *frame = (brume_volume_frame){.bounds = brume_box_empty(),
                                  .smoke_channel = bvol->description.smoke_channel};
    brume_writer buffer = {0};
    bool loaded = true;
    for (brume_channel channel = 0; loaded && channel < BRUME_CHANNEL_COUNT; channel++) {
        brume_bvol_entry entry;
        if (find_grid(bvol, frame_index, mip, channels, channel, &entry))
            loaded = load_grid(bvol, entry, channel, &buffer, frame, error);
    }
    loaded = loaded && load_occlusion(bvol, frame_index, &buffer, frame, error);
    free(buffer.items);
    if (loaded)
        return true;
    brume_volume_frame_free(frame);
    /* Only a failure asks, so that a file which was merely touched plays on. */
    if (brume_readable_has_changed(&bvol->source))
        return brume_fail(error, BRUME_ERROR_FILE,
                          "the file has changed since it was opened; load it again");
    return brume_fail_within(error, "frame %u", frame_index);
}

uint64_t brume_bvol_memory_bytes(const brume_bvol *bvol, uint32_t frame_index, uint32_t mip,
                                 uint32_t channels) {
    uint64_t bytes = 0;
    for (brume_channel channel = 0; channel < BRUME_CHANNEL_COUNT; channel++) {
        brume_bvol_entry entry;
        if (find_grid(bvol, frame_index, mip, channels, channel, &entry))
            bytes += entry.memory_bytes;
    }
    return bytes;
}

brume_bvol_peaks brume_bvol_measure_peaks(const brume_bvol *bvol) {
    brume_bvol_peaks peaks = {0};
    for (size_t position = 0; position < entry_count(bvol); position++) {
        const brume_bvol_entry entry = entry_at(bvol, position);
        const uint32_t channel = (uint16_t)(entry.key >> 16) - BRUME_BVOL_PART_FIRST_CHANNEL;
        const uint32_t mip = (uint16_t)entry.key;
        if (channel < BRUME_CHANNEL_COUNT && mip < BRUME_BVOL_MAX_MIPS)
            peaks.bytes[channel][mip] = BRUME_MAX(peaks.bytes[channel][mip], entry.memory_bytes);
    }
    return peaks;
}
