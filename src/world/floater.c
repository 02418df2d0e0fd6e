#include "world/floater.h"

#include "world/state.h"

void brume_floater_set(brume_world *world, brume_floater **floater, bool floats) {
    free(*floater);
    *floater = floats ? brume_allocate(1, sizeof **floater) : NULL;
    if (floats)
        **floater = (brume_floater){.water = &world->water, .hull = brume_box_empty()};
}

brume_affine brume_floater_carry(brume_floater *floater, brume_affine world_from_hull,
                                 double seconds) {
    if (!floater || !floater->water->exists || !brume_affine_is_finite(&world_from_hull))
        return world_from_hull;
    /* A file's origin may lie anywhere, so it turns about the middle of its waterline. */
    const brume_box hull = brume_affine_box(&world_from_hull, floater->hull);
    const brume_dvec3 size = brume_box_size(hull);
    brume_dvec3 origin = brume_box_is_empty(hull) ? brume_affine_column(&world_from_hull, 3)
                                                  : brume_box_center(hull);
    origin.y = floater->water->sea.settings.level_m;
    const brume_sea_query query = {origin.x, origin.z, seconds, fmin((size.x + size.z) / 4, 1e6)};
    if (floater->water_revision != floater->water->revision ||
        !brume_bytes_equal(BRUME_BYTES(query), BRUME_BYTES(floater->query))) {
        floater->water_revision = floater->water->revision;
        floater->query = query;
        floater->point = brume_water_at(floater->water, query);
    }
    /* The shortest turn from straight up to the normal. */
    const brume_dvec3 normal = floater->point.normal;
    const double scale = 1 / sqrt(2 + 2 * normal.y);
    const double tilt[4] = {scale * normal.z, 0, -scale * normal.x, scale * (1 + normal.y)};
    const brume_dvec3 lifted = {{origin.x, origin.y + floater->point.rise_m, origin.z}};
    const brume_affine carried = brume_affine_compose(lifted, tilt, (brume_dvec3){{1, 1, 1}});
    for (int axis = 0; axis < 3; axis++)
        world_from_hull.rows[axis][3] -= origin.raw[axis];
    return brume_affine_multiply(&carried, &world_from_hull);
}
