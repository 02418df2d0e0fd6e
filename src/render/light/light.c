#include "render/light/light.h"

BRUME_SHADER(cluster_lists);
BRUME_SHADER(cluster_masks);
BRUME_SHADER(light_catcher);
BRUME_SHADER(light_direct);
BRUME_SHADER(light_rays);

enum {
    FINEST_TILE_SHIFT = 5,
    MOST_CLUSTER_WORDS = 1 << 25,
    /* With fewer lamps, sorting them costs more than it saves. */
    FEWEST_CLUSTERED_LAMPS = 5
};

/* The first and the last slice go on for ever, so the rest only need to span the lamps. */
static void fit_slices(const brume_gpu_camera *camera, brume_frame_lights *lights) {
    float near_m = INFINITY, far_m = 0;
    for (uint32_t i = lights->counts.suns; i < lights->counts.in_view; i++) {
        const brume_gpu_light *light = &lights->items[i];
        const float depth_m = glms_vec3_dot(camera->forward, light->bounds_center_relative);
        near_m = fminf(near_m, depth_m - light->bounds_radius_m);
        far_m = fmaxf(far_m, depth_m + light->bounds_radius_m);
    }
    far_m = fmaxf(fminf(far_m, camera->far_m), 1e-9F);
    near_m = glm_clamp(near_m, far_m / 128, far_m / 1.1F);
    lights->grid.slice_scale = BRUME_CLUSTER_SLICES / log2f(far_m / near_m);
    lights->grid.slice_offset = -log2f(near_m) * lights->grid.slice_scale;
}

/* Every tile has room for every lamp, so nothing can overflow. With very many, tiles get larger. */
static brume_cluster_grid plan_grid(const brume_frame_settings *settings, uint32_t lamp_count) {
    brume_cluster_grid grid = {.tile_shift = FINEST_TILE_SHIFT - 1,
                               .mask_start = 1 + lamp_count,
                               .mask_words = brume_divide_up(lamp_count, 32),
                               .is_used = true};
    grid.tile_words = grid.mask_start + BRUME_USE_COUNT * BRUME_CLUSTER_SLICES * grid.mask_words;
    do {
        grid.tile_shift++;
        grid.tile_counts.x = ((settings->width - 1) >> grid.tile_shift) + 1;
        grid.tile_counts.y = ((settings->height - 1) >> grid.tile_shift) + 1;
    } while ((uint64_t)grid.tile_counts.x * grid.tile_counts.y * grid.tile_words >
             MOST_CLUSTER_WORDS);
    return grid;
}

static brume_resource build_clusters(const brume_frame *frame, brume_frame_lights *lights) {
    lights->grid = plan_grid(frame->settings, lights->counts.in_view - lights->counts.suns);
    fit_slices(&frame->constants.camera, lights);
    const brume_uvec2 counts = lights->grid.tile_counts;
    const brume_resource clusters = brume_graph_buffer(
        frame->graph, sizeof(uint32_t) * counts.x * counts.y * lights->grid.tile_words);
    brume_pass_desc pass = {
        .name = "light.clusters",
        .shader = &brume_shader_cluster_lists,
        .shared = {&frame->common, &frame->lights},
        .writes = {{"new_clusters", clusters}},
        .constants = {{"cluster_grid", BRUME_BYTES(lights->grid)}},
        .pixels = {8 * counts.x, 8 * counts.y, 0},
    };
    brume_graph_compute(frame->graph, &pass);
    pass.shader = &brume_shader_cluster_masks;
    brume_graph_compute(frame->graph, &pass);
    return clusters;
}

void brume_upload_lights(brume_frame *frame, const brume_frame_lights *lights) {
    const brume_bytes items = {lights->items, lights->counts.all * sizeof *lights->items};
    const brume_bytes chosen = {lights->chosen.items, lights->chosen.count * sizeof(uint32_t)};
    frame->lights = (brume_inputs){
        .reads = {{"lights", brume_graph_data(frame->graph, items)},
                  {"chosen_ids", brume_graph_data(frame->graph, chosen)}},
        .constants = {{"light_counts", BRUME_BYTES(lights->counts)}},
    };
}

