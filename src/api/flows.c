#include "api/flows.h"

static void take_summaries(void *world, uint64_t serial, brume_channel channel,
                           const brume_brick_summary *summaries) {
    brume_world_take_summaries(world, serial, channel, summaries);
}

static bool report(brume_context *context) {
    return brume_renderer_report_flows(context->renderer, take_summaries, context->world,
                                       &context->error);
}

static bool run_next_steps(brume_context *context, brume_flow_request request, bool *is_behind) {
    brume_flow_orders orders;
    request.orders = &orders;
    request.snapshot = brume_world_order_flows(context->world, &orders, &context->error);
    const bool ran =
        request.snapshot && brume_renderer_run_flows(context->renderer, &request, &context->error);
    if (!ran)
        brume_world_restart_flows(context->world);
    *is_behind = orders.leaves_steps;
    brume_flow_orders_free(&orders);
    return ran;
}

bool brume_advance_flows(brume_context *context, brume_viewer viewer, bool serialize) {
    viewer.wants_occluders |= brume_world_has_colliding_fluids(context->world);
    brume_world_set_viewer(context->world, &viewer);
    const brume_flow_request request = {.orders = &(brume_flow_orders){.leaves_steps = false},
                                        .is_live = viewer.is_live,
                                        .serialize = serialize};
    if (!brume_world_has_fluids(context->world))
        return brume_renderer_run_flows(context->renderer, &request, &context->error);
    bool is_behind;
    do {
        if (!report(context) || !run_next_steps(context, request, &is_behind))
            return false;
    } while (is_behind && !viewer.is_live);
    return !viewer.waits || report(context);
}
