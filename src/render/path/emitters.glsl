/* Triangles that emit, from both sides. */
#ifndef BRUME_EMITTERS_GLSL
#define BRUME_EMITTERS_GLSL

#include "render/path/sources.glsl"
#include "render/scene/coverage.glsl"

/* Without its alpha. An unlit surface lights nothing. */
vec3 emitted_nits(scene_triangle triangle, vec3 weights) {
    vec3 nits = materials.at[triangle.material].emission_nits;
    if (largest(nits) <= 0.0 ||
        (materials.at[triangle.material].flags & BRUME_MATERIAL_UNLIT) != 0u ||
        (frame.muted_lights >> light_group_of(triangle.instance) & 1u) != 0u)
        return vec3(0);
    if ((materials.at[triangle.material].used_slots & 1u << BRUME_SLOT_EMISSION) == 0u)
        return nits;
    brume_texture_use use = materials.at[triangle.material].textures[BRUME_SLOT_EMISSION];
    return nits * read_color_level(use, transformed_uvs(use, triangle) * weights, 0u).rgb;
}

mat3 shape_of(scene_triangle triangle) {
    return triangle_shape(
        triangle,
        relative_from_mesh(instances.at[triangle.instance].transform, frame.camera.position),
        false);
}

/* By solid angle, of a point at `offset` on a triangle that has been chosen. */
float density_on_triangle(mat3 shape, vec3 offset) {
    float squared = dot(offset, offset);
    return min(2.0 * squared * sqrt(squared) /
                   max(abs(dot(cross(shape[1], shape[2]), offset)), 1e-30),
               1e20);
}

float chance_of_triangle(uint instance, uint triangle, vec3 position) {
    uint low = 0u, high = emitter_tree.count;
    while (high - low > 1u) {
        uint middle = (low + high) / 2u;
        brume_emitter_run run = emitter_runs.at[middle];
        bool is_later =
            run.instance > instance || (run.instance == instance && run.first_triangle > triangle);
        low = is_later ? low : middle;
        high = is_later ? middle : high;
    }
    brume_emitter_run run = emitter_runs.at[low];
    if (run.instance != instance || triangle - run.first_triangle >= run.triangle_count)
        return 0.0;
    float chance, unused = 0.0;
    walk_tree(emitter_tree, emitter_nodes, position, run.place, unused, chance);
    return chance / float(run.triangle_count);
}

/* What a ray gets of a triangle that it hit, if it was scattered at `position` with that density.
 */
vec3 find_emission(uint instance, uint index, vec3 weights, vec3 position, float density) {
    if (!WITH(EMITTERS))
        return vec3(0);
    scene_triangle triangle = load_triangle(instance, index);
    vec3 nits = emitted_nits(triangle, weights);
    if (largest(nits) <= 0.0)
        return nits;
    mat3 shape = shape_of(triangle);
    return nits *
           share_of_strategy(
               density, chance_of_triangle(instance, index, position) *
                            density_on_triangle(shape, shape * vec3(1, weights.yz) - position));
}

light_sample sample_emitters(vec3 position, vec2 picks, vec2 random) {
    if (!WITH(EMITTERS))
        return NO_LIGHT;
    float chance, root = sqrt(random.x);
    uint place = walk_tree(emitter_tree, emitter_nodes, position, BRUME_NONE, picks.x, chance).x;
    brume_emitter_run run = emitter_runs.at[emitter_order.at[place]];
    uint index = min(uint(picks.y * float(run.triangle_count)), run.triangle_count - 1u);
    scene_triangle triangle = load_triangle(run.instance, run.first_triangle + index);

    vec3 weights = vec3(1.0 - root, root * (1.0 - random.y), root * random.y);
    mat3 shape = shape_of(triangle);
    vec3 offset = shape * vec3(1, weights.yz) - position, nits = emitted_nits(triangle, weights);
    if (WITH(HOLES) && has_holes(triangle.material))
        nits *= coverage_at(triangle, triangle_point(weights, vec3(0), vec3(0))).alpha;
    float density = chance / float(run.triangle_count) * density_on_triangle(shape, offset);
    return density > 0.0 ? light_sample(normalize(offset), length(offset), nits / density, density,
                                        BRUME_NONE)
                         : NO_LIGHT;
}

#endif
