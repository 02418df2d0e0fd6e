#include "host.h"

#include "support/support.h"

#include <string.h>

#define VULKAN(call) assert_true((call) >= VK_SUCCESS)

static VKAPI_ATTR VkBool32 VKAPI_CALL end_on_finding(
    VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT type,
    const VkDebugUtilsMessengerCallbackDataEXT *finding, void *user) {
    (void)severity, (void)type, (void)user;
    print_error("the host's validation: %s\n", finding->pMessage);
    abort();
}

static void listen_to_layer(test_host *host) {
    const VkDebugUtilsMessengerCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = end_on_finding};
    const PFN_vkCreateDebugUtilsMessengerEXT create =
        (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(host->desc.instance,
                                                                  "vkCreateDebugUtilsMessengerEXT");
    VULKAN(create(host->desc.instance, &info, NULL, &host->messenger));
}

static void open_instance(test_host *host, uint32_t version, bool validates) {
    const VkValidationFeaturesEXT synchronization = {
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures = (VkValidationFeatureEnableEXT[]){
            VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT}};
    const VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = validates ? &synchronization : NULL,
        .pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .apiVersion = version},
        .enabledLayerCount = validates,
        .ppEnabledLayerNames = (const char *[]){"VK_LAYER_KHRONOS_validation"},
        .enabledExtensionCount = validates ? 2 : 0,
        .ppEnabledExtensionNames = (const char *[]){VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                                    VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME}};
    VULKAN(vkCreateInstance(&info, NULL, &host->desc.instance));
    if (validates)
        listen_to_layer(host);
}

static void find_device(brume_vulkan_desc *desc, const char *name) {
    VkPhysicalDevice devices[16];
    uint32_t count = BRUME_COUNT(devices);
    VULKAN(vkEnumeratePhysicalDevices(desc->instance, &count, devices));
    while (count--) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(devices[count], &properties);
        if (strcmp(properties.deviceName, name) == 0)
            desc->physical_device = devices[count];
    }
    assert_non_null(desc->physical_device);
    VkQueueFamilyProperties families[16];
    count = BRUME_COUNT(families);
    vkGetPhysicalDeviceQueueFamilyProperties(desc->physical_device, &count, families);
    while (count--)
        if (families[count].queueFlags & VK_QUEUE_COMPUTE_BIT)
            desc->queue_family = count;
}

static void open_device(test_host *host, host_fault fault) {
    brume_vulkan_desc *desc = &host->desc;
    brume_vulkan_require(&host->features.features, &host->version_1_2, &host->version_1_3);
    if (fault == HOST_WITHOUT_FEATURE)
        host->version_1_2.scalarBlockLayout = VK_FALSE;
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = desc->queue_family,
                                           .queueCount = 1,
                                           .pQueuePriorities = &(float){1}};
    const VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = fault == HOST_WITH_OLD_VERSION ? NULL : desc->features,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = fault != HOST_WITHOUT_EXTENSION,
        .ppEnabledExtensionNames = (const char *[]){BRUME_VULKAN_EXTENSION}};
    VULKAN(vkCreateDevice(desc->physical_device, &info, NULL, &desc->device));
    vkGetDeviceQueue(desc->device, desc->queue_family, 0, &desc->queue);
}

void host_open(test_host *host, const char *device_name, host_fault fault) {
    *host = (test_host){
        .desc = {.struct_size = sizeof host->desc, .features = &host->features},
        .features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                     .pNext = &host->version_1_3},
        .version_1_3 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                        .pNext = &host->version_1_2},
        .version_1_2 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES}};
    const char *validation = getenv("BRUME_VALIDATE");
    open_instance(host, fault == HOST_WITH_OLD_VERSION ? VK_API_VERSION_1_1 : VK_API_VERSION_1_3,
                  validation && *validation);
    find_device(&host->desc, device_name);
    open_device(host, fault);
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = host->desc.queue_family};
    VULKAN(vkCreateCommandPool(host->desc.device, &pool, NULL, &host->pool));
}

