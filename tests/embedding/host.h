/* A program with a Vulkan device of its own, which BRUME_VALIDATE validates as it does Brume's. */
#pragma once

#include <brume/vulkan.h>

typedef enum host_fault {
    HOST_SOUND,
    HOST_WITH_OLD_VERSION,
    HOST_WITHOUT_EXTENSION,
    HOST_WITHOUT_FEATURE,
} host_fault;

/* It points into itself, so it must not be copied. */
typedef struct test_host {
    brume_vulkan_desc desc;
    VkPhysicalDeviceFeatures2 features;
    VkPhysicalDeviceVulkan12Features version_1_2;
    VkPhysicalDeviceVulkan13Features version_1_3;
    VkDebugUtilsMessengerEXT messenger;
    VkCommandPool pool;
} test_host;

/* On the device of that name. */
void host_open(test_host *host, const char *device_name, host_fault fault);
void host_close(const test_host *host);

typedef struct host_copy {
    VkBuffer buffer;
    VkDeviceMemory memory;
    VkFence fence;
} host_copy;

/* Submits a copy that waits for the image's semaphore, and returns at once. */
host_copy host_start_copy(const test_host *host, const brume_vulkan_image *image);
/* Waits for the copy and frees it. */
void host_finish_copy(const test_host *host, host_copy copy, void *pixels, size_t bytes);
