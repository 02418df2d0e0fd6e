/* The frame, from first pass to last. */
#include "render/internal.h"

#include "base/debug_views.h"
#include "render/blur/blur.h"
#include "render/light_layers.h"
#include "render/rays/views.h"
#include "render/surface/surface.h"
#include "render/transparency/transparency.h"

static bool check_rays(const brume_frame *frame, brume_error *error) {
    return !frame->settings->ray_pipeline || brume_gpu_has_ray_pipelines(frame->gpu) ||
           brume_fail(error, BRUME_ERROR_NO_DEVICE, "ray_pipeline: %s has none",
                      brume_gpu_name(frame->gpu));
}

static void prepare_rays(brume_renderer *renderer, brume_frame *frame) {
    brume_driver_scene *driver = &renderer->driver_scene;
    const bool uses_queries = frame->settings->ray_queries && brume_gpu_has_ray_queries(frame->gpu);
    if (uses_queries || frame->settings->ray_pipeline)
        brume_driver_scene_update(driver, &renderer->scene, frame);
    else
        brume_driver_scene_free(driver);
    if (!uses_queries) {
        brume_top_level_update(&renderer->top_level, &renderer->scene, frame);
        return;
    }
    brume_top_level_free(&renderer->top_level);
    frame->rays = (brume_inputs){.constants = {{"driver_scene", BRUME_BYTES(driver->address)}},
                                 .needs_ray_queries = true};
}

/* What can fail comes before any pass, so that no change counts as done without having run. */
bool brume_follow_world(brume_renderer *renderer, brume_frame *frame, brume_error *error) {
    if (!check_rays(frame, error) || !brume_occluders_check(frame->snapshot, error) ||
        !brume_volumes_update(&renderer->volumes, frame, &renderer->fluids, error) ||
        !brume_gpu_scene_update(&renderer->scene, frame->gpu, frame->snapshot, error))
        return false;
    const brume_resource posed = brume_deform(&renderer->deformer, &renderer->scene, frame);
    brume_gpu_scene_declare(&renderer->scene, frame, posed);
    prepare_rays(renderer, frame);
    brume_sky_update(&renderer->sky, frame);
    return true;
}

/* What the techniques keep for the length of one frame. */
typedef struct frame_parts {
    brume_frame_lights lights;
    brume_frame_fog fog;
    brume_frame_layers layers;
    brume_frame_probes probes;
    brume_frame_indirect indirect;
    brume_frame_occlusion occlusion;
    brume_resource visibility;
} frame_parts;

static void prepare_lights(brume_renderer *renderer, brume_view_memory *memory, brume_frame *frame,
                           frame_parts *parts) {
    const brume_shadow_desc shadows = {&renderer->scene, &memory->visibility.room, renderer->log};
    brume_choose_traced(&parts->lights, frame->settings->traced_lights, &memory->traced);
    parts->lights.shares_rays = frame->constants.pre_exposed &&
                                !frame->settings->shadow_ray_per_light && memory->traced.count > 2;
    brume_list_fog(frame, &parts->fog);
    brume_draw_volume_shadows(&renderer->volumes, frame, &parts->lights, renderer->log);
    brume_draw_shadow_maps(&memory->shadows, frame, &shadows, &parts->lights);
    brume_cluster_lights(frame, &parts->lights);
}

/* Fog, see-through surfaces and smoke dim each other, so their transmittance comes first. */
static brume_resource add_media(brume_renderer *renderer, brume_view_memory *memory,
                                brume_frame *frame, frame_parts *parts,
                                const brume_frame_role *role, brume_resource opaque) {
    const bool is_real_time = role->blend == BRUME_BLEND_TEMPORAL;
    brume_gather_layers(frame, &parts->layers, parts->visibility);
    brume_find_fog_transmittance(frame, &parts->fog);
    const brume_resource smoke =
        brume_march_volumes(&renderer->volumes, frame, is_real_time ? &memory->media : NULL);
    brume_scatter_fog(frame, &parts->fog, is_real_time ? &memory->fog : NULL, role->frame_count);
    const brume_shaded_layers layers = brume_shade_layers(frame, &parts->layers, parts->visibility);
    return brume_composite(
        frame, opaque, &(brume_overlays){smoke, layers.light, layers.weight, &parts->fog.gathered});
}

