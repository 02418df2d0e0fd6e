#include "api/view.h"

#include "api/arguments.h"
#include "api/flows.h"
#include "base/jobs.h"

#include <stdio.h>

#define SAME_OUTPUT(name) (BRUME_OUTPUT_##name == 1 << BRUME_RENDER_##name)
_Static_assert(SAME_OUTPUT(DISPLAY) && SAME_OUTPUT(LINEAR) && SAME_OUTPUT(DEPTH) &&
                   SAME_OUTPUT(NORMAL) && SAME_OUTPUT(ALBEDO) && SAME_OUTPUT(MOTION) &&
                   SAME_OUTPUT(ID) && SAME_OUTPUT(TRANSMITTANCE) && SAME_OUTPUT(EMISSION) &&
                   SAME_OUTPUT(LIGHT_GROUPS),
               "the public bits are the renderer's");
_Static_assert((int)BRUME_MAX_UNREAD_PICTURES == BRUME_RENDER_MAX_UNREAD, "one limit");

bool brume_view_find(brume_context *context, brume_view view, brume_view_object **found) {
    *found = brume_handles_find(&context->handles, view.id, BRUME_KIND_VIEW, &context->error);
    return *found;
}

void brume_view_free(brume_view_object *view) {
    brume_render_view_destroy(view->frames);
    free(view->label);
    free(view);
}

static bool create(brume_context *context, const brume_view_desc *desc, brume_view *view) {
    brume_view_object object = {0};
    const char *label = desc->label ? desc->label : "view";
    char size[32];
    snprintf(size, sizeof size, "%ux%u", desc->width, desc->height);
    brume_option_reset(&object.options);
    if ((desc->width || desc->height) &&
        !brume_option_set(&object.options, BRUME_OPTION_FROM_USER, "size", size, &context->error))
        return brume_fail_within(&context->error, "%s", label);
    if (!brume_context_open_renderer(context))
        return false;
    object.label = brume_format("%s", label);
    object.frames = brume_render_view_create(context->renderer);
    view->id = brume_handles_add(&context->handles, BRUME_KIND_VIEW,
                                 brume_duplicate(&object, 1, sizeof object));
    return true;
}

brume_result brume_view_create(brume_context *context, const brume_view_desc *desc,
                               brume_view *view) {
    brume_view_desc whole = {0};
    return BRUME_CALL(context, BRUME_MAKES(context, view) &&
                                   (!desc || BRUME_READ(context, desc, &whole)) &&
                                   create(context, &whole, view));
}

brume_result brume_view_cut(brume_context *context, brume_view view) {
    brume_view_object *found;
    const brume_result result = BRUME_CALL(context, brume_view_find(context, view, &found));
    if (result == BRUME_OK)
        brume_render_view_cut(found->frames);
    return result;
}

static bool check_outputs(const brume_view_object *view, const brume_frame_desc *desc,
                          brume_error *error) {
    const uint32_t unknown = desc->outputs & -(2u * BRUME_OUTPUT_LIGHT_GROUPS);
    if (unknown)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "%s: outputs has the unknown bits 0x%x",
                          view->label, unknown);
    /* Blending over time is not linear, so such layers would not add up to the picture. */
    if (desc->outputs & (BRUME_OUTPUT_EMISSION | BRUME_OUTPUT_LIGHT_GROUPS) && desc->samples == 0 &&
        !desc->discard)
        return brume_fail(error, BRUME_ERROR_ARGUMENT,
                          "%s: emission and light groups need samples of at least 1", view->label);
    return true;
}

static brume_detail_budget budget_of(const brume_option_values *options) {
    return (brume_detail_budget){.triangles = options->slim ? options->triangle_budget : 0,
                                 .bytes = options->level_budget_bytes ? options->level_budget_bytes
                                                                      : UINT64_MAX,
                                 .error_px = options->level_error_px};
}

static bool render(brume_context *context, brume_view_object *view, const brume_frame_desc *desc) {
    brume_error *error = &context->error;
    if (!check_outputs(view, desc, error) ||
        (desc->wait && !brume_world_wait(context->world, error)))
        return false;
    brume_option_values options = context->options;
    brume_option_merge(&options, &view->options);
    const uint32_t outputs = desc->outputs ? desc->outputs : BRUME_OUTPUT_DISPLAY;
    brume_viewer viewer = {.mip_bias = options.volume_mip_bias,
                           .fire_lamp_count = options.fire_lamps,
                           .is_live = desc->live,
                           .waits = desc->wait,
                           .wants_occluders = brume_uses_fields(&options.frame),
                           .width = options.frame.width,
                           .height = options.frame.height,
                           .budget = budget_of(&options)};
    brume_world_collect(context->world);
    if (!brume_world_resolve_camera(context->world, desc->camera, options.frame.width,
                                    options.frame.height, &viewer.camera, error) ||
        !brume_advance_flows(context, viewer, options.frame.serialize_passes))
        return false;
    const brume_render_request request = {
        .snapshot = brume_world_snapshot(context->world, error),
        .camera = &viewer.camera,
        .settings = &options.frame,
        .samples = desc->samples,
        .outputs = desc->discard ? 0 : outputs,
        .refines = desc->refines,
        .keeps_image = desc->keeps_image,
    };
    brume_recent_add(&view->selection_ms, 1e3 * brume_world_selection_seconds(context->world));
    return request.snapshot && brume_render_view_draw(view->frames, &request, error);
}

