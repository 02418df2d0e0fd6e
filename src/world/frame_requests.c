#include "world/frame_requests.h"

#include "world/state.h"

#include <math.h>

enum {
    STEPS_AHEAD = 4,
    /* A longer step is taken for a jump, and not for the pace of playback. */
    LONGEST_STEP_FRAMES = 16,
};

static void need_frames(brume_frame_stream *stream, brume_showing *showing) {
    for (uint32_t which = 0; which < brume_showing_frame_count(showing); which++) {
        const brume_frame_key key =
            brume_showing_key(showing, which ? showing->head.second : showing->head.first);
        showing->slots[which] = brume_frame_stream_need(stream, &key);
    }
}

/* False if it had its own frames. */
static bool use_stand_in(brume_frame_stream *stream, brume_showing *showing) {
    if (brume_frame_slot_is_done(showing->slots[0]) &&
        (!showing->slots[1] || brume_frame_slot_is_done(showing->slots[1])))
        return false;
    brume_playhead *head = &showing->head;
    const brume_frame_key key =
        brume_showing_key(showing, head->second_share > 0.5 ? head->second : head->first);
    showing->slots[0] = brume_frame_stream_stand_in(stream, &key, showing->desc.loop, &head->first);
    showing->slots[1] = NULL;
    head->second_share = 0;
    return true;
}

/* Time is expected to go on as it last did, but by a frame at least. */
static void read_ahead(const brume_world *world, const brume_showing *showing, int step) {
    const double rate =
        brume_playback_fps(&showing->desc, showing->description) * fabs(showing->desc.speed);
    const double last_frames = (world->seconds - world->stage.snapshot.time_seconds) * rate;
    if (!(rate > 0))
        return;
    const double frames = fabs(last_frames) > LONGEST_STEP_FRAMES
                              ? 1
                              : copysign(fmax(fabs(last_frames), 1), last_frames);
    const brume_playhead head = brume_playback_at(&showing->desc, showing->description,
                                                  world->seconds + step * frames / rate);
    for (int which = 0; which <= brume_playback_blends(&showing->desc, showing->description);
         which++) {
        const brume_frame_key key = brume_showing_key(showing, which ? head.second : head.first);
        brume_frame_stream_read_ahead(world->stream, &key);
    }
}

bool brume_frames_request(brume_world *world, brume_showings *showings, uint64_t budget_bytes) {
    bool has_all = true;
    brume_frame_stream_begin(world->stream, budget_bytes);
    for (size_t index = 0; index < showings->count; index++) {
        brume_showing *showing = &showings->items[index];
        if (!brume_grid_is_streamed(showing->volume->grid))
            continue;
        need_frames(world->stream, showing);
        if (world->viewer.is_live && use_stand_in(world->stream, showing))
            has_all = false;
    }
    /* A still picture has no use for later frames. */
    world->stage.has_played |=
        world->stage.snapshot.revision && world->seconds != world->stage.snapshot.time_seconds;
    for (int step = 1; step <= STEPS_AHEAD && (world->stage.has_played || world->viewer.is_live);
         step++)
        for (size_t index = 0; index < showings->count; index++)
            if (showings->items[index].description->frame_count > 1)
                read_ahead(world, &showings->items[index], step);
    brume_frame_stream_end(world->stream);
    return has_all;
}
