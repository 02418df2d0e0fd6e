/* Finding a scene file's groups and models by name. */
#pragma once

#include "scene/node.h"

/* Each maps a name to the list of the indices of the entries that have it. */
typedef struct brume_scene_names {
    json_t *groups, *models;
} brume_scene_names;

/* Fails through `root` if two groups share a name. */
brume_scene_names brume_scene_names_read(brume_node root);
void brume_scene_names_free(brume_scene_names *names);

static inline size_t brume_named_count(const json_t *names, const char *name) {
    return json_array_size(json_object_get(names, name));
}

static inline size_t brume_named_index(const json_t *names, const char *name, size_t which) {
    return (size_t)json_integer_value(json_array_get(json_object_get(names, name), which));
}
