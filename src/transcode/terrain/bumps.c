#include "transcode/terrain/bumps.h"

#include "format/texture.h"
#include "transcode/terrain/noise.h"

enum {
    SIDE = 512,
    /* Larger bumps would show where the texture repeats. */
    FEWEST_BUMPS_A_SIDE = 8,
    MOST_BUMPS_A_SIDE = SIDE / 2
};

static const float OCTAVE_SLOPE = 0.22F;

/* In texels. Folding the noise gives rounded lumps with creases between, like stones and bushes. */
static float bump_height(int x, int y) {
    float height = 0;
    for (uint32_t count = FEWEST_BUMPS_A_SIDE; count <= MOST_BUMPS_A_SIDE; count *= 2) {
        const float size = (float)SIDE / count;
        /* The offset keeps the octaves' lattices apart. */
        const brume_vec2 point = {{x / size + 0.37F, y / size + 0.61F}};
        height += OCTAVE_SLOPE * size * fabsf(brume_tiling_noise(point, count, count));
    }
    return height;
}

static float height_at(const float *heights, int x, int y) {
    return heights[(y + SIDE) % SIDE * SIDE + (x + SIDE) % SIDE];
}

/* As in glTF, green points up the picture. */
static void write_normal(const float *heights, int x, int y, uint8_t *rgba) {
    const brume_vec3 normal = glms_normalize(
        (brume_vec3){{height_at(heights, x - 1, y) - height_at(heights, x + 1, y),
                      height_at(heights, x, y + 1) - height_at(heights, x, y - 1), 2}});
    for (int axis = 0; axis < 3; axis++)
        rgba[axis] = lroundf((normal.raw[axis] + 1) / 2 * UINT8_MAX);
    rgba[3] = UINT8_MAX;
}

bool brume_bumps_encode(brume_writer *writer, brume_error *error) {
    float *heights = brume_allocate(SIDE * SIDE, sizeof *heights);
    uint8_t *rgba = brume_allocate(SIDE * SIDE, 4);
    for (int texel = 0; texel < SIDE * SIDE; texel++)
        heights[texel] = bump_height(texel % SIDE, texel / SIDE);
    for (int texel = 0; texel < SIDE * SIDE; texel++)
        write_normal(heights, texel % SIDE, texel / SIDE, &rgba[4 * texel]);
    const brume_texture_source source = {
        .width = SIDE, .height = SIDE, .rgba = rgba, .kind = BRUME_TEXTURE_NORMAL};
    const bool encoded = brume_texture_encode(&source, writer, error);
    free(rgba);
    free(heights);
    return encoded;
}
