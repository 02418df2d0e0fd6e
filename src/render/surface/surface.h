/* Turns the visibility buffer into what lighting needs to know of each pixel's surface. */
#pragma once

#include "render/shared/frame.h"

/* Sets the frame's `surface`, and returns a colour image of what surfaces emit. */
brume_resource brume_resolve_surfaces(brume_frame *frame, brume_resource visibility);

typedef struct brume_half_frame {
    brume_frame frame;
    brume_frame_settings settings;
} brume_half_frame;

/* The frame with one of each 2x2 pixels, for what changes slowly over its surfaces. It lies in
 * `half`. */
const brume_frame *brume_halve_frame(const brume_frame *frame, brume_half_frame *half);

/* Which one that is. They take turns. */
static inline brume_uvec2 brume_pixel_of_half_frame(const brume_frame *frame) {
    const uint32_t turn = frame->constants.sample_index;
    return (brume_uvec2){{turn & 1, (turn ^ turn >> 1) & 1}};
}

/* For a pass that changes the frame's `surface`. */
typedef struct brume_surface_images {
    brume_resource depth, shape, materials, motion;
} brume_surface_images;

static inline brume_surface_images brume_surface_images_of(const brume_frame *frame) {
    const brume_binding *reads = frame->surface.reads;
    return (brume_surface_images){reads[0].resource, reads[1].resource, reads[2].resource,
                                  reads[3].resource};
}
