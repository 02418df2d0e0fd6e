/* Marching one cone through a distance field. Steps grow in proportion to the distance, so the
 * rate of sampling is steady in angle; only those that a sample proves empty are skipped. */
#ifndef BRUME_CONE_GLSL
#define BRUME_CONE_GLSL

#include "render/shared/math.glsl"

/* A cone's radius, and its shortest step, for each metre of its length. */
const float CONE_APERTURE = 0.04, CONE_STEP = 0.18;
/* A cone any nearer to its own surface would take that for an occluder. */
const float LEAST_CONE_COSINE = 0.14;

struct cone {
    float at, before; /* how far along it the next and the last sample lie */
    float clearance_before;
    float open_share;
};

cone begin_cone(float start, float apex_clearance, float open_share) {
    return cone(start, 0.0, apex_clearance, open_share);
}

/* A step that would pass through a surface ends on it instead, so no sheet is missed. Occlusion
 * fades out towards `reach`, so that it has no edge there. */
void advance_cone(inout cone along, float clearance, float opacity, float reach) {
    float hidden = saturate(1.25 - clearance / (CONE_APERTURE * along.at));
    float fade = saturate(4.0 * (1.0 - along.at / reach));
    float fall = along.clearance_before - clearance, run = along.at - along.before;
    /* A cone that draws away from its own surface would otherwise creep along it. */
    float step =
        clamp(fall < 0.0 ? 2.0 * clearance : 0.0, CONE_STEP * along.at, 2.5 * CONE_STEP * along.at);
    if (hidden < 1.0 && fall * step > clearance * run)
        step = clearance * run / fall;
    along = cone(along.at + max(clearance, step), along.at, clearance,
                 min(along.open_share, 1.0 - hidden * opacity * fade));
}

bool goes_on(cone along, float end) {
    return along.at < end && along.open_share > 0.01;
}

/* Of a spiral that covers the unit square evenly. */
vec2 spread_evenly(uint index, uint count, vec2 random) {
    return vec2((float(index) + random.x) / float(count), random.y + 0.618034 * float(index));
}

/* Around +Z, with a density of about z / pi. */
vec3 aim_cone(vec2 random) {
    return sample_cosine(
        vec2(min(random.x, 1.0 - LEAST_CONE_COSINE * LEAST_CONE_COSINE), random.y));
}

/* How far a surface has to rise to be clear of the field that stands for it, and how much that
 * field has to shrink if the surface is still inside it then. Coarse levels and billboards sink in.
 */
float lift_for(float distance_voxels) {
    return max(0.7 - distance_voxels, 0.0);
}

float shrinking_for(float lifted_distance_voxels) {
    float depth = max(-lifted_distance_voxels, 0.0);
    return depth + min(2.0 * depth, 1.0);
}

#endif
