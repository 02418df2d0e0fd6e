/* The types of headers that both C and GLSL include. Shaders use the scalar block layout, which
 * places members where C does.
 *
 * BRUME_BUFFER(name, type, alignment) declares the device addresses of an array of `type`:
 * name_buffer to read it and name_output to write it. GLSL indexes them as `address.at[i]`. */
#ifndef BRUME_SHARED_TYPES_H
#define BRUME_SHARED_TYPES_H

/* clang-format off */
#ifdef VULKAN

#define BRUME_STRUCT(name) struct name
#define BRUME_BUFFER(name, type, alignment)                                                        \
    layout(buffer_reference, scalar, buffer_reference_align = alignment)                           \
        readonly buffer name##_buffer { type at[]; };                                              \
    layout(buffer_reference, scalar, buffer_reference_align = alignment)                           \
        buffer name##_output { type at[]; }

#define brume_uint uint
#define brume_vec2 vec2
#define brume_vec3 vec3
#define brume_vec4 vec4
#define brume_ivec3 ivec3
#define brume_uvec2 uvec2
#define brume_uvec3 uvec3
#define brume_uvec4 uvec4

#else

/* Most sources include this, and the whole of cglm would double their time in clang-tidy. */
#include <cglm/struct/vec2.h>
#include <cglm/struct/vec3.h>
#include <cglm/struct/vec4.h>
#include <stdint.h>

#define BRUME_STRUCT(name) typedef struct name name; struct name
#define BRUME_BUFFER(name, type, alignment) typedef uint64_t name##_buffer, name##_output

typedef uint32_t brume_uint;
typedef vec2s brume_vec2;
typedef vec3s brume_vec3;
typedef vec4s brume_vec4; /* aligned to 4: the build defines CGLM_ALL_UNALIGNED */
typedef union brume_ivec3 { struct { int32_t x, y, z; }; int32_t raw[3]; } brume_ivec3;
typedef union brume_uvec2 { struct { uint32_t x, y; }; uint32_t raw[2]; } brume_uvec2;
typedef union brume_uvec3 { struct { uint32_t x, y, z; }; uint32_t raw[3]; } brume_uvec3;
typedef union brume_uvec4 { struct { uint32_t x, y, z, w; }; uint32_t raw[4]; } brume_uvec4;

#endif
/* clang-format on */

/* The index of nothing. */
#define BRUME_NONE 0xffffffffu

/* An affine transform; each row's w is the translation. */
BRUME_STRUCT(brume_matrix) {
    brume_vec4 rows[3];
};

BRUME_BUFFER(brume_float, float, 4);
BRUME_BUFFER(brume_uint, brume_uint, 4);
BRUME_BUFFER(brume_vec2, brume_vec2, 8);
BRUME_BUFFER(brume_vec3, brume_vec3, 4);
BRUME_BUFFER(brume_vec4, brume_vec4, 16);
BRUME_BUFFER(brume_uvec2, brume_uvec2, 8);
BRUME_BUFFER(brume_uvec4, brume_uvec4, 16);
BRUME_BUFFER(brume_matrix, brume_matrix, 16);

#endif
