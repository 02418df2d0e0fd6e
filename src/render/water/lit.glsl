/* The lights on the water, and what gets through it to the bed. */
#ifndef BRUME_WATER_LIT_GLSL
#define BRUME_WATER_LIT_GLSL

#include "render/light/reflected.glsl"
#include "render/sky/sky.glsl"
#include "render/water/optics.glsl"
#include "render/water/waves.glsl"

uniform sampler2DArray caustic_maps;

/* Light from all over the sky takes this much more water than light from straight above. */
const float AMBIENT_SLANT = 1.18;

vec3 unshadowed_share(uint light, surface_point point, vec3 to_light) {
    return quick_shadow_on_surface(light, point, to_light, shadow_tap_of(thread_pixel()));
}

/* Of a light at a point in the water. */
vec3 unshadowed_within(uint light, vec3 position) {
    ivec2 pixel = thread_pixel();
    return shadow_in_medium(
        light, position,
        vec3(blue_noise_pair(pixel, NOISE_SHADOW), blue_noise(pixel, NOISE_CASCADE)));
}

vec3 sky_lux_on_water() {
    return sky.lights_scene != 0u ? PI * sky_on_matte(UP) : vec3(0);
}

/* The way that light from there travels under a flat surface. */
vec3 way_under_water(vec3 to_light) {
    return refract(-to_light, UP, 1.0 / water.ior);
}

/* Each map is sharp at one depth. Its pattern grows up to there, and is lost beyond. */
float caustics_at(vec3 position, vec3 way, float depth_m) {
    float gain = 1.0, footprint_m = pixel_width_m(frame.camera, length(position));
    if (water.caustics == 0.0)
        return gain;
    vec2 entry = position.xz + way.xz * (depth_m / way.y);
    [[unroll]] for (uint map = 0u; map < BRUME_CAUSTIC_MAPS; map++) {
        uint layer = BRUME_WAVE_LAYERS - BRUME_CAUSTIC_MAPS + map;
        float focus = depth_m / (-way.y * water.focal_depths_m[map]);
        float contrast = water.caustics * min(focus, 1.0) / (1.0 + 0.1 * focus * focus) *
                         resolved_share(waves.layers[layer].wavelength_m, 2.0 * footprint_m);
        float focused = textureLod(caustic_maps, vec3(place_in_tile(layer, entry), map), 0.0).r;
        gain *= mix(1.0, focused, contrast);
    }
    return gain;
}

/* The scene was lit as if there were no water. This sums its light with and without. */
struct bed_light {
    vec3 position;
    float depth_m;
    vec3 dry_lux, wet_lux;
};

bed_light begin_bed_light(vec3 position, float depth_m, water_medium medium, vec3 sky_lux) {
    /* The trace of sky gives light that we know nothing of its share. */
    sky_lux += 1e-12;
    vec3 passed = exp(-medium.extinction * (AMBIENT_SLANT * water.depth_scale_down * depth_m));
    return bed_light(position, depth_m, sky_lux, sky_lux * sky_entering_share() * passed);
}

/* `lux` falls on a level surface. */
void add_bed_light(inout bed_light bed, water_medium medium, vec3 to_light, vec3 lux, float gain) {
    float slant_m = water.depth_scale_down * bed.depth_m / refracted_cosine(to_light.y, water.ior);
    bed.dry_lux += lux;
    bed.wet_lux += lux * gain * (1.0 - reflected_share(to_light.y, water.ior)) *
                   exp(-medium.extinction * slant_m);
}

void add_sun_on_bed(inout bed_light bed, water_medium medium, uint sun, vec3 to_sun, vec3 lux) {
    vec3 lifted = bed.position + (0.05 + 0.002 * length(bed.position)) * (UP + to_sun);
    add_bed_light(bed, medium, to_sun, lux * to_sun.y * unshadowed_within(sun, lifted),
                  caustics_at(bed.position, way_under_water(to_sun), bed.depth_m));
}

bool is_submerged_lamp(uint light) {
    return !is_sun(light) && lights.at[light].position_relative.y < water.level_relative;
}

/* Their light crosses no surface. */
void add_submerged_lamps(inout bed_light bed, water_medium medium, ivec2 pixel) {
    if (water.has_submerged_lamps == 0u)
        return;
    float depth_m = dot(bed.position, frame.camera.forward);
    light_cursor cursor = find_lights(pixel, depth_m, BRUME_USE_SURFACES);
    for (uint index; next_light(cursor, index);) {
        if (!is_submerged_lamp(index))
            continue;
        float distance_m;
        arriving_light light = lamp_light(lights.at[index], bed.position,
                                          pixel_width_m(frame.camera, depth_m), 0.0, distance_m);
        vec3 lux = light.lux * max(light.to_light.y, 0.2);
        bed.dry_lux += lux;
        bed.wet_lux += lux * exp(-medium.extinction * (water.depth_scale_down * distance_m));
    }
}

#endif
