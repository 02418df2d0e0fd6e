#include "viewer/commands.h"

#include "base/jobs.h"

#include <math.h>

typedef struct command_row {
    const char *name;
    viewer_reader reader;
    /* A letter for each key that it needs: a number, a string, a boolean or a list. */
    const char *types;
    const char *keys[2];
} command_row;

static const command_row rows[] = {
    {"resize", VIEWER_STAGE, "nn", {"width", "height"}},
    {"point", VIEWER_STAGE, "nn", {"x", "y"}},
    {"press", VIEWER_STAGE, "nn", {"x", "y"}},
    {"lift", VIEWER_STAGE, "", {0}},
    {"wheel", VIEWER_STAGE, "n", {"steps"}},
    {"key", VIEWER_STAGE, "sb", {"key", "down"}},
    {"blur", VIEWER_STAGE, "", {0}},
    {"select", VIEWER_STAGE, "", {0}},
    {"frame", VIEWER_STAGE, "", {0}},
    {"home", VIEWER_STAGE, "", {0}},
    {"play", VIEWER_STAGE, "b", {"on"}},
    {"seek", VIEWER_STAGE, "n", {"time"}},
    {"show", VIEWER_STAGE, "s", {"view"}},
    {"screenshot", VIEWER_STAGE, "", {0}},
    {"drop", VIEWER_STAGE, "l", {"paths"}},
    {"create", VIEWER_STAGE, "s", {"kind"}},
    {"save", VIEWER_STAGE, "", {0}},
    {"set", VIEWER_EDITOR, "l", {"path"}},
    {"remove", VIEWER_EDITOR, "sn", {"list", "index"}},
    {"undo", VIEWER_EDITOR, "", {0}},
    {"redo", VIEWER_EDITOR, "", {0}},
};

static bool has_type(const json_t *value, char type) {
    const double largest = 1e9;
    return type == 'n'   ? json_is_number(value) && fabs(json_number_value(value)) <= largest
           : type == 's' ? json_is_string(value)
           : type == 'b' ? json_is_boolean(value)
                         : json_is_array(value);
}

static bool find_reader(const json_t *command, viewer_reader *reader, brume_error *error) {
    const char *name = brume_json_text(command, "do");
    for (const command_row *row = rows; name && row < rows + BRUME_COUNT(rows); row++) {
        if (strcmp(row->name, name) != 0)
            continue;
        for (size_t index = 0; row->types[index]; index++)
            if (!has_type(json_object_get(command, row->keys[index]), row->types[index]))
                return brume_fail(error, BRUME_ERROR_ARGUMENT,
                                  "the command \"%s\" needs a valid \"%s\"", name,
                                  row->keys[index]);
        *reader = row->reader;
        return true;
    }
    return brume_fail(error, BRUME_ERROR_ARGUMENT, "there is no command \"%.100s\"",
                      name ? name : "");
}

bool viewer_send(viewer_board *board, json_t *command, brume_error *error) {
    viewer_reader reader;
    if (!find_reader(command, &reader, error)) {
        json_decref(command);
        return false;
    }
    json_object_set_new(command, "at", json_real(brume_clock_seconds()));
    viewer_post(board, reader, command);
    return true;
}

json_t *viewer_list_paths(viewer_board *board, const char *const *paths, size_t count) {
    json_t *list = json_array();
    for (size_t index = 0; index < count; index++)
        if (json_array_append_new(list, json_string(paths[index])) != 0)
            viewer_say(board, BRUME_LOG_ERROR, "%s: a scene file can only hold names in UTF-8",
                       paths[index]);
    return list;
}
