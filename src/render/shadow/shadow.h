/* Shadow maps of surfaces, which can be read at any point in space. */
#pragma once

#include "render/light/light.h"
#include "render/shadow/atlas.h"
#include "render/shadow/shadow_layout.h"
#include "render/visibility/raster.h"

/* What a view keeps, since the maps' sizes go by its picture. Zeroed, it is empty. */
typedef struct brume_shadow_cache {
    brume_atlas atlas;
    brume_residents lights; /* brume_cached_light, by the light's id */
    brume_storage *depths, *tints;
    brume_box world;                   /* holds the scene, with room to move */
    uint32_t revision, overflow_count; /* of the scene and the rasteriser, when it was last drawn */
    bool has_warned;
} brume_shadow_cache;

typedef struct brume_shadow_desc {
    const brume_gpu_scene *scene;
    const brume_raster_room *room;
    const brume_log *log;
} brume_shadow_desc;

/* Gives maps to the lights that need them, draws those that are stale, and sets the frame's
 * `opaque_shadows`. */
void brume_draw_shadow_maps(brume_shadow_cache *cache, brume_frame *frame,
                            const brume_shadow_desc *desc, brume_frame_lights *lights);
void brume_shadow_cache_free(brume_shadow_cache *cache);
