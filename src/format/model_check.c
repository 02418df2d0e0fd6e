#include "format/model_check.h"

#include <math.h>

static bool is_index_or_none(uint32_t index, uint32_t count) {
    return index < count || index == BRUME_NONE;
}

static bool is_range(uint64_t first, uint64_t length, uint32_t count) {
    return first <= count && length <= count - first;
}

static bool are_indices(const uint32_t *indices, uint32_t index_count, uint32_t count) {
    for (uint32_t i = 0; i < index_count; i++)
        if (indices[i] >= count)
            return false;
    return true;
}

static bool are_finite(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return false;
    return true;
}

static bool is_pose_sound(const brume_model_node *node) {
    double rotation_length_squared = 0;
    for (int i = 0; i < 4; i++)
        rotation_length_squared += node->rotation[i] * node->rotation[i];
    for (int i = 0; i < 3; i++)
        if (!isfinite(node->translation.raw[i]) || !isfinite(node->scale.raw[i]))
            return false;
    return fabs(rotation_length_squared - 1) < 1e-4;
}

static bool is_deformation_sound(const brume_model_data *model, const brume_model_node *node) {
    if (node->mesh == BRUME_NONE)
        return node->skin == BRUME_NONE && node->first_weight == BRUME_NONE;
    const brume_mesh_data *mesh = &model->meshes[node->mesh].data;
    if (node->skin != BRUME_NONE && (node->skin >= model->skin_count || mesh->joint_count == 0 ||
                                     model->skins[node->skin].joint_count < mesh->joint_count))
        return false;
    return mesh->morph_count ? is_range(node->first_weight, mesh->morph_count, model->weight_count)
                             : node->first_weight == BRUME_NONE;
}

/* In depth-first order a node's parent is the node before it or one of that node's ancestors. The
 * climbs add up to less than the number of nodes. */
static bool is_parent_sound(const brume_model_data *model, uint32_t index) {
    const uint32_t parent = model->nodes[index].parent;
    if (parent == BRUME_NONE)
        return true;
    uint32_t ancestor = index - 1;
    while (ancestor != BRUME_NONE && ancestor > parent)
        ancestor = model->nodes[ancestor].parent;
    return ancestor == parent;
}

static bool is_node_sound(const brume_model_data *model, uint32_t index) {
    const brume_model_node *node = &model->nodes[index];
    return is_pose_sound(node) && is_parent_sound(model, index) &&
           is_index_or_none(node->matrix, model->matrix_count) &&
           is_index_or_none(node->mesh, model->mesh_count) &&
           is_index_or_none(node->camera, model->camera_count) &&
           is_index_or_none(node->light, model->light_count) &&
           is_range(node->first_instance, node->instance_count, model->matrix_count) &&
           is_deformation_sound(model, node);
}

static bool is_matrix_sound(const brume_model_data *model, uint32_t index) {
    return brume_affine_is_finite(&model->matrices[index]);
}

bool brume_texture_uses_are_sound(const brume_material_data *material) {
    for (uint32_t slot = 0; slot < BRUME_SLOT_COUNT; slot++) {
        const brume_texture_use *use = &material->textures[slot];
        if (use->uv_set > 1 || use->wrap.x > BRUME_WRAP_MIRROR || use->wrap.y > BRUME_WRAP_MIRROR ||
            !are_finite(use->u_from_uv.raw, 3) || !are_finite(use->v_from_uv.raw, 3))
            return false;
    }
    return true;
}

static bool is_material_sound(const brume_model_data *model, uint32_t index) {
    const brume_material_data *material = &model->materials[index];
    uint32_t used_slots = 0;
    for (uint32_t slot = 0; slot < BRUME_SLOT_COUNT; slot++) {
        if (!is_index_or_none(material->textures[slot].index, model->texture_count))
            return false;
        used_slots |= (uint32_t)(material->textures[slot].index != BRUME_NONE) << slot;
    }
    const float factors[] = {material->specular,     material->metallic,
                             material->roughness,    material->ior,
                             material->alpha_cutoff, material->normal_scale,
                             material->transmission, material->occlusion_strength};
    return used_slots == material->used_slots && brume_texture_uses_are_sound(material) &&
           are_finite(factors, BRUME_COUNT(factors)) && are_finite(material->base_color.raw, 4) &&
           are_finite(material->emission_nits.raw, 3) &&
           are_finite(material->specular_color.raw, 3);
}

static bool is_skin_sound(const brume_model_data *model, uint32_t index) {
    const brume_model_skin *skin = &model->skins[index];
    return is_range(skin->first_joint, skin->joint_count, model->joint_count);
}

static bool is_joint_sound(const brume_model_data *model, uint32_t index) {
    const brume_model_joint *joint = &model->joints[index];
    return joint->node < model->node_count && brume_affine_is_finite(&joint->joint_from_bind);
}

