#include "cli/bench/measure.h"

#include "base/json.h"
#include "cli/bench/generated.h"
#include "cli/shot.h"

#include <math.h>
#include <string.h>

enum {
    DEFAULT_FRAME_COUNT = 60,
    FLICKER_FRAMES = 8,
    BLOCK_PIXELS = 4
};

/* sum|a - b| / sum|b| over RGB, after averaging blocks of pixels. */
static double relative_error(const brume_picture *picture, const brume_picture *truth) {
    double difference = 0, total = 0;
    for (size_t top = 0; top < truth->height; top += BLOCK_PIXELS)
        for (size_t left = 0; left < truth->width; left += BLOCK_PIXELS)
            for (size_t channel = 0; channel < 3; channel++) {
                double sum = 0, true_sum = 0;
                for (size_t y = top; y < BRUME_MIN(top + BLOCK_PIXELS, truth->height); y++)
                    for (size_t x = left; x < BRUME_MIN(left + BLOCK_PIXELS, truth->width); x++) {
                        sum += picture->linear[4 * (y * truth->width + x) + channel];
                        true_sum += truth->linear[4 * (y * truth->width + x) + channel];
                    }
                difference += fabs(sum - true_sum);
                total += fabs(true_sum);
            }
    return difference > 0 ? difference / total : 0;
}

static bool draw_last_frame(cli_state *cli, const cli_shot *shot, brume_picture *picture) {
    *picture = (brume_picture){.struct_size = sizeof *picture};
    return cli_shot_draw(cli, shot, (double)(shot->first + shot->count - 1) / shot->fps, true) &&
           cli_check(cli, brume_view_read(cli->context, shot->view, picture));
}

/* The picture lives as long as the context. */
static bool converge(cli_state *cli, const benchmark *bench, cli_shot shot, brume_picture *truth) {
    cli_progress(cli, bench->name, 0);
    shot.samples =
        cli_option_is_given(cli, "samples") ? (uint32_t)cli_option_number(cli, "samples") : 64;
    return cli_check(cli, brume_view_create(cli->context, NULL, &shot.view)) &&
           cli_check(cli, brume_view_set_option(cli->context, shot.view, "quality", "ultra")) &&
           cli_check(cli, brume_view_set_option(cli->context, shot.view, "slim", "false")) &&
           draw_last_frame(cli, &shot, truth);
}

static bool set_options(cli_state *cli, const benchmark *bench, brume_view view, json_t *options) {
    const char *name;
    json_t *value;
    json_object_foreach(options, name, value) {
        char *encoded = json_is_number(value) ? brume_format("%.15g", json_number_value(value))
                                              : json_dumps(value, JSON_ENCODE_ANY);
        brume_result result = brume_view_set_option(
            cli->context, view, name, json_is_string(value) ? json_string_value(value) : encoded);
        free(encoded);
        if (result != BRUME_OK)
            return cli_fail(cli, CLI_FAILED, "%s: bench.baseline: %s", bench->path,
                            brume_context_error(cli->context));
    }
    return true;
}

static bool play(cli_state *cli, const benchmark *bench, const cli_shot *shot,
                 brume_picture *last) {
    if (!cli_shot_warm_up(cli, shot, (int64_t)cli_option_number(cli, "warm_up_frames")))
        return false;
    for (int64_t index = 0; index + 1 < shot->count; index++) {
        cli_progress(cli, bench->name, (float)index / (float)shot->count);
        if (!cli_shot_draw(cli, shot, (double)(shot->first + index) / shot->fps, false))
            return false;
    }
    return draw_last_frame(cli, shot, last);
}

static bool starts_with(const char *pass, const char *prefix) {
    return strncmp(pass, prefix, strlen(prefix)) == 0;
}

static bool is_timed(const benchmark *bench, const char *pass) {
    for (size_t index = 0; index < json_array_size(bench->passes); index++)
        if (starts_with(pass, json_string_value(json_array_get(bench->passes, index))))
            return true;
    return false;
}

static double ms_of_passes(const brume_stats *stats, const char *prefix) {
    double milliseconds = 0;
    for (uint32_t index = 0; index < stats->pass_count; index++)
        if (starts_with(stats->pass_names[index], prefix))
            milliseconds += stats->pass_ms[index];
    return milliseconds;
}

/* The data sheet of the H100 SXM gives both rates. A fused multiply and add is one operation. */
static json_t *compare_with_floors(json_t *floors, const brume_stats *stats) {
    const double megabytes_per_ms = 3350, billion_operations_per_ms = 33.5;
    json_t *compared = json_object(), *work;
    const char *prefix;
    json_object_foreach(floors, prefix, work) {
        const double moving_ms = brume_json_number(work, "megabytes") / megabytes_per_ms;
        const double computing_ms =
            brume_json_number(work, "billion_operations") / billion_operations_per_ms;
        json_object_set_new(compared, prefix,
                            json_pack("{s:f, s:f}", "ms", ms_of_passes(stats, prefix), "floor_ms",
                                      fmax(moving_ms, computing_ms)));
    }
    return compared;
}

