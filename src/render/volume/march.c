/* The camera's passes through the volumes. */
#include "render/volume/volume.h"

#include "base/debug_views.h"
#include "render/shared/frustum.h"

BRUME_SHADER(volume_march);
BRUME_SHADER(volume_march_nanovdb);
BRUME_SHADER(volume_light);
BRUME_SHADER(volume_debug);

enum {
    MOST_SHIFT_PX = 3 /* of the blocks that share light */
};

static uint32_t first_stratum_below(float transmittance) {
    uint32_t stratum = 0;
    for (; stratum < BRUME_STRATA; stratum++) {
        const float start =
            (float)stratum * (BRUME_STRATUM_FIRST + (float)stratum * BRUME_STRATUM_GROWTH);
        if (expf(-start) <= transmittance)
            break;
    }
    return stratum;
}

static void choose_lighting(brume_march_settings *march, const brume_frame *frame) {
    const uint32_t quarter = first_stratum_below(frame->settings->volume_quarter_rate_below);
    const uint32_t half =
        BRUME_MIN(first_stratum_below(frame->settings->volume_half_rate_below), quarter);
    const bool is_coarser = brume_frame_rate_shift(frame) > 1;
    march->first_half_rate = is_coarser ? 0 : half;
    march->first_quarter_rate = is_coarser ? half : quarter;
}

static brume_resource list_in_view(brume_volume_state *volumes, const brume_frame *frame) {
    const brume_gpu_camera *camera = &frame->constants.camera;
    const brume_dvec3 forward = {{camera->forward.x, camera->forward.y, camera->forward.z}};
    brume_volume_entries entries = {0};
    for (uint32_t i = 0; i < volumes->extents.count; i++) {
        const brume_volume_extent *extent = &volumes->extents.items[i];
        const brume_volume_entry entry =
            brume_extent_entry(extent, i, brume_extent_depths(extent, forward).x);
        if (brume_camera_sees(camera, entry.center_relative, glms_vec3_zero(), entry.radius_m))
            brume_array_push(&entries, entry);
    }
    brume_sort_entries(entries.items, entries.count);
    volumes->march.entry_count = (uint32_t)entries.count;
    const brume_resource list = brume_graph_data(frame->graph, BRUME_ARRAY_BYTES(entries));
    free(entries.items);
    return list;
}

/* Sets the frame's `media`, and returns the image of the fire. */
static brume_resource sample_density(const brume_volume_state *volumes, brume_frame *frame,
                                     brume_resource entries, brume_history *history) {
    const uint32_t view = frame->settings->view;
    const uint64_t pixel_count = (uint64_t)frame->settings->width * frame->settings->height,
                   plane_bytes = sizeof(float) * pixel_count;
    const brume_history_frame media = brume_graph_optional_history(
        frame->graph, history, &(brume_storage_desc){.bytes = pixel_count * sizeof(brume_uvec2)});
    const brume_resource depths = brume_graph_buffer(frame->graph, BRUME_STRATA * plane_bytes);
    const brume_resource pairs = volumes->variant & BRUME_WITH_MANY_VOLUMES
                                     ? brume_graph_buffer(frame->graph, BRUME_STRATA * plane_bytes)
                                     : (brume_resource){0};
    const brume_resource glow = volumes->variant & BRUME_WITH_GLOW ? brume_frame_color(frame)
                                                                   : brume_frame_unread(frame, 0);
    const uint32_t side_px = brume_frame_rate_shift(frame) > 1 ? 2 : 1;
    const bool leaves_figure = view >= BRUME_VIEW_VOLUME_STEPS && view <= BRUME_VIEW_VOLUME_EXIT;
    brume_graph_compute(
        frame->graph, &(brume_pass_desc){
                          .name = "volume.march",
                          .shader = frame->settings->nanovdb ? &brume_shader_volume_march_nanovdb
                                                             : &brume_shader_volume_march,
                          .variant = volumes->variant | (leaves_figure ? BRUME_WITH_DIAGNOSIS : 0) |
                                     (side_px > 1 ? BRUME_WITH_QUADS : 0),
                          .shared = {&frame->common, &frame->surface, &frame->fog, &frame->layers,
                                     &volumes->inputs},
                          .reads = {{"entries", entries}, {"previous_media", media.previous}},
                          .writes = {{"new_media", media.current},
                                     {"new_depths", depths},
                                     {"new_pairs", pairs},
                                     {"new_glow", glow}},
                          .constants = {{"view", BRUME_BYTES(view)}},
                          .pixels = {brume_divide_up(frame->settings->width, side_px),
                                     brume_divide_up(frame->settings->height, side_px), 0},
                      });
    frame->media = (brume_inputs){.reads = {{"packed_media", media.current},
                                            {"point_depths", depths},
                                            {"point_pairs", pairs}}};
    return glow;
}

void brume_omit_volumes(brume_frame *frame) {
    frame->media = (brume_inputs){
        .reads = {{"packed_media", {0}}, {"point_depths", {0}}, {"point_pairs", {0}}}};
}

brume_resource brume_march_volumes(brume_volume_state *volumes, brume_frame *frame,
                                   brume_history *history) {
    brume_omit_volumes(frame);
    choose_lighting(&volumes->march, frame);
    const brume_resource entries = list_in_view(volumes, frame);
    if (volumes->march.entry_count == 0) {
        if (history)
            history->valid = false;
        return (brume_resource){0};
    }
    const brume_resource glow = sample_density(volumes, frame, entries, history),
                         light = brume_frame_color(frame);
    brume_graph_compute(
        frame->graph, &(brume_pass_desc){
                          .name = "volume.light",
                          .shader = &brume_shader_volume_light,
                          .variant = volumes->variant & (BRUME_WITH_MANY_VOLUMES | BRUME_WITH_GLOW),
                          .shared = {BRUME_LIGHTING_INPUTS(frame), BRUME_AMBIENT_INPUTS(frame),
                                     &frame->layers, &frame->media, &volumes->inputs},
                          .reads = {{"glow", glow}},
                          .writes = {{"new_light", light}},
                          .pixels = {frame->settings->width + MOST_SHIFT_PX,
                                     frame->settings->height + MOST_SHIFT_PX, 0},
                      });
    return light;
}

brume_resource brume_draw_volume_view(const brume_volume_state *volumes, const brume_frame *frame) {
    const brume_resource picture = brume_frame_color(frame);
    brume_graph_compute(
        frame->graph,
        &(brume_pass_desc){
            .name = "post.debug_view",
            .shader = &brume_shader_volume_debug,
            .shared = {&frame->common, &frame->media, &frame->volume_shadows, &volumes->inputs},
            .writes = {{"picture", picture}},
            .constants = {{"view", BRUME_BYTES(frame->settings->view)},
                          {"map_count", BRUME_BYTES(volumes->map_count)}},
            BRUME_EVERY_PIXEL(frame),
        });
    return picture;
}
