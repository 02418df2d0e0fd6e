/* The Vulkan instance, with the validation layer if the environment asks for it. */
#include "gpu/internal.h"

#include <stdio.h>
#include <string.h>

const char brume_driver_cure[] =
    "Install your GPU's Vulkan driver, or the package mesa-vulkan-drivers to render on the CPU. "
    "NVIDIA's driver also needs libEGL (package libegl1) and, in a container, "
    "NVIDIA_DRIVER_CAPABILITIES=graphics. If VK_DRIVER_FILES or VK_ICD_FILENAMES is set, it must "
    "name a valid driver manifest";

static VKAPI_ATTR VkBool32 VKAPI_CALL abort_on_finding(
    VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT type,
    const VkDebugUtilsMessengerCallbackDataEXT *finding, void *user) {
    (void)severity, (void)type, (void)user;
    fprintf(stderr, "brume: validation: %s\n", finding->pMessage);
    abort();
}

static void listen_to_validation(brume_gpu *gpu) {
    const VkDebugUtilsMessengerCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = abort_on_finding,
    };
    brume_gpu_check(gpu,
                    vkCreateDebugUtilsMessengerEXT(gpu->instance, &info, NULL, &gpu->messenger),
                    "listen to the validation layer");
}

static VkResult create_instance(bool validates, bool instruments, VkInstance *instance) {
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .pEngineName = "Brume",
                                           .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application};
    if (!validates)
        return vkCreateInstance(&info, NULL, instance);

    const VkValidationFeatureEnableEXT feature =
        instruments ? VK_VALIDATION_FEATURE_ENABLE_GPU_ASSISTED_EXT
                    : VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                              .enabledValidationFeatureCount = 1,
                                              .pEnabledValidationFeatures = &feature};
    const char *layer = "VK_LAYER_KHRONOS_validation";
    const char *extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    info.pNext = &features;
    info.enabledLayerCount = 1;
    info.ppEnabledLayerNames = &layer;
    info.enabledExtensionCount = BRUME_COUNT(extensions);
    info.ppEnabledExtensionNames = extensions;
    return vkCreateInstance(&info, NULL, instance);
}

bool brume_loader_open(brume_error *error) {
    return volkInitialize() == VK_SUCCESS ||
           brume_fail(error, BRUME_ERROR_NO_DEVICE,
                      "the Vulkan loader, libvulkan.so.1, is missing. Install the package "
                      "libvulkan1");
}

bool brume_instance_open(brume_gpu *gpu, brume_error *error) {
    if (!brume_loader_open(error))
        return false;
    const char *validation = getenv("BRUME_VALIDATE");
    const bool validates = validation && *validation;
    gpu->is_instrumented = validates && strcmp(validation, "gpu") == 0;
    const VkResult result = create_instance(validates, gpu->is_instrumented, &gpu->instance);
    if (result != VK_SUCCESS)
        gpu->instance = VK_NULL_HANDLE;
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        return brume_fail(error, BRUME_ERROR_NO_DEVICE,
                          "BRUME_VALIDATE is set, but the validation layer is missing. Install the "
                          "package vulkan-validationlayers");
    if (result != VK_SUCCESS)
        return brume_fail(error, BRUME_ERROR_NO_DEVICE, "no working Vulkan driver was found. %s",
                          brume_driver_cure);
    volkLoadInstance(gpu->instance);
    if (validates)
        listen_to_validation(gpu);
    return true;
}

void brume_instance_close(brume_gpu *gpu) {
    if (gpu->messenger) {
        /* A host's instance may have been loaded since, and lack the extension. */
        volkLoadInstance(gpu->instance);
        vkDestroyDebugUtilsMessengerEXT(gpu->instance, gpu->messenger, NULL);
    }
    if (gpu->instance)
        vkDestroyInstance(gpu->instance, NULL);
}
