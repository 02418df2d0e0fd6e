/* The primaries that linear colours can be written in. */
#pragma once

#include <stddef.h>

typedef enum brume_gamut {
    BRUME_GAMUT_REC709,
    BRUME_GAMUT_ACESCG,
} brume_gamut;

/* CIE 1931 x and y. */
typedef struct brume_chromaticities {
    float red[2], green[2], blue[2], white[2];
} brume_chromaticities;

brume_chromaticities brume_gamut_chromaticities(brume_gamut gamut);

/* A copy of pixels that have `width` floats each, with the first three taken from Rec. 709 to
 * ACEScg. The caller frees it. */
float *brume_acescg_from_rec709(const float *pixels, size_t pixel_count, size_t width);