static brume_resource add_surface_light(brume_renderer *renderer, brume_view_memory *memory,
                                        brume_frame *frame, frame_parts *parts,
                                        const brume_frame_role *role, brume_resource color) {
    const brume_indirect_desc indirect = {.memory = role->is_real_time ? &memory->indirect : NULL,
                                          .frame_count = BRUME_MAX(role->frame_count, 1),
                                          .volumes = &renderer->volumes,
                                          .probes = &parts->probes};
    /* In this order, the direct light is found while the longest paths finish. */
    const brume_resource bounced = brume_find_indirect_light(frame, &indirect, &parts->indirect);
    color = brume_add_direct_light(frame, &parts->lights, color);
    return brume_add_indirect_light(frame, bounced, color);
}

static brume_resource trace_reference(brume_renderer *renderer, brume_view_memory *memory,
                                      brume_frame *frame, frame_parts *parts,
                                      const brume_frame_role *role, brume_resource seen) {
    const brume_resource picture = brume_trace_reference(frame, &renderer->volumes, seen);
    brume_merge_water(&renderer->water, frame, parts->visibility);
    /* The meter, the blurs and some outputs still go by what the march finds. */
    if (role->meters || brume_is_blurred(frame) || role->outputs[BRUME_RENDER_TRANSMITTANCE].id)
        add_media(renderer, memory, frame, parts, &(brume_frame_role){.blend = BRUME_BLEND_NONE},
                  seen);
    else
        brume_omit_volumes(frame);
    return picture;
}

static brume_resource light_picture(brume_renderer *renderer, brume_view_memory *memory,
                                    brume_frame *frame, frame_parts *parts,
                                    const brume_frame_role *role) {
    const brume_resource emission = brume_resolve_surfaces(frame, parts->visibility);
    brume_find_water(&renderer->water, frame);
    const brume_occlusion_desc occlusion = {&renderer->occluders, &memory->occlusion,
                                            role->is_real_time, role->frame_count};
    brume_find_occlusion(frame, &occlusion, &parts->occlusion);
    /* Every light layer has the picture's alpha, so this comes before any light is muted. */
    brume_resource color = brume_catch_shadows(frame, &parts->lights, emission);
    brume_mute_lights(frame, &parts->lights, &renderer->sky, role->muting.lights);
    color = brume_add_sky_light(frame, color);
    const bool is_reference =
        frame->settings->reference && frame->settings->view == BRUME_VIEW_PICTURE;
    if (is_reference || brume_traces_paths(frame->settings) || frame->snapshot->sea)
        brume_sources_update(&renderer->sources, frame, &parts->lights);
    brume_place_probes(&memory->probes, frame,
                       role->light_layer ? 1 + role->light_layer - BRUME_RENDER_EMISSION : 0,
                       role->metering.is_rehearsal, &parts->probes);
    if (is_reference)
        return trace_reference(renderer, memory, frame, parts, role, color);
    color = add_surface_light(renderer, memory, frame, parts, role, color);
    const brume_water_shading water = {&renderer->water, &renderer->volumes,
                                       role->blend == BRUME_BLEND_TEMPORAL ? &memory->reflections
                                                                           : NULL};
    color = brume_shade_water(frame, &water, color, emission);
    brume_merge_water(&renderer->water, frame, parts->visibility);
    return add_media(renderer, memory, frame, parts, role, color);
}

