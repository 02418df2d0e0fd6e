/* From the snapshot's media to those of one frame. */
#include "render/volume/volume.h"

#include "format/volume_occlusion.h"
#include "render/shared/table.h"
#include "render/volume/nanovdb.h"
#include "render/volume/unpack.h"

_Static_assert(BRUME_GLOW_INTERVALS + 1 == BRUME_GLOW_STEPS, "shaders read whole ramps");

typedef struct resident_grid {
    brume_storage *storage, *nanovdb;
    brume_gpu_grid grid;         /* what does not depend on its placement */
    brume_vec2_buffer occlusion; /* comes with the smoke channel */
} resident_grid;

typedef struct placer {
    brume_volume_state *volumes;
    const brume_frame *frame;
    const brume_fluids *fluids;
    brume_media placed;
    BRUME_ARRAY(brume_vec3) glow_steps;
} placer;

static void release_grid(void *resident) {
    brume_storage_destroy(((resident_grid *)resident)->storage);
    brume_storage_destroy(((resident_grid *)resident)->nanovdb);
}

static void upload_grid(resident_grid *resident, brume_gpu *gpu, const brume_volume_frame *frame,
                        brume_channel channel) {
    const brume_brick_grid *source = &frame->channels[channel];
    const brume_vec2 *depths =
        channel == frame->smoke_channel ? frame->occlusion.optical_depths : NULL;
    brume_gpu_grid *grid = &resident->grid;
    *grid = (brume_gpu_grid){.cell_counts = source->cell_counts,
                             .bits = source->bits,
                             .value_scale = source->value_scale};
    const brume_bundle_part parts[] = {
        BRUME_BUNDLE_PART(grid->indices, source->indices, brume_brick_grid_cell_count(source)),
        BRUME_BUNDLE_PART(grid->occupancy, source->occupancy, brume_brick_grid_group_count(source)),
        BRUME_BUNDLE_PART(grid->bricks, source->bricks,
                          source->brick_count * brume_brick_grid_brick_words(source)),
        BRUME_BUNDLE_PART(resident->occlusion, depths,
                          brume_occlusion_node_count(&frame->occlusion)),
    };
    resident->storage = brume_bundle_upload(gpu, parts, BRUME_COUNT(parts));
}

/* The solver keeps the storage. */
static void point_to_fluid(resident_grid *resident, const brume_resident_fluid *fluid,
                           brume_channel channel) {
    const brume_fluid_bricks *packed = fluid ? &fluid->channels[channel] : NULL;
    if (!packed || !packed->bricks)
        return;
    resident->grid = (brume_gpu_grid){.cell_counts = packed->cell_counts,
                                      .bits = 8,
                                      .indices = brume_storage_address(packed->indices),
                                      .bricks = brume_storage_address(packed->bricks),
                                      .occupancy = brume_storage_address(packed->occupancy),
                                      .value_scale = 1};
    resident->occlusion = packed->occlusion ? brume_storage_address(packed->occlusion) : 0;
}

static resident_grid *want_grid(const placer *state, const brume_snapshot_volume *source,
                                brume_channel channel) {
    resident_grid *resident = brume_residents_want(
        &state->volumes->grids, source->frame_serial * BRUME_CHANNEL_COUNT + channel,
        sizeof *resident);
    if (source->is_fluid)
        point_to_fluid(resident, brume_fluids_find(state->fluids, source->frame_serial), channel);
    else if (!resident->storage)
        upload_grid(resident, state->frame->gpu, source->frame, channel);
    return resident;
}

static brume_affine relative_from(const placer *state, const brume_snapshot_volume *source,
                                  const brume_affine *volume_from_grid) {
    brume_affine forward = brume_affine_multiply(&source->world_from_volume, volume_from_grid);
    for (int axis = 0; axis < 3; axis++)
        forward.rows[axis][3] -= state->frame->eye.raw[axis];
    return forward;
}

