/* Turns a texture's recipe into texels. */
#pragma once

#include "image/image.h"
#include "import/model/import.h"

typedef struct brume_texels {
    brume_image picture; /* without pixels if no image was usable */
    struct {
        uint32_t image;
        brume_error error;
    } failures[5];
    uint32_t failure_count;
} brume_texels;

/* Leaves out the images that cannot be used, and lists them. The caller frees the pixels. */
void brume_texels_make(const brume_import *import, const brume_import_texture *texture,
                       brume_texels *texels);
/* Of the images that could not be read, each once in all. */
void brume_texels_warn(brume_import *import, const brume_texels *texels);

brume_texture_source brume_texels_source(const brume_import_texture *texture,
                                         const brume_image *picture);