/* A clock that stands still while the device is waited for. */
static double busy_seconds(const brume_context *context) {
    return brume_clock_seconds() - brume_renderer_waited_seconds(context->renderer);
}

static bool render_timed(brume_context *context, brume_view_object *view,
                         const brume_frame_desc *desc) {
    const double start_seconds = busy_seconds(context);
    if (!render(context, view, desc))
        return false;
    const uint32_t frame_count = desc->refines ? 1 : BRUME_MAX(desc->samples, 1);
    brume_recent_add(&view->cpu_ms, 1e3 * (busy_seconds(context) - start_seconds) / frame_count);
    return true;
}

brume_result brume_view_render(brume_context *context, brume_view view,
                               const brume_frame_desc *desc) {
    brume_view_object *found;
    brume_frame_desc whole = {0};
    return BRUME_CALL(context, brume_view_find(context, view, &found) &&
                                   (!desc || BRUME_READ(context, desc, &whole)) &&
                                   render_timed(context, found, &whole));
}

static bool read_picture(brume_context *context, brume_view_object *view, brume_picture *picture) {
    brume_render_picture *frame = &view->picture;
    if (!brume_render_view_read(view->frames, frame, &context->error))
        return brume_fail_within(&context->error, "%s", view->label);
    const brume_picture whole = {
        .width = frame->width,
        .height = frame->height,
        .display = frame->outputs[BRUME_RENDER_DISPLAY],
        .linear = frame->outputs[BRUME_RENDER_LINEAR],
        .depth = frame->outputs[BRUME_RENDER_DEPTH],
        .normal = frame->outputs[BRUME_RENDER_NORMAL],
        .albedo = frame->outputs[BRUME_RENDER_ALBEDO],
        .motion = frame->outputs[BRUME_RENDER_MOTION],
        .id = frame->outputs[BRUME_RENDER_ID],
        .transmittance = frame->outputs[BRUME_RENDER_TRANSMITTANCE],
        .reactive = frame->outputs[BRUME_RENDER_REACTIVE],
        .emission = frame->outputs[BRUME_RENDER_EMISSION],
        .light_groups = frame->light_group_count ? frame->light_groups : NULL,
        .light_group_names = frame->light_group_count ? frame->light_group_names : NULL,
        .light_group_count = frame->light_group_count,
        .is_transparent = frame->is_transparent,
        .sample_count = frame->sample_count,
    };
    return BRUME_ANSWER(picture, &whole);
}

brume_result brume_view_read(brume_context *context, brume_view view, brume_picture *picture) {
    brume_view_object *found;
    return BRUME_CALL(context, brume_view_find(context, view, &found) &&
                                   BRUME_EXPECT(context, picture) &&
                                   read_picture(context, found, picture));
}

static bool read_stats(brume_context *context, const brume_view_object *view, brume_stats *stats) {
    brume_render_stats *measured = &context->stats;
    if (!brume_render_view_stats(view->frames, measured, &context->error))
        return false;
    const brume_detail_stats detail = brume_world_detail_stats(context->world);
    const brume_stats whole = {
        .frame_count = measured->frame_count,
        .pass_count = measured->pass_count,
        .frame_ms = measured->frame_ms,
        .slowest_frame_ms = measured->slowest_frame_ms,
        .pass_names = measured->pass_names,
        .pass_ms = measured->pass_ms,
        .triangles = measured->triangles,
        .shown_rays = measured->shown_rays,
        .gpu_bytes = measured->gpu_bytes,
        .peak_gpu_bytes = measured->peak_gpu_bytes,
        .gi_paths = measured->gi_paths,
        .gi_miss_rate = measured->gi_miss_rate,
        .instances = detail.instances,
        .batches = detail.batches,
        .selected_triangles = detail.selected_triangles,
        .aggregates = detail.aggregates,
        .level_bytes = detail.level_bytes,
        .selection_ms = brume_recent_median(&view->selection_ms),
        .cpu_ms = brume_recent_median(&view->cpu_ms),
        .transcodes = brume_store_transcode_count(brume_world_store(context->world)),
    };
    return BRUME_ANSWER(stats, &whole);
}

brume_result brume_view_stats(brume_context *context, brume_view view, brume_stats *stats) {
    brume_view_object *found;
    return BRUME_CALL(context, brume_view_find(context, view, &found) &&
                                   BRUME_EXPECT(context, stats) &&
                                   read_stats(context, found, stats));
}

brume_result brume_view_clear_stats(brume_context *context, brume_view view) {
    brume_view_object *found;
    const brume_result result = BRUME_CALL(context, brume_view_find(context, view, &found));
    if (result == BRUME_OK) {
        brume_render_view_clear_stats(found->frames);
        found->cpu_ms.count = found->selection_ms.count = 0;
    }
    return result;
}
