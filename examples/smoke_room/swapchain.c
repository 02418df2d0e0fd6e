#include "swapchain.h"

#include "check.h"

/* Brume's pixels are encoded already. A blit to an sRGB format would encode them again. */
static VkFormat choose_format(const vulkan_host *host) {
    VkSurfaceFormatKHR formats[256];
    uint32_t count = COUNT(formats);
    check_vulkan(
        vkGetPhysicalDeviceSurfaceFormatsKHR(host->physical_device, host->surface, &count, formats),
        "list the window's formats");
    for (uint32_t i = 0; i < count; i++)
        if (formats[i].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR &&
            (formats[i].format == VK_FORMAT_B8G8R8A8_UNORM ||
             formats[i].format == VK_FORMAT_R8G8B8A8_UNORM))
            return formats[i].format;
    fail("the window has no plain 8-bit format");
}

static void find_images(const vulkan_host *host, swapchain *chain) {
    uint32_t count;
    check_vulkan(vkGetSwapchainImagesKHR(host->device, chain->handle, &count, NULL),
                 "count the window's images");
    chain->images = calloc(count, sizeof(VkImage));
    chain->drawn = calloc(count, sizeof(VkSemaphore));
    if (!chain->images || !chain->drawn)
        fail("out of memory");
    check_vulkan(vkGetSwapchainImagesKHR(host->device, chain->handle, &count, chain->images),
                 "list the window's images");
    chain->image_count = count;
    const VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    for (uint32_t i = 0; i < chain->image_count; i++)
        check_vulkan(vkCreateSemaphore(host->device, &info, NULL, &chain->drawn[i]),
                     "create a semaphore");
}

swapchain swapchain_create(const vulkan_host *host, VkExtent2D window_size) {
    VkSurfaceCapabilitiesKHR surface;
    check_vulkan(
        vkGetPhysicalDeviceSurfaceCapabilitiesKHR(host->physical_device, host->surface, &surface),
        "measure the window");
    if (!(surface.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT))
        fail("the window's images cannot be blitted to");
    swapchain chain = {.size = surface.currentExtent.width == UINT32_MAX ? window_size
                                                                         : surface.currentExtent};
    const VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = host->surface,
        .minImageCount = surface.minImageCount,
        .imageFormat = choose_format(host),
        .imageColorSpace = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR,
        .imageExtent = chain.size,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = surface.currentTransform,
        /* The picture is opaque, so the first mode on offer does as well as any. */
        .compositeAlpha = surface.supportedCompositeAlpha & -surface.supportedCompositeAlpha,
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
        .clipped = VK_TRUE,
    };
    check_vulkan(vkCreateSwapchainKHR(host->device, &info, NULL, &chain.handle),
                 "create a swapchain");
    find_images(host, &chain);
    return chain;
}

void swapchain_destroy(const vulkan_host *host, swapchain *chain) {
    check_vulkan(vkQueueWaitIdle(host->queue), "finish drawing");
    for (uint32_t i = 0; i < chain->image_count; i++)
        vkDestroySemaphore(host->device, chain->drawn[i], NULL);
    vkDestroySwapchainKHR(host->device, chain->handle, NULL);
    free(chain->images);
    free(chain->drawn);
    *chain = (swapchain){0};
}
