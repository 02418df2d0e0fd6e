#include "world/grid.h"

#include "base/file.h"
#include "format/volume_dense.h"
#include "world/sources.h"
#include "world/state.h"

static void free_frame(brume_loaded_frame *loaded) {
    brume_volume_frame_free(&loaded->frame);
    free(loaded);
}

static void clear(brume_world *world, brume_object *object) {
    brume_grid_resource *grid = (brume_grid_resource *)object;
    for (size_t index = 0; index < grid->frames.count; index++)
        free_frame(grid->frames.items[index]);
    free(grid->frames.items);
    if (grid->mapping.data)
        brume_file_unmap(grid->mapping);
    brume_resource_clear(world, object);
}

static bool decode(brume_world *world, brume_resource *resource, brume_bytes bytes,
                   brume_error *error) {
    brume_grid_resource *grid = (brume_grid_resource *)resource;
    if (!brume_bvol_open(bytes, &grid->bvol, error))
        return false;
    resource->serial = brume_world_take_serials(world, grid->bvol.description.frame_count);
    return true;
}

static bool build(brume_world *world, brume_object *object, const void *given, brume_error *error) {
    brume_grid_resource *grid = (brume_grid_resource *)object;
    brume_grid_desc desc = *(const brume_grid_desc *)given;
    brume_field_default(desc.voxel_size, 3, false, 1);
    const brume_field_range ranges[] = {
        BRUME_RANGE_OF(&desc, voxel_size, 1 / BRUME_MAX_MAGNITUDE, BRUME_MAX_MAGNITUDE),
        BRUME_SIGNED(&desc, origin),
    };
    if (!brume_fields_check(ranges, BRUME_COUNT(ranges), error) ||
        !brume_volume_bits_check(desc.bits, error))
        return false;
    const brume_dense_grid dense[BRUME_CHANNEL_COUNT] = {
        [BRUME_CHANNEL_DENSITY] = {
            .values = desc.values,
            .voxel_counts = {{desc.counts[0], desc.counts[1], desc.counts[2]}},
            .volume_from_voxel =
                brume_affine_compose(brume_dvec3_from(desc.origin), (const double[]){0, 0, 0, 1},
                                     brume_dvec3_from(desc.voxel_size)),
            .bits = desc.bits,
        }};
    brume_loaded_frame *loaded = brume_allocate(1, sizeof *loaded);
    brume_array_push(&grid->frames, loaded);
    if (!brume_volume_frame_from_dense(dense, &loaded->frame, error))
        return false;

    grid->bvol.description = (brume_bvol_description){
        .frame_count = 1,
        .frames_per_second = 24,
        .bounds = loaded->frame.bounds,
        .channels[BRUME_CHANNEL_DENSITY].statistics =
            brume_brick_grid_measure(&loaded->frame.channels[BRUME_CHANNEL_DENSITY]),
    };
    grid->resource.serial = brume_world_take_serials(world, 1);
    grid->resource.ready = true;
    return true;
}

static const brume_object_class grid_class = {
    .kind = BRUME_KIND_GRID,
    .bytes = sizeof(brume_grid_resource),
    .configure = build,
    .clear = clear,
};

/* A packed file is the runtime form already, so it needs no transcoder. */
static bool open_packed(brume_world *world, const brume_grid_desc *desc, brume_id *id,
                        brume_error *error) {
    if (desc->grid_name || desc->bits)
        brume_log_print(world->log, BRUME_LOG_WARNING,
                        "%s: its grid and its bits were chosen when it was packed", desc->path);
    brume_object *object =
        brume_object_create(world, &grid_class, desc->label ? desc->label : desc->path);
    brume_grid_resource *grid = (brume_grid_resource *)object;
    grid->resource.path = brume_format("%s", desc->path);
    brume_store_note_source(brume_world_store(world), desc->path);
    grid->resource.ready = brume_file_map(desc->path, &grid->mapping, error) &&
                           (decode(world, &grid->resource, grid->mapping, error) ||
                            brume_fail_within(error, "%s", desc->path));
    if (grid->resource.ready)
        *id = brume_object_publish(world, object);
    else
        brume_object_release(world, object);
    return *id;
}

