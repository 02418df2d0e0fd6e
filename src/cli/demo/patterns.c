#include "cli/demo/patterns.h"

#include "cli/demo/noise.h"

static float stains(float u, float v, int frequency, int octave_count) {
    const vec3s point = DEMO_VEC3(u * frequency, v * frequency, frequency + 0.5f);
    return demo_fractal(point, octave_count, frequency);
}

/* Rain leaves marks that are long and upright. */
static float streaks(float u, float v, int frequency) {
    const float sway = 0.35f * sinf(2 * GLM_PIf * v);
    return demo_fractal(DEMO_VEC3(u * frequency, sway, 0.35f * cosf(2 * GLM_PIf * v)), 3,
                        frequency);
}

typedef struct block {
    float x, y;        /* within it, from 0 to 1 */
    float inset;       /* from its nearest joint, in rows */
    float shade, tint; /* its own, from 0 to 1 */
} block;

/* Courses of blocks, with the joints of one course out of line with the next. */
static block find_block(float u, float v, int columns, int rows) {
    const int row = (int)(v * rows);
    const float along = u * columns + 0.5f * (row % 2) + 0.25f * demo_hash(row, 0, 9);
    const int column = (int)along % columns;
    block found = {.x = along - floorf(along),
                   .y = v * rows - row,
                   .shade = demo_hash(column, row, 0),
                   .tint = demo_hash(column, row, 1)};
    found.inset = fminf(fminf(found.x, 1 - found.x) * rows / columns, fminf(found.y, 1 - found.y));
    return found;
}

demo_texel demo_worn_paint(float u, float v) {
    const float dirt = glm_smoothstep(0, 1, 0.6f * streaks(u, v, 8) + 0.5f * stains(u, v, 3, 4));
    return (demo_texel){0.97f - 0.2f * dirt, dirt, 0};
}

demo_texel demo_plaster(float u, float v) {
    const float dirt = 0.5f * streaks(u, v, 6) + stains(u, v, 3, 5);
    return (demo_texel){0.9f - 0.07f * dirt, 0.3f * dirt, 0.004f * stains(u, v, 16, 3)};
}

demo_texel demo_bricks(float u, float v) {
    const block brick = find_block(u, v, 8, 24);
    const float face = glm_smoothstep(0.04f, 0.16f, brick.inset);
    const float shade = 0.72f + 0.25f * brick.shade + 0.08f * stains(u, v, 3, 4);
    return (demo_texel){glm_lerp(0.66f, shade, face), face * (1.5f * brick.tint - 0.5f),
                        0.006f * face};
}

demo_texel demo_ashlar(float u, float v) {
    const block stone = find_block(u, v, 4, 8);
    const float grain = stains(u, v, 12, 4), face = glm_smoothstep(0, 0.09f, stone.inset);
    const float shade = 0.68f + 0.24f * stone.shade + 0.1f * grain + 0.08f * streaks(u, v, 8);
    return (demo_texel){glm_lerp(0.35f, shade, face), stone.tint - 0.5f,
                        0.03f * face + 0.015f * grain};
}

demo_texel demo_cobbles(float u, float v) {
    const block sett = find_block(u, v, 9, 14);
    const float grain = stains(u, v, 20, 2);
    const float face = glm_smoothstep(0, 0.26f, sett.inset + 0.05f * grain);
    const float shade = 0.62f + 0.3f * sett.shade + 0.1f * stains(u, v, 2, 3);
    const float tilt = (sett.x - 0.5f) * (sett.tint - 0.5f) + (sett.y - 0.5f) * (sett.shade - 0.5f);
    return (demo_texel){glm_lerp(0.3f, shade, face), sett.tint - 0.5f,
                        face * (0.016f + 0.03f * tilt)};
}

demo_texel demo_roof_tiles(float u, float v) {
    const block tile = find_block(u, v, 10, 8);
    const float shade =
        (0.7f + 0.25f * tile.shade) * glm_lerp(0.55f, 1, glm_smoothstep(0, 0.3f, tile.y));
    return (demo_texel){shade, tile.tint - 0.5f, 0.03f * (tile.y + sinf(GLM_PIf * tile.x))};
}

demo_texel demo_planks(float u, float v) {
    const block plank = find_block(u, v, 1, 12);
    const float face = glm_smoothstep(0, 0.12f, plank.inset);
    const float shade = 0.78f + 0.18f * plank.shade + 0.06f * streaks(v, u, 32);
    return (demo_texel){glm_lerp(0.4f, shade, face), plank.tint - 0.4f, 0.01f * face};
}

demo_texel demo_curtains(float u, float v) {
    const float glow = stains(u, v, 3, 2) + 0.3f * streaks(u, v, 24);
    return (demo_texel){0.8f + 0.25f * glow, -glow, 0};
}
