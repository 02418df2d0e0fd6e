#include "render/indirect/indirect.h"

#include "render/denoise/denoise.h"
#include "render/indirect/plan.h"
#include "render/path/budget.h"
#include "render/surface/surface.h"

BRUME_SHADER(indirect_survey);
BRUME_SHADER(indirect_choose);
BRUME_SHADER(indirect_rays);
BRUME_SHADER(indirect_revive);
BRUME_SHADER(indirect_store);
BRUME_SHADER(indirect_rescue);
BRUME_SHADER(indirect_media);
BRUME_SHADER(indirect_gather);
BRUME_SHADER(indirect_apply);
BRUME_SHADER(indirect_debug);

enum {
    FIRST_LIST_SEED,
    RESCUE_LIST_SEED
};

static void survey_pixels(const brume_frame *frame, const brume_frame_indirect *indirect,
                          brume_resource past_light, uint32_t path_count) {
    const uint32_t stride_px = indirect->settings.survey_stride_px;
    brume_graph_compute(
        frame->graph,
        &(brume_pass_desc){
            .name = "gi.budget",
            .shader = &brume_shader_indirect_survey,
            .shared = {&frame->common, &frame->surface, &frame->sky, &indirect->inputs},
            .reads = {{"past_light", past_light}},
            .writes = {{"budget", indirect->budget}},
            .pixels = {brume_divide_up(frame->settings->width, stride_px),
                       brume_divide_up(frame->settings->height, stride_px), 0},
        });
    brume_fit_budget(frame->graph, "gi.budget", indirect->budget,
                     (float)path_count / (float)(stride_px * stride_px));
}

static uint64_t count_pixels(const brume_frame *frame) {
    return (uint64_t)frame->settings->width * frame->settings->height;
}

static void trace_first_rays(const brume_frame *frame, const brume_frame_indirect *indirect,
                             brume_resource past_light) {
    const brume_inputs list = brume_path_list_inputs(&indirect->list);
    brume_pass_desc pass = {
        .name = "gi.rays",
        .shader = &brume_shader_indirect_choose,
        .shared = {&frame->common, &frame->surface, &frame->sky, &indirect->inputs},
        .reads = {{"past_light", past_light}},
        .writes = {{"budget", indirect->budget}},
        BRUME_EVERY_QUAD(frame),
    };
    brume_graph_compute(frame->graph, &pass);
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = "gi.rays",
                            .shader = &brume_shader_indirect_rays,
                            .shared = {&frame->common, &frame->scene, &frame->rays, &frame->surface,
                                       &frame->sky, &frame->sources, &indirect->inputs, &list},
                            .reads = {{"past_light", past_light}},
                            .writes = {{"budget", indirect->budget}},
                            .threads = count_pixels(frame),
                        });
}

/* Keeps this frame's count for the next, and lists the last frame's paths after its own. */
static void revive_paths(const brume_frame *frame, const brume_frame_indirect *indirect,
                         brume_resource past_paths, brume_history *counts) {
    const brume_inputs list = brume_path_list_inputs(&indirect->list);
    const brume_history_frame count = brume_graph_optional_history(
        frame->graph, counts, &(brume_storage_desc){.bytes = sizeof(uint32_t)});
    brume_graph_copy(frame->graph, "gi.paths", indirect->list.count, count.current);
    if (past_paths.id && count.previous.id)
        brume_graph_compute(
            frame->graph, &(brume_pass_desc){
                              .name = "gi.paths",
                              .shader = &brume_shader_indirect_revive,
                              .shared = {&frame->common, &frame->surface, &indirect->inputs, &list},
                              .reads = {{"past_paths", past_paths}, {"past_count", count.previous}},
                              .threads = indirect->list.capacity,
                          });
}

/* The probes' rays share the pixels' list, since a short dispatch of long paths leaves a GPU idle.
 */