static double score(const benchmark *bench, const brume_stats *stats) {
    double milliseconds = bench->passes ? 0 : stats->frame_ms;
    for (uint32_t index = 0; index < stats->pass_count; index++)
        if (is_timed(bench, stats->pass_names[index]))
            milliseconds += stats->pass_ms[index];
    return bench->counts_rays ? (double)stats->shown_rays / milliseconds * 1e-6 : milliseconds;
}

static bool save_picture(cli_state *cli, const benchmark *bench, const char *folder,
                         const brume_picture *picture) {
    char *path = brume_format("%s/%s.png", folder, bench->name);
    const brume_write_desc desc = {.struct_size = sizeof desc, .path = path};
    const bool saved = cli_check(cli, brume_picture_write(cli->context, picture, &desc));
    free(path);
    return saved;
}

/* The error of each of some further frames against the one before it. */
static bool measure_flicker(cli_state *cli, const cli_shot *shot, brume_picture last,
                            json_t *result) {
    double flicker = 0;
    bool done = true;
    for (int frame = 0; done && frame < FLICKER_FRAMES; frame++) {
        brume_picture before = last;
        float *kept =
            brume_duplicate(last.linear, (size_t)last.width * last.height, 4 * sizeof *kept);
        before.linear = kept;
        done = draw_last_frame(cli, shot, &last);
        flicker += done ? relative_error(&last, &before) / FLICKER_FRAMES : 0;
        free(kept);
    }
    json_object_set_new(result, "flicker", json_real(flicker));
    return done;
}

/* `options` and `picture_folder` may be null. */
static json_t *measure_with(cli_state *cli, const benchmark *bench, cli_shot shot, json_t *options,
                            const brume_picture *truth, const char *picture_folder) {
    brume_picture last;
    brume_stats stats;
    if (!cli_check(cli, brume_view_create(cli->context, NULL, &shot.view)) ||
        !set_options(cli, bench, shot.view, options) || !play(cli, bench, &shot, &last) ||
        (picture_folder && !save_picture(cli, bench, picture_folder, &last)))
        return NULL;
    json_t *result = cli_shot_stats(cli, &shot, &stats);
    if (!result)
        return NULL;
    double value = score(bench, &stats);
    if (!isfinite(value) || value == 0 || last.width != truth->width ||
        last.height != truth->height) {
        (void)cli_fail(cli, CLI_FAILED,
                       "%s: nothing to compare: no such pass ran, or the baseline has another size",
                       bench->path);
        json_decref(result);
        return NULL;
    }
    json_object_set_new(result, "score", json_real(value));
    json_object_set_new(result, "unit", json_string(bench->counts_rays ? "G rays/s" : "ms"));
    json_object_set_new(result, "error", json_real(relative_error(&last, truth)));
    if (bench->floors && !options)
        json_object_set_new(result, "floors", compare_with_floors(bench->floors, &stats));
    if (bench->is_still && !measure_flicker(cli, &shot, last, result)) {
        json_decref(result);
        return NULL;
    }
    brume_object_destroy(cli->context, shot.view.id);
    return result;
}

static bool load(cli_state *cli, const cli_arguments *arguments, const benchmark *bench,
                 const char *data_folder) {
    const char *path = bench->path;
    brume_load_desc desc = {
        .struct_size = sizeof desc, .paths = &path, .path_count = 1, .search_folder = data_folder};
    return cli_open(cli) && cli_arguments_apply(cli, arguments) &&
           (!bench->generate || cli_check(cli, bench->generate(cli->context))) &&
           (!bench->crowd ||
            cli_check(cli, benchmark_build_crowd(cli->context, data_folder, bench->crowd))) &&
           cli_check(cli, brume_scene_load(cli->context, &desc));
}

static bool can_run_baseline(cli_state *cli, const benchmark *bench) {
    brume_device_info device = {.struct_size = sizeof device};
    if (!json_is_true(json_object_get(bench->baseline, "ray_pipeline")))
        return bench->baseline;
    return brume_context_device(cli->context, &device) == BRUME_OK && device.has_ray_pipelines;
}

json_t *benchmark_measure(cli_state *cli, const cli_arguments *arguments, const benchmark *bench,
                          const char *data_folder) {
    if (!load(cli, arguments, bench, data_folder))
        return NULL;
    cli_shot shot = cli_shot_from_options(cli);
    shot.count = shot.count ? shot.count : DEFAULT_FRAME_COUNT;
    shot.outputs = BRUME_OUTPUT_DISPLAY | BRUME_OUTPUT_LINEAR;
    brume_picture truth;
    if (!converge(cli, bench, shot, &truth))
        return NULL;
    json_t *result =
        measure_with(cli, bench, shot, NULL, &truth, cli_arguments_flag(arguments, "pictures"));
    if (result && can_run_baseline(cli, bench) &&
        json_object_set_new(result, "baseline",
                            measure_with(cli, bench, shot, bench->baseline, &truth, NULL)) != 0) {
        json_decref(result);
        return NULL;
    }
    cli_progress(cli, bench->name, 1);
    return result;
}
