/* The pass times of a view's latest frames. */
#pragma once

#include "gpu/graph.h"
#include "render/renderer.h"

enum {
    BRUME_TIMED_FRAMES = 1024
};

/* Zeroed, it is empty. */
typedef struct brume_timings {
    const char *names[BRUME_RENDER_MAX_PASSES];
    uint32_t name_count;
    uint64_t frame_count, itemized_count; /* the latter had their passes timed */
    float pass_ms[BRUME_RENDER_MAX_PASSES][BRUME_TIMED_FRAMES];
    float frame_ms[BRUME_TIMED_FRAMES];
} brume_timings;

/* Passes that ran `apart` from the frame count as part of it. */
void brume_timings_add(brume_timings *timings, brume_graph_times times,
                       const brume_pass_time *apart, size_t apart_count);
/* Fills in the frame count and the times. Passes that most frames lack are left out. */
void brume_timings_summarize(const brume_timings *timings, brume_render_stats *stats);
