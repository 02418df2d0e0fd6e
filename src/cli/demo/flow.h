/* Looping animations of a field whose detail drifts along +y. */
#pragma once

#include "cli/demo/scene.h"

typedef struct demo_flow {
    const char *label;
    /* Four numbers of noise that repeat every `period_m` along y. They are computed only once. */
    vec4s (*detail_at)(vec3s point);
    float (*value_at)(vec3s point, vec4s detail);
    bool is_flame;
    vec3s corner, size_m;
    float period_m, period_seconds;
    /* A few frames are enough, since they are blended along the drift. */
    uint32_t frame_count, voxels_a_frame;
} demo_flow;

/* Takes a descriptor with no `struct_size`, `label`, `grid`, `fps`, `loop` or `blend`. */
void demo_add_flow(demo_scene *scene, const demo_flow *flow, brume_volume_desc desc);
