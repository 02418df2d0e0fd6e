#include "image/image.h"

const char *brume_image_decoder_versions(void) {
    return "libjpeg " BRUME_JPEG_VERSION ", libwebp " BRUME_WEBP_VERSION;
}

const char *brume_float_image_decoder_versions(void) {
    return "OpenEXR " BRUME_EXR_VERSION;
}
