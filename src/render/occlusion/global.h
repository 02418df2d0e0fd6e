/* A view's global field: clipmaps around its eye, computed again only where they are stale. */
#pragma once

#include "render/occlusion/occluders.h"

/* Zeroed, it is empty. */
typedef struct brume_global_field {
    brume_storage *image;
    brume_clipmaps constants;
    brume_dvec3 first_pages[BRUME_CLIPMAPS]; /* of the world's, in whole numbers */
    uint32_t revision;
    uint32_t composed_pages; /* in the latest frame */
} brume_global_field;

/* Sets the frame's `global_field`. Without `occluders` it frees the field, and nothing is in it. */
void brume_global_field_update(brume_global_field *field, const brume_gpu_occluders *occluders,
                               brume_frame *frame);
void brume_global_field_free(brume_global_field *field);

/* In the frame's relative space. */
brume_region brume_region_from(const brume_frame *frame, brume_box box);
