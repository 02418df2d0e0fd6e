#include "world/transform.h"

#include "base/memory.h"

#include <math.h>

bool brume_transform_complete(brume_transform *transform, uint32_t literal, brume_error *error) {
    brume_field_default(transform->scale, 3, literal & BRUME_FIELD_SCALE, 1);
    const brume_field_range ranges[] = {
        BRUME_SIGNED(transform, position),   BRUME_SIGNED(transform, rotation),
        BRUME_SIGNED(transform, quaternion), BRUME_SIGNED(transform, scale),
        BRUME_SIGNED(transform, matrix),
    };
    return brume_fields_check(ranges, BRUME_COUNT(ranges), error);
}

void brume_quaternion_normalize(double quaternion[4]) {
    double square = 0;
    for (int index = 0; index < 4; index++)
        square += quaternion[index] * quaternion[index];
    for (int index = 0; index < 4; index++)
        quaternion[index] = square > 0 ? quaternion[index] / sqrt(square) : index == 3;
}

/* Turns what `affine` gives about one fixed axis. */
static void turn(brume_affine *affine, int axis, double degrees) {
    if (degrees == 0)
        return;
    const double radians = fmod(degrees, 360) * BRUME_RADIANS_PER_DEGREE;
    double sine = sin(radians), cosine = cos(radians);
    /* Right angles are exact, so that tiles which meet still meet after one is turned. */
    if (fmod(degrees, 90) == 0) {
        sine = round(sine);
        cosine = round(cosine);
    }
    double *first = affine->rows[(axis + 1) % 3], *second = affine->rows[(axis + 2) % 3];
    for (int column = 0; column < 4; column++) {
        const double a = first[column], b = second[column];
        first[column] = cosine * a - sine * b;
        second[column] = sine * a + cosine * b;
    }
}

brume_affine brume_transform_matrix(const brume_transform *transform) {
    const double *given = transform->quaternion;
    double quaternion[4] = {given[0], given[1], given[2], given[3]};
    brume_quaternion_normalize(quaternion);
    brume_affine outer =
        brume_affine_compose((brume_dvec3){0}, quaternion, brume_dvec3_from(transform->scale));
    for (int axis = 0; axis < 3; axis++)
        turn(&outer, axis, transform->rotation[axis]);
    for (int axis = 0; axis < 3; axis++)
        outer.rows[axis][3] = transform->position[axis];
    if (brume_field_is_zero(transform->matrix, 16))
        return outer;

    const brume_affine inner = brume_affine_from_columns(transform->matrix);
    return brume_affine_multiply(&outer, &inner);
}

bool brume_fit_check(const brume_fit *fit, brume_error *error) {
    const brume_field_range ranges[] = {BRUME_UNSIGNED(fit, units_m), BRUME_UNSIGNED(fit, size_m)};
    return brume_fields_check(ranges, BRUME_COUNT(ranges), error);
}

bool brume_fit_needs_bounds(const brume_fit *fit) {
    return fit->stand || !brume_field_is_zero(fit->size_m, 3);
}

static double fit_scale(const brume_fit *fit, brume_dvec3 size) {
    double scale = INFINITY;
    for (int axis = 0; axis < 3; axis++)
        if (fit->size_m[axis] > 0 && size.raw[axis] > 0)
            scale = fmin(scale, fit->size_m[axis] / size.raw[axis]);
    if (isfinite(scale))
        return scale;
    return fit->units_m > 0 ? fit->units_m : 1;
}

brume_affine brume_fit_matrix(const brume_fit *fit, brume_box bounds) {
    brume_affine matrix = brume_affine_identity();
    turn(&matrix, 0, fit->z_up ? -90 : 0);
    const brume_box upright =
        brume_box_is_empty(bounds) ? (brume_box){0} : brume_affine_box(&matrix, bounds);
    brume_dvec3 foot = brume_box_center(upright);
    foot.y = upright.min.y;
    const double scale = fit_scale(fit, brume_box_size(upright));
    for (int row = 0; row < 3; row++) {
        matrix.rows[row][3] = fit->stand ? -foot.raw[row] : 0;
        for (int column = 0; column < 4; column++)
            matrix.rows[row][column] *= scale;
    }
    return matrix;
}

double brume_affine_mean_scale(const brume_affine *affine) {
    return cbrt(fabs(brume_affine_determinant(affine)));
}

bool brume_affine_is_same(const brume_affine *a, const brume_affine *b) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            if (a->rows[row][column] != b->rows[row][column])
                return false;
    return true;
}

brume_affine brume_affine_or_nothing(brume_affine affine) {
    for (int index = 0; index < 12; index++)
        if (!isfinite((float)affine.rows[index / 4][index % 4]))
            return (brume_affine){0};
    return affine;
}
