/* How far the simulation of one volume has come. The voxels are on the device. */
#pragma once

#include "format/fluid_layout.h"
#include "world/loaded_frame.h"
#include "world/world.h"

struct brume_volume_object;

/* Zeroed, it has not started. */
typedef struct brume_flow {
    brume_loaded_frame *frame; /* its serial names the simulation */
    uint32_t step_count;
    double shown_steps; /* with the share of one more that the bricks are carried along by */
    uint32_t shown_channels;
    float greatest_emitted; /* smoke, in the latest steps */
    brume_brick_summary *summaries[BRUME_CHANNEL_COUNT];
} brume_flow;

void brume_flow_clear(brume_flow *flow);
/* It does so also while its density is 0, since it may be about to fade in. */
bool brume_flow_runs(const brume_world *world, const struct brume_volume_object *volume);
/* 0 unless the volume has a fluid that runs. */
double brume_flow_lag_seconds(const brume_world *world, const struct brume_volume_object *volume);
/* Has one volume go on with the simulation of another, which is about to go. Their fluids must have
 * the same descriptor. */
void brume_flow_hand_over(brume_world *world, brume_volume from, brume_volume to);
