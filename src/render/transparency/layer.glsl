/* One see-through fragment of the camera's view. */
#include "render/scene/coverage.glsl"
#include "render/transparency/transmittance.glsl"
#include "render/visibility/layers.glsl"

uniform layer_block {
    brume_uvec2_buffer visibility;
};

/* Glass reflects by its smooth normal, or a curved pane would show its facets. */
float facing_cosine(pixel_crossing at, ivec2 pixel) {
    brume_vertex_buffer vertices = geometries.at[at.triangle.geometry].vertices;
    uvec3 corners = at.triangle.vertices;
    uvec3 bits = uvec3(vertices.at[corners.x].normal, vertices.at[corners.y].normal,
                       vertices.at[corners.z].normal);
    vec3 normal = at.crossing.normal;
    if (all(notEqual(bits, uvec3(BRUME_NO_DIRECTION)))) {
        mat3 normals =
            mat3(unpack_direction(bits.x), unpack_direction(bits.y), unpack_direction(bits.z));
        normal =
            normalize_or(transform_normal(at.matrix, normals * at.crossing.point.weights), normal);
    }
    return abs(dot(normal, normalize(ray_through(frame.camera, pixel).direction)));
}

/* False where it is absent, or was drawn as opaque. */
bool find_layer(placed_triangle layer, ivec2 pixel, out pixel_crossing at,
                out surface_coverage coverage, out vec3 passed) {
    at = cross_placed_triangle(layer, frame.camera, pixel, frame.texture_footprint_px);
    coverage = coverage_at(at.triangle, at.crossing.point);
    passed = passed_light(coverage, coverage.glass > 0.0 ? facing_cosine(at, pixel) : 1.0);
    return coverage.alpha > 0.0 && !is_opaque(coverage);
}

/* A layer that lies on an opaque surface, as a decal does, counts as in front of it. */
void visit_camera_layers(ivec2 pixel, uint turn, uint turn_count) {
    float opaque =
        is_in_picture(pixel) ? uintBitsToFloat(visibility.at[index_of_pixel(pixel)].y) : FAR_AWAY;
    visit_layers(ivec2(gl_WorkGroupID.xy * BRUME_GROUP_SIDE), uvec2(0), frame.camera.size_px.x,
                 layer_visitor(frame.camera.position, pixel % int(BRUME_GROUP_SIDE),
                               opaque * (1.0 - 1e-5), turn, turn_count));
}
