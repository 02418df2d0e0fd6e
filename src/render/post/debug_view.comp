#version 460
#include "gpu/dispatch.glsl"

#include "base/debug_views.h"
#include "format/mesh_layout.h"
#include "render/light/arriving.glsl"
#include "render/scene/scene.glsl"
#include "render/surface/surface.glsl"
#include "render/transparency/transmittance.glsl"
#include "render/volume/media.glsl"

uniform debug_block {
    brume_uvec2_buffer visibility;
    uint view;
};
uniform writeonly image2D picture;

/* Shaded a little, so that shapes can be made out. */
vec3 shaded(vec3 color, surface_point point) {
    return (0.05 + color * color) * (0.4 + 0.55 * dot(point.geometric_normal, point.to_eye));
}

vec3 label_color(uint label, surface_point point) {
    return shaded(unpackUnorm4x8(hash(label)).rgb, point);
}

/* Sources are white. Levels run around the hues from blue, through green and yellow, to red. */
vec3 level_color(uint triangle, surface_point point) {
    uint level =
        triangle == BRUME_NONE ? 0u : level_of(locate_cluster(triangle / BRUME_CLUSTER_SIZE).x);
    float hue = 4.0 - 0.65 * (float(level) - 1.0);
    vec3 color = clamp(abs(mod(hue + vec3(0, 4, 2), 6.0) - 3.0) - 1.0, 0.0, 1.0);
    return shaded(level == 0u ? vec3(1) : color, point);
}

uint count_lights(ivec2 pixel, float depth_m) {
    light_cursor cursor = find_lights(pixel, depth_m, BRUME_USE_SURFACES);
    uint count = 0u;
    for (uint light; next_light(cursor, light);)
        count++;
    return count;
}

/* Each of the first sun's maps has a colour, darker in its shadows. */
vec3 cascade_color(ivec2 pixel, surface_point point) {
    float random = blue_noise(pixel, NOISE_CASCADE);
    uint map = light_counts.suns > 0u ? choose_map(0u, point.position, random) : BRUME_NONE;
    if (map == BRUME_NONE)
        return vec3(0.1);
    return label_color(map + 3u, point) *
           (0.3 + 0.7 * shadow_on_surface(0u, point, -lights.at[0].direction, random));
}

vec3 froxel_color(ivec2 pixel, surface_point point) {
    uvec2 tile = uvec2(pixel) / froxels.tile_px;
    float slice = clamp(slice_at(froxels, point.depth_m), 0.0, float(froxels.counts.z));
    return fog_count > 0u
               ? label_color(uint(slice), point) * ((tile.x + tile.y) % 2u == 0u ? 1.0 : 0.7)
               : vec3(0.05);
}

vec3 surface_view(ivec2 pixel, surface_point point) {
    uint triangle = visibility.at[index_of_pixel(pixel)].x;
    switch (view) {
    case BRUME_VIEW_ALBEDO:
        return load_surface_material(pixel).base_color;
    case BRUME_VIEW_NORMAL:
        return pow(max(0.5 + 0.5 * point.normal, 1e-6), vec3(2.2));
    case BRUME_VIEW_DEPTH:
        return vec3(pow(max(1.0 - point.depth_m / frame.camera.far_m, 1e-6), 2.2));
    case BRUME_VIEW_LIGHTS:
        return heat(float(count_lights(pixel, point.depth_m)) / 32.0);
    case BRUME_VIEW_CASCADES:
        return cascade_color(pixel, point);
    case BRUME_VIEW_FROXELS:
        return froxel_color(pixel, point);
    case BRUME_VIEW_INSTANCES:
        return label_color(point.id, point);
    case BRUME_VIEW_LEVELS:
        return level_color(triangle, point);
    case BRUME_VIEW_CLUSTERS:
        return label_color(triangle / BRUME_CLUSTER_SIZE, point);
    default:
        return label_color(triangle, point);
    }
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    surface_point point;
    vec3 color = load_surface_point(pixel, point) ? surface_view(pixel, point) : vec3(0);
    if (view == BRUME_VIEW_MOTION)
        color = vec3(clamp(0.2 + texelFetch(surface_motion, pixel, 0).xy / 32.0, 0.0, 1.0), 0.2);
    else if (view == BRUME_VIEW_TRANSMITTANCE)
        color = vec3(load_media(pixel).transmittance);
    else if (view == BRUME_VIEW_LAYERS)
        color = heat(load_layer_totals(pixel).a / 12.0) + vec3(0, 0, 0.02);

    imageStore(picture, pixel, vec4(color, 1));
}
