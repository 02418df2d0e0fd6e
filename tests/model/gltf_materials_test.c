/* Materials, their extensions and their textures. */
#include "model/fixture.h"

#include <webp/encode.h>

/* Texture n shows image n: red, green, blue. */
static gltf_writer begin_with_textures(void) {
    gltf_writer gltf = gltf_begin();
    save_png("0.png", 255, 0, 0);
    save_png("1.png", 0, 255, 0);
    save_png("2.png", 0, 0, 255);
    for (int i = 0; i < 3; i++)
        gltf_add(&gltf, "textures", "{'source': %d}",
                 gltf_add(&gltf, "images", "{'uri': '%d.png'}", i));
    return gltf;
}

static const brume_model_data *read_material(gltf_writer gltf, const char *material) {
    const int mesh = gltf_add_quad(&gltf, gltf_add(&gltf, "materials", "%s", material));
    gltf_add(&gltf, "nodes", "{'mesh': %d}", mesh);
    return read_gltf(&gltf);
}

/* Shows the texture that was added last as the base colour. */
static const brume_model_data *read_last_texture(gltf_writer gltf) {
    return read_material(gltf, "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 3}}}");
}

static void factors_and_their_extensions(void **state) {
    (void)state;
    const brume_material_data *material =
        read_material(gltf_begin(),
                      "{'pbrMetallicRoughness': {'baseColorFactor': [0.1, 0.2, 0.3, 0.5],"
                      "  'metallicFactor': 0.25, 'roughnessFactor': 0.75},"
                      " 'emissiveFactor': [1, 0.5, 0], 'doubleSided': true, 'alphaMode': 'MASK',"
                      " 'alphaCutoff': 0.125, 'extensions': {"
                      "  'KHR_materials_emissive_strength': {'emissiveStrength': 40},"
                      "  'KHR_materials_ior': {'ior': 1.25}, 'KHR_materials_specular': "
                      "  {'specularFactor': 0, 'specularColorFactor': [2, 1, 0]}}}")
            ->materials;
    assert_vector(widen(glms_vec3(material->base_color)), 0.1, 0.2, 0.3, 1e-6);
    assert_vector(widen(material->emission_nits), 40, 20, 0, 0);
    assert_vector(widen(material->specular_color), 2, 1, 0, 0);
    assert_true(material->base_color.w == 0.5 && material->alpha_cutoff == 0.125);
    assert_true(material->metallic == 0.25 && material->roughness == 0.75);
    assert_true(material->ior == 1.25 && material->specular == 0);
    assert_int_equal(material->flags, BRUME_MATERIAL_DOUBLE_SIDED | BRUME_MATERIAL_MASKED);
}

static void unlit_ignores_all_but_the_base_color(void **state) {
    (void)state;
    const brume_model_data *model = read_material(
        begin_with_textures(), "{'extensions': {'KHR_materials_unlit': {}}, 'alphaMode': 'BLEND',"
                               " 'emissiveFactor': [1, 1, 1], 'normalTexture': {'index': 2},"
                               " 'pbrMetallicRoughness': {'baseColorTexture': {'index': 1}}}");
    assert_int_equal(model->materials->flags, BRUME_MATERIAL_UNLIT | BRUME_MATERIAL_BLENDED);
    assert_int_equal(model->materials->used_slots, 1 << BRUME_SLOT_BASE_COLOR);
    assert_vector(widen(model->materials->emission_nits), 0, 0, 0, 0);
}

static void specular_glossiness_wins_over_its_fallback(void **state) {
    (void)state;
    const brume_model_data *model = read_material(
        begin_with_textures(),
        "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}, 'extensions': "
        "{'KHR_materials_pbrSpecularGlossiness': {'diffuseTexture': {'index': 1},"
        " 'specularGlossinessTexture': {'index': 2}, 'specularFactor': [0.5, 0.25, 0],"
        " 'glossinessFactor': 0.75}}}");
    assert_int_equal(model->materials->flags, BRUME_MATERIAL_SPECULAR_GLOSSINESS);
    assert_near(model->materials->roughness, 0.25, 0);
    assert_vector(widen(model->materials->specular_color), 0.5, 0.25, 0, 0);
    assert_vector(slot_texel(model, 0, BRUME_SLOT_BASE_COLOR, NULL), 0, 255, 0, 2);
    assert_vector(slot_texel(model, 0, BRUME_SLOT_SPECULAR_COLOR, NULL), 0, 0, 255, 2);
}

