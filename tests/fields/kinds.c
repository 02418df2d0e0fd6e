/* What skins, morphs, terrain, materials and the options of an instance make of its occluders. */
#include "occluders.h"

#include "fields/arm.h"
#include "scene/scene.h"
#include "support/transcoding.h"
#include "terrain/heightmaps.h"

#include <math.h>

static void capsules_follow_their_bones(void **state) {
    (void)state;
    add_instance(
        (brume_instance_desc){.model = add_model(save_arm()),
                              .transform = {.position = {0, 0, 1000}, .scale = {2, 2, 2}}});
    assert_int_equal(count_occluders(view_now()), 2);
    assert_int_equal(view_now()->field_count, 0);
    const brume_snapshot *snapshot = snapshot_at(1);
    assert_int_equal(count_changes(snapshot), 1);
    const brume_occluder *forearm =
        &snapshot->occluders[snapshot->occluder_revisions[1] == snapshot->revision];
    const int tip = forearm->ends[1].y > forearm->ends[0].y;
    assert_int_equal(forearm->kind, BRUME_OCCLUDER_CAPSULE);
    assert_near(forearm->radius_m, 0.2, 0.01);
    assert_point(forearm->ends[tip], 2, 1.9, 1000, 0.05);
    assert_point(forearm->ends[!tip], 2, 0.38, 1000, 0.05);
}

static void a_morphing_mesh_occludes_at_rest(void **state) {
    (void)state;
    gltf_writer file = begin_triangle();
    GLTF_FLOATS(&file, "VEC3", 0, 0, 3, 0, 0, 3, 0, 0, 3);
    add_instance((brume_instance_desc){
        .model = add_model(
            save_with(&file, "morph.gltf",
                      "'nodes': [{'mesh': 0}], 'meshes': [{'weights': [1], 'primitives': ["
                      "    {'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 1}]}]}]"))});
    assert_near(field_distance_m(view_now(), 0.3, 0.3, 0.1), 0.1, 0.03);
}

static double hills(int column, int row) {
    return 0.5 + 0.4 * sin(column * 0.4) * cos(row * 0.3);
}

static void terrain_tiles_are_height_fields_that_meet(void **state) {
    (void)state;
    const test_path path = save_exr("hills.exr", (test_heightmap){25, 9, hills});
    brume_model model;
    MUST(brume_world_add_terrain(
        world, &(brume_terrain_desc){.path = path.text, .tolerance_m = 0.01}, &model, &error));
    add_instance((brume_instance_desc){.model = model});
    MUST(brume_world_wait(world, &error));
    const brume_snapshot *snapshot = view_now();
    assert_int_equal(count_occluders(snapshot), 2);
    for (uint32_t field = 0; field < 2; field++)
        assert_non_null(snapshot->fields[field].data->heights);
    /* The tiles meet at column 16. */
    for (int pixel = 0; pixel < 25 * 9; pixel++) {
        const int column = pixel % 25, row = pixel / 25;
        for (int side = -1; side <= 1; side += 2)
            assert_near(
                field_distance_m(snapshot, column - 12 + side * 1e-3, hills(column, row), row - 4),
                0, 0.03);
    }
    assert_near(field_distance_m(snapshot, 0, hills(12, 4) - 2, 0), -2, 0.1);
}

static void material_edits_are_followed(void **state) {
    (void)state;
    brume_material material;
    MUST(brume_world_add_material(world, &(brume_material_desc){0}, &material, &error));
    add_instance((brume_instance_desc){.mesh = add_box(1, 1, 1), .material = material});
    assert_int_equal(count_occluders(view_now()), 1);
    MUST(
        brume_world_update_material(world, material, &(brume_material_desc){.color = {1}}, &error));
    assert_int_equal(count_changes(view_now()), 0);
    brume_material_desc desc = {.transmission = 1};
    MUST(brume_world_update_material(world, material, &desc, &error));
    assert_int_equal(count_occluders(view_now()) + count_fields(view_now()), 0);
    desc = (brume_material_desc){.alpha = BRUME_ALPHA_BLEND, .opacity = 0.5};
    MUST(brume_world_update_material(world, material, &desc, &error));
    const brume_snapshot *snapshot = view_now();
    assert_near(snapshot->fields[snapshot->occluders->field].data->opacity, 0.68, 0.08);
}

static bool load_with(const char *members) {
    char *text = brume_format("{\"models\": [{\"file\": \"triangle.gltf\", %s}]}", members);
    const test_path path = save_text("scene.json", text);
    free(text);
    const char *const paths[] = {path.text};
    return brume_scene_read(world, &(brume_scene_inputs){.paths = paths, .path_count = 1}, &options,
                            &messages.log, &error);
}

static void instances_have_options(void **state) {
    (void)state;
    const brume_instance_desc desc = {.mesh = add_box(1, 1, 1), .field_resolution = 9};
    REFUSED(brume_world_add_instance(world, &desc, &(brume_instance){0}, &error),
            BRUME_ERROR_ARGUMENT, "field_resolution");
    gltf_writer file = begin_triangle();
    save_with(&file, "triangle.gltf", "'nodes': [{'mesh': 0}]");
    REFUSED(load_with("\"field_resolution\": 0"), BRUME_ERROR_CORRUPT, "from 0.125 to 8");
    MUST(load_with("\"occludes\": false"));
    MUST(load_with("\"field_resolution\": 2, \"field_two_sided\": true"));
    MUST(brume_world_wait(world, &error));
    const brume_snapshot *snapshot = view_now();
    assert_int_equal(snapshot->placement_count, 2);
    assert_int_equal(count_occluders(snapshot), 1);
    assert_near(snapshot->fields->data->voxel, 1.0 / 56, 1e-6);
    assert_true(snapshot->fields->data->opacity < 1);
}

int run_kind_tests(void) {
    const struct CMUnitTest tests[] = {
        OCCLUDER_TEST(capsules_follow_their_bones),
        OCCLUDER_TEST(a_morphing_mesh_occludes_at_rest),
        OCCLUDER_TEST(terrain_tiles_are_height_fields_that_meet),
        OCCLUDER_TEST(material_edits_are_followed),
        OCCLUDER_TEST(instances_have_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
