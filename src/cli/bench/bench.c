/* brume bench: choosing benchmarks, and reporting what they measure. */
#include "cli/bench/measure.h"
#include "cli/commands.h"

#include <stdio.h>
#include <string.h>

static double number_of(const json_t *result, const char *key) {
    return json_number_value(json_object_get(result, key));
}

static const char *text_of(const json_t *result, const char *key) {
    return json_string_value(json_object_get(result, key));
}

static void print_score(const char *label, const json_t *result) {
    printf("  %-28s %10.4g %-8s  error %.4f", label, number_of(result, "score"),
           text_of(result, "unit"), number_of(result, "error"));
    if (json_object_get(result, "flicker"))
        printf("  flicker %.4f", number_of(result, "flicker"));
    putchar('\n');
}

static void print_result(const benchmark *bench, const json_t *result) {
    printf("%s: %s\n  %s, %s, %.0f frames, %.0f triangles drawn\n", bench->name, bench->about,
           text_of(result, "device"), text_of(result, "size"), number_of(result, "frames"),
           number_of(result, "triangles"));
    print_score("result", result);
    if (bench->baseline)
        print_score("baseline", json_object_get(result, "baseline"));
    if (bench->goal > 0)
        printf("  %-28s %10.4g %s\n", "goal on an H100", bench->goal, text_of(result, "unit"));
    printf("  %-28s %10.4g ms\n", "whole frame", number_of(result, "frame_ms"));
    if (number_of(result, "aggregates") > 0)
        printf("  %-28s %10.4g ms on the CPU, for %.0f instances and %.1f MiB\n", "choosing levels",
               number_of(result, "selection_ms"), number_of(result, "instances"),
               number_of(result, "level_bytes") / (1 << 20));
    const char *pass;
    json_t *milliseconds;
    json_object_foreach(json_object_get(result, "passes"), pass, milliseconds) {
        printf("    %-26s %10.3f ms\n", pass, json_number_value(milliseconds));
    }
}

/* Looks for a --data folder that has all of the benchmark's files. Gives a missing one if not. */
static const char *find_data(const cli_arguments *arguments, const benchmark *bench,
                             const char **folder) {
    *folder = NULL;
    const char *missing = benchmark_missing_file(bench, NULL);
    for (size_t index = 0; missing && index < arguments->settings.count; index++) {
        const cli_setting *setting = &arguments->settings.items[index];
        if (setting->is_flag && strcmp(setting->name, "data") == 0) {
            *folder = setting->value;
            missing = benchmark_missing_file(bench, *folder);
        }
    }
    return missing;
}

static bool run_one(cli_state *cli, const cli_arguments *arguments, const benchmark *bench,
                    json_t *results) {
    const char *folder, *missing = find_data(arguments, bench, &folder);
    json_t *result = missing ? json_pack("{s:b, s:s}", "skipped", true, "missing", missing)
                             : benchmark_measure(cli, arguments, bench, folder);
    if (!result)
        return false;
    if (missing)
        printf("%s: skipped: it needs %s; name its folder with --data\n", bench->name, missing);
    else
        print_result(bench, result);
    fflush(stdout);
    if (bench->goal > 0)
        json_object_set_new(result, "goal", json_real(bench->goal));
    json_object_set_new(results, bench->name, result);
    return true;
}

static bool run(cli_state *cli, const cli_arguments *arguments) {
    const char *path = cli_arguments_flag(arguments, "json");
    if (path && (!cli_arguments_protect(cli, arguments, path) || !cli_check_writable(cli, path)))
        return false;
    benchmark_list list;
    json_t *results = json_object();
    bool done = benchmark_list_read(cli, arguments, &list);
    for (size_t index = 0; done && index < list.count; index++)
        done = run_one(cli, arguments, &list.items[index], results);
    done = done && (!path || cli_write_json(cli, path, results));
    json_decref(results);
    benchmark_list_free(&list);
    return done;
}

const cli_command cli_bench_command = {
    .name = "bench",
    .usage = "[NAME | SCENE.json]... [OPTION...]",
    .summary = "Runs benchmarks, and prints each one's error beside its time.",
    .flags =
        (const cli_flag[]){
            {"data", "FOLDER", "Where the benchmarks' models and volumes are. May be repeated."},
            {"json", "FILE", "Also saves the results."},
            {"pictures", "FOLDER", "Also saves each one's last frame there, as NAME.png."},
            {0},
        },
    .takes_table = true,
    .most_inputs = SIZE_MAX,
    .run = run,
};
