/* Drawing a run of frames, as sequences and benchmarks do. */
#pragma once

#include "cli/network.h"

typedef struct cli_shot {
    brume_view view;
    int64_t first, count; /* frame k is at k / fps; a count of 0 is none given */
    double fps;
    uint32_t samples; /* as in brume_frame_desc */
    uint32_t outputs;
    cli_connection *connection; /* to a live world, whose frames go by the clock; or null */
} cli_shot;

/* The frames that the options name, drawn in real time. It has no view yet. */
cli_shot cli_shot_from_options(cli_state *cli);

/* Queues one frame. With `keep`, it leaves a picture to read. */
bool cli_shot_draw(cli_state *cli, const cli_shot *shot, double seconds, bool keep);

/* Draws the frames that lead up to the first, and leaves them out of the view's statistics. */
bool cli_shot_warm_up(cli_state *cli, const cli_shot *shot, int64_t frame_count);

/* The view's statistics, and the same as the object that --stats writes. Null if it fails. */
json_t *cli_shot_stats(cli_state *cli, const cli_shot *shot, brume_stats *stats);
