#include "export/gltf/skins.h"

typedef struct bone {
    uint32_t node; /* of the model, or BRUME_NONE for its space */
    brume_affine node_from_group;
} bone;

static void bind_part(const brume_model_data *model, const brume_descriptor_part *part,
                      const brume_draw *draw, bone *bones) {
    const brume_affine rest = brume_rest_pose_matrix(&part->rest);
    brume_affine source_from_group = brume_affine_identity();
    brume_affine_invert(&rest, &source_from_group);
    if (part->motion == BRUME_PART_RIGID) {
        const brume_affine node_from_source = draw->instance_matrix == BRUME_NONE
                                                  ? brume_affine_identity()
                                                  : model->matrices[draw->instance_matrix];
        bones[0] = (bone){draw->node, brume_affine_multiply(&node_from_source, &source_from_group)};
        return;
    }
    const brume_model_skin *skin = &model->skins[model->nodes[draw->node].skin];
    for (uint32_t index = 0; index < skin->joint_count; index++) {
        const brume_model_joint *joint = &model->joints[skin->first_joint + index];
        bones[index] =
            (bone){joint->node, brume_affine_multiply(&joint->joint_from_bind, &source_from_group)};
    }
}

static bone *find_bones(const brume_layout *layout, const brume_descriptor *descriptor,
                        const brume_export_copy *copy) {
    bone *bones = brume_allocate(descriptor->bone_count, sizeof *bones);
    bones[0] = (bone){copy->root, copy->root_from_group};
    for (uint32_t index = 0; index < descriptor->part_count; index++) {
        const brume_descriptor_part *part = &descriptor->parts[index];
        if (part->motion != BRUME_PART_STILL)
            bind_part(layout->model, part, &layout->draws.items[copy->draws[index]],
                      bones + part->first_bone);
    }
    return bones;
}

/* A node may be only one of a skin's joints, so any further bone gets a child of it. The root's
 * comes last, so that a skeleton keeps its own nodes. */
static json_t *list_joints(brume_glb_nodes *nodes, const bone *bones, uint32_t count) {
    const brume_affine identity = brume_affine_identity();
    brume_serials taken = {0};
    json_t *joints = json_array();
    for (uint32_t turn = 1; turn <= count; turn++) {
        uint32_t node = brume_glb_keep_node(nodes, bones[turn % count].node);
        const uint32_t taken_count = taken.count;
        if (brume_serials_index(&taken, node + 1) < taken_count)
            node = brume_glb_add_node(nodes, node, &identity);
        json_array_insert_new(joints, turn < count ? turn - 1 : 0, json_integer(node));
    }
    brume_serials_clear(&taken);
    return joints;
}

static uint32_t add_bind_matrices(brume_glb *glb, const bone *bones, uint32_t count) {
    float(*matrices)[4][4] = brume_allocate(count, sizeof *matrices);
    for (uint32_t index = 0; index < count; index++) {
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 4; column++)
                matrices[index][column][row] =
                    (float)bones[index].node_from_group.rows[row][column];
        matrices[index][3][3] = 1;
    }
    const uint32_t accessor = brume_glb_add_accessor(
        glb, (brume_glb_array){.items = matrices, .count = count, .width = 16});
    free(matrices);
    return accessor;
}

uint32_t brume_glb_add_skin(brume_glb_nodes *nodes, const brume_layout *layout,
                            const brume_descriptor *descriptor, const brume_export_copy *copy) {
    bone *bones = find_bones(layout, descriptor, copy);
    json_t *skin = json_pack("{s:o}", "joints", list_joints(nodes, bones, descriptor->bone_count));
    brume_glb_set_index(skin, "inverseBindMatrices",
                        add_bind_matrices(nodes->glb, bones, descriptor->bone_count));
    free(bones);
    return brume_glb_append(nodes->glb->root, "skins", skin);
}
