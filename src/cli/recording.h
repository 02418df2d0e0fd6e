/* Rendering the context's scene to a picture, numbered pictures or a movie. */
#pragma once

#include "cli/shot.h"

typedef struct cli_recording {
    const char *path;
    brume_target_info target;
    cli_shot shot;
    bool resumes; /* numbered pictures that exist are not drawn again */
} cli_recording;

bool cli_record_still(cli_state *cli, const cli_recording *recording);

/* SIGINT and SIGTERM end it after the current frame, leaving no unfinished file. */
bool cli_record_sequence(cli_state *cli, const cli_recording *recording);
