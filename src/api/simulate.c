/* Baking a fluid into a .bvol or a sequence of VDB files. */
#include "api/arguments.h"
#include "api/flows.h"
#include "base/file.h"
#include "format/dense_frame.h"
#include "format/volume_dense.h"
#include "world/fluid/subject.h"
#include "world/sources.h"

#include <math.h>

typedef struct bake {
    brume_context *context;
    brume_simulate_desc desc;
    brume_fluid_subject subject;
    brume_dense_frame_header header;
    size_t voxel_count;
    double played_seconds;
    brume_bvol_writer *writer; /* null for VDB files */
    brume_draft draft;
} bake;

static bool play_to(const bake *work, double seconds) {
    brume_context *context = work->context;
    const brume_viewer viewer = {.fire_lamp_count = 1, .waits = true};
    return brume_world_set_time(context->world, seconds, &context->error) &&
           brume_advance_flows(context, viewer, context->options.frame.serialize_passes);
}

/* The scene moves on with every step, so that the fluid meets it wherever it then is. */
static const float *simulate_frame(bake *work, int64_t frame) {
    brume_context *context = work->context;
    const brume_fluid_subject *subject = &work->subject;
    const double seconds = (double)frame / work->desc.fps;
    while (work->played_seconds + subject->step_seconds < seconds) {
        work->played_seconds += subject->step_seconds;
        if (!play_to(work, work->played_seconds))
            return NULL;
    }
    const uint64_t serial =
        play_to(work, seconds)
            ? brume_fluid_subject_serial(context->world, subject, &context->error)
            : 0;
    const double speed_scale = subject->shape.grid_from_cell.rows[0][0] / subject->step_seconds;
    return serial ? brume_renderer_read_flow(context->renderer, serial, (float)speed_scale,
                                             &context->error)
                  : NULL;
}

static bool add_to_bvol(const bake *work, const float *voxels) {
    brume_dense_grid grids[BRUME_CHANNEL_COUNT] = {0};
    const brume_channel channels[] = {BRUME_CHANNEL_DENSITY, BRUME_CHANNEL_TEMPERATURE,
                                      BRUME_CHANNEL_FLAME, BRUME_CHANNEL_VELOCITY};
    for (size_t plane = 0; plane < BRUME_COUNT(channels); plane++)
        grids[channels[plane]] =
            (brume_dense_grid){.values = voxels + plane * work->voxel_count,
                               .voxel_counts = work->header.counts,
                               .volume_from_voxel = work->header.volume_from_voxel};
    if (!work->subject.burns)
        grids[BRUME_CHANNEL_TEMPERATURE].values = grids[BRUME_CHANNEL_FLAME].values = NULL;
    return brume_dense_frame_pack(grids, work->writer, &work->context->error);
}

static bool write_vdb(const bake *work, const float *voxels, int64_t frame) {
    brume_error *error = &work->context->error;
    brume_store *store = brume_world_store(work->context->world);
    char *path = brume_sequence_name(work->desc.output_path, frame);
    brume_writer input = {0};
    brume_write_array(&input, &work->header, 1, sizeof work->header);
    brume_write_array(&input, voxels, work->voxel_count * BRUME_DENSE_FRAME_FLOATS, sizeof *voxels);
    brume_fetch *fetch =
        brume_store_derive(store, &(brume_derive_desc){.transcoder = "vdb", .label = path}, input);
    brume_bytes file;
    const bool written = brume_fetch_result(fetch, true, &file, error) == BRUME_OK &&
                         brume_file_write(path, file, error);
    brume_fetch_release(fetch);
    free(path);
    return written;
}

static bool save_frames(bake *work) {
    bool saved = true;
    for (uint32_t index = 0; saved && index < work->desc.frame_count; index++) {
        const int64_t frame = work->desc.first_frame + index;
        brume_log_progress(&work->context->log, work->desc.output_path,
                           (float)index / (float)work->desc.frame_count);
        const float *voxels = simulate_frame(work, frame);
        saved =
            voxels && (work->writer ? add_to_bvol(work, voxels) : write_vdb(work, voxels, frame));
    }
    brume_log_progress(&work->context->log, work->desc.output_path, 1);
    return saved;
}

/* No file is written unless all may be. */
static bool save_vdbs(bake *work) {
    brume_store *store = brume_world_store(work->context->world);
    bool is_safe = true;
    for (uint32_t index = 0; is_safe && index < work->desc.frame_count; index++) {
        char *path = brume_sequence_name(work->desc.output_path, work->desc.first_frame + index);
        is_safe = brume_store_protect_sources(store, path, &work->context->error);
        free(path);
    }
    return is_safe && save_frames(work);
}

