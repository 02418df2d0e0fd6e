/* See-through surfaces in any order, after Münstermann, Krumpen, Klein and Peters, "Moment-Based
 * Order-Independent Transparency", 2018. */
#pragma once

#include "render/visibility/raster.h"

typedef struct brume_frame_layers {
    brume_inputs binned;
    brume_vec2 warp; /* a scale and an offset for log2 of the depth */
} brume_frame_layers;

/* Sorts the see-through triangles into tiles. */
void brume_bin_layers(brume_frame *frame, const brume_gpu_scene *scene,
                      const brume_raster_room *room, brume_frame_layers *layers);

/* Sums each pixel's absorbance and its moments, and sets the frame's `layers`, which points into
 * `layers`. */
void brume_gather_layers(brume_frame *frame, const brume_frame_layers *layers,
                         brume_resource visibility);

/* Colour images of what reaches the camera through all media. */
typedef struct brume_shaded_layers {
    brume_resource light;
    brume_resource weight; /* the share of the view that ends on them, for each colour */
} brume_shaded_layers;

/*  Both results are null if nothing is see-through. */
brume_shaded_layers brume_shade_layers(const brume_frame *frame, const brume_frame_layers *layers,
                                       brume_resource visibility);
