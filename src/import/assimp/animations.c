/* Assimp has sampled the curves already, so every channel is linear. */
#include "import/assimp/scene.h"

#include <cglm/quat.h>
#include <math.h>
#include <string.h>

/* What Assimp documents for a file that gives none. */
#define DEFAULT_TICKS_PER_SECOND 25.0

typedef struct animation_reader {
    brume_assimp *assimp;
    double ticks_per_second;
    BRUME_ARRAY(float) times, values; /* of the channel being read */
    bool is_faulty;
} animation_reader;

/* Gives the key's value to fill in, which starts as zeros. */
static float *add_key(animation_reader *reader, double ticks, uint32_t width) {
    brume_array_push(&reader->times, (float)(ticks / reader->ticks_per_second));
    for (uint32_t i = 0; i < width; i++)
        brume_array_push(&reader->values, 0);
    return reader->values.items + reader->values.count - width;
}

static void end_channel(animation_reader *reader, uint32_t node, brume_channel_path path) {
    brume_import *import = reader->assimp->import;
    const float *times = reader->times.items, *values = reader->values.items;
    const size_t key_count = reader->times.count, value_count = reader->values.count;
    reader->times.count = reader->values.count = 0;
    for (size_t i = 0; i < key_count; i++)
        reader->is_faulty |= !isfinite(times[i]) || (i > 0 && times[i] < times[i - 1]);
    for (size_t i = 0; i < value_count; i++)
        reader->is_faulty |= !isfinite(values[i]);
    if (key_count == 0)
        return;
    brume_model_channel channel = {.node = node,
                                   .path = path,
                                   .interpolation = BRUME_INTERPOLATION_LINEAR,
                                   .width = value_count / key_count,
                                   .key_count = key_count};
    channel.first_time = brume_import_add_key_floats(import, times, key_count);
    channel.first_value = brume_import_add_key_floats(import, values, value_count);
    brume_array_push(&import->model.channels, channel);
}

static void add_vector_channel(animation_reader *reader, uint32_t node, brume_channel_path path,
                               const struct aiVectorKey *keys, size_t count) {
    for (size_t i = 0; i < count; i++)
        memcpy(add_key(reader, keys[i].mTime, 3), &keys[i].mValue, sizeof(vec3));
    end_channel(reader, node, path);
}

static void add_pose_channels(animation_reader *reader, const struct aiNodeAnim *source) {
    const uint32_t node =
        brume_assimp_find_node(reader->assimp, source->mNodeName.data, source->mNodeName.length);
    if (node == BRUME_NONE)
        return;
    brume_import_make_animatable(reader->assimp->import, node);
    add_vector_channel(reader, node, BRUME_CHANNEL_TRANSLATION, source->mPositionKeys,
                       source->mNumPositionKeys);
    add_vector_channel(reader, node, BRUME_CHANNEL_SCALE, source->mScalingKeys,
                       source->mNumScalingKeys);
    for (size_t i = 0; i < source->mNumRotationKeys; i++) {
        const struct aiQuaternion *turn = &source->mRotationKeys[i].mValue;
        glm_quat_init(add_key(reader, source->mRotationKeys[i].mTime, 4), turn->x, turn->y, turn->z,
                      turn->w);
    }
    end_channel(reader, node, BRUME_CHANNEL_ROTATION);
}

/* The name is the node's, perhaps with a star and the number of its geometry after it. */
static void add_morph_channel(animation_reader *reader, const struct aiMeshMorphAnim *source) {
    const brume_import *import = reader->assimp->import;
    const char *name = source->mName.data;
    const uint32_t node = brume_assimp_find_node(reader->assimp, name, strcspn(name, "*"));
    if (node == BRUME_NONE || import->model.nodes.items[node].first_weight == BRUME_NONE)
        return;
    const uint32_t width =
        import->meshes.items[import->model.nodes.items[node].mesh].source.morph_count;
    for (size_t i = 0; i < source->mNumKeys; i++) {
        const struct aiMeshMorphKey *key = &source->mKeys[i];
        float *weights = add_key(reader, key->mTime, width);
        /* A key lists only the targets that have a key at its time. */
        if (i > 0)
            memcpy(weights, weights - width, width * sizeof *weights);
        for (size_t k = 0; k < key->mNumValuesAndWeights; k++)
            if (key->mValues[k] < width)
                weights[key->mValues[k]] = (float)key->mWeights[k];
    }
    end_channel(reader, node, BRUME_CHANNEL_WEIGHTS);
}

bool brume_assimp_add_animations(brume_assimp *assimp, brume_error *error) {
    animation_reader reader = {.assimp = assimp};
    for (uint32_t i = 0; i < assimp->scene->mNumAnimations && !reader.is_faulty; i++) {
        const struct aiAnimation *source = assimp->scene->mAnimations[i];
        const uint32_t first_channel = assimp->import->model.channels.count;
        reader.ticks_per_second =
            source->mTicksPerSecond > 0 ? source->mTicksPerSecond : DEFAULT_TICKS_PER_SECOND;
        for (uint32_t k = 0; k < source->mNumChannels; k++)
            add_pose_channels(&reader, source->mChannels[k]);
        for (uint32_t k = 0; k < source->mNumMorphMeshChannels; k++)
            add_morph_channel(&reader, source->mMorphMeshChannels[k]);
        brume_import_add_animation(assimp->import, brume_assimp_name(assimp, &source->mName),
                                   first_channel);
    }
    free(reader.times.items);
    free(reader.values.items);
    return !reader.is_faulty ||
           brume_fail(error, BRUME_ERROR_CORRUPT,
                      "an animation has keys that are not finite, or go back in time");
}
