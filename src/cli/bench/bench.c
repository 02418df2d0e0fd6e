/* brume bench: choosing benchmarks, and running them. */
#include "cli/bench/measure.h"
#include "cli/bench/report.h"
#include "cli/commands.h"

#include <stdio.h>
#include <string.h>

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
        benchmark_print(bench, result);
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
    if (done && list.count > 1)
        benchmark_print_table(results);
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
