#include "viewer/stage/stage.h"

#include "base/jobs.h"
#include "viewer/commands.h"
#include "viewer/context.h"
#include "viewer/stage/camera.h"
#include "viewer/stage/frames.h"
#include "viewer/stage/input.h"
#include "viewer/stage/reports.h"
#include "viewer/stage/scene.h"
#include "viewer/stage/selection.h"
#include "viewer/stage/timeline.h"

bool viewer_stage_open(viewer_stage *stage, viewer_board *board, const viewer_desc *desc) {
    *stage = (viewer_stage){
        .board = board, .desc = desc, .context = viewer_context_create(board, desc, false)};
    brume_device_info device = {.struct_size = sizeof device};
    if (!stage->context ||
        !viewer_check(board, stage->context, brume_context_device(stage->context, &device)))
        return false;
    stage->is_on_cpu = device.is_cpu;
    if (device.is_cpu)
        viewer_say(board, BRUME_LOG_NOTE,
                   "drawing on the CPU: the first pictures wait for shaders to compile");
    viewer_tell(board, "device", brume_json_message(device.name));
    viewer_tell(board, "keys", viewer_list_keys());
    viewer_report_table(stage);
    return viewer_frames_open(stage);
}

void viewer_stage_close(viewer_stage *stage) {
    brume_context_destroy(stage->context);
    json_decref(stage->scene);
    free(stage->path);
}

static void obey(viewer_stage *stage, const json_t *command) {
    static const struct {
        const char *name;
        viewer_handler *run;
    } handlers[] = {
        {"scene", viewer_take_scene},
        {"save", viewer_ask_to_save},
        {"drop", viewer_ask_to_add},
        {"create", viewer_ask_to_add},
        {"resize", viewer_resize},
        {"show", viewer_show_view},
        {"screenshot", viewer_take_screenshot},
        {"point", viewer_point},
        {"press", viewer_press},
        {"lift", viewer_lift},
        {"wheel", viewer_wheel},
        {"key", viewer_key},
        {"blur", viewer_blur},
        {"select", viewer_select_named},
        {"frame", viewer_frame_selection},
        {"home", viewer_go_home},
        {"play", viewer_play},
        {"seek", viewer_seek},
    };
    stage->frames.input_seconds = brume_clock_seconds();
    for (size_t index = 0; index < BRUME_COUNT(handlers); index++)
        if (viewer_command_is(command, handlers[index].name))
            handlers[index].run(stage, command);
}

/* Before the first scene there is nothing to steer or to pick. */
static bool can_obey(const viewer_stage *stage, const json_t *command) {
    return stage->scene || viewer_command_is(command, "scene") ||
           viewer_command_is(command, "resize");
}

static void obey_all(viewer_stage *stage, double deadline_seconds) {
    json_t *commands = viewer_collect(stage->board, VIEWER_STAGE, deadline_seconds), *command;
    size_t index;
    json_array_foreach(commands, index, command) {
        if (can_obey(stage, command))
            obey(stage, command);
        else if (viewer_command_is(command, "drop"))
            viewer_say(stage->board, BRUME_LOG_ERROR,
                       "files can be added once the scene has loaded");
    }
    json_decref(commands);
}

/* Gives the time by the clock at which there is more to do. */
static double perform(viewer_stage *stage) {
    const viewer_hooks *hooks = &stage->desc->hooks;
    if (!stage->scene)
        return brume_clock_seconds() + 1;
    viewer_fly(stage, brume_clock_seconds());
    if (hooks->follow) {
        if (!hooks->follow(hooks->user, stage->context, stage->frames.camera))
            viewer_board_close(stage->board);
        stage->frames.is_stale = true;
    } else {
        viewer_timeline_advance(stage);
    }
    /* The frame may take long, and the user should see at once that a key has worked. */
    viewer_report_state(stage);
    const double next_seconds = viewer_frames_step(stage);
    viewer_report_state(stage);
    return next_seconds;
}

void *viewer_stage_run(void *user) {
    viewer_stage *stage = user;
    const viewer_hooks *hooks = &stage->desc->hooks;
    if (!hooks->populate(hooks->user, stage->context))
        viewer_board_close(stage->board);
    while (viewer_board_is_open(stage->board))
        obey_all(stage, perform(stage));
    /* A save may have been asked for during the last frame. */
    obey_all(stage, 0);
    hooks->depopulate(hooks->user);
    return NULL;
}
