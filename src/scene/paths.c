/* The files and assets that a scene file names. */
#include "scene/file.h"

#include "base/file.h"
#include "base/sequence.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

char *brume_scene_with_slashes(const char *path) {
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
    char *name = brume_scene_with_slashes(text);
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
