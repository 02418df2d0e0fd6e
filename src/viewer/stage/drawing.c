#include "viewer/stage/drawing.h"

#include "base/file.h"
#include "base/jobs.h"
#include "base/text.h"
#include "image/write.h"
#include "viewer/context.h"
#include "viewer/names.h"
#include "viewer/stage/camera.h"
#include "viewer/stage/frames.h"
#include "viewer/stage/marks.h"

#include <math.h>

static bool check(viewer_stage *stage, brume_result result) {
    if (!stage->frames.has_failed)
        viewer_check(stage->board, stage->context, result);
    stage->frames.has_failed = result != BRUME_OK;
    return result == BRUME_OK;
}

/* An option that a smaller picture needs less of. Below the scale `onset`, it falls with that power
 * of the scale. */
typedef struct scaled_option {
    const char *name;
    double onset, power, least;
    bool is_whole;
} scaled_option;

static const scaled_option scaled_options[] = {
    {"gi_paths_per_pixel", 1, 0.5, 0.001, false},
    {"probe_rays", 1, 2, 64, true},
    {"shadow_atlas_size", 0.5, 1, 512, true},
    {"volume_shadow_size", 0.5, 1, 16, true},
};

static void scale_options(const viewer_stage *stage) {
    for (size_t index = 0; index < BRUME_COUNT(scaled_options); index++) {
        const scaled_option *option = &scaled_options[index];
        const double value =
            fmax(viewer_option_number(stage->context, option->name) *
                     pow(fmin(stage->frames.scale / option->onset, 1), option->power),
                 option->least);
        char text[32];
        brume_text_print(text, sizeof text, "%.9g", option->is_whole ? round(value) : value);
        brume_view_set_option(stage->context, stage->frames.view, option->name, text);
    }
}

bool viewer_draw(viewer_stage *stage, brume_frame_desc frame) {
    viewer_frames *frames = &stage->frames;
    const uint32_t width = (uint32_t)fmax(round(frames->size[0] * frames->scale), 1);
    const uint32_t height = (uint32_t)fmax(round(frames->size[1] * frames->scale), 1);
    char size[32];
    brume_text_print(size, sizeof size, "%ux%u", width, height);
    brume_view_set_option(stage->context, frames->view, "size", size);
    scale_options(stage);
    const brume_camera_desc camera = viewer_camera_describe(stage, width, height);
    frame.struct_size = sizeof frame;
    frame.camera = frames->camera;
    frames->drawn_seconds = brume_clock_seconds();
    const brume_result result = brume_camera_update(stage->context, frames->camera, &camera);
    return check(stage, result == BRUME_OK ? brume_view_render(stage->context, frames->view, &frame)
                                           : result);
}

bool viewer_read(viewer_stage *stage) {
    stage->frames.picture = (brume_picture){.struct_size = sizeof(brume_picture)};
    return check(stage,
                 brume_view_read(stage->context, stage->frames.view, &stage->frames.picture));
}

void viewer_publish(viewer_stage *stage) {
    viewer_frames *frames = &stage->frames;
    const brume_display_image image = {frames->picture.width, frames->picture.height,
                                       frames->picture.display};
    const size_t bytes = (size_t)4 * image.width * image.height;
    uint8_t *pixels = frames->picture.is_transparent ? brume_display_flatten(&image)
                                                     : brume_duplicate(image.rgba, bytes, 1);
    frames->shown_width = image.width;
    viewer_show(stage->board, VIEWER_RGBA,
                &(viewer_picture){.number = ++frames->shown_count,
                                  .width = image.width,
                                  .height = image.height,
                                  .is_final = viewer_frames_are_final(frames),
                                  .bytes = {pixels, bytes, bytes}});
    viewer_report_marks(stage);
}

void viewer_write_screenshot(viewer_stage *stage) {
    char *stem = brume_path_beside(stage->path, "screenshot"),
         *path = viewer_free_path(stem, ".png");
    const brume_write_desc desc = {.struct_size = sizeof desc, .path = path};
    if (viewer_check(stage->board, stage->context,
                     brume_picture_write(stage->context, &stage->frames.picture, &desc)))
        viewer_say(stage->board, BRUME_LOG_NOTE, "wrote %s", path);
    stage->frames.wants_screenshot = false;
    free(stem);
    free(path);
}
