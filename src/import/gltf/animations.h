/* glTF animations. */
#pragma once

#include "import/gltf/document.h"

/* Adds them all, without the channels whose targets are not in the scene. */
void brume_gltf_add_animations(brume_gltf *gltf);
