/* Fitting bare volumes into bare models, and following them indoors with the camera. */
#include "scene/bare.h"
#include "scene/survey.h"

#include <math.h>
#include <string.h>

/* Of the models' box, so that the volume keeps clear of walls and ceiling. */
#define FILLED_SHARE 0.9
/* A side under this share of the longest, like the height of bare ground, confines nothing. */
#define FLAT_SHARE 0.02
#define INDOOR_FOV_DEGREES 55

enum {
    AZIMUTH_COUNT = 32,
    SIGHT_LINE_COUNT = 6
};

static bool include_object(brume_world *world, brume_id object, brume_box *box,
                           brume_error *error) {
    brume_extent extent;
    if (!brume_world_measure(world, object, &extent, error))
        return false;
    brume_box own;
    memcpy(own.min.raw, extent.min, sizeof own.min.raw);
    memcpy(own.max.raw, extent.max, sizeof own.max.raw);
    if (!brume_box_is_empty(own))
        *box = brume_box_union(*box, own);
    return true;
}

static bool measure(const brume_bare_inputs *inputs, brume_box *room, brume_box *content,
                    brume_error *error) {
    *room = *content = brume_box_empty();
    for (size_t index = 0; index < inputs->instances.count; index++)
        if (!include_object(inputs->world, inputs->instances.items[index].id, room, error))
            return false;
    for (size_t index = 0; index < inputs->volumes.count; index++)
        if (!include_object(inputs->world, inputs->volumes.items[index].volume.id, content, error))
            return false;
    return true;
}

static brume_dvec3 middle_of_underside(brume_box box) {
    brume_dvec3 point = brume_box_center(box);
    point.y = box.min.y;
    return point;
}

/* Not finite if either box has no size. */
static double scale_to_fit(brume_box content, brume_box room) {
    brume_dvec3 needed = brume_box_size(content), available = brume_box_size(room);
    double longest = fmax(available.x, fmax(available.y, available.z)), scale = INFINITY;
    for (int axis = 0; axis < 3; axis++)
        if (available.raw[axis] > FLAT_SHARE * longest)
            scale = fmin(scale, FILLED_SHARE * available.raw[axis] / needed.raw[axis]);
    return scale;
}

/* The volumes move as one, since files given together are usually parts of one simulation. */
static bool move_volumes(brume_bare_inputs *inputs, double scale, brume_dvec3 position,
                         brume_error *error) {
    for (size_t index = 0; index < inputs->volumes.count; index++) {
        brume_bare_volume *bare = &inputs->volumes.items[index];
        bare->desc.transform = (brume_transform){.position = {position.x, position.y, position.z},
                                                 .scale = {scale, scale, scale}};
        if (!brume_world_update_volume(inputs->world, bare->volume, &bare->desc, error))
            return false;
        brume_log_print(inputs->log, BRUME_LOG_NOTE,
                        "%s: fitted into %s (scale %.4g, position [%.6g, %.6g, %.6g]); a scene "
                        "file can place it elsewhere",
                        bare->desc.label,
                        inputs->instances.count == 1 ? inputs->model_path : "the models", scale,
                        position.x, position.y, position.z);
    }
    return true;
}

static brume_dvec3 direction_at(int azimuth_index) {
    double azimuth = 2 * BRUME_PI * azimuth_index / AZIMUTH_COUNT;
    return (brume_dvec3){{sin(azimuth), 0, cos(azimuth)}};
}

/* Whether the model hides at least half of the volume's height from the eye. */
static bool is_hidden(const brume_survey *survey, brume_dvec3 eye, brume_dvec3 foot,
                      double height_m) {
    int blocked_count = 0;
    for (int index = 1; index <= SIGHT_LINE_COUNT; index++) {
        brume_dvec3 point = {{foot.x, foot.y + height_m * index / (SIGHT_LINE_COUNT + 1), foot.z}};
        bool is_blocked;
        brume_survey_free_distance_m(
            survey, point, brume_dvec3_normalize(brume_dvec3_subtract(eye, point)), &is_blocked);
        blocked_count += is_blocked;
    }
    return 2 * blocked_count >= SIGHT_LINE_COUNT;
}

