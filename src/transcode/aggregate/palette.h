/* What each slot of a group is: its state, its bone, and its base colour as far as that is known.
 */
#pragma once

#include "format/group_assets.h"

typedef struct brume_swatch brume_swatch;

typedef struct brume_palette_slot {
    uint32_t state;  /* brume_slot_state bits */
    uint32_t bone;   /* of a skinned part, the first */
    uint32_t family; /* equal for copies of one part of one mesh */
    bool is_skinned;
    const brume_swatch *swatch; /* the base colour's texture, or null */
    const brume_texture_use *use;
} brume_palette_slot;

typedef struct brume_palette {
    brume_palette_slot *slots;
    uint32_t slot_count, bone_count, family_count;
    brume_swatch *swatches;
    uint32_t swatch_count;
    float linear_from_srgb[256];
} brume_palette;

/* The group outlives it. */
brume_palette brume_palette_create(const brume_unpacked_group *group);
void brume_palette_free(brume_palette *palette);

/* The linear mean of the slot's texture over about `uv_area` around `uv`. White if it has none. */
brume_vec3 brume_palette_sample(const brume_palette *palette, uint32_t slot, brume_vec2 uv,
                                float uv_area);
