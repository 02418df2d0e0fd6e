#include "render/water/patterns.h"

#include "base/memory.h"
#include "base/random.h"
#include "render/water/water_layout.h"
#include "sea/shape.h"

enum {
    SIDE = BRUME_PATTERN_SIDE,
    TEXELS = SIDE * SIDE,
    LEVELS = 9
};

static float next_unit(uint32_t *seed) {
    *seed = brume_scramble(*seed);
    return brume_unit_from(*seed);
}

/* A sum of waves that fit the tile, equally steep at every scale, with a deviation near 1. */
static float *sum_waves(uint32_t seed, float fewest_cycles, float most_cycles) {
    enum {
        WAVES = 64
    };
    float *heights = brume_allocate(TEXELS, sizeof *heights), cosines[SIDE];
    for (int step = 0; step < SIDE; step++)
        cosines[step] = cosf(BRUME_TURN * (float)step / SIDE);
    for (int wave = 0; wave < WAVES; wave++) {
        const float cycles = fewest_cycles * powf(most_cycles / fewest_cycles, next_unit(&seed));
        const float radians = BRUME_TURN * next_unit(&seed), size = 0.35F * fewest_cycles / cycles;
        const uint32_t across = (uint32_t)lroundf(cycles * cosf(radians));
        const uint32_t down = (uint32_t)lroundf(cycles * sinf(radians)), phase = seed;
        for (uint32_t texel = 0; texel < TEXELS; texel++)
            heights[texel] +=
                size * cosines[(across * texel + down * (texel / SIDE) + phase) % SIDE];
    }
    return heights;
}

/* Foam is full of round holes, one in each of so many cells a side. This is how far a place, in
 * tiles, lies outside the nearest, in cells; negative inside. */
static float outside_holes(brume_vec2 place, int cells) {
    const brume_vec2 at = glms_vec2_scale(glms_vec2_adds(place, 2), (float)cells);
    float nearest = 9, second = 9;
    for (int neighbour = 0; neighbour < 9; neighbour++) {
        const int x = (int)at.x + neighbour % 3 - 1, y = (int)at.y + neighbour / 3 - 1;
        uint32_t seed = brume_scramble((x % cells * cells + y % cells) * 64 + cells);
        const float across = (float)x + next_unit(&seed) - at.x;
        const float down = (float)y + next_unit(&seed) - at.y;
        const float distance = sqrtf(across * across + down * down);
        second = fminf(second, fmaxf(nearest, distance));
        nearest = fminf(nearest, distance);
    }
    return 0.3F * nearest - 0.7F * (second - nearest);
}

static void paint_foam(brume_vec4 *texels, float *heights) {
    float *clouds = sum_waves(2, 2, 24), *bends[2] = {sum_waves(3, 3, 14), sum_waves(4, 3, 14)};
    for (int texel = 0; texel < TEXELS; texel++) {
        const int row = texel / SIDE;
        const brume_vec2 place = {{(float)(texel % SIDE) / SIDE + 0.014F * bends[0][texel],
                                   (float)row / SIDE + 0.014F * bends[1][texel]}};
        const float thickness = 0.05F * clouds[texel];
        const float coarse = glm_smoothstep(-0.12F, 0.2F, outside_holes(place, 7) + thickness);
        const float middle = glm_smoothstep(-0.2F, 0.2F, outside_holes(place, 17) + thickness);
        const float fine = glm_smoothstep(-0.4F, 0.2F, outside_holes(place, 43));
        texels[texel].z = 0.3F + 2 * thickness + 0.2F * middle + 0.15F * fine;
        texels[texel].w = fmaxf(coarse, 0.6F * middle) * (0.55F + 0.45F * fine);
        heights[texel] = texels[texel].z + 0.5F * texels[texel].w;
    }
    free(clouds);
    free(bends[0]);
    free(bends[1]);
}

static void paint_slopes(brume_vec4 *texels, const float *heights) {
    double squares = 0;
    for (int texel = 0; texel < TEXELS; texel++) {
        const int row = texel - texel % SIDE;
        texels[texel].x =
            heights[row + (texel + 1) % SIDE] - heights[row + (texel + SIDE - 1) % SIDE];
        texels[texel].y =
            heights[(texel + SIDE) % TEXELS] - heights[(texel + TEXELS - SIDE) % TEXELS];
        squares += texels[texel].x * texels[texel].x + texels[texel].y * texels[texel].y;
    }
    const float scale = (float)sqrt(TEXELS / squares) / 8;
    for (int texel = 0; texel < TEXELS; texel++)
        for (int axis = 0; axis < 2; axis++)
            texels[texel].raw[axis] = 0.5F + scale * texels[texel].raw[axis];
}

static void halve(brume_vec4 *texels, size_t side) {
    for (size_t texel = 0; texel < side * side / 4; texel++) {
        const brume_vec4 *corner = &texels[texel / (side / 2) * 2 * side + texel % (side / 2) * 2];
        texels[texel] = glms_vec4_divs(glms_vec4_add(glms_vec4_add(corner[0], corner[1]),
                                                     glms_vec4_add(corner[side], corner[side + 1])),
                                       4);
    }
}

static void upload_levels(brume_storage *image, uint32_t layer, brume_vec4 *texels) {
    uint8_t *bytes = brume_allocate(TEXELS, 4);
    for (uint32_t level = 0, side = SIDE; level < LEVELS; level++, side /= 2) {
        const size_t count = (size_t)4 * side * side;
        for (size_t index = 0; index < count; index++)
            bytes[index] = (uint8_t)lroundf(255 * glm_clamp_zo(texels[index / 4].raw[index % 4]));
        brume_image_upload(
            image,
            (brume_image_region){.level = level, .layer = layer, .width = side, .height = side},
            (brume_bytes){bytes, count});
        halve(texels, side);
    }
    free(bytes);
}

brume_storage *brume_create_water_patterns(brume_gpu *gpu) {
    brume_storage *image =
        brume_storage_create(gpu, &(brume_storage_desc){.format = BRUME_FORMAT_RGBA8_UNORM,
                                                        .width = SIDE,
                                                        .height = SIDE,
                                                        .layers = 2,
                                                        .levels = LEVELS,
                                                        .wrapping = BRUME_WRAPS_BOTH_WAYS});
    brume_vec4 *texels = brume_allocate(TEXELS, sizeof *texels);
    float *heights = sum_waves(1, 8, 36);
    paint_slopes(texels, heights);
    upload_levels(image, 0, texels);
    paint_foam(texels, heights);
    paint_slopes(texels, heights);
    upload_levels(image, 1, texels);
    free(heights);
    free(texels);
    return image;
}
