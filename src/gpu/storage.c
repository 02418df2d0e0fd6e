/* Buffers and images. Images stay in the general layout for life, so barriers need not name them.
 */
#include "gpu/internal.h"

static const struct {
    VkFormat vulkan;
    bool filters, writable;
} formats[BRUME_FORMAT_COUNT] = {
    /* Vulkan does not promise to filter 32-bit floats. */
    [BRUME_FORMAT_R32_UINT] = {VK_FORMAT_R32_UINT, false, true},
    [BRUME_FORMAT_RGBA32_UINT] = {VK_FORMAT_R32G32B32A32_UINT, false, true},
    [BRUME_FORMAT_R32_FLOAT] = {VK_FORMAT_R32_SFLOAT, false, true},
    [BRUME_FORMAT_RG32_FLOAT] = {VK_FORMAT_R32G32_SFLOAT, false, true},
    [BRUME_FORMAT_RGBA32_FLOAT] = {VK_FORMAT_R32G32B32A32_SFLOAT, false, true},
    [BRUME_FORMAT_R16_FLOAT] = {VK_FORMAT_R16_SFLOAT, true, true},
    [BRUME_FORMAT_RG16_FLOAT] = {VK_FORMAT_R16G16_SFLOAT, true, true},
    [BRUME_FORMAT_RGBA16_FLOAT] = {VK_FORMAT_R16G16B16A16_SFLOAT, true, true},
    [BRUME_FORMAT_RGBA16_UNORM] = {VK_FORMAT_R16G16B16A16_UNORM, true, true},
    [BRUME_FORMAT_RGBA8_UNORM] = {VK_FORMAT_R8G8B8A8_UNORM, true, true},
    [BRUME_FORMAT_RGBA8_SRGB] = {VK_FORMAT_R8G8B8A8_SRGB, true, false},
    [BRUME_FORMAT_BC1_UNORM] = {VK_FORMAT_BC1_RGBA_UNORM_BLOCK, true, false},
    [BRUME_FORMAT_BC5] = {VK_FORMAT_BC5_UNORM_BLOCK, true, false},
    [BRUME_FORMAT_BC7_UNORM] = {VK_FORMAT_BC7_UNORM_BLOCK, true, false},
    [BRUME_FORMAT_BC7_SRGB] = {VK_FORMAT_BC7_SRGB_BLOCK, true, false},
};

/* Validation layer 1.3.239 measures a struct as if each vec3 took 16 aligned bytes, so it would
 * report a load of a buffer's last item as out of bounds. */
static uint64_t validation_slack_bytes(const brume_gpu *gpu, uint64_t bytes) {
    return gpu->is_instrumented ? BRUME_MIN(bytes, 256) : 0;
}

static VkBufferUsageFlags ray_usage(const brume_gpu *gpu) {
    const VkBufferUsageFlags structures =
        VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
        VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR;
    return (gpu->rays.extension_count ? structures : 0) |
           (gpu->rays.has_pipelines ? VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR : 0);
}

static void create_buffer(brume_gpu *gpu, brume_storage *storage) {
    const uint64_t bytes = BRUME_MAX(storage->desc.bytes, 1);
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = brume_round_up(bytes + validation_slack_bytes(gpu, bytes), 16),
        .usage = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                 VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                 VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 ray_usage(gpu),
    };
    const VkResult result = info.size > gpu->max_allocation_bytes
                                ? VK_ERROR_OUT_OF_DEVICE_MEMORY
                                : vkCreateBuffer(gpu->device, &info, NULL, &storage->buffer);
    if (!brume_gpu_check(gpu, result, "create a buffer that large"))
        return;
    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(gpu->device, storage->buffer, &requirements);
    const brume_allocation memory =
        brume_memory_allocate(gpu, requirements, storage->desc.placing, false);
    storage->allocation = memory;
    if (!brume_gpu_is_sound(gpu) ||
        !brume_gpu_check(
            gpu, vkBindBufferMemory(gpu->device, storage->buffer, memory.memory, memory.offset),
            "bind a buffer"))
        return;
    const VkBufferDeviceAddressInfo address = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = storage->buffer};
    storage->address = vkGetBufferDeviceAddress(gpu->device, &address);
}

static void enter_general_layout(brume_gpu *gpu, VkImage image, VkImageSubresourceRange range) {
    const VkImageMemoryBarrier2 barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT,
        .oldLayout = VK_IMAGE_LAYOUT_UNDEFINED,
        .newLayout = VK_IMAGE_LAYOUT_GENERAL,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = range,
    };
    VkCommandBuffer commands = brume_queue_commands(gpu);
    if (commands)
        vkCmdPipelineBarrier2(commands,
                              &(VkDependencyInfo){.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                                  .imageMemoryBarrierCount = 1,
                                                  .pImageMemoryBarriers = &barrier});
}

