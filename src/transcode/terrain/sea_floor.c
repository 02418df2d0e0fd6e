#include "transcode/terrain/sea_floor.h"

#include "transcode/terrain/nearest.h"
#include "transcode/terrain/noise.h"

static const float SHORE_SLOPE = 0.05F, ROCKY_SHORE_SLOPE = 0.35F;
static const float LEAST_LAND_HEIGHT_M = 0.001F;
/* In pixels of the heightmap: how far inland the survey's own heights take over from the shore's,
 * and how far a steep shore wanders from the smooth line. */
static const float SHORE_WIDTH = 0.7F, COVE_REACH = 0.4F;

/* Adds `sign` times the distance to the nearest pixel of the other kind, less the half pixel by
 * which the shore is nearer. */
static void add_distances(brume_ground_field *inland_m, const bool *is_other, float sign) {
    const float pitch_m = brume_ground_field_pitch_m(inland_m);
    brume_nearest_point *nearest = brume_find_nearest_points(inland_m, is_other);
    for (size_t index = 0; index < brume_ground_field_count(inland_m); index++) {
        const float distance_m = fminf(nearest[index].distance_m, BRUME_MAX_TERRAIN_M);
        inland_m->values[index] += sign * fmaxf(distance_m - pitch_m / 2, distance_m / 2);
    }
    free(nearest);
}

/* Gives the distance to the shore, negative at sea; it has no values if there is no sea. */
static brume_ground_field measure_inland_m(const brume_heightmap *map) {
    const brume_ground_field *heights_m = &map->heights_m;
    const size_t count = brume_ground_field_count(heights_m);
    bool *is_sea = brume_allocate(count, sizeof *is_sea);
    bool *is_land = brume_allocate(count, sizeof *is_land);
    bool has_sea = false;
    for (size_t index = 0; index < count; index++) {
        is_land[index] = heights_m->values[index] > fmaxf(map->step_m / 2, LEAST_LAND_HEIGHT_M);
        is_sea[index] = !is_land[index];
        has_sea |= is_sea[index];
    }
    brume_ground_field inland_m = {0};
    if (has_sea) {
        inland_m =
            brume_ground_field_create(heights_m->columns, heights_m->rows, heights_m->spacing_m);
        add_distances(&inland_m, is_sea, 1);
        add_distances(&inland_m, is_land, -1);
        /* Or the shore would follow the pixels' staircase. */
        brume_ground_field_blur(&inland_m);
    }
    free(is_land);
    free(is_sea);
    return inland_m;
}

/* Waves straighten a low shore into beaches, and cut a steep one into rocky coves. */
static float find_rockiness(float surveyed_m, float pitch_m) {
    return glm_smoothstep(0.03F * pitch_m, 0.1F * pitch_m, surveyed_m);
}

static float cove_offset_m(brume_vec2 point_m, float surveyed_m, float pitch_m, float spacing_m) {
    const brume_noise_band coves = {1.2F * pitch_m, 0, 0.7F, 1};
    return COVE_REACH * pitch_m * find_rockiness(surveyed_m, pitch_m) *
           brume_fractal_noise(point_m, coves, spacing_m);
}

static float shape_shore(float surveyed_m, float inland_m, float pitch_m, float depth_m) {
    const float width_m = SHORE_WIDTH * pitch_m;
    const float surveyed_share = glm_smoothstep(0, width_m, fabsf(inland_m));
    if (inland_m < 0)
        return fminf(depth_m * expm1f(inland_m * SHORE_SLOPE / depth_m),
                     surveyed_share * surveyed_m);
    const float slope =
        glm_lerp(SHORE_SLOPE, ROCKY_SHORE_SLOPE, find_rockiness(surveyed_m, pitch_m));
    const float berm_m = fminf(SHORE_SLOPE * width_m / 2, 1);
    return glm_lerp(inland_m * slope, fmaxf(surveyed_m, berm_m), surveyed_share);
}

bool brume_carve_sea_floor(const brume_heightmap *map, float depth_m, brume_ground_field *fine_m) {
    const brume_ground_field coarse_inland_m = measure_inland_m(map);
    if (!coarse_inland_m.values)
        return false;
    const brume_ground_field inland_m = brume_ground_field_refine(
        &coarse_inland_m, (fine_m->columns - 1) / (coarse_inland_m.columns - 1));
    const float pitch_m = brume_ground_field_pitch_m(&map->heights_m);
    for (size_t index = 0; index < brume_ground_field_count(fine_m); index++) {
        const size_t column = index % fine_m->columns, row = index / fine_m->columns;
        const brume_vec2 point_m = glms_vec2_mul((brume_vec2){{column, row}}, fine_m->spacing_m);
        float *height_m = &fine_m->values[index];
        float distance_m = inland_m.values[index];
        if (fabsf(distance_m) < 2 * pitch_m)
            distance_m +=
                cove_offset_m(point_m, *height_m, pitch_m, brume_ground_field_pitch_m(fine_m));
        *height_m = shape_shore(*height_m, distance_m, pitch_m, depth_m);
    }
    free(inland_m.values);
    free(coarse_inland_m.values);
    return true;
}
