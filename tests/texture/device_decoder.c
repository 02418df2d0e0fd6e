#include "texture/device_decoder.h"

#include "gpu/graph.h"

BRUME_SHADER(fetch_texels);

int open_device(void **state) {
    brume_error error;
    *state = brume_gpu_create(NULL, NULL, NULL, &error);
    assert_succeeds(*state, error);
    return 0;
}

int close_device(void **state) {
    brume_gpu_destroy(*state);
    return 0;
}

void decode_on_device(brume_gpu *gpu, brume_pixel_format format, brume_bytes blocks,
                      const brume_image *decoded) {
    const uint32_t width = decoded->width, height = decoded->height;
    const size_t bytes = (size_t)4 * width * height;
    brume_storage *image = brume_storage_create(
        gpu, &(brume_storage_desc){.format = format, .width = width, .height = height});
    brume_storage *texels = brume_storage_create(
        gpu, &(brume_storage_desc){.bytes = bytes, .placing = BRUME_FOR_DOWNLOAD});
    brume_image_upload(image, (brume_image_region){.width = width, .height = height}, blocks);
    brume_graph *graph = brume_graph_create(gpu);
    brume_graph_begin(graph, BRUME_GRAPH_IN_ORDER);
    brume_graph_compute(graph, &(brume_pass_desc){
                                   .name = "test.fetch",
                                   .shader = &brume_shader_fetch_texels,
                                   .reads = {{"blocks", brume_graph_import(graph, image)}},
                                   .writes = {{"texels", brume_graph_import(graph, texels)}},
                                   .pixels = {.width = width, .height = height},
                               });
    brume_error error;
    assert_succeeds(brume_graph_submit(graph, &error) && brume_graph_wait(graph, NULL, &error),
                    error);
    memcpy(decoded->rgba, brume_storage_contents(texels), bytes);
    brume_graph_destroy(graph);
    brume_storage_destroy(texels);
    brume_storage_destroy(image);
}
