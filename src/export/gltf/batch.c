#include "export/gltf/batch.h"

#include "world/serials.h"

#include <meshoptimizer.h>

enum {
    MOST_CORNERS = UINT16_MAX /* the index 65,535 would restart a strip */
};

static bool has_normal(const brume_mesh_data *mesh, uint32_t vertex) {
    return mesh->vertices[vertex].normal != BRUME_NO_DIRECTION;
}

static bool any_has_normal(const brume_mesh_data *mesh, const uint32_t *triangles, size_t count) {
    for (size_t index = 0; index < 3 * count; index++)
        if (has_normal(mesh, mesh->triangles[triangles[index / 3]].raw[index % 3]))
            return true;
    return false;
}

static void add_corner(brume_glb_batch *batch, brume_serials *seen, brume_glb_corner corner) {
    const brume_mesh_data *mesh = batch->mesh;
    const bool is_flat = batch->has_normals && !has_normal(mesh, corner.vertex);
    const uint64_t sharers = is_flat ? corner.triangle : mesh->triangles[corner.triangle].w;
    const uint32_t index = brume_serials_index(seen, (sharers << 32 | corner.vertex) + 1);
    if (index == batch->corners.count)
        brume_array_push(&batch->corners, corner);
    brume_array_push(&batch->indices, index);
}

brume_glb_batch brume_glb_batch_gather(const brume_mesh_data *mesh, const uint32_t *triangles,
                                       size_t count) {
    brume_glb_batch batch = {.mesh = mesh, .has_normals = any_has_normal(mesh, triangles, count)};
    brume_serials seen = {0};
    for (size_t index = 0; index < count && batch.corners.count + 3 <= MOST_CORNERS; index++)
        for (int corner = 0; corner < 3; corner++)
            add_corner(&batch, &seen,
                       (brume_glb_corner){mesh->triangles[triangles[index]].raw[corner],
                                          triangles[index]});
    brume_serials_clear(&seen);
    meshopt_optimizeVertexCache(batch.indices.items, batch.indices.items, batch.indices.count,
                                batch.corners.count);
    meshopt_optimizeVertexFetch(batch.corners.items, batch.indices.items, batch.indices.count,
                                batch.corners.items, batch.corners.count, sizeof(brume_glb_corner));
    return batch;
}

void brume_glb_batch_free(brume_glb_batch *batch) {
    free(batch->corners.items);
    free(batch->indices.items);
}
