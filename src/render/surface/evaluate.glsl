/* The whole surface where a pixel's ray crosses a triangle. */
#ifndef BRUME_EVALUATE_GLSL
#define BRUME_EVALUATE_GLSL

#include "render/shared/frame.glsl"
#include "render/surface/material.glsl"
#include "render/surface/normals.glsl"

/* Bounds the rounding, along the normal, both here and in a ray's test of the same triangle. */
float position_error(mat3 shape, brume_matrix matrix, vec3 position, vec3 normal) {
    vec3 magnitudes = abs(shape[0]) + abs(shape[1]) + abs(shape[2]) + abs(translation_of(matrix));
    return 1e-6 * (dot(abs(normal), magnitudes) + 2.0 * largest(abs(position)));
}

void find_normals(scene_triangle triangle, brume_matrix matrix, mat3 shape,
                  triangle_crossing crossing, vec2 normal_texel, inout surface_point point) {
    brume_vertex_buffer vertices = geometries.at[triangle.geometry].vertices;
    brume_vertex a = vertices.at[triangle.vertices.x], b = vertices.at[triangle.vertices.y];
    brume_vertex c = vertices.at[triangle.vertices.z];
    float handedness = is_mirrored(instances.at[triangle.instance].transform) ? -1.0 : 1.0;
    brume_matrix turn = without_scale(matrix);
    vec3 front = handedness * crossing.normal, weights = crossing.point.weights;
    mat3 normals = mat3(corner_normal(a.normal, turn, handedness, front),
                        corner_normal(b.normal, turn, handedness, front),
                        corner_normal(c.normal, turn, handedness, front));
    vec3 normal = normalize_or(normals * weights, front);

    if ((materials.at[triangle.material].used_slots & (1u << BRUME_SLOT_NORMAL)) != 0u) {
        brume_texture_use use = materials.at[triangle.material].textures[BRUME_SLOT_NORMAL];
        uvec3 bits = uvec3(a.tangent, b.tangent, c.tangent);
        mat2x3 tangents = any(equal(bits, uvec3(BRUME_NO_DIRECTION)))
                              ? tangents_from_uvs(shape, transformed_uvs(use, triangle), normal)
                              : tangents_from_vertices(bits, weights, turn, handedness, normal);
        normal = apply_normal_map(normal, tangents, normal_texel,
                                  materials.at[triangle.material].normal_scale);
    }
    float side = dot(front, point.to_eye) < 0.0 ? -1.0 : 1.0;
    point.geometric_normal = side * front;
    point.normal = face_eye(side * normal, point.geometric_normal, point.to_eye);
    point.bulge_m = smooth_bulge(shape, side * normals, weights, point.geometric_normal);
}

surface_point locate_point(pixel_crossing at, ivec2 pixel) {
    camera_ray ray = ray_through(frame.camera, pixel);
    surface_point point;
    point.depth_m = at.crossing.depth_m;
    point.position = ray.origin + point.depth_m * ray.direction;
    point.to_eye = -normalize(ray.direction);
    point.error_m = position_error(at.shape, at.matrix, point.position, at.crossing.normal);
    point.id = id_of(at.triangle);
    return point;
}

/* Completes the point, and returns the texel of its emission. */
vec3 evaluate_crossing(pixel_crossing at, uint most_taps, inout surface_point point,
                       out surface_material material) {
    material_texels texels = sample_slots(at.triangle, at.crossing.point, most_taps);
    material = evaluate_material(at.triangle.material, texels,
                                 triangle_color(at.triangle, at.crossing.point.weights).rgb);
    find_normals(at.triangle, at.matrix, at.shape, at.crossing, texels.normal, point);
    return texels.emission;
}

/* The nits that the camera sees it emit. To the camera, a matte is unlit and black. */
vec3 show_to_camera(pixel_crossing at, vec3 emission_texel, inout surface_material material) {
    if (instance_has(at.triangle.instance, BRUME_INSTANCE_IS_MATTE)) {
        material.unlit = true;
        material.base_color = vec3(0);
    }
    if ((frame.muted_emitters >> light_group_of(at.triangle.instance) & 1u) != 0u)
        return vec3(0);
    return material.unlit ? material.base_color * unlit_white_nits()
                          : materials.at[at.triangle.material].emission_nits * emission_texel;
}

vec3 evaluate_surface(pixel_crossing at, uint most_taps, inout surface_point point,
                      out surface_material material) {
    vec3 emission_texel = evaluate_crossing(at, most_taps, point, material);
    return show_to_camera(at, emission_texel, material);
}

#endif
