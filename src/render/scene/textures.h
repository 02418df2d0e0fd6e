/* Textures on the device: one array of pages for each kind, since shaders cannot index samplers. */
#pragma once

#include "render/scene/shelves.h"
#include "render/shared/residents.h"
#include "render/shared/table.h"
#include "world/snapshot.h"

typedef struct brume_texture_pages {
    brume_storage *image;
    brume_shelves shelves; /* in blocks */
    bool expanded;         /* to RGBA8 */
} brume_texture_pages;

/* Zeroed, it is empty. */
typedef struct brume_textures {
    brume_texture_pages pages[BRUME_TEXTURE_KIND_COUNT];
    brume_residents residents;
    brume_table table; /* brume_gpu_texture, in the snapshot's order */
} brume_textures;

bool brume_textures_update(brume_textures *textures, brume_gpu *gpu, const brume_snapshot *snapshot,
                           brume_error *error);
void brume_textures_free(brume_textures *textures);
