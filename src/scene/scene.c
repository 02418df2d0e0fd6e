#include "scene/scene.h"

#include "base/file.h"
#include "scene/bare.h"
#include "scene/file.h"

typedef BRUME_ARRAY(brume_scene_file) file_list;

static bool is_scene_file(const char *path) {
    return brume_path_has_extension(path, ".json");
}

static bool open_files(brume_world *world, const brume_scene_inputs *inputs, const brume_log *log,
                       file_list *files, brume_error *error) {
    for (size_t index = 0; index < inputs->path_count; index++) {
        brume_scene_file file = {.path = inputs->paths[index],
                                 .search_folder = inputs->search_folder,
                                 .world = world,
                                 .log = log};
        if (!is_scene_file(file.path))
            continue;
        if (!brume_node_load(file.path, &file.root, error))
            return false;
        brume_array_push(files, file);
    }
    return true;
}

static bool succeeded(const brume_scene_file *file) {
    return brume_node_ok(file->root) || brume_fail_within(file->root.error, "%s", file->path);
}

/* Options come first because some of them shape the store that loads the rest. */
static bool read_files(const file_list *files, brume_option_values *options) {
    for (size_t index = 0; index < files->count; index++) {
        brume_scene_file_read_options(&files->items[index], options);
        if (!succeeded(&files->items[index]))
            return false;
    }
    for (size_t index = 0; index < files->count; index++) {
        brume_scene_file_populate(&files->items[index]);
        if (!succeeded(&files->items[index]))
            return false;
    }
    return true;
}

static bool add_bare_inputs(brume_bare_inputs *bare, const brume_scene_inputs *inputs,
                            const file_list *files, brume_error *error) {
    for (size_t index = 0; index < files->count; index++)
        bare->has_camera |= brume_node_key(files->items[index].root, "camera").json != NULL;
    for (size_t index = 0; index < inputs->path_count; index++)
        if (!is_scene_file(inputs->paths[index]) &&
            !brume_bare_inputs_add(bare, inputs->paths[index], error))
            return false;
    return true;
}

static bool stage_bare_inputs(brume_bare_inputs *bare, bool has_files, brume_option_values *options,
                              json_t **written, brume_error *error) {
    brume_ids chosen = {0};
    const float given_stops = options->frame.exposure_stops;
    brume_world_keep_journal(bare->world, &chosen);
    const bool done = brume_bare_inputs_arrange(bare, error) &&
                      (has_files || brume_bare_inputs_present(bare, options, error));
    brume_world_keep_journal(bare->world, NULL);
    const float stops = options->frame.exposure_stops;
    if (done && written)
        *written = brume_bare_inputs_write(bare, &chosen, stops != given_stops ? stops : 0);
    free(chosen.items);
    return done;
}

bool brume_scene_read(brume_world *world, const brume_scene_inputs *inputs,
                      brume_option_values *options, const brume_log *log, brume_error *error) {
    file_list files = {0};
    brume_bare_inputs bare = {.world = world, .log = log};
    bool done = open_files(world, inputs, log, &files, error) && read_files(&files, options) &&
                add_bare_inputs(&bare, inputs, &files, error) && brume_world_wait(world, error) &&
                brume_bare_inputs_stand_up(&bare, options->volume_up, error) &&
                stage_bare_inputs(&bare, files.count > 0, options, inputs->bare_json, error);
    brume_bare_inputs_free(&bare);
    for (size_t index = 0; index < files.count; index++) {
        json_decref(files.items[index].root.json);
        free(files.items[index].root.file_text);
    }
    free(files.items);
    return done;
}
