/* A bone takes a part from its rest pose to where it is now, so its numbers all change when any
 * bone above it turns. A joint is a bone as seen from the one above it, and mostly just turns. */
#include "world/live/puppet.h"

/* A bone, and the node whose motion it follows. */
typedef struct anchor {
    const brume_instance_object *instance;
    uint32_t node; /* BRUME_NONE for the instance's own */
    brume_design_joint joint;
} anchor;

typedef BRUME_ARRAY(anchor) anchors;

static void add_anchor(anchors *list, brume_member member, uint32_t node, uint32_t bone,
                       const brume_affine *group_from_node) {
    brume_trs rest = brume_trs_of(group_from_node);
    rest.scale = (brume_dvec3){{1, 1, 1}};
    brume_array_push(list, (anchor){member.instance, node, {rest, 0, bone}});
}

static void add_part_anchors(anchors *list, brume_member member, const brume_descriptor_part *part,
                             bool *is_listed) {
    const brume_model_data *model = &member.instance->model->data;
    const uint32_t node = brume_member_draw(member)->node;
    const brume_affine rest = brume_rest_pose_matrix(&part->rest);
    if (part->motion == BRUME_PART_RIGID)
        add_anchor(list, member, member.instance->model->layout.movers[node], part->first_bone,
                   &rest);
    const uint32_t count =
        part->motion == BRUME_PART_SKINNED ? brume_member_mesh(member)->data.joint_count : 0;
    for (uint32_t index = 0, bone = part->first_bone; index < count; index++, bone++) {
        const brume_model_joint *joint =
            &model->joints[model->skins[model->nodes[node].skin].first_joint + index];
        brume_affine bind_from_joint = brume_affine_identity();
        brume_affine_invert(&joint->joint_from_bind, &bind_from_joint);
        const brume_affine group_from_joint = brume_affine_multiply(&rest, &bind_from_joint);
        if (!is_listed[bone])
            add_anchor(list, member, joint->node, bone, &group_from_joint);
        is_listed[bone] = true;
    }
}

static int compare_anchors(const void *first, const void *second) {
    const anchor *a = first, *b = second;
    const uint64_t keys[][2] = {{a->instance->object.id, b->instance->object.id},
                                {a->node + 1u, b->node + 1u},
                                {a->joint.bone, b->joint.bone}};
    for (size_t index = 0; index < BRUME_COUNT(keys); index++)
        if (keys[index][0] != keys[index][1])
            return keys[index][0] < keys[index][1] ? -1 : 1;
    return 0;
}

/* Nodes are in depth-first order, so it is the anchor before this one, or one above that. */
static uint32_t find_parent(const anchor *list, uint32_t index) {
    const anchor *own = &list[index];
    uint32_t node = own->node, candidate = index - 1;
    for (; candidate && list[candidate].instance == own->instance;
         candidate = list[candidate].joint.parent) {
        while (node + 1u > list[candidate].node + 1u)
            node = own->instance->model->data.nodes[node].parent;
        if (node == list[candidate].node)
            return candidate;
    }
    return 0;
}

static brume_design_joint *find_joints(const brume_members *members,
                                       const brume_descriptor *descriptor, uint32_t *count) {
    anchors list = {0};
    const brume_affine identity = brume_affine_identity();
    add_anchor(&list, members->items[0], BRUME_NONE, 0, &identity);
    bool *is_listed = brume_allocate(descriptor->bone_count, sizeof *is_listed);
    for (uint32_t part = 0; part < descriptor->part_count; part++)
        add_part_anchors(&list, members->items[part], &descriptor->parts[part], is_listed);
    qsort(list.items + 1, list.count - 1, sizeof *list.items, compare_anchors);
    *count = (uint32_t)list.count;
    brume_design_joint *joints = brume_allocate(list.count, sizeof *joints);
    for (uint32_t index = 0; index < list.count; index++) {
        list.items[index].joint.parent = index ? find_parent(list.items, index) : 0;
        joints[index] = list.items[index].joint;
    }
    free(is_listed);
    free(list.items);
    return joints;
}

static brume_ware *stock_design(brume_stock *stock, const brume_members *members,
                                const brume_descriptor *descriptor) {
    brume_wares meshes = {0};
    brume_writer boxes = {0}, bytes = {0};
    brume_mesh_outline *outlines = brume_allocate(members->count, sizeof *outlines);
    for (size_t part = 0; part < members->count; part++) {
        const brume_member member = members->items[part];
        const brume_mesh_data *mesh = &brume_member_mesh(member)->data;
        brume_ware *ware = brume_stock_use_mesh(stock, &member.instance->model->resource, mesh);
        brume_array_push(&meshes, ware);
        outlines[part] = (brume_mesh_outline){ware->blob,
                                              mesh->origin,
                                              mesh->bounds,
                                              mesh->triangle_count,
                                              mesh->joint_count,
                                              mesh->morph_count,
                                              (uint32_t)(boxes.count / sizeof(brume_box))};
        brume_write_bytes(&boxes, mesh->joint_bounds, (mesh->joint_count + 1) * sizeof(brume_box));
        brume_write_bytes(&boxes, mesh->morph_bounds, mesh->morph_count * sizeof(brume_box));
    }
    brume_design design = {.descriptor = *descriptor,
                           .outlines = outlines,
                           .boxes = (const brume_box *)boxes.items,
                           .box_count = (uint32_t)(boxes.count / sizeof(brume_box))};
    design.joints = find_joints(members, descriptor, &design.joint_count);
    brume_design_encode(&design, &bytes);
    free((void *)design.joints);
    free(boxes.items);
    free(outlines);
    return brume_stock_use_design(stock, bytes, meshes);
}

