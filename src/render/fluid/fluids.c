#include "format/dense_frame.h"
#include "render/internal.h"

static void release(void *item) {
    brume_resident_fluid *fluid = item;
    brume_fluid_state_free(&fluid->state);
    for (size_t channel = 0; channel < BRUME_COUNT(fluid->channels); channel++)
        brume_fluid_bricks_free(&fluid->channels[channel]);
}

brume_resident_fluid *brume_fluids_find(const brume_fluids *fluids, uint64_t serial) {
    for (size_t index = 0; index < fluids->residents.count; index++)
        if (fluids->residents.items[index].serial == serial)
            return fluids->residents.items[index].item;
    return NULL;
}

void brume_fluids_free(brume_fluids *fluids) {
    brume_graph_destroy(fluids->graph);
    brume_residents_free(&fluids->residents, release);
    brume_storage_destroy(fluids->download);
    free(fluids->times.items);
    *fluids = (brume_fluids){0};
}

static bool wait_for_steps(brume_fluids *fluids, brume_error *error) {
    if (!fluids->is_running)
        return true;
    fluids->is_running = false;
    brume_graph_times times;
    if (!brume_graph_wait(fluids->graph, &times, error))
        return false;
    fluids->times.count = 0;
    for (size_t index = 0; fluids->is_timed && index < times.pass_count; index++)
        brume_array_push(&fluids->times, times.passes[index]);
    return true;
}

bool brume_renderer_report_flows(brume_renderer *renderer, brume_summary_function *report,
                                 void *user, brume_error *error) {
    brume_fluids *fluids = &renderer->fluids;
    if (!wait_for_steps(fluids, error))
        return false;
    for (size_t index = 0; index < fluids->residents.count; index++) {
        const brume_resident *resident = &fluids->residents.items[index];
        brume_fluid_bricks *channels = ((brume_resident_fluid *)resident->item)->channels;
        for (brume_channel channel = 0; channel <= BRUME_CHANNEL_FLAME; channel++) {
            if (channels[channel].has_news)
                report(user, resident->serial, channel,
                       brume_storage_contents(channels[channel].summaries));
            channels[channel].has_news = false;
        }
    }
    return true;
}

static brume_graph *begin_graph(brume_renderer *renderer, bool serialize) {
    brume_fluids *fluids = &renderer->fluids;
    if (!fluids->graph)
        fluids->graph = brume_graph_create(renderer->gpu);
    brume_graph_begin(fluids->graph, serialize ? BRUME_GRAPH_SERIALIZED : BRUME_GRAPH_IN_ORDER);
    fluids->is_running = true;
    return fluids->graph;
}

static void carry_out(brume_renderer *renderer, const brume_frame *frame,
                      const brume_flow_order *order) {
    brume_resident_fluid *fluid = brume_fluids_find(&renderer->fluids, order->serial);
    brume_stepper solver = {
        .gpu = frame->gpu, .graph = frame->graph, .order = order, .state = &fluid->state};
    const bool follows_scene = order->step_count || !fluid->state.matter;
    brume_solver_begin(&solver, follows_scene ? &renderer->occluders : NULL, frame->snapshot);
    for (uint32_t step = 0; step < order->step_count; step++)
        brume_solver_step(&solver, step);
    for (brume_channel channel = 0; channel <= BRUME_CHANNEL_FLAME; channel++)
        if (order->channels & 1U << channel)
            brume_solver_pack(&solver, channel, &fluid->channels[channel]);
}

/* An order for a fluid that does not run has no physics. */
static bool has_work(const brume_fluids *fluids, const brume_flow_order *order) {
    return order->step_count || order->channels ||
           (order->physics.counts.x && !brume_fluids_find(fluids, order->serial)->state.matter);
}

bool brume_renderer_run_flows(brume_renderer *renderer, const brume_flow_request *request,
                              brume_error *error) {
    brume_fluids *fluids = &renderer->fluids;
    const brume_flow_order *first = request->orders->list.items;
    const size_t count = request->orders->list.count;
    bool works = false, collides = false;
    for (size_t index = 0; index < count; index++) {
        brume_resident_fluid *fluid =
            brume_residents_want(&fluids->residents, first[index].serial, sizeof *fluid);
        fluid->latest =
            (brume_flow_order){.physics = first[index].physics, .lead = first[index].lead};
        works |= has_work(fluids, &first[index]);
        collides |= has_work(fluids, &first[index]) && first[index].collides;
    }
    brume_residents_sweep(&fluids->residents, release);
    if (!works)
        return true;
    if (!wait_for_steps(fluids, error) || !brume_occluders_check(request->snapshot, error))
        return false;
    const brume_frame frame = {.gpu = renderer->gpu,
                               .graph = begin_graph(renderer, request->serialize),
                               .snapshot = request->snapshot};
    fluids->is_timed = !request->orders->leaves_steps || request->is_live;
    if (collides)
        brume_occluders_update(&renderer->occluders, &frame);
    for (size_t index = 0; index < count; index++)
        if (has_work(fluids, &first[index]))
            carry_out(renderer, &frame, &first[index]);
    return brume_graph_submit(frame.graph, error);
}

const float *brume_renderer_read_flow(brume_renderer *renderer, uint64_t serial, float speed_scale,
                                      brume_error *error) {
    brume_fluids *fluids = &renderer->fluids;
    brume_resident_fluid *fluid = brume_fluids_find(fluids, serial);
    if (!wait_for_steps(fluids, error))
        return NULL;
    brume_stepper solver = {.gpu = renderer->gpu,
                            .graph = begin_graph(renderer, false),
                            .order = &fluid->latest,
                            .state = &fluid->state};
    const uint64_t bytes =
        brume_cell_count(fluid->latest.physics.counts) * BRUME_DENSE_FRAME_FLOATS * sizeof(float);
    if (!fluids->download || brume_storage_describe(fluids->download)->bytes != bytes) {
        brume_storage_destroy(fluids->download);
        fluids->download = brume_storage_create(
            renderer->gpu, &(brume_storage_desc){.bytes = bytes, .placing = BRUME_FOR_DOWNLOAD});
    }
    brume_solver_begin(&solver, NULL, NULL);
    brume_solver_export(&solver, speed_scale, fluids->download);
    return brume_graph_submit(solver.graph, error) && wait_for_steps(fluids, error)
               ? brume_storage_contents(fluids->download)
               : NULL;
}
