#include "cli/commands.h"

const cli_command *const cli_commands[CLI_COMMAND_COUNT + 1] = {
    &cli_render_command,
    &cli_view_command,
    &cli_demo_command,
    &cli_pack_command,
    &cli_simulate_command,
    &cli_slim_command,
    &cli_info_command,
    &cli_bench_command,
    &cli_options_command,
    &cli_publish_command,
    &cli_serve_command,
    &cli_work_command,
    NULL,
};
