/* A scene file's models and groups, and the keys that place volumes too. */
#include "scene/placement.h"

#include <math.h>
#include <string.h>

uint32_t brume_scene_read_transform(brume_node object, brume_transform *transform) {
    brume_scene_read_field(object, BRUME_FIELD_POSITION, transform->position);
    brume_scene_read_field(object, BRUME_FIELD_ROTATION, transform->rotation);
    return brume_scene_read_field(object, BRUME_FIELD_SCALE, transform->scale);
}

static double read_units_m(brume_node units) {
    static const char *const names[] = {"m", "mm", "cm", "dm", "km", "in", "ft", NULL};
    static const double metres[] = {1, 0.001, 0.01, 0.1, 1000, 0.0254, 0.3048};
    return json_is_number(units.json) ? brume_node_number(units, &brume_positive)
                                      : metres[brume_node_choice(units, names)];
}

brume_fit brume_scene_read_fit(brume_node object) {
    brume_fit fit = {0};
    fit.units_m = read_units_m(brume_node_key(object, "units"));
    fit.stand = brume_node_switch(brume_node_key(object, "stand"), false);
    fit.z_up = brume_node_choice(brume_node_key(object, "up"), BRUME_NAMES("y", "z")) == 1;
    brume_node size = brume_node_key(object, "fit");
    brume_node_vector(size, &brume_not_negative, true, fit.size_m);
    if (size.json && fit.size_m[0] + fit.size_m[1] + fit.size_m[2] == 0)
        brume_node_fail(size, BRUME_ERROR_CORRUPT, "at least one side must be above 0");
    return fit;
}

static void read_animation(brume_node model, brume_instance_desc *desc) {
    static const brume_range indices = {0, 1e9, false, "an index from 0"};
    brume_node animation = brume_node_key(model, "animation");
    if (json_is_boolean(animation.json)) {
        desc->at_rest = json_is_false(animation.json);
    } else if (json_is_number(animation.json)) {
        double index = brume_node_number(animation, &indices);
        if (index != floor(index))
            brume_node_fail(animation, BRUME_ERROR_CORRUPT, "an index must be a whole number");
        desc->clip_number = (uint32_t)index + 1;
    } else {
        desc->clip_name = brume_node_text(animation);
    }
    brume_node speed = brume_node_key(model, "speed");
    desc->speed = brume_node_number(speed, &brume_any_number);
    desc->literal |= speed.json ? BRUME_FIELD_SPEED : 0;
    desc->start_seconds = brume_node_number(brume_node_key(model, "start"), &brume_any_number);
    desc->play_once = !brume_node_switch(brume_node_key(model, "loop"), true);
}

brume_group brume_scene_file_add_group(const brume_scene_file *file, brume_node group) {
    brume_group added = {0};
    if (!brume_node_has_only(group, BRUME_NAMES("name", "position", "rotation", "scale",
                                                "latency_critical", "floats", BRUME_KEYFRAME_KEYS)))
        return added;
    brume_node name = brume_node_require(brume_node_key(group, "name"));
    brume_group_desc desc = {.label = brume_node_text(name)};
    desc.literal = brume_scene_read_transform(group, &desc.transform);
    desc.latency_critical = brume_node_switch(brume_node_key(group, "latency_critical"), false);
    desc.floats = brume_node_switch(brume_node_key(group, "floats"), false);
    if (!desc.label || !brume_node_ok(group))
        return added;
    brume_error cause;
    if (brume_world_add_group(file->world, &desc, &added, &cause))
        brume_scene_animate(file->world, added.id, group, BRUME_TRANSFORM_FIELDS);
    else
        brume_node_fail(group, cause.code, "%s", cause.message);
    return added;
}

static void read_grouping(const brume_scene_file *file, brume_node model,
                          brume_instance_desc *desc) {
    desc->slim = brume_node_switch(brume_node_key(model, "slim"), false);
    desc->movable = brume_node_switch(brume_node_key(model, "movable"), false);
    desc->latency_critical = brume_node_switch(brume_node_key(model, "latency_critical"), false);
    brume_node group = brume_node_key(model, "group");
    const char *name = brume_node_text(group);
    if (!name)
        return;
    if (brume_named_count(file->names.groups, name))
        desc->group = file->groups[brume_named_index(file->names.groups, name, 0)];
    else
        brume_node_fail(group, BRUME_ERROR_CORRUPT, "no group has the name \"%.200s\"", name);
}

static void read_occlusion(brume_node model, brume_instance_desc *desc) {
    static const brume_range resolutions = {1.0 / BRUME_MAX_FIELD_RESOLUTION,
                                            BRUME_MAX_FIELD_RESOLUTION, false,
                                            "a factor from 0.125 to 8"};
    desc->no_occlusion = !brume_node_switch(brume_node_key(model, "occludes"), true);
    desc->field_two_sided = brume_node_switch(brume_node_key(model, "field_two_sided"), false);
    desc->field_resolution =
        brume_node_number(brume_node_key(model, "field_resolution"), &resolutions);
}

brume_instance_desc brume_scene_read_instance(const brume_scene_file *file, brume_node model) {
    brume_instance_desc desc = {.fit = brume_scene_read_fit(model)};
    desc.label = brume_node_text(brume_node_key(model, "name"));
    desc.literal = brume_scene_read_transform(model, &desc.transform);
    desc.light_group = brume_node_text(brume_node_key(model, "light_group"));
    desc.matte = brume_node_choice(brume_node_key(model, "matte"),
                                   BRUME_NAMES("none", "holdout", "shadow_catcher"));
    desc.floats = brume_node_switch(brume_node_key(model, "floats"), false);
    read_animation(model, &desc);
    read_grouping(file, model, &desc);
    read_occlusion(model, &desc);
    return desc;
}

brume_instance brume_scene_add_instance(const brume_scene_file *file, brume_node model,
                                        const brume_instance_desc *desc) {
    brume_instance instance = {0};
    brume_error cause;
    if (brume_world_add_instance(file->world, desc, &instance, &cause))
        brume_scene_animate(file->world, instance.id, model, BRUME_TRANSFORM_FIELDS);
    else
        brume_node_fail(model, cause.code, "%s", cause.message);
    return instance;
}

brume_instance brume_scene_file_add_model(const brume_scene_file *file, brume_node model) {
    brume_instance instance = {0};
    if (!brume_node_has_only(model, BRUME_NAMES(BRUME_PLACEMENT_KEYS, "asset", "name", "animation",
                                                "matte", "light_group", "group", "slim", "movable",
                                                "latency_critical", "floats", "occludes",
                                                "field_resolution", "field_two_sided")))
        return instance;
    brume_instance_desc desc = brume_scene_read_instance(file, model);
    const brume_origin origin = brume_scene_file_origin(file, model);
    if (!brume_origin_name(origin))
        return instance;
    brume_error cause;
    if (brume_world_add_model(file->world,
                              &(brume_model_desc){.path = origin.path, .asset = origin.url},
                              &desc.model, &cause))
        instance = brume_scene_add_instance(file, model, &desc);
    else
        brume_node_fail(model, cause.code, "%s", cause.message);
    free((char *)origin.path);
    return instance;
}
