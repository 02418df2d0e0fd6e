/* Grids of probes around the camera, which light fog, smoke and see-through surfaces. */
#pragma once

#include "render/path/path.h"
#include "render/probes/probe_layout.h"

enum {
    BRUME_PROBE_SETS = 2 + BRUME_MAX_LIGHT_GROUPS
};

/* The picture has the first, and each light layer one of its own. */
typedef struct brume_probe_set {
    brume_storage *probes, *texels;
    bool is_warm;
} brume_probe_set;

/* What a view keeps. Zeroed, it is empty. */
typedef struct brume_probe_memory {
    brume_probe_set sets[BRUME_PROBE_SETS];
    brume_storage *wishes;
    uint32_t side, tick;
    float spacing_m;
} brume_probe_memory;

/* It lasts for one frame. */
typedef struct brume_frame_probes {
    brume_probe_grids grids;
    uint32_t usual_ray_count, ray_count, ray_capacity; /* all 0 if it traces none */
    brume_resource budget;
} brume_frame_probes;

/* Sets the frame's `probes`, which points into `probes`. A rehearsal forgets all light and only
 * collects wishes, and each set's next frame then has many more rays. */
void brume_place_probes(brume_probe_memory *memory, brume_frame *frame, uint32_t set,
                        bool is_rehearsal, brume_frame_probes *probes);
/* Their paths must be the first in the list. */
void brume_aim_probes(const brume_frame *frame, brume_frame_probes *probes,
                      const brume_path_list *list);
void brume_blend_probes(const brume_frame *frame, const brume_frame_probes *probes,
                        const brume_path_list *list);
void brume_probe_memory_free(brume_probe_memory *memory);