static void an_image_is_encoded_once_for_each_kind_of_use(void **state) {
    (void)state;
    const brume_model_data *model = read_material(
        begin_with_textures(),
        "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0},"
        "  'metallicRoughnessTexture': {'index': 0}}, 'emissiveTexture': {'index': 0},"
        " 'occlusionTexture': {'index': 0}, 'normalTexture': {'index': 0, 'scale': 2}}");
    const brume_texture_kind kinds[] = {BRUME_TEXTURE_COLOR, BRUME_TEXTURE_DATA,
                                        BRUME_TEXTURE_NORMAL, BRUME_TEXTURE_COLOR,
                                        BRUME_TEXTURE_DATA};
    for (size_t slot = 0; slot < BRUME_COUNT(kinds); slot++)
        assert_int_equal(model->textures[model->materials->textures[slot].index].kind, kinds[slot]);
    assert_int_equal(model->texture_count, 3);
    assert_int_equal(model->textures->level_count, 3);
    assert_near(model->materials->normal_scale, 2, 0);
    assert_string_equal(latest.dependencies, "0.png\n");
}

/* The extension's own example: this shows the lower left quarter, turned clockwise. */
static void samplers_and_texture_transforms(void **state) {
    (void)state;
    gltf_writer gltf = begin_with_textures();
    gltf_add(&gltf, "samplers", "{'wrapS': 33071, 'wrapT': 33648, 'magFilter': 9728}");
    gltf_add(&gltf, "textures", "{'source': 0, 'sampler': 0}");
    const brume_texture_use *use =
        read_material(gltf,
                      "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 3, 'extensions':"
                      " {'KHR_texture_transform': {'offset': [0, 1],"
                      "  'rotation': 1.57079632679, 'scale': [0.5, 0.25]}}}}}")
            ->materials->textures;
    assert_vector(widen(use->u_from_uv), 0, 0.25, 0, 1e-6);
    assert_vector(widen(use->v_from_uv), -0.5, 0, 1, 1e-6);
    assert_true(use->wrap.x == BRUME_WRAP_CLAMP && use->wrap.y == BRUME_WRAP_MIRROR);
    assert_true(use->magnify_nearest);
}

static void any_two_uv_sets_are_kept(void **state) {
    (void)state;
    gltf_writer gltf = begin_with_textures();
    add_triangle_positions(&gltf);
    for (int set = 0; set < 3; set++)
        GLTF_FLOATS(&gltf, "VEC2", (float)set, 0, 0, 0, 0, 0);
    gltf_add(&gltf, "materials",
             "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'texCoord': 2}},"
             " 'emissiveTexture': {'index': 1, 'texCoord': 1}, 'occlusionTexture': {'index': 2}}");
    SHOW_PRIMITIVE(&gltf,
                   "{'material': %d, 'attributes': "
                   "{'POSITION': 0, 'TEXCOORD_0': 1, 'TEXCOORD_1': 2, 'TEXCOORD_2': 3}}",
                   0);
    const brume_model_data *model = read_gltf(&gltf);
    const brume_mesh_data *mesh = &model->meshes[0].data;
    const uint32_t vertex = vertex_at(mesh, 0, 0, 0);
    const float sets[] = {mesh->vertices[vertex].uv.x, mesh->vertex_extras[vertex].second_uv.x};
    assert_near(sets[model->materials->textures[BRUME_SLOT_BASE_COLOR].uv_set], 2, 0);
    assert_near(sets[model->materials->textures[BRUME_SLOT_EMISSION].uv_set], 1, 0);
    assert_contains(latest.messages.text, "\"2.png\" is left out: its material would need a third");
}

