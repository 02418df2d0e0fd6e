#include "world/fluid/flow.h"

#include "format/brick.h"
#include "world/fluid/emitter.h"
#include "world/fluid/orders.h"
#include "world/fluid/physics.h"
#include "world/fluid/summaries.h"
#include "world/showing.h"
#include "world/state.h"

#include <math.h>

enum {
    MOST_LIVE_STEPS = 2
};

/* Keeps k / rate, rounded either way, on step k. */
static const double STEP_MARGIN = 1e-4;
/* The summaries may be a few steps old, in which smoke can have thickened by this much. */
static const float PEAK_MARGIN = 1.25f;

void brume_flow_clear(brume_flow *flow) {
    brume_loaded_frame_free(flow->frame);
    for (brume_channel channel = 0; channel < BRUME_CHANNEL_COUNT; channel++)
        free(flow->summaries[channel]);
    *flow = (brume_flow){0};
}

void brume_flow_hand_over(brume_world *world, brume_volume from, brume_volume to) {
    brume_volume_object *giver = brume_handles_peek(&world->handles, from.id);
    brume_volume_object *taker = brume_handles_peek(&world->handles, to.id);
    if (!giver || !taker)
        return;
    brume_flow_clear(&taker->flow);
    taker->flow = giver->flow;
    giver->flow = (brume_flow){0};
}

static double due_steps(const brume_world *world, const brume_volume_object *volume) {
    const double own_seconds = (world->seconds - volume->desc.start_seconds) * volume->desc.speed;
    const double steps = fmax(own_seconds * volume->grid->fluid->steps_per_second, 0);
    return fabs(steps - round(steps)) < STEP_MARGIN ? round(steps) : steps;
}

bool brume_flow_runs(const brume_world *world, const brume_volume_object *volume) {
    const brume_affine world_from_grid = brume_volume_world_from_grid(volume, world->seconds);
    return !volume->desc.hidden && brume_affine_invert(&world_from_grid, &(brume_affine){0});
}

double brume_flow_lag_seconds(const brume_world *world, const brume_volume_object *volume) {
    if (!volume->grid->fluid || !brume_flow_runs(world, volume))
        return 0;
    return fabs(floor(due_steps(world, volume)) - volume->flow.step_count) /
           volume->grid->fluid->steps_per_second;
}

static bool has_fluid(const brume_world *world, bool must_collide) {
    BRUME_EACH(const brume_volume_object, volume, world, BRUME_KIND_VOLUME) {
        if (volume->grid->fluid && !(must_collide && volume->grid->fluid->ignores_scene))
            return true;
    }
    return false;
}

bool brume_world_has_fluids(const brume_world *world) {
    return has_fluid(world, false);
}

bool brume_world_has_colliding_fluids(const brume_world *world) {
    return has_fluid(world, true);
}

static void start(brume_world *world, brume_volume_object *volume) {
    brume_flow_clear(&volume->flow);
    brume_loaded_frame *loaded = volume->flow.frame = brume_allocate(1, sizeof *loaded);
    loaded->serial = brume_world_take_serials(world, 1);
    world->changes |= BRUME_CHANGE_ANY;
    loaded->frame.bounds = volume->grid->bvol.description.bounds;
}

static void refresh_channel(brume_flow *flow, brume_channel channel) {
    brume_brick_grid *grid = &flow->frame->frame.channels[channel];
    const brume_brick_summary *summaries = flow->summaries[channel];
    if (channel == BRUME_CHANNEL_DENSITY)
        grid->max_value = PEAK_MARGIN * fmaxf(brume_summaries_peak(summaries, grid),
                                              fmaxf(flow->greatest_emitted, 1e-3f));
    free(flow->frame->moments[channel]);
    flow->frame->moments[channel] = brume_summaries_moments(summaries, grid);
}

static void show_channel(brume_volume_object *volume, brume_channel channel) {
    brume_brick_grid *grid = &volume->flow.frame->frame.channels[channel];
    if (grid->bits)
        return;
    const brume_bvol_channel *described = &volume->grid->bvol.description.channels[channel];
    const brume_ivec3 counts = brume_fluid_shape_of(volume->grid->fluid).counts;
    *grid = (brume_brick_grid){.volume_from_voxel = described->volume_from_voxel,
                               .bits = described->bits,
                               .component_count = 1,
                               .value_scale = 1,
                               .max_value = described->statistics.max_value};
    for (int axis = 0; axis < 3; axis++)
        grid->cell_counts.raw[axis] = (uint32_t)counts.raw[axis] / BRUME_BRICK_SPAN + 1;
    grid->brick_count = (uint32_t)brume_brick_grid_cell_count(grid);
    refresh_channel(&volume->flow, channel);
}

static void order_jets(const brume_world *world, brume_volume_object *volume,
                       brume_flow_order *order) {
    const double step_seconds = 1 / volume->grid->fluid->steps_per_second;
    volume->flow.greatest_emitted = 0;
    BRUME_EACH(const brume_emitter_object, emitter, world, BRUME_KIND_EMITTER) {
        for (uint32_t step = 0; emitter->fluid == volume->grid && step < order->step_count;
             step++) {
            const brume_fluid_moment moment = {
                (order->first_step + step) * step_seconds,
                step_seconds,
                {(double)step / order->step_count, (step + 1.0) / order->step_count}};
            brume_fluid_jet jet;
            if (!brume_emitter_jet(emitter, &moment, &jet))
                continue;
            brume_array_push(&order->jets[step], jet);
            volume->flow.greatest_emitted = fmaxf(volume->flow.greatest_emitted, jet.amounts.x);
        }
    }
}

