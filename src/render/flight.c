#include "render/flight.h"

typedef enum warning {
    RASTER_OVERFLOW,
    RAY_STACK_OVERFLOW,
    VOLUME_OVERFLOW,
} warning;

static brume_storage *create_download(brume_gpu *gpu, size_t bytes) {
    return brume_storage_create(
        gpu, &(brume_storage_desc){.bytes = bytes, .placing = BRUME_FOR_DOWNLOAD});
}

void brume_flight_open(brume_flight *flight, brume_renderer *renderer, brume_view_memory *memory) {
    flight->renderer = renderer;
    flight->memory = memory;
    for (size_t i = 0; i < BRUME_FLIGHT_SLOTS; i++) {
        brume_flight_slot *slot = &flight->slots[i];
        slot->graph = brume_graph_create(renderer->gpu);
        slot->counters = create_download(renderer->gpu, sizeof(brume_gpu_counters));
        slot->exposure = create_download(renderer->gpu, sizeof(brume_gpu_exposure));
        for (size_t round = 0; round < BRUME_MAX_ROUNDS; round++)
            slot->rounds[round] = create_download(renderer->gpu, sizeof(brume_raster_round));
    }
}

void brume_flight_close(brume_flight *flight) {
    for (size_t i = 0; i < BRUME_FLIGHT_SLOTS; i++) {
        brume_flight_slot *slot = &flight->slots[i];
        brume_graph_destroy(slot->graph);
        free(slot->fluid_times.items);
        brume_storage_destroy(slot->counters);
        brume_storage_destroy(slot->exposure);
        for (size_t round = 0; round < BRUME_MAX_ROUNDS; round++)
            brume_storage_destroy(slot->rounds[round]);
    }
}

static void warn_once(brume_flight *flight, warning kind) {
    static const char *const messages[] = {
        [RASTER_OVERFLOW] = ("a frame lacks some triangles, since many more came into view at once "
                             "than the rasteriser had room for; it has now grown"),
        [RAY_STACK_OVERFLOW] = "some rays ended early, since the scene's hierarchy is too deep",
        [VOLUME_OVERFLOW] =
            "more than 32 volumes overlap along one line of sight; the farthest are left out there",
    };
    if (!(flight->given_warnings >> kind & 1))
        brume_log_print(flight->renderer->log, BRUME_LOG_WARNING, "%s", messages[kind]);
    flight->given_warnings |= 1U << kind;
}

/* Lamps' ranges follow it only in steps of a stop, so that they and their shadow maps hold still.
 */
static void follow_sensitivity(double *followed, double metered) {
    if (metered > 2 * *followed || metered < *followed / 2)
        *followed = metered;
}

static bool read_reports(brume_flight *flight, const brume_flight_slot *slot, brume_error *error) {
    flight->triangle_count = 0;
    flight->overflowed = false;
    for (uint32_t i = 0; i < slot->round_count; i++) {
        const brume_raster_round *round = brume_storage_contents(slot->rounds[i]);
        flight->triangle_count += i < slot->main_round_count ? round->triangle_count : 0;
        if (!brume_raster_room_learn(&flight->memory->visibility.room, round, &flight->overflowed,
                                     error))
            return false;
    }
    const brume_gpu_counters *counters = brume_storage_contents(slot->counters);
    const brume_gpu_exposure *exposure = brume_storage_contents(slot->exposure);
    if (!slot->is_before_cut)
        follow_sensitivity(&flight->memory->sensitivity_per_nit, exposure->sensitivity_per_nit);
    flight->counters = *counters;
    if (flight->overflowed && !slot->is_repeatable)
        warn_once(flight, RASTER_OVERFLOW);
    if (counters->ray_stack_overflows)
        warn_once(flight, RAY_STACK_OVERFLOW);
    if (counters->volume_overflows)
        warn_once(flight, VOLUME_OVERFLOW);
    return true;
}

bool brume_flight_finish(brume_flight *flight, uint64_t frame_count, brume_error *error) {
    while (flight->finished_count < frame_count) {
        const brume_flight_slot *slot =
            &flight->slots[flight->finished_count++ % BRUME_FLIGHT_SLOTS];
        brume_graph_times times;
        if (!brume_graph_wait(slot->graph, &times, error) || !read_reports(flight, slot, error))
            return false;
        if (!slot->is_timed)
            continue;
        brume_timings_add(&flight->timings, times, slot->fluid_times.items,
                          slot->fluid_times.count);
        brume_follow_frame_time(&flight->memory->indirect, times.total_ms, slot->target_ms);
    }
    return true;
}

/* The period shares no factor with those of jitter and noise. */
static brume_graph_mode choose_mode(const brume_flight *flight,
                                    const brume_frame_settings *settings, bool is_timed) {
    const uint64_t period_frames = 7;
    if (settings->serialize_passes)
        return BRUME_GRAPH_SERIALIZED;
    const bool times_passes = is_timed && flight->timed_count % period_frames == 0;
    return settings->overlap_passes && !times_passes ? BRUME_GRAPH_OVERLAPPED
                                                     : BRUME_GRAPH_IN_ORDER;
}

bool brume_flight_begin(brume_flight *flight, brume_frame *frame, bool is_timed,
                        brume_error *error) {
    const uint64_t next = flight->submitted_count;
    if (next >= BRUME_FLIGHT_SLOTS &&
        !brume_flight_finish(flight, next + 1 - BRUME_FLIGHT_SLOTS, error))
        return false;
    brume_flight_slot *slot = &flight->slots[next % BRUME_FLIGHT_SLOTS];
    slot->is_timed = is_timed;
    frame->graph = slot->graph;
    brume_graph_begin(frame->graph, choose_mode(flight, frame->settings, is_timed));
    const brume_gpu_counters zeros = {0};
    frame->counters = brume_graph_data(frame->graph, BRUME_BYTES(zeros));
    return true;
}

bool brume_flight_submit(brume_flight *flight, const brume_frame *frame, bool is_repeatable,
                         brume_error *error) {
    brume_flight_slot *slot = &flight->slots[flight->submitted_count++ % BRUME_FLIGHT_SLOTS];
    if (slot->is_timed) {
        flight->timed_count++;
        free(slot->fluid_times.items);
        slot->fluid_times = flight->renderer->fluids.times;
        flight->renderer->fluids.times = (brume_step_times){0};
    }
    slot->is_repeatable = is_repeatable;
    slot->is_before_cut = false;
    slot->target_ms = frame->settings->gi_target_ms;
    slot->round_count = frame->round_count;
    slot->main_round_count = frame->main_round_count;
    brume_graph_copy(slot->graph, "post.reports", frame->exposure,
                     brume_graph_import(slot->graph, slot->exposure));
    brume_graph_copy(slot->graph, "post.reports", frame->counters,
                     brume_graph_import(slot->graph, slot->counters));
    for (uint32_t i = 0; i < slot->round_count; i++)
        brume_graph_copy(slot->graph, "post.reports", frame->rounds[i],
                         brume_graph_import(slot->graph, slot->rounds[i]));
    return brume_graph_submit(slot->graph, error);
}
