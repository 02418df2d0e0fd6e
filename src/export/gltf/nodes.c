#include "export/gltf/nodes.h"

#include "export/gltf/decompose.h"
#include "world/layout.h"

static void set_numbers(json_t *node, const char *key, const double *values, const double *implied,
                        size_t count) {
    bool is_implied = true;
    for (size_t index = 0; index < count; index++)
        is_implied &= values[index] == implied[index];
    for (size_t index = 0; !is_implied && index < count; index++)
        brume_glb_append(node, key, json_real(values[index]));
}

static uint32_t add_posed(brume_glb_nodes *nodes, uint32_t parent, const brume_glb_pose *pose) {
    json_t *node = json_object();
    set_numbers(node, "translation", pose->translation.raw, (double[]){0, 0, 0}, 3);
    set_numbers(node, "rotation", pose->rotation, (double[]){0, 0, 0, 1}, 4);
    set_numbers(node, "scale", pose->scale.raw, (double[]){1, 1, 1}, 3);
    const uint32_t index = brume_glb_append(nodes->glb->root, "nodes", node);
    if (parent == BRUME_NONE)
        brume_glb_append(nodes->scene, "nodes", json_integer(index));
    else
        brume_glb_append(brume_glb_node(nodes, parent), "children", json_integer(index));
    return index;
}

uint32_t brume_glb_add_node(brume_glb_nodes *nodes, uint32_t parent,
                            const brume_affine *parent_from_node) {
    brume_glb_pose outer, inner;
    const bool is_sheared = brume_glb_decompose(parent_from_node, &outer, &inner);
    const uint32_t index = add_posed(nodes, parent, &outer);
    return is_sheared ? add_posed(nodes, index, &inner) : index;
}

/* Its parent is kept already. */
static void copy_node(brume_glb_nodes *nodes, uint32_t source) {
    const brume_model_data *model = nodes->model;
    const brume_model_node *node = &model->nodes[source];
    const uint32_t parent =
        node->parent == BRUME_NONE ? nodes->top : nodes->of_source[node->parent];
    brume_glb_pose pose = {.translation = node->translation, .scale = node->scale};
    memcpy(pose.rotation, node->rotation, sizeof pose.rotation);
    const uint32_t index = node->matrix == BRUME_NONE
                               ? add_posed(nodes, parent, &pose)
                               : brume_glb_add_node(nodes, parent, &model->matrices[node->matrix]);
    brume_glb_set_name(brume_glb_node(nodes, index), model->text + model->node_names[source]);
    nodes->of_source[source] = index;
}

uint32_t brume_glb_keep_node(brume_glb_nodes *nodes, uint32_t source) {
    brume_indices missing = {0};
    for (uint32_t node = source; node != BRUME_NONE && nodes->of_source[node] == BRUME_NONE;
         node = nodes->model->nodes[node].parent)
        brume_array_push(&missing, node);
    while (missing.count > 0)
        copy_node(nodes, missing.items[--missing.count]);
    free(missing.items);
    return source == BRUME_NONE ? nodes->top : nodes->of_source[source];
}

json_t *brume_glb_node(const brume_glb_nodes *nodes, uint32_t index) {
    return json_array_get(json_object_get(nodes->glb->root, "nodes"), index);
}

brume_glb_nodes brume_glb_nodes_create(brume_glb *glb, const brume_model_data *model) {
    brume_glb_nodes nodes = {.glb = glb,
                             .model = model,
                             .scene = json_object(),
                             .of_source = brume_allocate(model->node_count, sizeof(uint32_t))};
    memset(nodes.of_source, 0xff, model->node_count * sizeof(uint32_t));
    brume_glb_set_index(glb->root, "scene", brume_glb_append(glb->root, "scenes", nodes.scene));
    const brume_affine identity = brume_affine_identity();
    nodes.top = brume_glb_add_node(&nodes, BRUME_NONE, &identity);
    brume_glb_set_name(brume_glb_node(&nodes, nodes.top), "model");
    return nodes;
}

void brume_glb_nodes_free(brume_glb_nodes *nodes) {
    free(nodes->of_source);
}
