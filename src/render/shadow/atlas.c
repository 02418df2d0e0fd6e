#include "render/shadow/atlas.h"

#include "base/memory.h"

#include <string.h>

static size_t cells_in(uint32_t side) {
    return (size_t)(side / BRUME_ATLAS_LEAST_SIDE) * (side / BRUME_ATLAS_LEAST_SIDE);
}

/* The lowest bit is y's, so that the second square lies below the first. */
static brume_uvec2 corner_of(size_t cell) {
    brume_uvec2 corner = {{0, 0}};
    for (uint32_t bit = 0; cell >> bit; bit++)
        corner.raw[1 - bit % 2] += (cell >> bit & 1) * (BRUME_ATLAS_LEAST_SIDE << bit / 2);
    return corner;
}

static size_t cell_at(brume_uvec2 corner) {
    size_t cell = 0;
    for (uint32_t bit = 0; bit < 20; bit++)
        cell |= (size_t)(corner.raw[1 - bit % 2] / BRUME_ATLAS_LEAST_SIDE >> bit / 2 & 1) << bit;
    return cell;
}

void brume_atlas_reset(brume_atlas *atlas, uint32_t side) {
    free(atlas->taken);
    *atlas = (brume_atlas){side, side ? brume_allocate(2 * cells_in(side), sizeof(bool)) : NULL};
}

bool brume_atlas_take(brume_atlas *atlas, uint32_t side, brume_uvec2 *corner) {
    const size_t length = cells_in(side), total = 2 * cells_in(atlas->side);
    for (size_t first = 0; first < total; first += length) {
        const bool *unused = memchr(atlas->taken + first, false, total - first);
        if (!unused)
            return false;
        first = (size_t)(unused - atlas->taken) / length * length;
        if (memchr(atlas->taken + first, true, length))
            continue;
        memset(atlas->taken + first, true, length);
        *corner = corner_of(first);
        return true;
    }
    return false;
}

void brume_atlas_give_back(brume_atlas *atlas, uint32_t side, brume_uvec2 corner) {
    memset(atlas->taken + cell_at(corner), false, cells_in(side));
}
