/* Views: which frames a request takes, and what each remembers of the last. */
#include "base/debug_views.h"
#include "render/flight.h"
#include "render/pictures.h"

#include <string.h>

#define OUTPUT(name) (1U << BRUME_RENDER_##name)

enum {
    /* Taken at pixel centres, never averaged. */
    SHARP_OUTPUTS = OUTPUT(DEPTH) | OUTPUT(MOTION) | OUTPUT(ID),
    PICTURE_OUTPUTS = OUTPUT(DISPLAY) | OUTPUT(LINEAR),
    JITTER_PERIOD = 16
};

/* Light that changes by more than this at once is metered before it is drawn in half floats. */
static const double sudden_light_ratio = 16;

/* The view's previous request. */
typedef struct view_past {
    bool exists;
    brume_camera_data camera;
    uint32_t revision, sample_index;
    double time_seconds, light_total;
} view_past;

struct brume_render_view {
    brume_renderer *renderer;
    brume_view_memory memory;
    view_past past;
    brume_pictures pictures;
    brume_flight flight;
};

/* One frame of a request. */
typedef struct frame_plan {
    brume_frame_role role;
    uint32_t outputs;
    brume_vec2 jitter_px;
    float texture_footprint_px;
    bool pre_exposed;
    bool is_preparation; /* not part of the picture: it is not timed and draws no new noise */
    bool is_repeatable, is_last;
} frame_plan;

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
    brume_history_release(&view->memory.fog.light);
    brume_shadow_cache_free(&view->memory.shadows);
    brume_storage_destroy(view->memory.exposure);
    free(view);
}

static void forget_brightness(brume_render_view *view) {
    view->memory.sensitivity_per_nit = 0;
    view->memory.fog.light.valid = false;
    for (size_t i = 0; i < BRUME_FLIGHT_SLOTS; i++)
        view->flight.slots[i].is_before_cut = true;
}

void brume_render_view_cut(brume_render_view *view) {
    view->past = (view_past){0};
    view->memory.picture.valid = view->memory.visibility.pyramid.valid = false;
    brume_storage_destroy(view->memory.exposure);
    view->memory.exposure = NULL;
    brume_shadow_cache_free(&view->memory.shadows);
    forget_brightness(view);
}

static brume_gpu_frame frame_constants(const view_past *past, const brume_render_request *request,
                                       const frame_plan *plan) {
    const brume_frame_settings *settings = request->settings;
    const brume_uvec2 size_px = {{settings->width, settings->height}};
    const brume_box bounds = request->snapshot->bounds;
    const brume_camera_data *previous = past->exists ? &past->camera : request->camera;
    return (brume_gpu_frame){
        .camera = brume_camera_from(request->camera, size_px, bounds, plan->jitter_px),
        .previous_camera = brume_camera_from(previous, size_px, bounds, plan->jitter_px),
        .previous_revision = past->exists ? past->revision : request->snapshot->revision,
        .seed = settings->seed,
        .sample_index = past->sample_index,
        .pre_exposed = plan->pre_exposed,
        .unlit_follows_exposure = !(request->outputs & OUTPUT(LINEAR)),
        .texture_taps = settings->texture_taps,
        .texture_footprint_px = plan->texture_footprint_px,
    };
}

static void declare_common(brume_render_view *view, brume_frame *frame) {
    if (!view->memory.exposure) {
        const brume_gpu_exposure neutral = {1, 1, -2, 1, 0};
        brume_buffer_assign(frame->gpu, &view->memory.exposure, BRUME_BYTES(neutral));
    }
    frame->exposure = brume_graph_import(frame->graph, view->memory.exposure);
    frame->common = (brume_inputs){
        .reads = {{"noise_ranks", brume_graph_import(frame->graph, view->renderer->noise)},
                  {"exposure", frame->exposure}},
        .constants = {{"frame", BRUME_BYTES(frame->constants)}},
    };
}

static bool draw_frame(brume_render_view *view, const brume_render_request *request,
                       frame_plan plan, brume_error *error) {
    brume_frame frame = {.gpu = view->renderer->gpu,
                         .snapshot = request->snapshot,
                         .settings = request->settings,
                         .eye = brume_affine_column(&request->camera->world_from_camera, 3),
                         .constants = frame_constants(&view->past, request, &plan)};
    if (!brume_flight_begin(&view->flight, &frame, error))
        return false;
    declare_common(view, &frame);
    for (brume_render_output output = 0; output < BRUME_RENDER_OUTPUT_COUNT; output++)
        if (plan.outputs >> output & 1)
            plan.role.outputs[output] = brume_pictures_target(&view->pictures, frame.gpu,
                                                              frame.graph, frame.settings, output);

    if (!brume_declare_frame(view->renderer, &view->memory, &frame, &plan.role, error))
        return false;
    if (plan.is_last && request->outputs)
        brume_pictures_queue(&view->pictures, frame.gpu, frame.graph, request,
                             view->flight.submitted_count + 1);
    view->past.sample_index += !plan.is_preparation;
    return brume_flight_submit(&view->flight, &frame, !plan.is_preparation, plan.is_repeatable,
                               error);
}

/* Until something is metered, lamps reach everywhere. With many of them, a tiny frame does that
 * first. */
