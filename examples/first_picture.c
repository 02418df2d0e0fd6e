/* Renders a model in daylight: first_picture MODEL PICTURE.png */
#include <brume/brume.h>
#include <stdio.h>
#include <stdlib.h>

static void print_message(void *user, brume_log_level level, const char *message) {
    (void)user;
    if (level <= BRUME_LOG_NOTE)
        fprintf(stderr, "%s\n", message);
}

/* The cause of a failure has gone to print_message by now. */
static void check(brume_result result) {
    if (result != BRUME_OK)
        exit(EXIT_FAILURE);
}

int main(int argument_count, char **arguments) {
    if (argument_count != 3) {
        fputs("usage: first_picture MODEL PICTURE.png\n", stderr);
        return 2;
    }
    brume_context *context;
    brume_context_desc setup = {.struct_size = sizeof setup, .log = print_message};
    check(brume_context_create(&setup, &context));

    /* The file loads in the background, and can be placed meanwhile. */
    brume_model model;
    brume_model_desc file = {.struct_size = sizeof file, .path = arguments[1]};
    check(brume_model_create(context, &file, &model));

    brume_instance instance;
    brume_instance_desc placing = {.struct_size = sizeof placing, .model = model};
    check(brume_instance_create(context, &placing, &instance));

    /* With no camera and no light of its own, the scene is framed and gets daylight. */
    brume_view view;
    brume_view_desc size = {.struct_size = sizeof size, .width = 640, .height = 360};
    check(brume_view_create(context, &size, &view));

    brume_frame_desc frame = {.struct_size = sizeof frame, .samples = 16, .wait = true};
    check(brume_view_render(context, view, &frame));

    brume_picture picture = {.struct_size = sizeof picture};
    brume_write_desc target = {.struct_size = sizeof target, .path = arguments[2]};
    check(brume_view_read(context, view, &picture));
    check(brume_picture_write(context, &picture, &target));

    brume_context_destroy(context);
    return 0;
}