static bool invert_into(const brume_affine *forward, brume_matrix *matrix) {
    brume_affine inverse;
    if (!brume_affine_invert(forward, &inverse))
        return false;
    *matrix = brume_matrix_from(&inverse);
    return true;
}

/* It stays absent if it is too small or too large to be placed. */
static brume_gpu_grid place_grid(const placer *state, const brume_snapshot_volume *source,
                                 brume_channel channel) {
    const brume_affine forward =
        relative_from(state, source, &source->frame->channels[channel].volume_from_voxel);
    brume_gpu_grid grid = want_grid(state, source, channel)->grid;
    return invert_into(&forward, &grid.voxel_from_relative) ? grid : (brume_gpu_grid){0};
}

static brume_gpu_surroundings place_surroundings(const placer *state,
                                                 const brume_snapshot_volume *source) {
    const brume_box bounds = source->frame->bounds;
    brume_gpu_surroundings grid = {
        .nodes = want_grid(state, source, source->channel)->occlusion,
        .node_counts = source->is_fluid ? (brume_uvec3){{BRUME_FLUID_NODES, BRUME_FLUID_NODES,
                                                         BRUME_FLUID_NODES}}
                                        : source->frame->occlusion.node_counts};
    brume_affine volume_from_node = brume_affine_translation(bounds.min);
    for (int axis = 0; axis < 3; axis++)
        volume_from_node.rows[axis][axis] =
            brume_box_size(bounds).raw[axis] / (BRUME_MAX(grid.node_counts.raw[axis], 2) - 1);
    const brume_affine forward = relative_from(state, source, &volume_from_node);
    const double metres_per_unit = cbrt(fabs(brume_affine_determinant(&source->world_from_volume)));
    if (grid.nodes && invert_into(&forward, &grid.node_from_relative))
        grid.scale = (float)(source->extinction_per_m * metres_per_unit);
    return grid;
}

static void add_glow(placer *state, const brume_snapshot_volume *source, brume_gpu_volume *volume) {
    const brume_snapshot_glow *glow = source->glow;
    const float steps_per_value = BRUME_GLOW_INTERVALS / fmaxf(glow->high - glow->low, 1e-30F);
    volume->first_glow = (uint32_t)state->glow_steps.count;
    volume->glow_from_value =
        (brume_vec2){{volume->grid.value_scale * steps_per_value, -glow->low * steps_per_value}};
    const bool is_muted = state->frame->constants.muted_emitters >> BRUME_GROUP_OF_EMITTERS & 1;
    volume->glow_scale = is_muted ? 0 : source->glow_scale;
    for (size_t i = 0; i < BRUME_GLOW_STEPS; i++)
        brume_array_push(&state->glow_steps, glow->nits_per_m[i]);
}

static void add_advection(const placer *state, const brume_snapshot_volume *source,
                          brume_gpu_volume *volume) {
    const brume_brick_grid *channels = source->frame->channels,
                           *velocity = &channels[BRUME_CHANNEL_VELOCITY];
    volume->velocity = place_grid(state, source, BRUME_CHANNEL_VELOCITY);
    brume_matrix *matrix = &volume->voxels_from_velocity;
    if (!volume->velocity.bits ||
        !invert_into(&channels[source->channel].volume_from_voxel, matrix))
        return;
    float voxels_per_unit = 0;
    for (int row = 0; row < 3; row++) {
        voxels_per_unit = fmaxf(voxels_per_unit, glms_vec3_norm_one(glms_vec3(matrix->rows[row])));
        matrix->rows[row] = glms_vec4_scale(matrix->rows[row], velocity->value_scale);
    }
    volume->advection_seconds = source->advection_seconds;
    volume->blur_seconds = source->blur_seconds;
    const float seconds = fabsf(source->advection_seconds) + source->blur_seconds / 2;
    volume->grid.margin_voxels =
        glm_clamp(voxels_per_unit * fabsf(velocity->max_value) * seconds, 1, 64);
}

