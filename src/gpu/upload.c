/* Uploads, through staging buffers that live until their submission is done. */
#include "gpu/internal.h"

#include <assert.h>
#include <string.h>

enum {
    STAGING_BYTES = 4 << 20,
    MAX_STAGED_BYTES = 256 << 20,
    BLOCK_ALIGNMENT = 16
};

/* Copies the bytes to gpu->staging and says where. False after a failure. */
static bool stage(brume_gpu *gpu, brume_bytes bytes, uint64_t *offset) {
    if (!gpu->staging || gpu->staging_offset + bytes.size > gpu->staging->desc.bytes) {
        brume_storage_destroy(gpu->staging);
        gpu->staging = brume_storage_create(
            gpu, &(brume_storage_desc){.bytes = BRUME_MAX(bytes.size, STAGING_BYTES),
                                       .placing = BRUME_FOR_UPLOAD});
        gpu->staging_offset = 0;
    }
    if (!brume_queue_commands(gpu))
        return false;
    *offset = gpu->staging_offset;
    memcpy(gpu->staging->allocation.mapped + *offset, bytes.data, bytes.size);
    gpu->staging_offset += brume_round_up(bytes.size, BLOCK_ALIGNMENT);
    gpu->staged_bytes += bytes.size;
    return true;
}

/* Keeps a large scene from being held twice while it loads. Storage that a graph being built has
 * imported may already be among the garbage, so this frees only the staging buffers. */
static void flush_if_large(brume_gpu *gpu) {
    if (gpu->staged_bytes < MAX_STAGED_BYTES)
        return;
    for (size_t i = 0; i < gpu->garbage.count; i++) {
        brume_garbage *garbage = &gpu->garbage.items[i];
        if (garbage->storage && garbage->storage->desc.placing != BRUME_FOR_UPLOAD)
            garbage->ticket++;
    }
    brume_queue_wait(gpu, brume_queue_submit(gpu));
}

void brume_buffer_upload(brume_storage *buffer, uint64_t offset, brume_bytes bytes) {
    brume_gpu *gpu = buffer->gpu;
    assert(offset + bytes.size <= buffer->desc.bytes);
    for (size_t done = 0; done < bytes.size; done += STAGING_BYTES) {
        const brume_bytes piece = {(const uint8_t *)bytes.data + done,
                                   BRUME_MIN(bytes.size - done, STAGING_BYTES)};
        VkBufferCopy copy = {.dstOffset = offset + done, .size = piece.size};
        if (!stage(gpu, piece, &copy.srcOffset))
            return;
        vkCmdCopyBuffer(gpu->commands, gpu->staging->buffer, buffer->buffer, 1, &copy);
        flush_if_large(gpu);
    }
}

void brume_buffer_assign(brume_gpu *gpu, brume_storage **buffer, brume_bytes bytes) {
    brume_buffer_reserve(gpu, buffer, bytes.size);
    brume_buffer_upload(*buffer, 0, bytes);
}

void brume_image_upload(brume_storage *image, brume_image_region region, brume_bytes bytes) {
    brume_gpu *gpu = image->gpu;
    VkBufferImageCopy copy = {
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, region.level, region.layer, 1},
        .imageOffset = {(int32_t)region.x, (int32_t)region.y, (int32_t)region.z},
        .imageExtent = {region.width, region.height, BRUME_MAX(region.depth, 1)},
    };
    if (!stage(gpu, bytes, &copy.bufferOffset))
        return;
    vkCmdCopyBufferToImage(gpu->commands, gpu->staging->buffer, image->image,
                           VK_IMAGE_LAYOUT_GENERAL, 1, &copy);
    flush_if_large(gpu);
}
