#include "render/path/path.h"

BRUME_SHADER(path_trace);
BRUME_SHADER(path_reference);

static brume_path_settings path_settings(const brume_frame *frame, bool meets_fire) {
    const bool has_sky = glms_vec3_max(frame->snapshot->sky.color) > 0;
    const bool has_sources = has_sky || meets_fire || frame->sources.variant & BRUME_WITH_EMITTERS;
    const bool is_direct = frame->settings->gi == BRUME_GI_NONE;
    return (brume_path_settings){.most_scatterings = is_direct ? 1 : frame->settings->bounces + 1,
                                 .rays_find_light = has_sources && !is_direct,
                                 .most_added_roughness = frame->settings->reference ? 0 : 0.35F};
}

brume_path_list brume_begin_paths(const brume_frame *frame, brume_resource paths, uint32_t capacity,
                                  uint32_t seed) {
    const uint32_t none = 0;
    return (brume_path_list){
        paths.id ? paths : brume_graph_buffer(frame->graph, capacity * sizeof(brume_path)),
        brume_graph_data(frame->graph, BRUME_BYTES(none)), capacity, seed};
}

brume_inputs brume_path_list_inputs(const brume_path_list *list) {
    return (brume_inputs){.writes = {{"paths", list->paths}, {"path_count", list->count}},
                          .constants = {{"path_capacity", BRUME_BYTES(list->capacity)},
                                        {"list_seed", BRUME_BYTES(list->seed)}}};
}

void brume_trace_paths(const brume_frame *frame, const char *name, const brume_path_list *list) {
    const brume_path_settings tracing = path_settings(frame, false);
    const brume_inputs inputs = brume_path_list_inputs(list);
    brume_inputs probes = frame->probes;
    probes.variant = frame->settings->gi_probe_tails ? probes.variant : 0;
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = name,
                            .shader = &brume_shader_path_trace,
                            .is_slow = true,
                            .shared = {BRUME_LIGHTING_INPUTS(frame), &frame->rays, &frame->sky,
                                       &frame->sources, &probes, &inputs},
                            .constants = {{"tracing", BRUME_BYTES(tracing)}},
                            .threads = list->capacity,
                        });
}

brume_resource brume_trace_reference(const brume_frame *frame, const brume_volume_state *volumes,
                                     brume_resource seen) {
    const brume_path_settings tracing = path_settings(frame, volumes->variant & BRUME_WITH_GLOW);
    const uint32_t step_count = tracing.most_scatterings + 1 +
                                (frame->has_layers ? BRUME_MOST_PASSED_LAYERS : 0) +
                                (frame->snapshot->sea ? BRUME_MOST_WATER_CROSSINGS : 0);
    const bool has_media = volumes->extents.count > 0 || frame->snapshot->fog_count > 0;
    const brume_resource picture = brume_frame_color(frame);
    const brume_resource states = brume_frame_buffer(frame, sizeof(brume_reference_path));
    /* Each step is a pass. Lavapipe ends a shader that loops for too long, and NVIDIA's driver now
     * and then never leaves a loop around this one. */
    for (uint32_t step = 0; step < step_count; step++) {
        brume_graph_compute(
            frame->graph,
            &(brume_pass_desc){
                .name = "path.reference",
                .shader = &brume_shader_path_reference,
                .is_slow = true,
                .variant = volumes->variant | (has_media ? BRUME_WITH_MEDIA : 0),
                .shared = {&frame->common, &frame->scene, &frame->lights, &frame->clusters,
                           &frame->fog, &frame->rays, &frame->sky, &frame->sources, &frame->surface,
                           &volumes->inputs, &frame->water},
                .reads = {{"seen", seen}},
                .writes = {{"states", states}, {"picture", picture}},
                .constants = {{"tracing", BRUME_BYTES(tracing)}, {"step_index", BRUME_BYTES(step)}},
                BRUME_EVERY_PIXEL(frame),
            });
    }
    return picture;
}
