#include "export/designs.h"

#include "export/numbering.h"
#include "export/sets.h"
#include "export/unpack.h"
#include "world/slim/partition.h"

#include <math.h>

typedef struct design_finder {
    brume_export_designs *designs;
    brume_serials seen_designs, seen_shapes;
} design_finder;

static double longest_axis(const brume_affine *affine) {
    double length = 0;
    for (int axis = 0; axis < 3; axis++)
        length = fmax(length, brume_dvec3_length(brume_affine_column(affine, axis)));
    return length;
}

/* What has no size at rest may be animated to its parent's. */
static double measure_scale(const brume_layout *layout, const brume_draw_set *set) {
    const brume_affine model_from_group = brume_set_model_from_group(layout, set);
    double scale = longest_axis(&model_from_group);
    for (uint32_t node = set->root; scale == 0 && node != BRUME_NONE;
         node = layout->model->nodes[node].parent)
        scale = longest_axis(&layout->model_from_node[node]);
    return scale > 0 && isfinite(scale) ? scale : 1;
}

static bool has_area(const brume_description *description) {
    for (uint32_t part = 0; part < description->descriptor.part_count; part++) {
        const brume_mesh_data *mesh = description->assets.meshes[part];
        for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++)
            if (brume_dvec3_length(brume_export_face_normal(mesh, triangle)) > 0)
                return true;
    }
    return false;
}

static brume_export_design measure_design(brume_description description,
                                          const brume_mesh_data *morphing) {
    brume_export_design design = {.description = description, .morphing = morphing};
    brume_box bounds = brume_box_empty();
    for (uint32_t part = 0; part < description.descriptor.part_count; part++) {
        const brume_mesh_data *mesh = description.assets.meshes[part];
        const brume_affine rest = brume_rest_pose_matrix(&description.descriptor.parts[part].rest);
        bounds = brume_box_union(bounds, brume_affine_box(&rest, brume_mesh_source_bounds(mesh)));
        design.triangle_count += mesh->triangle_count;
    }
    if (!has_area(&description))
        design.triangle_count = 0;
    design.size = brume_dvec3_length(brume_box_size(bounds));
    return design;
}

/* Takes over the description. A group that can show nothing is left out. */
static void add_copy(design_finder *finder, const brume_draw_set *set,
                     brume_description description, const brume_mesh_data *morphing) {
    if (!morphing && !has_area(&description)) {
        brume_description_free(&description);
        return;
    }
    brume_export_designs *designs = finder->designs;
    const brume_export_copy copy = {set->root, set->root_from_group,
                                    brume_allocate(set->draw_count, sizeof(uint32_t)),
                                    measure_scale(designs->layout, set)};
    for (uint32_t part = 0; part < set->draw_count; part++)
        copy.draws[part] = set->draws[description.order[part]];
    const brume_hash key[] = {description.descriptor.address,
                              morphing ? morphing->hash : (brume_hash){{0}}};
    const uint32_t index = brume_export_number(&finder->seen_designs, BRUME_BYTES(key), 0);
    if (index == designs->count)
        brume_array_push(designs, measure_design(description, morphing));
    else
        brume_description_free(&description);
    brume_array_push(&designs->items[index].copies, copy);
    designs->copy_count++;
}

static void add_set(void *user, const brume_draw_set *set) {
    design_finder *finder = user;
    add_copy(finder, set, brume_describe_set(finder->designs->layout, set), NULL);
}

/* Null after a failure. */
static const brume_mesh_data *find_rest_shape(design_finder *finder, const brume_draw *draw,
                                              brume_error *error) {
    brume_export_designs *designs = finder->designs;
    const brume_model_data *model = designs->layout->model;
    const brume_mesh_data *mesh = &model->meshes[draw->mesh].data;
    if (mesh->morph_count == 0)
        return mesh;
    const float *weights = model->weights + model->nodes[draw->node].first_weight;
    const brume_bytes key = {weights, mesh->morph_count * sizeof *weights};
    const uint32_t index = brume_export_number(&finder->seen_shapes, key, draw->mesh);
    if (index == designs->rest_shapes.count) {
        brume_rest_shape *shape = brume_rest_shape_create(mesh, weights, error);
        if (!shape)
            return NULL;
        brume_array_push(&designs->rest_shapes, shape);
    }
    return &designs->rest_shapes.items[index]->mesh;
}

