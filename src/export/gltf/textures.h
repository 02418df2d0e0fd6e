/* Stored textures as a file's images, samplers and textures. */
#pragma once

#include "export/gltf/glb.h"
#include "format/material.h"
#include "format/texture.h"

/* PNG files, kept from one level to the next. Zeroed, it is empty. */
typedef struct brume_glb_pictures {
    brume_serials seen;
    BRUME_ARRAY(brume_writer) files;
    brume_error error; /* its code stays BRUME_OK until a picture cannot be made */
} brume_glb_pictures;

void brume_glb_pictures_free(brume_glb_pictures *pictures);

/* Zero all but the first two members. */
typedef struct brume_glb_textures {
    brume_glb *glb;
    brume_glb_pictures *pictures;
    brume_serials images, samplers, textures;
} brume_glb_textures;

/* Gives glTF's textureInfo, having added to the file what that names. */
json_t *brume_glb_use_texture(brume_glb_textures *textures, const brume_texture_data *texture,
                              const brume_texture_use *use);
void brume_glb_textures_free(brume_glb_textures *textures);
