/* Writing glTF files in tests. Link brume_test_gltf.
 *
 * JSON is given as a printf format in which ' stands for ". Whatever adds to a list gives the new
 * entry's index. */
#pragma once

#include "base/bytes.h"
#include "support/support.h"

#include <jansson.h>

enum {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE = 5121,
    GLTF_SHORT = 5122,
    GLTF_UNSIGNED_SHORT = 5123,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126
};

typedef struct gltf_writer {
    json_t *root;
    brume_writer buffer;
} gltf_writer;

/* A file with no "scenes" shows all its nodes. */
gltf_writer gltf_begin(void);

/* Appends an object to a list such as "nodes". */
int gltf_add(gltf_writer *gltf, const char *list, const char *format, ...) BRUME_PRINTF(3);
/* Merges an object into the root. */
void gltf_set(gltf_writer *gltf, const char *format, ...) BRUME_PRINTF(2);

/* Gives the bytes' offset in the buffer. */
size_t gltf_add_bytes(gltf_writer *gltf, brume_bytes bytes);
/* A stride of 0 is left out. */
int gltf_add_view(gltf_writer *gltf, brume_bytes bytes, int stride);
/* Tightly packed. `type` is "SCALAR", "VEC2", "VEC3", "VEC4" or "MAT4". */
int gltf_add_accessor(gltf_writer *gltf, const char *type, int component_type, bool normalized,
                      brume_bytes bytes);

#define GLTF_FLOATS(gltf, type, ...)                                                               \
    gltf_add_accessor(gltf, type, GLTF_FLOAT, false, BRUME_BYTES(((const float[]){__VA_ARGS__})))

/* Meshes from -1 to 1, with normals and UVs. The quad faces +Z, and its top left corner has the UV
 * (0, 0). A material of -1 is none. */
int gltf_add_quad(gltf_writer *gltf, int material);
int gltf_add_cube(gltf_writer *gltf, int material);

/* Writes a scratch file and ends the writer. A name that ends in .glb gives GLB; otherwise the
 * buffer goes beside it, with .bin added to the name. */
test_path gltf_save(gltf_writer *gltf, const char *name);
