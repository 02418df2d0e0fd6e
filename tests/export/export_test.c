/* brume_slim keeps what a model looks like. The other files test its levels and its motion. */
#include "export/fixture.h"

#include "export/gltf/batch.h"
#include "image/write.h"

enum {
    PICTURE_SIDE = 256
};

/* Texture 0, in a colour that is also a unit normal. */
static void add_picture(gltf_writer *gltf) {
    uint8_t(*texels)[4] = brume_allocate(PICTURE_SIDE * PICTURE_SIDE, sizeof *texels);
    for (int index = 0; index < PICTURE_SIDE * PICTURE_SIDE; index++)
        memcpy(texels[index], (uint8_t[]){204, 128, 230, 255}, sizeof *texels);
    brume_writer file = {0};
    brume_error error;
    assert_succeeds(brume_png_encode(&(brume_display_image){PICTURE_SIDE, PICTURE_SIDE, *texels},
                                     false, &file, &error),
                    error);
    gltf_add(gltf, "images", "{'bufferView': %d, 'mimeType': 'image/png'}",
             gltf_add_view(gltf, brume_writer_bytes(&file), 0));
    gltf_add(gltf, "samplers", "{'magFilter': 9728, 'wrapS': 33071, 'wrapT': 33648}");
    gltf_add(gltf, "textures", "{'source': 0, 'sampler': 0}");
    free(file.items);
    free(texels);
}

static const char *const MATERIALS[] = {
    "{'name': 'a \\'glass\\' \\u2764', 'doubleSided': true, 'alphaMode': 'MASK',"
    " 'alphaCutoff': 0.25, 'emissiveFactor': [1, 0.5, 0], 'normalTexture': {'index': 0, 'scale': "
    "2},"
    " 'pbrMetallicRoughness': {'metallicFactor': 0.25, 'roughnessFactor': 0.5,"
    "  'baseColorTexture': {'index': 0, 'extensions': {'KHR_texture_transform':"
    "   {'offset': [0.5, 0.25], 'rotation': 0.7, 'scale': [-2, 3]}}}},"
    " 'extensions': {'KHR_materials_emissive_strength': {'emissiveStrength': 8},"
    "  'KHR_materials_ior': {'ior': 1.25}, 'KHR_materials_transmission': {'transmissionFactor': 1},"
    "  'KHR_materials_specular': {'specularFactor': 0.5, 'specularColorFactor': [1, 2, 3]}}}",
    "{'name': 'sign', 'alphaMode': 'BLEND', 'extensions': {'KHR_materials_unlit': {}},"
    " 'pbrMetallicRoughness': {'baseColorFactor': [0.25, 0.5, 1, 0.5]}}",
    "{'name': 'old', 'extensions': {'KHR_materials_pbrSpecularGlossiness':"
    " {'diffuseTexture': {'index': 0}, 'specularFactor': [0.5, 0, 0], 'glossinessFactor': 0.75}}}",
};

static void assert_same_material(brume_material_data wanted, brume_material_data found) {
    for (uint32_t slot = 0; slot < BRUME_SLOT_COUNT; slot++) {
        brume_texture_use *use = &found.textures[slot];
        assert_near(glms_vec3_distance(use->u_from_uv, wanted.textures[slot].u_from_uv), 0, 1e-5);
        assert_near(glms_vec3_distance(use->v_from_uv, wanted.textures[slot].v_from_uv), 0, 1e-5);
        use->u_from_uv = wanted.textures[slot].u_from_uv;
        use->v_from_uv = wanted.textures[slot].v_from_uv;
        use->index = wanted.textures[slot].index;
    }
    assert_memory_equal(&found, &wanted, sizeof wanted);
}

static uint32_t find_material(const brume_model_data *model, const char *name) {
    uint32_t index = 0;
    while (index < model->material_count &&
           strcmp(model->text + model->material_names[index], name) != 0)
        index++;
    assert_true(index < model->material_count);
    return index;
}

static void test_materials_come_back_as_they_went(void **state) {
    (void)state;
    gltf_writer gltf = gltf_begin();
    add_picture(&gltf);
    for (int index = 0; index < 6; index++)
        gltf_add(&gltf, "nodes", "{'mesh': %d, 'translation': [%d, 0, 0]}",
                 gltf_add_quad(&gltf, gltf_add(&gltf, "materials", "%s", MATERIALS[index % 3])),
                 3 * index);
    const test_path source = gltf_save(&gltf, "materials.glb");
    opened_model *before = open_model(source.text);
    opened_model *after = open_model(slim_whole(source.text).text);
    assert_int_equal(after->data.part_count, BRUME_COUNT(MATERIALS));
    for (uint32_t index = 0; index < before->data.material_count; index++) {
        const char *name = before->data.text + before->data.material_names[index];
        assert_same_material(before->data.materials[index],
                             after->data.materials[find_material(&after->data, name)]);
    }
    for (uint32_t index = 0; index < after->data.texture_count; index++) {
        assert_int_equal(after->data.textures[index].width, PICTURE_SIDE);
        uint8_t *texels = brume_texture_expand(&after->data.textures[index], 0);
        assert_in_range(texels[0], 202, 206);
        free(texels);
    }
    close_model(before);
    close_model(after);
}

