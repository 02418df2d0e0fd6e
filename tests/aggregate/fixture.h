/* Generated groups, their aggregates, and small pictures of their levels. */
#pragma once

#include "format/aggregate.h"
#include "format/group_assets.h"
#include "mesh/shapes.h"

#define VEC3(x, y, z) ((brume_vec3){{(x), (y), (z)}})

enum {
    MOST_PARTS = 8,
    PICTURE_SIDE = 128
};

typedef struct test_part {
    brume_part_source source;
    uint32_t state; /* brume_slot_state bits */
    brume_part_motion motion;
    brume_vec3 offset, scale; /* a scale of zero stands for 1 */
    const brume_texture_data *texture;
} test_part;

/* Free `input.items`. */
typedef struct test_group {
    brume_writer input;
    uint32_t slots[MOST_PARTS], bones[MOST_PARTS]; /* of each part, in the order given */
} test_group;

typedef struct test_aggregate {
    test_group group;
    brume_writer bytes;
    brume_aggregate_table table;
    brume_mesh_data levels[BRUME_AGGREGATE_MAX_LEVELS];
} test_aggregate;

test_group pack_group(const test_part *parts, uint32_t part_count);
/* Appends to `result`. */
bool transcode_group(brume_bytes input, const char *settings_json, brume_writer *result,
                     brume_error *error);
/* Also checks the table and every level as the run time does. */
test_aggregate build_aggregate(const test_part *parts, uint32_t part_count,
                               brume_aggregate_settings settings);
test_aggregate build_shape(const test_shape *shape, uint32_t state,
                           brume_aggregate_settings settings);
void free_aggregate(test_aggregate *aggregate);

uint32_t count_slot_triangles(const brume_mesh_data *mesh, uint32_t slot);
brume_vec3 vertex_position(const brume_mesh_data *mesh, uint32_t vertex);

/* From 0 to 1 in u and v, to a point. */
typedef brume_vec3 sheet_function(float u, float v);
/* Its corners' u and v go to `uvs`, as x and y, unless that is null. */
void add_sheet(test_shape *shape, sheet_function *function, int columns, int rows, test_shape *uvs);
/* The unit sphere, facing out and closed exactly. */
brume_vec3 sphere_point(float u, float v);

typedef struct test_pixel {
    bool is_covered;
    float z;
    brume_vec2 uv;
} test_pixel;

/* Looks down the z axis at x and y from -1 to 1, turned a little so that no edge follows a row. */
typedef struct test_picture {
    test_pixel pixels[PICTURE_SIDE * PICTURE_SIDE];
} test_picture;

/* The caller frees it. */
test_picture *new_picture(void);
brume_vec2 pixel_point(int pixel);
void draw_mesh(test_picture *picture, const brume_mesh_data *mesh, brume_vec3 offset);
double measure_coverage(const brume_mesh_data *mesh);

int run_detail_tests(void);
int run_hidden_tests(void);
