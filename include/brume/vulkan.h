/* Rendering on a host's own Vulkan device, into images that the host uses where they are.
 *
 * It is not part of <brume/brume.h>, since it needs Vulkan's headers. */
#ifndef BRUME_VULKAN_H
#define BRUME_VULKAN_H

#include "view.h"

#include <vulkan/vulkan_core.h>

/* The device must have this extension enabled. */
#define BRUME_VULKAN_EXTENSION VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME

/* Turns on the features that the device must be created with, and leaves the others alone. Turn on
 * textureCompressionBC too where there is such a feature: it saves much memory. */
BRUME_API void brume_vulkan_require(VkPhysicalDeviceFeatures *core,
                                    VkPhysicalDeviceVulkan12Features *version_1_2,
                                    VkPhysicalDeviceVulkan13Features *version_1_3);

/* Its Vulkan objects must outlive the context. */
typedef struct brume_vulkan_desc {
    size_t struct_size;
    VkInstance instance; /* of the system's loader, for Vulkan 1.3 or later */
    VkPhysicalDevice physical_device;
    VkDevice device;
    /* What the device was created with. Its chain has the structs of Vulkan 1.2 and 1.3. */
    const VkPhysicalDeviceFeatures2 *features;
    /* Brume submits to it within calls on the context, so no other thread may use it then. */
    VkQueue queue;
    uint32_t queue_family; /* with compute and timestamps */
} brume_vulkan_desc;

/* Has the context use that device instead of opening one. Call it before the first view is made. */
BRUME_API brume_result brume_vulkan_adopt(brume_context *context, const brume_vulkan_desc *desc);

typedef struct brume_vulkan_image {
    size_t struct_size;
    /* It holds what brume_picture's `display` would, so its colours are encoded as sRGB although
     * its format is UNORM. It may be sampled or be a transfer's source. */
    VkImage image;
    VkImageView view;
    VkFormat format;
    VkImageLayout layout; /* which the host must leave it in */
    uint32_t width, height;
    /* A timeline semaphore, which reaches the value when the frame is done. */
    VkSemaphore semaphore;
    uint64_t semaphore_value;
} brume_vulkan_image;

/* The image of the view's latest frame that had `keeps_image`, on an adopted device. It does not
 * wait.
 *
 * A view has three images, and writes them in turn. Work that reads one must be submitted to the
 * context's queue before the third such frame after it, and before the view is destroyed. Work on
 * another queue of its family must have finished by then. */
BRUME_API brume_result brume_vulkan_view_image(brume_context *context, brume_view view,
                                               brume_vulkan_image *image);

#endif
