/* The threads of a subgroup search a list of occluders together: each tests one against a region,
 * and then they all go through those that passed. Every thread must take part. */
#ifndef BRUME_SEARCH_GLSL
#define BRUME_SEARCH_GLSL

#include "render/occlusion/fields.glsl"

struct occluder_search {
    brume_uint_buffer list; /* its length comes first */
    uint next, end;
    brume_gpu_position origin;
    brume_region region;
    float reach_m;
    uint own;
    brume_region own_bounds;
    uvec2 passed;
};

occluder_search begin_search(brume_uint_buffer lists, uint list, uint list_words,
                             brume_gpu_position origin, brume_region region, float reach_m) {
    uint first = list * list_words;
    return occluder_search(lists, first + 1u, first + min(1u + lists.at[first], list_words), origin,
                           region, reach_m, 0u, region, uvec2(0));
}

bool find_next(inout occluder_search search, out uint index, out brume_region bounds) {
    while (search.passed == uvec2(0)) {
        if (search.next >= search.end)
            return false;
        uint entry = search.next + gl_SubgroupInvocationID;
        search.own = search.list.at[min(entry, search.end - 1u)];
        search.own_bounds = bounds_of(search.own, search.origin);
        float gap_m = gap_between(search.own_bounds, search.region);
        search.passed = subgroupBallot(entry < search.end && gap_m <= search.reach_m).xy;
        search.next += min(gl_SubgroupSize, GROUP_SIZE);
    }
    uint lane = subgroupBallotFindLSB(uvec4(search.passed, 0, 0));
    search.passed &= lane < 32u ? uvec2(search.passed.x - 1u, ~0u) : uvec2(0, search.passed.y - 1u);
    index = subgroupShuffle(search.own, lane);
    bounds = brume_region(subgroupShuffle(search.own_bounds.center, lane),
                          subgroupShuffle(search.own_bounds.half_size_m, lane));
    return true;
}

#endif
