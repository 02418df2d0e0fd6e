#include "render/visibility/visibility.h"

BRUME_SHADER(pyramid_reduce);

typedef struct pyramid_plan {
    brume_pyramid_shape shape;
    uint32_t level_count, cell_count;
} pyramid_plan;

static brume_uvec2 level_size(brume_uvec2 size_px, uint32_t level) {
    return (brume_uvec2){
        {((size_px.x - 1) >> (level + 1)) + 1, ((size_px.y - 1) >> (level + 1)) + 1}};
}

/* Culling reads up to four cells along a side, so the top level may have that many. */
static pyramid_plan plan_pyramid(brume_uvec2 size_px) {
    pyramid_plan plan = {0};
    brume_uvec2 size;
    do {
        size = level_size(size_px, plan.level_count);
        plan.shape.level_starts[plan.level_count++] = plan.cell_count;
        plan.cell_count += size.x * size.y;
    } while (BRUME_MAX(size.x, size.y) > 4 || plan.level_count % BRUME_PYRAMID_LEVELS_A_PASS);
    return plan;
}

static void build_pyramid(const brume_frame *frame, const pyramid_plan *plan,
                          brume_resource visibility, brume_resource pyramid) {
    for (uint32_t level = 0; level < plan->level_count; level += BRUME_PYRAMID_LEVELS_A_PASS) {
        const brume_uvec2 size = level_size(frame->constants.camera.size_px, level);
        brume_graph_compute(frame->graph,
                            &(brume_pass_desc){
                                .name = "visibility.pyramid",
                                .shader = &brume_shader_pyramid_reduce,
                                .shared = {&frame->common},
                                .reads = {{"visibility", visibility}},
                                .writes = {{"cells", pyramid}},
                                .constants = {{"pyramid_shape", BRUME_BYTES(plan->shape)},
                                              {"first_level", BRUME_BYTES(level)}},
                                .pixels = {size.x, size.y, 0},
                            });
    }
}

brume_resource brume_draw_visibility(brume_frame *frame, const brume_gpu_scene *scene,
                                     brume_visibility_state *state) {
    const brume_uvec2 size_px = frame->constants.camera.size_px;
    const brume_resource buffer =
        brume_graph_buffer(frame->graph, sizeof(uint64_t) * size_px.x * size_px.y);
    brume_graph_fill(frame->graph, "visibility.clear", buffer, 0);

    const pyramid_plan plan = plan_pyramid(size_px);
    const bool culls = frame->settings->occlusion_culling && scene->spans.count > 0;
    const brume_storage_desc cells = {.bytes = plan.cell_count * sizeof(float)};
    const brume_history_frame pyramid =
        culls ? brume_graph_history(frame->graph, &state->pyramid, &cells)
              : (brume_history_frame){0};
    brume_inputs inputs = {.reads = {{"pyramid", pyramid.previous}},
                           .constants = {{"pyramid_shape", BRUME_BYTES(plan.shape)}}};
    brume_raster_desc raster = {
        .scene = scene,
        .room = &state->room,
        .views = &frame->constants.camera,
        .view_count = 1,
        .target = buffer,
        .target_size_px = size_px,
        .culling = pyramid.has_previous ? BRUME_CULL_EARLY : BRUME_CULL_FRUSTUM,
        .deferred = brume_graph_buffer(frame->graph, scene->spans.count * sizeof(uint32_t)),
        .pyramid = &inputs,
    };
    brume_rasterize(frame, &raster);
    if (culls)
        build_pyramid(frame, &plan, buffer, pyramid.current);
    if (pyramid.has_previous) {
        inputs.reads[0].resource = pyramid.current;
        raster.culling = BRUME_CULL_LATE;
        brume_rasterize(frame, &raster);
    }
    frame->main_round_count = frame->round_count;
    return buffer;
}
