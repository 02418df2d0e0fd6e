/* Notices when the files of a scene change. It asks for their stamps rather than for the kernel's
 * events, which a farm's network file systems do not send. */
#pragma once

#include <brume/brume.h>
#include <jansson.h>

/* A zeroed one watches nothing. */
typedef struct viewer_watch {
    json_t *stamps;      /* by path, as they were before the files were last read */
    json_t *last_stamps; /* as the latest look found them */
} viewer_watch;

/* Adds what the context has read, and the scene's sequences, which may gain frames. */
void viewer_watch_follow(viewer_watch *watch, brume_context *context, const json_t *scene,
                         const char *scene_path, bool has_file);
/* Takes the file as it is now for known. */
void viewer_watch_accept(viewer_watch *watch, const char *path);
/* True once for each change, when two looks in a row agree, since a writer may not be done. */
bool viewer_watch_look(viewer_watch *watch);
void viewer_watch_free(viewer_watch *watch);
