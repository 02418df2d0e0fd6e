/* One frame of a volume in memory, with what the world derives from it. */
#pragma once

#include "format/bvol.h"
#include "format/value_moments.h"

enum {
    BRUME_SERIALS_A_FRAME = BRUME_BVOL_MAX_MIPS << BRUME_CHANNEL_COUNT
};

typedef struct brume_frame_key {
    const brume_bvol *bvol;
    bool is_mapped;        /* its bytes are an entry of the store */
    uint64_t first_serial; /* of BRUME_SERIALS_A_FRAME for each of its frames */
    uint32_t index, mip, channels;
} brume_frame_key;

typedef struct brume_loaded_frame {
    uint64_t serial;
    brume_volume_frame frame;
    brume_value_moments *moments[BRUME_CHANNEL_FLAME + 1]; /* null until they are measured */
} brume_loaded_frame;

uint64_t brume_frame_key_serial(const brume_frame_key *key);
/* Any thread may call it. Null if the frame is damaged. */
brume_loaded_frame *brume_loaded_frame_read(const brume_frame_key *key, brume_error *error);
/* `frame` may be null. */
void brume_loaded_frame_free(brume_loaded_frame *frame);

/* Measures ahead of time the channels that are likely to glow. */
void brume_loaded_frame_summarize(brume_loaded_frame *frame,
                                  const brume_bvol_description *description);
const brume_value_moments *brume_loaded_frame_moments(brume_loaded_frame *frame,
                                                      const brume_bvol_description *description,
                                                      brume_channel channel);
