#version 460
/* Each pixel takes the occlusion of those cells around it that lie on its surface. */
#include "gpu/dispatch.glsl"

#include "render/occlusion/cells.glsl"

uniform upsample_block {
    brume_uvec4_buffer filtered;
};
uniform writeonly image2D new_hidden_sky;

void main() {
    ivec2 pixel = thread_pixel();
    surface_point point;
    if (!is_in_picture(pixel))
        return;
    /* Water may yet become this pixel's surface. */
    if (!load_surface_point(pixel, point)) {
        imageStore(new_hidden_sky, pixel, vec4(0));
        return;
    }
    depth_plane plane = plane_at(pixel, point.depth_m, point.geometric_normal);
    vec2 place = vec2(pixel - pixel_within_cell(frame.sample_index)) / float(cells.side_px);
    vec4 sum = vec4(0);
    float total = 1e-30;
    [[unroll]] for (int i = 0; i < 4; i++) {
        ivec2 cell = nearest_cell(ivec2(floor(place)) + ivec2(i & 1, i >> 1));
        occlusion_cell found = unpack_cell(filtered.at[index_of_cell(cell)]);
        vec2 offset = vec2(cell) - place, shares = max(1.0 - abs(offset), 0.01);
        /* If none does, the nearest in depth stands in. */
        float weight = shares.x * shares.y * likeness(plane, offset * float(cells.side_px), found) +
                       1e-5 / (1.0 + abs(found.depth_m - plane.depth_m) * plane.per_m);
        sum += weight * found.hidden;
        total += weight;
    }
    imageStore(new_hidden_sky, pixel, sum / total);
}
