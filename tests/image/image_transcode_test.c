/* The texture and sky transcoders, through the store. */
#include "image/pictures.h"

#include "format/sky.h"
#include "format/texture.h"
#include "store/store.h"
#include "support/picture_files.h"

#include <math.h>

static captured_log messages;

/* The caller frees the result, which is empty after a failure. */
static brume_writer transcode(const char *transcoder, const char *path, const char *settings_json,
                              brume_error *error) {
    capture_log(&messages);
    const test_path folder = scratch_path("store");
    brume_store *store =
        brume_store_open(&(brume_store_desc){.folder = folder.text, .log = &messages.log});
    brume_fetch *fetch = brume_store_fetch(
        store, &(brume_fetch_desc){transcoder, &path, 1, .settings_json = settings_json});
    brume_bytes bytes;
    brume_writer form = {0};
    if (brume_fetch_result(fetch, true, &bytes, error) == BRUME_OK)
        brume_write_bytes(&form, bytes.data, bytes.size);
    brume_fetch_release(fetch);
    brume_store_close(store);
    return form;
}

static void a_texture_from_a_file_equals_one_from_memory(void **state) {
    (void)state;
    const test_path path = scratch_path("ramps.png");
    uint8_t *rgba = make_ramps(100, 60);
    for (size_t pixel = 0; pixel < (size_t)100 * 60; pixel++)
        rgba[4 * pixel + 3] = 255;
    brume_error error;
    write_png(path.text, &(brume_display_image){100, 60, rgba}, false);
    for (int kind = 0; kind < BRUME_TEXTURE_KIND_COUNT; kind++) {
        char *settings = brume_format("{\"kind\": %d}", kind);
        const brume_writer form = transcode("texture", path.text, settings, &error);
        assert_succeeds(form.items, error);
        brume_writer expected = {0};
        assert_true(brume_texture_encode(&(brume_texture_source){100, 60, rgba, .kind = kind},
                                         &expected, &error));
        assert_int_equal(form.count, expected.count);
        assert_memory_equal(form.items, expected.items, form.count);
        free(expected.items);
        free(form.items);
        free(settings);
    }
    free(rgba);
}

static void a_sky_with_a_nan_is_cleaned_with_a_warning(void **state) {
    (void)state;
    const float grey[8] = {3, 3, 3, 3, 3, NAN, 3, 3};
    const brume_exr_channel channel = {"Y", BRUME_EXR_FLOAT, grey, sizeof *grey};
    const test_path path = scratch_path("sky.exr");
    brume_error error;
    write_exr(path.text, &(brume_exr_image){4, 2, &channel, 1, BRUME_GAMUT_REC709});
    const brume_writer form = transcode("sky", path.text, NULL, &error);
    assert_succeeds(form.items, error);
    brume_sky_data sky;
    assert_true(
        brume_sky_decode(&(brume_reader){.bytes = brume_writer_bytes(&form)}, &sky, &error));
    assert_near(sky.mean_nits, 3, 1e-3);
    assert_contains(messages.text, "sky.exr: replaced values that are NaN");
    free(form.items);
}

static void a_bad_file_is_named_with_the_cause(void **state) {
    (void)state;
    const test_path path = scratch_path("cut.hdr");
    write_whole(path.text, BRUME_BYTES("#?RADIANCE\n\n-Y 4 +X 8\n"));
    brume_error error;
    assert_null(transcode("sky", path.text, NULL, &error).items);
    assert_contains(error.message, "cut.hdr: the HDR is truncated");
    assert_null(transcode("texture", path.text, NULL, &error).items);
    assert_contains(error.message, "cut.hdr: Radiance HDR is not read as a texture");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_texture_from_a_file_equals_one_from_memory),
        cmocka_unit_test(a_sky_with_a_nan_is_cleaned_with_a_warning),
        cmocka_unit_test(a_bad_file_is_named_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
