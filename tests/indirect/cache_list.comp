#version 460
/* Stores a list of hits in the cache, or looks them up. */
#include "gpu/dispatch.glsl"

#include "cache_list_layout.h"
#include "render/cache/cache.glsl"

uniform list_block {
    test_hit_output hits;
    uint count, stores;
};

void main() {
    uint index = thread_index();
    if (index >= count)
        return;
    test_hit hit = hits.at[index];
    uint tag = cache_tag(hit.direction, hit.length_m, hit.kind, 0u);
    if (stores != 0u)
        cache_store(hit.position, tag, hit.radiance, hit.weight);
    else
        hit.level = cache_look_up(hit.position, tag, hit.footprint_m, hash(index), hit.radiance);
    hits.at[index] = hit;
}
