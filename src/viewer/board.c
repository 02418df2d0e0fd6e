#include "viewer/board.h"

#include "base/jobs.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    KEPT_MESSAGES = 8
};

struct viewer_board {
    pthread_mutex_t mutex;
    pthread_cond_t has_changed;
    atomic_bool is_closed;
    const brume_log *log;
    json_t *mailboxes[VIEWER_READER_COUNT];
    json_t *facts, *fact_versions;
    uint64_t version;
    viewer_picture *pictures[VIEWER_CODING_COUNT];
};

viewer_board *viewer_board_create(const brume_log *log) {
    viewer_board *board = brume_allocate(1, sizeof *board);
    *board = (viewer_board){.mutex = PTHREAD_MUTEX_INITIALIZER,
                            .has_changed = PTHREAD_COND_INITIALIZER,
                            .log = log,
                            .mailboxes = {json_array(), json_array()},
                            .facts = json_object(),
                            .fact_versions = json_object()};
    return board;
}

void viewer_board_destroy(viewer_board *board) {
    for (viewer_reader reader = 0; reader < VIEWER_READER_COUNT; reader++)
        json_decref(board->mailboxes[reader]);
    for (viewer_coding coding = 0; coding < VIEWER_CODING_COUNT; coding++)
        viewer_picture_release(board->pictures[coding]);
    json_decref(board->facts);
    json_decref(board->fact_versions);
    free(board);
}

static void unlock_and_wake(viewer_board *board) {
    pthread_cond_broadcast(&board->has_changed);
    pthread_mutex_unlock(&board->mutex);
}

/* False once there is no reason to wait any longer. */
static bool await_change(viewer_board *board, double deadline_seconds) {
    return !board->is_closed &&
           brume_wait_until(&board->has_changed, &board->mutex, deadline_seconds);
}

void viewer_board_close(viewer_board *board) {
    pthread_mutex_lock(&board->mutex);
    board->is_closed = true;
    unlock_and_wake(board);
}

bool viewer_board_is_open(const viewer_board *board) {
    return !board->is_closed;
}

void viewer_post(viewer_board *board, viewer_reader reader, json_t *command) {
    pthread_mutex_lock(&board->mutex);
    json_array_append_new(board->mailboxes[reader], command);
    unlock_and_wake(board);
}

json_t *viewer_collect(viewer_board *board, viewer_reader reader, double deadline_seconds) {
    pthread_mutex_lock(&board->mutex);
    while (json_array_size(board->mailboxes[reader]) == 0 && await_change(board, deadline_seconds))
        continue;
    json_t *commands = board->mailboxes[reader];
    board->mailboxes[reader] = json_array();
    pthread_mutex_unlock(&board->mutex);
    return commands;
}

static void set_fact(viewer_board *board, const char *key, json_t *value) {
    if (!json_equal(value, json_object_get(board->facts, key)))
        json_object_set_new(board->fact_versions, key, json_integer((json_int_t)++board->version));
    json_object_set_new(board->facts, key, value);
}

void viewer_tell(viewer_board *board, const char *key, json_t *value) {
    pthread_mutex_lock(&board->mutex);
    set_fact(board, key, value ? value : json_null());
    unlock_and_wake(board);
}

json_t *viewer_news(viewer_board *board, uint64_t *version, double deadline_seconds) {
    json_t *news = json_object(), *value;
    const char *key;
    pthread_mutex_lock(&board->mutex);
    while (board->version <= *version && await_change(board, deadline_seconds))
        continue;
    json_object_foreach(board->facts, key, value) {
        if ((uint64_t)brume_json_integer(board->fact_versions, key) > *version)
            json_object_set(news, key, value);
    }
    *version = board->version;
    pthread_mutex_unlock(&board->mutex);
    return news;
}

static bool has_message(const json_t *messages, const json_t *text) {
    for (size_t index = 0; index < json_array_size(messages); index++)
        if (json_equal(json_object_get(json_array_get(messages, index), "text"), text))
            return true;
    return false;
}

static void add_message(viewer_board *board, brume_log_level level, json_t *text) {
    static const char *const levels[] = {"error", "warning", "note"};
    json_t *messages = json_array();
    json_array_extend(messages, json_object_get(board->facts, "messages"));
    json_array_append_new(messages,
                          json_pack("{sI ss sO}", "number", (json_int_t)board->version + 1, "level",
                                    levels[level], "text", text));
    if (json_array_size(messages) > KEPT_MESSAGES)
        json_array_remove(messages, 0);
    set_fact(board, "messages", messages);
}

void viewer_say(viewer_board *board, brume_log_level level, const char *format, ...) {
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    json_t *text = brume_json_message(line);
    pthread_mutex_lock(&board->mutex);
    if (level != BRUME_LOG_WARNING ||
        !has_message(json_object_get(board->facts, "messages"), text)) {
        brume_log_print(board->log, level, "%s", line);
        if (level != BRUME_LOG_DEBUG)
            add_message(board, level, text);
    }
    unlock_and_wake(board);
    json_decref(text);
}

static bool has_picture_after(const viewer_board *board, viewer_coding coding, uint64_t number) {
    return board->pictures[coding] && board->pictures[coding]->number > number;
}

void viewer_show(viewer_board *board, viewer_coding coding, const viewer_picture *picture) {
    viewer_picture *given = brume_duplicate(picture, 1, sizeof *picture), *dropped = given;
    given->holder_count = 1;
    pthread_mutex_lock(&board->mutex);
    if (!has_picture_after(board, coding, picture->number)) {
        dropped = board->pictures[coding];
        board->pictures[coding] = given;
    }
    unlock_and_wake(board);
    viewer_picture_release(dropped);
}

viewer_picture *viewer_picture_after(viewer_board *board, viewer_coding coding, uint64_t number,
                                     double deadline_seconds) {
    pthread_mutex_lock(&board->mutex);
    while (!has_picture_after(board, coding, number) && await_change(board, deadline_seconds))
        continue;
    viewer_picture *picture =
        has_picture_after(board, coding, number) ? board->pictures[coding] : NULL;
    if (picture)
        picture->holder_count++;
    pthread_mutex_unlock(&board->mutex);
    return picture;
}

void viewer_picture_release(viewer_picture *picture) {
    if (!picture || --picture->holder_count)
        return;
    free(picture->bytes.items);
    free(picture);
}
