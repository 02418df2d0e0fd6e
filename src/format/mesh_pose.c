/* A skinned vertex is a convex blend of where its joints take it, so it stays inside the union of
 * the joints' moved boxes. */
#include "format/mesh.h"

static brume_box bound_morph_offsets(const brume_mesh_data *mesh, const float *weights) {
    brume_box sum = {0};
    for (uint32_t target = 0; weights && target < mesh->morph_count; target++) {
        const brume_box box = mesh->morph_bounds[target];
        const double weight = weights[target];
        sum.min =
            brume_dvec3_add(sum.min, brume_dvec3_scale(weight < 0 ? box.max : box.min, weight));
        sum.max =
            brume_dvec3_add(sum.max, brume_dvec3_scale(weight < 0 ? box.min : box.max, weight));
    }
    return sum;
}

brume_affine brume_matrix_widen(const brume_matrix *matrix) {
    brume_affine affine;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            affine.rows[row][column] = matrix->rows[row].raw[column];
    return affine;
}

/* Shaders deform in single precision. */
static brume_box allow_for_rounding(brume_box box) {
    const double reach = fmax(brume_dvec3_length(box.min), brume_dvec3_length(box.max));
    const brume_dvec3 margin = brume_dvec3_scale((brume_dvec3){{1, 1, 1}}, 8 * FLT_EPSILON * reach);
    return (brume_box){brume_dvec3_subtract(box.min, margin), brume_dvec3_add(box.max, margin)};
}

brume_box brume_mesh_posed_bounds(const brume_mesh_data *mesh, const brume_matrix *mesh_from_bind,
                                  const float *morph_weights) {
    const brume_box offsets = bound_morph_offsets(mesh, morph_weights);
    brume_box bounds = brume_box_empty();
    for (uint32_t joint = 0; joint <= mesh->joint_count; joint++) {
        brume_box box = mesh->joint_bounds[joint];
        if (brume_box_is_empty(box))
            continue;
        box.min = brume_dvec3_add(box.min, offsets.min);
        box.max = brume_dvec3_add(box.max, offsets.max);
        if (mesh_from_bind && joint < mesh->joint_count) {
            const brume_affine affine = brume_matrix_widen(&mesh_from_bind[joint]);
            box = brume_affine_box(&affine, box);
        }
        bounds = brume_box_union(bounds, box);
    }
    return brume_box_is_empty(bounds) ? bounds : allow_for_rounding(bounds);
}
