#include "world/environment.h"

#include "world/light.h"
#include "world/lighting.h"
#include "world/sources.h"
#include "world/state.h"

/* No serial gets this high, and the environment brings one sun at most. */
#define SUN_ID UINT64_MAX
#define SUN_ABOVE_AIR_LUX 128000
#define GROUND_ALBEDO 0.15

/* It has no aerial perspective, since a bare model may be in any units. */
static const brume_environment_desc daylight = {
    .intensity = 1, .haze = 1, .ground_albedo = {GROUND_ALBEDO, GROUND_ALBEDO, GROUND_ALBEDO}};

static bool decode(brume_world *world, brume_resource *resource, brume_bytes bytes,
                   brume_error *error) {
    brume_sky_resource *sky = (brume_sky_resource *)resource;
    resource->serial = brume_world_take_serials(world, 1);
    sky->bytes = bytes;
    return brume_sky_decode(&(brume_reader){.bytes = bytes}, &sky->data, error);
}

static bool build(brume_world *world, brume_object *object, const void *any_desc,
                  brume_error *error) {
    const brume_sky_desc *desc = any_desc;
    brume_resource *resource = (brume_resource *)object;
    size_t cleaned_count = 0;
    resource->ready = brume_sky_encode(desc->rgb, desc->width, desc->height, &resource->built,
                                       &cleaned_count, error) &&
                      decode(world, resource, brume_writer_bytes(&resource->built), error);
    if (resource->ready && cleaned_count)
        brume_log_print(world->log, BRUME_LOG_WARNING, "%s: %zu values are not finite",
                        object->label, cleaned_count);
    return resource->ready;
}

static const brume_object_class sky_class = {
    .kind = BRUME_KIND_SKY,
    .bytes = sizeof(brume_sky_resource),
    .configure = build,
    .clear = brume_resource_clear,
};

bool brume_world_add_sky(brume_world *world, const brume_sky_desc *desc, brume_sky *sky,
                         brume_error *error) {
    const char *label = desc->label ? desc->label : "sky";
    sky->id = 0;
    const brume_origin origin = {desc->path, desc->asset};
    const char *name = brume_origin_name(origin);
    if (!brume_resource_check_origin(label, name, desc->rgb, "rgb", error))
        return false;
    if (!name)
        return brume_object_add(world, &sky_class, label, desc, &sky->id, error);

    sky->id = brume_resource_share(world, BRUME_KIND_SKY, name, "");
    if (sky->id)
        return true;
    brume_fetch *fetch = brume_fetch_sky(brume_world_store(world), origin);
    const brume_resource_load load = {&sky_class, desc->label, name, "", fetch, decode};
    sky->id = brume_resource_add_pending(world, &load)->object.id;
    return true;
}

bool brume_world_set_environment(brume_world *world, const brume_environment_desc *given,
                                 brume_error *error) {
    brume_environment_desc desc = given ? *given : (brume_environment_desc){0};
    brume_field_default(&desc.intensity, 1, desc.literal & BRUME_FIELD_INTENSITY, 1);
    brume_field_default(&desc.haze, 1, desc.literal & BRUME_FIELD_HAZE, 1);
    brume_field_default(&desc.aerial_perspective, 1, desc.literal & BRUME_FIELD_AERIAL_PERSPECTIVE,
                        1);
    brume_field_default(desc.ground_albedo, 3, desc.literal & BRUME_FIELD_ALBEDO, GROUND_ALBEDO);
    if (desc.atmosphere && (desc.sky.id || !brume_field_is_zero(desc.color, 3)))
        return brume_fail(error, BRUME_ERROR_ARGUMENT,
                          "environment: the atmosphere takes neither a sky nor a color");
    const brume_field_range ranges[] = {
        BRUME_UNSIGNED(&desc, haze),
        BRUME_UNSIGNED(&desc, aerial_perspective),
        BRUME_RANGE_OF(&desc, ground_albedo, 0, 1),
        BRUME_UNSIGNED(&desc, color),
        BRUME_UNSIGNED(&desc, intensity),
        BRUME_SIGNED(&desc, rotation),
    };
    brume_environment *environment = &world->environment;
    void *sky;
    if (!brume_fields_check(ranges, BRUME_COUNT(ranges), error) ||
        !brume_object_find_optional(world, desc.sky.id, BRUME_KIND_SKY, &sky, error) ||
        !brume_light_group_join(world, &environment->membership, desc.light_group, error))
        return brume_fail_within(error, "environment");

    desc.light_group = NULL;
    environment->is_given = given != NULL;
    environment->desc = desc;
    environment->sky = brume_object_replace(world, environment->sky, sky);
    world->changes |= BRUME_CHANGE_ANY;
    return true;
}

