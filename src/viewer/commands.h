/* What the window and the page can ask for. docs/viewer.md lists the commands. */
#pragma once

#include "viewer/board.h"

/* Checks the command, notes its time in "at", and posts it. It takes the command over. */
bool viewer_send(viewer_board *board, json_t *command, brume_error *error);

/* A new list. A name that JSON cannot hold is left out, with an error message. */
json_t *viewer_list_paths(viewer_board *board, const char *const *paths, size_t count);

static inline bool viewer_command_is(const json_t *command, const char *name) {
    return strcmp(brume_json_text(command, "do"), name) == 0;
}

/* Its "index", 0 by default. One that no list could have is SIZE_MAX. */
static inline size_t viewer_command_index(const json_t *command) {
    const double number = brume_json_number(command, "index");
    return number >= 0 && number <= UINT32_MAX ? (size_t)number : SIZE_MAX;
}
