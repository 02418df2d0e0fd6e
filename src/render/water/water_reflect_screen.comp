#version 460
/* Looks for the reflection among the surfaces that the camera sees. */
#include "gpu/dispatch.glsl"

#include "render/water/reflect.glsl"

/* How far behind the dry surface of its pixel a point lies. */
float depth_behind(vec3 place) {
    ivec2 pixel = ivec2(floor(place.xy));
    return shows_dry_land(pixel) ? place.z - load_surface_depth(pixel) : -FAR_AWAY;
}

/* Steps that are even on the screen grow like this along a ray that leads away from the camera. */
float distance_at(float share, float scale_m) {
    return scale_m * share * share / (1.001 - share);
}

float edge_fade(vec2 place_px) {
    vec2 inside = min(place_px, vec2(frame.camera.size_px) - place_px) / vec2(frame.camera.size_px);
    return saturate(25.0 * inside.y) * saturate(200.0 * inside.x);
}

vec4 find_reflection(vec3 origin, vec3 direction, float spread, out float distance_m) {
    const int steps = 20, halvings = 5;
    float scale_m = 0.7 * length(origin), jitter = blue_noise(thread_pixel(), NOISE_LOBE);
    vec2 shares = vec2(0, 2);
    distance_m = FAR_AWAY;
    for (int step = 0; step < steps && shares.y > 1.0; step++) {
        float share = (float(step) + jitter) / float(steps);
        vec3 place = place_on_screen(origin + distance_at(share, scale_m) * direction);
        if (!is_in_picture(ivec2(floor(place.xy))))
            return vec4(0);
        /* What is much nearer than the last step only stands in front of the ray. */
        float behind_m = depth_behind(place);
        float run_m = distance_at(share, scale_m) - distance_at(shares.x, scale_m);
        shares = behind_m > 0.0 && behind_m < 2.0 * run_m + 0.05 * place.z ? vec2(shares.x, share)
                                                                           : vec2(share, 2);
    }
    if (shares.y > 1.0)
        return vec4(0);
    for (int halving = 0; halving < halvings; halving++) {
        float share = 0.5 * (shares.x + shares.y);
        bool is_behind =
            depth_behind(place_on_screen(origin + distance_at(share, scale_m) * direction)) > 0.0;
        shares = is_behind ? vec2(shares.x, share) : vec2(share, shares.y);
    }
    distance_m = distance_at(shares.y, scale_m);
    vec2 place_px = place_on_screen(origin + distance_m * direction).xy;
    return vec4(nits_on_screen(ivec2(place_px)), 1) * edge_fade(place_px);
}
