#include "render/internal.h"

#include "render/shared/noise.h"

brume_renderer *brume_renderer_create(const brume_renderer_desc *desc, brume_error *error) {
    brume_gpu *gpu = desc->host
                         ? brume_gpu_adopt(desc->host, desc->cache_folder, error)
                         : brume_gpu_create(desc->device, desc->cache_folder, desc->log, error);
    if (!gpu)
        return NULL;
    brume_renderer *renderer = brume_allocate(1, sizeof *renderer);
    renderer->gpu = gpu;
    renderer->log = desc->log;
    uint32_t ranks[BRUME_NOISE_TEXELS];
    brume_noise_generate(ranks);
    brume_buffer_assign(gpu, &renderer->noise, BRUME_BYTES(ranks));
    return renderer;
}

void brume_renderer_destroy(brume_renderer *renderer) {
    if (!renderer)
        return;
    brume_storage_destroy(renderer->noise);
    brume_gpu_scene_free(&renderer->scene);
    brume_deformer_free(&renderer->deformer);
    brume_top_level_free(&renderer->top_level);
    brume_driver_scene_free(&renderer->driver_scene);
    brume_sky_free(&renderer->sky);
    brume_volumes_free(&renderer->volumes);
    brume_sources_free(&renderer->sources);
    brume_occluders_free(&renderer->occluders);
    brume_water_state_free(&renderer->water);
    brume_fluids_free(&renderer->fluids);
    brume_gpu_destroy(renderer->gpu);
    free(renderer);
}

const char *brume_renderer_device_name(const brume_renderer *renderer) {
    return brume_gpu_name(renderer->gpu);
}

double brume_renderer_waited_seconds(const brume_renderer *renderer) {
    return brume_gpu_waited_seconds(renderer->gpu);
}

bool brume_renderer_is_on_cpu(const brume_renderer *renderer) {
    return brume_gpu_is_cpu(renderer->gpu);
}

bool brume_renderer_has_ray_queries(const brume_renderer *renderer) {
    return brume_gpu_has_ray_queries(renderer->gpu);
}

bool brume_renderer_has_ray_pipelines(const brume_renderer *renderer) {
    return brume_gpu_has_ray_pipelines(renderer->gpu);
}
