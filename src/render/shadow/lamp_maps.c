/* A lamp's maps: one for a spot that is narrow enough, else the faces of a cube. */
#include "render/shadow/maps.h"

static bool needs_cube(const brume_snapshot_light *lamp) {
    return lamp->kind != BRUME_SNAPSHOT_SPOT ||
           lamp->outer_half_angle_radians > 61 * BRUME_RADIANS_PER_DEGREE;
}

void brume_lamp_map_divisors(const brume_snapshot_light *lamp,
                             uint32_t divisors[BRUME_MAX_MAPS_A_LIGHT]) {
    for (int i = 0; i < BRUME_MAX_MAPS_A_LIGHT; i++)
        divisors[i] = needs_cube(lamp) ? 2 : i == 0;
}

static bool is_in_range(const void *user, brume_box box) {
    const brume_map_lens *lens = user;
    return brume_distance_to_box(box, lens->position) < lens->far_m;
}

static void aim(brume_map_lens *lens, brume_dvec3 forward, brume_dvec3 up) {
    lens->forward = forward;
    lens->right = brume_dvec3_cross(forward, up);
    lens->down = brume_dvec3_scale(up, -1);
}

void brume_plan_lamp(brume_shadow_plan *plan, const brume_listed_light *lamp,
                     brume_cached_light *cached) {
    const brume_snapshot_light *source = lamp->source;
    const double world_m =
        brume_dvec3_length(brume_dvec3_subtract(brume_box_center(plan->world), source->position)) +
        brume_dvec3_length(brume_box_size(plan->world)) / 2;
    /* A range that follows the exposure must not redraw the map whenever that drifts. */
    const double far_m =
        fmin(world_m, source->range_m > 0 ? source->range_m : exp2(ceil(log2(lamp->range_m))));
    const bool cube = needs_cube(source);
    const double tangent = cube ? 1 : tan(fmax(source->outer_half_angle_radians, 1e-4));
    brume_map_lens lens = {
        .position = source->position,
        .focal_texels = (cached->maps[0].side / 2.0 - BRUME_SHADOW_RIM) / tangent,
        /* What is inside the lamp itself casts no shadow, as with rays. */
        .near_m = fmax(fmax(source->radius_m, fmin(1e-3 * far_m, 0.01)), 1e-12),
        .far_m = far_m,
    };
    const brume_recent_movements near =
        brume_movements_among(&plan->movements, is_in_range, &lens, plan->near_movements);
    aim(&lens, source->direction, source->up);
    for (int face = 0; face < (cube ? 6 : 1); face++) {
        brume_dvec3 forward = {0}, up = {0};
        forward.raw[face / 2] = face % 2 ? -1 : 1;
        up.raw[(face / 2 + 1) % 3] = 1;
        if (cube)
            aim(&lens, forward, up);
        brume_plan_map(plan, &cached->maps[face], &lens, &near, 0);
    }
    free(near.run_bounds);
}
