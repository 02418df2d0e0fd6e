#include "world/reach.h"

#include <math.h>

enum {
    POSE_STEPS = 48,
    /* A few tenths of a second at most. Scenes past it have meshes that are small in the view. */
    MAX_VERTEX_VISITS = 8000000
};

brume_reach brume_reach_begin(const brume_dvec3 directions[BRUME_REACH_DIRECTIONS], uint64_t cost) {
    brume_reach reach = {.by_vertices = cost <= MAX_VERTEX_VISITS};
    for (int index = 0; index < BRUME_REACH_DIRECTIONS; index++) {
        reach.directions[index] = directions[index];
        reach.farthest[index] = -INFINITY;
    }
    return reach;
}

brume_reach brume_reach_begin_box(uint64_t cost) {
    static const brume_dvec3 axes[BRUME_REACH_DIRECTIONS] = {
        {{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}, {{-1, 0, 0}}, {{0, -1, 0}}, {{0, 0, -1}},
    };
    return brume_reach_begin(axes, cost);
}

bool brume_reach_is_empty(const brume_reach *reach) {
    for (int index = 0; index < BRUME_REACH_DIRECTIONS; index++)
        if (!isfinite(reach->farthest[index]))
            return true;
    return false;
}

brume_box brume_reach_box(const brume_reach *reach) {
    if (brume_reach_is_empty(reach))
        return brume_box_empty();
    const double *far = reach->farthest;
    return (brume_box){{{-far[3], -far[4], -far[5]}}, {{far[0], far[1], far[2]}}};
}

static const brume_mesh_data *mesh_of(const brume_rig *rig, uint32_t draw) {
    return &rig->layout->model->meshes[rig->layout->draws.items[draw].mesh].data;
}

uint64_t brume_reach_cost(const brume_rig *rig) {
    uint64_t cost = 0;
    for (uint32_t draw = 0; draw < rig->layout->draws.count; draw++)
        cost += mesh_of(rig, draw)->vertex_count;
    for (size_t index = 0; index < rig->moving_draws.count; index++)
        cost += (uint64_t)POSE_STEPS * mesh_of(rig, rig->moving_draws.items[index])->vertex_count;
    return cost;
}

/* A direction as seen from another space: its dot product with a point there, plus `offset`. */
typedef struct gauge {
    double along[3], offset;
} gauge;

static gauge gauge_in(brume_dvec3 direction, const brume_affine *world_from_local) {
    double row[4] = {0};
    for (int column = 0; column < 4; column++)
        for (int axis = 0; axis < 3; axis++)
            row[column] += direction.raw[axis] * world_from_local->rows[axis][column];
    return (gauge){{row[0], row[1], row[2]}, row[3]};
}

static void extend(double *farthest, double distance) {
    if (distance > *farthest && distance < INFINITY)
        *farthest = distance;
}

void brume_reach_add_box(brume_reach *reach, const brume_affine *world_from_box, brume_box box) {
    if (brume_box_is_empty(box))
        return;
    for (int index = 0; index < BRUME_REACH_DIRECTIONS; index++) {
        const gauge local = gauge_in(reach->directions[index], world_from_box);
        double distance = local.offset;
        for (int axis = 0; axis < 3; axis++)
            distance += local.along[axis] * (local.along[axis] > 0 ? box.max : box.min).raw[axis];
        extend(&reach->farthest[index], distance);
    }
}

static brume_vec3 deformed_position(const brume_mesh_data *mesh, brume_deformation deformation,
                                    uint32_t vertex) {
    brume_vec3 position = mesh->positions[vertex];
    if (deformation.morph_weights)
        for (uint32_t at = mesh->morph_starts[vertex]; at < mesh->morph_starts[vertex + 1]; at++) {
            const brume_morph_offset *offset = &mesh->morph_offsets[at];
            const float weight = deformation.morph_weights[offset->target];
            position = glms_vec3_muladds(offset->position, weight, position);
        }
    if (!deformation.mesh_from_bind)
        return position;

    const uint32_t *influences = mesh->influences + (size_t)vertex * mesh->influence_count;
    brume_vec3 skinned = {0};
    uint32_t index = 0;
    for (; index < mesh->influence_count && influences[index] >> 16; index++) {
        const brume_matrix *joint = &deformation.mesh_from_bind[influences[index] & 0xffff];
        const float weight = (float)(influences[index] >> 16) / BRUME_FULL_WEIGHT;
        for (int row = 0; row < 3; row++)
            skinned.raw[row] += weight * glms_vec4_dot(joint->rows[row], glms_vec4(position, 1));
    }
    return index ? skinned : position;
}

static void add_vertices(brume_reach *reach, const brume_affine *world_from_mesh,
                         const brume_mesh_data *mesh, brume_deformation deformation) {
    gauge gauges[BRUME_REACH_DIRECTIONS];
    for (int index = 0; index < BRUME_REACH_DIRECTIONS; index++)
        gauges[index] = gauge_in(reach->directions[index], world_from_mesh);
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const brume_vec3 point = deformed_position(mesh, deformation, vertex);
        for (int index = 0; index < BRUME_REACH_DIRECTIONS; index++) {
            const double *along = gauges[index].along;
            extend(&reach->farthest[index], along[0] * point.x + along[1] * point.y +
                                                along[2] * point.z + gauges[index].offset);
        }
    }
}

static void add_draw(brume_reach *reach, const brume_affine *world_from_model, const brume_rig *rig,
                     uint32_t index) {
    const brume_draw *draw = &rig->layout->draws.items[index];
    const brume_mesh_data *mesh = mesh_of(rig, index);
    const brume_affine model_from_mesh = brume_rig_model_from_mesh(rig, draw);
    const brume_affine world_from_mesh = brume_affine_multiply(world_from_model, &model_from_mesh);
    brume_deformation deformation = {0};
    brume_box bounds = mesh->bounds;
    float *block = NULL;
    if (draw->pose != BRUME_NONE) {
        block = brume_allocate(brume_deformation_float_count(mesh), sizeof *block);
        brume_rig_deform(rig, draw, block);
        deformation = brume_deformation_of(mesh, block);
        bounds =
            brume_mesh_posed_bounds(mesh, deformation.mesh_from_bind, deformation.morph_weights);
    }
    if (reach->by_vertices && mesh->positions)
        add_vertices(reach, &world_from_mesh, mesh, deformation);
    else
        brume_reach_add_box(reach, &world_from_mesh, bounds);
    free(block);
}

void brume_reach_add_rig(brume_reach *reach, const brume_affine *world_from_model, brume_rig *rig) {
    brume_rig_pose(rig, 0);
    for (uint32_t draw = 0; draw < rig->layout->draws.count; draw++)
        add_draw(reach, world_from_model, rig, draw);
    for (int step = 1; step <= POSE_STEPS && rig->moving_draws.count; step++) {
        brume_rig_pose(rig, rig->duration_seconds * step / POSE_STEPS);
        for (size_t index = 0; index < rig->moving_draws.count; index++)
            add_draw(reach, world_from_model, rig, rig->moving_draws.items[index]);
    }
}

brume_box brume_rig_bounds(brume_rig *rig) {
    if (!rig->has_bounds) {
        const brume_affine identity = brume_affine_identity();
        brume_reach reach = brume_reach_begin_box(brume_reach_cost(rig));
        brume_reach_add_rig(&reach, &identity, rig);
        rig->bounds = brume_reach_box(&reach);
        rig->has_bounds = true;
    }
    return rig->bounds;
}
