#include "render/occlusion/occluders.h"

#include <string.h>

enum {
    BRICK_SAMPLES = BRUME_FIELD_BRICK_SIDE * BRUME_FIELD_BRICK_SIDE * BRUME_FIELD_BRICK_SIDE,
    LAYER_BRICKS = BRUME_ATLAS_SIDE_BRICKS * BRUME_ATLAS_SIDE_BRICKS,
    MOST_BRICKS = 256 * LAYER_BRICKS
};

static bool is_new(const brume_gpu_occluders *occluders, const brume_snapshot *snapshot,
                   uint32_t slot) {
    return snapshot->fields[slot].data &&
           snapshot->fields[slot].serial != occluders->residents.items[slot].serial;
}

static uint64_t count_bricks(const brume_snapshot *snapshot) {
    uint64_t count = 0;
    for (uint32_t slot = 0; slot < snapshot->field_count; slot++)
        count += snapshot->fields[slot].data ? snapshot->fields[slot].data->brick_count : 0;
    return count;
}

bool brume_occluders_check(const brume_snapshot *snapshot, brume_error *error) {
    const uint64_t count = count_bricks(snapshot);
    return count <= MOST_BRICKS ||
           brume_fail(error, BRUME_ERROR_LIMIT,
                      "the scene's distance fields take %llu KiB; the limit is %d. Lower the "
                      "field_resolution of large models",
                      (unsigned long long)count, MOST_BRICKS);
}

/* A full atlas is laid out anew, which also wins back the room of fields that have gone. */
static void make_room(brume_gpu_occluders *occluders, const brume_frame *frame) {
    const brume_snapshot *snapshot = frame->snapshot;
    uint64_t needed = occluders->used_bricks;
    for (uint32_t slot = 0; slot < snapshot->field_count; slot++)
        needed += is_new(occluders, snapshot, slot) ? snapshot->fields[slot].data->brick_count : 0;
    if (occluders->atlas && needed <= occluders->brick_capacity)
        return;
    const uint32_t side = BRUME_ATLAS_SIDE_BRICKS * BRUME_FIELD_BRICK_SIDE;
    /* Groups swap their fields for those of their parts as the eye moves. */
    const uint64_t bricks = count_bricks(snapshot), spare = bricks / 8;
    const uint32_t layers =
        BRUME_MIN((bricks + spare) / LAYER_BRICKS + 1, MOST_BRICKS / LAYER_BRICKS);
    brume_storage_destroy(occluders->atlas);
    occluders->atlas = brume_storage_create(
        frame->gpu, &(brume_storage_desc){.format = BRUME_FORMAT_R16_FLOAT,
                                          .width = side,
                                          .height = side,
                                          .depth = layers * BRUME_FIELD_BRICK_SIDE});
    occluders->atlas_scale =
        (brume_vec3){{1.0F / side, 1.0F / side, 1.0F / (layers * BRUME_FIELD_BRICK_SIDE)}};
    occluders->brick_capacity = layers * LAYER_BRICKS;
    occluders->used_bricks = 0;
    for (size_t slot = 0; slot < occluders->residents.count; slot++)
        occluders->residents.items[slot].serial = 0;
}

/* `count` bricks that lie side by side in the atlas, from the one numbered `first`. */
static void upload_row(brume_storage *atlas, uint32_t first, uint32_t count,
                       const uint16_t *samples) {
    const uint32_t side = BRUME_FIELD_BRICK_SIDE;
    uint16_t *texels = brume_allocate((size_t)count * BRICK_SAMPLES, sizeof *texels);
    for (size_t brick = 0; brick < count; brick++)
        for (size_t line = 0; line < BRICK_SAMPLES / side; line++)
            memcpy(texels + (line * count + brick) * side,
                   samples + brick * BRICK_SAMPLES + line * side, side * sizeof *texels);
    const brume_image_region region = {.x = first % BRUME_ATLAS_SIDE_BRICKS * side,
                                       .y = first % LAYER_BRICKS / BRUME_ATLAS_SIDE_BRICKS * side,
                                       .z = first / LAYER_BRICKS * side,
                                       .width = count * side,
                                       .height = side,
                                       .depth = side};
    brume_image_upload(atlas, region,
                       (brume_bytes){texels, sizeof *texels * count * BRICK_SAMPLES});
    free(texels);
}

static uint32_t upload_bricks(brume_gpu_occluders *occluders, const brume_field_data *data) {
    const uint32_t first_brick = occluders->used_bricks;
    for (uint32_t done = 0, count; done < data->brick_count; done += count) {
        const uint32_t next = first_brick + done;
        count = BRUME_MIN(data->brick_count - done,
                          BRUME_ATLAS_SIDE_BRICKS - next % BRUME_ATLAS_SIDE_BRICKS);
        upload_row(occluders->atlas, next, count, data->bricks + (size_t)done * BRICK_SAMPLES);
    }
    occluders->used_bricks += data->brick_count;
    return first_brick;
}

