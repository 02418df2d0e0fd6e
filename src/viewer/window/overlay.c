#include "viewer/window/overlay.h"

#include "base/file.h"
#include "viewer/tree.h"

#include <math.h>
#include <stdio.h>

enum {
    LINE_BYTES = 256,
    MOST_PASS_ROWS = 14,
    MOST_NOTICE_LINES = 5
};

static const viewer_color PANEL = 0x14161AE6, TEXT = 0xE8EAEDFF, DIM = 0x9AA1ACFF,
                          FAINT = 0xFFFFFF30, ACCENT = 0xF2A950FF, ALARM = 0x7A2429F0;
static const double MARGIN = 12, PADDING = 12, RADIUS = 7, BAR_HEIGHT = 34,
                    LINE = VIEWER_LINE_POINTS;

static double state_number(const viewer_overlay *overlay, const char *key) {
    return json_number_value(viewer_overlay_fact(overlay, "state", key));
}

static bool state_is(const viewer_overlay *overlay, const char *key) {
    return json_is_true(viewer_overlay_fact(overlay, "state", key));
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
    const bool is_shown = state_is(overlay, "has_timeline") && !state_is(overlay, "hides_marks");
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

static void paint_text_before(viewer_painter *painter, double right, double y, const char *text,
                              viewer_color color) {
    viewer_paint_text(painter, right - viewer_text_width(painter, text), y, text, color);
}

static void paint_timeline(const viewer_overlay *overlay) {
    viewer_painter *painter = overlay->painter;
    const viewer_rectangle bar = timeline_bar(overlay), track = viewer_overlay_track(overlay);
    const double x = bar.x + 17, y = bar.y + bar.height / 2;
    const double seconds = state_number(overlay, "time"), length = state_number(overlay, "length");
    const double played = track.width * fmin(fmax(seconds / length, 0), 1);
    viewer_paint_box(painter, bar, RADIUS, PANEL);
    if (state_is(overlay, "is_playing"))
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

static void paint_passes(const viewer_overlay *overlay) {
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

static void paint_keys(const viewer_overlay *overlay) {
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

/* Moves as much of the text as fits into `line`, and gives the rest. */
static const char *take_line(const viewer_overlay *overlay, const char *text, double width,
                             char line[LINE_BYTES]) {
    size_t length = BRUME_MIN(strlen(text), LINE_BYTES - 1);
    for (snprintf(line, LINE_BYTES, "%s", text);
         length > 1 && viewer_text_width(overlay->painter, line) > width;) {
        const char *space = strrchr(line, ' ');
        length = space && space > line ? (size_t)(space - line) : length - 1;
        line[length] = 0;
    }
    return text + length + (text[length] == ' ');
}

/* It stands on `bottom`, and gives the bottom for the next. */
static double paint_notice(const viewer_overlay *overlay, const char *text, double bottom,
                           viewer_color color) {
    char lines[MOST_NOTICE_LINES][LINE_BYTES];
    size_t count = 0;
    double width = 0;
    for (; *text && count < MOST_NOTICE_LINES; count++) {
        text = take_line(overlay, text, fmin(overlay->width - 2 * (MARGIN + PADDING), 900),
                         lines[count]);
        width = fmax(width, viewer_text_width(overlay->painter, lines[count]) + 2 * PADDING);
    }
    const double height = (double)count * LINE + PADDING, top = bottom - height;
    viewer_paint_box(overlay->painter, (viewer_rectangle){MARGIN, top, width, height}, RADIUS,
                     color);
    for (size_t line = 0; line < count; line++)
        viewer_paint_text(overlay->painter, MARGIN + PADDING,
                          top + PADDING / 2 + (double)line * LINE, lines[line], TEXT);
    return top - MARGIN / 2;
}

static bool is_empty(const viewer_overlay *overlay) {
    const json_t *scene = json_object_get(overlay->facts, "scene");
    return scene && json_object_size(scene) == 0 && !state_is(overlay, "hides_marks");
}

static void paint_notices(const viewer_overlay *overlay) {
    const json_t *problem = json_object_get(overlay->facts, "problem");
    const json_t *messages = json_object_get(overlay->facts, "messages");
    double bottom = timeline_bar(overlay).y - MARGIN / 2;
    if (overlay->asks_to_save)
        bottom = paint_notice(overlay,
                              "There are unsaved edits. Ctrl S saves them; closing again "
                              "leaves without them.",
                              bottom, ALARM);
    if (json_is_string(problem))
        bottom = paint_notice(overlay, json_string_value(problem), bottom, ALARM);
    if (is_empty(overlay))
        bottom = paint_notice(overlay, "Drop a model, a volume or a sky here.", bottom, PANEL);
    for (size_t index = json_array_size(messages); index-- > 0;) {
        const json_t *message = json_array_get(messages, index);
        const bool is_error = strcmp(brume_json_text(message, "level"), "error") == 0;
        if (brume_json_integer(message, "number") > overlay->hidden_message &&
            !json_equal(json_object_get(message, "text"), problem))
            bottom = paint_notice(overlay, brume_json_text(message, "text"), bottom,
                                  is_error ? ALARM : PANEL);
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
    if (!state_is(overlay, "hides_marks"))
        paint_status(overlay);
    if (overlay->shows_passes)
        paint_passes(overlay);
    else if (!state_is(overlay, "hides_marks"))
        paint_hint(overlay);
    paint_notices(overlay);
    if (overlay->shows_keys)
        paint_keys(overlay);
}
