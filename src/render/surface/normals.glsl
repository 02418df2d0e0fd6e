/* A triangle's shading normal, for its front side. */
#include "render/scene/textures.glsl"

/* `matrix` without its overall scale, so that products of its rows stay in range. */
brume_matrix without_scale(brume_matrix matrix) {
    float size = largest(
        max(abs(matrix.rows[0].xyz), max(abs(matrix.rows[1].xyz), abs(matrix.rows[2].xyz))));
    return brume_matrix(
        vec4[3](matrix.rows[0] / size, matrix.rows[1] / size, matrix.rows[2] / size));
}

/* `handedness` is -1 for a mirrored instance. */
vec3 corner_normal(uint bits, brume_matrix turn, float handedness, vec3 flat_normal) {
    if (bits == BRUME_NO_DIRECTION)
        return flat_normal;
    return normalize_or(handedness * transform_normal(turn, unpack_direction(bits)), flat_normal);
}

/* The height of the smooth surface over the flat one, after Hanika, "Hacking the Shadow
 * Terminator", 2021. Normals that lean far belong to a hard edge, not to a curve. */
float smooth_bulge(mat3 shape, mat3 normals, vec3 weights, vec3 flat_normal) {
    vec3 offset = shape[1] * weights.y + shape[2] * weights.z;
    vec3 heights = vec3(dot(offset, normals[0]), dot(offset - shape[1], normals[1]),
                        dot(offset - shape[2], normals[2]));
    float is_curve = smoothstep(0.75, 0.9, smallest(flat_normal * normals));
    return is_curve * dot(weights, max(-heights, 0.0));
}

/* Columns: towards +u and towards the top of the texture. */
mat2x3 tangents_from_uvs(mat3 shape, mat3x2 uvs, vec3 normal) {
    vec2 first = uvs[1] - uvs[0], second = uvs[2] - uvs[0];
    float side = determinant(mat2(first, second)) < 0.0 ? -1.0 : 1.0;
    vec3 along_u = side * (shape[1] * second.y - shape[2] * first.y);
    vec3 along_v = side * (shape[2] * first.x - shape[1] * second.x);
    vec3 tangent = normalize_or(along_u - normal * dot(along_u, normal), vec3(0));
    vec3 bitangent = cross(normal, tangent);
    return mat2x3(tangent, dot(bitangent, along_v) > 0.0 ? -bitangent : bitangent);
}

mat2x3 tangents_from_vertices(uvec3 bits, vec3 weights, brume_matrix turn, float handedness,
                              vec3 normal) {
    vec3 tangent = transform_vector(
        turn, mat3(unpack_direction(bits.x), unpack_direction(bits.y), unpack_direction(bits.z)) *
                  weights);
    tangent = normalize_or(tangent - normal * dot(tangent, normal), vec3(0));
    return mat2x3(tangent,
                  cross(normal, tangent) * ((bits.x & 1u) != 0u ? -handedness : handedness));
}

vec3 apply_normal_map(vec3 normal, mat2x3 tangents, vec2 texel, float scale) {
    vec2 lean = 2.0 * texel - 1.0;
    return normalize_or(tangents * (scale * lean) + normal * sqrt(saturate(1.0 - dot(lean, lean))),
                        normal);
}

/* Turns a normal that faces away from the eye until it just faces it. */
vec3 face_eye(vec3 normal, vec3 flat_normal, vec3 to_eye) {
    float least_facing = min(dot(flat_normal, to_eye), 0.01);
    return normalize_or(normal + to_eye * max(least_facing - dot(normal, to_eye), 0.0), to_eye);
}
