/* The driver's ray-tracing pipelines: one shader starts the rays, and two others end them. */
#include "gpu/internal.h"

enum {
    /* The most that a driver may ask of a table's start. */
    TABLE_STRIDE = 64,
    HANDLE_BYTES = 32
};

VkResult brume_ray_pipeline_create(const brume_gpu *gpu,
                                   const VkShaderModule modules[BRUME_RAY_STAGE_COUNT],
                                   const VkSpecializationInfo *variant, brume_pipeline *pipeline) {
    static const VkShaderStageFlagBits kinds[BRUME_RAY_STAGE_COUNT] = {
        VK_SHADER_STAGE_RAYGEN_BIT_KHR, VK_SHADER_STAGE_MISS_BIT_KHR,
        VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR};
    VkPipelineShaderStageCreateInfo stages[BRUME_RAY_STAGE_COUNT];
    VkRayTracingShaderGroupCreateInfoKHR groups[BRUME_RAY_STAGE_COUNT];
    for (uint32_t i = 0; i < BRUME_RAY_STAGE_COUNT; i++) {
        const bool is_hit = kinds[i] == VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR;
        stages[i] = (VkPipelineShaderStageCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = kinds[i],
            .module = modules[i],
            .pName = "main",
            .pSpecializationInfo = variant};
        groups[i] = (VkRayTracingShaderGroupCreateInfoKHR){
            .sType = VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR,
            .type = is_hit ? VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR
                           : VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR,
            .generalShader = is_hit ? VK_SHADER_UNUSED_KHR : i,
            .closestHitShader = is_hit ? i : VK_SHADER_UNUSED_KHR,
            .anyHitShader = VK_SHADER_UNUSED_KHR,
            .intersectionShader = VK_SHADER_UNUSED_KHR};
    }
    const VkRayTracingPipelineCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
        .stageCount = BRUME_RAY_STAGE_COUNT,
        .pStages = stages,
        .groupCount = BRUME_RAY_STAGE_COUNT,
        .pGroups = groups,
        .maxPipelineRayRecursionDepth = 1,
        .layout = pipeline->layout};
    return vkCreateRayTracingPipelinesKHR(gpu->device, VK_NULL_HANDLE, gpu->pipeline_cache, 1,
                                          &info, NULL, &pipeline->pipeline);
}

void brume_ray_pipeline_upload_tables(brume_gpu *gpu, brume_pipeline *pipeline) {
    uint8_t tables[BRUME_RAY_STAGE_COUNT][TABLE_STRIDE] = {0};
    for (uint32_t i = 0; i < BRUME_RAY_STAGE_COUNT; i++)
        brume_gpu_check(gpu,
                        vkGetRayTracingShaderGroupHandlesKHR(gpu->device, pipeline->pipeline, i, 1,
                                                             HANDLE_BYTES, tables[i]),
                        "link a ray-tracing pipeline");
    brume_buffer_assign(gpu, &pipeline->tables, BRUME_BYTES(tables));
}

void brume_ray_pipeline_launch(const brume_gpu *gpu, const brume_pipeline *pipeline,
                               const uint32_t counts[3]) {
    VkStridedDeviceAddressRegionKHR tables[BRUME_RAY_STAGE_COUNT + 1] = {0};
    for (uint64_t i = 0; i < BRUME_RAY_STAGE_COUNT; i++)
        tables[i] = (VkStridedDeviceAddressRegionKHR){pipeline->tables->address + i * TABLE_STRIDE,
                                                      HANDLE_BYTES, HANDLE_BYTES};
    brume_queue_full_barrier(gpu->commands);
    vkCmdTraceRaysKHR(gpu->commands, &tables[0], &tables[1], &tables[2], &tables[3], counts[0],
                      counts[1], counts[2]);
    brume_queue_full_barrier(gpu->commands);
}
