#version 460
/* Lays fog, see-through layers, smoke and air over the opaque picture. Each has a weight, the share
 * of the view that ends on it, and the fog's is what the others leave. */
#include "gpu/dispatch.glsl"

#include "render/fog/scattered.glsl"
#include "render/sky/air.glsl"
#include "render/surface/surface.glsl"
#include "render/transparency/transmittance.glsl"
#include "render/volume/media.glsl"

uniform sampler2D opaque, smoke_light, layers_light, layers_weight;
uniform writeonly image2D picture;

/* The mean nits of the fog that shows. Part of the view ends in smoke, at depths that two points
 * stand for, and sees only the fog before those. */
vec3 visible_fog_light(ivec2 pixel, float depth_m) {
    pixel_media media = load_media(pixel);
    vec4 sums = media.transmittance * fog_sums_before(pixel, depth_m);
    for (int i = 0; i < 2 && media.stratum_count > 0u; i++) {
        float share = 0.5 * (float(i) + blue_noise(pixel, NOISE_FOG));
        sums += 0.5 * (1.0 - media.transmittance) *
                fog_sums_before(pixel, depth_at_share(pixel, media, share));
    }
    return sums.rgb / max(sums.a, 1e-30);
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    vec4 surface = texelFetch(opaque, pixel, 0), layers = load_layer_totals(pixel);
    float depth_m = load_surface_depth(pixel);
    if (depth_m < FAR_AWAY)
        surface.rgb = through_air(pixel, depth_m, surface.rgb, vec3(surface.a * pre_exposure()));
    float fog_depth =
        fog_count > 0u ? fog_depth_before(ray_through(frame.camera, pixel), depth_m) : 0.0;
    vec3 passed = exp(-layers.rgb - fog_depth) * load_media(pixel).transmittance;
    vec3 color = passed * surface.rgb, weight = passed;
    if (has_smoke()) {
        vec4 smoke = texelFetch(smoke_light, pixel, 0);
        color += smoke.rgb;
        weight += smoke.a;
    }
    if (layers.a > 0.0) {
        color += texelFetch(layers_light, pixel, 0).rgb;
        weight += texelFetch(layers_weight, pixel, 0).rgb;
    }
    if (fog_depth > 0.0) {
        /* In thin fog, rounding in the others' weights would swamp its own. */
        vec3 least = stopped_share(fog_depth) * exp(-layers.rgb) * load_media(pixel).transmittance;
        color += clamp(1.0 - weight, least, vec3(stopped_share(fog_depth))) *
                 visible_fog_light(pixel, depth_m) * pre_exposure();
    }
    imageStore(picture, pixel, vec4(storable(color), 1.0 - (1.0 - surface.a) * mean_of(passed)));
}
