/* Instances and their triangles. */
#ifndef BRUME_SCENE_GLSL
#define BRUME_SCENE_GLSL

#include "render/scene/scene_layout.h"
#include "render/shared/camera.glsl"

uniform scene_block {
    brume_gpu_instance_buffer instances;
    brume_gpu_transform_buffer previous_transforms;
    brume_gpu_geometry_buffer geometries;
    brume_uvec2_buffer spans;
    brume_material_buffer materials;
    brume_uint_buffer material_slots, part_ids;
    brume_gpu_texture_buffer textures;
};

brume_matrix relative_from_mesh(brume_gpu_transform transform, brume_gpu_position eye) {
    brume_matrix matrix = transform.world_from_mesh;
    vec3 offset =
        offset_between(eye, brume_gpu_position(translation_of(matrix), transform.translation_low));
    matrix.rows[0].w = offset.x;
    matrix.rows[1].w = offset.y;
    matrix.rows[2].w = offset.z;
    return matrix;
}

bool is_mirrored(brume_gpu_transform transform) {
    return (transform.flags & BRUME_TRANSFORM_MIRRORED) != 0u;
}

bool instance_has(uint instance, uint flag) {
    return (instances.at[instance].transform.flags & flag) != 0u;
}

uint light_group_of(uint instance) {
    return instances.at[instance].transform.flags >> BRUME_INSTANCE_GROUP_SHIFT;
}

uint level_of(uint instance) {
    return instances.at[instance].transform.flags >> BRUME_INSTANCE_LEVEL_SHIFT & 31u;
}

uint material_of(uint instance, uint part) {
    return material_slots.at[instances.at[instance].first_material_slot + part];
}

/* For a cluster's name, which is a triangle's over BRUME_CLUSTER_SIZE: x is the instance and y the
 * cluster in its geometry. */
uvec2 locate_cluster(uint name) {
    return spans.at[name / BRUME_SPAN_CLUSTERS] + uvec2(0, name % BRUME_SPAN_CLUSTERS);
}

struct scene_triangle {
    uint instance, geometry, material, part;
    uvec3 vertices;
};

scene_triangle load_triangle(uint instance, uint triangle) {
    uint geometry = instances.at[instance].geometry;
    uvec4 indices = geometries.at[geometry].triangles.at[triangle];
    return scene_triangle(instance, geometry, material_of(instance, indices.w), indices.w,
                          indices.xyz);
}

/* Within an aggregate, that of the source part which the triangle stands for. */
uint id_of(scene_triangle triangle) {
    uint id = instances.at[triangle.instance].id;
    return level_of(triangle.instance) != 0u ? part_ids.at[id + triangle.part] : id;
}

scene_triangle load_named_triangle(uint name) {
    uvec2 place = locate_cluster(name / BRUME_CLUSTER_SIZE);
    brume_cluster_buffer clusters = geometries.at[instances.at[place.x].geometry].clusters;
    return load_triangle(place.x, clusters.at[place.y].first_triangle + name % BRUME_CLUSTER_SIZE);
}

/* Columns: the first corner, and the edges from it to the other two. Edges are taken in the mesh's
 * own space, where a small, distant triangle still has its shape. */
mat3 triangle_shape(scene_triangle triangle, brume_matrix matrix, bool previous_pose) {
    brume_vec3_buffer positions = geometries.at[triangle.geometry].positions;
    if (previous_pose)
        positions = geometries.at[triangle.geometry].previous_positions;
    vec3 first = positions.at[triangle.vertices.x];
    return mat3(transform_point(matrix, first),
                transform_vector(matrix, positions.at[triangle.vertices.y] - first),
                transform_vector(matrix, positions.at[triangle.vertices.z] - first));
}

/* The weights of a triangle's corners at a pixel, and how they change to the next along x and y. */
struct triangle_point {
    vec3 weights, along_x, along_y;
};

/* Where a pixel's ray meets a triangle's plane. */
struct triangle_crossing {
    triangle_point point;
    vec3 normal; /* by the order of the corners */
    float depth_m;
};

