/* The frame, from first pass to last. */
#include "render/internal.h"

#include "base/debug_views.h"
#include "render/surface/surface.h"

/* What can fail comes before any pass, so that no change counts as done without having run. */
bool brume_follow_world(brume_renderer *renderer, brume_frame *frame, brume_error *error) {
    if (!brume_volumes_update(&renderer->volumes, frame, error) ||
        !brume_gpu_scene_update(&renderer->scene, frame->gpu, frame->snapshot, error))
        return false;
    const brume_resource posed = brume_deform(&renderer->deformer, &renderer->scene, frame);
    brume_gpu_scene_declare(&renderer->scene, frame, posed);
    brume_top_level_update(&renderer->top_level, &renderer->scene, frame);
    brume_sky_update(&renderer->sky, frame);
    return true;
}

static brume_marched light_scene(brume_renderer *renderer, brume_frame *frame,
                                 brume_resource emission) {
    brume_frame_lights lights;
    brume_list_lights(frame, &lights);
    brume_draw_volume_shadows(&renderer->volumes, frame, &lights);
    brume_resource color = brume_add_sky_light(frame, emission);
    color = brume_add_direct_light(frame, &lights, color);
    const brume_marched marched = brume_march_volumes(&renderer->volumes, frame, color);
    free(lights.items);
    return marched;
}

static brume_resource choose_view(const brume_frame *frame, brume_resource visibility,
                                  brume_marched lit) {
    switch (frame->settings->view) {
    case BRUME_VIEW_PICTURE:
        return lit.color;
    case BRUME_VIEW_DIFFUSE_RAYS:
        return brume_trace_diffuse_rays(frame);
    default:
        return brume_draw_debug_view(frame, visibility, lit.media);
    }
}

static void finish(const brume_frame *frame, brume_view_memory *memory,
                   const brume_frame_role *role, brume_resource picture, brume_resource media) {
    const brume_resource *outputs = role->outputs;
    if (role->blend == BRUME_BLEND_TEMPORAL)
        picture = brume_antialias(frame, &memory->picture, picture, media);
    else if (role->blend == BRUME_BLEND_MEAN)
        picture = brume_accumulate(frame, &memory->picture, picture, role->weight);
    if (role->meters)
        brume_meter(frame, picture, media, role->metering);
    if (outputs[BRUME_RENDER_DISPLAY].id || outputs[BRUME_RENDER_LINEAR].id)
        brume_export_picture(frame, picture, outputs[BRUME_RENDER_DISPLAY],
                             outputs[BRUME_RENDER_LINEAR]);
    const brume_layer_buffers layers = {
        .depth = outputs[BRUME_RENDER_DEPTH],
        .motion = outputs[BRUME_RENDER_MOTION],
        .id = outputs[BRUME_RENDER_ID],
        .normal = outputs[BRUME_RENDER_NORMAL],
        .albedo = outputs[BRUME_RENDER_ALBEDO],
        .transmittance = outputs[BRUME_RENDER_TRANSMITTANCE],
    };
    brume_export_layers(frame, media, &layers, role->weight);
}

bool brume_declare_frame(brume_renderer *renderer, brume_view_memory *memory, brume_frame *frame,
                         const brume_frame_role *role, brume_visibility *visibility,
                         brume_error *error) {
    if (!brume_follow_world(renderer, frame, error))
        return false;
    *visibility = brume_draw_visibility(frame, &renderer->scene, &memory->visibility);
    const brume_resource emission = brume_resolve_surfaces(frame, visibility->buffer);
    const brume_marched lit = light_scene(renderer, frame, emission);
    finish(frame, memory, role, choose_view(frame, visibility->buffer, lit), lit.media);
    return true;
}
