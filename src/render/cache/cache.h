/* The host's side of cache.glsl. It needs a pass graph, and nothing else of the renderer. */
#pragma once

#include "gpu/graph.h"
#include "render/cache/cache_layout.h"

typedef struct brume_cache_desc {
    uint32_t most_hits;   /* further ones are left out, as are those past BRUME_CACHE_MAX_HITS */
    uint32_t growth_bits; /* from 1 to 3: each level's edge is 2, 4 or 8 times the last's */
    uint32_t seed;        /* another in each frame */
    float
        dither_voxels; /* 1, or less where frames are averaged, since each has voxels of its own */
    bool keys_length;  /* hits are shared only among rays of about one length */
    brume_resource finest_m; /* a buffer that starts with the finest voxels' edge, as a float */
} brume_cache_desc;

/* It lasts for one frame. Its inputs point into it. */
typedef struct brume_cache {
    brume_cache_shape shape;
    brume_inputs inputs; /* cache.glsl */
} brume_cache;

void brume_cache_begin(brume_cache *cache, brume_graph *graph, const brume_cache_desc *desc);
/* Between the last pass that stores and the first that reads. */
void brume_cache_build(const brume_cache *cache, brume_graph *graph);
/* For a pass that names the cache but will not use it. */
void brume_cache_omit(brume_cache *cache);
