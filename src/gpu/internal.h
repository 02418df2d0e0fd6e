/* What the files of src/gpu share among themselves. */
#pragma once

#include "gpu/host.h"
#include "gpu/shader.h"

#include <volk.h>

/* The fewest that VK_KHR_push_descriptor allows in a set. */
enum {
    BRUME_MAX_DESCRIPTORS = 32
};

typedef struct brume_memory_block brume_memory_block;

typedef struct brume_allocation {
    brume_memory_block *block;
    VkDeviceMemory memory;
    uint64_t offset, size;
    uint8_t *mapped;
} brume_allocation;

struct brume_storage {
    brume_gpu *gpu;
    brume_storage_desc desc;
    brume_allocation allocation;
    VkBuffer buffer;
    uint64_t address;
    VkImage image;
    VkImageView view;
    VkSampler sampler;
    VkAccelerationStructureKHR structure;
    uint64_t structure_address, scratch_bytes;
};

enum {
    BRUME_RAY_STAGE_COUNT = 3
};

typedef struct brume_pipeline {
    const brume_shader *shader;
    const brume_shader *miss, *closest_hit; /* only of a ray-tracing pipeline */
    brume_storage *tables;                  /* of its shaders */
    uint32_t variant;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    VkResult outcome; /* of compiling it */
} brume_pipeline;

/* Something to free once the submission with this ticket is done. */
typedef struct brume_garbage {
    uint64_t ticket;
    brume_storage *storage;
    VkCommandBuffer commands;
} brume_garbage;

typedef struct brume_transient {
    brume_storage *storage;
    uint64_t last_frame;
    const struct brume_graph_node *tenant; /* the latest, while a graph borrows */
} brume_transient;

typedef enum brume_sampler_kind {
    BRUME_SAMPLER_NEAREST,
    BRUME_SAMPLER_LINEAR, /* and the next two, in the order of brume_wrapping */
    BRUME_SAMPLER_LINEAR_WRAPPING,
    BRUME_SAMPLER_LINEAR_TILING,
    BRUME_SAMPLER_COUNT,
} brume_sampler_kind;

/* What the device can trace by itself, and the features that turn that on. */
typedef struct brume_ray_support {
    bool has_queries, has_pipelines;
    VkPhysicalDeviceAccelerationStructureFeaturesKHR structures;
    VkPhysicalDeviceRayQueryFeaturesKHR queries;
    VkPhysicalDeviceRayTracingPipelineFeaturesKHR pipelines;
    const char *extensions[4];
    uint32_t extension_count;
} brume_ray_support;

struct brume_gpu {
    brume_error failure;

    bool is_adopted; /* the device is a host's, and `instance` stays null */
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    bool is_instrumented; /* by GPU-assisted validation */
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory_properties;
    uint64_t max_allocation_bytes;
    bool has_block_compression;
    brume_ray_support rays;
    uint32_t queue_family, timestamp_bits;
    VkDevice device;
    VkQueue queue;
    VkSampler samplers[BRUME_SAMPLER_COUNT];

    BRUME_ARRAY(brume_memory_block *) blocks;
    uint64_t used_bytes, peak_bytes;
    double waited_seconds;

    VkCommandPool command_pool;
    VkCommandBuffer commands; /* being recorded, or null */
    VkSemaphore timeline;     /* it reaches a ticket when that is done */
    uint64_t last_ticket;
    BRUME_ARRAY(brume_garbage) garbage;

    brume_storage *staging;
    uint64_t staging_offset, staged_bytes;

    VkPipelineCache pipeline_cache;
    char *pipeline_cache_path;
    BRUME_ARRAY(brume_pipeline) pipelines;
    size_t compiled_count; /* the first ones */

    BRUME_ARRAY(brume_transient) transients;
    uint64_t frame_count;
};

static inline bool brume_gpu_is_sound(const brume_gpu *gpu) {
    return gpu->failure.code == BRUME_OK;
}

/* Remembers the first failure; `action` completes "cannot ...". True if there has been none. */
bool brume_gpu_check(brume_gpu *gpu, VkResult result, const char *action);

/* True if there has been no failure; otherwise it is copied to `error`. */
static inline bool brume_gpu_report(const brume_gpu *gpu, brume_error *error) {
    if (!brume_gpu_is_sound(gpu))
        *error = gpu->failure;
    return brume_gpu_is_sound(gpu);
}

/* instance.c */
bool brume_loader_open(brume_error *error);
bool brume_instance_open(brume_gpu *gpu, brume_error *error);
void brume_instance_close(brume_gpu *gpu);
extern const char brume_driver_cure[];

/* choice.c */
typedef struct brume_features {
    VkPhysicalDeviceFeatures2 core;
    VkPhysicalDeviceVulkan12Features version_1_2;
    VkPhysicalDeviceVulkan13Features version_1_3;
} brume_features;

/* Sets the physical device and its queue family. */
bool brume_choose_device(brume_gpu *gpu, const char *choice, const brume_log *log,
                         brume_error *error);
/* The same for those that a host has chosen, which it checks. */
bool brume_accept_device(brume_gpu *gpu, const brume_host_device *host, brume_error *error);
void brume_required_features(brume_features *features);
/* Sets `rays`, and returns its chain of features; null if there are none. */
void *brume_find_ray_support(brume_gpu *gpu);

/* allocator.c */
brume_allocation brume_memory_allocate(brume_gpu *gpu, VkMemoryRequirements requirements,
                                       brume_placing placing, bool for_image);
void brume_memory_free(brume_gpu *gpu, brume_allocation allocation);
void brume_memory_release_all(brume_gpu *gpu);

/* storage.c */
void brume_storage_free_now(brume_storage *storage);
bool brume_storage_desc_equal(const brume_storage_desc *a, const brume_storage_desc *b);

/* queue.c */
/* The commands of the next submission. Null after a failure. */
VkCommandBuffer brume_queue_commands(brume_gpu *gpu);
/* Orders everything before it against everything after it. */
void brume_queue_barrier(VkCommandBuffer commands);
/* The same for stages that only some devices have. */
void brume_queue_full_barrier(VkCommandBuffer commands);
/* Returns its ticket. */
uint64_t brume_queue_submit(brume_gpu *gpu);
void brume_queue_wait(brume_gpu *gpu, uint64_t ticket);
void brume_queue_collect(brume_gpu *gpu, uint64_t done_ticket);

/* pipelines.c */
void brume_pipelines_open(brume_gpu *gpu, const char *cache_folder);
void brume_pipelines_close(brume_gpu *gpu);
/* Its index. It cannot be bound before the next function has run. */
size_t brume_pipeline_for(brume_gpu *gpu, brume_pipeline wanted);
void brume_pipelines_compile(brume_gpu *gpu);
VkDescriptorType brume_slot_descriptor_type(const brume_gpu *gpu, brume_slot_kind kind);

/* ray_pipeline.c */
VkResult brume_ray_pipeline_create(const brume_gpu *gpu,
                                   const VkShaderModule modules[BRUME_RAY_STAGE_COUNT],
                                   const VkSpecializationInfo *variant, brume_pipeline *pipeline);
void brume_ray_pipeline_upload_tables(brume_gpu *gpu, brume_pipeline *pipeline);
/* It must be bound. */
void brume_ray_pipeline_launch(const brume_gpu *gpu, const brume_pipeline *pipeline,
                               const uint32_t counts[3]);

/* transients.c */
/* Frees those that have not been borrowed in the last `idle_frames` frames. */
void brume_transients_trim(brume_gpu *gpu, uint64_t idle_frames);
