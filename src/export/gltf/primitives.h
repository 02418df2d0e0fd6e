/* A batch's indices and attributes, as accessors. */
#pragma once

#include "export/gltf/batch.h"
#include "export/gltf/palette.h"

/* What the materials and the skin will read. */
typedef struct brume_glb_needs {
    uint32_t uv_set_count;
    bool tangents, joints;
    uint32_t first_bone; /* the bone that the mesh's joint 0 stands for */
} brume_glb_needs;

/* A primitive with all but its material and colours. */
json_t *brume_glb_shape(brume_glb *glb, const brume_glb_batch *batch, const brume_glb_needs *needs);

/* The accessor of the vertices' colours, with a paint for each slot. BRUME_NONE if all are white.
 */
uint32_t brume_glb_add_colors(brume_glb *glb, const brume_glb_batch *batch,
                              const brume_glb_paint *paints);
