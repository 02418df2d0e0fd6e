/* The device's copy of a world's fields and occluders, kept in step with its snapshots. */
#pragma once

#include "render/occlusion/occlusion_layout.h"
#include "render/scene/movements.h"
#include "render/shared/frame.h"
#include "render/shared/table.h"

typedef struct brume_resident_field {
    uint64_t serial; /* 0 if the slot is free */
    brume_storage *table;
} brume_resident_field;

/* Zeroed, it is empty. */
typedef struct brume_gpu_occluders {
    uint32_t revision;
    brume_movements movements; /* where they came, went or moved */
    BRUME_ARRAY(brume_box) bounds;
    BRUME_ARRAY(brume_resident_field) residents;
    brume_table occluders, fields;
    brume_storage *atlas;
    brume_vec3 atlas_scale;
    uint32_t used_bricks, brick_capacity; /* those of fields that have gone still count as used */
    uint32_t count;
    brume_inputs inputs; /* of the latest frame, for fields.glsl */
} brume_gpu_occluders;

/* Declares no pass, so that it can come with all else that may fail. */
bool brume_occluders_check(const brume_snapshot *snapshot, brume_error *error);
void brume_occluders_update(brume_gpu_occluders *occluders, const brume_frame *frame);
void brume_occluders_free(brume_gpu_occluders *occluders);
