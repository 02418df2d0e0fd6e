/* The model's animations, on the file's nodes. */
#pragma once

#include "export/gltf/nodes.h"
#include "world/layout.h"

/* `morphers` has, for each of the model's nodes, the file's nodes that show its morph targets. An
 * animation that has nothing left to drive is left out. */
void brume_glb_add_animations(brume_glb_nodes *nodes, const brume_indices *morphers);
