/* A shader and its interface, as tools/embed_shader.c writes them at build time.
 * The shader in name.comp is declared by BRUME_SHADER(name) and is called brume_shader_name. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum brume_slot_kind {
    BRUME_SLOT_BLOCK,    /* a uniform block; its members follow it */
    BRUME_SLOT_CONSTANT, /* a member that holds values */
    BRUME_SLOT_ADDRESS,  /* a member that holds a buffer's address */
    BRUME_SLOT_SAMPLED_IMAGE,
    BRUME_SLOT_STORAGE_IMAGE,
} brume_slot_kind;

/* Something that the shader uses and a pass must supply, by name. */
typedef struct brume_shader_slot {
    const char *name;
    brume_slot_kind kind;
    bool written;
    uint32_t binding;      /* of a block or an image */
    uint32_t offset, size; /* of a member in its block; a block has only a size */
} brume_shader_slot;

typedef struct brume_shader {
    const char *name;
    const uint32_t *code;
    size_t code_bytes;
    uint32_t group_size;
    const brume_shader_slot *slots;
    uint32_t slot_count;
    const struct brume_shader
        *with_ray_queries; /* compiled with RAY_QUERIES defined; may be null */
} brume_shader;

#define BRUME_SHADER(name) extern const brume_shader brume_shader_##name
