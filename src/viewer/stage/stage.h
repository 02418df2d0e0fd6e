/* The stage owns the context that draws. It shows the scenes that the editor hands it, and is where
 * the pointer and the keys get their meaning. */
#pragma once

#include "viewer/stage/orbit.h"
#include "viewer/stage/pace.h"
#include "viewer/viewer.h"

/* An entry of the scene file. */
typedef struct viewer_choice {
    const char *list; /* static; null for none */
    size_t index;
} viewer_choice;

typedef struct viewer_selection {
    viewer_choice entry;
    brume_id object; /* 0 for settings, such as the sky */
    brume_box bounds;
    bool is_movable;
} viewer_selection;

typedef struct viewer_timeline {
    double seconds;
    double duration_seconds; /* of the scene's animation */
    double option_seconds;   /* the option "time" */
    double clock_seconds;    /* at which `seconds` was last advanced */
    bool is_playing, has_fluids;
} viewer_timeline;

typedef struct viewer_frames {
    brume_view view;
    brume_camera camera;
    brume_picture picture; /* the latest that was read */
    uint64_t shown_count;
    uint32_t shown_width;
    uint32_t room[2], size[2]; /* what the window or the page has, and the full picture's */
    viewer_pace pace;
    double scale; /* of the latest frame */

    bool is_stale; /* something has changed since the latest frame */
    bool is_live, has_unread, has_failed, wants_screenshot;
    double changed_seconds, input_seconds, drawn_seconds, measured_seconds; /* by the clock */
    uint32_t unmeasured_count;

    /* While it refines. */
    uint32_t sample_count, wanted_samples;
    bool is_redoing;       /* a finished picture is on show meanwhile */
    double sample_seconds; /* the least that one frame of this scale has taken */
} viewer_frames;

typedef enum viewer_grip {
    VIEWER_GRIP_NONE,
    VIEWER_GRIP_ORBIT,
    VIEWER_GRIP_PAN,
    VIEWER_GRIP_LOOK,
    VIEWER_GRIP_MOVE,
} viewer_grip;

typedef struct viewer_drag {
    viewer_grip grip;
    bool is_click; /* the main button is down, and has hardly moved */
    viewer_place start, last;
    /* A move follows the pointer over the plane through `anchor`, and keeps to `axis` if any. */
    brume_dvec3 anchor, normal, axis;
    unsigned number;
} viewer_drag;

typedef struct viewer_flight {
    uint32_t held_keys; /* a bit for each way to fly */
    bool is_fast;
    double clock_seconds; /* up to which it has flown */
} viewer_flight;

typedef struct viewer_stage {
    viewer_board *board;
    const viewer_desc *desc;
    brume_context *context;
    bool is_on_cpu;
    brume_document document;
    json_t *scene; /* null until the first comes */
    char *path;

    bool is_steered; /* otherwise it looks through the scene's camera */
    viewer_orbit orbit;
    viewer_timeline timeline;
    viewer_frames frames;
    viewer_selection selection;
    viewer_drag drag;
    viewer_flight flight;
    bool hides_marks;
} viewer_stage;

bool viewer_stage_open(viewer_stage *stage, viewer_board *board, const viewer_desc *desc);
void *viewer_stage_run(void *user);
void viewer_stage_close(viewer_stage *stage);

/* The way in which the stage carries out a command. */
typedef void viewer_handler(viewer_stage *stage, const json_t *command);
