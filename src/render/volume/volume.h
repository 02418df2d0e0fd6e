/* Smoke and fire: their shadows from every light, and the march that lights them. The design
 * follows IO Interactive's Smolder. */
#pragma once

#include "render/fluid/fluids.h"
#include "render/light/light.h"
#include "render/shared/residents.h"
#include "render/volume/extent.h"

/* Zeroed, it is empty. */
typedef struct brume_volume_state {
    brume_residents grids;
    bool has_warned_of_maps;
    /* Of the latest frame. */
    BRUME_ARRAY(brume_volume_extent) extents;
    uint32_t variant;
    brume_march_settings march;
    brume_inputs inputs; /* volumes.glsl */
    uint32_t map_count;
} brume_volume_state;

/* Uploads the volumes' current frames. */
bool brume_volumes_update(brume_volume_state *volumes, const brume_frame *frame,
                          const brume_fluids *fluids, brume_error *error);
void brume_volumes_free(brume_volume_state *volumes);

/* Tells each light which volumes it touches, draws its moment shadow maps of them, and sets the
 * frame's `volume_shadows`. */
void brume_draw_volume_shadows(brume_volume_state *volumes, brume_frame *frame,
                               brume_frame_lights *lights, const brume_log *log);

/* Sets the frame's `media`. Returns a colour image of the volumes' light as it reaches the camera,
 * and of the share of the view that ends on them; null if none is in view. `history` may be null.
 */
brume_resource brume_march_volumes(brume_volume_state *volumes, brume_frame *frame,
                                   brume_history *history);

/* Sets the frame's `media` as if none were in view. */
void brume_omit_volumes(brume_frame *frame);
/* The colours of a debug view of volumes. */
brume_resource brume_draw_volume_view(const brume_volume_state *volumes, const brume_frame *frame);
