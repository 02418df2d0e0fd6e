/* Binds a copy's bones to the nodes that moved its parts. */
#pragma once

#include "export/designs.h"
#include "export/gltf/nodes.h"

/* Gives a skin whose joint n is the descriptor's bone n. */
uint32_t brume_glb_add_skin(brume_glb_nodes *nodes, const brume_layout *layout,
                            const brume_descriptor *descriptor, const brume_export_copy *copy);
