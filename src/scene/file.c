#include "scene/file.h"

#include "base/file.h"
#include "base/sequence.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static char *with_slashes(const char *path) {
    char *copy = brume_format("%s", path);
    for (char *slash = copy; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return copy;
}

static bool is_there(const char *path) {
    if (access(path, F_OK) == 0)
        return true;
    brume_sequence frames;
    brume_error error;
    if (!brume_sequence_is_pattern(path) ||
        !brume_sequence_find(path, ".vdb", NULL, &frames, &error))
        return false;
    brume_sequence_free(&frames);
    return true;
}

/* Unicode can spell an accent as part of its letter or, as macOS does, after it. */
static const char *explain_absence(const char *name) {
    while (*name && !(*name & 0x80))
        name++;
    return *name ? "; if one looks the same, its accents are encoded differently" : "";
}

char *brume_scene_file_locate(const brume_scene_file *file, brume_node key) {
    const char *text = brume_node_text(brume_node_require(key));
    if (text && !*text)
        brume_node_fail(key, BRUME_ERROR_CORRUPT, "the name is empty");
    if (text && strpbrk(text, "\b\f\n\r\t"))
        brume_node_fail(key, BRUME_ERROR_CORRUPT,
                        "JSON has read a backslash here as an escape; write it twice, or use /");
    if (!text || !brume_node_ok(key))
        return NULL;
    char *name = with_slashes(text);
    char *path = brume_path_beside(file->path, name);
    if (file->search_folder && name[0] != '/' && !is_there(path)) {
        free(path);
        path = brume_format("%s/%s", file->search_folder, name);
    }
    free(name);
    /* A pattern that matches nothing gets a better message where its frames are listed. */
    if (brume_sequence_is_pattern(path) || access(path, F_OK) == 0)
        return path;
    brume_node_fail(key, BRUME_ERROR_FILE, "%s: %s%s", path, strerror(errno),
                    errno == ENOENT ? explain_absence(text) : "");
    brume_store_note_source(brume_world_store(file->world), path);
    free(path);
    return NULL;
}

brume_origin brume_scene_file_origin(const brume_scene_file *file, brume_node object) {
    const brume_node name = brume_node_key(object, "file"), asset = brume_node_key(object, "asset");
    const char *url = brume_node_text(asset);
    if (url && !brume_path_is_url(url))
        brume_node_fail(asset, BRUME_ERROR_CORRUPT,
                        "expected a URL that starts with http:// or https://");
    const char *path = name.json || !url ? brume_scene_file_locate(file, name) : NULL;
    return (brume_origin){path, brume_node_ok(object) ? url : NULL};
}

static char *scalar_text(brume_node value) {
    if (json_is_boolean(value.json))
        return brume_format("%s", json_is_true(value.json) ? "true" : "false");
    if (json_is_number(value.json)) {
        char digits[32];
        brume_text_print(digits, sizeof digits, "%.15g", json_number_value(value.json));
        return brume_format("%s", digits);
    }
    const char *text = brume_node_text(value);
    return brume_format("%s", text ? text : "");
}

/* The value as the command line would spell it. */
static char *option_text(const brume_scene_file *file, const char *name, brume_node value) {
    if (brume_names_match(name, "stats") && json_string_length(value.json) > 0) {
        char *relative = with_slashes(json_string_value(value.json));
        char *path = brume_path_beside(file->path, relative);
        free(relative);
        return path;
    }
    if (!json_is_array(value.json))
        return scalar_text(value);
    const char *separator = brume_names_match(name, "size")     ? "x"
                            : brume_names_match(name, "frames") ? "-"
                                                                : ",";
    char *text = brume_format("%s", "");
    for (size_t index = 0;
         index < brume_node_length(value) && strlen(text) < BRUME_OPTION_TEXT_BYTES; index++) {
        char *item = scalar_text(brume_node_item(value, index));
        char *longer = brume_format("%s%s%s", text, index ? separator : "", item);
        free(item);
        free(text);
        text = longer;
    }
    return text;
}

void brume_scene_file_read_options(const brume_scene_file *file, brume_option_values *options) {
    brume_node render = brume_node_key(file->root, "render");
    if (render.json && !json_is_object(render.json))
        brume_node_fail(render, BRUME_ERROR_CORRUPT, "expected an object of options");
    const char *name;
    json_t *json;
    json_object_foreach(render.json, name, json) {
        if (json_is_null(json) || strcmp(name, "comment") == 0)
            continue;
        const brume_node value = brume_node_key(render, name);
        char *text = option_text(file, name, value);
        brume_error cause;
        if (brume_node_ok(render) &&
            !brume_option_set(options, BRUME_OPTION_FROM_SCENE, name, text, &cause))
            brume_node_fail(value, cause.code, "%s", cause.message);
        free(text);
    }
}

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
