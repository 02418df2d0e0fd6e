/* What crosses between a host's Vulkan and ours. The handles are opaque outside this folder. */
#pragma once

#include "gpu/gpu.h"

/* As brume_vulkan_desc. */
typedef struct brume_host_device {
    void *instance, *physical_device, *device, *queue;
    const void *features;
    uint32_t queue_family;
} brume_host_device;

brume_gpu *brume_gpu_adopt(const brume_host_device *host, const char *cache_folder,
                           brume_error *error);

/* The three structs of brume_vulkan_require. */
void brume_require_host_features(void *core, void *version_1_2, void *version_1_3);

typedef struct brume_host_image {
    void *image, *view, *semaphore;
    uint64_t semaphore_value;
    uint32_t width, height;
} brume_host_image;

/* The semaphore reaches its value when all that has been submitted so far is done. */
brume_host_image brume_storage_for_host(const brume_storage *image);
