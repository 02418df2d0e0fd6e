/* Where the viewer's threads meet: mailboxes of commands, the latest facts, and the latest
 * pictures. Any thread may call anything here. JSON that has been handed over is never changed.
 * Deadlines go by brume_clock_seconds, and closing the board ends every wait. */
#pragma once

#include "base/bytes.h"
#include "base/json.h"
#include "base/log.h"

#include <stdatomic.h>

typedef struct viewer_board viewer_board;

viewer_board *viewer_board_create(const brume_log *log);
void viewer_board_destroy(viewer_board *board);
void viewer_board_close(viewer_board *board);
bool viewer_board_is_open(const viewer_board *board);

typedef enum viewer_reader {
    VIEWER_STAGE,
    VIEWER_EDITOR,
    VIEWER_READER_COUNT
} viewer_reader;

/* Takes over the command, an object whose "do" names it. */
void viewer_post(viewer_board *board, viewer_reader reader, json_t *command);
/* A new list of all that has been posted. It waits while that would be empty. */
json_t *viewer_collect(viewer_board *board, viewer_reader reader, double deadline_seconds);

/* Takes over the value, for which a null pointer is JSON's null. */
void viewer_tell(viewer_board *board, const char *key, json_t *value);
/* A new object of the facts that have changed since `*version`, which starts at 0 and is brought up
 * to date. It waits while that would be empty. */
json_t *viewer_news(viewer_board *board, uint64_t *version, double deadline_seconds);

/* Logs it, and adds it to the fact "messages". A warning that is still there is not repeated. */
void viewer_say(viewer_board *board, brume_log_level level, const char *format, ...)
    BRUME_PRINTF(3);
/* For `return viewer_refuse(...)`. */
#define viewer_refuse(board, ...) (viewer_say((board), BRUME_LOG_ERROR, __VA_ARGS__), false)

typedef enum viewer_coding {
    VIEWER_RGBA,
    VIEWER_JPEG,
    VIEWER_CODING_COUNT
} viewer_coding;

typedef struct viewer_picture {
    atomic_uint holder_count;
    uint64_t number; /* rises from 1 */
    uint32_t width, height;
    bool is_final; /* refining it is done */
    brume_writer bytes;
} viewer_picture;

/* Takes over its bytes. It replaces the latest, unless that has a higher number. */
void viewer_show(viewer_board *board, viewer_coding coding, const viewer_picture *picture);
/* Waits for the latest to have a higher number. The caller releases it. Null if none comes. */
viewer_picture *viewer_picture_after(viewer_board *board, viewer_coding coding, uint64_t number,
                                     double deadline_seconds);
/* Null is harmless. */
void viewer_picture_release(viewer_picture *picture);