static void trace_paths(const brume_frame *frame, const brume_indirect_desc *desc,
                        brume_frame_indirect *indirect, const brume_indirect_plan *plan,
                        brume_resource past_light) {
    const brume_history_frame paths = brume_graph_optional_history(
        frame->graph, plan->revives ? &desc->memory->paths : NULL,
        &(brume_storage_desc){.bytes = sizeof(brume_path) * plan->list_capacity});
    indirect->list = brume_begin_paths(frame, paths.current, plan->list_capacity, FIRST_LIST_SEED);
    brume_aim_probes(frame, desc->probes, &indirect->list);
    if (indirect->settings.has_cache)
        survey_pixels(frame, indirect, past_light, plan->path_count);
    trace_first_rays(frame, indirect, past_light);
    if (plan->revives)
        revive_paths(frame, indirect, paths.previous, &desc->memory->path_count);
    else if (desc->memory)
        desc->memory->paths.valid = false;
    if (indirect->settings.has_cache || indirect->settings.traces_all ||
        desc->probes->ray_capacity > 0)
        brume_trace_paths(frame, "gi.paths", &indirect->list);
    brume_blend_probes(frame, desc->probes, &indirect->list);
}

static void build_cache(const brume_frame *frame, brume_frame_indirect *indirect,
                        const brume_indirect_plan *plan) {
    const brume_inputs list = brume_path_list_inputs(&indirect->list);
    brume_cache_begin(
        &indirect->cache, frame->graph,
        &(brume_cache_desc){.most_hits = plan->hit_capacity,
                            .growth_bits = frame->settings->gi_voxel_growth + 1,
                            .seed = frame->constants.seed + frame->constants.sample_index,
                            .dither_voxels = plan->dither_voxels,
                            .keys_length = frame->settings->gi_length_key,
                            .finest_m = indirect->budget});

    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = "gi.cache",
                            .shader = &brume_shader_indirect_store,
                            .shared = {&frame->common, &frame->surface, &indirect->inputs, &list,
                                       &indirect->cache.inputs},
                            .threads = indirect->list.capacity,
                        });
    brume_cache_build(&indirect->cache, frame->graph);
}

static brume_resource rescue_misses(const brume_frame *frame, const brume_frame_indirect *indirect,
                                    uint32_t capacity) {
    const brume_path_list rescued =
        brume_begin_paths(frame, (brume_resource){0}, capacity, RESCUE_LIST_SEED);
    const brume_inputs list = brume_path_list_inputs(&rescued);
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = "gi.misses",
                            .shader = &brume_shader_indirect_rescue,
                            .shared = {&frame->common, &frame->surface, &indirect->inputs, &list,
                                       &indirect->cache.inputs},
                            BRUME_EVERY_PIXEL(frame),
                        });
    brume_trace_paths(frame, "gi.misses", &rescued);
    return rescued.paths;
}

static void cross_media(const brume_frame *frame, const brume_frame_indirect *indirect,
                        const brume_volume_state *volumes) {
    const brume_inputs list = brume_path_list_inputs(&indirect->list);
    brume_inputs sources = frame->sources;
    sources.variant = 0;
    brume_graph_compute(frame->graph, &(brume_pass_desc){
                                          .name = "gi.media",
                                          .shader = &brume_shader_indirect_media,
                                          .variant = volumes->variant,
                                          .shared = {BRUME_LIGHTING_INPUTS(frame), &frame->surface,
                                                     BRUME_AMBIENT_INPUTS(frame), &sources,
                                                     &volumes->inputs, &indirect->inputs, &list},
                                          .threads = count_pixels(frame),
                                      });
}

static brume_resource gather(const brume_frame *frame, const brume_frame_indirect *indirect,
                             brume_resource rescued) {
    const brume_inputs list = brume_path_list_inputs(&indirect->list);
    const brume_resource samples = brume_frame_image(frame, BRUME_FORMAT_RGBA32_UINT);
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = "gi.gather",
                            .shader = &brume_shader_indirect_gather,
                            .shared = {&frame->common, &frame->surface, &indirect->inputs, &list,
                                       &indirect->cache.inputs},
                            .reads = {{"rescued_paths", rescued}},
                            .writes = {{"samples", samples}},
                            BRUME_EVERY_PIXEL(frame),
                        });
    return samples;
}

static bool is_halved(const brume_frame *frame) {
    return brume_frame_rate_shift(frame) > 1 && frame->settings->denoise &&
           frame->settings->gi == BRUME_GI_ORCA;
}

