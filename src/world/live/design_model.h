/* A server's design as a model, with a node for each joint and then one for each part. At first it
 * is hollow: its meshes have bounds and counts, which is all that its aggregate needs. */
#pragma once

#include "world/model.h"

/* `url` is that of the design's blob. Those of its meshes lie beside it. */
brume_model brume_design_model_add(brume_world *world, const char *url, const char *label);

/* True if the model has its meshes. If not, they are sent for; with `wait`, it is then false only
 * after a failure, which is logged and later tried again. */
bool brume_model_expand(brume_world *world, brume_model_resource *model, bool wait);
/* Takes in the meshes that have arrived. */
void brume_designs_collect(brume_world *world, bool wait);