static void webp_in_a_buffer_view_wins_over_its_fallback(void **state) {
    (void)state;
    const uint8_t pixel[] = {200, 100, 50, 128};
    uint8_t *webp;
    const size_t size = WebPEncodeLosslessRGBA(pixel, 1, 1, 4, &webp);
    for (int is_blended = 0; is_blended < 2; is_blended++) {
        gltf_writer gltf = begin_with_textures();
        gltf_add(&gltf, "images", "{'bufferView': %d}",
                 gltf_add_view(&gltf, (brume_bytes){webp, size}, 0));
        gltf_add(&gltf, "textures",
                 "{'source': 0, 'extensions': {'EXT_texture_webp': {'source': 3}}}");
        const brume_model_data *model =
            is_blended ? read_material(gltf, "{'alphaMode': 'BLEND', 'pbrMetallicRoughness': "
                                             "{'baseColorTexture': {'index': 3}}}")
                       : read_last_texture(gltf);
        int alpha;
        assert_vector(slot_texel(model, 0, BRUME_SLOT_BASE_COLOR, &alpha), 200, 100, 50, 2);
        assert_near(alpha, is_blended ? 128 : 255, 1);
    }
    WebPFree(webp);
}

static void basis_uses_its_fallback_or_warns(void **state) {
    (void)state;
    save_text("basis.ktx2", "\xabKTX 20\xbb\r\n\x1a\n and the rest of the file");
    for (int has_fallback = 0; has_fallback < 2; has_fallback++) {
        gltf_writer gltf = begin_with_textures();
        gltf_set(&gltf, "{'extensionsRequired': ['KHR_texture_basisu']}");
        gltf_add(&gltf, "textures", "{%s 'extensions': {'KHR_texture_basisu': {'source': %d}}}",
                 has_fallback ? "'source': 2," : "",
                 gltf_add(&gltf, "images", "{'uri': 'basis.ktx2'}"));
        const brume_model_data *model = read_last_texture(gltf);
        assert_int_equal(model->texture_count, has_fallback);
        if (has_fallback)
            assert_string_equal(latest.messages.text, "");
        else
            assert_contains(latest.messages.text, "\"basis.ktx2\" is left out: KTX2");
    }
}

static void an_unusable_texture_is_a_warning_that_names_it(void **state) {
    (void)state;
    save_text("damaged.png", "\x89PNG\r\n\x1a\n and no more");
    const char *const cases[][2] = {
        {"gone.png", "\"gone.png\" is left out: the file is missing"},
        {"damaged.png", "\"damaged.png\" is left out"},
        {"https://example.invalid/a.png", "URLs are never fetched"},
        {"data:image/png;base64,!", "not valid base64"},
    };
    for (size_t i = 0; i < BRUME_COUNT(cases); i++) {
        gltf_writer gltf = begin_with_textures();
        gltf_add(&gltf, "textures", "{'source': %d}",
                 gltf_add(&gltf, "images", "{'uri': '%s'}", cases[i][0]));
        const brume_model_data *model = read_last_texture(gltf);
        assert_int_equal(model->materials->used_slots, 0);
        assert_int_equal(model->meshes[0].data.triangle_count, 2);
        assert_contains(latest.messages.text, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(factors_and_their_extensions),
        cmocka_unit_test(unlit_ignores_all_but_the_base_color),
        cmocka_unit_test(specular_glossiness_wins_over_its_fallback),
        cmocka_unit_test(an_image_is_encoded_once_for_each_kind_of_use),
        cmocka_unit_test(samplers_and_texture_transforms),
        cmocka_unit_test(any_two_uv_sets_are_kept),
        cmocka_unit_test(webp_in_a_buffer_view_wins_over_its_fallback),
        cmocka_unit_test(basis_uses_its_fallback_or_warns),
        cmocka_unit_test(an_unusable_texture_is_a_warning_that_names_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
