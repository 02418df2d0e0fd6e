#include "world/loaded_frame.h"

#include "base/file.h"

uint64_t brume_frame_key_serial(const brume_frame_key *key) {
    return key->first_serial + (uint64_t)key->index * BRUME_SERIALS_A_FRAME +
           (key->mip << BRUME_CHANNEL_COUNT) + key->channels;
}

brume_loaded_frame *brume_loaded_frame_read(const brume_frame_key *key, brume_error *error) {
    brume_loaded_frame loaded = {.serial = brume_frame_key_serial(key)};
    const bool is_sound =
        brume_bvol_load(key->bvol, key->index, key->mip, key->channels, &loaded.frame, error);
    /* Or the process would grow by every frame that it has played. */
    if (key->is_mapped)
        brume_file_release_pages(key->bvol->source.bytes);
    if (!is_sound)
        return NULL;
    brume_loaded_frame_summarize(&loaded, &key->bvol->description);
    return brume_duplicate(&loaded, 1, sizeof loaded);
}

void brume_loaded_frame_free(brume_loaded_frame *frame) {
    if (!frame)
        return;
    for (size_t channel = 0; channel < BRUME_COUNT(frame->moments); channel++)
        free(frame->moments[channel]);
    brume_volume_frame_free(&frame->frame);
    free(frame);
}

void brume_loaded_frame_summarize(brume_loaded_frame *frame,
                                  const brume_bvol_description *description) {
    for (brume_channel channel = BRUME_CHANNEL_TEMPERATURE; channel <= BRUME_CHANNEL_FLAME;
         channel++)
        if (frame->frame.channels[channel].brick_count)
            brume_loaded_frame_moments(frame, description, channel);
}

const brume_value_moments *brume_loaded_frame_moments(brume_loaded_frame *frame,
                                                      const brume_bvol_description *description,
                                                      brume_channel channel) {
    if (!frame->moments[channel])
        frame->moments[channel] =
            brume_value_moments_measure(&frame->frame.channels[channel],
                                        description->channels[channel].statistics.typical_value);
    return frame->moments[channel];
}
