#include "viewer/viewer.h"

#include "base/jobs.h"
#include "viewer/editor/editor.h"
#include "viewer/stage/stage.h"

#include <time.h>

enum {
    STOP_SECONDS = 5
};

struct viewer_session {
    viewer_board *board;
    viewer_stage stage;
    viewer_editor editor;
    pthread_t threads[2]; /* the stage's, and the editor's */
    size_t thread_count;
};

static bool start_thread(viewer_session *session, void *(*run)(void *user), void *user) {
    if (!brume_thread_start(&session->threads[session->thread_count], run, user))
        return viewer_refuse(session->board, "the system has no more threads");
    session->thread_count++;
    return true;
}

viewer_session *viewer_start(const viewer_desc *desc) {
    viewer_session *session = brume_allocate(1, sizeof *session);
    session->board = viewer_board_create(&desc->log);
    if (viewer_stage_open(&session->stage, session->board, desc) &&
        viewer_editor_open(&session->editor, session->board, desc) &&
        start_thread(session, viewer_stage_run, &session->stage) &&
        start_thread(session, viewer_editor_run, &session->editor))
        return session;
    viewer_stop(session);
    return NULL;
}

viewer_board *viewer_board_of(const viewer_session *session) {
    return session->board;
}

bool viewer_stop(viewer_session *session) {
    viewer_board_close(session->board);
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += STOP_SECONDS;
    const bool has_editor = session->thread_count == BRUME_COUNT(session->threads);
    if (has_editor && pthread_timedjoin_np(session->threads[1], NULL, &deadline) != 0)
        return false;
    /* A save passes through the stage, so unsaved edits wait for its frame however long it is. */
    if (has_editor && viewer_editor_is_unsaved(&session->editor))
        pthread_join(session->threads[0], NULL);
    else if (session->thread_count &&
             pthread_timedjoin_np(session->threads[0], NULL, &deadline) != 0)
        return false;
    if (has_editor)
        viewer_editor_finish(&session->editor);
    viewer_editor_close(&session->editor);
    viewer_stage_close(&session->stage);
    viewer_board_destroy(session->board);
    free(session);
    return true;
}
