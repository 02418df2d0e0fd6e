#include "cube.h"

#include "check.h"

brume_mesh cube_create(brume_context *context, const brume_material_desc *look) {
    static const uint32_t indices[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    float positions[3 * 8];
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 0; axis < 3; axis++)
            positions[3 * corner + axis] = corner >> axis & 1 ? 0.5F : -0.5F;
    brume_part_desc *part = SIZED(part_desc, .vertex_count = 8, .positions = positions,
                                  .index_count = COUNT(indices), .indices = indices);
    check(brume_material_create(context, look, &part->material));
    brume_mesh mesh;
    check(brume_mesh_create(context, SIZED(mesh_desc, .parts = part, .part_count = 1), &mesh));
    return mesh;
}
