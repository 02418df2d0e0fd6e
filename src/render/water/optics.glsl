/* What water does to light: at its surface, and on the way through it. */
#ifndef BRUME_OPTICS_GLSL
#define BRUME_OPTICS_GLSL

#include "render/surface/packing.glsl"
#include "render/water/water.glsl"

/* Of a ray that passes into a medium whose index is `ratio` times that of its own. It is 0 past the
 * critical angle. */
float refracted_cosine(float cosine, float ratio) {
    return sqrt(max(1.0 - (1.0 - cosine * cosine) / (ratio * ratio), 0.0));
}

/* Fresnel's equations, for unpolarised light. */
float reflected_share(float cosine, float ratio) {
    cosine = max(cosine, 1e-6);
    float other = refracted_cosine(cosine, ratio);
    vec2 first = vec2(cosine, ratio * cosine), second = vec2(ratio * other, other);
    vec2 amplitudes = (first - second) / (first + second);
    return 0.5 * dot(amplitudes, amplitudes);
}

/* Of light from an even sky. This fits Fresnel's mean within 1% up to an index of 2. */
float sky_entering_share() {
    return 1.0 - (water.ior - 1.0) / (4.08567 + 0.711 * water.ior);
}

/* Radiance spreads out as it leaves the water. */
float leaving_share() {
    return 1.0 / (water.ior * water.ior);
}

/* The surface sends about half of a matte bed's light back down to it, again and again. What the
 * water takes on each round counts as part of the albedo. */
vec3 bounce_gain(vec3 albedo) {
    return 1.0 /
           (1.0 - float(water.bounces) * (1.0 - sky_entering_share() * leaving_share()) * albedo);
}

/* Of the phase function. */
float anisotropy_under(float sun_sine) {
    return mix(0.6, 0.4, saturate(sun_sine));
}

float schlick_phase(float cosine, float anisotropy) {
    float k = (1.55 - 0.55 * anisotropy * anisotropy) * anisotropy, below = 1.0 - k * cosine;
    return (1.0 - k * k) / (4.0 * PI * below * below);
}

struct water_medium {
    vec3 extinction, albedo;
};

water_medium medium_of(float shoreline, float bubbles) {
    vec3 scattering = mix(water.scattering, water.shore_scattering, shoreline * shoreline) +
                      bubbles * bubbles * mix(0.8, 1.6, shoreline);
    vec3 extinction = scattering + mix(water.absorption, water.shore_absorption, shoreline);
    return water_medium(extinction, scattering / max(extinction, 1e-12));
}

/* The share of the light going down that a bottomless medium sends back up, after any number of
 * scatterings. By van de Hulst's similarity relation, for an anisotropy of a half. */
vec3 deep_reflectance(vec3 albedo) {
    vec3 similarity = sqrt(max((1.0 - albedo) / (1.0 - 0.5 * albedo), 0.0));
    return (1.0 - similarity) * (1.0 - 0.139 * similarity) / (1.0 + 1.17 * similarity);
}

/* The mirror that the surface is, for the lights' highlights. */
surface_material water_material(float roughness) {
    float facing = reflected_share(1.0, water.ior);
    return surface_material(vec3(0), 0.0, roughness, vec3(facing), saturate(100.0 * facing), 1.0,
                            0.0, false);
}

/* A normal that is seen faces the eye, even where waves hide each other. */
vec3 facing_normal(vec3 normal, vec3 to_eye) {
    float lack = waves.height_m > 0.0 ? max(0.02 - dot(normal, to_eye), 0.0) : 0.0;
    return normalize(normal + lack * to_eye);
}

surface_point water_point(ivec2 pixel, water_pixel found) {
    float side = found.is_submerged ? -1.0 : 1.0;
    vec3 to_eye = -normalize(ray_through(frame.camera, pixel).direction);
    vec3 normal = facing_normal(side * found.normal, to_eye);
    vec3 position = point_at_depth(pixel, found.depth_m);
    return surface_point(position, to_eye, found.depth_m, side * UP, normal,
                         1e-5 * largest(abs(position)), 0.0, WATER_ID);
}

/* A ray that ripples would send into the water leaves by the smooth surface instead. */
vec3 mirror_in_water(vec3 to_eye, vec3 normal, vec3 smooth_normal) {
    vec3 mirrored = reflect(-to_eye, normal);
    if (mirrored.y < 0.0)
        mirrored = reflect(-to_eye, smooth_normal);
    return normalize(vec3(mirrored.x, max(abs(mirrored.y), 1e-3), mirrored.z));
}

#endif
