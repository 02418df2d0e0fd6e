/* What the readers of model files share. A reader describes the model here, and
 * brume_import_finish then encodes its meshes and textures on all cores. */
#pragma once

#include "format/model.h"
#include "store/transcoder.h"

#define BRUME_IMPORT_MAX_FILE_BYTES ((size_t)1 << 32)

enum {
    /* Nodes, instances, joints and default morph weights: of each, in a whole model. */
    BRUME_IMPORT_MAX_ITEMS = 1 << 24,
    BRUME_IMPORT_MAX_KEY_FLOATS = 1 << 29
};

typedef struct brume_import_mesh {
    brume_mesh_source source;
    const char *label;
} brume_import_mesh;

/* A picture as its file holds it. Equal ones are held once. */
typedef struct brume_import_image {
    const char *label;
    brume_bytes bytes;
    brume_hash hash;
    bool has_warned;
} brume_import_image;

/* What a texture is made of: images, or BRUME_NONE. */
typedef struct brume_texture_recipe {
    uint32_t image; /* white if there is none */
    /* Grey maps that each replace a channel. For alpha, a map's own alpha is preferred. */
    uint32_t channel_maps[4];
    uint32_t may_be_heights; /* the source does not tell bump maps from normal maps */
} brume_texture_recipe;

typedef enum brume_alpha_use {
    BRUME_ALPHA_IGNORED,
    BRUME_ALPHA_DATA,
    BRUME_ALPHA_COVERAGE,
} brume_alpha_use;

typedef struct brume_import_texture {
    brume_texture_recipe recipe;
    brume_texture_kind kind;
    brume_alpha_use alpha_use;
    float alpha_cutoff;
} brume_import_texture;

/* Starts zeroed but for `job`. What its meshes and images point to must last as long as it does. */
typedef struct brume_import {
    const brume_transcode_job *job;
    brume_model_source model;
    BRUME_ARRAY(brume_import_mesh) meshes;
    BRUME_ARRAY(brume_import_image) images;
    BRUME_ARRAY(brume_import_texture) textures;
    BRUME_ARRAY(void *) allocations;
    bool has_points_or_lines; /* they were skipped */
} brume_import;

/* Completes `import->model`. */
bool brume_import_finish(brume_import *import, brume_error *error);
void brume_import_free(brume_import *import);

/* Both give memory that is freed with the import. */
void *brume_import_keep(brume_import *import, void *allocation);
void *brume_import_allocate(brume_import *import, size_t count, size_t item_bytes);

/* Reads a file beside the model, and makes the result depend on it even if it is missing. The
 * error gives the cause alone, without a name. */
bool brume_import_read(brume_import *import, const char *relative_path, brume_bytes *bytes,
                       brume_error *error);
/* A copy of a path that may have been written on Windows, with forward slashes. */
char *brume_import_path(brume_import *import, const char *path);

/* Each gives the index of what it adds. Names may be null. */
uint32_t brume_import_add_node(brume_import *import, const char *name, brume_model_node node);
/* The caller appends a material to `model.part_materials` for each of the mesh's parts. */
uint32_t brume_import_add_mesh(brume_import *import, const char *label, brume_mesh_source source);
uint32_t brume_import_add_image(brume_import *import, const char *label, brume_bytes bytes);
/* Sets the indices of the material's textures from the recipes. */
uint32_t brume_import_add_material(brume_import *import, const char *name,
                                   brume_material_data material,
                                   const brume_texture_recipe recipes[BRUME_SLOT_COUNT]);
/* Gives a node a weight of 0 for each morph target of its mesh, if it has any. */
bool brume_import_add_weights(brume_import *import, brume_model_node *node, brume_error *error);
/* Gives the index of the first. */
uint32_t brume_import_add_key_floats(brume_import *import, const float *floats, size_t count);
/* Makes the channels from `first_channel` on into an animation. */
void brume_import_add_animation(brume_import *import, const char *name, uint32_t first_channel);

brume_texture_recipe brume_texture_recipe_of(uint32_t image);
void brume_import_warn_of_texture(brume_import *import, const char *label, const char *cause);

/* Gives a node its transform, as a translation alone where that is exact. */
void brume_import_set_matrix(brume_import *import, brume_model_node *node,
                             const brume_affine *parent_from_node);
/* Turns a node's matrix into the translation, rotation and scale that animations replace. */
void brume_import_make_animatable(brume_import *import, uint32_t node);
/* Makes a quaternion a unit one. Zero becomes no rotation. */
void brume_import_normalize_rotation(double rotation[4]);