static void create_view(brume_gpu *gpu, brume_storage *storage) {
    const brume_storage_desc *desc = &storage->desc;
    const VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = storage->image,
        .viewType = desc->depth    ? VK_IMAGE_VIEW_TYPE_3D
                    : desc->layers ? VK_IMAGE_VIEW_TYPE_2D_ARRAY
                                   : VK_IMAGE_VIEW_TYPE_2D,
        .format = formats[desc->format].vulkan,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, BRUME_MAX(desc->levels, 1), 0,
                             BRUME_MAX(desc->layers, 1)},
    };
    brume_gpu_check(gpu, vkCreateImageView(gpu->device, &info, NULL, &storage->view),
                    "create an image view");
    enter_general_layout(gpu, storage->image, info.subresourceRange);
    const brume_sampler_kind linear = BRUME_SAMPLER_LINEAR + (int)desc->wrapping;
    storage->sampler =
        gpu->samplers[formats[desc->format].filters ? linear : BRUME_SAMPLER_NEAREST];
}

static bool image_fits(brume_gpu *gpu, const brume_storage_desc *desc) {
    const VkPhysicalDeviceLimits *limits = &gpu->properties.limits;
    const uint32_t most_side =
        desc->depth ? limits->maxImageDimension3D : limits->maxImageDimension2D;
    const uint32_t most_layers = desc->depth ? most_side : limits->maxImageArrayLayers;
    const uint32_t layers = BRUME_MAX(desc->layers + desc->depth, 1);
    if (BRUME_MAX(desc->width, desc->height) <= most_side && layers <= most_layers)
        return true;
    return brume_fail(&gpu->failure, BRUME_ERROR_LIMIT,
                      "%s limits images to %u pixels a side and %u layers; %ux%ux%u is needed",
                      brume_gpu_name(gpu), most_side, most_layers, desc->width, desc->height,
                      layers);
}

static void create_image(brume_gpu *gpu, brume_storage *storage) {
    const brume_storage_desc *desc = &storage->desc;
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = desc->depth ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
        .format = formats[desc->format].vulkan,
        .extent = {desc->width, desc->height, BRUME_MAX(desc->depth, 1)},
        .mipLevels = BRUME_MAX(desc->levels, 1),
        .arrayLayers = BRUME_MAX(desc->layers, 1),
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                 VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                 (formats[desc->format].writable ? VK_IMAGE_USAGE_STORAGE_BIT : 0),
    };
    if (!image_fits(gpu, desc) ||
        !brume_gpu_check(gpu, vkCreateImage(gpu->device, &info, NULL, &storage->image),
                         "create an image"))
        return;
    VkMemoryRequirements requirements;
    vkGetImageMemoryRequirements(gpu->device, storage->image, &requirements);
    const brume_allocation memory = brume_memory_allocate(gpu, requirements, BRUME_ON_DEVICE, true);
    storage->allocation = memory;
    if (brume_gpu_is_sound(gpu) &&
        brume_gpu_check(
            gpu, vkBindImageMemory(gpu->device, storage->image, memory.memory, memory.offset),
            "bind an image"))
        create_view(gpu, storage);
}

brume_storage *brume_storage_create(brume_gpu *gpu, const brume_storage_desc *desc) {
    brume_storage *storage = brume_allocate(1, sizeof *storage);
    storage->gpu = gpu;
    storage->desc = *desc;
    if (brume_gpu_is_sound(gpu))
        (desc->format == BRUME_FORMAT_BUFFER ? create_buffer : create_image)(gpu, storage);
    return storage;
}

void brume_storage_destroy(brume_storage *storage) {
    if (storage)
        brume_array_push(
            &storage->gpu->garbage,
            (brume_garbage){.ticket = storage->gpu->last_ticket + 1, .storage = storage});
}

void brume_storage_free_now(brume_storage *storage) {
    brume_gpu *gpu = storage->gpu;
    if (storage->structure)
        vkDestroyAccelerationStructureKHR(gpu->device, storage->structure, NULL);
    vkDestroyImageView(gpu->device, storage->view, NULL);
    vkDestroyImage(gpu->device, storage->image, NULL);
    vkDestroyBuffer(gpu->device, storage->buffer, NULL);
    brume_memory_free(gpu, storage->allocation);
    free(storage);
}

const brume_storage_desc *brume_storage_describe(const brume_storage *storage) {
    return &storage->desc;
}

uint64_t brume_storage_address(const brume_storage *storage) {
    return storage->address;
}

const void *brume_storage_contents(const brume_storage *storage) {
    return storage->allocation.mapped;
}

brume_host_image brume_storage_for_host(const brume_storage *image) {
    return (brume_host_image){.image = image->image,
                              .view = image->view,
                              .semaphore = image->gpu->timeline,
                              .semaphore_value = image->gpu->last_ticket,
                              .width = image->desc.width,
                              .height = image->desc.height};
}

bool brume_storage_desc_equal(const brume_storage_desc *a, const brume_storage_desc *b) {
    return a->bytes == b->bytes && a->placing == b->placing && a->format == b->format &&
           a->width == b->width && a->height == b->height && a->layers == b->layers &&
           a->depth == b->depth && a->levels == b->levels && a->wrapping == b->wrapping;
}

void brume_buffer_reserve(brume_gpu *gpu, brume_storage **buffer, uint64_t bytes) {
    if (*buffer && (*buffer)->desc.bytes >= bytes)
        return;
    /* A buffer that has grown once is likely to grow again. */
    const uint64_t headroom = *buffer ? bytes / 4 : 0;
    brume_storage_destroy(*buffer);
    *buffer = brume_storage_create(gpu, &(brume_storage_desc){.bytes = bytes + headroom});
}
