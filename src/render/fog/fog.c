#include "render/fog/fog.h"

BRUME_SHADER(fog_columns);
BRUME_SHADER(fog_transmittance);
BRUME_SHADER(fog_light);
BRUME_SHADER(fog_integrate);

/* Stands for no bound, and leaves products with it finite. */
#define ENDLESS_M 1e12F

static brume_gpu_fog convert_fog(const brume_frame *frame, const brume_snapshot_fog *fog) {
    return (brume_gpu_fog){
        .low = fog->bounded ? brume_frame_relative(frame, fog->bounds.min)
                            : glms_vec3_broadcast(-ENDLESS_M),
        .high = fog->bounded ? brume_frame_relative(frame, fog->bounds.max)
                             : glms_vec3_broadcast(ENDLESS_M),
        .extinction_per_m = (float)fog->extinction_per_m,
        .falloff_per_m = (float)fog->falloff_per_m,
        .albedo = fog->albedo,
        .anisotropy = glm_clamp(fog->anisotropy, -0.99F, 0.99F),
        .base_m = (float)(fog->base_m - frame->eye.y),
        .sun_reach_m = fog->bounded ? ENDLESS_M : (float)fog->sun_reach_m,
    };
}

/* The planar depths between which a fog's light needs cells. Deeper, it keeps the last one's. */
static brume_vec2 depths_of(const brume_frame *frame, const brume_gpu_fog *fog, bool bounded) {
    const brume_gpu_camera *camera = &frame->constants.camera;
    const float opaque_m = 6 / fog->extinction_per_m;
    if (!bounded) {
        const float scene_m = fmaxf(2 * camera->far_m, fminf(opaque_m, 200));
        return (brume_vec2){{0, fog->falloff_per_m > 0 ? scene_m : fminf(scene_m, opaque_m)}};
    }
    const float middle_m = glms_vec3_dot(camera->forward, glms_vec3_center(fog->low, fog->high));
    const float reach_m =
        glms_vec3_dot(glms_vec3_abs(camera->forward), glms_vec3_sub(fog->high, fog->low)) / 2;
    const bool is_inside =
        glms_vec3_max(fog->low) < 0 && glms_vec3_min(fog->high) > 0 && !camera->orthographic;
    const float far_m = is_inside && fog->falloff_per_m == 0 ? fminf(middle_m + reach_m, opaque_m)
                                                             : middle_m + reach_m;
    return (brume_vec2){{fmaxf(middle_m - reach_m, 0), far_m}};
}

/* Slices are even near the camera, and grow with depth from about `shift_m` on. */
static brume_froxel_grid plan_grid(const brume_frame_settings *settings, brume_vec2 depths) {
    const uint32_t scaled = (settings->fog_tile_size * settings->height + 540) / 1080;
    const uint32_t tile_px = BRUME_MAX(scaled, BRUME_MIN(settings->fog_tile_size, 3));
    const float far_m = fmaxf(depths.y, 1e-6F), near_m = fminf(depths.x, 0.999F * far_m);
    const float shift_m = fminf(far_m / 4, 4);
    return (brume_froxel_grid){
        .counts = {{brume_divide_up(settings->width, tile_px),
                    brume_divide_up(settings->height, tile_px), settings->fog_slices}},
        .tile_px = tile_px,
        .first_m = near_m + shift_m,
        .growth = log2f((far_m + shift_m) / (near_m + shift_m)) / (float)settings->fog_slices,
        .shift_m = shift_m,
    };
}

void brume_list_fog(brume_frame *frame, brume_frame_fog *fog) {
    brume_gpu_fog fogs[BRUME_SNAPSHOT_MAX_FOGS];
    brume_vec2 depths = {{INFINITY, 0}};
    *fog = (brume_frame_fog){.count = frame->snapshot->fog_count};
    for (uint32_t i = 0; i < fog->count; i++) {
        fogs[i] = convert_fog(frame, &frame->snapshot->fogs[i]);
        const brume_vec2 own = depths_of(frame, &fogs[i], frame->snapshot->fogs[i].bounded);
        depths = (brume_vec2){{fminf(depths.x, own.x), fmaxf(depths.y, own.y)}};
    }
    fog->grid = plan_grid(frame->settings, depths);
    fog->gathered = (brume_inputs){.reads = {{"fog_sums", {0}}}};
    frame->fog = (brume_inputs){
        .reads = {{"fogs",
                   brume_graph_data(frame->graph, (brume_bytes){fogs, fog->count * sizeof *fogs})}},
        .constants = {{"fog_count", BRUME_BYTES(fog->count)}, {"froxels", BRUME_BYTES(fog->grid)}},
    };
}

