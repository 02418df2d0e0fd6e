/* Smoke: its shadows from the suns, and the march that lights it and lays it over the picture. */
#pragma once

#include "render/light/light.h"
#include "render/shared/residents.h"
#include "render/volume/volume_layout.h"

/* Zeroed, it is empty. */
typedef struct brume_volume_state {
    brume_residents frames;
    /* Of the latest frame. */
    brume_march_settings march;
    brume_inputs inputs; /* march.glsl */
    uint32_t shadow_count;
} brume_volume_state;

/* Uploads the volumes' current frames. */
bool brume_volumes_update(brume_volume_state *volumes, const brume_frame *frame,
                          brume_error *error);
void brume_volumes_free(brume_volume_state *volumes);

/* Draws a moment shadow map for each sun, and sets the frame's `volume_shadows`. */
void brume_draw_volume_shadows(brume_volume_state *volumes, brume_frame *frame,
                               const brume_frame_lights *lights);

/* Sets the frame's `media`. Returns a colour image of the smoke's light as it reaches the camera,
 * and of the share of the view that ends on it; null if there are no volumes. */
brume_resource brume_march_volumes(const brume_volume_state *volumes, brume_frame *frame);
