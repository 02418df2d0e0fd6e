/* Which frames a request takes. */
#include "base/debug_views.h"
#include "render/light_layers.h"
#include "render/view.h"

#define OUTPUT(name) (1U << BRUME_RENDER_##name)

enum {
    /* Taken at pixel centres, never averaged. */
    SHARP_OUTPUTS = OUTPUT(DEPTH) | OUTPUT(MOTION) | OUTPUT(ID),
    PICTURE_OUTPUTS = OUTPUT(DISPLAY) | OUTPUT(LINEAR),
    LIGHT_LAYERS = (1U << BRUME_RENDER_OUTPUT_COUNT) - OUTPUT(EMISSION),
    JITTER_PERIOD = 16
};

/* One frame of a request. */
typedef struct frame_plan {
    brume_frame_role role;
    uint32_t outputs;
    brume_vec2 jitter_px;
    double scale; /* of the size that it is drawn at; 0 for all of it */
    float texture_footprint_px;
    bool pre_exposed;
    bool is_preparation; /* not part of the picture: it is not timed and draws no new noise */
    bool is_repeatable, is_last;
    uint32_t sample_count; /* in the mean, with this one */
} frame_plan;

/* A request as one frame draws it. */
typedef struct scaled_request {
    brume_frame_settings settings;
    brume_camera_data camera, previous_camera;
} scaled_request;

static brume_camera_data scale_camera(brume_camera_data camera, double across, double down) {
    camera.fx *= across;
    camera.cx *= across;
    camera.fy *= down;
    camera.cy *= down;
    return camera;
}

static scaled_request scale_request(const brume_view_past *past,
                                    const brume_render_request *request, double scale) {
    scaled_request scaled = {.settings = *request->settings};
    scaled.settings.width = (uint32_t)ceil(scaled.settings.width * scale - 1e-3 * scale);
    scaled.settings.height = (uint32_t)ceil(scaled.settings.height * scale - 1e-3 * scale);
    const double across = (double)scaled.settings.width / request->settings->width,
                 down = (double)scaled.settings.height / request->settings->height;
    scaled.camera = scale_camera(*request->camera, across, down);
    scaled.previous_camera =
        scale_camera(past->exists ? past->camera : *request->camera, across, down);
    return scaled;
}

/* These options go by the picture's size. Unscaled, a smaller frame would cost as much as a whole.
 */
static void keep_rates_of_picture(brume_frame_settings *settings, double scale) {
    settings->gi_rays = (uint32_t)ceil(settings->gi_rays * scale * scale);
    settings->full_rate_rows = (uint32_t)ceil(settings->full_rate_rows * scale);
    settings->volume_unpacking /= (float)(scale * scale);
}

static brume_gpu_frame frame_constants(const brume_view_past *past,
                                       const brume_render_request *request,
                                       const scaled_request *scaled, const frame_plan *plan) {
    const brume_frame_settings *settings = &scaled->settings;
    const brume_uvec2 size_px = {{settings->width, settings->height}};
    const brume_box bounds = request->snapshot->bounds;
    return (brume_gpu_frame){
        .camera = brume_camera_from(&scaled->camera, size_px, bounds, plan->jitter_px),
        .previous_camera =
            brume_camera_from(&scaled->previous_camera, size_px, bounds, plan->jitter_px),
        .previous_revision = past->exists ? past->revision : request->snapshot->revision,
        .elapsed_seconds =
            past->exists ? (float)(request->snapshot->time_seconds - past->time_seconds) : 0,
        .seed = settings->seed,
        .sample_index = past->sample_index,
        .pre_exposed = plan->pre_exposed,
        .faint_light = plan->role.blend == BRUME_BLEND_TEMPORAL ? settings->faint_light : 0,
        .limits_sparks = plan->pre_exposed || (settings->gi_clamp > 0 && !settings->reference),
        .unlit_follows_exposure = !(request->outputs & (OUTPUT(LINEAR) | LIGHT_LAYERS)),
        .muted_emitters = plan->role.muting.emitters,
        .muted_lights = plan->role.muting.lights,
        .hides_sky = settings->transparent,
        .texture_taps = settings->texture_taps,
        .texture_footprint_px = plan->texture_footprint_px,
    };
}

/* Only the first of the frames that refine a picture could know how it moves. */
static float shutter_frames(const brume_render_request *request, float elapsed_seconds) {
    return elapsed_seconds != 0 && !(request->refines && request->samples)
               ? request->settings->shutter_seconds / fabsf(elapsed_seconds)
               : 0;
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
        .tallies = {{"counters", frame->counters}},
        .constants = {{"frame", BRUME_BYTES(frame->constants)}},
    };
}

static brume_frame describe_frame(const brume_render_view *view,
                                  const brume_render_request *request, const scaled_request *scaled,
                                  const frame_plan *plan) {
    brume_frame frame = {.gpu = view->renderer->gpu,
                         .snapshot = request->snapshot,
                         .settings = &scaled->settings,
                         .camera = &scaled->camera,
                         .eye = brume_affine_column(&request->camera->world_from_camera, 3),
                         .constants = frame_constants(&view->past, request, scaled, plan)};
    frame.shutter_frames = shutter_frames(request, frame.constants.elapsed_seconds);
    return frame;
}