/* Level with the target: far enough to see all of its height, and with open space behind it. */
static brume_dvec3 find_viewpoint(const brume_survey *survey, brume_dvec3 target, double height_m) {
    double free_m[AZIMUTH_COUNT], best_score = -1;
    for (int index = 0; index < AZIMUTH_COUNT; index++) {
        bool is_blocked;
        free_m[index] =
            brume_survey_free_distance_m(survey, target, direction_at(index), &is_blocked);
    }
    brume_dvec3 viewpoint = target;
    for (int index = 0; index < AZIMUTH_COUNT; index++) {
        /* The neighbours keep it from peering through a gap. */
        double beside_m = fmin(free_m[(index + 1) % AZIMUTH_COUNT],
                               free_m[(index + AZIMUTH_COUNT - 1) % AZIMUTH_COUNT]);
        double distance_m = fmin(0.9 * fmin(free_m[index], beside_m), 1.5 * height_m);
        double score = distance_m + 0.1 * free_m[(index + AZIMUTH_COUNT / 2) % AZIMUTH_COUNT];
        if (score > best_score)
            viewpoint = brume_dvec3_add(target, brume_dvec3_scale(direction_at(index), distance_m));
        best_score = fmax(best_score, score);
    }
    return viewpoint;
}

static bool has_model_camera(brume_world *world) {
    brume_camera probe;
    brume_camera_data data;
    brume_error ignored;
    if (!brume_world_add_camera(world, &(brume_camera_desc){.aim = BRUME_AIM_MODEL}, &probe,
                                &ignored))
        return false;
    bool found = brume_world_resolve_camera(world, probe, 1, 1, &data, &ignored);
    brume_world_remove(world, probe.id, &ignored);
    return found;
}

static bool follow_indoors(const brume_bare_inputs *inputs, const brume_survey *survey,
                           brume_dvec3 foot, double height_m, brume_error *error) {
    if (inputs->has_camera || has_model_camera(inputs->world))
        return true;
    brume_camera_data outside;
    if (!brume_world_resolve_camera(inputs->world, (brume_camera){0}, 16, 9, &outside, error))
        return false;
    if (!is_hidden(survey, brume_affine_column(&outside.world_from_camera, 3), foot, height_m))
        return true;
    brume_dvec3 target = {{foot.x, foot.y + height_m / 2, foot.z}};
    brume_dvec3 position = find_viewpoint(survey, target, height_m);
    brume_camera_desc desc = {.position = {position.x, position.y, position.z},
                              .target = {target.x, target.y, target.z},
                              .fov = INDOOR_FOV_DEGREES};
    brume_log_print(inputs->log, BRUME_LOG_NOTE,
                    "the camera stands inside the model (position [%.6g, %.6g, %.6g])", position.x,
                    position.y, position.z);
    brume_camera camera;
    return brume_world_add_camera(inputs->world, &desc, &camera, error) &&
           brume_world_set_camera(inputs->world, camera, error);
}

bool brume_bare_inputs_arrange(brume_bare_inputs *inputs, brume_error *error) {
    if (inputs->volumes.count == 0)
        return true;
    brume_box room, content;
    if (!measure(inputs, &room, &content, error))
        return false;
    double scale = scale_to_fit(content, room);
    if (!isfinite(scale))
        return true;
    const brume_snapshot *snapshot = brume_world_snapshot(inputs->world, error);
    if (!snapshot)
        return false;

    brume_survey survey = brume_survey_create(snapshot, room);
    brume_spot spot = {.foot = middle_of_underside(room), .scale = 1};
    bool has_floor =
        brume_survey_find_spot(&survey, brume_dvec3_scale(brume_box_size(content), scale), &spot);
    scale *= spot.scale;
    brume_dvec3 position =
        brume_dvec3_subtract(spot.foot, brume_dvec3_scale(middle_of_underside(content), scale));
    bool done = move_volumes(inputs, scale, position, error) &&
                (!has_floor || follow_indoors(inputs, &survey, spot.foot,
                                              scale * brume_box_size(content).y, error));
    brume_survey_free(&survey);
    return done;
}
