/* Fog: its transmittance is exact along any ray, and its light is gathered in a grid of cells that
 * follows the view. */
#pragma once

#include "render/fog/fog_layout.h"
#include "render/shared/frame.h"

/* What a view keeps. Zeroed, it is ready. */
typedef struct brume_fog_history {
    brume_history light;
    brume_froxel_grid grid;
} brume_fog_history;

typedef struct brume_frame_fog {
    uint32_t count;
    brume_froxel_grid grid;
    brume_resource columns, transmittances;
    brume_inputs gathered; /* scattered.glsl */
} brume_frame_fog;

/* Sets the frame's `fog`, which points into `fog`. */
void brume_list_fog(brume_frame *frame, brume_frame_fog *fog);

/* Finds what reaches the camera from each cell, through fog and see-through layers. */
void brume_find_fog_transmittance(const brume_frame *frame, brume_frame_fog *fog);

/* Lights the cells and sums them from front to back. With `history`, it smooths them over time.
 * `mean_count` is that of the frames that will be averaged, or 0. */
void brume_scatter_fog(const brume_frame *frame, brume_frame_fog *fog, brume_fog_history *history,
                       uint32_t mean_count);
