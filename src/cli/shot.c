#include "cli/shot.h"

#include <stdlib.h>

cli_shot cli_shot_from_options(cli_state *cli) {
    cli_shot shot = {.fps = cli_option_number(cli, "fps")};
    const char *range = cli_option_text(cli, "frames");
    char *rest;
    shot.first = strtoll(range, &rest, 10);
    if (rest != range)
        shot.count = *rest == '-' ? strtoll(rest + 1, NULL, 10) - shot.first + 1 : 1;
    return shot;
}

bool cli_shot_draw(cli_state *cli, const cli_shot *shot, double seconds, bool keep) {
    brume_frame_desc frame = {
        .struct_size = sizeof frame,
        .samples = keep ? shot->samples : 0,
        .outputs = shot->outputs,
        .discard = !keep,
        .wait = true,
    };
    return (shot->connection ? cli_connection_follow(cli, shot->connection, seconds)
                             : cli_check(cli, brume_scene_set_time(cli->context, seconds))) &&
           cli_check(cli, brume_view_render(cli->context, shot->view, &frame));
}

bool cli_shot_warm_up(cli_state *cli, const cli_shot *shot, int64_t frame_count) {
    for (int64_t frame = shot->first - frame_count; frame < shot->first; frame++)
        if (!cli_shot_draw(cli, shot, (double)frame / shot->fps, false))
            return false;
    return cli_check(cli, brume_view_clear_stats(cli->context, shot->view));
}

json_t *cli_shot_stats(cli_state *cli, const cli_shot *shot, brume_stats *stats) {
    *stats = (brume_stats){.struct_size = sizeof *stats};
    brume_device_info device = {.struct_size = sizeof device};
    if (!cli_check(cli, brume_context_device(cli->context, &device)) ||
        !cli_check(cli, brume_view_stats(cli->context, shot->view, stats)))
        return NULL;
    json_t *passes = json_object(), *json = json_object();
    for (uint32_t index = 0; index < stats->pass_count; index++)
        json_object_set_new(passes, stats->pass_names[index], json_real(stats->pass_ms[index]));
    json_object_set_new(json, "device", json_string(device.name));
    json_object_set_new(json, "size", json_string(cli_option_text(cli, "size")));
    json_object_set_new(json, "frames", json_integer(stats->frame_count));
    json_object_set_new(json, "frame_ms", json_real(stats->frame_ms));
    json_object_set_new(json, "slowest_frame_ms", json_real(stats->slowest_frame_ms));
    json_object_set_new(json, "cpu_ms", json_real(stats->cpu_ms));
    json_object_set_new(json, "passes", passes);
    json_object_set_new(json, "triangles", json_integer((json_int_t)stats->triangles));
    json_object_set_new(json, "gpu_bytes", json_integer((json_int_t)stats->gpu_bytes));
    json_object_set_new(json, "peak_gpu_bytes", json_integer((json_int_t)stats->peak_gpu_bytes));
    json_object_set_new(json, "instances", json_integer((json_int_t)stats->instances));
    json_object_set_new(json, "batches", json_integer((json_int_t)stats->batches));
    json_object_set_new(json, "selected_triangles",
                        json_integer((json_int_t)stats->selected_triangles));
    json_object_set_new(json, "aggregates", json_integer((json_int_t)stats->aggregates));
    json_object_set_new(json, "level_bytes", json_integer((json_int_t)stats->level_bytes));
    json_object_set_new(json, "selection_ms", json_real(stats->selection_ms));
    json_object_set_new(json, "gi_paths", json_integer((json_int_t)stats->gi_paths));
    json_object_set_new(json, "gi_miss_rate", json_real(stats->gi_miss_rate));
    json_object_set_new(json, "transcodes", json_integer((json_int_t)stats->transcodes));
    return json;
}
