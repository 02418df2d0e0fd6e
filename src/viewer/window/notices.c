/* Errors and messages, wrapped and stacked at the window's foot. */
#include "viewer/window/overlay.h"

#include "viewer/window/theme.h"

#include <math.h>
#include <stdio.h>

enum {
    MOST_NOTICE_LINES = 5
};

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
    return scene && json_object_size(scene) == 0 && !viewer_overlay_is(overlay, "hides_marks");
}

void viewer_paint_notices(const viewer_overlay *overlay, double bottom) {
    const json_t *problem = json_object_get(overlay->facts, "problem");
    const json_t *messages = json_object_get(overlay->facts, "messages");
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
