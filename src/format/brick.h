/* One component of one brick, as volume.h lays it out. */
#pragma once

#include "base/error.h"
#include "base/half.h"
#include "format/volume.h"

enum {
    BRUME_BRICK_SPAN = 4, /* voxels along a cell */
    BRUME_BRICK_SIDE = 5, /* samples along a brick */
    BRUME_BRICK_SAMPLES = 125,
    BRUME_BRICK_SLOTS = 128, /* with the unused ones that fill its last word */
    BRUME_BRICK_MAX_WORDS = 3 * (1 + 4 * 8),
};

static inline bool brume_brick_bits_are_valid(uint32_t bits) {
    return bits == 2 || bits == 4 || bits == 8;
}

static inline uint32_t brume_brick_top_level(uint32_t bits) {
    return (1u << bits) - 1;
}

static inline uint32_t brume_brick_slot(uint32_t x, uint32_t y, uint32_t z) {
    return x + BRUME_BRICK_SIDE * (y + BRUME_BRICK_SIDE * z);
}

/* The range word, which the samples follow. */
static inline uint32_t *brume_brick_at(const brume_brick_grid *grid, uint32_t brick,
                                       uint32_t component) {
    return grid->bricks +
           ((size_t)brick * grid->component_count + component) * (1 + 4 * grid->bits);
}

static inline uint32_t brume_brick_level(const uint32_t *brick, uint32_t bits, uint32_t slot) {
    return brick[1 + slot * bits / 32] >> slot * bits % 32 & brume_brick_top_level(bits);
}

/* The range's ends, before the grid's value_scale. */
static inline float brume_brick_minimum(uint32_t range) {
    return brume_half_to_float((uint16_t)range);
}

static inline float brume_brick_maximum(uint32_t range) {
    return brume_half_to_float((uint16_t)(range >> 16));
}

static inline size_t brume_cell_index(brume_uvec3 counts, brume_uvec3 cell) {
    return cell.x + (size_t)counts.x * (cell.y + (size_t)counts.y * cell.z);
}

static inline brume_uvec3 brume_cell_at(brume_uvec3 counts, uint32_t index) {
    return (brume_uvec3){
        {index % counts.x, index / counts.x % counts.y, index / counts.x / counts.y}};
}

void brume_brick_pack(const uint8_t levels[BRUME_BRICK_SLOTS], uint32_t bits, uint32_t *brick);

/* Fills `occupancy` and `max_value` from the indices and the bricks. */
void brume_brick_grid_complete(brume_brick_grid *grid);

/* Fails, naming the limit, unless a grid of so many cells is within those of volume.h. */
bool brume_brick_grid_check_size(brume_uvec3 cell_counts, brume_error *error);
