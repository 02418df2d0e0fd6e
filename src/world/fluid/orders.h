/* What a world asks of the device that simulates its fluids, and what it learns in return. */
#pragma once

#include "world/world.h"

enum {
    BRUME_MAX_ORDERED_STEPS = 4
};

/* For one simulation. One that gets no order has ended. */
typedef struct brume_flow_order {
    uint64_t serial;
    brume_fluid_physics physics;
    brume_affine world_from_cell;
    float voxel_length; /* in the grid's own space */
    bool collides;
    uint32_t pressure_cycles;
    uint32_t first_step, step_count;
    BRUME_ARRAY(brume_fluid_jet) jets[BRUME_MAX_ORDERED_STEPS];
    /* The bricks to write after those steps, as BRUME_CHANNEL_BIT, and the share of one more step
     * by which they are carried along. */
    uint32_t channels;
    float lead;
} brume_flow_order;

typedef struct brume_flow_orders {
    BRUME_ARRAY(brume_flow_order) list;
    bool leaves_steps; /* some fluid is still behind */
} brume_flow_orders;

bool brume_world_has_fluids(const brume_world *world);
bool brume_world_has_colliding_fluids(const brume_world *world);

/* Orders the next steps towards the world's time, and counts them as done. Gives a snapshot with
 * the occluders to collide with, which does not count as drawn; null if it fails. */
const brume_snapshot *brume_world_order_flows(brume_world *world, brume_flow_orders *orders,
                                              brume_error *error);
/* For when orders could not be given or carried out: their steps have been counted all the same. */
void brume_world_restart_flows(brume_world *world);
void brume_flow_orders_free(brume_flow_orders *orders);

/* Copies a channel's summaries, one for each cell of its bricks. */
void brume_world_take_summaries(brume_world *world, uint64_t serial, brume_channel channel,
                                const brume_brick_summary *summaries);
