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

/* Rust breaks through in spots, and the rain draws it down. */
demo_texel demo_worn_paint(float u, float v) {
    const float patches = stains(u, v, 3, 4), runs = streaks(u, v, 14);
    const float dirt = glm_smoothstep(-0.2f, 1, 0.6f * runs + 0.5f * patches);
    const float chips = glm_smoothstep(0.72f, 0.8f, stains(u, v, 12, 3) * 0.7f + 0.5f * patches);
    return (demo_texel){.shade = 0.97f - 0.25f * dirt,
                        .warmth = dirt,
                        .height_m = -0.002f * chips,
                        .stain =
                            fmaxf(chips, 0.5f * glm_smoothstep(0.2f, 1.2f, runs + 0.6f * patches)),
                        .polish = 0.45f * (1 - dirt) * (1 - chips)};
}

/* It has fallen off in places, and bares the bricks. */
demo_texel demo_plaster(float u, float v) {
    const float damp = stains(u, v, 3, 6), dirt = 0.7f * streaks(u, v, 12) + damp;
    const float bare = glm_smoothstep(0.74f, 0.76f, damp);
    const block brick = find_block(u, v, 16, 48);
    const float face = glm_smoothstep(0.04f, 0.2f, brick.inset);
    return (demo_texel){.shade =
                            glm_lerp(0.9f - 0.11f * dirt, 0.76f + 0.2f * brick.shade * face, bare),
                        .warmth = 0.4f * dirt,
                        .height_m = 0.003f * stains(u, v, 32, 2) + bare * (0.006f * face - 0.016f),
                        .stain = bare * face};
}

demo_texel demo_bricks(float u, float v) {
    const block brick = find_block(u, v, 12, 36);
    const float face = glm_smoothstep(0.04f, 0.16f, brick.inset), patches = stains(u, v, 3, 4);
    const float shade = 0.66f + 0.32f * brick.shade + 0.1f * patches;
    return (demo_texel){.shade = glm_lerp(0.62f, shade, face),
                        .warmth = face * (2 * brick.tint - 0.8f),
                        .height_m = face * (0.006f + 0.003f * brick.tint),
                        .stain = 0.7f * glm_smoothstep(0.1f, 0.9f, streaks(u, v, 7) - patches)};
}

demo_texel demo_ashlar(float u, float v) {
    const block stone = find_block(u, v, 4, 8);
    const float grain = stains(u, v, 12, 4), runs = streaks(u, v, 8);
    const float face = glm_smoothstep(0, 0.09f, stone.inset + 0.03f * grain);
    const float shade = 0.66f + 0.26f * stone.shade + 0.12f * grain + 0.08f * runs;
    return (demo_texel){
        .shade = glm_lerp(0.35f, shade, face),
        .warmth = stone.tint - 0.5f,
        .height_m = 0.03f * face + 0.02f * grain,
        .stain = glm_smoothstep(0.3f, 1.1f, stains(u, v, 3, 3) - runs + 0.6f * (1 - face))};
}

/* Rain stands in the hollows, and drowns the joints first. */
demo_texel demo_cobbles(float u, float v) {
    const block sett = find_block(u, v, 18, 28);
    const float grain = stains(u, v, 40, 2), hollow = stains(u, v, 3, 3);
    const float face = glm_smoothstep(0, 0.26f, sett.inset + 0.05f * grain);
    const float tilt = (sett.x - 0.5f) * (sett.tint - 0.5f) + (sett.y - 0.5f) * (sett.shade - 0.5f);
    const float height_m = face * (0.016f + 0.03f * tilt), water_m = 0.05f * (hollow - 0.05f);
    const float wet = glm_smoothstep(-0.008f, 0, water_m - height_m);
    return (demo_texel){.shade = glm_lerp(0.3f, 0.66f + 0.3f * sett.shade, face) * (1 - 0.3f * wet),
                        .warmth = sett.tint - 0.5f,
                        .height_m = fmaxf(height_m - water_m, 0),
                        .stain = (1 - face) * (1 - wet),
                        .polish = fmaxf(wet, 0.5f * face)};
}

demo_texel demo_roof_tiles(float u, float v) {
    const block tile = find_block(u, v, 20, 16);
    const float shade =
        (0.62f + 0.36f * tile.shade) * glm_lerp(0.55f, 1, glm_smoothstep(0, 0.3f, tile.y));
    return (demo_texel){.shade = shade,
                        .warmth = 2 * tile.tint - 1,
                        .height_m = 0.03f * (tile.y + sinf(GLM_PIf * tile.x)),
                        .stain = glm_smoothstep(0.1f, 0.7f, stains(u, v, 4, 5))};
}

/* The paint wears off along the grain, most at the edges. */
demo_texel demo_planks(float u, float v) {
    const block plank = find_block(u, v, 1, 12);
    const float face = glm_smoothstep(0, 0.12f, plank.inset), grain = streaks(v, u, 48);
    const float wear = 0.5f * grain + stains(u, v, 3, 4) + 0.5f * plank.tint - plank.inset;
    return (demo_texel){.shade = glm_lerp(0.4f, 0.76f + 0.2f * plank.shade + 0.08f * grain, face),
                        .warmth = plank.tint - 0.4f,
                        .height_m = 0.01f * face + 0.001f * grain,
                        .stain = 0.8f * glm_smoothstep(0.35f, 0.6f, wear)};
}

demo_texel demo_curtains(float u, float v) {
    const float glow = stains(u, v, 3, 2) + 0.3f * streaks(u, v, 24);
    return (demo_texel){.shade = 0.8f + 0.25f * glow, .warmth = -glow};
}

demo_texel demo_heath(float u, float v) {
    const float tufts = stains(u, v, 8, 6);
    return (demo_texel){
        .shade = 0.84f + 0.16f * tufts, .warmth = stains(u, v, 3, 2), .height_m = 0.12f * tufts};
}

demo_texel demo_crags(float u, float v) {
    const float grain = stains(u, v, 6, 5),
                crack = glm_smoothstep(0, 0.08f, fabsf(stains(u, v, 3, 3)));
    return (demo_texel){.shade = (0.8f + 0.18f * grain) * glm_lerp(0.6f, 1, crack),
                        .warmth = grain,
                        .height_m = 0.1f * grain + 0.03f * crack,
                        .stain = glm_smoothstep(0.2f, 0.6f, stains(u, v, 5, 3)),
                        .polish = 0.3f};
}

demo_texel demo_leaves(float u, float v) {
    const float clumps = stains(u, v, 10, 3);
    return (demo_texel){
        .shade = 0.74f + 0.36f * clumps, .warmth = 2 * clumps, .height_m = 0.25f * clumps};
}

/* Cloths that are sewn side by side. */
demo_texel demo_canvas(float u, float v) {
    const block cloth = find_block(v, u, 1, 6);
    const float seam = 1 - glm_smoothstep(0.02f, 0.05f, cloth.inset);
    return (demo_texel){.shade = 0.88f + 0.1f * cloth.shade - 0.15f * seam,
                        .height_m = 0.02f * streaks(u, v, 8),
                        .stain = 0.5f * glm_smoothstep(0, 0.8f, stains(u, v, 3, 4))};
}
