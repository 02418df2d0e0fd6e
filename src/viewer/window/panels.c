/* The panels that a key calls up: the times of passes, and the list of keys. */
#include "viewer/window/overlay.h"

#include "viewer/window/theme.h"

#include <math.h>
#include <stdio.h>

enum {
    MOST_PASS_ROWS = 14
};

/* Takes the slowest technique out of `techniques`, and paints its row. */
static void paint_slowest(const viewer_overlay *overlay, json_t *techniques, viewer_rectangle row) {
    const char *name, *slowest = NULL;
    json_t *value;
    json_object_foreach(techniques, name, value) {
        if (!slowest || json_number_value(value) > brume_json_number(techniques, slowest))
            slowest = name;
    }
    const double ms = brume_json_number(techniques, slowest), name_width = 90, bar_width = 120;
    const double frame_ms = json_number_value(viewer_overlay_fact(overlay, "passes", "frame_ms"));
    char text[LINE_BYTES];
    snprintf(text, sizeof text, "%.2f", ms);
    viewer_paint_text(overlay->painter, row.x, row.y, slowest, DIM);
    viewer_paint_box(overlay->painter,
                     (viewer_rectangle){row.x + name_width, row.y + 7,
                                        fmax(bar_width * fmin(ms / frame_ms, 1), 2), 6},
                     2, ACCENT);
    paint_text_before(overlay->painter, row.x + row.width, row.y, text, TEXT);
    json_object_del(techniques, slowest);
}

void viewer_paint_passes(const viewer_overlay *overlay) {
    json_t *techniques = json_copy(viewer_overlay_fact(overlay, "passes", "techniques"));
    const size_t count = BRUME_MIN(json_object_size(techniques), MOST_PASS_ROWS);
    const double width = 300;
    const viewer_rectangle panel = {overlay->width - MARGIN - width, MARGIN, width,
                                    (double)(count + 1) * LINE + PADDING};
    viewer_rectangle row = {panel.x + PADDING, panel.y + PADDING / 2, width - 2 * PADDING, LINE};
    char text[LINE_BYTES];
    snprintf(text, sizeof text, "%.2f ms",
             json_number_value(viewer_overlay_fact(overlay, "passes", "frame_ms")));
    viewer_paint_box(overlay->painter, panel, RADIUS, PANEL);
    viewer_paint_text(overlay->painter, row.x, row.y, "Frame", TEXT);
    paint_text_before(overlay->painter, row.x + row.width, row.y, text, TEXT);
    for (size_t index = 0; index < count; index++) {
        row.y += LINE;
        paint_slowest(overlay, techniques, row);
    }
    json_decref(techniques);
}

void viewer_paint_keys(const viewer_overlay *overlay) {
    json_t *keys = json_pack("[[ss][ss]]", "H", "This list", "T", "Times of passes"), *row;
    json_array_extend(keys, json_object_get(overlay->facts, "keys"));
    const double width = 410, height = (double)json_array_size(keys) * LINE + 2 * PADDING;
    const viewer_rectangle panel = {(overlay->width - width) / 2, (overlay->height - height) / 2,
                                    width, height};
    viewer_paint_box(overlay->painter, panel, RADIUS, PANEL | 0xF0);
    size_t index;
    json_array_foreach(keys, index, row) {
        const double x = panel.x + 120, y = panel.y + PADDING + (double)index * LINE;
        paint_text_before(overlay->painter, x, y, json_string_value(json_array_get(row, 0)),
                          ACCENT);
        viewer_paint_text(overlay->painter, x + 18, y, json_string_value(json_array_get(row, 1)),
                          TEXT);
    }
    json_decref(keys);
}
