#include "scene/bare.h"

#include "base/file.h"
#include "base/sequence.h"
#include "world/sources.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static bool add_model(brume_bare_inputs *inputs, brume_origin origin, brume_error *error) {
    const char *path = brume_origin_name(origin);
    brume_instance_desc desc = {.label = path};
    brume_instance instance;
    if (!brume_world_add_model(inputs->world,
                               &(brume_model_desc){.path = origin.path, .asset = origin.url},
                               &desc.model, error) ||
        !brume_world_add_instance(inputs->world, &desc, &instance, error))
        return false;
    brume_array_push(&inputs->instances, instance);
    brume_array_push(&inputs->model_paths, path);
    inputs->model_path = path;
    return true;
}

static bool add_volume(brume_bare_inputs *inputs, brume_origin origin, brume_error *error) {
    brume_bare_volume bare = {.desc = {.label = brume_origin_name(origin)}};
    if (!brume_world_add_grid(inputs->world,
                              &(brume_grid_desc){.path = origin.path, .asset = origin.url},
                              &bare.desc.grid, error) ||
        !brume_world_add_volume(inputs->world, &bare.desc, &bare.volume, error))
        return false;
    brume_array_push(&inputs->volumes, bare);
    return true;
}

static bool add_sky(brume_bare_inputs *inputs, brume_origin origin, brume_error *error) {
    const char *path = brume_origin_name(origin);
    if (inputs->sky_path)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "%s: the scene already has the sky %s", path,
                          inputs->sky_path);
    inputs->sky_path = path;
    brume_environment_desc desc = {0};
    return brume_world_add_sky(inputs->world,
                               &(brume_sky_desc){.path = origin.path, .asset = origin.url},
                               &desc.sky, error) &&
           brume_world_set_environment(inputs->world, &desc, error);
}

/* By the extension of its id, which comes before its version. */
static brume_kind kind_of_asset(const char *url) {
    char *id = brume_format("%.*s", (int)(brume_path_name(url) - url - 1), url);
    const brume_kind kind = brume_name_kind(id);
    free(id);
    return kind == BRUME_KIND_ANY ? BRUME_KIND_MODEL : kind;
}

bool brume_bare_inputs_add(brume_bare_inputs *inputs, const char *path, brume_error *error) {
    const brume_origin origin =
        brume_path_is_url(path) ? (brume_origin){.url = path} : (brume_origin){.path = path};
    struct stat status;
    if (origin.path && stat(path, &status) != 0 && !brume_sequence_is_pattern(path))
        return brume_fail(error, BRUME_ERROR_FILE, "%s: %s", path, strerror(errno));
    const brume_kind kind = origin.url ? kind_of_asset(path) : brume_source_kind(path);
    if (kind == BRUME_KIND_GRID)
        return add_volume(inputs, origin, error);
    if (kind == BRUME_KIND_MODEL)
        return add_model(inputs, origin, error);
    if (kind == BRUME_KIND_SKY)
        return add_sky(inputs, origin, error);
    return brume_fail(error, BRUME_ERROR_UNSUPPORTED,
                      "%s: not a scene (.json), a model (.gltf, .glb, .obj, .fbx, .ply, .stl), a "
                      "volume (.vdb, .bvol) or a sky (.hdr, .exr)",
                      path);
}

/* Files that are given together are usually parts of one simulation, so one speaks for all. */
static bool guess_z_up(const brume_bare_inputs *inputs) {
    for (size_t index = 0; index < inputs->volumes.count; index++) {
        const brume_volume_desc *desc = &inputs->volumes.items[index].desc;
        if (brume_world_grid_seems_z_up(inputs->world, desc->grid)) {
            brume_log_print(inputs->log, BRUME_LOG_NOTE,
                            "%s: it seems to come from Blender or EmberGen, so +Z is up; "
                            "--volume-up y leaves it as it is",
                            desc->label);
            return true;
        }
    }
    return false;
}

bool brume_bare_inputs_stand_up(brume_bare_inputs *inputs, brume_option_up up, brume_error *error) {
    const bool is_z_up = up == BRUME_OPTION_UP_AUTO ? guess_z_up(inputs) : up == BRUME_OPTION_UP_Z;
    for (size_t index = 0; is_z_up && index < inputs->volumes.count; index++) {
        brume_bare_volume *bare = &inputs->volumes.items[index];
        bare->desc.fit.z_up = true;
        if (!brume_world_update_volume(inputs->world, bare->volume, &bare->desc, error))
            return false;
    }
    return true;
}

void brume_bare_inputs_free(brume_bare_inputs *inputs) {
    free(inputs->instances.items);
    free(inputs->model_paths.items);
    free(inputs->volumes.items);
}
