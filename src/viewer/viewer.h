/* The viewer. An editor keeps the scene file and a stage draws it, each on a thread of its own.
 * They meet each other, and the window or the page in front of them, only at the board. */
#pragma once

#include "viewer/board.h"

#include <brume/brume.h>

/* What the program adds to the viewer's contexts. Each has reported the cause if it gives false. */
typedef struct viewer_hooks {
    /* For every new context, on any thread. */
    bool (*configure)(void *user, brume_context *context);
    /* The rest run on the stage's thread. This adds what is not in the scene file. */
    bool (*populate)(void *user, brume_context *context);
    /* Null unless a live world sets the time. It comes before each frame. */
    bool (*follow)(void *user, brume_context *context, brume_camera camera);
    void (*depopulate)(void *user);
    void *user;
} viewer_hooks;

/* All that it points to outlives the viewer. */
typedef struct viewer_desc {
    const char *const *inputs; /* as for brume_scene_load, with at most one scene file */
    size_t input_count;
    const char *output_path; /* for a scene that has no file yet; the first free scene.json */
    double frame_ms;         /* to hold while things move; chosen for the device if 0 */
    bool is_populated;       /* the hooks add something to see */
    viewer_hooks hooks;
    brume_log log; /* called by one thread at a time */
} viewer_desc;

typedef struct viewer_session viewer_session;

/* Opens the device, and returns while the scene loads. Null, with the cause logged, if it fails. */
viewer_session *viewer_start(const viewer_desc *desc);
/* The stage closes it if it cannot go on. */
viewer_board *viewer_board_of(const viewer_session *session);
/* False if a thread is in the middle of long work. The process must then end without unwinding. */
bool viewer_stop(viewer_session *session);
