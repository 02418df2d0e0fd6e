/* Boxes of cells, which lie along x first, then y. */
#ifndef BRUME_LATTICE_GLSL
#define BRUME_LATTICE_GLSL

#include "render/fluid/solver_layout.h"
#include "render/shared/math.glsl"

uint count_of(ivec3 counts) {
    return uint(counts.x * counts.y * counts.z);
}

uint index_of(ivec3 counts, ivec3 cell) {
    return uint(cell.x + counts.x * (cell.y + counts.y * cell.z));
}

ivec3 cell_of(ivec3 counts, uint index) {
    uint row = index / uint(counts.x);
    return ivec3(index % uint(counts.x), row % uint(counts.y), row / uint(counts.y));
}

bool is_within(ivec3 counts, ivec3 cell) {
    return all(lessThan(uvec3(cell), uvec3(counts)));
}

ivec3 unit_along(int axis) {
    return ivec3(equal(ivec3(axis), ivec3(0, 1, 2)));
}

ivec3 corner_of(int corner) {
    return ivec3(corner & 1, (corner >> 1) & 1, corner >> 2);
}

float corner_weight(int corner, vec3 blend) {
    vec3 weights = mix(1.0 - blend, blend, vec3(corner_of(corner)));
    return weights.x * weights.y * weights.z;
}

/* Sides are in the order of brume_side. */
ivec3 across_side(int side) {
    return unit_along(side / 2) * (side % 2 * 2 - 1);
}

/* A cell's word says how open each side is, in 5 bits. */
const uint WIDE_OPEN = 16u;

uint opening_of(uint word, int side) {
    return (word >> (5 * side)) & 31u;
}

#endif