/* In the mesh's own space, which exists even if the draw is flattened. */
static brume_description describe_alone(const brume_model_data *model, const brume_draw *draw,
                                        const brume_mesh_data *shape) {
    const uint32_t skin = model->nodes[draw->node].skin;
    brume_part_input part = {.mesh = shape, .group_from_source = brume_affine_identity()};
    if (skin != BRUME_NONE) {
        part.motion = BRUME_PART_SKINNED;
        part.joint_count = model->skins[skin].joint_count;
    }
    brume_describer describer = {0};
    brume_array_push(&describer.parts, part);
    const uint32_t *materials = model->part_materials + model->meshes[draw->mesh].first_part;
    for (uint32_t slot = 0; slot < shape->part_count; slot++) {
        const brume_bound_material material = brume_model_material(model, materials[slot]);
        brume_describer_add_material(&describer, &material);
    }
    return brume_describer_finish(&describer);
}

static bool add_alone(design_finder *finder, uint32_t index, brume_error *error) {
    const brume_model_data *model = finder->designs->layout->model;
    const brume_draw *draw = &finder->designs->layout->draws.items[index];
    const brume_mesh_data *mesh = &model->meshes[draw->mesh].data;
    const brume_mesh_data *shape = find_rest_shape(finder, draw, error);
    if (!shape)
        return false;
    brume_draw_set set = {draw->node, brume_affine_identity(), &index, 1};
    const uint32_t skin = model->nodes[draw->node].skin;
    if (skin != BRUME_NONE) {
        const brume_model_joint *joint = &model->joints[model->skins[skin].first_joint];
        set.root = joint->node;
        set.root_from_group = joint->joint_from_bind;
    } else if (draw->instance_matrix != BRUME_NONE) {
        set.root_from_group = model->matrices[draw->instance_matrix];
    }
    add_copy(finder, &set, describe_alone(model, draw, shape), shape == mesh ? NULL : mesh);
    return true;
}

static int compare_copies(const void *first, const void *second) {
    const brume_export_copy *a = first, *b = second;
    if (a->scale != b->scale)
        return a->scale > b->scale ? -1 : 1;
    return (a->draws[0] > b->draws[0]) - (a->draws[0] < b->draws[0]);
}

bool brume_export_designs_find(const brume_layout *layout, brume_export_designs *designs,
                               brume_error *error) {
    *designs = (brume_export_designs){.layout = layout};
    design_finder finder = {.designs = designs};
    brume_export_visit_sets(layout, add_set, &finder);
    bool succeeded = true;
    for (uint32_t draw = 0; succeeded && draw < layout->draws.count; draw++)
        if (!brume_draw_can_join(layout, &layout->draws.items[draw]))
            succeeded = add_alone(&finder, draw, error);
    for (size_t index = 0; index < designs->count; index++)
        qsort(designs->items[index].copies.items, designs->items[index].copies.count,
              sizeof(brume_export_copy), compare_copies);
    brume_serials_clear(&finder.seen_designs);
    brume_serials_clear(&finder.seen_shapes);
    return succeeded && (designs->count > 0 || brume_fail(error, BRUME_ERROR_UNSUPPORTED,
                                                          "it has no triangles to simplify"));
}

void brume_export_designs_free(brume_export_designs *designs) {
    for (size_t index = 0; index < designs->count; index++) {
        brume_export_design *design = &designs->items[index];
        for (size_t copy = 0; copy < design->copies.count; copy++)
            free(design->copies.items[copy].draws);
        free(design->copies.items);
        brume_description_free(&design->description);
    }
    for (size_t index = 0; index < designs->rest_shapes.count; index++)
        brume_rest_shape_destroy(designs->rest_shapes.items[index]);
    free(designs->rest_shapes.items);
    free(designs->items);
}