static bool probe_brightness(brume_render_view *view, brume_render_request request, frame_plan plan,
                             brume_error *error) {
    const uint32_t most_unranged_lamps = 16, rows = 48;
    if (view->memory.sensitivity_per_nit > 0 ||
        request.snapshot->light_count <= most_unranged_lamps)
        return true;
    brume_frame_settings settings = *request.settings;
    brume_camera_data camera = *request.camera;
    const double scale = fmin((double)rows / settings.height, 1);
    settings.width = (uint32_t)ceil(settings.width * scale);
    settings.height = (uint32_t)ceil(settings.height * scale);
    settings.occlusion_culling = false;
    camera.fx *= scale;
    camera.fy *= scale;
    camera.cx *= scale;
    camera.cy *= scale;
    request.settings = &settings;
    request.camera = &camera;
    plan.outputs = 0;
    plan.role.is_probe = true;
    return draw_frame(view, &request, plan, error) &&
           brume_flight_finish(&view->flight, view->flight.submitted_count, error);
}

/* A frame at the pixel centres, in full floats, repeated until the rasteriser has room for it. */
static bool rehearse(brume_render_view *view, const brume_render_request *request, uint32_t outputs,
                     brume_error *error) {
    const frame_plan plan = {
        .role = {.weight = 1,
                 .meters = true,
                 .metering = {.is_rehearsal = true, .is_first = !view->past.exists}},
        .outputs = outputs,
        .texture_footprint_px = 1,
        .is_preparation = true,
        .is_repeatable = true,
    };
    if (!probe_brightness(view, *request, plan, error))
        return false;
    do {
        if (!draw_frame(view, request, plan, error) ||
            !brume_flight_finish(&view->flight, view->flight.submitted_count, error))
            return false;
    } while (view->flight.overflowed);
    return true;
}

/* A lattice of `count` points that is centred on the pixel, visited in a scattered order. */
static brume_vec2 jitter_for(uint32_t index, uint32_t count) {
    const double golden = 0.6180339887498949, middle = (count - 1) / 2.0;
    return (brume_vec2){
        {(float)((index - middle) / count), (float)remainder((index - middle) * golden, 1)}};
}

static brume_frame_role finishing_role(const view_past *past, const brume_render_request *request) {
    const double elapsed_seconds = fabs(request->snapshot->time_seconds - past->time_seconds);
    /* While time stands still there is nothing to adapt by, but a host may yet move things. */
    const double usual_frame_seconds = 1 / 60.0;
    return (brume_frame_role){
        .weight = 1,
        .meters = request->settings->view == BRUME_VIEW_PICTURE,
        .metering = {.is_first = !past->exists,
                     .elapsed_seconds =
                         elapsed_seconds > 0 ? elapsed_seconds : usual_frame_seconds},
    };
}

static bool draw_mean(brume_render_view *view, const brume_render_request *request,
                      brume_error *error) {
    const brume_log *log = view->renderer->log;
    const uint32_t count = request->samples;
    if (!rehearse(view, request, request->outputs & SHARP_OUTPUTS, error))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        frame_plan plan = {.outputs = request->outputs & ~SHARP_OUTPUTS,
                           .jitter_px = jitter_for(i, count),
                           .texture_footprint_px = count < 4 ? 1 : 0.5F,
                           .is_last = i + 1 == count};
        if (plan.is_last)
            plan.role = finishing_role(&view->past, request);
        else
            plan.outputs &= ~PICTURE_OUTPUTS;
        plan.role.blend = BRUME_BLEND_MEAN;
        plan.role.weight = 1 / (float)(i + 1);
        if (!draw_frame(view, request, plan, error))
            return false;
        if (count > 1)
            brume_log_progress(log, "rendering", (float)(i + 1) / (float)count);
    }
    return true;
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

static bool draw_real_time(brume_render_view *view, const brume_render_request *request,
                           bool is_sudden, brume_error *error) {
    const view_past *past = &view->past;
    const bool is_light = request->settings->view == BRUME_VIEW_PICTURE;
    if (is_sudden && !rehearse(view, request, 0, error))
        return false;
    /* The display's pass always runs, so that a frame costs the same whether or not it is read. */
    frame_plan plan = {.role = finishing_role(past, request),
                       .outputs = request->outputs | OUTPUT(DISPLAY),
                       .texture_footprint_px = 1,
                       .pre_exposed = is_light,
                       .is_last = true};
    if (is_light && request->settings->temporal_antialiasing) {
        const uint32_t scattered = (past->sample_index * 7 + JITTER_PERIOD / 2) % JITTER_PERIOD;
        plan.role.blend = BRUME_BLEND_TEMPORAL;
        plan.jitter_px = jitter_for(scattered, JITTER_PERIOD);
        plan.texture_footprint_px = 0.6F;
    } else {
        view->memory.picture.valid = false;
    }
    return draw_frame(view, request, plan, error);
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
    if (!check_request(view, request, error) ||
        !(request->samples ? draw_mean(view, request, error)
                           : draw_real_time(view, request, is_sudden, error)))
        return false;
    view->past = (view_past){.exists = true,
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
    *picture = (brume_render_picture){.width = queued->width, .height = queued->height};
    for (brume_render_output output = 0; output < BRUME_RENDER_OUTPUT_COUNT; output++)
        if (queued->outputs >> output & 1)
            picture->outputs[output] = brume_storage_contents(queued->downloads[output]);
    return true;
}

bool brume_render_view_stats(brume_render_view *view, brume_render_stats *stats,
                             brume_error *error) {
    if (!brume_flight_finish(&view->flight, view->flight.submitted_count, error))
        return false;
    *stats = (brume_render_stats){.triangles = view->flight.triangle_count,
                                  .diffuse_rays = view->flight.diffuse_ray_count,
                                  .gpu_bytes = brume_gpu_used_bytes(view->renderer->gpu)};
    brume_timings_summarize(&view->flight.timings, stats);
    return true;
}

void brume_render_view_clear_stats(brume_render_view *view) {
    memset(&view->flight.timings, 0, sizeof view->flight.timings);
    for (size_t i = 0; i < BRUME_FLIGHT_SLOTS; i++)
        view->flight.slots[i].is_timed = false;
}
