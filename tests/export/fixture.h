/* Slimming generated models, and reading the results back through Brume's own importer. */
#pragma once

#include "api/fixture.h"
#include "store/store.h"
#include "world/layout.h"

/* A closed, bumpy ball of radius about 1, with 4 * rings * (rings - 1) triangles. With `morphs` it
 * has one target, which doubles its height. */
int add_ball(gltf_writer *gltf, int rings, int material, bool morphs);

/* Writes one level, and gives its path. */
test_path slim_to(const char *input, uint64_t triangle_count);
/* The same with every triangle, hidden or not. */
test_path slim_whole(const char *input);
/* Gives the table, which lasts until the next call. */
const json_t *slim_with(brume_slim_desc desc);

typedef struct opened_model {
    brume_fetch *fetch;
    brume_model_data data;
    brume_layout layout;
} opened_model;

opened_model *open_model(const char *path);
void close_model(opened_model *model);
uint64_t count_triangles(const char *path);

/* The JSON of a GLB file, for the caller to release. */
json_t *read_glb(const char *path);
size_t count_of(const json_t *owner, const char *list);
const json_t *entry_of(const json_t *owner, const char *list, size_t index);
double number_of(const json_t *owner, const char *key);

typedef struct posed_triangle {
    brume_dvec3 center, normal; /* the normal points to the front, and its length is the area */
    brume_vec4 color;           /* the material's, times the first vertex's */
} posed_triangle;

typedef BRUME_ARRAY(posed_triangle) posed_triangles;

posed_triangles pose_model(const char *path, double seconds);
/* Both files have the same triangles at that time, facing the same way, in the same colours. */
void assert_same_pose(const char *source, const char *result, double seconds, double tolerance);

/* Each runs its tests, and gives the number that failed. */
int run_motion_tests(void);
int run_level_tests(void);