static void aim_outputs(brume_render_view *view, const brume_render_request *request,
                        brume_graph *graph, frame_plan *plan) {
    brume_gpu *gpu = view->renderer->gpu;
    for (brume_render_output output = 0; output < BRUME_RENDER_OUTPUT_COUNT; output++)
        if (plan->outputs >> output & 1)
            plan->role.outputs[output] =
                brume_pictures_target(&view->pictures, gpu, graph, request->settings, output);
    if (plan->is_last && request->keeps_image)
        plan->role.image =
            brume_pictures_next_image(&view->pictures, gpu, graph, request->settings);
}

static bool draw_frame(brume_render_view *view, const brume_render_request *request,
                       frame_plan plan, brume_error *error) {
    const scaled_request whole = scale_request(&view->past, request, 1);
    scaled_request scaled =
        plan.scale > 0 ? scale_request(&view->past, request, plan.scale) : whole;
    if (plan.role.is_probe)
        scaled.settings.occlusion_culling = false;
    else if (plan.scale > 0)
        keep_rates_of_picture(&scaled.settings, plan.scale);
    brume_frame frame = describe_frame(view, request, &scaled, &plan), large;
    if (!brume_flight_begin(&view->flight, &frame, !plan.is_preparation, error))
        return false;
    declare_common(view, &frame);
    if (plan.scale > 0 && plan.role.is_real_time) {
        large = describe_frame(view, request, &whole, &plan);
        large.graph = frame.graph;
        declare_common(view, &large);
        plan.role.large = &large;
    }
    aim_outputs(view, request, frame.graph, &plan);
    if (!brume_declare_frame(view->renderer, &view->memory, &frame, &plan.role, error))
        return false;
    if (plan.is_last && request->outputs)
        brume_pictures_queue(&view->pictures, frame.gpu, frame.graph, request, plan.sample_count,
                             view->flight.submitted_count + 1);
    view->past.sample_index += !plan.is_preparation;
    if (!brume_flight_submit(&view->flight, &frame, plan.is_repeatable, error))
        return false;
    if (plan.role.image.id)
        brume_pictures_keep_image(&view->pictures);
    return true;
}

/* Until something is metered, lamps reach everywhere. With many of them, a tiny frame does that
 * first. Lavapipe compiles a shader anew once a side of an image becomes a power of two, or stops
 * being one, which halving the sides seldom brings about. */
static bool probe_brightness(brume_render_view *view, const brume_render_request *request,
                             frame_plan plan, brume_error *error) {
    const uint32_t most_unranged_lamps = 16, most_rows = 60;
    if (view->memory.sensitivity_per_nit > 0 ||
        request->snapshot->light_count <= most_unranged_lamps)
        return true;
    plan.scale = fmin(exp2(floor(log2((double)most_rows / request->settings->height))), 1);
    plan.outputs = 0;
    plan.role.is_probe = true;
    return draw_frame(view, request, plan, error) &&
           brume_flight_finish(&view->flight, view->flight.submitted_count, error);
}

