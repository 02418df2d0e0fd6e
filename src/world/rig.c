#include "world/rig.h"

#include "world/channel.h"

#include <math.h>

enum {
    DRIVES_TRANSFORM = 1 << BRUME_CHANNEL_TRANSLATION,
    DRIVES_WEIGHTS = 1 << BRUME_CHANNEL_WEIGHTS
};

/* Sets a bit of `driven[node]` for each of the animation's channels. */
static void mark_driven(const brume_model_data *model, uint32_t clip, uint8_t *driven) {
    const brume_model_animation *animation = &model->animations[clip];
    for (uint32_t index = 0; index < animation->channel_count; index++) {
        const brume_model_channel *channel = &model->channels[animation->first_channel + index];
        driven[channel->node] |= 1u << channel->path;
    }
}

brume_clips brume_clips_default(const brume_model_data *model) {
    uint8_t *driven = brume_allocate(model->node_count, 1);
    bool overlap = false;
    for (uint32_t clip = 0; clip < model->animation_count && !overlap; clip++) {
        const brume_model_animation *animation = &model->animations[clip];
        for (uint32_t index = 0; index < animation->channel_count; index++) {
            const brume_model_channel *channel = &model->channels[animation->first_channel + index];
            overlap |= (driven[channel->node] >> channel->path) & 1;
        }
        mark_driven(model, clip, driven);
    }
    free(driven);
    return (brume_clips){0, overlap ? 1 : model->animation_count};
}

bool brume_rig_moves_node(const brume_rig *rig, uint32_t node) {
    return rig->moving_of_node && node != BRUME_NONE && rig->moving_of_node[node] != BRUME_NONE;
}

/* A node whose weights are driven counts too, so that its draws are found. */
static void find_moving_nodes(brume_rig *rig) {
    const brume_model_data *model = rig->layout->model;
    uint8_t *driven = brume_allocate(model->node_count, 1);
    for (uint32_t clip = rig->clips.first; clip < rig->clips.first + rig->clips.count; clip++) {
        mark_driven(model, clip, driven);
        rig->duration_seconds = fmax(rig->duration_seconds, model->animations[clip].end_seconds);
    }
    rig->moving_of_node = brume_allocate(model->node_count, sizeof(uint32_t));
    for (uint32_t index = 0; index < model->node_count; index++) {
        const brume_model_node *node = &model->nodes[index];
        if (rig->layout->takes_poses)
            driven[index] = (node->marks & BRUME_NODE_IS_MOVABLE ? DRIVES_TRANSFORM : 0) |
                            (node->first_weight != BRUME_NONE ? DRIVES_WEIGHTS : 0);
        if (node->parent != BRUME_NONE)
            driven[index] |= driven[node->parent] & ~DRIVES_WEIGHTS;
        rig->moving_of_node[index] = driven[index] ? rig->moving_nodes.count : BRUME_NONE;
        if (driven[index])
            brume_array_push(&rig->moving_nodes, (brume_moving_node){.node = *node});
    }
    free(driven);
}

bool brume_rig_moves(const brume_rig *rig, const brume_draw *draw) {
    const brume_model_data *model = rig->layout->model;
    const uint32_t skin = model->nodes[draw->node].skin;
    for (uint32_t joint = 0; skin != BRUME_NONE && joint < model->skins[skin].joint_count; joint++)
        if (brume_rig_moves_node(rig, model->joints[model->skins[skin].first_joint + joint].node))
            return true;
    return brume_rig_moves_node(rig, draw->node);
}

brume_rig *brume_rig_create(const brume_layout *layout, brume_clips clips) {
    const brume_model_data *model = layout->model;
    brume_rig *rig = brume_allocate(1, sizeof *rig);
    rig->layout = layout;
    rig->clips = clips;
    rig->weights = brume_allocate(model->weight_count, sizeof(double));
    for (uint32_t index = 0; index < model->weight_count; index++)
        rig->weights[index] = model->weights[index];
    if (clips.count == 0 && !layout->takes_poses)
        return rig;

    find_moving_nodes(rig);
    for (uint32_t index = 0; index < layout->draws.count; index++)
        if (brume_rig_moves(rig, &layout->draws.items[index]))
            brume_array_push(&rig->moving_draws, index);
    rig->seconds = NAN;
    brume_rig_pose(rig, 0);
    return rig;
}

void brume_rig_destroy(brume_rig *rig) {
    free(rig->moving_draws.items);
    free(rig->moving_of_node);
    free(rig->moving_nodes.items);
    free(rig->weights);
    free(rig);
}

double brume_rig_looped_seconds(const brume_rig *rig, double seconds) {
    const double period = rig->duration_seconds;
    if (period <= 0 || (seconds >= 0 && (float)seconds <= period))
        return seconds;
    return seconds - floor(seconds / period) * period;
}

static void play_channel(brume_rig *rig, const brume_model_channel *channel) {
    brume_model_node *node = &rig->moving_nodes.items[rig->moving_of_node[channel->node]].node;
    double *values = node->translation.raw;
    if (channel->path == BRUME_CHANNEL_ROTATION)
        values = node->rotation;
    else if (channel->path == BRUME_CHANNEL_SCALE)
        values = node->scale.raw;
    else if (channel->path == BRUME_CHANNEL_WEIGHTS)
        values = rig->weights + node->first_weight;
    brume_channel_sample(rig->layout->model, channel, rig->seconds, values);
}

