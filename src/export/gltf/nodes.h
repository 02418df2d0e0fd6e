/* The file's hierarchy: those of the model's nodes that something needs, with their ancestors. */
#pragma once

#include "export/gltf/glb.h"
#include "format/model.h"

typedef struct brume_glb_nodes {
    brume_glb *glb;
    const brume_model_data *model;
    json_t *scene;
    uint32_t top;        /* above all of the model's, since a skin's joints need a common root */
    uint32_t *of_source; /* for each of the model's nodes; BRUME_NONE until it is kept */
} brume_glb_nodes;

brume_glb_nodes brume_glb_nodes_create(brume_glb *glb, const brume_model_data *model);
void brume_glb_nodes_free(brume_glb_nodes *nodes);

/* The file's node for one of the model's, or for the model's space if that is BRUME_NONE. */
uint32_t brume_glb_keep_node(brume_glb_nodes *nodes, uint32_t source);
/* Under one of the file's nodes, or beside the top if that is BRUME_NONE. */
uint32_t brume_glb_add_node(brume_glb_nodes *nodes, uint32_t parent,
                            const brume_affine *parent_from_node);
json_t *brume_glb_node(const brume_glb_nodes *nodes, uint32_t index);
