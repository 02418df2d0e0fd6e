#include "world/occlusion/plan.h"

#include "world/occlusion/sizing.h"

#include <math.h>

/* A group's field serves from near by too, unless it is coarser than its parts' by more than this,
 * or they would have this many times its bricks. */
static const double MOST_VOXEL_RATIO = 2.5, MOST_BRICK_RATIO = 6;

/* The members of one instance all ask for the same. Of several, those that ask for anything special
 * keep their own fields. */
static bool can_share_field(const brume_assembly *assembly, size_t index) {
    const brume_instance_object *instance = assembly->members.items[index].instance;
    if (assembly->aggregate->descriptor.parts[index].motion != BRUME_PART_STILL ||
        instance->desc.no_occlusion || instance->model->is_terrain)
        return false;
    /* A cell of loose instances is left out: it ends whenever one of them is touched, and its
     * neighbours' occlusion must not go with it. */
    return assembly->root.instance || (assembly->root.group && !instance->desc.field_two_sided &&
                                       instance->desc.field_resolution == 1);
}

static double longest_side(brume_box box) {
    const brume_dvec3 size = brume_box_size(box);
    return fmax(size.x, fmax(size.y, size.z));
}

static brume_field_plan make_plan(const brume_assembly *assembly) {
    brume_box bounds = brume_box_empty();
    double weight_sum = 0, voxel_logarithms = 0, part_bricks = 0;
    uint32_t count = 0;
    for (size_t index = 0; index < assembly->members.count; index++) {
        const brume_member member = assembly->members.items[index];
        const bool shares = can_share_field(assembly, index);
        member.instance->draws[member.draw].is_in_group_field = shares;
        if (!shares)
            continue;
        const brume_affine rest =
            brume_rest_pose_matrix(&assembly->aggregate->descriptor.parts[index].rest);
        const brume_box own =
            brume_affine_box(&rest, brume_mesh_source_bounds(&brume_member_mesh(member)->data));
        const double size_m = longest_side(own) * assembly->scale;
        const double voxel_count = brume_sizing_voxel_count(size_m);
        bounds = brume_box_union(bounds, own);
        weight_sum += size_m * size_m;
        voxel_logarithms += size_m * size_m * log(size_m / voxel_count);
        part_bricks += brume_field_brick_budget(voxel_count);
        count++;
    }
    if (count < 2)
        return BRUME_PLAN_PARTS;
    const double size_m = longest_side(bounds) * assembly->scale;
    const double voxel_count = brume_sizing_voxel_count(size_m);
    const bool is_fine_enough =
        size_m / voxel_count <= MOST_VOXEL_RATIO * exp(voxel_logarithms / weight_sum) &&
        part_bricks <= MOST_BRICK_RATIO * fmax(brume_field_brick_budget(voxel_count),
                                               BRUME_FIELD_LEAST_BRICK_BUDGET);
    return is_fine_enough ? BRUME_PLAN_GROUP : BRUME_PLAN_GROUP_FROM_AFAR;
}

bool brume_plan_wants_group_field(brume_assembly *assembly) {
    if (assembly->field_plan == BRUME_PLAN_UNMADE)
        assembly->field_plan = make_plan(assembly);
    return assembly->field_plan == BRUME_PLAN_GROUP ||
           (assembly->field_plan == BRUME_PLAN_GROUP_FROM_AFAR &&
            assembly->shown != BRUME_SHOWS_SOURCE);
}
