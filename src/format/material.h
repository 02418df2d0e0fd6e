/* glTF's metallic-roughness material, as models store it and shaders read it. For C and GLSL. */
#ifndef BRUME_MATERIAL_H
#define BRUME_MATERIAL_H

#include "base/shared_types.h"

#define BRUME_WRAP_REPEAT 0u
#define BRUME_WRAP_CLAMP 1u
#define BRUME_WRAP_MIRROR 2u

/* A material's use of a texture. */
BRUME_STRUCT(brume_texture_use) {
    brume_uint index;  /* among the textures of the model or snapshot, or BRUME_NONE */
    brume_uint uv_set; /* 0 or 1 */
    brume_uvec2 wrap;  /* BRUME_WRAP_*, along u and v */
    brume_uint magnify_nearest;
    brume_vec3 u_from_uv; /* u' = dot(u_from_uv, (u, v, 1)) */
    brume_vec3 v_from_uv;
};

/* The channels are glTF's. */
#define BRUME_SLOT_BASE_COLOR 0u         /* colour: rgb, and alpha */
#define BRUME_SLOT_METALLIC_ROUGHNESS 1u /* data: g roughness, b metallic */
#define BRUME_SLOT_NORMAL 2u             /* normal */
#define BRUME_SLOT_EMISSION 3u           /* colour: rgb */
#define BRUME_SLOT_OCCLUSION 4u          /* data: r */
#define BRUME_SLOT_SPECULAR 5u           /* data: a */
#define BRUME_SLOT_SPECULAR_COLOR 6u     /* colour: rgb; a is glossiness in that workflow */
#define BRUME_SLOT_TRANSMISSION 7u       /* data: r */
#define BRUME_SLOT_COUNT 8u

#define BRUME_MATERIAL_DOUBLE_SIDED 1u
#define BRUME_MATERIAL_MASKED 2u
#define BRUME_MATERIAL_BLENDED 4u
#define BRUME_MATERIAL_UNLIT 8u
/* base_color is the diffuse colour, specular_color the reflectance at normal incidence, and
 * roughness is 1 - glossiness. */
#define BRUME_MATERIAL_SPECULAR_GLOSSINESS 16u

BRUME_STRUCT(brume_material_data) {
    brume_vec4 base_color;
    brume_vec3 emission_nits;
    brume_uint flags;
    brume_vec3 specular_color;
    float specular;
    float metallic;
    float roughness;
    float ior;
    float alpha_cutoff;
    float normal_scale;
    float occlusion_strength;
    float transmission;
    brume_uint used_slots; /* bit n is set if slot n has a texture */
    brume_texture_use textures[BRUME_SLOT_COUNT];
};

#ifndef VULKAN
/* glTF's default material: white, metallic and rough, with no textures. */
brume_material_data brume_material_default(void);
#endif

#endif
