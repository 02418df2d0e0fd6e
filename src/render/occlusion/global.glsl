/* The global field: all occluders in clipmaps around the eye. */
#ifndef BRUME_GLOBAL_FIELD_GLSL
#define BRUME_GLOBAL_FIELD_GLSL

#include "render/occlusion/cone.glsl"
#include "render/occlusion/occlusion_layout.h"

uniform clipmaps_block {
    brume_clipmaps clipmaps;
};
uniform sampler3D global_field; /* the distance in voxels, and the nearest occluder's opacity */

/* Between two samples, a sheet's distance does not quite fall to zero. */
const float GLOBAL_SKIN_VOXELS = 0.12;

/* The finest that holds a point, and whose band is wide enough for a cone that has come that far.
 * It may be past the last. */
int clipmap_at(vec3 position, float travelled_m) {
    int exponent;
    frexp(max(largest(abs(position)) / clipmaps.radius_m,
              travelled_m * (CONE_STEP / BRUME_BAND_VOXELS) / clipmaps.voxel_m) +
              1e-6,
          exponent);
    return max(exponent, 0);
}

float voxel_m_of(int clipmap) {
    return ldexp(clipmaps.voxel_m, clipmap);
}

vec2 read_clipmap(int clipmap, vec3 position) {
    float side = float(clipmaps.side);
    vec3 voxels = ldexp(position / clipmaps.voxel_m + clipmaps.eye_voxels, ivec3(-clipmap));
    float slice = float(clipmap) * (side + 1.0) + 0.5 + side * fract((voxels.z - 0.5) / side);
    return textureLod(global_field,
                      vec3(voxels.xy / side, slice / (float(BRUME_CLIPMAPS) * (side + 1.0))), 0.0)
        .rg;
}

float global_radius_m() {
    return clipmaps.radius_m * float(1u << (BRUME_CLIPMAPS - 1u));
}

/* Where cones leave a surface or a medium, so that it does not occlude itself. */
struct cone_start {
    vec3 position;
    float shrinking_m;
};

cone_start start_in_global_field(vec3 position, vec3 normal) {
    int clipmap = min(clipmap_at(position, 0.0), int(BRUME_CLIPMAPS) - 1);
    position += normal * voxel_m_of(clipmap) * lift_for(read_clipmap(clipmap, position).x);
    return cone_start(position,
                      voxel_m_of(clipmap) * shrinking_for(read_clipmap(clipmap, position).x));
}

/* Lowers the share of a cone that is open by what lies beyond `from_m`. */
float trace_global_field(cone_start start, vec3 direction, float from_m, float open_share) {
    cone along = begin_cone(from_m, 0.0, open_share);
    while (goes_on(along, clipmaps.max_distance_m)) {
        vec3 position = start.position + along.at * direction;
        int clipmap = clipmap_at(position, along.at);
        if (clipmap >= int(BRUME_CLIPMAPS))
            break;
        vec2 found = read_clipmap(clipmap, position);
        advance_cone(along,
                     (found.x - GLOBAL_SKIN_VOXELS) * voxel_m_of(clipmap) + start.shrinking_m,
                     found.y, clipmaps.max_distance_m);
    }
    return along.open_share;
}

#endif
