/* The snapshot's meshes, materials and textures: those that placements use, each listed once. */
#pragma once

#include "world/stage.h"

void brume_catalogue_clear(brume_stage *stage);
/* Lists the instance's materials. */
void brume_catalogue_add(brume_stage *stage, brume_instance_object *instance);
/* These two are for a mesh of an instance that has been added. The first lists it. */
uint32_t brume_catalogue_mesh(brume_stage *stage, brume_model_resource *model, uint32_t mesh);
uint32_t brume_catalogue_first_slot(const brume_instance_object *instance, uint32_t mesh);

/* Once every instance has been added: the index of a material as a level of detail draws it. */
uint32_t brume_catalogue_with_look(brume_stage *stage, uint32_t material, brume_look look);
/* With levels of detail, a material has its full textures only once a placement needs them. True
 * if the materials must be listed anew for this one. */
bool brume_catalogue_use_slots(brume_stage *stage, const brume_placement *placement);

/* Fills in the materials as they are now, with those of their textures that are ready. */
void brume_catalogue_list_materials(brume_stage *stage);
/* Gives the index of the texture, which stays listed until the materials are listed anew. */
uint32_t brume_catalogue_add_texture(brume_stage *stage, const brume_texture_data *data);
void brume_catalogue_free(brume_stage *stage);