void host_close(const test_host *host) {
    vkDestroyCommandPool(host->desc.device, host->pool, NULL);
    vkDestroyDevice(host->desc.device, NULL);
    if (host->messenger)
        ((PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
            host->desc.instance, "vkDestroyDebugUtilsMessengerEXT"))(host->desc.instance,
                                                                     host->messenger, NULL);
    vkDestroyInstance(host->desc.instance, NULL);
}

/* Vulkan promises every buffer such a type. */
static uint32_t mappable_type(const test_host *host, uint32_t allowed) {
    const VkMemoryPropertyFlags needed =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(host->desc.physical_device, &memory);
    uint32_t type = 0;
    while (!(allowed >> type & 1) || (memory.memoryTypes[type].propertyFlags & needed) != needed)
        type++;
    return type;
}

static host_copy create_copy(const test_host *host, size_t bytes) {
    VkDevice device = host->desc.device;
    host_copy copy;
    const VkBufferCreateInfo buffer = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                       .size = bytes,
                                       .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VULKAN(vkCreateBuffer(device, &buffer, NULL, &copy.buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, copy.buffer, &needs);
    const VkMemoryAllocateInfo memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                         .allocationSize = needs.size,
                                         .memoryTypeIndex =
                                             mappable_type(host, needs.memoryTypeBits)};
    VULKAN(vkAllocateMemory(device, &memory, NULL, &copy.memory));
    VULKAN(vkBindBufferMemory(device, copy.buffer, copy.memory, 0));
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VULKAN(vkCreateFence(device, &fence, NULL, &copy.fence));
    return copy;
}

static VkCommandBuffer record_copy(const test_host *host, const brume_vulkan_image *image,
                                   VkBuffer buffer) {
    VkCommandBuffer commands;
    const VkCommandBufferAllocateInfo info = {.sType =
                                                  VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                              .commandPool = host->pool,
                                              .commandBufferCount = 1};
    VULKAN(vkAllocateCommandBuffers(host->desc.device, &info, &commands));
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VULKAN(vkBeginCommandBuffer(commands, &begin));
    const VkBufferImageCopy whole = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                     .imageExtent = {image->width, image->height, 1}};
    vkCmdCopyImageToBuffer(commands, image->image, image->layout, buffer, 1, &whole);
    const VkMemoryBarrier readable = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                      .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                      .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &readable, 0, NULL, 0, NULL);
    VULKAN(vkEndCommandBuffer(commands));
    return commands;
}

host_copy host_start_copy(const test_host *host, const brume_vulkan_image *image) {
    const host_copy copy = create_copy(host, (size_t)4 * image->width * image->height);
    const VkSemaphoreSubmitInfo wait = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
                                        .semaphore = image->semaphore,
                                        .value = image->semaphore_value,
                                        .stageMask = VK_PIPELINE_STAGE_2_COPY_BIT};
    const VkCommandBufferSubmitInfo work = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
                                            .commandBuffer = record_copy(host, image, copy.buffer)};
    const VkSubmitInfo2 submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                                  .waitSemaphoreInfoCount = 1,
                                  .pWaitSemaphoreInfos = &wait,
                                  .commandBufferInfoCount = 1,
                                  .pCommandBufferInfos = &work};
    VULKAN(vkQueueSubmit2(host->desc.queue, 1, &submit, copy.fence));
    return copy;
}

void host_finish_copy(const test_host *host, host_copy copy, void *pixels, size_t bytes) {
    VkDevice device = host->desc.device;
    void *mapped;
    VULKAN(vkWaitForFences(device, 1, &copy.fence, VK_TRUE, UINT64_MAX));
    VULKAN(vkMapMemory(device, copy.memory, 0, bytes, 0, &mapped));
    memcpy(pixels, mapped, bytes);
    vkDestroyFence(device, copy.fence, NULL);
    vkDestroyBuffer(device, copy.buffer, NULL);
    vkFreeMemory(device, copy.memory, NULL);
}