static bool is_animation_sound(const brume_model_data *model, uint32_t index) {
    const brume_model_animation *animation = &model->animations[index];
    return is_range(animation->first_channel, animation->channel_count, model->channel_count) &&
           isfinite(animation->start_seconds) && isfinite(animation->end_seconds) &&
           animation->start_seconds <= animation->end_seconds;
}

/* 0 if the node has nothing of that kind to animate. */
static uint32_t target_width(const brume_model_data *model, const brume_model_channel *channel) {
    const brume_model_node *node = &model->nodes[channel->node];
    if (channel->path == BRUME_CHANNEL_WEIGHTS)
        return node->mesh == BRUME_NONE ? 0 : model->meshes[node->mesh].data.morph_count;
    if (node->matrix != BRUME_NONE)
        return 0;
    return channel->path == BRUME_CHANNEL_ROTATION ? 4 : 3;
}

static bool is_channel_sound(const brume_model_data *model, uint32_t index) {
    const brume_model_channel *channel = &model->channels[index];
    const uint64_t values_per_key = channel->interpolation == BRUME_INTERPOLATION_CUBIC ? 3 : 1;
    if (channel->node >= model->node_count || channel->path >= BRUME_CHANNEL_PATH_COUNT ||
        channel->interpolation >= BRUME_INTERPOLATION_COUNT || channel->key_count == 0 ||
        channel->width == 0 || channel->width != target_width(model, channel) ||
        !is_range(channel->first_time, channel->key_count, model->key_float_count) ||
        !is_range(channel->first_value, values_per_key * channel->width * channel->key_count,
                  model->key_float_count))
        return false;
    const float *times = model->key_floats + channel->first_time;
    for (uint32_t key = 1; key < channel->key_count; key++)
        if (times[key] < times[key - 1])
            return false;
    return true;
}

static bool is_camera_sound(const brume_model_data *model, uint32_t index) {
    const brume_model_camera *camera = &model->cameras[index];
    const bool perspective =
        camera->vertical_fov_radians > 0 && camera->vertical_fov_radians < BRUME_PI;
    return (perspective ? camera->half_height == 0
                        : camera->vertical_fov_radians == 0 && camera->half_height > 0) &&
           camera->aspect_ratio >= 0 && camera->near >= 0 && camera->far >= 0 &&
           isfinite(camera->half_height + camera->aspect_ratio + camera->near + camera->far);
}

static bool is_light_sound(const brume_model_data *model, uint32_t index) {
    const brume_model_light *light = &model->lights[index];
    const float numbers[] = {light->intensity, light->range, light->inner_half_angle_radians,
                             light->outer_half_angle_radians};
    return light->kind < BRUME_MODEL_LIGHT_KIND_COUNT && are_finite(light->color.raw, 3) &&
           are_finite(numbers, BRUME_COUNT(numbers));
}

static bool are_names_sound(const brume_model_data *model) {
    return (model->text_bytes == 0 || model->text[model->text_bytes - 1] == '\0') &&
           model->node_name_count == model->node_count &&
           model->material_name_count == model->material_count &&
           model->animation_name_count == model->animation_count &&
           are_indices(model->node_names, model->node_count, model->text_bytes) &&
           are_indices(model->material_names, model->material_count, model->text_bytes) &&
           are_indices(model->animation_names, model->animation_count, model->text_bytes);
}

const char *brume_model_find_fault(const brume_model_data *model) {
    /* Channels follow nodes, because their check follows a node's indices. */
    const struct {
        const char *name;
        uint32_t count;
        bool (*is_sound)(const brume_model_data *model, uint32_t index);
    } arrays[] = {
        {"nodes", model->node_count, is_node_sound},
        {"matrices", model->matrix_count, is_matrix_sound},
        {"materials", model->material_count, is_material_sound},
        {"skins", model->skin_count, is_skin_sound},
        {"joints", model->joint_count, is_joint_sound},
        {"animations", model->animation_count, is_animation_sound},
        {"channels", model->channel_count, is_channel_sound},
        {"cameras", model->camera_count, is_camera_sound},
        {"lights", model->light_count, is_light_sound},
    };
    for (size_t array = 0; array < BRUME_COUNT(arrays); array++)
        for (uint32_t i = 0; i < arrays[array].count; i++)
            if (!arrays[array].is_sound(model, i))
                return arrays[array].name;
    if (!are_indices(model->part_materials, model->part_count, model->material_count))
        return "parts";
    if (!are_finite(model->weights, model->weight_count))
        return "weights";
    if (!are_finite(model->key_floats, model->key_float_count))
        return "keys";
    return are_names_sound(model) ? NULL : "names";
}
