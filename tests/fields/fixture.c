#include "fixture.h"

#include "transcode/field/transcode_field.h"

#include <math.h>

static bool append(void *user, brume_bytes bytes, brume_error *error) {
    (void)error;
    brume_write_bytes(user, bytes.data, bytes.size);
    return true;
}

static test_mesh encode_with_uvs(const test_shape *shape) {
    brume_vec2 *uvs = brume_allocate(shape->count, sizeof *uvs);
    for (size_t index = 0; index < shape->count; index++)
        uvs[index] = glms_vec2(shape->items[index]);
    brume_part_source part = shape_part(shape);
    part.uvs[0] = uvs->raw;
    const test_mesh mesh = encode_parts(&part, 1, 0);
    free(uvs);
    return mesh;
}

static brume_writer pack(const brume_mesh_data *mesh, field_recipe recipe,
                         const brume_field_settings *settings) {
    brume_material_data material = brume_material_default();
    material.flags = recipe.is_double_sided ? BRUME_MATERIAL_DOUBLE_SIDED : 0;
    const brume_descriptor_slot look = brume_descriptor_slot_of(&material, recipe.texture);
    const brume_part_input part = {.mesh = mesh, .group_from_source = brume_affine_identity()};
    brume_writer descriptor_bytes = {0}, input = {0};
    const brume_descriptor descriptor = brume_descriptor_encode(
        &(brume_descriptor_input){&part, &look, 1}, &descriptor_bytes, &(uint32_t){0});
    recipe.slot.role = BRUME_MAX(recipe.slot.role, BRUME_ROLE_SOLID);
    brume_field_source_pack(settings, &recipe.slot, &descriptor,
                            &(brume_group_assets){&mesh, &recipe.texture}, &input);
    free(descriptor_bytes.items);
    return input;
}

static void transcode(brume_writer input, test_fields *fields) {
    brume_error error;
    brume_writer row = {0};
    const brume_transcode_job job = {
        .input = brume_writer_bytes(&input), .write = append, .user = &row};
    assert_succeeds(brume_transcode_field(&job, &error), error);
    uint32_t size;
    const void *piece =
        brume_read_array(&(brume_reader){.bytes = brume_writer_bytes(&row)}, 1, &size);
    fields->bytes.count = 0;
    brume_write_bytes(&fields->bytes, piece, size);
    assert_succeeds(brume_fields_decode(brume_writer_bytes(&fields->bytes), fields->items,
                                        &fields->count, &error),
                    error);
    free(row.items);
    free(input.items);
}

const test_fields *build_fields(test_shape shape, field_recipe recipe) {
    static test_fields fields;
    const test_mesh mesh = encode_with_uvs(&shape);
    const brume_affine placed =
        recipe.world_from_mesh ? *recipe.world_from_mesh : brume_affine_identity();
    const brume_sizing sizing = {.bounds = brume_mesh_source_bounds(&mesh.data),
                                 .resolution = recipe.resolution > 0 ? recipe.resolution : 1};
    assert_true(brume_sizing_choose(&sizing, &placed, &fields.settings));
    assert_true(brume_sizing_place(&fields.settings, &placed, &fields.world_from_field));
    assert_true(brume_affine_invert(&fields.world_from_field, &fields.field_from_world));
    transcode(pack(&mesh.data, recipe, &fields.settings), &fields);
    fields.scale = cbrt(fabs(brume_affine_determinant(&fields.world_from_field)));
    fields.voxel_m = fields.scale * fields.items->voxel;
    free(mesh.bytes.items);
    free(shape.items);
    return &fields;
}

double distance_m(const test_fields *fields, double x, double y, double z) {
    const brume_dvec3 point =
        brume_affine_point(&fields->field_from_world, (brume_dvec3){{x, y, z}});
    return fields->scale * brume_field_distance(fields->items, point);
}

void add_box_at(test_shape *shape, brume_vec3 center, brume_vec3 half_size) {
    const size_t first = shape->count;
    add_cube(shape, 1);
    for (size_t index = first; index < shape->count; index++)
        shape->items[index] = glms_vec3_muladd(shape->items[index], half_size, center);
}

void turn_inside_out(test_shape *shape) {
    for (size_t index = 0; index < shape->count; index += 3) {
        const brume_vec3 first = shape->items[index];
        shape->items[index] = shape->items[index + 1];
        shape->items[index + 1] = first;
    }
}

double box_distance(brume_dvec3 point, brume_vec3 center, brume_vec3 half_size) {
    brume_dvec3 outside;
    double nearest = -INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const double past = fabs(point.raw[axis] - center.raw[axis]) - half_size.raw[axis];
        outside.raw[axis] = fmax(past, 0);
        nearest = fmax(nearest, past);
    }
    return brume_dvec3_length(outside) + fmin(nearest, 0);
}
