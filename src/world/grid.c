#include "world/grid.h"

#include "base/file.h"
#include "world/dense_grid.h"
#include "world/sources.h"
#include "world/state.h"

#include <string.h>

static void clear(brume_world *world, brume_object *object) {
    brume_grid_resource *grid = (brume_grid_resource *)object;
    brume_frame_stream_forget(world->stream, &grid->bvol);
    brume_loaded_frame_free(grid->still);
    brume_bvol_close(&grid->bvol);
    brume_resource_clear(world, object);
}

static void take_in(brume_world *world, brume_grid_resource *grid) {
    grid->peaks = brume_bvol_measure_peaks(&grid->bvol);
    grid->resource.serial = brume_world_take_serials(
        world, (uint64_t)grid->bvol.description.frame_count * BRUME_SERIALS_A_FRAME);
}

static bool decode(brume_world *world, brume_resource *resource, brume_bytes bytes,
                   brume_error *error) {
    brume_grid_resource *grid = (brume_grid_resource *)resource;
    if (!brume_bvol_open(bytes, &grid->bvol, error))
        return false;
    take_in(world, grid);
    return true;
}

/* An animation is packed, so that it takes little memory and plays like a file. */
static bool build(brume_world *world, brume_object *object, const void *given, brume_error *error) {
    brume_grid_resource *grid = (brume_grid_resource *)object;
    brume_resource *resource = &grid->resource;
    const brume_grid_desc *desc = given;
    if (desc->fill_frame || desc->frame_count > 1) {
        resource->ready = brume_dense_grid_pack(desc, &resource->built, error) &&
                          decode(world, resource, brume_writer_bytes(&resource->built), error);
        return resource->ready;
    }
    grid->still = brume_allocate(1, sizeof *grid->still);
    if (!brume_dense_grid_build(desc, &grid->still->frame, &grid->bvol.description, error))
        return false;
    grid->still->serial = brume_world_take_serials(world, 1);
    brume_loaded_frame_summarize(grid->still, &grid->bvol.description);
    resource->ready = true;
    return true;
}

static const brume_object_class grid_class = {
    .kind = BRUME_KIND_GRID,
    .bytes = sizeof(brume_grid_resource),
    .configure = build,
    .clear = clear,
};

/* Another handle to a grid that has this very file open; 0 if there is none. */
static brume_id share_packed(brume_world *world, const struct stat *file, bool has_named_smoke) {
    BRUME_EACH(brume_resource, resource, world, BRUME_KIND_GRID) {
        const brume_grid_resource *grid = (brume_grid_resource *)resource;
        if (grid->bvol.source.is_file && brume_file_status_equal(&grid->bvol.source.status, file) &&
            grid->has_named_smoke == has_named_smoke)
            return brume_object_publish(world, brume_object_retain(resource));
    }
    return 0;
}

/* A packed file is the runtime form already, so it needs no transcoder. */
static bool open_packed(brume_world *world, const brume_grid_desc *desc, brume_id *id,
                        brume_error *error) {
    if (desc->grid_name || desc->bits)
        brume_log_print(world->log, BRUME_LOG_WARNING,
                        "%s: its grid and its bits were chosen when it was packed", desc->path);
    struct stat file;
    *id = stat(desc->path, &file) == 0 ? share_packed(world, &file, desc->grid_name) : 0;
    if (*id)
        return true;
    brume_object *object =
        brume_object_create(world, &grid_class, desc->label ? desc->label : desc->path);
    brume_grid_resource *grid = (brume_grid_resource *)object;
    grid->has_named_smoke = desc->grid_name;
    grid->resource.path = brume_format("%s", desc->path);
    brume_store_note_source(brume_world_store(world), desc->path);
    grid->resource.ready = brume_bvol_open_file(desc->path, &grid->bvol, error);
    if (grid->resource.ready) {
        take_in(world, grid);
        *id = brume_object_publish(world, object);
    } else {
        brume_object_release(world, object);
    }
    return *id;
}

static const char *name_of(const brume_grid_desc *desc) {
    return brume_origin_name((brume_origin){desc->path, desc->asset});
}

static bool start_fetch(brume_world *world, const brume_grid_desc *desc, const char *variant,
                        brume_id *id, brume_error *error) {
    const brume_volume_source source = {
        .path = desc->path, .grid_name = desc->grid_name, .bits = desc->bits, .url = desc->asset};
    brume_fetch *fetch = brume_fetch_volume(brume_world_store(world), &source, world->log, error);
    const brume_resource_load load = {&grid_class, desc->label, name_of(desc),
                                      variant,     fetch,       decode};
    if (!fetch)
        return false;
    brume_grid_resource *grid = (brume_grid_resource *)brume_resource_add_pending(world, &load);
    grid->has_named_smoke = desc->grid_name;
    *id = grid->resource.object.id;
    return true;
}

bool brume_world_add_grid(brume_world *world, const brume_grid_desc *desc, brume_grid *grid,
                          brume_error *error) {
    const char *label = desc->label ? desc->label : "grid";
    grid->id = 0;
    const float *fire = desc->temperatures ? desc->temperatures : desc->flames;
    if (!brume_resource_check_origin(label, name_of(desc), desc->values ? desc->values : fire,
                                     "values", error))
        return false;
    if (!name_of(desc))
        return brume_object_add(world, &grid_class, label, desc, &grid->id, error);
    if (desc->path && brume_path_has_extension(desc->path, ".bvol"))
        return open_packed(world, desc, &grid->id, error);

    char *variant = brume_format("%u %s", desc->bits, desc->grid_name ? desc->grid_name : "");
    grid->id = brume_resource_share(world, BRUME_KIND_GRID, name_of(desc), variant);
    const bool added = grid->id || start_fetch(world, desc, variant, &grid->id, error);
    free(variant);
    return added;
}

brume_frame_key brume_grid_frame_key(const brume_grid_resource *grid, uint32_t index, uint32_t mip,
                                     uint32_t channels) {
    return (brume_frame_key){.bvol = &grid->bvol,
                             .is_mapped = grid->resource.path && !grid->bvol.source.is_file,
                             .first_serial = grid->resource.serial,
                             .index = brume_bvol_stored_frame(&grid->bvol, index),
                             .mip = mip,
                             .channels = channels};
}

/* Houdini and Blender say "flame"; the plural is EmberGen's. */
bool brume_world_grid_seems_z_up(brume_world *world, brume_grid grid) {
    brume_error ignored;
    const brume_grid_resource *found =
        brume_handles_find(&world->handles, grid.id, BRUME_KIND_GRID, &ignored);
    if (!found || !found->resource.ready)
        return false;
    const brume_bvol_description *description = &found->bvol.description;
    return description->solver == BRUME_SOLVER_BLENDER ||
           strcmp(description->channels[BRUME_CHANNEL_FLAME].grid_name, "flames") == 0;
}
