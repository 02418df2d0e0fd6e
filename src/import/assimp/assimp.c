/* The hierarchy, and the units and axes above it. */
#include "import/assimp/assimp.h"

#include "base/file.h"
#include "import/assimp/files.h"
#include "import/assimp/scene.h"
#include "import/assimp/screening.h"

#include <assimp/cimport.h>
#include <string.h>

typedef struct placed_node {
    const struct aiNode *source;
    uint32_t parent;
} placed_node;

typedef BRUME_ARRAY(placed_node) node_list;

bool brume_assimp_reads(const char *path) {
    return brume_path_has_extension(path, ".obj") || brume_path_has_extension(path, ".fbx") ||
           brume_path_has_extension(path, ".ply") || brume_path_has_extension(path, ".stl");
}

const char *brume_assimp_name(brume_assimp *reader, const struct aiString *name) {
    char *text = brume_import_keep(reader->import, brume_format("%s", name->data));
    json_t *checked = json_string(text);
    for (char *letter = text; !checked && *letter; letter++)
        if (*letter & 0x80)
            *letter = '_';
    json_decref(checked);
    return text;
}

uint32_t brume_assimp_find_node(const brume_assimp *reader, const char *name, size_t length) {
    const json_t *index = json_object_getn(reader->nodes_by_name, name, length);
    return index ? (uint32_t)json_integer_value(index) : BRUME_NONE;
}

brume_affine brume_assimp_affine(const struct aiMatrix4x4 *matrix) {
    return (brume_affine){{{matrix->a1, matrix->a2, matrix->a3, matrix->a4},
                           {matrix->b1, matrix->b2, matrix->b3, matrix->b4},
                           {matrix->c1, matrix->c2, matrix->c3, matrix->c4}}};
}

static double read_setting(const struct aiScene *scene, const char *key, double fallback) {
    const struct aiMetadata *settings = scene->mMetaData;
    for (uint32_t i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, key) != 0)
            continue;
        if (entry->mType == AI_INT32)
            return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT)
            return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE)
            return *(const double *)entry->mData;
    }
    return fallback;
}

/* An FBX file gives its unit in centimetres and says which of its axes point right, up and front.
 * Only some versions of Assimp put that in the root, so this replaces the root's transform. */
static brume_affine model_from_fbx(const struct aiScene *scene) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const double metres = read_setting(scene, "UnitScaleFactor", 1) / 100;
    brume_affine affine = {0};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            if (read_setting(scene, keys[row][0], row) == column)
                affine.rows[row][column] =
                    read_setting(scene, keys[row][1], 1) < 0 ? -metres : metres;
    return brume_affine_determinant(&affine) != 0 ? affine : brume_affine_identity();
}

static bool add_node(brume_assimp *reader, placed_node placed, brume_error *error) {
    const struct aiString *name = &placed.source->mName;
    const brume_affine transform = placed.parent != BRUME_NONE
                                       ? brume_assimp_affine(&placed.source->mTransformation)
                                   : reader->is_fbx ? model_from_fbx(reader->scene)
                                                    : brume_affine_translation(reader->origin);
    if (!brume_affine_is_finite(&transform))
        return brume_fail(error, BRUME_ERROR_CORRUPT, "node \"%s\": its transform is not finite",
                          brume_assimp_name(reader, name));
    brume_model_node node = brume_model_node_default();
    node.parent = placed.parent;
    brume_import_set_matrix(reader->import, &node, &transform);
    const uint32_t index =
        brume_import_add_node(reader->import, brume_assimp_name(reader, name), node);
    if (brume_assimp_find_node(reader, name->data, name->length) == BRUME_NONE)
        json_object_setn_new_nocheck(reader->nodes_by_name, name->data, name->length,
                                     json_integer(index));
    return true;
}

/* Meshes come after all nodes, since a bone may be anywhere in the hierarchy. */
static bool add_nodes(brume_assimp *reader, brume_error *error) {
    node_list stack = {0}, added = {0};
    brume_array_push(&stack, (placed_node){reader->scene->mRootNode, BRUME_NONE});
    bool succeeded = true;
    while (succeeded && stack.count > 0) {
        const placed_node next = stack.items[--stack.count];
        succeeded = add_node(reader, next, error);
        for (uint32_t i = next.source->mNumChildren; i-- > 0;)
            brume_array_push(&stack, (placed_node){next.source->mChildren[i], added.count});
        brume_array_push(&added, next);
    }
    for (size_t i = 0; succeeded && i < added.count; i++)
        succeeded = brume_assimp_attach_mesh(reader, added.items[i].source, i, error);
    free(stack.items);
    free(added.items);
    return succeeded;
}

/* Assimp skips the lines that it does not know, so any text at all is an empty OBJ to it. */
static bool check_for_triangles(const brume_import *import, brume_error *error) {
    return import->meshes.count > 0 ||
           brume_fail(error, BRUME_ERROR_UNSUPPORTED, "it has no triangles%s",
                      import->has_points_or_lines ? ", only points or lines" : "");
}

bool brume_assimp_import(brume_import *import, brume_bytes file, brume_error *error) {
    brume_dvec3 origin;
    if (!brume_assimp_screen(import, &file, &origin, error))
        return false;
    const struct aiScene *scene = brume_assimp_parse(import, file, error);
    if (!scene)
        return false;
    const size_t material_count = (size_t)2 * scene->mNumMaterials;
    brume_assimp reader = {
        .import = import,
        .scene = scene,
        .is_fbx = brume_path_has_extension(import->job->paths[0], ".fbx"),
        .origin = origin,
        .nodes_by_name = json_object(),
        .images_by_path = json_object(),
        .meshes_by_parts = json_object(),
        .materials = brume_import_allocate(import, material_count, sizeof(uint32_t)),
    };
    memset(reader.materials, 0xff, material_count * sizeof(uint32_t));
    const bool succeeded = (!scene->mRootNode || add_nodes(&reader, error)) &&
                           check_for_triangles(import, error) &&
                           brume_assimp_add_animations(&reader, error);
    json_decref(reader.nodes_by_name);
    json_decref(reader.images_by_path);
    json_decref(reader.meshes_by_parts);
    aiReleaseImport(scene);
    return succeeded;
}
