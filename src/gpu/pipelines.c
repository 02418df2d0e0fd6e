/* Pipelines, compiled on all cores before their first use, and the driver's cache of them
 * on disk. */
#include "gpu/internal.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/jobs.h"
#include "gpu/lavapipe.h"

#include <assert.h>
#include <string.h>

enum {
    MAX_CACHE_BYTES = 256 << 20
};

/* The file is a hash and then the driver's data, because drivers trust what they are given. */
static brume_bytes verified_contents(const brume_writer *file) {
    if (file->count <= sizeof(brume_hash))
        return (brume_bytes){0};
    const brume_bytes data = {file->items + sizeof(brume_hash), file->count - sizeof(brume_hash)};
    const brume_hash hash = brume_hash_bytes(data);
    return memcmp(&hash, file->items, sizeof hash) == 0 ? data : (brume_bytes){0};
}

void brume_pipelines_open(brume_gpu *gpu, const char *cache_folder) {
    brume_writer file = {0};
    brume_bytes data = {0};
    if (cache_folder) {
        gpu->pipeline_cache_path = brume_format("%s/pipelines-%x-%x", cache_folder,
                                                gpu->properties.vendorID, gpu->properties.deviceID);
        brume_error ignored;
        if (brume_file_read(gpu->pipeline_cache_path, MAX_CACHE_BYTES, &file, &ignored))
            data = verified_contents(&file);
    }
    const VkPipelineCacheCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                            .initialDataSize = data.size,
                                            .pInitialData = data.data};
    brume_gpu_check(gpu, vkCreatePipelineCache(gpu->device, &info, NULL, &gpu->pipeline_cache),
                    "create a pipeline cache");
    free(file.items);
}

/* A cache that cannot be saved costs only time, so failures pass in silence. */
static void save_cache(brume_gpu *gpu) {
    size_t size = 0;
    if (vkGetPipelineCacheData(gpu->device, gpu->pipeline_cache, &size, NULL) != VK_SUCCESS)
        return;
    uint8_t *file = brume_allocate(sizeof(brume_hash) + size, 1);
    uint8_t *data = file + sizeof(brume_hash);
    if (vkGetPipelineCacheData(gpu->device, gpu->pipeline_cache, &size, data) == VK_SUCCESS) {
        const brume_hash hash = brume_hash_bytes((brume_bytes){data, size});
        memcpy(file, &hash, sizeof hash);
        brume_error ignored;
        brume_file_write(gpu->pipeline_cache_path, (brume_bytes){file, sizeof hash + size},
                         &ignored);
    }
    free(file);
}

void brume_pipelines_close(brume_gpu *gpu) {
    if (gpu->pipeline_cache_path && gpu->pipelines.count && brume_gpu_is_sound(gpu))
        save_cache(gpu);
    for (size_t i = 0; i < gpu->pipelines.count; i++) {
        const brume_pipeline *pipeline = &gpu->pipelines.items[i];
        brume_storage_destroy(pipeline->tables);
        vkDestroyPipeline(gpu->device, pipeline->pipeline, NULL);
        vkDestroyPipelineLayout(gpu->device, pipeline->layout, NULL);
        vkDestroyDescriptorSetLayout(gpu->device, pipeline->set_layout, NULL);
    }
    vkDestroyPipelineCache(gpu->device, gpu->pipeline_cache, NULL);
    free(gpu->pipelines.items);
    free(gpu->pipeline_cache_path);
}

VkDescriptorType brume_slot_descriptor_type(const brume_gpu *gpu, brume_slot_kind kind) {
    switch (kind) {
    case BRUME_SLOT_BLOCK:
        return brume_blocks_are_storage(gpu) ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
                                             : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    case BRUME_SLOT_SAMPLED_IMAGE:
        return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    case BRUME_SLOT_STORAGE_IMAGE:
        return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    default:
        return VK_DESCRIPTOR_TYPE_MAX_ENUM;
    }
}

static bool create_layout(brume_gpu *gpu, brume_pipeline *pipeline) {
    VkDescriptorSetLayoutBinding bindings[BRUME_MAX_DESCRIPTORS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < pipeline->shader->slot_count; i++) {
        const brume_shader_slot *slot = &pipeline->shader->slots[i];
        const VkDescriptorType type = brume_slot_descriptor_type(gpu, slot->kind);
        if (type == VK_DESCRIPTOR_TYPE_MAX_ENUM)
            continue;
        assert(count < BRUME_MAX_DESCRIPTORS);
        bindings[count++] = (VkDescriptorSetLayoutBinding){
            slot->binding, type, 1,
            pipeline->miss ? VK_SHADER_STAGE_RAYGEN_BIT_KHR : VK_SHADER_STAGE_COMPUTE_BIT, NULL};
    }
    const VkDescriptorSetLayoutCreateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
        .bindingCount = count,
        .pBindings = bindings};
    const VkPipelineLayoutCreateInfo layout = {.sType =
                                                   VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .setLayoutCount = 1,
                                               .pSetLayouts = &pipeline->set_layout};
    return brume_gpu_check(
               gpu, vkCreateDescriptorSetLayout(gpu->device, &set, NULL, &pipeline->set_layout),
               "create a descriptor layout") &&
           brume_gpu_check(gpu,
                           vkCreatePipelineLayout(gpu->device, &layout, NULL, &pipeline->layout),
                           "create a pipeline layout");
}

