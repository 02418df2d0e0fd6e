#include "render/scene/meshes.h"

#include "render/shared/convert.h"

void brume_geometry_set_bounds(brume_gpu_geometry *geometry, brume_box bounds_mesh) {
    geometry->center_mesh = brume_vec3_from(brume_box_center(bounds_mesh));
    geometry->half_size_mesh = brume_vec3_from(brume_dvec3_scale(brume_box_size(bounds_mesh), 0.5));
}

void brume_resident_mesh_upload(brume_resident_mesh *resident, brume_gpu *gpu,
                                const brume_mesh_data *mesh) {
    brume_gpu_geometry *geometry = &resident->geometry;
    const size_t vertex_count = mesh->vertex_count;
    const brume_bundle_part parts[] = {
        BRUME_BUNDLE_PART(geometry->positions, mesh->positions, vertex_count),
        BRUME_BUNDLE_PART(geometry->vertices, mesh->vertices, vertex_count),
        BRUME_BUNDLE_PART(geometry->vertex_extras, mesh->vertex_extras, vertex_count),
        BRUME_BUNDLE_PART(geometry->triangles, mesh->triangles, mesh->triangle_count),
        BRUME_BUNDLE_PART(geometry->clusters, mesh->clusters, mesh->cluster_count),
        BRUME_BUNDLE_PART(geometry->cluster_vertices, mesh->cluster_vertices,
                          mesh->cluster_vertex_count),
        BRUME_BUNDLE_PART(geometry->cluster_triangles, mesh->cluster_triangles,
                          mesh->triangle_count),
        BRUME_BUNDLE_PART(geometry->nodes, mesh->bvh_nodes, mesh->bvh_node_count),
        BRUME_BUNDLE_PART(geometry->leaves, mesh->bvh_leaves, mesh->bvh_leaf_count),
        BRUME_BUNDLE_PART(resident->influences, mesh->influences,
                          vertex_count * mesh->influence_count),
        BRUME_BUNDLE_PART(resident->morph_starts, mesh->morph_starts, vertex_count + 1),
        BRUME_BUNDLE_PART(resident->morph_offsets, mesh->morph_offsets, mesh->morph_offset_count),
    };
    resident->storage = brume_bundle_upload(gpu, parts, BRUME_COUNT(parts));
    geometry->previous_positions = geometry->positions;
    geometry->cluster_count = mesh->cluster_count;
    brume_geometry_set_bounds(geometry, mesh->bounds);
}

void brume_resident_mesh_release(void *resident) {
    brume_storage_destroy(((brume_resident_mesh *)resident)->storage);
}
