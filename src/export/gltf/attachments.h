/* The model's cameras and lights. */
#pragma once

#include "export/gltf/nodes.h"

void brume_glb_add_attachments(brume_glb_nodes *nodes);
