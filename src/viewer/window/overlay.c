#include "viewer/window/overlay.h"

#include "base/file.h"
#include "viewer/tree.h"
#include "viewer/window/theme.h"

#include <math.h>
#include <stdio.h>

static double state_number(const viewer_overlay *overlay, const char *key) {
    return json_number_value(viewer_overlay_fact(overlay, "state", key));
}

viewer_rectangle viewer_overlay_picture(const viewer_overlay *overlay) {
    const brume_dvec3 size = viewer_read_vector(viewer_overlay_fact(overlay, "state", "size"));
    if (size.x <= 0)
        return (viewer_rectangle){0, 0, overlay->width, overlay->height};
    const double scale = fmin(overlay->width / size.x, overlay->height / size.y);
    return (viewer_rectangle){(overlay->width - scale * size.x) / 2,
                              (overlay->height - scale * size.y) / 2, scale * size.x,
                              scale * size.y};
}

static viewer_rectangle timeline_bar(const viewer_overlay *overlay) {
    const bool is_shown =
        viewer_overlay_is(overlay, "has_timeline") && !viewer_overlay_is(overlay, "hides_marks");
    return (viewer_rectangle){MARGIN, overlay->height - MARGIN - BAR_HEIGHT,
                              overlay->width - 2 * MARGIN, is_shown ? BAR_HEIGHT : 0};
}

viewer_rectangle viewer_overlay_play_button(const viewer_overlay *overlay) {
    const viewer_rectangle bar = timeline_bar(overlay);
    return (viewer_rectangle){bar.x, bar.y, BAR_HEIGHT + PADDING, bar.height};
}

viewer_rectangle viewer_overlay_track(const viewer_overlay *overlay) {
    const double start = BAR_HEIGHT + PADDING, clock_width = 135;
    const viewer_rectangle bar = timeline_bar(overlay);
    return (viewer_rectangle){bar.x + start, bar.y, fmax(bar.width - start - clock_width, 1),
                              bar.height};
}

static void paint_dot(viewer_painter *painter, double x, double y, double radius,
                      viewer_color color) {
    viewer_paint_box(painter, (viewer_rectangle){x - radius, y - radius, 2 * radius, 2 * radius},
                     radius, color);
}

static void paint_timeline(const viewer_overlay *overlay) {
    viewer_painter *painter = overlay->painter;
    const viewer_rectangle bar = timeline_bar(overlay), track = viewer_overlay_track(overlay);
    const double x = bar.x + 17, y = bar.y + bar.height / 2;
    const double seconds = state_number(overlay, "time"), length = state_number(overlay, "length");
    const double played = track.width * fmin(fmax(seconds / length, 0), 1);
    viewer_paint_box(painter, bar, RADIUS, PANEL);
    if (viewer_overlay_is(overlay, "is_playing"))
        for (int stroke = 0; stroke < 2; stroke++)
            viewer_paint_box(painter, (viewer_rectangle){x + 7 * stroke, y - 7, 4, 14}, 1, TEXT);
    else
        viewer_paint_arrow(painter, (const double[]){x, y, x + 13, y}, 15, TEXT);
    viewer_paint_box(painter, (viewer_rectangle){track.x, y - 2, track.width, 4}, 2, FAINT);
    viewer_paint_box(painter, (viewer_rectangle){track.x, y - 2, played, 4}, 2, ACCENT);
    paint_dot(painter, track.x + played, y, 6, ACCENT);
    char text[LINE_BYTES];
    snprintf(text, sizeof text, "%.2f / %.2f s", seconds, length);
    paint_text_before(painter, bar.x + bar.width - PADDING, y - LINE / 2, text, DIM);
}

static void paint_mark(const viewer_overlay *overlay, const json_t *mark) {
    static const viewer_color axis_colors[] = {0xF0655AFF, 0x7FD36BFF, 0x5FA4F5FF};
    const viewer_rectangle picture = viewer_overlay_picture(overlay);
    const char *kind = json_string_value(json_array_get(mark, 0));
    double ends[4];
    for (size_t index = 0; index < 4; index++) {
        const double share = json_number_value(json_array_get(mark, index + 1));
        ends[index] =
            index % 2 ? picture.y + share * picture.height : picture.x + share * picture.width;
    }
    if (strcmp(kind, "lamp") == 0) {
        paint_dot(overlay->painter, ends[0], ends[1], 7, PANEL);
        paint_dot(overlay->painter, ends[0], ends[1], 4, 0xFFE2A8FF);
    } else if (strcmp(kind, "box") == 0) {
        viewer_paint_line(overlay->painter, ends, 1.5, ACCENT);
    } else {
        const viewer_color color = axis_colors[kind[0] - 'x'];
        const double angle = atan2(ends[3] - ends[1], ends[2] - ends[0]), head = 13;
        viewer_paint_line(overlay->painter, ends, 3, color);
        viewer_paint_arrow(overlay->painter,
                           (const double[]){ends[2], ends[3], ends[2] + head * cos(angle),
                                            ends[3] + head * sin(angle)},
                           head, color);
    }
}

