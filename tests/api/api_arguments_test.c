/* Bad descriptors, and those of older and newer programs. None of it opens a device. */
#include "fixture.h"

#include <math.h>
#include <string.h>

static brume_mesh add_square(void) {
    const brume_part_desc part = square_part((brume_material){0});
    brume_mesh mesh;
    MUST(brume_mesh_create(context, SIZED(mesh_desc, .parts = &part, .part_count = 1), &mesh));
    return mesh;
}

static void nulls_are_refused_by_name(void **state) {
    (void)state;
    brume_light light = {7};
    REFUSED(brume_light_create(context, NULL, &light), BRUME_ERROR_ARGUMENT, "desc is null");
    assert_int_equal(light.id, 0);
    REFUSED(brume_light_create(context, SIZED(light_desc), NULL), BRUME_ERROR_ARGUMENT,
            "light is null");
    REFUSED(brume_object_move(context, 1, NULL), BRUME_ERROR_ARGUMENT, "transform is null");
    REFUSED(brume_context_set_option(context, "size", NULL), BRUME_ERROR_ARGUMENT, "value is null");
    REFUSED(brume_view_render(context, (brume_view){0}, NULL), BRUME_ERROR_HANDLE, "view is null");
    assert_contains(messages.text, "view is null");
    assert_int_equal(brume_context_wait(NULL), BRUME_ERROR_ARGUMENT);
    assert_int_equal(brume_context_create(NULL, NULL), BRUME_ERROR_ARGUMENT);
    brume_context_destroy(NULL);
}

static void a_size_that_was_not_set_is_refused(void **state) {
    (void)state;
    REFUSED(brume_light_create(context, &(brume_light_desc){0}, &(brume_light){0}),
            BRUME_ERROR_ARGUMENT, "struct_size");
    REFUSED(brume_scene_measure(context, &(brume_extent){0}), BRUME_ERROR_ARGUMENT, "struct_size");
}

static void an_older_descriptor_is_read_no_further_than_its_size(void **state) {
    (void)state;
    brume_instance_desc desc;
    memset(&desc, 0xff, sizeof desc);
    memset(&desc, 0, offsetof(brume_instance_desc, fit));
    desc.struct_size = offsetof(brume_instance_desc, fit);
    desc.mesh = add_square();
    desc.transform.position[0] = 10;
    brume_instance instance;
    MUST(brume_instance_create(context, &desc, &instance));

    brume_extent extent = {.struct_size = offsetof(brume_extent, duration_seconds),
                           .duration_seconds = 77};
    MUST(brume_object_measure(context, instance.id, &extent));
    assert_near(extent.max[0], 11, 0);
    assert_near(extent.duration_seconds, 77, 0);
    assert_int_equal(extent.struct_size, offsetof(brume_extent, duration_seconds));
}

static void older_parts_lie_closer_together(void **state) {
    (void)state;
    enum {
        OLD_BYTES = offsetof(brume_part_desc, normals)
    };
    static const float far[] = {0, 0, 0, 9, 0, 0, 0, 9, 0};
    brume_part_desc parts[] = {square_part((brume_material){0}),
                               {.vertex_count = 3, .positions = far}};
    char *packed = brume_allocate(2, OLD_BYTES);
    for (size_t index = 0; index < 2; index++) {
        parts[index].struct_size = OLD_BYTES;
        memcpy(packed + index * OLD_BYTES, &parts[index], OLD_BYTES);
    }
    brume_mesh mesh;
    MUST(brume_mesh_create(context, SIZED(mesh_desc, .parts = (void *)packed, .part_count = 2),
                           &mesh));
    free(packed);
    brume_extent *extent = SIZED(extent);
    MUST(brume_object_measure(context, mesh.id, extent));
    assert_near(extent->min[0], -1, 0);
    assert_near(extent->max[0], 9, 0);
}

static void a_newer_descriptor_works_until_it_uses_a_newer_field(void **state) {
    (void)state;
    struct {
        brume_light_desc known;
        double newer;
    } desc = {.known.struct_size = sizeof desc};
    brume_light light;
    MUST(brume_light_create(context, &desc.known, &light));
    desc.newer = 1;
    REFUSED(brume_light_update(context, light, &desc.known), BRUME_ERROR_UNSUPPORTED, "newer");

    struct {
        brume_extent known;
        double newer;
    } answer = {.known.struct_size = sizeof answer, .newer = 1};
    MUST(brume_scene_measure(context, &answer.known));
    assert_near(answer.newer, 0, 0);
}

