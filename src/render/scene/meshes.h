/* Meshes on the device. */
#pragma once

#include "format/mesh.h"
#include "render/scene/scene_layout.h"
#include "render/shared/table.h"

typedef struct brume_resident_mesh {
    brume_storage *storage; /* null until it is uploaded */
    brume_gpu_geometry geometry;
    uint64_t influences, morph_starts, morph_offsets; /* addresses, or 0 */
} brume_resident_mesh;

void brume_resident_mesh_upload(brume_resident_mesh *resident, brume_gpu *gpu,
                                const brume_mesh_data *mesh);
void brume_resident_mesh_release(void *resident);

void brume_geometry_set_bounds(brume_gpu_geometry *geometry, brume_box bounds_mesh);
