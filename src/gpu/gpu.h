/* A Vulkan device and its memory. No Vulkan type leaves src/gpu.
 *
 * The first failure is remembered and later calls do nothing, so callers check once, when they
 * submit or wait. Work runs in the order of its submission. Use from one thread at a time. */
#pragma once

#include "base/bytes.h"
#include "base/log.h"

typedef struct brume_gpu brume_gpu;

/* `choice` is an index or part of a name; null prefers a real GPU. `cache_folder` may be null.
 * BRUME_VALIDATE=sync or =gpu turns on the validation layer, and any finding then aborts. */
brume_gpu *brume_gpu_create(const char *choice, const char *cache_folder, const brume_log *log,
                            brume_error *error);
/* All of its storage and graphs must have been destroyed. */
void brume_gpu_destroy(brume_gpu *gpu);

const char *brume_gpu_name(const brume_gpu *gpu);
bool brume_gpu_is_cpu(const brume_gpu *gpu);
bool brume_gpu_has_block_compression(const brume_gpu *gpu);
uint32_t brume_gpu_max_image_size(const brume_gpu *gpu);
uint32_t brume_gpu_max_3d_image_size(const brume_gpu *gpu);
/* Held by live storage on the device: now, and at the most. Buffers for transfers are the host's.
 */
uint64_t brume_gpu_used_bytes(const brume_gpu *gpu);
uint64_t brume_gpu_peak_bytes(const brume_gpu *gpu);
/* Frees what graphs have borrowed, and waits for the device. None may be half declared. */
void brume_gpu_drop_transients(brume_gpu *gpu);
/* How long the CPU has waited for it, in all. */
double brume_gpu_waited_seconds(const brume_gpu *gpu);

typedef enum brume_pixel_format {
    BRUME_FORMAT_BUFFER,
    BRUME_FORMAT_R32_UINT,
    BRUME_FORMAT_RGBA32_UINT,
    BRUME_FORMAT_R32_FLOAT,
    BRUME_FORMAT_RG32_FLOAT,
    BRUME_FORMAT_RGBA32_FLOAT,
    BRUME_FORMAT_R16_FLOAT,
    BRUME_FORMAT_RG16_FLOAT,
    BRUME_FORMAT_RGBA16_FLOAT,
    BRUME_FORMAT_RGBA16_UNORM,
    BRUME_FORMAT_RGBA8_UNORM,
    /* These can only be uploaded and sampled. */
    BRUME_FORMAT_RGBA8_SRGB,
    BRUME_FORMAT_BC1_UNORM,
    BRUME_FORMAT_BC5,
    BRUME_FORMAT_BC7_UNORM,
    BRUME_FORMAT_BC7_SRGB,
    BRUME_FORMAT_COUNT,
} brume_pixel_format;

typedef enum brume_placing {
    BRUME_ON_DEVICE,
    BRUME_FOR_UPLOAD,   /* a buffer that the host writes */
    BRUME_FOR_DOWNLOAD, /* a buffer that the host reads */
} brume_placing;

typedef enum brume_wrapping {
    BRUME_WRAPS_NEVER,
    BRUME_WRAPS_HORIZONTALLY,
    BRUME_WRAPS_BOTH_WAYS,
} brume_wrapping;

/* A buffer needs only `bytes`; an image needs `format`, `width` and `height`. Samplers filter
 * linearly where the format allows it. */
typedef struct brume_storage_desc {
    uint64_t bytes;
    brume_placing placing;
    brume_pixel_format format;
    uint32_t width, height;
    uint32_t layers; /* above 0: an array */
    uint32_t depth;  /* above 0: three-dimensional. It is written by passes, and never wraps in z */
    uint32_t levels; /* 0 means 1 */
    brume_wrapping wrapping;
} brume_storage_desc;

/* A buffer or an image. Its contents start undefined. */
typedef struct brume_storage brume_storage;

brume_storage *brume_storage_create(brume_gpu *gpu, const brume_storage_desc *desc);
/* Work that is queued or being recorded keeps it alive. Null is ignored. */
void brume_storage_destroy(brume_storage *storage);
const brume_storage_desc *brume_storage_describe(const brume_storage *storage);
/* Aligned to 256. For tables that point into storage; a pass that follows such a pointer to
 * memory that other passes write must still declare that storage. */
uint64_t brume_storage_address(const brume_storage *storage);
/* Of a buffer that is not BRUME_ON_DEVICE. */
const void *brume_storage_contents(const brume_storage *storage);

/* Makes `*buffer`, which may be null, hold at least `bytes`. Growing loses its contents. */
void brume_buffer_reserve(brume_gpu *gpu, brume_storage **buffer, uint64_t bytes);

/* Uploads land after all work that has been submitted and before the next graph. Those between
 * two submissions must not overlap. */
void brume_buffer_upload(brume_storage *buffer, uint64_t offset, brume_bytes bytes);
/* Reserves, then uploads to the start. */
void brume_buffer_assign(brume_gpu *gpu, brume_storage **buffer, brume_bytes bytes);

typedef struct brume_image_region {
    uint32_t level, layer, x, y, width, height;
    uint32_t z, depth; /* of a 3D image */
} brume_image_region;

/* `bytes` holds tightly packed rows of texels, or of blocks. */
void brume_image_upload(brume_storage *image, brume_image_region region, brume_bytes bytes);
