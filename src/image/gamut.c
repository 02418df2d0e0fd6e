#include "image/gamut.h"

#include "base/memory.h"

brume_chromaticities brume_gamut_chromaticities(brume_gamut gamut) {
    static const brume_chromaticities gamuts[] = {
        [BRUME_GAMUT_REC709] = {{0.64F, 0.33F}, {0.3F, 0.6F}, {0.15F, 0.06F}, {0.3127F, 0.329F}},
        [BRUME_GAMUT_ACESCG] = {{0.713F, 0.293F},
                                {0.165F, 0.83F},
                                {0.128F, 0.044F},
                                {0.32168F, 0.33767F}},
    };
    return gamuts[gamut];
}

float *brume_acescg_from_rec709(const float *pixels, size_t pixel_count, size_t width) {
    /* With Bradford's adaptation from D65 to the white of ACES, so that greys stay grey. */
    static const double rows[3][3] = {{0.6130974024, 0.3395231462, 0.0473794514},
                                      {0.0701937225, 0.9163538791, 0.0134523984},
                                      {0.0206155929, 0.1095697729, 0.8698146342}};
    float *converted = brume_duplicate(pixels, pixel_count, width * sizeof *pixels);
    for (size_t first = 0; first < pixel_count * width; first += width) {
        const float *rgb = &pixels[first];
        for (size_t row = 0; row < 3; row++)
            converted[first + row] =
                (float)(rows[row][0] * rgb[0] + rows[row][1] * rgb[1] + rows[row][2] * rgb[2]);
    }
    return converted;
}
