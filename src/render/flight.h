/* A view's frames between their submission and their end, and what they report back. */
#pragma once

#include "render/internal.h"

enum {
    BRUME_FLIGHT_SLOTS = 3
};

typedef struct brume_flight_slot {
    brume_graph *graph;
    brume_storage *counters, *exposure, *rounds[BRUME_MAX_ROUNDS]; /* for download */
    uint32_t round_count, main_round_count;
    bool is_timed, is_repeatable, is_before_cut;
    float target_ms;
    brume_step_times fluid_times; /* of the steps that finished before it was submitted */
} brume_flight_slot;

typedef struct brume_flight {
    brume_renderer *renderer;
    brume_view_memory *memory;
    brume_flight_slot slots[BRUME_FLIGHT_SLOTS];
    uint64_t submitted_count, finished_count;
    uint32_t given_warnings;

    brume_timings timings;
    uint64_t timed_count; /* submitted since those were cleared */
    /* Of the latest finished frame. */
    uint64_t triangle_count;
    brume_gpu_counters counters;
    bool overflowed;
} brume_flight;

/* `flight` is zeroed. Finished frames grow the rasteriser's room in `memory`, and set its
 * sensitivity. */
void brume_flight_open(brume_flight *flight, brume_renderer *renderer, brume_view_memory *memory);
void brume_flight_close(brume_flight *flight);

/* Waits for a free slot, and sets the frame's `graph` and `counters`. */
bool brume_flight_begin(brume_flight *flight, brume_frame *frame, bool is_timed,
                        brume_error *error);
/* A repeatable frame that overflows is not warned of, since its caller will draw it again. */
bool brume_flight_submit(brume_flight *flight, const brume_frame *frame, bool is_repeatable,
                         brume_error *error);
/* Waits until that many frames have finished. */
bool brume_flight_finish(brume_flight *flight, uint64_t frame_count, brume_error *error);
