/* The parameters of an aggregate that move: its root's transform, and its bones. */
#include "world/slim/assembly.h"

#include "world/transform.h"

#include <math.h>

static brume_affine find_world_from_group(const brume_assembly_root *root, double seconds) {
    brume_affine world_from_root = brume_affine_identity();
    if (root->group)
        world_from_root = brume_group_world_from_group(root->group, seconds);
    if (root->instance)
        world_from_root = brume_instance_world_from_model(root->instance, seconds);
    if (root->instance && root->node != BRUME_NONE) {
        brume_instance_pose(root->instance, seconds);
        world_from_root = brume_affine_multiply(
            &world_from_root, brume_rig_model_from_node(root->instance->rig, root->node));
    }
    return brume_affine_multiply(&world_from_root, &root->root_from_group);
}

static bool is_root_animated(const brume_assembly_root *root) {
    if (root->group)
        return brume_group_is_tracked(root->group);
    return root->instance && (brume_instance_is_tracked(root->instance) ||
                              brume_rig_moves_node(root->instance->rig, root->node));
}

static brume_matrix narrow(const brume_affine *affine) {
    brume_matrix matrix;
    for (int index = 0; index < 12; index++) {
        const float value = (float)affine->rows[index / 4][index % 4];
        matrix.rows[index / 4].raw[index % 4] = isfinite(value) ? value : 0;
    }
    return matrix;
}

/* Within what the rounding of a rest pose can account for. */
static bool is_at_rest(const brume_assembly *assembly, const brume_affine *bone) {
    const brume_box bounds = assembly->rest_bounds;
    const double tolerance = 1e-3 * brume_dvec3_length(brume_box_size(bounds));
    for (int corner = 0; corner < 4; corner++) {
        brume_dvec3 point = bounds.min;
        if (corner < 3)
            point.raw[corner] = bounds.max.raw[corner];
        const brume_dvec3 shift = brume_dvec3_subtract(brume_affine_point(bone, point), point);
        if (!(brume_dvec3_length(shift) <= tolerance))
            return false;
    }
    return true;
}

/* Sets the bone that takes what was baked at rest to `group_from_source`. Gives `box` so moved. */
static brume_box set_bone(brume_assembly *assembly, uint32_t index,
                          const brume_affine *group_from_source,
                          const brume_affine *source_from_rest, brume_box box) {
    const brume_affine bone = brume_affine_multiply(group_from_source, source_from_rest);
    assembly->bones[index] = narrow(&bone);
    assembly->is_posed = assembly->is_posed || !is_at_rest(assembly, &bone);
    return brume_affine_box(group_from_source, box);
}

/* Gives the part's bounds in the group's space. Its rig is posed. */
static brume_box pose_part(brume_assembly *assembly, uint32_t index,
                           const brume_affine *group_from_model) {
    const brume_descriptor_part *part = &assembly->aggregate->descriptor.parts[index];
    const brume_member member = assembly->members.items[index];
    const brume_model_data *model = &member.instance->model->data;
    const brume_mesh_data *mesh = &brume_member_mesh(member)->data;
    const brume_rig *rig = member.instance->rig;
    const brume_draw *draw = brume_member_draw(member);
    const brume_affine rest = brume_rest_pose_matrix(&part->rest);
    brume_affine source_from_rest = brume_affine_identity();
    brume_affine_invert(&rest, &source_from_rest);
    if (part->motion == BRUME_PART_RIGID) {
        brume_affine now =
            brume_affine_multiply(group_from_model, brume_rig_model_from_node(rig, draw->node));
        if (draw->instance_matrix != BRUME_NONE)
            now = brume_affine_multiply(&now, &model->matrices[draw->instance_matrix]);
        return set_bone(assembly, part->first_bone, &now, &source_from_rest,
                        brume_mesh_source_bounds(mesh));
    }
    const brume_model_joint *joints =
        &model->joints[model->skins[model->nodes[draw->node].skin].first_joint];
    brume_box bounds = brume_box_empty();
    for (uint32_t joint = 0; joint < mesh->joint_count; joint++) {
        brume_affine now = brume_affine_multiply(
            group_from_model, brume_rig_model_from_node(rig, joints[joint].node));
        now = brume_affine_multiply(&now, &joints[joint].joint_from_bind);
        bounds = brume_box_union(bounds, set_bone(assembly, part->first_bone + joint, &now,
                                                  &source_from_rest, mesh->joint_bounds[joint]));
    }
    return bounds;
}

static brume_box pose_bones(brume_assembly *assembly, double seconds) {
    const brume_affine identity = brume_affine_identity();
    brume_box bounds = assembly->rest_bounds;
    brume_affine group_from_world;
    assembly->bones[0] = narrow(&identity);
    /* A root that is flattened away shows nothing, whatever its bones do. */
    if (!brume_affine_invert(&assembly->world_from_group, &group_from_world))
        return bounds;
    for (uint32_t index = 0; index < assembly->members.count; index++) {
        const brume_instance_object *instance = assembly->members.items[index].instance;
        if (assembly->aggregate->descriptor.parts[index].motion == BRUME_PART_STILL)
            continue;
        const brume_affine world_from_model = brume_instance_world_from_model(instance, seconds);
        const brume_affine group_from_model =
            brume_affine_multiply(&group_from_world, &world_from_model);
        brume_instance_pose(instance, seconds);
        bounds = brume_box_union(bounds, pose_part(assembly, index, &group_from_model));
        assembly->follows_time |=
            instance->object.tracks.count || instance->floater || instance->rig->moving_draws.count;
    }
    return bounds;
}

void brume_assembly_locate(brume_assembly *assembly, double seconds) {
    assembly->world_from_group =
        brume_affine_or_nothing(find_world_from_group(&assembly->root, seconds));
    assembly->follows_time = is_root_animated(&assembly->root);
    assembly->bounds =
        brume_affine_box(&assembly->world_from_group,
                         assembly->bones ? pose_bones(assembly, seconds) : assembly->rest_bounds);
    const brume_dvec3 size = brume_box_size(assembly->bounds);
    assembly->center = brume_box_center(assembly->bounds);
    assembly->half_size = (brume_vec3){{size.x / 2, size.y / 2, size.z / 2}};
    assembly->diagonal_m = (float)brume_dvec3_length(size);
    double scale = 0;
    for (int axis = 0; axis < 3; axis++)
        scale =
            fmax(scale, brume_dvec3_length(brume_affine_column(&assembly->world_from_group, axis)));
    assembly->scale = (float)fmin(scale, FLT_MAX);
    assembly->is_stale = false;
    assembly->has_moved = true;
}

void brume_assembly_locate_root(brume_assembly *assembly, double seconds) {
    assembly->world_from_group =
        brume_affine_or_nothing(find_world_from_group(&assembly->root, seconds));
    assembly->center =
        brume_affine_point(&assembly->world_from_group, brume_box_center(assembly->rest_bounds));
}
