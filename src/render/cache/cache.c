#include "render/cache/cache.h"

#include "base/memory.h"

BRUME_SHADER(cache_link);
BRUME_SHADER(cache_fill);
BRUME_SHADER(cache_merge);

/* The coarsest voxels are about 2 to this power times the finest. */
enum {
    LADDER_BITS = 15
};

/* A hit has voxels of its own on about half of the levels, so this leaves the table half empty. */
static uint32_t count_slots(const brume_cache_shape *shape) {
    uint32_t count = 1024;
    while (count < shape->hit_capacity * shape->level_count)
        count *= 2;
    return count;
}

static void bind(brume_cache *cache, brume_resource finest_m, brume_resource counts,
                 brume_resource hits, brume_resource slots) {
    cache->inputs = (brume_inputs){
        .reads = {{"cache_finest_m", finest_m}},
        .writes = {{"cache_counts", counts}, {"cache_hits", hits}, {"cache_slots", slots}},
        .constants = {{"cache", BRUME_BYTES(cache->shape)}}};
}

void brume_cache_begin(brume_cache *cache, brume_graph *graph, const brume_cache_desc *desc) {
    brume_cache_shape *shape = &cache->shape;
    *shape = (brume_cache_shape){.hit_capacity = BRUME_MIN(desc->most_hits, BRUME_CACHE_MAX_HITS),
                                 .level_count = LADDER_BITS / desc->growth_bits + 1,
                                 .growth_bits = desc->growth_bits,
                                 .seed = 3 * desc->seed,
                                 .keys_length = desc->keys_length,
                                 .dither_voxels = desc->dither_voxels};
    shape->slot_mask = count_slots(shape) - 1;
    const brume_cache_counts none = {0};
    const brume_resource slots =
        brume_graph_buffer(graph, sizeof(brume_uvec2) * count_slots(shape));
    brume_graph_fill(graph, "gi.cache", slots, 0);
    bind(cache, desc->finest_m, brume_graph_data(graph, BRUME_BYTES(none)),
         brume_graph_buffer(graph, sizeof(brume_cache_hit) * shape->hit_capacity), slots);
}

void brume_cache_omit(brume_cache *cache) {
    const brume_resource none = {0};
    cache->shape = (brume_cache_shape){0};
    bind(cache, none, none, none, none);
}

void brume_cache_build(const brume_cache *cache, brume_graph *graph) {
    const brume_cache_shape *shape = &cache->shape;
    uint32_t level = 0;
    brume_pass_desc pass = {
        .name = "gi.cache",
        .shader = &brume_shader_cache_link,
        .shared = {&cache->inputs},
        .writes = {{"voxels",
                    brume_graph_buffer(graph, sizeof(brume_cache_voxel) * shape->hit_capacity *
                                                  shape->level_count)}},
        .constants = {{"merged_level", BRUME_BYTES(level)}},
        .threads = shape->hit_capacity,
    };
    brume_graph_compute(graph, &pass);
    pass.shader = &brume_shader_cache_fill;
    brume_graph_compute(graph, &pass);
    pass.shader = &brume_shader_cache_merge;
    for (; level < shape->level_count; level++)
        brume_graph_compute(graph, &pass);
}