static uint64_t cell_count(const brume_frame_fog *fog) {
    return (uint64_t)fog->grid.counts.x * fog->grid.counts.y * fog->grid.counts.z;
}

void brume_find_fog_transmittance(const brume_frame *frame, brume_frame_fog *fog) {
    if (fog->count == 0)
        return;
    const brume_uvec3 counts = fog->grid.counts;
    fog->columns = brume_graph_buffer(frame->graph, sizeof(brume_fog_column) * counts.x * counts.y);
    fog->transmittances = brume_graph_buffer(frame->graph, sizeof(float) * cell_count(fog));
    brume_graph_compute(
        frame->graph,
        &(brume_pass_desc){.name = "fog.transmittance",
                           .shader = &brume_shader_fog_columns,
                           .shared = {&frame->common, &frame->fog, &frame->surface, &frame->layers},
                           .writes = {{"columns", fog->columns}},
                           .threads = (uint64_t)BRUME_COLUMN_THREADS * counts.x * counts.y});
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){.name = "fog.transmittance",
                                           .shader = &brume_shader_fog_transmittance,
                                           .shared = {&frame->common, &frame->fog, &frame->layers},
                                           .reads = {{"columns", fog->columns}},
                                           .writes = {{"weights", fog->transmittances}},
                                           .pixels = {counts.x, counts.y, counts.z}});
}

/* A mean of a few frames gets about as many points as the history of real-time frames holds. With
 * fewer, a narrow beam breaks up into blocks. */
static uint32_t points_for_mean(const brume_frame *frame, uint32_t mean_count) {
    return mean_count ? brume_divide_up(4 * frame->settings->fog_samples, mean_count) : 1;
}

void brume_scatter_fog(const brume_frame *frame, brume_frame_fog *fog, brume_fog_history *history,
                       uint32_t mean_count) {
    if (fog->count == 0)
        return;
    const brume_uvec3 counts = fog->grid.counts;
    const brume_storage_desc cells = {.bytes = sizeof(brume_vec4) * cell_count(fog)};
    const brume_history_frame kept =
        history ? brume_graph_optional_history(frame->graph, &history->light, &cells)
                : (brume_history_frame){0};
    const brume_resource light = brume_graph_transient(frame->graph, &cells);
    const brume_resource sums = brume_graph_transient(frame->graph, &cells);
    const brume_froxel_grid previous = history ? history->grid : fog->grid;
    const uint32_t samples =
        history ? frame->settings->fog_samples : points_for_mean(frame, mean_count);
    brume_graph_compute(
        frame->graph,
        &(brume_pass_desc){
            .name = "fog.light",
            .shader = &brume_shader_fog_light,
            .shared = {BRUME_LIGHTING_INPUTS(frame), BRUME_AMBIENT_INPUTS(frame), &frame->surface},
            .reads = {{"columns", fog->columns},
                      {"weights", fog->transmittances},
                      {"previous_light", kept.previous}},
            .writes = {{"cell_light", light}, {"kept_light", kept.current}},
            .constants = {{"previous_froxels", BRUME_BYTES(previous)},
                          {"samples_a_cell", BRUME_BYTES(samples)}},
            .pixels = {counts.x, counts.y, counts.z}});
    brume_graph_compute(
        frame->graph,
        &(brume_pass_desc){.name = "fog.integrate",
                           .shader = &brume_shader_fog_integrate,
                           .shared = {&frame->fog},
                           .reads = {{"cell_light", light}, {"weights", fog->transmittances}},
                           .writes = {{"sums", sums}},
                           .threads = (uint64_t)counts.x * counts.y});
    fog->gathered.reads[0].resource = sums;
    if (history)
        history->grid = fog->grid;
}
