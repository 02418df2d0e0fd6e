/* What the window shows over the picture, from the board's facts. */
#pragma once

#include "viewer/window/painter.h"

typedef struct viewer_overlay {
    viewer_painter *painter;
    json_t *facts;
    double width, height; /* the window's, in points */
    bool shows_keys, shows_passes, asks_to_save;
    json_int_t hidden_message; /* the number of the last that has been on show long enough */
} viewer_overlay;

viewer_rectangle viewer_overlay_picture(const viewer_overlay *overlay);
/* The two parts of the timeline that can be pressed. They are empty while it is not shown. */
viewer_rectangle viewer_overlay_play_button(const viewer_overlay *overlay);
viewer_rectangle viewer_overlay_track(const viewer_overlay *overlay);

void viewer_overlay_paint(const viewer_overlay *overlay);

/* Its parts. Notices stand on `bottom`. */
void viewer_paint_passes(const viewer_overlay *overlay);
void viewer_paint_keys(const viewer_overlay *overlay);
void viewer_paint_notices(const viewer_overlay *overlay, double bottom);

static inline json_t *viewer_overlay_fact(const viewer_overlay *overlay, const char *fact,
                                          const char *key) {
    return json_object_get(json_object_get(overlay->facts, fact), key);
}

static inline bool viewer_overlay_is(const viewer_overlay *overlay, const char *key) {
    return json_is_true(viewer_overlay_fact(overlay, "state", key));
}
