/* Printing what benchmarks measured. */
#pragma once

#include "cli/bench/benchmark.h"

void benchmark_print(const benchmark *bench, const json_t *result);
/* A row for each result, by its key. */
void benchmark_print_table(json_t *results);
