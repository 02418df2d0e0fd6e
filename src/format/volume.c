#include "format/volume.h"

#include <stdlib.h>

/* Emission magnifies the error of a sample, so the channels that drive it get 8 bits. */
static const struct {
    const char *name;
    uint32_t component_count, default_bits;
} channels[BRUME_CHANNEL_COUNT] = {
    [BRUME_CHANNEL_DENSITY] = {"density", 1, 4},
    [BRUME_CHANNEL_TEMPERATURE] = {"temperature", 1, 8},
    [BRUME_CHANNEL_FLAME] = {"flame", 1, 8},
    [BRUME_CHANNEL_COLOR] = {"color", 3, 4},
    [BRUME_CHANNEL_VELOCITY] = {"velocity", 3, 4},
};

const char *brume_channel_name(brume_channel channel) {
    return channels[channel].name;
}

uint32_t brume_channel_component_count(brume_channel channel) {
    return channels[channel].component_count;
}

uint32_t brume_channel_default_bits(brume_channel channel) {
    return channels[channel].default_bits;
}

void brume_volume_frame_free(brume_volume_frame *frame) {
    for (int channel = 0; channel < BRUME_CHANNEL_COUNT; channel++)
        brume_brick_grid_free(&frame->channels[channel]);
    free(frame->occlusion.optical_depths);
    *frame = (brume_volume_frame){0};
}
