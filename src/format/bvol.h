/* Reading the packed volume, `.bvol`. docs/bvol.md is its specification. The bytes need not be
 * trusted: whatever loads is safe for a shader to index. Errors leave out the file's name. */
#pragma once

#include "base/readable.h"
#include "format/volume.h"

#define BRUME_BVOL_MAX_FRAMES 1000000u
#define BRUME_BVOL_MAX_MIPS 16u
#define BRUME_BVOL_NAME_BYTES 64
#define BRUME_BVOL_DEFAULT_FPS 24.0

/* A set of channels is a mask of these. */
#define BRUME_CHANNEL_BIT(channel) (1u << (channel))
#define BRUME_CHANNELS_ALL ((1u << BRUME_CHANNEL_COUNT) - 1)

typedef struct brume_bvol_channel {
    uint32_t bits;                         /* 0 if the volume does not have this channel */
    char grid_name[BRUME_BVOL_NAME_BYTES]; /* in the source: UTF-8, terminated, perhaps empty */
    /* The source's own, in the first frame that has the channel. Each loaded grid has its own. */
    brume_affine volume_from_voxel;
    brume_volume_statistics statistics; /* over the whole animation */
} brume_bvol_channel;

/* The program that wrote the source, where that changes what its channels mean. */
typedef enum brume_solver {
    BRUME_SOLVER_UNKNOWN,
    BRUME_SOLVER_BLENDER,
} brume_solver;

typedef struct brume_bvol_description {
    uint32_t frame_count; /* at least 1; gaps in the source are filled in */
    uint32_t mip_count;   /* at least 1; mip 0 is the finest, and every frame has them all */
    double frames_per_second;
    brume_box bounds; /* of all frames at mip 0; empty if they all are */
    brume_channel smoke_channel;
    brume_solver solver;
    float velocity_length; /* that a velocity of 1 was seen to cover in a frame; 0 if unknown */
    brume_bvol_channel channels[BRUME_CHANNEL_COUNT];
} brume_bvol_description;

/* It never changes, so any number of threads may load from it. */
typedef struct brume_bvol {
    brume_bvol_description description;
    brume_readable source;
    brume_bytes index;
    brume_writer index_chunk; /* holds `index`, if the source is a file */
    uint64_t directory_offset;
} brume_bvol;

/* Checks and reads the description and the index, but no frame. The bytes, at any alignment, must
 * outlive `bvol`. There is nothing to close. */
bool brume_bvol_open(brume_bytes bytes, brume_bvol *bvol, brume_error *error);
/* The same for a file, which stays open until it is closed. This error does name the file. */
bool brume_bvol_open_file(const char *path, brume_bvol *bvol, brume_error *error);
/* Harmless for one that is zeroed, has failed to open, or is in memory. */
void brume_bvol_close(brume_bvol *bvol);

/* Decodes those of `channels` that the volume has, and the occlusion grid. `frame_index` and `mip`
 * must be in range. Release the frame with brume_volume_frame_free; a failure leaves it zeroed. */
bool brume_bvol_load(const brume_bvol *bvol, uint32_t frame_index, uint32_t mip, uint32_t channels,
                     brume_volume_frame *frame, brume_error *error);

/* What the grids of that load would take in memory, from the index alone. */
uint64_t brume_bvol_memory_bytes(const brume_bvol *bvol, uint32_t frame_index, uint32_t mip,
                                 uint32_t channels);

/* The first frame that shows the same as this one: itself, unless it fills a gap. */
uint32_t brume_bvol_stored_frame(const brume_bvol *bvol, uint32_t frame_index);

/* Where the first chunk of that stored frame is in the file. It is not checked. */
uint64_t brume_bvol_frame_offset(const brume_bvol *bvol, uint32_t frame_index);

/* What each channel takes in memory at each mip, in the frame where it is largest. */
typedef struct brume_bvol_peaks {
    uint64_t bytes[BRUME_CHANNEL_COUNT][BRUME_BVOL_MAX_MIPS];
} brume_bvol_peaks;

brume_bvol_peaks brume_bvol_measure_peaks(const brume_bvol *bvol);
