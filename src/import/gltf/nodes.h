/* The hierarchy of a glTF file, and its skins. */
#pragma once

#include "import/gltf/document.h"

/* Adds the default scene: the one that "scene" names, else the first, else every root node. */
void brume_gltf_add_scene(brume_gltf *gltf);
