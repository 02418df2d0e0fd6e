/* How a box stands to a viewer. It is asked of every group in every frame, so it has no branches.
 */
#pragma once

#include "format/float4.h"
#include "world/world.h"

/* A lane for each side of the view. A point p, relative to the eye, is inside where
 * dot(inwards, p) + offset >= 0. */
typedef struct brume_sight {
    brume_dvec3 eye;
    brume_float4 inwards[3], offsets;
    brume_vec3 forward;
    float focal_px;
    bool orthographic;
} brume_sight;

brume_sight brume_sight_of(const brume_viewer *viewer);

typedef struct brume_sighting {
    float distance_m; /* 0 inside the box */
    bool is_in_view;  /* some of it, once it has grown by the margin */
} brume_sighting;

static inline brume_sighting brume_sight_box(const brume_sight *sight, brume_dvec3 center,
                                             brume_vec3 half_size, float margin_m) {
    brume_float4 heights = sight->offsets;
    float squared = 0, depth_m = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float offset = (float)(center.raw[axis] - sight->eye.raw[axis]);
        const float gap = fabsf(offset) - half_size.raw[axis], outside = (gap + fabsf(gap)) / 2;
        const brume_float4 inwards = sight->inwards[axis];
        squared += outside * outside;
        depth_m += sight->forward.raw[axis] * offset +
                   fabsf(sight->forward.raw[axis]) * (half_size.raw[axis] + margin_m);
        heights += inwards * offset +
                   brume_float4_max(inwards, -inwards) * (half_size.raw[axis] + margin_m);
    }
    const brume_int4 is_inside = heights >= 0;
    return (brume_sighting){sqrtf(squared), is_inside[0] & is_inside[1] & is_inside[2] &
                                                is_inside[3] & (depth_m >= 0)};
}
