/* Sorts a declared graph's passes into waves, between which the barriers go. */
#include "gpu/graph_internal.h"

static bool conflict(brume_access access, brume_access other) {
    return access != other || access == BRUME_ACCESS_WRITE;
}

static uint32_t first_safe_wave(brume_graph *graph, const brume_graph_pass *pass) {
    const brume_graph_use *uses = brume_graph_uses_of(graph, pass);
    uint32_t wave = 0;
    for (size_t i = 0; i < pass->use_count; i++) {
        const uint32_t *ends = brume_graph_node_of(graph, uses[i].resource)->end_waves;
        for (brume_access other = 0; other < BRUME_ACCESS_COUNT; other++)
            wave = conflict(uses[i].access, other) ? BRUME_MAX(wave, ends[other]) : wave;
    }
    return wave;
}

static void note_uses(brume_graph *graph, const brume_graph_pass *pass) {
    const brume_graph_use *uses = brume_graph_uses_of(graph, pass);
    for (size_t i = 0; i < pass->use_count; i++) {
        brume_graph_node *node = brume_graph_node_of(graph, uses[i].resource);
        node->first_wave = node->end_wave ? BRUME_MIN(node->first_wave, pass->wave) : pass->wave;
        node->end_wave = BRUME_MAX(node->end_wave, pass->wave + 1);
        node->end_waves[uses[i].access] =
            BRUME_MAX(node->end_waves[uses[i].access], pass->wave + 1);
    }
}

/* A device may drain between a transfer and a dispatch, so a wave's transfers go together. */
static int compare_passes(const void *a, const void *b) {
    const brume_graph_pass *first = a, *second = b;
    if (first->wave != second->wave)
        return first->wave < second->wave ? -1 : 1;
    if (first->kind != second->kind)
        return first->kind > second->kind ? -1 : 1;
    return first->first_use < second->first_use ? -1 : 1;
}

void brume_graph_schedule(brume_graph *graph) {
    const bool overlaps = graph->mode == BRUME_GRAPH_OVERLAPPED;
    uint32_t open_wave = 0, end_wave = 0;
    for (size_t index = 0; index < graph->passes.count; index++) {
        brume_graph_pass *pass = &graph->passes.items[index];
        /* Shaders reach a driver's hierarchy by an address that they do not declare. */
        const bool is_alone =
            graph->mode == BRUME_GRAPH_SERIALIZED || pass->kind == BRUME_PASS_BUILD;
        /* Nearly all copies are for the host, where sooner would gain nothing. */
        if (pass->kind == BRUME_PASS_COPY && end_wave > open_wave)
            open_wave = end_wave - 1;
        pass->wave = is_alone ? end_wave : BRUME_MAX(open_wave, first_safe_wave(graph, pass));
        note_uses(graph, pass);
        end_wave = BRUME_MAX(end_wave, pass->wave + 1);
        /* What follows a slow pass fills the device while its last threads finish. */
        open_wave = is_alone ? end_wave : !overlaps || pass->is_slow ? pass->wave : open_wave;
    }
    if (overlaps && graph->passes.count > 1)
        qsort(graph->passes.items, graph->passes.count, sizeof *graph->passes.items,
              compare_passes);
}
