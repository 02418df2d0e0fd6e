/* Brume reads more than glTF allows, so keys are put right on their way out. */
#include "export/gltf/animations.h"

#include "world/transform.h"

#include <math.h>

/* Times must start at 0 or later and always rise, so a jump is spread over this long. */
#define JUMP_SECONDS 1e-6f

static uint32_t add_times(brume_glb *glb, const float *source, uint32_t count) {
    float *times = brume_duplicate(source, count, sizeof *times);
    times[0] = fmaxf(times[0], 0);
    for (uint32_t key = 1; key < count; key++)
        if (times[key] <= times[key - 1])
            times[key] = fmaxf(times[key - 1] + JUMP_SECONDS, nextafterf(times[key - 1], INFINITY));
    const uint32_t accessor = brume_glb_add_accessor(
        glb, (brume_glb_array){.items = times, .count = count, .width = 1, .has_bounds = true});
    free(times);
    return accessor;
}

static void normalize_key(float *key) {
    double rotation[4] = {key[0], key[1], key[2], key[3]};
    brume_quaternion_normalize(rotation);
    for (int index = 0; index < 4; index++)
        key[index] = (float)rotation[index];
}

static uint32_t add_values(brume_glb *glb, const float *source,
                           const brume_model_channel *channel) {
    const size_t per_key = channel->interpolation == BRUME_INTERPOLATION_CUBIC ? 3 : 1;
    const size_t float_count = per_key * channel->key_count * channel->width;
    float *values = brume_duplicate(source, float_count, sizeof *values);
    for (size_t key = 0; channel->path == BRUME_CHANNEL_ROTATION && key < channel->key_count; key++)
        normalize_key(&values[4 * (per_key * key + per_key / 2)]);
    const uint32_t width = channel->path == BRUME_CHANNEL_WEIGHTS ? 1 : channel->width;
    const uint32_t accessor = brume_glb_add_accessor(
        glb, (brume_glb_array){.items = values, .count = float_count / width, .width = width});
    free(values);
    return accessor;
}

static json_t *write_sampler(const brume_glb_nodes *nodes, brume_model_channel channel) {
    static const char *const names[] = {[BRUME_INTERPOLATION_STEP] = "STEP",
                                        [BRUME_INTERPOLATION_LINEAR] = "LINEAR",
                                        [BRUME_INTERPOLATION_CUBIC] = "CUBICSPLINE"};
    if (channel.interpolation == BRUME_INTERPOLATION_CUBIC && channel.key_count == 1) {
        channel.interpolation = BRUME_INTERPOLATION_STEP;
        channel.first_value += channel.width;
    }
    const float *floats = nodes->model->key_floats;
    const uint32_t input = add_times(nodes->glb, floats + channel.first_time, channel.key_count);
    const uint32_t output = add_values(nodes->glb, floats + channel.first_value, &channel);
    return json_pack("{s:i s:i s:s}", "input", input, "output", output, "interpolation",
                     names[channel.interpolation]);
}

static void add_channel(const brume_glb_nodes *nodes, json_t *animation,
                        const brume_model_channel *channel, const uint32_t *targets, size_t count) {
    static const char *const paths[] = {[BRUME_CHANNEL_TRANSLATION] = "translation",
                                        [BRUME_CHANNEL_ROTATION] = "rotation",
                                        [BRUME_CHANNEL_SCALE] = "scale",
                                        [BRUME_CHANNEL_WEIGHTS] = "weights"};
    if (count == 0)
        return;
    const uint32_t sampler =
        brume_glb_append(animation, "samplers", write_sampler(nodes, *channel));
    for (size_t index = 0; index < count; index++)
        brume_glb_append(animation, "channels",
                         json_pack("{s:i s:{s:i s:s}}", "sampler", sampler, "target", "node",
                                   targets[index], "path", paths[channel->path]));
}

/* Of the channels that drive one property, only the last has any effect. */
static json_t *write_animation(brume_glb_nodes *nodes, const brume_model_animation *source,
                               const brume_indices *morphers) {
    json_t *animation = json_object();
    brume_serials driven = {0};
    for (uint32_t index = source->channel_count; index-- > 0;) {
        const brume_model_channel *channel = &nodes->model->channels[source->first_channel + index];
        const uint32_t driven_count = driven.count;
        if (brume_serials_index(&driven, (uint64_t)(channel->path + 1) << 32 | channel->node) <
            driven_count)
            continue;
        if (channel->path == BRUME_CHANNEL_WEIGHTS)
            add_channel(nodes, animation, channel, morphers[channel->node].items,
                        morphers[channel->node].count);
        else
            add_channel(nodes, animation, channel,
                        &(uint32_t){brume_glb_keep_node(nodes, channel->node)}, 1);
    }
    brume_serials_clear(&driven);
    return animation;
}

void brume_glb_add_animations(brume_glb_nodes *nodes, const brume_indices *morphers) {
    const brume_model_data *model = nodes->model;
    for (uint32_t index = 0; index < model->animation_count; index++) {
        json_t *animation = write_animation(nodes, &model->animations[index], morphers);
        if (json_object_size(animation) == 0) {
            json_decref(animation);
            continue;
        }
        brume_glb_set_name(animation, model->text + model->animation_names[index]);
        brume_glb_append(nodes->glb->root, "animations", animation);
    }
}
