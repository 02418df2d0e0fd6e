/* The host's side of budget.glsl. */
#pragma once

#include "gpu/graph.h"

/* With no candidates yet. */
brume_resource brume_begin_budget(brume_graph *graph);
/* After they have been counted: sets their chances so that about `affordable_count` are taken. */
void brume_fit_budget(brume_graph *graph, const char *name, brume_resource budget,
                      float affordable_count);
