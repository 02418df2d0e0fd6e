/* How much of an even sky each lobe of a material reflects. */
#ifndef BRUME_ALBEDO_GLSL
#define BRUME_ALBEDO_GLSL

#include "render/light/brdf.glsl"
#include "render/sky/sky_layout.h"

uniform sampler2D albedo_table;

struct lobe_albedos {
    vec3 diffuse, specular;
};

lobe_albedos albedos_of(surface_material material, float cos_eye) {
    const float side = float(BRUME_ALBEDO_TABLE_SIDE);
    vec2 place = vec2(saturate(cos_eye), material.roughness);
    vec2 shares = textureLod(albedo_table, (place * (side - 1.0) + 0.5) / side, 0.0).xy;
    vec3 dielectric =
        material.facing_reflectance * shares.x + material.grazing_reflectance * shares.y;
    return lobe_albedos(
        diffuse_color(material) * (1.0 - largest(dielectric)),
        mix(dielectric, material.base_color * shares.x + shares.y, material.metallic));
}

#endif
