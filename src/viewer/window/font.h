/* The overlay's font, baked for one density of pixels. It has the Latin, Greek and Cyrillic
 * letters. */
#pragma once

#include <stdint.h>

typedef struct viewer_font viewer_font;

/* A line of text is this high, with the gap to the next. */
#define VIEWER_LINE_POINTS 20.0

viewer_font *viewer_font_create(double point_px);
/* Null is harmless. */
void viewer_font_destroy(viewer_font *font);
/* The coverage of all glyphs, in a square of bytes. */
const uint8_t *viewer_font_atlas(const viewer_font *font, int *side_px);

/* Each pair is a top left and a bottom right corner. */
typedef struct viewer_glyph {
    double corners[2][2];       /* in points */
    double atlas_corners[2][2]; /* from 0 to 1 */
} viewer_glyph;

/* Places the first character of UTF-8 text, and moves the text and `*x` past it. `y` is the top of
 * the line. */
viewer_glyph viewer_font_next(const viewer_font *font, const char **text, double *x, double y);
