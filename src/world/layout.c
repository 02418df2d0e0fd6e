#include "world/layout.h"

size_t brume_deformation_float_count(const brume_mesh_data *mesh) {
    return (size_t)mesh->joint_count * BRUME_FLOATS_PER_JOINT + mesh->morph_count;
}

brume_deformation brume_deformation_of(const brume_mesh_data *mesh, const float *block) {
    return (brume_deformation){
        .mesh_from_bind = mesh->joint_count ? (const brume_matrix *)block : NULL,
        .morph_weights =
            mesh->morph_count ? block + mesh->joint_count * BRUME_FLOATS_PER_JOINT : NULL,
    };
}

static uint32_t copies_of(const brume_model_data *model, const brume_model_node *node) {
    if (node->mesh == BRUME_NONE || model->meshes[node->mesh].data.triangle_count == 0)
        return 0;
    return BRUME_MAX(node->instance_count, 1);
}

static void add_draws(brume_layout *layout, uint32_t node_index) {
    const brume_model_data *model = layout->model;
    const brume_model_node *node = &model->nodes[node_index];
    for (uint32_t copy = 0; copy < copies_of(model, node); copy++) {
        const bool deforms = node->skin != BRUME_NONE || model->meshes[node->mesh].data.morph_count;
        const brume_draw draw = {
            .node = node_index,
            .mesh = node->mesh,
            .instance_matrix = node->instance_count ? node->first_instance + copy : BRUME_NONE,
            .pose = deforms ? layout->pose_count++ : BRUME_NONE,
            .first_float = layout->float_count,
        };
        if (deforms)
            layout->float_count += brume_deformation_float_count(&model->meshes[node->mesh].data);
        brume_array_push(&layout->draws, draw);
        layout->triangle_count += model->meshes[node->mesh].data.triangle_count;
    }
}

static uint32_t *find_movers(const brume_model_data *model) {
    uint32_t *movers = brume_allocate(model->node_count, sizeof *movers);
    for (uint32_t index = 0; index < model->channel_count; index++)
        movers[model->channels[index].node] |= model->channels[index].path != BRUME_CHANNEL_WEIGHTS;
    for (uint32_t index = 0; index < model->node_count; index++) {
        const brume_model_node *node = &model->nodes[index];
        const uint32_t above = node->parent == BRUME_NONE ? BRUME_NONE : movers[node->parent];
        movers[index] = movers[index] || node->marks & BRUME_NODE_IS_MOVABLE ? index : above;
    }
    return movers;
}

bool brume_layout_build(const brume_model_data *model, brume_layout *layout, brume_error *error) {
    uint64_t draw_count = 0;
    for (uint32_t index = 0; index < model->node_count; index++)
        draw_count += copies_of(model, &model->nodes[index]);
    if (draw_count > BRUME_MAX_PLACEMENTS)
        return brume_fail(error, BRUME_ERROR_LIMIT, "it draws %llu meshes, and the limit is %d",
                          (unsigned long long)draw_count, BRUME_MAX_PLACEMENTS);

    *layout = (brume_layout){
        .model = model,
        .model_from_node = brume_allocate(model->node_count, sizeof(brume_affine)),
        .movers = find_movers(model),
        .camera_node = BRUME_NONE,
    };
    uint32_t first_camera = BRUME_NONE;
    for (uint32_t index = 0; index < model->node_count; index++) {
        const brume_model_node *node = &model->nodes[index];
        const brume_affine local = brume_model_parent_from_node(model, index);
        layout->model_from_node[index] =
            node->parent == BRUME_NONE
                ? local
                : brume_affine_multiply(&layout->model_from_node[node->parent], &local);
        add_draws(layout, index);
        layout->marks |= node->marks;
        if (node->light != BRUME_NONE)
            brume_array_push(&layout->light_nodes, index);
        if (node->camera < first_camera) {
            first_camera = node->camera;
            layout->camera_node = index;
        }
    }
    return true;
}

void brume_layout_free(brume_layout *layout) {
    free(layout->model_from_node);
    free(layout->movers);
    free(layout->draws.items);
    free(layout->light_nodes.items);
}

brume_affine brume_layout_model_from_source(const brume_layout *layout, const brume_draw *draw) {
    const brume_model_data *model = layout->model;
    const uint32_t skin = model->nodes[draw->node].skin;
    if (skin != BRUME_NONE) {
        const brume_model_joint *joint = &model->joints[model->skins[skin].first_joint];
        return brume_affine_multiply(&layout->model_from_node[joint->node],
                                     &joint->joint_from_bind);
    }
    if (draw->instance_matrix == BRUME_NONE)
        return layout->model_from_node[draw->node];
    return brume_affine_multiply(&layout->model_from_node[draw->node],
                                 &model->matrices[draw->instance_matrix]);
}
