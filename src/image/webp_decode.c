#include "image/decoders.h"

#include <webp/decode.h>

bool brume_webp_decode(brume_bytes bytes, brume_image *image, brume_error *error) {
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(bytes.data, bytes.size, &features) != VP8_STATUS_OK)
        return brume_fail(error, BRUME_ERROR_CORRUPT, "the WebP's header is truncated or damaged");
    if (features.has_animation)
        return brume_fail(error, BRUME_ERROR_UNSUPPORTED, "an animated WebP is not read");
    if (!brume_image_allocate(image, features.width, features.height, error))
        return false;
    const int row_bytes = 4 * features.width;
    if (!WebPDecodeRGBAInto(bytes.data, bytes.size, image->rgba, (size_t)row_bytes * image->height,
                            row_bytes))
        return brume_fail(error, BRUME_ERROR_CORRUPT, "the WebP is truncated or damaged");
    return true;
}