/* A frame at the pixel centres, in full floats, repeated until the rasteriser has room for it. */
static bool rehearse(brume_render_view *view, const brume_render_request *request, uint32_t outputs,
                     double scale, brume_error *error) {
    const frame_plan plan = {
        .role = {.weight = 1,
                 .meters = true,
                 .metering = {.is_rehearsal = true, .is_first = !view->past.exists}},
        .outputs = outputs,
        .scale = scale,
        .texture_footprint_px = 1,
        .is_preparation = true,
        .is_repeatable = true,
    };
    if (!probe_brightness(view, request, plan, error))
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

static brume_frame_role finishing_role(const brume_view_past *past,
                                       const brume_render_request *request) {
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

/* Draws the frame that `plan` is about to draw once for each light layer, with the same noise, and
 * with the other light muted. */
static bool draw_light_layers(brume_render_view *view, const brume_render_request *request,
                              const frame_plan *plan, brume_error *error) {
    for (brume_render_output output = BRUME_RENDER_EMISSION; output < BRUME_RENDER_OUTPUT_COUNT;
         output++) {
        const frame_plan layer = {
            .role = {.weight = plan->role.weight,
                     .frame_count = plan->role.frame_count,
                     .light_layer = output,
                     .muting = brume_muting_for(output)},
            .outputs = request->outputs & 1U << output,
            .jitter_px = plan->jitter_px,
            .texture_footprint_px = plan->texture_footprint_px,
            .is_preparation = true,
        };
        if (layer.outputs && !draw_frame(view, request, layer, error))
            return false;
    }
    return true;
}

static bool begin_mean(brume_render_view *view, const brume_render_request *request,
                       brume_error *error) {
    brume_indirect_forget(&view->memory.indirect);
    return rehearse(view, request, request->outputs & SHARP_OUTPUTS, 0, error);
}

static bool draw_sample(brume_render_view *view, const brume_render_request *request,
                        uint32_t index, brume_error *error) {
    const uint32_t count = request->samples;
    frame_plan plan = {.outputs = request->outputs & ~(SHARP_OUTPUTS | LIGHT_LAYERS),
                       .jitter_px = jitter_for(index, count),
                       .texture_footprint_px = count < 4 ? 1 : 0.5F,
                       .sample_count = index + 1,
                       .is_last = index + 1 == count || request->refines};
    if (index + 1 == count)
        plan.role = finishing_role(&view->past, request);
    if (!plan.is_last)
        plan.outputs &= ~PICTURE_OUTPUTS;
    plan.role.metering.is_first |= request->refines;
    plan.role.blend = BRUME_BLEND_MEAN;
    plan.role.frame_count = count;
    plan.role.weight = 1 / (float)(index + 1);
    return draw_light_layers(view, request, &plan, error) && draw_frame(view, request, plan, error);
}

static bool draw_mean(brume_render_view *view, const brume_render_request *request,
                      brume_error *error) {
    if (!begin_mean(view, request, error))
        return false;
    for (uint32_t index = 0; index < request->samples; index++) {
        if (!draw_sample(view, request, index, error))
            return false;
        if (request->samples > 1)
            brume_log_progress(view->renderer->log, "rendering",
                               (float)(index + 1) / (float)request->samples);
    }
    return true;
}

/* The outputs are still on the device. */
static bool repeat_picture(brume_render_view *view, const brume_render_request *request,
                           brume_error *error) {
    brume_frame frame = {.gpu = view->renderer->gpu, .settings = request->settings};
    if (!request->outputs)
        return true;
    if (!brume_flight_begin(&view->flight, &frame, false, error))
        return false;
    declare_common(view, &frame);
    brume_pictures_queue(&view->pictures, frame.gpu, frame.graph, request, request->samples,
                         view->flight.submitted_count + 1);
    return brume_flight_submit(&view->flight, &frame, false, error);
}

static bool refine(brume_render_view *view, const brume_render_request *request,
                   brume_error *error) {
    brume_refinement *mean = &view->refinement;
    if (!brume_refinement_follow(mean, request) && !begin_mean(view, request, error))
        return false;
    return mean->done_count == request->samples
               ? repeat_picture(view, request, error)
               : draw_sample(view, request, mean->done_count++, error);
}

/* 0 if it is not upscaled. Depth, ids and the like cannot be gathered over frames. */
static double upscaled_from(const brume_render_request *request) {
    const brume_frame_settings *settings = request->settings;
    const bool may_upscale = settings->view == BRUME_VIEW_PICTURE &&
                             settings->temporal_antialiasing &&
                             !(request->outputs & ~PICTURE_OUTPUTS);
    return may_upscale && settings->render_scale < 1 ? settings->render_scale : 0;
}

static bool draw_real_time(brume_render_view *view, const brume_render_request *request,
                           bool is_sudden, brume_error *error) {
    const brume_view_past *past = &view->past;
    const bool is_light = request->settings->view == BRUME_VIEW_PICTURE;
    const double scale = upscaled_from(request);
    const bool is_first = view->flight.submitted_count == 0;
    if (is_sudden && !rehearse(view, request, 0, scale, error))
        return false;
    /* The rehearsal's images, in full floats, would otherwise lie beside the next frames' own. */
    if (is_first)
        brume_gpu_drop_transients(view->renderer->gpu);
    /* The display's pass always runs, so that a frame costs the same whether or not it is read. */
    frame_plan plan = {.role = finishing_role(past, request),
                       .outputs = request->outputs | (request->keeps_image ? 0 : OUTPUT(DISPLAY)),
                       .texture_footprint_px = 1,
                       .scale = scale,
                       .pre_exposed = is_light,
                       .is_last = true};
    plan.role.is_real_time = is_light;
    if (!is_light)
        brume_indirect_forget(&view->memory.indirect);
    if (is_light && request->settings->temporal_antialiasing) {
        const uint32_t scattered = (past->sample_index * 7 + JITTER_PERIOD / 2) % JITTER_PERIOD;
        plan.role.blend = BRUME_BLEND_TEMPORAL;
        plan.jitter_px = jitter_for(scattered, JITTER_PERIOD);
        plan.texture_footprint_px = 0.6F * (scale > 0 ? (float)scale : 1);
    } else {
        view->memory.picture.valid = false;
    }
    return draw_frame(view, request, plan, error);
}

bool brume_schedule_frames(brume_render_view *view, const brume_render_request *request,
                           bool is_sudden, brume_error *error) {
    if (request->refines && request->samples)
        return refine(view, request, error);
    view->refinement.done_count = 0;
    return request->samples ? draw_mean(view, request, error)
                            : draw_real_time(view, request, is_sudden, error);
}
