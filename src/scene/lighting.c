/* A scene file's lights. */
#include "base/memory.h"
#include "scene/fields.h"
#include "scene/file.h"

#include <string.h>

#define LIGHT_KEYS                                                                                 \
    "type", "color", "intensity", "direction", "affects", "only", "shadows", "volume_shadows",     \
        "light_group", BRUME_KEYFRAME_KEYS
#define LAMP_KEYS "position", "up", "range", "projector"
#define CONE_KEYS "inner_angle", "outer_angle"
#define SIDE_KEYS "width", "height"

typedef BRUME_ARRAY(brume_instance) instance_list;

static const char *const kind_names[] = {
    [BRUME_LIGHT_POINT] = "point",         [BRUME_LIGHT_SPOT] = "spot", [BRUME_LIGHT_SUN] = "sun",
    [BRUME_LIGHT_RECTANGLE] = "rectangle", [BRUME_LIGHT_TUBE] = "tube", NULL};

/* Refuses the keys of other kinds, and gives the fields that keyframes can drive. */
static uint32_t check_kind(brume_node light, brume_light_kind kind) {
    const uint32_t common = BRUME_FIELD_COLOR | BRUME_FIELD_INTENSITY;
    const bool projects = brume_node_key(light, "projector").json;
    switch (kind) {
    case BRUME_LIGHT_SUN:
        brume_node_refuse(light, BRUME_NAMES(LAMP_KEYS, CONE_KEYS, SIDE_KEYS, "length", "radius"),
                          "a sun");
        return common | BRUME_FIELD_DIRECTION;
    case BRUME_LIGHT_POINT:
        brume_node_refuse(light, BRUME_NAMES(CONE_KEYS, SIDE_KEYS, "length", "angle"),
                          "a point light");
        if (projects)
            break;
        brume_node_refuse(light, BRUME_NAMES("direction", "up"), "a point light with no projector");
        return common | BRUME_FIELD_POSITION;
    case BRUME_LIGHT_SPOT:
        brume_node_refuse(light, BRUME_NAMES(SIDE_KEYS, "length", "angle"), "a spot light");
        break;
    case BRUME_LIGHT_RECTANGLE:
        brume_node_refuse(light, BRUME_NAMES("inner_angle", "length", "radius", "angle"),
                          "a rectangle light");
        if (!projects)
            brume_node_refuse(light, BRUME_NAMES("outer_angle"), "a rectangle with no projector");
        break;
    case BRUME_LIGHT_TUBE:
        brume_node_refuse(light, BRUME_NAMES(CONE_KEYS, SIDE_KEYS, "angle"), "a tube light");
        break;
    }
    return common | BRUME_FIELD_POSITION | BRUME_FIELD_DIRECTION | BRUME_FIELD_UP;
}

static void read_shape(brume_node light, brume_light_desc *desc) {
    static const brume_range half_turn = {0, 180, false, "from 0 to 180"};
    static const brume_range right_angle = {0, 90, false, "from 0 to 90"};
    brume_node angle = brume_node_key(light, "angle"), outer = brume_node_key(light, "outer_angle");
    desc->angle = brume_node_number(angle, &half_turn);
    desc->literal |= angle.json ? BRUME_FIELD_ANGLE : 0;
    desc->radius_m = brume_node_number(brume_node_key(light, "radius"), &brume_not_negative);
    desc->width_m = brume_node_number(brume_node_key(light, "width"), &brume_positive);
    desc->height_m = brume_node_number(brume_node_key(light, "height"), &brume_positive);
    desc->length_m = brume_node_number(brume_node_key(light, "length"), &brume_positive);
    desc->range_m = brume_node_number(brume_node_key(light, "range"), &brume_positive);
    desc->inner_angle = brume_node_number(brume_node_key(light, "inner_angle"), &right_angle);
    desc->outer_angle = brume_node_number(outer, &right_angle);
    if (outer.json && (desc->outer_angle == 0 || desc->outer_angle < desc->inner_angle))
        brume_node_fail(outer, BRUME_ERROR_CORRUPT, "it must be above 0 and at least inner_angle");
}

