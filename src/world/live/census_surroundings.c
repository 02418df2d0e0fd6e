/* The lights, volumes, fogs, sky, water and camera of a census. */
#include "world/live/register.h"

#include "world/fog.h"

#include "world/light.h"
#include "world/lighting.h"
#include "world/state.h"
#include "world/transform.h"
#include "world/volume.h"

#include <math.h>

/* One thing as it is now. */
typedef struct sighting {
    brume_replica_head head;
    uint64_t identity[2];
    const char *label;
    brume_resource *resource; /* a texture, or one that has `contents`; may be null */
    brume_readable contents;
    brume_bytes details;
    brume_trs root;
    brume_settings settings;
} sighting;

static brume_hash key_of(const sighting *seen) {
    const struct {
        uint64_t kind, identity[2], resource;
        brume_hash details;
    } whole = {seen->head.kind,
               {seen->identity[0], seen->identity[1]},
               seen->resource ? seen->resource->object.id : 0,
               brume_hash_bytes(seen->details)};
    return brume_hash_bytes(BRUME_BYTES(whole));
}

static brume_ware *stock_resource(brume_stock *stock, const sighting *seen) {
    if (!seen->resource)
        return NULL;
    return seen->contents.bytes.size
               ? brume_stock_use_contents(stock, seen->resource, seen->contents)
               : brume_stock_use_texture(stock, seen->resource,
                                         &((brume_texture_resource *)seen->resource)->data);
}

static brume_census_row *name(brume_census *census, const sighting *seen) {
    const brume_hash key = key_of(seen);
    brume_census_entry *entry = brume_register_find(census, key);
    if (!entry) {
        brume_wares wares = {0};
        brume_array_push(&wares, stock_resource(&census->stock, seen));
        entry = brume_register_add(census, key, seen->head, seen->label, wares, seen->details);
    }
    brume_register_begin_sample(census, entry).joints[0] = seen->root;
    brume_register_end_sample(census, entry, &seen->settings);
    entry->row.center = seen->root.translation;
    return &entry->row;
}

static void name_light(brume_census *census, sighting seen, brume_dvec3 position,
                       brume_dvec3 direction, brume_dvec3 up) {
    const brume_affine pose = brume_light_pose(position, direction, up);
    seen.root = brume_trs_of(&pose);
    seen.head = (brume_replica_head){
        .kind = BRUME_REPLICA_LIGHT,
        .flags = seen.settings.light.kind == BRUME_LIGHT_SUN ? BRUME_REPLICA_IS_EVERYWHERE : 0,
        .joint_count = 1,
        .size = 1};
    /* A lamp matters about as far as it lights. */
    name(census, &seen)->size_m = fmax(sqrt(seen.settings.light.intensity), 1);
}

static void name_own_light(brume_census *census, const brume_light_object *light) {
    sighting seen = {.identity = {light->object.id},
                     .label = light->object.label,
                     .settings.light = light->desc};
    const brume_light_desc *desc = &seen.settings.light;
    brume_tracks_apply(&light->object.tracks, census->world->seconds, &seen.settings.light);
    if (light->projector && light->projector->resource.ready)
        seen.resource = &light->projector->resource;
    name_light(census, seen, brume_dvec3_from(desc->position), brume_dvec3_from(desc->direction),
               brume_dvec3_from(desc->up));
}

static brume_light_desc desc_of(const brume_model_light *light) {
    static const brume_light_kind kinds[] = {[BRUME_MODEL_LIGHT_SUN] = BRUME_LIGHT_SUN,
                                             [BRUME_MODEL_LIGHT_POINT] = BRUME_LIGHT_POINT,
                                             [BRUME_MODEL_LIGHT_SPOT] = BRUME_LIGHT_SPOT};
    return (brume_light_desc){
        .kind = kinds[light->kind],
        .color = {light->color.x, light->color.y, light->color.z},
        .intensity = light->intensity,
        .range_m = light->range,
        .inner_angle = light->inner_half_angle_radians / BRUME_RADIANS_PER_DEGREE,
        .outer_angle = light->outer_half_angle_radians / BRUME_RADIANS_PER_DEGREE,
    };
}

static void name_model_lights(brume_census *census, const brume_instance_object *instance) {
    const brume_model_data *model = &instance->model->data;
    const brume_indices *nodes = &instance->model->layout.light_nodes;
    const brume_affine world_from_model =
        brume_instance_world_from_model(instance, census->world->seconds);
    brume_instance_pose(instance, census->world->seconds);
    for (size_t index = 0; index < nodes->count; index++) {
        const uint32_t node = nodes->items[index];
        const brume_affine pose = brume_affine_or_nothing(brume_affine_multiply(
            &world_from_model, brume_rig_model_from_node(instance->rig, node)));
        const sighting seen = {.identity = {instance->object.id, node},
                               .label = instance->object.label,
                               .settings.light = desc_of(&model->lights[model->nodes[node].light])};
        name_light(census, seen, brume_affine_column(&pose, 3),
                   brume_dvec3_scale(brume_affine_column(&pose, 2), -1),
                   brume_affine_column(&pose, 1));
    }
}

