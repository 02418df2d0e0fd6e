/* From a frame's colour to a finished picture: blending over time, exposure and the display. */
#pragma once

#include "render/shared/frame.h"

/* Colour images that reach the camera through all media. Any may be null. */
typedef struct brume_overlays {
    brume_resource smoke, layers_light, layers_weight;
    const brume_inputs *fog; /* fog/scattered.glsl */
} brume_overlays;

brume_resource brume_composite(const brume_frame *frame, brume_resource opaque,
                               const brume_overlays *overlays);

/* Blends a real-time frame with those before it. */
brume_resource brume_antialias(const brume_frame *frame, brume_history *history,
                               brume_resource color);

/* The same into the size of `large`, whose inputs it sets for the blurs and the meter. */
brume_resource brume_upscale(const brume_frame *frame, brume_frame *large, brume_history *history,
                             brume_resource color);

/* Gives a frame `weight` in the running mean that `history` holds. */
brume_resource brume_accumulate(const brume_frame *frame, brume_history *history,
                                brume_resource color, float weight);

typedef struct brume_metering {
    bool is_first;          /* there is no earlier brightness to adapt from */
    bool is_rehearsal;      /* the picture will not be shown or kept */
    double elapsed_seconds; /* of adaptation */
} brume_metering;

/* Updates the frame's exposure. */
void brume_meter(const brume_frame *frame, brume_resource picture, brume_metering metering);

/* The colours of the frame's debug view. */
brume_resource brume_draw_debug_view(const brume_frame *frame, brume_resource visibility);

/* Writes the packed pixels of renderer.h's outputs, and the display to an image. Any of the three
 * may be null. */
void brume_export_picture(const brume_frame *frame, brume_resource picture, brume_resource display,
                          brume_resource linear, brume_resource image);

/* Gives `color`, which is not pre-exposed, `weight` in a buffer's running mean. */
void brume_export_light_layer(const brume_frame *frame, brume_resource color, brume_resource mean,
                              float weight);

/* Any of these may be null. */
typedef struct brume_layer_buffers {
    brume_resource depth, motion, id;
    brume_resource normal, albedo, transmittance,
        reactive; /* running means, which this frame joins */
} brume_layer_buffers;

void brume_export_layers(const brume_frame *frame, const brume_layer_buffers *layers, float weight);
