/* Building the fields of a shape in the test's own process, and reading them in the world. */
#pragma once

#include "format/field.h"
#include "mesh/shapes.h"
#include "world/occlusion/sizing.h"

/* Zero means a solid, single-sided mesh as it is. */
typedef struct field_recipe {
    const brume_affine *world_from_mesh;
    double resolution;
    brume_field_slot slot;
    bool is_double_sided;
    const brume_texture_data *texture; /* its UVs are the positions' x and y */
} field_recipe;

typedef struct test_fields {
    brume_writer bytes;
    brume_field_settings settings;
    brume_field_data items[BRUME_MAX_FIELDS_A_SOURCE];
    uint32_t count;
    brume_affine world_from_field, field_from_world;
    double scale, voxel_m; /* on average over the axes */
} test_fields;

/* Frees the shape. The result lasts until the next call. */
const test_fields *build_fields(test_shape shape, field_recipe recipe);
/* In the first field. */
double distance_m(const test_fields *fields, double x, double y, double z);

void add_box_at(test_shape *shape, brume_vec3 center, brume_vec3 half_size);
void turn_inside_out(test_shape *shape);
double box_distance(brume_dvec3 point, brume_vec3 center, brume_vec3 half_size);

int run_sign_tests(void);
int run_soft_tests(void);