static void order_bricks(brume_world *world, const brume_showing *showing,
                         brume_flow_order *order) {
    brume_flow *flow = &showing->volume->flow;
    const double shown = (double)flow->step_count + order->lead;
    if (shown == flow->shown_steps && showing->channels == flow->shown_channels)
        return;
    order->channels = flow->shown_channels = showing->channels;
    flow->shown_steps = shown;
    for (brume_channel channel = 0; channel < BRUME_CHANNEL_COUNT; channel++)
        if (order->channels & BRUME_CHANNEL_BIT(channel))
            show_channel(showing->volume, channel);
    world->changes |= BRUME_CHANGE_ANY;
}

/* Smoke that started before the walls had their fields would be through them for good. */
static bool awaits_walls(const brume_world *world, const brume_volume_object *volume) {
    return !volume->grid->fluid->ignores_scene && volume->flow.step_count == 0 &&
           (world->pending.count || world->occlusion.blockers.library.pending.count);
}

static bool order_steps(brume_world *world, brume_volume_object *volume, brume_flow_orders *orders,
                        brume_error *error) {
    brume_flow *flow = &volume->flow;
    const double due = due_steps(world, volume);
    if (!flow->frame || floor(due) < flow->step_count)
        start(world, volume);
    const double behind = floor(due) - flow->step_count;
    if (behind > BRUME_MAX_FLUID_STEPS && !world->viewer.is_live)
        return brume_fail(error, BRUME_ERROR_LIMIT,
                          "%s: this moment is %.0f steps of its fluid away; the limit is %d",
                          volume->object.label, behind, BRUME_MAX_FLUID_STEPS);
    brume_flow_order order = {.serial = flow->frame->serial, .first_step = flow->step_count};
    brume_showing showing;
    const bool shows = brume_showing_begin(world, volume, &showing);
    if (brume_flow_runs(world, volume) && !awaits_walls(world, volume)) {
        brume_fluid_order_physics(volume->grid->fluid, &showing.world_from_grid, &order);
        order.step_count = (uint32_t)fmin(behind, world->viewer.is_live ? MOST_LIVE_STEPS
                                                                        : BRUME_MAX_ORDERED_STEPS);
        flow->step_count += order.step_count;
        order.lead = order.step_count == behind ? (float)(due - floor(due)) : 0;
        orders->leaves_steps |= order.step_count < behind;
        if (order.step_count)
            order_jets(world, volume, &order);
        if (shows && (order.step_count == behind || world->viewer.is_live))
            order_bricks(world, &showing, &order);
    }
    brume_array_push(&orders->list, order);
    return true;
}

static void note_feeding(brume_world *world, const brume_grid_resource *fluid) {
    BRUME_EACH(brume_emitter_object, emitter, world, BRUME_KIND_EMITTER) {
        if (emitter->fluid == fluid)
            memcpy(emitter->fed_position, emitter->desc.position, sizeof emitter->fed_position);
    }
}

const brume_snapshot *brume_world_order_flows(brume_world *world, brume_flow_orders *orders,
                                              brume_error *error) {
    *orders = (brume_flow_orders){0};
    const brume_snapshot *snapshot = brume_stage_update(world, error);
    bool is_sound = snapshot;
    BRUME_EACH(brume_volume_object, volume, world, BRUME_KIND_VOLUME) {
        is_sound = is_sound && (!volume->grid->fluid || order_steps(world, volume, orders, error));
    }
    const brume_flow_order *order = orders->list.items;
    BRUME_EACH(brume_volume_object, volume, world, BRUME_KIND_VOLUME) {
        if (is_sound && volume->grid->fluid && order++->step_count)
            note_feeding(world, volume->grid);
    }
    return is_sound ? snapshot : NULL;
}

void brume_world_restart_flows(brume_world *world) {
    BRUME_EACH(brume_volume_object, volume, world, BRUME_KIND_VOLUME) {
        brume_flow_clear(&volume->flow);
    }
    world->changes |= BRUME_CHANGE_ANY;
}

void brume_flow_orders_free(brume_flow_orders *orders) {
    for (size_t index = 0; index < orders->list.count; index++)
        for (int step = 0; step < BRUME_MAX_ORDERED_STEPS; step++)
            free(orders->list.items[index].jets[step].items);
    free(orders->list.items);
}

void brume_world_take_summaries(brume_world *world, uint64_t serial, brume_channel channel,
                                const brume_brick_summary *summaries) {
    BRUME_EACH(brume_volume_object, volume, world, BRUME_KIND_VOLUME) {
        brume_flow *flow = &volume->flow;
        if (!flow->frame || flow->frame->serial != serial)
            continue;
        free(flow->summaries[channel]);
        flow->summaries[channel] = brume_duplicate(
            summaries, flow->frame->frame.channels[channel].brick_count, sizeof *summaries);
        refresh_channel(flow, channel);
        world->changes |= BRUME_CHANGE_ANY;
    }
}
