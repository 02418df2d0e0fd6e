/* The snapshot's meshes, materials and textures: those that placements use, each listed once. */
#pragma once

#include "world/stage.h"

void brume_catalogue_clear(brume_stage *stage);
/* Lists what the instance draws, and sets the `mesh_indices` of its model. */
void brume_catalogue_add(brume_stage *stage, const brume_instance_object *instance);
/* For a mesh of an instance that has been added. */
uint32_t brume_catalogue_first_slot(const brume_instance_object *instance, uint32_t mesh);

/* Fills in the materials as they are now, with those of their textures that are ready. */
void brume_catalogue_list_materials(brume_stage *stage);
/* Gives the index of the texture, which stays listed until the materials are listed anew. */
uint32_t brume_catalogue_add_texture(brume_stage *stage, const brume_texture_data *data);
