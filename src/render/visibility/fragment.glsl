/* Writing to the visibility buffer. A pass's VARIANT says whether triangles may have holes. */
#include "render/scene/coverage.glsl"
#include "render/visibility/queues.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 8) buffer visibility_output {
    uint64_t at[];
};

uniform fragment_block {
    visibility_output target;
};

uint64_t pack_fragment(float nearness, uint name) {
    return packUint2x32(uvec2(name, floatBitsToUint(max(nearness, 1e-37))));
}

uint index_in_target(uvec2 pixel) {
    return pixel.y * target_size_px.x + pixel.x;
}

bool is_solid_at(uint name, uint view, ivec2 pixel) {
    brume_gpu_camera camera = views.at[view];
    scene_triangle triangle = load_named_triangle(name);
    brume_matrix matrix =
        relative_from_mesh(instances.at[triangle.instance].transform, camera.position);
    mat3 shape = triangle_shape(triangle, matrix, false);
    triangle_point point = cross_triangle(shape, camera, pixel).point;
    point.along_x *= frame.texture_footprint_px;
    point.along_y *= frame.texture_footprint_px;
    return stops(triangle, point, pixel);
}
