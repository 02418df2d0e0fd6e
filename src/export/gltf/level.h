/* One level of a model, as the bytes of a GLB file. */
#pragma once

#include "export/choice.h"
#include "export/gltf/textures.h"

typedef struct brume_glb_level_desc {
    const brume_export_designs *designs;
    const brume_export_choice *choices; /* for each design */
    brume_glb_pictures *pictures;
    bool compresses;
} brume_glb_level_desc;

/* The caller frees the file either way. */
bool brume_glb_encode_level(const brume_glb_level_desc *desc, brume_writer *file,
                            brume_error *error);
