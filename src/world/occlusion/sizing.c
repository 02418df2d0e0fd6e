#include "world/occlusion/sizing.h"

#include <math.h>

enum {
    PROP_VOXELS = 28,
    FEWEST_VOXELS = 4,
    MOST_VOXELS = 1 << 14,
    TERRAIN_STEPS = 128,
    STEPS_A_SHEAR = 8,
    STEPS_A_DISTANT_SHEAR = 4
};

static const double LARGE_VOXEL_M = 0.09;
static const double FLATTEST = 1e-12; /* an axis's scale over the largest */

double brume_sizing_voxel_count(double size_m) {
    return fmax(PROP_VOXELS, size_m / LARGE_VOXEL_M);
}

/* To the nearest power of the square root of two. */
static double round_factor(double factor) {
    const int steps = (int)lround(2 * log2(factor));
    return ldexp(steps & 1 ? M_SQRT2 : 1, (steps - (steps & 1)) / 2);
}

/* Gram-Schmidt: the transform is a rotation or a mirror, times this upper triangle. */
static brume_affine remove_rotation(const brume_affine *affine) {
    brume_affine upper = {0};
    brume_dvec3 axes[3];
    for (int column = 0; column < 3; column++) {
        brume_dvec3 rest = brume_affine_column(affine, column);
        for (int row = 0; row < column; row++) {
            upper.rows[row][column] = brume_dvec3_dot(axes[row], rest);
            rest =
                brume_dvec3_subtract(rest, brume_dvec3_scale(axes[row], upper.rows[row][column]));
        }
        upper.rows[column][column] = brume_dvec3_length(rest);
        axes[column] = brume_dvec3_normalize(rest);
    }
    return upper;
}

/* Solves upper = rest * stretch from the last row up, so that `rest` has hardly any shear. */
static void round_shears(const brume_affine *upper, int steps, brume_affine *stretch) {
    for (int row = 1; row >= 0; row--) {
        const double scale = upper->rows[row][row] / stretch->rows[row][row];
        double rest_shear = 0;
        for (int column = row + 1; column < 3; column++) {
            const double wanted =
                upper->rows[row][column] / scale - rest_shear * stretch->rows[row + 1][column];
            const double step = stretch->rows[column][column] / steps;
            stretch->rows[row][column] = round(wanted / step) * step + 0.0;
            rest_shear = (wanted - stretch->rows[row][column]) / stretch->rows[column][column];
        }
    }
}

static double longest_side(const brume_affine *affine, brume_box bounds) {
    const brume_dvec3 size = brume_box_size(brume_affine_box(affine, bounds));
    return fmax(size.x, fmax(size.y, size.z));
}

static uint32_t choose_voxel_count(const brume_sizing *sizing, double size_m) {
    if (sizing->is_height_field)
        return (uint32_t)ldexp(TERRAIN_STEPS, (int)lround(log2(sizing->resolution)));
    const double count = fmin(brume_sizing_voxel_count(size_m) * sizing->resolution, MOST_VOXELS);
    return (uint32_t)fmax(round(PROP_VOXELS * round_factor(count / PROP_VOXELS)), FEWEST_VOXELS);
}

bool brume_sizing_choose(const brume_sizing *sizing, const brume_affine *world_from_source,
                         brume_field_settings *settings) {
    const brume_affine upper = remove_rotation(world_from_source);
    const double largest = fmax(upper.rows[0][0], fmax(upper.rows[1][1], upper.rows[2][2]));
    brume_affine stretch = {0};
    for (int axis = 0; axis < 3; axis++) {
        if (!(upper.rows[axis][axis] > FLATTEST * largest))
            return false;
        stretch.rows[axis][axis] = round_factor(upper.rows[axis][axis] / largest);
    }
    /* Sheared ground would no longer have one height at each place. */
    if (!sizing->is_height_field)
        round_shears(&upper, sizing->is_distant ? STEPS_A_DISTANT_SHEAR : STEPS_A_SHEAR, &stretch);
    const double size = longest_side(&stretch, sizing->bounds);
    for (int entry = 0; entry < 9; entry++)
        stretch.rows[entry / 3][entry % 3] /= size;
    const brume_affine centring =
        brume_affine_translation(brume_dvec3_scale(brume_box_center(sizing->bounds), -1));
    *settings =
        (brume_field_settings){.field_from_group = brume_affine_multiply(&stretch, &centring),
                               .is_height_field = sizing->is_height_field};
    settings->voxel_count = choose_voxel_count(sizing, longest_side(&upper, sizing->bounds));
    return brume_affine_is_finite(&settings->field_from_group);
}

bool brume_sizing_place(const brume_field_settings *settings, const brume_affine *world_from_source,
                        brume_affine *world_from_field) {
    brume_affine source_from_field;
    if (!brume_affine_invert(&settings->field_from_group, &source_from_field))
        return false;
    *world_from_field = brume_affine_multiply(world_from_source, &source_from_field);
    return brume_affine_invert(world_from_field, &(brume_affine){0});
}
