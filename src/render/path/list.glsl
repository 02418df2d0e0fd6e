/* A list of paths to trace. */
#ifndef BRUME_LIST_GLSL
#define BRUME_LIST_GLSL

#include "render/path/path_layout.h"
#include "render/shared/rgbe.glsl"

uniform list_block {
    brume_path_output paths;
    brume_uint_output path_count; /* may be past the capacity */
    uint path_capacity, list_seed;
};

bool is_listed(uint index) {
    return index < min(path_count.at[0], path_capacity);
}

/* Its index, or BRUME_NONE if the list is full. A subgroup's paths stay together. */
uint append_path(brume_path path) {
    uvec4 appending = subgroupBallot(true);
    uint index = 0u;
    if (subgroupElect())
        index = atomicAdd(path_count.at[0], subgroupBallotBitCount(appending));
    index = subgroupBroadcastFirst(index) + subgroupBallotExclusiveBitCount(appending);
    if (index >= path_capacity)
        return BRUME_NONE;
    paths.at[index] = path;
    return index;
}

/* What its first hit reflects. */
vec3 reflected_along(brume_path path) {
    return unpack_rgbe(path.lit) + unpack_rgbe(path.tail);
}

#endif
