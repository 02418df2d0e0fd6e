/* Terrains, which are models that a transcoder makes of heightmaps. */
#include "world/fields.h"
#include "world/model.h"
#include "world/sources.h"
#include "world/state.h"

static const double SHORTEST_SIDE_M = 0.001;

static bool check_terrain(const brume_terrain_desc *desc, brume_error *error) {
    const brume_field_range ranges[] = {
        BRUME_RANGE_OF(desc, size_m, 0, BRUME_MAX_TERRAIN_M),
        BRUME_RANGE_OF(desc, heights_m, -BRUME_MAX_TERRAIN_M, BRUME_MAX_TERRAIN_M),
        BRUME_RANGE_OF(desc, sea_floor_m, 0, BRUME_MAX_TERRAIN_M),
        BRUME_RANGE_OF(desc, tolerance_m, 0, BRUME_MAX_TERRAIN_M),
    };
    if (!desc->path)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "give a path");
    for (int axis = 0; axis < 2; axis++)
        if (desc->size_m[axis] > 0 && desc->size_m[axis] < SHORTEST_SIDE_M)
            return brume_fail(error, BRUME_ERROR_ARGUMENT, "size_m is %g, but must be at least %g",
                              desc->size_m[axis], SHORTEST_SIDE_M);
    return brume_fields_check(ranges, BRUME_COUNT(ranges), error);
}

bool brume_world_add_terrain(brume_world *world, const brume_terrain_desc *desc, brume_model *model,
                             brume_error *error) {
    model->id = 0;
    const char *name = desc->path ? desc->path : "terrain";
    if (!check_terrain(desc, error))
        return brume_fail_within(error, "%s", desc->label ? desc->label : name);
    *model = brume_model_add_pending(world, desc->label, desc->path, "terrain",
                                     brume_fetch_terrain(brume_world_store(world), desc));
    brume_model_resource *added =
        brume_handles_find(&world->handles, model->id, BRUME_KIND_MODEL, error);
    added->is_terrain = true;
    return true;
}
