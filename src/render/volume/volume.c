#include "render/volume/volume.h"

#include "base/debug_views.h"
#include "format/volume_occlusion.h"
#include "render/shared/table.h"

BRUME_SHADER(volume_march);
BRUME_SHADER(volume_light);

enum {
    MOST_EXTRA_SCATTERINGS = 3
};

typedef struct resident_frame {
    brume_storage *storage;
    brume_gpu_volume volume; /* what does not depend on its placement */
} resident_frame;

static void release_frame(void *resident) {
    brume_storage_destroy(((resident_frame *)resident)->storage);
}

static void upload_frame(resident_frame *resident, brume_gpu *gpu,
                         const brume_volume_frame *frame) {
    const brume_brick_grid *grid = &frame->channels[frame->smoke_channel];
    brume_gpu_volume *volume = &resident->volume;
    *volume = (brume_gpu_volume){.cell_counts = grid->cell_counts,
                                 .bits = grid->bits,
                                 .node_counts = frame->occlusion.node_counts};
    const brume_bundle_part parts[] = {
        BRUME_BUNDLE_PART(volume->indices, grid->indices, brume_brick_grid_cell_count(grid)),
        BRUME_BUNDLE_PART(volume->occupancy, grid->occupancy, brume_brick_grid_group_count(grid)),
        BRUME_BUNDLE_PART(volume->bricks, grid->bricks,
                          grid->brick_count * brume_brick_grid_brick_words(grid)),
        BRUME_BUNDLE_PART(volume->occlusion, frame->occlusion.optical_depths,
                          brume_occlusion_node_count(&frame->occlusion)),
    };
    resident->storage = brume_bundle_upload(gpu, parts, BRUME_COUNT(parts));
}

static bool invert_from_relative(const brume_frame *frame, const brume_snapshot_volume *source,
                                 const brume_affine *volume_from_grid, brume_matrix *matrix) {
    brume_affine forward = brume_affine_multiply(&source->world_from_volume, volume_from_grid);
    brume_affine inverse;
    for (int axis = 0; axis < 3; axis++)
        forward.rows[axis][3] -= frame->eye.raw[axis];
    if (!brume_affine_invert(&forward, &inverse))
        return false;
    *matrix = brume_matrix_from(&inverse);
    return true;
}

static bool place_volume(const brume_frame *frame, const brume_snapshot_volume *source,
                         brume_gpu_volume *volume) {
    const brume_brick_grid *grid = &source->frame->channels[source->frame->smoke_channel];
    const brume_box bounds = source->frame->bounds;
    brume_affine volume_from_node = brume_affine_translation(bounds.min);
    for (int axis = 0; axis < 3; axis++)
        volume_from_node.rows[axis][axis] =
            brume_box_size(bounds).raw[axis] / (BRUME_MAX(volume->node_counts.raw[axis], 2) - 1);
    const double metres_per_unit = cbrt(fabs(brume_affine_determinant(&source->world_from_volume)));
    volume->albedo = source->albedo;
    volume->anisotropy = glm_clamp(source->anisotropy, -0.999F, 0.999F);
    volume->extinction_per_m = source->extinction_per_m * grid->value_scale;
    volume->occlusion_scale = (float)(source->extinction_per_m * metres_per_unit);
    return grid->brick_count > 0 &&
           invert_from_relative(frame, source, &grid->volume_from_voxel,
                                &volume->voxel_from_relative) &&
           invert_from_relative(frame, source, &volume_from_node, &volume->node_from_relative);
}

bool brume_volumes_update(brume_volume_state *volumes, const brume_frame *frame,
                          brume_error *error) {
    const brume_snapshot *snapshot = frame->snapshot;
    const brume_frame_settings *settings = frame->settings;
    if (snapshot->volume_count > BRUME_MAX_VOLUMES)
        return brume_fail(error, BRUME_ERROR_LIMIT, "the scene has %u volumes; the limit is %u",
                          snapshot->volume_count, BRUME_MAX_VOLUMES);
    brume_gpu_volume *placed = brume_allocate(snapshot->volume_count, sizeof *placed);
    uint32_t count = 0;
    for (uint32_t i = 0; i < snapshot->volume_count; i++) {
        const brume_snapshot_volume *source = &snapshot->volumes[i];
        resident_frame *resident =
            brume_residents_want(&volumes->frames, source->frame_serial, sizeof *resident);
        if (!resident->storage)
            upload_frame(resident, frame->gpu, source->frame);
        placed[count] = resident->volume;
        count += place_volume(frame, source, &placed[count]);
    }
    brume_residents_sweep(&volumes->frames, release_frame);
    volumes->march = (brume_march_settings){
        .volume_count = count,
        .step_voxels = settings->volume_step_voxels,
        .skips_empty_space = settings->empty_space_skipping,
        .extra_scatterings = settings->gi == BRUME_GI_NONE
                                 ? 0
                                 : BRUME_MIN(settings->bounces, MOST_EXTRA_SCATTERINGS),
    };
    const brume_bytes bytes = {placed, count * sizeof *placed};
    volumes->inputs = (brume_inputs){
        .reads = {{"volumes", brume_graph_data(frame->graph, bytes)}},
        .writes = {{"counters", frame->counters}},
        .constants = {{"march", BRUME_BYTES(volumes->march)}},
    };
    free(placed);
    return true;
}

void brume_volumes_free(brume_volume_state *volumes) {
    brume_residents_free(&volumes->frames, release_frame);
}

brume_resource brume_march_volumes(const brume_volume_state *volumes, brume_frame *frame) {
    const uint32_t count = volumes->march.volume_count;
    const brume_resource media =
        count ? brume_frame_image(frame, BRUME_FORMAT_RG32_FLOAT) : brume_frame_unread(frame, 0);
    frame->media =
        (brume_inputs){.reads = {{"media", media}},
                       .constants = {{"has_smoke", BRUME_BYTES(volumes->march.volume_count)}}};
    if (count == 0)
        return (brume_resource){0};
    const brume_resource light = brume_frame_color(frame);
    const uint32_t counts_steps = frame->settings->view == BRUME_VIEW_VOLUME_STEPS;
    const brume_resource points =
        brume_graph_buffer(frame->graph, BRUME_LIT_POINTS * sizeof(brume_uvec2) *
                                             frame->settings->width * frame->settings->height);
    brume_graph_compute(frame->graph,
                        &(brume_pass_desc){
                            .name = "volume.march",
                            .shader = &brume_shader_volume_march,
                            .variant = count > 1 ? BRUME_WITH_MANY_VOLUMES : 0,
                            .shared = {&frame->common, &frame->surface, &volumes->inputs},
                            .writes = {{"lit_points", points}, {"new_media", media}},
                            .constants = {{"counts_steps", BRUME_BYTES(counts_steps)}},
                            BRUME_EVERY_PIXEL(frame),
                        });
    brume_graph_compute(frame->graph, &(brume_pass_desc){
                                          .name = "volume.light",
                                          .shader = &brume_shader_volume_light,
                                          .shared = {BRUME_LIGHTING_INPUTS(frame), &frame->sky,
                                                     &frame->layers, &volumes->inputs},
                                          .reads = {{"lit_points", points}},
                                          .writes = {{"new_light", light}},
                                          BRUME_EVERY_PIXEL(frame),
                                      });
    return light;
}
