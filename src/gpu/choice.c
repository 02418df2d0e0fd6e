/* What Brume needs of a device, and which device it takes. */
#include "gpu/internal.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_DEVICES = 64,
    MAX_QUEUE_FAMILIES = 32
};

/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name cannot take them. */
#define FEATURE(group, name)                                                                       \
    { #name, offsetof(brume_features, group.name) }
/* NOLINTEND(bugprone-macro-parentheses) */
static const struct {
    const char *name;
    size_t offset;
} required_features[] = {
    FEATURE(core.features, shaderInt64),
    FEATURE(core.features, shaderStorageImageExtendedFormats),
    FEATURE(core.features, shaderStorageImageWriteWithoutFormat),
    FEATURE(version_1_2, bufferDeviceAddress),
    FEATURE(version_1_2, scalarBlockLayout),
    FEATURE(version_1_2, shaderBufferInt64Atomics),
    FEATURE(version_1_2, timelineSemaphore),
    FEATURE(version_1_3, maintenance4),
    FEATURE(version_1_3, synchronization2),
};

static VkBool32 *feature_flag(brume_features *features, size_t index) {
    return (VkBool32 *)((char *)features + required_features[index].offset);
}

static void chain_features(brume_features *features) {
    *features = (brume_features){
        .core = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                 .pNext = &features->version_1_2},
        .version_1_2 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                        .pNext = &features->version_1_3},
        .version_1_3 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES},
    };
}

void brume_required_features(brume_features *features) {
    chain_features(features);
    for (size_t i = 0; i < BRUME_COUNT(required_features); i++)
        *feature_flag(features, i) = VK_TRUE;
}

void brume_require_host_features(void *core, void *version_1_2, void *version_1_3) {
    brume_features features = {.core.features = *(VkPhysicalDeviceFeatures *)core,
                               .version_1_2 = *(VkPhysicalDeviceVulkan12Features *)version_1_2,
                               .version_1_3 = *(VkPhysicalDeviceVulkan13Features *)version_1_3};
    for (size_t i = 0; i < BRUME_COUNT(required_features); i++)
        *feature_flag(&features, i) = VK_TRUE;
    *(VkPhysicalDeviceFeatures *)core = features.core.features;
    *(VkPhysicalDeviceVulkan12Features *)version_1_2 = features.version_1_2;
    *(VkPhysicalDeviceVulkan13Features *)version_1_3 = features.version_1_3;
}

static bool has_extension(VkPhysicalDevice device, const char *name) {
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(device, NULL, &count, NULL);
    VkExtensionProperties *extensions = brume_allocate(count, sizeof *extensions);
    vkEnumerateDeviceExtensionProperties(device, NULL, &count, extensions);
    bool found = false;
    for (uint32_t i = 0; i < count; i++)
        found |= strcmp(extensions[i].extensionName, name) == 0;
    free(extensions);
    return found;
}

/* Each of these features is promised wherever its extension is. */
void *brume_find_ray_support(brume_gpu *gpu) {
    brume_ray_support *rays = &gpu->rays;
    *rays = (brume_ray_support){
        .has_queries = has_extension(gpu->physical, VK_KHR_RAY_QUERY_EXTENSION_NAME),
        .has_pipelines = has_extension(gpu->physical, VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME),
        .structures = {.sType =
                           VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR,
                       .accelerationStructure = VK_TRUE},
        .queries = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR,
                    .rayQuery = VK_TRUE},
        .pipelines = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR,
                      .rayTracingPipeline = VK_TRUE},
    };
    if (!rays->has_queries && !rays->has_pipelines)
        return NULL;
    rays->extensions[rays->extension_count++] = VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME;
    rays->extensions[rays->extension_count++] = VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME;
    if (rays->has_queries) {
        rays->extensions[rays->extension_count++] = VK_KHR_RAY_QUERY_EXTENSION_NAME;
        rays->structures.pNext = &rays->queries;
    }
    if (rays->has_pipelines) {
        rays->extensions[rays->extension_count++] = VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME;
        rays->pipelines.pNext = rays->structures.pNext;
        rays->structures.pNext = &rays->pipelines;
    }
    return &rays->structures;
}

