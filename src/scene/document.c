/* A new text is read in two stages. What stands in the scene is made beside the old objects, which
 * go only once all of it has loaded. Settings replace each other at once, so after a failure they
 * are read from the old text again. */
#include "scene/document.h"

#include "scene/entries.h"

static void add_group(const brume_scene_file *file, brume_node group) {
    brume_scene_file_add_group(file, group);
}

static void add_model(const brume_scene_file *file, brume_node model) {
    brume_scene_file_add_model(file, model);
}

typedef enum section_index {
    GROUPS,
    MODELS,
    TERRAIN,
    LIGHTS,
    VOLUMES,
    FOG,
    FIRST_SETTING = FOG,
    CAMERA,
    WATER,
    SKY,
    SECTION_COUNT
} section_index;

/* Terrain is made anew when it moves, so that the coast follows it. */
static const brume_section sections[SECTION_COUNT] = {
    [GROUPS] = {"groups", add_group, .moves_in_place = true},
    [MODELS] = {"models", add_model, .moves_in_place = true, .naming_key = "group"},
    [TERRAIN] = {"terrain", brume_scene_file_add_terrain, .accepts_one = true,
                 .naming_key = "group"},
    [LIGHTS] = {"lights", brume_scene_file_add_light, .naming_key = "only"},
    [VOLUMES] = {"volumes", brume_scene_file_add_volume, .moves_in_place = true},
    [FOG] = {"fog", brume_scene_file_add_fog, .accepts_one = true},
    [CAMERA] = {"camera", brume_scene_file_set_camera, .accepts_one = true},
    [WATER] = {"water", brume_scene_file_set_water, .accepts_one = true},
    [SKY] = {"sky", brume_scene_file_set_sky, .accepts_one = true},
};

struct brume_scene_document {
    brume_world *world;
    brume_option_values *options;
    const brume_log *log;
    char *path;
    json_t *root;
    brume_entry_records entries[SECTION_COUNT];
};

brume_scene_document *brume_scene_document_open(brume_world *world, brume_option_values *options,
                                                const brume_log *log) {
    const brume_scene_document empty = {.world = world, .options = options, .log = log};
    return brume_duplicate(&empty, 1, sizeof empty);
}

static void clear_section(brume_scene_document *document, section_index index) {
    if (index == WATER && document->entries[index].count)
        brume_world_set_water(document->world, NULL, &(brume_error){0});
    if (index == SKY && document->entries[index].count)
        brume_world_set_environment(document->world, NULL, &(brume_error){0});
    brume_entries_clear(document->world, &document->entries[index]);
}

void brume_scene_document_close(brume_scene_document *document) {
    for (section_index index = SECTION_COUNT; index-- > 0;)
        clear_section(document, index);
    json_decref(document->root);
    free(document->path);
    free(document);
}

/* The readers find groups and models by their place in the file. */
static void *list_objects(const brume_entry_records *records) {
    brume_id *ids = brume_allocate(records->count + 1, sizeof *ids);
    for (size_t index = 0; index < records->count; index++)
        ids[index] = records->items[index].object;
    return ids;
}

static void read_objects(brume_scene_document *document, brume_scene_file *file, bool reloads,
                         brume_entry_records *records) {
    brume_entry_records none = {0};
    bool differs[FIRST_SETTING] = {0};
    file->names = brume_scene_names_read(file->root);
    for (section_index index = 0; index < FIRST_SETTING; index++) {
        brume_entry_records *earlier = reloads ? &none : &document->entries[index];
        file->groups = list_objects(&records[GROUPS]);
        file->instances = list_objects(&records[MODELS]);
        const bool has_new_names =
            sections[index].naming_key && differs[index == LIGHTS ? MODELS : GROUPS];
        records[index] = brume_entries_read(file, &sections[index], earlier, has_new_names);
        differs[index] = brume_entries_differ(&records[index], earlier);
        free(file->groups);
        free(file->instances);
    }
    brume_scene_names_free(&file->names);
    for (section_index index = 0; index < FIRST_SETTING; index++)
        brume_entries_wait(file, &records[index]);
}