static void chain_nodes(brume_rig *rig) {
    const brume_model_data *model = rig->layout->model;
    for (size_t index = 0; index < rig->moving_nodes.count; index++) {
        brume_moving_node *moving = &rig->moving_nodes.items[index];
        const brume_model_node *node = &moving->node;
        const brume_affine local =
            node->matrix == BRUME_NONE
                ? brume_affine_compose(node->translation, node->rotation, node->scale)
                : model->matrices[node->matrix];
        moving->model_from_node =
            node->parent == BRUME_NONE
                ? local
                : brume_affine_multiply(brume_rig_model_from_node(rig, node->parent), &local);
    }
}

void brume_rig_pose(brume_rig *rig, double seconds) {
    if (seconds == rig->seconds)
        return;
    rig->seconds = seconds;
    const brume_model_data *model = rig->layout->model;
    for (uint32_t clip = rig->clips.first; clip < rig->clips.first + rig->clips.count; clip++) {
        const brume_model_animation *animation = &model->animations[clip];
        for (uint32_t index = 0; index < animation->channel_count; index++)
            play_channel(rig, &model->channels[animation->first_channel + index]);
    }
    chain_nodes(rig);
}

void brume_rig_take_pose(brume_rig *rig, const brume_given_pose *pose) {
    if (pose->serial == rig->given_serial)
        return;
    rig->given_serial = pose->serial;
    for (size_t index = 0; index < rig->moving_nodes.count; index++) {
        brume_model_node *node = &rig->moving_nodes.items[index].node;
        if (node->marks & BRUME_NODE_IS_MOVABLE)
            brume_model_node_place(node, &pose->joints[index]);
    }
    for (uint32_t index = 0; index < rig->layout->model->weight_count; index++)
        rig->weights[index] = pose->weights[index];
    chain_nodes(rig);
}

const brume_affine *brume_rig_model_from_node(const brume_rig *rig, uint32_t node) {
    if (brume_rig_moves_node(rig, node))
        return &rig->moving_nodes.items[rig->moving_of_node[node]].model_from_node;
    return &rig->layout->model_from_node[node];
}

static const brume_model_joint *joints_of(const brume_rig *rig, const brume_draw *draw) {
    const brume_model_data *model = rig->layout->model;
    const uint32_t skin = model->nodes[draw->node].skin;
    return skin == BRUME_NONE ? NULL : &model->joints[model->skins[skin].first_joint];
}

/* It is mirrored if the skeleton is, so that the placement's determinant gives the winding. */
static brume_affine model_from_skeleton(const brume_rig *rig, const brume_model_joint *joints) {
    const brume_affine *model_from_joint = brume_rig_model_from_node(rig, joints->node);
    brume_affine anchor = brume_affine_translation(brume_affine_column(model_from_joint, 3));
    const double volume = brume_affine_determinant(model_from_joint) *
                          brume_affine_determinant(&joints->joint_from_bind);
    anchor.rows[0][0] = volume < 0 ? -1 : 1;
    return anchor;
}

brume_affine brume_rig_model_from_mesh(const brume_rig *rig, const brume_draw *draw) {
    const brume_model_data *model = rig->layout->model;
    const brume_model_joint *joints = joints_of(rig, draw);
    brume_affine result;
    if (joints) {
        result = model_from_skeleton(rig, joints);
        if (draw->instance_matrix != BRUME_NONE)
            result = brume_affine_multiply(&model->matrices[draw->instance_matrix], &result);
        return result;
    }
    result = *brume_rig_model_from_node(rig, draw->node);
    if (draw->instance_matrix != BRUME_NONE)
        result = brume_affine_multiply(&result, &model->matrices[draw->instance_matrix]);
    const brume_dvec3 origin = brume_affine_point(&result, model->meshes[draw->mesh].data.origin);
    for (int row = 0; row < 3; row++)
        result.rows[row][3] = origin.raw[row];
    return result;
}

static float finite_float(double value) {
    return isfinite((float)value) ? (float)value : 0;
}

void brume_rig_deform(const brume_rig *rig, const brume_draw *draw, float *block) {
    const brume_model_data *model = rig->layout->model;
    const brume_mesh_data *mesh = &model->meshes[draw->mesh].data;
    const brume_model_joint *joints = joints_of(rig, draw);
    brume_affine mesh_from_model = brume_affine_identity();
    if (joints) {
        const brume_affine anchor = model_from_skeleton(rig, joints);
        brume_affine_invert(&anchor, &mesh_from_model);
    }
    for (uint32_t joint = 0; joint < mesh->joint_count; joint++) {
        brume_affine matrix = mesh_from_model;
        if (joints) {
            matrix =
                brume_affine_multiply(&matrix, brume_rig_model_from_node(rig, joints[joint].node));
            matrix = brume_affine_multiply(&matrix, &joints[joint].joint_from_bind);
        }
        for (int index = 0; index < BRUME_FLOATS_PER_JOINT; index++)
            *block++ = finite_float(matrix.rows[index / 4][index % 4]);
    }
    for (uint32_t morph = 0; morph < mesh->morph_count; morph++)
        *block++ = finite_float(rig->weights[model->nodes[draw->node].first_weight + morph]);
}
