#include "scene/names.h"

#include "base/json.h"

/* Whatever is malformed is left for the entry's own reader to report. */
static json_t *index_names(brume_node list, const char *complaint_of_repeats) {
    json_t *names = json_object();
    for (size_t index = 0; index < json_array_size(list.json); index++) {
        const char *name = brume_json_text(json_array_get(list.json, index), "name");
        if (!name)
            continue;
        if (!json_object_get(names, name))
            json_object_set_new(names, name, json_array());
        else if (complaint_of_repeats)
            brume_node_fail(brume_node_key(brume_node_item(list, index), "name"),
                            BRUME_ERROR_CORRUPT, "%s", complaint_of_repeats);
        json_array_append_new(json_object_get(names, name), json_integer((json_int_t)index));
    }
    return names;
}

brume_scene_names brume_scene_names_read(brume_node root) {
    return (brume_scene_names){
        .groups = index_names(brume_node_key(root, "groups"), "an earlier group has this name"),
        .models = index_names(brume_node_key(root, "models"), NULL),
    };
}

void brume_scene_names_free(brume_scene_names *names) {
    json_decref(names->groups);
    json_decref(names->models);
    *names = (brume_scene_names){0};
}
