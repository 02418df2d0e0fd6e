/* Puts Brume's image in the window, without its leaving the device. */
#pragma once

#include "swapchain.h"

typedef struct presenter {
    const vulkan_host *host;
    swapchain chain;
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkSemaphore acquired;
    VkFence finished;
} presenter;

presenter presenter_create(const vulkan_host *host);
/* It waits for the image before this one, so Brume draws at most one frame ahead of the window. */
void presenter_show(presenter *screen, const brume_vulkan_image *image, VkExtent2D window_size);
void presenter_destroy(presenter *screen);
