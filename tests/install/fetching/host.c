/* host MODEL PICTURE.png
 * Renders a tiny picture through the library and the transcoder that its own build has made. */
#include <brume/brume.h>

#include <stdio.h>

static bool render(brume_context *context, const char *model_path, const char *picture_path) {
    const brume_load_desc scene = {
        .struct_size = sizeof scene, .paths = &model_path, .path_count = 1};
    const brume_view_desc size = {.struct_size = sizeof size, .width = 64, .height = 64};
    const brume_frame_desc frame = {.struct_size = sizeof frame, .samples = 1, .wait = true};
    const brume_write_desc target = {.struct_size = sizeof target, .path = picture_path};
    brume_picture picture = {.struct_size = sizeof picture};
    brume_view view;
    return brume_context_set_option(context, "gi", "sky") == BRUME_OK &&
           brume_scene_load(context, &scene) == BRUME_OK &&
           brume_view_create(context, &size, &view) == BRUME_OK &&
           brume_view_render(context, view, &frame) == BRUME_OK &&
           brume_view_read(context, view, &picture) == BRUME_OK &&
           brume_picture_write(context, &picture, &target) == BRUME_OK;
}

int main(int argument_count, char **arguments) {
    brume_context *context = NULL;
    if (argument_count != 3 || brume_context_create(NULL, &context) != BRUME_OK)
        return 2;
    const bool is_rendered = render(context, arguments[1], arguments[2]);
    fputs(brume_context_error(context), stderr);
    brume_context_destroy(context);
    return is_rendered ? 0 : 1;
}
