/* A light layer is the frame drawn again with all other light muted. Muted lights keep their places
 * in the frame's list, and with them their noise and their shadows, so the layers add up exactly.
 */
#pragma once

#include "render/internal.h"

/* Gives each of the snapshot's light groups its own bit, if `outputs` asks for them. */
uint32_t brume_expand_light_groups(uint32_t outputs, const brume_snapshot *snapshot);

brume_muting brume_muting_for(brume_render_output light_layer);

/* Darkens those groups' lights and sky for the passes that follow. */
void brume_mute_lights(brume_frame *frame, brume_frame_lights *lights, brume_sky_state *sky,
                       uint32_t groups);
