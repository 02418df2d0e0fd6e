/* What the parts of the Assimp reader share. They copy all that they keep from the scene. */
#pragma once

#include "import/model/import.h"

#include <assimp/scene.h>

typedef struct brume_assimp {
    brume_import *import;
    const struct aiScene *scene;
    bool is_fbx;
    brume_dvec3 origin;    /* of the scene's positions, in the model */
    json_t *nodes_by_name; /* indices in the model; the first of each name */
    json_t *images_by_path;
    json_t *meshes_by_parts;
    uint32_t *materials; /* two for each of the scene's: without and with vertex colours */
} brume_assimp;

/* In UTF-8, which older files are not. It lasts as long as the import. */
const char *brume_assimp_name(brume_assimp *reader, const struct aiString *name);
/* BRUME_NONE if there is none. */
uint32_t brume_assimp_find_node(const brume_assimp *reader, const char *name, size_t length);
brume_affine brume_assimp_affine(const struct aiMatrix4x4 *matrix);

/* The model's material for a part. Vertex colours count only where there is no colour texture. */
uint32_t brume_assimp_use_material(brume_assimp *reader, const struct aiMesh *part,
                                   bool *uses_vertex_colors);
/* Gives the model's node the source's meshes, as one, with their skin and morph weights. */
bool brume_assimp_attach_mesh(brume_assimp *reader, const struct aiNode *source, uint32_t node,
                              brume_error *error);
bool brume_assimp_add_animations(brume_assimp *reader, brume_error *error);
