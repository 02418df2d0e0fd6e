#include "world/occlusion/plan.h"

/* In diagonals of its bounds. Between the two it stays as it is. */
static const float NEAR_DIAGONALS = 3, FAR_DIAGONALS = 4;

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

static brume_field_plan make_plan(const brume_assembly *assembly) {
    uint32_t count = 0;
    for (size_t index = 0; index < assembly->members.count; index++) {
        const brume_member member = assembly->members.items[index];
        const bool shares = can_share_field(assembly, index);
        member.instance->draws[member.draw].is_in_group_field = shares;
        count += shares;
    }
    return count < 2 ? BRUME_PLAN_PARTS : BRUME_PLAN_GROUP_FROM_AFAR;
}

bool brume_plan_follow_eye(brume_assembly *assembly, const brume_sight *sight) {
    const float distance_m =
        brume_sight_box(sight, assembly->center, assembly->half_size, 0).distance_m;
    const bool was_far = assembly->is_far;
    assembly->is_far =
        distance_m > (was_far ? NEAR_DIAGONALS : FAR_DIAGONALS) * assembly->diagonal_m;
    return assembly->is_far != was_far && assembly->field_plan == BRUME_PLAN_GROUP_FROM_AFAR;
}

bool brume_plan_wants_group_field(brume_assembly *assembly) {
    if (assembly->field_plan == BRUME_PLAN_UNMADE)
        assembly->field_plan = make_plan(assembly);
    return assembly->field_plan == BRUME_PLAN_GROUP_FROM_AFAR && assembly->is_far;
}
