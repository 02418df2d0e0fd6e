/* KTX2 files of pictures and of materials, apart from their blocks' quality. */
#include "forms/ktx_reader.h"

#include "format/bc7.h"
#include "transcode/ktx/transcode_ktx.h"

#include <math.h>

static test_path save_surface(uint32_t width, uint32_t height, uint8_t first_alpha) {
    const brume_image picture = paint_surface(width, height);
    picture.rgba[3] = first_alpha;
    const test_path path = save_picture("surface.png", &picture);
    free(picture.rgba);
    return path;
}

static void each_picture_gets_its_format(void **state) {
    (void)state;
    static const struct {
        const char *form, *settings;
        uint8_t alpha;
        uint32_t format;
    } cases[] = {
        {"ktx2-bc1", NULL, 255, 132},  {"ktx2-bc1", "{'kind': 'data'}", 0, 133},
        {"ktx2-bc5", NULL, 255, 141},  {"ktx2-bc7", "{'kind': 'data'}", 255, 145},
        {"ktx2-bc7", NULL, 0, 146},    {"ktx2-etc2", NULL, 255, 148},
        {"ktx2-etc2", NULL, 200, 152}, {"ktx2-etc2", "{'kind': 'normal'}", 255, 155},
    };
    static const uint32_t sizes[][2] = {{1, 1}, {3, 37}, {20, 16}};
    for (size_t index = 0; index < BRUME_COUNT(cases) * BRUME_COUNT(sizes); index++) {
        const uint32_t *size = sizes[index % BRUME_COUNT(sizes)];
        const size_t row = index / BRUME_COUNT(sizes);
        const brume_writer file =
            build_form(cases[row].form, brume_transcode_ktx,
                       save_surface(size[0], size[1], cases[row].alpha), cases[row].settings);
        const ktx_level level = read_ktx(brume_writer_bytes(&file), 0);
        assert_int_equal(level.format, cases[row].format);
        assert_true(level.width == size[0] && level.height == size[1]);
        free(level.blocks.items);
        free(file.items);
    }
}

static void small_mips_come_first(void **state) {
    (void)state;
    const brume_writer file =
        build_form("ktx2-bc1", brume_transcode_ktx, save_surface(300, 70, 255), NULL);
    const brume_pieces pieces = pieces_of("ktx2-bc1", brume_writer_bytes(&file));
    assert_int_equal(pieces.count, 4);
    assert_string_equal(pieces.items[0].name, "small");
    assert_string_equal(pieces.items[1].name, "level-2");
    assert_true(pieces.items[0].size < file.count / 10);
    free(pieces.items);
    free(file.items);
}

static void threads_make_no_difference(void **state) {
    (void)state;
    assert_same_on_one_core("ktx2-etc2", brume_transcode_ktx, save_surface(40, 100, 9),
                            "{'rdo': 4}");
}

static const double TILT_RADIANS = 0.25;

/* The left half leans from side to side with each texel, and the right half is flat. */
static test_path save_ridged_model(const char *roughness) {
    uint8_t texels[32][32][4];
    for (int texel = 0; texel < 32 * 32; texel++) {
        const double tilt = texel % 32 >= 16 ? 0 : texel % 2 ? TILT_RADIANS : -TILT_RADIANS;
        memcpy(texels[texel / 32][texel % 32],
               (uint8_t[]){lround(127.5 + 127.5 * sin(tilt)), 128,
                           lround(127.5 + 127.5 * cos(tilt)), 255},
               4);
    }
    save_picture("ridges.png", &(brume_image){32, 32, **texels});
    save_picture("grey.png", &(brume_image){1, 1, (uint8_t[]){0, 128, 77, 255}});
    gltf_writer gltf = gltf_begin();
    gltf_set(&gltf, "{'images': [{'uri': 'ridges.png'}, {'uri': 'grey.png'}],"
                    " 'textures': [{'source': 0}, {'source': 1}]}");
    const int material = gltf_add(
        &gltf, "materials",
        "{'name': 'tin', 'normalTexture': {'index': 0}, 'pbrMetallicRoughness': {%s}}", roughness);
    gltf_add(&gltf, "nodes", "{'mesh': %d}", gltf_add_quad(&gltf, material));
    return gltf_save(&gltf, "tin.glb");
}

/* Of the first and the last texel in a level's top row. */
static void read_roughness(brume_bytes file, uint32_t index, double ends[2]) {
    const ktx_level level = read_ktx(file, index);
    uint8_t rgba[64];
    brume_bc7_decode(level.blocks.items, rgba);
    ends[0] = rgba[1] / 255.0;
    brume_bc7_decode(level.blocks.items + 16 * (level.width / 4 - 1), rgba);
    ends[1] = rgba[13] / 255.0;
    free(level.blocks.items);
}

static void check_roughening(const char *members, double roughness) {
    const brume_writer blob =
        build_form("materials-bc7", brume_transcode_materials, save_ridged_model(members), NULL);
    brume_reader reader = {.bytes = brume_writer_bytes(&blob)};
    brume_bytes arrays[3];
    for (size_t index = 0; index < BRUME_COUNT(arrays); index++) {
        uint32_t size;
        arrays[index].data = brume_read_array(&reader, 1, &size);
        arrays[index].size = size;
    }
    json_t *index = json_loadb(arrays[0].data, arrays[0].size, 0, NULL);
    const char *name;
    double factor, ends[2];
    int roughness_array, normal_array;
    assert_int_equal(json_unpack(index, "{s:[{s:s, s:F, s:{s:{s:i}, s:{s:i}}}]}", "materials",
                                 "name", &name, "roughness", &factor, "layers",
                                 "metallic_roughness", "array", &roughness_array, "normal", "array",
                                 &normal_array),
                     0);
    assert_true(strcmp(name, "tin") == 0 && factor == 1);
    const ktx_level normals = read_ktx(arrays[normal_array], 0);
    assert_int_equal(normals.format, 141);
    read_roughness(arrays[roughness_array], 0, ends);
    assert_near(ends[0], roughness, 0.01);
    /* The square of alpha is the mean square of the slopes, so those of the ridges add to it. */
    read_roughness(arrays[roughness_array], 2, ends);
    assert_near(ends[0], pow(pow(roughness, 4) + pow(tan(TILT_RADIANS), 2), 0.25), 0.015);
    assert_near(ends[1], roughness, 0.01);
    brume_pieces pieces;
    assert_true(
        brume_form_pieces(brume_form_find("materials-bc7"), reader.bytes, &pieces, &latest.error));
    assert_int_equal(pieces.count, 3);
    assert_int_equal(pieces.items[2].size, arrays[2].size);
    free(pieces.items);
    free(normals.blocks.items);
    json_decref(index);
    free(blob.items);
}

static void lost_bumps_become_roughness(void **state) {
    (void)state;
    check_roughening("'roughnessFactor': 0.2", 0.2);
    check_roughening("'roughnessFactor': 0.8, 'metallicRoughnessTexture': {'index': 1}", 0.4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_picture_gets_its_format),
        cmocka_unit_test(small_mips_come_first),
        cmocka_unit_test(threads_make_no_difference),
        cmocka_unit_test(lost_bumps_become_roughness),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
