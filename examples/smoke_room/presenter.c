#include "presenter.h"

#include "check.h"

presenter presenter_create(const vulkan_host *host) {
    presenter screen = {.host = host};
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                          .queueFamilyIndex = host->queue_family};
    check_vulkan(vkCreateCommandPool(host->device, &pool, NULL, &screen.pool), "create a pool");
    const VkCommandBufferAllocateInfo commands = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = screen.pool,
        .commandBufferCount = 1};
    check_vulkan(vkAllocateCommandBuffers(host->device, &commands, &screen.commands),
                 "allocate commands");
    const VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    check_vulkan(vkCreateSemaphore(host->device, &semaphore, NULL, &screen.acquired),
                 "create a semaphore");
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO,
                                     .flags = VK_FENCE_CREATE_SIGNALED_BIT};
    check_vulkan(vkCreateFence(host->device, &fence, NULL, &screen.finished), "create a fence");
    return screen;
}

static void change_layout(VkCommandBuffer commands, VkImage image, VkImageLayout from,
                          VkImageLayout to) {
    const VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT,
                         0, 0, NULL, 0, NULL, 1, &barrier);
}

/* Brume's image needs no barrier: its semaphore is enough, and its layout stays as it is. */
static void record_blit(const presenter *screen, const brume_vulkan_image *image, VkImage target) {
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check_vulkan(vkBeginCommandBuffer(screen->commands, &begin), "record commands");
    const VkImageLayout writable = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    const VkImageSubresourceLayers color = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    const VkExtent2D size = screen->chain.size;
    const VkImageBlit whole = {.srcSubresource = color,
                               .srcOffsets[1] = {(int32_t)image->width, (int32_t)image->height, 1},
                               .dstSubresource = color,
                               .dstOffsets[1] = {(int32_t)size.width, (int32_t)size.height, 1}};
    change_layout(screen->commands, target, VK_IMAGE_LAYOUT_UNDEFINED, writable);
    vkCmdBlitImage(screen->commands, image->image, image->layout, target, writable, 1, &whole,
                   VK_FILTER_LINEAR);
    change_layout(screen->commands, target, writable, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    check_vulkan(vkEndCommandBuffer(screen->commands), "record commands");
}

static void submit(const presenter *screen, const brume_vulkan_image *image, VkSemaphore drawn) {
    const VkSemaphore waits[] = {image->semaphore, screen->acquired};
    const uint64_t values[] = {image->semaphore_value, 0};
    const VkPipelineStageFlags stages[] = {VK_PIPELINE_STAGE_TRANSFER_BIT,
                                           VK_PIPELINE_STAGE_TRANSFER_BIT};
    const VkTimelineSemaphoreSubmitInfo timeline = {
        .sType = VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
        .waitSemaphoreValueCount = COUNT(values),
        .pWaitSemaphoreValues = values};
    const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .pNext = &timeline,
                               .waitSemaphoreCount = COUNT(waits),
                               .pWaitSemaphores = waits,
                               .pWaitDstStageMask = stages,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &screen->commands,
                               .signalSemaphoreCount = 1,
                               .pSignalSemaphores = &drawn};
    check_vulkan(vkResetFences(screen->host->device, 1, &screen->finished), "reset a fence");
    check_vulkan(vkQueueSubmit(screen->host->queue, 1, &info, screen->finished), "submit work");
}

static VkResult blit_and_present(const presenter *screen, const brume_vulkan_image *image) {
    const swapchain *chain = &screen->chain;
    uint32_t index;
    const VkResult result = vkAcquireNextImageKHR(screen->host->device, chain->handle, UINT64_MAX,
                                                  screen->acquired, VK_NULL_HANDLE, &index);
    if (result < VK_SUCCESS)
        return result;
    record_blit(screen, image, chain->images[index]);
    submit(screen, image, chain->drawn[index]);
    const VkPresentInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                   .waitSemaphoreCount = 1,
                                   .pWaitSemaphores = &chain->drawn[index],
                                   .swapchainCount = 1,
                                   .pSwapchains = &chain->handle,
                                   .pImageIndices = &index};
    return vkQueuePresentKHR(screen->host->queue, &info);
}

void presenter_show(presenter *screen, const brume_vulkan_image *image, VkExtent2D window_size) {
    check_vulkan(vkWaitForFences(screen->host->device, 1, &screen->finished, VK_TRUE, UINT64_MAX),
                 "finish drawing");
    swapchain *chain = &screen->chain;
    if (chain->size.width != window_size.width || chain->size.height != window_size.height) {
        swapchain_destroy(screen->host, chain);
        *chain = swapchain_create(screen->host, window_size);
    }
    const VkResult result = blit_and_present(screen, image);
    if (result == VK_ERROR_OUT_OF_DATE_KHR)
        swapchain_destroy(screen->host, chain);
    else
        check_vulkan(result, "show a frame");
}

void presenter_destroy(presenter *screen) {
    swapchain_destroy(screen->host, &screen->chain);
    vkDestroyFence(screen->host->device, screen->finished, NULL);
    vkDestroySemaphore(screen->host->device, screen->acquired, NULL);
    vkDestroyCommandPool(screen->host->device, screen->pool, NULL);
}
