/* Bare inputs, and what was chosen for them, written back as a scene file. */
#include "scene/bare.h"

#include "base/file.h"
#include "base/json.h"
#include "world/light.h"
#include "world/state.h"

static json_t *source(const char *path) {
    return json_pack("{ss}", brume_path_is_url(path) ? "asset" : "file", path);
}

static void append(json_t *scene, const char *list, json_t *entry) {
    if (!json_object_get(scene, list))
        json_object_set_new(scene, list, json_array());
    json_array_append_new(json_object_get(scene, list), entry);
}

static json_t *write_volume(const brume_volume_desc *desc) {
    json_t *volume = source(desc->label);
    if (desc->fit.z_up)
        json_object_set_new(volume, "up", json_string("z"));
    if (desc->transform.scale[0] != 0) {
        json_object_set_new(volume, "scale", json_real(desc->transform.scale[0]));
        json_object_set_new(volume, "position", brume_json_vector(desc->transform.position));
    }
    return volume;
}

static json_t *write_light(const brume_light_desc *desc) {
    if (desc->kind == BRUME_LIGHT_SUN)
        return json_pack("{ss so sf}", "type", "sun", "direction",
                         brume_json_vector(desc->direction), "intensity", desc->intensity);
    return json_pack("{ss so so sf sf}", "type", "point", "position",
                     brume_json_vector(desc->position), "color", brume_json_vector(desc->color),
                     "intensity", desc->intensity, "radius", desc->radius_m);
}

static json_t *write_camera(const brume_camera_desc *desc) {
    return json_pack("{so so sf}", "position", brume_json_vector(desc->position), "target",
                     brume_json_vector(desc->target), "fov", desc->fov);
}

static json_t *write_sky(const brume_environment_desc *desc) {
    if (desc->atmosphere)
        return json_pack("{ss sf}", "type", "atmosphere", "aerial_perspective",
                         desc->aerial_perspective);
    return json_pack("{so sf}", "color", brume_json_vector(desc->color), "intensity",
                     desc->intensity);
}

/* True if there is a light among them, which never comes without a sky. */
static bool write_chosen(const brume_world *world, const brume_ids *chosen, json_t *scene) {
    for (size_t index = 0; index < chosen->count; index++) {
        const void *object = brume_handles_peek(&world->handles, chosen->items[index]);
        const brume_kind kind = object ? brume_id_kind(chosen->items[index]) : BRUME_KIND_ANY;
        if (kind == BRUME_KIND_LIGHT)
            append(scene, "lights", write_light(&((const brume_light_object *)object)->desc));
        if (kind == BRUME_KIND_CAMERA)
            json_object_set_new(scene, "camera",
                                write_camera(&((const brume_camera_object *)object)->desc));
    }
    return json_object_get(scene, "lights");
}

json_t *brume_bare_inputs_write(const brume_bare_inputs *inputs, const brume_ids *chosen,
                                double exposure_stops) {
    const brume_world *world = inputs->world;
    json_t *scene = json_object();
    for (size_t index = 0; index < inputs->model_paths.count; index++)
        append(scene, "models", source(inputs->model_paths.items[index]));
    for (size_t index = 0; index < inputs->volumes.count; index++)
        append(scene, "volumes", write_volume(&inputs->volumes.items[index].desc));
    if (write_chosen(world, chosen, scene))
        json_object_set_new(scene, "sky", write_sky(&world->environment.desc));
    if (inputs->sky_path)
        json_object_set_new(scene, "sky", source(inputs->sky_path));
    if (exposure_stops != 0)
        json_object_set_new(scene, "render", json_pack("{sf}", "exposure_stops", exposure_stops));
    return scene;
}
