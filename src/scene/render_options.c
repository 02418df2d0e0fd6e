/* A scene file's "render" object, whose values go to the option table as text. */
#include "scene/file.h"

#include "base/file.h"
#include "base/text.h"

#include <string.h>

static char *scalar_text(brume_node value) {
    if (json_is_boolean(value.json))
        return brume_format("%s", json_is_true(value.json) ? "true" : "false");
    if (json_is_number(value.json)) {
        char digits[32];
        brume_text_print(digits, sizeof digits, "%.15g", json_number_value(value.json));
        return brume_format("%s", digits);
    }
    const char *text = brume_node_text(value);
    return brume_format("%s", text ? text : "");
}

/* The value as the command line would spell it. */
static char *option_text(const brume_scene_file *file, const char *name, brume_node value) {
    if (brume_names_match(name, "stats") && json_string_length(value.json) > 0) {
        char *relative = brume_scene_with_slashes(json_string_value(value.json));
        char *path = brume_path_beside(file->path, relative);
        free(relative);
        return path;
    }
    if (!json_is_array(value.json))
        return scalar_text(value);
    const char *separator = brume_names_match(name, "size")     ? "x"
                            : brume_names_match(name, "frames") ? "-"
                                                                : ",";
    char *text = brume_format("%s", "");
    for (size_t index = 0;
         index < brume_node_length(value) && strlen(text) < BRUME_OPTION_TEXT_BYTES; index++) {
        char *item = scalar_text(brume_node_item(value, index));
        char *longer = brume_format("%s%s%s", text, index ? separator : "", item);
        free(item);
        free(text);
        text = longer;
    }
    return text;
}

void brume_scene_file_read_options(const brume_scene_file *file, brume_option_values *options) {
    brume_node render = brume_node_key(file->root, "render");
    if (render.json && !json_is_object(render.json))
        brume_node_fail(render, BRUME_ERROR_CORRUPT, "expected an object of options");
    const char *name;
    json_t *json;
    json_object_foreach(render.json, name, json) {
        if (json_is_null(json) || strcmp(name, "comment") == 0)
            continue;
        const brume_node value = brume_node_key(render, name);
        char *text = option_text(file, name, value);
        brume_error cause;
        if (brume_node_ok(render) &&
            !brume_option_set(options, BRUME_OPTION_FROM_SCENE, name, text, &cause))
            brume_node_fail(value, cause.code, "%s", cause.message);
        free(text);
    }
}
