/* Assimp makes a mesh for each material. Those of one node become the parts of one mesh. */
#include "import/assimp/scene.h"
#include "import/model/influences.h"

#include <math.h>

static const float *copy_vectors(brume_import *import, const struct aiVector3D *vectors,
                                 size_t count) {
    return vectors ? brume_import_keep(import, brume_duplicate(vectors, count, sizeof *vectors))
                   : NULL;
}

/* These formats count v from the bottom of a picture. */
static const float *read_uvs(brume_import *import, const struct aiMesh *source, int set) {
    const struct aiVector3D *given = source->mTextureCoords[set];
    if (!given)
        return NULL;
    brume_vec2 *uvs = brume_import_allocate(import, source->mNumVertices, sizeof *uvs);
    for (size_t i = 0; i < source->mNumVertices; i++)
        uvs[i] = (brume_vec2){{given[i].x, 1 - given[i].y}};
    return (const float *)uvs;
}

static float linear_from_srgb(float value) {
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

static const float *read_colors(brume_import *import, const struct aiMesh *source) {
    const struct aiColor4D *given = source->mColors[0];
    brume_vec4 *colors = brume_import_allocate(import, source->mNumVertices, sizeof *colors);
    for (size_t i = 0; i < source->mNumVertices; i++)
        colors[i] = (brume_vec4){{linear_from_srgb(given[i].r), linear_from_srgb(given[i].g),
                                  linear_from_srgb(given[i].b), 1}};
    return (const float *)colors;
}

static bool read_triangles(brume_import *import, const struct aiMesh *source,
                           brume_part_source *part, brume_error *error) {
    uint32_t *indices = brume_import_allocate(import, source->mNumFaces, 3 * sizeof *indices);
    part->indices = indices;
    import->has_points_or_lines |= source->mNumFaces == 0 && source->mNumVertices > 0;
    for (size_t i = 0; i < source->mNumFaces; i++) {
        const struct aiFace *face = &source->mFaces[i];
        import->has_points_or_lines |= face->mNumIndices != 3;
        if (face->mNumIndices != 3)
            continue;
        for (int corner = 0; corner < 3; corner++) {
            if (face->mIndices[corner] >= source->mNumVertices)
                return brume_fail(error, BRUME_ERROR_CORRUPT,
                                  "index %u is out of range of %u vertices", face->mIndices[corner],
                                  source->mNumVertices);
            *indices++ = face->mIndices[corner];
        }
        part->triangle_count++;
    }
    return true;
}

static const float *offsets_between(brume_import *import, const struct aiVector3D *from,
                                    const struct aiVector3D *to, size_t count) {
    if (!from || !to)
        return NULL;
    brume_vec3 *offsets = brume_import_allocate(import, count, sizeof *offsets);
    for (size_t i = 0; i < count; i++)
        offsets[i] = (brume_vec3){{to[i].x - from[i].x, to[i].y - from[i].y, to[i].z - from[i].z}};
    return (const float *)offsets;
}

static const brume_morph_source *read_morphs(brume_import *import, const struct aiMesh *source,
                                             uint32_t morph_count) {
    if (source->mNumAnimMeshes == 0)
        return NULL;
    brume_morph_source *morphs = brume_import_allocate(import, morph_count, sizeof *morphs);
    for (uint32_t i = 0; i < source->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *target = source->mAnimMeshes[i];
        const size_t count = source->mNumVertices;
        if (target->mNumVertices != count)
            continue;
        morphs[i].positions = offsets_between(import, source->mVertices, target->mVertices, count);
        morphs[i].normals = offsets_between(import, source->mNormals, target->mNormals, count);
    }
    return morphs;
}

/* Appends the part's bones to the joints of the skin that starts at `first_joint`. */
static bool read_bones(brume_assimp *reader, const struct aiMesh *source, size_t first_joint,
                       brume_part_source *part, brume_error *error) {
    if (source->mNumBones == 0)
        return true;
    brume_model_source *model = &reader->import->model;
    const brume_influences influences =
        brume_influences_attach(reader->import, part, source->mNumBones);
    for (uint32_t i = 0; i < source->mNumBones; i++) {
        const struct aiBone *bone = source->mBones[i];
        const size_t place = model->joints.count - first_joint;
        const brume_model_joint joint = {
            .joint_from_bind = brume_assimp_affine(&bone->mOffsetMatrix),
            .node = brume_assimp_find_node(reader, bone->mName.data, bone->mName.length)};
        if (place > UINT16_MAX)
            return brume_fail(error, BRUME_ERROR_LIMIT, "it has more than %d bones",
                              UINT16_MAX + 1);
        if (joint.node == BRUME_NONE || !brume_affine_is_finite(&joint.joint_from_bind))
            return brume_fail(error, BRUME_ERROR_CORRUPT,
                              "bone \"%s\" has no node, or no finite bind pose",
                              brume_assimp_name(reader, &bone->mName));
        brume_array_push(&model->joints, joint);
        for (size_t k = 0; k < bone->mNumWeights; k++)
            if (bone->mWeights[k].mVertexId < source->mNumVertices)
                brume_influences_add(&influences, bone->mWeights[k].mVertexId, (uint16_t)place,
                                     bone->mWeights[k].mWeight);
    }
    return true;
}

static void read_vertices(brume_assimp *reader, const struct aiMesh *source, uint32_t morph_count,
                          brume_part_source *part) {
    brume_import *import = reader->import;
    bool uses_colors;
    const uint32_t material = brume_assimp_use_material(reader, source, &uses_colors);
    brume_array_push(&import->model.part_materials, material);
    part->vertex_count = source->mNumVertices;
    part->positions = copy_vectors(import, source->mVertices, source->mNumVertices);
    part->normals = copy_vectors(import, source->mNormals, source->mNumVertices);
    part->uvs[0] = read_uvs(import, source, 0);
    part->uvs[1] = read_uvs(import, source, 1);
    part->colors = uses_colors ? read_colors(import, source) : NULL;
    part->morphs = read_morphs(import, source, morph_count);
}

static const char *label_of(brume_assimp *reader, const struct aiNode *source) {
    return source->mName.length ? brume_assimp_name(reader, &source->mName) : "the mesh";
}

static bool add_mesh(brume_assimp *reader, const struct aiNode *source, brume_model_node *node,
                     brume_error *error) {
    brume_import *import = reader->import;
    brume_model_source *model = &import->model;
    brume_part_source *parts = brume_import_allocate(import, source->mNumMeshes, sizeof *parts);
    brume_mesh_source mesh = {.parts = parts};
    for (uint32_t i = 0; i < source->mNumMeshes; i++)
        mesh.morph_count =
            BRUME_MAX(mesh.morph_count, reader->scene->mMeshes[source->mMeshes[i]]->mNumAnimMeshes);
    const size_t first_joint = model->joints.count;
    for (uint32_t i = 0; i < source->mNumMeshes; i++) {
        const struct aiMesh *given = reader->scene->mMeshes[source->mMeshes[i]];
        brume_part_source *part = &parts[mesh.part_count];
        if (!read_triangles(import, given, part, error))
            return false;
        if (part->triangle_count == 0)
            continue;
        read_vertices(reader, given, mesh.morph_count, part);
        if (!read_bones(reader, given, first_joint, part, error))
            return false;
        mesh.part_count++;
    }
    if (mesh.part_count > 0)
        node->mesh = brume_import_add_mesh(import, label_of(reader, source), mesh);
    if (model->joints.count > first_joint) {
        node->skin = model->skins.count;
        brume_array_push(&model->skins,
                         (brume_model_skin){first_joint, model->joints.count - first_joint});
    }
    return true;
}

bool brume_assimp_attach_mesh(brume_assimp *reader, const struct aiNode *source, uint32_t node,
                              brume_error *error) {
    if (source->mNumMeshes == 0)
        return true;
    brume_model_node *nodes = reader->import->model.nodes.items;
    const char *parts = (const char *)source->mMeshes;
    const size_t parts_bytes = source->mNumMeshes * sizeof *source->mMeshes;
    const json_t *twin = json_object_getn(reader->meshes_by_parts, parts, parts_bytes);
    if (twin) {
        nodes[node].mesh = nodes[json_integer_value(twin)].mesh;
        nodes[node].skin = nodes[json_integer_value(twin)].skin;
    } else if (add_mesh(reader, source, &nodes[node], error)) {
        json_object_setn_new_nocheck(reader->meshes_by_parts, parts, parts_bytes,
                                     json_integer(node));
    } else {
        return brume_fail_within(error, "%s", label_of(reader, source));
    }
    return brume_import_add_weights(reader->import, &nodes[node], error);
}
