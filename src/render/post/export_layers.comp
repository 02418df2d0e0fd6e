#version 460
#include "gpu/dispatch.glsl"

#include "render/surface/surface.glsl"
#include "render/volume/media.glsl"

uniform layers_block {
    brume_float_output depths, transmittances, reactivities;
    brume_vec2_output motions;
    brume_uint_output ids;
    brume_vec3_output normals, albedos;
    float weight;
};

#define IS_WANTED(layer) (uint64_t(layer) != 0ul)
#define JOIN_MEAN(mean, value) mean = weight < 1.0 ? mix(mean, value, weight) : (value)

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    uint index = index_of_pixel(pixel);
    surface_point point;
    bool has_surface = load_surface_point(pixel, point);
    if (IS_WANTED(depths))
        depths.at[index] = has_surface ? point.depth_m : 0.0;
    if (IS_WANTED(motions))
        motions.at[index] = texelFetch(surface_motion, pixel, 0).xy;
    if (IS_WANTED(ids))
        ids.at[index] = point.id;
    if (IS_WANTED(normals))
        JOIN_MEAN(normals.at[index], has_surface ? point.normal : vec3(0));
    if (IS_WANTED(albedos))
        JOIN_MEAN(albedos.at[index], load_surface_material(pixel).base_color);
    if (IS_WANTED(transmittances))
        JOIN_MEAN(transmittances.at[index], load_media(pixel).transmittance);
    if (IS_WANTED(reactivities))
        JOIN_MEAN(reactivities.at[index], load_media(pixel).reactivity);
}
