/* The path tracer: for lists of paths in real time, and for whole unbiased pictures. */
#pragma once

#include "render/path/path_layout.h"
#include "render/volume/volume.h"

/* What path/list.glsl appends to. */
typedef struct brume_path_list {
    brume_resource paths, count;
    uint32_t capacity;
    uint32_t seed; /* tells the frame's lists apart */
} brume_path_list;

/* `paths` may be null, for a transient. The list starts empty. */
brume_path_list brume_begin_paths(const brume_frame *frame, brume_resource paths, uint32_t capacity,
                                  uint32_t seed);
/* For a pass that includes path/list.glsl. It points into `list`. */
brume_inputs brume_path_list_inputs(const brume_path_list *list);
/* Fills in the paths' results, in a pass with that name. */
void brume_trace_paths(const brume_frame *frame, const char *name, const brume_path_list *list);

/* Returns one unbiased sample of the whole picture. `seen` holds what the opaque surfaces emit, and
 * the sky. */
brume_resource brume_trace_reference(const brume_frame *frame, const brume_volume_state *volumes,
                                     brume_resource seen);
