/* The look that the parts of the overlay share. Lengths are in points. */
#pragma once

#include "viewer/window/painter.h"

enum {
    LINE_BYTES = 256
};

static const viewer_color PANEL = 0x14161AE6, TEXT = 0xE8EAEDFF, DIM = 0x9AA1ACFF,
                          FAINT = 0xFFFFFF30, ACCENT = 0xF2A950FF, ALARM = 0x7A2429F0;
static const double MARGIN = 12, PADDING = 12, RADIUS = 7, BAR_HEIGHT = 34,
                    LINE = VIEWER_LINE_POINTS;

static inline void paint_text_before(viewer_painter *painter, double right, double y,
                                     const char *text, viewer_color color) {
    viewer_paint_text(painter, right - viewer_text_width(painter, text), y, text, color);
}
