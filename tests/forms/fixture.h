/* What the tests of the service's forms share. */
#pragma once

#include "image/image.h"
#include "store/forms.h"
#include "support/gltf_writer.h"
#include "support/transcoding.h"

/* Runs a form's transcoder with a request's settings, in which ' stands for ". They may be null.
 * The outcome is in `latest`. */
bool try_form(const char *name, brume_transcode_function *transcoder, test_path source,
              const char *settings);
/* The same, and it must succeed. The caller frees the blob. */
brume_writer build_form(const char *name, brume_transcode_function *transcoder, test_path source,
                        const char *settings);
void assert_same_on_one_core(const char *name, brume_transcode_function *transcoder,
                             test_path source, const char *settings);

/* Checks that they cover the blob from its start, in order. The caller frees the items. */
brume_pieces pieces_of(const char *name, brume_bytes blob);

/* Slow waves of colour with grain, and discs with hard edges. The caller frees the pixels. */
brume_image paint_surface(uint32_t width, uint32_t height);
/* A scratch PNG with alpha. */
test_path save_picture(const char *name, const brume_image *picture);
