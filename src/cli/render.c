/* brume render. */
#include "cli/render.h"

#include "base/file.h"
#include "base/sequence.h"
#include "cli/commands.h"
#include "cli/recording.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* An animation that is longer than this is more likely a slip than a wish. */
enum {
    MAX_AUTOMATIC_FRAMES = 10000
};

static bool describe_target(cli_state *cli, cli_recording *recording) {
    recording->target = (brume_target_info){.struct_size = sizeof recording->target};
    return cli_check_usage(
        cli, brume_target_describe(cli->context, recording->path, &recording->target));
}

static bool holds_many_frames(const cli_recording *recording) {
    return recording->target.is_movie || recording->target.is_numbered;
}

/* Runs before any scene file is read, so it judges the command line alone. */
static bool check_request(cli_state *cli, const cli_recording *recording) {
    int64_t frame_count = cli_shot_from_options(cli).count;
    if (frame_count > 1 && !holds_many_frames(recording))
        return cli_fail(cli, CLI_BAD_USAGE,
                        "%s: a sequence needs a name like name_####.png, or an .mp4",
                        recording->path);
    if (recording->resumes && !recording->target.is_numbered)
        return cli_fail(cli, CLI_BAD_USAGE, "%s: --resume needs a name like name_####.png",
                        recording->path);
    if (cli_option_is_given(cli, "time") && (frame_count > 0 || holds_many_frames(recording)))
        return cli_fail(cli, CLI_BAD_USAGE, "--time is for a still; a sequence takes --frames");
    if (strcmp(cli_option_text(cli, "aov"), "none") != 0 &&
        !(recording->target.outputs & BRUME_OUTPUT_LINEAR))
        return cli_fail(cli, CLI_BAD_USAGE, "%s: only an .exr file can hold the layers of --aov",
                        recording->path);
    if (strcmp(cli_option_text(cli, "color_space"), "rec709") != 0 &&
        !(recording->target.outputs & BRUME_OUTPUT_LINEAR))
        return cli_fail(cli, CLI_BAD_USAGE, "%s: only an .exr file can take a --color-space",
                        recording->path);
    return cli_check_writable(cli, recording->path);
}

static bool cover_animation(cli_state *cli, cli_recording *recording) {
    brume_extent extent = {.struct_size = sizeof extent};
    if (!cli_check(cli, brume_scene_measure(cli->context, &extent)))
        return false;
    double count = round(extent.duration_seconds * recording->shot.fps);
    if (count < 1 || count > MAX_AUTOMATIC_FRAMES)
        return cli_fail(
            cli, CLI_BAD_USAGE,
            "%s: the scene's animation lasts %g seconds; choose frames with --frames A-B",
            recording->path, extent.duration_seconds);
    recording->shot.count = (int64_t)count;
    cli_print(cli, BRUME_LOG_NOTE, "rendering the whole animation: frames 0-%" PRId64,
              recording->shot.count - 1);
    return true;
}

static bool choose_frames(cli_state *cli, cli_recording *recording, bool typed_frames) {
    cli_connection *connection = recording->shot.connection;
    recording->shot = cli_shot_from_options(cli);
    recording->shot.connection = connection;
    recording->shot.outputs = recording->target.outputs;
    if (holds_many_frames(recording))
        return recording->shot.count > 0 || cover_animation(cli, recording);
    /* A scene file may describe a sequence and still be asked for one picture. */
    if (!typed_frames)
        recording->shot.count = 0;
    return true;
}

/* Later frames are checked as they are written. */
static bool check_first_picture(cli_state *cli, const cli_recording *recording) {
    char *path = recording->target.is_numbered
                     ? brume_sequence_name(recording->path, recording->shot.first)
                     : brume_format("%s", recording->path);
    bool is_safe = cli_check_usage(cli, brume_target_check(cli->context, path));
    free(path);
    return is_safe;
}

static bool check_stats_path(cli_state *cli, const cli_arguments *arguments,
                             const cli_recording *recording, const char *path) {
    if (strcmp(path, "-") == 0)
        return true;
    /* Any such name could be the output's own, or one of its frames'. */
    if (brume_path_has_extension(path, strrchr(recording->path, '.')))
        return cli_fail(cli, CLI_BAD_USAGE,
                        "%s: --stats writes JSON, and cannot be named like the output", path);
    return cli_arguments_protect(cli, arguments, path) &&
           cli_check_usage(cli, brume_target_check(cli->context, path)) &&
           cli_check_writable(cli, path);
}

static bool write_stats(cli_state *cli, const cli_shot *shot, const char *path) {
    brume_stats stats;
    json_t *json = cli_shot_stats(cli, shot, &stats);
    bool written = json && cli_write_json(cli, path, json);
    json_decref(json);
    return written;
}

static bool record(cli_state *cli, const cli_arguments *arguments, cli_recording *recording) {
    char *stats_path = brume_format("%s", cli_option_text(cli, "stats"));
    bool done = check_first_picture(cli, recording) &&
                (!*stats_path || check_stats_path(cli, arguments, recording, stats_path)) &&
                cli_check(cli, brume_view_create(cli->context, NULL, &recording->shot.view)) &&
                (holds_many_frames(recording) ? cli_record_sequence(cli, recording)
                                              : cli_record_still(cli, recording)) &&
                (!*stats_path || write_stats(cli, &recording->shot, stats_path));
    free(stats_path);
    return done;
}

bool cli_render(cli_state *cli, const cli_arguments *arguments, cli_scene_builder *build) {
    cli_recording recording = {.resumes = cli_arguments_flag(arguments, "resume")};
    bool typed_frames = cli_option_is_given(cli, "frames");
    /* The target is described anew because a scene file may ask for more layers. */
    const bool done =
        cli_arguments_check_distinct(cli, arguments) &&
        cli_arguments_output(cli, arguments, &recording.path) && describe_target(cli, &recording) &&
        check_request(cli, &recording) && cli_attach(cli, arguments) &&
        build(cli, arguments, !holds_many_frames(&recording)) &&
        cli_connect(cli, arguments, &recording.shot.connection) &&
        describe_target(cli, &recording) && choose_frames(cli, &recording, typed_frames) &&
        record(cli, arguments, &recording);
    cli_disconnect(recording.shot.connection);
    return done;
}

static bool load_inputs(cli_state *cli, const cli_arguments *arguments, bool is_still) {
    (void)is_still;
    const brume_load_desc desc = {.struct_size = sizeof desc,
                                  .paths = arguments->inputs.items,
                                  .path_count = arguments->inputs.count};
    return desc.path_count == 0 || cli_check(cli, brume_scene_load(cli->context, &desc));
}

static bool run(cli_state *cli, const cli_arguments *arguments) {
    if (arguments->inputs.count == 0 && !cli_arguments_flag(arguments, "connect"))
        return cli_fail(cli, CLI_BAD_USAGE, "an input is needed. Usage: brume render %s",
                        cli_render_command.usage);
    return cli_render(cli, arguments, load_inputs);
}

const cli_command cli_render_command = {
    .name = "render",
    .usage = "INPUT... -o OUT [OPTION...]",
    .summary = "Renders scene files, models, volumes and a sky as one scene.",
    .flags = (const cli_flag[]){CLI_OUTPUT_FLAG, CLI_RESUME_FLAG, {0}},
    .shared_flags = cli_network_flags,
    .takes_table = true,
    .most_inputs = SIZE_MAX,
    .run = run,
};