static void bad_meshes_are_refused(void **state) {
    (void)state;
    brume_part_desc part = square_part((brume_material){0});
    const brume_mesh_desc *desc =
        SIZED(mesh_desc, .label = "sail", .parts = &part, .part_count = 1);
    brume_mesh mesh;
    part.vertex_count = 3;
    assert_int_not_equal(brume_mesh_create(context, desc, &mesh), BRUME_OK);
    assert_contains(brume_context_error(context), "sail");
    part.index_count = 4;
    REFUSED(brume_mesh_create(context, desc, &mesh), BRUME_ERROR_ARGUMENT, "whole triangles");
    part = square_part((brume_material){12345});
    REFUSED(brume_mesh_create(context, desc, &mesh), BRUME_ERROR_HANDLE, "sail: part 0");
    part.positions = NULL;
    REFUSED(brume_mesh_create(context, desc, &mesh), BRUME_ERROR_ARGUMENT, "no positions");
    REFUSED(brume_mesh_create(context, SIZED(mesh_desc), &mesh), BRUME_ERROR_ARGUMENT, "parts");
}

static void bad_values_are_refused_with_their_label(void **state) {
    (void)state;
    const brume_result bad = BRUME_ERROR_ARGUMENT;
    REFUSED(brume_light_create(context, SIZED(light_desc, .label = "lamp", .intensity = -1),
                               &(brume_light){0}),
            bad, "lamp: intensity is -1");
    REFUSED(brume_light_create(context, SIZED(light_desc, .kind = 9), &(brume_light){0}), bad,
            "kind");
    REFUSED(brume_camera_create(context, SIZED(camera_desc, .fov = 180), &(brume_camera){0}), bad,
            "fov");
    REFUSED(brume_material_create(context, SIZED(material_desc, .roughness = NAN),
                                  &(brume_material){0}),
            bad, "roughness");
    REFUSED(brume_instance_create(context, SIZED(instance_desc), &(brume_instance){0}), bad,
            "a model or a mesh");
    REFUSED(brume_texture_create(context, SIZED(texture_desc), &(brume_texture){0}), bad,
            "path or rgba");
    REFUSED(brume_grid_create(context, SIZED(grid_desc, .values = &(float){1}), &(brume_grid){0}),
            bad, "no voxels");
    REFUSED(brume_view_create(context, SIZED(view_desc, .width = 4), &(brume_view){0}),
            BRUME_ERROR_OPTION, "size");
    REFUSED(brume_scene_set_time(context, INFINITY), bad, "time");
    assert_int_not_equal(brume_texture_create(context, SIZED(texture_desc, .rgba = (uint8_t[4]){0}),
                                              &(brume_texture){0}),
                         BRUME_OK);
    assert_int_not_equal(
        brume_sky_create(context, SIZED(sky_desc, .rgb = (float[3]){0}), &(brume_sky){0}),
        BRUME_OK);
}

static void options_are_set_read_and_listed(void **state) {
    (void)state;
    brume_option_state *option = SIZED(option_state);
    MUST(brume_context_set_option(context, "quality", "low"));
    for (size_t index = 0; index < brume_option_count(); index++) {
        brume_option_info *info = SIZED(option_info);
        assert_int_equal(brume_option_describe(index, info), BRUME_OK);
        MUST(brume_context_get_option(context, info->name, option));
        assert_int_equal(option->is_given, strcmp(info->name, "quality") == 0);
        if (info->presets[0])
            assert_string_equal(option->value, info->presets[0]);
    }
    REFUSED(brume_context_set_option(context, "sise", "1x1"), BRUME_ERROR_OPTION, "\"size\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nulls_are_refused_by_name),
        cmocka_unit_test(a_size_that_was_not_set_is_refused),
        cmocka_unit_test(an_older_descriptor_is_read_no_further_than_its_size),
        cmocka_unit_test(older_parts_lie_closer_together),
        cmocka_unit_test(a_newer_descriptor_works_until_it_uses_a_newer_field),
        cmocka_unit_test(bad_meshes_are_refused),
        cmocka_unit_test(bad_values_are_refused_with_their_label),
        cmocka_unit_test(options_are_set_read_and_listed),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