static void upload_heights(brume_gpu *gpu, brume_storage **table, const brume_field_data *data) {
    const size_t count = (size_t)data->height_counts[0] * data->height_counts[1];
    float *voxels = brume_allocate(count, sizeof *voxels);
    for (size_t i = 0; i < count; i++)
        voxels[i] = (data->heights[i] - data->corner.y) / data->voxel;
    brume_buffer_assign(gpu, table, (brume_bytes){voxels, count * sizeof *voxels});
    free(voxels);
}

static brume_gpu_field upload_field(brume_gpu_occluders *occluders, const brume_frame *frame,
                                    brume_storage **table, const brume_field_data *data) {
    brume_gpu_field field = {.first_brick = BRUME_NONE,
                             .opacity = data->opacity,
                             .counts = {{data->height_counts[0], 0, data->height_counts[1]}}};
    const brume_dvec3 corner = {{data->corner.x, data->corner.y, data->corner.z}};
    field.low = brume_vec3_from(
        brume_dvec3_scale(brume_dvec3_subtract(data->bounds.min, corner), 1 / data->voxel));
    field.high = brume_vec3_from(
        brume_dvec3_scale(brume_dvec3_subtract(data->bounds.max, corner), 1 / data->voxel));
    if (data->brick_count) {
        field.first_brick = upload_bricks(occluders, data);
        for (int axis = 0; axis < 3; axis++) {
            field.counts.raw[axis] = data->block_counts[axis];
            field.last_cells.raw[axis] =
                (float)(data->block_counts[axis] * BRUME_FIELD_BLOCK_CELLS) * 0.99999F;
        }
        brume_buffer_assign(frame->gpu, table,
                            (brume_bytes){data->table, data->table_count * sizeof *data->table});
    } else {
        upload_heights(frame->gpu, table, data);
        field.low.y = -1e9F;
    }
    field.table = brume_storage_address(*table);
    return field;
}

static void follow_fields(brume_gpu_occluders *occluders, const brume_frame *frame) {
    const brume_snapshot *snapshot = frame->snapshot;
    while (occluders->residents.count < snapshot->field_count)
        brume_array_push(&occluders->residents, (brume_resident_field){0});
    brume_table_grow(&occluders->fields, snapshot->field_count, sizeof(brume_gpu_field));
    make_room(occluders, frame);
    for (uint32_t slot = 0; slot < occluders->residents.count; slot++) {
        brume_resident_field *resident = &occluders->residents.items[slot];
        if (slot >= snapshot->field_count || !snapshot->fields[slot].data) {
            brume_storage_destroy(resident->table);
            *resident = (brume_resident_field){0};
        } else if (is_new(occluders, snapshot, slot)) {
            resident->serial = snapshot->fields[slot].serial;
            *(brume_gpu_field *)brume_table_edit(&occluders->fields, slot) =
                upload_field(occluders, frame, &resident->table, snapshot->fields[slot].data);
        }
    }
}

static brume_gpu_occluder place(brume_box bounds, const brume_affine *world_from_voxels) {
    const brume_dvec3 center = brume_box_center(bounds);
    const brume_affine world_from_centered = brume_affine_translation(center);
    brume_affine voxels_from_world = brume_affine_identity();
    brume_affine_invert(world_from_voxels, &voxels_from_world);
    voxels_from_world = brume_affine_multiply(&voxels_from_world, &world_from_centered);
    return (brume_gpu_occluder){
        .center = brume_position_from(center),
        .half_size_m = brume_vec3_from(brume_dvec3_scale(brume_box_size(bounds), 0.5)),
        .field = BRUME_NONE,
        .voxels_from_world = brume_matrix_from(&voxels_from_world),
        .voxel_m = (float)cbrt(fabs(brume_affine_determinant(world_from_voxels))),
    };
}

static brume_affine grid_at(brume_dvec3 corner, double voxel) {
    return brume_affine_compose(corner, (const double[]){0, 0, 0, 1},
                                (brume_dvec3){{voxel, voxel, voxel}});
}

static brume_gpu_occluder describe_field(const brume_snapshot *snapshot,
                                         const brume_occluder *source, brume_box *bounds) {
    const brume_field_data *data = snapshot->fields[source->field].data;
    const brume_affine field_from_voxels =
        grid_at((brume_dvec3){{data->corner.x, data->corner.y, data->corner.z}}, data->voxel);
    const brume_affine world_from_voxels =
        brume_affine_multiply(&source->world_from_field, &field_from_voxels);
    *bounds = brume_affine_box(&source->world_from_field, data->bounds);
    brume_gpu_occluder occluder = place(*bounds, &world_from_voxels);
    occluder.field = source->field;
    return occluder;
}