brume_resource brume_add_indirect_light(const brume_frame *frame, brume_resource light,
                                        brume_resource color) {
    if (!light.id)
        return color;
    const brume_resource sum = brume_frame_color(frame);
    const brume_uvec2 taken_px = brume_pixel_of_half_frame(frame);
    brume_graph_compute(frame->graph, &(brume_pass_desc){
                                          .name = "denoise.apply",
                                          .shader = &brume_shader_indirect_apply,
                                          .variant = is_halved(frame) ? BRUME_WITH_QUADS : 0,
                                          .shared = {&frame->common, &frame->surface, &frame->sky},
                                          .reads = {{"light", light}, {"color", color}},
                                          .writes = {{"sum", sum}},
                                          .constants = {{"taken_px", BRUME_BYTES(taken_px)}},
                                          BRUME_EVERY_PIXEL(frame),
                                      });
    return sum;
}

static void begin(const brume_frame *frame, brume_frame_indirect *indirect, bool is_used) {
    indirect->budget = brume_begin_budget(frame->graph);
    const brume_resource none = {0};
    const uint32_t zero = 0;
    indirect->inputs = (brume_inputs){
        .writes = {{"first_rays",
                    is_used ? brume_frame_buffer(frame, sizeof(brume_first_ray)) : none},
                   {"traced_pixels", is_used ? brume_frame_buffer(frame, sizeof(uint32_t)) : none},
                   {"traced_count",
                    is_used ? brume_graph_data(frame->graph, BRUME_BYTES(zero)) : none}},
        .constants = {{"indirect", BRUME_BYTES(indirect->settings)}}};
    brume_cache_omit(&indirect->cache);
}

brume_resource brume_find_indirect_light(const brume_frame *frame, const brume_indirect_desc *desc,
                                         brume_frame_indirect *indirect) {
    const bool is_used =
        brume_traces_paths(frame->settings) && frame->snapshot->placement_count > 0;
    brume_half_frame half;
    if (is_used && is_halved(frame))
        frame = brume_halve_frame(frame, &half);
    const brume_indirect_plan plan = brume_plan_indirect(frame, desc);
    indirect->settings = plan.settings;
    begin(frame, indirect, is_used);
    if (desc->memory && !(is_used && plan.settings.is_denoised))
        desc->memory->light.valid = false;
    if (!is_used)
        return (brume_resource){0};

    const brume_history_frame history = brume_advance_light_history(
        frame, desc->memory && plan.settings.is_denoised ? &desc->memory->light : NULL);
    trace_paths(frame, desc, indirect, &plan, history.previous);
    if (plan.settings.has_cache)
        build_cache(frame, indirect, &plan);
    const brume_resource rescued =
        plan.rescues ? rescue_misses(frame, indirect, plan.hit_capacity) : (brume_resource){0};
    if (desc->volumes->extents.count > 0 || frame->snapshot->fog_count > 0)
        cross_media(frame, indirect, desc->volumes);
    const brume_resource samples = gather(frame, indirect, rescued);
    return plan.settings.is_denoised ? brume_denoise(frame, samples, history, desc->frame_count,
                                                     plan.settings.traced_share)
                                     : samples;
}

brume_resource brume_draw_indirect_view(const brume_frame *frame,
                                        const brume_frame_indirect *indirect) {
    const brume_resource picture = brume_frame_color(frame);
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = "post.debug_view",
                            .shader = &brume_shader_indirect_debug,
                            .shared = {&frame->common, &frame->surface, &frame->probes,
                                       &indirect->inputs, &indirect->cache.inputs},
                            .writes = {{"picture", picture}},
                            .constants = {{"view", BRUME_BYTES(frame->settings->view)}},
                            BRUME_EVERY_PIXEL(frame),
                        });
    return picture;
}

void brume_indirect_forget(brume_indirect_memory *memory) {
    memory->light.valid = memory->paths.valid = false;
}

void brume_indirect_memory_free(brume_indirect_memory *memory) {
    brume_history_release(&memory->light);
    brume_history_release(&memory->paths);
    brume_history_release(&memory->path_count);
}
