#include "render/occlusion/occlusion.h"

#include "base/debug_views.h"

#include <string.h>

BRUME_SHADER(cones_cull);
BRUME_SHADER(cones_bin);
BRUME_SHADER(cones_trace);
BRUME_SHADER(cones_filter);
BRUME_SHADER(cones_upsample);
BRUME_SHADER(occlusion_debug);

enum {
    LEAST_FINE_FRAMES = 16,
    BIN_THREADS = 256
};

#define EVERY_CELL(cells) .pixels = {(cells)->counts.x, (cells)->counts.y, 0}

static brume_occlusion_cells lay_out_cells(const brume_frame_settings *settings, uint32_t side_px) {
    const uint32_t most_bins_a_side = 32, least_bin_side = 32;
    brume_occlusion_cells cells = {.side_px = side_px,
                                   .counts = {{brume_divide_up(settings->width, side_px),
                                               brume_divide_up(settings->height, side_px)}}};
    cells.bin_side =
        brume_round_up(brume_divide_up(BRUME_MAX(cells.counts.x, cells.counts.y), most_bins_a_side),
                       least_bin_side);
    for (int axis = 0; axis < 2; axis++)
        cells.bin_counts.raw[axis] = brume_divide_up(cells.counts.raw[axis], cells.bin_side);
    return cells;
}

static brume_storage_desc describe_cells(const brume_occlusion_cells *cells) {
    return (brume_storage_desc){.bytes = sizeof(brume_uvec4) * cells->counts.x * cells->counts.y};
}

static brume_resource bin_occluders(const brume_frame *frame, const brume_gpu_occluders *occluders,
                                    const brume_frame_occlusion *occlusion) {
    brume_graph *graph = frame->graph;
    const brume_resource count = brume_graph_buffer(graph, sizeof(uint32_t));
    const brume_resource candidates =
        brume_graph_buffer(graph, sizeof(brume_candidate) * (occluders->count + 1));
    brume_graph_fill(graph, "dfao.cull", count, 0);
    brume_graph_compute(graph,
                        &(brume_pass_desc){
                            .name = "dfao.cull",
                            .shader = &brume_shader_cones_cull,
                            .shared = {&frame->common, &frame->global_field, &occluders->inputs,
                                       &occlusion->cell_inputs},
                            .writes = {{"candidates", candidates}, {"candidate_count", count}},
                            .threads = occluders->count + 1,
                        });
    const uint64_t bin_count =
        (uint64_t)occlusion->cells.bin_counts.x * occlusion->cells.bin_counts.y;
    const brume_resource bins =
        brume_graph_buffer(graph, sizeof(uint32_t) * BRUME_BIN_WORDS * bin_count);
    const uint32_t takes_every_depth = frame->settings->view == BRUME_VIEW_MESH_FIELDS;
    brume_graph_compute(graph,
                        &(brume_pass_desc){
                            .name = "dfao.cull",
                            .shader = &brume_shader_cones_bin,
                            .shared = {&frame->common, &frame->surface, &occlusion->cell_inputs},
                            .reads = {{"candidates", candidates}, {"candidate_count", count}},
                            .writes = {{"bins", bins}},
                            .constants = {{"takes_every_depth", BRUME_BYTES(takes_every_depth)}},
                            .threads = bin_count * BIN_THREADS,
                        });
    return bins;
}

static brume_resource trace_cones(const brume_frame *frame, const brume_gpu_occluders *occluders,
                                  const brume_frame_occlusion *occlusion) {
    const brume_storage_desc desc = describe_cells(&occlusion->cells);
    const brume_resource traced = brume_graph_transient(frame->graph, &desc);
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = "dfao.cones",
                            .shader = &brume_shader_cones_trace,
                            .shared = {&frame->common, &frame->surface, &frame->global_field,
                                       &occluders->inputs, &occlusion->cell_inputs},
                            .reads = {{"bins", occlusion->bins}},
                            .writes = {{"traced", traced}},
                            EVERY_CELL(&occlusion->cells),
                        });
    return traced;
}

typedef struct change_list {
    uint32_t count;
    brume_region regions[BRUME_MOST_CHANGES];
    float sizes[BRUME_MOST_CHANGES]; /* as seen from the eye */
} change_list;

/* It keeps those that look largest. The history finds out about the rest by itself. */
static void offer_change(change_list *list, brume_region region) {
    const float size =
        glms_vec3_norm2(region.half_size_m) / (glms_vec3_norm2(region.center) + 1e-9F);
    uint32_t place = list->count < BRUME_MOST_CHANGES ? list->count++ : 0;
    for (uint32_t i = 0; i < list->count; i++)
        place = list->sizes[i] < list->sizes[place] ? i : place;
    if (size > list->sizes[place]) {
        list->regions[place] = region;
        list->sizes[place] = size;
    }
}

