/* For C and GLSL. */
#ifndef BRUME_LIGHT_LAYOUT_H
#define BRUME_LIGHT_LAYOUT_H

#include "base/shared_types.h"

/* What a light may shine on. Bit n of its flags is set if it serves use n. */
#define BRUME_USE_SURFACES 0u
#define BRUME_USE_VOLUMES 1u
#define BRUME_USE_FOG 2u
#define BRUME_USE_COUNT 3u

#define BRUME_LIGHT_IS_RECTANGLE 0x08u
#define BRUME_LIGHT_IS_TUBE 0x10u
#define BRUME_LIGHT_IS_TRACED 0x20u /* its shadows on opaque surfaces */
#define BRUME_LIGHT_PIERCES_MEDIA 0x40u
#define BRUME_LIGHT_IS_CHOOSY 0x80u
#define BRUME_LIGHT_PIERCES_SURFACES 0x100u

/* Suns come first in the frame's list, then the lamps that reach into the view, and then, if paths
 * are traced, the other lamps. */
BRUME_STRUCT(brume_gpu_light) {
    brume_vec3 position_relative;
    float radius;         /* a lamp's in metres; for a sun, the tangent of its angular radius */
    brume_vec3 direction; /* of travel */
    float inverse_range_squared;
    brume_vec3 intensity;
    brume_uint flags;
    /* A spot's falloff is the square of cosine * scale + offset, clamped. */
    float cone_scale, cone_offset;
    brume_uint first_map, map_count; /* among the frame's shadow maps */
    brume_vec3 up;
    brume_uint projector; /* a texture, or BRUME_NONE */
    brume_vec2 half_size_m;
    float projector_zoom; /* 1 / the tangent of its half angle; 0 if it is equirectangular */
    float bounds_radius_m;
    brume_vec3 bounds_center_relative; /* of a sphere around all that it lights */
    brume_uint first_chosen;           /* a count, and then that many ids */
    brume_uint first_volume_map, volume_map_count;
    brume_uint touched_volumes; /* volume n sets bit n % 32 */
    /* Of the lamps of one fire, which follow each other: its place among them in bits 0 and 1,
     * their count less one in the next two, and above that the bits of a distance from the first.
     */
    brume_uint siblings;
};
BRUME_BUFFER(brume_gpu_light, brume_gpu_light, 16);

BRUME_STRUCT(brume_light_counts) {
    brume_uint suns, in_view, all;
};

/* The one shadow ray that a pixel wants. */
BRUME_STRUCT(brume_ray_order) {
    brume_uint light; /* BRUME_NONE if it wants none */
    brume_uint nits;  /* that the light adds if nothing is in its way, as RGBE */
    brume_uint to_light;
};

BRUME_BUFFER(brume_ray_order, brume_ray_order, 4);

#define BRUME_CLUSTER_SLICES 32u
#define BRUME_MAX_LIGHTS_IN_VIEW (1u << 19)

/* Each tile has `tile_words`: a count, the list of its lamps, and then for each use and each depth
 * slice a mask over that list. An entry of the list holds a light in its low 19 bits, then its
 * first slice, its last, and its uses. */
BRUME_STRUCT(brume_cluster_grid) {
    brume_uvec2 tile_counts;
    brume_uint tile_shift; /* log2 of a tile's side in pixels */
    brume_uint tile_words, mask_start, mask_words;
    float slice_scale, slice_offset; /* applied to log2 of the depth */
    brume_uint is_used;              /* if not, every lamp is looked at everywhere */
};

#endif
