#version 460
/* Shades each see-through fragment at its own depth, and weighs it by all that lies before it.
 *
 * In a deep stack no one layer shows much, so there the four threads of 2x2 pixels share the layers
 * of one of them, another each frame. Opacity and base colour stay those of each pixel. */
#define PLACES_LAYERS_ONCE false
#include "gpu/dispatch.glsl"

#include "render/light/reflected.glsl"
#include "render/probes/ambient.glsl"
#include "render/sky/air.glsl"
#include "render/surface/evaluate.glsl"
#include "render/transparency/layer.glsl"
#include "render/volume/media.glsl"

uniform shade_block {
    uint most_full_rate_layers;
};
uniform writeonly image2D new_light, new_weight;

shared mat3 pair_sums[BRUME_GROUP_SIDE][BRUME_GROUP_SIDE / 2u];

bool shares;
ivec2 shaded_pixel;
vec3 random;
vec4 totals; /* of that pixel, as is the fit */
moment_fit fit;

vec3 nits, weight; /* after all media */
vec3 own_weight;   /* after the other layers alone */

vec3 unshadowed_share(uint light, surface_point point, vec3 to_light) {
    return shares || frame.faint_light > 0.0
               ? quick_shadow_on_surface(light, point, to_light, random)
               : shadow_on_surface(light, point, to_light, random.z);
}

/* A layer knows its own absorbance, so it can take the half that the moments put before it out. */
vec3 passed_by_others(float depth_m, vec3 own) {
    if (totals.a < 2.0)
        return vec3(1);
    vec3 others = max(totals.rgb - own, 0.0);
    float before =
        mean_of(totals.rgb) * share_before(fit, warp_depth(depth_m)) - 0.5 * mean_of(own);
    return exp(-others * saturate(before / max(mean_of(others), 1e-9)));
}

void visit_layer(placed_triangle layer) {
    ivec2 pixel = shaded_pixel;
    pixel_crossing at;
    surface_coverage coverage;
    vec3 passed;
    if (!find_layer(layer, pixel, at, coverage, passed))
        return;
    surface_point point = locate_point(at, pixel);
    surface_material material;
    vec3 light = evaluate_surface(at, shares ? 1u : frame.texture_taps, point, material);
    material.transmission = coverage.transmission;
    random.xy = fract(random.xy + vec2(0.7548777, 0.5698403));
    if (!material.unlit)
        light += reflected_ambient(point, material, random.xy) +
                 reflected_light(pixel, point, material, false);

    vec3 reaching = passed_by_others(point.depth_m, absorbance_of(passed));
    own_weight += reaching * (1.0 - passed);
    reaching *= passed_by_fog(pixel, point.depth_m) * passed_by_smoke(pixel, point.depth_m);
    nits += reaching * through_air(pixel, point.depth_m, coverage.alpha * light, 1.0 - passed);
    weight += reaching * (1.0 - passed);
}

/* Equal counts leave out the quads that an edge runs through. */
bool quad_shares(ivec2 corner) {
    if (!is_in_picture(corner + 1))
        return false;
    vec4 counts = vec4(load_layer_totals(corner).a, load_layer_totals(corner + ivec2(1, 0)).a,
                       load_layer_totals(corner + ivec2(0, 1)).a, load_layer_totals(corner + 1).a);
    return counts.x > float(most_full_rate_layers) && all(equal(counts, counts.xxxx));
}

vec3 mean_base_color(ivec2 pixel) {
    uvec2 halves = layer_moments.at[index_of_pixel(pixel)].base_color;
    return vec3(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y).x);
}

void join_quad(ivec2 pixel) {
    uvec2 at = pixel_in_group() / 2u;
    mat3 sums = pair_sums[2u * at.y][at.x] + pair_sums[2u * at.y + 1u][at.x];
    /* The floor stands for the light that does not depend on the base colour. */
    const float least_color = 0.04;
    nits = sums[0] * (mean_base_color(pixel) + least_color) /
           (mean_base_color(shaded_pixel) + least_color);
    weight = sums[1];
    own_weight = sums[2];
}

void main() {
    /* Only pixels with layers are read. */
    if (bin_at(gl_WorkGroupID.xy * BRUME_GROUP_SIDE, frame.camera.size_px.x).y == 0u)
        return;
    ivec2 pixel = thread_pixel(), corner = pixel & ~1;
    shares = quad_shares(corner);
    random = vec3(blue_noise_pair(pixel, NOISE_SHADOW), blue_noise(pixel, NOISE_CASCADE));
    uint phase = frame.sample_index;
    shaded_pixel = shares ? corner + ivec2(phase & 1u, (phase ^ phase >> 1) & 1u) : pixel;
    nits = weight = own_weight = vec3(0);
    totals = is_in_picture(shaded_pixel) ? load_layer_totals(shaded_pixel) : vec4(0);
    if (totals.a >= 2.0)
        fit = load_layer_fit(shaded_pixel);
    visit_camera_layers(shaded_pixel, shares ? uint((pixel.x & 1) + 2 * (pixel.y & 1)) : 0u,
                        shares ? 4u : 1u);
    mat3 sums = mat3(nits, weight, own_weight);
    [[unroll]] for (int i = 0; i < 3; i++) sums[i] += subgroupShuffleXor(sums[i], 1u);
    if (pixel == ivec2(corner.x, pixel.y))
        pair_sums[pixel_in_group().y][pixel_in_group().x / 2u] = sums;
    barrier();
    if (shares)
        join_quad(pixel);
    if (!is_in_picture(pixel))
        return;
    /* Together the layers must stop exactly what their total absorbance says. */
    vec3 correction = (1.0 - exp(-load_layer_totals(pixel).rgb) + 1e-4) / (own_weight + 1e-4);
    imageStore(new_light, pixel, vec4(storable(nits * correction * pre_exposure()), 0));
    imageStore(new_weight, pixel, vec4(weight * correction, 0));
}
