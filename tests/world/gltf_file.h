/* Small glTF files. Accessors are numbered in the order in which they are added. */
#pragma once

#include "base/bytes.h"
#include "support/support.h"

#include <jansson.h>

typedef struct gltf_file {
    brume_writer buffer;
    json_t *views, *accessors;
} gltf_file;

/* Its accessor 0 holds the corners (0, 0, 0), (1, 0, 0) and (0, 1, 0). */
gltf_file gltf_file_begin(void);

/* `width` is 1, 3, 4 or 16. */
void gltf_file_add_floats(gltf_file *file, size_t width, const float *values, size_t value_count);
#define ADD_FLOATS(file, width, ...)                                                               \
    gltf_file_add_floats((file), (width), (const float[]){__VA_ARGS__},                            \
                         sizeof((const float[]){__VA_ARGS__}) / (sizeof(float)))
/* Four for each of the three corners. */
void gltf_file_add_joints(gltf_file *file, const uint8_t joints[12]);

/* `members` is the rest of the JSON object, with ' for ". Unless it has its own, there is one mesh
 * of that triangle, and one scene with node 0. */
test_path gltf_file_save(gltf_file *file, const char *name, const char *members);
