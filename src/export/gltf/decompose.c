/* A singular value decomposition by Hestenes' one-sided Jacobi method: pairs of columns are turned
 * until all are at right angles. */
#include "export/gltf/decompose.h"

#include <cglm/mat3.h>
#include <math.h>

/* The cosine between two columns that is only the noise of floats. */
#define SQUARE_ENOUGH 1e-6

enum {
    MOST_TURNS = 60
};

static void turn_pair(brume_dvec3 *a, brume_dvec3 *b, double angle) {
    const brume_dvec3 first = *a, second = *b;
    *a = brume_dvec3_add(brume_dvec3_scale(first, cos(angle)),
                         brume_dvec3_scale(second, sin(angle)));
    *b = brume_dvec3_add(brume_dvec3_scale(second, cos(angle)),
                         brume_dvec3_scale(first, -sin(angle)));
}

/* Turns `basis` along with the columns. False if they were square already. */
static bool square_up(brume_dvec3 columns[3], brume_dvec3 basis[3]) {
    bool has_turned = false;
    for (int turn = 0; turn < MOST_TURNS; turn++) {
        const int first = turn % 3, second = (turn + 1) % 3;
        const double a = brume_dvec3_length(columns[first]),
                     b = brume_dvec3_length(columns[second]);
        const double overlap = brume_dvec3_dot(columns[first], columns[second]);
        if (fabs(overlap) <= SQUARE_ENOUGH * a * b)
            continue;
        const double angle = atan2(2 * overlap, a * a - b * b) / 2;
        turn_pair(&columns[first], &columns[second], angle);
        turn_pair(&basis[first], &basis[second], angle);
        has_turned = true;
    }
    return has_turned;
}

/* The direction of what `vector` has at right angles to `axis`, or any such direction. */
static brume_dvec3 perpendicular(brume_dvec3 axis, brume_dvec3 vector) {
    brume_dvec3 normal = brume_dvec3_cross(axis, brume_dvec3_normalize(vector));
    if (brume_dvec3_length(normal) < 0.5)
        normal = brume_dvec3_cross(axis, fabs(axis.y) < 0.7 ? (brume_dvec3){{0, 1, 0}}
                                                            : (brume_dvec3){{0, 0, 1}});
    return brume_dvec3_normalize(brume_dvec3_cross(normal, axis));
}

/* Right-handed axes along square columns, any of which may have no length. */
static void find_axes(const brume_dvec3 columns[3], brume_dvec3 axes[3]) {
    int first = 0;
    for (int axis = 1; axis < 3; axis++)
        if (brume_dvec3_length(columns[axis]) > brume_dvec3_length(columns[first]))
            first = axis;
    int second = (first + 1) % 3, third = (first + 2) % 3;
    if (brume_dvec3_length(columns[third]) > brume_dvec3_length(columns[second])) {
        second = third;
        third = (first + 1) % 3;
    }
    axes[first] = brume_dvec3_length(columns[first]) > 0 ? brume_dvec3_normalize(columns[first])
                                                         : (brume_dvec3){{1, 0, 0}};
    axes[second] = perpendicular(axes[first], columns[second]);
    axes[third] = brume_dvec3_cross(axes[(third + 1) % 3], axes[(third + 2) % 3]);
}

static brume_glb_pose pose_of(const brume_dvec3 columns[3]) {
    brume_glb_pose pose = {0};
    brume_dvec3 axes[3];
    find_axes(columns, axes);
    mat3 turn;
    for (int axis = 0; axis < 3; axis++) {
        pose.scale.raw[axis] = brume_dvec3_dot(axes[axis], columns[axis]);
        for (int row = 0; row < 3; row++)
            turn[axis][row] = (float)axes[axis].raw[row];
    }
    versor rotation;
    glm_mat3_quat(turn, rotation);
    for (int index = 0; index < 4; index++)
        pose.rotation[index] = glm_clamp(rotation[index], -1, 1);
    return pose;
}

bool brume_glb_decompose(const brume_affine *transform, brume_glb_pose *outer,
                         brume_glb_pose *inner) {
    brume_dvec3 columns[3], basis[3] = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}};
    for (int axis = 0; axis < 3; axis++)
        columns[axis] = brume_affine_column(transform, axis);
    const bool is_sheared = square_up(columns, basis);
    *outer = pose_of(columns);
    outer->translation = brume_affine_column(transform, 3);
    /* transform * basis = columns, so the inner turn undoes the basis. */
    *inner = pose_of(basis);
    inner->rotation[3] = -inner->rotation[3];
    inner->scale = (brume_dvec3){{1, 1, 1}};
    return is_sheared;
}