static VkResult load_module(const brume_gpu *gpu, const brume_shader *shader,
                            VkShaderModule *module) {
    const brume_words words = brume_code_for_driver(gpu, shader);
    const VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = words.count * sizeof *words.items,
                                           .pCode = words.items};
    const VkResult result = vkCreateShaderModule(gpu->device, &info, NULL, module);
    free(words.items);
    return result;
}

static void name_for_validation(const brume_gpu *gpu, const brume_pipeline *pipeline) {
    const VkDebugUtilsObjectNameInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
        .objectType = VK_OBJECT_TYPE_PIPELINE,
        .objectHandle = (uint64_t)pipeline->pipeline,
        .pObjectName = pipeline->shader->name};
    if (gpu->messenger && pipeline->pipeline)
        vkSetDebugUtilsObjectNameEXT(gpu->device, &info);
}

static VkResult create_compute(const brume_gpu *gpu, VkShaderModule module,
                               const VkSpecializationInfo *variant, brume_pipeline *pipeline) {
    const VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .flags = VK_PIPELINE_CREATE_DISPATCH_BASE_BIT,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = module,
                  .pName = "main",
                  .pSpecializationInfo = variant},
        .layout = pipeline->layout,
    };
    return vkCreateComputePipelines(gpu->device, gpu->pipeline_cache, 1, &info, NULL,
                                    &pipeline->pipeline);
}

/* Runs on any thread, so it leaves its outcome in the pipeline. */
static void compile(void *user, size_t index) {
    const brume_gpu *gpu = user;
    brume_pipeline *pipeline = &gpu->pipelines.items[gpu->compiled_count + index];
    const brume_shader *shaders[BRUME_RAY_STAGE_COUNT] = {pipeline->shader, pipeline->miss,
                                                          pipeline->closest_hit};
    VkShaderModule modules[BRUME_RAY_STAGE_COUNT] = {0};
    for (size_t i = 0; i < BRUME_RAY_STAGE_COUNT && shaders[i] && pipeline->outcome == VK_SUCCESS;
         i++)
        pipeline->outcome = load_module(gpu, shaders[i], &modules[i]);
    const VkSpecializationMapEntry entry = {.size = sizeof pipeline->variant};
    const VkSpecializationInfo variant = {1, &entry, sizeof pipeline->variant, &pipeline->variant};
    if (pipeline->outcome == VK_SUCCESS)
        pipeline->outcome = pipeline->miss
                                ? brume_ray_pipeline_create(gpu, modules, &variant, pipeline)
                                : create_compute(gpu, modules[0], &variant, pipeline);
    for (size_t i = 0; i < BRUME_RAY_STAGE_COUNT; i++)
        vkDestroyShaderModule(gpu->device, modules[i], NULL);
}

void brume_pipelines_compile(brume_gpu *gpu) {
    if (!brume_gpu_is_sound(gpu))
        return;
    brume_parallel_for(gpu->pipelines.count - gpu->compiled_count, compile, gpu);
    for (; gpu->compiled_count < gpu->pipelines.count; gpu->compiled_count++) {
        brume_pipeline *pipeline = &gpu->pipelines.items[gpu->compiled_count];
        char *action = brume_format("compile the shader %s", pipeline->shader->name);
        if (brume_gpu_check(gpu, pipeline->outcome, action) && pipeline->miss)
            brume_ray_pipeline_upload_tables(gpu, pipeline);
        free(action);
        name_for_validation(gpu, pipeline);
    }
}

size_t brume_pipeline_for(brume_gpu *gpu, brume_pipeline wanted) {
    for (size_t i = 0; i < gpu->pipelines.count; i++)
        if (gpu->pipelines.items[i].shader == wanted.shader &&
            gpu->pipelines.items[i].variant == wanted.variant)
            return i;
    if (brume_gpu_is_sound(gpu))
        create_layout(gpu, &wanted);
    brume_array_push(&gpu->pipelines, wanted);
    return gpu->pipelines.count - 1;
}