static void describe_picture(const viewer_overlay *overlay, char text[LINE_BYTES]) {
    const brume_dvec3 size =
        viewer_read_vector(viewer_overlay_fact(overlay, "state", "drawn_size"));
    const char *label = json_string_value(viewer_overlay_fact(overlay, "progress", "label"));
    if (label)
        snprintf(text, LINE_BYTES, "Loading %.60s  %.0f%%", label,
                 json_number_value(viewer_overlay_fact(overlay, "progress", "percent")));
    else if (size.x == 0 || json_is_true(json_object_get(overlay->facts, "is_loading")))
        snprintf(text, LINE_BYTES, "Loading");
    else if (state_number(overlay, "samples") > 0)
        snprintf(text, LINE_BYTES, "%.0f × %.0f  ·  %.0f / %.0f samples", size.x, size.y,
                 state_number(overlay, "samples"), state_number(overlay, "wanted_samples"));
    else
        snprintf(text, LINE_BYTES, "%.0f × %.0f  ·  %.1f ms", size.x, size.y,
                 json_number_value(viewer_overlay_fact(overlay, "passes", "frame_ms")));
}

static void describe_selection(const viewer_overlay *overlay, char text[LINE_BYTES]) {
    const char *list = json_string_value(viewer_overlay_fact(overlay, "selection", "list"));
    const json_int_t index = json_integer_value(viewer_overlay_fact(overlay, "selection", "index"));
    const json_t *entry =
        list ? viewer_entry(json_object_get(overlay->facts, "scene"), list, (size_t)index) : NULL;
    static const char *const naming_keys[] = {"name", "file", "asset", "type"};
    const char *name = NULL;
    for (size_t key = 0; key < BRUME_COUNT(naming_keys) && !name; key++)
        name = brume_json_text(entry, naming_keys[key]);
    const double density = json_number_value(viewer_overlay_fact(overlay, "selection", "density"));
    const double amount = density > 0 ? density : brume_json_number(entry, "intensity");
    const int length = snprintf(text, LINE_BYTES, "%.60s", name ? brume_path_name(name) : "");
    if (amount > 0)
        snprintf(text + length, LINE_BYTES - length, "  ·  %s %g",
                 density > 0 ? "density" : "intensity", viewer_round(amount, 3));
}

static void paint_status(const viewer_overlay *overlay) {
    char lines[4][LINE_BYTES] = {0};
    const viewer_color colors[] = {TEXT, DIM, ACCENT, ACCENT};
    const char *path = json_string_value(viewer_overlay_fact(overlay, "file", "path"));
    const char *view = json_string_value(viewer_overlay_fact(overlay, "options", "view"));
    snprintf(lines[0], LINE_BYTES, "%.60s%s", path ? brume_path_name(path) : "Brume",
             json_is_true(viewer_overlay_fact(overlay, "file", "is_unsaved")) ? "  ·  edited" : "");
    describe_picture(overlay, lines[1]);
    describe_selection(overlay, lines[2]);
    if (view && strcmp(view, "picture") != 0)
        snprintf(lines[3], LINE_BYTES, "view: %s", view);
    viewer_rectangle panel = {MARGIN, MARGIN, 220, PADDING};
    for (size_t line = 0; line < BRUME_COUNT(lines); line++) {
        panel.width =
            fmax(panel.width, viewer_text_width(overlay->painter, lines[line]) + 2 * PADDING);
        panel.height += *lines[line] ? LINE : 0;
    }
    viewer_paint_box(overlay->painter, panel, RADIUS, PANEL);
    double y = panel.y + PADDING / 2;
    for (size_t line = 0; line < BRUME_COUNT(lines); line++) {
        viewer_paint_text(overlay->painter, panel.x + PADDING, y, lines[line], colors[line]);
        y += *lines[line] ? LINE : 0;
    }
}

static void paint_hint(const viewer_overlay *overlay) {
    const char *text = "H for help";
    const double width = viewer_text_width(overlay->painter, text) + 2 * PADDING,
                 x = overlay->width - MARGIN - width;
    viewer_paint_box(overlay->painter, (viewer_rectangle){x, MARGIN, width, LINE + PADDING}, RADIUS,
                     PANEL);
    viewer_paint_text(overlay->painter, x + PADDING, MARGIN + PADDING / 2, text, DIM);
}

void viewer_overlay_paint(const viewer_overlay *overlay) {
    const json_t *marks = json_object_get(overlay->facts, "marks");
    viewer_paint_picture(overlay->painter, viewer_overlay_picture(overlay));
    for (size_t index = 0; index < json_array_size(marks); index++)
        paint_mark(overlay, json_array_get(marks, index));
    if (timeline_bar(overlay).height > 0)
        paint_timeline(overlay);
    if (!viewer_overlay_is(overlay, "hides_marks"))
        paint_status(overlay);
    if (overlay->shows_passes)
        viewer_paint_passes(overlay);
    else if (!viewer_overlay_is(overlay, "hides_marks"))
        paint_hint(overlay);
    viewer_paint_notices(overlay, timeline_bar(overlay).y - MARGIN / 2);
    if (overlay->shows_keys)
        viewer_paint_keys(overlay);
}
