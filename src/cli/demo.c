/* brume demo. */
#include "cli/demo/demo.h"

#include "base/jobs.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/render.h"

static bool choose_shot(cli_state *cli, const cli_arguments *arguments, demo_request *request) {
    const char *name = cli_arguments_flag(arguments, "shot");
    request->is_off = cli_arguments_flag(arguments, "off");
    if (!name)
        return !request->is_off || cli_fail(cli, CLI_BAD_USAGE, "--off needs a --shot");
    const char *names[DEMO_SHOT_COUNT + 1] = {0};
    for (size_t index = 0; index < DEMO_SHOT_COUNT; index++)
        names[index] = demo_shots[index].name;
    size_t found;
    brume_error error;
    if (!brume_name_find(name, names, "shot", BRUME_ERROR_ARGUMENT, &found, &error))
        return cli_fail(cli, CLI_BAD_USAGE, "%s", error.message);
    request->shot = &demo_shots[found];
    return true;
}

static void tell_settings(cli_state *cli) {
    char *size = brume_format("%s", cli_option_text(cli, "size"));
    cli_print(cli, BRUME_LOG_NOTE,
              "the demo is drawn at %s and %s quality; --size and --quality change that", size,
              cli_option_text(cli, "quality"));
    free(size);
}

static bool build(cli_state *cli, const cli_arguments *arguments, bool is_still) {
    demo_request request = {.is_still = is_still};
    brume_device_info device = {.struct_size = sizeof device};
    if (!choose_shot(cli, arguments, &request) ||
        !cli_check(cli, brume_context_device(cli->context, &device)))
        return false;
    request.cpu_core_count = device.is_cpu ? brume_core_count() : 0;
    cli_progress(cli, "building the harbour", 0);
    if (!cli_check(cli, demo_build_for(cli->context, &request)))
        return false;
    if (device.is_cpu)
        tell_settings(cli);
    return true;
}

static bool run(cli_state *cli, const cli_arguments *arguments) {
    return cli_render(cli, arguments, build);
}

const cli_command cli_demo_command = {
    .name = "demo",
    .usage = "-o OUT [OPTION...]",
    .summary = "Generates the showcase scene and renders it.",
    .flags =
        (const cli_flag[]){
            CLI_OUTPUT_FLAG,
            CLI_RESUME_FLAG,
            {"shot", "NAME",
             "A view of one technique: volumes, firelight, glass, fog, shadows, indirect, "
             "occlusion, surf, reflections, levels, focus or motion."},
            {"off", NULL, "The same shot without its technique."},
            {0},
        },
    .takes_table = true,
    .run = run,
};