static bool has_subgroup_operations(VkPhysicalDevice device) {
    const VkSubgroupFeatureFlags needed =
        VK_SUBGROUP_FEATURE_VOTE_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT |
        VK_SUBGROUP_FEATURE_ARITHMETIC_BIT | VK_SUBGROUP_FEATURE_SHUFFLE_BIT;
    VkPhysicalDeviceSubgroupProperties subgroups = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceProperties2 properties = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &subgroups};
    vkGetPhysicalDeviceProperties2(device, &properties);
    return (subgroups.supportedOperations & needed) == needed;
}

typedef struct device_candidate {
    VkPhysicalDevice device;
    VkPhysicalDeviceProperties properties;
    uint32_t queue_family, timestamp_bits;
    const char *lacks; /* null if it can be used */
} device_candidate;

/* Work on a queue that cannot draw does not hold up a desktop's own. 0 is of no use. */
static int rate_family(const VkQueueFamilyProperties *family) {
    if (!(family->queueFlags & VK_QUEUE_COMPUTE_BIT) || !family->timestampValidBits)
        return 0;
    return family->queueFlags & VK_QUEUE_GRAPHICS_BIT ? 1 : 2;
}

static bool find_queue(device_candidate *candidate) {
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES, best = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(candidate->device, &count, families);
    for (uint32_t i = 1; i < count; i++)
        best = rate_family(&families[i]) > rate_family(&families[best]) ? i : best;
    candidate->queue_family = best;
    candidate->timestamp_bits = families[best].timestampValidBits;
    return rate_family(&families[best]) > 0;
}

static const char *first_missing_feature(brume_features *features) {
    for (size_t i = 0; i < BRUME_COUNT(required_features); i++)
        if (!*feature_flag(features, i))
            return required_features[i].name;
    return NULL;
}

static const char *first_lack(device_candidate *candidate) {
    if (candidate->properties.apiVersion < VK_API_VERSION_1_3)
        return "Vulkan 1.3";
    brume_features features;
    chain_features(&features);
    vkGetPhysicalDeviceFeatures2(candidate->device, &features.core);
    const char *feature = first_missing_feature(&features);
    if (feature)
        return feature;
    if (!has_extension(candidate->device, VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME))
        return VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME;
    if (!has_subgroup_operations(candidate->device))
        return "subgroup operations";
    return find_queue(candidate) ? NULL : "a compute queue with timestamps";
}

static int preference(const device_candidate *candidate) {
    switch (candidate->properties.deviceType) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return 3;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return 1;
    default:
        return 2;
    }
}

static bool is_chosen(const device_candidate *candidate, uint32_t index, const char *choice) {
    if (!choice)
        return true;
    char *end = NULL;
    const unsigned long number = strtoul(choice, &end, 10);
    /* A number too large to be an index is part of a name, like 4090. */
    if (*end == '\0' && number < MAX_DEVICES)
        return number == index;
    /* Mesa calls the driver lavapipe and its device llvmpipe. */
    const char *name = strcasecmp(choice, "lavapipe") == 0 ? "llvmpipe" : choice;
    return strcasestr(candidate->properties.deviceName, name) != NULL;
}

static bool refuse(const device_candidate *candidates, uint32_t count, const char *choice,
                   brume_error *error) {
    char list[640] = "";
    for (uint32_t i = 0; i < count; i++) {
        const char *lacks = candidates[i].lacks;
        const size_t length = strlen(list);
        snprintf(list + length, sizeof list - length, "%s%u: %s%s%s", i ? "; " : "", i,
                 candidates[i].properties.deviceName, lacks ? ", which lacks " : "",
                 lacks ? lacks : "");
    }
    if (choice)
        return brume_fail(error, BRUME_ERROR_NO_DEVICE,
                          "no usable Vulkan device matches \"%s\". The devices are %s", choice,
                          list);
    return brume_fail(error, BRUME_ERROR_NO_DEVICE, "no Vulkan device is usable (%s). %s", list,
                      brume_driver_cure);
}

