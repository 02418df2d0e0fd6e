#version 460
/* Finds the water's surface in each pixel. What it leaves bare near the waves gets wet. */
#include "gpu/dispatch.glsl"

#include "render/water/detail.glsl"
#include "render/water/optics.glsl"

uniform find_block {
    brume_uvec4_output new_pixels;
};
uniform sampler2D surface_depth;
layout(rgba32ui) uniform uimage2D wetted_materials;
uniform writeonly image2D new_motion;

/* A film of water darkens what it covers just as the sea does, so the two meet with no line. */
void wet_surface(ivec2 pixel, vec3 position) {
    const float soaked_m = 0.03;
    float height_m = position.y - water.level_relative;
    if (water.wetness == 0.0 || height_m > waves.reach_m + soaked_m)
        return;
    sea_place sea = survey_sea(position.xz);
    float run_up_m = BRUME_RUN_UP * waves.surf_height_m * sea.surf_share;
    float top_m = soaked_m + 0.6 * waves.height_m * sea.swell_share +
                  run_up_m * (1.15 + 0.15 * brume_meander(sea.shore.x_m, sea.shore.z_m));
    float wetness = water.wetness * (1.0 - smoothstep(0.7 * top_m - 0.02, top_m, height_m));
    /* Where the water has just left, it still shines. */
    float drained = smoothstep(0.0, 0.7 * top_m, height_over_sea(position));

    uvec4 bits = imageLoad(wetted_materials, pixel);
    surface_material material = unpack_material(bits);
    if (wetness <= 0.0 || material.unlit)
        return;
    vec3 darkening = sky_entering_share() * leaving_share() * bounce_gain(material.base_color);
    material.base_color *= mix(vec3(1), darkening, wetness * (1.0 - material.metallic));
    material.roughness =
        mix(material.roughness, min(material.roughness, mix(0.12, 0.5, drained)), wetness);
    uvec4 wetted = pack_material(material, false);
    imageStore(wetted_materials, pixel, uvec4(wetted.xy, bits.zw));
}

/* `under_m` is how far below the surface the scene lies, and `gap_m` how far behind it. */
void add_foam(sea_detail detail, float footprint_m, float under_m, float gap_m,
              inout water_pixel found) {
    float contact = 1.0 - saturate(gap_m / min(1.1 * waves.height_m, 0.65));
    float amount = saturate(water.foam * detail.foam);
    vec2 slope = vec2(0);
    if (amount > 0.02) {
        vec4 pattern = read_flow(FOAM_PATTERN, water.foam_flow, detail.rest_place, footprint_m);
        /* A far larger copy breaks it into drifts, and hides its tiles. */
        brume_flow large = water.drift_flow;
        float drifts = read_pattern(FOAM_PATTERN,
                                    large.origins_tiles[0] + detail.rest_place * large.tiles_per_m,
                                    max(footprint_m * large.tiles_per_m, 0.02))
                           .z;
        found.foam = foam_opacity(pattern, saturate(amount * (0.55 + drifts)));
        slope = pattern.xy;
    }
    if (contact * water.shore_foam > 0.0) {
        brume_flow still = water.still_flow;
        vec2 nudged = detail.rest_place + 0.3 * waves.height_m * detail.slope;
        vec4 pattern =
            read_pattern(FOAM_PATTERN, still.origins_tiles[0] + nudged * still.tiles_per_m,
                         footprint_m * still.tiles_per_m);
        float calm = foam_opacity(pattern, 0.5 * water.shore_foam * contact * contact);
        slope = calm > found.foam ? pattern.xy : slope;
        found.foam = max(found.foam, calm);
    }
    found.foam *= smoothstep(0.0, 0.006 * waves.height_m, under_m);
    found.bubbles = amount;
    found.normal = normal_of_slope(detail.slope + 0.12 * found.foam * slope);
    found.roughness = mix(found.roughness, 0.6, found.foam);
}

