/* The pool that graphs borrow transient storage from. Frames run one after another on the device,
 * so all graphs share it. Transients whose waves do not meet share a storage, and a large buffer
 * holds several small ones at once. */
#include "gpu/graph_internal.h"

enum {
    TENANT_ALIGNMENT = 256
};

#define NO_ROOM UINT64_MAX

/* A buffer may be up to twice as large as asked, so that sizes that vary still find one. */
static bool suits(const brume_storage_desc *have, const brume_storage_desc *want) {
    if (have->format == BRUME_FORMAT_BUFFER && want->format == BRUME_FORMAT_BUFFER)
        return have->bytes >= want->bytes && have->bytes / 2 <= want->bytes;
    return brume_storage_desc_equal(have, want);
}

/* Where the node could lie in that storage, or NO_ROOM. */
static uint64_t find_offset(const brume_graph *graph, const brume_transient *host,
                            const brume_graph_node *node) {
    const brume_storage_desc *have = &host->storage->desc;
    if (have->format != node->desc.format)
        return NO_ROOM;
    /* Validation knows only the ends of whole buffers. */
    const bool takes_many =
        have->format == BRUME_FORMAT_BUFFER && host->tenant && !graph->gpu->is_instrumented;
    if (!takes_many && !suits(have, &node->desc))
        return NO_ROOM;
    uint64_t offset = 0;
    for (const brume_graph_node *other = host->tenant; other; other = other->next_tenant) {
        if (other->first_wave >= node->end_wave || node->first_wave >= other->end_wave)
            continue;
        offset =
            BRUME_MAX(offset, brume_round_up(other->offset + other->desc.bytes, TENANT_ALIGNMENT));
        if (!takes_many || offset >= have->bytes)
            return NO_ROOM;
    }
    return offset + node->desc.bytes <= have->bytes ? offset : NO_ROOM;
}

/* One that is in use already, if it can be, so that the others fall idle. */
static brume_transient *find_host(brume_graph *graph, brume_graph_node *node) {
    brume_transient *unused = NULL;
    for (size_t i = 0; i < graph->gpu->transients.count; i++) {
        brume_transient *host = &graph->gpu->transients.items[i];
        const uint64_t offset = find_offset(graph, host, node);
        if (offset != NO_ROOM && host->tenant) {
            node->offset = offset;
            return host;
        }
        if (offset != NO_ROOM &&
            (!unused || host->storage->desc.bytes < unused->storage->desc.bytes))
            unused = host;
    }
    return unused;
}

static void lend_to(brume_graph *graph, brume_graph_node *node) {
    brume_gpu *gpu = graph->gpu;
    brume_transient *host = find_host(graph, node);
    if (!host) {
        brume_array_push(&gpu->transients,
                         (brume_transient){.storage = brume_storage_create(gpu, &node->desc)});
        host = &gpu->transients.items[gpu->transients.count - 1];
    }
    node->storage = host->storage;
    node->next_tenant = host->tenant;
    host->tenant = node;
    host->last_frame = gpu->frame_count;
}

/* Equals go in the order of their waves, which needs the fewest storages. */
static int larger_first(const void *a, const void *b) {
    const brume_graph_node *first = *(brume_graph_node *const *)a,
                           *second = *(brume_graph_node *const *)b;
    if (first->desc.bytes != second->desc.bytes)
        return first->desc.bytes > second->desc.bytes ? -1 : 1;
    if (first->first_wave != second->first_wave)
        return first->first_wave < second->first_wave ? -1 : 1;
    return first < second ? -1 : 1;
}

void brume_transients_lend(brume_graph *graph) {
    brume_graph_node **used = brume_allocate(graph->nodes.count, sizeof(brume_graph_node *));
    size_t count = 0;
    for (size_t i = 0; i < graph->nodes.count; i++)
        if (graph->nodes.items[i].transient && graph->nodes.items[i].end_wave)
            used[count++] = &graph->nodes.items[i];
    qsort(used, count, sizeof(brume_graph_node *), larger_first);
    for (size_t i = 0; i < graph->gpu->transients.count; i++)
        graph->gpu->transients.items[i].tenant = NULL;
    for (size_t i = 0; i < count; i++)
        lend_to(graph, used[i]);
    free(used);
}

void brume_transients_trim(brume_gpu *gpu, uint64_t idle_frames) {
    size_t kept = 0;
    for (size_t i = 0; i < gpu->transients.count; i++) {
        const brume_transient transient = gpu->transients.items[i];
        if (gpu->frame_count - transient.last_frame < idle_frames)
            gpu->transients.items[kept++] = transient;
        else
            brume_storage_destroy(transient.storage);
    }
    gpu->transients.count = kept;
}

void brume_gpu_drop_transients(brume_gpu *gpu) {
    brume_transients_trim(gpu, 0);
    brume_queue_wait(gpu, brume_queue_submit(gpu));
}
