/* What the transcoder of aggregates is handed: a descriptor, and the stored forms that it names. */
#pragma once

#include "format/descriptor.h"

enum {
    BRUME_BAKED_TEXTURE_SIDE = 256 /* all that an aggregate reads */
};

/* Either array may name one asset many times. */
typedef struct brume_group_assets {
    const brume_mesh_data **meshes;            /* for each part */
    const brume_texture_data **color_textures; /* for each slot; null where it has none */
} brume_group_assets;

/* Each asset goes in once, and of a texture only the levels with no side over `texture_side`. */
void brume_group_pack(const brume_descriptor *descriptor, const brume_group_assets *assets,
                      uint32_t texture_side, brume_writer *writer);

/* Points into the bytes that it was unpacked from. */
typedef struct brume_unpacked_group {
    brume_descriptor descriptor;
    brume_group_assets assets;
    brume_mesh_data *unique_meshes;
    brume_texture_data *unique_textures;
} brume_unpacked_group;

/* Checks the descriptor, and that every asset is there and fits its part. Free it either way. */
bool brume_group_unpack(brume_bytes bytes, brume_unpacked_group *group, brume_error *error);
void brume_unpacked_group_free(brume_unpacked_group *group);
