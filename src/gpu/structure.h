/* The driver's own hierarchies of triangles and of instances, on a device that has ray queries or
 * ray-tracing pipelines. Each is a storage. */
#pragma once

#include "gpu/graph.h"

bool brume_gpu_has_ray_queries(const brume_gpu *gpu);
bool brume_gpu_has_ray_pipelines(const brume_gpu *gpu);

/* As Vulkan lays it out. */
typedef struct brume_structure_instance {
    float rows[3][4];         /* invertible */
    uint32_t number_and_mask; /* the mask is the top byte */
    uint32_t flags;
    uint64_t structure; /* its address; 0 leaves the instance out */
} brume_structure_instance;

enum {
    /* Its hits need no shader's approval. */
    BRUME_INSTANCE_IS_OPAQUE = 4 << 24
};

typedef struct brume_structure_desc {
    uint64_t items; /* the address of three 32-bit indices a triangle, or of the instances */
    uint32_t count;
    uint64_t positions; /* three floats each; 0 for instances */
    uint32_t vertex_count;
    bool deforms; /* so it may be refitted */
} brume_structure_desc;

/* It is empty until it is built, from a description with the same counts. */
brume_storage *brume_structure_create(brume_gpu *gpu, const brume_structure_desc *desc);
uint64_t brume_structure_address(const brume_storage *structure);

typedef struct brume_structure_build {
    brume_storage *structure;
    brume_structure_desc desc;
    bool refits; /* it has been built, and only its positions have changed */
} brume_structure_build;

/* Runs after all the passes before it, and before all that follow. */
void brume_graph_build(brume_graph *graph, const char *name, const brume_structure_build *builds,
                       size_t count);
