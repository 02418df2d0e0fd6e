/* The surface that a ray has hit. */
#ifndef BRUME_HIT_GLSL
#define BRUME_HIT_GLSL

#include "render/path/path_layout.h"
#include "render/rays/rays.glsl"
#include "render/surface/evaluate.glsl"

/* The width that a ray stands for, at a distance from where it left a lobe of that spread. Its
 * neighbours cover the rest of the lobe. */
float footprint_after(vec3 origin, float distance_m, float spread) {
    return pixel_width_m(frame.camera, length(origin) + distance_m) + 0.02 * spread * distance_m;
}

/* Its textures are averaged over `width_m`. */
pixel_crossing cross_hit(ray_hit hit, float width_m) {
    pixel_crossing at;
    at.triangle = load_triangle(hit.instance, hit.triangle);
    at.matrix = relative_from_mesh(instances.at[hit.instance].transform, frame.camera.position);
    at.shape = triangle_shape(at.triangle, at.matrix, false);
    vec3 area = cross(at.shape[1], at.shape[2]);
    float share = width_m * inversesqrt(max(length(area), 1e-30));
    at.crossing = triangle_crossing(
        triangle_point(hit.weights, vec3(-share, share, 0), vec3(-share, 0, share)),
        normalize_or(area, vec3(0, 1, 0)), 0.0);
    return at;
}

uint material_flags_of(ray_hit hit) {
    return load_triangle(hit.instance, hit.triangle).material << BRUME_PATH_MATERIAL_SHIFT;
}

/* It lacks its normals. */
surface_point locate_hit(pixel_crossing at, vec3 direction) {
    surface_point point;
    point.position = at.shape * vec3(1, at.crossing.point.weights.yz);
    point.to_eye = -direction;
    point.depth_m = dot(point.position, frame.camera.forward);
    point.error_m = position_error(at.shape, at.matrix, point.position, at.crossing.normal);
    point.id = id_of(at.triangle);
    return point;
}

surface_coverage coverage_of_hit(scene_triangle triangle, vec3 weights) {
    if (WITH(HOLES) && has_holes(triangle.material))
        return coverage_at(triangle, triangle_point(weights, vec3(0), vec3(0)));
    return surface_coverage(1.0, 0.0, 0.0, vec3(0), vec2(0));
}

/* What a surface weighs for a ray that stopped at it by chance. */
float weight_of_stop(surface_coverage coverage) {
    return coverage.alpha / max(1.0 - chance_to_pass(coverage), 1e-6);
}

/* The detail that a sharp reflection shows of it. It is never black, so light can be divided by it.
 */
vec3 tint_of(pixel_crossing at) {
    uint material = at.triangle.material;
    vec3 color = materials.at[material].base_color.rgb *
                 triangle_color(at.triangle, at.crossing.point.weights).rgb;
    if ((materials.at[material].used_slots & 1u << BRUME_SLOT_BASE_COLOR) != 0u) {
        brume_texture_use use = materials.at[material].textures[BRUME_SLOT_BASE_COLOR];
        color *= sample_texture(use, footprint_of(use, at.triangle, at.crossing.point), 1u).rgb;
    }
    /* Its gloss reflects about this much, whatever its colour. */
    return color + 0.003 + 0.027 * materials.at[material].specular;
}

#endif
