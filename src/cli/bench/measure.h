/* Running one benchmark. */
#pragma once

#include "cli/bench/benchmark.h"

/* Loads the scene into a new context and plays it. Gives what --stats would write, with "score",
 * "unit" and "error", and the same under "baseline" if there is one that the device can run.
 * Null if it fails. */
json_t *benchmark_measure(cli_state *cli, const cli_arguments *arguments, const benchmark *bench,
                          const char *data_folder);
