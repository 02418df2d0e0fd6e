/* The commands, each in the file of its name. */
#pragma once

#include "cli/arguments.h"

extern const cli_command cli_render_command, cli_view_command, cli_demo_command, cli_pack_command,
    cli_simulate_command, cli_slim_command, cli_info_command, cli_bench_command,
    cli_options_command, cli_publish_command, cli_serve_command, cli_work_command;

enum {
    CLI_COMMAND_COUNT = 12
};

/* It ends with a null. */
extern const cli_command *const cli_commands[CLI_COMMAND_COUNT + 1];
