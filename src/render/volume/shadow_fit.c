#include "render/volume/shadow_fit.h"

/* A perspective map that reaches further than this from its axis wastes more than an octahedral
 * one. */
static const double widest_tangent = 1.6;

bool brume_light_touches(const brume_listed_light *light, brume_dvec3 position, brume_box bounds) {
    const brume_snapshot_light *source = light->source;
    if (source->kind == BRUME_SNAPSHOT_SUN)
        return true;
    if (brume_distance_to_box(bounds, position) > light->range_m)
        return false;
    const brume_dvec3 offset = brume_dvec3_subtract(brume_box_center(bounds), position);
    const double distance_m = brume_dvec3_length(offset),
                 radius_m = brume_dvec3_length(brume_box_size(bounds)) / 2;
    if (source->kind != BRUME_SNAPSHOT_SPOT || distance_m <= radius_m)
        return true;
    const double cosine =
        fmax(fmin(brume_dvec3_dot(offset, source->direction) / distance_m, 1), -1);
    return acos(cosine) < source->outer_half_angle_radians + asin(radius_m / distance_m);
}

brume_box brume_group_bounds(brume_volume_group group) {
    brume_box bounds = brume_box_empty();
    for (size_t i = 0; i < group.count; i++)
        bounds = brume_box_union(bounds, group.extents[group.members[i]].bounds);
    return bounds;
}

/* Of the group's corners. With `divides`, x and y are over z, and huge for a corner that is not
 * ahead. */
static brume_box project_group(brume_volume_group group, const brume_affine *view, bool divides) {
    brume_box box = brume_box_empty();
    for (size_t i = 0; i < 8 * group.count; i++) {
        brume_dvec3 point =
            brume_affine_point(view, group.extents[group.members[i / 8]].corners[i % 8]);
        if (divides)
            point = point.z > 0 ? (brume_dvec3){{point.x / point.z, point.y / point.z, point.z}}
                                : (brume_dvec3){{1e30, 1e30, 0}};
        box = brume_box_include(box, point);
    }
    return box;
}

/* Moves and scales x and y so that the box spans -1 to 1. */
static brume_affine crop(const brume_affine *view, brume_box box, bool divides) {
    brume_affine cropping = brume_affine_identity();
    for (int axis = 0; axis < 2; axis++) {
        cropping.rows[axis][axis] = 2 / fmax(brume_box_size(box).raw[axis], 1e-12);
        cropping.rows[axis][divides ? 2 : 3] =
            -brume_box_center(box).raw[axis] * cropping.rows[axis][axis];
    }
    if (!divides)
        cropping.rows[2][3] = -box.min.z;
    return brume_affine_multiply(&cropping, view);
}

static brume_shadow_fit fit_sun(brume_dvec3 direction, brume_volume_group group) {
    const brume_affine view = brume_axes_along(direction);
    const brume_box box = project_group(group, &view, false);
    const brume_dvec3 size = brume_box_size(box);
    return (brume_shadow_fit){crop(&view, box, false), BRUME_MAP_ORTHOGRAPHIC, 0, size.z,
                              sqrt(size.x * size.y)};
}

static brume_affine look_from(brume_dvec3 position, brume_dvec3 direction) {
    const brume_affine axes = brume_axes_along(direction),
                       move = brume_affine_translation(brume_dvec3_scale(position, -1));
    return brume_affine_multiply(&axes, &move);
}

/* Takes a perspective view if it spans less than what the fit has so far. */
static void try_view(brume_shadow_fit *fit, const brume_affine *view, brume_box tangents,
                     double distance_m) {
    const brume_dvec3 size = brume_box_size(tangents);
    const double width_m = sqrt(size.x * size.y) * distance_m;
    const double reach =
        fmax(fmax(tangents.max.x, tangents.max.y), -fmin(tangents.min.x, tangents.min.y));
    if (reach > widest_tangent || width_m >= fit->width_m)
        return;
    fit->map_from_relative = crop(view, tangents, true);
    fit->projection = BRUME_MAP_PERSPECTIVE;
    fit->width_m = width_m;
}

static brume_shadow_fit fit_lamp(const brume_listed_light *light, brume_dvec3 position,
                                 brume_volume_group group) {
    const brume_snapshot_light *source = light->source;
    const brume_box bounds = brume_group_bounds(group);
    const brume_dvec3 offset = brume_dvec3_subtract(brume_box_center(bounds), position);
    const double farthest_m =
        brume_dvec3_length(offset) + brume_dvec3_length(brume_box_size(bounds)) / 2;
    brume_shadow_fit fit = {
        .map_from_relative = brume_affine_translation(brume_dvec3_scale(position, -1)),
        .projection = BRUME_MAP_OCTAHEDRAL,
        /* Part of a sphere's light starts outside the smoke that it holds. */
        .near_m = fmax(brume_distance_to_box(bounds, position), source->radius_m / 2),
    };
    fit.far_m = fmax(fmin(farthest_m, light->range_m), 1.001 * fit.near_m);
    const double middle_m = (fit.near_m + fit.far_m) / 2;
    fit.width_m = sqrt(4 * BRUME_PI) * middle_m;
    if (brume_distance_to_box(bounds, position) > 0) {
        const brume_affine view = look_from(position, brume_dvec3_normalize(offset));
        try_view(&fit, &view, project_group(group, &view, true), middle_m);
    }
    if (source->kind == BRUME_SNAPSHOT_SPOT) {
        const brume_affine view = look_from(position, source->direction);
        const double reach = tan(fmin(source->outer_half_angle_radians, 1.5));
        try_view(&fit, &view, (brume_box){{{-reach, -reach, 0}}, {{reach, reach, 0}}}, middle_m);
    }
    return fit;
}

brume_shadow_fit brume_fit_volume_shadow(const brume_listed_light *light, brume_dvec3 position,
                                         brume_volume_group group) {
    return light->source->kind == BRUME_SNAPSHOT_SUN ? fit_sun(light->source->direction, group)
                                                     : fit_lamp(light, position, group);
}

double brume_fit_nearest_m(const brume_shadow_fit *fit, brume_dvec3 position,
                           const brume_volume_extent *extent) {
    if (fit->projection != BRUME_MAP_ORTHOGRAPHIC)
        return brume_distance_to_box(extent->bounds, position);
    const double *row = fit->map_from_relative.rows[2];
    return brume_extent_depths(extent, (brume_dvec3){{row[0], row[1], row[2]}}).x + row[3];
}
