/* glTF materials, with their textures, samplers and images. */
#pragma once

#include "import/gltf/document.h"

/* Adds a primitive's material, or the default one, on its first use. */
const brume_gltf_memo *brume_gltf_use_material(brume_gltf_item primitive);