/* Those out of view count too, or turning the camera would stop to compile shaders. */
static bool has_shaped_lamps(const brume_snapshot *snapshot) {
    for (uint32_t i = 0; i < snapshot->light_count; i++) {
        const brume_snapshot_light *light = &snapshot->lights[i];
        if (light->projector || light->kind == BRUME_SNAPSHOT_RECTANGLE ||
            light->kind == BRUME_SNAPSHOT_TUBE)
            return true;
    }
    return false;
}

void brume_cluster_lights(brume_frame *frame, brume_frame_lights *lights) {
    brume_upload_lights(frame, lights);
    const bool sorts = frame->settings->light_clusters &&
                       lights->counts.in_view - lights->counts.suns >= FEWEST_CLUSTERED_LAMPS;
    frame->clusters = (brume_inputs){
        .reads = {{"light_clusters", sorts ? build_clusters(frame, lights) : (brume_resource){0}}},
        .constants = {{"cluster_grid", BRUME_BYTES(lights->grid)}},
        .variant =
            (has_shaped_lamps(frame->snapshot) ? BRUME_WITH_SHAPED_LAMPS : 0) |
            (frame->snapshot->light_count >= FEWEST_CLUSTERED_LAMPS ? BRUME_WITH_CLUSTERS : 0),
    };
}

static uint32_t shadow_variant(const brume_frame *frame, const brume_frame_lights *lights) {
    return lights->any_traced ? BRUME_WITH_RAYS | (frame->has_holes ? BRUME_WITH_HOLES : 0) : 0;
}

brume_resource brume_catch_shadows(const brume_frame *frame, const brume_frame_lights *lights,
                                   brume_resource color) {
    if (!frame->has_catchers || (lights->counts.in_view == 0 && !frame->occlusion.variant))
        return color;
    const brume_resource caught = brume_frame_color(frame);
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = "light.catcher",
                            .shader = &brume_shader_light_catcher,
                            .variant = shadow_variant(frame, lights),
                            .shared = {BRUME_LIGHTING_INPUTS(frame), &frame->rays, &frame->surface,
                                       &frame->sky, &frame->occlusion},
                            .reads = {{"color", color}},
                            .writes = {{"caught", caught}},
                            BRUME_EVERY_PIXEL(frame),
                        });
    return caught;
}

static void trace_ordered_rays(const brume_frame *frame, const brume_frame_lights *lights,
                               brume_resource orders, brume_resource sum) {
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = "light.rays",
                            .shader = &brume_shader_light_rays,
                            .variant = shadow_variant(frame, lights),
                            .shared = {BRUME_LIGHTING_INPUTS(frame), &frame->rays, &frame->surface},
                            .reads = {{"ray_orders", orders}},
                            .writes = {{"sum", sum}},
                            BRUME_EVERY_QUAD(frame),
                        });
}

brume_resource brume_add_direct_light(const brume_frame *frame, const brume_frame_lights *lights,
                                      brume_resource color) {
    if (lights->counts.in_view == 0)
        return color;
    const brume_resource sum = brume_frame_color(frame);
    const brume_resource orders = lights->shares_rays
                                      ? brume_frame_buffer(frame, sizeof(brume_ray_order))
                                      : (brume_resource){0};
    brume_graph_compute(
        frame->graph,
        &(brume_pass_desc){
            .name = "light.direct",
            .shader = &brume_shader_light_direct,
            .variant = lights->shares_rays ? BRUME_WITH_ONE_RAY : shadow_variant(frame, lights),
            .shared = {BRUME_LIGHTING_INPUTS(frame), &frame->rays, &frame->surface},
            .reads = {{"color", color}},
            .writes = {{"sum", sum}, {"new_ray_orders", orders}},
            BRUME_EVERY_PIXEL(frame),
        });
    if (orders.id)
        trace_ordered_rays(frame, lights, orders, sum);
    return sum;
}
