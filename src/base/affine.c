#include "base/affine.h"

#include <math.h>

brume_dvec3 brume_dvec3_normalize(brume_dvec3 vector) {
    const double length = brume_dvec3_length(vector);
    if (length == 0)
        return vector;
    return (brume_dvec3){{vector.x / length, vector.y / length, vector.z / length}};
}

brume_box brume_box_empty(void) {
    return (brume_box){{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}};
}

bool brume_box_clip(brume_box box, brume_dvec3 from, brume_dvec3 along, double *first,
                    double *last) {
    for (int axis = 0; axis < 3; axis++) {
        const double below = box.min.raw[axis] - from.raw[axis];
        const double above = box.max.raw[axis] - from.raw[axis];
        const double step = along.raw[axis];
        if (step == 0 && (below > 0 || above < 0))
            return false;
        if (step == 0)
            continue;
        *first = fmax(*first, fmin(below / step, above / step));
        *last = fmin(*last, fmax(below / step, above / step));
    }
    return *first < *last;
}

brume_affine brume_affine_identity(void) {
    return brume_affine_translation((brume_dvec3){0});
}

brume_affine brume_affine_translation(brume_dvec3 offset) {
    return (brume_affine){{{1, 0, 0, offset.x}, {0, 1, 0, offset.y}, {0, 0, 1, offset.z}}};
}

brume_affine brume_affine_from_columns(const double columns[16]) {
    brume_affine affine;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            affine.rows[row][column] = columns[4 * column + row];
    return affine;
}

void brume_affine_to_columns(const brume_affine *affine, double columns[16]) {
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 4; row++)
            columns[4 * column + row] = row < 3 ? affine->rows[row][column] : column == 3;
}

brume_affine brume_affine_compose(brume_dvec3 translation, const double rotation[4],
                                  brume_dvec3 scale) {
    const double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
    brume_affine affine = {{
        {1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w), translation.x},
        {2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w), translation.y},
        {2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y), translation.z},
    }};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            affine.rows[row][column] *= scale.raw[column];
    return affine;
}

brume_affine brume_affine_multiply(const brume_affine *a_from_b, const brume_affine *b_from_c) {
    brume_affine a_from_c;
    for (int row = 0; row < 3; row++) {
        const double *a = a_from_b->rows[row];
        for (int column = 0; column < 4; column++)
            a_from_c.rows[row][column] = a[0] * b_from_c->rows[0][column] +
                                         a[1] * b_from_c->rows[1][column] +
                                         a[2] * b_from_c->rows[2][column];
        a_from_c.rows[row][3] += a[3];
    }
    return a_from_c;
}

/* The row of the inverse, times the determinant. */
static brume_dvec3 adjugate_row(const brume_affine *affine, int row) {
    return brume_dvec3_cross(brume_affine_column(affine, (row + 1) % 3),
                             brume_affine_column(affine, (row + 2) % 3));
}

double brume_affine_determinant(const brume_affine *affine) {
    return brume_dvec3_dot(adjugate_row(affine, 0), brume_affine_column(affine, 0));
}

bool brume_affine_invert(const brume_affine *affine, brume_affine *inverse) {
    const double determinant = brume_affine_determinant(affine);
    if (determinant == 0 || !isfinite(determinant))
        return false;
    brume_affine result;
    for (int row = 0; row < 3; row++) {
        const brume_dvec3 linear = brume_dvec3_scale(adjugate_row(affine, row), 1 / determinant);
        for (int column = 0; column < 3; column++)
            result.rows[row][column] = linear.raw[column];
        result.rows[row][3] = -brume_dvec3_dot(linear, brume_affine_column(affine, 3));
    }
    *inverse = result;
    return brume_affine_is_finite(inverse);
}

bool brume_affine_thicken(brume_affine *affine, brume_affine *inverse) {
    if (brume_affine_invert(affine, inverse))
        return true;
    for (int axis = 0; axis < 3; axis++) {
        const brume_dvec3 area = brume_dvec3_cross(brume_affine_column(affine, (axis + 1) % 3),
                                                   brume_affine_column(affine, (axis + 2) % 3));
        const double side = sqrt(brume_dvec3_length(area));
        brume_affine thickened = *affine;
        for (int row = 0; side > 0 && row < 3; row++)
            thickened.rows[row][axis] += 1e-7 * area.raw[row] / side;
        if (brume_affine_invert(&thickened, inverse)) {
            *affine = thickened;
            return true;
        }
    }
    return false;
}

bool brume_affine_is_finite(const brume_affine *affine) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            if (!isfinite(affine->rows[row][column]))
                return false;
    return true;
}

brume_dvec3 brume_affine_column(const brume_affine *affine, int column) {
    return (brume_dvec3){
        {affine->rows[0][column], affine->rows[1][column], affine->rows[2][column]}};
}

brume_dvec3 brume_affine_point(const brume_affine *affine, brume_dvec3 point) {
    return brume_dvec3_add(brume_affine_vector(affine, point), brume_affine_column(affine, 3));
}

brume_dvec3 brume_affine_vector(const brume_affine *affine, brume_dvec3 vector) {
    brume_dvec3 result;
    for (int row = 0; row < 3; row++) {
        const double *factors = affine->rows[row];
        result.raw[row] = factors[0] * vector.x + factors[1] * vector.y + factors[2] * vector.z;
    }
    return result;
}

/* Arvo, "Transforming Axis-Aligned Bounding Boxes", Graphics Gems, 1990. */
brume_box brume_affine_box(const brume_affine *affine, brume_box box) {
    if (brume_box_is_empty(box))
        return brume_box_empty();
    const brume_dvec3 translation = brume_affine_column(affine, 3);
    brume_box result = {translation, translation};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            const double from_min = affine->rows[row][column] * box.min.raw[column];
            const double from_max = affine->rows[row][column] * box.max.raw[column];
            result.min.raw[row] += from_min < from_max ? from_min : from_max;
            result.max.raw[row] += from_min < from_max ? from_max : from_min;
        }
    }
    return result;
}

double brume_distance_to_box(brume_box box, brume_dvec3 point) {
    double squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double below = box.min.raw[axis] - point.raw[axis],
                     above = point.raw[axis] - box.max.raw[axis];
        const double gap = below > above ? below : above;
        squared += gap > 0 ? gap * gap : 0;
    }
    return sqrt(squared);
}
