/* A bare pass graph, for tests that run a shader of their own. */
#pragma once

#include "gpu/graph.h"
#include "support/support.h"

extern brume_graph *graph;

int open_device(void **state);
int close_device(void **state);

/* Runs the graph and begins it again. The caller frees the copy of `result`. */
void *run_and_read(brume_resource result, size_t bytes);
