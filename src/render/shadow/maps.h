/* What the files of the shadow maps share among themselves. */
#pragma once

#include "render/shadow/shadow.h"

enum {
    BRUME_MAX_MAPS_A_LIGHT = 6
};

/* A camera for one map. */
typedef struct brume_map_lens {
    brume_dvec3 position, right, down, forward;
    double focal_texels; /* per metre, if it is orthographic */
    double near_m;       /* 0 makes it orthographic */
    double far_m;
} brume_map_lens;

/* They are equal but for their positions. */
bool brume_lenses_are_parallel(const brume_map_lens *a, const brume_map_lens *b);

typedef struct brume_cached_map {
    uint32_t side; /* 0 if it has no room */
    brume_uvec2 corner;
    brume_map_lens lens;   /* that it was last drawn with; zero if it never was */
    int64_t first_page[2]; /* of a scrolling map's window */
} brume_cached_map;

typedef struct brume_cached_light {
    brume_atlas *atlas;
    brume_cached_map maps[BRUME_MAX_MAPS_A_LIGHT];
} brume_cached_light;

/* The work of one frame. */
typedef struct brume_shadow_plan {
    const brume_frame *frame;
    brume_box world;
    brume_recent_movements movements;
    brume_movement *near_movements; /* room for those around one lamp */
    BRUME_ARRAY(brume_gpu_shadow_map) maps;
    BRUME_ARRAY(brume_gpu_camera) stale_views;
} brume_shadow_plan;

/* Lists a map for shaders. */
void brume_plan_list_map(brume_shadow_plan *plan, const brume_cached_map *map,
                         const brume_map_lens *lens, brume_uvec2 scroll);
/* Has `size` texels drawn, from `first` of the lens's picture to `place` in the map. */
void brume_plan_draw(brume_shadow_plan *plan, const brume_cached_map *map,
                     const brume_map_lens *lens, brume_uvec2 first, brume_uvec2 size,
                     brume_uvec2 place, uint32_t camera_flags);
/* Lists a map. It is drawn anew if its lens has changed, and otherwise where those have `moved`. */
void brume_plan_map(brume_shadow_plan *plan, brume_cached_map *map, const brume_map_lens *lens,
                    const brume_recent_movements *moved, uint32_t camera_flags);

/* Each gives the sides of a light's maps, relative to its largest: 1, 2 for half of it, or 0 for a
 * map that it does not have. */
void brume_sun_map_divisors(const brume_shadow_plan *plan, const brume_snapshot_light *sun,
                            uint32_t divisors[BRUME_MAX_MAPS_A_LIGHT]);
void brume_lamp_map_divisors(const brume_snapshot_light *lamp,
                             uint32_t divisors[BRUME_MAX_MAPS_A_LIGHT]);

void brume_plan_sun(brume_shadow_plan *plan, const brume_snapshot_light *sun,
                    brume_cached_light *cached);
void brume_plan_lamp(brume_shadow_plan *plan, const brume_listed_light *lamp,
                     brume_cached_light *cached);