static brume_box span_of_flow(const brume_snapshot_volume *source) {
    const brume_brick_grid *velocity = &source->frame->channels[BRUME_CHANNEL_VELOCITY];
    brume_affine voxel_from_volume;
    if (!velocity->brick_count ||
        !brume_affine_invert(&source->frame->channels[source->channel].volume_from_voxel,
                             &voxel_from_volume))
        return (brume_box){0};
    const brume_uvec3 cells = velocity->cell_counts;
    const brume_affine voxel_from_flow =
        brume_affine_multiply(&voxel_from_volume, &velocity->volume_from_voxel);
    return brume_affine_box(&voxel_from_flow,
                            (brume_box){.max = {{4.0 * cells.x, 4.0 * cells.y, 4.0 * cells.z}}});
}

static void place_volume(placer *state, const brume_snapshot_volume *source) {
    brume_gpu_volume volume = {
        .grid = place_grid(state, source, source->channel),
        .travel_m = source->travel_m,
        .first_glow = BRUME_NONE,
        .multiple_scattering = source->multiple_scattering,
        .albedo = source->albedo,
        .lobes = {{glm_clamp(source->anisotropy, -0.999F, 0.999F),
                   glm_clamp(source->second_anisotropy, -0.999F, 0.999F),
                   source->second_lobe_share}},
    };
    if (!volume.grid.bits)
        return;
    volume.extinction_per_m = source->extinction_per_m * volume.grid.value_scale;
    /* The margin covers the rounding of a brick's range to half floats. */
    volume.peak_value =
        1.002F * source->frame->channels[source->channel].max_value / volume.grid.value_scale;
    volume.surroundings[0] = place_surroundings(state, source);
    if (source->glow)
        add_glow(state, source, &volume);
    if (source->is_colored)
        volume.color = place_grid(state, source, BRUME_CHANNEL_COLOR);
    if (source->advection_seconds != 0 || source->blur_seconds != 0)
        add_advection(state, source, &volume);
    const brume_affine forward =
        relative_from(state, source, &source->frame->channels[source->channel].volume_from_voxel);
    volume.voxel_m = (float)cbrt(fabs(brume_affine_determinant(&forward)));
    brume_array_push(&state->placed,
                     (brume_medium){volume, forward, span_of_flow(source), source->owner});
}

static bool suits_nanovdb(const brume_snapshot *snapshot) {
    if (snapshot->volume_count != 1)
        return snapshot->volume_count == 0;
    const brume_snapshot_volume *source = &snapshot->volumes[0];
    const brume_uvec3 cells = source->frame->channels[source->channel].cell_counts;
    return !source->is_fluid && !source->is_colored && source->advection_seconds == 0 &&
           source->blur_seconds == 0 &&
           4 * BRUME_MAX(cells.x, BRUME_MAX(cells.y, cells.z)) < BRUME_NANOVDB_MOST_VOXELS;
}

static brume_resource want_nanovdb(const placer *state) {
    if (!state->frame->settings->nanovdb || state->placed.count == 0)
        return (brume_resource){0};
    const brume_snapshot_volume *source = &state->frame->snapshot->volumes[0];
    resident_grid *resident = want_grid(state, source, source->channel);
    if (!resident->nanovdb)
        resident->nanovdb =
            brume_nanovdb_upload(state->frame->gpu, &source->frame->channels[source->channel]);
    return brume_graph_import(state->frame->graph, resident->nanovdb);
}

static uint32_t find_fastest(const placer *state) {
    uint32_t fastest = 0;
    for (uint32_t i = 1; i < state->placed.count; i++)
        if (state->placed.items[i].volume.travel_m > state->placed.items[fastest].volume.travel_m)
            fastest = i;
    return fastest;
}

