/* A scene file's fog and sky. */
#include "scene/fields.h"
#include "scene/file.h"

#define ATMOSPHERE_KEYS "haze", "aerial_perspective", "ground_albedo"

void brume_scene_file_add_fog(const brume_scene_file *file, brume_node fog) {
    if (!brume_node_has_only(fog,
                             BRUME_NAMES("density", "albedo", "anisotropy", "bounds", "base_height",
                                         "falloff_height", "sun_reach", BRUME_KEYFRAME_KEYS)))
        return;
    brume_fog_desc desc = {0};
    desc.literal = brume_scene_read_field(fog, BRUME_FIELD_DENSITY, &desc.density);
    desc.literal |= brume_scene_read_field(fog, BRUME_FIELD_ALBEDO, desc.albedo);
    desc.anisotropy = brume_node_number(brume_node_key(fog, "anisotropy"), &brume_anisotropies);
    brume_scene_read_bounds(brume_node_key(fog, "bounds"), desc.bounds_min, desc.bounds_max);
    brume_node base = brume_node_key(fog, "base_height"),
               falloff = brume_node_key(fog, "falloff_height");
    if (base.json && !falloff.json)
        brume_node_fail(base, BRUME_ERROR_CORRUPT, "it needs \"falloff_height\"");
    desc.base_height_m = brume_node_number(base, &brume_any_number);
    desc.falloff_height_m = brume_node_number(falloff, &brume_positive);
    desc.sun_reach_m = brume_node_number(brume_node_key(fog, "sun_reach"), &brume_positive);
    if (!brume_node_ok(fog))
        return;
    brume_fog added;
    brume_error cause;
    if (brume_world_add_fog(file->world, &desc, &added, &cause))
        brume_scene_animate(file->world, added.id, fog, BRUME_FIELD_DENSITY | BRUME_FIELD_ALBEDO);
    else
        brume_node_fail(fog, cause.code, "%s", cause.message);
}

static void read_atmosphere(brume_node sky, brume_environment_desc *desc) {
    brume_node haze = brume_node_key(sky, "haze"), ground = brume_node_key(sky, "ground_albedo");
    brume_node perspective = brume_node_key(sky, "aerial_perspective");
    brume_node_refuse(sky, BRUME_NAMES("color", "file", "asset", "rotation"), "the atmosphere");
    desc->atmosphere = true;
    desc->haze = brume_node_number(haze, &brume_not_negative);
    desc->aerial_perspective = brume_node_number(perspective, &brume_not_negative);
    brume_node_vector(ground, &brume_zero_to_one, true, desc->ground_albedo);
    desc->literal |= (haze.json ? BRUME_FIELD_HAZE : 0) | (ground.json ? BRUME_FIELD_ALBEDO : 0) |
                     (perspective.json ? BRUME_FIELD_AERIAL_PERSPECTIVE : 0);
}

static void read_backdrop(const brume_scene_file *file, brume_node sky,
                          brume_environment_desc *desc) {
    brume_node name = brume_node_key(sky, "file");
    if (!name.json)
        name = brume_node_key(sky, "asset");
    brume_node_refuse(sky, BRUME_NAMES(ATMOSPHERE_KEYS), "a sky without \"type\": \"atmosphere\"");
    if (brume_scene_read_field(sky, BRUME_FIELD_COLOR, desc->color) && name.json)
        brume_node_fail(sky, BRUME_ERROR_CORRUPT, "give either \"color\" or \"file\"");
    desc->rotation = brume_node_number(brume_node_key(sky, "rotation"), &brume_any_number);
    const brume_origin origin = name.json ? brume_scene_file_origin(file, sky) : (brume_origin){0};
    brume_error cause;
    if (brume_origin_name(origin) &&
        !brume_world_add_sky(file->world,
                             &(brume_sky_desc){.path = origin.path, .asset = origin.url},
                             &desc->sky, &cause))
        brume_node_fail(name, cause.code, "%s", cause.message);
    free((char *)origin.path);
}

void brume_scene_file_set_sky(const brume_scene_file *file, brume_node sky) {
    if (!brume_node_has_only(sky, BRUME_NAMES("color", "file", "asset", "intensity", "rotation",
                                              "type", "light_group", ATMOSPHERE_KEYS)))
        return;
    brume_environment_desc desc = {0};
    desc.literal = brume_scene_read_field(sky, BRUME_FIELD_INTENSITY, &desc.intensity);
    desc.light_group = brume_node_text(brume_node_key(sky, "light_group"));
    brume_node type = brume_node_key(sky, "type");
    brume_node_choice(type, BRUME_NAMES("atmosphere"));
    if (type.json)
        read_atmosphere(sky, &desc);
    else
        read_backdrop(file, sky, &desc);
    brume_error cause;
    if (brume_node_ok(sky) && !brume_world_set_environment(file->world, &desc, &cause))
        brume_node_fail(sky, cause.code, "%s", cause.message);
}