static bool append(void *draft, brume_bytes bytes, brume_error *error) {
    return brume_draft_append(draft, bytes, error);
}

static brume_bvol_writer *create_writer(bake *work) {
    brume_bvol_writer_desc desc = {
        .frames_per_second = work->desc.fps, .write = append, .user = &work->draft};
    for (brume_channel channel = 0; channel < BRUME_CHANNEL_COUNT; channel++) {
        const bool is_fire = channel == BRUME_CHANNEL_TEMPERATURE || channel == BRUME_CHANNEL_FLAME;
        desc.channels[channel].grid_name = brume_channel_name(channel);
        if (channel != BRUME_CHANNEL_COLOR && (work->subject.burns || !is_fire))
            desc.channels[channel].bits = brume_channel_default_bits(channel);
    }
    desc.channels[BRUME_CHANNEL_DENSITY].bits = work->desc.bits ? work->desc.bits : 8;
    return brume_bvol_writer_create(&desc);
}

static bool save_bvol(bake *work) {
    brume_error *error = &work->context->error;
    const char *path = work->desc.output_path;
    if (!brume_store_protect_sources(brume_world_store(work->context->world), path, error) ||
        !brume_draft_begin(path, &work->draft, error))
        return false;
    work->writer = create_writer(work);
    const bool saved = save_frames(work) && brume_bvol_writer_finish(work->writer, error) &&
                       brume_draft_commit(&work->draft, error);
    brume_bvol_writer_destroy(work->writer);
    brume_draft_discard(&work->draft);
    return saved;
}

static bool check(const bake *work, bool is_packed, brume_error *error) {
    const brume_simulate_desc *desc = &work->desc;
    if (!is_packed && !(brume_path_has_extension(desc->output_path, ".vdb") &&
                        (desc->frame_count == 1 || brume_sequence_is_pattern(desc->output_path))))
        return brume_fail(error, BRUME_ERROR_ARGUMENT,
                          "%s: a bake is a .bvol, or files named like smoke_####.vdb",
                          desc->output_path);
    const brume_field_range rate = BRUME_RANGE_OF(desc, fps, 0.001, 10000);
    if (!brume_volume_bits_check(desc->bits, error) || !brume_fields_check(&rate, 1, error))
        return false;
    const double end_seconds = ((double)desc->first_frame + desc->frame_count) / desc->fps;
    if (desc->first_frame < 0 || desc->frame_count > BRUME_BVOL_MAX_FRAMES ||
        (end_seconds - work->subject.start_seconds) / work->subject.step_seconds >
            BRUME_MAX_FLUID_STEPS)
        return brume_fail(error, BRUME_ERROR_LIMIT,
                          "%s: the frames must be from 0 on, at most %u, and within %d steps",
                          desc->output_path, BRUME_BVOL_MAX_FRAMES, BRUME_MAX_FLUID_STEPS);
    return true;
}

static bool simulate(brume_context *context, brume_simulate_desc desc) {
    brume_error *error = &context->error;
    desc.fps = desc.fps != 0 ? desc.fps : context->options.fps;
    desc.frame_count = BRUME_MAX(desc.frame_count, 1);
    bake work = {.context = context, .desc = desc};
    if (!BRUME_REQUIRE(context, desc.output_path) ||
        !brume_fluid_subject_find(context->world, desc.volume, &work.subject, error))
        return false;
    const brume_ivec3 counts = work.subject.shape.counts;
    const brume_affine cell_from_voxel = brume_affine_translation((brume_dvec3){{0.5, 0.5, 0.5}});
    work.header =
        (brume_dense_frame_header){.volume_from_voxel = brume_affine_multiply(
                                       &work.subject.shape.grid_from_cell, &cell_from_voxel),
                                   .counts = {{counts.x, counts.y, counts.z}},
                                   .burns = work.subject.burns};
    work.voxel_count = (size_t)counts.x * (size_t)counts.y * (size_t)counts.z;
    work.played_seconds = work.subject.start_seconds;
    const bool is_packed = brume_path_has_extension(desc.output_path, ".bvol");
    return check(&work, is_packed, error) && brume_world_wait(context->world, error) &&
           brume_context_open_renderer(context) && play_to(&work, work.played_seconds) &&
           (is_packed ? save_bvol(&work) : save_vdbs(&work));
}

brume_result brume_simulate(brume_context *context, const brume_simulate_desc *desc) {
    brume_simulate_desc whole;
    return BRUME_CALL(context, BRUME_READ(context, desc, &whole) && simulate(context, whole));
}
