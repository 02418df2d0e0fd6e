/* From draws and their materials to a group's descriptor. */
#pragma once

#include "format/group_assets.h"
#include "world/layout.h"

/* A material with the textures that its slots name, or null. */
typedef struct brume_bound_material {
    brume_material_data data;
    const brume_texture_data *textures[BRUME_SLOT_COUNT];
} brume_bound_material;

brume_bound_material brume_model_material(const brume_model_data *model, uint32_t index);

/* Zeroed, it is empty. */
typedef struct brume_describer {
    BRUME_ARRAY(brume_part_input) parts;
    BRUME_ARRAY(brume_descriptor_slot) slots;
    BRUME_ARRAY(const brume_texture_data *) color_textures;
} brume_describer;

/* Add the materials of its mesh's parts next. Skins of different `owner`s are never merged. */
void brume_describer_add_draw(brume_describer *describer, const brume_layout *layout,
                              const brume_draw *draw, const brume_affine *group_from_model,
                              bool is_movable, uint32_t owner);
void brume_describer_add_material(brume_describer *describer, const brume_bound_material *material);

/* It owns its arrays, but not the assets. */
typedef struct brume_description {
    brume_descriptor descriptor;
    brume_group_assets assets;
    uint32_t *order; /* part n is the draw that was added as number order[n] */
} brume_description;

/* Leaves the describer empty. */
brume_description brume_describer_finish(brume_describer *describer);
void brume_description_free(brume_description *description);

/* Draws that form a group, whose space is that of a node times `root_from_group`. */
typedef struct brume_draw_set {
    uint32_t root; /* BRUME_NONE for the model's space */
    brume_affine root_from_group;
    const uint32_t *draws;
    uint32_t draw_count;
} brume_draw_set;

/* At rest. */
brume_affine brume_set_model_from_group(const brume_layout *layout, const brume_draw_set *set);
/* Whether an animation or a mark lets the draw move relative to the set's root. */
bool brume_set_moves(const brume_layout *layout, const brume_draw_set *set, const brume_draw *draw);
/* With the materials of a file's model. The set's space must have an inverse. */
brume_description brume_describe_set(const brume_layout *layout, const brume_draw_set *set);
