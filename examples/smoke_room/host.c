#include "host.h"

#include "check.h"

static VkInstance create_instance(void) {
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application};
    info.ppEnabledExtensionNames = glfwGetRequiredInstanceExtensions(&info.enabledExtensionCount);
    if (!info.ppEnabledExtensionNames)
        fail("no Vulkan driver can draw to a window");
    VkInstance instance;
    check_vulkan(vkCreateInstance(&info, NULL, &instance), "start Vulkan");
    return instance;
}

/* One queue does it all: Brume computes, and we blit and present. */
static bool choose_queue_family(vulkan_host *host) {
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    VkQueueFamilyProperties families[16];
    uint32_t count = COUNT(families);
    vkGetPhysicalDeviceQueueFamilyProperties(host->physical_device, &count, families);
    for (host->queue_family = 0; host->queue_family < count; host->queue_family++) {
        VkBool32 presents = VK_FALSE;
        vkGetPhysicalDeviceSurfaceSupportKHR(host->physical_device, host->queue_family,
                                             host->surface, &presents);
        if (presents && (families[host->queue_family].queueFlags & needed) == needed)
            return true;
    }
    return false;
}

static void choose_device(vulkan_host *host) {
    VkPhysicalDevice devices[16];
    uint32_t count = COUNT(devices);
    check_vulkan(vkEnumeratePhysicalDevices(host->instance, &count, devices), "list the devices");
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(devices[i], &properties);
        host->physical_device = devices[i];
        if (properties.apiVersion >= VK_API_VERSION_1_3 && choose_queue_family(host))
            return;
    }
    fail("no device with Vulkan 1.3 can draw to the window");
}

static void create_device(vulkan_host *host, const VkPhysicalDeviceFeatures2 *features) {
    const char *extensions[] = {VK_KHR_SWAPCHAIN_EXTENSION_NAME, BRUME_VULKAN_EXTENSION};
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = host->queue_family,
                                           .queueCount = 1,
                                           .pQueuePriorities = &(float){1}};
    const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .pNext = features,
                                     .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &queue,
                                     .enabledExtensionCount = COUNT(extensions),
                                     .ppEnabledExtensionNames = extensions};
    check_vulkan(vkCreateDevice(host->physical_device, &info, NULL, &host->device),
                 "open the device with the features that Brume needs");
    vkGetDeviceQueue(host->device, host->queue_family, 0, &host->queue);
}

vulkan_host host_open(GLFWwindow *window, brume_context *context) {
    vulkan_host host = {.instance = create_instance()};
    check_vulkan(glfwCreateWindowSurface(host.instance, window, NULL, &host.surface),
                 "draw to the window");
    choose_device(&host);

    VkPhysicalDeviceVulkan13Features version_1_3 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceVulkan12Features version_1_2 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &version_1_3};
    VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                          .pNext = &version_1_2};
    VkPhysicalDeviceFeatures offered;
    vkGetPhysicalDeviceFeatures(host.physical_device, &offered);
    features.features.textureCompressionBC = offered.textureCompressionBC;
    brume_vulkan_require(&features.features, &version_1_2, &version_1_3);
    create_device(&host, &features);

    check(
        brume_vulkan_adopt(context, SIZED(vulkan_desc, .instance = host.instance,
                                          .physical_device = host.physical_device,
                                          .device = host.device, .features = &features,
                                          .queue = host.queue, .queue_family = host.queue_family)));
    return host;
}

void host_close(const vulkan_host *host) {
    vkDestroyDevice(host->device, NULL);
    vkDestroySurfaceKHR(host->instance, host->surface, NULL);
    vkDestroyInstance(host->instance, NULL);
}