bool brume_choose_device(brume_gpu *gpu, const char *choice, const brume_log *log,
                         brume_error *error) {
    VkPhysicalDevice devices[MAX_DEVICES];
    uint32_t count = MAX_DEVICES;
    if (vkEnumeratePhysicalDevices(gpu->instance, &count, devices) < 0 || count == 0)
        return brume_fail(error, BRUME_ERROR_NO_DEVICE, "no Vulkan driver found a device. %s",
                          brume_driver_cure);
    device_candidate candidates[MAX_DEVICES];
    const device_candidate *best = NULL;
    for (uint32_t i = 0; i < count; i++) {
        device_candidate *next = &candidates[i];
        *next = (device_candidate){.device = devices[i]};
        vkGetPhysicalDeviceProperties(next->device, &next->properties);
        next->lacks = first_lack(next);
        if (!next->lacks && is_chosen(next, i, choice) &&
            (!best || preference(next) > preference(best)))
            best = next;
    }
    if (!best)
        return refuse(candidates, count, choice, error);
    gpu->physical = best->device;
    gpu->properties = best->properties;
    gpu->queue_family = best->queue_family;
    gpu->timestamp_bits = best->timestamp_bits;
    if (!choice && brume_gpu_is_cpu(gpu))
        brume_log_print(log, BRUME_LOG_NOTE,
                        "no usable GPU, so rendering on the CPU with lavapipe: %s",
                        gpu->properties.deviceName);
    return true;
}

/* A struct that the chain lacks enables nothing. */
static brume_features enabled_features(const VkPhysicalDeviceFeatures2 *chain) {
    brume_features features = {.core = *chain};
    for (const VkBaseInStructure *next = chain->pNext; next; next = next->pNext)
        if (next->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES)
            memcpy(&features.version_1_2, next, sizeof features.version_1_2);
        else if (next->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES)
            memcpy(&features.version_1_3, next, sizeof features.version_1_3);
    return features;
}

/* A device offers only the commands of the version and the extensions that were asked for. */
static const char *first_not_enabled(const brume_host_device *host) {
    brume_features features = enabled_features(host->features);
    const char *feature = first_missing_feature(&features);
    if (feature)
        return feature;
    const PFN_vkGetDeviceProcAddr find =
        (PFN_vkGetDeviceProcAddr)vkGetInstanceProcAddr(host->instance, "vkGetDeviceProcAddr");
    if (!find(host->device, "vkCmdPipelineBarrier2"))
        return "Vulkan 1.3 as its instance's apiVersion";
    return find(host->device, "vkCmdPushDescriptorSetKHR") ? NULL
                                                           : VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME;
}

bool brume_accept_device(brume_gpu *gpu, const brume_host_device *host, brume_error *error) {
    const char *missing = first_not_enabled(host);
    if (missing)
        return brume_fail(error, BRUME_ERROR_NO_DEVICE, "the host's device was opened without %s",
                          missing);
    /* All contexts call through these pointers, so an instance that lacks some must not set them.
     */
    volkLoadInstance(host->instance);
    device_candidate candidate = {.device = host->physical_device};
    vkGetPhysicalDeviceProperties(candidate.device, &candidate.properties);
    const char *name = candidate.properties.deviceName;
    missing = first_lack(&candidate);
    if (missing)
        return brume_fail(error, BRUME_ERROR_NO_DEVICE, "%s lacks %s", name, missing);
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(candidate.device, &count, families);
    if (host->queue_family >= count || !rate_family(&families[host->queue_family]))
        return brume_fail(error, BRUME_ERROR_NO_DEVICE,
                          "%s has no queue family %u with compute and timestamps", name,
                          host->queue_family);
    gpu->physical = candidate.device;
    gpu->properties = candidate.properties;
    gpu->queue_family = host->queue_family;
    gpu->timestamp_bits = families[host->queue_family].timestampValidBits;
    return true;
}
