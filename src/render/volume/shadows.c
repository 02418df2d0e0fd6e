/* Lays the lights' maps of the volumes out in an atlas, and draws them. */
#include "render/volume/volume.h"

#include "gpu/dispatch.h"
#include "render/shadow/atlas.h"
#include "render/volume/shadow_plan.h"

BRUME_SHADER(volume_shadow);

enum {
    LEAST_SIDE = 64,
    /* All maps together shrink to fit this many of the largest. */
    BUDGET_MAPS = 8
};

static uint32_t choose_side(const brume_planned_map *map, uint32_t sun_side, uint32_t least_side) {
    const uint32_t most = map->fit.projection == BRUME_MAP_ORTHOGRAPHIC ? sun_side : sun_side / 2;
    uint32_t side = least_side;
    while (side < most && side < map->useful_side)
        side *= 2;
    return side;
}

/* Returns the texels of them all. */
static uint64_t choose_sides(const brume_shadow_plan *plan, uint32_t wanted_side,
                             brume_volume_map_view *views) {
    uint32_t largest = BRUME_ATLAS_LEAST_SIDE;
    while (2 * largest <= wanted_side)
        largest *= 2;
    for (uint32_t sun_side = largest;; sun_side /= 2) {
        uint64_t texels = 0;
        for (size_t i = 0; i < plan->maps.count; i++) {
            views[i].side =
                choose_side(&plan->maps.items[i], sun_side, BRUME_MIN(largest, LEAST_SIDE));
            views[i].first_group = (uint32_t)(texels / BRUME_GROUP_SIDE / BRUME_GROUP_SIDE);
            texels += (uint64_t)views[i].side * views[i].side;
        }
        if (texels <= (uint64_t)BUDGET_MAPS * largest * largest || sun_side <= LEAST_SIDE)
            return texels;
    }
}

/* Largest first, they leave no gaps. Returns the side of the atlas's two squares. */
static uint32_t pack(brume_volume_map_view *views, size_t count, uint64_t texels) {
    uint32_t atlas_side = BRUME_ATLAS_LEAST_SIDE;
    while (2ULL * atlas_side * atlas_side < texels)
        atlas_side *= 2;
    brume_atlas atlas = {0};
    brume_atlas_reset(&atlas, atlas_side);
    for (uint32_t side = atlas_side; side >= BRUME_ATLAS_LEAST_SIDE; side /= 2)
        for (size_t i = 0; i < count; i++)
            if (views[i].side == side)
                brume_atlas_take(&atlas, side, &views[i].corner_px);
    brume_atlas_reset(&atlas, 0);
    return atlas_side;
}

static brume_volume_map finish_map(const brume_planned_map *planned, uint32_t atlas_side,
                                   float step_voxels, brume_volume_map_view *view) {
    const brume_shadow_fit *fit = &planned->fit;
    brume_affine inverse = brume_affine_identity();
    brume_affine_invert(&fit->map_from_relative, &inverse);
    view->relative_from_map = brume_matrix_from(&inverse);
    view->first_entry = planned->first_entry;
    view->entry_count = planned->entry_count;
    /* These shadows are soft, so steps may be long, and longer where texels are. */
    view->step_voxels =
        step_voxels * glm_clamp((float)(fit->width_m / view->side / planned->voxel_m), 2, 4);
    const float half = (float)view->side / 2, width = (float)atlas_side, height = 2 * width;
    return (brume_volume_map){
        .map_from_relative = brume_matrix_from(&fit->map_from_relative),
        .atlas_from_place = {{(half - 0.5F) / width, (half - 0.5F) / height,
                              ((float)view->corner_px.x + half) / width,
                              ((float)view->corner_px.y + half) / height}},
        .near_m = (float)fit->near_m,
        .far_m = (float)fit->far_m,
        .projection = fit->projection,
    };
}

static void draw_maps(const brume_volume_state *volumes, brume_frame *frame,
                      const brume_shadow_plan *plan) {
    const size_t count = plan->maps.count;
    brume_volume_map *maps = brume_allocate(count, sizeof *maps);
    brume_volume_map_view *views = brume_allocate(count, sizeof *views);
    const uint64_t texels = choose_sides(plan, frame->settings->volume_shadow_size, views);
    const uint32_t side = pack(views, count, texels);
    for (size_t i = 0; i < count; i++)
        maps[i] = finish_map(&plan->maps.items[i], side, volumes->march.step_voxels, &views[i]);

    brume_graph *graph = frame->graph;
    const brume_binding placed = {
        "volume_maps", brume_graph_data(graph, (brume_bytes){maps, count * sizeof *maps})};
    const brume_resource totals = brume_graph_image(graph, BRUME_FORMAT_R16_FLOAT, side, 2 * side);
    const brume_resource moments =
        brume_graph_image(graph, BRUME_FORMAT_RGBA16_UNORM, side, 2 * side);
    frame->volume_shadows =
        (brume_inputs){.reads = {placed, {"shadow_totals", totals}, {"shadow_moments", moments}},
                       .variant = volumes->extents.count ? BRUME_WITH_VOLUME_SHADOWS : 0};
    brume_graph_compute(
        graph,
        &(brume_pass_desc){
            .name = "volume.shadows",
            .shader = &brume_shader_volume_shadow,
            .variant = volumes->variant & ~BRUME_WITH_GLOW,
            .shared = {&frame->common, &volumes->inputs},
            .reads = {placed,
                      {"views",
                       brume_graph_data(graph, (brume_bytes){views, count * sizeof *views})},
                      {"entries", brume_graph_data(graph, BRUME_ARRAY_BYTES(plan->entries))}},
            .writes = {{"new_totals", totals}, {"new_moments", moments}},
            .constants = {{"map_count", BRUME_BYTES(volumes->map_count)}},
            .threads = texels,
        });
    free(maps);
    free(views);
}

void brume_draw_volume_shadows(brume_volume_state *volumes, brume_frame *frame,
                               brume_frame_lights *lights, const brume_log *log) {
    const brume_shadow_plan plan =
        brume_plan_volume_shadows(frame, lights, volumes->extents.items, volumes->extents.count);
    if (plan.overflowed && !volumes->has_warned_of_maps)
        brume_log_print(log, BRUME_LOG_WARNING,
                        "the lights in view need more than %d shadow maps of volumes; the last "
                        "shine through them",
                        BRUME_MAX_VOLUME_MAPS);
    volumes->has_warned_of_maps |= plan.overflowed;
    volumes->map_count = (uint32_t)plan.maps.count;
    draw_maps(volumes, frame, &plan);
    free(plan.maps.items);
    free(plan.entries.items);
}
