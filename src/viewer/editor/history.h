/* The scenes that undoing and redoing lead to. */
#pragma once

#include <jansson.h>

typedef enum viewer_direction {
    VIEWER_BACK,
    VIEWER_FORWARD
} viewer_direction;

typedef struct viewer_history {
    json_t *stacks[2]; /* by direction, with the nearest last */
    char *gesture;     /* of the latest step, while it may go on */
} viewer_history;

viewer_history viewer_history_create(void);
void viewer_history_free(viewer_history *history);
void viewer_history_clear(viewer_history *history);

/* For an edit that replaces `scene`. It adds no step if it goes on with the latest's gesture. */
void viewer_history_record(viewer_history *history, json_t *scene, const char *gesture);
/* The scene as it was before this gesture began. */
json_t *viewer_history_base(const viewer_history *history, json_t *scene, const char *gesture);

/* Null if there is none. */
json_t *viewer_history_peek(const viewer_history *history, viewer_direction direction);
/* Goes there from `scene`. */
void viewer_history_step(viewer_history *history, viewer_direction direction, json_t *scene);
