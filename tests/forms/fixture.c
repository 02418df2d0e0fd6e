#include "forms/fixture.h"

#include "support/picture_files.h"

#include <math.h>
#include <sched.h>

bool try_form(const char *name, brume_transcode_function *transcoder, test_path source,
              const char *settings) {
    char *text = brume_format("%s", settings ? settings : "{}");
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    json_t *asked = json_loads(text, 0, NULL);
    assert_non_null(asked);
    char *normalized = brume_form_settings(brume_form_find(name), asked, &latest.error);
    const bool succeeded =
        normalized && run_transcoder(transcoder, &(const char *){source.text}, 1, normalized);
    free(normalized);
    json_decref(asked);
    free(text);
    return succeeded;
}

brume_writer build_form(const char *name, brume_transcode_function *transcoder, test_path source,
                        const char *settings) {
    assert_succeeds(try_form(name, transcoder, source, settings), latest.error);
    const brume_writer blob = latest.result;
    latest.result = (brume_writer){0};
    return blob;
}

void assert_same_on_one_core(const char *name, brume_transcode_function *transcoder,
                             test_path source, const char *settings) {
    const brume_writer on_all = build_form(name, transcoder, source, settings);
    cpu_set_t all, one;
    sched_getaffinity(0, sizeof all, &all);
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    const brume_writer on_one = build_form(name, transcoder, source, settings);
    sched_setaffinity(0, sizeof all, &all);
    assert_true(brume_bytes_equal(brume_writer_bytes(&on_all), brume_writer_bytes(&on_one)));
    free(on_all.items);
    free(on_one.items);
}

brume_pieces pieces_of(const char *name, brume_bytes blob) {
    brume_pieces pieces;
    brume_error error;
    assert_succeeds(brume_form_pieces(brume_form_find(name), blob, &pieces, &error), error);
    uint64_t end = 0;
    for (size_t index = 0; index < pieces.count; index++) {
        assert_int_equal(pieces.items[index].offset, end);
        assert_true(pieces.items[index].size > 0);
        end += pieces.items[index].size;
    }
    assert_int_equal(end, blob.size);
    return pieces;
}

brume_image paint_surface(uint32_t width, uint32_t height) {
    const brume_image picture = {width, height, brume_allocate((size_t)width * height, 4)};
    uint64_t random = 7;
    uint8_t *texel = picture.rgba;
    for (int y = 0; y < (int)height; y++) {
        for (int x = 0; x < (int)width; x++, texel += 4) {
            const double phase = 0.03 * y + 2 * (hypot(x % 45 - 22, y % 39 - 19) < 13);
            const double level = 120 + 10 * random_unit(&random);
            for (int channel = 0; channel < 3; channel++)
                texel[channel] = level + 90 * sin(phase + 0.02 * (channel + 1) * x);
            texel[3] = UINT8_MAX;
        }
    }
    return picture;
}

test_path save_picture(const char *name, const brume_image *picture) {
    const test_path path = scratch_path(name);
    const brume_display_image image = {picture->width, picture->height, picture->rgba};
    write_png(path.text, &image, true);
    return path;
}
