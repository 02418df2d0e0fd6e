/* Device memory, cut first-fit from blocks, since drivers may allow only 4,096 allocations. */
#include "gpu/internal.h"

#include <string.h>

enum {
    BLOCK_BYTES = 32 << 20,
    MIN_ALIGNMENT = 256
};

typedef struct range {
    uint64_t begin, end;
} range;

/* Images and buffers get separate blocks, which satisfies bufferImageGranularity. */
struct brume_memory_block {
    VkDeviceMemory memory;
    uint64_t size;
    uint32_t type;
    brume_placing placing;
    bool for_images;
    uint8_t *mapped;
    BRUME_ARRAY(range) used; /* in ascending order */
};

static int find_type(const brume_gpu *gpu, uint32_t allowed_types, VkMemoryPropertyFlags flags) {
    for (uint32_t type = 0; type < gpu->memory_properties.memoryTypeCount; type++)
        if ((allowed_types >> type & 1) &&
            (gpu->memory_properties.memoryTypes[type].propertyFlags & flags) == flags)
            return (int)type;
    return -1;
}

/* Vulkan promises a device-local type for every resource, and a coherent one for every buffer. */
static uint32_t choose_type(const brume_gpu *gpu, uint32_t allowed_types, brume_placing placing) {
    const VkMemoryPropertyFlags coherent =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    if (placing == BRUME_ON_DEVICE)
        return (uint32_t)find_type(gpu, allowed_types, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    const int cached = find_type(gpu, allowed_types, coherent | VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    if (placing == BRUME_FOR_DOWNLOAD && cached >= 0)
        return (uint32_t)cached;
    return (uint32_t)find_type(gpu, allowed_types, coherent);
}

static brume_memory_block *add_block(brume_gpu *gpu, brume_memory_block block) {
    const VkMemoryAllocateFlagsInfo flags = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                             .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    const VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                       .pNext = block.for_images ? NULL : &flags,
                                       .allocationSize = block.size,
                                       .memoryTypeIndex = block.type};
    const VkResult result = block.size > gpu->max_allocation_bytes
                                ? VK_ERROR_OUT_OF_DEVICE_MEMORY
                                : vkAllocateMemory(gpu->device, &info, NULL, &block.memory);
    if (result != VK_SUCCESS) {
        char *action = brume_format("allocate %llu MiB", (unsigned long long)(block.size >> 20));
        brume_gpu_check(gpu, result, action);
        free(action);
        return NULL;
    }
    if (block.placing != BRUME_ON_DEVICE)
        brume_gpu_check(
            gpu, vkMapMemory(gpu->device, block.memory, 0, block.size, 0, (void **)&block.mapped),
            "map memory");
    brume_array_push(&gpu->blocks, brume_duplicate(&block, 1, sizeof block));
    return gpu->blocks.items[gpu->blocks.count - 1];
}

static bool take_range(brume_memory_block *block, uint64_t size, uint64_t alignment,
                       brume_allocation *allocation) {
    uint64_t begin = 0;
    size_t index = 0;
    for (; index < block->used.count && begin + size > block->used.items[index].begin; index++)
        begin = brume_round_up(block->used.items[index].end, alignment);
    if (begin + size > block->size)
        return false;
    brume_array_reserve(&block->used, block->used.count + 1);
    range *place = &block->used.items[index];
    memmove(place + 1, place, (block->used.count++ - index) * sizeof *place);
    *place = (range){begin, begin + size};
    *allocation = (brume_allocation){block, block->memory, begin, size,
                                     block->mapped ? block->mapped + begin : NULL};
    return true;
}

static bool same_kind(const brume_memory_block *a, const brume_memory_block *b) {
    return a->type == b->type && a->placing == b->placing && a->for_images == b->for_images;
}

brume_allocation brume_memory_allocate(brume_gpu *gpu, VkMemoryRequirements requirements,
                                       brume_placing placing, bool for_image) {
    const uint64_t alignment = BRUME_MAX(requirements.alignment, MIN_ALIGNMENT);
    const brume_memory_block wanted = {
        .size = requirements.size > BLOCK_BYTES / 2 ? requirements.size : BLOCK_BYTES,
        .type = choose_type(gpu, requirements.memoryTypeBits, placing),
        .placing = placing,
        .for_images = for_image,
    };
    brume_allocation allocation = {0};
    for (size_t i = gpu->blocks.count; i-- > 0 && !allocation.block;)
        if (same_kind(gpu->blocks.items[i], &wanted))
            take_range(gpu->blocks.items[i], requirements.size, alignment, &allocation);
    brume_memory_block *fresh = allocation.block ? NULL : add_block(gpu, wanted);
    if (fresh)
        take_range(fresh, requirements.size, alignment, &allocation);
    gpu->used_bytes += placing == BRUME_ON_DEVICE ? allocation.size : 0;
    gpu->peak_bytes = BRUME_MAX(gpu->peak_bytes, gpu->used_bytes);
    return allocation;
}

static void free_block(brume_gpu *gpu, brume_memory_block *block) {
    vkFreeMemory(gpu->device, block->memory, NULL);
    free(block->used.items);
    free(block);
}

/* One empty block of each kind stays, so that steady frames never call the driver. */
static void release_if_spare(brume_gpu *gpu, brume_memory_block *block) {
    bool spare = block->size != BLOCK_BYTES;
    size_t index = 0;
    for (size_t i = 0; i < gpu->blocks.count; i++) {
        const brume_memory_block *other = gpu->blocks.items[i];
        if (other == block)
            index = i;
        else
            spare |= same_kind(other, block) && other->used.count == 0;
    }
    if (!spare)
        return;
    gpu->blocks.items[index] = gpu->blocks.items[--gpu->blocks.count];
    free_block(gpu, block);
}

void brume_memory_free(brume_gpu *gpu, brume_allocation allocation) {
    brume_memory_block *block = allocation.block;
    if (!block)
        return;
    size_t index = 0;
    while (block->used.items[index].begin != allocation.offset)
        index++;
    range *place = &block->used.items[index];
    memmove(place, place + 1, (--block->used.count - index) * sizeof *place);
    gpu->used_bytes -= block->placing == BRUME_ON_DEVICE ? allocation.size : 0;
    if (block->used.count == 0)
        release_if_spare(gpu, block);
}

void brume_memory_release_all(brume_gpu *gpu) {
    for (size_t i = 0; i < gpu->blocks.count; i++)
        free_block(gpu, gpu->blocks.items[i]);
    free(gpu->blocks.items);
}
