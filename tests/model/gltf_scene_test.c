/* Hierarchies, what nodes carry, and animation. */
#include "model/fixture.h"

#include <cglm/struct/affine.h>

static void transforms_compose_from_the_root_down(void **state) {
    (void)state;
    gltf_writer gltf = gltf_begin();
    gltf_add(&gltf, "nodes", "{'mesh': %d, 'translation': [5, 0, 0], 'scale': [2, 1, 1]}",
             gltf_add_quad(&gltf, -1));
    gltf_add(&gltf, "nodes", "{'children': [0], 'rotation': [0, 0, 0.7071068, 0.7071068]}");
    gltf_add(&gltf, "nodes", "{'children': [1], 'matrix': [1,0,0,0, 0,10,0,0, 0,0,1,0, 0,0,7,1]}");
    const brume_box bounds = model_bounds(read_gltf(&gltf));
    assert_vector(bounds.min, -1, 30, 7, 1e-9);
    assert_vector(bounds.max, 1, 70, 7, 1e-9);
}

static void mirrored_and_flattened_nodes_share_their_mesh(void **state) {
    (void)state;
    gltf_writer gltf = gltf_begin();
    gltf_add(&gltf, "nodes", "{'mesh': %d, 'scale': [-1, 1, 1]}", gltf_add_quad(&gltf, -1));
    gltf_add(&gltf, "nodes", "{'mesh': 0, 'scale': [0, 0, 0]}");
    const brume_model_data *model = read_gltf(&gltf);
    const brume_affine mirrored = model_from_node(model, 0), flat = model_from_node(model, 1);
    assert_int_equal(model->mesh_count, 1);
    assert_near(brume_affine_determinant(&mirrored), -1, 0);
    assert_near(brume_affine_determinant(&flat), 0, 0);
    assert_vector(area_vector(&model->meshes[0].data), 0, 0, 4, 0);
}

static void only_the_default_scene_is_read(void **state) {
    (void)state;
    gltf_writer gltf = gltf_begin();
    gltf_add(&gltf, "nodes", "{'mesh': %d}", gltf_add_cube(&gltf, -1));
    gltf_add(&gltf, "nodes", "{'mesh': %d}", gltf_add_quad(&gltf, -1));
    gltf_set(&gltf, "{'scene': 1, 'scenes': [{'nodes': [0]}, {'nodes': [1]}]}");
    const brume_model_data *model = read_gltf(&gltf);
    assert_int_equal(model->mesh_count, 1);
    assert_int_equal(model->meshes[0].data.triangle_count, 2);
}

static void a_hierarchy_may_be_very_deep(void **state) {
    (void)state;
    enum {
        DEPTH = 100000
    };
    gltf_writer gltf = gltf_begin();
    gltf_add(&gltf, "nodes", "{'mesh': %d}", gltf_add_quad(&gltf, -1));
    for (int i = 0; i < DEPTH; i++)
        gltf_add(&gltf, "nodes", "{'children': [%d], 'translation': [0, 0, 1]}", i);
    assert_vector(model_bounds(read_gltf(&gltf)).max, 1, 1, DEPTH, 0);
}

static void cameras(void **state) {
    (void)state;
    gltf_writer gltf = gltf_begin();
    gltf_set(&gltf, "{'nodes': [{'camera': 1}, {'camera': 0}], 'cameras': ["
                    "{'type': 'perspective', 'perspective': {'yfov': 0.5, 'znear': 0.25}},"
                    "{'type': 'orthographic',"
                    " 'orthographic': {'xmag': 6, 'ymag': 3, 'znear': 1, 'zfar': 9}}]}");
    const brume_model_data *model = read_gltf(&gltf);
    const brume_model_camera expected[] = {
        {.vertical_fov_radians = 0.5, .near = 0.25},
        {.half_height = 3, .aspect_ratio = 2, .near = 1, .far = 9}};
    assert_memory_equal(model->cameras, expected, sizeof expected);
    assert_int_equal(model->nodes[0].camera, 1);
}

static void punctual_lights(void **state) {
    (void)state;
    gltf_writer gltf = gltf_begin();
    gltf_set(&gltf, "{'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'directional'},"
                    "{'type': 'point', 'color': [1, 0.5, 0], 'intensity': 30, 'range': 4},"
                    "{'type': 'spot', 'spot': {'innerConeAngle': 0.25}}]}}}");
    for (int i = 0; i < 3; i++)
        gltf_add(&gltf, "nodes", "{'extensions': {'KHR_lights_punctual': {'light': %d}}}", i);
    const brume_model_data *model = read_gltf(&gltf);
    const brume_model_light expected[] = {
        {BRUME_MODEL_LIGHT_SUN, {{1, 1, 1}}, 1, 0, 0, 0},
        {BRUME_MODEL_LIGHT_POINT, {{1, 0.5F, 0}}, 30, 4, 0, 0},
        {BRUME_MODEL_LIGHT_SPOT, {{1, 1, 1}}, 1, 0, 0.25F, (float)(BRUME_PI / 4)}};
    for (int i = 0; i < 3; i++)
        assert_memory_equal(&model->lights[model->nodes[i].light], &expected[i], sizeof *expected);
}