static void test_far_levels_shrink_textures_and_then_drop_them(void **state) {
    (void)state;
    gltf_writer gltf = gltf_begin();
    add_picture(&gltf);
    const int material = gltf_add(&gltf, "materials",
                                  "{'normalTexture': {'index': 0}, 'pbrMetallicRoughness':"
                                  " {'metallicRoughnessTexture': {'index': 0}}}");
    gltf_add(&gltf, "nodes", "{'mesh': %d}", add_ball(&gltf, 16, material, false));
    const test_path source = gltf_save(&gltf, "textured.glb"), folder = scratch_path("looks");
    const json_t *table =
        slim_with((brume_slim_desc){.input_path = source.text, .output_path = folder.text});
    uint32_t sides_seen = 0;
    for (size_t level = 0; level < count_of(table, "levels"); level++) {
        char *path = brume_format("%s/lod%zu.glb", folder.text, level);
        opened_model *model = open_model(path);
        const uint32_t side = model->data.texture_count ? model->data.textures[0].width : 1;
        assert_int_equal(model->data.texture_count, side == PICTURE_SIDE ? 2 : side > 1);
        assert_near(model->data.materials[0].roughness, side > 1 ? 1 : 0.5, 1e-6);
        sides_seen |= side;
        close_model(model);
        free(path);
    }
    assert_int_equal(sides_seen, PICTURE_SIDE | PICTURE_SIDE / 2 | 1);
}

static void test_cameras_and_lights_are_kept(void **state) {
    (void)state;
    gltf_writer gltf = gltf_begin();
    gltf_set(&gltf, "{'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'spot',"
                    " 'color': [2, 1, 0], 'intensity': 5, 'spot': {'outerConeAngle': 0.5}}]}}}");
    gltf_add(&gltf, "cameras",
             "{'type': 'perspective', 'perspective': {'yfov': 0.5, 'znear': 0.25}}");
    gltf_add(&gltf, "nodes", "{'mesh': %d, 'children': [1, 2], 'translation': [0, 1, 0]}",
             gltf_add_quad(&gltf, -1));
    gltf_add(&gltf, "nodes", "{'camera': 0, 'translation': [0, 0, 5]}");
    gltf_add(&gltf, "nodes", "{'extensions': {'KHR_lights_punctual': {'light': 0}}}");
    opened_model *model = open_model(slim_whole(gltf_save(&gltf, "stage.glb").text).text);
    const brume_dvec3 eye =
        brume_affine_column(&model->layout.model_from_node[model->layout.camera_node], 3);
    assert_true(eye.y == 1 && eye.z == 5 && model->data.cameras[0].vertical_fov_radians == 0.5);
    assert_int_equal(model->layout.light_nodes.count, 1);
    const brume_model_light *light = &model->data.lights[0];
    assert_true(light->color.x == 1 && light->intensity == 10);
    assert_near(light->outer_half_angle_radians, 0.5, 1e-6);
    close_model(model);
}

static void test_a_batch_ends_at_the_limit_of_short_indices(void **state) {
    (void)state;
    const uint32_t count = 22000;
    brume_uvec4 *corners = brume_allocate(count, sizeof *corners);
    uint32_t *triangles = brume_allocate(count, sizeof *triangles);
    brume_vertex *vertices = brume_allocate(3 * count, sizeof *vertices);
    for (uint32_t index = 0; index < count; index++) {
        corners[index] = (brume_uvec4){{3 * index, 3 * index + 1, 3 * index + 2, 0}};
        triangles[index] = index;
    }
    const brume_mesh_data mesh = {.triangles = corners, .vertices = vertices};
    brume_glb_batch batch = brume_glb_batch_gather(&mesh, triangles, count);
    assert_int_equal(batch.corners.count, UINT16_MAX);
    assert_int_equal(batch.indices.count, UINT16_MAX);
    brume_glb_batch_free(&batch);
    free(vertices);
    free(triangles);
    free(corners);
}

static void test_bad_arguments(void **state) {
    (void)state;
    const char *json = "";
    REFUSED(brume_slim(context, SIZED(slim_desc, .output_path = "out"), &json),
            BRUME_ERROR_ARGUMENT, "input_path");
    assert_null(json);
    REFUSED(
        brume_slim(context, SIZED(slim_desc, .input_path = "a.glb", .output_path = "b.glb"), NULL),
        BRUME_ERROR_ARGUMENT, "triangle_count");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_materials_come_back_as_they_went),
        cmocka_unit_test(test_far_levels_shrink_textures_and_then_drop_them),
        cmocka_unit_test(test_cameras_and_lights_are_kept),
        cmocka_unit_test(test_a_batch_ends_at_the_limit_of_short_indices),
        cmocka_unit_test(test_bad_arguments),
    };
    return cmocka_run_group_tests(tests, open_context, close_context) + run_level_tests() +
           run_motion_tests();
}