static void replace_setting(brume_scene_document *document, const brume_scene_file *file,
                            section_index index) {
    const brume_node value = brume_node_key(file->root, sections[index].key);
    if (index != FOG && json_is_array(value.json))
        brume_node_fail(value, BRUME_ERROR_CORRUPT, "expected an object, found a list");
    clear_section(document, index);
    document->entries[index] =
        brume_entries_read(file, &sections[index], &(brume_entry_records){0}, false);
    brume_entries_wait(file, &document->entries[index]);
}

static bool is_same(const json_t *a, const json_t *b) {
    return a == b || json_equal(a, b);
}

/* Gives a bit for each that was replaced. */
static uint32_t read_settings(brume_scene_document *document, const brume_scene_file *file,
                              bool reloads) {
    uint32_t replaced = 0;
    for (section_index index = FIRST_SETTING; index < SECTION_COUNT; index++) {
        const char *key = sections[index].key;
        if (!brume_node_ok(file->root) ||
            (!reloads &&
             is_same(json_object_get(file->root.json, key), json_object_get(document->root, key))))
            continue;
        replace_setting(document, file, index);
        replaced |= 1U << index;
    }
    return replaced;
}

static void restore_settings(brume_scene_document *document, uint32_t replaced) {
    for (section_index index = FIRST_SETTING; index < SECTION_COUNT; index++) {
        const brume_scene_file old = {.path = document->path,
                                      .root = {.json = document->root, .error = &(brume_error){0}},
                                      .world = document->world};
        if (replaced >> index & 1)
            replace_setting(document, &old, index);
    }
}

static void read_all(brume_scene_document *document, brume_scene_file *file, bool reloads) {
    const brume_option_values old_options = *document->options;
    brume_entry_records records[FIRST_SETTING] = {0};
    brume_option_forget(document->options, BRUME_OPTION_FROM_SCENE);
    brume_scene_file_read_options(file, document->options);
    if (brume_scene_file_check_keys(file))
        read_objects(document, file, reloads, records);
    const uint32_t replaced = read_settings(document, file, reloads);
    const bool is_read = brume_node_ok(file->root);
    for (section_index index = FIRST_SETTING; index-- > 0;)
        (is_read ? brume_entries_commit : brume_entries_abandon)(document->world, &records[index],
                                                                 &document->entries[index]);
    if (is_read)
        return;
    restore_settings(document, replaced);
    *document->options = old_options;
}

bool brume_scene_document_read(brume_scene_document *document, const char *path, const char *text,
                               bool reloads, brume_error *error) {
    brume_scene_file file = {.path = path, .world = document->world, .log = document->log};
    if (!(text ? brume_node_parse(path, (brume_bytes){text, strlen(text)}, &file.root, error)
               : brume_node_load(path, &file.root, error)))
        return false;
    read_all(document, &file, reloads || !document->path || strcmp(path, document->path) != 0);
    free(file.root.file_text);
    if (!brume_node_ok(file.root)) {
        json_decref(file.root.json);
        return brume_fail_within(error, "%s", path);
    }
    char *own_path = brume_format("%s", path);
    json_decref(document->root);
    free(document->path);
    document->root = file.root.json;
    document->path = own_path;
    return true;
}

brume_id brume_scene_document_object(const brume_scene_document *document, const char *list,
                                     size_t index, brume_error *error) {
    for (section_index section = 0; section <= FOG; section++)
        if (strcmp(list, sections[section].key) == 0 && index < document->entries[section].count)
            return document->entries[section].items[index].object;
    brume_error_set(error, BRUME_ERROR_ARGUMENT, "%s: it has no %.200s[%zu]", document->path, list,
                    index);
    return 0;
}
