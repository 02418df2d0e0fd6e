/* A graph between its declaration (graph.c) and its execution (execute.c). */
#pragma once

#include "gpu/internal.h"
#include "gpu/structure.h"

typedef enum brume_access {
    BRUME_ACCESS_READ,
    BRUME_ACCESS_TALLY,
    BRUME_ACCESS_WRITE,
    BRUME_ACCESS_COUNT,
} brume_access;

typedef struct brume_graph_node {
    brume_storage_desc desc;
    brume_storage *storage; /* of a transient: null until the graph is submitted */
    bool transient;
    uint32_t first_wave, end_wave;              /* of its uses; an end is one past the last, or 0 */
    uint32_t end_waves[BRUME_ACCESS_COUNT];     /* for each kind of use */
    uint64_t offset;                            /* of a transient buffer in its storage */
    const struct brume_graph_node *next_tenant; /* of that storage */
} brume_graph_node;

typedef struct brume_graph_use {
    brume_resource resource;
    brume_access access;
} brume_graph_use;

/* What one slot of a pass's shader gets. */
typedef struct brume_graph_argument {
    brume_resource resource;
    size_t uniform_offset; /* of a block or a member */
} brume_graph_argument;

typedef enum brume_pass_kind {
    BRUME_PASS_COMPUTE,
    BRUME_PASS_FILL,
    BRUME_PASS_COPY,
    BRUME_PASS_BUILD,
} brume_pass_kind;

typedef struct brume_graph_pass {
    const char *name;
    brume_pass_kind kind;
    uint32_t wave; /* the passes of one wave may run at once */
    uint32_t start_timestamp, end_timestamp;
    size_t first_use, use_count;
    size_t first_argument;
    const brume_shader *shader;
    size_t pipeline;
    uint32_t groups[3];
    bool is_slow;
    size_t first_build, build_count;
    brume_resource source; /* of a copy, or of an indirect dispatch's counts */
    uint64_t source_offset;
    brume_resource target; /* of a fill or a copy; the scratch of builds */
    uint32_t fill_word;
} brume_graph_pass;

struct brume_graph {
    brume_gpu *gpu;
    brume_graph_mode mode;
    BRUME_ARRAY(brume_graph_node) nodes;
    BRUME_ARRAY(brume_graph_pass) passes;
    BRUME_ARRAY(brume_graph_use) uses;
    BRUME_ARRAY(brume_graph_argument) arguments;
    BRUME_ARRAY(brume_structure_build) builds;
    brume_writer uniforms;
    brume_storage *uniform_buffer;
    BRUME_ARRAY(brume_storage *) data_buffers; /* kept from frame to frame, in order of use */
    size_t data_buffers_used;

    VkQueryPool timestamps;
    uint32_t timestamp_capacity, timestamp_count;
    uint64_t recorded_groups; /* since the last submission */
    uint64_t ticket;
    BRUME_ARRAY(brume_pass_time) times;
};

static inline brume_graph_node *brume_graph_node_of(brume_graph *graph, brume_resource resource) {
    return &graph->nodes.items[resource.id - 1];
}

static inline brume_storage *brume_graph_storage_of(brume_graph *graph, brume_resource resource) {
    return brume_graph_node_of(graph, resource)->storage;
}

static inline uint64_t brume_graph_address_of(brume_graph *graph, brume_resource buffer) {
    const brume_graph_node *node = brume_graph_node_of(graph, buffer);
    return node->storage->address + node->offset;
}

static inline const brume_graph_use *brume_graph_uses_of(const brume_graph *graph,
                                                         const brume_graph_pass *pass) {
    return graph->uses.items + pass->first_use;
}

/* graph.c */
brume_graph_pass *brume_graph_add_pass(brume_graph *graph, const char *name, brume_pass_kind kind);
/* By the latest pass. */
void brume_graph_add_use(brume_graph *graph, brume_resource resource, brume_access access);

/* structure.c */
void brume_record_builds(brume_graph *graph, const brume_graph_pass *pass);

/* schedule.c */
/* Gives each pass its wave and each node its span of them, and sorts the passes by wave. */
void brume_graph_schedule(brume_graph *graph);

/* transients.c */
/* Gives storage to the transients of a scheduled graph. */
void brume_transients_lend(brume_graph *graph);
