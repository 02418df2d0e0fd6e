#include "viewer/context.h"

#include "base/file.h"
#include "base/text.h"

#include <math.h>

static void say_all(void *board, brume_log_level level, const char *message) {
    if (level != BRUME_LOG_ERROR)
        viewer_say(board, level, "%s", message);
}

static void say_warnings(void *board, brume_log_level level, const char *message) {
    if (level == BRUME_LOG_WARNING)
        viewer_say(board, level, "%s", message);
}

static void tell_progress(void *board, const char *label, float fraction) {
    viewer_tell(board, "progress",
                fraction < 1
                    ? json_pack("{so si}", "label", brume_json_message(brume_path_name(label)),
                                "percent", (int)floorf(100 * fraction))
                    : NULL);
}

brume_context *viewer_context_create(viewer_board *board, const viewer_desc *desc, bool loads) {
    const brume_context_desc context_desc = {.struct_size = sizeof context_desc,
                                             .log = loads ? say_all : say_warnings,
                                             .progress = loads ? tell_progress : NULL,
                                             .user = board};
    brume_context *context;
    if (viewer_check(board, NULL, brume_context_create(&context_desc, &context)) &&
        desc->hooks.configure(desc->hooks.user, context))
        return context;
    brume_context_destroy(context);
    return NULL;
}

bool viewer_check(viewer_board *board, const brume_context *context, brume_result result) {
    return result == BRUME_OK || viewer_refuse(board, "%s", brume_context_error(context));
}

brume_option_state viewer_option(brume_context *context, const char *name) {
    brume_option_state state = {.struct_size = sizeof state, .value = ""};
    brume_context_get_option(context, name, &state);
    return state;
}

double viewer_option_number(brume_context *context, const char *name) {
    double number = 0;
    brume_number_parse(viewer_option(context, name).value, &number);
    return number;
}

brume_result viewer_read_scene(brume_context *context, brume_document *document, const char *path,
                               const json_t *scene, bool reloads) {
    char *text = json_dumps(scene, JSON_COMPACT | JSON_ENCODE_ANY);
    const brume_document_desc desc = {
        .struct_size = sizeof desc, .path = path, .text = text, .reloads = reloads};
    const brume_result result = document->id ? brume_document_update(context, *document, &desc)
                                             : brume_document_create(context, &desc, document);
    free(text);
    return result;
}
