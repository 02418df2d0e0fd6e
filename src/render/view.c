/* Views: their requests, and what each remembers of the last. */
#include "render/view.h"

#include "render/light_layers.h"

#include <string.h>

/* Light that changes by more than this at once is metered before it is drawn in half floats. */
static const double sudden_light_ratio = 16;

brume_render_view *brume_render_view_create(brume_renderer *renderer) {
    brume_render_view *view = brume_allocate(1, sizeof *view);
    view->renderer = renderer;
    brume_flight_open(&view->flight, renderer, &view->memory);
    return view;
}

void brume_render_view_destroy(brume_render_view *view) {
    if (!view)
        return;
    brume_flight_close(&view->flight);
    brume_pictures_free(&view->pictures);
    brume_history_release(&view->memory.visibility.pyramid);
    brume_history_release(&view->memory.picture);
    brume_history_release(&view->memory.blur);
    brume_history_release(&view->memory.media);
    brume_history_release(&view->memory.reflections);
    brume_history_release(&view->memory.fog.light);
    brume_indirect_memory_free(&view->memory.indirect);
    brume_probe_memory_free(&view->memory.probes);
    brume_occlusion_memory_free(&view->memory.occlusion);
    brume_shadow_cache_free(&view->memory.shadows);
    brume_storage_destroy(view->memory.exposure);
    free(view);
}

static void forget_brightness(brume_render_view *view) {
    view->memory.sensitivity_per_nit = 0;
    view->memory.fog.light.valid = view->memory.reflections.valid = false;
    brume_indirect_forget(&view->memory.indirect);
    for (size_t i = 0; i < BRUME_FLIGHT_SLOTS; i++)
        view->flight.slots[i].is_before_cut = true;
}

void brume_render_view_cut(brume_render_view *view) {
    view->past = (brume_view_past){0};
    view->refinement.done_count = 0;
    view->memory.picture.valid = view->memory.visibility.pyramid.valid = false;
    brume_storage_destroy(view->memory.exposure);
    view->memory.exposure = NULL;
    view->memory.occlusion.cells.valid = false;
    view->memory.traced.count = 0;
    brume_shadow_cache_free(&view->memory.shadows);
    forget_brightness(view);
}

/* Has no unit: it only has to scale with the scene's light. */
static double total_light(const brume_snapshot *snapshot) {
    const brume_sky_data *sky = snapshot->sky.data;
    double total = glms_vec3_max(snapshot->sky.color) * (sky ? sky->mean_nits : 1);
    if (snapshot->sky.is_atmosphere)
        total *= brume_atmosphere_brightness(snapshot);
    for (uint32_t i = 0; i < snapshot->light_count; i++)
        total += glms_vec3_max(snapshot->lights[i].intensity);
    for (uint32_t i = 0; i < snapshot->material_count; i++)
        total += glms_vec3_max(snapshot->materials[i].emission_nits);
    return total;
}

static bool check_request(const brume_render_view *view, const brume_render_request *request,
                          brume_error *error) {
    const uint64_t width = request->settings->width, height = request->settings->height;
    if (BRUME_MIN(width, height) < 1 || BRUME_MAX(width, height) > BRUME_RENDER_MAX_SIZE ||
        width * height > BRUME_RENDER_MAX_PIXELS)
        return brume_fail(error, BRUME_ERROR_LIMIT,
                          "a picture of %ux%u is past the limit of %d pixels a side and %d in all",
                          (unsigned)width, (unsigned)height, BRUME_RENDER_MAX_SIZE,
                          BRUME_RENDER_MAX_PIXELS);
    if (request->outputs &&
        view->pictures.queued_count - view->pictures.read_count == BRUME_RENDER_MAX_UNREAD)
        return brume_fail(error, BRUME_ERROR_LIMIT,
                          "the view is at its limit of %d unread pictures",
                          BRUME_RENDER_MAX_UNREAD);
    return true;
}

bool brume_render_view_draw(brume_render_view *view, const brume_render_request *request,
                            brume_error *error) {
    const double light_total = total_light(request->snapshot);
    const bool is_sudden = !view->past.exists ||
                           light_total > sudden_light_ratio * view->past.light_total ||
                           view->past.light_total > sudden_light_ratio * light_total;
    if (is_sudden)
        forget_brightness(view);
    brume_render_request whole = *request;
    whole.outputs = brume_expand_light_groups(request->outputs, request->snapshot);
    const uint64_t queued_count = view->pictures.queued_count;
    if (!check_request(view, request, error) ||
        !brume_schedule_frames(view, &whole, is_sudden, error)) {
        /* A frame that fails leaves no picture to read. */
        view->pictures.queued_count = queued_count;
        return false;
    }
    view->past = (brume_view_past){.exists = true,
                                   .camera = *request->camera,
                                   .revision = request->snapshot->revision,
                                   .sample_index = view->past.sample_index,
                                   .time_seconds = request->snapshot->time_seconds,
                                   .light_total = light_total};
    return true;
}

bool brume_render_view_read(brume_render_view *view, brume_render_picture *picture,
                            brume_error *error) {
    const brume_queued_picture *queued = brume_pictures_take(&view->pictures);
    if (!queued)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "the view has no unread picture");
    if (!brume_flight_finish(&view->flight, queued->frame_count, error))
        return false;
    *picture = brume_pictures_contents(queued);
    return true;
}

bool brume_render_view_image(const brume_render_view *view, brume_host_image *image) {
    *image = view->pictures.kept;
    return view->pictures.image_count > 0;
}

bool brume_render_view_stats(brume_render_view *view, brume_render_stats *stats,
                             brume_error *error) {
    if (!brume_flight_finish(&view->flight, view->flight.submitted_count, error))
        return false;
    const brume_gpu_counters *counters = &view->flight.counters;
    *stats = (brume_render_stats){.triangles = view->flight.triangle_count,
                                  .shown_rays = counters->shown_rays,
                                  .gi_paths = counters->full_paths,
                                  .gi_miss_rate = (double)counters->cache_misses /
                                                  BRUME_MAX(counters->cache_lookups, 1),
                                  .gpu_bytes = brume_gpu_used_bytes(view->renderer->gpu),
                                  .peak_gpu_bytes = brume_gpu_peak_bytes(view->renderer->gpu)};
    brume_timings_summarize(&view->flight.timings, stats);
    return true;
}

void brume_render_view_clear_stats(brume_render_view *view) {
    view->flight.timed_count = 0;
    memset(&view->flight.timings, 0, sizeof view->flight.timings);
    for (size_t i = 0; i < BRUME_FLIGHT_SLOTS; i++)
        view->flight.slots[i].is_timed = false;
}
