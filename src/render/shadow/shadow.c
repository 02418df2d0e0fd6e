#include "render/shadow/allot.h"

#include "gpu/dispatch.h"

BRUME_SHADER(shadow_clear);
BRUME_SHADER(shadow_tint);

enum {
    CLEARED_SIDE = 32 /* by one group */
};

void brume_shadow_cache_free(brume_shadow_cache *cache) {
    brume_residents_free(&cache->lights, NULL);
    brume_atlas_reset(&cache->atlas, 0);
    brume_storage_destroy(cache->depths);
    brume_storage_destroy(cache->tints);
    *cache = (brume_shadow_cache){.has_warned = cache->has_warned};
}

/* Returns whether it had to change. */
static bool fit_world(brume_box *world, brume_box bounds) {
    const double size_m = brume_dvec3_length(brume_box_size(bounds));
    bool holds = brume_dvec3_length(brume_box_size(*world)) <= 2 * size_m;
    for (int axis = 0; axis < 3; axis++)
        holds &= world->min.raw[axis] < bounds.min.raw[axis] &&
                 world->max.raw[axis] > bounds.max.raw[axis];
    if (holds)
        return false;
    const brume_dvec3 margin = {{0.02 * size_m, 0.02 * size_m, 0.02 * size_m}};
    *world =
        (brume_box){brume_dvec3_subtract(bounds.min, margin), brume_dvec3_add(bounds.max, margin)};
    return true;
}

static brume_shadow_plan begin_plan(brume_shadow_cache *cache, const brume_frame *frame,
                                    const brume_shadow_desc *desc) {
    const uint32_t side = 1U << (31 - __builtin_clz(frame->settings->shadow_atlas_size));
    if (cache->atlas.side != side) {
        brume_shadow_cache_free(cache);
        brume_atlas_reset(&cache->atlas, side);
    }
    const bool is_void = fit_world(&cache->world, frame->snapshot->bounds) ||
                         !frame->settings->shadow_caching ||
                         cache->overflow_count != desc->room->overflow_count;
    brume_shadow_plan plan = {
        .frame = frame,
        .world = cache->world,
        .movements = brume_movements_since(&desc->scene->movements, is_void ? 0 : cache->revision)};
    plan.near_movements = brume_allocate(
        brume_divide_up(plan.movements.count, BRUME_MOVEMENTS_A_RUN), sizeof(brume_movement));
    cache->revision = frame->snapshot->revision;
    cache->overflow_count = desc->room->overflow_count;
    return plan;
}

static void plan_lights(brume_shadow_cache *cache, brume_shadow_plan *plan, const brume_log *log,
                        brume_frame_lights *lights) {
    uint32_t left_out_count;
    brume_cached_light **placed = brume_allot_maps(cache, plan, lights, &left_out_count);
    for (uint32_t i = 0; i < lights->counts.in_view; i++) {
        lights->items[i].first_map = plan->maps.count;
        if (placed[i] && i < lights->counts.suns)
            brume_plan_sun(plan, lights->listed[i].source, placed[i]);
        else if (placed[i])
            brume_plan_lamp(plan, &lights->listed[i], placed[i]);
        lights->items[i].map_count = plan->maps.count - lights->items[i].first_map;
    }
    free(placed);
    if (left_out_count && !cache->has_warned)
        brume_log_print(log, BRUME_LOG_WARNING,
                        "the %u least lights have no shadow map; raise shadow_atlas_size",
                        left_out_count);
    cache->has_warned |= left_out_count > 0;
}

