/* glTF meshes and their primitives. */
#pragma once

#include "import/gltf/document.h"

/* Adds a mesh on its first use, and gives its index in the model. */
uint32_t brume_gltf_use_mesh(brume_gltf_item mesh);
