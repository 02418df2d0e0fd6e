/* Each step from a level to the next finer one has a score: the visible error that it removes for
 * each triangle that it adds. The budget buys the best steps. Scores are sorted only into a
 * histogram of their logarithms, so the time is linear in the number of assemblies. */
#include "world/slim/targets.h"

#include <math.h>

enum {
    BINS_AN_OCTAVE = 16,
    BIN_COUNT = 128 * BINS_AN_OCTAVE
};

/* Against flicker, what is already drawn is favoured. */
static const float HELD_OCTAVES = 1, COARSER_ERROR_SHARE = 0.8f;
static const double ENTER_MARGIN = 0.05, LEAVE_MARGIN = 0.08; /* of the diagonal */

/* What is out of view shows only in shadows and reflections. */
static const float UNSEEN_PIXEL_SHARE = 0.25f;
static const float CRACK_PENALTY = 64, ABSENCE_PENALTY = 16;

static uint32_t triangles_of_step(const brume_aggregate_table *table, uint32_t level) {
    return table->levels[level].triangle_count -
           (level + 1 < table->level_count ? table->levels[level + 1].triangle_count : 0);
}

void brume_targets_rate_levels(brume_aggregate *aggregate) {
    const brume_aggregate_table *table = &aggregate->table;
    const uint32_t count = table->level_count;
    float *errors = aggregate->visible_errors;
    for (uint32_t level = 0; level < count; level++)
        errors[level] = table->levels[level].mean_error * table->area *
                        (table->levels[level].moves_borders ? CRACK_PENALTY : 1);
    errors[count] = ABSENCE_PENALTY * fmaxf(errors[count - 1], table->area * sqrtf(table->area));
    for (uint32_t level = 0; level < count; level++) {
        const uint32_t added = triangles_of_step(table, level);
        const float gain = log2f(fmaxf((errors[level + 1] - errors[level]) / added, FLT_MIN));
        /* A poor step must not stand before a good one. */
        aggregate->log_gains[level] = level ? fmaxf(gain, aggregate->log_gains[level - 1]) : gain;
    }
}

typedef struct view_volume {
    brume_dvec3 eye, inwards[4];
    double offsets[4]; /* a point p is inside where dot(inwards, p - eye) + offset >= 0 */
    double focal_px;
    bool orthographic;
} view_volume;

static view_volume find_view_volume(const brume_viewer *viewer) {
    const brume_camera_data *camera = &viewer->camera;
    const brume_affine *pose = &camera->world_from_camera;
    view_volume view = {.eye = brume_affine_column(pose, 3),
                        .focal_px = fmax(camera->fx, camera->fy),
                        .orthographic = camera->orthographic};
    const double reaches_px[4] = {camera->cx, viewer->width - camera->cx,
                                  viewer->height - camera->cy, camera->cy};
    for (int side = 0; side < 4; side++) {
        /* One more pixel allows for the jitter. */
        const double reach = (reaches_px[side] + 1) / (side < 2 ? camera->fx : camera->fy);
        brume_dvec3 inwards = {.z = camera->orthographic ? 0 : -reach};
        inwards.raw[side / 2] = side % 2 ? -1 : 1;
        view.inwards[side] = brume_affine_vector(pose, inwards);
        view.offsets[side] = camera->orthographic ? reach : 0;
    }
    return view;
}

/* The box is relative to the eye. */
static bool is_in_view(const view_volume *view, const double center[3], const double half[3]) {
    bool is_inside = true;
    for (int side = 0; side < 4; side++) {
        double height = view->offsets[side];
        for (int axis = 0; axis < 3; axis++)
            height += view->inwards[side].raw[axis] * center[axis] +
                      fabs(view->inwards[side].raw[axis]) * half[axis];
        is_inside &= height >= 0;
    }
    return is_inside;
}

/* Sets `is_in_view` and `is_entered`, and gives the pixels that a unit of its space spans. */
static float place_in_view(brume_assembly *assembly, const view_volume *view) {
    double center[3], half[3], grown[3], distance_squared = 0, radius_squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        half[axis] = (assembly->bounds.max.raw[axis] - assembly->bounds.min.raw[axis]) / 2;
        center[axis] = assembly->bounds.min.raw[axis] + half[axis] - view->eye.raw[axis];
        const double outside = BRUME_MAX(fabs(center[axis]) - half[axis], 0);
        distance_squared += outside * outside;
        radius_squared += half[axis] * half[axis];
    }
    const double distance = sqrt(distance_squared), diagonal = 2 * sqrt(radius_squared);
    /* A coarse level may stand out of its source's bounds. */
    for (int axis = 0; axis < 3; axis++)
        grown[axis] = half[axis] + LEAVE_MARGIN * diagonal;
    assembly->is_in_view = is_in_view(view, center, grown);
    assembly->is_entered =
        distance < (assembly->is_entered ? LEAVE_MARGIN : ENTER_MARGIN) * diagonal;
    const double depth = view->orthographic ? 1 : BRUME_MAX(distance, ENTER_MARGIN * diagonal);
    const double pixels = depth > 0 ? assembly->scale * view->focal_px / depth : 0;
    return (float)BRUME_MIN(pixels, 1e12) * (assembly->is_in_view ? 1 : UNSEEN_PIXEL_SHARE);
}