static brume_resource draw_debug_view(const brume_renderer *renderer, const brume_frame *frame,
                                      const frame_parts *parts) {
    const uint32_t view = frame->settings->view;
    if (view >= BRUME_VIEW_VOLUME_STEPS)
        return brume_draw_volume_view(&renderer->volumes, frame);
    if (view >= BRUME_VIEW_OCCLUSION)
        return brume_draw_occlusion_view(frame, &renderer->occluders, &parts->occlusion);
    if (view >= BRUME_VIEW_GI_PATHS)
        return brume_draw_indirect_view(frame, &parts->indirect);
    if (view == BRUME_VIEW_DIFFUSE_RAYS || view == BRUME_VIEW_SHADOW_RAYS)
        return brume_draw_ray_view(frame, &renderer->driver_scene);
    return brume_draw_debug_view(frame, parts->visibility);
}

/* Antialiasing comes first, or a glint that flickers would become a whole disc that does. */
static brume_resource photograph(const brume_frame *frame, brume_view_memory *memory,
                                 const brume_frame_role *role, brume_resource color) {
    if (role->blend != BRUME_BLEND_TEMPORAL)
        return brume_blur_picture(frame, color, NULL);
    memory->blur.valid &= memory->picture.valid;
    color = role->large ? brume_upscale(frame, role->large, &memory->picture, color)
                        : brume_antialias(frame, &memory->picture, color);
    return brume_blur_picture(role->large ? role->large : frame, color, &memory->blur);
}

static void finish(const brume_frame *frame, brume_view_memory *memory,
                   const brume_frame_role *role, brume_resource picture) {
    const brume_resource *outputs = role->outputs;
    if (role->blend == BRUME_BLEND_MEAN)
        picture = brume_accumulate(frame, &memory->picture, picture, role->weight);
    if (role->meters)
        brume_meter(frame, picture, role->metering);
    if (outputs[BRUME_RENDER_DISPLAY].id || outputs[BRUME_RENDER_LINEAR].id || role->image.id)
        brume_export_picture(role->large ? role->large : frame, picture,
                             outputs[BRUME_RENDER_DISPLAY], outputs[BRUME_RENDER_LINEAR],
                             role->image);
    const brume_layer_buffers layers = {
        .depth = outputs[BRUME_RENDER_DEPTH],
        .motion = outputs[BRUME_RENDER_MOTION],
        .id = outputs[BRUME_RENDER_ID],
        .normal = outputs[BRUME_RENDER_NORMAL],
        .albedo = outputs[BRUME_RENDER_ALBEDO],
        .transmittance = outputs[BRUME_RENDER_TRANSMITTANCE],
        .reactive = outputs[BRUME_RENDER_REACTIVE],
    };
    brume_export_layers(frame, &layers, role->weight);
}

bool brume_declare_frame(brume_renderer *renderer, brume_view_memory *memory, brume_frame *frame,
                         const brume_frame_role *role, brume_error *error) {
    frame_parts parts;
    const bool is_sound = brume_list_lights(frame, memory->sensitivity_per_nit, !role->is_probe,
                                            &parts.lights, error) &&
                          brume_follow_world(renderer, frame, error);
    if (is_sound) {
        parts.visibility = brume_draw_visibility(frame, &renderer->scene, &memory->visibility);
        brume_bin_layers(frame, &renderer->scene, &memory->visibility.room, &parts.layers);
        prepare_lights(renderer, memory, frame, &parts);
        brume_resource color = light_picture(renderer, memory, frame, &parts, role);
        if (!role->metering.is_rehearsal && frame->settings->view == BRUME_VIEW_PICTURE)
            color = photograph(frame, memory, role, color);
        /* A rehearsal meters the light itself, which lamps' ranges and some views go by. */
        const bool shows_light =
            frame->settings->view == BRUME_VIEW_PICTURE || role->metering.is_rehearsal;
        if (role->light_layer)
            brume_export_light_layer(frame, color, role->outputs[role->light_layer], role->weight);
        else
            finish(frame, memory, role,
                   shows_light ? color : draw_debug_view(renderer, frame, &parts));
    }
    brume_frame_lights_free(&parts.lights);
    return is_sound;
}
