#include "viewer/editor/watch.h"

#include "base/file.h"
#include "base/sequence.h"
#include "store/source.h"
#include "viewer/tree.h"

/* A sequence is known by its length, since each frame that it had is a source too. */
static json_t *read_stamp(const char *path) {
    brume_file_stamp stamp = brume_file_stamp_read(path);
    brume_sequence frames;
    if (!stamp.inode && brume_sequence_find(path, ".vdb", NULL, &frames, &(brume_error){0})) {
        stamp.size = frames.count;
        brume_sequence_free(&frames);
    }
    return json_stringn_nocheck((const char *)&stamp, sizeof stamp);
}

void viewer_watch_accept(viewer_watch *watch, const char *path) {
    if (!watch->stamps)
        watch->stamps = json_object();
    json_object_set_new_nocheck(watch->stamps, path, read_stamp(path));
}

static void add(viewer_watch *watch, const char *path) {
    if (path && !json_object_get(watch->stamps, path))
        viewer_watch_accept(watch, path);
}

void viewer_watch_follow(viewer_watch *watch, brume_context *context, const json_t *scene,
                         const char *scene_path, bool has_file) {
    const char *text;
    json_t *sources =
        brume_context_sources(context, &text) == BRUME_OK ? json_loads(text, 0, NULL) : NULL;
    for (size_t index = 0; index < json_array_size(sources); index++)
        add(watch, json_string_value(json_array_get(sources, index)));
    json_decref(sources);
    for (size_t index = 0; index < viewer_entry_count(scene, "volumes"); index++) {
        const char *name = brume_json_text(viewer_entry(scene, "volumes", index), "file");
        char *path = name ? brume_path_beside(scene_path, name) : NULL;
        add(watch, path);
        free(path);
    }
    if (has_file)
        add(watch, scene_path);
}

bool viewer_watch_look(viewer_watch *watch) {
    json_t *stamps = json_object(), *known;
    const char *path;
    json_object_foreach(watch->stamps, path, known) {
        json_object_set_new_nocheck(stamps, path, read_stamp(path));
    }
    const bool has_changed = watch->stamps && !json_equal(stamps, watch->stamps) &&
                             json_equal(stamps, watch->last_stamps);
    if (has_changed)
        json_object_update(watch->stamps, stamps);
    json_decref(watch->last_stamps);
    watch->last_stamps = stamps;
    return has_changed;
}

void viewer_watch_free(viewer_watch *watch) {
    json_decref(watch->stamps);
    json_decref(watch->last_stamps);
}
