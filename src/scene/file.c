/* A scene file's sections, in the order in which they are read. */
#include "scene/file.h"

static void add_each(const brume_scene_file *file, const char *key,
                     void (*add)(const brume_scene_file *, brume_node)) {
    brume_node list = brume_node_key(file->root, key);
    for (size_t index = 0; index < brume_node_length(list) && brume_node_ok(list); index++)
        add(file, brume_node_item(list, index));
}

static void add_one_or_each(const brume_scene_file *file, const char *key,
                            void (*add)(const brume_scene_file *, brume_node)) {
    brume_node value = brume_node_key(file->root, key);
    if (json_is_array(value.json))
        add_each(file, key, add);
    else
        add(file, value);
}

/* Each comes after what it may name. */
static void add_models_and_lights(brume_scene_file *file) {
    file->names = brume_scene_names_read(file->root);
    brume_node groups = brume_node_key(file->root, "groups");
    file->groups = brume_allocate(brume_node_length(groups), sizeof *file->groups);
    for (size_t index = 0; index < brume_node_length(groups) && brume_node_ok(groups); index++)
        file->groups[index] = brume_scene_file_add_group(file, brume_node_item(groups, index));
    brume_node models = brume_node_key(file->root, "models");
    file->instances = brume_allocate(brume_node_length(models), sizeof *file->instances);
    for (size_t index = 0; index < brume_node_length(models) && brume_node_ok(models); index++)
        file->instances[index] = brume_scene_file_add_model(file, brume_node_item(models, index));
    add_one_or_each(file, "terrain", brume_scene_file_add_terrain);
    add_each(file, "lights", brume_scene_file_add_light);
    brume_scene_names_free(&file->names);
    free(file->instances);
    free(file->groups);
    file->instances = NULL;
    file->groups = NULL;
}

bool brume_scene_file_check_keys(const brume_scene_file *file) {
    return brume_node_has_only(file->root, BRUME_NAMES("camera", "groups", "models", "lights",
                                                       "sky", "terrain", "volumes", "fog", "water",
                                                       "render", "bench", "$schema"));
}

void brume_scene_file_populate(brume_scene_file *file) {
    if (!brume_scene_file_check_keys(file))
        return;
    brume_scene_file_set_camera(file, brume_node_key(file->root, "camera"));
    add_one_or_each(file, "fog", brume_scene_file_add_fog);
    brume_scene_file_set_sky(file, brume_node_key(file->root, "sky"));
    brume_scene_file_set_water(file, brume_node_key(file->root, "water"));
    add_models_and_lights(file);
    add_each(file, "volumes", brume_scene_file_add_volume);
}
