#include "import/model/import.h"

#include "base/file.h"
#include "import/model/meshes.h"
#include "import/model/textures.h"

#include <cglm/quat.h>
#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

bool brume_import_finish(brume_import *import, brume_error *error) {
    if (!brume_import_encode_meshes(import, error))
        return false;
    if (import->has_points_or_lines)
        brume_log_print(import->job->log, BRUME_LOG_WARNING,
                        "points and lines are skipped; only triangles are drawn");
    brume_import_encode_textures(import);
    return true;
}

void brume_import_free(brume_import *import) {
    brume_model_source_free(&import->model);
    for (size_t i = 0; i < import->allocations.count; i++)
        free(import->allocations.items[i]);
    free(import->allocations.items);
    free(import->meshes.items);
    free(import->images.items);
    free(import->textures.items);
}

void *brume_import_keep(brume_import *import, void *allocation) {
    brume_array_push(&import->allocations, allocation);
    return allocation;
}

void *brume_import_allocate(brume_import *import, size_t count, size_t item_bytes) {
    return brume_import_keep(import, brume_allocate(count, item_bytes));
}

bool brume_import_read(brume_import *import, const char *relative_path, brume_bytes *bytes,
                       brume_error *error) {
    import->job->depend(import->job->user, relative_path);
    char *path = brume_path_beside(import->job->paths[0], relative_path);
    brume_writer contents = {0};
    /* Warnings are stored, so the common ones must not hold the folder that the model was in. */
    const bool succeeded =
        access(path, R_OK) == 0
            ? brume_file_read(path, BRUME_IMPORT_MAX_FILE_BYTES, &contents, error)
            : brume_fail(error, BRUME_ERROR_FILE, "%s",
                         errno == ENOENT ? "the file is missing" : strerror(errno));
    free(path);
    *bytes = (brume_bytes){brume_import_keep(import, contents.items), contents.count};
    return succeeded;
}

char *brume_import_path(brume_import *import, const char *path) {
    char *copy = brume_import_keep(import, brume_format("%s", path));
    for (char *slash = strchr(copy, '\\'); slash; slash = strchr(slash, '\\'))
        *slash = '/';
    return copy;
}

uint32_t brume_import_add_node(brume_import *import, const char *name, brume_model_node node) {
    brume_model_source *model = &import->model;
    brume_array_push(&model->nodes, node);
    brume_array_push(&model->node_names, brume_model_source_name(model, name));
    return model->nodes.count - 1;
}

uint32_t brume_import_add_mesh(brume_import *import, const char *label, brume_mesh_source source) {
    brume_array_push(&import->meshes, (brume_import_mesh){source, label});
    return import->meshes.count - 1;
}

bool brume_import_add_weights(brume_import *import, brume_model_node *node, brume_error *error) {
    brume_model_source *model = &import->model;
    const uint32_t count =
        node->mesh == BRUME_NONE ? 0 : import->meshes.items[node->mesh].source.morph_count;
    if (model->weights.count + count > BRUME_IMPORT_MAX_ITEMS)
        return brume_fail(error, BRUME_ERROR_LIMIT,
                          "the nodes have more than the limit of %d morph weights",
                          BRUME_IMPORT_MAX_ITEMS);
    node->first_weight = count ? model->weights.count : BRUME_NONE;
    for (uint32_t i = 0; i < count; i++)
        brume_array_push(&model->weights, 0);
    return true;
}

uint32_t brume_import_add_key_floats(brume_import *import, const float *floats, size_t count) {
    brume_model_source *model = &import->model;
    const size_t first = model->key_floats.count;
    brume_array_reserve(&model->key_floats, first + count);
    memcpy(model->key_floats.items + first, floats, count * sizeof *floats);
    model->key_floats.count += count;
    return first;
}

void brume_import_add_animation(brume_import *import, const char *name, uint32_t first_channel) {
    brume_model_source *model = &import->model;
    brume_model_animation animation = {.first_channel = first_channel,
                                       .channel_count = model->channels.count - first_channel};
    for (uint32_t i = 0; i < animation.channel_count; i++) {
        const brume_model_channel *channel = &model->channels.items[first_channel + i];
        const float *times = model->key_floats.items + channel->first_time;
        const float start = times[0], end = times[channel->key_count - 1];
        animation.start_seconds = i ? fminf(animation.start_seconds, start) : start;
        animation.end_seconds = i ? fmaxf(animation.end_seconds, end) : end;
    }
    brume_array_push(&model->animations, animation);
    brume_array_push(&model->animation_names, brume_model_source_name(model, name));
}

void brume_import_set_matrix(brume_import *import, brume_model_node *node,
                             const brume_affine *parent_from_node) {
    bool only_moves = true;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            only_moves &= parent_from_node->rows[row][column] == (row == column);
    if (only_moves) {
        node->translation = brume_affine_column(parent_from_node, 3);
    } else {
        node->matrix = import->model.matrices.count;
        brume_array_push(&import->model.matrices, *parent_from_node);
    }
}

void brume_import_make_animatable(brume_import *import, uint32_t node) {
    brume_model_node *pose = &import->model.nodes.items[node];
    if (pose->matrix == BRUME_NONE)
        return;
    const brume_affine *matrix = &import->model.matrices.items[pose->matrix];
    const bool is_mirrored = brume_affine_determinant(matrix) < 0;
    mat3 axes;
    for (int axis = 0; axis < 3; axis++) {
        const double sign = axis == 0 && is_mirrored ? -1 : 1;
        const brume_dvec3 column = brume_affine_column(matrix, axis);
        pose->scale.raw[axis] = sign * brume_dvec3_length(column);
        for (int row = 0; row < 3; row++)
            axes[axis][row] = (float)(sign * brume_dvec3_normalize(column).raw[row]);
    }
    versor rotation;
    glm_mat3_quat(axes, rotation);
    for (int i = 0; i < 4; i++)
        pose->rotation[i] = rotation[i];
    brume_import_normalize_rotation(pose->rotation);
    pose->translation = brume_affine_column(matrix, 3);
    pose->matrix = BRUME_NONE;
}

void brume_import_normalize_rotation(double rotation[4]) {
    const double length = hypot(hypot(rotation[0], rotation[1]), hypot(rotation[2], rotation[3]));
    for (int i = 0; i < 4; i++)
        rotation[i] = isnormal(length) ? rotation[i] / length : i == 3;
}
