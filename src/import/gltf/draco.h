/* The Draco decoder, which has no C API of its own. */
#pragma once

#include "import/gltf/components.h"

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct brume_draco_mesh brume_draco_mesh;

const char *brume_draco_version(void);

/* Null if the bytes are not a triangle mesh. */
brume_draco_mesh *brume_draco_decode(const void *data, size_t size);
void brume_draco_free(brume_draco_mesh *mesh);

size_t brume_draco_triangle_count(const brume_draco_mesh *mesh);
void brume_draco_copy_indices(const brume_draco_mesh *mesh, uint32_t *indices);

/* One element for each vertex, valid until the next call. False if there is no attribute with
 * this unique id, or glTF does not have its type. */
bool brume_draco_attribute(brume_draco_mesh *mesh, size_t id, brume_components *components);

#ifdef __cplusplus
}
#endif
