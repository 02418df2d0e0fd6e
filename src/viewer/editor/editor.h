/* The editor owns the scene's JSON. It loads every new version in a context that has no device,
 * and hands the stage only those that work. By then the store has their files, so the stage does
 * not wait for a transcoder. */
#pragma once

#include "base/hash.h"
#include "viewer/editor/history.h"
#include "viewer/editor/watch.h"
#include "viewer/viewer.h"

typedef struct viewer_editor {
    viewer_board *board;
    const viewer_desc *desc;
    brume_context *context;
    brume_document document;
    json_t *scene; /* the last that worked */
    viewer_history history;
    viewer_watch watch;
    bool awaits_inputs; /* those that are not scene files have yet to load */

    char *path;
    bool has_file;        /* it was opened from `path`, or has been saved there */
    json_t *file_scene;   /* what that held when it last worked; null if it never has */
    brume_hash file_hash; /* of its bytes then */
    json_t *kept_scene;   /* closing with this one loses no work */
} viewer_editor;

bool viewer_editor_open(viewer_editor *editor, viewer_board *board, const viewer_desc *desc);
void *viewer_editor_run(void *user);
/* Once its thread has ended: obeys what is still in its mailbox. */
void viewer_editor_finish(viewer_editor *editor);
void viewer_editor_close(viewer_editor *editor);

typedef struct viewer_change {
    json_t *scene;       /* taken over */
    const char *gesture; /* changes with the same one are undone together; may be null */
    const char *list;    /* its last entry becomes the selection; may be null */
    bool is_unrecorded;  /* it is no step of the history */
    bool reloads;        /* files have changed. An error stays on show until another such works */
    bool is_new;         /* it has nothing to do with the scene before it */
} viewer_change;

/* False, with the cause said, if the scene does not load. */
bool viewer_editor_apply(viewer_editor *editor, viewer_change change);
/* Says it, and keeps it on show as the fact "problem". */
void viewer_editor_report(viewer_editor *editor, const char *problem);
bool viewer_editor_is_unsaved(const viewer_editor *editor);

/* Each carries out the command of that name. */
void viewer_editor_set(viewer_editor *editor, const json_t *command);
void viewer_editor_remove(viewer_editor *editor, const json_t *command);
void viewer_editor_move(viewer_editor *editor, const json_t *command);
void viewer_editor_scale(viewer_editor *editor, const json_t *command);
void viewer_editor_create(viewer_editor *editor, const json_t *command);
void viewer_editor_drop(viewer_editor *editor, const json_t *command);
void viewer_editor_save(viewer_editor *editor, const json_t *command);

/* Adds the program's inputs, as `brume render` would. */
void viewer_editor_load_inputs(viewer_editor *editor);
/* The part of that which is tried again until it works. */
void viewer_editor_load_bare_inputs(viewer_editor *editor);
/* Goes over to another scene file. If `insists`, it does so even if that is broken for now. */
void viewer_editor_open_file(viewer_editor *editor, const char *path, bool insists);
/* For when the scene file or a source has changed. */
void viewer_editor_reload(viewer_editor *editor);