static void read_switches(brume_node light, brume_light_desc *desc) {
    brume_node affects = brume_node_key(light, "affects");
    bool *const ignores[] = {&desc->ignores_surfaces, &desc->ignores_volumes, &desc->ignores_fog};
    desc->ignores_surfaces = desc->ignores_volumes = desc->ignores_fog = affects.json;
    for (size_t index = 0; index < brume_node_length(affects); index++)
        *ignores[brume_node_choice(brume_node_item(affects, index),
                                   BRUME_NAMES("surfaces", "volumes", "fog"))] = false;
    desc->no_opaque_shadows = !brume_node_switch(brume_node_key(light, "shadows"), true);
    desc->no_volume_shadows = !brume_node_switch(brume_node_key(light, "volume_shadows"), true);
}

static void list_named(const brume_scene_file *file, brume_node name, instance_list *list) {
    const char *wanted = brume_node_text(name);
    const json_t *names = file->names.models;
    const size_t count = wanted ? brume_named_count(names, wanted) : 0;
    for (size_t which = 0; which < count; which++)
        brume_array_push(list, file->instances[brume_named_index(names, wanted, which)]);
    if (wanted && count == 0)
        brume_node_fail(name, BRUME_ERROR_CORRUPT, "no model has the name \"%.200s\"", wanted);
}

static instance_list read_only(const brume_scene_file *file, brume_node only) {
    instance_list list = {0};
    if (only.json && brume_node_length(only) == 0)
        brume_node_fail(only, BRUME_ERROR_CORRUPT, "the list is empty");
    for (size_t index = 0; index < brume_node_length(only); index++)
        list_named(file, brume_node_item(only, index), &list);
    return list;
}

static brume_texture read_projector(const brume_scene_file *file, brume_node name) {
    brume_texture texture = {0};
    char *path = name.json ? brume_scene_file_locate(file, name) : NULL;
    brume_error cause;
    if (path && !brume_world_add_texture(file->world, &(brume_texture_desc){.path = path}, &texture,
                                         &cause))
        brume_node_fail(name, cause.code, "%s", cause.message);
    free(path);
    return texture;
}

void brume_scene_file_add_light(const brume_scene_file *file, brume_node light) {
    if (!brume_node_has_only(light, BRUME_NAMES(LIGHT_KEYS, LAMP_KEYS, CONE_KEYS, SIDE_KEYS,
                                                "length", "radius", "angle")))
        return;
    brume_light_desc desc = {
        .kind = brume_node_choice(brume_node_require(brume_node_key(light, "type")), kind_names)};
    uint32_t fields = check_kind(light, desc.kind);
    brume_scene_read_field(light, BRUME_FIELD_POSITION, desc.position);
    brume_scene_read_field(light, BRUME_FIELD_DIRECTION, desc.direction);
    brume_scene_read_field(light, BRUME_FIELD_UP, desc.up);
    desc.literal |= brume_scene_read_field(light, BRUME_FIELD_COLOR, desc.color);
    desc.literal |= brume_scene_read_field(light, BRUME_FIELD_INTENSITY, &desc.intensity);
    read_shape(light, &desc);
    read_switches(light, &desc);
    desc.light_group = brume_node_text(brume_node_key(light, "light_group"));
    desc.projector = read_projector(file, brume_node_key(light, "projector"));
    const instance_list only = read_only(file, brume_node_key(light, "only"));
    desc.only_instances = only.items;
    desc.only_instance_count = only.count;
    brume_light added = {0};
    brume_error cause;
    if (brume_node_ok(light) && !brume_world_add_light(file->world, &desc, &added, &cause))
        brume_node_fail(light, cause.code, "%s", cause.message);
    if (brume_node_ok(light))
        brume_scene_animate(file->world, added.id, light, fields);
    free(only.items);
}
