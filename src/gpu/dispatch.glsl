/* The first include of every shader: the language, and which work is this thread's.
 * Groups are one-dimensional because some drivers form subgroups along x only. */
#ifndef BRUME_DISPATCH_GLSL
#define BRUME_DISPATCH_GLSL

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require
#ifdef RAY_QUERIES
#extension GL_EXT_ray_query : require
#endif

#include "base/shared_types.h"
#include "gpu/dispatch.h"

/* Define it before this include for another size. */
#ifndef GROUP_SIZE
#define GROUP_SIZE 64
#endif

layout(local_size_x = GROUP_SIZE) in;
layout(scalar) uniform;
layout(constant_id = 0) const uint VARIANT = 0;

/* The last row of groups may run past the end of the work, so check what these return. */
uint group_index() {
    return gl_WorkGroupID.y * BRUME_GROUPS_PER_ROW + gl_WorkGroupID.x;
}

uint thread_index() {
    return group_index() * GROUP_SIZE + gl_LocalInvocationIndex;
}

/* Runs of 8 threads cover 4x2 pixels and runs of 32 cover 8x4, so any subgroup stays compact. */
uvec2 pixel_of_lane(uint lane) {
    return uvec2((lane & 3u) | ((lane >> 2) & 4u), ((lane >> 2) & 3u) | ((lane >> 3) & 4u));
}

uvec2 pixel_in_group() {
    return pixel_of_lane(gl_LocalInvocationIndex);
}

ivec2 thread_pixel() {
    return ivec2(gl_WorkGroupID.xy * BRUME_GROUP_SIDE + pixel_in_group());
}

#endif