static void stage_picture(brume_stage *stage, const brume_sky_resource *resource,
                          const brume_environment_desc *desc) {
    const double radians = fmod(desc->rotation, 360) * BRUME_RADIANS_PER_DEGREE;
    stage->snapshot.sky = (brume_snapshot_sky){
        .serial = resource->resource.serial,
        .data = &resource->data,
        .color = glms_vec3_broadcast((float)desc->intensity),
        .rotation_radians = radians,
    };
    const brume_sky_sun *found = &resource->data.sun;
    const double *to_sun = found->direction;
    const brume_snapshot_light sun = {
        .id = SUN_ID,
        .flags = BRUME_SNAPSHOT_PART_OF_SKY,
        .kind = BRUME_SNAPSHOT_SUN,
        .direction = {{-to_sun[0] * cos(radians) - to_sun[2] * sin(radians), -to_sun[1],
                       to_sun[0] * sin(radians) - to_sun[2] * cos(radians)}},
        .intensity = brume_color_from(found->lux, desc->intensity),
        .sun_diameter_radians = found->diameter_radians,
    };
    brume_lighting_add(stage, sun);
}

static void stage_atmosphere(brume_stage *stage, const brume_environment_desc *desc) {
    stage->snapshot.sky = (brume_snapshot_sky){
        .color = glms_vec3_broadcast((float)desc->intensity),
        .is_atmosphere = true,
        .haze = (float)desc->haze,
        .aerial_perspective = (float)desc->aerial_perspective,
        .ground_albedo = brume_color_from(desc->ground_albedo, 1),
    };
    const brume_snapshot_light sun = {
        .id = SUN_ID,
        .kind = BRUME_SNAPSHOT_SUN,
        /* High on the left of a framing camera, so that two sides of a box differ. */
        .direction = {{0.35, -0.72, -0.6}},
        .intensity = glms_vec3_broadcast(SUN_ABOVE_AIR_LUX),
        .sun_diameter_radians = BRUME_SUN_DEGREES * BRUME_RADIANS_PER_DEGREE,
    };
    if (!stage->has_sun)
        brume_lighting_add(stage, sun);
}

/* The lights from `first_light` on came with the environment. */
static void set_group(brume_stage *stage, size_t first_light, uint32_t group) {
    stage->snapshot.sky.light_group = group;
    for (size_t index = first_light; index < stage->lights.count; index++)
        stage->lights.items[index].light_group = group;
}

void brume_environment_stage(brume_world *world) {
    const bool has_lights =
        !TAILQ_EMPTY(&world->objects[BRUME_KIND_LIGHT]) || world->stage.lit_instances.count;
    const brume_environment *environment = &world->environment;
    const brume_environment_desc *desc = &environment->desc;
    brume_stage *stage = &world->stage;
    const size_t first_light = stage->lights.count;
    stage->snapshot.sky = (brume_snapshot_sky){0};
    if (!environment->is_given && !has_lights)
        stage_atmosphere(stage, &daylight);
    else if (desc->atmosphere)
        stage_atmosphere(stage, desc);
    else if (!environment->sky)
        stage->snapshot.sky.color = brume_color_from(desc->color, desc->intensity);
    else if (environment->sky->resource.ready)
        stage_picture(stage, environment->sky, desc);
    set_group(stage, first_light,
              brume_light_group_or(environment->membership, BRUME_GROUP_OF_SKY));
}

void brume_environment_free(brume_world *world) {
    brume_object_release(world, world->environment.sky);
}
