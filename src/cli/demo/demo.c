#include "cli/demo/demo.h"

brume_result demo_build(brume_context *context) {
    static const float corners[] = {-9, 0, -9, -9, 0, 9, 9, 0, 9, 9, 0, -9};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    brume_part_desc quay = {.struct_size = sizeof quay,
                            .vertex_count = 4,
                            .index_count = 6,
                            .indices = indices,
                            .positions = corners};
    brume_mesh_desc mesh = {
        .struct_size = sizeof mesh, .label = "quay", .parts = &quay, .part_count = 1};
    brume_instance_desc desc = {.struct_size = sizeof desc};
    brume_instance instance;
    brume_result result = brume_mesh_create(context, &mesh, &desc.mesh);
    return result == BRUME_OK ? brume_instance_create(context, &desc, &instance) : result;
}