static change_list list_changes(const brume_frame *frame, const brume_occlusion_desc *desc) {
    change_list list = {0};
    if (!desc->is_real_time)
        return list;
    const brume_recent_movements changes =
        brume_movements_since(&desc->occluders->movements, desc->memory->revision);
    for (size_t i = 0; i < changes.count; i++)
        offer_change(&list, brume_region_from(frame, changes.items[i].bounds));
    free(changes.run_bounds);
    desc->memory->cells.valid &= !changes.everything;
    desc->memory->revision = frame->snapshot->revision;
    return list;
}

static brume_resource filter_cells(const brume_frame *frame, const brume_occlusion_desc *desc,
                                   const brume_frame_occlusion *occlusion, brume_resource traced) {
    const change_list changes = list_changes(frame, desc);
    const brume_storage_desc storage = describe_cells(&occlusion->cells);
    const brume_history_frame history = brume_graph_optional_history(
        frame->graph, desc->is_real_time ? &desc->memory->cells : NULL, &storage);
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = "dfao.filter",
                            .shader = &brume_shader_cones_filter,
                            .shared = {&frame->common, &frame->surface, &frame->global_field,
                                       &occlusion->cell_inputs},
                            .reads = {{"traced", traced}, {"past", history.previous}},
                            .writes = {{"filtered", history.current}},
                            .constants = {{"changes", BRUME_BYTES(changes.regions)},
                                          {"change_count", BRUME_BYTES(changes.count)}},
                            EVERY_CELL(&occlusion->cells),
                        });
    return history.current;
}

static brume_resource upsample(const brume_frame *frame, const brume_frame_occlusion *occlusion,
                               brume_resource filtered) {
    const brume_resource hidden = brume_frame_image(frame, BRUME_FORMAT_RGBA16_FLOAT);
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = "dfao.upsample",
                            .shader = &brume_shader_cones_upsample,
                            .shared = {&frame->common, &frame->surface, &occlusion->cell_inputs},
                            .reads = {{"filtered", filtered}},
                            .writes = {{"new_hidden_sky", hidden}},
                            BRUME_EVERY_PIXEL(frame),
                        });
    return hidden;
}

static brume_resource find_hidden_sky(const brume_frame *frame, const brume_occlusion_desc *desc,
                                      brume_frame_occlusion *occlusion) {
    const bool is_fine = desc->frame_count >= LEAST_FINE_FRAMES;
    occlusion->cells =
        lay_out_cells(frame->settings, is_fine ? 1 : frame->settings->dfao_cell_size);
    occlusion->cell_inputs =
        (brume_inputs){.constants = {{"cells", BRUME_BYTES(occlusion->cells)}}};
    occlusion->bins = bin_occluders(frame, desc->occluders, occlusion);
    const brume_resource traced = trace_cones(frame, desc->occluders, occlusion);
    return upsample(frame, occlusion, filter_cells(frame, desc, occlusion, traced));
}

void brume_find_occlusion(brume_frame *frame, const brume_occlusion_desc *desc,
                          brume_frame_occlusion *occlusion) {
    const brume_frame_settings *settings = frame->settings;
    const bool is_used = brume_uses_fields(settings);
    *occlusion = (brume_frame_occlusion){.look = {.contrast = settings->dfao_contrast,
                                                  .minimum = settings->dfao_minimum,
                                                  .specular_cones = settings->dfao_specular_cones}};
    memcpy(occlusion->look.tint.raw, settings->dfao_tint, sizeof settings->dfao_tint);
    memcpy(occlusion->look.ground.raw, settings->dfao_ground, sizeof settings->dfao_ground);
    if (is_used)
        brume_occluders_update(desc->occluders, frame);
    else
        brume_history_release(&desc->memory->cells);
    brume_global_field_update(&desc->memory->global,
                              is_used && settings->dfao_global_field ? desc->occluders : NULL,
                              frame);
    frame->occlusion = (brume_inputs){
        .reads = {{"hidden_sky", is_used ? find_hidden_sky(frame, desc, occlusion)
                                         : brume_frame_unread(frame, 0)}},
        .constants = {{"look", BRUME_BYTES(occlusion->look)}},
        .variant = is_used && settings->gi == BRUME_GI_DFAO ? BRUME_WITH_OCCLUSION : 0,
    };
}

brume_resource brume_draw_occlusion_view(const brume_frame *frame,
                                         const brume_gpu_occluders *occluders,
                                         const brume_frame_occlusion *occlusion) {
    const brume_resource picture = brume_frame_color(frame);
    brume_graph_compute(
        frame->graph,
        &(brume_pass_desc){
            .name = "dfao.debug",
            .shader = &brume_shader_occlusion_debug,
            .shared = {&frame->common, &frame->surface, &frame->global_field, &frame->occlusion,
                       &occluders->inputs, &occlusion->cell_inputs},
            .reads = {{"bins", occlusion->bins}},
            .writes = {{"picture", picture}},
            .constants = {{"view", BRUME_BYTES(frame->settings->view)}},
            BRUME_EVERY_PIXEL(frame),
        });
    return picture;
}

void brume_occlusion_memory_free(brume_occlusion_memory *memory) {
    brume_global_field_free(&memory->global);
    brume_history_release(&memory->cells);
}
