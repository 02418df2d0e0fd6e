/* The colours and the alpha of written pictures. */
#include "api/fixture.h"

#include "base/shared_types.h"
#include "image/image.h"
#include "image/pictures.h"

#include <cglm/struct/mat3.h>
#include <string.h>

static const float rec709[8] = {0.64F, 0.33F, 0.3F, 0.6F, 0.15F, 0.06F, 0.3127F, 0.329F};
static const float acescg[8] = {0.713F, 0.293F, 0.165F, 0.83F, 0.128F, 0.044F, 0.32168F, 0.33767F};

static brume_vec3 xyz_from(const float xy[2]) {
    return (brume_vec3){{xy[0] / xy[1], 1, (1 - xy[0] - xy[1]) / xy[1]}};
}

static mat3s xyz_from_rgb(const float chromaticities[8]) {
    mat3s matrix;
    for (size_t primary = 0; primary < 3; primary++)
        matrix.col[primary] = xyz_from(&chromaticities[2 * primary]);
    const brume_vec3 amounts = glms_mat3_mulv(glms_mat3_inv(matrix), xyz_from(&chromaticities[6]));
    for (size_t primary = 0; primary < 3; primary++)
        matrix.col[primary] = glms_vec3_scale(matrix.col[primary], amounts.raw[primary]);
    return matrix;
}

/* From the definitions: the primaries, and a scaling of Bradford's cone responses. */
static brume_vec3 to_acescg(const float rgb[3]) {
    const mat3s cones = {.raw = {{0.8951F, -0.7502F, 0.0389F},
                                 {0.2664F, 1.7135F, -0.0685F},
                                 {-0.1614F, 0.0367F, 1.0296F}}};
    const brume_vec3 gains = glms_vec3_div(glms_mat3_mulv(cones, xyz_from(&acescg[6])),
                                           glms_mat3_mulv(cones, xyz_from(&rec709[6])));
    const brume_vec3 xyz =
        glms_mat3_mulv(xyz_from_rgb(rec709), (brume_vec3){{rgb[0], rgb[1], rgb[2]}});
    const brume_vec3 adapted =
        glms_mat3_mulv(glms_mat3_inv(cones), glms_vec3_mul(gains, glms_mat3_mulv(cones, xyz)));
    return glms_mat3_mulv(glms_mat3_inv(xyz_from_rgb(acescg)), adapted);
}

/* One pixel of uneven numbers does not compress, so the file ends with its channels, by name. */
typedef struct stored_pixel {
    float alpha, linear[3], albedo[3], emission[3], group[3], normal[3];
} stored_pixel;

static const float linear[4] = {1.31F, 0.017F, 0.0043F, 0.47F};
static const float albedo[3] = {0.029F, 0.73F, 0.0071F}, emission[3] = {0.013F, 0.11F, 3.19F};
static const float group[3] = {0.37F, 0.93F, 2.17F}, normal[3] = {0.48F, -0.64F, 0.6F};

static stored_pixel write_pixel(brume_color_space space, const float chromaticities[8]) {
    const test_path path = scratch_path("pixel.exr");
    const brume_picture *picture =
        SIZED(picture, .width = 1, .height = 1, .linear = linear, .albedo = albedo,
              .emission = emission, .normal = normal, .light_groups = (const float *[]){group},
              .light_group_names = (const char *[]){"key"}, .light_group_count = 1);
    MUST(brume_picture_write(context, picture,
                             SIZED(write_desc, .path = path.text, .color_space = space)));
    const brume_writer file = read_whole(path.text);
    stored_pixel pixel;
    memcpy(&pixel, file.items + file.count - sizeof pixel, sizeof pixel);
    assert_non_null(memmem(file.items, file.count, chromaticities, sizeof rec709));
    assert_non_null(memmem(file.items, file.count, "light_key.B", sizeof "light_key.B"));
    free(file.items);
    return pixel;
}

static void assert_converted(const float blue_green_red[3], const float rgb[3]) {
    for (int channel = 0; channel < 3; channel++)
        assert_near(blue_green_red[2 - channel], to_acescg(rgb).raw[channel], 1e-5);
}

static void acescg_converts_colours_and_leaves_data_alone(void **state) {
    (void)state;
    MUST(brume_context_set_option(context, "color_space", "acescg"));
    const stored_pixel pixel = write_pixel(BRUME_COLOR_SPACE_DEFAULT, acescg);
    assert_converted(pixel.linear, linear);
    assert_converted(pixel.albedo, albedo);
    assert_converted(pixel.emission, emission);
    assert_converted(pixel.group, group);
    assert_near(pixel.alpha, linear[3], 0);
    assert_memory_equal(pixel.normal, normal, sizeof normal);
    assert_near(write_pixel(BRUME_COLOR_SPACE_REC709, rec709).linear[2], linear[0], 0);
}

static void assert_written_as(const char *name, const uint8_t given[4], const uint8_t expected[4]) {
    const test_path path = scratch_path(name);
    MUST(brume_picture_write(
        context, SIZED(picture, .width = 1, .height = 1, .display = given, .is_transparent = true),
        SIZED(write_desc, .path = path.text)));
    const brume_writer file = read_whole(path.text);
    brume_image image;
    brume_error error;
    assert_succeeds(brume_image_decode(brume_writer_bytes(&file), &image, &error), error);
    assert_in_range(largest_difference(image.rgba, expected, 1, 4), 0, 1);
    free(image.rgba);
    free(file.items);
}

static void a_png_keeps_straight_alpha_and_a_jpeg_lies_over_black(void **state) {
    (void)state;
    const uint8_t given[4] = {200, 200, 200, 51};
    assert_written_as("cut.png", given, given);
    assert_written_as("cut.jpg", given, (const uint8_t[]){40, 40, 40, 255});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(acescg_converts_colours_and_leaves_data_alone),
        cmocka_unit_test(a_png_keeps_straight_alpha_and_a_jpeg_lies_over_black),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
