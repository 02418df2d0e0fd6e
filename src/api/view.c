#include "api/view.h"

#include "api/arguments.h"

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
    if ((desc->width || desc->height) && !brume_option_set(&object.options, BRUME_OPTION_FROM_USER,
                                                           "size", size, NULL, &context->error))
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

static bool render(brume_context *context, const brume_view_object *view,
                   const brume_frame_desc *desc) {
    brume_error *error = &context->error;
    if (!check_outputs(view, desc, error) ||
        (desc->wait && !brume_world_wait(context->world, error)))
        return false;
    brume_option_values options = context->options;
    brume_option_merge(&options, &view->options);
    const uint32_t outputs = desc->outputs ? desc->outputs : BRUME_OUTPUT_DISPLAY;
    brume_viewer viewer = {.mip_bias = options.volume_mip_bias,
                           .fire_lamp_count = options.fire_lamps,
                           .is_live = desc->live};
    brume_world_collect(context->world);
    if (!brume_world_resolve_camera(context->world, desc->camera, options.frame.width,
                                    options.frame.height, &viewer.camera, error))
        return false;
    brume_world_set_viewer(context->world, &viewer);
    const brume_render_request request = {
        .snapshot = brume_world_snapshot(context->world, error),
        .camera = &viewer.camera,
        .settings = &options.frame,
        .samples = desc->samples,
        .outputs = desc->discard ? 0 : outputs,
    };
    return request.snapshot && brume_render_view_draw(view->frames, &request, error);
}

brume_result brume_view_render(brume_context *context, brume_view view,
                               const brume_frame_desc *desc) {
    brume_view_object *found;
    brume_frame_desc whole = {0};
    return BRUME_CALL(context, brume_view_find(context, view, &found) &&
                                   (!desc || BRUME_READ(context, desc, &whole)) &&
                                   render(context, found, &whole));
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
    const brume_stats whole = {
        .frame_count = measured->frame_count,
        .pass_count = measured->pass_count,
        .frame_ms = measured->frame_ms,
        .slowest_frame_ms = measured->slowest_frame_ms,
        .pass_names = measured->pass_names,
        .pass_ms = measured->pass_ms,
        .triangles = measured->triangles,
        .diffuse_rays = measured->diffuse_rays,
        .gpu_bytes = measured->gpu_bytes,
        .gi_paths = measured->gi_paths,
        .gi_miss_rate = measured->gi_miss_rate,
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
    if (result == BRUME_OK)
        brume_render_view_clear_stats(found->frames);
    return result;
}