static uint8_t find_ideal(const brume_assembly *assembly, float tolerance) {
    const brume_aggregate_table *table = &assembly->aggregate->table;
    uint8_t level = (uint8_t)(table->level_count - 1);
    for (; level > 0; level--) {
        const float share = level > assembly->ideal ? COARSER_ERROR_SHARE : 1;
        if (!table->levels[level].moves_borders && table->levels[level].error <= share * tolerance)
            break;
    }
    return level;
}

void brume_targets_survey(const brume_assemblies *assemblies, const brume_viewer *viewer) {
    const view_volume view = find_view_volume(viewer);
    for (size_t index = 0; index < assemblies->count; index++) {
        brume_assembly *assembly = assemblies->items[index];
        const brume_aggregate *aggregate = assembly->aggregate;
        const float pixels = BRUME_MAX(place_in_view(assembly, &view), 1e-12f);
        /* Its error in pixels, times the pixels that it covers. */
        assembly->weight = pixels * pixels * pixels;
        assembly->log_weight = log2f(assembly->weight);
        const bool is_usable = aggregate->table.level_count > 0 &&
                               (!assembly->is_entered || aggregate->settings.keeps_hidden);
        assembly->ideal =
            is_usable ? find_ideal(assembly, viewer->budget.error_px / pixels) : BRUME_SHOWS_SOURCE;
    }
}

/* Of the step from the next coarser level. */
static int bin_of_step(const brume_assembly *assembly, uint32_t level) {
    const float score = assembly->log_weight + assembly->aggregate->log_gains[level] +
                        (level >= assembly->target ? HELD_OCTAVES : 0);
    const float bin = score * BINS_AN_OCTAVE + BIN_COUNT / 2.0f;
    return (int)BRUME_MIN(BRUME_MAX(bin, 0), BIN_COUNT - 1);
}

/* Steps above `bin` are all bought, and of those in it as many as `spare_triangles` pay for. */
typedef struct cutoff {
    int bin;
    uint64_t spare_triangles;
} cutoff;

static cutoff find_cutoff(const brume_assemblies *assemblies, uint64_t triangle_count) {
    uint64_t costs[BIN_COUNT] = {0};
    for (size_t index = 0; index < assemblies->count; index++) {
        const brume_assembly *assembly = assemblies->items[index];
        const brume_aggregate_table *table = &assembly->aggregate->table;
        for (uint32_t level = assembly->ideal; assembly->is_in_view && level < table->level_count;
             level++)
            costs[bin_of_step(assembly, level)] += triangles_of_step(table, level);
    }
    cutoff found = {BIN_COUNT - 1, triangle_count};
    for (; found.bin >= 0 && costs[found.bin] <= found.spare_triangles; found.bin--)
        found.spare_triangles -= costs[found.bin];
    return found;
}

static uint8_t buy_steps(const brume_assembly *assembly, cutoff *limit) {
    const brume_aggregate_table *table = &assembly->aggregate->table;
    /* Out of view it costs nothing, and it may cast a shadow. */
    uint32_t level = table->level_count - !assembly->is_in_view;
    for (; level > assembly->ideal; level--) {
        const int bin = bin_of_step(assembly, level - 1);
        const uint32_t cost = assembly->is_in_view ? triangles_of_step(table, level - 1) : 0;
        if (bin < limit->bin || (bin == limit->bin && cost > limit->spare_triangles))
            break;
        limit->spare_triangles -= bin == limit->bin ? cost : 0;
    }
    return level == table->level_count ? BRUME_SHOWS_NOTHING : (uint8_t)level;
}

void brume_targets_choose(const brume_assemblies *assemblies, uint64_t triangle_count) {
    cutoff limit = find_cutoff(assemblies, triangle_count);
    for (size_t index = 0; index < assemblies->count; index++) {
        brume_assembly *assembly = assemblies->items[index];
        assembly->target = assembly->ideal == BRUME_SHOWS_SOURCE ? BRUME_SHOWS_SOURCE
                                                                 : buy_steps(assembly, &limit);
    }
}
