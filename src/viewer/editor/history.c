#include "viewer/editor/history.h"

#include "base/memory.h"

#include <string.h>

enum {
    MOST_STEPS = 500
};

viewer_history viewer_history_create(void) {
    return (viewer_history){.stacks = {json_array(), json_array()}};
}

void viewer_history_free(viewer_history *history) {
    json_decref(history->stacks[VIEWER_BACK]);
    json_decref(history->stacks[VIEWER_FORWARD]);
    free(history->gesture);
}

static void set_gesture(viewer_history *history, const char *gesture) {
    free(history->gesture);
    history->gesture = gesture ? brume_format("%s", gesture) : NULL;
}

void viewer_history_clear(viewer_history *history) {
    json_array_clear(history->stacks[VIEWER_BACK]);
    json_array_clear(history->stacks[VIEWER_FORWARD]);
    set_gesture(history, NULL);
}

static bool goes_on(const viewer_history *history, const char *gesture) {
    return gesture && history->gesture && strcmp(gesture, history->gesture) == 0;
}

void viewer_history_record(viewer_history *history, json_t *scene, const char *gesture) {
    if (goes_on(history, gesture))
        return;
    json_array_clear(history->stacks[VIEWER_FORWARD]);
    json_array_append(history->stacks[VIEWER_BACK], scene);
    if (json_array_size(history->stacks[VIEWER_BACK]) > MOST_STEPS)
        json_array_remove(history->stacks[VIEWER_BACK], 0);
    set_gesture(history, gesture);
}

json_t *viewer_history_base(const viewer_history *history, json_t *scene, const char *gesture) {
    return goes_on(history, gesture) ? viewer_history_peek(history, VIEWER_BACK) : scene;
}

json_t *viewer_history_peek(const viewer_history *history, viewer_direction direction) {
    const json_t *stack = history->stacks[direction];
    return json_array_get(stack, json_array_size(stack) - 1);
}

void viewer_history_step(viewer_history *history, viewer_direction direction, json_t *scene) {
    json_t *stack = history->stacks[direction];
    json_array_remove(stack, json_array_size(stack) - 1);
    json_array_append(history->stacks[!direction], scene);
    set_gesture(history, NULL);
}
