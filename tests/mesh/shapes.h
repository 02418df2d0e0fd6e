/* Generated triangles, and their runtime form. */
#pragma once

#include "format/mesh.h"
#include "support/support.h"

/* Three corners a triangle, with no indices. Free `items`. */
typedef BRUME_ARRAY(brume_vec3) test_shape;

/* Between -1 and 1 on each axis. */
brume_vec3 random_point(uint64_t *random);

void add_triangle(test_shape *shape, brume_vec3 a, brume_vec3 b, brume_vec3 c);
/* A parallelogram of `cells` by `cells` pairs of triangles. */
void add_grid(test_shape *shape, brume_vec3 corner, brume_vec3 across, brume_vec3 up, int cells);
/* A closed cube from -1 to 1, facing out. With `cells` a power of two, its faces meet exactly. */
void add_cube(test_shape *shape, int cells);
/* Of radius 1, with twice as many segments as rings. */
void add_sphere(test_shape *shape, int rings);
/* Separate triangles with their first corner in that cube, and the others up to `size` away. */
void add_soup(test_shape *shape, int count, float size, uint64_t *random);

brume_part_source shape_part(const test_shape *shape);

/* Free `bytes.items`. */
typedef struct test_mesh {
    brume_writer bytes;
    brume_mesh_data data;
} test_mesh;

test_mesh encode_parts(const brume_part_source *parts, uint32_t part_count, uint32_t morph_count);
test_mesh encode_shape(const test_shape *shape);

brume_dvec3 widen_point(brume_vec3 point);
/* The inverse of the packing that mesh_layout.h describes. */
brume_vec3 unpack_direction(uint32_t packed);
