#include "viewer/window/font.h"

#include "base/memory.h"

#include <math.h>
#include <stb_truetype.h>

enum {
    FIRST_CHARACTER = ' ',
    CHARACTER_COUNT = 0x500 - FIRST_CHARACTER,
    ATLAS_POINTS = 512
};

static const double HEIGHT_POINTS = 15, BASELINE_POINTS = 14.5;

extern const unsigned char viewer_font_file[];
__asm__(".pushsection .rodata\nviewer_font_file: .incbin \"" BRUME_FONT_PATH "\"\n.popsection");

struct viewer_font {
    double point_px;
    int side_px;
    uint8_t *atlas;
    stbtt_bakedchar characters[CHARACTER_COUNT];
};

viewer_font *viewer_font_create(double point_px) {
    viewer_font *font = brume_allocate(1, sizeof *font);
    font->point_px = point_px;
    font->side_px = ATLAS_POINTS * (int)ceil(point_px);
    font->atlas = brume_allocate(font->side_px, font->side_px);
    stbtt_BakeFontBitmap(viewer_font_file, 0, (float)(HEIGHT_POINTS * point_px), font->atlas,
                         font->side_px, font->side_px, FIRST_CHARACTER, CHARACTER_COUNT,
                         font->characters);
    return font;
}

void viewer_font_destroy(viewer_font *font) {
    if (font)
        free(font->atlas);
    free(font);
}

const uint8_t *viewer_font_atlas(const viewer_font *font, int *side_px) {
    *side_px = font->side_px;
    return font->atlas;
}

/* All that the font has take one or two bytes. Any other becomes a question mark. */
static int take_character(const char **text) {
    const unsigned char *bytes = (const unsigned char *)*text;
    size_t length = 1;
    while ((bytes[length] & 0xC0) == 0x80)
        length++;
    *text += length;
    const int code = length == 2 ? (bytes[0] & 0x1F) << 6 | (bytes[1] & 0x3F) : bytes[0];
    return length <= 2 && code >= FIRST_CHARACTER && code < FIRST_CHARACTER + CHARACTER_COUNT ? code
                                                                                              : '?';
}

viewer_glyph viewer_font_next(const viewer_font *font, const char **text, double *x, double y) {
    const double scale = font->point_px;
    float x_px = (float)(*x * scale), y_px = (float)((y + BASELINE_POINTS) * scale);
    stbtt_aligned_quad quad;
    stbtt_GetBakedQuad(font->characters, font->side_px, font->side_px,
                       take_character(text) - FIRST_CHARACTER, &x_px, &y_px, &quad, 1);
    *x = x_px / scale;
    return (viewer_glyph){{{quad.x0 / scale, quad.y0 / scale}, {quad.x1 / scale, quad.y1 / scale}},
                          {{quad.s0, quad.t0}, {quad.s1, quad.t1}}};
}