static bool start_fetch(brume_world *world, const brume_grid_desc *desc, const char *variant,
                        brume_id *id, brume_error *error) {
    const brume_volume_source source = {
        .path = desc->path, .grid_name = desc->grid_name, .bits = desc->bits};
    brume_fetch *fetch = brume_fetch_volume(brume_world_store(world), &source, world->log, error);
    const brume_resource_load load = {&grid_class, desc->label, desc->path, variant, fetch, decode};
    if (fetch)
        *id = brume_resource_add_pending(world, &load)->object.id;
    return fetch;
}

bool brume_world_add_grid(brume_world *world, const brume_grid_desc *desc, brume_grid *grid,
                          brume_error *error) {
    const char *label = desc->label ? desc->label : "grid";
    grid->id = 0;
    if (!brume_resource_check_origin(label, desc->path, desc->values, "values", error))
        return false;
    if (!desc->path)
        return brume_object_add(world, &grid_class, label, desc, &grid->id, error);
    if (brume_path_has_extension(desc->path, ".bvol"))
        return open_packed(world, desc, &grid->id, error);

    char *variant = brume_format("%u %s", desc->bits, desc->grid_name ? desc->grid_name : "");
    grid->id = brume_resource_share(world, BRUME_KIND_GRID, desc->path, variant);
    const bool added = grid->id || start_fetch(world, desc, variant, &grid->id, error);
    free(variant);
    return added;
}

static uint32_t finest_mip_that_fits(const brume_world *world, brume_grid_resource *grid,
                                     uint32_t index, uint32_t channels) {
    uint32_t mip = 0;
    while (mip + 1 < grid->bvol.description.mip_count &&
           brume_bvol_memory_bytes(&grid->bvol, index, mip, channels) >
               world->max_volume_frame_bytes)
        mip++;
    if (mip && !grid->warned_of_mip)
        brume_log_print(world->log, BRUME_LOG_WARNING,
                        "%s: a frame takes over %g GiB, so it is drawn at 1/%u of its resolution",
                        grid->resource.path, (double)world->max_volume_frame_bytes / (1 << 30),
                        1u << mip);
    grid->warned_of_mip |= mip > 0;
    return mip;
}

const brume_volume_frame *brume_grid_frame(const brume_world *world, brume_grid_resource *grid,
                                           uint32_t index, brume_error *error) {
    for (size_t at = 0; at < grid->frames.count; at++)
        if (grid->frames.items[at]->index == index) {
            grid->frames.items[at]->is_used = true;
            return &grid->frames.items[at]->frame;
        }
    const uint32_t channels = BRUME_CHANNEL_BIT(grid->bvol.description.smoke_channel);
    const uint32_t mip = finest_mip_that_fits(world, grid, index, channels);
    brume_loaded_frame loaded = {.index = index, .is_used = true};
    if (!brume_bvol_load(&grid->bvol, index, mip, channels, &loaded.frame, error)) {
        brume_error_prefix(error, "%s", grid->resource.path);
        return NULL;
    }
    brume_array_push(&grid->frames, brume_duplicate(&loaded, 1, sizeof loaded));
    return &grid->frames.items[grid->frames.count - 1]->frame;
}

void brume_grid_drop_unused(brume_grid_resource *grid) {
    size_t kept = 0;
    for (size_t at = 0; at < grid->frames.count; at++) {
        brume_loaded_frame *loaded = grid->frames.items[at];
        if (loaded->is_used || !grid->resource.path) {
            loaded->is_used = false;
            grid->frames.items[kept++] = loaded;
        } else {
            free_frame(loaded);
        }
    }
    grid->frames.count = kept;
}