static brume_gpu_occluder describe_capsule(const brume_occluder *source, brume_box *bounds) {
    const double radius_m = source->radius_m, voxel_m = radius_m / BRUME_CAPSULE_RADIUS_VOXELS;
    const brume_dvec3 margin = {{radius_m, radius_m, radius_m}};
    const brume_box axis =
        brume_box_include((brume_box){source->ends[0], source->ends[0]}, source->ends[1]);
    const brume_affine world_from_voxels = grid_at(source->ends[0], voxel_m);
    *bounds =
        (brume_box){brume_dvec3_subtract(axis.min, margin), brume_dvec3_add(axis.max, margin)};
    brume_gpu_occluder occluder = place(*bounds, &world_from_voxels);
    occluder.axis_voxels = brume_vec3_from(
        brume_dvec3_scale(brume_dvec3_subtract(source->ends[1], source->ends[0]), 1 / voxel_m));
    return occluder;
}

static void note_change(brume_gpu_occluders *occluders, uint32_t revision, brume_box bounds) {
    if (!brume_box_is_empty(bounds))
        brume_movements_add(&occluders->movements, revision, bounds, bounds, false);
}

static void follow_slot(brume_gpu_occluders *occluders, const brume_snapshot *snapshot,
                        uint32_t slot) {
    const brume_occluder *source =
        slot < snapshot->occluder_count ? &snapshot->occluders[slot] : &(brume_occluder){0};
    brume_gpu_occluder *occluder = brume_table_edit(&occluders->occluders, slot);
    brume_box *bounds = &occluders->bounds.items[slot];
    note_change(occluders, snapshot->revision, *bounds);
    *bounds = brume_box_empty();
    *occluder = (brume_gpu_occluder){.half_size_m = {{-1e15F, -1e15F, -1e15F}}};
    if (source->kind == BRUME_OCCLUDER_FIELD)
        *occluder = describe_field(snapshot, source, bounds);
    else if (source->kind == BRUME_OCCLUDER_CAPSULE)
        *occluder = describe_capsule(source, bounds);
    note_change(occluders, snapshot->revision, *bounds);
}

static void follow_occluders(brume_gpu_occluders *occluders, const brume_snapshot *snapshot) {
    const uint32_t known_count = occluders->count;
    while (occluders->bounds.count < snapshot->occluder_count)
        brume_array_push(&occluders->bounds, brume_box_empty());
    brume_table_grow(&occluders->occluders, snapshot->occluder_count, sizeof(brume_gpu_occluder));
    occluders->count = snapshot->occluder_count;
    for (uint32_t slot = 0; slot < BRUME_MAX(known_count, occluders->count); slot++)
        if (slot >= BRUME_MIN(known_count, occluders->count) ||
            snapshot->occluder_revisions[slot] > occluders->revision)
            follow_slot(occluders, snapshot, slot);
}

void brume_occluders_update(brume_gpu_occluders *occluders, const brume_frame *frame) {
    const brume_snapshot *snapshot = frame->snapshot;
    if (!occluders->atlas || snapshot->occluder_revision > occluders->revision ||
        snapshot->occluder_count != occluders->count) {
        follow_fields(occluders, frame);
        follow_occluders(occluders, snapshot);
        brume_table_upload(&occluders->fields, frame->gpu);
        brume_table_upload(&occluders->occluders, frame->gpu);
    }
    occluders->revision = snapshot->revision;
    occluders->inputs = (brume_inputs){
        .reads = {{"occluders", brume_graph_import(frame->graph, occluders->occluders.storage)},
                  {"fields", brume_graph_import(frame->graph, occluders->fields.storage)},
                  {"field_atlas", brume_graph_import(frame->graph, occluders->atlas)}},
        .constants = {{"occluder_count", BRUME_BYTES(occluders->count)},
                      {"atlas_scale", BRUME_BYTES(occluders->atlas_scale)}},
    };
}

void brume_occluders_free(brume_gpu_occluders *occluders) {
    for (size_t slot = 0; slot < occluders->residents.count; slot++)
        brume_storage_destroy(occluders->residents.items[slot].table);
    free(occluders->residents.items);
    free(occluders->bounds.items);
    free(occluders->movements.log.items);
    brume_table_free(&occluders->occluders);
    brume_table_free(&occluders->fields);
    brume_storage_destroy(occluders->atlas);
}
