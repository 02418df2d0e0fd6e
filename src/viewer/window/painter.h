/* Drawing the picture and flat shapes with OpenGL 2.0, which every display has. Lengths are in
 * points, from the window's top left corner. */
#pragma once

#include "viewer/board.h"
#include "viewer/window/font.h"

typedef struct viewer_painter viewer_painter;

typedef struct viewer_rectangle {
    double x, y, width, height;
} viewer_rectangle;

/* 0xRRGGBBAA. */
typedef uint32_t viewer_color;

/* For GLFW's current context. */
viewer_painter *viewer_painter_create(void);
void viewer_painter_destroy(viewer_painter *painter);

void viewer_painter_take(viewer_painter *painter, const viewer_picture *picture);
/* Clears the window, whose points are that many pixels. */
void viewer_paint_begin(viewer_painter *painter, int width_px, int height_px, double point_px);
void viewer_paint_picture(viewer_painter *painter, viewer_rectangle place);
void viewer_paint_box(viewer_painter *painter, viewer_rectangle box, double corner_radius,
                      viewer_color color);
void viewer_paint_line(viewer_painter *painter, const double ends[4], double width,
                       viewer_color color);
/* A triangle with its base around the first of `ends` and its tip at the second. */
void viewer_paint_arrow(viewer_painter *painter, const double ends[4], double width,
                        viewer_color color);

/* `y` is the top of the line. */
void viewer_paint_text(viewer_painter *painter, double x, double y, const char *text,
                       viewer_color color);
double viewer_text_width(const viewer_painter *painter, const char *text);
