#include "cli/demo/land.h"

#include "base/memory.h"

/* The x and z of a ring around the land, before noise frays it. */
static const vec2s outline[] = {
    {{900, 4000}},   {{300, 900}},   {{60, 420}},      {{75, 250}},     {{20, 185}},
    {{-14, 130}},    {{-20, 85}},    {{-14, 48}},      {{-3, 24}},      {{-3, -118}},
    {{-14, -165}},   {{-8, -215}},   {{20, -262}},     {{70, -305}},    {{112, -360}},
    {{104, -425}},   {{30, -500}},   {{-150, -640}},   {{-240, -900}},  {{-60, -1250}},
    {{330, -1500}},  {{470, -1720}}, {{220, -2050}},   {{380, -2600}},  {{1150, -3100}},
    {{1250, -3500}}, {{600, -4500}}, {{-4500, -4500}}, {{-4500, 4000}},
};

static float distance_inland_m(vec2s point) {
    float nearest_squared = INFINITY;
    bool is_inside = false;
    for (size_t index = 0; index < BRUME_COUNT(outline); index++) {
        const vec2s from = outline[index], to = outline[(index + 1) % BRUME_COUNT(outline)];
        const vec2s edge = glms_vec2_sub(to, from), offset = glms_vec2_sub(point, from);
        const float along = glm_clamp_zo(glms_vec2_dot(offset, edge) / glms_vec2_norm2(edge));
        nearest_squared =
            glm_min(nearest_squared, glms_vec2_distance2(offset, glms_vec2_scale(edge, along)));
        if ((from.y > point.y) != (to.y > point.y) && offset.x < edge.x * offset.y / edge.y)
            is_inside = !is_inside;
    }
    return sqrtf(nearest_squared) * (is_inside ? 1 : -1);
}

static vec3s noise_point(float x, float z, float size_m) {
    return DEMO_VEC3(x / size_m, z / size_m, size_m + 0.37f);
}

/* From 0 in the valleys to about 1 on the crests. Finer ridges grow only on the coarser ones, which
 * leaves the valleys smooth, as water does. After Musgrave's ridged multifractal. */
static float ridges_at(float x, float z) {
    float sum = 0, weight = 1;
    for (int octave = 0; octave < 6; octave++) {
        const float frequency = (float)(1 << octave);
        const float crest = glm_pow2(1 - fabsf(demo_noise(noise_point(x, z, 640 / frequency), 0)));
        sum += weight * crest / frequency;
        weight *= glm_clamp_zo(1.4f * crest);
    }
    return 0.6f * sum;
}

/* Beds of harder rock stand out as ledges. */
static float cliff_height_m(float x, float z, float inland_m) {
    const float top_m = 17 + 14 * demo_noise(noise_point(x, z, 90), 0);
    const float height_m = top_m * glm_smoothstep(-3, 17, inland_m);
    return height_m + 0.9f * sinf(height_m + 0.02f * x) * glm_smoothstep(0, 3, height_m);
}

demo_ground demo_ground_at(float x, float z) {
    const float smooth_m = distance_inland_m((vec2s){{x, z}});
    const float wildness = fmaxf(glm_smoothstep(-205, -300, z), glm_smoothstep(135, 200, z));
    const float fraying_m =
        14 * demo_fractal(noise_point(x, z, 70), 5, 0) +
        glm_smoothstep(600, 1500, fabsf(z)) * 90 * demo_noise(noise_point(x, z, 330), 0);
    const float inland_m = smooth_m + (0.1f + 0.9f * wildness) * fraying_m;
    const float by_quay = glm_smoothstep(DEMO_QUAY_START_Z + 4, DEMO_QUAY_START_Z - 4, z);
    const float shelf = glm_lerp(0.06f, 0.5f, fmaxf(by_quay, 0.5f * wildness));
    const float shore_m = glm_clamp(shelf * inland_m, -9, 1.6f);
    const float behind_m = fmaxf(inland_m - 30 * (1 - wildness), 0);
    const float ridges = ridges_at(x, z);
    const float hills_m = 190 * (1 - expf(-behind_m / 400)) * (0.62f + 0.42f * ridges);
    const float mountains_m = 300 * glm_smoothstep(400, 2000, behind_m) * (0.4f + 0.6f * ridges);
    return (demo_ground){shore_m + wildness * cliff_height_m(x, z, inland_m) + hills_m +
                             mountains_m,
                         inland_m, wildness};
}

vec2s demo_slope_at(float x, float z, float stretch_m) {
    const float half = stretch_m / 2;
    return (vec2s){
        {(demo_ground_at(x + half, z).height_m - demo_ground_at(x - half, z).height_m) / stretch_m,
         (demo_ground_at(x, z + half).height_m - demo_ground_at(x, z - half).height_m) /
             stretch_m}};
}

float demo_woods_at(float x, float z) {
    return glm_smoothstep(-0.3f, 0.15f, demo_fractal(noise_point(x, z, 150), 4, 0));
}
