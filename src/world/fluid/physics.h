/* From a fluid's metres and seconds to the voxels and steps of the solver. */
#pragma once

#include "world/fluid/orders.h"

/* Fills in what an order has from the descriptor and from the volume's place, which must have an
 * inverse. */
void brume_fluid_order_physics(const brume_fluid_desc *desc, const brume_affine *world_from_grid,
                               brume_flow_order *order);