float shoreline_at(sea_place sea, float depth_m) {
    float offshore = mix(1.0, sea.shore.distance_m / water.shore_distance_m, sea.shore.presence);
    return 1.0 - saturate(max(offshore, depth_m / water.shore_depth_m));
}

/* Real-time frames do not light a bed from which under a hundredth of the light comes back. */
void hide_deep_bed(ivec2 pixel, water_pixel found, float depth_m) {
    float way_y =
        refract(normalize(ray_through(frame.camera, pixel).direction), UP, 1.0 / water.ior).y;
    float slant = water.depth_scale_up / max(-way_y, 0.1) +
                  (water.has_submerged_lamps != 0u ? 0.0 : water.depth_scale_down);
    float shown =
        saturate(5.0 - smallest(medium_of(found.shoreline, 0.0).extinction) * slant * depth_m);
    if (shown == 1.0)
        return;
    uvec4 bits = imageLoad(wetted_materials, pixel);
    surface_material material = unpack_material(bits);
    material.base_color *= shown;
    material.unlit = material.unlit || shown == 0.0;
    imageStore(wetted_materials, pixel, pack_material(material, (bits.z & PACKED_CATCHER) != 0u));
}

void describe_surface(ivec2 pixel, vec3 position, vec3 behind, inout water_pixel found) {
    /* At a grazing angle a pixel is long and thin. Between its two sides lies what filters best. */
    float steepness = abs(normalize(ray_through(frame.camera, pixel).direction).y);
    float footprint_m = frame.texture_footprint_px * pixel_width_m(frame.camera, found.depth_m) *
                        inversesqrt(max(steepness, 0.01));
    sea_place sea = survey_sea(position.xz);
    sea_detail detail = detail_at(sea, position.xz, footprint_m);
    found.normal = normal_of_slope(detail.slope);
    found.smooth_normal = normal_of_slope(detail.smooth_slope);
    found.roughness = roughness_of(detail);
    if (!found.is_submerged)
        found.shoreline = shoreline_at(sea, water.level_relative - behind.y);
    if (!is_flat())
        add_foam(detail, footprint_m, abs(position.y - behind.y), distance(position, behind),
                 found);

    position += offset_between(frame.previous_camera.position, frame.camera.position);
    position.y -= detail.rise_m_per_second * frame.elapsed_seconds;
    imageStore(new_motion, pixel, vec4(motion_towards(pixel, vec4(position, 1)), 0, 0));
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    camera_ray ray = ray_through(frame.camera, pixel);
    float metres_per_depth = length(ray.direction), near_m = frame.camera.near_m;
    float scene_depth_m = texelFetch(surface_depth, pixel, 0).r;
    vec3 origin = ray.origin + near_m * ray.direction;
    water_pixel found =
        water_pixel(FAR_AWAY, height_over_sea(origin) < 0.0, UP, UP, 0.0, 0.0, 0.0, 0.0);
    if (found.is_submerged) {
        sea_place sea = survey_sea(origin.xz);
        found.shoreline = shoreline_at(sea, sea.shore.depth_m);
    }
    float crossed_m =
        trace_sea(origin, ray.direction / metres_per_depth,
                  (scene_depth_m - near_m) * metres_per_depth, found.is_submerged ? -1.0 : 1.0);
    vec3 behind = point_at_depth(pixel, min(scene_depth_m, 1e3 * HORIZON_M));
    if (crossed_m < FAR_AWAY) {
        found.depth_m = near_m + crossed_m / metres_per_depth;
        describe_surface(pixel, point_at_depth(pixel, found.depth_m), behind, found);
        if (frame.pre_exposed != 0u && scene_depth_m < FAR_AWAY && !found.is_submerged)
            hide_deep_bed(pixel, found, water.level_relative - behind.y);
    } else if (scene_depth_m < FAR_AWAY && !found.is_submerged) {
        wet_surface(pixel, behind);
    }
    new_pixels.at[index_of_pixel(pixel)] = pack_water(found);
}
