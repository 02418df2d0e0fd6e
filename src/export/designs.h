/* A whole model as copies of designs: groups that have one descriptor. A draw that can join no
 * group is one by itself. */
#pragma once

#include "export/rest_shape.h"
#include "world/slim/describe.h"

typedef struct brume_export_copy {
    uint32_t root; /* a node, or BRUME_NONE for the model's space */
    brume_affine root_from_group;
    uint32_t *draws; /* for each of the descriptor's parts */
    double scale;    /* the model's units in one of the group's, along its longest axis */
} brume_export_copy;

typedef struct brume_export_design {
    brume_description description;
    BRUME_ARRAY(brume_export_copy) copies; /* the largest first */
    uint64_t triangle_count;               /* of one copy's parts; 0 if none has any area */
    double size;                           /* the diagonal of their bounds */
    /* If not null, the only part is this mesh's rest shape, and the group's space is the mesh's. */
    const brume_mesh_data *morphing;
} brume_export_design;

typedef struct brume_export_designs {
    const brume_layout *layout;
    brume_export_design *items;
    size_t count, capacity;
    size_t copy_count;
    BRUME_ARRAY(brume_rest_shape *) rest_shapes;
} brume_export_designs;

/* Fails if there is none. Free the result either way. */
bool brume_export_designs_find(const brume_layout *layout, brume_export_designs *designs,
                               brume_error *error);
void brume_export_designs_free(brume_export_designs *designs);
