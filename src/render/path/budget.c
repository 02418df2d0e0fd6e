#include "render/path/budget.h"

#include "render/path/budget_layout.h"

BRUME_SHADER(budget_fit);

brume_resource brume_begin_budget(brume_graph *graph) {
    const brume_budget empty = {0};
    return brume_graph_data(graph, BRUME_BYTES(empty));
}

void brume_fit_budget(brume_graph *graph, const char *name, brume_resource budget,
                      float affordable_count) {
    brume_graph_compute(graph, &(brume_pass_desc){.name = name,
                                                  .shader = &brume_shader_budget_fit,
                                                  .writes = {{"budget", budget}},
                                                  .constants = {{"affordable_count",
                                                                 BRUME_BYTES(affordable_count)}},
                                                  .threads = 1});
}
