/* What a declared graph's passes may overlap with, and the storage of its transients. */
#include "gpu/graph_internal.h"

bool brume_pass_has_hazard(brume_graph *graph, const brume_graph_pass *pass, brume_queue record,
                           uint64_t epoch) {
    const brume_graph_use *uses = brume_graph_uses_of(graph, pass);
    for (size_t i = 0; i < pass->use_count; i++) {
        const brume_hazards *past =
            &brume_graph_storage_of(graph, uses[i].resource)->hazards[record];
        if (past->written_epoch == epoch || (uses[i].written && past->read_epoch == epoch))
            return true;
    }
    return false;
}

void brume_pass_note_uses(brume_graph *graph, const brume_graph_pass *pass, brume_queue record,
                          uint64_t epoch) {
    const brume_graph_use *uses = brume_graph_uses_of(graph, pass);
    for (size_t i = 0; i < pass->use_count; i++) {
        brume_hazards *past = &brume_graph_storage_of(graph, uses[i].resource)->hazards[record];
        *(uses[i].written ? &past->written_epoch : &past->read_epoch) = epoch;
    }
}

static void borrow_transients(brume_graph *graph, size_t index) {
    const brume_graph_pass *pass = &graph->passes.items[index];
    for (size_t i = 0; i < pass->use_count; i++) {
        brume_graph_node *node =
            brume_graph_node_of(graph, brume_graph_uses_of(graph, pass)[i].resource);
        if (!node->storage) {
            node->storage = brume_transient_borrow(graph->gpu, &node->desc);
            node->first_pass = index;
        }
        if (pass->queue == BRUME_SIDE_QUEUE)
            node->last_pass = graph->passes.count;
    }
}

/* Those of the pass at `index` that are held up to `last_pass`. */
static void return_transients(brume_graph *graph, size_t index, size_t last_pass) {
    const brume_graph_pass *pass = &graph->passes.items[index];
    for (size_t i = 0; i < pass->use_count; i++) {
        const brume_graph_node *node =
            brume_graph_node_of(graph, brume_graph_uses_of(graph, pass)[i].resource);
        if (node->transient && node->last_pass == last_pass)
            brume_transient_return(graph->gpu, node->storage);
    }
}

/* A transient holds its storage from its first pass to its last. Those of the side queue hold it
 * throughout, or sharing it would make one queue wait for the other. */
static void assign_transients(brume_graph *graph) {
    for (size_t i = 0; i < graph->passes.count; i++)
        if (graph->passes.items[i].queue == BRUME_SIDE_QUEUE)
            borrow_transients(graph, i);
    for (size_t i = 0; i < graph->passes.count; i++) {
        borrow_transients(graph, i);
        return_transients(graph, i, i);
    }
    for (size_t i = 0; i < graph->passes.count; i++)
        if (graph->passes.items[i].queue == BRUME_SIDE_QUEUE)
            return_transients(graph, i, graph->passes.count);
}

/* From one end: how many passes there are before a main one that conflicts with a side one on the
 * way. */
static size_t count_independent(brume_graph *graph, bool backwards) {
    const uint64_t epoch = ++graph->gpu->barrier_epoch;
    size_t done = 0;
    for (; done < graph->passes.count; done++) {
        const brume_graph_pass *pass =
            &graph->passes.items[backwards ? graph->passes.count - 1 - done : done];
        if (pass->queue == BRUME_SIDE_QUEUE)
            brume_pass_note_uses(graph, pass, BRUME_SIDE_QUEUE, epoch);
        else if (brume_pass_has_hazard(graph, pass, BRUME_SIDE_QUEUE, epoch))
            break;
    }
    return done;
}

brume_overlap brume_graph_schedule(brume_graph *graph) {
    assign_transients(graph);
    const brume_overlap overlap = {graph->passes.count - count_independent(graph, true),
                                   count_independent(graph, false)};
    bool is_used[BRUME_QUEUE_COUNT] = {false, false};
    for (size_t i = 0; i < graph->passes.count; i++) {
        const brume_queue queue = graph->passes.items[i].queue;
        is_used[queue] |= queue == BRUME_SIDE_QUEUE || (i >= overlap.fork && i < overlap.join);
    }
    if (is_used[BRUME_MAIN_QUEUE] && is_used[BRUME_SIDE_QUEUE])
        return overlap;
    for (size_t i = 0; i < graph->passes.count; i++)
        graph->passes.items[i].queue = BRUME_MAIN_QUEUE;
    return (brume_overlap){0};
}
