/* The runtime form of a whole model: one scene's hierarchy and everything that it uses.
 *
 * The meanings are glTF's. Every index is in range, or BRUME_NONE where that is allowed, and every
 * number is finite. No struct has hidden padding, so equal content gives equal bytes. */
#pragma once

#include "base/trs.h"
#include "format/material.h"
#include "format/mesh.h"
#include "format/texture.h"

/* What a node's "extras" say. */
typedef enum brume_node_mark {
    BRUME_NODE_IS_GROUP = 1 << 0,            /* "slim": true */
    BRUME_NODE_IS_LATENCY_CRITICAL = 1 << 1, /* "latency_critical": true */
    BRUME_NODE_IS_MOVABLE = 1 << 2,          /* "movable": true */
} brume_node_mark;

/* Parents come before their children, and a node's descendants directly after it. */
typedef struct brume_model_node {
    /* parent_from_node, unless there is a `matrix`. The rotation is a unit (x, y, z, w). */
    brume_dvec3 translation;
    double rotation[4];
    brume_dvec3 scale;
    uint32_t matrix;              /* in `matrices`, or none. Such a node's pose is not animated */
    uint32_t parent;              /* or none */
    uint32_t mesh, camera, light; /* or none */
    /* None unless the mesh has joints, and then it has at least as many as the mesh. A skinned
     * vertex goes to world_from_joint * joint_from_bind * position: its own node plays no part. */
    uint32_t skin;
    /* The mesh's morph_count default weights, in `weights`; none if the mesh has no morphs. */
    uint32_t first_weight;
    /* With a count above 0 the mesh is drawn once for each node_from_instance in `matrices`. */
    uint32_t first_instance, instance_count;
    uint32_t marks; /* brume_node_mark bits */
} brume_model_node;

typedef struct brume_model_skin {
    uint32_t first_joint, joint_count;
} brume_model_skin;

typedef struct brume_model_joint {
    brume_affine joint_from_bind;
    uint32_t node;
    uint32_t unused;
} brume_model_joint;

typedef enum brume_channel_path {
    BRUME_CHANNEL_TRANSLATION,
    BRUME_CHANNEL_ROTATION, /* keys are not normalised: normalise the result */
    BRUME_CHANNEL_SCALE,
    BRUME_CHANNEL_WEIGHTS,
    BRUME_CHANNEL_PATH_COUNT,
} brume_channel_path;

typedef enum brume_interpolation {
    BRUME_INTERPOLATION_STEP,
    BRUME_INTERPOLATION_LINEAR, /* spherical for rotations */
    BRUME_INTERPOLATION_CUBIC,  /* each key holds three values: in-tangent, value, out-tangent */
    BRUME_INTERPOLATION_COUNT,
} brume_interpolation;

typedef struct brume_model_channel {
    uint32_t node;
    uint32_t path;          /* a brume_channel_path */
    uint32_t interpolation; /* a brume_interpolation */
    uint32_t width;         /* floats in a value: 3, 4, 3, or the morph_count of the node's mesh */
    uint32_t key_count;     /* at least 1 */
    uint32_t first_time;    /* in `key_floats`: seconds that never fall, but may repeat */
    uint32_t first_value;   /* in `key_floats` */
} brume_model_channel;

typedef struct brume_model_animation {
    uint32_t first_channel, channel_count;
    float start_seconds, end_seconds; /* of its earliest and latest keys */
} brume_model_animation;

/* It looks along its node's -Z with +Y up. Lengths are in the model's units. */
typedef struct brume_model_camera {
    double vertical_fov_radians; /* between 0 and pi; 0 for an orthographic camera */
    double half_height;          /* above 0 for an orthographic camera; else 0 */
    double aspect_ratio;         /* width over height; 0 leaves it to the picture */
    double near, far;            /* a `far` of 0 is unlimited */
} brume_model_camera;

typedef enum brume_model_light_kind {
    BRUME_MODEL_LIGHT_SUN,
    BRUME_MODEL_LIGHT_POINT,
    BRUME_MODEL_LIGHT_SPOT,
    BRUME_MODEL_LIGHT_KIND_COUNT,
} brume_model_light_kind;

/* It shines along its node's -Z. */
typedef struct brume_model_light {
    uint32_t kind; /* a brume_model_light_kind */
    brume_vec3 color;
    float intensity; /* lux for a sun, else candela */
    float range;     /* 0 is unlimited */
    float inner_half_angle_radians, outer_half_angle_radians;
} brume_model_light;

