/* What brume render and brume demo share: all but where the scene comes from. */
#pragma once

#include "cli/arguments.h"

#define CLI_OUTPUT_HELP                                                                            \
    "A .png, .jpg or .exr picture; a sequence of them, with #### for the frame's number; or an "   \
    ".mp4 movie."

typedef bool cli_scene_builder(cli_state *cli, const cli_arguments *arguments, bool is_still);

/* `build` runs once the output is known to be sound. */
bool cli_render(cli_state *cli, const cli_arguments *arguments, cli_scene_builder *build);
