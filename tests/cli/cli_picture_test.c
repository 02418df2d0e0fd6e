/* Whole renders against closed forms and an independent renderer. */
#include "cli/fixture.h"

#include "support/picture_files.h"

#include <math.h>

/* A unit square around the origin that faces +Z. */
static const struct square_buffer {
    struct {
        float position[3];
        uint16_t uv[2];
    } vertices[4]; /* in the order of a strip */
    uint8_t joints[4][4], weights[4][4];
    uint16_t indices[6];
} square = {
    .vertices = {{{-0.5f, -0.5f, 0}, {0, 65535}},
                 {{0.5f, -0.5f, 0}, {65535, 65535}},
                 {{-0.5f, 0.5f, 0}, {0, 0}},
                 {{0.5f, 0.5f, 0}, {65535, 0}}},
    .joints = {{0, 1}, {0, 1}, {0, 1}, {0, 1}},
    .weights = {{204, 51}, {204, 51}, {204, 51}, {204, 51}},
    .indices = {0, 1, 2, 2, 1, 3},
};

#define LAMBERTIAN "'extensions': {'KHR_materials_specular': {'specularFactor': 0}}"
#define TEXTURED "'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}"

/* A row of squares, two metres apart, none with normals: an interleaved one with short UVs, its
 * mirror image, a strip, one seen from behind, one with no material, one whose texture is missing,
 * and one that byte weights move up by a fifth of five metres. */
static void write_squares(void) {
    write_bytes("square.bin", &square, sizeof square);
    write_text(
        "squares.gltf",
        "{'asset': {'version': '2.0'}, 'extensionsUsed': ['KHR_materials_specular'],"
        " 'buffers': [{'uri': 'square.bin', 'byteLength': 108}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 64, 'byteStride': 16},"
        "  {'buffer': 0, 'byteOffset': 64, 'byteLength': 32, 'byteStride': 4},"
        "  {'buffer': 0, 'byteOffset': 96, 'byteLength': 12}],"
        " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 4,"
        "   'min': [-0.5, -0.5, 0], 'max': [0.5, 0.5, 0]},"
        "  {'bufferView': 0, 'byteOffset': 12, 'componentType': 5123, 'normalized': true,"
        "   'type': 'VEC2', 'count': 4},"
        "  {'bufferView': 1, 'componentType': 5121, 'type': 'VEC4', 'count': 4},"
        "  {'bufferView': 1, 'byteOffset': 16, 'componentType': 5121, 'normalized': true,"
        "   'type': 'VEC4', 'count': 4},"
        "  {'bufferView': 2, 'componentType': 5123, 'type': 'SCALAR', 'count': 6}],"
        " 'images': [{'uri': 'halves.png'}, {'uri': 'lost.png'}],"
        " 'textures': [{'source': 0}, {'source': 1}],"
        " 'materials': ["
        "  {'pbrMetallicRoughness': {'metallicFactor': 0, 'baseColorTexture': {'index': 0}}, %s},"
        "  {'pbrMetallicRoughness': {'metallicFactor': 0, 'baseColorTexture': {'index': 1},"
        "   'baseColorFactor': [0.5, 0.5, 0.5, 1]}, %s}],"
        " 'meshes': [{'primitives': [{%s, 'indices': 4, 'material': 0}]},"
        "  {'primitives': [{%s, 'mode': 5, 'material': 0}]},"
        "  {'primitives': [{%s, 'indices': 4}]},"
        "  {'primitives': [{%s, 'indices': 4, 'material': 1}]},"
        "  {'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'JOINTS_0': 2,"
        "   'WEIGHTS_0': 3}, 'indices': 4, 'material': 1}]}],"
        " 'skins': [{'joints': [7, 8]}],"
        " 'nodes': [{'mesh': 0}, {'mesh': 0, 'translation': [2, 0, 0], 'scale': [-1, 1, 1]},"
        "  {'mesh': 1, 'translation': [4, 0, 0]},"
        "  {'mesh': 0, 'translation': [6, 0, 0], 'rotation': [0, 1, 0, 0]},"
        "  {'mesh': 2, 'translation': [8, 0, 0]}, {'mesh': 3, 'translation': [10, 0, 0]},"
        "  {'mesh': 4, 'skin': 0}, {'translation': [12, 0, 0], 'children': [8]},"
        "  {'translation': [0, 5, 0]}],"
        " 'scenes': [{'nodes': [0, 1, 2, 3, 4, 5, 6, 7]}]}",
        LAMBERTIAN, LAMBERTIAN, TEXTURED, TEXTURED, TEXTURED, TEXTURED);
}

