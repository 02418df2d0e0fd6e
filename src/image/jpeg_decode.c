#include "image/decoders.h"
#include "image/jpeg_errors.h"

#include <jerror.h>

/* libjpeg only warns where it makes pixels up. A plain JPEG may lack its end marker, since the
 * decoder notices if pixels are missing too; of the other kinds it cannot tell. */
static void fail_on_lost_pixels(j_common_ptr codec, int level) {
    (void)level;
    j_decompress_ptr decoder = (j_decompress_ptr)codec;
    const int code = codec->err->msg_code;
    const bool is_in_only_scan = decoder->output_scan_number > 0 && !decoder->arith_code &&
                                 !jpeg_has_multiple_scans(decoder);
    if ((code == JWRN_JPEG_EOF && !is_in_only_scan) || code == JWRN_HIT_MARKER ||
        code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC)
        brume_jpeg_escape(codec);
}

/* Adobe's programs, which write nearly all CMYK files, store the inks inverted. */
static void convert_inks(const brume_image *image, bool is_inverted) {
    const uint8_t flip = is_inverted ? 0 : 255;
    for (size_t pixel = 0; pixel < (size_t)image->width * image->height; pixel++) {
        uint8_t *inks = &image->rgba[4 * pixel];
        for (int channel = 0; channel < 3; channel++)
            inks[channel] = ((inks[channel] ^ flip) * (inks[3] ^ flip) + 127) / 255;
        inks[3] = 255;
    }
}

static bool read_pixels(j_decompress_ptr decoder, brume_image *image, brume_error *error) {
    jpeg_read_header(decoder, TRUE);
    if (!brume_image_allocate(image, decoder->image_width, decoder->image_height, error))
        return false;
    const bool has_inks = decoder->out_color_space == JCS_CMYK;
    if (!has_inks)
        decoder->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(decoder);
    while (decoder->output_scanline < image->height) {
        JSAMPROW row = &image->rgba[(size_t)decoder->output_scanline * image->width * 4];
        jpeg_read_scanlines(decoder, &row, 1);
    }
    if (has_inks)
        convert_inks(image, decoder->saw_Adobe_marker);
    return true;
}

static bool run_decoder(j_decompress_ptr decoder, brume_jpeg_errors *errors, brume_bytes bytes,
                        brume_image *image, brume_error *error) {
    if (setjmp(errors->escape))
        return brume_fail(error, BRUME_ERROR_CORRUPT, "the JPEG is truncated or damaged: %s",
                          errors->message);
    jpeg_create_decompress(decoder);
    jpeg_mem_src(decoder, bytes.data, bytes.size);
    return read_pixels(decoder, image, error);
}

bool brume_jpeg_decode(brume_bytes bytes, brume_image *image, brume_error *error) {
    brume_jpeg_errors errors;
    struct jpeg_decompress_struct decoder = {.err = brume_jpeg_catch_errors(&errors)};
    errors.manager.emit_message = fail_on_lost_pixels;
    const bool decoded = run_decoder(&decoder, &errors, bytes, image, error);
    jpeg_destroy_decompress(&decoder);
    return decoded;
}
