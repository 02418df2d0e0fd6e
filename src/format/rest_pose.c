#include "format/rest_pose.h"

#include <math.h>

/* Neither is round, so no round size lies where the step changes. */
static const double STEPS_A_GROUP = 8222, STEPS_A_SCALE = 4111;
static const double STEPS_A_DEGREE = 40, STEPS_A_SHEAR = 4000;

/* The boundary is at 0.54 of a step, because halves and tenths of a step are round numbers too. */
static double count_steps(double steps) {
    return copysign(floor(fabs(steps) + 0.46), steps) + 0.0;
}

/* Steps are 1, 1/2 or 1/4 of a power of ten, so round numbers are whole numbers of them. */
static double round_within(double value, double largest_step) {
    if (!(largest_step > 1e-200 && largest_step < 1e200))
        return 0;
    const double exponent = ceil(log10(largest_step));
    double power = 1;
    for (int index = 0; index < (int)fabs(exponent); index++)
        power *= 10;
    const double share = exponent < 0 ? largest_step * power : largest_step / power;
    const double parts = share >= 0.5 ? 2 : share >= 0.25 ? 4 : 10;
    if (exponent < 0)
        return count_steps(value * (power * parts)) / (power * parts);
    return count_steps(value / power * parts) * power / parts;
}

static double round_angle(double radians) {
    const double degrees =
        count_steps(radians / BRUME_RADIANS_PER_DEGREE * STEPS_A_DEGREE) / STEPS_A_DEGREE;
    return degrees == -180 ? 180 : degrees;
}

static void round_rotation(const brume_dvec3 axes[3], double degrees[3]) {
    degrees[0] = round_angle(atan2(-axes[2].y, hypot(axes[2].x, axes[2].z)));
    /* Straight up or down, the other two turn about one axis. */
    const bool is_locked = fabs(degrees[0]) == 90;
    degrees[1] =
        round_angle(is_locked ? atan2(-axes[0].z, axes[0].x) : atan2(axes[2].x, axes[2].z));
    degrees[2] = is_locked ? 0 : round_angle(atan2(axes[0].y, axes[1].y));
}

/* Gram-Schmidt. An axis that is flattened away stays zero. */
static void find_axes(const brume_affine *matrix, brume_dvec3 axes[3]) {
    const double handedness = brume_affine_determinant(matrix) < 0 ? -1 : 1;
    axes[0] = brume_dvec3_scale(brume_dvec3_normalize(brume_affine_column(matrix, 0)), handedness);
    axes[2] = brume_dvec3_normalize(brume_dvec3_cross(axes[0], brume_affine_column(matrix, 1)));
    axes[1] = brume_dvec3_cross(axes[2], axes[0]);
}

static double round_shear(double along, double scale) {
    const double shear = count_steps(along / scale * STEPS_A_SHEAR) / STEPS_A_SHEAR;
    return isfinite(shear) ? shear : 0;
}

brume_rest_pose brume_rest_pose_round(const brume_affine *group_from_mesh, double group_size) {
    brume_rest_pose pose;
    brume_dvec3 axes[3], columns[3];
    double scales[3];
    find_axes(group_from_mesh, axes);
    round_rotation(axes, pose.degrees);
    for (int axis = 0; axis < 3; axis++) {
        columns[axis] = brume_affine_column(group_from_mesh, axis);
        scales[axis] = brume_dvec3_dot(axes[axis], columns[axis]);
        pose.scale[axis] = round_within(scales[axis], fabs(scales[axis]) / STEPS_A_SCALE);
        pose.translation[axis] =
            round_within(group_from_mesh->rows[axis][3], group_size / STEPS_A_GROUP);
    }
    pose.shear[0] = round_shear(brume_dvec3_dot(axes[0], columns[1]), scales[1]);
    pose.shear[1] = round_shear(brume_dvec3_dot(axes[0], columns[2]), scales[2]);
    pose.shear[2] = round_shear(brume_dvec3_dot(axes[1], columns[2]), scales[2]);
    return pose;
}

/* Exact at right angles, so that tiles which met still meet. */
static brume_affine turn_about(int axis, double degrees) {
    double sine = sin(degrees * BRUME_RADIANS_PER_DEGREE);
    double cosine = cos(degrees * BRUME_RADIANS_PER_DEGREE);
    if (fmod(degrees, 90) == 0) {
        sine = round(sine);
        cosine = round(cosine);
    }
    const int from = (axis + 1) % 3, to = (axis + 2) % 3;
    brume_affine turn = brume_affine_identity();
    turn.rows[from][from] = turn.rows[to][to] = cosine;
    turn.rows[to][from] = sine;
    turn.rows[from][to] = -sine;
    return turn;
}

brume_affine brume_rest_pose_matrix(const brume_rest_pose *pose) {
    const double *scale = pose->scale, *shear = pose->shear;
    brume_affine matrix = {{{scale[0], shear[0] * scale[1], shear[1] * scale[2]},
                            {0, scale[1], shear[2] * scale[2]},
                            {0, 0, scale[2]}}};
    static const int order[] = {2, 0, 1};
    for (int step = 0; step < 3; step++) {
        const brume_affine turn = turn_about(order[step], pose->degrees[order[step]]);
        matrix = brume_affine_multiply(&turn, &matrix);
    }
    for (int axis = 0; axis < 3; axis++)
        matrix.rows[axis][3] = pose->translation[axis];
    return matrix;
}
