/* Shares the atlas among the lights, by their size on screen. */
#pragma once

#include "render/shadow/maps.h"

/* For each listed light: its maps, or null if it needs none or there is no room. The caller frees
 * the array. `left_out_count` counts the latter. */
brume_cached_light **brume_allot_maps(brume_shadow_cache *cache, const brume_shadow_plan *plan,
                                      const brume_frame_lights *lights, uint32_t *left_out_count);
/* For brume_residents. */
void brume_cached_light_release(void *cached);
