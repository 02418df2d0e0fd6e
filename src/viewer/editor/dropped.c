#include "viewer/editor/dropped.h"

#include "base/file.h"
#include "base/sequence.h"
#include "world/sources.h"

static bool stands_alone(const char *path) {
    const brume_kind kind = brume_source_kind(path);
    return brume_path_is_url(path) || (kind != BRUME_KIND_ANY && kind != BRUME_KIND_TEXTURE);
}

json_t *viewer_sift_dropped(const json_t *paths) {
    json_t *by_pattern = json_object(), *sifted = json_array(), *item;
    size_t index;
    json_array_foreach(paths, index, item) {
        const char *path = json_string_value(item);
        if (path && brume_path_has_extension(path, ".json") && json_array_size(sifted) == 0)
            json_array_append(sifted, item);
        if (!path || !stands_alone(path))
            continue;
        char *pattern = brume_sequence_pattern(path, ".vdb");
        json_object_set_new(by_pattern, pattern,
                            json_string(json_object_get(by_pattern, pattern) ? pattern : path));
        free(pattern);
    }
    const bool has_scene = json_array_size(sifted);
    const char *pattern;
    json_object_foreach(by_pattern, pattern, item) {
        if (!has_scene)
            json_array_append(sifted, item);
    }
    json_decref(by_pattern);
    /* Loading it will say what is wrong with it. */
    if (json_array_size(sifted) == 0 && json_is_string(json_array_get(paths, 0)))
        json_array_append(sifted, json_array_get(paths, 0));
    return sifted;
}
