#include "format/brick_predictor.h"

#include "base/memory.h"

#include <string.h>

enum {
    RESIDUAL_COUNT = 64,
    ROW = BRUME_BRICK_SIDE,
    SLICE = ROW * ROW
};

/* The arithmetic is exact, in units of the smallest half float. */
static int64_t units(float half) {
    return (int64_t)(half * 0x1p24f);
}

/* Takes the levels of another brick to the nearest ones of this one. */
typedef struct level_map {
    const uint32_t *source; /* null for an empty cell, whose samples are 0 */
    int64_t offset, slope, divisor;
} level_map;

static level_map map_from_neighbour(const brume_brick_grid *grid, brume_uvec3 cell,
                                    uint32_t component, uint32_t axes, uint32_t range) {
    bool inside = true;
    for (int axis = 0; axis < 3; axis++)
        if (axes >> axis & 1)
            inside &= cell.raw[axis]-- > 0;
    const uint32_t index =
        inside ? grid->indices[brume_cell_index(grid->cell_counts, cell)] : BRUME_NONE;
    const uint32_t *source = index == BRUME_NONE ? NULL : brume_brick_at(grid, index, component);
    const uint32_t source_range = source ? *source : 0;
    const int64_t minimum = units(brume_brick_minimum(range));
    const int64_t width = units(brume_brick_maximum(range)) - minimum;
    const int64_t source_minimum = units(brume_brick_minimum(source_range));
    if (width == 0)
        return (level_map){.divisor = 1};
    return (level_map){
        .source = source,
        .offset = 2 * (source_minimum - minimum) * brume_brick_top_level(grid->bits) + width,
        .slope = 2 * (units(brume_brick_maximum(source_range)) - source_minimum),
        .divisor = 2 * width,
    };
}

static uint32_t map_level(const level_map *map, uint32_t level, uint32_t top) {
    const int64_t scaled = map->offset + map->slope * level;
    const int64_t clamped = BRUME_MIN(BRUME_MAX(scaled, 0), map->divisor * top);
    /* Both are below 2^53, so this truncates to the integer quotient, and sooner. */
    return (uint32_t)((double)clamped / (double)map->divisor);
}

/* The border's slots in the order of their residuals, and their predicted levels. */
typedef struct border_prediction {
    uint8_t slots[RESIDUAL_COUNT], levels[RESIDUAL_COUNT];
    uint32_t count;
} border_prediction;

static void predict_border(const brume_brick_grid *grid, brume_uvec3 cell, uint32_t component,
                           uint32_t range, border_prediction *border) {
    const uint32_t bits = grid->bits, top = brume_brick_top_level(bits);
    uint32_t count = 0;
    /* `axes` are those along which a sample is at 0: the faces, edges and corner in turn. */
    for (uint32_t axes = 1; axes < 8; axes++) {
        const level_map map = map_from_neighbour(grid, cell, component, axes, range);
        const uint32_t x0 = axes & 1, y0 = axes >> 1 & 1, z0 = axes >> 2;
        const uint32_t across = BRUME_BRICK_SPAN * brume_brick_slot(x0, y0, z0);
        for (uint32_t z = !z0; z <= (z0 ? 0 : BRUME_BRICK_SPAN); z++) {
            for (uint32_t y = !y0; y <= (y0 ? 0 : BRUME_BRICK_SPAN); y++) {
                for (uint32_t x = !x0; x <= (x0 ? 0 : BRUME_BRICK_SPAN); x++) {
                    const uint32_t slot = brume_brick_slot(x, y, z);
                    const uint32_t level =
                        map.source ? brume_brick_level(map.source, bits, slot + across) : 0;
                    border->slots[count] = (uint8_t)slot;
                    border->levels[count++] = (uint8_t)map_level(&map, level, top);
                }
            }
        }
    }
    border->count = count;
}

static uint32_t body_slot(uint32_t index) {
    return brume_brick_slot(1 + index % 4, 1 + index / 4 % 4, 1 + index / 16);
}

/* Lorenzo's predictor (Ibarria et al. 2003), damped: it is still exact for a linear field, and
 * amplifies the rounding of its inputs less. */
static uint32_t predict_body(const uint8_t *sample, uint32_t top) {
    const int faces = sample[-1] + sample[-ROW] + sample[-SLICE];
    const int edges = sample[-1 - ROW] + sample[-1 - SLICE] + sample[-ROW - SLICE];
    const int scaled = 3 * faces - 2 * edges + sample[-1 - ROW - SLICE] + 2;
    return BRUME_MIN((uint32_t)BRUME_MAX(scaled, 0) / 4, top);
}

static void put_residual(uint8_t *bytes, uint32_t bits, uint32_t index, uint32_t residual) {
    bytes[index * bits / 8] |=
        (uint8_t)((residual & brume_brick_top_level(bits)) << index * bits % 8);
}

/* The bits above the residual's own are left in. */
static uint32_t get_residual(const uint8_t *bytes, uint32_t bits, uint32_t index) {
    return bytes[index * bits / 8] >> index * bits % 8;
}

static uint32_t *brick_in_cell(const brume_brick_grid *grid, brume_uvec3 cell, uint32_t component) {
    return brume_brick_at(grid, grid->indices[brume_cell_index(grid->cell_counts, cell)],
                          component);
}

void brume_brick_subtract_prediction(const brume_brick_grid *grid, brume_uvec3 cell,
                                     uint32_t component, brume_brick_residuals residuals) {
    const uint32_t *brick = brick_in_cell(grid, cell, component);
    const uint32_t bits = grid->bits, top = brume_brick_top_level(bits);
    uint8_t levels[BRUME_BRICK_SAMPLES];
    for (uint32_t slot = 0; slot < BRUME_BRICK_SAMPLES; slot++)
        levels[slot] = (uint8_t)brume_brick_level(brick, bits, slot);
    memset(residuals.border, 0, 8 * bits);
    memset(residuals.body, 0, 8 * bits);
    border_prediction border;
    predict_border(grid, cell, component, *brick, &border);
    for (uint32_t i = 0; i < border.count; i++)
        put_residual(residuals.border, bits, i, levels[border.slots[i]] - border.levels[i]);
    for (uint32_t i = 0; i < RESIDUAL_COUNT; i++) {
        const uint8_t *sample = &levels[body_slot(i)];
        put_residual(residuals.body, bits, i, *sample - predict_body(sample, top));
    }
}

void brume_brick_restore(const brume_brick_grid *grid, brume_uvec3 cell, uint32_t component,
                         brume_brick_residuals residuals) {
    uint32_t *brick = brick_in_cell(grid, cell, component);
    const uint32_t bits = grid->bits, top = brume_brick_top_level(bits);
    uint8_t levels[BRUME_BRICK_SLOTS] = {0};
    border_prediction border;
    predict_border(grid, cell, component, *brick, &border);
    for (uint32_t i = 0; i < border.count; i++)
        levels[border.slots[i]] =
            (uint8_t)((border.levels[i] + get_residual(residuals.border, bits, i)) & top);
    for (uint32_t i = 0; i < RESIDUAL_COUNT; i++) {
        uint8_t *sample = &levels[body_slot(i)];
        *sample =
            (uint8_t)((predict_body(sample, top) + get_residual(residuals.body, bits, i)) & top);
    }
    brume_brick_pack(levels, bits, brick);
}