static uint32_t variant_for(const brume_media *media) {
    uint32_t variant = media->count > 1 ? BRUME_WITH_MANY_VOLUMES : 0;
    for (size_t i = 0; i < media->count; i++) {
        const brume_gpu_volume *volume = &media->items[i].volume;
        variant |=
            (volume->first_glow != BRUME_NONE ? BRUME_WITH_GLOW : 0) |
            (volume->color.bits ? BRUME_WITH_MANY_VOLUMES : 0) |
            (volume->grid.margin_voxels > 0 ? BRUME_WITH_ADVECTION | BRUME_WITH_MANY_VOLUMES : 0);
    }
    return variant;
}

static brume_resource upload_volumes(const placer *state) {
    BRUME_ARRAY(brume_gpu_volume) volumes = {0};
    for (size_t i = 0; i < state->placed.count; i++)
        brume_array_push(&volumes, state->placed.items[i].volume);
    const brume_resource uploaded =
        brume_graph_data(state->frame->graph, BRUME_ARRAY_BYTES(volumes));
    free(volumes.items);
    return uploaded;
}

static void measure_extents(const placer *state) {
    state->volumes->extents.count = 0;
    for (size_t i = 0; i < state->placed.count; i++) {
        const brume_medium *medium = &state->placed.items[i];
        brume_volume_extent extent =
            brume_extent_of(&medium->relative_from_voxel, brume_medium_reach(medium));
        extent.absorbs = medium->volume.extinction_per_m > 0;
        brume_array_push(&state->volumes->extents, extent);
    }
}

static void declare(placer *state) {
    brume_volume_state *volumes = state->volumes;
    const brume_frame *frame = state->frame;
    const brume_resource packed = upload_volumes(state);
    const brume_unpacked unpacked =
        brume_unpack_media(frame, packed, variant_for(&state->placed), &state->placed);
    volumes->variant = variant_for(&state->placed) | unpacked.variant;
    volumes->march =
        (brume_march_settings){.volume_count = (uint32_t)state->placed.count,
                               .step_voxels = frame->settings->volume_step_voxels,
                               .scatters_again = frame->settings->bounces > 0,
                               .skips_empty_space = frame->settings->empty_space_skipping,
                               .fastest_volume = find_fastest(state),
                               .per_unpacked_size = unpacked.per_size};
    volumes->inputs = (brume_inputs){
        .reads = {{"volumes", unpacked.variant ? upload_volumes(state) : packed},
                  {"unpacked_values", unpacked.image},
                  {"glow_steps",
                   brume_graph_data(frame->graph, BRUME_ARRAY_BYTES(state->glow_steps))},
                  {"nanovdb_tree", want_nanovdb(state)}},
        .constants = {{"march", BRUME_BYTES(volumes->march)}},
    };
}

bool brume_volumes_update(brume_volume_state *volumes, const brume_frame *frame,
                          const brume_fluids *fluids, brume_error *error) {
    const brume_snapshot *snapshot = frame->snapshot;
    if (snapshot->volume_count > BRUME_MAX_VOLUMES)
        return brume_fail(
            error, BRUME_ERROR_LIMIT,
            "the scene has %u volumes, with fire and blended frames counted apart; the limit is %u",
            snapshot->volume_count, BRUME_MAX_VOLUMES);
    if (frame->settings->nanovdb && !suits_nanovdb(snapshot))
        return brume_fail(error, BRUME_ERROR_LIMIT,
                          "nanovdb: the baseline takes one volume of under %u voxels a side, with "
                          "no colours or motion",
                          BRUME_NANOVDB_MOST_VOXELS);
    placer state = {.volumes = volumes, .frame = frame, .fluids = fluids};
    for (uint32_t i = 0; i < snapshot->volume_count; i++)
        place_volume(&state, &snapshot->volumes[i]);
    brume_residents_sweep(&volumes->grids, release_grid);
    declare(&state);
    measure_extents(&state);
    free(state.placed.items);
    free(state.glow_steps.items);
    return true;
}

void brume_volumes_free(brume_volume_state *volumes) {
    brume_residents_free(&volumes->grids, release_grid);
    free(volumes->extents.items);
}
