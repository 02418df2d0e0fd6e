/* Writing a `.bvol` front to back, holding one frame at a time. The same input gives the same
 * bytes. */
#pragma once

#include "format/bvol.h"
#include "format/voxel_grid.h"

typedef struct brume_bvol_writer brume_bvol_writer;

typedef struct brume_bvol_writer_desc {
    double frames_per_second; /* 0 means 24 */
    brume_channel smoke_channel;
    brume_solver solver;
    struct {
        uint32_t bits; /* 2, 4 or 8; 0 if the volume does not have this channel */
        const char *grid_name;
    } channels[BRUME_CHANNEL_COUNT];
    /* Appends to the file. */
    bool (*write)(void *user, brume_bytes bytes, brume_error *error);
    void *user;
} brume_bvol_writer_desc;

brume_bvol_writer *brume_bvol_writer_create(const brume_bvol_writer_desc *desc);
void brume_bvol_writer_destroy(brume_bvol_writer *writer);

/* Packs a frame, with its mips and its occlusion grid, that shows for `duration_frames` frames. A
 * zeroed channel is an empty one. */
bool brume_bvol_writer_add(brume_bvol_writer *writer,
                           const brume_voxel_channel channels[BRUME_CHANNEL_COUNT],
                           uint32_t duration_frames, brume_error *error);

/* See brume_bvol_description. */
void brume_bvol_writer_set_velocity_length(brume_bvol_writer *writer, float length);

/* Ends the file, which needs at least one frame. */
bool brume_bvol_writer_finish(brume_bvol_writer *writer, brume_error *error);
