/* The window's images. */
#pragma once

#include "host.h"

typedef struct swapchain {
    VkSwapchainKHR handle;
    VkExtent2D size;
    uint32_t image_count;
    VkImage *images;
    VkSemaphore *drawn; /* one for each image, which its presentation waits for */
} swapchain;

/* `window_size` counts only where the surface has no size of its own. */
swapchain swapchain_create(const vulkan_host *host, VkExtent2D window_size);
/* It waits for the queue. A zeroed swapchain is harmless. */
void swapchain_destroy(const vulkan_host *host, swapchain *chain);