triangle_crossing cross_triangle(mat3 shape, brume_gpu_camera camera, ivec2 pixel) {
    camera_ray ray = ray_through(camera, pixel);
    vec3 area = cross(shape[1], shape[2]);
    vec3 normal = normalize_or(area, -camera.forward);
    float facing = dot(ray.direction, normal);
    float depth_per_height = 1.0 / (abs(facing) > 1e-9 ? facing : 1e-9);

    /* Coverage is decided on snapped corners, so the ray may just miss a triangle seen edge on. */
    vec3 depths = camera.forward * shape;
    depths.yz += depths.x;
    float depth = clamp(dot(shape[0] - ray.origin, normal) * depth_per_height,
                        max(smallest(depths), max(camera.near_m, 1e-20)), largest(depths));

    float per_area = 1.0 / max(dot(area, normal), 1e-35);
    vec3 second = cross(shape[2], normal) * per_area, third = cross(normal, shape[1]) * per_area;
    mat3 gradients = mat3(-second - third, second, third);
    vec3 inside = (ray.origin + depth * ray.direction - shape[0]) * gradients + vec3(1, 0, 0);
    inside = clamp(inside, 1e-20, 1.0);

    float spread = camera.orthographic != 0u ? 1.0 : depth;
    vec3 step_x = across_camera(camera, vec2(spread, 0));
    vec3 step_y = across_camera(camera, vec2(0, spread));
    step_x -= ray.direction * (dot(step_x, normal) * depth_per_height);
    step_y -= ray.direction * (dot(step_y, normal) * depth_per_height);
    return triangle_crossing(
        triangle_point(inside / dot(inside, vec3(1)), step_x * gradients, step_y * gradients),
        normal, depth);
}

struct pixel_crossing {
    scene_triangle triangle;
    brume_matrix matrix; /* relative to the camera */
    mat3 shape;
    triangle_crossing crossing;
};

struct placed_triangle {
    scene_triangle triangle;
    mat3 shape;
};

placed_triangle place_named_triangle(uint name, brume_gpu_position eye) {
    scene_triangle triangle = load_named_triangle(name);
    return placed_triangle(
        triangle,
        triangle_shape(triangle, relative_from_mesh(instances.at[triangle.instance].transform, eye),
                       false));
}

/* Its gradients span `footprint_px`. */
pixel_crossing cross_placed_triangle(placed_triangle placed, brume_gpu_camera camera, ivec2 pixel,
                                     float footprint_px) {
    brume_matrix matrix =
        relative_from_mesh(instances.at[placed.triangle.instance].transform, camera.position);
    triangle_crossing crossing = cross_triangle(placed.shape, camera, pixel);
    crossing.point.along_x *= footprint_px;
    crossing.point.along_y *= footprint_px;
    return pixel_crossing(placed.triangle, matrix, placed.shape, crossing);
}

pixel_crossing cross_named_triangle(uint name, brume_gpu_camera camera, ivec2 pixel,
                                    float footprint_px) {
    return cross_placed_triangle(place_named_triangle(name, camera.position), camera, pixel,
                                 footprint_px);
}

/* One corner a column. */
mat3x2 triangle_uvs(scene_triangle triangle, uint uv_set) {
    uvec3 at = triangle.vertices;
    brume_vertex_extra_buffer extras = geometries.at[triangle.geometry].vertex_extras;
    if (uv_set != 0u && uint64_t(extras) != 0ul)
        return mat3x2(extras.at[at.x].second_uv, extras.at[at.y].second_uv,
                      extras.at[at.z].second_uv);
    brume_vertex_buffer vertices = geometries.at[triangle.geometry].vertices;
    return mat3x2(vertices.at[at.x].uv, vertices.at[at.y].uv, vertices.at[at.z].uv);
}

vec4 vertex_color(brume_vertex_extra_buffer extras, uint vertex) {
    uvec2 bits = extras.at[vertex].color;
    return vec4(unpackUnorm2x16(bits.x), unpackUnorm2x16(bits.y));
}

vec4 triangle_color(scene_triangle triangle, vec3 weights) {
    brume_vertex_extra_buffer extras = geometries.at[triangle.geometry].vertex_extras;
    if (uint64_t(extras) == 0ul)
        return vec4(1);
    return weights.x * vertex_color(extras, triangle.vertices.x) +
           weights.y * vertex_color(extras, triangle.vertices.y) +
           weights.z * vertex_color(extras, triangle.vertices.z);
}

#endif
