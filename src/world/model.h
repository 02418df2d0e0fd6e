/* Models from files, and meshes from memory, which are held as models of one node. */
#pragma once

#include "world/material.h"
#include "world/rig.h"

typedef struct brume_model_resource {
    brume_resource resource; /* mesh n has its serial plus n */
    brume_model_data data;
    brume_material_object **part_materials; /* of a mesh from memory; null for a file's model */
    bool is_terrain;
    bool is_hollow; /* its meshes are only outlines yet: see live/design_model.h */
    const brume_descriptor *descriptor; /* if it is the model of a design: that of all its draws */
    brume_layout layout;
    brume_clips default_clips;
    BRUME_ARRAY(brume_rig *) rigs;
    TAILQ_HEAD(, brume_instance_object) instances; /* zeroed until it has one */

    /* Its place in the snapshot of that structure revision. */
    uint32_t staged_revision, first_slot;
    uint32_t *mesh_indices;
} brume_model_resource;

/* Takes over a fetch whose result is the form of format/model.h. */
brume_model brume_model_add_pending(brume_world *world, const char *label, const char *path,
                                    const char *variant, brume_fetch *fetch);

/* For a class whose objects start with this struct: the last step of decoding, and its `clear`. */
bool brume_model_lay_out(brume_model_resource *model, brume_error *error);
void brume_model_clear(brume_world *world, brume_object *object);

/* The model must be ready, and owns the rig. */
brume_rig *brume_model_rig(brume_model_resource *model, brume_clips clips);
