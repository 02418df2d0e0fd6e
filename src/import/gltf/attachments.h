/* What a glTF node may carry: a mesh with its weights and instances, a camera and a light. */
#pragma once

#include "import/gltf/document.h"

/* Adds every camera, in the file's order, so that "the first" keeps its meaning. */
void brume_gltf_add_cameras(brume_gltf *gltf);

void brume_gltf_attach_mesh(brume_gltf_item source, brume_gltf_item mesh, brume_model_node *node);
void brume_gltf_attach_all(brume_gltf_item source, brume_model_node *node);
