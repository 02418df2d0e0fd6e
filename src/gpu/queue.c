/* Submissions, numbered by tickets, and what is freed when they are done. */
#include "gpu/internal.h"

#include "base/jobs.h"

static void barrier_to(VkCommandBuffer commands, VkPipelineStageFlags2 stages,
                       VkAccessFlags2 access) {
    const VkMemoryBarrier2 barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT |
                        VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT |
                        VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT,
        .srcAccessMask = VK_ACCESS_2_SHADER_WRITE_BIT | VK_ACCESS_2_TRANSFER_WRITE_BIT,
        .dstStageMask = stages,
        .dstAccessMask = access,
    };
    vkCmdPipelineBarrier2(commands, &(VkDependencyInfo){.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                                        .memoryBarrierCount = 1,
                                                        .pMemoryBarriers = &barrier});
}

void brume_queue_barrier(VkCommandBuffer commands) {
    barrier_to(commands,
               VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT |
                   VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT,
               VK_ACCESS_2_SHADER_READ_BIT | VK_ACCESS_2_SHADER_WRITE_BIT |
                   VK_ACCESS_2_UNIFORM_READ_BIT | VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT |
                   VK_ACCESS_2_TRANSFER_READ_BIT | VK_ACCESS_2_TRANSFER_WRITE_BIT);
}

void brume_queue_full_barrier(VkCommandBuffer commands) {
    const VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                     .dstAccessMask =
                                         VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &barrier, 0, NULL, 0, NULL);
}

/* Its earlier work on this queue may still be reading our images, in any stage. */
static void wait_for_host(VkCommandBuffer commands) {
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 0, NULL);
}

VkCommandBuffer brume_queue_commands(brume_gpu *gpu) {
    if (!brume_gpu_is_sound(gpu))
        return VK_NULL_HANDLE;
    if (gpu->commands)
        return gpu->commands;
    const VkCommandBufferAllocateInfo info = {.sType =
                                                  VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                              .commandPool = gpu->command_pool,
                                              .commandBufferCount = 1};
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                            .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    if (!brume_gpu_check(gpu, vkAllocateCommandBuffers(gpu->device, &info, &gpu->commands),
                         "allocate commands") ||
        !brume_gpu_check(gpu, vkBeginCommandBuffer(gpu->commands, &begin), "record commands"))
        return VK_NULL_HANDLE;
    if (gpu->is_adopted)
        wait_for_host(gpu->commands);
    brume_queue_barrier(gpu->commands);
    return gpu->commands;
}

uint64_t brume_queue_submit(brume_gpu *gpu) {
    VkCommandBuffer commands = brume_queue_commands(gpu);
    if (!commands)
        return gpu->last_ticket;
    barrier_to(commands, VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT);
    const uint64_t ticket = ++gpu->last_ticket;
    const VkTimelineSemaphoreSubmitInfo timeline = {
        .sType = VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
        .signalSemaphoreValueCount = 1,
        .pSignalSemaphoreValues = &ticket};
    const VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                 .pNext = &timeline,
                                 .commandBufferCount = 1,
                                 .pCommandBuffers = &commands,
                                 .signalSemaphoreCount = 1,
                                 .pSignalSemaphores = &gpu->timeline};
    if (brume_gpu_check(gpu, vkEndCommandBuffer(commands), "record commands"))
        brume_gpu_check(gpu, vkQueueSubmit(gpu->queue, 1, &submit, VK_NULL_HANDLE), "submit work");
    brume_array_push(&gpu->garbage, (brume_garbage){.ticket = ticket, .commands = commands});
    gpu->commands = VK_NULL_HANDLE;
    gpu->staged_bytes = 0;
    return ticket;
}

void brume_queue_wait(brume_gpu *gpu, uint64_t ticket) {
    const VkSemaphoreWaitInfo wait = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                      .semaphoreCount = 1,
                                      .pSemaphores = &gpu->timeline,
                                      .pValues = &ticket};
    if (!brume_gpu_is_sound(gpu))
        return;
    const double start_seconds = brume_clock_seconds();
    const VkResult result = vkWaitSemaphores(gpu->device, &wait, UINT64_MAX);
    gpu->waited_seconds += brume_clock_seconds() - start_seconds;
    if (brume_gpu_check(gpu, result, "finish its work"))
        brume_queue_collect(gpu, ticket);
}

double brume_gpu_waited_seconds(const brume_gpu *gpu) {
    return gpu->waited_seconds;
}

void brume_queue_collect(brume_gpu *gpu, uint64_t done_ticket) {
    size_t kept = 0;
    for (size_t i = 0; i < gpu->garbage.count; i++) {
        const brume_garbage garbage = gpu->garbage.items[i];
        if (garbage.ticket > done_ticket)
            gpu->garbage.items[kept++] = garbage;
        else if (garbage.storage)
            brume_storage_free_now(garbage.storage);
        else
            vkFreeCommandBuffers(gpu->device, gpu->command_pool, 1, &garbage.commands);
    }
    gpu->garbage.count = kept;
}
