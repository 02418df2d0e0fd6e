#include "world/water.h"

#include "sea/settings.h"
#include "world/group.h"
#include "world/live/design_model.h"
#include "world/state.h"
#include "world/transform.h"

#include <string.h>

typedef BRUME_ARRAY(brume_ground_piece) ground_pieces;

static void follow_wind(brume_world *world, brume_sea *sea) {
    const double height_m = sea->settings.wave_height_m, wind = sea->settings.wind_speed;
    if (sea->spectrum && sea->spectrum->height_m == height_m &&
        sea->spectrum->wind_m_per_second == wind)
        return;
    free(sea->spectrum);
    sea->spectrum = height_m > 1e-6 ? brume_allocate(1, sizeof *sea->spectrum) : NULL;
    if (sea->spectrum)
        brume_spectrum_generate(sea->spectrum, height_m, wind);
    sea->spectrum_serial = brume_world_take_serials(world, 1);
}

bool brume_world_set_water(brume_world *world, const brume_water_desc *given, brume_error *error) {
    brume_water *water = &world->water;
    brume_water_desc desc = given ? *given : (brume_water_desc){0};
    if (given && !brume_water_complete(&desc, error))
        return brume_fail_within(error, "water");
    /* An automatic camera frames the sea when there is nothing else. */
    world->content_revision += water->exists != (given != NULL);
    water->exists = given != NULL;
    water->sea.settings = desc;
    water->content_revision = 0;
    water->revision++;
    follow_wind(world, &water->sea);
    /* As time does, it moves whatever floats. */
    world->changes |= BRUME_CHANGE_ANY | BRUME_CHANGE_TIME;
    return true;
}

static bool is_wet(const brume_ground_piece *piece, double level_m) {
    return brume_affine_box(&piece->world_from_mesh, piece->mesh->bounds).min.y <= level_m;
}

/* An outline that stands wholly on land is not worth its download. */
static bool has_triangles(brume_world *world, brume_model_resource *model,
                          const brume_ground_piece *piece) {
    return !model->is_hollow || (is_wet(piece, world->water.sea.settings.level_m) &&
                                 brume_model_expand(world, model, world->viewer.waits));
}

static void list_ground(brume_world *world, const brume_instance_object *instance,
                        ground_pieces *pieces) {
    if (!brume_instance_is_shown(instance) || brume_instance_is_tracked(instance) ||
        brume_instance_is_movable(instance))
        return;
    const brume_affine world_from_model = brume_instance_world_from_model(instance, 0);
    const brume_layout *layout = &instance->model->layout;
    for (size_t index = 0; index < layout->draws.count; index++) {
        const brume_draw *draw = &layout->draws.items[index];
        if (brume_rig_moves(instance->rig, draw))
            continue;
        const brume_affine model_from_mesh = brume_rig_model_from_mesh(instance->rig, draw);
        const brume_ground_piece piece = {
            &layout->model->meshes[draw->mesh].data,
            brume_affine_or_nothing(brume_affine_multiply(&world_from_model, &model_from_mesh))};
        if (has_triangles(world, instance->model, &piece))
            brume_array_push(pieces, piece);
    }
}

static brume_coast_desc describe_coast(const brume_water_desc *settings, ground_pieces pieces) {
    const double surf_m = brume_surf_height_m(settings), *low = settings->coast_min,
                 *high = settings->coast_max;
    return (brume_coast_desc){
        .pieces = pieces.items,
        .piece_count = pieces.count,
        .level_m = settings->level_m,
        .shallows_m = fmax(fmax(9 * surf_m, 2.5 * settings->wave_height_m), 1),
        .surf_m = fmax(BRUME_SURF_WIDTH * surf_m, 10),
        .bounds = low[0] < high[0] ? (brume_box){{{low[0], 0, low[1]}}, {{high[0], 0, high[1]}}}
                                   : brume_box_empty(),
    };
}

/* What stands wholly on land cannot change the coast. */
static brume_hash hash_ground(brume_coast_desc desc) {
    brume_writer all = {0};
    for (size_t index = 0; index < desc.piece_count; index++) {
        const brume_ground_piece *piece = &desc.pieces[index];
        if (!is_wet(piece, desc.level_m))
            continue;
        brume_write_bytes(&all, &piece->mesh->hash, sizeof piece->mesh->hash);
        brume_write_bytes(&all, &piece->world_from_mesh, sizeof piece->world_from_mesh);
    }
    desc.pieces = NULL;
    desc.piece_count = 0;
    brume_write_bytes(&all, &desc, sizeof desc);
    const brume_hash hash = brume_hash_bytes(brume_writer_bytes(&all));
    free(all.items);
    return hash;
}

void brume_water_follow_ground(brume_world *world) {
    brume_water *water = &world->water;
    const bool is_stale = water->content_revision != world->content_revision &&
                          (!water->content_revision || world->changes & BRUME_CHANGE_STRUCTURE);
    if (!water->exists || !is_stale)
        return;
    water->content_revision = world->content_revision;
    ground_pieces pieces = {0};
    BRUME_EACH(const brume_instance_object, instance, world, BRUME_KIND_INSTANCE) {
        list_ground(world, instance, &pieces);
    }
    const brume_coast_desc desc = describe_coast(&water->sea.settings, pieces);
    const brume_hash ground = hash_ground(desc);
    if (!brume_bytes_equal(BRUME_BYTES(ground), BRUME_BYTES(water->ground))) {
        brume_coast_build(&water->sea.coast, &desc);
        water->ground = ground;
        water->sea.coast_serial = brume_world_take_serials(world, 1);
        water->revision++;
        world->changes |= BRUME_CHANGE_ANY | BRUME_CHANGE_TIME;
    }
    free(pieces.items);
}

brume_sea_point brume_water_at(brume_water *water, brume_sea_query query) {
    if (!water->moment)
        water->moment = brume_allocate(1, sizeof *water->moment);
    return brume_sea_at(&water->sea, water->moment, query);
}

bool brume_world_water_at(brume_world *world, double x, double z, brume_water_point *point,
                          brume_error *error) {
    const brume_field_range ranges[] = {{"x", &x, 1, -BRUME_MAX_MAGNITUDE, BRUME_MAX_MAGNITUDE},
                                        {"z", &z, 1, -BRUME_MAX_MAGNITUDE, BRUME_MAX_MAGNITUDE}};
    if (!brume_fields_check(ranges, BRUME_COUNT(ranges), error))
        return false;
    if (!world->water.exists)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "the scene has no water");
    brume_world_collect(world);
    brume_water_follow_ground(world);
    const brume_sea_point found =
        brume_water_at(&world->water, (brume_sea_query){x, z, world->seconds, 0});
    *point = (brume_water_point){.height_m = world->water.sea.settings.level_m + found.rise_m};
    memcpy(point->normal, found.normal.raw, sizeof point->normal);
    return true;
}

void brume_water_free(brume_water *water) {
    free(water->sea.spectrum);
    free(water->moment);
    brume_coast_free(&water->sea.coast);
}
