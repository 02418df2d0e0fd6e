#version 460
/* A group computes one slice of a page of the global field. Nothing in it depends on the eye or on
 * the order of the list, so a page is the same whenever it is computed. */
#include "gpu/dispatch.glsl"

#include "render/occlusion/global.glsl"
#include "render/occlusion/search.glsl"

uniform compose_block {
    brume_page_buffer pages;
    brume_uint_buffer lists;
    uint page_count;
};
uniform writeonly image3D new_field;

/* A sheet that passes between two samples would have no inside, and so no zero. It is thickened
 * until it reaches the nearer of them. */
float distance_for_grid(occluder found, vec3 position, float voxel_m) {
    float voxels = distance_to(found, position) / voxel_m;
    if (found.shape != SHAPE_BRICKS || voxels < -0.1 || voxels > 1.0)
        return voxels;
    vec3 gradient;
    [[dont_unroll]] for (int axis = 0; axis < 3; axis++) gradient[axis] =
        distance_to(found, position + mat3(0.1 * voxel_m)[axis]) / voxel_m - voxels;
    float across =
        distance_to(found, position - voxel_m * normalize_or(gradient, vec3(0, 1, 0))) / voxel_m;
    return voxels - clamp(min(voxels, across), 0.0, 0.5);
}

/* The distance in voxels, and the opacity. */
vec2 nearest_occluder(brume_page page, uint clipmap, vec3 position) {
    float voxel_m = voxel_m_of(int(clipmap));
    brume_region own = brume_region(position, vec3(0));
    brume_region slice = brume_region(
        vec3(0, 0, position.z), 0.5 * voxel_m * vec3(uvec3(BRUME_PAGE_SIDE, BRUME_PAGE_SIDE, 1)));
    occluder_search search = begin_search(lists, clipmap, occluder_count + 1u, page.center, slice,
                                          BRUME_BAND_VOXELS * voxel_m);
    vec2 nearest = vec2(BRUME_BAND_VOXELS, 0);
    brume_region bounds;
    for (uint index; find_next(search, index, bounds);) {
        float gap = gap_between(bounds, own) / voxel_m;
        if (gap > max(nearest.x, 1.0))
            continue;
        occluder found = load_occluder(index, page.center);
        float voxels =
            max(distance_for_grid(found, position, voxel_m), gap > 1.0 ? gap : -BRUME_BAND_VOXELS);
        if (voxels < nearest.x || (voxels == nearest.x && found.field.opacity > nearest.y))
            nearest = vec2(voxels, found.field.opacity);
    }
    return nearest.x < BRUME_BAND_VOXELS ? nearest : vec2(BRUME_BAND_VOXELS, 1);
}

void main() {
    if (group_index() >= page_count * BRUME_PAGE_SIDE)
        return;
    brume_page page = pages.at[group_index() / BRUME_PAGE_SIDE];
    uvec4 place = (uvec4(page.place) >> uvec4(0, 8, 16, 24)) & 255u;
    uvec3 voxel = uvec3(pixel_in_group(), group_index() % BRUME_PAGE_SIDE);
    vec3 position = (vec3(voxel) + 0.5 - 0.5 * float(BRUME_PAGE_SIDE)) * voxel_m_of(int(place.w));
    vec4 nearest = vec4(nearest_occluder(page, place.w, position), 0, 0);
    voxel += place.xyz * BRUME_PAGE_SIDE;
    ivec3 texel = ivec3(voxel + uvec3(0, 0, place.w * (clipmaps.side + 1u)));
    imageStore(new_field, texel, nearest);
    if (voxel.z == 0u)
        imageStore(new_field, texel + ivec3(0, 0, clipmaps.side), nearest);
}