/* Red on the left and green on the right. */
static void write_halves(void) {
    uint8_t rgba[16][16][4] = {0};
    for (int texel = 0; texel < 16 * 16; texel++)
        rgba[texel / 16][texel % 16][texel % 16 / 8] = 255;
    write_png("halves.png", &(brume_display_image){16, 16, &rgba[0][0][0]}, false);
}

/* The picture has 16 pixels to a metre, and its top left corner is at (-1, 2). */
#define assert_color(image, x_m, y_m, red, green, blue)                                            \
    do {                                                                                           \
        const float *pixel =                                                                       \
            pixel_at(image, (uint32_t)(16 * ((x_m) + 1)), (uint32_t)(16 * (2 - (y_m))));           \
        assert_near(pixel[0], red, 0.02);                                                          \
        assert_near(pixel[1], green, 0.02);                                                        \
        assert_near(pixel[2], blue, 0.02);                                                         \
    } while (0)

static void test_models_follow_the_specification(void **state) {
    (void)state;
    write_squares();
    write_halves();
    write_text("squares.json",
               "{'models': [{'file': 'squares.gltf'}], 'sky': {'color': [0, 0, 7]},"
               " 'lights': [{'type': 'sun', 'direction': [0, 0, -1], 'intensity': 3.14159265}],"
               " 'camera': {'type': 'orthographic', 'height': 4, 'position': [6, 0, 5],"
               "            'target': [6, 0, 0]},"
               " 'render': {'size': '224x64', 'gi': 'none', 'samples': 1}}");
    program_run run = BRUME("render", "squares.json", "-o", "squares.exr");
    assert_done(run);
    assert_contains(run.errors, "warning: ");
    assert_contains(run.errors, "lost.png");
    brume_float_image image = read_linear("squares.exr");
    assert_color(&image, -0.25, 0, 1, 0, 0);
    assert_color(&image, 0.25, 0, 0, 1, 0);
    assert_color(&image, 1.75, 0, 0, 1, 0);
    assert_color(&image, 2.25, 0, 1, 0, 0);
    assert_color(&image, 3.75, -0.25, 1, 0, 0);
    assert_color(&image, 4.25, 0.25, 0, 1, 0);
    assert_color(&image, 6, 0, 0, 0, 7);
    /* The default material is a white metal of roughness 1: head on, D V is 1 / (4 pi). */
    assert_color(&image, 8, 0, 0.25, 0.25, 0.25);
    assert_color(&image, 10, 0, 0.5, 0.5, 0.5);
    assert_color(&image, 12, 0.3, 0, 0, 7);
    assert_color(&image, 12, 0.7, 0.5, 0.5, 0.5);
    assert_color(&image, 12, 1.3, 0.5, 0.5, 0.5);
    free(image.rgb);
}

static void test_a_volume_dims_the_sky_by_its_density(void **state) {
    (void)state;
    write_column("column.bvol");
    write_text("column.json",
               "{'volumes': [{'file': 'column.bvol', 'units': 'dm', 'stand': true, 'density': 2}],"
               " 'sky': {'color': 1}, 'render': {'size': '8x8', 'gi': 'none', 'samples': 64},"
               " 'camera': {'type': 'orthographic', 'height': 0.4, 'position': [0, 0.8, 5],"
               "            'target': [0, 0.8, 0]}}");
    assert_done(BRUME("render", "column.json", "-o", "column.exr"));
    brume_float_image image = read_linear("column.exr");
    assert_near(pixel_at(&image, 4, 4)[1], exp(-2 * 0.8), 0.005);
    free(image.rgb);
}

static double block_sum(const brume_float_image *image, uint32_t left, uint32_t top, int channel) {
    double sum = 0;
    for (uint32_t index = 0; index < 16; index++)
        sum += pixel_at(image, left + index % 4, top + index / 4)[channel];
    return sum;
}

static void test_direct_light_matches_cycles(void **state) {
    (void)state;
    test_path scene = shared_path("reference/direct/scene.json");
    assert_done(BRUME("render", scene.text, "-o", "direct.exr"));
    brume_float_image image = read_linear("direct.exr");
    brume_float_image truth = read_linear(shared_path("reference/direct/reference.exr").text);
    assert_true(image.width == truth.width && image.height == truth.height);
    double difference = 0, total = 0;
    for (uint32_t top = 0; top < truth.height; top += 4)
        for (uint32_t left = 0; left < truth.width; left += 4)
            for (int channel = 0; channel < 3; channel++) {
                double expected = block_sum(&truth, left, top, channel);
                difference += fabs(block_sum(&image, left, top, channel) - expected);
                total += expected;
            }
    assert_near(difference / total, 0, 0.02);
    free(image.rgb);
    free(truth.rgb);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_models_follow_the_specification),
        cmocka_unit_test(test_a_volume_dims_the_sky_by_its_density),
        cmocka_unit_test(test_direct_light_matches_cycles),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, NULL);
}
