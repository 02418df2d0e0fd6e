/* A design's level as meshes of the file: one for each colouring that its copies have. They all
 * share the accessors of their shape. */
#pragma once

#include "export/choice.h"
#include "export/gltf/palette.h"

/* Gives the mesh of each copy that the choice shows, for the caller to free. */
uint32_t *brume_glb_add_meshes(brume_glb *glb, brume_glb_palette *palette,
                               const brume_layout *layout, const brume_export_design *design,
                               const brume_export_choice *choice);
