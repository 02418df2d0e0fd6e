/* Following a pixel back by its motion, and keeping as much of what was there as its neighbours
 * make plausible. After Karis (2014) and Salvi (2016). */
#include "render/surface/surface.glsl"
#include "render/volume/media.glsl"

uniform antialias_block {
    uint has_previous;
};
uniform sampler2D color, previous;
uniform writeonly image2D blended;

const float STILL_WEIGHT = 0.08, MOVING_WEIGHT = 0.2;

/* An edge moves with what is in front, and thick smoke with its own depth. */
vec2 choose_motion(ivec2 pixel) {
    pixel_media smoke = load_media(pixel);
    if (smoke.transmittance < 0.5)
        return camera_motion(pixel, smoke.depth_m);
    return texelFetch(surface_motion, nearest_around(pixel), 0).xy;
}

/* Catmull-Rom in five bilinear taps, leaving out the corners. */
vec4 read_previous(vec2 place_px) {
    vec2 center = floor(place_px - 0.5) + 0.5, t = place_px - center;
    vec2 before = t * (t * (1.0 - 0.5 * t) - 0.5), after = t * t * (0.5 * t - 0.5);
    vec2 middle = 1.0 - before - after, per_px = 1.0 / vec2(textureSize(previous, 0));
    vec2 at = (center + t * (t * (2.0 - 1.5 * t) + 0.5) / middle) * per_px;
    vec2 low = (center - 1.0) * per_px, high = (center + 2.0) * per_px;
    vec4 arms = vec4(vec2(before.x, after.x) * middle.y, vec2(before.y, after.y) * middle.x);
    vec4 total = textureLod(previous, at, 0.0) * (middle.x * middle.y) +
                 textureLod(previous, vec2(low.x, at.y), 0.0) * arms.x +
                 textureLod(previous, vec2(high.x, at.y), 0.0) * arms.y +
                 textureLod(previous, vec2(at.x, low.y), 0.0) * arms.z +
                 textureLod(previous, vec2(at.x, high.y), 0.0) * arms.w;
    return total / (middle.x * middle.y + dot(arms, vec4(1)));
}

/* Luma and two chromas, in which a box fits a neighbourhood's colours closely. */
vec4 to_luma_chroma(vec4 rgba) {
    return vec4(rgba.rgb * mat3(0.25, 0.5, 0.25, 0.5, 0, -0.5, -0.25, 0.5, -0.25), rgba.a);
}

vec4 from_luma_chroma(vec4 value) {
    return vec4(value.xyz * mat3(1, 1, -1, 1, 0, 1, 1, -1, -1), value.a);
}

vec4 clamp_to_neighbours(ivec2 pixel, vec4 value, float deviations) {
    vec4 sum = vec4(0), squares = vec4(0), low = vec4(FAR_AWAY), high = vec4(-FAR_AWAY);
    [[unroll]] for (int i = 0; i < 9; i++) {
        vec4 neighbour =
            to_luma_chroma(texelFetch(color, inside_picture(pixel + ivec2(i % 3, i / 3) - 1), 0));
        sum += neighbour;
        squares += neighbour * neighbour;
        low = min(low, neighbour);
        high = max(high, neighbour);
    }
    vec4 mean = sum / 9.0, reach = deviations * sqrt(max(squares / 9.0 - mean * mean, 0.0));
    return from_luma_chroma(
        min(max(to_luma_chroma(value), max(low, mean - reach)), min(high, mean + reach)));
}

/* `pixel` is the nearest of `color`, and `place_px` in `previous`. `trust` scales the usual weight
 * of `fresh`, and `rough` stands in for it where there is no past. */
vec4 blend_with_past(ivec2 pixel, vec2 place_px, vec2 motion_px, vec4 fresh, float trust,
                     vec4 rough) {
    place_px += motion_px;
    if (has_previous == 0u ||
        any(greaterThanEqual(uvec2(ivec2(floor(place_px))), uvec2(textureSize(previous, 0)))))
        return rough;
    float reactivity = load_media(pixel).reactivity,
          moving = saturate(max(0.5 * length(motion_px), 4.0 * reactivity));
    vec4 past = read_previous(place_px);
    past.rgb *= exposure.at[0].next_scale / exposure.at[0].picture_scale;
    past = clamp_to_neighbours(pixel, past, mix(3.0, 1.25, moving));
    float weight = max(min(trust * mix(STILL_WEIGHT, MOVING_WEIGHT, moving), 0.9), reactivity);
    fresh = mix(fresh, rough, reactivity);
    /* Far above white, a sample counts less, or one glint would flicker for many frames. */
    float taken = weight / (4.0 + luminance(fresh.rgb));
    float kept = (1.0 - weight) / (4.0 + max(luminance(past.rgb), 0.0));
    return mix(past, fresh, taken / (taken + kept));
}

void store_blended(ivec2 pixel, vec4 value) {
    imageStore(blended, pixel, vec4(storable(value.rgb), saturate(value.a)));
}
