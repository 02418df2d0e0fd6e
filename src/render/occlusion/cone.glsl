/* Marching one cone through a distance field. Steps grow in proportion to the distance, so the
 * rate of sampling is steady in angle; only those that a sample proves empty are skipped. */
#ifndef BRUME_CONE_GLSL
#define BRUME_CONE_GLSL

#include "render/shared/math.glsl"

/* A cone's radius, and its shortest step, for each metre of its length. */
const float CONE_APERTURE = 0.04, CONE_STEP = 0.18;
/* A cone any nearer to its own surface would take that for an occluder. */
const float LEAST_CONE_COSINE = 0.08;

struct cone {
    float at, before; /* how far along it the next and the last sample lie */
    float clearance_before;
    float descent; /* of the clearance, on the way to the last sample */
    float open_share;
};

cone begin_cone(float start, float apex_clearance, float open_share) {
    return cone(start, 0.0, apex_clearance, 0.0, open_share);
}

/* A cone that was heading for a surface may have stepped over it. The two samples' empty spheres
 * meet in a circle, which is as near as anything between them can be. */
float narrowest_clearance(cone along, float clearance) {
    float before = along.clearance_before, step = along.at - along.before;
    if (before >= 1.4 * along.descent * step)
        return clearance;
    float to_circle = max(0.5 * (step + (clearance - before) * (clearance + before) / step), 0.0);
    return sqrt(max(clearance * clearance - to_circle * to_circle, 0.0));
}

/* Occlusion fades out towards `reach`, so that it has no edge there. */
void advance_cone(inout cone along, float clearance, float opacity, float reach) {
    clearance = max(clearance, 0.0);
    float hidden =
        1.0 - saturate(narrowest_clearance(along, clearance) / (CONE_APERTURE * along.at));
    float fade = saturate(4.0 * (1.0 - along.at / reach));
    along = cone(along.at + max(clearance, CONE_STEP * along.at), along.at, clearance,
                 (along.clearance_before - clearance) / (along.at - along.before),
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
