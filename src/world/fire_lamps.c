#include "world/fire_lamps.h"

#include "world/black_body.h"
#include "world/fire.h"

#include <math.h>

/* The share of the spread that goes into the lamps' places; the rest is their size. With more, a
 * lamp could sink under the floor that the fire stands on. */
static const double SCATTER = 0.7;

/* In standard deviations. Each set is centred on 0, and its points differ along every axis, so that
 * they spread out along a thin fire whichever way it lies. */
static const brume_dvec3 patterns[BRUME_MAX_FIRE_LAMPS][BRUME_MAX_FIRE_LAMPS] = {
    {{{0, 0, 0}}},
    {{{0.9, 0.9, 0.9}}, {{-0.9, -0.9, -0.9}}},
    {{{1.2, 0, -1.2}}, {{-1.2, 1.2, 0}}, {{0, -1.2, 1.2}}},
    {{{1.34, 0.45, 0.45}}, {{0.45, -1.34, -1.34}}, {{-0.45, 1.34, -0.45}}, {{-1.34, -0.45, 1.34}}},
};

void brume_firelight_add(brume_firelight *light, const brume_snapshot_volume *medium,
                         const brume_value_moments *values) {
    brume_affine local_from_voxel = brume_affine_multiply(
        &medium->world_from_volume, &medium->frame->channels[medium->channel].volume_from_voxel);
    for (int axis = 0; axis < 3; axis++)
        local_from_voxel.rows[axis][3] -= light->origin.raw[axis];
    const double voxel_scale =
        medium->glow_scale * fabs(brume_affine_determinant(&local_from_voxel));
    brume_point_moments points = {0};
    for (const brume_value_band *band = values->bands; band < values->bands + BRUME_VALUE_BANDS;
         band++) {
        if (band->mean_value < medium->glow->low)
            continue;
        const brume_vec3 glow = brume_glow_at(medium->glow, band->mean_value);
        brume_point_moments_add(&points, &band->points, brume_color_luminance(glow));
        for (int component = 0; component < 3; component++)
            light->candela.raw[component] +=
                voxel_scale * band->points.weight * glow.raw[component];
    }
    /* A voxel's light fades out over its neighbours, which adds a variance of 1/6. */
    for (int axis = 0; axis < 3; axis++)
        points.second[axis][axis] += points.weight / 6;
    points = brume_point_moments_transform(&points, &local_from_voxel);
    brume_point_moments_add(&light->points, &points, voxel_scale);
}

/* Of a symmetric, positive matrix with a trace of 1, by the iteration of Denman and Beavers. Unlike
 * principal axes, the root never jumps. */
static brume_affine square_root(brume_affine root) {
    brume_affine inverse_root = brume_affine_identity(), first, second;
    for (int round = 0; round < 8 && brume_affine_invert(&root, &first) &&
                        brume_affine_invert(&inverse_root, &second);
         round++) {
        for (int entry = 0; entry < 9; entry++) {
            const int row = entry / 3, column = entry % 3;
            root.rows[row][column] = (root.rows[row][column] + second.rows[row][column]) / 2;
            inverse_root.rows[row][column] =
                (inverse_root.rows[row][column] + first.rows[row][column]) / 2;
        }
    }
    return root;
}

/* Gives the root of the mean squared distance from `center`, and the covariance in those units. */
static double measure_spread_m(const brume_point_moments *points, brume_dvec3 center,
                               brume_affine *shape) {
    const double variance =
        fmax((points->second[0][0] + points->second[1][1] + points->second[2][2]) / points->weight -
                 brume_dvec3_dot(center, center),
             1e-60);
    *shape = (brume_affine){0};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            shape->rows[row][column] = (points->second[row][column] / points->weight -
                                        center.raw[row] * center.raw[column]) /
                                       variance;
    return sqrt(variance);
}

brume_snapshot_light brume_firelight_lamp(const brume_firelight *light, uint32_t index,
                                          uint32_t count) {
    const brume_dvec3 center = brume_dvec3_scale(light->points.first, 1 / light->points.weight);
    brume_affine shape;
    const double spread_m = measure_spread_m(&light->points, center, &shape);
    const brume_affine root = square_root(shape);
    const double scatter = count > 1 ? SCATTER : 0;
    const brume_dvec3 offset = brume_dvec3_scale(
        brume_affine_vector(&root, patterns[count - 1][index]), scatter * spread_m);
    brume_snapshot_light lamp = {
        .flags = BRUME_SNAPSHOT_PART_OF_FIRE,
        .kind = BRUME_SNAPSHOT_POINT,
        .light_group = BRUME_GROUP_OF_EMITTERS,
        .position = brume_dvec3_add(light->origin, brume_dvec3_add(center, offset)),
        .radius_m = spread_m * sqrt(1 - scatter * scatter),
    };
    for (int component = 0; component < 3; component++)
        lamp.intensity.raw[component] =
            (float)fmin(light->candela.raw[component] / count, BRUME_MAX_MAGNITUDE);
    return lamp;
}
