/* The sky's occlusion by distance fields, after Wright, "Dynamic Occlusion with Signed Distance
 * Fields", SIGGRAPH 2015. */
#pragma once

#include "render/occlusion/global.h"

/* What a view keeps. Zeroed, it is empty. */
typedef struct brume_occlusion_memory {
    brume_global_field global;
    brume_history cells;
    uint32_t revision; /* that `cells` shows */
} brume_occlusion_memory;

/* It lasts for one frame. */
typedef struct brume_frame_occlusion {
    brume_occlusion_cells cells;
    brume_occlusion_look look;
    brume_inputs cell_inputs;
    brume_resource bins;
} brume_frame_occlusion;

typedef struct brume_occlusion_desc {
    brume_gpu_occluders *occluders;
    brume_occlusion_memory *memory;
    bool is_real_time;
    uint32_t frame_count; /* of this moment, that will be averaged */
} brume_occlusion_desc;

/* Sets the frame's `global_field` and `occlusion`, even if it uses no fields. */
void brume_find_occlusion(brume_frame *frame, const brume_occlusion_desc *desc,
                          brume_frame_occlusion *occlusion);
brume_resource brume_draw_occlusion_view(const brume_frame *frame,
                                         const brume_gpu_occluders *occluders,
                                         const brume_frame_occlusion *occlusion);
void brume_occlusion_memory_free(brume_occlusion_memory *memory);
