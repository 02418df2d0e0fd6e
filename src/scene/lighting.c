/* A scene file's lights and sky. */
#include "scene/fields.h"
#include "scene/file.h"

#define LIGHT_KEYS "type", "color", "intensity", BRUME_KEYFRAME_KEYS
#define LAMP_KEYS LIGHT_KEYS, "position", "radius", "range"
#define CONE_KEYS "inner_angle", "outer_angle"

static const char *const kind_names[] = {
    [BRUME_LIGHT_POINT] = "point", [BRUME_LIGHT_SPOT] = "spot", [BRUME_LIGHT_SUN] = "sun", NULL};

static void refuse_keys(brume_node light, brume_light_kind kind, const char *const *keys) {
    for (; *keys; keys++)
        if (brume_node_key(light, *keys).json)
            brume_node_fail(light, BRUME_ERROR_CORRUPT, "a %s light has no \"%s\"",
                            kind_names[kind], *keys);
}

/* Refuses the keys of other kinds, and gives the fields that keyframes can drive. */
static uint32_t check_kind(brume_node light, brume_light_kind kind) {
    uint32_t fields = BRUME_FIELD_COLOR | BRUME_FIELD_INTENSITY;
    if (kind == BRUME_LIGHT_SUN) {
        refuse_keys(light, kind, BRUME_NAMES("position", "radius", "range", CONE_KEYS));
        return fields | BRUME_FIELD_DIRECTION;
    }
    if (kind == BRUME_LIGHT_POINT) {
        refuse_keys(light, kind, BRUME_NAMES("angle", "direction", CONE_KEYS));
        return fields | BRUME_FIELD_POSITION;
    }
    refuse_keys(light, kind, BRUME_NAMES("angle"));
    return fields | BRUME_FIELD_POSITION | BRUME_FIELD_DIRECTION;
}

static void read_shape(brume_node light, brume_light_desc *desc) {
    static const brume_range half_turn = {0, 180, false, "from 0 to 180"};
    static const brume_range right_angle = {0, 90, false, "from 0 to 90"};
    brume_node angle = brume_node_key(light, "angle"), outer = brume_node_key(light, "outer_angle");
    desc->angle = brume_node_number(angle, &half_turn);
    desc->literal |= angle.json ? BRUME_FIELD_ANGLE : 0;
    desc->radius_m = brume_node_number(brume_node_key(light, "radius"), &brume_not_negative);
    desc->range_m = brume_node_number(brume_node_key(light, "range"), &brume_positive);
    desc->inner_angle = brume_node_number(brume_node_key(light, "inner_angle"), &right_angle);
    desc->outer_angle = brume_node_number(outer, &right_angle);
    if (outer.json && (desc->outer_angle == 0 || desc->outer_angle < desc->inner_angle))
        brume_node_fail(outer, BRUME_ERROR_CORRUPT, "it must be above 0 and at least inner_angle");
}

void brume_scene_file_add_light(const brume_scene_file *file, brume_node light) {
    if (!brume_node_has_only(light, BRUME_NAMES(LAMP_KEYS, "direction", "angle", CONE_KEYS)))
        return;
    brume_light_desc desc = {
        .kind = brume_node_choice(brume_node_require(brume_node_key(light, "type")), kind_names)};
    uint32_t fields = check_kind(light, desc.kind);
    brume_scene_read_field(light, BRUME_FIELD_POSITION, desc.position);
    brume_scene_read_field(light, BRUME_FIELD_DIRECTION, desc.direction);
    desc.literal |= brume_scene_read_field(light, BRUME_FIELD_COLOR, desc.color);
    desc.literal |= brume_scene_read_field(light, BRUME_FIELD_INTENSITY, &desc.intensity);
    read_shape(light, &desc);
    if (!brume_node_ok(light))
        return;
    brume_light added;
    brume_error cause;
    if (brume_world_add_light(file->world, &desc, &added, &cause))
        brume_scene_animate(file->world, added.id, light, fields);
    else
        brume_node_fail(light, cause.code, "%s", cause.message);
}

void brume_scene_file_set_sky(const brume_scene_file *file, brume_node sky) {
    brume_node type = brume_node_key(sky, "type"), name = brume_node_key(sky, "file");
    brume_node_choice(type, BRUME_NAMES("atmosphere"));
    brume_scene_file_leave_out(file, type, "the atmosphere");
    if (type.json ||
        !brume_node_has_only(sky, BRUME_NAMES("color", "file", "intensity", "rotation", "type")))
        return;
    brume_environment_desc desc = {0};
    if (brume_scene_read_field(sky, BRUME_FIELD_COLOR, desc.color) && name.json)
        brume_node_fail(sky, BRUME_ERROR_CORRUPT, "give either \"color\" or \"file\"");
    desc.literal = brume_scene_read_field(sky, BRUME_FIELD_INTENSITY, &desc.intensity);
    desc.rotation = brume_node_number(brume_node_key(sky, "rotation"), &brume_any_number);
    char *path = name.json ? brume_scene_file_locate(file, name) : NULL;
    brume_error cause;
    if (path &&
        !brume_world_add_sky(file->world, &(brume_sky_desc){.path = path}, &desc.sky, &cause))
        brume_node_fail(name, cause.code, "%s", cause.message);
    if (brume_node_ok(sky) && !brume_world_set_environment(file->world, &desc, &cause))
        brume_node_fail(sky, cause.code, "%s", cause.message);
    free(path);
}
