#include "viewer/window/painter.h"

#include "base/affine.h"

#include <GLFW/glfw3.h>
#include <math.h>

/* They are looked up, so that the program starts on a machine with no OpenGL. */
/* clang-format off */
#define GL_FUNCTIONS(ROW)                                                                          \
    ROW(glBegin) ROW(glBindTexture) ROW(glBlendFunc) ROW(glClear) ROW(glClearColor)                \
    ROW(glColor4ub) ROW(glDisable) ROW(glEnable) ROW(glEnd) ROW(glLineWidth) ROW(glLoadIdentity)   \
    ROW(glOrtho) ROW(glTexCoord2d) ROW(glTexImage2D) ROW(glTexParameteri) ROW(glVertex2d)          \
    ROW(glViewport)
/* clang-format on */

#define DECLARE(name) __typeof__(name) *(name);
#define LOOK_UP(name) painter->name = (__typeof__(name) *)glfwGetProcAddress(#name);

enum {
    PICTURE_TEXTURE = 1,
    FONT_TEXTURE,
    CORNER_STEPS = 6
};

struct viewer_painter {
    GL_FUNCTIONS(DECLARE)
    bool has_picture;
    double point_px;
    viewer_font *font;
};

viewer_painter *viewer_painter_create(void) {
    viewer_painter *painter = brume_allocate(1, sizeof *painter);
    GL_FUNCTIONS(LOOK_UP)
    painter->glEnable(GL_BLEND);
    painter->glEnable(GL_LINE_SMOOTH);
    painter->glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    painter->glClearColor(0.055F, 0.06F, 0.07F, 1);
    return painter;
}

void viewer_painter_destroy(viewer_painter *painter) {
    viewer_font_destroy(painter->font);
    free(painter);
}

static void fill_texture(viewer_painter *painter, GLuint texture, GLenum format, int width,
                         int height, const uint8_t *pixels) {
    painter->glBindTexture(GL_TEXTURE_2D, texture);
    painter->glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    painter->glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    painter->glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    painter->glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, format,
                          GL_UNSIGNED_BYTE, pixels);
}

void viewer_painter_take(viewer_painter *painter, const viewer_picture *picture) {
    fill_texture(painter, PICTURE_TEXTURE, GL_RGBA, (int)picture->width, (int)picture->height,
                 picture->bytes.items);
    painter->has_picture = true;
}

static void bake_font(viewer_painter *painter) {
    viewer_font_destroy(painter->font);
    painter->font = viewer_font_create(painter->point_px);
    int side_px;
    const uint8_t *atlas = viewer_font_atlas(painter->font, &side_px);
    fill_texture(painter, FONT_TEXTURE, GL_ALPHA, side_px, side_px, atlas);
}

void viewer_paint_begin(viewer_painter *painter, int width_px, int height_px, double point_px) {
    if (point_px != painter->point_px) {
        painter->point_px = point_px;
        bake_font(painter);
    }
    painter->glViewport(0, 0, width_px, height_px);
    painter->glLoadIdentity();
    painter->glOrtho(0, width_px / point_px, height_px / point_px, 0, -1, 1);
    painter->glClear(GL_COLOR_BUFFER_BIT);
}

/* With a texture of 0, the colour is plain. */
static void begin_shape(viewer_painter *painter, GLenum kind, GLuint texture, viewer_color color) {
    (texture ? painter->glEnable : painter->glDisable)(GL_TEXTURE_2D);
    painter->glBindTexture(GL_TEXTURE_2D, texture);
    painter->glColor4ub(color >> 24, color >> 16 & 255, color >> 8 & 255, color & 255);
    painter->glBegin(kind);
}

static void add_quad(viewer_painter *painter, const viewer_glyph *quad) {
    for (int corner = 0; corner < 4; corner++) {
        const int down = corner >> 1, across = (corner & 1) ^ down;
        painter->glTexCoord2d(quad->atlas_corners[across][0], quad->atlas_corners[down][1]);
        painter->glVertex2d(quad->corners[across][0], quad->corners[down][1]);
    }
}

void viewer_paint_picture(viewer_painter *painter, viewer_rectangle place) {
    if (!painter->has_picture)
        return;
    painter->glDisable(GL_BLEND);
    begin_shape(painter, GL_QUADS, PICTURE_TEXTURE, 0xFFFFFFFF);
    add_quad(painter,
             &(viewer_glyph){{{place.x, place.y}, {place.x + place.width, place.y + place.height}},
                             {{0, 0}, {1, 1}}});
    painter->glEnd();
    painter->glEnable(GL_BLEND);
}

void viewer_paint_box(viewer_painter *painter, viewer_rectangle box, double corner_radius,
                      viewer_color color) {
    const double radius = fmin(corner_radius, fmin(box.width, box.height) / 2);
    begin_shape(painter, GL_TRIANGLE_FAN, 0, color);
    for (int corner = 0; corner < 4; corner++) {
        const double x = corner == 0 || corner == 3 ? box.x + box.width - radius : box.x + radius;
        const double y = corner < 2 ? box.y + box.height - radius : box.y + radius;
        for (int step = 0; step <= CORNER_STEPS; step++) {
            const double angle = (corner + (double)step / CORNER_STEPS) * BRUME_PI / 2;
            painter->glVertex2d(x + radius * cos(angle), y + radius * sin(angle));
        }
    }
    painter->glEnd();
}

void viewer_paint_line(viewer_painter *painter, const double ends[4], double width,
                       viewer_color color) {
    painter->glLineWidth((float)(width * painter->point_px));
    begin_shape(painter, GL_LINES, 0, color);
    painter->glVertex2d(ends[0], ends[1]);
    painter->glVertex2d(ends[2], ends[3]);
    painter->glEnd();
}

/* The outline smooths its edges. */
void viewer_paint_arrow(viewer_painter *painter, const double ends[4], double width,
                        viewer_color color) {
    static const GLenum kinds[] = {GL_TRIANGLES, GL_LINE_LOOP};
    const double angle = atan2(ends[3] - ends[1], ends[2] - ends[0]);
    const double aside[] = {-width / 2 * sin(angle), width / 2 * cos(angle)};
    painter->glLineWidth(1);
    for (size_t index = 0; index < BRUME_COUNT(kinds); index++) {
        begin_shape(painter, kinds[index], 0, color);
        painter->glVertex2d(ends[0] - aside[0], ends[1] - aside[1]);
        painter->glVertex2d(ends[0] + aside[0], ends[1] + aside[1]);
        painter->glVertex2d(ends[2], ends[3]);
        painter->glEnd();
    }
}

void viewer_paint_text(viewer_painter *painter, double x, double y, const char *text,
                       viewer_color color) {
    begin_shape(painter, GL_QUADS, FONT_TEXTURE, color);
    while (*text) {
        const viewer_glyph glyph = viewer_font_next(painter->font, &text, &x, y);
        add_quad(painter, &glyph);
    }
    painter->glEnd();
}

double viewer_text_width(const viewer_painter *painter, const char *text) {
    double width = 0;
    while (*text)
        viewer_font_next(painter->font, &text, &width, 0);
    return width;
}
