#include "import/gltf/animations.h"

#include "import/gltf/accessors.h"

#include <string.h>

/* Stores an accessor once, however many channels use it. Gives the number of its floats. */
static size_t use_keys(brume_gltf_item sampler, const char *key, uint32_t width, uint32_t *first) {
    brume_import *import = sampler.gltf->import;
    const brume_gltf_item accessor = brume_gltf_follow(sampler, key, BRUME_GLTF_ACCESSORS);
    const brume_gltf_values floats = brume_gltf_read_finite(accessor, width);
    if (!brume_gltf_require(sampler, key))
        return 0;
    const size_t count = floats.count * width;
    brume_gltf_memo *memo = brume_gltf_memo_of(accessor);
    if (!memo->is_known) {
        if (!brume_gltf_within_limit(sampler, "numbers in its keys",
                                     import->model.key_floats.count + count,
                                     BRUME_IMPORT_MAX_KEY_FLOATS))
            return 0;
        memo->index = brume_import_add_key_floats(import, floats.values, count);
        memo->is_known = true;
    }
    *first = memo->index;
    return count;
}

static bool read_sampler(brume_gltf_item sampler, brume_model_channel *channel) {
    static const char *const names[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    static const brume_interpolation interpolations[] = {
        BRUME_INTERPOLATION_LINEAR, BRUME_INTERPOLATION_STEP, BRUME_INTERPOLATION_CUBIC};
    channel->interpolation = interpolations[brume_gltf_choice(sampler, "interpolation", names)];
    channel->key_count = use_keys(sampler, "input", 1, &channel->first_time);
    const uint32_t accessor_width = channel->path == BRUME_CHANNEL_WEIGHTS ? 1 : channel->width;
    const size_t found = use_keys(sampler, "output", accessor_width, &channel->first_value);
    if (sampler.gltf->failed)
        return false;
    const size_t needed = (size_t)channel->key_count * channel->width *
                          (channel->interpolation == BRUME_INTERPOLATION_CUBIC ? 3 : 1);
    if (found != needed)
        return brume_gltf_fail(sampler, "a sampler has %zu output numbers where its keys need %zu",
                               found, needed);
    const float *times = sampler.gltf->import->model.key_floats.items + channel->first_time;
    for (uint32_t i = 1; i < channel->key_count; i++)
        if (times[i] < times[i - 1])
            return brume_gltf_fail(sampler, "a sampler's times go backwards at key %u", i);
    return channel->key_count > 0;
}

/* False if there is nothing in the scene to animate, as with targets that extensions define. */
static bool read_target(brume_gltf_item target, brume_model_channel *channel) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights", NULL};
    brume_import *import = target.gltf->import;
    const brume_gltf_item node = brume_gltf_follow(target, "node", BRUME_GLTF_NODES);
    if (!node.json || !brume_gltf_memo_of(node)->is_known || !brume_gltf_require(target, "path"))
        return false;
    const char *path = brume_gltf_string(target, "path");
    while (path && paths[channel->path] && strcmp(path, paths[channel->path]) != 0)
        channel->path++;
    if (!path || !paths[channel->path])
        return false;
    channel->node = brume_gltf_memo_of(node)->index;
    if (channel->path == BRUME_CHANNEL_WEIGHTS) {
        const uint32_t mesh = import->model.nodes.items[channel->node].mesh;
        channel->width = mesh == BRUME_NONE ? 0 : import->meshes.items[mesh].source.morph_count;
    } else {
        /* The specification forbids a matrix here, but exporters write them. */
        brume_import_make_animatable(import, channel->node);
        channel->width = channel->path == BRUME_CHANNEL_ROTATION ? 4 : 3;
    }
    return channel->width > 0;
}

static void add_animation(brume_gltf_item animation) {
    brume_import *import = animation.gltf->import;
    const uint32_t first_channel = import->model.channels.count;
    for (size_t i = 0; i < brume_gltf_length(animation, "channels"); i++) {
        const brume_gltf_item source = brume_gltf_element(animation, "channels", i);
        brume_model_channel channel = {0};
        if (read_target(brume_gltf_child(source, "target"), &channel) &&
            brume_gltf_require(source, "sampler") &&
            read_sampler(
                brume_gltf_element(animation, "samplers", brume_gltf_size(source, "sampler", 0)),
                &channel))
            brume_array_push(&import->model.channels, channel);
    }
    brume_import_add_animation(import, brume_gltf_string(animation, "name"), first_channel);
}

void brume_gltf_add_animations(brume_gltf *gltf) {
    for (uint32_t i = 0; i < brume_gltf_count(gltf, BRUME_GLTF_ANIMATIONS) && !gltf->failed; i++)
        add_animation(brume_gltf_entry(gltf, BRUME_GLTF_ANIMATIONS, i));
}
