/* The logical device's life, and its first failure. */
#include "gpu/internal.h"

#include <string.h>

bool brume_gpu_check(brume_gpu *gpu, VkResult result, const char *action) {
    if (result >= VK_SUCCESS || !brume_gpu_is_sound(gpu))
        return brume_gpu_is_sound(gpu);
    const char *name = gpu->properties.deviceName;
    if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY || result == VK_ERROR_OUT_OF_HOST_MEMORY)
        return brume_fail(&gpu->failure, BRUME_ERROR_DEVICE_MEMORY,
                          "%s is out of memory with %llu MiB in use: cannot %s", name,
                          (unsigned long long)(gpu->used_bytes >> 20), action);
    if (result == VK_ERROR_DEVICE_LOST)
        return brume_fail(&gpu->failure, BRUME_ERROR_DEVICE,
                          "%s was lost, by a driver reset or a fault: cannot %s", name, action);
    return brume_fail(&gpu->failure, BRUME_ERROR_DEVICE, "%s cannot %s (VkResult %d)", name, action,
                      result);
}

static void read_capabilities(brume_gpu *gpu) {
    VkPhysicalDeviceMaintenance3Properties allocation = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES};
    VkPhysicalDeviceProperties2 properties = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &allocation};
    vkGetPhysicalDeviceProperties2(gpu->physical, &properties);
    gpu->max_allocation_bytes = allocation.maxMemoryAllocationSize;
    vkGetPhysicalDeviceMemoryProperties(gpu->physical, &gpu->memory_properties);
    VkPhysicalDeviceFeatures features;
    vkGetPhysicalDeviceFeatures(gpu->physical, &features);
    gpu->has_block_compression = features.textureCompressionBC;
}

static bool create_device(brume_gpu *gpu) {
    brume_features features;
    brume_required_features(&features);
    features.core.features.textureCompressionBC = gpu->has_block_compression;
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = gpu->queue_family,
                                           .queueCount = 1,
                                           .pQueuePriorities = &priority};
    features.version_1_3.pNext = brume_find_ray_support(gpu);
    const char *extensions[1 + BRUME_COUNT(gpu->rays.extensions)] = {
        VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME};
    memcpy(extensions + 1, gpu->rays.extensions, sizeof gpu->rays.extensions);
    const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .pNext = &features.core,
                                     .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &queue,
                                     .enabledExtensionCount = 1 + gpu->rays.extension_count,
                                     .ppEnabledExtensionNames = extensions};
    VkDevice device = VK_NULL_HANDLE;
    if (!brume_gpu_check(gpu, vkCreateDevice(gpu->physical, &info, NULL, &device), "start"))
        return false;
    gpu->device = device;
    vkGetDeviceQueue(device, gpu->queue_family, 0, &gpu->queue);
    return true;
}

static void create_queue_objects(brume_gpu *gpu) {
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                          .queueFamilyIndex = gpu->queue_family};
    brume_gpu_check(gpu, vkCreateCommandPool(gpu->device, &pool, NULL, &gpu->command_pool),
                    "create a command pool");
    const VkSemaphoreTypeCreateInfo type = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                            .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO,
                                             .pNext = &type};
    brume_gpu_check(gpu, vkCreateSemaphore(gpu->device, &semaphore, NULL, &gpu->timeline),
                    "create a semaphore");
}

static void create_sampler(brume_gpu *gpu, brume_sampler_kind kind) {
    const bool linear = kind != BRUME_SAMPLER_NEAREST;
    const VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
        .minFilter = linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
        .mipmapMode = linear ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = kind >= BRUME_SAMPLER_LINEAR_WRAPPING
                            ? VK_SAMPLER_ADDRESS_MODE_REPEAT
                            : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .addressModeV = kind == BRUME_SAMPLER_LINEAR_TILING ? VK_SAMPLER_ADDRESS_MODE_REPEAT
                                                            : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .maxLod = VK_LOD_CLAMP_NONE,
    };
    brume_gpu_check(gpu, vkCreateSampler(gpu->device, &info, NULL, &gpu->samplers[kind]),
                    "create a sampler");
}

static bool start(brume_gpu *gpu, const char *cache_folder, brume_error *error) {
    if (gpu->device || create_device(gpu)) {
        create_queue_objects(gpu);
        for (brume_sampler_kind kind = 0; kind < BRUME_SAMPLER_COUNT; kind++)
            create_sampler(gpu, kind);
        brume_pipelines_open(gpu, cache_folder);
    }
    return brume_gpu_report(gpu, error);
}

brume_gpu *brume_gpu_create(const char *choice, const char *cache_folder, const brume_log *log,
                            brume_error *error) {
    brume_gpu *gpu = brume_allocate(1, sizeof *gpu);
    if (brume_instance_open(gpu, error) &&
        brume_choose_device(gpu, choice && *choice ? choice : NULL, log, error)) {
        read_capabilities(gpu);
        if (start(gpu, cache_folder, error))
            return gpu;
    }
    brume_gpu_destroy(gpu);
    return NULL;
}

brume_gpu *brume_gpu_adopt(const brume_host_device *host, const char *cache_folder,
                           brume_error *error) {
    if (!brume_loader_open(error))
        return NULL;
    brume_gpu *gpu = brume_allocate(1, sizeof *gpu);
    gpu->is_adopted = true;
    if (brume_accept_device(gpu, host, error)) {
        read_capabilities(gpu);
        const VkPhysicalDeviceFeatures2 *enabled = host->features;
        gpu->has_block_compression = enabled->features.textureCompressionBC;
        gpu->device = host->device;
        gpu->queue = host->queue;
        if (start(gpu, cache_folder, error))
            return gpu;
    }
    brume_gpu_destroy(gpu);
    return NULL;
}

static void stop(brume_gpu *gpu) {
    vkQueueWaitIdle(gpu->queue);
    brume_transients_trim(gpu, 0);
    brume_storage_destroy(gpu->staging);
    brume_pipelines_close(gpu);
    brume_queue_collect(gpu, UINT64_MAX);
    for (brume_sampler_kind kind = 0; kind < BRUME_SAMPLER_COUNT; kind++)
        vkDestroySampler(gpu->device, gpu->samplers[kind], NULL);
    vkDestroySemaphore(gpu->device, gpu->timeline, NULL);
    vkDestroyCommandPool(gpu->device, gpu->command_pool, NULL);
    brume_memory_release_all(gpu);
    if (!gpu->is_adopted)
        vkDestroyDevice(gpu->device, NULL);
}

void brume_gpu_destroy(brume_gpu *gpu) {
    if (!gpu)
        return;
    if (gpu->device)
        stop(gpu);
    brume_instance_close(gpu);
    free(gpu->garbage.items);
    free(gpu->transients.items);
    free(gpu);
}

const char *brume_gpu_name(const brume_gpu *gpu) {
    return gpu->properties.deviceName;
}

bool brume_gpu_is_cpu(const brume_gpu *gpu) {
    return gpu->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
}

bool brume_gpu_has_block_compression(const brume_gpu *gpu) {
    return gpu->has_block_compression;
}

uint32_t brume_gpu_max_image_size(const brume_gpu *gpu) {
    return gpu->properties.limits.maxImageDimension2D;
}

uint32_t brume_gpu_max_3d_image_size(const brume_gpu *gpu) {
    return gpu->properties.limits.maxImageDimension3D;
}

uint64_t brume_gpu_used_bytes(const brume_gpu *gpu) {
    return gpu->used_bytes;
}

uint64_t brume_gpu_peak_bytes(const brume_gpu *gpu) {
    return gpu->peak_bytes;
}