static void gpu_instancing(void **state) {
    (void)state;
    const int16_t rotations[] = {0, 0, 0, 32767, 0, 0, 23170, 23170};
    gltf_writer gltf = gltf_begin();
    GLTF_FLOATS(&gltf, "VEC3", 0, 0, 0, 10, 0, 0);
    gltf_add_accessor(&gltf, "VEC4", GLTF_SHORT, true, BRUME_BYTES(rotations));
    GLTF_FLOATS(&gltf, "VEC3", 1, 1, 1, 3, 1, 1);
    gltf_add(&gltf, "nodes",
             "{'mesh': %d, 'extensions': {'EXT_mesh_gpu_instancing': "
             "{'attributes': {'TRANSLATION': 0, 'ROTATION': 1, 'SCALE': 2}}}}",
             gltf_add_quad(&gltf, -1));
    const brume_model_data *model = read_gltf(&gltf);
    assert_int_equal(model->nodes->instance_count, 2);
    const brume_affine *second = &model->matrices[model->nodes->first_instance + 1];
    assert_vector(brume_affine_point(second, (brume_dvec3){{1, 0, 0}}), 10, 3, 0, 1e-9);
}

static gltf_writer skinned_triangle(uint8_t second_joint) {
    const uint8_t joints[] = {0, second_joint, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
    const uint8_t weights[] = {51, 204, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0};
    gltf_writer gltf = gltf_begin();
    add_triangle_positions(&gltf);
    gltf_add_accessor(&gltf, "VEC4", GLTF_UNSIGNED_BYTE, false, BRUME_BYTES(joints));
    gltf_add_accessor(&gltf, "VEC4", GLTF_UNSIGNED_BYTE, true, BRUME_BYTES(weights));
    const mat4s binds[] = {glms_mat4_identity(), glms_translate_make((vec3s){{0, -2, 0}})};
    gltf_add_accessor(&gltf, "MAT4", GLTF_FLOAT, false, BRUME_BYTES(binds));
    gltf_set(&gltf, "{'meshes': [{'primitives': "
                    "[{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2}}]}],"
                    " 'skins': [{'joints': [2, 1], 'inverseBindMatrices': 3}],"
                    " 'nodes': [{'mesh': 0, 'skin': 0}, {'name': 'knee', 'translation': [0, 2, 0]},"
                    "  {'name': 'hip', 'children': [1]}], 'scenes': [{'nodes': [0]}]}");
    return gltf;
}

static void a_skin_with_byte_weights_and_joints_outside_the_scene(void **state) {
    (void)state;
    gltf_writer gltf = skinned_triangle(1);
    const brume_model_data *model = read_gltf(&gltf);
    const brume_mesh_data *mesh = &model->meshes[0].data;
    const uint32_t *influences = mesh->influences + 4 * vertex_at(mesh, 0, 0, 0);
    assert_int_equal(influences[0], 1 | 52428U << 16);
    assert_int_equal(influences[1], 0 | 13107U << 16);
    assert_int_equal(model->nodes[0].skin, 0);
    assert_int_equal(model->joints[0].node, node_named(model, "hip"));
    assert_int_equal(model->joints[1].node, node_named(model, "knee"));
    assert_vector(brume_affine_column(&model->joints[1].joint_from_bind, 3), 0, -2, 0, 0);
    gltf = skinned_triangle(2);
    assert_gltf_refused(&gltf, "joint 2 is out of range");
}

static void morph_targets_and_their_weights(void **state) {
    (void)state;
    gltf_writer gltf = gltf_begin();
    add_triangle_positions(&gltf);
    GLTF_FLOATS(&gltf, "VEC3", 0, 0, 0, 0, 0, 0, 0, 0, 5);
    GLTF_FLOATS(&gltf, "SCALAR", 0, 1);
    GLTF_FLOATS(&gltf, "SCALAR", 0, 0, 0.5F, 1);
    gltf_set(&gltf, "{'meshes': [{'weights': [0.25, 0.5], 'primitives': "
                    "[{'attributes': {'POSITION': 0}, 'targets': [{}, {'POSITION': 1}]}]}],"
                    " 'nodes': [{'mesh': 0}, {'mesh': 0, 'weights': [1, 2]}], 'animations': ["
                    "{'channels': [{'sampler': 0, 'target': {'node': 1, 'path': 'weights'}}],"
                    " 'samplers': [{'input': 2, 'output': 3}]}]}");
    const brume_model_data *model = read_gltf(&gltf);
    const brume_mesh_data *mesh = &model->meshes[0].data;
    const brume_morph_offset *offset =
        &mesh->morph_offsets[mesh->morph_starts[vertex_at(mesh, 0, 1, 0)]];
    assert_int_equal(offset->target, 1);
    assert_vector(widen(offset->position), 0, 0, 5, 0);
    assert_near(model->weights[model->nodes[0].first_weight + 1], 0.5, 0);
    assert_near(model->weights[model->nodes[1].first_weight + 1], 2, 0);
    assert_int_equal(model->channels->width, 2);
    assert_near(model->key_floats[model->channels->first_value + 2], 0.5, 0);
}

static void all_three_interpolations(void **state) {
    (void)state;
    gltf_writer gltf = gltf_begin();
    GLTF_FLOATS(&gltf, "SCALAR", 0.5F, 2);
    GLTF_FLOATS(&gltf, "VEC3", 0, 0, 0, 1, 2, 3);
    GLTF_FLOATS(&gltf, "VEC4", 0, 0, 0, 1, 0, 1, 0, 0);
    GLTF_FLOATS(&gltf, "VEC3", 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 2, 2, 2, 0, 0, 9);
    gltf_set(&gltf, "{'nodes': [{}], 'animations': [{'name': 'walk', 'channels': ["
                    "{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}},"
                    "{'sampler': 1, 'target': {'node': 0, 'path': 'rotation'}},"
                    "{'sampler': 2, 'target': {'node': 0, 'path': 'scale'}},"
                    "{'sampler': 0, 'target': {'path': 'pointer'}}], 'samplers': ["
                    "{'input': 0, 'output': 1, 'interpolation': 'STEP'}, {'input': 0, 'output': 2},"
                    "{'input': 0, 'output': 3, 'interpolation': 'CUBICSPLINE'}]}]}");
    const brume_model_data *model = read_gltf(&gltf);
    assert_string_equal(model->text + model->animation_names[0], "walk");
    assert_memory_equal(model->animations, (&(brume_model_animation){0, 3, 0.5F, 2}),
                        sizeof *model->animations);
    const uint32_t expected[3][4] = {{BRUME_CHANNEL_TRANSLATION, BRUME_INTERPOLATION_STEP, 5, 3},
                                     {BRUME_CHANNEL_ROTATION, BRUME_INTERPOLATION_LINEAR, 5, 1},
                                     {BRUME_CHANNEL_SCALE, BRUME_INTERPOLATION_CUBIC, 17, 9}};
    for (int i = 0; i < 3; i++) {
        const brume_model_channel *channel = &model->channels[i];
        assert_int_equal(channel->path, expected[i][0]);
        assert_int_equal(channel->interpolation, expected[i][1]);
        assert_near(model->key_floats[channel->first_value + expected[i][2]], expected[i][3], 0);
    }
}

static void an_animated_matrix_keeps_its_pose(void **state) {
    (void)state;
    gltf_writer gltf = gltf_begin();
    GLTF_FLOATS(&gltf, "SCALAR", 0);
    GLTF_FLOATS(&gltf, "VEC3", 0, 0, 0);
    gltf_set(&gltf, "{'nodes': [{'matrix': [0,2,0,0, 3,0,0,0, 0,0,4,0, 5,6,7,1]}], 'animations': ["
                    "{'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}],"
                    " 'samplers': [{'input': 0, 'output': 1}]}]}");
    const brume_model_data *model = read_gltf(&gltf);
    const brume_affine pose = model_from_node(model, 0);
    assert_int_equal(model->nodes->matrix, BRUME_NONE);
    assert_vector(brume_affine_point(&pose, (brume_dvec3){{1, 10, 100}}), 35, 8, 407, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(transforms_compose_from_the_root_down),
        cmocka_unit_test(mirrored_and_flattened_nodes_share_their_mesh),
        cmocka_unit_test(only_the_default_scene_is_read),
        cmocka_unit_test(a_hierarchy_may_be_very_deep),
        cmocka_unit_test(cameras),
        cmocka_unit_test(punctual_lights),
        cmocka_unit_test(gpu_instancing),
        cmocka_unit_test(a_skin_with_byte_weights_and_joints_outside_the_scene),
        cmocka_unit_test(morph_targets_and_their_weights),
        cmocka_unit_test(all_three_interpolations),
        cmocka_unit_test(an_animated_matrix_keeps_its_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