/* The arrays of plain data, in their stored order. Each row is (type, items, count). */
#define BRUME_MODEL_ARRAYS(ROW)                                                                    \
    ROW(brume_model_node, nodes, node_count)                                                       \
    ROW(brume_affine, matrices, matrix_count)                                                      \
    ROW(float, weights, weight_count)                                                              \
    ROW(uint32_t, part_materials, part_count) /* for every part of every mesh; never none */       \
    ROW(brume_material_data, materials, material_count)                                            \
    ROW(brume_model_skin, skins, skin_count)                                                       \
    ROW(brume_model_joint, joints, joint_count)                                                    \
    ROW(brume_model_animation, animations, animation_count)                                        \
    ROW(brume_model_channel, channels, channel_count)                                              \
    ROW(float, key_floats, key_float_count)                                                        \
    ROW(brume_model_camera, cameras, camera_count)                                                 \
    ROW(brume_model_light, lights, light_count)

/* What is stored but does not shape the picture. A name is the offset in `text` of a UTF-8 string
 * that ends with a zero, and is empty if the source gave none. */
#define BRUME_MODEL_NAME_ARRAYS(ROW)                                                               \
    ROW(char, text, text_bytes)                                                                    \
    ROW(uint32_t, node_names, node_name_count)           /* one for each node */                   \
    ROW(uint32_t, material_names, material_name_count)   /* one for each material */               \
    ROW(uint32_t, animation_names, animation_name_count) /* one for each animation */

typedef struct brume_model_mesh {
    brume_mesh_data data; /* it may have no triangles */
    uint32_t first_part;  /* part n has materials[part_materials[first_part + n]] */
} brume_model_mesh;

/* Points into the bytes that it was decoded from, but owns `meshes` and `textures`. */
typedef struct brume_model_data {
    /* Of everything but the names, so it is the same however the source was named or packaged. */
    brume_hash address;
#define BRUME_MODEL_ITEMS(type, items, count) const type *items;
#define BRUME_MODEL_COUNT(type, items, count) uint32_t count;
    BRUME_MODEL_ARRAYS(BRUME_MODEL_ITEMS)
    BRUME_MODEL_NAME_ARRAYS(BRUME_MODEL_ITEMS)
    brume_model_mesh *meshes;
    brume_texture_data *textures;
    BRUME_MODEL_ARRAYS(BRUME_MODEL_COUNT)
    BRUME_MODEL_NAME_ARRAYS(BRUME_MODEL_COUNT)
#undef BRUME_MODEL_ITEMS
#undef BRUME_MODEL_COUNT
    uint32_t mesh_count, texture_count;
} brume_model_data;

/* A model being put together. It owns its arrays; a zeroed one is empty. */
typedef struct brume_model_source {
/* NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a member's name. */
#define BRUME_MODEL_MEMBERS(type, items, count) BRUME_ARRAY(type) items;
    BRUME_MODEL_ARRAYS(BRUME_MODEL_MEMBERS)
    BRUME_MODEL_NAME_ARRAYS(BRUME_MODEL_MEMBERS)
#undef BRUME_MODEL_MEMBERS
    BRUME_ARRAY(brume_writer) meshes;   /* each from brume_mesh_encode */
    BRUME_ARRAY(brume_writer) textures; /* each from brume_texture_encode */
} brume_model_source;

/* At the origin, with no parent and nothing attached. */
brume_model_node brume_model_node_default(void);

static inline void brume_model_node_place(brume_model_node *node, const brume_trs *pose) {
    node->translation = pose->translation;
    memcpy(node->rotation, pose->rotation.raw, sizeof node->rotation);
    node->scale = pose->scale;
}

/* Adds a string, which may be null, to the text and gives its offset. */
uint32_t brume_model_source_name(brume_model_source *source, const char *name);
void brume_model_source_free(brume_model_source *source);

void brume_model_encode(const brume_model_source *source, brume_writer *writer);

/* Checks all that this header promises. After a failure there is nothing to free. */
bool brume_model_decode(brume_reader *reader, brume_model_data *model, brume_error *error);
void brume_model_free(brume_model_data *model);

/* A node's transform at rest. */
brume_affine brume_model_parent_from_node(const brume_model_data *model, uint32_t node);
