#include "device.h"

brume_graph *graph;
static brume_gpu *gpu;
static brume_error error;

int open_device(void **state) {
    (void)state;
    gpu = brume_gpu_create(NULL, scratch_path("").text, NULL, &error);
    assert_succeeds(gpu != NULL, error);
    graph = brume_graph_create(gpu);
    brume_graph_begin(graph, BRUME_GRAPH_IN_ORDER);
    return 0;
}

int close_device(void **state) {
    (void)state;
    brume_graph_destroy(graph);
    brume_gpu_destroy(gpu);
    return 0;
}

void *run_and_read(brume_resource result, size_t bytes) {
    brume_storage *download = brume_storage_create(
        gpu, &(brume_storage_desc){.bytes = bytes, .placing = BRUME_FOR_DOWNLOAD});
    brume_graph_copy(graph, "test.copy", result, brume_graph_import(graph, download));
    assert_succeeds(brume_graph_submit(graph, &error) && brume_graph_wait(graph, NULL, &error),
                    error);
    void *contents = brume_duplicate(brume_storage_contents(download), bytes, 1);
    brume_storage_destroy(download);
    brume_graph_begin(graph, BRUME_GRAPH_IN_ORDER);
    return contents;
}
