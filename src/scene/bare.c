#include "scene/bare.h"

#include "base/file.h"
#include "base/sequence.h"
#include "scene/node.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

/* Of the models' box, so that the volume keeps clear of walls and ceiling. */
#define FILLED_SHARE 0.9
/* A side under this share of the longest, like the height of bare ground, confines nothing. */
#define FLAT_SHARE 0.02

static bool has_any_extension(const char *path, const char *const *extensions) {
    while (*extensions && !brume_path_has_extension(path, *extensions))
        extensions++;
    return *extensions;
}

static bool add_model(brume_bare_inputs *inputs, const char *path, brume_error *error) {
    brume_instance_desc desc = {.label = path};
    brume_instance instance;
    if (!brume_world_add_model(inputs->world, &(brume_model_desc){.path = path}, &desc.model,
                               error) ||
        !brume_world_add_instance(inputs->world, &desc, &instance, error))
        return false;
    brume_array_push(&inputs->instances, instance);
    inputs->model_path = path;
    return true;
}

static bool add_volume(brume_bare_inputs *inputs, const char *path, brume_error *error) {
    brume_bare_volume bare = {.desc.label = path};
    if (!brume_world_add_grid(inputs->world, &(brume_grid_desc){.path = path}, &bare.desc.grid,
                              error) ||
        !brume_world_add_volume(inputs->world, &bare.desc, &bare.volume, error))
        return false;
    brume_array_push(&inputs->volumes, bare);
    return true;
}

static bool add_sky(brume_bare_inputs *inputs, const char *path, brume_error *error) {
    if (inputs->sky_path)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "%s: the scene already has the sky %s", path,
                          inputs->sky_path);
    inputs->sky_path = path;
    brume_environment_desc desc = {0};
    return brume_world_add_sky(inputs->world, &(brume_sky_desc){.path = path}, &desc.sky, error) &&
           brume_world_set_environment(inputs->world, &desc, error);
}

bool brume_bare_inputs_add(brume_bare_inputs *inputs, const char *path, brume_error *error) {
    struct stat status = {0};
    if (stat(path, &status) != 0 && !brume_sequence_is_pattern(path))
        return brume_fail(error, BRUME_ERROR_FILE, "%s: %s", path, strerror(errno));
    if (S_ISDIR(status.st_mode) || has_any_extension(path, BRUME_NAMES(".vdb", ".bvol")))
        return add_volume(inputs, path, error);
    if (has_any_extension(path, BRUME_NAMES(".gltf", ".glb", ".obj", ".fbx", ".ply", ".stl")))
        return add_model(inputs, path, error);
    if (has_any_extension(path, BRUME_NAMES(".hdr", ".exr")))
        return add_sky(inputs, path, error);
    return brume_fail(error, BRUME_ERROR_UNSUPPORTED,
                      "%s: not a scene (.json), a model (.gltf, .glb, .obj, .fbx, .ply, .stl), a "
                      "volume (.vdb, .bvol) or a sky (.hdr, .exr)",
                      path);
}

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

static brume_dvec3 middle_of_underside(brume_box box) {
    brume_dvec3 point = brume_box_center(box);
    point.y = box.min.y;
    return point;
}

/* False if either box is too small to have a size. */
static bool fit_box(brume_box content, brume_box room, brume_transform *transform) {
    brume_dvec3 needed = brume_box_size(content), available = brume_box_size(room);
    double longest = fmax(available.x, fmax(available.y, available.z)), scale = INFINITY;
    for (int axis = 0; axis < 3; axis++)
        if (available.raw[axis] > FLAT_SHARE * longest)
            scale = fmin(scale, FILLED_SHARE * available.raw[axis] / needed.raw[axis]);
    brume_dvec3 position = brume_dvec3_subtract(
        middle_of_underside(room), brume_dvec3_scale(middle_of_underside(content), scale));
    for (int axis = 0; axis < 3; axis++) {
        transform->position[axis] = position.raw[axis];
        transform->scale[axis] = scale;
    }
    return isfinite(scale);
}

/* The volumes move as one, since files given together are usually parts of one simulation. */
static bool fit_into_models(brume_bare_inputs *inputs, brume_error *error) {
    brume_box room = brume_box_empty(), content = brume_box_empty();
    for (size_t index = 0; index < inputs->instances.count; index++)
        if (!include_object(inputs->world, inputs->instances.items[index].id, &room, error))
            return false;
    for (size_t index = 0; index < inputs->volumes.count; index++)
        if (!include_object(inputs->world, inputs->volumes.items[index].volume.id, &content, error))
            return false;
    brume_transform transform = {0};
    if (brume_box_is_empty(room) || brume_box_is_empty(content) ||
        !fit_box(content, room, &transform))
        return true;
    for (size_t index = 0; index < inputs->volumes.count; index++) {
        brume_bare_volume *bare = &inputs->volumes.items[index];
        bare->desc.transform = transform;
        if (!brume_world_update_volume(inputs->world, bare->volume, &bare->desc, error))
            return false;
        brume_log_print(inputs->log, BRUME_LOG_NOTE,
                        "%s: fitted into %s, standing on its floor (scale %.4g, position %.6g %.6g "
                        "%.6g); a scene file can place it elsewhere",
                        bare->desc.label,
                        inputs->instances.count == 1 ? inputs->model_path : "the models",
                        transform.scale[0], transform.position[0], transform.position[1],
                        transform.position[2]);
    }
    return true;
}

bool brume_bare_inputs_arrange(brume_bare_inputs *inputs, brume_error *error) {
    return inputs->volumes.count == 0 || fit_into_models(inputs, error);
}

void brume_bare_inputs_free(brume_bare_inputs *inputs) {
    free(inputs->instances.items);
    free(inputs->volumes.items);
}
