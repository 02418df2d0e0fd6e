#include "import/model/meshes.h"

#include "base/jobs.h"
#include "import/model/progress.h"

#include <string.h>

typedef struct mesh_work {
    brume_import *import;
    brume_shared_progress progress;
    brume_error **errors; /* null for each mesh that was encoded */
} mesh_work;

static size_t mesh_cost(const brume_mesh_source *mesh) {
    size_t cost = 1;
    for (uint32_t i = 0; i < mesh->part_count; i++)
        cost += mesh->parts[i].triangle_count;
    return cost;
}

static const void *gather(brume_import *scratch, const brume_part_source *part, const void *values,
                          size_t value_bytes) {
    if (!values)
        return NULL;
    const size_t count = (size_t)3 * part->triangle_count;
    uint8_t *gathered = brume_import_allocate(scratch, count, value_bytes);
    for (size_t i = 0; i < count; i++)
        memcpy(gathered + i * value_bytes, (const uint8_t *)values + part->indices[i] * value_bytes,
               value_bytes);
    return gathered;
}

/* Some exporters give thousands of parts one pool of vertices. Handing each part only its own
 * corners keeps the work in proportion to the triangles. */
static void leave_vertex_pool(brume_import *scratch, brume_part_source *part,
                              uint32_t morph_count) {
    part->positions = gather(scratch, part, part->positions, sizeof(brume_vec3));
    part->normals = gather(scratch, part, part->normals, sizeof(brume_vec3));
    part->tangents = gather(scratch, part, part->tangents, sizeof(brume_vec4));
    part->uvs[0] = gather(scratch, part, part->uvs[0], sizeof(brume_vec2));
    part->uvs[1] = gather(scratch, part, part->uvs[1], sizeof(brume_vec2));
    part->colors = gather(scratch, part, part->colors, sizeof(brume_vec4));
    part->joints = gather(scratch, part, part->joints, part->influence_count * sizeof(uint16_t));
    part->weights = gather(scratch, part, part->weights, part->influence_count * sizeof(float));
    if (part->morphs) {
        brume_morph_source *morphs = brume_import_allocate(scratch, morph_count, sizeof *morphs);
        for (uint32_t i = 0; i < morph_count; i++)
            morphs[i] = (brume_morph_source){
                gather(scratch, part, part->morphs[i].positions, sizeof(brume_vec3)),
                gather(scratch, part, part->morphs[i].normals, sizeof(brume_vec3)),
                gather(scratch, part, part->morphs[i].tangents, sizeof(brume_vec3)),
            };
        part->morphs = morphs;
    }
    part->vertex_count = 3 * part->triangle_count;
    part->indices = NULL;
}

static void encode_mesh(void *user, size_t index) {
    mesh_work *work = user;
    const brume_import_mesh *mesh = &work->import->meshes.items[index];
    brume_import scratch = {0};
    brume_mesh_source source = mesh->source;
    brume_part_source *parts = brume_duplicate(source.parts, source.part_count, sizeof *parts);
    source.parts = brume_import_keep(&scratch, parts);
    for (uint32_t i = 0; i < source.part_count; i++)
        if (parts[i].indices && parts[i].triangle_count < parts[i].vertex_count / 3)
            leave_vertex_pool(&scratch, &parts[i], source.morph_count);
    brume_error error;
    if (!brume_mesh_encode(&source, &work->import->model.meshes.items[index], &error)) {
        brume_error_prefix(&error, "%s", mesh->label);
        work->errors[index] = brume_duplicate(&error, 1, sizeof error);
    }
    brume_shared_progress_add(&work->progress, mesh_cost(&source));
    brume_import_free(&scratch);
}

static bool count_joints(const brume_model_source *model, uint32_t *joint_counts,
                         brume_error *error) {
    for (size_t i = 0; i < model->meshes.count; i++) {
        brume_reader reader = {.bytes = brume_writer_bytes(&model->meshes.items[i])};
        brume_mesh_data mesh;
        if (!brume_mesh_decode(&reader, &mesh, error))
            return false;
        joint_counts[i] = mesh.joint_count;
    }
    return true;
}

static bool match_skins(brume_import *import, brume_error *error) {
    brume_model_source *model = &import->model;
    uint32_t *joint_counts = brume_import_allocate(import, model->meshes.count, sizeof(uint32_t));
    if (!count_joints(model, joint_counts, error))
        return false;
    for (size_t i = 0; i < model->nodes.count; i++) {
        brume_model_node *node = &model->nodes.items[i];
        if (node->skin == BRUME_NONE)
            continue;
        const uint32_t used = joint_counts[node->mesh];
        const uint32_t present = model->skins.items[node->skin].joint_count;
        if (used > present)
            return brume_fail(error, BRUME_ERROR_CORRUPT,
                              "%s: joint %u is out of range; its skin has %u",
                              import->meshes.items[node->mesh].label, used - 1, present);
        if (used == 0)
            node->skin = BRUME_NONE;
    }
    return true;
}

bool brume_import_encode_meshes(brume_import *import, brume_error *error) {
    const size_t count = import->meshes.count;
    size_t total_cost = 0;
    for (size_t i = 0; i < count; i++) {
        total_cost += mesh_cost(&import->meshes.items[i].source);
        brume_array_push(&import->model.meshes, (brume_writer){0});
    }
    mesh_work work = {
        .import = import,
        .progress = BRUME_SHARED_PROGRESS(import->job->log, "meshes", total_cost),
        .errors = brume_import_allocate(import, count, sizeof *work.errors),
    };
    brume_parallel_for(count, encode_mesh, &work);
    bool succeeded = true;
    for (size_t i = 0; i < count; i++) {
        if (work.errors[i] && succeeded) {
            *error = *work.errors[i];
            succeeded = false;
        }
        free(work.errors[i]);
    }
    return succeeded && (import->model.skins.count == 0 || match_skins(import, error));
}
