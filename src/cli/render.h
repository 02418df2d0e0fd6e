/* What brume render and brume demo share: all but where the scene comes from. */
#pragma once

#include "cli/arguments.h"

/* The first entries of their lists of flags. */
#define CLI_OUTPUT_FLAG                                                                            \
    {                                                                                              \
        "output", "FILE",                                                                          \
            "A .png, .jpg or .exr picture; a sequence of them, with #### for the frame's number; " \
            "or an .mp4 movie."                                                                    \
    }
#define CLI_RESUME_FLAG                                                                            \
    { "resume", NULL, "Draws only those pictures of a sequence that are not there yet." }

typedef bool cli_scene_builder(cli_state *cli, const cli_arguments *arguments, bool is_still);

/* `build` runs once the output is known to be sound. */
bool cli_render(cli_state *cli, const cli_arguments *arguments, cli_scene_builder *build);