/* Declares a pass with a group for each square of the views. The bindings are stale.glsl's. */
static void cover_views(const brume_frame *frame, const brume_raster_desc *raster,
                        uint32_t square_side, brume_pass_desc pass) {
    uint32_t *ends = brume_allocate(raster->view_count, sizeof *ends), total = 0;
    for (uint32_t i = 0; i < raster->view_count; i++) {
        total +=
            raster->views[i].size_px.x / square_side * (raster->views[i].size_px.y / square_side);
        ends[i] = total;
    }
    const brume_bytes views = {raster->views, raster->view_count * sizeof *raster->views};
    const brume_inputs stale = {
        .reads = {{"stale_views", brume_graph_data(frame->graph, views)},
                  {"stale_ends",
                   brume_graph_data(frame->graph,
                                    (brume_bytes){ends, raster->view_count * sizeof *ends})}},
        .constants = {{"stale_count", BRUME_BYTES(raster->view_count)},
                      {"stale_width", BRUME_BYTES(raster->target_size_px.x)}},
    };
    pass.shared[3] = pass.shared[0];
    pass.shared[0] = &stale;
    pass.shared[1] = &frame->common;
    pass.shared[2] = &frame->scene;
    pass.threads = (uint64_t)total * BRUME_GROUP_SIDE * BRUME_GROUP_SIDE;
    brume_graph_compute(frame->graph, &pass);
    free(ends);
}

static void halve_views(brume_gpu_camera *views, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 2; axis++) {
            views[i].focal_px.raw[axis] /= 2;
            views[i].center_px.raw[axis] /= 2;
            views[i].size_px.raw[axis] /= 2;
            views[i].corner_px.raw[axis] /= 2;
        }
}

static void draw_stale(brume_frame *frame, const brume_shadow_desc *desc, brume_shadow_plan *plan,
                       uint32_t side, brume_resource depths, brume_resource tints) {
    brume_raster_desc raster = {.name = "shadow.maps",
                                .mode = BRUME_RASTER_DEPTH,
                                .scene = desc->scene,
                                .room = desc->room,
                                .views = plan->stale_views.items,
                                .view_count = plan->stale_views.count,
                                .target = depths,
                                .target_size_px = {{side, 2 * side}}};
    cover_views(frame, &raster, CLEARED_SIDE,
                (brume_pass_desc){.name = raster.name,
                                  .shader = &brume_shader_shadow_clear,
                                  .writes = {{"depths", depths}}});
    brume_rasterize(frame, &raster);
    if (!tints.id)
        return;
    halve_views(plan->stale_views.items, plan->stale_views.count);
    raster.name = "shadow.tints";
    raster.mode = BRUME_RASTER_LAYERS;
    raster.target = (brume_resource){0};
    raster.target_size_px = (brume_uvec2){{side / 2, side}};
    const brume_inputs layers = brume_rasterize(frame, &raster);
    cover_views(frame, &raster, BRUME_GROUP_SIDE,
                (brume_pass_desc){.name = raster.name,
                                  .shader = &brume_shader_shadow_tint,
                                  .shared = {&layers},
                                  .reads = {{"depths", depths}},
                                  .writes = {{"tints", tints}}});
}

void brume_draw_shadow_maps(brume_shadow_cache *cache, brume_frame *frame,
                            const brume_shadow_desc *desc, brume_frame_lights *lights) {
    brume_shadow_plan plan = begin_plan(cache, frame, desc);
    plan_lights(cache, &plan, desc->log, lights);
    /* A tint takes as many bytes as the four texels behind it. */
    const uint64_t bytes = 2 * sizeof(float) * cache->atlas.side * cache->atlas.side;
    if (plan.maps.count)
        brume_buffer_reserve(frame->gpu, &cache->depths, bytes);
    if (plan.maps.count && frame->has_layers)
        brume_buffer_reserve(frame->gpu, &cache->tints, bytes);
    const brume_resource depths = brume_graph_import(frame->graph, cache->depths);
    const brume_resource tints =
        brume_graph_import(frame->graph, frame->has_layers ? cache->tints : NULL);
    if (plan.stale_views.count)
        draw_stale(frame, desc, &plan, cache->atlas.side, depths, tints);
    const brume_bytes maps = {plan.maps.items, plan.maps.count * sizeof *plan.maps.items};
    frame->opaque_shadows = (brume_inputs){
        .reads = {{"shadow_maps", brume_graph_data(frame->graph, maps)},
                  {"shadow_depths", depths},
                  {"shadow_tints", tints}},
        .constants = {{"atlas_side", BRUME_BYTES(cache->atlas.side)}},
    };
    free(plan.movements.run_bounds);
    free(plan.near_movements);
    free(plan.maps.items);
    free(plan.stale_views.items);
}