static void name_volume(brume_census *census, const brume_volume_object *volume) {
    brume_grid_resource *grid = volume->grid;
    if (!brume_grid_is_streamed(grid) && !census->has_warned)
        brume_log_print(census->world->log, BRUME_LOG_WARNING,
                        "%s: clients get no fluid, and no grid from memory without a fill_frame",
                        volume->object.label);
    census->has_warned |= !brume_grid_is_streamed(grid);
    if (!grid->resource.ready || !brume_grid_is_streamed(grid))
        return;
    const brume_box bounds = grid->bvol.description.bounds;
    sighting seen = {
        .head = {.kind = BRUME_REPLICA_VOLUME,
                 .flags = grid->has_named_smoke ? BRUME_REPLICA_HAS_NAMED_SMOKE : 0,
                 .joint_count = 1,
                 .size = brume_dvec3_length(brume_box_size(bounds))},
        .identity = {volume->object.id},
        .label = volume->object.label,
        .resource = &grid->resource,
        .contents = grid->bvol.source,
        .details = {volume->desc.fire_ramp, volume->desc.fire_ramp_count * sizeof(brume_ramp_stop)},
        .settings.volume = brume_volume_desc_at(volume, census->world->seconds),
    };
    for (size_t index = 0; index < volume->object.tracks.count; index++)
        seen.settings.volume.literal |= volume->object.tracks.items[index].target->field;
    const brume_affine world_from_grid =
        brume_volume_world_from_grid(volume, census->world->seconds);
    seen.root = brume_root_split(&world_from_grid, &seen.settings.volume.transform);
    brume_census_row *row = name(census, &seen);
    const brume_box box = brume_affine_box(&world_from_grid, bounds);
    row->center = brume_box_center(box);
    row->size_m = brume_dvec3_length(brume_box_size(box));
}

static sighting everywhere(brume_replica_kind kind, const char *label) {
    return (sighting){.head = {.kind = kind, .flags = BRUME_REPLICA_IS_EVERYWHERE, .size = 1},
                      .label = label};
}

static void name_air_and_water(brume_census *census) {
    const brume_world *world = census->world;
    BRUME_EACH(const brume_fog_object, fog, world, BRUME_KIND_FOG) {
        sighting seen = everywhere(BRUME_REPLICA_FOG, fog->object.label);
        seen.identity[0] = fog->object.id;
        seen.settings.fog = fog->desc;
        brume_tracks_apply(&fog->object.tracks, world->seconds, &seen.settings.fog);
        name(census, &seen);
    }
    sighting sky = everywhere(BRUME_REPLICA_SKY, "sky"),
             water = everywhere(BRUME_REPLICA_WATER, "water");
    sky.settings.sky = world->environment.desc;
    if (world->environment.sky && world->environment.sky->resource.ready) {
        sky.resource = &world->environment.sky->resource;
        sky.contents.bytes = world->environment.sky->bytes;
    }
    if (world->environment.is_given)
        name(census, &sky);
    water.settings.water = world->water.sea.settings;
    if (world->water.exists)
        name(census, &water);
}

static void name_camera(brume_census *census) {
    brume_camera_data camera;
    if (!brume_world_resolve_camera(census->world, (brume_camera){0}, BRUME_FRAMED_WIDTH,
                                    BRUME_FRAMED_HEIGHT, &camera, &(brume_error){0}))
        return;
    sighting seen = everywhere(BRUME_REPLICA_CAMERA, "camera");
    seen.head.joint_count = 1;
    seen.root = brume_trs_of(&camera.world_from_camera);
    seen.settings.camera.near_m = camera.near_m;
    seen.settings.camera.aperture_m = camera.aperture_m;
    seen.settings.camera.focus_m = camera.focus_m;
    if (camera.orthographic) {
        seen.settings.camera.projection = BRUME_PROJECTION_ORTHOGRAPHIC;
        seen.settings.camera.height_m = BRUME_FRAMED_HEIGHT / camera.fy;
    } else {
        seen.settings.camera.fov =
            2 * atan(BRUME_FRAMED_HEIGHT / (2 * camera.fy)) / BRUME_RADIANS_PER_DEGREE;
    }
    name(census, &seen);
}

void brume_census_count_surroundings(brume_census *census) {
    BRUME_EACH(const brume_light_object, light, census->world, BRUME_KIND_LIGHT) {
        name_own_light(census, light);
    }
    BRUME_EACH(const brume_instance_object, instance, census->world, BRUME_KIND_INSTANCE) {
        if (brume_instance_is_shown(instance) && instance->model->layout.light_nodes.count)
            name_model_lights(census, instance);
    }
    BRUME_EACH(const brume_volume_object, volume, census->world, BRUME_KIND_VOLUME) {
        name_volume(census, volume);
    }
    name_air_and_water(census);
    name_camera(census);
}
