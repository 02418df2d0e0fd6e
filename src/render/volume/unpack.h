/* Where each voxel will be read many times, it is cheaper to read it from its bricks once, into an
 * image that the device filters by itself. Advection and the blend of two frames are then paid for
 * once too. */
#pragma once

#include "render/shared/frame.h"
#include "render/volume/medium.h"

typedef struct brume_unpacked {
    uint32_t variant;     /* BRUME_WITH_UNPACKED, or 0 */
    brume_resource image; /* never null, since shaders name it */
    brume_vec3 per_size;
} brume_unpacked;

/* Replaces all the media by their unpacked forms, or none. `packed` holds their volumes on the
 * device, and needs that `variant`. */
brume_unpacked brume_unpack_media(const brume_frame *frame, brume_resource packed, uint32_t variant,
                                  brume_media *media);
