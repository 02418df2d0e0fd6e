/* From exposed light to the display's linear range. */
#include "render/shared/math.glsl"

/* As brume_tone_map. */
const uint TONE_MAP_AGX = 0u, TONE_MAP_NEUTRAL = 1u;

/* After Troy Sobotka's AgX: pulling the primaries inwards before a sigmoid over stops lets bright,
 * pure colours bleach towards white as film does. */
vec3 agx(vec3 light) {
    const mat3 inset = mat3(0.842479, 0.042328, 0.042376, 0.078434, 0.878469, 0.078434, 0.079224,
                            0.079166, 0.879143);
    const float lowest_stop = -12.47393, highest_stop = 4.026069;
    vec3 x = clamp((log2(max(inset * light, 1e-10)) - lowest_stop) / (highest_stop - lowest_stop),
                   0.0, 1.0);
    /* Benjamin Wrensch's fit of the sigmoid. */
    vec3 curve = ((((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x -
                  0.00232);
    /* The plain curve is meant to be graded. This much contrast and colour suits a bare render. */
    curve = mix(curve, smoothstep(0.0, 1.0, curve), 0.3);
    curve = mix(vec3(luminance(curve)), curve, 1.15);
    return pow(max(inverse(inset) * curve, 1e-10), vec3(2.2));
}

/* Khronos PBR Neutral, which keeps base colours as they were authored. */
vec3 neutral(vec3 light) {
    const float knee = 0.76, bleaching = 0.15, reflection = 0.04;
    float least = smallest(light);
    light -= least < 2.0 * reflection ? least - least * least / (4.0 * reflection) : reflection;
    float peak = largest(light), room = 1.0 - knee;
    if (peak < knee)
        return light;
    float compressed = 1.0 - room * room / (peak + room - knee);
    return mix(vec3(compressed), light * (compressed / peak),
               1.0 / (bleaching * (peak - compressed) + 1.0));
}

vec3 apply_tone_map(uint kind, vec3 light) {
    light = min(light, 1e6);
    return kind == TONE_MAP_AGX ? agx(light) : kind == TONE_MAP_NEUTRAL ? neutral(light) : light;
}

vec3 encode_srgb(vec3 linear_color) {
    linear_color = clamp(linear_color, 0.0, 1.0);
    return mix(12.92 * linear_color, 1.055 * pow(linear_color, vec3(1.0 / 2.4)) - 0.055,
               greaterThan(linear_color, vec3(0.0031308)));
}
