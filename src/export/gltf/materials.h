/* A material as glTF's JSON, with the extensions that it needs. */
#pragma once

#include "export/gltf/textures.h"
#include "format/model.h"

/* Its slots name the model's textures, which are reduced to `most_side`. */
json_t *brume_glb_material(brume_glb_textures *textures, const brume_model_data *model,
                           const brume_material_data *material, uint32_t most_side);
