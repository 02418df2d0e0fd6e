/* brume view. */
#include "base/file.h"
#include "base/jobs.h"
#include "base/sequence.h"
#include "cli/commands.h"
#include "cli/demo/demo.h"
#include "cli/network.h"
#include "viewer/viewer.h"
#include "viewer/web/server.h"
#include "viewer/window/window.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

typedef struct view_run {
    cli_state quiet_cli; /* never changes, so any thread may take a copy for its own context */
    const cli_arguments *arguments;
    cli_connection *connection;
    atomic_int status;
    viewer_board *board;
    sigset_t signals;
} view_run;

static cli_state cli_for(const view_run *run, brume_context *context) {
    cli_state cli = run->quiet_cli;
    cli.context = context;
    return cli;
}

static bool conclude(view_run *run, const cli_state *cli) {
    if (cli->status != CLI_DONE)
        run->status = (int)cli->status;
    return cli->status == CLI_DONE;
}

static bool configure(void *user, brume_context *context) {
    view_run *run = user;
    cli_state cli = cli_for(run, context);
    if (cli_arguments_apply(&cli, run->arguments))
        cli_attach(&cli, run->arguments);
    return conclude(run, &cli);
}

static bool populate(void *user, brume_context *context) {
    view_run *run = user;
    cli_state cli = cli_for(run, context);
    if (!cli_arguments_flag(run->arguments, "demo") || cli_check(&cli, demo_build(context)))
        cli_connect(&cli, run->arguments, &run->connection);
    return conclude(run, &cli);
}

static bool follow(void *user, brume_context *context, brume_camera camera) {
    view_run *run = user;
    cli_state cli = cli_for(run, context);
    cli_connection_update(&cli, run->connection, camera);
    return conclude(run, &cli);
}

static void depopulate(void *user) {
    cli_disconnect(((view_run *)user)->connection);
}

static void print_message(void *user, brume_log_level level, const char *message) {
    cli_state cli = cli_for(user, NULL);
    cli_print(&cli, level, "%s", message);
}

static bool check_inputs(cli_state *cli, const cli_arguments *arguments) {
    const char *scene_path = NULL, *output_path = cli_arguments_flag(arguments, "output");
    for (size_t index = 0; index < arguments->inputs.count; index++) {
        const char *path = arguments->inputs.items[index];
        if (!brume_path_is_url(path) && !brume_sequence_is_pattern(path) && access(path, R_OK) != 0)
            return cli_fail(cli, CLI_FAILED, "%s: %s", path, strerror(errno));
        if (!brume_path_has_extension(path, ".json"))
            continue;
        if (scene_path)
            return cli_fail(cli, CLI_BAD_USAGE, "%s: the viewer edits one scene file, and has %s",
                            path, scene_path);
        scene_path = path;
    }
    if (!output_path)
        return true;
    if (scene_path)
        return cli_fail(cli, CLI_BAD_USAGE, "-o is for a new scene; %s is saved in place",
                        scene_path);
    if (!brume_path_has_extension(output_path, ".json"))
        return cli_fail(cli, CLI_BAD_USAGE, "%s: a scene file's name ends in .json", output_path);
    if (access(output_path, F_OK) == 0)
        return cli_fail(cli, CLI_BAD_USAGE, "%s: it exists; give it as an input to edit it",
                        output_path);
    return cli_check_writable(cli, output_path);
}

/* Until a signal comes, or the viewer ends by itself. */
static void *await_end(void *user) {
    view_run *run = user;
    const struct timespec interval = {.tv_nsec = 100000000};
    while (viewer_board_is_open(run->board))
        if (sigtimedwait(&run->signals, NULL, &interval) > 0)
            viewer_board_close(run->board);
    return NULL;
}

static void show_window(cli_state *cli, view_run *run, viewer_window *window) {
    pthread_t listener;
    if (!brume_thread_start(&listener, await_end, run)) {
        (void)cli_fail(cli, CLI_FAILED, "the system has no more threads");
        return;
    }
    viewer_window_run(window, run->board);
    viewer_board_close(run->board);
    pthread_join(listener, NULL);
}

static void serve_page(cli_state *cli, view_run *run, uint16_t port) {
    brume_error error;
    viewer_server *server = viewer_server_start(run->board, port, &error);
    if (!server) {
        (void)cli_fail(cli, CLI_FAILED, "%s", error.message);
        return;
    }
    printf("%s\n", viewer_server_url(server));
    fflush(stdout);
    await_end(run);
    viewer_server_stop(server);
}

/* Null if the page is to be served instead. */
static viewer_window *open_window(cli_state *cli, const cli_arguments *arguments) {
    if (cli_arguments_flag(arguments, "web") || cli_arguments_flag(arguments, "port"))
        return NULL;
    brume_error error;
    viewer_window *window = viewer_window_open(&error);
    if (!window)
        cli_print(cli, BRUME_LOG_NOTE,
                  "there is no display (%s), so open this in a browser:", error.message);
    return window;
}

static void view(cli_state *cli, view_run *run, const viewer_desc *desc, uint16_t port) {
    viewer_session *session = viewer_start(desc);
    if (!session) {
        cli->status = run->status ? (cli_status)run->status : CLI_FAILED;
        return;
    }
    run->board = viewer_board_of(session);
    viewer_window *window = open_window(cli, run->arguments);
    if (window) {
        show_window(cli, run, window);
        viewer_window_close(window);
    } else {
        serve_page(cli, run, port);
    }
    const bool has_stopped = viewer_stop(session);
    cli->status = run->status ? (cli_status)run->status : cli->status;
    if (!has_stopped)
        _exit((int)cli->status);
}

static bool run_view(cli_state *cli, const cli_arguments *arguments) {
    const bool connects = cli_arguments_flag(arguments, "connect");
    view_run run = {.quiet_cli = {.verbosity = cli->verbosity}, .arguments = arguments};
    viewer_desc desc = {
        .inputs = arguments->inputs.items,
        .input_count = arguments->inputs.count,
        .output_path = cli_arguments_flag(arguments, "output"),
        .is_populated = connects || cli_arguments_flag(arguments, "demo"),
        .hooks = {configure, populate, connects ? follow : NULL, depopulate, &run},
        .log = {.message = print_message, .user = &run},
    };
    double port = 0;
    if (!cli_arguments_number(cli, arguments, "port", 0, UINT16_MAX, &port) ||
        !cli_arguments_number(cli, arguments, "frame-ms", 1, 100000, &desc.frame_ms) ||
        !cli_arguments_check_distinct(cli, arguments) || !check_inputs(cli, arguments))
        return false;
    sigemptyset(&run.signals);
    sigaddset(&run.signals, SIGINT);
    sigaddset(&run.signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &run.signals, NULL);
    view(cli, &run, &desc, (uint16_t)port);
    return cli->status == CLI_DONE;
}

static const cli_flag flags[] = {
    {"web", NULL, "Serves a page on loopback in place of a window, and prints its URL."},
    {"port", "N", "The same, on this port in place of a free one."},
    {"demo", NULL, "Starts with the showcase scene."},
    {"frame-ms", "MS", "The frame time to hold while things move: 20 on a GPU, 120 on the CPU."},
    {"output", "FILE", "Where to save a scene that has no file yet. By default scene.json."},
    {0},
};

const cli_command cli_view_command = {
    .name = "view",
    .usage = "[INPUT...] [OPTION...]",
    .summary = "Shows a scene live, in a window or a browser, and edits it.",
    .flags = flags,
    .shared_flags = cli_network_flags,
    .takes_table = true,
    .most_inputs = SIZE_MAX,
    .run = run_view,
};
