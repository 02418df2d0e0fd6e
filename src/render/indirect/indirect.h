/* Indirect light on opaque surfaces: a few pixels trace full paths into a cache that all others
 * read. */
#pragma once

#include "render/cache/cache.h"
#include "render/indirect/indirect_layout.h"
#include "render/probes/probes.h"

/* What a view carries from frame to frame. Zeroed, it is empty. */
typedef struct brume_indirect_memory {
    brume_history light, paths, path_count;
    float budget_stops; /* by which the frame-time target has changed the budget */
} brume_indirect_memory;

typedef struct brume_indirect_desc {
    brume_indirect_memory *memory; /* null for a frame that is not real time */
    uint32_t frame_count;          /* of this moment, that will be averaged */
    const brume_volume_state *volumes;
    brume_frame_probes *probes;
} brume_indirect_desc;

/* It lasts for one frame. */
typedef struct brume_frame_indirect {
    brume_indirect_settings settings;
    brume_inputs inputs; /* first_ray.glsl */
    brume_resource budget;
    brume_path_list list;
    brume_cache cache;
} brume_frame_indirect;

/* All that reaches surfaces besides the lights; null if the frame traces no paths. The probes are
 * updated with it. */
brume_resource brume_find_indirect_light(const brume_frame *frame, const brume_indirect_desc *desc,
                                         brume_frame_indirect *indirect);
/* Returns `color` plus what surfaces reflect of that `light`. */
brume_resource brume_add_indirect_light(const brume_frame *frame, brume_resource light,
                                        brume_resource color);
/* The colours of one of its debug views. */
brume_resource brume_draw_indirect_view(const brume_frame *frame,
                                        const brume_frame_indirect *indirect);

/* Moves the budget towards that at which a frame takes `target_ms`, or back if that is 0. */
void brume_follow_frame_time(brume_indirect_memory *memory, double frame_ms, double target_ms);
void brume_indirect_forget(brume_indirect_memory *memory);
void brume_indirect_memory_free(brume_indirect_memory *memory);
