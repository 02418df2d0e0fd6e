/* What a pixel's surface reflects of the sky that is open to it. */
#ifndef BRUME_OCCLUDED_GLSL
#define BRUME_OCCLUDED_GLSL

#include "render/occlusion/occlusion_layout.h"
#include "render/sky/reflected.glsl"

uniform occluded_block {
    brume_occlusion_look look;
};
uniform sampler2D hidden_sky; /* as in occlusion_cell */

struct open_cone {
    float share; /* of the sky's light on a matte surface */
    vec3 bent_normal;
};

/* The directions over an open surface average to two thirds of its normal. */
open_cone load_open_cone(ivec2 pixel, vec3 normal) {
    vec4 hidden = texelFetch(hidden_sky, pixel, 0);
    float share = pow(clamp(1.0 - hidden.w, 1e-9, 1.0), look.contrast);
    return open_cone(mix(look.minimum, 1.0, share),
                     normalize_or(0.68 * normal - hidden.xyz, normal));
}

/* The share of a reflection's lobe that lies in the open cone. Oat and Sander, "Ambient Aperture
 * Lighting". */
float open_share_of_lobe(open_cone open, vec3 lobe, float roughness) {
    float open_radians = asin(sqrt(open.share)),
          lobe_radians = max(1.5 * roughness * roughness, 0.1);
    float apart = acos(clamp(dot(open.bent_normal, lobe), -1.0, 1.0));
    float overlap =
        1.0 - smoothstep(open_radians - lobe_radians, open_radians + lobe_radians, apart);
    /* A lobe that sinks below the horizon has lost that light already. */
    return mix(overlap * min(open.share / (lobe_radians * lobe_radians), 1.0), 1.0,
               smoothstep(0.8, 1.0, open.share));
}

/* A narrow opening shows less of the sky around the bent normal than a matte surface would take. */
vec3 sky_through(open_cone open) {
    return mix(sky_on_gloss(open.bent_normal, 0.75), sky_on_matte(open.bent_normal), open.share);
}

/* The ground takes the lower sky's place. It is as open to the sky as the surface's upper side. */
vec3 light_over_ground(open_cone open, vec3 normal) {
    float lower = 0.5 - 0.5 * normal.y, upper = 1.0 - lower;
    float openness = saturate((open.share + 0.1 * lower * lower) / (upper + 0.2 * lower * lower));
    return min(open.share, upper) * sky_through(open) +
           lower * openness * look.ground * sky_on_matte(vec3(0, 1, 0));
}

vec3 reflected_open_sky(ivec2 pixel, surface_point point, surface_material material) {
    open_cone open = load_open_cone(pixel, point.normal);
    vec3 diffuse = largest(look.ground) > 0.0 ? light_over_ground(open, point.normal)
                                              : open.share * sky_through(open);
    diffuse += (1.0 - open.share) * look.tint * sky_on_matte(point.normal);
    vec3 lobe = middle_of_lobe(point, material.roughness);
    float share = look.specular_cones != 0u
                      ? open_share_of_lobe(open, normalize(lobe), material.roughness)
                      : open.share;
    vec3 specular = mix(look.tint, vec3(1), share) * sky_on_gloss(lobe, material.roughness);
    lobe_albedos albedos = albedos_of(material, dot(point.normal, point.to_eye));
    return material.occlusion * (albedos.diffuse * diffuse + albedos.specular * specular);
}

#endif
