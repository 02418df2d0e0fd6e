/* Resources: the data that instances, volumes and the environment show.
 *
 * One made from a file is pending at first, while another process transcodes the file or the store
 * finds an earlier result; brume_object_poll and brume_object_wait give the outcome. It can be used
 * at once all the same. Equal files are loaded once. One made from memory is ready on return. */
#ifndef BRUME_RESOURCES_H
#define BRUME_RESOURCES_H

#include "context.h"
#include "fluid.h"

BRUME_API brume_result brume_model_create(brume_context *context, const brume_model_desc *desc,
                                          brume_model *model);
BRUME_API brume_result brume_terrain_create(brume_context *context, const brume_terrain_desc *desc,
                                            brume_model *model);
BRUME_API brume_result brume_mesh_create(brume_context *context, const brume_mesh_desc *desc,
                                         brume_mesh *mesh);
BRUME_API brume_result brume_texture_create(brume_context *context, const brume_texture_desc *desc,
                                            brume_texture *texture);
BRUME_API brume_result brume_grid_create(brume_context *context, const brume_grid_desc *desc,
                                         brume_grid *grid);
BRUME_API brume_result brume_sky_create(brume_context *context, const brume_sky_desc *desc,
                                        brume_sky *sky);

/* A simulation goes on through an update, unless that changes its box, resolution or steps. */
BRUME_API brume_result brume_fluid_create(brume_context *context, const brume_fluid_desc *desc,
                                          brume_grid *fluid);
BRUME_API brume_result brume_fluid_update(brume_context *context, brume_grid fluid,
                                          const brume_fluid_desc *desc);

/* A material shows without those of its textures that are not ready. */
BRUME_API brume_result brume_material_create(brume_context *context,
                                             const brume_material_desc *desc,
                                             brume_material *material);
BRUME_API brume_result brume_material_update(brume_context *context, brume_material material,
                                             const brume_material_desc *desc);

#endif