static brume_puppet *create(brume_stock *stock, const brume_assembly *model,
                            const brume_descriptor *descriptor) {
    brume_puppet *puppet = brume_allocate(1, sizeof *puppet);
    const brume_members *members = &model->members;
    puppet->ware = stock_design(stock, members, descriptor);
    brume_design_decode(puppet->ware->contents.bytes, &puppet->design, &(brume_error){0});
    puppet->assembly = (brume_assembly){
        .aggregate = puppet->ware->aggregate,
        .root = model->root,
        .members = {brume_duplicate(members->items, members->count, sizeof *members->items),
                    members->count, members->count},
        .rest_bounds = model->rest_bounds,
        .bones = descriptor->bone_count > 1
                     ? brume_allocate(descriptor->bone_count, sizeof(brume_matrix))
                     : NULL,
    };
    puppet->group_from_joints = brume_allocate(puppet->design.joint_count, sizeof(brume_affine));
    return puppet;
}

brume_puppet *brume_puppet_of_assembly(brume_stock *stock, const brume_assembly *assembly) {
    return create(stock, assembly, &assembly->aggregate->descriptor);
}

/* Its group's space is that of its mesh, so that all copies of the mesh share a design. */
brume_puppet *brume_puppet_of_draw(brume_stock *stock, brume_member member) {
    const brume_model_data *model = &member.instance->model->data;
    const brume_draw *draw = brume_member_draw(member);
    const brume_mesh_data *mesh = &brume_member_mesh(member)->data;
    const uint32_t skin = model->nodes[draw->node].skin;
    brume_assembly alone = {.root = {member.instance, draw->node, NULL, brume_affine_identity()},
                            .members = {&member, 1, 1}};
    brume_part_input part = {.mesh = mesh, .group_from_source = brume_affine_identity()};
    if (skin != BRUME_NONE) {
        alone.root.node = BRUME_NONE;
        const brume_affine rest =
            brume_layout_model_from_source(&member.instance->model->layout, draw);
        part = (brume_part_input){mesh, rest, BRUME_PART_SKINNED, .joint_count = mesh->joint_count};
    } else if (draw->instance_matrix != BRUME_NONE) {
        alone.root.root_from_group = model->matrices[draw->instance_matrix];
    }
    alone.rest_bounds = brume_affine_box(&part.group_from_source, brume_mesh_source_bounds(mesh));
    /* No aggregate is built from it, so its slots need say nothing. */
    brume_descriptor_slot *slots = brume_allocate(mesh->part_count, sizeof *slots);
    brume_writer bytes = {0};
    const brume_descriptor descriptor =
        brume_descriptor_encode(&(brume_descriptor_input){&part, slots, 1}, &bytes, &(uint32_t){0});
    brume_puppet *puppet = create(stock, &alone, &descriptor);
    free(bytes.items);
    free(slots);
    return puppet;
}

void brume_puppet_free(brume_puppet *puppet) {
    if (!puppet)
        return;
    free(puppet->assembly.members.items);
    free(puppet->assembly.bones);
    free(puppet->group_from_joints);
    free(puppet);
}

uint32_t brume_puppet_weight_count(const brume_puppet *puppet) {
    return puppet->design.outlines->morph_count;
}

static void read_weights(const brume_puppet *puppet, double seconds, double *weights) {
    const brume_member member = puppet->assembly.members.items[0];
    const brume_model_node *node =
        &member.instance->model->data.nodes[brume_member_draw(member)->node];
    brume_instance_pose(member.instance, seconds);
    memcpy(weights, member.instance->rig->weights + node->first_weight,
           brume_puppet_weight_count(puppet) * sizeof *weights);
}

/* Under a joint that is flattened away, the others stay as they were. */
void brume_puppet_pose(brume_puppet *puppet, double seconds, brume_trs *joints, double *weights) {
    brume_assembly_locate(&puppet->assembly, seconds);
    if (brume_puppet_weight_count(puppet))
        read_weights(puppet, seconds, weights);
    brume_affine *frames = puppet->group_from_joints;
    frames[0] = brume_affine_identity();
    for (uint32_t index = 1; index < puppet->design.joint_count; index++) {
        const brume_design_joint *joint = &puppet->design.joints[index];
        const brume_affine bone = brume_matrix_widen(&puppet->assembly.bones[joint->bone]);
        const brume_affine rest = brume_trs_matrix(&joint->group_from_joint);
        frames[index] = brume_affine_multiply(&bone, &rest);
        brume_affine local;
        if (!brume_affine_invert(&frames[joint->parent], &local))
            continue;
        local = brume_affine_multiply(&local, &frames[index]);
        joints[index] = brume_trs_of(&local);
    }
}
